/* When two types are one. */
#include <suif/c_classes.h>
#include <zot/clone.h>

#include "wrappers.h"

static const zot_object *inward(const zot_object *type)
{
    return suif_is_array_type(type) ? suif_array_type_element(type) : suif_wrapped_type(type);
}

static size_t user_qualifier_count(const zot_object *type)
{
    return pyg_is_qualified_type(type) ? pyg_qualified_type_others_count(type) : 0;
}

static bool has_user_qualifier(const zot_object *type, const char *name)
{
    for (; type; type = inward(type))
        for (size_t i = 0; i < user_qualifier_count(type); i++)
            if (pyg_qualified_type_others_at(type, i) == name)
                return true;
    return false;
}

static bool user_qualifiers_within(const zot_object *type, const zot_object *other)
{
    for (; type; type = inward(type))
        for (size_t i = 0; i < user_qualifier_count(type); i++)
            if (!has_user_qualifier(other, pyg_qualified_type_others_at(type, i)))
                return false;
    return true;
}

static bool same_bounds(const zot_object *a, const zot_object *b)
{
    if (suif_array_type_count(a) != suif_array_type_count(b) ||
        suif_array_type_shape(a) != suif_array_type_shape(b) ||
        suif_array_type_lower_bound(a) != suif_array_type_lower_bound(b))
        return false;
    /* Variable bounds are evaluated where they stand, so equal expressions prove nothing. */
    bool is_variable = suif_array_type_count(a) < 0 &&
                       (suif_array_type_count_expression(a) || suif_array_type_count_expression(b));
    const zot_object *lower = suif_array_type_lower_expression(a);
    const zot_object *other = suif_array_type_lower_expression(b);
    return !is_variable && (lower && other ? zot_equal(lower, other) : lower == other);
}

static bool same_integer(const zot_object *a, const zot_object *b)
{
    /* Only its name tells `char` from the type that it behaves as. */
    return pyg_data_type_bit_size(a) == pyg_data_type_bit_size(b) &&
           suif_integer_type_is_signed(a) == suif_integer_type_is_signed(b) &&
           suif_integer_type_rank(a) == suif_integer_type_rank(b) &&
           (suif_integer_type_rank(a) != SUIF_RANK_CHAR || pyg_sto_name(a) == pyg_sto_name(b));
}

static bool same_values(const zot_object *a, const zot_object *b, unsigned field)
{
    size_t count = zot_count(a, field);
    if (count != zot_count(b, field))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!suif_same_type(suif_bare_type(zot_get(a, field, i).object),
                            suif_bare_type(zot_get(b, field, i).object)))
            return false;
    return true;
}

static bool same_procedure(const zot_object *a, const zot_object *b)
{
    return suif_basic_procedure_type_has_varargs(a) == suif_basic_procedure_type_has_varargs(b) &&
           suif_basic_procedure_type_arguments_known(a) ==
               suif_basic_procedure_type_arguments_known(b) &&
           same_values(a, b, PYG_PROCEDURE_TYPE_RESULTS_FIELD) &&
           same_values(a, b, SUIF_BASIC_PROCEDURE_TYPE_ARGUMENTS_FIELD);
}

/* Compares two distinct bare types of one meaning, apart from their elements. */
static bool same_outside(const zot_object *a, const zot_object *b)
{
    switch (zot_id(a)) {
    case PYG_VOID_TYPE:
    case SUIF_COMPLEX_TYPE: return true;
    case SUIF_BOOLEAN_TYPE:
    case SUIF_POINTER_TYPE: return pyg_data_type_bit_size(a) == pyg_data_type_bit_size(b);
    case SUIF_INTEGER_TYPE: return same_integer(a, b);
    case SUIF_FLOAT_TYPE:
        return suif_float_type_format(a) == suif_float_type_format(b) &&
               suif_float_type_rank(a) == suif_float_type_rank(b);
    case SUIF_ARRAY_TYPE: return same_bounds(a, b);
    case SUIF_C_VECTOR_TYPE: return suif_c_vector_type_count(a) == suif_c_vector_type_count(b);
    case SUIF_BASIC_PROCEDURE_TYPE: return same_procedure(a, b);
    default: return false;
    }
}

bool suif_same_type(const zot_object *a, const zot_object *b)
{
    /* The qualifiers of an array are its elements', so they are compared at its outermost level. */
    for (bool in_array = false; a != b;) {
        if (!a || !b)
            return false;
        if (!in_array && (suif_qualifiers(a) != suif_qualifiers(b) ||
                          !user_qualifiers_within(a, b) || !user_qualifiers_within(b, a)))
            return false;
        a = suif_bare_type(a);
        b = suif_bare_type(b);
        if (a == b)
            break;
        if (zot_id(a) != zot_id(b) || !same_outside(a, b))
            return false;
        in_array = suif_is_array_type(a);
        a = suif_type_element(a);
        b = suif_type_element(b);
    }
    return true;
}
