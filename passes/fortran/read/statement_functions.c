/* Statement functions, which look like assignments to elements of what is not an array. */
#include "entities.h"
#include "typing.h"

bool fr_is_statement_function(fr_reader *r, const fs_node *statement)
{
    const fs_node *left = statement->a;
    if (statement->kind != FS_ASSIGNMENT || left->kind != FS_APPLY || left->a->kind != FS_NAME)
        return false;
    FR_EACH_NODE (argument, left->b)
        if (argument->kind != FS_NAME)
            return false;
    const fm_binding *imported;
    const fr_entity *entity = fr_find_specific(r, left->a->text, &imported);
    if (imported)
        return !pyg_is_symbol(imported->entity) ||
               !suif_f_rank_of(pyg_symbol_type(imported->entity));
    return !entity || !entity->shape;
}

static bool add_parameter(fr_reader *r, zot_object *definition, const fs_node *name)
{
    if (sty_map_find(&r->scope->entities, name->text))
        return fr_error(r, name->at, "'%s' is a dummy argument twice", name->text);
    bool is_implicit;
    zot_object *type = fr_type_of_name(r, name, &is_implicit);
    if (!type)
        return false;
    zot_object *parameter = fr_enter(r->scope->table, pyg_new_parameter(r->context, type), name);
    if (is_implicit)
        pyg_sto_set_origin(parameter, PYG_STO_ORIGIN_IMPLICIT);
    fr_bind_symbol(r, parameter, NULL);
    return pyg_procedure_append_parameters(definition, parameter);
}

static zot_object *read_value(fr_reader *r, const fr_entity *entity, zot_object *definition)
{
    const fs_node *statement = entity->statement;
    fr_open_indices(r, pyg_procedure_symbols(definition));
    bool has_parameters = true;
    FR_EACH_NODE (name, statement->a->b)
        has_parameters &= add_parameter(r, definition, name);
    zot_object *value = has_parameters ? fr_expression(r, statement->b) : NULL;
    fr_close_scope(r);
    if (!value)
        return NULL;
    if (fr_rank(value) > 0 ||
        (!fr_is_hollerith(value) && !fr_can_assign(entity->type, pyg_instruction_type(value))))
        return fr_error(r, statement->at, "the statement function '%s' cannot give %s",
                        statement->a->a->text, fr_describe(r, value));
    return fr_convert(r, value, entity->type);
}

zot_object *fr_read_statement_function(fr_reader *r, const fs_node *statement)
{
    const fs_node *name = statement->a->a;
    fr_entity *entity = sty_map_get(&r->scope->entities, name->text);
    if (!entity || entity->statement != statement)
        return NULL;
    fr_complete(r, entity);
    if (!entity->specifier) {
        pyg_sto_set_origin(entity->symbol, PYG_STO_ORIGIN_IMPLICIT);
        entity->type = fr_implicit_type(r, name->text);
        if (!entity->type)
            fr_report_untyped(r, name);
    }
    if (!entity->type) {
        entity->kind = FR_FAULTY;
        return NULL;
    }
    pyg_symbol_set_type(entity->symbol, fr_procedure_type(r, entity->type));
    zot_object *body = fr_placed(pyg_new_statement_list(r->context), statement);
    pyg_azot_append_annotes(body, suif_f_new_unit(r->context, SUIF_F_UNIT_KIND_STATEMENT_FUNCTION));
    zot_object *definition =
        pyg_new_procedure(r->context, entity->symbol, pyg_new_table(r->context), body);
    zot_object *function =
        suif_f_new_statement_function(r->context, fr_placed(definition, statement));
    pyg_statement_list_append_statements(r->scope->body, fr_placed(function, statement));
    zot_object *value = read_value(r, entity, definition);
    pyg_procedure_symbol_set_definition(entity->symbol, definition);
    if (value) {
        zot_object *leave = fr_placed(suif_new_return(r->context, NULL), statement);
        suif_return_append_values(leave, value);
        pyg_statement_list_append_statements(body, fr_placed(suif_make_eval(leave), statement));
    }
    return function;
}
