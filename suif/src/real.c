/* Each format is computed in the host's type of that format, since computing wider and rounding
 * afterwards would round twice. */
#include "real.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

typedef enum host_type { NO_HOST_TYPE, HOST_FLOAT, HOST_DOUBLE, HOST_LONG_DOUBLE } host_type;

static host_type host_type_of(const zot_object *type)
{
    if (!suif_is_float_type(type))
        return NO_HOST_TYPE;
    switch (suif_float_type_format(type)) {
    case SUIF_FLOAT_TYPE_FORMAT_BINARY32: return HOST_FLOAT;
    case SUIF_FLOAT_TYPE_FORMAT_BINARY64: return HOST_DOUBLE;
    case SUIF_FLOAT_TYPE_FORMAT_X87: return LDBL_MANT_DIG == 64 ? HOST_LONG_DOUBLE : NO_HOST_TYPE;
    case SUIF_FLOAT_TYPE_FORMAT_BINARY128:
        return LDBL_MANT_DIG == 113 ? HOST_LONG_DOUBLE : NO_HOST_TYPE;
    default: return NO_HOST_TYPE;
    }
}

bool suif_real_parse(const zot_object *type, const char *text, long double *result)
{
    host_type host = host_type_of(type);
    locale_t plain = host ? newlocale(LC_ALL_MASK, "C", (locale_t)0) : (locale_t)0;
    if (!plain)
        return false;
    char *end;
    if (host == HOST_FLOAT)
        *result = strtof_l(text, &end, plain);
    else if (host == HOST_DOUBLE)
        *result = strtod_l(text, &end, plain);
    else
        *result = strtold_l(text, &end, plain);
    freelocale(plain);
    return end != text && !*end;
}

bool suif_real_round(const zot_object *type, long double *value)
{
    host_type host = host_type_of(type);
    if (host == HOST_FLOAT)
        *value = (float)*value;
    else if (host == HOST_DOUBLE)
        *value = (double)*value;
    return host != NO_HOST_TYPE;
}

bool suif_real_of_integer(const zot_object *type, sty_int integer, long double *result)
{
    if (sty_int_fits(integer, DBL_MANT_DIG, true)) {
        *result = (long double)sty_int_to_i64(integer);
        return suif_real_round(type, result);
    }
    sty_ion text = {0};
    sty_int_print(&text, integer, 10);
    bool parsed = suif_real_parse(type, sty_ion_text(&text), result);
    sty_ion_release(&text);
    return parsed;
}

bool suif_real_of_bits(const zot_object *type, uint64_t bits, long double *result)
{
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double real;
    } wide = {bits};
    host_type host = host_type_of(type);
    *result = host == HOST_FLOAT ? narrow.real : wide.real;
    return host == HOST_FLOAT || host == HOST_DOUBLE;
}

#define COMPUTE(type, operation, a, b)                      \
    ((operation) == SUIF_ADD        ? (type)(a) + (type)(b) \
     : (operation) == SUIF_SUBTRACT ? (type)(a) - (type)(b) \
     : (operation) == SUIF_MULTIPLY ? (type)(a) * (type)(b) \
                                    : (type)(a) / (type)(b))

bool suif_real_compute(const zot_object *type, unsigned operation, long double *value,
                       long double right)
{
    host_type host = host_type_of(type);
    if (operation == SUIF_REMAINDER)
        *value = fmodl(*value, right); /* exact, so right in every format */
    else if (host == HOST_FLOAT)
        *value = (float)COMPUTE(float, operation, *value, right);
    else if (host == HOST_DOUBLE)
        *value = (double)COMPUTE(double, operation, *value, right);
    else
        *value = COMPUTE(long double, operation, *value, right);
    return host == HOST_LONG_DOUBLE || host == HOST_FLOAT ||
           (host == HOST_DOUBLE && FLT_EVAL_METHOD != 2);
}

bool suif_real_truncate(sty_lexicon *lexicon, long double value, sty_int *result)
{
    enum { DIGIT_BITS = 32 };
    const long double radix = 4294967296.0L;
    if (!isfinite(value))
        return false;
    int places = 0;
    for (; value >= radix || value <= -radix; places++)
        value /= radix;
    *result = sty_int_small((int64_t)value);
    for (; places > 0; places--) {
        value = (value - (long double)(int64_t)value) * radix;
        if (!sty_int_compute(lexicon, STY_SHIFT_LEFT, *result, sty_int_small(DIGIT_BITS), result) ||
            !sty_int_compute(lexicon, STY_ADD, *result, sty_int_small((int64_t)value), result))
            return false;
    }
    return true;
}
