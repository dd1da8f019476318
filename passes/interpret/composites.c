/* Operations on complex values and vectors become operations on their parts. */
#include "compiler.h"

#include <complex.h>
#include <suif/shapes.h>

static size_t part_count(const exec_type *type)
{
    return type->kind == EXEC_COMPLEX ? 2 : suif_c_vector_type_count(type->bare);
}

exec_value exec_part(exec_compiler *c, exec_value whole, size_t index)
{
    exec_place place = exec_place_of_value(c, whole);
    place.offset += index * whole.type->element->size;
    return exec_load(c, place, whole.type->element);
}

void exec_set_part(exec_compiler *c, exec_value whole, size_t index, exec_value part)
{
    exec_place place = exec_place_of_value(c, whole);
    place.offset += index * whole.type->element->size;
    exec_store(c, place, exec_convert(c, part, whole.type->element));
}

exec_value exec_make_complex(exec_compiler *c, const exec_type *type, exec_value real,
                             exec_value imaginary)
{
    exec_value result = exec_temporary(c, type);
    exec_set_part(c, result, 0, real);
    exec_set_part(c, result, 1, imaginary);
    return result;
}

exec_value exec_reinterpret(exec_compiler *c, exec_value value, const exec_type *type)
{
    if (type->size <= value.type->size)
        return exec_load(c, exec_place_of_value(c, value), type);
    exec_value result = exec_temporary(c, type);
    exec_clear(c, exec_place_of_value(c, result), exec_word_constant(c, type->size));
    exec_store(c, exec_place_of_value(c, result), value);
    return result;
}

/* A scalar stands for a vector of itself, or for a complex value with no imaginary part. */
static exec_value part_of(exec_compiler *c, exec_value value, size_t index, const exec_type *whole)
{
    if (value.type->kind == whole->kind)
        return exec_part(c, value, index);
    bool is_zero = whole->kind == EXEC_COMPLEX && index == 1;
    return exec_convert(c, is_zero ? exec_word_constant(c, 0) : value, whole->element);
}

exec_value exec_convert_composite(exec_compiler *c, exec_value value, const exec_type *type)
{
    bool is_splat = type->kind == EXEC_VECTOR && value.type->size != type->size;
    if (!is_splat && (value.type->kind == EXEC_VECTOR || type->kind == EXEC_VECTOR))
        return exec_reinterpret(c, value, type);
    return type->element ? exec_convert_parts(c, value, type)
                         : exec_convert(c, exec_part(c, value, 0), type);
}

exec_value exec_convert_parts(exec_compiler *c, exec_value value, const exec_type *type)
{
    exec_value result = exec_temporary(c, type);
    for (size_t i = 0; i < part_count(type); i++)
        exec_set_part(c, result, i, part_of(c, value, i, type));
    return result;
}

exec_value exec_unary_composite(exec_compiler *c, unsigned id, exec_value value,
                                const exec_type *type)
{
    if (id == SUIF_REAL_PART || id == SUIF_IMAGINARY_PART)
        return exec_convert(c, exec_part(c, value, id == SUIF_IMAGINARY_PART), type);
    if (type->kind != value.type->kind)
        return exec_refuse(c, type, "cannot take the absolute value of a complex value");
    bool conjugates = id == SUIF_BITWISE_NOT && type->kind == EXEC_COMPLEX;
    exec_value result = exec_copy(c, value);
    for (size_t i = conjugates; i < part_count(type); i++)
        exec_set_part(
            c, result, i,
            exec_unary(c, conjugates ? SUIF_NEGATE : id, exec_part(c, value, i), type->element));
    return result;
}

/* The host's compiler deals with infinities and overflow in these as the target's would. */
#define MULTIPLY_OR_DIVIDE(type)                                        \
    do {                                                                \
        type x, y;                                                      \
        memcpy(&x, exec_at(frame, action->operands[0].slot), sizeof x); \
        memcpy(&y, exec_at(frame, action->operands[1].slot), sizeof y); \
        x = action->detail == SUIF_MULTIPLY ? x * y : x / y;            \
        exec_fill(frame, action->result, &x);                           \
    } while (0)

