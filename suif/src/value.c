/* The meaning of each operation. A pointer is an unsigned integer of its width. */
#include <math.h>
#include <suif/types.h>
#include <suif/value.h>

#include "real.h"
#include "target.h"

static sty_lexicon *lexicon_of(const zot_object *type)
{
    return zot_lexicon(zot_context_of(type));
}

/* The floating type of a real's or complex value's parts. NULL for any other bare type. */
static const zot_object *part_type(const zot_object *type)
{
    if (suif_is_complex_type(type))
        type = suif_bare_type(suif_complex_type_element(type));
    return type && zot_id(type) == SUIF_FLOAT_TYPE ? type : NULL;
}

/* 0 unless the bare type is an integer or a pointer of a known width. */
static unsigned width_of(const zot_object *type)
{
    unsigned id = type ? zot_id(type) : 0;
    if (id != SUIF_INTEGER_TYPE && id != SUIF_ENUMERATED_TYPE && id != SUIF_POINTER_TYPE)
        return 0;
    int64_t bits = id == SUIF_INTEGER_TYPE ? pyg_data_type_bit_size(type) : suif_type_size(type);
    return bits > 0 && bits < STY_INT_MAX_BITS / 2 ? (unsigned)bits : 0;
}

bool suif_value_of_integer(const zot_object *type, sty_int integer, suif_value *result)
{
    type = suif_bare_type(type);
    *result = (suif_value){.type = type};
    unsigned width = width_of(type);
    if (width)
        result->integer = sty_int_wrap(lexicon_of(type), integer, width, suif_type_is_signed(type));
    else if (suif_is_boolean_type(type))
        result->integer = sty_int_small(integer.word != 0);
    else
        return suif_real_of_integer(part_type(type), integer, &result->real);
    return true;
}

bool suif_value_of_text(const zot_object *type, const char *text, suif_value *result)
{
    type = suif_bare_type(type);
    *result = (suif_value){.type = type};
    return suif_real_parse(part_type(type), text,
                           suif_is_complex_type(type) ? &result->imaginary : &result->real);
}

static bool value_of_bits(const zot_object *type, const char *bits, suif_value *result)
{
    type = suif_bare_type(type);
    const zot_object *target = type ? suif_target_of(zot_root(type)) : NULL;
    size_t size = sty_length(bits);
    if (!target || (int64_t)size * 8 != suif_type_size(type))
        return false;
    sty_ion low_first = {0};
    for (size_t i = 0; i < size; i++)
        sty_put_char(&low_first, bits[suif_target_is_big_endian(target) ? size - 1 - i : i]);
    sty_int integer;
    bool read = sty_int_import(lexicon_of(type), sty_ion_text(&low_first), size, false, &integer);
    sty_ion_release(&low_first);
    if (!read || !part_type(type))
        return read && suif_value_of_integer(type, integer, result);
    *result = (suif_value){.type = type};
    return suif_real_of_bits(type, sty_int_low_bits(integer), &result->real);
}

bool suif_value_of_constant(const zot_object *constant, suif_value *result)
{
    bool is_block = suif_is_constant_value(constant);
    const zot_object *type =
        is_block ? pyg_value_block_type(constant) : pyg_instruction_type(constant);
    const char *bits = is_block ? suif_constant_value_bits(constant) : suif_constant_bits(constant);
    const char *text = is_block ? suif_constant_value_text(constant) : suif_constant_text(constant);
    if (bits)
        return value_of_bits(type, bits, result);
    if (text)
        return suif_value_of_text(type, text, result);
    return suif_value_of_integer(
        type, is_block ? suif_constant_value_value(constant) : suif_constant_value(constant),
        result);
}

bool suif_value_is_zero(const suif_value *value)
{
    return value->integer.word == 0 && value->real == 0 && value->imaginary == 0;
}

static bool give_truth(suif_value *value, bool truth, const zot_object *type)
{
    return suif_value_of_integer(type, sty_int_small(truth), value);
}

