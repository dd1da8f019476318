/* Doing without variably modified types, once all that depends on their sizes is arithmetic.
 * Storage becomes an array of one dimension, and a pointer to any becomes a `void *`. */
#include "lowering.h"

/* The count is volatile because only a type reads it, where passes do not look for uses. */
void lc_open_storage(lc_state *l, zot_object *variable)
{
    zot_object *element = pyg_symbol_type(variable);
    unsigned qualifiers = suif_qualifiers(element);
    int64_t alignment = suif_variable_alignment(variable);
    zot_object *count = lc_count_of(l, &element);
    zot_object *length =
        lc_variable(l, "length", suif_qualify(l->file_set, l->size_type, SUIF_VOLATILE));
    lc_assign(l, length, count);
    element = suif_qualify(l->file_set, lc_fixed_type(l, element), qualifiers);
    zot_object *array = suif_new_array_type(l->context, element);
    suif_array_type_set_count_expression(array, suif_make_read(length));
    suif_lay_out(l->file_set, array);
    zot_object *table = pyg_new_table(l->context), *body = pyg_new_statement_list(l->context);
    pyg_symbol_set_type(variable, pyg_enter(table, array));
    if (alignment > suif_variable_alignment(variable))
        pyg_variable_set_min_alignment(variable, (uint32_t)alignment);
    pyg_enter(table, zot_detach(variable));
    lc_emit_statement(l, suif_new_scope(l->context, table, body));
    l->frame.out = body;
    l->frame.table = table;
}

static zot_object *fixed_procedure_type(lc_state *l, const zot_object *type)
{
    zot_object *fixed = suif_new_basic_procedure_type(l->context);
    pyg_procedure_type_append_results(fixed, lc_fixed_type(l, suif_type_result(type)));
    for (size_t i = 0; i < suif_basic_procedure_type_arguments_count(type); i++)
        suif_basic_procedure_type_append_arguments(
            fixed, lc_fixed_type(l, suif_basic_procedure_type_arguments_at(type, i)));
    suif_basic_procedure_type_set_has_varargs(fixed, suif_basic_procedure_type_has_varargs(type));
    suif_basic_procedure_type_set_arguments_known(fixed,
                                                  suif_basic_procedure_type_arguments_known(type));
    return suif_intern_type(l->file_set, fixed);
}

zot_object *lc_fixed_type(lc_state *l, zot_object *type)
{
    if (!suif_type_is_variably_modified(type) || suif_type_has_variable_size(type))
        return type;
    const zot_object *bare = suif_bare_type(type);
    if (pyg_is_procedure_type(bare))
        return fixed_procedure_type(l, bare);
    zot_object *inner = suif_type_element(bare);
    inner = suif_type_has_variable_size(inner) ? l->void_type : lc_fixed_type(l, inner);
    zot_object *fixed = suif_is_array_type(bare)
                            ? suif_array_of(l->file_set, inner, suif_array_type_count(bare))
                            : lc_pointer_to(l, inner);
    return suif_qualify(l->file_set, fixed, suif_qualifiers(type));
}

static void remove_unused_types(zot_object *table)
{
    for (zot_object *type = zot_last(pyg_table_types(table)), *previous; type; type = previous) {
        previous = zot_previous(type);
        if (!zot_is_referenced(type) && suif_type_is_variably_modified(type))
            zot_discard(type);
    }
}

void lc_fix_types(lc_state *l, zot_object *procedure)
{
    for (zot_object *it = procedure; it;) {
        if (pyg_is_instruction(it) && lc_type(it))
            pyg_instruction_set_type(it, lc_fixed_type(l, lc_type(it)));
        else if (pyg_is_value_block(it))
            pyg_value_block_set_type(it, lc_fixed_type(l, pyg_value_block_type(it)));
        else if (pyg_is_variable(it) && !pyg_is_parameter(it))
            pyg_symbol_set_type(it, lc_fixed_type(l, pyg_symbol_type(it)));
        bool is_spelling = pyg_is_type(it) && !suif_is_group_type(it);
        it = (is_spelling ? zot_walk_skip : zot_walk_next)(procedure, NULL, it);
    }
    zot_objects tables = {0};
    zot_collect(procedure, &pyg_table_class, ZOT_DEPTH_FIRST, &tables);
    while (tables.count)
        remove_unused_types(STY_POP(&tables));
    STY_RELEASE(&tables);
}
