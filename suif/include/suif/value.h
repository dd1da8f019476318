/* What each operation of Standard SUIF means, on scalar values.
 *
 * Integers wrap to their type's width, and reals are rounded to their format. An operation returns
 * false, with no report, if its result is undefined or cannot be computed exactly on this machine;
 * its result is then not to be used. Operations are named by their zot_id, such as SUIF_ADD. */
#ifndef SUIF_VALUE_H
#define SUIF_VALUE_H

#include <suif/classes.h>

#pragma GCC visibility push(default)

typedef struct suif_value {
    const zot_object *type; /* bare */
    sty_int integer;        /* of an integral type or a pointer */
    long double real, imaginary;
} suif_value;

/* The integer, converted to any scalar type. */
bool suif_value_of_integer(const zot_object *type, sty_int integer, suif_value *result);
/* A real in the notation of a `load_constant_instruction`, of a floating or complex type. */
bool suif_value_of_text(const zot_object *type, const char *text, suif_value *result);
/* The value of a `load_constant_instruction` or a `constant_value_block`. */
bool suif_value_of_constant(const zot_object *constant, suif_value *result);
bool suif_value_is_zero(const suif_value *value);

/* Each of these replaces `value`, its first operand, by a result of that type. */
bool suif_value_convert(suif_value *value, const zot_object *type);
bool suif_value_unary(unsigned operation, suif_value *value, const zot_object *type);
bool suif_value_binary(unsigned operation, suif_value *value, const suif_value *right,
                       const zot_object *type);

#pragma GCC visibility pop
#endif
