/* Interface blocks. Each body is a small unit that sees nothing of its host. */
#include "entities.h"

static fr_entity *declare_generic(fr_reader *r, const fs_node *statement)
{
    fr_unit *unit = fr_unit_at(r);
    fr_entity *generic = sty_map_get(&unit->generics, statement->text);
    if (generic)
        return generic;
    generic = fr_new_entity(r, &unit->generics, statement, FR_GENERIC);
    generic->symbol = fr_enter(unit->scope.table, suif_f_new_generic(r->context, NULL), statement);
    return generic;
}

static void add_specific(fr_reader *r, fr_entity *generic, fr_entity *entity, zot_object *symbol)
{
    suif_f_generic_append_specifics(generic->symbol, symbol);
    if (entity)
        fr_push_link(r, &generic->specifics, entity);
}

/* A generic that USE brings may hide the specific procedure of the same name. */
static zot_object *imported_procedure(fr_reader *r, const fs_node *name, const fm_binding *imported)
{
    if (imported)
        return imported->entity;
    fr_meaning meaning = fr_look_up(r, name->text, name->at);
    size_t count = meaning.kind == FR_GENERIC ? suif_f_generic_specifics_count(meaning.entity) : 0;
    for (size_t i = 0; i < count; i++)
        if (pyg_sto_name(suif_f_generic_specifics_at(meaning.entity, i)) == name->text)
            return suif_f_generic_specifics_at(meaning.entity, i);
    return NULL;
}

static zot_object *gather_module_procedures(fr_reader *r, fr_entity *generic,
                                            const fs_node *statement)
{
    zot_object *item = suif_f_new_module_procedures(r->context);
    FR_EACH_NODE (name, statement->a) {
        const fm_binding *imported;
        fr_entity *entity = fr_find_specific(r, name->text, &imported);
        zot_object *symbol = entity ? entity->symbol : imported_procedure(r, name, imported);
        if (!pyg_is_procedure_symbol(symbol) || suif_f_is_external(symbol)) {
            fr_error(r, name->at, "'%s' is not a module procedure", name->text);
            continue;
        }
        suif_f_module_procedures_append_procedures(item, symbol);
        add_specific(r, generic, entity, symbol);
    }
    return item;
}

/* An external procedure may have an interface for itself, as part of a generic. */
static fr_entity *declare_procedure(fr_reader *r, const fs_node *header)
{
    fr_entity *entity = fr_declare(r, header);
    if (!entity)
        return NULL;
    if (entity->interface || entity->specifier || !entity->mention ||
        (entity->definer && entity->definer != fr_unit_at(r)))
        return fr_error(r, header->at, "'%s' is declared already", header->text);
    if (!fr_decide(r, entity, FR_PROCEDURE, header->at))
        return NULL;
    if (!entity->symbol)
        entity->symbol = fr_external(r, header);
    entity->interface = fr_enter(
        r->scope->unit->table,
        suif_f_new_interface_symbol(r->context, fr_procedure_type(r, NULL), entity->symbol),
        header);
    return entity;
}

static fr_unit *gather_body(fr_reader *r, fr_entity *entity, const fs_node *header,
                            zot_object *interface)
{
    zot_object *table = pyg_new_table(r->context);
    zot_object *list = fr_placed(pyg_new_statement_list(r->context), header);
    zot_object *body = suif_f_new_interface_body(r->context, entity->interface, table, list);
    suif_f_interface_symbol_set_body(entity->interface, body);
    suif_f_interface_append_items(interface, fr_placed(body, header));
    fr_add_comments(r, body, header->comments, false);
    fr_unit *unit = fr_new_unit(r, body, table, list);
    unit->is_interface = true;
    if (!fr_find_parts(r, unit, header))
        return NULL;
    if (unit->end->kind == FS_CONTAINS)
        return fr_error(r, unit->end->at, "an interface body cannot contain procedures");
    fr_check_end(r, unit->end, header->kind, header->text);
    fr_unit *host = fr_unit_at(r);
    unit->next = host->interfaces;
    host->interfaces = entity->definer = unit;
    sty_map_put(&host->made, header, unit);
    r->scope = &unit->scope;
    fr_declare_header(r, unit, entity->interface);
    fr_gather(r);
    if (header->kind == FS_FUNCTION)
        entity->result = sty_map_get(&unit->scope.entities, (header->c ? header->c : header)->text);
    r->scope = unit->scope.outer;
    return unit;
}

/* Gives the item's last statement, or NULL. */
static const fs_node *gather_item(fr_reader *r, fr_entity *generic, const fs_node *at,
                                  zot_object *interface)
{
    if (at->kind == FS_MODULE_PROCEDURE && generic) {
        zot_object *item = fr_placed(gather_module_procedures(r, generic, at), at);
        fr_add_comments(r, item, at->comments, false);
        suif_f_interface_append_items(interface, item);
        return at;
    }
    if (at->kind != FS_SUBROUTINE && at->kind != FS_FUNCTION)
        return fr_error(r, at->at, "expected SUBROUTINE, FUNCTION%s or END INTERFACE",
                        generic ? ", MODULE PROCEDURE" : "");
    fr_entity *entity = declare_procedure(r, at);
    const fr_unit *unit = entity ? gather_body(r, entity, at, interface) : NULL;
    if (unit && generic)
        add_specific(r, generic, entity, entity->interface);
    return unit ? unit->last : NULL;
}

void fr_gather_interface(fr_reader *r, const fs_node *statement)
{
    zot_object *interface = fr_placed(suif_f_new_interface(r->context), statement);
    pyg_statement_list_append_statements(r->scope->body, interface);
    fr_entity *generic = statement->text ? declare_generic(r, statement) : NULL;
    suif_f_interface_set_generic(interface, generic ? generic->symbol : NULL);
    const fs_node *end = fr_end_of_block(statement);
    for (const fs_node *at = statement->next; at != end; at = at->next) {
        const fs_node *last = gather_item(r, generic, at, interface);
        while (last && at != last && at != end)
            at = at->next;
        if (last && at == end)
            fr_error(r, end->at, "expected the END of the interface body before this");
        if (!last || at == end)
            return;
    }
    fr_check_end(r, end, FS_INTERFACE, statement->text);
    fr_add_comments(r, interface, statement->comments, false);
    fr_add_comments(r, interface, end->comments, true);
    sty_map_put(&fr_unit_at(r)->made, statement, interface);
}

static void finish_body(fr_reader *r, fr_unit *unit)
{
    r->scope = &unit->scope;
    fr_complete_header(r, unit);
    fr_read_specifications(r);
    if (unit->executable != unit->end)
        fr_error(r, unit->executable->at, "an executable statement cannot stand in an interface");
    fr_add_comments(r, unit->scope.body, unit->end->comments, true);
    fr_finish_entities(r);
    r->scope = unit->scope.outer;
}

void fr_finish_interface(fr_reader *r, const fs_node *statement)
{
    const fs_node *end = fr_end_of_block(statement);
    for (const fs_node *at = statement->next; at != end; at = at->next) {
        fr_unit *unit = sty_map_get(&fr_unit_at(r)->made, at);
        if (!unit)
            continue;
        if (!unit->lacks_module)
            finish_body(r, unit);
        at = unit->last;
    }
}
