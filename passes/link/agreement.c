/* Real programs declare one thing in different ways. Such declarations agree if the machine holds
 * and passes their values alike. */
#include "linker.h"

static bool is_void(const zot_object *result)
{
    return !result || pyg_is_void_type(suif_bare_type(result));
}

/* A transparent union is passed as its first member. */
static const zot_object *as_passed(const zot_object *type, const zot_object *other)
{
    type = suif_bare_type(type);
    if (!suif_is_group_type(type) || !suif_group_type_is_union(type) || !suif_type_is_scalar(other))
        return type;
    const zot_object *first = pyg_table_symbols(suif_group_type_members(type));
    return first ? pyg_symbol_type(first) : type;
}

static bool procedures_agree(const zot_object *a, const zot_object *b)
{
    const zot_object *result = suif_type_result(a), *other = suif_type_result(b);
    if (!is_void(result) && !is_void(other) && !link_types_agree(result, other))
        return false;
    if (!suif_basic_procedure_type_arguments_known(a) ||
        !suif_basic_procedure_type_arguments_known(b))
        return true;
    size_t count = suif_basic_procedure_type_arguments_count(a);
    size_t other_count = suif_basic_procedure_type_arguments_count(b);
    if (count != other_count && !suif_basic_procedure_type_has_varargs(count < other_count ? a : b))
        return false;
    for (size_t i = 0; i < count && i < other_count; i++) {
        const zot_object *x = suif_basic_procedure_type_arguments_at(a, i);
        const zot_object *y = suif_basic_procedure_type_arguments_at(b, i);
        if (!link_types_agree(as_passed(x, y), as_passed(y, x)))
            return false;
    }
    return true;
}

static bool groups_agree(const zot_object *a, const zot_object *b)
{
    if (!suif_group_type_is_complete(a) || !suif_group_type_is_complete(b))
        return true;
    const zot_object *x = pyg_table_symbols(suif_group_type_members(a));
    const zot_object *y = pyg_table_symbols(suif_group_type_members(b));
    for (; x && y; x = zot_next(x), y = zot_next(y))
        if (suif_field_bit_offset(x) != suif_field_bit_offset(y) ||
            !link_types_agree(pyg_symbol_type(x), pyg_symbol_type(y)))
            return false;
    return suif_type_size(a) == suif_type_size(b);
}

static bool is_word(const zot_object *type)
{
    return suif_type_is_integral(type) || suif_is_pointer_type(type);
}

bool link_types_agree(const zot_object *a, const zot_object *b)
{
    a = suif_bare_type(a);
    b = suif_bare_type(b);
    if (suif_c_compatible_unqualified(a, b) || is_void(a) || is_void(b))
        return true;
    if (is_word(a) && is_word(b))
        return suif_type_size(a) == suif_type_size(b);
    if (zot_id(a) != zot_id(b))
        return false;
    switch (zot_id(a)) {
    case SUIF_BASIC_PROCEDURE_TYPE: return procedures_agree(a, b);
    case SUIF_GROUP_TYPE: return groups_agree(a, b);
    case SUIF_ARRAY_TYPE: return link_types_agree(suif_type_element(a), suif_type_element(b));
    case SUIF_FLOAT_TYPE: return suif_float_type_format(a) == suif_float_type_format(b);
    default: return zot_class_of(a) == zot_class_of(b) && suif_type_size(a) == suif_type_size(b);
    }
}
