/* What the subcommands share. Each is a descriptor in a file of its own. */
#ifndef DRIVER_DRIVER_H
#define DRIVER_DRIVER_H

#include <passes/exec.h>
#include <sty/options.h>

typedef enum driver_status { DRIVER_SUCCESS, DRIVER_FAILURE, DRIVER_MISUSE } driver_status;

typedef enum driver_option {
    OPTION_OUTPUT,
    OPTION_PASS,
    OPTION_FORMAT,
    OPTION_GRAPH,
    OPTION_BRIEF,
    OPTION_IGNORE_COMMENTS,
    OPTION_ONLY,
    OPTION_TO,
    OPTION_VIA_DISK,
    OPTION_THREADS,
    OPTION_EXPLAIN,
    OPTION_REMARKS,
    OPTION_REPORT,
    OPTION_PIPELINE,
    OPTION_AUTO,
    OPTION_REQUIRE,
    OPTION_VERIFY_EACH,
    OPTION_PRINT_AFTER,
    OPTION_TIME_PASSES,
    OPTION_TRACE,
    OPTION_MAX_STEPS,
    OPTION_LIBRARY,
    OPTION_TEST,
    OPTION_TIMEOUT,
    OPTION_LOAD,
    OPTION_FROM,
    OPTION_COMPILE_COMMANDS,
    OPTION_SET,
    OPTION_JOINED, /* for the preprocessor, in one word with its value */
    OPTION_INCLUDE,
    OPTION_HELP
} driver_option;

typedef STY_VECTOR(const char *) driver_words;

/* One invocation: what was asked for, and all that must be released at its end. */
typedef struct driver_call {
    sty_therapist *doc;
    suif_session *session;
    const char *program;
    char *const *words; /* what follows the subcommand */
    const char *operand, *second_operand;
    suif_plan plan;
    const char *graph;
    bool is_brief, ignores_comments;
    const char *format, *folder;
    driver_words more_inputs, passes, settings, preprocessor, loads, required, watched, libraries;
    suif_execution execution;
    const char *script, *timeout;
    char *const *passed_words;         /* what follows `--`, for a command that passes that on */
    STY_VECTOR(size_t) pipeline_files; /* which of `passes` are paths, until they are read */
    suif_pipeline *pipeline;
    sty_ion out; /* standard output */
} driver_call;

typedef struct driver_command {
    const char *name;
    const char *operand, *second_operand; /* what usage calls them; the second may be NULL */
    const char *summary;
    const char *details;
    const sty_option *options;
    size_t option_count;
    bool reads_program;   /* its operands are the plan's inputs, and it takes their options */
    bool takes_load;      /* it takes --load, though it reads no program */
    bool takes_any_words; /* it reads them itself, unless all that they ask for is help */
    bool passes_words_on; /* those after `--` */
    driver_status (*run)(driver_call *call);
} driver_command;

extern const driver_command driver_run, driver_link, driver_dump, driver_verify, driver_info,
    driver_diff, driver_query, driver_exec, driver_reduce, driver_cc, driver_list, driver_describe,
    driver_new;

/* arguments.c */

/* Fills in the call. False if it is not to be run: after help, or after an error. */
bool driver_parse(driver_call *call, const driver_command *command, char *const *arguments);
void driver_print_help(sty_ion *out, const driver_command *command);
/* Loads what --load and --pipeline named. False, with a report, on failure. */
bool driver_load(driver_call *call);
/* Takes `text`, and gives a copy that lasts as long as the call. */
const char *driver_keep(const driver_call *call, char *text);
/* Ends the call's lists with NULL, and puts them in its plan. */
void driver_fill_plan(driver_call *call);
/* Does that, and makes the call's pipeline. False, with a report, if the plan is wrong. */
bool driver_plan(driver_call *call);

/* crash.c */

/* From now on a crash, or a pass that breaks the IR, is reported with a command that repeats it.
 * `is_named` is false if the program's own name stood for the subcommand. */
void driver_watch_for_faults(const driver_call *call, const driver_command *command, bool is_named);
void driver_stop_watching(void);

/* paragraph.c */

/* Ends a line that has reached `column` with the text, wrapped so that it starts at `margin`. */
void driver_put_paragraph(sty_ion *out, const char *text, size_t column, size_t margin);

static inline driver_status driver_outcome(bool succeeded)
{
    return succeeded ? DRIVER_SUCCESS : DRIVER_FAILURE;
}

/* heap.c: call it before anything is allocated. */
void driver_prepare_heap(void);

#endif
