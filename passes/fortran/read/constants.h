/* The evaluator of constant expressions. It serves kinds, bounds and lengths, and changes no
 * expression. What it cannot compute exactly is not known: complex values, reals wider than double
 * precision, integers wider than 64 bits, and whatever overflows. */
#ifndef FORTRAN_CONSTANTS_H
#define FORTRAN_CONSTANTS_H

#include "intrinsics.h"

typedef struct fr_datum {
    suif_f_category category;
    union {
        int64_t integer; /* a logical too, and the length of a string */
        double real;
    };
    const char *text;
} fr_datum;

/* Its elements are in the order of storage. */
typedef struct fr_value {
    fr_shape shape;
    size_t count;
    fr_datum *data;
} fr_value;

typedef struct fr_index {
    const zot_object *symbol;
    int64_t value;
    const struct fr_index *outer;
} fr_index;

typedef struct fr_evaluator {
    fr_reader *r;
    sty_pool pool;
    const fr_index *indices; /* of the implied DOs that are running */
    int64_t budget;          /* it ends definitions that are circular or huge */
    unsigned depth;
} fr_evaluator;

static inline fr_datum fr_integer_datum(int64_t integer)
{
    return (fr_datum){.category = SUIF_F_INTEGER, .integer = integer};
}
static inline fr_datum fr_logical_datum(bool holds)
{
    return (fr_datum){.category = SUIF_F_LOGICAL, .integer = holds};
}
static inline fr_datum fr_real_datum(double real)
{
    return (fr_datum){.category = SUIF_F_REAL, .real = real};
}
/* An element; a scalar is every element. */
static inline fr_datum fr_datum_at(const fr_value *value, size_t index)
{
    return value->data[value->shape.rank ? index : 0];
}

/* constants.c. Here and below, false means that the value is not known. */

bool fr_compute(fr_evaluator *e, const zot_object *instruction, fr_value *value);
bool fr_compute_integer(fr_evaluator *e, const zot_object *instruction, int64_t *value);
/* Makes room for a value of that shape. */
bool fr_new_value(fr_evaluator *e, fr_shape shape, fr_value *value);
/* The same, for an elemental operation on these. */
bool fr_new_result(fr_evaluator *e, const fr_value *operands, size_t count, fr_value *value);

/* constant_scalars.c */

/* Makes `string` one of blanks, and gives its bytes; or NULL. */
char *fr_new_string(fr_evaluator *e, int64_t length, fr_datum *string);
/* As an assignment to the scalar type would. */
bool fr_coerce(fr_evaluator *e, fr_datum *datum, const zot_object *type);
/* Negative, zero or positive, for two numbers or two strings. */
int fr_compare(fr_datum a, fr_datum b);
/* The result is still to be coerced. */
bool fr_operate(fr_evaluator *e, suif_f_operation_operator_kind operation, fr_datum a, fr_datum b,
                fr_datum *result);

/* constant_intrinsics.c and constant_elementals.c */

bool fr_fold_intrinsic(fr_evaluator *e, const zot_object *call, fr_value *value);
/* One element of a call. `x` has its arguments by their places; an absent one has no category. */
bool fr_fold_element(fr_evaluator *e, fr_fold fold, const fr_datum *x, unsigned kind,
                     fr_datum *result);

#endif
