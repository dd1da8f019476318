/* Statements. Control flow is C++'s own, which BuildIt explores. A `switch` is a chain of tests. */
#include "buildit.h"

#include <suif/shapes.h>

static void write_statement(bi_writer *w, const zot_object *statement);

static bool is_generator_time(const bi_writer *w)
{
    return w->is_helper || w->procedure == w->request.staged;
}

static void write_round(bi_writer *w)
{
    bi_line(w, is_generator_time(w) ? "next_round();" : "loop_head();");
}

static void write_jump(bi_writer *w, const zot_object *label)
{
    if (label == w->on_break || label == w->on_continue) {
        sty_put(w->out, label == w->on_break ? "break" : "continue");
        return;
    }
    sty_map_enter(&w->labels, label, NULL);
    sty_print(w->out, "goto %s", bi_name(w, label));
}

/* A label that a later jump names was entered beforehand, with a number. */
static void write_label(bi_writer *w, const zot_object *label)
{
    const sty_map_entry *use = label ? sty_map_find(&w->labels, label) : NULL;
    if (!use)
        return;
    sty_put_spaces(w->out, (size_t)4 * (w->indent - 1));
    sty_print(w->out, "%s:%s\n", bi_name(w, label), use->number ? "" : ";");
    if (use->number)
        write_round(w);
}

static void write_bound(bi_writer *w, const zot_object *value, const char *comparison,
                        sty_int bound)
{
    bool is_static = bi_time_of(w, value) != BI_DYNAMIC;
    (is_static ? bi_write_static : bi_write_dynamic)(w, value, BI_SHIFT);
    sty_print(w->out, " %s ", comparison);
    int64_t number = sty_int_to_i64(bound);
    const zot_object *written = bi_case_constant(w->at, bound);
    if (written)
        bi_write_operand(w, written, BI_SHIFT);
    else if (is_static ||
             (bi_type(value) == suif_c_type(w->file_set, SUIF_TYPE_INT) && number > INT32_MIN))
        bi_put_integer(w, w->out, bi_type(value), bound);
    else
        bi_write_integer(w, bi_type(value), bound);
}

static void write_cases(bi_writer *w, const zot_object *branch)
{
    const zot_object *value = suif_multi_way_branch_value(branch);
    for (size_t i = 0; i < suif_multi_way_branch_targets_count(branch); i++) {
        sty_int low = suif_multi_way_branch_lows_at(branch, i),
                high = suif_multi_way_branch_highs_at(branch, i);
        sty_put(w->out, "if (");
        write_bound(w, value, sty_int_equal(low, high) ? "==" : ">=", low);
        if (!sty_int_equal(low, high)) {
            sty_put(w->out, " && ");
            write_bound(w, value, "<=", high);
        }
        sty_put(w->out, ") ");
        write_jump(w, suif_multi_way_branch_targets_at(branch, i));
        sty_put(w->out, ";\n");
        bi_start_line(w);
    }
    write_jump(w, suif_multi_way_branch_otherwise(branch));
}

static const zot_object *result_type(const bi_writer *w)
{
    return suif_type_result(pyg_symbol_type(pyg_definition_symbol(w->procedure)));
}

void bi_write_idle_return(bi_writer *w)
{
    const zot_object *type = result_type(w);
    if (w->is_helper)
        sty_put(w->out, "throw undefined()");
    else if (!type)
        sty_put(w->out, "return");
    else if (suif_type_is_scalar(type))
        sty_put(w->out, "return 0");
    else
        sty_print(w->out, "return dyn_var<%s>()", bi_spell(w, suif_unqualified(type)));
}

static void write_effect(bi_writer *w, const zot_object *e);

static void write_return(bi_writer *w, const zot_object *e)
{
    const zot_object *value = suif_return_values(e);
    if (value && zot_next(value))
        bi_refuse(w, e, "several results");
    if (value && !result_type(w)) {
        write_effect(w, value);
        sty_put(w->out, "; ");
    }
    if (!value || !result_type(w)) {
        bi_write_idle_return(w);
        return;
    }
    sty_put(w->out, "return ");
    if (w->is_helper)
        bi_write_static(w, value, BI_ANY);
    else
        bi_write_operand(w, value, BI_ANY);
}

static void check_assignable(bi_writer *w, const zot_object *e, const zot_object *type)
{
    if (suif_is_array_type(suif_bare_type(type)))
        bi_refuse(w, e, "the assignment of an array");
}

