/* A command line for gcc or clang, cut into arguments that each have one role.
 *
 *     suif_compiler_arguments line = {0};
 *     if (suif_read_compiler_arguments(doc, lexicon, NULL, argv + 1, &line))
 *         for (size_t i = 0; i < line.count; i++)
 *             if (line.items[i].role == SUIF_ARGUMENT_PREPROCESSOR) ...
 *     STY_RELEASE(&line);
 */
#ifndef SUIF_COMPILER_ARGUMENTS_H
#define SUIF_COMPILER_ARGUMENTS_H

#include <sty/lexicon.h>
#include <sty/therapist.h>
#include <sty/vector.h>

/* Preprocessing a file takes the arguments for the PREPROCESSOR and for the COMPILER. */
typedef enum suif_argument_role {
    SUIF_ARGUMENT_COMPILER,     /* -O2, -std=, -f..., -m..., and every unknown option */
    SUIF_ARGUMENT_PREPROCESSOR, /* -I, -D, -include, -isystem, -Wp,... */
    SUIF_ARGUMENT_LISTING,      /* what -E prints: -P, -C, -dM, -H */
    SUIF_ARGUMENT_DEPENDENCY,   /* -MD, -MF, -MT, -Wp,-MD,FILE */
    SUIF_ARGUMENT_WARNING,      /* -Wall, -Werror, -w, -pedantic */
    SUIF_ARGUMENT_ASSEMBLER,    /* -Wa,... */
    SUIF_ARGUMENT_LINKER,       /* -l, -L, -Wl,..., -shared */
    SUIF_ARGUMENT_DRIVER,       /* -v, -pipe, -save-temps, -dumpbase */
    SUIF_ARGUMENT_STAGE,        /* where to stop: -c, -S, -E, -M, -MM, -fsyntax-only */
    SUIF_ARGUMENT_QUERY,        /* nothing is compiled: --version, -print-..., -### */
    SUIF_ARGUMENT_OWN,          /* for `suif cc` itself: --passes, --keep-ir */
    SUIF_ARGUMENT_OUTPUT,       /* -o */
    SUIF_ARGUMENT_LANGUAGE,     /* -x */
    SUIF_ARGUMENT_INPUT         /* a file, or "-" */
} suif_argument_role;

typedef struct suif_compiler_argument {
    suif_argument_role role;
    const char *words[3]; /* as written: one or two, and then NULL */
    /* The usual spelling, such as "-o" for `--output=a`. "" for an input or an unknown option. */
    const char *name;
    /* The option's value or the input's path. NULL if there is none, or the line ends too soon. */
    const char *value;
    /* Of an input: what -x says, or else "c" for .c and "cpp-output" for .i, or else "". */
    const char *language;
} suif_compiler_argument;

typedef STY_VECTOR(suif_compiler_argument) suif_compiler_arguments;
typedef STY_VECTOR(const char *) suif_compiler_words;

/* Appends what `words` say; they end in NULL and do not hold the program's name. Each @FILE that
 * can be read, from `folder` unless that is NULL, stands for its words. A `-Wp,` list becomes an
 * argument for each option in it. All strings belong to the lexicon or are constant. False, with a
 * report, if response files include each other without end. */
bool suif_read_compiler_arguments(sty_therapist *doc, sty_lexicon *lexicon, const char *folder,
                                  const char *const *words, suif_compiler_arguments *into);

/* Appends the words of a response file's text: blanks part them, unless in quotes or after a
 * backslash. They belong to the lexicon. */
void suif_split_compiler_words(sty_lexicon *lexicon, const char *text, suif_compiler_words *into);

/* False, with reports at `where`, if an option would give the compiler other types than the IR. */
bool suif_accept_compiler_options(sty_therapist *doc, sty_position where,
                                  const suif_compiler_words *words);

#endif
