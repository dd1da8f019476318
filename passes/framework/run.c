/* One use of a pass: what the pass can ask of it, and how it starts and ends. */
#include "pipeline.h"

#include <passes/forms.h>

suif_session *suif_run_session(const suif_run *run)
{
    return run->pipeline->session;
}

zot_context *suif_run_context(const suif_run *run)
{
    return run->pipeline->session->context;
}

sty_therapist *suif_run_therapist(const suif_run *run)
{
    return run->pipeline->doc;
}

zot_object *suif_run_file_set(const suif_run *run)
{
    return run->file_set;
}

void *suif_run_state(const suif_run *run)
{
    return run->state;
}

const char *suif_run_output_format(const suif_run *run)
{
    const suif_pass *back = run->pipeline->back.pass;
    return back && back->format ? back->format : "";
}

const char *suif_run_output_extension(const suif_run *run)
{
    const suif_plan *plan = &run->pipeline->plan;
    const char *dot = plan->output ? strrchr(plan->output, '.') : NULL;
    if (framework_is_folder(plan->output))
        return "";
    return dot && !strchr(dot, '/') ? dot + 1 : plan->to ? plan->to : "";
}

bool suif_run_is_confined(const suif_run *run)
{
    return run->pass->kind == SUIF_TRANSFORM && run->pipeline->plan.only;
}

const char *const *suif_preprocessor_arguments(const suif_run *run)
{
    static const char *const none[] = {NULL};
    return run->pipeline->plan.preprocessor ? run->pipeline->plan.preprocessor : none;
}

static void release_state(suif_run *run)
{
    if (run->state && run->pass->release)
        run->pass->release(run->state);
    sty_free(run->state);
    run->state = NULL;
    framework_drop_analyses(run);
    STY_RELEASE(&run->definitions);
    STY_RELEASE(&run->due);
    sty_ion_release(&run->results);
}

size_t framework_start_run(suif_run *run, zot_object *file_set)
{
    release_state(run);
    /* A silent run may be on any thread, and the pass that it works for answers for it. */
    if (!run->is_silent)
        framework_note_running(run, true);
    run->file_set = file_set;
    run->has_skipped = suif_run_is_confined(run);
    if (run->pass->state_size > 0)
        run->state = sty_alloc_zeroed(1, run->pass->state_size);
    return sty_error_count(run->pipeline->doc);
}

/* Setters and loading on demand report errors that a pass may not notice, so those count too. */
bool framework_finish_run(suif_run *run, size_t errors_before, bool succeeded)
{
    release_state(run);
    if (!run->is_silent)
        framework_note_running(run, false);
    framework_publish_remarks(run->pipeline);
    sty_therapist *doc = run->pipeline->doc;
    return sty_error_count(doc) == errors_before &&
           STY_WANT(doc, succeeded, STY_NOWHERE, "pass '%s' failed", run->pass->name);
}

void framework_release_run(suif_run *run)
{
    release_state(run);
    framework_forget_early(run);
    STY_RELEASE(&run->settings);
}

bool suif_pipeline_lend_run(suif_pipeline *pipeline, zot_object *file_set, const char *name,
                            bool (*work)(suif_run *run, const void *data), const void *data)
{
    if (!framework_admit_all(pipeline, file_set, true))
        return false;
    suif_run run = {.pipeline = pipeline, .pass = &(suif_pass){.name = name}};
    size_t errors = framework_start_run(&run, file_set);
    return framework_finish_run(&run, errors, work(&run, data));
}

bool suif_apply_local_pass(suif_run *run, const char *name, zot_object *procedure)
{
    const suif_pass *pass = suif_find_pass(suif_run_session(run), name);
    STY_NEED(run->pipeline->doc, pass && pass->is_local, STY_NOWHERE,
             "there is no local pass named '%s'", name);
    if (pass->spares && pass->spares(procedure))
        return true;
    suif_run inner = {.pipeline = run->pipeline, .pass = pass, .is_silent = true};
    framework_start_run(&inner, run->file_set);
    bool succeeded =
        (!pass->begin || pass->begin(&inner, run->file_set)) && pass->procedure(&inner, procedure);
    release_state(&inner);
    return succeeded;
}
