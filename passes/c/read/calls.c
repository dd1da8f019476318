/* Calls, and the conversions of their arguments. */
#include "declarations.h"
#include "expressions.h"

zot_object *cr_type_argument(cr_reader *r, zot_object *type)
{
    return type ? cr_made(r, suif_c_new_type_argument(r->context, type)) : NULL;
}

/* With no type to go by, small integers become `int` and `float` becomes `double`. */
static zot_object *default_argument(cr_reader *r, zot_object *value, sty_position at)
{
    if (!(value = cr_value(r, value, at)))
        return NULL;
    if (suif_bare_type(cr_type_of(value)) == r->types[SUIF_TYPE_FLOAT])
        return cr_convert(r, value, r->types[SUIF_TYPE_DOUBLE]);
    return cr_is(value, CR_IS_INTEGER) ? cr_promote(r, value) : value;
}

static bool is_transparent_union(const cr_reader *r, const zot_object *type)
{
    type = suif_bare_type(type);
    if (!suif_is_group_type(type) || !suif_group_type_is_union(type))
        return false;
    /* A snippet has not seen the typedef that may carry the attribute. */
    return r->snippet || sty_map_find(&r->transparent_unions, type);
}

static zot_object *convert_argument(cr_reader *r, const cr_link *argument, zot_object *type)
{
    zot_object *value = argument->object;
    if (suif_c_is_type_argument(value))
        return cr_error(r, argument->at, "an argument must be a value, not a type");
    if (!type)
        return default_argument(r, value, argument->at);
    if (cr_category_of(type) != CR_IS_GROUP || !is_transparent_union(r, type))
        return cr_convert_for(r, value, type, "an argument", argument->at);
    value = cr_value(r, value, argument->at);
    return value ? cr_convert(r, value, type) : NULL;
}

static bool check_count(cr_reader *r, const zot_object *callee, const zot_object *type,
                        cr_list arguments, sty_position at)
{
    size_t given = 0, wanted = suif_basic_procedure_type_arguments_count(type);
    for (const cr_link *link = arguments.first; link; link = link->next)
        given++;
    bool takes_more = suif_basic_procedure_type_has_varargs(type) ||
                      !suif_basic_procedure_type_arguments_known(type);
    if (given == wanted || (given > wanted && takes_more))
        return true;
    const char *name = suif_is_load_address(callee) ? pyg_sto_name(suif_load_address_symbol(callee))
                                                    : cr_describe(r, cr_type_of(callee));
    return cr_error(r, at, "'%s' takes %s%zu argument%s, not %zu", name,
                    takes_more ? "at least " : "", wanted, wanted == 1 ? "" : "s", given);
}

zot_object *cr_call(cr_reader *r, zot_object *callee, cr_list arguments, sty_position at)
{
    if (!(callee = cr_value(r, callee, at)))
        return NULL;
    const zot_object *type =
        cr_is(callee, CR_IS_POINTER) ? suif_bare_type(suif_type_element(cr_type_of(callee))) : NULL;
    if (!suif_is_basic_procedure_type(type))
        return cr_error(r, at, "'%s' is not a function, so it cannot be called",
                        cr_describe(r, cr_type_of(callee)));
    if (!check_count(r, callee, type, arguments, at))
        return NULL;
    zot_object *result = suif_type_result(type);
    if (result && !suif_type_is_complete(result))
        return cr_error(r, at, "this call returns '%s', which has no size", cr_describe(r, result));
    result = result ? suif_unqualified(result) : r->types[SUIF_TYPE_VOID];
    zot_object *call = cr_placed(r, suif_new_call(r->context, result, callee), at);
    size_t index = 0, typed = suif_basic_procedure_type_arguments_count(type);
    bool is_sound = true;
    for (const cr_link *link = arguments.first; link; link = link->next, index++) {
        zot_object *value = convert_argument(
            r, link, index < typed ? suif_basic_procedure_type_arguments_at(type, index) : NULL);
        is_sound &= value && suif_call_append_arguments(call, value);
    }
    return is_sound ? call : NULL;
}

zot_object *cr_call_name(cr_reader *r, cr_name *name, cr_list arguments, sty_position at)
{
    if (cr_is_overloaded(name))
        return cr_call_overloaded(r, name, arguments, at);
    zot_object *place = name->ordinary || arguments.first ? NULL : cr_place_builtin(r, name, at);
    if (place)
        return place;
    if (!name->ordinary && !cr_declare_builtin(r, name)) {
        if (cr_is_builtin_name(name->text))
            return cr_call_builtin(r, name, arguments, at);
        if (name->is_excused)
            return NULL;
        if (r->snippet && !cr_builtin_prototype(r, name->text, true))
            return cr_identifier(r, name, at);
        cr_declare_implicitly(r, name, at);
    }
    return cr_call(r, cr_identifier(r, name, at), arguments, at);
}
