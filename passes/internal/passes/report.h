/* What the framework shares with the family that writes --report, and with the back ends whose
 * source the report shows. */
#ifndef FRAMEWORK_REPORT_H
#define FRAMEWORK_REPORT_H

#include <passes/pass.h>

typedef enum framework_outcome {
    FRAMEWORK_DONE,
    FRAMEWORK_FAILED,
    FRAMEWORK_NOT_RUN
} framework_outcome;

/* One step of a pipeline, once it is over. All of it is borrowed for the call. */
typedef struct framework_account {
    const suif_pass *pass; /* NULL for the checks between passes */
    const suif_run *run;   /* NULL unless the pass has had its turn */
    framework_outcome outcome;
    bool is_added; /* by --auto */
    double seconds;
    const zot_object *file_set; /* what it read or transformed, loaded, sound or not; or NULL */
    const char *remarks;        /* JSON Lines; diagnostics are among them, with a `severity` */
    size_t turns_left;          /* the planned transformations that follow */
} framework_account;

/* The two share a run and its state. `see` must leave the program as it is, and what it reports is
 * dropped. `writer.write` comes last, with the program as the pipeline has left it. */
typedef struct framework_reporter {
    suif_pass writer;
    void (*see)(suif_run *run, const framework_account *turn);
} framework_reporter;

/* The descriptor is borrowed for the life of the session. */
void framework_set_reporter(suif_session *session, const framework_reporter *reporter);
/* Replaces the options that were set for a run by those of another. */
void framework_copy_settings(const suif_run *from, suif_run *to);

/* remark_output.c */

/* With its quotes. Bytes that are not UTF-8 are spelt as in C. */
void framework_put_json_string(const char *text, sty_ion *out);

/* listing.c */

/* Prints each file of a sound, loaded program as source, and leaves the program as it is. The text
 * of a procedure is appended to its entry in `parts`, which go in the order of
 * pyg_collect_definitions, and the other text to `rest`. False if some file cannot be printed. */
bool framework_list_source(suif_run *run, const zot_object *file_set, sty_ion *parts,
                           sty_ion *rest);
/* If a back end's run wants fences, it puts one before each procedure, and one for NULL after it.
 */
bool framework_wants_fences(const suif_run *run);
void framework_put_fence(const zot_object *procedure, sty_ion *out);

#endif
