/* Numbers and strings. BuildIt carries an `int` and a plain string as they are; any other literal
 * goes through it as text. */
#include "buildit.h"

#include <pyg/annotes.h>
#include <suif/c_literals.h>
#include <zot/clone.h>

static const char enumerator_note[] = "buildit enumerator", cases_note[] = "buildit cases";

const char *bi_string_of(const zot_object *symbol)
{
    const zot_object *definition =
        pyg_is_variable(symbol) && !*pyg_sto_name(symbol) ? pyg_variable_definition(symbol) : NULL;
    const zot_object *block = definition ? pyg_variable_definition_initializer(definition) : NULL;
    const char *bytes = suif_is_constant_value(block) ? suif_constant_value_bits(block) : NULL;
    if (!bytes || sty_length(bytes) == 0 || bytes[sty_length(bytes) - 1] != '\0')
        return NULL;
    const zot_object *element = suif_bare_type(suif_type_element(pyg_symbol_type(symbol)));
    return element == suif_c_type(zot_root(symbol), SUIF_TYPE_CHAR) ? bytes : NULL;
}

bool bi_is_plain_string(const char *bytes)
{
    for (size_t i = 0; i + 1 < sty_length(bytes); i++)
        if ((bytes[i] < ' ' || bytes[i] > '~') && bytes[i] != '\n' && bytes[i] != '\t')
            return false;
    return !strstr(bytes, "??");
}

void bi_put_quoted(sty_ion *out, const char *bytes, size_t size)
{
    sty_put_char(out, '"');
    for (size_t i = 0; i < size; i++) {
        unsigned char c = (unsigned char)bytes[i];
        if (c == '"' || c == '\\' || (c == '?' && i > 0 && bytes[i - 1] == '?'))
            sty_print(out, "\\%c", c);
        else if (c == '\n' || c == '\t')
            sty_put(out, c == '\n' ? "\\n" : "\\t");
        else
            sty_print(out, c >= ' ' && c <= '~' ? "%c" : "\\%03o", c);
    }
    sty_put_char(out, '"');
}

/* Takes the text. */
static void write_literal(bi_writer *w, const zot_object *type, sty_ion *text)
{
    sty_print(w->out, "literal<%s>(", bi_spell(w, type));
    bi_put_quoted(w->out, text->bytes, text->size);
    sty_put_char(w->out, ')');
    sty_ion_release(text);
}

void bi_write_string(bi_writer *w, const zot_object *symbol)
{
    const char *bytes = bi_string_of(symbol);
    sty_ion text = {0};
    bi_put_quoted(&text, bytes, sty_length(bytes) - 1);
    write_literal(w, pyg_symbol_type(symbol), &text);
}

/* NULL for a type that has no literals. */
static const char *suffix_of(const bi_writer *w, const zot_object *type)
{
    static const char *const suffixes[SUIF_TYPE_LONG_DOUBLE + 1] = {
        [SUIF_TYPE_INT] = "",         [SUIF_TYPE_UNSIGNED] = "u",
        [SUIF_TYPE_LONG] = "L",       [SUIF_TYPE_UNSIGNED_LONG] = "UL",
        [SUIF_TYPE_LONG_LONG] = "LL", [SUIF_TYPE_UNSIGNED_LONG_LONG] = "ULL",
        [SUIF_TYPE_FLOAT] = "f",      [SUIF_TYPE_DOUBLE] = "",
        [SUIF_TYPE_LONG_DOUBLE] = "L"};
    type = suif_bare_type(type);
    if (suif_is_enumerated_type(type))
        type = suif_enumerated_type_underlying(type);
    for (size_t i = 0; type && i < STY_COUNT(suffixes); i++)
        if (suffixes[i] && type == suif_c_type(w->file_set, (suif_c_type_name)i))
            return suffixes[i];
    return NULL;
}

