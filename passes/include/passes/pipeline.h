/* A pipeline is a plan that has been checked: a front end, transformations and a back end.
 *
 *     suif_plan plan = {.input = "a.c", .passes = SUIF_WORDS("gc-symbols"), .output = "a.suif"};
 *     suif_pipeline *pipeline = suif_pipeline_new(session, &plan);
 *     bool done = pipeline && suif_pipeline_run(pipeline);
 *     suif_pipeline_free(pipeline);
 *
 * Failures are reported to the session's therapist, running out of memory among them. */
#ifndef SUIF_PIPELINE_H
#define SUIF_PIPELINE_H

#include <passes/session.h>

#pragma GCC visibility push(default)

#define SUIF_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Any member may be NULL, and lists end in NULL. The path "-" is standard input or output. */
typedef struct suif_plan {
    const char *input;
    const char *const *more_inputs; /* linked with the first */
    const char *compile_commands;   /* a compile_commands.json, whose C files are inputs too */
    const char *output;             /* ending in a slash, a folder for a source file a file block */
    const char *from, *to;          /* formats; by default the extensions tell */
    const char *const *passes;      /* each a name, or several joined by commas */
    const char *const *settings;    /* each PASS.KEY=VALUE or FORMAT.KEY=VALUE; the last prevails */
    const char *const *preprocessor; /* see suif_preprocessor_arguments */
    const char *only;                /* confines the passes to the definitions of this name */
    unsigned threads;                /* for passes that take one definition at a time; 0 means 1 */
    bool explains;                   /* remarks become notes */
    const char *remarks;             /* the file for remarks as JSON Lines */
    const char *const *required;    /* properties that the result must have, listed as passes are */
    bool adds_passes;               /* those that supply missing properties */
    bool verifies_each;             /* the IR and its properties, after every pass */
    const char *const *print_after; /* passes, or "all"; their results go to standard error */
    bool times_passes;              /* a table goes to standard error once the output is written */
    const char *report; /* a page on what each pass did, written at the end even after a failure */
    void *reserved[16]; /* for later members: leave it zero */
} suif_plan;

typedef struct suif_pipeline suif_pipeline;

/* Reads a YAML file of passes and their options, and gives a name that stands for them among the
 * `passes` of a plan. It lasts as long as the session. NULL on failure. */
const char *suif_load_pipeline_file(suif_session *session, const char *path);

/* Checks names, formats, options and the order of the passes, and opens no file. The strings and
 * lists of the plan are borrowed. The caller owns the result. NULL if the plan is wrong. */
suif_pipeline *suif_pipeline_new(suif_session *session, const suif_plan *plan);
void suif_pipeline_free(suif_pipeline *pipeline);

/* Reads the input, runs the passes and writes the output, if any. On failure an existing output
 * file is as it was. A reader that leaves standard output early is no failure. */
bool suif_pipeline_run(suif_pipeline *pipeline);

/* The three steps of a run. What is read belongs to the session's context; it may still be
 * unverified, and the other two steps verify what they need of it. NULL or false on failure. */
zot_object *suif_pipeline_read(suif_pipeline *pipeline);
bool suif_pipeline_transform(suif_pipeline *pipeline, zot_object *file_set);
bool suif_pipeline_write(suif_pipeline *pipeline, zot_object *file_set);

#pragma GCC visibility pop
#endif
