/* Running a pipeline in memory. Each step runs on the deep stack, where passes may recurse. */
#include "requirements.h"
#include "watch.h"

#include <passes/naming.h>
#include <sty/process.h>

typedef struct step {
    bool (*work)(struct step *step);
    suif_pipeline *pipeline;
    zot_object *file_set;
    bool succeeded;
} step;

static void do_work(void *data)
{
    step *now = data;
    now->succeeded = framework_open_remarks(now->pipeline) &&
                     framework_open_report(now->pipeline) && now->work(now);
}

bool framework_run_deep(suif_pipeline *pipeline, void (*work)(void *data), void *data)
{
    if (sty_run_deep(work, data))
        return true;
    /* The program may now only be freed. */
    framework_abandon_report(pipeline);
    return sty_error(pipeline->doc, STY_NOWHERE, "out of memory");
}

static bool take_step(step *now)
{
    return framework_run_deep(now->pipeline, do_work, now) && now->succeeded;
}

static bool read_input(step *now)
{
    suif_pipeline *pipeline = now->pipeline;
    suif_run *run = &pipeline->front;
    STY_NEED(pipeline->doc, run->pass, STY_NOWHERE, "the plan has no input");
    framework_time start = framework_now();
    now->file_set = framework_read_inputs(pipeline);
    if (!now->file_set)
        return framework_report_turn(run, NULL, false);
    framework_note_time(run, start);
    bool is_read =
        framework_print_after(run, now->file_set) && framework_verify_after(run, now->file_set);
    return framework_report_turn(run, now->file_set, is_read);
}

/* Whether the transformation at `index`, or a later stage, wants every unit in memory. */
static bool all_will_be_loaded(const suif_pipeline *pipeline, size_t index)
{
    for (; index < pipeline->runs.count; index++)
        if (pipeline->runs.items[index].pass->program)
            return true;
    return pipeline->back.pass && !pipeline->back.pass->loads_itself;
}

static bool may_transform(const suif_pipeline *pipeline)
{
    return pipeline->runs.count > 0 || pipeline->result.needs;
}

/* Anyone can edit a text file, so what it claims is checked before a pass or a binary file takes
 * it on trust. Text that only becomes text again stays a claim. */
static bool must_check_claims(const suif_pipeline *pipeline)
{
    const suif_pass *front = pipeline->front.pass, *back = pipeline->back.pass;
    return pipeline->is_unverified && !front->is_binary &&
           (may_transform(pipeline) || !back || !back->stores_ir ||
            (back->is_binary &&
             framework_find_format(pipeline->session, SUIF_FRONT_END, back->format)));
}

bool framework_prepare(suif_pipeline *pipeline, zot_object *file_set)
{
    pipeline->spares_nothing = NULL;
    if (must_check_claims(pipeline)) {
        if (!suif_verify(pipeline->session, file_set))
            return false;
        pipeline->is_unverified = false;
    }
    if (may_transform(pipeline) && !framework_admit_globals(pipeline, file_set))
        return false;
    zot_objects chosen = {0};
    const char *only = pipeline->plan.only;
    bool found = !only || framework_find_definitions(file_set, only, &chosen);
    STY_RELEASE(&chosen);
    return found && framework_check_input(pipeline, file_set);
}

static bool run_here(suif_run *run, zot_object *file_set, size_t index)
{
    suif_pipeline *pipeline = run->pipeline;
    if (run->pass->program && !framework_admit_all(pipeline, file_set, true))
        return false;
    size_t errors = framework_start_run(run, file_set);
    bool succeeded = run->pass->program
                         ? run->pass->program(run, file_set)
                         : framework_each_definition(run, all_will_be_loaded(pipeline, index));
    if (!framework_finish_run(run, errors, succeeded))
        return false;
    framework_record_effects(run, file_set);
    pipeline->spares_nothing = run->has_skipped || run->pass->program ? NULL : run->pass->spares;
    return true;
}

static bool apply(suif_run *run, zot_object **file_set, size_t index)
{
    suif_pipeline *pipeline = run->pipeline;
    if (!pipeline->relay && !framework_check_needs(pipeline, run->pass, *file_set))
        return false;
    framework_time start = framework_now();
    if (!(pipeline->relay ? framework_run_process(run, file_set) : run_here(run, *file_set, index)))
        return false;
    framework_note_time(run, start);
    return framework_print_after(run, *file_set) &&
           (pipeline->relay || framework_verify_after(run, *file_set));
}

bool framework_apply(suif_run *run, zot_object **file_set, size_t index)
{
    bool applied = apply(run, file_set, index);
    return framework_report_turn(run, *file_set, applied);
}

