/* The laws of algebra that `fold` uses. They are all of integers and pointers: with reals, signed
 * zeros, infinities and NaN break even `x + 0`, `x * 0`, `x - x` and `x == x`. */
#include "fold.h"

#include <suif/c_classes.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/clone.h>

static const zot_object *bare_type_of(const zot_object *instruction)
{
    return suif_bare_type(pyg_instruction_type(instruction));
}

static bool gives_integer(const zot_object *instruction)
{
    return zot_id(bare_type_of(instruction)) == SUIF_INTEGER_TYPE;
}

/* Whether the operand is known to be that number, as its type holds it. */
static bool is_number(const opt_operation *operation, size_t which, int64_t number)
{
    suif_value wanted;
    return operation->operands[which].is_known && gives_integer(operation->operands[which].code) &&
           suif_value_of_integer(operation->values[which].type, sty_int_small(number), &wanted) &&
           opt_same_value(&wanted, &operation->values[which]) &&
           (number < 0 || sty_int_equal(wanted.integer, sty_int_small(number)));
}

static zot_object *give_number(zot_object *instruction, int64_t number)
{
    suif_value value;
    if (!suif_type_is_integral(pyg_instruction_type(instruction)) ||
        !suif_value_of_integer(pyg_instruction_type(instruction), sty_int_small(number), &value))
        return instruction;
    return opt_replace(instruction, opt_make_constant(instruction, &value));
}

/* In C, the type of a bit-field, and of what passes one on, depends on where it stands. */
static bool may_be_bit_field(const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_C_MEMBER: return suif_field_bit_width(suif_c_member_field(instruction)) >= 0;
    case SUIF_C_SUBSCRIPT: return false;
    default: return zot_class_of(instruction)->dialect == suif_c_member_class.dialect;
    }
}

/* Puts a part of the instruction in its place, if that is the same to whatever uses it. */
static zot_object *give_part(zot_object *instruction, zot_object *part)
{
    if (!suif_type_is_scalar(bare_type_of(instruction)) ||
        !suif_same_type(bare_type_of(instruction), bare_type_of(part)) ||
        pyg_instruction_destinations_count(part) || may_be_bit_field(part))
        return instruction;
    if (zot_id(part) == SUIF_CONVERT)
        suif_convert_set_is_implicit(part, false);
    if (pyg_instruction_destinations_count(instruction) && zot_id(part) == SUIF_LOAD_VARIABLE) {
        part = suif_new_copy(zot_context_of(part), pyg_instruction_type(instruction),
                             zot_detach(part));
        opt_copy_position(instruction, part);
    }
    return opt_replace(instruction, part);
}

/* An operand that leaves the other as it is, and one that gives the result by itself. */
typedef struct law {
    int8_t neutral, absorbing;
    bool has_absorbing, is_symmetric;
} law;

static const law *law_of(unsigned operation)
{
    static const law sum = {0, .is_symmetric = true}, difference = {0}, quotient = {.neutral = 1},
                     product = {1, 0, true, true}, conjunction = {-1, 0, true, true},
                     disjunction = {0, -1, true, true};
    switch (operation) {
    case SUIF_ADD:
    case SUIF_BITWISE_XOR: return &sum;
    case SUIF_SUBTRACT:
    case SUIF_LEFT_SHIFT:
    case SUIF_RIGHT_SHIFT: return &difference;
    case SUIF_DIVIDE: return &quotient;
    case SUIF_MULTIPLY: return &product;
    case SUIF_BITWISE_AND: return &conjunction;
    case SUIF_BITWISE_OR: return &disjunction;
    default: return NULL;
    }
}

static zot_object *apply_to_twins(const opt_operation *operation)
{
    switch (zot_id(operation->code)) {
    case SUIF_SUBTRACT:
    case SUIF_BITWISE_XOR:
    case SUIF_NOT_EQUAL:
    case SUIF_LESS:
    case SUIF_GREATER: return give_number(operation->code, 0);
    case SUIF_EQUAL:
    case SUIF_LESS_EQUAL:
    case SUIF_GREATER_EQUAL: return give_number(operation->code, 1);
    case SUIF_BITWISE_AND:
    case SUIF_BITWISE_OR:
    case SUIF_MINIMUM:
    case SUIF_MAXIMUM: return give_part(operation->code, operation->operands[0].code);
    default: return operation->code;
    }
}

