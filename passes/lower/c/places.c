/* Lvalues. C names storage where Standard SUIF computes its address:
 *
 *     p->a[i]      load(array_reference(field_access(p, a), i))
 */
#include "lowering.h"

bool lc_is_lvalue(const zot_object *expression)
{
    switch (zot_id(expression)) {
    case SUIF_LOAD_VARIABLE:
    case SUIF_LOAD:
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT:
    case SUIF_C_STRING:
    case SUIF_C_COMPOUND_LITERAL: return true;
    case SUIF_REAL_PART: return lc_is_lvalue(suif_unary_operand(expression));
    case SUIF_IMAGINARY_PART:
        return suif_is_complex_type(suif_bare_type(lc_type(suif_unary_operand(expression)))) &&
               lc_is_lvalue(suif_unary_operand(expression));
    default: return false;
    }
}

zot_object *lc_place_of(lc_state *l, zot_object *variable)
{
    return suif_new_load_variable(l->context, pyg_symbol_type(variable), variable);
}

zot_object *lc_place_at(lc_state *l, zot_object *address)
{
    return suif_new_load(l->context, suif_type_element(lc_type(address)), address);
}

zot_object *lc_address(lc_state *l, zot_object *place)
{
    if (zot_id(place) == SUIF_LOAD)
        return lc_succeed(l, place, zot_detach(suif_load_address(place)));
    return lc_succeed(l, place,
                      suif_new_load_address(l->context, lc_pointer_to(l, lc_type(place)),
                                            suif_load_variable_symbol(place)));
}

/* A part of some storage is `const` or `volatile` if the whole is. */
static zot_object *part_pointer(lc_state *l, const zot_object *whole, zot_object *part)
{
    unsigned inherited = suif_qualifiers(whole) & (SUIF_CONST | SUIF_VOLATILE);
    return lc_pointer_to(l, suif_qualify(l->file_set, part, inherited));
}

zot_object *lc_member(lc_state *l, zot_object *place, zot_object *field)
{
    zot_object *type = part_pointer(l, lc_type(place), pyg_symbol_type(field));
    return lc_place_at(l, suif_new_field_access(l->context, type, lc_address(l, place), field));
}

zot_object *lc_element(lc_state *l, zot_object *place, zot_object *index)
{
    zot_object *whole = lc_type(place);
    zot_object *type = part_pointer(l, whole, suif_type_element(whole));
    zot_object *address = lc_address(l, place);
    if (!l->has_variable_arrays || !suif_type_has_variable_size(whole))
        return lc_place_at(l, suif_new_array_reference(l->context, type, address, index));
    address = suif_new_convert(l->context, type, address);
    return lc_place_at(l, lc_scale(l, suif_new_add(l->context, type, address, index)));
}

zot_object *lc_complex_part(lc_state *l, zot_object *place, bool is_imaginary)
{
    zot_object *type = part_pointer(l, lc_type(place), suif_type_element(lc_type(place)));
    zot_object *address = suif_new_convert(l->context, type, lc_address(l, place));
    if (is_imaginary)
        address = suif_new_add(l->context, type, address, suif_make_integer(l->int_type, 1));
    return lc_place_at(l, address);
}

static zot_object *member_place(lc_state *l, zot_object *member)
{
    zot_object *base = zot_detach(suif_c_member_base(member));
    zot_object *address =
        suif_c_member_is_arrow(member) ? lc_value(l, base) : lc_address(l, lc_place(l, base));
    if (l->has_variable_arrays && suif_type_has_variable_size(suif_type_element(lc_type(address))))
        address = lc_variable_member(l, address, suif_c_member_field(member), lc_type(member));
    else
        address = suif_new_field_access(l->context, lc_pointer_to(l, lc_type(member)), address,
                                        suif_c_member_field(member));
    return lc_succeed(l, member, suif_new_load(l->context, lc_type(member), address));
}

/* The array or vector that is indexed, or NULL for a pointer. */
static zot_object *indexed_whole(zot_object *base)
{
    if (!lc_is_pointer(lc_type(base)))
        return base;
    return zot_id(base) == SUIF_C_DECAY ? suif_c_decay_operand(base) : NULL;
}

