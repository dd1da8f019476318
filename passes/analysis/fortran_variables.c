/* The kinds of Fortran variable that the analyses tell apart. */
#include <analysis/dialect.h>
#include <analysis/fortran.h>

bool analysis_is_fortran(const zot_object *object)
{
    const zot_object *file = zot_enclosing(object, &pyg_file_block_class);
    return file && strcmp(pyg_file_block_language(file), "fortran") == 0;
}

bool analysis_f_is_imported(const zot_object *object)
{
    const zot_object *module = zot_enclosing(object, &suif_f_module_class);
    return module && suif_f_module_is_imported(module);
}

bool analysis_f_is_optional(const zot_object *variable)
{
    const zot_object *attributes = suif_f_attributes_of(variable);
    return attributes && suif_f_attributes_is_optional(attributes);
}

bool analysis_f_is_target(const zot_object *variable)
{
    const zot_object *attributes = suif_f_attributes_of(variable);
    return attributes && suif_f_attributes_is_target(attributes);
}

zot_object *analysis_f_storage_of(const zot_object *variable)
{
    const zot_object *attributes = suif_f_attributes_of(variable);
    return attributes ? suif_f_attributes_storage(attributes) : NULL;
}

bool analysis_f_is_plain(const zot_object *variable)
{
    const zot_object *type = pyg_symbol_type(variable), *bare = suif_bare_type(type);
    return !suif_is_array_type(bare) && !suif_is_group_type(bare) &&
           !suif_f_is_character_type(bare) && !suif_f_is_pointer_type(bare) &&
           !analysis_is_observed(type) && !analysis_f_is_target(variable) &&
           !analysis_f_storage_of(variable);
}

bool analysis_f_is_reference(const zot_object *variable)
{
    return suif_f_is_dummy(variable) && !analysis_f_is_plain(variable);
}

bool analysis_f_is_returned(const zot_object *variable)
{
    const zot_object *unit = suif_f_unit_of(zot_enclosing(variable, &pyg_procedure_class));
    return suif_f_is_dummy(variable) || (unit && suif_f_unit_result(unit) == variable);
}

bool analysis_f_is_bound_index(const zot_object *variable)
{
    const zot_object *scope = zot_owner(variable) ? zot_owner(zot_owner(variable)) : NULL;
    return suif_f_is_forall(scope) || suif_f_is_implied_do(scope);
}

bool analysis_f_is_open_ended(const zot_object *variable)
{
    const zot_object *type = suif_bare_type(pyg_symbol_type(variable));
    if (!suif_is_array_type(type))
        return false;
    return suif_f_is_dummy(variable)
               ? !analysis_f_has_assumed_shape(type)
               : analysis_f_storage_of(variable) && suif_array_type_count(type) == 1;
}

bool analysis_f_is_allocatable(const zot_object *type)
{
    type = suif_bare_type(type);
    return suif_f_is_pointer_type(type) && suif_f_pointer_type_is_allocatable(type);
}

bool analysis_f_is_pointer(const zot_object *type)
{
    return suif_f_is_pointer_type(suif_bare_type(type)) && !analysis_f_is_allocatable(type);
}

bool analysis_f_has_assumed_shape(const zot_object *type)
{
    type = suif_bare_type(type);
    return suif_is_array_type(type) && suif_array_type_shape(type) == SUIF_ARRAY_TYPE_SHAPE_ASSUMED;
}

bool analysis_f_names_data(const zot_object *instruction)
{
    if (!suif_is_load_variable(instruction))
        return suif_f_is_designator(instruction);
    const zot_object *variable = suif_load_variable_symbol(instruction);
    const zot_object *type = suif_bare_type(pyg_symbol_type(variable));
    return !analysis_f_is_bound_index(variable) &&
           (!suif_is_pointer_type(type) || suif_f_is_pointer_type(type));
}

static void collect_from(const zot_object *definitions, zot_objects *into)
{
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(definitions)) {
        if (pyg_is_procedure(item))
            STY_PUSH(into, item);
        else if (suif_f_is_module(item) && !suif_f_module_is_imported(item))
            collect_from(suif_f_module_definitions(item), into);
    }
}

void analysis_collect_procedures(const zot_object *file_set, zot_objects *into)
{
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        collect_from(pyg_file_block_definitions(file), into);
}
