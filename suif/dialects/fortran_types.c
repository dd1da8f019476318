/* Fortran's types, with the kinds that gfortran gives them, and its designators. */
#include <pyg/program.h>
#include <suif/fortran.h>

static zot_object *real_type(zot_object *file_set, unsigned kind)
{
    if (kind == 4 || kind == 8)
        return suif_c_type(file_set, kind == 4 ? SUIF_TYPE_FLOAT : SUIF_TYPE_DOUBLE);
    zot_object *longest = suif_c_type(file_set, SUIF_TYPE_LONG_DOUBLE);
    if (suif_f_kind_of(longest) == kind)
        return longest;
    if (kind != 16)
        return NULL;
    zot_object *type =
        suif_new_float_type(zot_context_of(file_set), SUIF_FLOAT_TYPE_FORMAT_BINARY128);
    pyg_sto_set_name(type, "_Float128");
    return suif_intern_type(file_set, type);
}

static zot_object *logical_type(zot_object *file_set, unsigned kind)
{
    static const char *const names[] = {"logical1", "logical2", "logical", "logical8", "logical16"};
    zot_object *type = suif_new_boolean_type(zot_context_of(file_set));
    pyg_sto_set_name(type, names[__builtin_ctz(kind)]);
    pyg_data_type_set_bit_size(type, (int64_t)kind * 8);
    pyg_data_type_set_bit_alignment(type, (int64_t)kind * 8);
    return suif_intern_type(file_set, type);
}

zot_object *suif_f_type(zot_object *file_set, suif_f_category category, unsigned kind)
{
    kind = kind ? kind : 4;
    bool is_width = kind <= 16 && (kind & (kind - 1)) == 0;
    switch (category) {
    case SUIF_F_INTEGER: return is_width ? suif_integer_of(file_set, kind * 8, true) : NULL;
    case SUIF_F_LOGICAL: return is_width ? logical_type(file_set, kind) : NULL;
    case SUIF_F_REAL: return real_type(file_set, kind);
    case SUIF_F_COMPLEX: {
        zot_object *part = real_type(file_set, kind);
        return part ? suif_complex_of(file_set, part) : NULL;
    }
    default: return NULL;
    }
}

zot_object *suif_f_character(zot_object *file_set, int64_t length)
{
    zot_object *type = suif_f_new_character_type(zot_context_of(file_set));
    suif_f_character_type_set_length(type, length);
    pyg_data_type_set_bit_size(type, length < 0 || length > INT64_MAX / 8 ? -1 : length * 8);
    pyg_data_type_set_bit_alignment(type, 8);
    return suif_intern_type(file_set, type);
}

zot_object *suif_f_array_of(zot_object *file_set, zot_object *element, unsigned rank,
                            const int64_t *counts)
{
    for (unsigned i = 0; element && i < rank; i++) {
        zot_object *array = suif_new_array_type(zot_context_of(file_set), element);
        if (counts && counts[i] >= 0)
            suif_array_type_set_count(array, counts[i]);
        else
            suif_array_type_set_shape(array, SUIF_ARRAY_TYPE_SHAPE_ASSUMED);
        suif_array_type_set_lower_bound(array, 1);
        suif_array_type_set_rank(array, i + 1);
        suif_array_type_set_is_column_major(array, true);
        element = suif_intern_type(file_set, array);
    }
    return element;
}

zot_object *suif_f_pointer_to(zot_object *file_set, zot_object *target, bool is_allocatable)
{
    zot_object *type = suif_f_new_pointer_type(zot_context_of(file_set), target);
    if (!type)
        return NULL;
    suif_f_pointer_type_set_is_allocatable(type, is_allocatable);
    return suif_intern_type(file_set, type);
}

static const zot_object *under_pointer(const zot_object *type)
{
    const zot_object *bare = suif_bare_type(type);
    return suif_f_is_pointer_type(bare) ? suif_pointer_type_target(bare) : type;
}

zot_object *suif_f_scalar_type(const zot_object *type)
{
    type = under_pointer(type);
    while (suif_is_array_type(suif_bare_type(type)))
        type = suif_array_type_element(suif_bare_type(type));
    return (zot_object *)type;
}