static void write_effect(bi_writer *w, const zot_object *e)
{
    const zot_object *variable = bi_destination(e);
    if (pyg_instruction_destinations_count(e) > 1) {
        bi_refuse(w, e, "several destinations");
    } else if (zot_id(e) == SUIF_STORE) {
        const zot_object *value = suif_store_value(e);
        check_assignable(w, e, bi_type(value));
        bi_write_place(w, suif_store_address(e), pyg_instruction_type(value), BI_UNARY);
        sty_put(w->out, " = ");
        bi_write_assigned(w, value, pyg_instruction_type(value));
    } else if (variable && bi_is_static(w, variable)) {
        sty_print(w->out, "%s = ", bi_name(w, variable));
        bi_write_static(w, e, BI_ANY);
    } else if (variable) {
        check_assignable(w, e, bi_type(e));
        bi_write_variable(w, variable);
        sty_put(w->out, " = ");
        bi_write_assigned(w, e, pyg_symbol_type(variable));
    } else if (bi_time_of(w, e) != BI_DYNAMIC) {
        sty_put(w->out, "(void)");
        bi_write_static(w, e, BI_UNARY);
    } else if (!bi_write_call(w, e)) {
        bool needs_cast = !pyg_is_void_type(bi_type(e));
        sty_put(w->out, needs_cast ? "cast_to<void>(" : "");
        bi_write_dynamic(w, e, BI_ANY);
        bi_close(w, needs_cast);
    }
}

static void write_eval(bi_writer *w, const zot_object *statement)
{
    const zot_object *e = suif_only_instruction(statement);
    if (!e && suif_eval_instructions(statement))
        bi_refuse(w, statement, "several instructions in one statement");
    if (!e || zot_id(e) == SUIF_MARK || zot_id(e) == SUIF_LABEL_LOCATION) {
        write_label(w, suif_is_label_location(e) ? suif_label_location_label(e) : NULL);
        bi_write_comments(w, statement, PYG_COMMENT_PLACEMENT_BESIDE);
        bi_write_comments(w, statement, PYG_COMMENT_PLACEMENT_AFTER);
        return;
    }
    bi_start_line(w);
    switch (zot_id(e)) {
    case SUIF_JUMP: write_jump(w, suif_jump_target(e)); break;
    case SUIF_MULTI_WAY_BRANCH: write_cases(w, e); break;
    case SUIF_RETURN: write_return(w, e); break;
    case SUIF_BRANCH:
        sty_put(w->out, "if (");
        bi_write_condition(w, suif_branch_condition(e));
        sty_put(w->out, ") ");
        write_jump(w, suif_branch_target(e));
        break;
    default: write_effect(w, e);
    }
    sty_put_char(w->out, ';');
    bi_finish_line(w, statement);
}

static void write_range(bi_writer *w, const zot_object *list, const zot_object *stop)
{
    bi_write_comments(w, list, PYG_COMMENT_PLACEMENT_BESIDE);
    bi_write_comments(w, list, PYG_COMMENT_PLACEMENT_BEFORE);
    for (const zot_object *each = pyg_statement_list_statements(list); each != stop;
         each = zot_next(each))
        write_statement(w, each);
    bi_write_comments(w, list, PYG_COMMENT_PLACEMENT_AT_END);
    bi_write_comments(w, list, PYG_COMMENT_PLACEMENT_AFTER);
}

void bi_write_list(bi_writer *w, const zot_object *list)
{
    write_range(w, list, NULL);
}

static void open_block(bi_writer *w, const char *text)
{
    sty_print(w->out, "%s{\n", text);
    w->indent++;
}

static void close_block(bi_writer *w)
{
    w->indent--;
    bi_start_line(w);
    sty_put_char(w->out, '}');
}

static void write_if(bi_writer *w, const zot_object *statement)
{
    sty_put(w->out, "if (");
    bi_write_condition(w, suif_if_condition(statement));
    open_block(w, ") ");
    bi_write_list(w, suif_if_then_part(statement));
    close_block(w);
    const zot_object *otherwise = suif_if_else_part(statement);
    const zot_object *first = otherwise ? pyg_statement_list_statements(otherwise) : NULL;
    if (first && zot_id(first) == SUIF_IF && !zot_next(first) && !pyg_azot_annotes(first)) {
        sty_put(w->out, " else ");
        write_if(w, first);
    } else if (first) {
        open_block(w, " else ");
        bi_write_list(w, otherwise);
        close_block(w);
    }
}

