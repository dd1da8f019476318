/* Literals with their kinds, and the names of constants. Each keeps how it was written. */
#include "typing.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The kind of a literal, and the PARAMETER that gave it, if one did. */
typedef struct written_kind {
    int64_t number;
    zot_object *symbol;
} written_kind;

static bool read_kind(fr_reader *r, const fs_node *node, written_kind *kind)
{
    if (node->kind == FS_INTEGER) {
        kind->number = strtoll(node->text, NULL, 10);
        return true;
    }
    fr_meaning meaning = fr_meaning_of(r, node);
    if (meaning.kind == FR_CONSTANT && fr_evaluate_symbol(r, meaning.entity, &kind->number)) {
        kind->symbol = meaning.entity;
        return true;
    }
    if (meaning.kind != FR_FAULTY)
        fr_error(r, node->at, "the kind '%s' is not an integer constant", fr_name_of(r, node));
    return false;
}

/* A constant with its type and no value yet. A plain `text` is kept only to hold a kind. */
static zot_object *new_constant(fr_reader *r, const fs_node *node, suif_f_category category,
                                unsigned usual_kind, const char *text, bool is_plain)
{
    written_kind kind = {.number = usual_kind};
    if (node->a && !read_kind(r, node->a, &kind))
        return NULL;
    zot_object *type = kind.number >= 1 && kind.number <= 16
                           ? suif_f_type(r->file_set, category, (unsigned)kind.number)
                           : NULL;
    if (!type)
        return fr_error(r, node->at, "'%s' cannot have the kind %" PRId64, text, kind.number);
    zot_object *constant = kind.symbol ? suif_f_new_literal(r->context, type, kind.symbol)
                                       : suif_new_constant(r->context, type);
    if (node->a && !kind.symbol) {
        char *spelling = sty_format("%s_%s", text, node->a->text);
        suif_constant_set_spelling(constant, spelling);
        sty_free(spelling);
    } else if (!is_plain) {
        suif_constant_set_spelling(constant, text);
    }
    return constant;
}

static zot_object *integer_literal(fr_reader *r, const fs_node *node)
{
    const char *digits = node->text;
    zot_object *constant =
        new_constant(r, node, SUIF_F_INTEGER, 4, digits, digits[0] != '0' || !digits[1]);
    if (!constant)
        return NULL;
    sty_lexicon *lexicon = zot_lexicon(r->context);
    sty_int value, negated;
    /* The least integer is written as the negation of one that is too large. */
    if (!sty_int_parse(lexicon, digits, strlen(digits), 10, &value) ||
        !sty_int_compute(lexicon, STY_SUBTRACT, sty_int_small(0), value, &negated) ||
        !sty_int_fits(negated, fr_kind(constant) * 8, true))
        return fr_error(r, node->at, "%.50s is too large for %s", digits, fr_describe(r, constant));
    suif_constant_set_value(constant, value);
    return constant;
}

static zot_object *real_literal(fr_reader *r, const fs_node *node)
{
    size_t at = strcspn(node->text, "dDqQ");
    char letter = node->text[at];
    if (letter && node->a)
        return fr_error(r, node->at, "'%s' has its kind from its exponent, and takes no other",
                        node->text);
    unsigned kind = !letter ? 4 : tolower(letter) == 'd' ? 8 : 16;
    zot_object *constant = new_constant(r, node, SUIF_F_REAL, kind, node->text, false);
    if (!constant)
        return NULL;
    char *text = sty_copy_text(node->text);
    if (letter)
        text[at] = 'e';
    suif_constant_set_text(constant, text);
    sty_free(text);
    return constant;
}

