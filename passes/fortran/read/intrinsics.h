/* Intrinsic procedures: what is known of each, and how a call's arguments meet its keywords. */
#ifndef FORTRAN_INTRINSICS_H
#define FORTRAN_INTRINSICS_H

#include "typing.h"

/* How the shape of the result comes about. The category of a call follows from it. */
typedef enum fr_form {
    FR_ELEMENTAL,
    FR_SUBROUTINE,
    FR_IMPURE, /* a scalar, with side effects */
    /* Inquiries: */
    FR_INQUIRY, /* a scalar */
    FR_BOUNDS,  /* one for each dimension, or the one for DIM */
    FR_NULL,
    /* Transformations: */
    FR_SCALAR,
    FR_REDUCTION, /* a scalar, or the array less DIM */
    FR_LOCATION,  /* one for each dimension, or the array less DIM */
    FR_SHIFT,     /* that of the first argument */
    FR_MATMUL,
    FR_PACK,
    FR_RESHAPE,
    FR_SPREAD,
    FR_TRANSFER,
    FR_TRANSPOSE,
    FR_UNPACK
} fr_form;

/* What the evaluator of constants makes of a call. */
typedef enum fr_fold {
    FOLD_NONE,
    /* Of the argument's type: */
    FOLD_BIT_SIZE,
    FOLD_DIGITS,
    FOLD_EPSILON,
    FOLD_HUGE,
    FOLD_KIND,
    FOLD_MAXEXPONENT,
    FOLD_MINEXPONENT,
    FOLD_PRECISION,
    FOLD_RADIX,
    FOLD_RANGE,
    FOLD_RANK,
    FOLD_SIZEOF,
    FOLD_STORAGE_SIZE,
    FOLD_TINY,
    /* Of its shape or length: */
    FOLD_LBOUND,
    FOLD_LEN,
    FOLD_SHAPE,
    FOLD_SIZE,
    FOLD_UBOUND,
    /* Of whole values: */
    FOLD_ALL,
    FOLD_ANY,
    FOLD_COUNT,
    FOLD_DOT_PRODUCT,
    FOLD_MAXVAL,
    FOLD_MINVAL,
    FOLD_PRODUCT,
    FOLD_RESHAPE,
    FOLD_SUM,
    /* Of each element: */
    FOLD_ABS,
    FOLD_ADJUSTL,
    FOLD_AINT,
    FOLD_ANINT,
    FOLD_ATAN,
    FOLD_BTEST,
    FOLD_CEILING,
    FOLD_CHAR,
    FOLD_CONVERT,
    FOLD_DIM,
    FOLD_EXP,
    FOLD_FLOOR,
    FOLD_IAND,
    FOLD_IBCLR,
    FOLD_IBITS,
    FOLD_IBSET,
    FOLD_ICHAR,
    FOLD_IEOR,
    FOLD_INDEX,
    FOLD_IOR,
    FOLD_ISHFT,
    FOLD_LEN_TRIM,
    FOLD_LOG,
    FOLD_LOG10,
    FOLD_MAX,
    FOLD_MERGE,
    FOLD_MIN,
    FOLD_MOD,
    FOLD_MODULO,
    FOLD_NOT,
    FOLD_REPEAT,
    FOLD_SCAN,
    FOLD_SELECTED_CHAR_KIND,
    FOLD_SELECTED_INT_KIND,
    FOLD_SELECTED_REAL_KIND,
    FOLD_SIGN,
    FOLD_SQRT,
    FOLD_TRIM,
    FOLD_VERIFY
} fr_fold;

typedef struct fr_intrinsic {
    const char *name;
    /* Each is `keyword:letters`. The letters are the types that it may have: `i`nteger, `r`eal,
     * complex (`z`), `l`ogical and `c`haracter, or any if there is none of these. `a` asks for an
     * array, `s` for a scalar, and `p` keeps a pointer as it is. `?` makes it optional, and `+`
     * lets more like it follow. */
    const char *formals;
    /* The result's scalar type. A letter as above, with any kind or length; a KIND argument
     * prevails. Or that of the first argument (`=`), of the second (`2`), of an operation on all
     * (`+`), of the first one's real part (`|`), or as for REAL (`R`) or COMPLEX (`Z`). */
    const char *result;
    fr_form form;
    fr_fold fold;
} fr_intrinsic;

/* intrinsic_table.c. NULL if there is none. */

const fr_intrinsic *fr_find_intrinsic(const char *name, bool is_function);

/* intrinsics.c */

enum { FR_MAX_FORMALS = 6 };

typedef struct fr_formal {
    const char *keyword, *letters; /* in the table; they end at a colon and at a blank */
    const zot_object *value;       /* its argument, or NULL */
} fr_formal;

/* The arguments of a call, by their places. */
typedef struct fr_signature {
    const fr_intrinsic *intrinsic;
    unsigned count, next;
    fr_formal formals[FR_MAX_FORMALS];
} fr_signature;

fr_signature fr_signature_of(const fr_intrinsic *intrinsic);
/* Places the next argument, whose keyword may be NULL or empty. NULL if it has no free place. */
const fr_formal *fr_place_argument(fr_signature *signature, const char *keyword,
                                   const zot_object *value);
/* The argument of that keyword, or NULL. */
const zot_object *fr_argument(const fr_signature *signature, const char *keyword);
zot_object *fr_intrinsic_call(fr_reader *r, fr_invocation *call, const fr_intrinsic *intrinsic);

/* intrinsic_results.c: the type of a call whose arguments are checked. */

zot_object *fr_intrinsic_result(fr_reader *r, const fr_invocation *call,
                                const fr_signature *signature);

#endif
