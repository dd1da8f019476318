/* Several inputs: each is read by its own front end and verified, and then all are linked. */
#include "requirements.h"

#include <passes/link.h>
#include <unistd.h>
#include <zot/clone.h>
#include <zot/verify.h>
#include <zot/walk.h>

enum { DEEPEST = 250000 }; /* as in the stored forms, and what the deep stack is made for */

suif_run *framework_front_run(suif_pipeline *pipeline, const suif_pass *pass)
{
    if (pipeline->front.pass == pass)
        return &pipeline->front;
    for (size_t i = 0; i < pipeline->other_fronts.count; i++)
        if (pipeline->other_fronts.items[i].pass == pass)
            return &pipeline->other_fronts.items[i];
    return NULL;
}

static const suif_pass *front_end_of(const suif_pipeline *pipeline, const char *path)
{
    return framework_choose_end(pipeline->session, SUIF_FRONT_END, pipeline->plan.from, path);
}

static void enlist(suif_pipeline *pipeline, const suif_pass *pass)
{
    if (!pipeline->front.pass)
        pipeline->front.pass = pass;
    else if (!framework_front_run(pipeline, pass))
        STY_PUSH(&pipeline->other_fronts, (suif_run){.pipeline = pipeline, .pass = pass});
}

const char *framework_input_at(const suif_plan *plan, size_t index)
{
    if (!plan->input || index == 0)
        return plan->input;
    return plan->more_inputs ? plan->more_inputs[index - 1] : NULL;
}

bool framework_choose_fronts(suif_pipeline *pipeline)
{
    const suif_plan *plan = &pipeline->plan;
    size_t pipes = 0;
    const char *path;
    for (size_t i = 0; (path = framework_input_at(plan, i)); i++) {
        const suif_pass *pass = front_end_of(pipeline, path);
        if (!pass)
            return false;
        enlist(pipeline, pass);
        pipes += strcmp(path, "-") == 0;
    }
    if (plan->compile_commands)
        enlist(pipeline, framework_find_format(pipeline->session, SUIF_FRONT_END, "c"));
    return STY_WANT(pipeline->doc, pipes <= 1, STY_NOWHERE, "standard input can be read only once");
}

static bool check_depth(sty_therapist *doc, const zot_object *file_set)
{
    const zot_object *at = file_set;
    for (size_t depth = 0; depth <= DEEPEST;) {
        const zot_object *next = zot_first_child(at);
        depth += next != NULL;
        while (!next && depth > 0 && !(next = zot_next_sibling(at))) {
            at = zot_owner(at);
            depth--;
        }
        if (!next)
            return true;
        at = next;
    }
    return sty_error(doc, zot_position(at), "this is nested more than %d deep", DEEPEST);
}

/* The stored forms check the depth as they are read, and the binary one as it is written. */
static bool needs_depth_check(const suif_run *run)
{
    const suif_pipeline *pipeline = run->pipeline;
    const suif_pass *back = pipeline->back.pass;
    bool is_only_stored = pipeline->runs.count == 0 && !pipeline->result.needs && back &&
                          back->stores_ir && back->is_binary;
    return !run->pass->stores_ir && !is_only_stored;
}

static zot_object *read_with(suif_run *run, const char *path, bool has_failures)
{
    if (run->pass->is_binary && strcmp(path, "-") == 0 && isatty(STDIN_FILENO)) {
        sty_error(run->pipeline->doc, STY_NOWHERE,
                  "will not read binary from a terminal; name a file, or give --from");
        return NULL;
    }
    size_t errors = framework_start_run(run, NULL);
    zot_object *file_set = run->pass->read(run, path);
    if (!framework_finish_run(run, errors, file_set || has_failures) || !file_set)
        return NULL;
    if (needs_depth_check(run) && !check_depth(run->pipeline->doc, file_set)) {
        zot_discard(file_set);
        return NULL;
    }
    framework_record_effects(run, file_set);
    return file_set;
}

zot_object *framework_leave_file(zot_object *stored)
{
    zot_object *copy = zot_clone(stored, NULL);
    zot_discard(stored);
    return copy;
}

/* The linker trusts its inputs. What a text claims is checked too, as it would be alone. */
static zot_object *read_for_linking(suif_pipeline *pipeline, suif_input *input, bool has_failures)
{
    suif_run *run = framework_front_run(pipeline, input->front_end);
    input->is_begun = true;
    zot_object *file_set = read_with(run, input->path, has_failures);
    if (file_set && run->pass->is_binary)
        file_set = framework_leave_file(file_set);
    if (!file_set || !run->pass->stores_ir ||
        (run->pass->is_binary ? zot_verify(file_set) : suif_verify(pipeline->session, file_set)))
        return file_set;
    zot_discard(file_set);
    return NULL;
}

const suif_input *suif_list_inputs(const suif_run *run, size_t *count)
{
    *count = run->pipeline->inputs.count;
    return run->pipeline->inputs.items;
}

void *suif_front_end_memory(suif_run *run, size_t size, void (*release)(void *memory))
{
    if (!run->memory) {
        run->memory = sty_alloc_zeroed(1, size);
        run->release_memory = release;
    }
    return run->memory;
}

static void release_memory(suif_run *run)
{
    if (run->memory && run->release_memory)
        run->release_memory(run->memory);
    sty_free(run->memory);
    run->memory = NULL;
}

static void forget_inputs(suif_pipeline *pipeline)
{
    release_memory(&pipeline->front);
    for (size_t i = 0; i < pipeline->other_fronts.count; i++)
        release_memory(&pipeline->other_fronts.items[i]);
    STY_RELEASE(&pipeline->inputs);
}

static zot_object *read_alone(suif_pipeline *pipeline)
{
    pipeline->is_unverified = pipeline->front.pass->stores_ir;
    pipeline->inputs.items[0].is_begun = true;
    zot_object *file_set = read_with(&pipeline->front, pipeline->plan.input, false);
    forget_inputs(pipeline);
    return file_set;
}

/* Reads the inputs that store IR, or the others. */
static bool read_some(suif_pipeline *pipeline, bool stores_ir, bool are_read)
{
    for (size_t i = 0; i < pipeline->inputs.count; i++) {
        suif_input *input = &pipeline->inputs.items[i];
        if (input->front_end->stores_ir != stores_ir)
            continue;
        input->file_set = read_for_linking(pipeline, input, !are_read);
        are_read = are_read && input->file_set;
    }
    return are_read;
}

zot_object *framework_read_inputs(suif_pipeline *pipeline)
{
    const suif_plan *plan = &pipeline->plan;
    sty_map_clear(&pipeline->unverified);
    pipeline->is_unverified = false;
    const char *path;
    for (size_t i = 0; (path = framework_input_at(plan, i)); i++)
        STY_PUSH(&pipeline->inputs,
                 (suif_input){.path = path, .front_end = front_end_of(pipeline, path)});
    if (!plan->compile_commands && pipeline->inputs.count == 1)
        return read_alone(pipeline);
    zot_objects file_sets = {0};
    bool are_read = !plan->compile_commands || framework_read_project(pipeline, &file_sets);
    are_read = read_some(pipeline, false, read_some(pipeline, true, are_read));
    for (size_t i = 0; i < pipeline->inputs.count; i++)
        STY_PUSH(&file_sets, pipeline->inputs.items[i].file_set);
    forget_inputs(pipeline);
    zot_object *linked = are_read ? suif_link(file_sets.items, file_sets.count) : NULL;
    for (size_t i = 0; !are_read && i < file_sets.count; i++)
        zot_discard(file_sets.items[i]);
    STY_RELEASE(&file_sets);
    return linked;
}
