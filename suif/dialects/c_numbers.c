/* Integer and floating constants (C11 6.4.4), with GCC's binary, imaginary and extended forms. */
#include <suif/c_literals.h>
#include <suif/c_types.h>

#include "../src/target.h"
#include "c_digits.h"

/* What is left of a token. */
typedef struct span {
    const char *at, *end;
} span;

static bool fail(suif_c_number *out, const char *message)
{
    out->error = message;
    return false;
}

static bool is_letter(char c, char lower)
{
    return (c | 0x20) == lower;
}

static bool take_letter(span *rest, char lower)
{
    if (rest->at == rest->end || !is_letter(*rest->at, lower))
        return false;
    rest->at++;
    return true;
}

static bool take_char(span *rest, char c)
{
    if (rest->at == rest->end || *rest->at != c)
        return false;
    rest->at++;
    return true;
}

static bool take_imaginary(span *rest)
{
    return take_letter(rest, 'i') || take_letter(rest, 'j');
}

static size_t take_digits(span *rest, unsigned base)
{
    const char *start = rest->at;
    while (rest->at < rest->end && suif_c_digit_value(*rest->at) < base)
        rest->at++;
    return (size_t)(rest->at - start);
}

typedef struct integer_suffix {
    bool is_unsigned, is_imaginary;
    int longs;
} integer_suffix;

static bool read_integer_suffix(span rest, integer_suffix *suffix)
{
    while (rest.at < rest.end) {
        if (!suffix->is_unsigned && take_letter(&rest, 'u'))
            suffix->is_unsigned = true;
        else if (!suffix->is_imaginary && take_imaginary(&rest))
            suffix->is_imaginary = true;
        else if (!suffix->longs && take_letter(&rest, 'l'))
            suffix->longs = take_char(&rest, rest.at[-1]) ? 2 : 1;
        else
            return false;
    }
    return true;
}

static zot_object *integer_type(zot_object *file_set, sty_int value, integer_suffix suffix,
                                bool is_decimal)
{
    for (int name = SUIF_TYPE_INT + 2 * suffix.longs; name <= SUIF_TYPE_UNSIGNED_LONG_LONG;
         name++) {
        zot_object *type = suif_c_type(file_set, (suif_c_type_name)name);
        bool is_signed = suif_integer_type_is_signed(type);
        if (!sty_int_fits(value, (unsigned)pyg_data_type_bit_size(type), is_signed))
            continue;
        if (is_signed ? !suffix.is_unsigned : suffix.is_unsigned || !is_decimal)
            return type;
        /* A decimal past `long long` stays signed where GCC has a wider type. */
        if (name == SUIF_TYPE_UNSIGNED_LONG_LONG)
            return suif_target_pointer_size(suif_target_of(file_set)) >= 64
                       ? suif_c_type(file_set, SUIF_TYPE_INT128)
                       : type;
    }
    return NULL;
}

static bool read_integer(zot_object *file_set, span digits, unsigned base, span rest,
                         suif_c_number *out)
{
    sty_lexicon *lexicon = zot_lexicon(zot_context_of(file_set));
    size_t size = (size_t)(digits.end - digits.at);
    integer_suffix suffix = {0};
    if (size == 0)
        return fail(out, "number has no digits");
    if (take_digits(&(span){digits.at, digits.end}, base) != size)
        return fail(out, base == 8 ? "invalid digit in octal constant"
                                   : "invalid digit in binary constant");
    if (!read_integer_suffix(rest, &suffix))
        return fail(out, "invalid suffix on integer constant");
    if (!sty_int_parse(lexicon, digits.at, size, base, &out->value))
        return fail(out, "integer constant is too large for any type");
    /* GCC only warns, and keeps the low bits. */
    out->value = sty_int_wrap(lexicon, out->value, 64, false);
    if (!(out->type = integer_type(file_set, out->value, suffix, base == 10)))
        return fail(out, "integer constant is too large for any type");
    if (suffix.is_imaginary) {
        sty_ion text = {0};
        sty_int_print(&text, out->value, 10);
        out->text = sty_intern_bytes(lexicon, text.bytes, text.size);
        sty_ion_release(&text);
        out->value = sty_int_small(0);
        out->type = suif_complex_of(file_set, out->type);
    }
    return true;
}