/* (x + 1) + 2 => x + 3. If the constants' own result does not overflow, the new operation gives
 * exactly what the outer one did, and so overflows only if that did. */
static zot_object *join_constants(opt_job *job, const opt_operation *operation)
{
    zot_object *outer = operation->code, *inner = operation->operands[0].code;
    suif_value values[] = {{0}, operation->values[1]}, joined;
    if (zot_id(inner) != zot_id(outer) || !gives_integer(outer) || !gives_integer(inner) ||
        !pyg_has_property(job->file_set, outer, "associative") ||
        pyg_instruction_destinations_count(inner) || opt_is_pinned(job, inner) ||
        !opt_value_of(job, suif_binary_right(inner), &values[0]) ||
        !opt_can_drop(job, suif_binary_right(inner)) ||
        !opt_evaluate(job, outer, values, 2, &joined))
        return outer;
    opt_replace(suif_binary_right(inner), opt_make_constant(inner, &joined));
    return opt_replace(outer, inner);
}

static zot_object *apply_to_binary(opt_job *job, const opt_operation *operation)
{
    const opt_operand *operands = operation->operands;
    const law *rule = law_of(zot_id(operation->code));
    for (size_t side = 0; rule && side < 2; side++) {
        const opt_operand *other = &operands[!side];
        if ((side == 0 && !rule->is_symmetric) ||
            !(gives_integer(other->code) || suif_is_pointer_type(bare_type_of(other->code))))
            continue;
        if (is_number(operation, side, rule->neutral))
            return give_part(operation->code, other->code);
        if (rule->has_absorbing && other->is_pure && is_number(operation, side, rule->absorbing))
            return give_number(operation->code, rule->absorbing);
    }
    if (operands[0].is_pure && operands[1].is_pure && gives_integer(operands[0].code) &&
        zot_equal(operands[0].code, operands[1].code))
        return apply_to_twins(operation);
    if (zot_id(operation->code) == SUIF_REMAINDER && operands[0].is_pure &&
        is_number(operation, 1, 1))
        return give_number(operation->code, 0);
    return operands[1].is_known ? join_constants(job, operation) : operation->code;
}

/* - -x and ~ ~x. */
static zot_object *apply_to_involution(opt_job *job, const opt_operation *operation)
{
    zot_object *inner = operation->operands[0].code;
    if (zot_id(inner) != zot_id(operation->code) || !gives_integer(inner) ||
        pyg_instruction_destinations_count(inner) || opt_is_pinned(job, inner))
        return operation->code;
    return give_part(operation->code, suif_unary_operand(inner));
}

static zot_object *apply_to_short_circuit(opt_job *job, const opt_operation *operation)
{
    bool settling = zot_id(operation->code) == SUIF_SC_OR;
    for (size_t side = 0; side < 2; side++) {
        const opt_operand *other = &operation->operands[!side];
        if (!operation->operands[side].is_known)
            continue;
        if (suif_value_is_zero(&operation->values[side]) == settling)
            return suif_gives_truth(other->code) ? give_part(operation->code, other->code)
                                                 : operation->code;
        if (other->is_pure || (side == 0 && opt_can_discard(job, other->code)))
            return give_number(operation->code, settling);
    }
    return operation->code;
}

static zot_object *apply_to_selection(opt_job *job, const opt_operation *operation)
{
    if (!operation->operands[0].is_known)
        return operation->code;
    bool holds = !suif_value_is_zero(&operation->values[0]);
    const opt_operand *unwanted = &operation->operands[holds ? 2 : 1];
    if (!unwanted->is_pure &&
        (zot_id(operation->code) == SUIF_SELECT || !opt_can_discard(job, unwanted->code)))
        return operation->code;
    return give_part(operation->code, operation->operands[holds ? 1 : 2].code);
}

zot_object *opt_apply_identity(opt_job *job, const opt_operation *operation)
{
    if (pyg_instruction_destinations_count(operation->code) > 1)
        return operation->code;
    switch (zot_id(operation->code)) {
    case 0: return operation->code;
    case SUIF_NEGATE:
    case SUIF_BITWISE_NOT: return apply_to_involution(job, operation);
    case SUIF_SC_AND:
    case SUIF_SC_OR: return apply_to_short_circuit(job, operation);
    case SUIF_SELECT:
    case SUIF_SC_SELECT: return apply_to_selection(job, operation);
    default:
        return suif_is_binary(operation->code) && operation->count == 2
                   ? apply_to_binary(job, operation)
                   : operation->code;
    }
}
