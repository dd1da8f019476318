/* The scopes around a place in finished IR, as they were when its unit had been read. */
#include "entities.h"

static zot_object *result_of(const zot_object *symbol)
{
    const zot_object *type = pyg_symbol_type(symbol);
    if (fr_kind_of(symbol) != FR_PROCEDURE)
        return NULL;
    return suif_type_result(pyg_is_variable(symbol) ? suif_type_element(type) : type);
}

static void bind_table(fr_reader *r, const zot_object *table)
{
    ZOT_EACH_IN_LIST (type, pyg_table_types(table))
        fr_bind_symbol(r, type, NULL);
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        fr_bind_symbol(r, symbol, result_of(symbol));
}

static void restore_implicit(fr_reader *r, const zot_object *statement)
{
    fr_unit_at(r)->has_no_implicit |= !suif_f_implicit_rules(statement);
    ZOT_EACH_IN_LIST (rule, suif_f_implicit_rules(statement))
        for (const char *letter = suif_f_implicit_rule_letters(rule); *letter; letter++)
            if (*letter >= 'a' && *letter <= 'z')
                r->scope->implicit[*letter - 'a'] = suif_f_implicit_rule_type(rule);
}

/* Externals are in no table of the unit, so its statements must tell. */
static void restore_statement(fr_reader *r, const zot_object *statement)
{
    if (suif_f_is_implicit(statement))
        restore_implicit(r, statement);
    if (!suif_f_is_declaration(statement))
        return;
    ZOT_EACH_IN_LIST (declarator, suif_f_declaration_declarators(statement)) {
        zot_object *subject = suif_f_declarator_subject(declarator);
        zot_object *type = suif_f_declarator_type(declarator);
        if (suif_f_is_external(subject) &&
            (type || !sty_map_find(&r->scope->entities, pyg_sto_name(subject))))
            fr_bind_symbol(r, subject, type);
    }
}

static void reopen_unit(fr_reader *r, zot_object *owner, zot_object *table, zot_object *body)
{
    fr_unit *unit = fr_new_unit(r, owner, table, body);
    r->scope = &unit->scope;
    unit->scope.is_settled = true;
    unit->is_interface = suif_f_is_interface_body(owner);
    if (pyg_is_statement_list(body)) {
        ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(body))
            restore_statement(r, statement);
        fr_bind_imports(r);
    }
}

static zot_object *body_of(const zot_object *owner)
{
    if (suif_f_is_module(owner))
        return suif_f_module_body(owner);
    if (suif_f_is_interface_body(owner))
        return suif_f_interface_body_body(owner);
    return pyg_is_procedure(owner) && !suif_f_is_statement_function(zot_owner(owner))
               ? pyg_procedure_body(owner)
               : NULL;
}

bool fr_reopen_scopes(fr_reader *r, zot_object *where)
{
    zot_objects tables = {0};
    for (zot_object *table = pyg_table_at(where); table && !pyg_is_global_table(table);
         table = pyg_outer_table(table))
        STY_PUSH(&tables, table);
    if (!tables.count || !body_of(zot_owner(STY_LAST(&tables)))) {
        STY_RELEASE(&tables);
        return fr_error(r, zot_position(where), "Fortran code must stand in a program unit");
    }
    while (tables.count) {
        zot_object *table = STY_POP(&tables);
        zot_object *body = body_of(zot_owner(table));
        if (body)
            reopen_unit(r, zot_owner(table), table, body);
        else
            fr_open_indices(r, table);
        bind_table(r, table);
    }
    STY_RELEASE(&tables);
    return true;
}
