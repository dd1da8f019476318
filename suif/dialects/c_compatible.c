/* Compatible and composite types (C11 6.2.7), with GCC's additions. */
#include <suif/c_types.h>
#include <suif/shapes.h>

static size_t argument_count(const zot_object *function)
{
    return suif_basic_procedure_type_arguments_count(function);
}

static zot_object *argument_at(const zot_object *function, size_t index)
{
    return suif_basic_procedure_type_arguments_at(function, index);
}

static bool is_prototype(const zot_object *function)
{
    return suif_basic_procedure_type_arguments_known(function);
}

/* Whether a call with no prototype could pass the type. */
static bool survives_default_promotion(const zot_object *type)
{
    type = suif_bare_type(type);
    if (suif_is_enumerated_type(type) && suif_enumerated_type_underlying(type))
        type = suif_enumerated_type_underlying(type);
    if (suif_is_float_type(type))
        return suif_float_type_rank(type) != SUIF_RANK_FLOAT;
    if (!suif_is_integer_type(type))
        return !suif_is_boolean_type(type);
    unsigned rank = suif_integer_type_rank(type);
    return rank != SUIF_RANK_CHAR && rank != SUIF_RANK_SHORT;
}

static bool fits_unprototyped(const zot_object *prototype)
{
    for (size_t i = 0; i < argument_count(prototype); i++)
        if (!survives_default_promotion(argument_at(prototype, i)))
            return false;
    return !suif_basic_procedure_type_has_varargs(prototype);
}

static bool is_transparent(const zot_object *group)
{
    return suif_has_attribute(group, "transparent_union") || !*pyg_sto_name(group);
}

/* A parameter that is a transparent or untagged union may be redeclared as one of its members. */
static bool stands_for_member(const zot_object *group, const zot_object *type)
{
    group = suif_bare_type(group);
    if (!suif_is_group_type(group) || !suif_group_type_is_union(group) || !is_transparent(group) ||
        suif_type_size(group) != suif_type_size(type))
        return false;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group)))
        if (suif_c_compatible_unqualified(pyg_symbol_type(field), type))
            return true;
    return false;
}

/* Of the qualifiers of a parameter or result, only `_Atomic` is part of the function's type. */
static bool compatible_values(const zot_object *a, const zot_object *b)
{
    return !((suif_qualifiers(a) ^ suif_qualifiers(b)) & SUIF_ATOMIC) &&
           suif_c_compatible_unqualified(a, b);
}

static bool compatible_functions(const zot_object *a, const zot_object *b)
{
    if (!compatible_values(suif_type_result(a), suif_type_result(b)))
        return false;
    if (!is_prototype(a) || !is_prototype(b))
        return is_prototype(a) ? fits_unprototyped(a) : !is_prototype(b) || fits_unprototyped(b);
    if (argument_count(a) != argument_count(b) ||
        suif_basic_procedure_type_has_varargs(a) != suif_basic_procedure_type_has_varargs(b))
        return false;
    for (size_t i = 0; i < argument_count(a); i++) {
        const zot_object *x = argument_at(a, i), *y = argument_at(b, i);
        if (!compatible_values(x, y) && !stands_for_member(x, y) && !stands_for_member(y, x))
            return false;
    }
    return true;
}

static bool underlies(const zot_object *integer, const zot_object *enumeration)
{
    return suif_is_enumerated_type(enumeration) &&
           suif_same_type(suif_enumerated_type_underlying(enumeration), integer);
}

bool suif_c_compatible_unqualified(const zot_object *a, const zot_object *b)
{
    while ((a = suif_bare_type(a)) != (b = suif_bare_type(b))) {
        if (suif_is_pointer_type(a) && suif_is_pointer_type(b)) {
            if (suif_qualifiers(suif_pointer_type_target(a)) !=
                suif_qualifiers(suif_pointer_type_target(b)))
                return false;
        } else if (suif_is_array_type(a) && suif_is_array_type(b)) {
            int64_t count = suif_array_type_count(a), other = suif_array_type_count(b);
            if (count >= 0 && other >= 0 && count != other)
                return false;
        } else if (suif_is_basic_procedure_type(a) && suif_is_basic_procedure_type(b)) {
            return compatible_functions(a, b);
        } else {
            return suif_same_type(a, b) || (a && b && (underlies(a, b) || underlies(b, a)));
        }
        a = suif_type_element(a);
        b = suif_type_element(b);
    }
    return true;
}

