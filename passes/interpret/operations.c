/* Choosing the opcode of an operation by the types of its operands. */
#include "compiler.h"

#include <suif/shapes.h>

// clang-format off
#define CODE_CASE(name, id, ...) case id: return OP_##name;
#define REAL_CODE_CASE(name, id, ...) case id: return OP_##name##_FLOAT;
#define JUMP_CODE_CASE(name, id, ...) case id: return OP_IF_##name;
#define OPPOSITE_CASE(name, id, operator, opposite) case id: return opposite;

/* Each of these gives 0 for an operation that has no such opcode. */

static unsigned word_code(unsigned id)
{
    switch (id) {
    EXEC_WORD_OPERATIONS(CODE_CASE)
    EXEC_COMPARISONS(CODE_CASE)
    default: return 0;
    }
}

static unsigned real_code(unsigned id)
{
    switch (id) {
    EXEC_REAL_OPERATIONS(REAL_CODE_CASE)
    EXEC_COMPARISONS(REAL_CODE_CASE)
    default: return 0;
    }
}

static unsigned jump_code(unsigned id)
{
    switch (id) {
    EXEC_COMPARISONS(JUMP_CODE_CASE)
    default: return 0;
    }
}

static unsigned opposite_of(unsigned id)
{
    switch (id) {
    EXEC_COMPARISONS(OPPOSITE_CASE)
    default: return 0;
    }
}
// clang-format on

static bool is_composite(const exec_type *type)
{
    return type->kind == EXEC_COMPLEX || type->kind == EXEC_VECTOR;
}

static exec_op word_op(exec_compiler *c, unsigned code, exec_value left, exec_value right)
{
    code +=
        (left.type->is_signed ? 0 : EXEC_UNSIGNED) + (right.is_constant ? EXEC_WITH_CONSTANT : 0);
    return (exec_op){
        .code = (uint16_t)code, .a = exec_held(c, left).slot, .b = right.slot, .k = right.constant};
}

static exec_value apply(exec_compiler *c, unsigned code, exec_value value, const exec_type *type)
{
    return exec_emit_value(c, type,
                           (exec_op){.code = (uint16_t)code, .a = exec_held(c, value).slot});
}

static exec_value convert_word(exec_compiler *c, exec_value value, const exec_type *type)
{
    const exec_type *from = value.type;
    if (value.is_constant)
        return exec_constant(type, value.constant);
    bool is_kept = !type->shift ||
                   (from->is_signed == type->is_signed && from->shift >= type->shift) ||
                   (!from->is_signed && from->shift > type->shift);
    if (!is_kept)
        return apply(c, type->is_signed ? OP_ADD_K : OP_ADD_UK, value, type);
    return (exec_value){.type = type, .slot = value.slot};
}

static exec_value convert_native(exec_compiler *c, exec_value value, const exec_type *type)
{
    const exec_type *from = value.type;
    if (from->kind == EXEC_WORD && type->kind == EXEC_WORD)
        return convert_word(c, value, type);
    if (from->kind == EXEC_WORD) {
        unsigned code = from->is_signed || from->shift ? OP_SIGNED_TO_FLOAT : OP_UNSIGNED_TO_FLOAT;
        return apply(c, code + (type->kind == EXEC_DOUBLE), value, type);
    }
    if (from->kind == type->kind) {
        value.type = type;
        return value;
    }
    if (type->kind == EXEC_FLOAT)
        return apply(c, OP_DOUBLE_TO_FLOAT, value, type);
    if (from->kind == EXEC_FLOAT)
        value = apply(c, OP_FLOAT_TO_DOUBLE, value, c->machine->real);
    return type->kind == EXEC_WORD ? apply(c, OP_DOUBLE_TO_WORD, value, type)
                                   : convert_native(c, value, type);
}

exec_value exec_convert(exec_compiler *c, exec_value value, const exec_type *type)
{
    const exec_type *from = value.type;
    value.next = NULL;
    if (from == type || type->kind == EXEC_VOID)
        return type->kind == EXEC_VOID ? exec_nothing(c) : value;
    if (from->kind == EXEC_VOID)
        return exec_temporary(c, type);
    if (type->is_boolean)
        return convert_word(c, exec_truth(c, value), type);
    if (from->kind <= EXEC_DOUBLE && type->kind <= EXEC_DOUBLE)
        return convert_native(c, value, type);
    if (from->kind == EXEC_BLOCK || type->kind == EXEC_BLOCK)
        return exec_reinterpret(c, value, type);
    if (is_composite(from) || is_composite(type))
        return exec_convert_composite(c, value, type);
    return exec_general(c, SUIF_CONVERT, EXEC_VALUES(value), type);
}

static exec_value zero_of(exec_compiler *c, const exec_type *type)
{
    return type->kind <= EXEC_DOUBLE ? exec_constant(type, 0)
                                     : exec_convert(c, exec_word_constant(c, 0), type);
}

exec_value exec_truth(exec_compiler *c, exec_value value)
{
    return exec_binary(c, SUIF_NOT_EQUAL, value, zero_of(c, value.type), c->machine->word);
}

exec_value exec_select(exec_compiler *c, exec_value condition, exec_value if_true,
                       exec_value if_false)
{
    if (condition.type->kind == EXEC_VECTOR)
        return exec_select_elements(c, condition, if_true, if_false);
    exec_value result = exec_copy(c, if_true);
    exec_label *end = exec_new_label(c);
    exec_branch_if(c, condition, true, end);
    exec_move(c, result.slot, if_false);
    exec_place_label(c, end);
    return result;
}

