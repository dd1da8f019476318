/* The options of a project's compiler that may be handed to ours. A database is only data, so an
 * option passes if it is listed here, and never because it is not known to do harm. */
#include "project.h"

#include <unistd.h>

typedef enum value_kind { TEXT, FOLDER, HEADER } value_kind;

static const struct valued_option {
    const char *name;
    value_kind kind;
} valued_options[] = {
    {"-D", TEXT},          {"-U", TEXT},           {"-I", FOLDER},
    {"-isystem", FOLDER},  {"-idirafter", FOLDER}, {"-iquote", FOLDER},
    {"-isysroot", FOLDER}, {"-include", HEADER},   {"-imacros", HEADER},
};

static const char whole_words[] = "-ansi -nostdinc -undef -pthread -trigraphs";
static const char *const prefixes[] = {"-std=", "--std=", "-O", "-m"};

/* Each may follow `-f` or `-fno-`. */
static const char features[] =
    "PIC pic PIE pie signed-char unsigned-char short-wchar gnu89-inline inline builtin "
    "freestanding hosted asm common openmp openmp-simd fast-math finite-math-only math-errno "
    "unsafe-math-optimizations rounding-math signaling-nans signed-zeros trapping-math "
    "excess-precision exceptions dollars-in-identifiers stack-protector stack-protector-all "
    "stack-protector-strong cf-protection sanitize macro-prefix-map file-prefix-map";

const char *framework_path_from(const suif_session *session, const char *folder, const char *path)
{
    if (*path == '/' || strcmp(folder, ".") == 0)
        return framework_keep(session, sty_copy_text(path));
    return framework_keep(session, sty_format("%s/%s", folder, path));
}

static bool starts_with(const char *word, const char *prefix)
{
    return strncmp(word, prefix, strlen(prefix)) == 0;
}

static bool is_safe_word(const suif_session *session, const char *word)
{
    if (starts_with(word, "-f")) {
        const char *name = word + (starts_with(word, "-fno-") ? 5 : 2);
        return framework_lists(
            features, sty_intern_bytes(zot_lexicon(session->context), name, strcspn(name, "=")));
    }
    /* These hand options to clang's back ends, or name a file. */
    if (starts_with(word, "-mllvm") || starts_with(word, "-mmlir") ||
        starts_with(word, "-module") || strchr(word, '/'))
        return false;
    for (size_t i = 0; i < STY_COUNT(prefixes); i++)
        if (starts_with(word, prefixes[i]))
            return true;
    return framework_lists(whole_words, word);
}

/* A value is joined to its option, and a path is never left to look like `@FILE` or an option. */
static void keep_valued(const suif_session *session, const char *folder,
                        const struct valued_option *option, const char *value,
                        suif_compiler_words *into)
{
    const char *path = framework_path_from(session, folder, value);
    if (option->kind == FOLDER || (option->kind == HEADER && access(path, F_OK) == 0))
        value = path;
    if (!*value || (option->kind == TEXT && *value == '@'))
        return;
    STY_PUSH(into, framework_keep(
                       session, sty_format("%s%s%s", option->name,
                                           option->kind != TEXT && strchr("@-", *value) ? "./" : "",
                                           value)));
}

static void keep_argument(const suif_session *session, const char *folder,
                          const suif_compiler_argument *argument, suif_compiler_words *into)
{
    const char *name = strcmp(argument->name, "--sysroot") == 0 ? "-isysroot" : argument->name;
    bool is_handed_on = strcmp(argument->name, "-Wp,") == 0;
    for (size_t i = 0; argument->value && i < STY_COUNT(valued_options); i++) {
        const struct valued_option *option = &valued_options[i];
        if (strcmp(name, option->name) == 0) {
            keep_valued(session, folder, option, argument->value, into);
        } else if (is_handed_on && starts_with(argument->value, option->name)) {
            const char *rest = argument->value + strlen(option->name);
            keep_valued(session, folder, option, rest + (*rest == ','), into);
        }
    }
    if (argument->role != SUIF_ARGUMENT_INPUT && !argument->words[1] &&
        is_safe_word(session, argument->words[0]))
        STY_PUSH(into, argument->words[0]);
}

void framework_keep_safe_options(const suif_session *session, const char *folder,
                                 const suif_compiler_arguments *line, suif_compiler_words *into)
{
    for (size_t i = 0; i < line->count; i++)
        keep_argument(session, folder, &line->items[i], into);
}
