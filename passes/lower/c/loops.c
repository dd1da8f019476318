/* Loops and `switch`, and the jumps that `break`, `continue` and `case` stand for.
 *
 *     for (a; b(), c; d) e;      a;  while (1) { b();  if (!c) goto done;  e;  next: d; }  done:
 */
#include "lowering.h"

#include <pyg/rules.h>

typedef struct lc_switch {
    zot_object *branch;
    const zot_object *recent; /* the statement that places the label of the last case */
} lc_switch;

/* The ways out of a loop, and those of the code around it. */
typedef struct exits {
    lc_exit done, next;
    lc_exit *outer_break, *outer_continue;
} exits;

static zot_object *label_of(lc_state *l, lc_exit *to)
{
    if (!to->label)
        to->label = lc_label(l, to->name);
    return to->label;
}

void lc_leave(lc_state *l, lc_exit *to)
{
    if (!to) {
        l->failed |= !sty_error(zot_therapist(l->context), l->at,
                                "this 'break' or 'continue' is in the head of its only loop");
        return;
    }
    lc_emit_cleanups(l, to->cleanups);
    lc_emit(l, suif_new_jump(l->context, NULL, label_of(l, to)));
}

static void enter_body(lc_state *l, exits *ways)
{
    ways->outer_break = l->frame.on_break;
    ways->outer_continue = l->frame.on_continue;
    l->frame.on_break = &ways->done;
    l->frame.on_continue = &ways->next;
}

static void leave_body(lc_state *l, const exits *ways)
{
    l->frame.on_break = ways->outer_break;
    l->frame.on_continue = ways->outer_continue;
}

static void emit_body(lc_state *l, zot_object *loop, exits *ways)
{
    enter_body(l, ways);
    lc_contents(l, zot_detach(suif_loop_body(loop)));
    leave_body(l, ways);
}

/* Adds what follows the body in each round, where `continue` then has to go. */
static void emit_tail(lc_state *l, zot_object *tail, exits *ways)
{
    if (pyg_statement_list_statements(tail) && ways->next.label) {
        lc_emit_label(l, ways->next.label);
        ways->next.label = NULL;
    }
    lc_splice(l, tail);
}

/* `condition` and `step` may be NULL. */
static zot_object *test_first(lc_state *l, zot_object *loop, zot_object *condition,
                              zot_object *step, exits *ways)
{
    zot_object *outer = lc_begin_list(l);
    condition = condition ? lc_root(l, zot_detach(condition)) : NULL;
    if (condition && lc_last_emitted(l)) {
        zot_object *ends = lc_not(l, lc_root_to_value(l, condition));
        lc_emit(l, suif_new_branch(l->context, NULL, ends, label_of(l, &ways->done)));
        condition = NULL;
    }
    emit_body(l, loop, ways);
    zot_object *body = lc_begin_list(l);
    if (step)
        lc_discard(l, zot_detach(step));
    emit_tail(l, lc_end_list(l, body), ways);
    return lc_succeed(l, loop,
                      suif_new_while(l->context, lc_end_list(l, outer),
                                     condition ? condition : suif_make_integer(l->int_type, 1)));
}

static zot_object *test_last(lc_state *l, zot_object *loop, exits *ways)
{
    zot_object *outer = lc_begin_list(l);
    emit_body(l, loop, ways);
    zot_object *body = lc_begin_list(l);
    lc_lower_child(l, suif_do_while_condition(loop), lc_root);
    emit_tail(l, lc_end_list(l, body), ways);
    suif_loop_set_body(loop, lc_end_list(l, outer));
    return loop;
}

static zot_object *keep_loop(lc_state *l, zot_object *loop, exits *ways)
{
    if (zot_id(loop) == SUIF_FOR)
        lc_operands(l, loop);
    enter_body(l, ways);
    lc_within(l, loop);
    leave_body(l, ways);
    return loop;
}

