/* The second reading of specifications, which makes their statements. A declarator gets its subject
 * at the end of the unit, when it is known which names are functions. */
#include "entities.h"

zot_object *fr_start_declaration(fr_reader *r, const fs_node *statement)
{
    zot_object *specifier = statement->a ? fr_read_type(r, statement->a) : NULL;
    zot_object *declaration = fr_placed(suif_f_new_declaration(r->context, specifier), statement);
    suif_f_declaration_set_has_colons(declaration, statement->number);
    FR_EACH_NODE (attribute, statement->b)
        suif_f_declaration_append_attributes(declaration, attribute->number);
    return declaration;
}

zot_object *fr_new_declarator(fr_reader *r, const fs_node *item)
{
    zot_object *declarator = fr_placed(zot_new(r->context, &suif_f_declarator_class), item);
    suif_f_declarator_set_has_shape(declarator, item->a != NULL);
    suif_f_declarator_set_has_length(declarator, item->b != NULL);
    suif_f_declarator_set_has_value(declarator, item->c != NULL);
    return declarator;
}

/* An external is shared among units, so only its declaration can say. */
bool fr_give_access(zot_object *sto, const fs_node *attributes)
{
    FR_EACH_NODE (attribute, attributes) {
        bool is_public = attribute->number == SUIF_F_DECLARATION_ATTRIBUTES_PUBLIC;
        if (!is_public && attribute->number != SUIF_F_DECLARATION_ATTRIBUTES_PRIVATE)
            continue;
        if (sto && !suif_f_is_external(sto))
            suif_f_attributes_set_access(suif_f_give_attributes(sto),
                                         is_public ? SUIF_F_ATTRIBUTES_ACCESS_PUBLIC
                                                   : SUIF_F_ATTRIBUTES_ACCESS_PRIVATE);
        return true;
    }
    return false;
}

/* What a name of PUBLIC or PRIVATE stands for. A generic and a procedure may share it. */
static zot_object *read_access(fr_reader *r, const fs_node *statement, const fs_node *item)
{
    fr_unit *unit = fr_unit_at(r);
    fr_entity *generic = sty_map_get(&unit->generics, item->text);
    fr_entity *entity = sty_map_get(&unit->scope.entities, item->text);
    const fm_binding *imported = sty_map_get(&unit->scope.imports, item->text);
    zot_object *subject = imported ? imported->entity : NULL;
    if (entity) {
        fr_complete(r, entity);
        subject = entity->interface ? entity->interface : entity->symbol;
    } else if (!generic && !imported) {
        if (strchr(item->text, '('))
            return fr_error(r, item->at, "no interface defines %s", item->text);
        subject = fr_settle_variable(r, item);
    }
    if (entity || !imported)
        fr_give_access(subject, statement->b);
    if (!generic)
        return subject;
    fr_give_access(generic->symbol, statement->b);
    return generic->symbol;
}

static zot_object *read_declarator(fr_reader *r, const fs_node *statement, const fs_node *item)
{
    zot_object *declarator = fr_new_declarator(r, item);
    if (!item->text)
        return declarator;
    bool is_access = statement && fr_is_access_statement(statement);
    if (is_access || *item->text == '/') {
        zot_object *subject =
            is_access ? read_access(r, statement, item) : fr_common_block(r, item);
        if (subject)
            suif_f_declarator_set_subject(declarator, subject);
        return declarator;
    }
    fr_entity *entity = sty_map_get(&r->scope->unit->entities, item->text);
    if (!entity)
        return declarator;
    fr_push_link(r, &entity->declarators, declarator);
    fr_complete(r, entity);
    if (statement) {
        fr_give_access(entity->symbol, statement->b);
        if (item->c && entity->value == item->c && entity->kind == FR_VARIABLE)
            fr_read_value(r, entity);
    } else if (entity->symbol) {
        suif_f_declarator_set_subject(declarator, entity->symbol);
    }
    return declarator;
}

/* `integer i /1/` is read as a declaration and `data i /1/`. */
static void read_old_values(fr_reader *r, const fs_node *item, zot_object *list)
{
    fs_node name = {.kind = FS_NAME, .at = item->at, .text = item->text};
    fs_node set = {.kind = FS_SET, .at = item->at, .a = &name, .b = item->d};
    const fs_node data = {.kind = FS_DATA, .at = item->at, .a = &set};
    r->has_failed |= !fr_read_data(r, &data, list);
}

static void read_declaration(fr_reader *r, const fs_node *statement, zot_object *list)
{
    if (fr_give_access(NULL, statement->b) && !suif_f_is_module(r->scope->unit->owner)) {
        fr_error(r, statement->at, "PUBLIC and PRIVATE belong in a module");
        return;
    }
    zot_object *declaration = fr_start_declaration(r, statement);
    pyg_statement_list_append_statements(list, declaration);
    FR_EACH_NODE (item, statement->c)
        suif_f_declaration_append_declarators(declaration, read_declarator(r, statement, item));
    FR_EACH_NODE (item, statement->c)
        if (item->d && item->text)
            read_old_values(r, item, list);
}

