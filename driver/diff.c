/* suif diff: two programs, each in a session of its own, since they may describe one class in two
 * ways. */
#include "driver.h"

#include <passes/diff.h>
#include <passes/plugin.h>
#include <suif/classes.h>
#include <zot/file.h>
#include <zot/references.h>
#include <zot/walk.h>

static const sty_option options[] = {
    STY_OPTION(OPTION_ONLY, "--only", NULL, "NAME",
               "compare this definition, and the types and symbols it uses"),
    STY_OPTION(OPTION_IGNORE_COMMENTS, "--ignore-comments", NULL, NULL, "let comments differ"),
};

typedef struct operand {
    const char *others[2];
    suif_pipeline *pipeline;
} operand;

/* A --set need suit only one of the inputs, so the plan is checked with both. */
static bool plan_reading(operand *it, const driver_call *call, suif_session *session,
                         const char *path, const char *other)
{
    suif_plan plan = call->plan;
    plan.input = path;
    plan.more_inputs = it->others;
    plan.only = NULL;
    it->others[0] = other;
    it->pipeline = suif_pipeline_new(session, &plan);
    it->others[0] = NULL;
    return it->pipeline;
}

/* What another dialect has added to a comment may have a meaning. */
static bool is_mere_comment(const zot_object *note)
{
    return zot_class_of(note) == &pyg_comment_class &&
           zot_field_count(note) == pyg_comment_class.field_count && !zot_first_child(note) &&
           zot_reference_count(note) == 0;
}

static zot_object *read_operand(const driver_call *call, const operand *it)
{
    zot_object *program = suif_pipeline_read(it->pipeline);
    if (!program || !call->ignores_comments)
        return program;
    if (!zot_load_all(program))
        return NULL;
    ZOT_EACH (object, program, &pyg_azot_class)
        if (!zot_class_of(object)->is_immutable)
            ZOT_EACH_IN_LIST (note, pyg_azot_annotes(object))
                if (is_mere_comment(note))
                    zot_discard(note);
    return program;
}

static driver_status compare(driver_call *call, suif_session *second, operand operands[2])
{
    if (!plan_reading(&operands[0], call, call->session, call->operand, call->second_operand) ||
        !plan_reading(&operands[1], call, second, call->second_operand, call->operand))
        return DRIVER_MISUSE;
    zot_object *old_program = read_operand(call, &operands[0]);
    zot_object *new_program = old_program ? read_operand(call, &operands[1]) : NULL;
    bool are_equal = false;
    return driver_outcome(
        new_program &&
        suif_diff(old_program, new_program, call->plan.only, &call->out, &are_equal) && are_equal);
}

static driver_status diff(driver_call *call)
{
    if (call->more_inputs.count > 0) {
        sty_error(call->doc, STY_NOWHERE,
                  "'diff' takes two files, but got %zu; 'suif link' makes one of several",
                  call->more_inputs.count + 2);
        return DRIVER_MISUSE;
    }
    driver_fill_plan(call);
    suif_session *second = suif_session_new(call->doc);
    operand operands[2] = {0};
    driver_status status = second && suif_load_all(second, call->loads.items, call->loads.count - 1)
                               ? compare(call, second, operands)
                               : DRIVER_FAILURE;
    suif_pipeline_free(operands[0].pipeline);
    suif_pipeline_free(operands[1].pipeline);
    if (FREES_AT_EXIT && second)
        suif_session_free(second);
    return status;
}

const driver_command driver_diff = {
    .name = "diff",
    .operand = "OLD",
    .second_operand = "NEW",
    .summary = "show how two programs differ",
    .details = "Compares the structure of two programs, which may be of any kinds that suif reads. "
               "Numbering, file names and positions in the source do not count; comments and "
               "the order of definitions do. Prints the "
               "procedures, globals and types that were changed, removed or added. The status is 0 "
               "if the programs are equal, and 1 if they differ or cannot be read.",
    .options = options,
    .option_count = STY_COUNT(options),
    .reads_program = true,
    .run = diff,
};