static zot_object *emit_loop(lc_state *l, zot_object *loop)
{
    exits ways = {.done = {"done", suif_loop_break_label(loop), l->frame.cleanups},
                  .next = {"next", suif_loop_continue_label(loop), l->frame.cleanups}};
    if (l->frame.cleanups && ways.done.label)
        sty_map_put(&l->frame.labels, ways.done.label, (void *)l->frame.cleanups);
    if (l->frame.cleanups && ways.next.label)
        sty_map_put(&l->frame.labels, ways.next.label, (void *)l->frame.cleanups);
    switch (zot_id(loop)) {
    case SUIF_WHILE: loop = test_first(l, loop, suif_while_condition(loop), NULL, &ways); break;
    case SUIF_C_FOR:
        loop = test_first(l, loop, suif_c_for_condition(loop), suif_c_for_step(loop), &ways);
        break;
    case SUIF_DO_WHILE: loop = test_last(l, loop, &ways); break;
    default: loop = keep_loop(l, loop, &ways);
    }
    suif_loop_set_break_label(loop, ways.done.label);
    suif_loop_set_continue_label(loop, ways.next.label);
    return lc_emit_statement(l, loop);
}

zot_object *lc_loop(lc_state *l, zot_object *loop)
{
    if (zot_id(loop) != SUIF_C_FOR)
        return emit_loop(l, loop);
    zot_object *table = zot_detach(suif_c_for_symbols(loop));
    zot_object *outer = table ? lc_begin_list(l) : NULL;
    lc_block block = lc_open_block(l, table);
    if (suif_c_for_start(loop))
        lc_statement(l, zot_detach(suif_c_for_start(loop)));
    loop = emit_loop(l, loop);
    if (table)
        lc_forget_spellings(l, table);
    lc_close_block(l, block);
    if (table)
        lc_emit_statement(l, suif_new_scope(l->context, table, lc_end_list(l, outer)));
    return loop;
}

zot_object *lc_switch_statement(lc_state *l, zot_object *statement)
{
    lc_exit done = {"done", NULL, l->frame.cleanups}, *outer_break = l->frame.on_break;
    zot_object *value = lc_value(l, zot_detach(suif_c_switch_value(statement)));
    lc_switch selection = {
        .branch = suif_new_multi_way_branch(l->context, NULL, value, label_of(l, &done))};
    lc_switch *outer = l->frame.selection;
    zot_object *head = lc_emit(l, selection.branch);
    l->frame.selection = &selection;
    l->frame.on_break = &done;
    lc_contents(l, zot_detach(suif_c_switch_body(statement)));
    l->frame.selection = outer;
    l->frame.on_break = outer_break;
    if (zot_is_referenced(done.label))
        lc_emit_label(l, done.label);
    else
        zot_discard(done.label);
    return lc_succeed(l, statement, head);
}

void lc_case(lc_state *l, zot_object *label)
{
    lc_switch *selection = l->frame.selection;
    const zot_object *value = suif_c_case_value(label), *last = suif_c_case_last(label);
    sty_int low = {0}, high = {0};
    if (!selection || (value && !(suif_evaluate_integer(value, &low) &&
                                  suif_evaluate_integer(last ? last : value, &high)))) {
        l->failed |= !pyg_reject(label, "needs a switch and a constant");
        zot_discard(label);
        return;
    }
    if (!selection->recent || selection->recent != lc_last_emitted(l))
        selection->recent = lc_emit_label(l, lc_label(l, "when"));
    zot_object *target = suif_label_location_label(suif_eval_instructions(selection->recent));
    if (!value) {
        suif_multi_way_branch_set_otherwise(selection->branch, target);
    } else if (sty_int_compare(low, high) <= 0) {
        suif_multi_way_branch_append_lows(selection->branch, low);
        suif_multi_way_branch_append_highs(selection->branch, high);
        suif_multi_way_branch_append_targets(selection->branch, target);
    }
    lc_drop(l, label);
}