/* Where the type has no literals, this is of another that holds the value. */
void bi_put_integer(bi_writer *w, sty_ion *out, const zot_object *type, sty_int value)
{
    const char *suffix = suif_type_is_integral(type) ? suffix_of(w, type) : NULL;
    int64_t number = sty_int_to_i64(value);
    unsigned bits = suffix ? (unsigned)suif_type_size(type) : 64;
    if (!sty_int_fits(value, 64, number < 0)) {
        bi_refuse(w, w->at, "a constant of more than 64 bits");
    } else if (number >= 0) {
        sty_int_print(out, value, 10);
        sty_put(out, suffix ? suffix : sty_int_fits(value, 64, true) ? "" : "ULL");
    } else if (number == -(int64_t)((UINT64_C(1) << (bits - 1)) - 1) - 1) {
        sty_print(out, "(%lld%s - 1)", (long long)number + 1, suffix ? suffix : "");
    } else {
        sty_print(out, "(%lld%s)", (long long)number, suffix ? suffix : "");
    }
}

static void put_real(bi_writer *w, sty_ion *out, const zot_object *type, const char *text)
{
    bool is_imaginary = suif_is_complex_type(suif_bare_type(type)), is_negative = *text == '-';
    const char *suffix = suffix_of(w, is_imaginary ? suif_type_element(type) : type);
    text += is_negative;
    if (!suffix) {
        bi_refuse(w, w->at, "a constant of this type");
        return;
    }
    const char *variant = *suffix == 'L' ? "l" : suffix;
    sty_put(out, is_negative ? "(-" : "");
    if (*text == 'i' || *text == 'n') {
        if (is_imaginary)
            bi_refuse(w, w->at, "an imaginary constant that is not finite");
        sty_print(out, "__builtin_%s%s(%s)", text, variant, *text == 'n' ? "\"\"" : "");
    } else {
        bool is_hex = strpbrk(text, "xX");
        bool is_whole = !strpbrk(text, is_hex ? "pP" : ".eE");
        const char *point = suif_type_is_integral(suif_type_element(type)) ? ""
                            : is_hex                                       ? "p0"
                                                                           : ".0";
        sty_print(out, "%s%s%s%s", text, is_whole ? point : "", suffix, is_imaginary ? "i" : "");
    }
    sty_put(out, is_negative ? ")" : "");
}

/* Whether it was written as a character or in hexadecimal, in a way that means the same in C++. */
static bool keeps_spelling(const bi_writer *w, const zot_object *constant)
{
    const char *text = suif_constant_spelling(constant);
    suif_c_number read = {0};
    if (!text || (*text == '\'' && !sty_int_fits(suif_constant_value(constant), 7, false)))
        return false;
    bool is_read = *text == '\'' ? suif_c_read_character(w->file_set, text, strlen(text), &read)
                                 : suif_c_read_number(w->file_set, text, strlen(text), &read);
    return is_read && !read.text && suif_bare_type(read.type) == bi_type(constant) &&
           sty_int_equal(read.value, suif_constant_value(constant));
}

void bi_put_constant(bi_writer *w, sty_ion *out, const zot_object *constant)
{
    if (suif_constant_bits(constant) || !suif_type_is_scalar(bi_type(constant)))
        bi_refuse(w, constant, "a constant that is given as bits");
    else if (suif_constant_text(constant))
        put_real(w, out, bi_type(constant), suif_constant_text(constant));
    else if (keeps_spelling(w, constant))
        sty_put(out, suif_constant_spelling(constant));
    else
        bi_put_integer(w, out, bi_type(constant), suif_constant_value(constant));
}