static zot_object *real_type(zot_object *file_set, span suffix)
{
    static const struct {
        const char *lower, *upper, *type;
    } extended[] = {
        {"f16", "F16", "_Float16"},    {"f32", "F32", "_Float32"},    {"f64", "F64", "_Float64"},
        {"f128", "F128", "_Float128"}, {"f32x", "F32x", "_Float32x"}, {"f64x", "F64x", "_Float64x"},
        {"w", "W", "__float80"},       {"q", "Q", "__float128"},      {"bf16", "BF16", "__bf16"},
        {"df", "DF", "_Decimal32"},    {"dd", "DD", "_Decimal64"},    {"dl", "DL", "_Decimal128"}};
    size_t size = (size_t)(suffix.end - suffix.at);
    if (size == 0 || (size == 1 && is_letter(*suffix.at, 'd')))
        return suif_c_type(file_set, SUIF_TYPE_DOUBLE);
    if (size == 1 && is_letter(*suffix.at, 'f'))
        return suif_c_type(file_set, SUIF_TYPE_FLOAT);
    if (size == 1 && is_letter(*suffix.at, 'l'))
        return suif_c_type(file_set, SUIF_TYPE_LONG_DOUBLE);
    for (size_t i = 0; i < STY_COUNT(extended); i++)
        if (strlen(extended[i].lower) == size && (memcmp(extended[i].lower, suffix.at, size) == 0 ||
                                                  memcmp(extended[i].upper, suffix.at, size) == 0))
            return suif_c_extended_float(file_set, extended[i].type);
    return NULL;
}

/* `rest` follows the `digits` before the point of the token at `start`. */
static bool read_real(zot_object *file_set, const char *start, size_t digits, unsigned base,
                      span rest, suif_c_number *out)
{
    if (take_char(&rest, '.'))
        digits += take_digits(&rest, base);
    if (digits == 0)
        return fail(out, "number has no digits");
    if (take_letter(&rest, base == 16 ? 'p' : 'e')) {
        if (!take_char(&rest, '+'))
            take_char(&rest, '-');
        if (!take_digits(&rest, 10))
            return fail(out, "exponent has no digits");
    } else if (base == 16) {
        return fail(out, "hexadecimal floating constant needs an exponent");
    }
    out->text =
        sty_intern_bytes(zot_lexicon(zot_context_of(file_set)), start, (size_t)(rest.at - start));
    bool is_imaginary = take_imaginary(&rest);
    if (!is_imaginary && rest.at < rest.end && take_imaginary(&(span){rest.end - 1, rest.end})) {
        is_imaginary = true;
        rest.end--;
    }
    out->type = real_type(file_set, rest);
    if (!out->type)
        return fail(out, "invalid suffix on floating constant");
    if (is_imaginary)
        out->type = suif_complex_of(file_set, out->type);
    return true;
}

bool suif_c_read_number(zot_object *file_set, const char *text, size_t size, suif_c_number *out)
{
    *out = (suif_c_number){0};
    span rest = {text, text + size};
    unsigned base = 10;
    if (size > 1 && text[0] == '0' && (is_letter(text[1], 'x') || is_letter(text[1], 'b'))) {
        base = is_letter(text[1], 'x') ? 16 : 2;
        rest.at += 2;
    }
    const char *first = rest.at;
    size_t digits = take_digits(&rest, base == 16 ? 16 : 10);
    if (base != 2 && rest.at < rest.end &&
        (*rest.at == '.' || is_letter(*rest.at, base == 16 ? 'p' : 'e')))
        return read_real(file_set, text, digits, base, rest, out);
    if (base == 10 && digits && *first == '0')
        base = 8;
    return read_integer(file_set, (span){first, rest.at}, base, rest, out);
}
