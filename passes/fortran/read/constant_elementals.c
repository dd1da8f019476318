/* Intrinsics on the scalars of constant expressions: strings, bits and numbers. */
#include "constants.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool is_found(fr_fold fold, fr_datum string, fr_datum sought, int64_t at)
{
    if (fold == FOLD_INDEX)
        return at + sought.integer <= string.integer &&
               memcmp(string.text + at, sought.text, (size_t)sought.integer) == 0;
    return at < string.integer &&
           !memchr(sought.text, string.text[at], (size_t)sought.integer) == (fold == FOLD_VERIFY);
}

static int64_t search(fr_fold fold, const fr_datum *x)
{
    for (int64_t i = 0; i <= x[0].integer; i++) {
        int64_t at = x[2].integer ? x[0].integer - i : i;
        if (is_found(fold, x[0], x[1], at))
            return at + 1;
    }
    return 0;
}

static bool repeat(fr_evaluator *e, fr_datum string, int64_t copies, fr_datum *result)
{
    int64_t length;
    char *text = __builtin_mul_overflow(string.integer, copies, &length)
                     ? NULL
                     : fr_new_string(e, length, result);
    for (int64_t i = 0; text && i < length; i++)
        text[i] = string.text[i % string.integer];
    return text != NULL;
}

static int64_t select_char_kind(fr_datum name)
{
    static const struct {
        const char *name;
        int kind;
    } sets[] = {{"ascii", 1}, {"default", 1}, {"iso_10646", 4}};
    for (size_t i = 0; i < STY_COUNT(sets); i++)
        if (strlen(sets[i].name) == (size_t)name.integer &&
            strncasecmp(sets[i].name, name.text, (size_t)name.integer) == 0)
            return sets[i].kind;
    return -1;
}

static bool fold_string(fr_evaluator *e, fr_fold fold, const fr_datum *x, fr_datum *result)
{
    *result = x[0];
    switch (fold) {
    case FOLD_REPEAT: return repeat(e, x[0], x[1].integer, result);
    case FOLD_ICHAR:
        *result = fr_integer_datum(x[0].integer > 0 ? (unsigned char)x[0].text[0] : 0);
        return x[0].integer == 1;
    case FOLD_ADJUSTL:
        for (; result->integer > 0 && result->text[0] == ' '; result->integer--)
            result->text++;
        return fr_coerce(e, result, suif_f_character(e->r->file_set, x[0].integer));
    case FOLD_SELECTED_CHAR_KIND:
    case FOLD_TRIM:
    case FOLD_LEN_TRIM:
        while (result->integer > 0 && result->text[result->integer - 1] == ' ')
            result->integer--;
        if (fold != FOLD_TRIM)
            *result = fr_integer_datum(fold == FOLD_LEN_TRIM ? result->integer
                                                             : select_char_kind(*result));
        return true;
    default: *result = fr_integer_datum(search(fold, x)); return true;
    }
}

static bool fold_bits(fr_fold fold, const fr_datum *x, unsigned kind, int64_t *result)
{
    int64_t width = (int64_t)kind * 8, at = x[1].integer, length = x[2].integer;
    if (kind > 8 || at <= -64 || at >= 64 || (at < 0 && fold != FOLD_ISHFT) || length < 0 ||
        length >= 64)
        return false;
    uint64_t bits = (uint64_t)x[0].integer, all = UINT64_MAX >> (64 - width);
    switch (fold) {
    case FOLD_BTEST: bits = bits >> at & 1; break;
    case FOLD_IBCLR: bits &= ~((uint64_t)1 << at); break;
    case FOLD_IBSET: bits |= (uint64_t)1 << at; break;
    case FOLD_IBITS: bits = bits >> at & (((uint64_t)1 << length) - 1); break;
    default: bits = at < 0 ? (bits & all) >> -at : bits << at;
    }
    *result = (int64_t)(bits >> (width - 1) & 1 ? bits | ~all : bits & all);
    return true;
}

static bool fold_integer(fr_fold fold, const fr_datum *x, unsigned kind, int64_t *result)
{
    int64_t a = x[0].integer, b = x[1].integer;
    if (a == INT64_MIN || x[1].category == SUIF_F_REAL)
        return false;
    switch (fold) {
    case FOLD_ABS:
    case FOLD_SIGN: *result = (a < 0) != (b < 0) ? -a : a; return true;
    case FOLD_DIM: return !__builtin_sub_overflow(a, a > b ? b : a, result);
    case FOLD_IAND: *result = a & b; return true;
    case FOLD_IEOR: *result = a ^ b; return true;
    case FOLD_IOR: *result = a | b; return true;
    case FOLD_NOT: *result = ~a; return true;
    case FOLD_MOD:
    case FOLD_MODULO:
        *result = b ? a % b : 0;
        if (fold == FOLD_MODULO && *result != 0 && (a < 0) != (b < 0))
            *result += b;
        return b != 0;
    default: return fold_bits(fold, x, kind, result);
    }
}

/* Not a number if it is not known. */
static double fold_real(fr_fold fold, const fr_datum *x)
{
    double a = x[0].real, b = x[1].category == SUIF_F_REAL ? x[1].real : NAN;
    switch (fold) {
    case FOLD_ABS: return fabs(a);
    case FOLD_AINT: return trunc(a);
    case FOLD_ANINT: return round(a);
    case FOLD_ATAN: return x[1].category ? NAN : atan(a);
    case FOLD_CEILING: return ceil(a);
    case FOLD_DIM: return fdim(a, b);
    case FOLD_EXP: return exp(a);
    case FOLD_FLOOR: return floor(a);
    case FOLD_LOG: return log(a);
    case FOLD_LOG10: return log10(a);
    case FOLD_MOD: return fmod(a, b);
    case FOLD_MODULO: return fmod(a, b) + (fmod(a, b) != 0 && (a < 0) != (b < 0) ? b : 0);
    case FOLD_SIGN: return b == 0 || isnan(b) ? NAN : copysign(a, b);
    case FOLD_SQRT: return sqrt(a);
    default: return NAN;
    }
}

bool fr_fold_element(fr_evaluator *e, fr_fold fold, const fr_datum *x, unsigned kind,
                     fr_datum *result)
{
    if (fold == FOLD_CONVERT || fold == FOLD_MERGE) {
        *result = x[fold == FOLD_MERGE && !x[2].integer];
        return true;
    }
    if (fold == FOLD_CHAR) {
        char *text = fr_new_string(e, 1, result);
        if (text)
            text[0] = (char)x[0].integer;
        return text != NULL;
    }
    switch (x[0].category) {
    case SUIF_F_CHARACTER: return fold_string(e, fold, x, result);
    case SUIF_F_REAL: *result = fr_real_datum(fold_real(fold, x)); return true;
    default: *result = fr_integer_datum(0); return fold_integer(fold, x, kind, &result->integer);
    }
}
