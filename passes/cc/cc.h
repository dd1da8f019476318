/* `suif cc` takes each C source through three steps, and then compiles what they give:
 *
 *     cc -E -dD a.c            the text to read, and the target's macros
 *     cc -fsyntax-only a.c     errors, warnings and dependency files, all from the original
 *     read, passes, print      SCRATCH/0/a.i, whose line markers name the original
 *     cc -w SCRATCH/0/a.i      the user's command, with that file in the place of a.c
 *
 * All strings here belong to the session's lexicon. */
#ifndef CC_CC_H
#define CC_CC_H

#include <passes/compiler_arguments.h>
#include <passes/pipeline.h>
#include <signal.h>
#include <sty/ion.h>

enum { CC_FAILURE = 1, CC_MISUSE = 2, CC_SIGNALLED = 128 };

/* Set for the programs that we start, to notice when one of them starts us. */
#define CC_NESTING_MARK "SUIF_CC_RUNNING"

/* What suif's own options ask for. */
typedef struct cc_recipe {
    suif_compiler_arguments options; /* from the environment, then from the command line */
    suif_compiler_words passes, settings;
    suif_plan plan;
    const char *keep_folder;
    bool wants_all_warnings;
} cc_recipe;

typedef struct cc_job {
    suif_session *session;
    sty_therapist *doc;
    sty_lexicon *lexicon;
    suif_compiler_arguments line; /* without suif's own options */
    cc_recipe recipe;
    suif_compiler_words compiler; /* SUIF_CC */
    size_t launchers;             /* how many of its first words are programs such as ccache */
    const char *compiler_file;
    const char *scratch;
    sigset_t awaited, old_mask;
    struct sigaction old_child_action;
    int signal; /* one that arrived, after which nothing is started */
} cc_job;

typedef struct cc_source {
    const suif_compiler_argument *input;
    const char *name; /* what the compiler is given: the path, or "-" */
    const char *stem; /* the path without its folder and extension */
    const char *folder;
    const char *piped; /* a file that holds what could be read only once, or NULL */
    const char *preprocessed, *translated;
    const char *heading; /* the line markers that name the original and its working folder */
} cc_source;

#define CC_ROLE(name) (1U << SUIF_ARGUMENT_##name)

/* line.c */

const char *cc_format(const cc_job *job, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void cc_add(suif_compiler_words *words, const char *const *more);
/* Appends the words of the arguments that have one of the roles. */
void cc_add_roles(const cc_job *job, suif_compiler_words *words, unsigned roles);
/* Starts a command with SUIF_CC. The caller releases it, or has cc_run do so. */
suif_compiler_words cc_command(const cc_job *job, bool uses_launchers);
/* The last argument of that usual name, or NULL. */
const suif_compiler_argument *cc_find(const cc_job *job, const char *name);
/* Whether some argument starts so. */
bool cc_has_prefix(const cc_job *job, const char *prefix);
/* Whether it has neither -c nor -S. */
bool cc_links(const cc_job *job);
bool cc_is_c(const suif_compiler_argument *argument);
/* Whether the file can be read only once. */
bool cc_is_stream(const char *path);
/* Whether it is a file in another language that the compiler warns about. */
bool cc_is_foreign_source(const suif_compiler_argument *argument);

/* recipe.c */

/* Moves suif's own options out of the line. False, with a report, if they are wrong. */
bool cc_read_recipe(cc_job *job);
/* Loads what the recipe names, and checks its plan. Gives an exit status. */
int cc_prepare_recipe(cc_job *job);
void cc_release_recipe(cc_recipe *recipe);

/* real_compiler.c */

bool cc_find_compiler(cc_job *job);

/* refusals.c */

/* Reports the options under which the IR would have other types than the compiler's. */
bool cc_accept_options(const cc_job *job);

/* scratch.c */

/* Makes the scratch folder, and holds signals back until cc_close_scratch has removed it. */
bool cc_open_scratch(cc_job *job);
void cc_close_scratch(cc_job *job);
/* Takes `text`, which is a memory ion. */
bool cc_write_file(const cc_job *job, const char *path, sty_ion *text);

/* children.c */

/* Runs `work` in a process of its own, and gives the status that it returns or dies with. */
int cc_in_child(cc_job *job, int (*work)(cc_job *job, const void *data), const void *data);

typedef struct cc_surroundings {
    const char *input, *errors; /* files for those streams, or NULL for ours */
    bool is_local;              /* even if the compiler is a link to distcc */
} cc_surroundings;

/* Takes `command`, and gives its status. */
int cc_run(cc_job *job, suif_compiler_words *command, cc_surroundings around);

/* original.c */

/* Fills in the source for the input. These three give an exit status. */
int cc_open_source(cc_job *job, const suif_compiler_argument *input, cc_source *source);
/* Gets the compiler's verdict, warnings and dependency file. */
int cc_check(cc_job *job, const cc_source *source);
/* Writes the file `preprocessed`, and finds the heading. */
int cc_preprocess(cc_job *job, cc_source *source);

/* translate.c */

/* Writes the file `translated`. Gives an exit status. */
int cc_translate(cc_job *job, const cc_source *source);

/* stamp.c */

/* Whether this is the `-E` run from which ccache or distcc learn what is to be compiled. */
bool cc_wants_stamp(const cc_job *job);
/* Ends the output of that run with a line that stands for the recipe. */
bool cc_write_stamp(const cc_job *job);
/* Reports a stamp in the text that stands for another recipe. */
bool cc_accept_stamp(const cc_job *job, const char *path, const char *text);

#endif