void bi_write_integer(bi_writer *w, const zot_object *type, sty_int value)
{
    bool has_literals = suif_type_is_integral(type) && suffix_of(w, type);
    sty_ion text = {0};
    bi_put_integer(w, &text, type, value);
    if (has_literals) {
        write_literal(w, type, &text);
        return;
    }
    bi_open_cast(w, type);
    if (sty_int_fits(value, 31, true)) {
        sty_put_number(w->out, sty_int_to_i64(value));
        sty_ion_release(&text);
    } else {
        write_literal(w, suif_c_type(w->file_set, SUIF_TYPE_LONG_LONG), &text);
    }
    sty_put_char(w->out, ')');
}

void bi_write_constant(bi_writer *w, const zot_object *constant)
{
    if (!suif_constant_text(constant) && !suif_constant_bits(constant) &&
        suif_type_is_scalar(bi_type(constant)) && !keeps_spelling(w, constant)) {
        bi_write_integer(w, pyg_instruction_type(constant), suif_constant_value(constant));
        return;
    }
    sty_ion text = {0};
    bi_put_constant(w, &text, constant);
    write_literal(w, pyg_instruction_type(constant), &text);
}

static void note_enumerators(zot_object *procedure)
{
    ZOT_EACH_UPWARD (named, procedure, &suif_c_enumerator_constant_class) {
        zot_object *enumerator = suif_c_enumerator_constant_enumerator(named);
        if (!pyg_is_global_table(zot_owner(enumerator)) || bi_destination(named) ||
            !sty_int_fits(suif_constant_value(named), 32, true))
            continue;
        zot_object *plain = suif_make_integer(pyg_instruction_type(named),
                                              sty_int_to_i64(suif_constant_value(named)));
        pyg_put_brick(pyg_annotate(plain, enumerator_note),
                      pyg_new_reference_brick(zot_context_of(named), "symbol", enumerator));
        zot_replace(named, plain);
        zot_discard(named);
    }
}

/* The constants of a `switch` are kept on it, each under its value. */
static void note_cases(zot_object *procedure)
{
    ZOT_EACH (label, procedure, &suif_c_case_class) {
        const zot_object *value = suif_c_case_value(label);
        zot_object *selection = zot_enclosing(label, &suif_c_switch_class);
        while (value && zot_id(value) == SUIF_CONVERT)
            value = suif_unary_operand(value);
        if (!selection || !value || zot_id(value) != SUIF_CONSTANT ||
            suif_c_is_enumerator_constant(value) ||
            bi_type(value) != suif_c_type(zot_root(procedure), SUIF_TYPE_INT) ||
            suif_constant_text(value))
            continue;
        char *key = sty_format("%lld", (long long)sty_int_to_i64(suif_constant_value(value)));
        pyg_put_brick(pyg_annotate(selection, cases_note),
                      pyg_new_owning_brick(zot_context_of(label), key, zot_clone(value, NULL)));
        sty_free(key);
    }
}

void bi_note_spellings(zot_object *procedure)
{
    note_enumerators(procedure);
    note_cases(procedure);
}

const zot_object *bi_case_constant(const zot_object *statement, sty_int value)
{
    char *key = sty_format("%lld", (long long)sty_int_to_i64(value));
    const zot_object *constant =
        pyg_get_object(pyg_find_generic_annote(statement, cases_note), key);
    sty_free(key);
    return constant;
}

const char *bi_enumerator_name(bi_writer *w, const zot_object *constant)
{
    const zot_object *enumerator =
        pyg_get_object(pyg_find_generic_annote(constant, enumerator_note), "symbol");
    if (!suif_is_enumerator(enumerator) ||
        bi_type(constant) != suif_c_type(w->file_set, SUIF_TYPE_INT) ||
        !sty_int_equal(suif_enumerator_value(enumerator), suif_constant_value(constant)))
        return NULL;
    bool is_new = false;
    sty_map_enter(&w->declared, enumerator, &is_new);
    if (is_new)
        sty_print(&w->globals, "constexpr int %s = %lld;\n", bi_name(w, enumerator),
                  (long long)sty_int_to_i64(suif_constant_value(constant)));
    return bi_name(w, enumerator);
}
