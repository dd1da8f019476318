/* Loops. A `for_statement` is a DO with an index where that makes the same trips, and any other
 * loop is a DO WHILE or an endless DO with a test. */
#include "printer.h"

#include <suif/constant.h>

#define COMPARISON(name) SUIF_FOR_COMPARISON_##name

const char *fp_loop_name(const zot_object *loop)
{
    return suif_f_is_do(loop)      ? suif_f_do_construct(loop)
           : suif_f_is_while(loop) ? suif_f_while_construct(loop)
                                   : NULL;
}

/* The value of a constant step, or 0. */
static int64_t step_of(const zot_object *loop)
{
    sty_int step;
    return suif_evaluate_integer(suif_for_step(loop), &step) ? sty_int_to_i64(step) : 0;
}

static bool is_strict(const zot_object *loop)
{
    return zot_id(loop) == SUIF_FOR && suif_for_comparison(loop) != COMPARISON(LESS_EQUAL) &&
           suif_for_comparison(loop) != COMPARISON(GREATER_EQUAL);
}

static bool counts_down(const zot_object *loop)
{
    suif_for_comparison_kind comparison = suif_for_comparison(loop);
    return comparison == COMPARISON(NOT_EQUAL)
               ? step_of(loop) < 0
               : comparison == COMPARISON(GREATER) || comparison == COMPARISON(GREATER_EQUAL);
}

bool fp_is_counted(const zot_object *loop)
{
    if (!suif_is_for(loop))
        return false;
    if (suif_f_is_do(loop) && !is_strict(loop))
        return true;
    const zot_object *type = pyg_symbol_type(suif_for_index(loop));
    int64_t step = step_of(loop);
    if (suif_f_category_of(type) != SUIF_F_INTEGER || fp_is_unsigned(type))
        return false;
    if (suif_for_comparison(loop) == COMPARISON(NOT_EQUAL))
        return step == 1 || step == -1;
    /* OpenMP promises that the step goes toward the limit. */
    return step ? (step < 0) == counts_down(loop)
                : pyg_find_annote(loop, &suif_omp_directive_class) != NULL;
}

/* The label that the DO can name, because it stands on the last line of the body; or NULL. */
static const zot_object *terminal_of(const fp_printer *p, const zot_object *loop)
{
    const zot_object *label = suif_f_is_do(loop)      ? suif_f_do_terminal(loop)
                              : suif_f_is_while(loop) ? suif_f_while_terminal(loop)
                                                      : NULL;
    const zot_object *body = suif_loop_body(loop), *next = suif_loop_continue_label(loop);
    if (!label || !pyg_is_statement_list(body) ||
        (next && fp_has_fact(p->scope, next, FP_JUMPED_TO)))
        return NULL;
    const zot_object *last = zot_last(pyg_statement_list_statements(body));
    const zot_object *e = fp_sole_instruction(last);
    if (!suif_is_label_location(e) && !suif_is_jump(e) && !suif_is_return(e) &&
        !suif_f_is_branch(last) && !(suif_is_eval(last) && fp_loop_name(loop)) &&
        (fp_is_simple(p, last) || (suif_is_if(last) && fp_sole_statement(p, last) &&
                                   !fp_has_directives(last) && !fp_needs_prelude(p, last))))
        last = fp_loop_name(loop) ? NULL : zot_previous(last);
    e = fp_sole_instruction(last);
    return suif_is_label_location(e) && suif_label_location_label(e) == label &&
                   (!p->scope || *pyg_sto_name(label) > '0') && *pyg_sto_name(label) <= '9'
               ? label
               : NULL;
}

static void open_do(fp_printer *p, const zot_object *loop, const zot_object *terminal)
{
    fp_open_construct(p, fp_loop_name(loop));
    fp_put(p, terminal ? "do " : "do");
    if (terminal)
        fp_put_label(p, terminal);
}

/* A terminal CONTINUE lines up with its DO, as END DO does. */
static void print_terminated(fp_printer *p, const zot_object *loop)
{
    const zot_object *body = suif_loop_body(loop);
    const zot_object *last = zot_last(pyg_statement_list_statements(body));
    bool is_continue = suif_is_eval(last) && !suif_eval_instructions(last);
    p->depth++;
    fp_print_comments(p, body, PYG_COMMENT_PLACEMENT_BEFORE);
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(body)) {
        p->depth -= is_continue && statement == last;
        if (!fp_is_declarative(statement))
            fp_print_statement(p, statement);
    }
    fp_print_comments(p, body, PYG_COMMENT_PLACEMENT_AT_END);
    p->depth -= !is_continue;
    if (!p->label)
        return;
    fp_print_comments(p, body, PYG_COMMENT_PLACEMENT_BESIDE);
    fp_close_construct(p, "end do", fp_loop_name(loop));
}

static void open_body(fp_printer *p, const zot_object *loop)
{
    p->depth++;
    fp_print_contents(p, suif_loop_body(loop));
    fp_print_loop_label(p, suif_loop_continue_label(loop));
}

static void close_body(fp_printer *p, const zot_object *loop)
{
    fp_print_comments(p, loop, PYG_COMMENT_PLACEMENT_AT_END);
    p->depth--;
    fp_print_comments(p, suif_loop_body(loop), PYG_COMMENT_PLACEMENT_BESIDE);
    fp_close_construct(p, "end do", fp_loop_name(loop));
}

