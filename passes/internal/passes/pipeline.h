/* What subcommands need of a pipeline. */
#ifndef PASSES_INTERNAL_PIPELINE_H
#define PASSES_INTERNAL_PIPELINE_H

#include_next <passes/pipeline.h>

/* The pass that reads the first input, or NULL if the plan has none. */
const suif_pass *suif_pipeline_front_end(const suif_pipeline *pipeline);
/* As suif_pipeline_run, but each pass is a process of `command`, which is the path of `suif`, from
 * one file in `folder` to the next. The folder is made if need be, and the files stay. Each
 * process loads `loads`, which ends in NULL. */
bool suif_pipeline_run_via_disk(suif_pipeline *pipeline, const char *command, const char *folder,
                                const char *const *loads);
/* Loads and verifies the whole program, and calls `work` with a run on it, as if for a pass of that
 * name. This is for a tool whose work is no step of a plan. */
bool suif_pipeline_lend_run(suif_pipeline *pipeline, zot_object *file_set, const char *name,
                            bool (*work)(suif_run *run, const void *data), const void *data);

#endif
