/* Local types that two procedures come to share move to the file. The printer declares them there.
 */
#include "outline.h"

#include <pyg/scope.h>
#include <suif/c_classes.h>
#include <zot/walk.h>

void outline_move_to_file(const outline_plan *plan, sty_map *moved)
{
    zot_object *table =
        pyg_file_block_symbols(zot_enclosing(plan->procedure, &pyg_file_block_class));
    for (size_t i = 0; i < plan->fixed_types.count; i++) {
        zot_object *sto = plan->fixed_types.items[i];
        if (zot_enclosing(sto, &pyg_type_class) || pyg_is_global_table(zot_owner(sto)))
            continue;
        pyg_enter(table, zot_detach(sto));
        sty_map_enter(moved, sto, NULL);
    }
    for (size_t i = 0; i < plan->thread_locals.count; i++) {
        zot_object *variable = plan->thread_locals.items[i];
        if (pyg_is_global_table(zot_owner(variable)))
            continue;
        pyg_sto_set_name(variable, pyg_fresh_name(zot_owner(table), pyg_sto_name(variable)));
        pyg_enter(table, zot_detach(variable));
        if (pyg_variable_definition(variable))
            zot_insert_before(plan->procedure, zot_detach(pyg_variable_definition(variable)));
        sty_map_enter(moved, variable, NULL);
    }
}

static const zot_object *without_qualifiers(const zot_object *type)
{
    return pyg_is_qualified_type(type) ? pyg_qualified_type_base(type) : type;
}

static void mend(zot_object *declaration, const sty_map *moved)
{
    bool is_changed =
        sty_map_find(moved, without_qualifiers(suif_c_declaration_specifier(declaration)));
    if (is_changed)
        suif_c_declaration_set_defines_tag(declaration, false);
    if (suif_c_declaration_storage(declaration) == SUIF_C_DECLARATION_STORAGE_REGISTER)
        suif_c_declaration_set_storage(declaration, SUIF_C_DECLARATION_STORAGE_NONE);
    ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(declaration))
        if (sty_map_find(moved, suif_c_declarator_subject(declarator))) {
            zot_discard(declarator);
            is_changed = true;
        }
    if (is_changed && !suif_c_declaration_declarators(declaration))
        zot_discard(declaration);
}

void outline_mend_declarations(zot_object *procedure, const sty_map *moved)
{
    ZOT_EACH_UPWARD (part, procedure, NULL) {
        if (suif_c_is_parameter(part))
            suif_c_parameter_set_is_register(part, false);
        else if (suif_c_is_declaration(part))
            mend(part, moved);
    }
}
