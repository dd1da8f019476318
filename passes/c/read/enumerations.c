/* The bodies of enums. As in gcc, a constant that fits is an `int` and any other has the enum's
 * type, which is unsigned unless a constant is negative. */
#include "comments.h"
#include "declarations.h"
#include "expressions.h"

struct cr_enumeration {
    zot_object *type;
    cr_attribute *attributes;
    sty_position at;
    sty_int next, least, most;
    zot_object *next_type;
};

cr_enumeration *cr_open_enumeration(cr_reader *r, cr_attribute *attributes, cr_name *name,
                                    sty_position at)
{
    r->is_in_enumeration = true;
    cr_enumeration *enumeration = CR_NEW(r, cr_enumeration);
    enumeration->type = cr_define_tag(r, CR_ENUM, name, at);
    enumeration->attributes = attributes;
    enumeration->at = at;
    enumeration->next_type = r->types[SUIF_TYPE_INT];
    cr_open_comments(r, enumeration->type);
    return enumeration;
}

cr_enumeration *cr_add_enumerator(cr_reader *r, cr_enumeration *enumeration,
                                  const cr_declarator *declarator, zot_object *value)
{
    sty_int number = enumeration->next;
    zot_object *type = enumeration->next_type;
    if (value &&
        cr_integer_constant(r, value, "the value of an enumerator", declarator->at, &number))
        type = suif_bare_type(cr_type_of(value));
    if (cr_fits(number, r->types[SUIF_TYPE_INT]))
        type = r->types[SUIF_TYPE_INT];
    else if (!cr_fits(number, type))
        cr_error(r, declarator->at, "the value of '%s' overflows", declarator->name->text);

    zot_object *symbol = suif_new_enumerator(r->context, type, number);
    suif_enumerator_set_expression(symbol, value);
    suif_enumerator_set_enumeration(symbol, enumeration->type);
    cr_attach_attributes(r, symbol, declarator->attributes);
    pyg_enter(zot_owner(enumeration->type), cr_named(r, symbol, declarator->name, declarator->at));
    suif_enumerated_type_append_constants(enumeration->type, symbol);
    cr_bind_new(r, declarator->name, symbol, declarator->at);
    cr_comment_item(r, symbol);

    if (sty_int_compare(number, enumeration->least) < 0)
        enumeration->least = number;
    if (sty_int_compare(number, enumeration->most) > 0)
        enumeration->most = number;
    sty_int_compute(r->lexicon, STY_ADD, number, sty_int_small(1), &enumeration->next);
    enumeration->next_type = type;
    return enumeration;
}

static zot_object *underlying_type(cr_reader *r, const cr_enumeration *enumeration)
{
    bool is_signed = !sty_int_equal(enumeration->least, sty_int_small(0));
    bool is_packed = cr_find_attribute(enumeration->attributes, CR_PACKED) != NULL;
    for (int64_t bits = is_packed ? 8 : suif_type_size(r->types[SUIF_TYPE_INT]); bits <= 64;
         bits *= 2) {
        zot_object *type = cr_integer_type(r, bits, is_signed);
        if (type && cr_fits(enumeration->least, type) && cr_fits(enumeration->most, type))
            return cr_apply_mode(r, type, enumeration->attributes);
    }
    return cr_error(r, enumeration->at, "no integer type holds all the values of this enum");
}

cr_piece cr_close_enumeration(cr_reader *r, cr_enumeration *enumeration, cr_attribute *attributes)
{
    r->is_in_enumeration = false;
    zot_object *type = enumeration->type;
    cr_close_comments(r, type);
    enumeration->attributes = cr_join_attributes(enumeration->attributes, attributes);
    cr_attach_attributes(r, type, enumeration->attributes);
    zot_object *underlying = underlying_type(r, enumeration);
    if (!underlying)
        underlying = r->types[SUIF_TYPE_INT];
    suif_enumerated_type_set_underlying(type, underlying);
    suif_integer_type_set_is_signed(type, suif_integer_type_is_signed(underlying));
    suif_integer_type_set_rank(type, suif_integer_type_rank(underlying));
    pyg_data_type_set_bit_size(type, pyg_data_type_bit_size(underlying));
    pyg_data_type_set_bit_alignment(type, pyg_data_type_bit_alignment(underlying));
    for (size_t i = 0; i < suif_enumerated_type_constants_count(type); i++) {
        zot_object *symbol = suif_enumerated_type_constants_at(type, i);
        if (pyg_symbol_type(symbol) != r->types[SUIF_TYPE_INT])
            pyg_symbol_set_type(symbol, type);
    }
    return (cr_piece){CR_TAG_BODY, .type = type};
}
