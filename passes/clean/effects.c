/* Side effects, from the semantic properties of classes. */
#include "effects.h"

#include <pyg/program.h>
#include <suif/c_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

static bool is_observable(const zot_object *type)
{
    return type && (suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC));
}

static bool has_own_effect(const zot_object *file_set, const zot_object *object)
{
    if (!pyg_is_instruction(object))
        return zot_id(object) == 0 && !pyg_is_annote(object);
    const zot_object *type = pyg_instruction_type(object);
    if (pyg_instruction_destinations_count(object) > 0 || is_observable(type))
        return true;
    /* A cast or a sizeof evaluates the bounds that are written in it. */
    const zot_object *subject = suif_is_type_query(object) ? suif_type_query_subject(object) : type;
    if (subject && suif_type_is_variably_modified(subject))
        return true;
    if (suif_is_load_variable(object))
        return is_observable(pyg_symbol_type(suif_load_variable_symbol(object)));
    return zot_id(object) != SUIF_C_COMPOUND_LITERAL &&
           !pyg_has_property(file_set, object, "no_side_effects");
}

bool clean_has_effects(const zot_object *file_set, const zot_object *root)
{
    if (root)
        ZOT_EACH (object, root, NULL)
            if (has_own_effect(file_set, object))
                return true;
    return false;
}

static const zot_object *inner_type(const zot_object *type)
{
    if (suif_is_named_type(type))
        return suif_named_type_base(type);
    if (pyg_is_qualified_type(type))
        return pyg_qualified_type_base(type);
    return pyg_is_procedure_type(type) ? suif_type_result(type) : suif_type_element(type);
}

bool clean_type_has_effects(const zot_object *file_set, const zot_object *type)
{
    for (; type && suif_type_is_variably_modified(type); type = inner_type(type))
        if (suif_is_group_type(type) || clean_has_effects(file_set, type))
            return true;
    return false;
}
