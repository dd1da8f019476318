/* One use of a pass: its settings, its turn at each definition, and its remarks. */
#ifndef FRAMEWORK_RUN_H
#define FRAMEWORK_RUN_H

#include "session.h"

#include <passes/remark.h>
#include <passes/trial.h>

/* The key is interned. */
typedef struct framework_setting {
    const char *key, *value;
} framework_setting;

struct suif_run {
    suif_pipeline *pipeline;
    const suif_pass *pass; /* NULL for an end that the pipeline lacks */
    STY_VECTOR(framework_setting) settings;
    zot_object *file_set;
    void *state;
    bool has_skipped;
    bool is_silent;          /* it works for another pass, and makes no remarks */
    bool wants_fences;       /* it is a back end that lists the source for a report */
    zot_objects definitions; /* those that it is for, if it takes one at a time */
    zot_objects due;         /* those of them that are not done early */
    sty_map done_early;      /* in an earlier run's turn; each with its place in `early_records` */
    sty_ion early_records;
    sty_ion results;
    sty_map analyses;   /* by subject; empty between the calls of the pass */
    sty_ion *record;    /* only in a worker's copy of the run */
    sty_position where; /* in a pipeline file */
    void *memory;       /* of a front end, while inputs are read */
    void (*release_memory)(void *memory);
    framework_hearer *hear; /* takes its remarks, if it is only tried */
    void *hearer_data;
};

typedef struct framework_remark {
    const char *pass;
    const char *verdict; /* borrowed until the remark is worded */
    sty_position where;
    bool is_skip;
    char *note, *json; /* each NULL if it is not wanted */
} framework_remark;

/* A pass at work, on one definition if that has a name. */
typedef struct framework_turn {
    const suif_pipeline *pipeline;
    const suif_pass *pass;
    const char *definition;
    sty_position where;
    bool is_procedure;
    bool is_first; /* of the definitions that the run is for */
} framework_turn;

/* run.c */

/* Brackets the calls of a pass. The result of the first goes to the second, which tells whether
 * the run succeeded, and reports a failure that the pass did not. */
size_t framework_start_run(suif_run *run, zot_object *file_set);
bool framework_finish_run(suif_run *run, size_t errors_before, bool succeeded);
void framework_release_run(suif_run *run);

/* settings.c */

/* Checks the defaults of a descriptor's options. */
bool framework_check_defaults(const suif_session *session, const suif_pass *pass);
/* Checks that the pass takes the setting. */
bool framework_check_setting(const suif_session *session, const suif_pass *pass,
                             framework_setting setting, sty_position key, sty_position value);
/* Gives a PASS.KEY=VALUE to the runs that it names. */
bool framework_apply_setting(suif_pipeline *pipeline, const char *setting);

/* definitions.c */

/* Runs a pass one definition at a time. `keep_loaded` spares the unloading. */
bool framework_each_definition(suif_run *run, bool keep_loaded);

/* fusion.c */

/* How many of the runs after this one in the plan may work on these definitions in its turn. */
size_t framework_count_followers(const suif_run *leader, const zot_objects *definitions);
/* Notes that a follower is done with the procedure, and copies what it recorded. */
void framework_keep_early(suif_run *follower, const zot_object *procedure, const char *record,
                          size_t size);
/* Tells the run what was kept for the procedure, if anything. */
void framework_replay_early(suif_run *run, const zot_object *procedure);
void framework_forget_early(suif_run *run);

/* fault.c */

/* The subject may be NULL, or no definition. */
framework_turn framework_turn_of(const suif_run *run, const zot_object *subject);
/* Makes it the calling thread's, and returns the one before. */
framework_turn framework_take_turn(framework_turn turn);
void framework_note_running(const suif_run *run, bool is_running);
void framework_forget_pipeline(const suif_pipeline *pipeline);
/* Tells the session's listener that the turn left the program broken. */
void framework_blame(const framework_turn *turn);

/* analyses.c */
void framework_drop_analyses(suif_run *run);

/* record.c */

/* Takes what the remark holds. */
void framework_keep_remark(suif_run *run, framework_remark remark);
/* Tells the run what a worker's copy of it has recorded. */
void framework_replay(suif_run *run, const char *record, size_t size);

/* remarks.c */

/* A remark of the framework's own about a run. */
void framework_remark_at(suif_run *run, sty_position where, const char *verdict, const char *format,
                         ...) __attribute__((format(printf, 4, 5)));
/* Puts out the remarks that have been collected. */
void framework_publish_remarks(suif_pipeline *pipeline);

/* remark_output.c */

/* One line, with no newline. The caller frees it. */
char *framework_remark_json(const framework_remark *remark, const char *reason,
                            const suif_detail *details);
/* Fills in the note and the JSON line, as far as the plan wants them. */
void framework_word_remark(const suif_pipeline *pipeline, framework_remark *remark,
                           const char *reason, const suif_detail *details);
/* Takes what the remark holds. */
void framework_put_remark(suif_pipeline *pipeline, framework_remark *remark);
/* Opens the file for remarks, if there is one and it is not open. */
bool framework_open_remarks(suif_pipeline *pipeline);
/* An older file is replaced only if `keep` is set. False if that fails. */
bool framework_close_remarks(suif_pipeline *pipeline, bool keep);

#endif
