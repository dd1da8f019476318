/* Standard SUIF gives constant storage its first value by writing it, which C forbids. What is
 * written is therefore declared without its `const`. */
#include "declarations.h"
#include "names.h"
#include "standard.h"

const zot_object *cp_writable_type(cp_printer *p, const zot_object *type)
{
    unsigned qualifiers = suif_qualifiers(type);
    if (!(qualifiers & SUIF_CONST) || suif_type_has_variable_size(type))
        return type;
    const zot_object *bare = suif_bare_type(type);
    if (!suif_is_array_type(bare))
        return suif_qualify(p->file_set, suif_unqualified(type), qualifiers & ~SUIF_CONST);
    zot_object *element = suif_qualify(p->file_set, suif_array_type_element(bare), qualifiers);
    return suif_array_of(p->file_set, (zot_object *)cp_writable_type(p, element),
                         suif_array_type_count(bare));
}

const zot_object *cp_type_as_declared(cp_printer *p, const zot_object *symbol,
                                      const zot_object *type)
{
    return cp_is_decided(p, CP_WRITABLE, symbol) ? cp_writable_type(p, type) : type;
}

void cp_allow_writing(cp_printer *p, const zot_object *symbol)
{
    if (!(suif_qualifiers(pyg_symbol_type(symbol)) & SUIF_CONST) || p->excerpt_limit)
        return;
    if (cp_has_linkage(symbol) && !cp_is_printed_here(p, pyg_variable_definition(symbol))) {
        cp_refuse(p, symbol, "it is constant, is defined elsewhere, and is written");
        return;
    }
    if (cp_belongs_to_header(p, symbol))
        cp_expand_headers(p, symbol, "the program writes a constant that a header declares");
    cp_decide(p, CP_WRITABLE, symbol);
}

void cp_allow_assigning(cp_printer *p, const zot_object *type)
{
    type = suif_bare_type(type);
    while (suif_is_array_type(type))
        type = suif_bare_type(suif_array_type_element(type));
    if (!suif_is_group_type(type) || cp_entity_of(p, type)->is_assignable)
        return;
    cp_entity_of(p, type)->is_assignable = true;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type))) {
        cp_allow_writing(p, field);
        cp_allow_assigning(p, pyg_symbol_type(field));
    }
}

const char *cp_use_destination(cp_printer *p, const zot_object *symbol, const zot_object *type)
{
    const char *name = cp_use_storage(p, symbol, type);
    if (pyg_is_variable(symbol))
        cp_allow_writing(p, symbol);
    cp_need_complete(p, type);
    cp_allow_assigning(p, type);
    return name;
}
