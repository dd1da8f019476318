/* Instructions. Operands are evaluated in the order of the fields. */
#include "compiler.h"

#include <suif/shapes.h>

exec_values exec_evaluate_all(exec_compiler *c, const zot_object *first)
{
    exec_values values = {0};
    for (const zot_object *each = first; each; each = zot_next(each))
        values.count++;
    values.items = exec_alloc(c->machine, values.count * sizeof(exec_value));
    for (size_t i = 0; first; first = zot_next(first))
        values.items[i++] = exec_evaluate(c, first);
    return values;
}

static void test_both(exec_compiler *c, const zot_object *test, bool sense, const exec_label *label)
{
    bool settling = zot_id(test) == SUIF_SC_OR;
    exec_label *past = settling == sense ? NULL : exec_new_label(c);
    exec_test(c, suif_short_circuit_left(test), settling, past ? past : label);
    exec_test(c, suif_short_circuit_right(test), sense, label);
    if (past)
        exec_place_label(c, past);
}

void exec_test(exec_compiler *c, const zot_object *condition, bool sense, const exec_label *label)
{
    unsigned id = pyg_instruction_destinations_count(condition) ? 0 : zot_id(condition);
    size_t free_slot = c->free_slot;
    if (id == SUIF_SC_AND || id == SUIF_SC_OR) {
        test_both(c, condition, sense, label);
    } else if (id == SUIF_LOGICAL_NOT) {
        exec_test(c, suif_unary_operand(condition), !sense, label);
    } else if (suif_is_comparison(id)) {
        exec_value left = exec_evaluate(c, suif_binary_left(condition));
        exec_branch_on(c, id, left, exec_evaluate(c, suif_binary_right(condition)), sense, label);
    } else {
        exec_branch_if(c, exec_evaluate(c, condition), sense, label);
    }
    c->free_slot = free_slot;
}

static exec_value short_circuit(exec_compiler *c, const zot_object *test, const exec_type *type)
{
    exec_value result = exec_copy(c, exec_word_constant(c, 0));
    exec_label *end = exec_new_label(c);
    test_both(c, test, false, end);
    exec_move(c, result.slot, exec_word_constant(c, 1));
    exec_place_label(c, end);
    return exec_convert(c, result, type);
}

static exec_value lazy_select(exec_compiler *c, const zot_object *select, const exec_type *type)
{
    const zot_object *condition = suif_sc_select_condition(select);
    if (exec_type_given(c, condition)->kind == EXEC_VECTOR) {
        exec_value mask = exec_evaluate(c, condition);
        exec_value if_true = exec_evaluate(c, suif_sc_select_if_true(select));
        return exec_select(c, mask, if_true, exec_evaluate(c, suif_sc_select_if_false(select)));
    }
    exec_value result = exec_temporary(c, type);
    exec_label *otherwise = exec_new_label(c), *end = exec_new_label(c);
    exec_test(c, condition, false, otherwise);
    exec_move(c, result.slot,
              exec_convert(c, exec_evaluate(c, suif_sc_select_if_true(select)), type));
    exec_emit_jump(c, end);
    exec_place_label(c, otherwise);
    exec_move(c, result.slot,
              exec_convert(c, exec_evaluate(c, suif_sc_select_if_false(select)), type));
    exec_place_label(c, end);
    return result;
}

static exec_value eager_select(exec_compiler *c, const zot_object *select, const exec_type *type)
{
    exec_value condition = exec_evaluate(c, suif_select_condition(select));
    exec_value if_true = exec_convert(c, exec_evaluate(c, suif_select_if_true(select)), type);
    exec_value if_false = exec_convert(c, exec_evaluate(c, suif_select_if_false(select)), type);
    return exec_select(c, condition, if_true, if_false);
}

