/* Literals. One keeps its spelling as long as that has its value and kind. */
#include "printer.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <suif/value.h>

enum { DEFAULT_KIND = 4, DOUBLE_KIND = 8, QUAD_KIND = 16, LONGEST_REAL = 64, MOST_DIGITS = 21 };

static void put_kind(fp_printer *p, unsigned kind)
{
    if (kind != DEFAULT_KIND)
        sty_print(&p->line, "_%u", kind);
}

void fp_print_integer(fp_printer *p, sty_int value, const zot_object *type, fp_level level)
{
    unsigned kind = suif_f_kind_of(type);
    sty_int magnitude = value = sty_int_wrap(p->lexicon, value, kind * 8, true);
    bool is_negative = sty_int_compare(value, sty_int_small(0)) < 0;
    if (is_negative)
        sty_int_compute(p->lexicon, STY_SUBTRACT, sty_int_small(0), value, &magnitude);
    /* The least value has no literal. */
    bool is_least = !sty_int_fits(magnitude, kind * 8, true);
    if (is_least)
        sty_int_compute(p->lexicon, STY_SUBTRACT, magnitude, sty_int_small(1), &magnitude);
    fp_open(p, level, is_negative ? FP_SUM : FP_PRIMARY);
    fp_put(p, is_negative ? "-" : "");
    sty_int_print(&p->line, magnitude, 10);
    put_kind(p, kind);
    if (is_least) {
        fp_put(p, p->is_tight ? "-1" : " - 1");
        put_kind(p, kind);
    }
    fp_close(p, level, is_negative ? FP_SUM : FP_PRIMARY);
}

/* The kind that a number's spelling gives it, or 0 if that is a name. */
static unsigned spelt_kind(const char *spelling, bool is_real)
{
    const char *suffix = strchr(spelling, '_');
    if (suffix)
        return (unsigned)strtoul(suffix + 1, NULL, 10);
    return is_real && strpbrk(spelling, "dD")   ? DOUBLE_KIND
           : is_real && strpbrk(spelling, "qQ") ? QUAD_KIND
                                                : DEFAULT_KIND;
}

static bool spells_integer(const fp_printer *p, const char *spelling, sty_int value, unsigned kind)
{
    const char *quote = strpbrk(spelling, "'\"");
    const char *digits = quote ? quote + 1 : spelling;
    char letter = (char)tolower((unsigned char)*spelling);
    unsigned base = !quote ? 10 : letter == 'b' ? 2 : letter == 'o' ? 8 : 16;
    sty_int spelt;
    return sty_int_parse(p->lexicon, digits, strcspn(digits, "_'\""), base, &spelt) &&
           isxdigit((unsigned char)*digits) &&
           sty_int_equal(sty_int_wrap(p->lexicon, spelt, kind * 8, true),
                         sty_int_wrap(p->lexicon, value, kind * 8, true));
}

static bool spells_real(const char *spelling, const char *text)
{
    char *copy = sty_copy_text(spelling), *end = NULL;
    char *exponent = strpbrk(copy, "dDqQ_");
    if (exponent && *exponent != '_')
        *exponent = 'e';
    bool agrees = (isdigit((unsigned char)*copy) || *copy == '.') &&
                  strtold(copy, &end) == strtold(text, NULL) && (!*end || *end == '_') &&
                  strcspn(copy, ".eE") < (size_t)(end - copy);
    sty_free(copy);
    return agrees;
}

/* Prints the constant as it was written, if it still is that. */
static bool print_spelt(fp_printer *p, const zot_object *e)
{
    const zot_object *type = pyg_instruction_type(e);
    const char *spelling = suif_constant_spelling(e), *text = suif_constant_text(e);
    const zot_object *kind = suif_f_is_literal(e) ? suif_f_literal_kind_symbol(e) : NULL;
    suif_f_category category = suif_f_category_of(type);
    if (!spelling || suif_constant_bits(e) || category > SUIF_F_REAL ||
        !(category == SUIF_F_REAL
              ? text && spells_real(spelling, text)
              : spells_integer(p, spelling, suif_constant_value(e), suif_f_kind_of(type))))
        return false;
    if (kind ? !fp_find_name(p, kind)
             : !strpbrk(spelling, "'\"") &&
                   spelt_kind(spelling, category == SUIF_F_REAL) != suif_f_kind_of(type))
        return false;
    size_t start = p->line.size;
    fp_put(p, spelling);
    if (kind) {
        p->line.size = start + strcspn(spelling, "_");
        fp_put(p, "_");
        fp_put_name(p, kind, e);
    }
    return true;
}

