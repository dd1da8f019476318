/* Permutes loops of any class. Headers move, while bodies, labels and comments keep their depth.
 *
 * If an outer loop does not run, the inner headers are never evaluated, and their indices are not
 * set. Where that could be noticed, the new order is used only if every loop runs:
 *
 *     if (0 < n && 0 < m) for (j ...) for (i ...) BODY
 *     else for (i ...) for (j ...) {}
 */
#include "band.h"

#include <passes/effects.h>
#include <pyg/annotes.h>
#include <suif/build.h>
#include <suif/fortran.h>
#include <zot/clone.h>
#include <zot/walk.h>

/* Whether it may trap or take for ever where the program did not reach it, as `j < n - 1` does for
 * an unsigned `n` of 0. */
static bool is_risky(suif_run *run, const suif_counter *header)
{
    const zot_object *file_set = suif_run_file_set(run);
    const zot_object *type = suif_bare_type(pyg_instruction_type(header->upper));
    unsigned effects = suif_effects(file_set, header->lower) |
                       suif_effects(file_set, header->upper) | suif_effects(file_set, header->step);
    return effects & (SUIF_MAY_TRAP | SUIF_READS_MEMORY) || !suif_is_integer_type(type) ||
           !suif_type_is_signed(type) || header->comparison == SUIF_FOR_COMPARISON_NOT_EQUAL;
}

reorder_permutation reorder_prepare(suif_run *run, const reorder_band *band, reorder_order order)
{
    reorder_permutation plan = {.count = band->count, .order = order};
    const suif_part *outer = band->loops[0];
    bool has_risk = false;
    plan.saves_limits = reorder_must_save_limits(run, outer);
    for (uint32_t i = 0; i < band->count; i++) {
        plan.loops[i] = band->loops[i]->code;
        plan.headers[i] = band->loops[i]->as_loop.header;
        plan.keeps_indices |= reorder_is_live_after(outer, plan.headers[i].index);
        has_risk |= i > 0 && is_risky(run, &plan.headers[i]);
    }
    for (uint32_t i = 0; i < band->count; i++) {
        const suif_loop *loop = &band->loops[i]->as_loop;
        plan.needs_test[i] =
            (plan.keeps_indices || (has_risk && i + 1 < band->count)) &&
            !suif_proves_at_most(outer->model->algebra, outer->facts, loop->first, loop->last);
    }
    return plan;
}

static zot_object *make_entry_test(zot_object *file_set, const suif_counter *header)
{
    static const zot_class *const classes[] = {
        [SUIF_FOR_COMPARISON_LESS] = &suif_less_class,
        [SUIF_FOR_COMPARISON_LESS_EQUAL] = &suif_less_equal_class,
        [SUIF_FOR_COMPARISON_GREATER] = &suif_greater_class,
        [SUIF_FOR_COMPARISON_GREATER_EQUAL] = &suif_greater_equal_class,
        [SUIF_FOR_COMPARISON_NOT_EQUAL] = &suif_not_equal_class,
    };
    zot_object *type = suif_unqualified(pyg_symbol_type(header->index)), *lower;
    if (suif_is_constant_value(header->lower)) {
        lower = suif_make_integer(type, 0);
        suif_constant_set_value(lower, suif_constant_value_value(header->lower));
    } else {
        lower = suif_make_convert(type, zot_clone(header->lower, NULL));
    }
    return suif_make_binary(file_set, classes[header->comparison], lower,
                            zot_clone(header->upper, NULL));
}

/* NULL if none is needed. */
static zot_object *make_guard(zot_object *file_set, const reorder_permutation *plan)
{
    zot_object *guard = NULL;
    for (uint32_t i = 0; i < plan->count; i++) {
        if (!plan->needs_test[i])
            continue;
        zot_object *test = make_entry_test(file_set, &plan->headers[i]);
        guard = guard ? suif_new_sc_and(zot_context_of(file_set), pyg_instruction_type(test), guard,
                                        test)
                      : test;
    }
    return guard;
}

