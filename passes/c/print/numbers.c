/* Constants of scalar types, printed so that they read back with the same value and type. */
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

#include <stdlib.h>
#include <suif/c_literals.h>

static bool is_negative(sty_int value)
{
    return sty_int_compare(value, sty_int_small(0)) < 0;
}

static sty_int compute(cp_printer *p, sty_int_operator op, sty_int a, int64_t b)
{
    sty_int result = {0};
    sty_int_compute(p->lexicon, op, a, sty_int_small(b), &result);
    return result;
}

static bool holds(const zot_object *type, sty_int value)
{
    return sty_int_fits(value, (unsigned)pyg_data_type_bit_size(type), suif_type_is_signed(type));
}

/* No literal is negative, and none is the magnitude of a type's least value. */
static void print_literal(cp_printer *p, sty_int value, const zot_object *type, const char *suffix,
                          cp_context context)
{
    if (!is_negative(value)) {
        sty_int_print(p->out, value, 10);
        cp_put(p, suffix);
        return;
    }
    bool is_least = !holds(type, compute(p, STY_MULTIPLY, value, -1));
    cp_level level = is_least ? CP_ADDITIVE : CP_UNARY;
    cp_open(p, context, level);
    cp_print_prefix(p, "-");
    sty_int_print(p->out, compute(p, STY_MULTIPLY, compute(p, STY_ADD, value, is_least), -1), 10);
    cp_put(p, suffix);
    if (is_least)
        cp_put(p, " - 1");
    cp_close(p, context, level);
}

static void print_wide(cp_printer *p, sty_int value, const zot_object *type, cp_context context)
{
    cp_open(p, context, CP_CAST);
    cp_print_cast_prefix(p, type);
    if (sty_int_fits(value, 64, is_negative(value)))
        cp_print_number(p, value, CP_BELOW(CP_CAST));
    else
        sty_print(p->out, "(((unsigned __int128)0x%llxULL << 64) | 0x%llxULL)",
                  (unsigned long long)sty_int_low_bits(compute(p, STY_SHIFT_RIGHT, value, 64)),
                  (unsigned long long)sty_int_low_bits(value));
    cp_close(p, context, CP_CAST);
}

void cp_print_number(cp_printer *p, sty_int value, cp_context context)
{
    const zot_object *plain = suif_c_type(p->file_set, SUIF_TYPE_INT);
    if (sty_int_fits(value, 64, true))
        print_literal(p, value,
                      holds(plain, value) ? plain : suif_c_type(p->file_set, SUIF_TYPE_LONG_LONG),
                      "", context);
    else if (sty_int_fits(value, 64, false))
        print_literal(p, value, NULL, "U", context);
    else
        print_wide(p, value,
                   suif_c_type(p->file_set,
                               is_negative(value) ? SUIF_TYPE_INT128 : SUIF_TYPE_UNSIGNED_INT128),
                   context);
}

static void print_integer(cp_printer *p, const cp_constant *constant, bool is_converted,
                          cp_context context)
{
    static const char *const suffixes[] = {"", "U", "L", "UL", "LL", "ULL"};
    const zot_object *type = suif_bare_type(constant->type);
    sty_int value = constant->value;
    if (zot_id(type) == SUIF_INTEGER_TYPE)
        cp_c_scalar(p, type); /* which refuses one that is too wide */
    if (suif_is_boolean_type(type))
        value = sty_int_small(!sty_int_equal(value, sty_int_small(0)));
    else if (pyg_data_type_bit_size(type) > 0 && !holds(type, value))
        value = sty_int_wrap(p->lexicon, value, (unsigned)pyg_data_type_bit_size(type),
                             suif_type_is_signed(type));
    if (is_converted) {
        cp_print_number(p, value, context);
        return;
    }
    type = suif_bare_type(suif_c_promote(p->file_set, (zot_object *)type));
    for (unsigned i = 0; i < STY_COUNT(suffixes); i++) {
        const zot_object *candidate = suif_c_type(p->file_set, SUIF_TYPE_INT + i);
        if (type == candidate ||
            (!*pyg_sto_name(type) && pyg_data_type_bit_size(type) == suif_type_size(candidate) &&
             suif_type_is_signed(type) == suif_type_is_signed(candidate))) {
            print_literal(p, value, type, suffixes[i], context);
            return;
        }
    }
    print_wide(p, value, constant->type, context);
}

