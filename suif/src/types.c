/* Questions about types. Chains of types can be long, so they are followed by loops. */
#include <pyg/program.h>
#include <suif/c_classes.h>
#include <suif/types.h>

#include "wrappers.h"

zot_object *suif_c_type(const zot_object *file_set, suif_c_type_name name)
{
    const zot_object *block = pyg_find_information(file_set, &suif_c_information_class);
    return block ? suif_c_information_types_at(block, name) : NULL;
}

static zot_object *strip_type(const zot_object *type, unsigned *qualifiers)
{
    for (const zot_object *base; (base = suif_wrapped_type(type)); type = base)
        if (zot_id(type) == PYG_QUALIFIED_TYPE)
            *qualifiers |= suif_wrapper_qualifiers(type);
    return (zot_object *)type;
}

zot_object *suif_bare_type(const zot_object *type)
{
    for (const zot_object *base; (base = suif_wrapped_type(type));)
        type = base;
    return (zot_object *)type;
}

zot_object *suif_unqualified(const zot_object *type)
{
    const zot_object *result = type;
    for (const zot_object *base; (base = suif_wrapped_type(type)); type = base)
        if (zot_id(type) == PYG_QUALIFIED_TYPE)
            result = base;
    return (zot_object *)result;
}

unsigned suif_qualifiers(const zot_object *type)
{
    unsigned qualifiers = 0;
    while (suif_is_array_type(type = strip_type(type, &qualifiers)))
        type = suif_array_type_element(type);
    return qualifiers;
}

static unsigned bare_id(const zot_object *type)
{
    return type ? zot_id(suif_bare_type(type)) : 0;
}

static bool is_integral_id(unsigned id)
{
    return id == SUIF_INTEGER_TYPE || id == SUIF_ENUMERATED_TYPE || id == SUIF_BOOLEAN_TYPE;
}

static bool is_arithmetic_id(unsigned id)
{
    return is_integral_id(id) || id == SUIF_FLOAT_TYPE || id == SUIF_COMPLEX_TYPE;
}

bool suif_type_is_integral(const zot_object *type)
{
    return is_integral_id(bare_id(type));
}

bool suif_type_is_arithmetic(const zot_object *type)
{
    return is_arithmetic_id(bare_id(type));
}

bool suif_type_is_scalar(const zot_object *type)
{
    unsigned id = bare_id(type);
    return is_arithmetic_id(id) || id == SUIF_POINTER_TYPE;
}

bool suif_type_is_signed(const zot_object *type)
{
    type = suif_bare_type(type);
    if (suif_is_enumerated_type(type) && suif_enumerated_type_underlying(type))
        type = suif_enumerated_type_underlying(type);
    return suif_is_integer_type(type) && suif_integer_type_is_signed(type);
}

bool suif_type_is_complete(const zot_object *type)
{
    while (suif_is_array_type(type = suif_bare_type(type))) {
        if (suif_array_type_shape(type) == SUIF_ARRAY_TYPE_SHAPE_UNKNOWN)
            return false;
        type = suif_array_type_element(type);
    }
    if (suif_is_group_type(type))
        return suif_group_type_is_complete(type);
    if (suif_is_enumerated_type(type))
        return suif_enumerated_type_underlying(type) != NULL;
    return pyg_is_data_type(type);
}

static bool has_variable_count(const zot_object *array)
{
    return suif_array_type_count(array) < 0 &&
           suif_array_type_shape(array) != SUIF_ARRAY_TYPE_SHAPE_UNKNOWN;
}

static bool has_variable_field(const zot_object *group)
{
    if (pyg_data_type_bit_size(group) >= 0)
        return false;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group)))
        if (suif_type_has_variable_size(pyg_symbol_type(field)))
            return true;
    return false;
}

bool suif_type_has_variable_size(const zot_object *type)
{
    for (; suif_is_array_type(type = suif_bare_type(type)); type = suif_array_type_element(type))
        if (has_variable_count(type))
            return true;
    return suif_is_group_type(type) && has_variable_field(type);
}

bool suif_type_is_variably_modified(const zot_object *type)
{
    while ((type = suif_bare_type(type))) {
        if (suif_is_group_type(type))
            return has_variable_field(type);
        if (suif_is_array_type(type) && has_variable_count(type))
            return true;
        type = pyg_is_procedure_type(type) ? suif_type_result(type) : suif_type_element(type);
    }
    return false;
}

zot_object *suif_type_element(const zot_object *type)
{
    type = suif_bare_type(type);
    switch (type ? zot_id(type) : 0) {
    case SUIF_POINTER_TYPE: return suif_pointer_type_target(type);
    case SUIF_ARRAY_TYPE: return suif_array_type_element(type);
    case SUIF_COMPLEX_TYPE: return suif_complex_type_element(type);
    case SUIF_C_VECTOR_TYPE: return suif_c_vector_type_element(type);
    default: return NULL;
    }
}

zot_object *suif_type_result(const zot_object *type)
{
    type = suif_bare_type(type);
    return pyg_is_procedure_type(type) && pyg_procedure_type_results_count(type)
               ? pyg_procedure_type_results_at(type, 0)
               : NULL;
}
