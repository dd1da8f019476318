/* Conversions: those that C applies by itself, each of which gets an instruction, and casts. */
#include "expressions.h"

zot_object *cr_element_type(cr_reader *r, const zot_object *type)
{
    const zot_object *bare = suif_bare_type(type);
    zot_object *element =
        suif_is_array_type(bare) ? suif_array_type_element(bare) : suif_c_vector_type_element(bare);
    return bare == type ? element : suif_qualify(r->file_set, element, suif_qualifiers(type));
}

static zot_object *decay(cr_reader *r, zot_object *operand, unsigned category)
{
    zot_object *target = cr_type_of(operand);
    if (category == CR_IS_ARRAY)
        target = cr_element_type(r, target);
    return cr_made(r, suif_c_new_decay(r->context, suif_pointer_to(r->file_set, target), operand));
}

zot_object *cr_decay(cr_reader *r, zot_object *operand)
{
    if (!operand)
        return NULL;
    unsigned category = cr_category_of(cr_type_of(operand));
    return category & (CR_IS_ARRAY | CR_IS_FUNCTION) ? decay(r, operand, category) : operand;
}

zot_object *cr_value(cr_reader *r, zot_object *operand, sty_position at)
{
    if (!operand)
        return NULL;
    const zot_object *type = cr_type_of(operand);
    unsigned category = cr_category_of(type);
    if (category & CR_IS_SCALAR)
        return operand;
    if (category & (CR_IS_ARRAY | CR_IS_FUNCTION))
        return decay(r, operand, category);
    if (cr_is_untyped(operand))
        return cr_typed(r, operand);
    if (category == CR_IS_VOID)
        return cr_error(r, at, "a void expression has no value");
    if (!suif_type_is_complete(type))
        return cr_error(r, at, "'%s' is incomplete, so it has no value", cr_describe(r, type));
    return operand;
}

zot_object *cr_undecayed(cr_reader *r, zot_object *operand)
{
    zot_object *symbol = suif_is_load_address(operand) ? suif_load_address_symbol(operand) : NULL;
    if (!pyg_is_procedure_symbol(symbol))
        return operand;
    zot_object *type = suif_type_element(cr_type_of(operand));
    cr_drop(r, operand);
    return cr_made(r, suif_c_new_function_designator(r->context, type, symbol));
}

zot_object *cr_convert(cr_reader *r, zot_object *value, zot_object *type)
{
    if (cr_type_of(value) == type)
        return value;
    const zot_object *from = suif_bare_type(cr_type_of(value)), *to = suif_bare_type(type);
    if (from == to || (zot_id(from) == zot_id(to) && suif_same_type(from, to)))
        return value;
    zot_object *conversion = suif_new_convert(r->context, suif_unqualified(type), value);
    suif_convert_set_is_implicit(conversion, true);
    return cr_made(r, conversion);
}

zot_object *cr_promoted_type(cr_reader *r, const zot_object *value)
{
    zot_object *type = cr_type_of(value);
    if (type == r->types[SUIF_TYPE_INT])
        return type;
    return suif_c_promote_operand(r->file_set, value);
}

zot_object *cr_promote(cr_reader *r, zot_object *value)
{
    return cr_convert(r, value, cr_promoted_type(r, value));
}

/* gcc 12 only warns where pointers meet integers or other pointers. */
static bool is_assignable(const zot_object *from, const zot_object *to)
{
    unsigned source = cr_category_of(from);
    switch (cr_category_of(to)) {
    case CR_IS_INTEGER: return source & CR_IS_SCALAR;
    case CR_IS_REAL:
    case CR_IS_COMPLEX: return source & CR_IS_ARITHMETIC;
    case CR_IS_POINTER: return source & (CR_IS_POINTER | CR_IS_INTEGER);
    case CR_IS_VECTOR: return source == CR_IS_VECTOR && suif_type_size(from) == suif_type_size(to);
    default: return suif_bare_type(from) == suif_bare_type(to);
    }
}

zot_object *cr_convert_for(cr_reader *r, zot_object *operand, zot_object *type, const char *use,
                           sty_position at)
{
    if (!type || !operand)
        return NULL;
    if (cr_is_untyped(operand)) {
        pyg_instruction_set_type(operand, suif_unqualified(type));
        return operand;
    }
    zot_object *value = cr_value(r, operand, at);
    if (!value)
        return NULL;
    if (cr_type_of(value) != type && !is_assignable(cr_type_of(value), type))
        return cr_error(r, at, "cannot convert '%s' to '%s' in %s",
                        cr_describe(r, cr_type_of(value)), cr_describe(r, type), use);
    return cr_convert(r, value, type);
}

static bool is_member_of_union(const zot_object *type, const zot_object *group)
{
    if (!suif_is_group_type(group) || !suif_group_type_is_union(group))
        return false;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group)))
        if (suif_c_compatible(suif_bare_type(pyg_symbol_type(field)), suif_bare_type(type)))
            return true;
    return false;
}

static bool is_castable(const zot_object *from, const zot_object *to)
{
    unsigned both = cr_category_of(from) | cr_category_of(to);
    if (both == (CR_IS_VECTOR | CR_IS_INTEGER))
        return suif_type_size(from) == suif_type_size(to);
    return is_assignable(from, to) || is_member_of_union(from, suif_bare_type(to));
}

zot_object *cr_cast(cr_reader *r, zot_object *type, zot_object *operand, sty_position at)
{
    if (!type || !operand)
        return NULL;
    type = suif_unqualified(type);
    if (cr_is_untyped(operand))
        pyg_instruction_set_type(operand, type);
    bool discards = cr_category_of(type) == CR_IS_VOID;
    zot_object *value = discards ? cr_decay(r, operand) : cr_value(r, operand, at);
    if (!value)
        return NULL;
    if (!discards && !is_castable(cr_type_of(value), type))
        return cr_error(r, at, "cannot cast '%s' to '%s'", cr_describe(r, cr_type_of(value)),
                        cr_describe(r, type));
    return cr_made(r, suif_new_convert(r->context, type, value));
}

zot_object *cr_condition(cr_reader *r, zot_object *operand, sty_position at)
{
    zot_object *value = cr_value(r, operand, at);
    if (value && !cr_is(value, CR_IS_SCALAR))
        return cr_error(r, at, "a condition must be a number or a pointer, not '%s'",
                        cr_describe(r, cr_type_of(value)));
    return value;
}