/* The fewest digits that read back as the value. */
static void format_real(long double value, const zot_object *type, char text[LONGEST_REAL])
{
    suif_value read;
    for (int digits = 1; digits <= MOST_DIGITS; digits++) {
        snprintf(text, LONGEST_REAL, "%.*Lg", digits, value);
        if (suif_value_of_text(type, text, &read) && read.real == value &&
            (!strchr(text, '+') || digits > DOUBLE_KIND || value >= 1e9L))
            return;
    }
}

static void put_real(fp_printer *p, const char *text, unsigned kind, fp_level level)
{
    size_t digits = strcspn(text, "eE");
    fp_level own = *text == '-' ? FP_SUM : FP_PRIMARY;
    fp_open(p, level, own);
    sty_put_bytes(&p->line, text, digits);
    fp_put(p, memchr(text, '.', digits) ? "" : ".0");
    if (text[digits] || kind == DOUBLE_KIND) {
        fp_put(p, kind == DOUBLE_KIND ? "d" : "e");
        fp_put_number(p, text[digits] ? strtol(text + digits + 1, NULL, 10) : 0);
    }
    put_kind(p, kind == DOUBLE_KIND ? DEFAULT_KIND : kind);
    fp_close(p, level, own);
}

static void print_real(fp_printer *p, long double value, const zot_object *type, fp_level level,
                       const zot_object *user)
{
    char text[LONGEST_REAL];
    if (!isfinite(value))
        fp_refuse(p, user, "Fortran has no literal for it");
    format_real(value, type, text);
    put_real(p, text, suif_f_kind_of(type), level);
}

static void print_inexact(fp_printer *p, const zot_object *constant, const zot_object *type,
                          fp_level level)
{
    const char *text = suif_is_constant(constant) ? suif_constant_text(constant)
                                                  : suif_constant_value_text(constant);
    bool is_complex = suif_f_category_of(type) == SUIF_F_COMPLEX;
    suif_value value;
    if (!is_complex && text && text[strspn(text, "0123456789.eE+-")] == '\0') {
        put_real(p, text, suif_f_kind_of(type), level);
    } else if (!suif_value_of_constant(constant, &value)) {
        fp_refuse(p, constant, "Fortran has no literal for it");
    } else if (is_complex) {
        fp_put(p, "(");
        print_real(p, value.real, suif_type_element(type), FP_ANYTHING, constant);
        fp_put(p, ", ");
        print_real(p, value.imaginary, suif_type_element(type), FP_ANYTHING, constant);
        fp_put(p, ")");
    } else {
        print_real(p, value.real, type, level, constant);
    }
}

static bool print_named(fp_printer *p, const zot_object *e)
{
    const zot_object *symbol = suif_f_is_named_integer(e) ? suif_f_named_integer_symbol(e) : NULL;
    if (symbol && fp_find_name(p, symbol)) {
        fp_put_name(p, symbol, e);
        return true;
    }
    return suif_is_constant(e) && print_spelt(p, e);
}