typedef struct float_spelling {
    const char *name, *literal, *builtin;
} float_spelling;

static const float_spelling *spelling_of(cp_printer *p, const zot_object *type,
                                         const zot_object *where)
{
    static const float_spelling spellings[] = {
        {"double", "", ""},
        {"float", "f", "f"},
        {"long double", "L", "l"},
        {"_Float16", "f16", "f16"},
        {"_Float32", "f32", "f32"},
        {"_Float64", "f64", "f64"},
        {"_Float128", "f128", "f128"},
        {"_Float32x", "f32x", "f32x"},
        {"_Float64x", "f64x", "f64x"},
        {"__float80", "w", "l"},
        {"__float128", "q", "q"},
        {"_Decimal32", "df", "d32"},
        {"_Decimal64", "dd", "d64"},
        {"_Decimal128", "dl", "d128"},
    };
    const char *name = pyg_sto_name(cp_c_scalar(p, type));
    for (size_t i = 0; i < STY_COUNT(spellings); i++)
        if (strcmp(spellings[i].name, name) == 0)
            return &spellings[i];
    cp_refuse(p, where, "C has no literals of its type");
    return spellings;
}

const char *cp_builtin_suffix(cp_printer *p, const zot_object *type, const zot_object *where)
{
    return spelling_of(p, type, where)->builtin;
}

static void print_digits(cp_printer *p, const cp_constant *constant, const char *text,
                         const char *suffix)
{
    bool is_hex = text[0] == '0' && (text[1] | 0x20) == 'x';
    char *end = NULL;
    (void)strtold(text, &end);
    if (*end || !(*text == '.' || (*text >= '0' && *text <= '9')))
        cp_refuse(p, constant->where, "its text is not a number");
    cp_put(p, text);
    if (!strpbrk(text, is_hex ? "pP" : ".eE"))
        cp_put(p, is_hex ? "p0" : ".0");
    cp_put(p, suffix);
}

static void print_real(cp_printer *p, const cp_constant *constant, const char *text,
                       cp_context context)
{
    bool is_imaginary = suif_is_complex_type(suif_bare_type(constant->type));
    const zot_object *type = is_imaginary ? suif_type_element(constant->type) : constant->type;
    const char *digits = text + (*text == '-');
    bool is_special = strcmp(digits, "inf") == 0 || strcmp(digits, "nan") == 0;
    if (is_imaginary && suif_type_is_integral(type)) {
        cp_constant part = {.where = constant->where, .type = type};
        if (!sty_int_parse(p->lexicon, text, strlen(text), 10, &part.value))
            cp_refuse(p, constant->where, "its text is not a number");
        print_integer(p, &part, false, context);
        cp_char(p, 'i');
        return;
    }
    const float_spelling *spelling = spelling_of(p, type, constant->where);
    /* `-2.0i` would have a real part of -0.0. */
    bool is_built = is_imaginary && (is_special || digits != text);
    cp_level level = digits != text && !is_built ? CP_UNARY : CP_POSTFIX;
    cp_open(p, context, level);
    if (is_built)
        sty_print(p->out, "__builtin_complex(0.0%s, ", spelling->literal);
    if (digits != text)
        cp_print_prefix(p, "-");
    if (is_special)
        sty_print(p->out, "__builtin_%s%s(%s)", digits, spelling->builtin,
                  *digits == 'n' ? "\"\"" : "");
    else
        print_digits(p, constant, digits, spelling->literal);
    if (is_imaginary)
        cp_char(p, is_built ? ')' : 'i');
    cp_close(p, context, level);
}

