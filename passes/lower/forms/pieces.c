/* The small pieces of code that conversions add, and the moving of positions and annotations. */
#include <stdio.h>

#include "forms.h"

static zot_object *enter_numbered(zot_object *table, zot_object *symbol, const char *stem,
                                  unsigned number)
{
    char name[32];
    (void)snprintf(name, sizeof name, "%s%u", stem, number);
    pyg_sto_set_name(symbol, name);
    return pyg_enter(table, symbol);
}

zot_object *fm_new_label(fm_job *job, zot_object *table, const char *stem)
{
    return enter_numbered(table, pyg_new_label(job->context, NULL), stem, ++job->labels);
}

zot_object *fm_new_temporary(fm_job *job, zot_object *table, zot_object *type)
{
    return enter_numbered(table, pyg_new_variable(job->context, suif_unqualified(type)), "t",
                          ++job->temporaries);
}

zot_object *fm_truth_type(const fm_job *job)
{
    zot_object *type = suif_c_type(job->file_set, SUIF_TYPE_INT);
    return type ? type : suif_integer_of(job->file_set, 32, true);
}

zot_object *fm_assign(zot_object *variable, zot_object *value)
{
    if (pyg_instruction_destinations_count(value) > 0)
        value = suif_new_copy(zot_context_of(value), pyg_instruction_type(value), value);
    pyg_instruction_append_destinations(value, variable);
    return value;
}

/* The class of the opposite comparison, or NULL. NaN leaves the orders of reals with none. */
static const zot_class *opposite_of(const zot_object *test)
{
    const zot_class *opposite;
    switch (zot_id(test)) {
    case SUIF_EQUAL: return &suif_not_equal_class;
    case SUIF_NOT_EQUAL: return &suif_equal_class;
    case SUIF_LESS: opposite = &suif_greater_equal_class; break;
    case SUIF_LESS_EQUAL: opposite = &suif_greater_class; break;
    case SUIF_GREATER: opposite = &suif_less_equal_class; break;
    case SUIF_GREATER_EQUAL: opposite = &suif_less_class; break;
    default: return NULL;
    }
    const zot_object *type = suif_bare_type(pyg_instruction_type(suif_binary_left(test)));
    return suif_type_is_integral(type) || suif_is_pointer_type(type) ? opposite : NULL;
}

static bool can_be_rewritten(const zot_object *test)
{
    return pyg_instruction_destinations_count(test) == 0 && !zot_is_referenced(test);
}

/* Whether it is a comparison with an opposite, or a few of them joined by `&&` and `||`. */
static bool has_opposite(const zot_object *test, unsigned depth)
{
    if (!can_be_rewritten(test))
        return false;
    if (zot_id(test) != SUIF_SC_AND && zot_id(test) != SUIF_SC_OR)
        return opposite_of(test);
    return depth > 0 && has_opposite(suif_short_circuit_left(test), depth - 1) &&
           has_opposite(suif_short_circuit_right(test), depth - 1);
}

static zot_object *make_opposite(const fm_job *job, zot_object *test)
{
    zot_object *type = pyg_instruction_type(test), *opposite;
    if (suif_is_short_circuit(test)) {
        zot_object *left = make_opposite(job, zot_detach(suif_short_circuit_left(test)));
        zot_object *right = make_opposite(job, zot_detach(suif_short_circuit_right(test)));
        opposite = (zot_id(test) == SUIF_SC_AND ? suif_new_sc_or
                                                : suif_new_sc_and)(job->context, type, left, right);
    } else {
        opposite = zot_new(job->context, opposite_of(test));
        pyg_instruction_set_type(opposite, type);
        suif_binary_set_left(opposite, zot_detach(suif_binary_left(test)));
        suif_binary_set_right(opposite, zot_detach(suif_binary_right(test)));
    }
    fm_move_notes(test, fm_at(fm_position(test), opposite));
    zot_discard(test);
    return opposite;
}

zot_object *fm_negate(const fm_job *job, zot_object *condition)
{
    if (has_opposite(condition, 3))
        return make_opposite(job, condition);
    if (zot_id(condition) != SUIF_LOGICAL_NOT || !can_be_rewritten(condition))
        return fm_at(fm_position(condition),
                     suif_new_logical_not(job->context, fm_truth_type(job), condition));
    zot_object *operand = zot_detach(suif_unary_operand(condition));
    fm_move_notes(condition, operand);
    zot_discard(condition);
    return operand;
}

bool fm_is_decided(const zot_object *condition, bool *holds)
{
    if (zot_id(condition) != SUIF_CONSTANT || !fm_is_leaf(condition) ||
        suif_constant_bits(condition) || !suif_type_is_integral(pyg_instruction_type(condition)))
        return false;
    *holds = sty_int_equal(suif_constant_value(condition), sty_int_small(1));
    return *holds || sty_int_equal(suif_constant_value(condition), sty_int_small(0));
}

static zot_object *result_type(const zot_object *instruction, size_t index)
{
    if (index > 0 && zot_id(instruction) == SUIF_CALL)
        return pyg_procedure_type_results_at(
            suif_bare_type(suif_type_element(pyg_instruction_type(suif_call_callee(instruction)))),
            index);
    if (index > 0 && zot_id(instruction) == SUIF_SELECT_FIELDS)
        return pyg_symbol_type(suif_select_fields_fields_at(instruction, index));
    return pyg_instruction_type(instruction);
}

