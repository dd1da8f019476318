/* What the parts of the framework share. */
#ifndef FRAMEWORK_FRAMEWORK_H
#define FRAMEWORK_FRAMEWORK_H

#include <passes/fault.h>
#include <passes/language.h>
#include <passes/meaning.h>
#include <passes/pipeline.h>
#include <passes/property.h>
#include <passes/remark.h>
#include <passes/report.h>
#include <passes/trial.h>
#include <sty/file.h>
#include <sty/map.h>
#include <sty/pool.h>
#include <zot/sweep.h>

/* What a pipeline file holds. Its steps belong to no pipeline. */
typedef struct framework_recipe {
    const char *name;
    STY_VECTOR(suif_run) steps;
} framework_recipe;

typedef struct framework_plugin {
    void *library;
    bool has_failed;
} framework_plugin;

struct suif_session {
    sty_therapist *doc;
    zot_context *context;
    sty_pool pool;
    size_t adopted_dialects; /* how many have had their properties added */
    STY_VECTOR(framework_plugin) plugins;
    STY_VECTOR(const suif_pass *) passes;
    STY_VECTOR(const suif_property *) properties;
    STY_VECTOR(const suif_language *) languages;
    STY_VECTOR(framework_recipe) recipes;
    sty_map meanings; /* by class */
    STY_VECTOR(const suif_meaning *) numbered_meanings;
    const suif_pass *running;    /* or NULL */
    const suif_pipeline *latest; /* to start a pass; or NULL */
    suif_fault_listener *fault_listener;
    void *fault_data;
    const framework_reporter *reporter;
};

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

/* In seconds. */
typedef struct framework_time {
    const char *name;
    double wall, cpu;
} framework_time;

/* What is known of one property in one program. */
typedef struct framework_finding {
    const suif_property *property;
    const char *culprit;   /* the class of an object that breaks it, or NULL */
    sty_position where;    /* of that object */
    const char *procedure; /* that holds it, or NULL */
    bool is_missing;       /* set by framework_examine: it is broken, or nothing can vouch for it */
    const suif_pass *needer; /* whose spared procedures are not judged; may be NULL */
    bool is_partial;         /* there was such a procedure */
    const char *reason;      /* what follows the culprit in a message; may be empty */
} framework_finding;

/* A pass at work, on one definition if that has a name. */
typedef struct framework_turn {
    const suif_pipeline *pipeline;
    const suif_pass *pass;
    const char *definition;
    sty_position where;
    bool is_procedure;
    bool is_first; /* of the definitions that the run is for */
} framework_turn;

/* What --report keeps while its file is open. */
typedef struct framework_report {
    sty_output *file;
    suif_run run;    /* the reporter's */
    sty_ion remarks; /* since the last turn */
    double seconds;  /* of the turn that is ending */
    size_t reached;  /* how many of the planned transformations have had their turn */
    bool has_failed, has_seen_back_end, is_damaged;
    bool is_deaf; /* while a remark that it has already is shown as a note */
} framework_report;

typedef struct framework_relay framework_relay;

struct suif_pipeline {
    suif_session *session;
    sty_therapist *doc;
    suif_plan plan;
    suif_run front, back;
    STY_VECTOR(suif_run) other_fronts;    /* one for each further kind of input */
    STY_VECTOR(suif_run) other_backs;     /* for a folder, one for each further language */
    STY_VECTOR(suif_input) inputs;        /* while they are read */
    STY_VECTOR(suif_run) runs;            /* the transformations */
    sty_output *output;                   /* while it is open */
    STY_VECTOR(sty_output *) held;        /* written, and waiting for the end of the run */
    bool is_unverified;                   /* what was read has not been admitted yet */
    sty_map unverified;                   /* the definitions whose units have not */
    STY_VECTOR(framework_remark) remarks; /* those of the pass that is running */
    sty_output *remark_file;              /* while it is open */
    suif_pass result;               /* the last stage: it needs what the plan and the back end do */
    STY_VECTOR(suif_run) suppliers; /* what --auto may add */
    STY_VECTOR(const char *) watched;      /* by --print-after */
    STY_VECTOR(const char *) preprocessor; /* the arguments of the passes and of the plan */
    STY_VECTOR(framework_time) times;
    framework_time started;
    framework_report report;
    /* The `spares` of the last transformation, if that found nothing to spare. */
    const char *(*spares_nothing)(const zot_object *procedure);
    framework_relay *relay; /* while passes are processes */
};

