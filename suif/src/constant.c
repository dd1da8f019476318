/* Constant expressions. Evaluation runs down the first operands and climbs back through their
 * owners, so only the other operands recurse and a long sum needs no stack. */
#include <suif/c_classes.h>
#include <suif/constant.h>

#include "evaluation.h"

enum { MAX_DEPTH = 4096 };

bool suif_evaluate_number(const zot_object *instruction, unsigned depth, suif_value *result)
{
    suif_known known;
    if (!suif_evaluate(instruction, depth, &known) || known.base)
        return false;
    *result = known.value;
    return true;
}

bool suif_evaluate_pointer(const zot_object *instruction, unsigned depth, suif_place *result)
{
    suif_known known;
    if (!suif_evaluate(instruction, depth, &known) || !suif_is_pointer_type(known.value.type))
        return false;
    *result = (suif_place){known.base, sty_int_low_bits(known.value.integer)};
    return true;
}

bool suif_step_to_field(suif_place *place, const zot_object *field)
{
    place->offset += (uint64_t)suif_field_bit_offset(field) / 8;
    return suif_field_bit_offset(field) >= 0 && suif_field_bit_width(field) < 0;
}

bool suif_step_to_element(suif_place *place, const zot_object *element, const zot_object *index,
                          unsigned depth)
{
    int64_t size = suif_type_size(element);
    suif_value count;
    if (size < 0 || !suif_evaluate_number(index, depth, &count) ||
        !suif_type_is_integral(count.type))
        return false;
    place->offset += sty_int_low_bits(count.integer) * (uint64_t)(size / 8);
    return true;
}

bool suif_give_place(const zot_object *instruction, suif_place place, suif_known *result)
{
    result->base = place.base;
    return suif_value_of_integer(
        pyg_instruction_type(instruction),
        sty_int_from_u64(zot_lexicon(zot_context_of(instruction)), place.offset), &result->value);
}

bool suif_give_bytes(const zot_object *instruction, const zot_object *subject, int64_t bits,
                     suif_known *result)
{
    subject = suif_bare_type(subject);
    if (bits < 0 && (pyg_is_void_type(subject) || pyg_is_procedure_type(subject)))
        bits = 8;
    return bits >= 0 &&
           suif_give_place(instruction, (suif_place){NULL, (uint64_t)bits / 8}, result);
}

static bool evaluate_array_reference(const zot_object *reference, unsigned depth,
                                     suif_known *result)
{
    const zot_object *address = suif_array_reference_address(reference);
    const zot_object *array = suif_bare_type(suif_type_element(pyg_instruction_type(address)));
    suif_place place;
    if (!suif_is_array_type(array) || suif_array_type_lower_expression(array) ||
        !suif_evaluate_pointer(address, depth, &place))
        return false;
    const zot_object *element = suif_array_type_element(array);
    place.offset -=
        (uint64_t)suif_array_type_lower_bound(array) * (uint64_t)(suif_type_size(element) / 8);
    return suif_step_to_element(&place, element, suif_array_reference_index(reference), depth) &&
           suif_give_place(reference, place, result);
}

/* An instruction with no leading operand. */
static bool evaluate_start(const zot_object *start, unsigned depth, suif_known *result)
{
    suif_place place = {0};
    const zot_object *subject = suif_is_type_query(start) ? suif_type_query_subject(start) : NULL;
    result->base = NULL;
    switch (zot_id(start)) {
    case SUIF_CONSTANT: return suif_value_of_constant(start, &result->value);
    case SUIF_SIZE_OF: return suif_give_bytes(start, subject, suif_type_size(subject), result);
    case SUIF_ALIGNMENT_OF:
        return suif_give_bytes(start, subject, suif_type_least_alignment(subject), result);
    case SUIF_OFFSET_OF:
        return suif_step_to_field(&place, suif_offset_of_field(start)) &&
               suif_give_place(start, place, result);
    case SUIF_LOAD_ADDRESS:
        return suif_give_place(start, (suif_place){suif_load_address_symbol(start), 0}, result);
    case SUIF_FIELD_ACCESS:
        return suif_evaluate_pointer(suif_field_access_address(start), depth, &place) &&
               suif_step_to_field(&place, suif_field_access_field(start)) &&
               suif_give_place(start, place, result);
    case SUIF_ARRAY_REFERENCE: return evaluate_array_reference(start, depth, result);
    default: return suif_c_evaluate(start, depth, result);
    }
}