static sty_int bit_range(cp_printer *p, sty_int bits, unsigned first, unsigned count)
{
    return sty_int_wrap(p->lexicon, compute(p, STY_SHIFT_RIGHT, bits, first), count, false);
}

/* Binary floating point, exactly: as a hexadecimal integer times a power of two. */
static void print_float_bits(cp_printer *p, const cp_constant *constant, cp_context context)
{
    static const struct {
        unsigned exponent, fraction, explicit_one;
    } formats[] = {{5, 10, 0}, {8, 7, 0}, {8, 23, 0}, {11, 52, 0}, {15, 63, 1}, {15, 112, 0}};
    size_t index = suif_float_type_format(suif_bare_type(constant->type));
    if (index >= STY_COUNT(formats)) {
        cp_refuse(p, constant->where, "its format can only be given as text");
        return;
    }
    unsigned width = formats[index].fraction, low = width + formats[index].explicit_one;
    int64_t top = ((int64_t)1 << formats[index].exponent) - 1;
    int64_t exponent = sty_int_to_i64(bit_range(p, constant->value, low, formats[index].exponent));
    sty_int fraction = bit_range(p, constant->value, 0, width);
    bool has_sign = sty_int_to_i64(bit_range(p, constant->value, low + formats[index].exponent, 1));
    if (exponent == top && !sty_int_equal(fraction, sty_int_small(0))) {
        bool is_quiet = sty_int_to_i64(bit_range(p, fraction, width - 1, 1));
        cp_open(p, context, has_sign ? CP_UNARY : CP_POSTFIX);
        if (has_sign)
            cp_print_prefix(p, "-");
        sty_print(p->out, "__builtin_%s%s(\"0x", is_quiet ? "nan" : "nans",
                  cp_builtin_suffix(p, constant->type, constant->where));
        sty_int_print(p->out, bit_range(p, fraction, 0, width - 1), 16);
        cp_put(p, "\")");
        cp_close(p, context, has_sign ? CP_UNARY : CP_POSTFIX);
        return;
    }
    sty_ion text = {0};
    sty_put(&text, has_sign ? "-" : "");
    if (exponent == top) {
        sty_put(&text, "inf");
    } else {
        sty_int one = compute(p, STY_SHIFT_LEFT, sty_int_small(exponent > 0), width);
        sty_int_compute(p->lexicon, STY_OR, fraction, one, &fraction);
        sty_put(&text, "0x");
        sty_int_print(&text, fraction, 16);
        sty_put_char(&text, 'p');
        sty_put_number(&text, (exponent > 0 ? exponent : 1) - top / 2 - width);
    }
    print_real(p, constant, sty_ion_text(&text), context);
    sty_ion_release(&text);
}

/* The stored bytes as an unsigned number. */
static sty_int read_bits(cp_printer *p, const cp_constant *constant)
{
    const zot_object *target = pyg_find_information(p->file_set, &suif_target_class);
    bool is_big_endian = target && suif_target_is_big_endian(target);
    size_t size = sty_length(constant->bits);
    unsigned char bytes[16];
    sty_int value = {0};
    if (size > sizeof bytes) {
        cp_refuse(p, constant->where, "its bits do not fit its type");
        return value;
    }
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)constant->bits[is_big_endian ? size - 1 - i : i];
    sty_int_import(p->lexicon, bytes, size, false, &value);
    return value;
}