/* It has the least kind, from the default up, that holds its value. */
static zot_object *boz_literal(fr_reader *r, const fs_node *node)
{
    int letter = tolower(node->text[0]);
    unsigned base = letter == 'b' ? 2 : letter == 'o' ? 8 : 16;
    size_t length = strlen(node->text);
    sty_int value;
    if (length < 4 ||
        !sty_int_parse(zot_lexicon(r->context), node->text + 2, length - 3, base, &value) ||
        !sty_int_fits(value, 128, false))
        return fr_error(r, node->at, "%.50s is not a number of base %u and at most 128 bits",
                        node->text, base);
    unsigned kind = 4;
    while (kind < 16 && !sty_int_fits(value, kind * 8, true))
        kind *= 2;
    zot_object *constant =
        suif_new_constant(r->context, suif_f_type(r->file_set, SUIF_F_INTEGER, kind));
    suif_constant_set_value(constant, sty_int_wrap(zot_lexicon(r->context), value, 128, true));
    suif_constant_set_spelling(constant, node->text);
    return constant;
}

static zot_object *logical_literal(fr_reader *r, const fs_node *node)
{
    zot_object *constant =
        new_constant(r, node, SUIF_F_LOGICAL, 4, node->number ? ".true." : ".false.", true);
    if (constant)
        suif_constant_set_value(constant, sty_int_small(node->number != 0));
    return constant;
}

static zot_object *string_literal(fr_reader *r, const fs_node *node)
{
    written_kind kind = {.number = 1};
    if (node->a && !read_kind(r, node->a, &kind))
        return NULL;
    if (kind.number != 1)
        return fr_refuse_later(r, node->at, "a character kind other than 1", "2003");
    zot_object *type = suif_f_character(r->file_set, (int64_t)sty_length(node->text));
    zot_object *string = suif_f_new_string(r->context, type, "");
    suif_f_string_set_value_interned(string, node->text);
    suif_f_string_set_form(string, (suif_f_string_form_kind)node->number);
    return string;
}

static zot_object *complex_part(fr_reader *r, const fs_node *node)
{
    zot_object *part = fr_expression(r, node);
    if (!part)
        return NULL;
    suif_f_category category = fr_category(part);
    return (category == SUIF_F_INTEGER || category == SUIF_F_REAL) && fr_rank(part) == 0
               ? part
               : fr_error(r, node->at, "a part of a complex constant cannot be %s",
                          fr_describe(r, part));
}

static zot_object *complex_literal(fr_reader *r, const fs_node *node)
{
    zot_object *real = complex_part(r, node->a), *imaginary = complex_part(r, node->b);
    if (!real || !imaginary)
        return NULL;
    zot_object *part =
        fr_wider_type(r, pyg_instruction_type(real), pyg_instruction_type(imaginary));
    unsigned kind = suif_f_category_of(part) == SUIF_F_REAL ? suif_f_kind_of(part) : 0;
    zot_object *value =
        suif_f_new_constructor(r->context, suif_f_type(r->file_set, SUIF_F_COMPLEX, kind));
    suif_f_constructor_append_items(value, real);
    suif_f_constructor_append_items(value, imaginary);
    return value;
}

zot_object *fr_literal(fr_reader *r, const fs_node *node)
{
    switch (node->kind) {
    case FS_INTEGER: return integer_literal(r, node);
    case FS_REAL: return real_literal(r, node);
    case FS_BOZ: return boz_literal(r, node);
    case FS_LOGICAL: return logical_literal(r, node);
    case FS_STRING: return string_literal(r, node);
    default: return complex_literal(r, node);
    }
}

zot_object *fr_named_constant(fr_reader *r, zot_object *symbol)
{
    zot_object *type = pyg_symbol_type(symbol);
    int64_t value;
    if (!type)
        return NULL;
    if (!fr_evaluate_symbol(r, symbol, &value))
        return suif_f_new_named_constant(r->context, type, symbol);
    zot_object *constant = suif_f_new_named_integer(r->context, type, symbol);
    suif_constant_set_value(constant, sty_int_from_i64(zot_lexicon(r->context), value));
    return constant;
}

bool fr_is_boz(const zot_object *value)
{
    const char *spelling = suif_is_constant(value) ? suif_constant_spelling(value) : NULL;
    return spelling && isalpha((unsigned char)spelling[0]);
}

bool fr_is_hollerith(const zot_object *value)
{
    return suif_f_is_string(value) && suif_f_string_form(value) == SUIF_F_STRING_FORM_HOLLERITH;
}