void fp_print_constant(fp_printer *p, const zot_object *constant, fp_level level)
{
    const zot_object *type = suif_is_constant(constant) ? pyg_instruction_type(constant)
                                                        : pyg_value_block_type(constant);
    const zot_object *kind =
        suif_f_is_literal(constant) ? suif_f_literal_kind_symbol(constant) : NULL;
    suif_f_category category = suif_f_category_of(type);
    suif_value value;
    if (print_named(p, constant))
        return;
    if (!suif_type_is_arithmetic(type)) {
        fp_refuse(p, constant, "it is not a number");
    } else if (category == SUIF_F_REAL || category == SUIF_F_COMPLEX) {
        print_inexact(p, constant, type, level);
    } else if (!suif_value_of_constant(constant, &value)) {
        fp_refuse(p, constant, "Fortran has no literal for it");
    } else if (kind && fp_find_name(p, kind) && sty_int_to_i64(value.integer) >= 0) {
        if (category == SUIF_F_LOGICAL)
            fp_put(p, suif_value_is_zero(&value) ? ".false." : ".true.");
        else
            sty_int_print(&p->line, value.integer, 10);
        fp_put(p, "_");
        fp_put_name(p, kind, constant);
    } else if (category == SUIF_F_LOGICAL) {
        fp_put(p, suif_value_is_zero(&value) ? ".false." : ".true.");
        put_kind(p, suif_f_kind_of(type));
    } else {
        fp_print_integer(p, value.integer, type, level);
    }
}

void fp_print_zero(fp_printer *p, const zot_object *type, const zot_object *user)
{
    if (!suif_type_is_arithmetic(type))
        fp_refuse(p, user, "its type has no zero");
    fp_put(p, suif_f_category_of(type) == SUIF_F_LOGICAL ? ".false." : "0");
}

/* Whether the byte is better given by its code. A preprocessor loses track of a continued string.
 */
static bool is_awkward(const fp_printer *p, const char *text, size_t i)
{
    unsigned char c = (unsigned char)text[i];
    if (p->wants_literals)
        return false;
    return (c < ' ' && c != '\t') || c == 0x7F ||
           (p->is_preprocessed && (c == '\\' || (i > 0 && c == '*' && text[i - 1] == '/') ||
                                   (i > 0 && c == '_' && text[i - 1] == '_')));
}

static void put_piece(fp_printer *p, const char *text, size_t size, suif_f_string_form_kind form,
                      const zot_object *user)
{
    char quote = (char)(form == SUIF_F_STRING_FORM_HOLLERITH ? '\0'
                        : form == SUIF_F_STRING_FORM_QUOTES  ? '"'
                                                             : '\'');
    size_t start = p->line.size;
    if (quote) {
        sty_put_char(&p->line, quote);
    } else {
        fp_put_number(p, (int64_t)size);
        sty_put_char(&p->line, 'H');
    }
    for (size_t i = 0; i < size; i++) {
        bool breaks_line = text[i] == '\n' || text[i] == '\r' || text[i] == '\0';
        if (breaks_line)
            fp_refuse(p, user, "only a literal can stand there, and none can hold a line's end");
        if (!quote && p->is_preprocessed && i > 0 && text[i - 1] == '/' && text[i] == '*')
            fp_refuse(p, user, "the preprocessor would take a part of it for a comment");
        sty_put_char(&p->line, (char)(breaks_line ? ' ' : text[i]));
        if (quote && text[i] == quote)
            sty_put_char(&p->line, quote);
    }
    if (quote)
        sty_put_char(&p->line, quote);
    fp_mark_literal(p, start);
}

void fp_print_string(fp_printer *p, const char *text, suif_f_string_form_kind form, fp_level level,
                     const zot_object *user)
{
    size_t size = sty_length(text), plain = 0;
    while (plain < size && (form == SUIF_F_STRING_FORM_HOLLERITH || !is_awkward(p, text, plain)))
        plain++;
    if (plain == size) {
        put_piece(p, text, size, form, user);
        return;
    }
    fp_level own = size > 1 ? FP_CONCATENATION : FP_PRIMARY;
    fp_open(p, level, own);
    for (size_t at = 0, end; at < size; at = end) {
        for (end = at; end < size && !is_awkward(p, text, end);)
            end++;
        fp_put(p, at > 0 ? " // " : "");
        if (end > at) {
            put_piece(p, text + at, end - at, form, user);
        } else {
            fp_open_intrinsic(p, "achar", user);
            sty_print(&p->line, "%d)", text[end++]);
        }
    }
    fp_close(p, level, own);
}