/* names.c: lists of names separated by spaces, where NULL is the empty list. */

/* The next name, interned, or NULL at the end. */
const char *framework_next_name(const suif_session *session, const char **list);
bool framework_lists(const char *list, const char *name);
/* Takes `text`, and gives a copy that lasts as long as the session. */
const char *framework_keep(const suif_session *session, char *text);
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a name to declare.
#define FRAMEWORK_EACH_NAME(name, session, list)  \
    for (const char *name##_rest = (list), *name; \
         (name = framework_next_name(session, &name##_rest));)
// NOLINTEND(bugprone-macro-parentheses)

/* formats.c: `kind` is SUIF_FRONT_END or SUIF_BACK_END. */

const suif_pass *framework_find_format(const suif_session *session, suif_pass_kind kind,
                                       const char *format);
/* Whether a front end claims its extension. */
bool framework_is_named_as_input(const suif_session *session, const char *path);
/* By `format`, or if that is NULL by `path`. NULL, with a report, if there is none. */
const suif_pass *framework_choose_end(const suif_session *session, suif_pass_kind kind,
                                      const char *format, const char *path);

/* inputs.c and project.c */

/* The plan's inputs, and NULL just past the last. */
const char *framework_input_at(const suif_plan *plan, size_t index);
bool framework_choose_fronts(suif_pipeline *pipeline);
/* The pipeline's run of a front end, or NULL. */
suif_run *framework_front_run(suif_pipeline *pipeline, const suif_pass *pass);
/* Reads them all, and links them if there are several. NULL, with a report, on failure. */
zot_object *framework_read_inputs(suif_pipeline *pipeline);
/* Takes a file set, or NULL, and gives a copy that keeps no file open. */
zot_object *framework_leave_file(zot_object *stored);
/* Appends a file set for each C file of the plan's database, or NULL for one that fails. */
bool framework_read_project(suif_pipeline *pipeline, zot_objects *into);

/* folder.c */

/* Whether the path, which may be NULL, ends in a slash. */
bool framework_is_folder(const char *path);
/* With its parents, if need be. */
bool framework_make_folder(sty_therapist *doc, const char *folder);
/* For a folder with no kind given: lets each language's back end write its own file blocks. */
void framework_enlist_languages(suif_pipeline *pipeline);
bool framework_write_folder(suif_run *run, zot_object *file_set);

/* outputs.c */

/* Flushes the output. True if it is standard output and nobody reads it, which is no failure. */
bool framework_reader_has_left(sty_output *output, const char *path);
/* Takes the finished output from its place. False, with a report, if it could not be written. */
bool framework_hold_output(suif_pipeline *pipeline, sty_output **place);
/* Commits or abandons all that is held. True if it was kept. */
bool framework_settle_outputs(suif_pipeline *pipeline, bool keep);

/* plugin.c and plugin_notes.c */

/* Whether the file is a plugin that was built for this session. Runs nothing. */
bool framework_check_plugin(const suif_session *session, const char *path);
/* The same, and tells whether it has the compiled form of a dialect that only `trial` has. */
bool framework_plugin_brings(const suif_session *session, const char *path,
                             const zot_context *trial, bool *brings);
bool framework_load_plugin(suif_session *session, const char *path);
void framework_close_plugins(suif_session *session);

/* dialect_rules.c */

/* Adds the properties of the dialects that are new in the context. */
bool framework_adopt_properties(suif_session *session);
/* The property itself, then those that it includes; NULL past the last. */
const suif_property *framework_part_at(const suif_property *property, size_t index);
/* Which rule the object breaks, in parentheses after a space, or "". Interned. */
const char *framework_explain_breach(const suif_property *property, const zot_object *object);

/* forms.c */

zot_object *framework_read_binary(suif_run *run, const char *path);

/* plan.c */

/* NULL, with a report, if there is none. */
const suif_pass *framework_find_transformation(const suif_session *session, const char *name,
                                               sty_position where);

/* pipeline_file.c */

void framework_release_recipe(framework_recipe *recipe);

/* settings.c */

/* Checks the defaults of a descriptor's options. */
bool framework_check_defaults(const suif_session *session, const suif_pass *pass);
/* Checks that the pass takes the setting. */
bool framework_check_setting(const suif_session *session, const suif_pass *pass,
                             framework_setting setting, sty_position key, sty_position value);
/* Gives a PASS.KEY=VALUE to the runs that it names. */
bool framework_apply_setting(suif_pipeline *pipeline, const char *setting);

/* property.c */

/* Whether the file set has a record that can be trusted. */
bool framework_is_known_to_hold(const zot_object *file_set, const suif_property *property);

/* checking.c */

bool framework_has_checker(const suif_property *property);
/* For a property with `is_of_files`. NULL if it holds. */
const zot_object *framework_find_breaking_file(const suif_property *property,
                                               const zot_object *file_set);
/* Fills in a finding of which only the property and needer are set. With `only`, objects are judged
 * in those definitions alone. False, with a report, if the program cannot be read or is unsound. */
bool framework_run_checker(suif_pipeline *pipeline, const zot_object *file_set, const char *only,
                           framework_finding *finding);
/* As suif_verify, but blames the run that has just ended, unless that is NULL. */
bool framework_verify(const suif_session *session, const zot_object *file_set,
                      const suif_run *claimant);
/* Whether the object stands between the root and the definitions of its files. */
bool framework_is_outline(const zot_object *object);

/* supply.c */

/* Lists the passes that the plan may have added. */
void framework_enlist_suppliers(suif_pipeline *pipeline);
bool framework_can_supply(const suif_pipeline *pipeline, const suif_pass *needer,
                          const char *property);
/* Runs the passes that supply what a stage lacks, as far as there are any. */
bool framework_supply(suif_pipeline *pipeline, zot_object **file_set, size_t index);

/* watch.c: each does nothing unless the plan asks for it. */

bool framework_verify_after(const suif_run *run, const zot_object *file_set);
/* Takes note of a name given to --print-after. False, with a report, if no run has it. */
bool framework_watch(suif_pipeline *pipeline, const char *name);
bool framework_print_after(const suif_run *run, const zot_object *file_set);
framework_time framework_now(void);
void framework_note_time(const suif_run *run, framework_time start);
/* Prints the times that were noted, and forgets them. */
void framework_print_times(suif_pipeline *pipeline);

/* report.c: each does nothing unless the plan asks for a report. */

/* Opens its file, if that is not open. */
bool framework_open_report(suif_pipeline *pipeline);
/* For what does not pass through the therapist. */
void framework_report_diagnostic(suif_pipeline *pipeline, sty_severity severity, sty_position where,
                                 const char *message);
/* Ends the run's turn. The file set is NULL for a back end. Gives `succeeded`, or false, with a
 * report, if a unit is damaged. */
bool framework_report_turn(const suif_run *run, const zot_object *file_set, bool succeeded);
/* Writes the file. The file set is NULL if none was read. False, with a report, on failure. */
bool framework_close_report(suif_pipeline *pipeline, zot_object *file_set, bool succeeded);
void framework_abandon_report(suif_pipeline *pipeline);

/* via_disk.c */

/* Runs a pass as a process, and replaces the file set by its result. */
bool framework_run_process(suif_run *run, zot_object **file_set);

/* requirements.c */

bool framework_preserves(const suif_pass *pass, const char *property);
/* The transformation at `index`, or just past the last of them, the pipeline's `result`. */
const suif_pass *framework_stage(const suif_pipeline *pipeline, size_t index);
/* What messages call it. The caller frees the text. */
char *framework_name_stage(const suif_pipeline *pipeline, const suif_pass *pass);
/* Finds whether the program has a property that a stage needs, and records nothing. False, with a
 * report, if that cannot be told. */
bool framework_examine(suif_pipeline *pipeline, const zot_object *file_set, const suif_pass *pass,
                       const char *name, framework_finding *finding);
/* What can be told of the properties from the descriptors alone. */
bool framework_check_order(const suif_pipeline *pipeline);
/* Settles every requirement that falls to the input. */
bool framework_check_input(suif_pipeline *pipeline, zot_object *file_set);
/* Settles the requirements of the stage that is about to start. */
bool framework_check_needs(suif_pipeline *pipeline, const suif_pass *pass, zot_object *file_set);
/* Brings the record up to date after a run that succeeded. */
void framework_record_effects(const suif_run *run, zot_object *file_set);

/* admission.c: verifies stored IR once, and no more of it than is used. */

/* All but the units that are not loaded. */
bool framework_admit_globals(suif_pipeline *pipeline, const zot_object *file_set);
/* Loads the definition, and verifies it if that is still due. */
bool framework_admit(suif_pipeline *pipeline, const zot_object *definition);
/* Everything, which is left loaded if `load` is set. */
bool framework_admit_all(suif_pipeline *pipeline, const zot_object *file_set, bool load);

/* definitions.c */

/* Runs a pass one definition at a time. `keep_loaded` spares the unloading. */
bool framework_each_definition(suif_run *run, bool keep_loaded);

/* fault.c */

/* The subject may be NULL, or no definition. */
framework_turn framework_turn_of(const suif_run *run, const zot_object *subject);
/* Makes it the calling thread's, and returns the one before. */
framework_turn framework_take_turn(framework_turn turn);
void framework_note_running(const suif_run *run, bool is_running);
void framework_forget_pipeline(const suif_pipeline *pipeline);
/* Tells the session's listener that the turn left the program broken. */
void framework_blame(const framework_turn *turn);

/* fusion.c */

/* How many of the runs after this one in the plan may work on these definitions in its turn. */
size_t framework_count_followers(const suif_run *leader, const zot_objects *definitions);
/* Notes that a follower is done with the procedure, and copies what it recorded. */
void framework_keep_early(suif_run *follower, const zot_object *procedure, const char *record,
                          size_t size);
/* Tells the run what was kept for the procedure, if anything. */
void framework_replay_early(suif_run *run, const zot_object *procedure);
void framework_forget_early(suif_run *run);

/* sources.c */
void framework_forget_sources(zot_object *file_set);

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

/* run.c */

/* Brackets the calls of a pass. The result of the first goes to the second, which tells whether
 * the run succeeded, and reports a failure that the pass did not. */
size_t framework_start_run(suif_run *run, zot_object *file_set);
bool framework_finish_run(suif_run *run, size_t errors_before, bool succeeded);
void framework_release_run(suif_run *run);

/* pipeline.c */

/* As sty_run_deep, with a report if memory runs out. */
bool framework_run_deep(suif_pipeline *pipeline, void (*work)(void *data), void *data);
/* Opens the output, if there is one and it is not open. */
bool framework_open_output(suif_pipeline *pipeline);
/* Runs a transformation on behalf of the stage at `index`. The file set may be replaced. */
bool framework_apply(suif_run *run, zot_object **file_set, size_t index);
/* Runs every transformation, planned or added. */
bool framework_run_stages(suif_pipeline *pipeline, zot_object **file_set);
/* Ends a run that has got as far as it can, and tells whether it succeeded. */
bool framework_conclude(suif_pipeline *pipeline, zot_object *file_set, bool succeeded);
/* Checks against the input all that can be, before any transformation. */
bool framework_prepare(suif_pipeline *pipeline, zot_object *file_set);

#endif
