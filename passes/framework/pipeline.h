/* A checked plan at work, from its inputs to its outputs. */
#ifndef FRAMEWORK_PIPELINE_H
#define FRAMEWORK_PIPELINE_H

#include "run.h"

#include <sty/file.h>

/* In seconds. */
typedef struct framework_time {
    const char *name;
    double wall, cpu;
} framework_time;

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

/* plan.c */

/* NULL, with a report, if there is none. */
const suif_pass *framework_find_transformation(const suif_session *session, const char *name,
                                               sty_position where);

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

/* forms.c */

zot_object *framework_read_binary(suif_run *run, const char *path);

/* admission.c: verifies stored IR once, and no more of it than is used. */

/* All but the units that are not loaded. */
bool framework_admit_globals(suif_pipeline *pipeline, const zot_object *file_set);
/* Loads the definition, and verifies it if that is still due. */
bool framework_admit(suif_pipeline *pipeline, const zot_object *definition);
/* Everything, which is left loaded if `load` is set. */
bool framework_admit_all(suif_pipeline *pipeline, const zot_object *file_set, bool load);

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

/* via_disk.c */

/* Runs a pass as a process, and replaces the file set by its result. */
bool framework_run_process(suif_run *run, zot_object **file_set);

#endif