static exec_value address_of(exec_compiler *c, const zot_object *symbol, const exec_type *type)
{
    if (pyg_is_label(symbol))
        return exec_constant(type, (uintptr_t)exec_label_of(c, symbol));
    if (pyg_is_procedure_symbol(symbol))
        return exec_procedure_address(c, symbol, type);
    return exec_address(c, exec_place_of_symbol(c, symbol), type);
}

static void store(exec_compiler *c, const zot_object *instruction)
{
    const zot_object *address = suif_store_address(instruction);
    bool is_atomic =
        suif_qualifiers(suif_type_element(pyg_instruction_type(address))) & SUIF_ATOMIC;
    exec_place place = exec_place_of(c, address);
    exec_value value = exec_evaluate(c, suif_store_value(instruction));
    if (is_atomic)
        exec_hold_lock(c, true);
    exec_store(c, place, value);
    if (is_atomic)
        exec_hold_lock(c, false);
}

static exec_value query_type(exec_compiler *c, const zot_object *query, const exec_type *type)
{
    if (zot_id(query) == SUIF_OFFSET_OF)
        return exec_convert(c, exec_offset_of(c, suif_offset_of_field(query)), type);
    const zot_object *subject = suif_type_query_subject(query);
    if (zot_id(query) == SUIF_SIZE_OF)
        return exec_convert(c, exec_size_of(c, subject), type);
    exec_type_of(c->machine, subject);
    return exec_by_meaning(c, query);
}

static exec_value use_list(exec_compiler *c, const zot_object *instruction, const exec_type *type)
{
    exec_value list = exec_evaluate(c, suif_va_list(instruction));
    switch (zot_id(instruction)) {
    case SUIF_VA_START: exec_emit_action(c, exec_va_start, NULL, EXEC_VALUES(list)); break;
    case SUIF_VA_ARG: return exec_emit_action(c, exec_va_arg, type, EXEC_VALUES(list))->result;
    case SUIF_VA_COPY: {
        exec_value source = exec_evaluate(c, suif_va_copy_source(instruction));
        exec_emit_action(c, exec_va_copy, NULL, EXEC_VALUES(list, source));
        break;
    }
    default: break;
    }
    return exec_nothing(c);
}

bool exec_is_transfer(const zot_object *instruction)
{
    unsigned id = zot_id(instruction);
    return id == SUIF_RETURN || id == SUIF_JUMP || id == SUIF_JUMP_INDIRECT || id == SUIF_BRANCH ||
           id == SUIF_MULTI_WAY_BRANCH;
}

const zot_object *exec_first_operand(const zot_object *instruction)
{
    ZOT_EACH_CHILD (child, instruction)
        if (pyg_is_instruction(child))
            return child;
    return NULL;
}

void exec_transfer(exec_compiler *c, const zot_object *it, exec_values operands)
{
    switch (zot_id(it)) {
    case SUIF_RETURN: exec_return(c, operands); break;
    case SUIF_JUMP: exec_emit_jump(c, exec_label_of(c, suif_jump_target(it))); break;
    case SUIF_JUMP_INDIRECT:
        exec_emit(c, (exec_op){.code = OP_JUMP_INDIRECT, .a = exec_held(c, *operands.items).slot});
        break;
    case SUIF_MULTI_WAY_BRANCH: exec_compile_multi_way_branch(c, it, *operands.items); break;
    default: {
        exec_label *past = exec_new_label(c);
        exec_branch_if(c, *operands.items, false, past);
        exec_emit_jump(c, exec_label_of(c, suif_branch_target(it)));
        exec_place_label(c, past);
    }
    }
}

/* False if the instruction is not one of those that give no value. */
static bool act(exec_compiler *c, const zot_object *it)
{
    unsigned id = zot_id(it);
    const exec_label *target = id == SUIF_BRANCH ? exec_label_of(c, suif_branch_target(it)) : NULL;
    if (target && target->procedure == c->procedure)
        exec_test(c, suif_branch_condition(it), true, target);
    else if (exec_is_transfer(it))
        exec_transfer(c, it, exec_evaluate_all(c, exec_first_operand(it)));
    else if (id == SUIF_STORE)
        store(c, it);
    else if (id == SUIF_LABEL_LOCATION)
        exec_place_label(c, exec_label_of(c, suif_label_location_label(it)));
    else
        return id == SUIF_MARK;
    return true;
}