/* Fortran's `.AND.` may evaluate both sides, so there each test has an IF of its own. */
static bool guard_fortran(suif_run *run, const reorder_permutation *plan, zot_object *nest,
                          const zot_object *idle)
{
    for (uint32_t i = 0; i < plan->count; i++) {
        if (!plan->needs_test[i])
            continue;
        zot_object *choice =
            suif_make_if(make_entry_test(suif_run_file_set(run), &plan->headers[i]),
                         pyg_new_statement_list(zot_context_of(nest)), zot_clone(idle, NULL));
        if (!choice || !zot_replace(nest, choice))
            return false;
        pyg_set_position(choice, zot_position(plan->loops[0]));
        pyg_statement_list_append_statements(suif_if_then_part(choice), nest);
    }
    return true;
}

/* The nest with nothing to do, and no comments. */
static zot_object *make_idle_copy(const reorder_permutation *plan)
{
    zot_object *inner = plan->loops[plan->count - 1], *body = zot_detach(suif_loop_body(inner));
    suif_loop_set_body(inner, pyg_new_statement_list(zot_context_of(inner)));
    zot_object *copy = zot_clone(plan->loops[0], NULL);
    zot_discard(suif_loop_body(inner));
    suif_loop_set_body(inner, body);
    ZOT_EACH (loop, copy, &suif_f_do_class) {
        reorder_drop_terminator(loop);
        reorder_drop_name(loop);
    }
    ZOT_EACH_UPWARD (annote, copy, &pyg_annote_class)
        zot_discard(annote);
    return copy;
}

/* Returns the loop that is now outermost. */
static zot_object *exchange_headers(const reorder_permutation *plan)
{
    struct {
        zot_object *marker, *body, *break_label, *continue_label, *terminal;
        const char *name;
    } places[REORDER_MOST_LOOPS] = {0};
    for (uint32_t i = 0; i < plan->count; i++) {
        zot_object *loop = plan->loops[i];
        places[i].marker = suif_new_eval(zot_context_of(loop));
        places[i].body = zot_detach(suif_loop_body(loop));
        places[i].break_label = suif_loop_break_label(loop);
        places[i].continue_label = suif_loop_continue_label(loop);
        places[i].terminal = suif_f_is_do(loop) ? suif_f_do_terminal(loop) : NULL;
        places[i].name = suif_f_is_do(loop) ? suif_f_do_construct(loop) : NULL;
        pyg_move_annotes(loop, places[i].marker);
        zot_replace(loop, places[i].marker);
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        zot_object *loop = plan->loops[plan->order.at[i]];
        suif_loop_set_body(loop, places[i].body);
        suif_loop_set_break_label(loop, places[i].break_label);
        suif_loop_set_continue_label(loop, places[i].continue_label);
        if (suif_f_is_do(loop)) {
            suif_f_do_set_terminal(loop, places[i].terminal);
            suif_f_do_set_construct(loop, places[i].name);
        }
        pyg_move_annotes(places[i].marker, loop);
        zot_replace(places[i].marker, loop);
        zot_discard(places[i].marker);
    }
    return plan->loops[plan->order.at[0]];
}

static bool permute_fortran(suif_run *run, reorder_permutation *plan)
{
    if (plan->saves_limits && (!reorder_save_limits(run, plan->loops[0]) ||
                               suif_why_no_counter(plan->loops[0], &plan->headers[0])))
        return false;
    zot_object *idle = plan->keeps_indices ? make_idle_copy(plan) : NULL;
    bool is_done = guard_fortran(run, plan, exchange_headers(plan), idle);
    zot_discard(idle);
    return is_done;
}

bool reorder_permute(suif_run *run, reorder_permutation *plan)
{
    if (suif_f_is_do(plan->loops[0]))
        return permute_fortran(run, plan);
    zot_object *guard = make_guard(suif_run_file_set(run), plan);
    zot_object *idle = guard && plan->keeps_indices ? make_idle_copy(plan) : NULL;
    zot_object *outer = exchange_headers(plan);
    if (!guard)
        return true;
    zot_object *choice = suif_make_if(guard, pyg_new_statement_list(zot_context_of(outer)), idle);
    if (!choice)
        return false;
    pyg_set_position(choice, zot_position(plan->loops[0]));
    pyg_move_annotes(outer, choice);
    return zot_replace(outer, choice) &&
           pyg_statement_list_append_statements(suif_if_then_part(choice), outer);
}