static zot_object *subscript_place(lc_state *l, zot_object *subscript)
{
    zot_object *base = suif_c_subscript_base(subscript), *whole = indexed_whole(base);
    base = whole ? lc_place(l, zot_detach(whole)) : lc_value(l, zot_detach(base));
    zot_object *index = lc_value(l, zot_detach(suif_c_subscript_index(subscript)));
    if (whole)
        return lc_succeed(l, subscript, lc_element(l, base, index));
    zot_object *sum = suif_new_add(l->context, lc_type(base), base, index);
    return lc_succeed(l, subscript, lc_place_at(l, lc_scale(l, sum)));
}

static zot_object *part_place(lc_state *l, zot_object *part)
{
    zot_object *place = lc_place(l, zot_detach(suif_unary_operand(part)));
    if (suif_is_complex_type(suif_bare_type(lc_type(place))))
        place = lc_complex_part(l, place, zot_id(part) == SUIF_IMAGINARY_PART);
    return lc_succeed(l, part, place);
}

static zot_object *function_place(lc_state *l, zot_object *designator)
{
    zot_object *address = suif_new_load_address(l->context, lc_pointer_to(l, lc_type(designator)),
                                                suif_c_function_designator_symbol(designator));
    return lc_succeed(l, designator, lc_place_at(l, address));
}

static zot_object *temporary_place(lc_state *l, zot_object *expression)
{
    zot_object *temporary = lc_temporary(l, lc_type(expression));
    lc_assign(l, temporary, lc_root(l, expression));
    return lc_place_of(l, temporary);
}

zot_object *lc_place(lc_state *l, zot_object *expression)
{
    zot_object *e = lc_chosen(l, expression);
    switch (pyg_instruction_destinations_count(e) ? 0 : zot_id(e)) {
    case SUIF_LOAD_VARIABLE: return e;
    case SUIF_LOAD: return lc_operands(l, e);
    case SUIF_C_MEMBER: return member_place(l, e);
    case SUIF_C_SUBSCRIPT: return subscript_place(l, e);
    case SUIF_C_FUNCTION_DESIGNATOR: return function_place(l, e);
    case SUIF_C_STRING:
    case SUIF_C_COMPOUND_LITERAL: return lc_place_of(l, lc_literal_variable(l, e));
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART:
        lc_lower_child(l, suif_unary_operand(e), lc_chosen);
        return lc_is_lvalue(e) ? part_place(l, e) : temporary_place(l, e);
    default: return temporary_place(l, e);
    }
}

zot_object *lc_decay(lc_state *l, zot_object *decay)
{
    zot_object *type = lc_type(decay);
    zot_object *operand = lc_chosen(l, zot_detach(suif_c_decay_operand(decay)));
    if (zot_id(operand) == SUIF_C_STRING)
        return lc_succeed(l, decay,
                          suif_new_load_address(l->context, type, lc_literal_variable(l, operand)));
    zot_object *place = lc_place(l, operand);
    const zot_object *whole = lc_type(place);
    zot_object *address = lc_address(l, place);
    if (l->has_variable_arrays && suif_type_has_variable_size(whole))
        address = suif_new_convert(l->context, type, address);
    else if (lc_is_array(whole))
        address =
            suif_new_array_reference(l->context, type, address, suif_make_integer(l->int_type, 0));
    return lc_succeed(l, decay, address);
}

zot_object *lc_read(zot_object *place)
{
    zot_object *type = suif_unqualified(lc_type(place));
    if (type != lc_type(place))
        pyg_instruction_set_type(place, type);
    return place;
}

void lc_write(lc_state *l, zot_object *place, zot_object *root)
{
    if (zot_id(place) == SUIF_LOAD_VARIABLE) {
        lc_assign(l, suif_load_variable_symbol(place), root);
        lc_succeed(l, place, NULL);
        return;
    }
    zot_object *value = lc_root_to_value(l, root);
    lc_emit(l, suif_new_store(l->context, NULL, lc_address(l, place), value));
}

/* The steps to a member stay, as a bit-field has no address and a packed member no aligned one. */
static zot_object *share_value(lc_state *l, zot_object *value)
{
    switch (zot_id(value)) {
    case SUIF_LOAD_VARIABLE: return value;
    case SUIF_ARRAY_REFERENCE:
        lc_lower_child(l, suif_array_reference_address(value), share_value);
        lc_lower_child(l, suif_array_reference_index(value), share_value);
        return value;
    case SUIF_FIELD_ACCESS:
        lc_lower_child(l, suif_field_access_address(value), share_value);
        return value;
    default: return lc_freeze(l, value);
    }
}

void lc_share(lc_state *l, zot_object *place)
{
    if (zot_id(place) == SUIF_LOAD)
        lc_lower_child(l, suif_load_address(place), share_value);
}
