/* Conversions and operators on the scalars of constant expressions. */
#include "constants.h"

#include <math.h>
#include <string.h>

char *fr_new_string(fr_evaluator *e, int64_t length, fr_datum *string)
{
    if (length < 0 || length / 16 > e->budget)
        return NULL;
    e->budget -= length / 16;
    char *text = memset(sty_pool_alloc(&e->pool, (size_t)length + 1), ' ', (size_t)length);
    *string = (fr_datum){.category = SUIF_F_CHARACTER, .integer = length, .text = text};
    return text;
}

static bool coerce_string(fr_evaluator *e, fr_datum *string, int64_t length)
{
    fr_datum given = *string;
    if (length <= given.integer) {
        string->integer = length < 0 ? given.integer : length;
        return true;
    }
    char *text = fr_new_string(e, length, string);
    return text && memcpy(text, given.text, (size_t)given.integer);
}

static double real_of(fr_datum number)
{
    return number.category == SUIF_F_REAL ? number.real : (double)number.integer;
}

bool fr_coerce(fr_evaluator *e, fr_datum *datum, const zot_object *type)
{
    suif_f_category category = suif_f_category_of(type);
    unsigned kind = suif_f_kind_of(type);
    if (category == SUIF_F_CHARACTER || datum->category == SUIF_F_CHARACTER)
        return category == datum->category && coerce_string(e, datum, fr_length_of(type));
    switch (category) {
    case SUIF_F_LOGICAL: *datum = fr_logical_datum(datum->integer != 0); return true;
    case SUIF_F_REAL:
        *datum = fr_real_datum(kind == 4 ? (float)real_of(*datum) : real_of(*datum));
        return kind <= 8 && isfinite(datum->real);
    case SUIF_F_INTEGER:
        if (datum->category == SUIF_F_REAL && !(fabs(datum->real) < 0x1p63))
            return false;
        *datum = fr_integer_datum(datum->category == SUIF_F_REAL ? (int64_t)datum->real
                                                                 : datum->integer);
        return kind >= 8 || (datum->integer >= -((int64_t)1 << (kind * 8 - 1)) &&
                             datum->integer < (int64_t)1 << (kind * 8 - 1));
    default: return false;
    }
}

int fr_compare(fr_datum a, fr_datum b)
{
    if (a.category == SUIF_F_REAL || b.category == SUIF_F_REAL)
        return (real_of(a) > real_of(b)) - (real_of(a) < real_of(b));
    if (a.category != SUIF_F_CHARACTER)
        return (a.integer > b.integer) - (a.integer < b.integer);
    int order = 0;
    for (int64_t i = 0; order == 0 && (i < a.integer || i < b.integer); i++)
        order = (i < a.integer ? (unsigned char)a.text[i] : ' ') -
                (i < b.integer ? (unsigned char)b.text[i] : ' ');
    return order;
}

static bool integer_power(int64_t base, int64_t exponent, int64_t *result)
{
    if (base >= -1 && base <= 1) {
        *result = exponent == 0 ? 1 : exponent % 2 ? base : base * base;
        return base != 0 || exponent >= 0;
    }
    for (*result = exponent >= 0; exponent > 0; exponent--)
        if (__builtin_mul_overflow(*result, base, result))
            return false;
    return true;
}

static bool integer_arithmetic(suif_f_operation_operator_kind operation, int64_t a, int64_t b,
                               int64_t *result)
{
    switch (operation) {
    case SUIF_F_OPERATION_OPERATOR_ADD: return !__builtin_add_overflow(a, b, result);
    case SUIF_F_OPERATION_OPERATOR_SUBTRACT: return !__builtin_sub_overflow(a, b, result);
    case SUIF_F_OPERATION_OPERATOR_MULTIPLY: return !__builtin_mul_overflow(a, b, result);
    case SUIF_F_OPERATION_OPERATOR_POWER: return integer_power(a, b, result);
    default:
        if (b == 0 || (a == INT64_MIN && b == -1))
            return false;
        *result = a / b;
        return true;
    }
}

static double real_arithmetic(suif_f_operation_operator_kind operation, double a, double b)
{
    switch (operation) {
    case SUIF_F_OPERATION_OPERATOR_ADD: return a + b;
    case SUIF_F_OPERATION_OPERATOR_SUBTRACT: return a - b;
    case SUIF_F_OPERATION_OPERATOR_MULTIPLY: return a * b;
    case SUIF_F_OPERATION_OPERATOR_POWER: return pow(a, b);
    default: return a / b;
    }
}

static bool holds(suif_f_operation_operator_kind operation, fr_datum a, fr_datum b)
{
    int order = fr_compare(a, b);
    switch (operation) {
    case SUIF_F_OPERATION_OPERATOR_LESS: return order < 0;
    case SUIF_F_OPERATION_OPERATOR_LESS_EQUAL: return order <= 0;
    case SUIF_F_OPERATION_OPERATOR_GREATER: return order > 0;
    case SUIF_F_OPERATION_OPERATOR_GREATER_EQUAL: return order >= 0;
    case SUIF_F_OPERATION_OPERATOR_AND: return a.integer && b.integer;
    case SUIF_F_OPERATION_OPERATOR_OR: return a.integer || b.integer;
    case SUIF_F_OPERATION_OPERATOR_NOT: return !b.integer;
    case SUIF_F_OPERATION_OPERATOR_EQUAL:
    case SUIF_F_OPERATION_OPERATOR_EQUIVALENT: return order == 0;
    default: return order != 0;
    }
}

bool fr_operate(fr_evaluator *e, suif_f_operation_operator_kind operation, fr_datum a, fr_datum b,
                fr_datum *result)
{
    if (operation == SUIF_F_OPERATION_OPERATOR_CONCATENATE) {
        char *text = fr_new_string(e, a.integer + b.integer, result);
        return text && memcpy(text, a.text, (size_t)a.integer) &&
               memcpy(text + a.integer, b.text, (size_t)b.integer);
    }
    if (operation > SUIF_F_OPERATION_OPERATOR_POWER) {
        *result = fr_logical_datum(holds(operation, a, b));
    } else if (a.category == SUIF_F_REAL || b.category == SUIF_F_REAL) {
        *result = fr_real_datum(real_arithmetic(operation, real_of(a), real_of(b)));
    } else {
        *result = fr_integer_datum(0);
        return integer_arithmetic(operation, a.integer, b.integer, &result->integer);
    }
    return true;
}