static void print_rest(fp_printer *p, const zot_object *loop, const zot_object *terminal)
{
    fp_end_line(p);
    if (terminal) {
        print_terminated(p, loop);
    } else {
        open_body(p, loop);
        close_body(p, loop);
    }
}

static void print_limit(fp_printer *p, const zot_object *loop)
{
    const zot_object *upper = suif_for_upper(loop), *type = pyg_instruction_type(upper);
    sty_int value;
    if (!is_strict(loop)) {
        fp_print_expression(p, fp_unconverted(upper), FP_ANYTHING);
    } else if (zot_class_of(upper) == &suif_constant_class &&
               suif_evaluate_integer(upper, &value) &&
               sty_int_compute(p->lexicon, STY_ADD, value,
                               sty_int_small(counts_down(loop) ? 1 : -1), &value)) {
        fp_print_integer(p, value, type, FP_ANYTHING);
    } else {
        fp_print_expression(p, upper, FP_SUM);
        fp_put(p, counts_down(loop) ? " + 1" : " - 1");
    }
}

static void print_counted(fp_printer *p, const zot_object *loop)
{
    const zot_object *terminal = terminal_of(p, loop);
    fp_print_prelude(p, loop);
    open_do(p, loop, terminal);
    fp_put(p, " ");
    fp_put_name(p, suif_for_index(loop), loop);
    fp_put(p, " = ");
    fp_print_expression(p, fp_unconverted(suif_for_lower(loop)), FP_ANYTHING);
    fp_put(p, ", ");
    print_limit(p, loop);
    const zot_object *step = fp_unconverted(suif_for_step(loop));
    sty_int value;
    if ((suif_f_is_do(loop) && suif_f_do_has_step(loop)) || !suif_evaluate_integer(step, &value) ||
        sty_int_to_i64(value) != 1) {
        fp_put(p, ", ");
        fp_print_expression(p, step, FP_ANYTHING);
    }
    print_rest(p, loop, terminal);
}

static void print_stepped(fp_printer *p, const zot_object *loop)
{
    static const suif_f_operation_operator_kind comparisons[] = {
        SUIF_F_OPERATION_OPERATOR_LESS, SUIF_F_OPERATION_OPERATOR_LESS_EQUAL,
        SUIF_F_OPERATION_OPERATOR_GREATER, SUIF_F_OPERATION_OPERATOR_GREATER_EQUAL,
        SUIF_F_OPERATION_OPERATOR_NOT_EQUAL};
    const zot_object *index = suif_for_index(loop);
    const zot_object *bounds[] = {suif_for_upper(loop), suif_for_step(loop)};
    if (fp_is_unsigned(pyg_symbol_type(index)))
        fp_refuse(p, loop, "its index is unsigned");
    fp_print_prelude(p, loop);
    for (size_t i = 0; i < STY_COUNT(bounds); i++)
        if (!suif_is_constant(bounds[i]) && !sty_map_get(&p->held, bounds[i]))
            fp_hold(p, bounds[i]);
    fp_put_name(p, index, loop);
    fp_put(p, " = ");
    fp_print_expression(p, suif_for_lower(loop), FP_ANYTHING);
    fp_end_line(p);
    open_do(p, loop, NULL);
    fp_put(p, " while (");
    fp_put_name(p, index, loop);
    fp_put_comparison(p, comparisons[suif_for_comparison(loop)]);
    fp_print_expression(p, bounds[0], FP_SUM);
    fp_put_line(p, ")");
    open_body(p, loop);
    fp_put_name(p, index, loop);
    fp_put(p, " = ");
    fp_put_name(p, index, loop);
    fp_put(p, " + ");
    fp_print_expression(p, bounds[1], FP_PRODUCT);
    fp_end_line(p);
    close_body(p, loop);
}

static void print_test(fp_printer *p, const zot_object *condition)
{
    fp_print_prelude(p, condition);
    fp_put(p, "if (");
    fp_print_negation(p, condition);
    fp_put_line(p, ") exit");
}

static void print_while(fp_printer *p, const zot_object *loop)
{
    const zot_object *condition = suif_while_condition(loop);
    if (fp_needs_prelude(p, condition)) {
        open_do(p, loop, NULL);
        fp_end_line(p);
        p->depth++;
        print_test(p, condition);
        p->depth--;
        open_body(p, loop);
        close_body(p, loop);
        return;
    }
    const zot_object *terminal = terminal_of(p, loop);
    open_do(p, loop, terminal);
    if (!suif_f_is_while(loop) || !suif_f_while_is_endless(loop) || !suif_is_constant(condition)) {
        fp_put(p, " while (");
        fp_print_condition(p, condition, FP_ANYTHING);
        fp_put(p, ")");
    }
    print_rest(p, loop, terminal);
}

void fp_print_loop(fp_printer *p, const zot_object *loop)
{
    if (fp_is_counted(loop)) {
        print_counted(p, loop);
    } else if (suif_is_for(loop)) {
        print_stepped(p, loop);
    } else if (suif_is_while(loop)) {
        print_while(p, loop);
    } else {
        fp_put_line(p, "do");
        open_body(p, loop);
        print_test(p, suif_do_while_condition(loop));
        close_body(p, loop);
    }
    fp_print_loop_label(p, suif_loop_break_label(loop));
}
