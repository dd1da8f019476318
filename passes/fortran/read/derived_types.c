/* Derived types. One is made, with no components, as soon as its name is seen, so that pointers to
 * it may come first. */
#include "entities.h"

void fr_gather_derived_type(fr_reader *r, const fs_node *statement)
{
    fr_entity *entity = fr_declare(r, statement);
    if (entity && (entity->symbol || entity->specifier))
        fr_error(r, statement->at, "'%s' is declared already", statement->text);
    else if (entity && fr_decide(r, entity, FR_TYPE, statement->at)) {
        zot_object *group = suif_new_group_type(r->context, suif_new_group_table(r->context));
        entity->symbol = fr_enter(r->scope->unit->table, group, statement);
        entity->statement = statement;
        zot_object *definition =
            suif_f_new_type_definition(r->context, group, pyg_new_statement_list(r->context));
        suif_f_type_definition_set_has_access(definition, fr_give_access(group, statement->b));
        pyg_statement_list_append_statements(r->scope->body, fr_placed(definition, statement));
        sty_map_put(&fr_unit_at(r)->made, statement, definition);
    }
}

static zot_object *read_component(fr_reader *r, zot_object *group, const fs_node *statement,
                                  const fs_node *item)
{
    const uint32_t allowed = FR_ATTRIBUTE(POINTER) | FR_ATTRIBUTE(ALLOCATABLE) |
                             FR_ATTRIBUTE(DIMENSION) | FR_ATTRIBUTE(PUBLIC) | FR_ATTRIBUTE(PRIVATE);
    zot_object *members = suif_group_type_members(group);
    if (!item->text || pyg_lookup_in(members, item->text, &suif_field_class))
        return fr_error(r, item->at, "each component needs a name of its own");
    fr_entity component = {
        .name = item->text, .mention = item, .unit = fr_unit_at(r), .kind = FR_UNDECIDED};
    if (!fr_gather_entity(r, &component, statement, item))
        return NULL;
    if (component.attributes & ~allowed)
        return fr_error(r, item->at, "the component '%s' has an attribute that is for variables",
                        item->text);
    component.type = fr_declared_type(r, &component);
    if (!component.type)
        return NULL;
    component.symbol = fr_enter(members, suif_new_field(r->context, component.type), item);
    fr_give_access(component.symbol, statement->b);
    if (component.value)
        fr_read_value(r, &component);
    return component.symbol;
}

static bool has_attribute(const fs_node *statement, uint32_t attributes)
{
    FR_EACH_NODE (attribute, statement->b)
        if (attributes & 1U << attribute->number)
            return true;
    return false;
}

static void read_components(fr_reader *r, zot_object *group, const fs_node *statement,
                            zot_object *body)
{
    bool is_keyword = !statement->a && !statement->c &&
                      has_attribute(statement, FR_ATTRIBUTE(SEQUENCE) | FR_ATTRIBUTE(PRIVATE));
    if (statement->kind != FS_DECLARATION || (!statement->a && !is_keyword)) {
        fr_error(r, statement->at, "expected a component or END TYPE");
        return;
    }
    fr_unit_at(r)->is_in_pointer = has_attribute(statement, FR_ATTRIBUTE(POINTER));
    zot_object *declaration = fr_start_declaration(r, statement);
    fr_unit_at(r)->is_in_pointer = false;
    pyg_statement_list_append_statements(body, declaration);
    fr_add_comments(r, declaration, statement->comments, false);
    if (has_attribute(statement, FR_ATTRIBUTE(SEQUENCE)))
        suif_f_attributes_set_is_sequence(suif_f_give_attributes(group), true);
    FR_EACH_NODE (item, statement->c) {
        zot_object *field = read_component(r, group, statement, item);
        if (!field)
            continue;
        zot_object *declarator = fr_new_declarator(r, item);
        suif_f_declarator_set_subject(declarator, field);
        suif_f_declaration_append_declarators(declaration, declarator);
    }
}

void fr_complete_derived_type(fr_reader *r, fr_entity *entity)
{
    const fs_node *start = entity->statement, *end = fr_end_of_block(start);
    zot_object *body = suif_f_type_definition_body(sty_map_get(&entity->unit->made, start));
    for (const fs_node *at = start->next; at != end; at = at->next)
        if (at->kind == FS_DIRECTIVE)
            r->has_failed |= !fr_read_lone_directive(r, at, body);
        else
            read_components(r, entity->symbol, at, body);
    fr_check_end(r, end, FS_DERIVED_TYPE, entity->name);
    fr_add_comments(r, body, end->comments, true);
    suif_group_type_set_is_complete(entity->symbol, true);
    if (!suif_lay_out(r->file_set, entity->symbol))
        fr_error(r, start->at, "the type '%s' is too large", entity->name);
}
