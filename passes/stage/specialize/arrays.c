/* A variable-length array of a lowered copy becomes a block from `alloca`, which has a place in a
 * graph and can be followed as the heap is.
 *
 *     { int a[length]; ... &a ... }      tmp = alloca(length * 4); a = (int *)tmp; ... a ...
 */
#include "engine.h"

static zot_object *allocation(sp_engine *e, zot_object *length, const zot_object *element)
{
    zot_object *file_set = e->file_set, *size_type = suif_c_type(file_set, SUIF_TYPE_SIZE);
    zot_object *pointer = suif_pointer_to(file_set, suif_c_type(file_set, SUIF_TYPE_VOID));
    zot_object *symbol = suif_add_declaration(
        file_set, "__builtin_alloca", suif_procedure_of(file_set, pointer, &size_type, 1, false));
    pyg_sto_set_origin(symbol, PYG_STO_ORIGIN_BUILTIN);
    pyg_symbol_set_type(length, suif_unqualified(pyg_symbol_type(length)));
    zot_object *size = suif_make_read(length);
    if (suif_type_size(element) != 8)
        size = suif_make_binary(file_set, &suif_multiply_class, size,
                                suif_make_integer(size_type, suif_type_size(element) / 8));
    return suif_make_call(file_set, symbol, &size, 1);
}

static void replace_addresses(zot_object *copy, zot_object *array)
{
    ZOT_EACH_UPWARD (address, copy, &suif_load_address_class) {
        if (suif_load_address_symbol(address) != array)
            continue;
        zot_object *read = suif_make_read(array);
        if (!suif_is_convert(zot_owner(address)))
            read = suif_make_convert(sp_type(address), read);
        for (size_t i = 0; i < pyg_instruction_destinations_count(address); i++)
            pyg_instruction_append_destinations(read, pyg_instruction_destinations_at(address, i));
        zot_replace(address, read);
        zot_discard(address);
    }
}

static bool replace_array(sp_engine *e, zot_object *copy, zot_object *declaration)
{
    const zot_object *declarator = suif_c_declaration_declarators(declaration);
    zot_object *array = declarator ? suif_c_declarator_subject(declarator) : NULL;
    zot_object *type = pyg_is_variable(array) ? pyg_symbol_type(array) : NULL;
    const zot_object *count =
        suif_is_array_type(type) ? suif_array_type_count_expression(type) : NULL;
    if (!suif_is_load_variable(count) || pyg_variable_min_alignment(array) ||
        suif_type_size(suif_type_element(type)) <= 0 || suif_type_alignment(type) > 128)
        return false;
    zot_object *call = allocation(e, suif_load_variable_symbol(count), suif_type_element(type));
    zot_object *block = suif_add_local(copy, "tmp", sp_type(call));
    pyg_set_position(call, zot_position(array));
    pyg_symbol_set_type(array, suif_pointer_to(e->file_set, suif_type_element(type)));
    replace_addresses(copy, array);
    zot_insert_before(declaration, suif_make_assign(block, call));
    zot_insert_before(declaration, suif_make_assign(array, suif_make_read(block)));
    zot_discard(declaration);
    if (!zot_is_referenced(type))
        zot_discard(type);
    return true;
}

bool sp_replace_arrays(sp_engine *e, sp_function *function)
{
    bool has_replaced = false;
    zot_objects declarations = {0};
    zot_collect(function->copy, &suif_c_declaration_class, ZOT_DEPTH_FIRST, &declarations);
    for (size_t i = 0; i < declarations.count; i++)
        has_replaced |= replace_array(e, function->copy, declarations.items[i]);
    STY_RELEASE(&declarations);
    ZOT_EACH (symbol, function->copy, &pyg_variable_class)
        if (suif_type_is_variably_modified(pyg_symbol_type(symbol)))
            sp_obstruct(function, symbol,
                        sp_text(e, "the type of '%s' has a variable size", pyg_sto_name(symbol)));
    return has_replaced;
}

static bool leads_to(const sp_step *from, const sp_step *to, sty_bitset *seen)
{
    for (size_t i = 0; i < from->next_count; i++)
        if (from->next[i] == to ||
            (sty_bitset_add(seen, from->next[i]->number) && leads_to(from->next[i], to, seen)))
            return true;
    return false;
}

void sp_check_allocations(sp_function *function, bool had_arrays)
{
    for (size_t i = 0; i < function->steps.count; i++) {
        const sp_step *step = function->steps.items[i];
        const char *name = step->code ? sp_library_name(sp_callee(step->code)) : "";
        if (strncmp(name, "alloca", strlen("alloca")) != 0 || (name[6] && name[6] != '_'))
            continue;
        sty_bitset seen = {0};
        function->needs_own_frame = true;
        if (had_arrays && leads_to(step, step, &seen))
            sp_obstruct(function, step->code, "it has a variable-length array in a loop");
        sty_bitset_release(&seen);
    }
}
