/* outline-loops: each outermost loop becomes a static procedure, just before the one that had it.
 * All loops are planned before any is moved, so that one survey serves. */
#include "outline.h"

#include <passes/effects.h>
#include <passes/remark.h>
#include <pyg/scope.h>
#include <suif/c_classes.h>
#include <suif/constant.h>
#include <zot/walk.h>

typedef STY_VECTOR(outline_plan) plan_list;

/* `do ... while (0)` is how macros write a block. */
static bool can_repeat(const zot_object *loop)
{
    sty_int value = {0};
    return zot_id(loop) != SUIF_DO_WHILE ||
           !suif_evaluate_integer(suif_do_while_condition(loop), &value) ||
           !sty_int_equal(value, sty_int_small(0));
}

static const char *check_procedure(const suif_flow *flow)
{
    const zot_object *procedure = flow->procedure;
    if (flow->has_hidden_edges)
        return "its procedure can be entered by a nonlocal jump";
    const zot_object *specifiers = pyg_find_annote(procedure, &suif_c_specifiers_class);
    if (specifiers && suif_c_specifiers_is_inline(specifiers) &&
        pyg_is_external(pyg_definition_symbol(procedure)))
        return "its procedure is inline and external, so may not call a static one";
    return outline_check_procedure(procedure);
}

/* A loop that must stay is searched for inner ones. */
static void make_plans(suif_run *run, zot_object *procedure, plan_list *plans)
{
    loops_survey survey = {0};
    const char *common_obstacle = NULL;
    zot_object *body = pyg_procedure_body(procedure);
    for (zot_object *part = body; part;) {
        bool is_done = pyg_is_procedure(part) || pyg_is_table(part) ||
                       suif_c_is_expression_query(part) || pyg_is_annote(part);
        if (suif_is_loop(part) && can_repeat(part)) {
            if (!survey.flow) {
                loops_start_survey(&survey, run, procedure);
                common_obstacle = check_procedure(survey.flow);
            }
            outline_plan plan = {.procedure = procedure, .statement = part};
            const char *obstacle =
                common_obstacle ? common_obstacle : outline_make_plan(&survey, &plan);
            is_done = !obstacle;
            if (obstacle) {
                suif_remark(run, part, "kept", "%s", obstacle);
                outline_release_plan(&plan);
            } else {
                STY_PUSH(plans, plan);
            }
        }
        part = (is_done ? zot_walk_skip : zot_walk_next)(body, NULL, part);
    }
    loops_end_survey(&survey);
}

static bool outline(suif_run *run, zot_object *procedure)
{
    plan_list plans = {0};
    sty_map moved = {0};
    make_plans(run, procedure, &plans);
    bool succeeded = true;
    for (size_t i = 0; i < plans.count; i++) {
        outline_plan *plan = &plans.items[i];
        char *name =
            sty_format("%s_loop%zu", pyg_sto_name(pyg_definition_symbol(procedure)), i + 1);
        suif_remark(run, plan->statement, "outlined", "it becomes '%s'", name);
        outline_move_to_file(plan, &moved);
        succeeded = succeeded && outline_build(plan, name);
        sty_free(name);
        outline_release_plan(plan);
    }
    if (plans.count > 0)
        outline_mend_declarations(procedure, &moved);
    STY_RELEASE(&plans);
    sty_map_release(&moved);
    return succeeded;
}

static const suif_pass pass = {
    .name = "outline-loops",
    .help =
        "Makes a procedure of each outermost loop, with inputs by value and outputs by pointer.",
    .needs = "no_fortran no_phi",
    .preserves = "no_cfg no_instruction_lists no_statements no_phi no_c standard_suif laid_out",
    .spares = suif_spare_directives,
    .procedure = outline,
};

bool loops_register_outline(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