bool suif_value_convert(suif_value *value, const zot_object *type)
{
    type = suif_bare_type(type);
    if (suif_is_boolean_type(type))
        return give_truth(value, !suif_value_is_zero(value), type);
    sty_int integer = value->integer;
    if (!part_type(value->type)) {
        /* GCC extends a pointer's top bit. */
        if (suif_is_pointer_type(value->type))
            integer = sty_int_wrap(lexicon_of(value->type), integer, width_of(value->type), true);
        return suif_value_of_integer(type, integer, value);
    }
    if (!part_type(type))
        return width_of(type) && suif_real_truncate(lexicon_of(type), value->real, &integer) &&
               sty_int_fits(integer, width_of(type), suif_type_is_signed(type)) &&
               suif_value_of_integer(type, integer, value);
    value->type = type;
    if (!suif_is_complex_type(type))
        value->imaginary = 0;
    return suif_real_round(part_type(type), &value->real) &&
           suif_real_round(part_type(type), &value->imaginary);
}

static bool compute_integer(sty_int_operator op, sty_int a, sty_int b, const zot_object *type,
                            suif_value *result)
{
    return type && sty_int_compute(lexicon_of(type), op, a, b, &a) &&
           suif_value_of_integer(type, a, result);
}

static bool reinterpret(suif_value *value, const zot_object *type)
{
    type = suif_bare_type(type);
    if (part_type(value->type) || suif_type_size(type) != suif_type_size(value->type))
        return false;
    if (!part_type(type))
        return suif_value_of_integer(type, value->integer, value);
    uint64_t bits = sty_int_low_bits(value->integer);
    *value = (suif_value){.type = type};
    return suif_real_of_bits(type, bits, &value->real);
}

static bool unary_integer(unsigned operation, suif_value *value, const zot_object *type)
{
    sty_int zero = sty_int_small(0), operand = value->integer;
    switch (operation) {
    case SUIF_NEGATE: return compute_integer(STY_SUBTRACT, zero, operand, type, value);
    case SUIF_BITWISE_NOT:
        return compute_integer(STY_XOR, sty_int_small(suif_is_boolean_type(value->type) ? 1 : -1),
                               operand, type, value);
    case SUIF_ABSOLUTE_VALUE:
        return compute_integer(sty_int_compare(operand, zero) < 0 ? STY_SUBTRACT : STY_ADD, zero,
                               operand, type, value);
    case SUIF_REAL_PART: return suif_value_convert(value, type);
    case SUIF_IMAGINARY_PART: return suif_value_of_integer(type, zero, value);
    default: return false;
    }
}

static bool unary_real(unsigned operation, suif_value *value, const zot_object *type)
{
    switch (operation) {
    case SUIF_NEGATE:
        value->real = -value->real;
        value->imaginary = -value->imaginary;
        break;
    case SUIF_BITWISE_NOT: value->imaginary = -value->imaginary; break;
    case SUIF_ABSOLUTE_VALUE:
        if (suif_is_complex_type(value->type))
            return false;
        value->real = signbit(value->real) ? -value->real : value->real;
        break;
    case SUIF_REAL_PART: break;
    case SUIF_IMAGINARY_PART:
        value->real = suif_is_complex_type(value->type) ? value->imaginary : 0;
        break;
    default: return false;
    }
    return suif_value_convert(value, type);
}

bool suif_value_unary(unsigned operation, suif_value *value, const zot_object *type)
{
    switch (operation) {
    case SUIF_CONVERT: return suif_value_convert(value, type);
    case SUIF_REINTERPRET: return reinterpret(value, type);
    case SUIF_LOGICAL_NOT: return give_truth(value, suif_value_is_zero(value), type);
    default:
        return part_type(value->type) ? unary_real(operation, value, type)
                                      : unary_integer(operation, value, type);
    }
}

enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

static unsigned order_of(const suif_value *a, const suif_value *b)
{
    if (!part_type(a->type)) {
        int order = sty_int_compare(a->integer, b->integer);
        return order < 0 ? LESS : order > 0 ? GREATER : EQUAL;
    }
    if (a->imaginary != b->imaginary || isunordered(a->real, b->real))
        return UNORDERED;
    return a->real < b->real ? LESS : a->real > b->real ? GREATER : EQUAL;
}

/* The orders for which a comparison holds; 0 for other operations. */
static unsigned orders_wanted(unsigned operation)
{
    switch (operation) {
    case SUIF_EQUAL: return EQUAL;
    case SUIF_NOT_EQUAL: return LESS | GREATER | UNORDERED;
    case SUIF_LESS: return LESS;
    case SUIF_LESS_EQUAL: return LESS | EQUAL;
    case SUIF_GREATER: return GREATER;
    case SUIF_GREATER_EQUAL: return GREATER | EQUAL;
    default: return 0;
    }
}