static exec_value operate(exec_compiler *c, const zot_object *it, const exec_type *type)
{
    unsigned id = zot_id(it);
    if (id && suif_is_binary(it)) {
        exec_value left = exec_evaluate(c, suif_binary_left(it));
        return exec_binary(c, id, left, exec_evaluate(c, suif_binary_right(it)), type);
    }
    /* A cast to a vector keeps the bits, but a scalar operand goes to every element. */
    if (id == SUIF_CONVERT && suif_convert_is_implicit(it) && type->kind == EXEC_VECTOR &&
        !exec_type_given(c, suif_unary_operand(it))->element)
        return exec_convert_parts(c, exec_evaluate(c, suif_unary_operand(it)), type);
    if (id && suif_is_unary(it))
        return exec_unary(c, id == SUIF_C_PLUS ? SUIF_CONVERT : id,
                          exec_evaluate(c, suif_unary_operand(it)), type);
    return act(c, it) ? exec_nothing(c) : exec_by_meaning(c, it);
}

static exec_value results_of(exec_compiler *c, const zot_object *it)
{
    const exec_type *type = exec_type_given(c, it);
    switch (zot_id(it)) {
    case SUIF_CONSTANT: return exec_literal(c, it, type);
    case SUIF_COPY: return exec_convert(c, exec_evaluate(c, suif_copy_operand(it)), type);
    case SUIF_LOAD_VARIABLE: return exec_read_variable(c, suif_load_variable_symbol(it), type);
    case SUIF_LOAD_ADDRESS: return address_of(c, suif_load_address_symbol(it), type);
    case SUIF_LOAD: return exec_load(c, exec_place_of(c, suif_load_address(it)), type);
    case SUIF_FIELD_ACCESS:
    case SUIF_ARRAY_REFERENCE: return exec_address(c, exec_place_of_part(c, it), type);
    case SUIF_SC_AND:
    case SUIF_SC_OR: return short_circuit(c, it, type);
    case SUIF_SC_SELECT: return lazy_select(c, it, type);
    case SUIF_SELECT: return eager_select(c, it, type);
    case SUIF_SELECT_FIELDS:
    case SUIF_SET_FIELDS:
    case SUIF_EXTRACT_ELEMENTS:
    case SUIF_SET_ELEMENTS: return exec_aggregate(c, it);
    case SUIF_SIZE_OF:
    case SUIF_ALIGNMENT_OF:
    case SUIF_OFFSET_OF: return query_type(c, it, type);
    case SUIF_VA_START:
    case SUIF_VA_ARG:
    case SUIF_VA_COPY:
    case SUIF_VA_END: return use_list(c, it, type);
    case SUIF_CALL: return exec_compile_call(c, it);
    case SUIF_C_BUILTIN: return exec_compile_builtin(c, it);
    case SUIF_C_TYPE_ARGUMENT: return exec_nothing(c);
    default: return operate(c, it, type);
    }
}

exec_value exec_results(exec_compiler *c, const zot_object *instruction)
{
    const zot_object *outer = c->source;
    c->source = instruction;
    exec_value results = results_of(c, instruction);
    c->source = outer;
    return results;
}

void exec_deliver(exec_compiler *c, const zot_object *instruction, exec_value results)
{
    for (size_t i = 0; i < pyg_instruction_destinations_count(instruction); i++) {
        exec_write_variable(c, pyg_instruction_destinations_at(instruction, i), results);
        results = results.next ? *results.next : results;
    }
}

exec_value exec_evaluate(exec_compiler *c, const zot_object *instruction)
{
    exec_value results = exec_results(c, instruction);
    exec_deliver(c, instruction, results);
    results.next = NULL;
    return results;
}