bool framework_run_stages(suif_pipeline *pipeline, zot_object **file_set)
{
    size_t count = pipeline->runs.count;
    for (size_t i = 0; i < count; i++)
        framework_forget_early(&pipeline->runs.items[i]);
    for (size_t i = 0; i < count; i++)
        if (!framework_supply(pipeline, file_set, i) ||
            !framework_apply(&pipeline->runs.items[i], file_set, i))
            return false;
    return framework_supply(pipeline, file_set, count);
}

static bool transform(step *now)
{
    return framework_prepare(now->pipeline, now->file_set) &&
           framework_run_stages(now->pipeline, &now->file_set);
}

static void abandon_output(suif_pipeline *pipeline)
{
    sty_output_abandon(pipeline->output);
    pipeline->output = NULL;
}

static void finish_notes(void *data)
{
    step *now = data;
    framework_print_times(now->pipeline);
    now->succeeded = framework_close_remarks(now->pipeline, now->succeeded) && now->succeeded;
}

bool framework_conclude(suif_pipeline *pipeline, zot_object *file_set, bool succeeded)
{
    abandon_output(pipeline);
    step now = {.pipeline = pipeline, .succeeded = succeeded};
    succeeded = sty_guard(finish_notes, &now)
                    ? now.succeeded
                    : sty_error(pipeline->doc, STY_NOWHERE, "out of memory");
    succeeded = framework_close_report(pipeline, file_set, succeeded) && succeeded;
    return framework_settle_outputs(pipeline, succeeded);
}

bool framework_open_output(suif_pipeline *pipeline)
{
    if (!pipeline->back.pass || pipeline->output || framework_is_folder(pipeline->plan.output))
        return true;
    pipeline->output = sty_output_open(pipeline->doc, pipeline->plan.output);
    if (pipeline->output && pipeline->back.pass->is_binary &&
        sty_output_is_terminal(pipeline->output)) {
        sty_error(pipeline->doc, STY_NOWHERE,
                  "will not write binary to a terminal; name a file with -o, or give --to");
        abandon_output(pipeline);
    }
    return pipeline->output;
}

static bool run_back_end(step *now)
{
    suif_pipeline *pipeline = now->pipeline;
    suif_run *run = &pipeline->back;
    if (framework_is_folder(pipeline->plan.output))
        return framework_admit_all(pipeline, now->file_set, true) &&
               framework_write_folder(run, now->file_set);
    bool takes_as_is = run->pass->stores_ir && run->pass->loads_itself;
    if (!framework_open_output(pipeline) ||
        !(takes_as_is || framework_admit_all(pipeline, now->file_set, !run->pass->loads_itself)))
        return false;
    sty_ion *out = sty_output_ion(pipeline->output);
    size_t errors = framework_start_run(run, now->file_set);
    bool succeeded = run->pass->write(run, now->file_set, out);
    if (!framework_finish_run(run, errors, succeeded || out->error != 0))
        return false;
    return framework_reader_has_left(pipeline->output, pipeline->plan.output) ||
           framework_hold_output(pipeline, &pipeline->output);
}

/* With no back end, what is left of the run is to check the result. */
static bool write_output(step *now)
{
    suif_pipeline *pipeline = now->pipeline;
    if (!framework_check_needs(pipeline, &pipeline->result, now->file_set))
        return false;
    if (!pipeline->back.pass)
        return framework_admit_all(pipeline, now->file_set, false);
    framework_time start = framework_now();
    bool written = run_back_end(now);
    framework_note_time(&pipeline->back, start);
    return framework_report_turn(&pipeline->back, NULL, written);
}

static bool run_all(step *now)
{
    return framework_open_output(now->pipeline) && read_input(now) && transform(now) &&
           write_output(now);
}

zot_object *suif_pipeline_read(suif_pipeline *pipeline)
{
    step now = {.work = read_input, .pipeline = pipeline};
    return take_step(&now) ? now.file_set : NULL;
}

bool suif_pipeline_transform(suif_pipeline *pipeline, zot_object *file_set)
{
    return take_step(&(step){.work = transform, .pipeline = pipeline, .file_set = file_set});
}

bool suif_pipeline_write(suif_pipeline *pipeline, zot_object *file_set)
{
    bool written =
        take_step(&(step){.work = write_output, .pipeline = pipeline, .file_set = file_set});
    return framework_conclude(pipeline, file_set, written);
}

bool suif_pipeline_run(suif_pipeline *pipeline)
{
    step now = {.work = run_all, .pipeline = pipeline};
    bool done = take_step(&now);
    return framework_conclude(pipeline, now.file_set, done);
}
