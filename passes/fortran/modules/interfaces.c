/* What a module shows its users, whether it is the real one or an imported copy. */
#include "imports.h"

#include <pyg/scope.h>
#include <zot/walk.h>

zot_object *fm_find_module(const zot_object *file_set, const char *name)
{
    const zot_object *symbol =
        pyg_lookup_in(pyg_file_set_externals(file_set), name, &suif_f_module_symbol_class);
    zot_object *module = symbol ? suif_f_module_symbol_module(symbol) : NULL;
    return suif_f_is_module(module) ? module : NULL;
}

const char *fm_name_of(const zot_object *module)
{
    return pyg_sto_name(suif_f_module_symbol(module));
}

static zot_object *find_entry(const zot_object *module, const zot_object *symbol)
{
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(suif_f_module_definitions(module))) {
        const zot_object *body = pyg_is_procedure(item)           ? pyg_procedure_body(item)
                                 : suif_f_is_interface_body(item) ? suif_f_interface_body_body(item)
                                                                  : NULL;
        if (!pyg_is_statement_list(body))
            continue;
        ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(body))
            if (suif_f_is_entry(statement) && suif_f_entry_symbol(statement) == symbol)
                return statement;
    }
    return NULL;
}

zot_object *fm_interface_of(const zot_object *symbol)
{
    if (!pyg_is_procedure_symbol(symbol))
        return NULL;
    zot_object *definition = pyg_procedure_symbol_definition(symbol);
    if (definition && pyg_definition_symbol(definition) == symbol)
        return definition;
    const zot_object *table = zot_owner(symbol);
    if (!table || !suif_f_is_module(zot_owner(table)))
        return NULL;
    const zot_object *stand_in =
        pyg_lookup_in(table, pyg_sto_name(symbol), &suif_f_interface_symbol_class);
    return fm_is_stand_in(stand_in) ? suif_f_interface_symbol_body(stand_in)
                                    : find_entry(zot_owner(table), symbol);
}

size_t fm_count_dummies(const zot_object *interface)
{
    if (pyg_is_procedure(interface))
        return pyg_procedure_parameters_count(interface);
    return suif_f_is_entry(interface) ? suif_f_entry_parameters_count(interface)
                                      : suif_f_interface_body_parameters_count(interface);
}

zot_object *fm_dummy_at(const zot_object *interface, size_t index)
{
    if (pyg_is_procedure(interface))
        return pyg_procedure_parameters_at(interface, index);
    return suif_f_is_entry(interface) ? suif_f_entry_parameters_at(interface, index)
                                      : suif_f_interface_body_parameters_at(interface, index);
}

bool fm_is_stand_in(const zot_object *symbol)
{
    return suif_f_is_interface_symbol(symbol) && suif_f_is_module(zot_owner(zot_owner(symbol))) &&
           zot_owner(suif_f_interface_symbol_subject(symbol)) == zot_owner(symbol);
}

bool fm_is_remark(const zot_object *object)
{
    return pyg_is_annote(object) &&
           !zot_class_has_property(zot_class_of(object), "affects_meaning");
}

bool fm_is_interned(const zot_object *object)
{
    return pyg_is_type(object) && zot_class_of(object)->is_immutable && !zot_first_child(object);
}

typedef struct search {
    sty_map seen;
    zot_objects *into;
} search;

static void note_owner(void *data, zot_object *target)
{
    search *now = data;
    zot_object *module = suif_f_is_module_symbol(target)
                             ? suif_f_module_symbol_module(target)
                             : zot_enclosing(target, &suif_f_module_class);
    bool is_new = false;
    if (suif_f_is_module(module))
        sty_map_enter(&now->seen, module, &is_new);
    if (is_new)
        STY_PUSH(now->into, module);
}

/* Of a procedure's code only its USE statements count, as they bring all that its dummies name. */
void fm_list_dependencies(const zot_object *module, zot_objects *into)
{
    search now = {.into = into};
    sty_map_enter(&now.seen, module, NULL);
    for (const zot_object *object = module; object;) {
        bool is_code = pyg_is_statement(object) && !suif_f_is_specification(object);
        if (!is_code)
            zot_each_reference(object, note_owner, &now);
        object =
            is_code ? zot_walk_skip(module, NULL, object) : zot_walk_next(module, NULL, object);
    }
    sty_map_release(&now.seen);
}