static bool spelling_agrees(cp_printer *p, const cp_constant *constant, bool is_converted)
{
    const char *spelling = constant->spelling;
    if (!spelling || constant->bits)
        return false;
    size_t size = sty_length(spelling);
    suif_c_number read = {0};
    bool is_character = size > 0 && spelling[size - 1] == '\'';
    if (!(is_character ? suif_c_read_character : suif_c_read_number)(p->file_set, spelling, size,
                                                                     &read))
        return false;
    if (read.text != constant->text || (!read.text && !sty_int_equal(read.value, constant->value)))
        return false;
    return (is_converted && !read.text) || cp_same_value_type(read.type, constant->type);
}

/* A pointer, or a floating or complex number, that is given as an integer. */
static void print_from_integer(cp_printer *p, const cp_constant *constant, bool is_converted,
                               cp_context context)
{
    const zot_object *type = suif_bare_type(constant->type);
    if (is_converted && (!suif_is_pointer_type(type) || constant->value.word == 0)) {
        cp_print_number(p, constant->value, context);
    } else if (suif_is_float_type(type)) {
        sty_ion text = {0};
        sty_int_print(&text, constant->value, 10);
        print_real(p, constant, sty_ion_text(&text), context);
        sty_ion_release(&text);
    } else {
        cp_open(p, context, CP_CAST);
        cp_print_cast_prefix(p, constant->type);
        cp_print_number(p, constant->value, CP_BELOW(CP_CAST));
        cp_close(p, context, CP_CAST);
    }
}

void cp_print_constant(cp_printer *p, cp_constant constant, bool is_converted, cp_context context)
{
    const zot_object *type = suif_bare_type(constant.type);
    bool is_integral = suif_type_is_integral(type);
    if (!suif_type_is_scalar(type)) {
        cp_print_cast_prefix(p, constant.type);
        cp_print_stored(p, constant);
        return;
    }
    if (constant.bits && suif_is_complex_type(type)) {
        cp_print_complex_bits(p, constant);
        return;
    }
    if (constant.text && !constant.bits && (is_integral || suif_is_pointer_type(type))) {
        cp_refuse(p, constant.where, "C has no literals of its type");
        return;
    }
    if (constant.bits)
        constant.value = read_bits(p, &constant);
    if (spelling_agrees(p, &constant, is_converted))
        cp_put(p, constant.spelling);
    else if (is_integral)
        print_integer(p, &constant, is_converted, context);
    else if (constant.bits && suif_is_float_type(type))
        print_float_bits(p, &constant, context);
    else if (constant.text && !constant.bits)
        print_real(p, &constant, constant.text, context);
    else
        print_from_integer(p, &constant, is_converted, context);
}

/* Within its own enumeration, an enumerator's type is not yet what it will be. */
static bool enumerator_agrees(cp_printer *p, const zot_object *e, bool is_converted)
{
    const zot_object *enumerator = suif_c_enumerator_constant_enumerator(e);
    const zot_object *enumeration = suif_enumerator_enumeration(enumerator);
    if (!enumeration || suif_constant_bits(e) || suif_constant_text(e) ||
        !sty_int_equal(suif_enumerator_value(enumerator), suif_constant_value(e)))
        return false;
    if (!cp_visible(p, cp_entity_of(p, enumerator)) && !cp_owning_scope(p, enumerator))
        return false;
    const cp_entity *tag = cp_entity_of(p, enumeration);
    return is_converted || (tag->body && !tag->is_defined) ||
           cp_same_value_type(pyg_symbol_type(enumerator), pyg_instruction_type(e));
}

void cp_print_constant_instruction(cp_printer *p, const zot_object *e, bool is_converted,
                                   cp_context context)
{
    if (suif_c_is_enumerator_constant(e) && enumerator_agrees(p, e, is_converted)) {
        cp_put(p, cp_use(p, suif_c_enumerator_constant_enumerator(e)));
        return;
    }
    cp_constant constant = {e,
                            pyg_instruction_type(e),
                            suif_constant_value(e),
                            suif_constant_text(e),
                            suif_constant_bits(e),
                            suif_constant_spelling(e)};
    cp_print_constant(p, constant, is_converted, context);
}