static void multiply_or_divide(exec_frame *frame, const exec_action *action)
{
    switch (action->result.type->element->kind) {
    case EXEC_FLOAT: MULTIPLY_OR_DIVIDE(float complex); break;
    case EXEC_DOUBLE: MULTIPLY_OR_DIVIDE(double complex); break;
    default: MULTIPLY_OR_DIVIDE(long double complex); break;
    }
}

/* w * x + y * z, or their difference. */
static exec_value combine_products(exec_compiler *c, unsigned id, exec_value w, exec_value x,
                                   exec_value y, exec_value z)
{
    exec_value first = exec_binary(c, SUIF_MULTIPLY, w, x, w.type);
    return exec_binary(c, id, first, exec_binary(c, SUIF_MULTIPLY, y, z, w.type), w.type);
}

static exec_value complex_product(exec_compiler *c, unsigned id, exec_value left, exec_value right)
{
    const exec_type *type = left.type, *part = type->element;
    if (part->kind == EXEC_FLOAT || part->kind == EXEC_DOUBLE || exec_is_long_double(part)) {
        exec_action *action =
            exec_emit_action(c, multiply_or_divide, type, EXEC_VALUES(left, right));
        action->detail = id;
        return action->result;
    }
    bool divides = id == SUIF_DIVIDE;
    exec_value p = exec_part(c, left, 0), q = exec_part(c, left, 1);
    exec_value r = exec_part(c, right, 0), s = exec_part(c, right, 1);
    exec_value real = combine_products(c, divides ? SUIF_ADD : SUIF_SUBTRACT, p, r, q, s);
    exec_value imaginary = combine_products(c, divides ? SUIF_SUBTRACT : SUIF_ADD, q, r, p, s);
    if (divides) {
        exec_value norm = combine_products(c, SUIF_ADD, r, r, s, s);
        real = exec_binary(c, id, real, norm, part);
        imaginary = exec_binary(c, id, imaginary, norm, part);
    }
    return exec_make_complex(c, type, real, imaginary);
}

static exec_value binary_complex(exec_compiler *c, unsigned id, exec_value left, exec_value right,
                                 const exec_type *type)
{
    const exec_type *word = c->machine->word;
    bool compares = suif_is_comparison(id), is_product = id == SUIF_MULTIPLY || id == SUIF_DIVIDE;
    const exec_type *whole = !compares ? type : left.type->element ? left.type : right.type;
    if (id == SUIF_MULTIPLY && !left.type->element && right.type->element)
        return binary_complex(c, id, right, left, type);
    if (is_product && right.type->element) {
        left = exec_convert(c, left, type);
        return complex_product(c, id, left, right);
    }
    exec_value parts[2];
    for (size_t i = 0; i < 2; i++) {
        exec_value first = part_of(c, left, i, whole);
        parts[i] = exec_binary(c, id, first, part_of(c, right, is_product ? 0 : i, whole),
                               compares ? word : whole->element);
    }
    if (!compares)
        return exec_make_complex(c, type, parts[0], parts[1]);
    return exec_binary(c, id == SUIF_EQUAL ? SUIF_LOGICAL_AND : SUIF_LOGICAL_OR, parts[0], parts[1],
                       type);
}

exec_value exec_binary_composite(exec_compiler *c, unsigned id, exec_value left, exec_value right,
                                 const exec_type *type)
{
    if (type->kind != EXEC_VECTOR)
        return binary_complex(c, id, left, right, type);
    const exec_type *whole = left.type->element    ? left.type
                             : right.type->element ? right.type
                                                   : type;
    exec_value result = exec_temporary(c, type);
    for (size_t i = 0; i < part_count(type); i++) {
        exec_value first = part_of(c, left, i, whole);
        exec_value part = exec_binary(c, id, first, part_of(c, right, i, whole), type->element);
        if (suif_is_comparison(id))
            part = exec_unary(c, SUIF_NEGATE, part, type->element);
        exec_set_part(c, result, i, part);
    }
    return result;
}

exec_value exec_select_elements(exec_compiler *c, exec_value mask, exec_value if_true,
                                exec_value if_false)
{
    exec_value result = exec_temporary(c, if_true.type);
    for (size_t i = 0; i < part_count(mask.type); i++) {
        exec_value condition = exec_part(c, mask, i), first = exec_part(c, if_true, i);
        exec_set_part(c, result, i, exec_select(c, condition, first, exec_part(c, if_false, i)));
    }
    return result;
}