/* The last statement of a `while`, if it was the step of a `for`; otherwise NULL. */
static const zot_object *step_of(const zot_object *loop)
{
    const zot_object *last = zot_last(pyg_statement_list_statements(suif_loop_body(loop)));
    const zot_object *e = suif_only_instruction(last);
    bool is_step = zot_id(loop) == SUIF_WHILE && e && bi_destination(e) && zot_previous(last) &&
                   !suif_loop_continue_label(loop) && !pyg_azot_annotes(last) &&
                   zot_position(last).line == zot_position(loop).line;
    return is_step ? last : NULL;
}

/* Whether the statement was the start of the `for` that follows it. */
static bool is_start(const zot_object *statement)
{
    const zot_object *loop = statement ? zot_next(statement) : NULL,
                     *e = suif_only_instruction(statement);
    return e && bi_destination(e) && suif_is_loop(loop) && step_of(loop) &&
           zot_position(statement).line == zot_position(loop).line;
}

static bool has_dynamic_test(bi_writer *w, const zot_object *loop)
{
    const zot_object *test = bi_test_of(loop);
    return bi_time_of(w, test) == BI_DYNAMIC &&
           !(is_generator_time(w) && zot_walk_first(test, &suif_short_circuit_class));
}

static void write_loop(bi_writer *w, const zot_object *loop)
{
    const zot_object *on_break = w->on_break, *on_continue = w->on_continue, *step = step_of(loop);
    const zot_object *before_step = step ? suif_only_instruction(zot_previous(step)) : NULL;
    w->on_break = suif_loop_break_label(loop);
    w->on_continue = suif_is_label_location(before_step) ? suif_label_location_label(before_step)
                                                         : suif_loop_continue_label(loop);
    if (zot_id(loop) == SUIF_WHILE) {
        sty_put(w->out, step ? "for (" : "while (");
        if (is_start(zot_previous(loop)))
            write_effect(w, suif_only_instruction(zot_previous(loop)));
        sty_put(w->out, step ? "; " : "");
        bi_write_condition(w, bi_test_of(loop));
    }
    if (step) {
        sty_put(w->out, "; ");
        write_effect(w, suif_only_instruction(step));
    }
    open_block(w, zot_id(loop) == SUIF_WHILE ? ") " : "do ");
    sty_int value;
    if (!has_dynamic_test(w, loop) &&
        !(suif_evaluate_integer(bi_test_of(loop), &value) && !value.word))
        write_round(w);
    write_range(w, suif_loop_body(loop), step);
    write_label(w, suif_loop_continue_label(loop));
    close_block(w);
    if (zot_id(loop) == SUIF_DO_WHILE) {
        sty_put(w->out, " while (");
        bi_write_condition(w, bi_test_of(loop));
        sty_put(w->out, ");");
    }
    w->on_break = on_break;
    w->on_continue = on_continue;
}

/* Dynamic variables are declared at the top, so a block is kept only for its static ones. */
static void write_scope(bi_writer *w, const zot_object *scope)
{
    bool is_kept = sty_map_find(&w->declared, scope) && is_generator_time(w);
    if (is_kept) {
        bi_start_line(w);
        open_block(w, "");
        bi_declare_statics(w, scope);
    }
    bi_write_list(w, suif_scope_body(scope));
    bi_write_comments(w, scope, PYG_COMMENT_PLACEMENT_AT_END);
    if (is_kept) {
        close_block(w);
        sty_put_char(w->out, '\n');
    }
    bi_write_comments(w, scope, PYG_COMMENT_PLACEMENT_BESIDE);
    bi_write_comments(w, scope, PYG_COMMENT_PLACEMENT_AFTER);
}

static void write_statement(bi_writer *w, const zot_object *statement)
{
    w->at = statement;
    bi_write_comments(w, statement, PYG_COMMENT_PLACEMENT_BEFORE);
    switch (zot_id(statement)) {
    case SUIF_EVAL:
        if (is_start(statement))
            bi_write_comments(w, statement, PYG_COMMENT_PLACEMENT_BESIDE);
        else
            write_eval(w, statement);
        break;
    case SUIF_SCOPE: write_scope(w, statement); break;
    case SUIF_IF:
        bi_start_line(w);
        write_if(w, statement);
        bi_finish_line(w, statement);
        break;
    case SUIF_WHILE:
    case SUIF_DO_WHILE:
        bi_start_line(w);
        write_loop(w, statement);
        bi_finish_line(w, statement);
        write_label(w, suif_loop_break_label(statement));
        break;
    default: bi_refuse(w, statement, NULL);
    }
}