suif_f_category suif_f_category_of(const zot_object *type)
{
    const zot_object *bare = suif_bare_type(suif_f_scalar_type(type));
    switch (bare ? zot_id(bare) : 0) {
    case SUIF_INTEGER_TYPE:
    case SUIF_ENUMERATED_TYPE: return SUIF_F_INTEGER;
    case SUIF_FLOAT_TYPE: return SUIF_F_REAL;
    case SUIF_COMPLEX_TYPE: return SUIF_F_COMPLEX;
    case SUIF_BOOLEAN_TYPE: return SUIF_F_LOGICAL;
    case SUIF_F_CHARACTER_TYPE: return SUIF_F_CHARACTER;
    case SUIF_GROUP_TYPE: return SUIF_F_DERIVED;
    default: return SUIF_F_NO_CATEGORY;
    }
}

unsigned suif_f_kind_of(const zot_object *type)
{
    const zot_object *bare = suif_bare_type(suif_f_scalar_type(type));
    switch (suif_f_category_of(bare)) {
    case SUIF_F_NO_CATEGORY:
    case SUIF_F_DERIVED: return 0;
    case SUIF_F_CHARACTER: return 1;
    case SUIF_F_COMPLEX: return suif_f_kind_of(suif_complex_type_element(bare));
    case SUIF_F_REAL:
        if (suif_float_type_format(bare) == SUIF_FLOAT_TYPE_FORMAT_X87)
            return 10;
        break;
    default: break;
    }
    return (unsigned)((suif_type_size(bare) + 7) / 8);
}

unsigned suif_f_rank_of(const zot_object *type)
{
    unsigned rank = 0;
    for (type = suif_bare_type(under_pointer(type)); suif_is_array_type(type); rank++)
        type = suif_bare_type(suif_array_type_element(type));
    return rank;
}

zot_object *suif_f_dimension(const zot_object *type, unsigned number)
{
    unsigned rank = suif_f_rank_of(type);
    if (number >= rank)
        return NULL;
    zot_object *array = suif_bare_type(under_pointer(type));
    while (--rank > number)
        array = suif_bare_type(suif_array_type_element(array));
    return array;
}

zot_object *suif_f_attributes_of(const zot_object *sto)
{
    return sto ? pyg_find_annote(sto, &suif_f_attributes_class) : NULL;
}

zot_object *suif_f_give_attributes(zot_object *sto)
{
    zot_object *attributes = suif_f_attributes_of(sto);
    if (!attributes) {
        attributes = suif_f_new_attributes(zot_context_of(sto));
        pyg_azot_append_annotes(sto, attributes);
    }
    return attributes;
}

zot_object *suif_f_unit_of(const zot_object *procedure)
{
    const zot_object *body = pyg_is_procedure(procedure) ? pyg_procedure_body(procedure)
                             : suif_f_is_interface_body(procedure)
                                 ? suif_f_interface_body_body(procedure)
                                 : NULL;
    return body ? pyg_find_annote(body, &suif_f_unit_class) : NULL;
}

static bool opens_threads(const zot_object *mark)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(mark)) {
        const char *text = suif_f_is_directive(annote) ? pyg_pragma_text(annote) : "";
        if (strncmp(text, "omp ", 4) == 0 && !strcasestr(text, "threadprivate"))
            return true;
    }
    return false;
}

static bool may_be_specification(const zot_object *statement)
{
    const zot_object *only = suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL;
    if (suif_is_label_location(only))
        return suif_f_is_specification(zot_next(statement)) &&
               !suif_f_is_format(zot_next(statement)) && !suif_f_is_data(zot_next(statement));
    return suif_f_is_specification(statement) || suif_f_is_entry(statement) ||
           (suif_is_mark(only) && !opens_threads(statement));
}

zot_object *suif_f_first_executable(const zot_object *body)
{
    zot_object *statement = pyg_statement_list_statements(body);
    while (statement && may_be_specification(statement))
        statement = zot_next(statement);
    return statement;
}

zot_object *suif_f_whole(const zot_object *designator)
{
    switch (designator ? zot_id(designator) : 0) {
    case SUIF_F_ELEMENT: return suif_f_element_base(designator);
    case SUIF_F_COMPONENT: return suif_f_component_base(designator);
    case SUIF_F_SUBSTRING: return suif_f_substring_base(designator);
    default: return NULL;
    }
}

bool suif_f_is_designator(const zot_object *instruction)
{
    while (suif_f_whole(instruction))
        instruction = suif_f_whole(instruction);
    return suif_is_load_variable(instruction) || suif_f_is_dereference(instruction);
}