/* Sends the results to temporaries, and adds the copies that deliver them. */
static void defer_writes(fm_job *job, zot_object *table, zot_object *instruction,
                         zot_objects *copies)
{
    for (size_t i = 0; i < pyg_instruction_destinations_count(instruction); i++) {
        zot_object *destination = pyg_instruction_destinations_at(instruction, i);
        zot_object *type = pyg_symbol_type(destination);
        zot_object *held = fm_new_temporary(job, table, type ? type : result_type(instruction, i));
        zot_object *copy = fm_assign(destination, suif_make_read(held));
        STY_PUSH(copies, fm_at(fm_position(instruction), copy));
        zot_set(instruction, PYG_INSTRUCTION_DESTINATIONS_FIELD, i, (zot_brick){.object = held});
    }
}

void fm_split_eval(fm_job *job, zot_object *table, zot_object *eval, zot_objects *into)
{
    zot_objects copies = {0};
    ZOT_EACH_IN_LIST (instruction, suif_eval_instructions(eval)) {
        fm_at(fm_position(eval), instruction);
        if (zot_next(instruction) || copies.count)
            defer_writes(job, table, instruction, &copies);
        STY_PUSH(into, zot_detach(instruction));
    }
    for (size_t i = 0; i < copies.count; i++)
        STY_PUSH(into, copies.items[i]);
    STY_RELEASE(&copies);
}

zot_object *fm_first(const zot_object *list)
{
    switch (list ? zot_id(list) : 0) {
    case PYG_STATEMENT_LIST: return pyg_statement_list_statements(list);
    case PYG_INSTRUCTION_LIST: return pyg_instruction_list_instructions(list);
    default: return NULL;
    }
}

zot_object *fm_core(const zot_object *element)
{
    zot_object *first = zot_id(element) == SUIF_EVAL ? suif_eval_instructions(element) : NULL;
    return first && !zot_next(first) ? first : (zot_object *)element;
}

zot_object *fm_as_statement(zot_object *code)
{
    if (pyg_is_statement(code))
        return code;
    zot_object *eval = fm_at(fm_position(code), suif_make_eval(code));
    ZOT_EACH_IN_LIST (note, pyg_azot_annotes(code))
        if (!suif_c_is_attribute(note))
            pyg_azot_append_annotes(eval, zot_detach(note));
    return eval;
}

zot_object *fm_append(zot_object *list, zot_object *code)
{
    if (pyg_is_instruction_list(list)) {
        pyg_instruction_list_append_instructions(list, code);
        return code;
    }
    zot_object *statement = fm_as_statement(code);
    pyg_statement_list_append_statements(list, statement);
    return statement;
}

sty_position fm_position(const zot_object *code)
{
    return (sty_position){pyg_szot_file(code), pyg_szot_line(code), pyg_szot_column(code)};
}

zot_object *fm_at(sty_position where, zot_object *code)
{
    if (where.line && !pyg_szot_line(code))
        pyg_set_position(code, where);
    return code;
}

void fm_move_notes(zot_object *from, zot_object *to)
{
    zot_object *first = pyg_azot_annotes(to);
    ZOT_EACH_IN_LIST (note, pyg_azot_annotes(from)) {
        if (first)
            zot_insert_before(first, zot_detach(note));
        else
            pyg_azot_append_annotes(to, zot_detach(note));
    }
}

static bool is_exit_test(const zot_object *loop, const zot_object *statement)
{
    if (!statement || zot_id(statement) != SUIF_IF || suif_if_else_part(statement) ||
        fm_is_fixed(statement))
        return false;
    const zot_object *only = fm_first(suif_if_then_part(statement));
    return only && !zot_next(only) && zot_id(fm_core(only)) == SUIF_JUMP &&
           suif_jump_target(fm_core(only)) == suif_loop_break_label(loop);
}

zot_object *fm_shape_loop(const fm_job *job, zot_object *loop)
{
    bool holds = false;
    if (zot_id(loop) != SUIF_WHILE || !fm_is_decided(suif_while_condition(loop), &holds) || !holds)
        return loop;
    zot_object *first = fm_first(suif_loop_body(loop));
    bool is_at_top = is_exit_test(loop, first);
    zot_object *test = is_at_top ? first : zot_last(first);
    if (!is_at_top &&
        (suif_loop_continue_label(loop) || fm_is_fixed(loop) || !is_exit_test(loop, test)))
        return loop;
    zot_object *condition = fm_negate(job, zot_detach(suif_if_condition(test)));
    zot_object *exit = suif_loop_break_label(loop), *shaped = loop;
    if (is_at_top) {
        zot_discard(suif_while_condition(loop));
        suif_while_set_condition(loop, condition);
    } else {
        shaped = suif_new_do_while(job->context, zot_detach(suif_loop_body(loop)), condition);
        fm_move_notes(loop, fm_at(fm_position(loop), shaped));
        zot_replace(loop, shaped);
        zot_discard(loop);
    }
    fm_move_notes(test, fm_at(fm_position(test), shaped));
    zot_discard(test);
    suif_loop_set_break_label(shaped, NULL);
    if (zot_is_referenced(exit))
        suif_loop_set_break_label(shaped, exit);
    else
        zot_discard(exit);
    return shaped;
}