static void read_implicit(fr_reader *r, const fs_node *statement, zot_object *list)
{
    zot_object *implicit = fr_placed(suif_f_new_implicit(r->context), statement);
    pyg_statement_list_append_statements(list, implicit);
    FR_EACH_NODE (set, statement->a) {
        zot_object *type = fr_read_type(r, set->a);
        if (type)
            suif_f_implicit_append_rules(
                implicit, fr_placed(suif_f_new_implicit_rule(r->context, type, set->text), set));
    }
}

static zot_object *read_common(fr_reader *r, const fs_node *set)
{
    zot_object *common = suif_f_new_common_statement(r->context, fr_common_block(r, set));
    FR_EACH_NODE (item, set->a)
        suif_f_common_statement_append_declarators(common, read_declarator(r, NULL, item));
    return common;
}

static zot_object *read_equivalence(fr_reader *r, const fs_node *set)
{
    zot_object *equivalence = suif_f_new_equivalence(r->context);
    FR_EACH_NODE (item, set->a) {
        zot_object *designator = fr_expression(r, item);
        if (designator)
            suif_f_equivalence_append_designators(equivalence, designator);
    }
    return equivalence;
}

static zot_object *read_namelist(fr_reader *r, const fs_node *set)
{
    const fr_entity *group = sty_map_get(&r->scope->unit->entities, set->text);
    if (!group || group->kind != FR_NAMELIST)
        return NULL;
    zot_object *namelist = suif_f_new_namelist_statement(r->context, group->symbol);
    FR_EACH_NODE (name, set->a) {
        zot_object *variable = fr_settle_variable(r, name);
        if (variable) {
            suif_f_namelist_statement_append_variables(namelist, variable);
            suif_f_namelist_append_variables(group->symbol, variable);
        }
    }
    return namelist;
}

static void append(zot_object *list, zot_object *statement)
{
    if (statement)
        pyg_statement_list_append_statements(list, zot_detach(statement));
}

static void read_sets(fr_reader *r, const fs_node *statement, zot_object *list,
                      zot_object *(*read_set)(fr_reader *r, const fs_node *set))
{
    FR_EACH_NODE (set, statement->a)
        append(list, fr_placed(read_set(r, set), statement));
}

static void read_block(fr_reader *r, const fs_node *statement, zot_object *list)
{
    fr_unit *unit = fr_unit_at(r);
    zot_object *made = sty_map_get(&unit->made, statement);
    if (made && statement->kind == FS_DERIVED_TYPE)
        fr_complete(r, sty_map_get(&unit->scope.entities, statement->text));
    if (made && statement->kind == FS_INTERFACE)
        fr_finish_interface(r, statement);
    append(list, made);
}

static void read_statement(fr_reader *r, const fs_node *statement, zot_object *list)
{
    switch (statement->kind) {
    case FS_IMPLICIT: read_implicit(r, statement, list); break;
    case FS_DECLARATION: read_declaration(r, statement, list); break;
    case FS_COMMON: read_sets(r, statement, list, read_common); break;
    case FS_EQUIVALENCE: read_sets(r, statement, list, read_equivalence); break;
    case FS_NAMELIST: read_sets(r, statement, list, read_namelist); break;
    case FS_DATA: r->has_failed |= !fr_read_data(r, statement, list); break;
    case FS_FORMAT: r->has_failed |= !fr_read_format(r, statement, list); break;
    case FS_DIRECTIVE: r->has_failed |= !fr_read_lone_directive(r, statement, list); break;
    case FS_ENTRY: append(list, fr_read_entry(r, statement)); break;
    case FS_ASSIGNMENT: append(list, fr_read_statement_function(r, statement)); break;
    default: read_block(r, statement, list);
    }
}

/* Gives the first statement that it appends, or NULL. */
static zot_object *read_with_comments(fr_reader *r, const fs_node *statement, zot_object *list)
{
    zot_object *anchor = suif_new_eval(r->context);
    pyg_statement_list_append_statements(list, anchor);
    read_statement(r, statement, list);
    zot_object *first = zot_next(anchor);
    zot_discard(anchor);
    if (first && statement->comments && !pyg_find_annote(first, &pyg_comment_class))
        fr_add_comments(r, first, statement->comments, false);
    return first;
}

void fr_read_specifications(fr_reader *r)
{
    fr_unit *unit = fr_unit_at(r);
    zot_object *body = unit->scope.body;
    for (const fs_node *at = unit->first; at != unit->executable; at = fr_end_of_block(at)->next)
        read_with_comments(r, at, body);
    unit->scope.is_settled = true;
    if (!r->has_failed)
        fr_lay_out_storage(r, pyg_statement_list_statements(body));
    r->has_failed |= !fr_bind_directives(r, body);
}

bool fr_read_specification(fr_reader *r, const fs_node **next, zot_object *list)
{
    const fs_node *statement = *next, *end = fr_end_of_block(statement);
    fr_unit *unit = fr_unit_at(r);
    *next = end ? end->next : NULL;
    if (!end)
        return fr_error(r, statement->at, "this block has no END");
    if (unit->last)
        return fr_error(r, statement->at,
                        "a specification cannot follow the first executable statement");
    fr_gather_one(r, statement);
    const zot_object *first = read_with_comments(r, statement, list);
    if (!r->has_failed)
        fr_lay_out_storage(r, first);
    fr_finish_entities(r);
    return !r->has_failed;
}
