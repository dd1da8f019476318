/* The const members of the program's structures, before and after. */
#include "members.h"
#include "engine.h"

void sp_note_members(const zot_object *file_set, sp_members *into)
{
    ZOT_EACH (field, file_set, &suif_field_class)
        if (suif_qualifiers(pyg_symbol_type(field)) & SUIF_CONST)
            STY_PUSH(into,
                     (sp_member){field, pyg_symbol_type(field), pyg_variable_min_alignment(field)});
}

static bool holds(const zot_object *type, const zot_object *field)
{
    type = suif_bare_type(type);
    if (suif_is_array_type(type))
        return holds(suif_array_type_element(type), field);
    if (!suif_is_group_type(type))
        return false;
    ZOT_EACH_IN_LIST (member, pyg_table_symbols(suif_group_type_members(type)))
        if (member == field || holds(pyg_symbol_type(member), field))
            return true;
    return false;
}

static bool may_assign(const zot_object *part, const zot_object *field)
{
    if (!pyg_is_instruction(part))
        return false;
    for (size_t i = 0; i < pyg_instruction_destinations_count(part); i++)
        if (holds(pyg_symbol_type(pyg_instruction_destinations_at(part, i)), field))
            return true;
    switch (zot_id(part)) {
    case SUIF_STORE: return holds(sp_type(suif_store_value(part)), field);
    case SUIF_C_ASSIGN: return holds(sp_type(suif_c_assign_target(part)), field);
    case SUIF_FIELD_ACCESS:
        return suif_field_access_field(part) == field && !sp_address_only_reads(part);
    case SUIF_C_MEMBER: return suif_c_member_field(part) == field && !sp_only_reads(part);
    /* A local may also be filled through its address. */
    case SUIF_LOAD_ADDRESS: {
        const zot_object *symbol = suif_load_address_symbol(part);
        return zot_enclosing(symbol, &pyg_procedure_class) && !pyg_is_parameter(symbol) &&
               holds(pyg_symbol_type(symbol), field) && !sp_only_reads(part);
    }
    default: return false;
    }
}

static bool is_assigned(const zot_objects *product, const zot_object *field)
{
    for (size_t i = 0; i < product->count; i++)
        ZOT_EACH (part, product->items[i], NULL)
            if (may_assign(part, field))
                return true;
    return false;
}

void sp_restore_members(suif_run *run, const sp_members *members, const zot_objects *product)
{
    for (size_t i = 0; i < members->count; i++) {
        sp_member member = members->items[i];
        if (pyg_symbol_type(member.field) == member.type)
            continue;
        if (is_assigned(product, member.field)) {
            sty_warning(suif_run_therapist(run), zot_position(member.field),
                        "member '%s' loses its 'const', as the specialized function sets it by "
                        "assignment",
                        pyg_sto_name(member.field));
            continue;
        }
        pyg_symbol_set_type(member.field, member.type);
        pyg_variable_set_min_alignment(member.field, member.min_alignment);
    }
}