/* Of a float or double, whose sign is its highest bit. */
static exec_value change_sign(exec_compiler *c, exec_value value, bool clears)
{
    uint64_t sign = (uint64_t)1 << (value.type->size * 8 - 1);
    return exec_emit_value(c, value.type,
                           (exec_op){.code = clears ? OP_AND_UK : OP_XOR_UK,
                                     .a = exec_held(c, value).slot,
                                     .k = clears ? ~sign : sign});
}

exec_value exec_unary(exec_compiler *c, unsigned id, exec_value value, const exec_type *type)
{
    const exec_type *from = value.type;
    switch (id) {
    case SUIF_CONVERT: return exec_convert(c, value, type);
    case SUIF_REINTERPRET: return exec_reinterpret(c, value, type);
    case SUIF_LOGICAL_NOT: return exec_binary(c, SUIF_EQUAL, value, zero_of(c, from), type);
    default: break;
    }
    if (is_composite(from))
        return exec_unary_composite(c, id, value, type);
    if (id == SUIF_REAL_PART || id == SUIF_IMAGINARY_PART)
        return id == SUIF_REAL_PART ? exec_convert(c, value, type) : zero_of(c, type);
    if (from->kind == EXEC_FLOAT || from->kind == EXEC_DOUBLE)
        return exec_convert(c, change_sign(c, value, id == SUIF_ABSOLUTE_VALUE), type);
    if (from->kind != EXEC_WORD || id == SUIF_ABSOLUTE_VALUE)
        return exec_general(c, id, EXEC_VALUES(value), type);
    if (id == SUIF_NEGATE && value.is_constant && !type->is_boolean)
        return exec_constant(type, -value.constant);
    return exec_binary(c, id == SUIF_NEGATE ? SUIF_MULTIPLY : SUIF_BITWISE_XOR, value,
                       exec_constant(from, UINT64_MAX), type);
}

static exec_value move_pointer(exec_compiler *c, unsigned id, exec_value left, exec_value right,
                               const exec_type *type)
{
    const exec_type *word = c->machine->signed_word;
    exec_value pointer = left.type->is_pointer ? left : right;
    exec_value other = left.type->is_pointer ? right : left;
    const zot_object *target = suif_type_element(pointer.type->bare);
    if (other.type->is_pointer) {
        exec_value bytes = exec_binary(c, SUIF_SUBTRACT, convert_word(c, left, word),
                                       convert_word(c, right, word), word);
        return exec_convert(c, exec_binary(c, SUIF_DIVIDE, bytes, exec_size_of(c, target), word),
                            type);
    }
    if (id == SUIF_SUBTRACT)
        other = exec_unary(c, SUIF_NEGATE, exec_convert(c, other, word), word);
    return exec_address(c, exec_advance(c, exec_place_at(pointer), other, target), type);
}

exec_value exec_binary(exec_compiler *c, unsigned id, exec_value left, exec_value right,
                       const exec_type *type)
{
    const exec_type *word = c->machine->word;
    if (id == SUIF_LOGICAL_AND || id == SUIF_LOGICAL_OR) {
        left = exec_truth(c, left);
        id = id == SUIF_LOGICAL_AND ? SUIF_BITWISE_AND : SUIF_BITWISE_OR;
        return exec_convert(c, exec_binary(c, id, left, exec_truth(c, right), word), type);
    }
    if (is_composite(left.type) || is_composite(right.type) || is_composite(type))
        return exec_binary_composite(c, id, left, right, type);
    if ((left.type->is_pointer || right.type->is_pointer) &&
        (id == SUIF_ADD || id == SUIF_SUBTRACT))
        return move_pointer(c, id, left, right, type);
    if (id == SUIF_MINIMUM || id == SUIF_MAXIMUM)
        return exec_select(
            c, exec_binary(c, id == SUIF_MINIMUM ? SUIF_GREATER : SUIF_LESS, left, right, word),
            right, left);
    exec_kind kind = left.type->kind;
    unsigned code = kind == EXEC_WORD ? word_code(id) : kind <= EXEC_DOUBLE ? real_code(id) : 0;
    bool compares = suif_is_comparison(id);
    if (!code || right.type->kind != kind || (type->is_boolean && !compares))
        return exec_general(c, id, EXEC_VALUES(left, right), type);
    const exec_type *given =
        compares && (type->kind != EXEC_WORD || type->shift == 63) ? word : type;
    if (kind == EXEC_WORD)
        return exec_convert(c, exec_emit_value(c, given, word_op(c, code, left, right)), type);
    exec_op op = {.code = (uint16_t)(code + (kind == EXEC_DOUBLE)), .a = exec_held(c, left).slot};
    op.b = exec_held(c, right).slot;
    return exec_convert(c, exec_emit_value(c, given, op), type);
}

void exec_branch_on(exec_compiler *c, unsigned id, exec_value left, exec_value right, bool sense,
                    const exec_label *label)
{
    if (left.type->kind == EXEC_WORD && right.type->kind == EXEC_WORD)
        exec_emit_branch(c, word_op(c, jump_code(sense ? id : opposite_of(id)), left, right),
                         label);
    else
        exec_branch_if(c, exec_binary(c, id, left, right, c->machine->word), sense, label);
}

void exec_branch_if(exec_compiler *c, exec_value value, bool sense, const exec_label *label)
{
    if (!value.is_constant || value.type->kind != EXEC_WORD)
        exec_branch_on(c, SUIF_NOT_EQUAL, value, zero_of(c, value.type), sense, label);
    else if ((value.constant != 0) == sense)
        exec_emit_jump(c, label);
}