/* The operand that is always evaluated first, or NULL. */
static const zot_object *leading_operand(const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case 0: return NULL;
    case SUIF_COPY: return suif_copy_operand(instruction);
    case SUIF_SELECT: return suif_select_condition(instruction);
    case SUIF_SC_SELECT: return suif_sc_select_condition(instruction);
    case SUIF_SC_AND:
    case SUIF_SC_OR: return suif_short_circuit_left(instruction);
    default:
        if (suif_is_binary(instruction))
            return suif_binary_left(instruction);
        return suif_is_unary(instruction) ? suif_unary_operand(instruction) : NULL;
    }
}

/* An address may be moved, and compared with or taken from another within the same object. */
static bool combine_bases(unsigned operation, suif_known *left, const suif_known *right)
{
    if (!right->base)
        return !left->base || operation == SUIF_ADD ||
               (operation == SUIF_SUBTRACT && !suif_is_pointer_type(right->value.type));
    if (!left->base) {
        left->base = right->base;
        return operation == SUIF_ADD;
    }
    bool is_same = left->base == right->base;
    left->base = NULL;
    switch (operation) {
    case SUIF_SUBTRACT:
    case SUIF_EQUAL:
    case SUIF_NOT_EQUAL:
    case SUIF_LESS:
    case SUIF_LESS_EQUAL:
    case SUIF_GREATER:
    case SUIF_GREATER_EQUAL: return is_same;
    default: return false;
    }
}

static bool finish_binary(const zot_object *binary, unsigned depth, suif_known *left)
{
    suif_known right;
    return suif_evaluate(suif_binary_right(binary), depth, &right) &&
           combine_bases(zot_id(binary), left, &right) &&
           suif_value_binary(zot_id(binary), &left->value, &right.value,
                             pyg_instruction_type(binary));
}

static bool finish_unary(const zot_object *unary, suif_known *operand)
{
    const zot_object *type = pyg_instruction_type(unary);
    unsigned operation = zot_id(unary) == SUIF_C_PLUS ? SUIF_CONVERT : zot_id(unary);
    if (operand->base &&
        (operation != SUIF_CONVERT || suif_type_size(type) != suif_type_size(operand->value.type) ||
         !(suif_type_is_integral(type) || suif_is_pointer_type(suif_bare_type(type)))))
        return false;
    return suif_value_unary(operation, &operand->value, type);
}

static bool finish_short_circuit(const zot_object *test, unsigned depth, suif_value *value)
{
    if (suif_value_is_zero(value) == (zot_id(test) == SUIF_SC_OR) &&
        !suif_evaluate_number(suif_short_circuit_right(test), depth, value))
        return false;
    return suif_value_of_integer(pyg_instruction_type(test),
                                 sty_int_small(!suif_value_is_zero(value)), value);
}

static bool finish_select(const zot_object *select, unsigned depth, suif_known *known)
{
    bool holds = !suif_value_is_zero(&known->value);
    if (zot_id(select) == SUIF_SC_SELECT)
        return suif_evaluate(
            holds ? suif_sc_select_if_true(select) : suif_sc_select_if_false(select), depth, known);
    suif_known other;
    return suif_evaluate(suif_select_if_true(select), depth, holds ? known : &other) &&
           suif_evaluate(suif_select_if_false(select), depth, holds ? &other : known);
}

/* Turns the value of the instruction's leading operand into its own. */
static bool finish(const zot_object *instruction, unsigned depth, suif_known *known)
{
    switch (zot_id(instruction)) {
    case SUIF_COPY: return true;
    case SUIF_SELECT:
    case SUIF_SC_SELECT: return !known->base && finish_select(instruction, depth, known);
    case SUIF_SC_AND:
    case SUIF_SC_OR: return !known->base && finish_short_circuit(instruction, depth, &known->value);
    default:
        return suif_is_binary(instruction) ? finish_binary(instruction, depth, known)
                                           : finish_unary(instruction, known);
    }
}

bool suif_evaluate(const zot_object *instruction, unsigned depth, suif_known *result)
{
    if (!instruction || ++depth > MAX_DEPTH)
        return false;
    const zot_object *at = instruction;
    for (const zot_object *operand; (operand = leading_operand(at));)
        at = operand;
    bool is_constant = evaluate_start(at, depth, result);
    while (is_constant && at != instruction) {
        at = zot_owner(at);
        is_constant = finish(at, depth, result);
    }
    return is_constant;
}

bool suif_evaluate_integer(const zot_object *instruction, sty_int *value)
{
    suif_value result;
    if (!suif_evaluate_number(instruction, 0, &result) ||
        !(suif_type_is_integral(result.type) || suif_is_pointer_type(result.type)))
        return false;
    *value = result.integer;
    return true;
}