static bool choose_extreme(unsigned operation, suif_value *value, const suif_value *right)
{
    unsigned order = order_of(value, right);
    if (order == (operation == SUIF_MINIMUM ? GREATER : LESS))
        *value = *right;
    return order != UNORDERED;
}

/* In bytes, which GCC takes to be 1 for void and procedures. -1 if it is not constant. */
static int64_t stride_of(const zot_object *pointer)
{
    const zot_object *target = suif_bare_type(suif_pointer_type_target(pointer));
    if (!pyg_is_data_type(target))
        return 1;
    return suif_type_size(target) < 0 ? -1 : suif_type_size(target) / 8;
}

static bool move_pointer(sty_int_operator op, suif_value *value, const suif_value *right,
                         const zot_object *type)
{
    const suif_value *pointer = suif_is_pointer_type(value->type) ? value : right;
    const suif_value *other = pointer == value ? right : value;
    sty_lexicon *lexicon = lexicon_of(pointer->type);
    sty_int stride = sty_int_small(stride_of(pointer->type)), bytes;
    if (stride.word < 0)
        return false;
    if (!suif_is_pointer_type(other->type))
        return sty_int_compute(lexicon, STY_MULTIPLY, other->integer, stride, &bytes) &&
               compute_integer(op, pointer->integer, bytes, type, value);
    return sty_int_compute(lexicon, op, value->integer, right->integer, &bytes) &&
           compute_integer(STY_DIVIDE, sty_int_wrap(lexicon, bytes, width_of(pointer->type), true),
                           stride, type, value);
}

static bool binary_integer(unsigned operation, suif_value *value, const suif_value *right,
                           const zot_object *type)
{
    sty_int_operator op;
    switch (operation) {
    case SUIF_ADD: op = STY_ADD; break;
    case SUIF_SUBTRACT: op = STY_SUBTRACT; break;
    case SUIF_MULTIPLY: op = STY_MULTIPLY; break;
    case SUIF_DIVIDE: op = STY_DIVIDE; break;
    case SUIF_REMAINDER: op = STY_REMAINDER; break;
    case SUIF_BITWISE_AND: op = STY_AND; break;
    case SUIF_BITWISE_OR: op = STY_OR; break;
    case SUIF_BITWISE_XOR: op = STY_XOR; break;
    case SUIF_LEFT_SHIFT: op = STY_SHIFT_LEFT; break;
    case SUIF_RIGHT_SHIFT: op = STY_SHIFT_RIGHT; break;
    default: return false;
    }
    if (suif_is_pointer_type(value->type) || suif_is_pointer_type(right->type))
        return (op == STY_ADD || op == STY_SUBTRACT) && move_pointer(op, value, right, type);
    if ((op == STY_SHIFT_LEFT || op == STY_SHIFT_RIGHT) &&
        sty_int_to_i64(right->integer) >= width_of(value->type))
        return false;
    return compute_integer(op, value->integer, right->integer, type, value);
}

/* Compilers differ on the rounding of complex products and quotients, so those are left out. */
static bool binary_real(unsigned operation, suif_value *value, const suif_value *right,
                        const zot_object *type)
{
    type = suif_bare_type(type);
    bool is_sum = operation == SUIF_ADD || operation == SUIF_SUBTRACT;
    value->type = type;
    if (suif_is_complex_type(type))
        return is_sum && suif_real_compute(part_type(type), operation, &value->real, right->real) &&
               suif_real_compute(part_type(type), operation, &value->imaginary, right->imaginary);
    return (is_sum || operation == SUIF_MULTIPLY || operation == SUIF_DIVIDE ||
            operation == SUIF_REMAINDER) &&
           suif_real_compute(type, operation, &value->real, right->real);
}

bool suif_value_binary(unsigned operation, suif_value *value, const suif_value *right,
                       const zot_object *type)
{
    if (operation == SUIF_LOGICAL_AND)
        return give_truth(value, !suif_value_is_zero(value) && !suif_value_is_zero(right), type);
    if (operation == SUIF_LOGICAL_OR)
        return give_truth(value, !suif_value_is_zero(value) || !suif_value_is_zero(right), type);
    if (!part_type(value->type) != !part_type(right->type))
        return false;
    if (orders_wanted(operation))
        return give_truth(value, order_of(value, right) & orders_wanted(operation), type);
    if (operation == SUIF_MINIMUM || operation == SUIF_MAXIMUM)
        return choose_extreme(operation, value, right);
    return part_type(value->type) ? binary_real(operation, value, right, type)
                                  : binary_integer(operation, value, right, type);
}