bool suif_c_compatible(const zot_object *a, const zot_object *b)
{
    return a == b ||
           (suif_qualifiers(a) == suif_qualifiers(b) && suif_c_compatible_unqualified(a, b));
}

/* Constant beats variable, which beats `[*]`, which beats `[]`. */
static int bound_knowledge(const zot_object *array)
{
    if (suif_array_type_count(array) >= 0)
        return 3;
    if (suif_array_type_count_expression(array))
        return 2;
    return suif_array_type_shape(array) != SUIF_ARRAY_TYPE_SHAPE_UNKNOWN;
}

/* Whether `a` has a bound or a prototype that the compatible type `b` lacks. */
static bool says_more(const zot_object *a, const zot_object *b)
{
    while ((a = suif_bare_type(a)) != (b = suif_bare_type(b)) && a && b && zot_id(a) == zot_id(b)) {
        if (suif_is_array_type(a) && bound_knowledge(a) > bound_knowledge(b))
            return true;
        bool is_function = suif_is_basic_procedure_type(a);
        if (is_function && is_prototype(a)) {
            if (!is_prototype(b))
                return true;
            for (size_t i = 0; i < argument_count(a) && i < argument_count(b); i++)
                if (says_more(argument_at(a, i), argument_at(b, i)))
                    return true;
        }
        a = is_function ? suif_type_result(a) : suif_type_element(a);
        b = is_function ? suif_type_result(b) : suif_type_element(b);
    }
    return false;
}

static zot_object *composite_array(zot_object *file_set, zot_object *a, zot_object *b)
{
    zot_object *bounded = bound_knowledge(a) >= bound_knowledge(b) ? a : b;
    /* A variable bound is evaluated once, so no second type can share it. */
    if (suif_array_type_count(bounded) < 0 && bound_knowledge(bounded))
        return bounded;
    zot_object *element =
        suif_c_composite(file_set, suif_array_type_element(a), suif_array_type_element(b));
    return suif_array_of(file_set, element, suif_array_type_count(bounded));
}

static zot_object *composite_function(zot_object *file_set, zot_object *a, zot_object *b)
{
    const zot_object *model = is_prototype(a) ? a : b, *other = is_prototype(b) ? b : model;
    zot_object *type = suif_new_basic_procedure_type(zot_context_of(file_set));
    if (suif_type_result(a))
        pyg_procedure_type_append_results(
            type, suif_c_composite(file_set, suif_type_result(a), suif_type_result(b)));
    suif_basic_procedure_type_set_arguments_known(type, is_prototype(model));
    suif_basic_procedure_type_set_has_varargs(type, suif_basic_procedure_type_has_varargs(model));
    for (size_t i = 0; is_prototype(model) && i < argument_count(model); i++)
        suif_basic_procedure_type_append_arguments(
            type, suif_c_composite(file_set, argument_at(model, i), argument_at(other, i)));
    return suif_intern_type(file_set, type);
}

zot_object *suif_c_composite(zot_object *file_set, zot_object *a, zot_object *b)
{
    if (!says_more(b, a))
        return a;
    if (!says_more(a, b))
        return b;
    zot_object *x = suif_bare_type(a), *y = suif_bare_type(b), *result;
    if (suif_is_array_type(x))
        result = composite_array(file_set, x, y);
    else if (suif_is_basic_procedure_type(x))
        result = composite_function(file_set, x, y);
    else
        result = suif_pointer_to(
            file_set, suif_c_composite(file_set, suif_type_element(x), suif_type_element(y)));
    return suif_qualify(file_set, result, suif_qualifiers(a));
}

const char *suif_c_storage_order(const zot_object *group)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(group))
        if (suif_is_attribute_named(annote, "scalar_storage_order") &&
            suif_c_is_string(suif_c_attribute_arguments(annote)))
            return suif_c_string_value(suif_c_attribute_arguments(annote));
    return NULL;
}
