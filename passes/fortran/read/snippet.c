/* Snippets are read as files are, in scopes that are opened again around their place. A unit has
 * one scope, so a snippet's specifications join the unit's, and its labels get free numbers. */
#include "entities.h"

#include <passes/language.h>
#include <suif/c_classes.h>
#include <zot/clone.h>
#include <zot/walk.h>

enum { LAST_LABEL = 99999 };

/* suif_string cannot know the language. */
static zot_object *as_fortran(const fr_reader *r, zot_object *hole)
{
    if (!suif_c_is_string(hole) || zot_owner(hole))
        return hole;
    const char *value = suif_c_string_value(hole);
    zot_object *string =
        suif_f_new_string(r->context, suif_f_character(r->file_set, (int64_t)strlen(value)), value);
    pyg_definition_block_append_items(r->hole_keeper, hole);
    return string;
}

/* Gives each hole an owner, so that the reader clones it and none is lost. */
static void take_holes(fr_reader *r, zot_object *const *holes)
{
    while (holes[r->hole_count])
        r->hole_count++;
    zot_object **own = sty_pool_alloc_zeroed(r->pool, (r->hole_count + 1) * sizeof *own);
    for (size_t i = 0; i < r->hole_count; i++) {
        size_t first = 0;
        while (holes[first] != holes[i])
            first++;
        own[i] = first < i ? own[first] : as_fortran(r, holes[i]);
        if (!zot_owner(own[i]) && !pyg_is_sto(own[i]))
            pyg_definition_block_append_items(r->hole_keeper, own[i]);
    }
    r->holes = own;
}

static bool is_known_procedure(const fr_reader *r, const fs_node *name)
{
    const fr_entity *entity =
        name && name->text ? sty_map_get(&r->scope->unit->entities, name->text) : NULL;
    return entity && !entity->mention && entity->kind == FR_PROCEDURE;
}

/* Whether it only declares procedures that the unit has declared. */
static bool is_repeated(const fr_reader *r, const fs_node *statement)
{
    if (statement->kind == FS_INTERFACE)
        return !statement->text && is_known_procedure(r, statement->next);
    bool is_external = false;
    FR_EACH_NODE (attribute, statement->kind == FS_DECLARATION ? statement->b : NULL)
        is_external |= attribute->number == SUIF_F_DECLARATION_ATTRIBUTES_EXTERNAL;
    FR_EACH_NODE (item, is_external ? statement->c : NULL)
        is_external &= is_known_procedure(r, item);
    return is_external;
}

static void relocate(const fr_reader *r, zot_object *root)
{
    ZOT_EACH (part, root, NULL)
        if (zot_position(part).file == r->snippet_file)
            pyg_set_position(part, r->snippet_place);
}

static void add_use(fr_reader *r, const fs_node *statement)
{
    zot_object *body = r->scope->unit->body, *use = fr_read_use(r, statement);
    r->has_failed |= !use;
    if (!use)
        return;
    relocate(r, zot_owner(use) ? zot_detach(use) : use);
    zot_object *first = pyg_statement_list_statements(body);
    for (const zot_object *other = first; suif_f_is_use(other); other = zot_next(other))
        if (zot_equal(other, use)) {
            zot_discard(use);
            return;
        }
    if (first)
        zot_insert_before(first, use);
    else
        pyg_statement_list_append_statements(body, use);
    fr_scope *scope = r->scope;
    r->scope = scope->unit;
    fr_bind_imports(r);
    r->scope = scope;
}

/* A declaration may not follow DATA or a statement function. */
static void add_specification(zot_object *body, zot_object *statement)
{
    const zot_object *executable = suif_f_first_executable(body);
    zot_object *before = NULL, *first = pyg_statement_list_statements(body);
    for (zot_object *each = first; each != executable; each = zot_next(each))
        if (suif_f_is_specification(each) &&
            (suif_f_is_data(statement) ||
             !(suif_f_is_data(each) || suif_f_is_statement_function(each) ||
               suif_f_is_format(each))))
            before = each;
    if (before)
        zot_insert_after(before, statement);
    else if (first)
        zot_insert_before(first, statement);
    else
        pyg_statement_list_append_statements(body, statement);
}

/* Gives the first statement that is left. */
static const fs_node *read_specifications(fr_reader *r, const fs_node *next)
{
    zot_object *list = pyg_new_statement_list(r->context);
    while (next && !r->has_failed && fr_is_specification(r, next) && next->kind != FS_FORMAT) {
        if (next->kind == FS_IMPLICIT) {
            fr_error(r, next->at, "a snippet cannot change the IMPLICIT rules of its unit");
        } else if (next->kind == FS_USE) {
            add_use(r, next);
            next = next->next;
        } else if (fr_end_of_block(next) && is_repeated(r, next)) {
            next = fr_end_of_block(next)->next;
        } else {
            r->has_failed |= !fr_read_specification(r, &next, list);
        }
    }
    relocate(r, list);
    ZOT_EACH_IN_LIST (statement, r->has_failed ? NULL : pyg_statement_list_statements(list))
        add_specification(r->scope->unit->body, zot_detach(statement));
    zot_discard(list);
    return next;
}

static bool is_number_taken(const zot_object *label, const char *name)
{
    ZOT_EACH_IN_LIST (other, pyg_table_symbols(zot_owner(label)))
        if (other != label && pyg_is_label(other) && strcmp(pyg_sto_name(other), name) == 0)
            return true;
    return false;
}

static void renumber(zot_object *label)
{
    for (unsigned number = LAST_LABEL;
         number > 0 && *pyg_sto_name(label) && is_number_taken(label, pyg_sto_name(label));
         number--) {
        char *name = sty_format("%u", number);
        pyg_sto_set_name(label, name);
        sty_free(name);
    }
}

static zot_object *read_statements(fr_reader *r, const fs_node *first)
{
    first = read_specifications(r, first);
    zot_object *list = pyg_new_statement_list(r->context);
    if (first && !r->has_failed && !pyg_is_procedure(r->scope->unit->owner))
        fr_error(r, first->at, "an executable statement cannot stand in a module");
    if (first && !r->has_failed)
        r->has_failed |= !fr_read_statements(r, first, NULL, list) || !fr_check_labels(r);
    ZOT_EACH (place, list, &suif_label_location_class)
        renumber(suif_label_location_label(place));
    ZOT_EACH (format, list, &suif_f_format_class)
        renumber(suif_f_format_label(format));
    return list;
}

static bool is_changed_there(const zot_object *old)
{
    const zot_object *owner = zot_owner(old);
    if (suif_f_is_action(owner))
        return suif_f_action_kind(owner) == SUIF_F_ACTION_KIND_READ;
    return (suif_f_is_assign(owner) && suif_f_assign_target(owner) == old) ||
           (suif_f_is_specifier(owner) && suif_f_specifier_is_written(owner)) ||
           (suif_f_whole(owner) == old && suif_f_is_designator(old)) ||
           suif_f_is_dereference(owner);
}

static bool is_number(const zot_object *type)
{
    suif_f_category category = suif_f_category_of(type);
    return category >= SUIF_F_INTEGER && category <= SUIF_F_COMPLEX && suif_f_rank_of(type) == 0;
}

static bool agree(const zot_object *a, const zot_object *b)
{
    suif_f_category category = suif_f_category_of(a);
    if (category == SUIF_F_DERIVED || category == SUIF_F_NO_CATEGORY)
        return suif_f_rank_of(a) == suif_f_rank_of(b) &&
               suif_bare_type(suif_f_scalar_type(a)) == suif_bare_type(suif_f_scalar_type(b));
    return category == suif_f_category_of(b) && suif_f_kind_of(a) == suif_f_kind_of(b) &&
           suif_f_rank_of(a) == suif_f_rank_of(b);
}

/* A conversion is left unwritten only where the same one was. */
static zot_object *read_operand(fr_reader *r, const fs_node *node, const zot_object *old)
{
    zot_object *due = pyg_instruction_type(old);
    bool is_pointer = suif_f_is_pointer_type(suif_bare_type(due));
    zot_object *value = is_pointer ? fr_undereferenced(r, node) : fr_expression(r, node);
    if (!value)
        return NULL;
    const zot_object *type = pyg_instruction_type(value);
    bool is_variable = is_changed_there(old);
    if (is_variable && !suif_f_is_designator(value))
        fr_error(r, node->at, "this takes the place of a variable, so it must be one");
    else if (agree(type, due) && is_pointer == suif_f_is_pointer_type(suif_bare_type(type)))
        return value;
    else if (is_variable || is_pointer || !is_number(type) || !is_number(due))
        fr_error(r, node->at, "this does not have the type and rank of what it replaces");
    else if (suif_is_convert(old) && suif_convert_is_implicit(old) &&
             agree(type, pyg_instruction_type(suif_unary_operand(old))))
        return fr_convert(r, value, due);
    else
        return suif_make_convert(due, value);
    return value;
}

static zot_object *read_in_unit(fr_reader *r, zot_object *where, suif_snippet_kind kind,
                                const fs_node *tree)
{
    bool is_unit = pyg_is_procedure(where) || suif_f_is_module(where) || !zot_owner(where);
    if (!fr_reopen_scopes(r, is_unit ? where : zot_owner(where)))
        return NULL;
    zot_object *result = kind == SUIF_STATEMENT_SNIPPET ? read_statements(r, tree)
                         : kind == SUIF_TYPE_SNIPPET    ? fr_read_type(r, tree)
                         : kind == SUIF_OPERAND_SNIPPET ? read_operand(r, tree, where)
                                                        : fr_expression(r, tree);
    while (r->scope != r->scope->unit)
        fr_close_scope(r);
    fr_finish_entities(r);
    relocate(r, r->scope->table);
    for (fr_scope *scope = r->scope; scope; scope = scope->outer)
        fr_release_unit((fr_unit *)scope);
    return result;
}

static zot_object *read_units(fr_reader *r, fs_node *statements)
{
    const zot_object *home = pyg_file_block_definitions(r->file);
    const zot_object *last = zot_last(pyg_definition_block_items(home));
    r->has_failed |= !fr_read_units(r, &(fs_source){.statements = statements});
    zot_object *block = pyg_new_definition_block(r->context);
    ZOT_EACH_IN_LIST (item, last ? zot_next(last) : pyg_definition_block_items(home))
        if (!r->has_failed)
            pyg_definition_block_append_items(block, zot_detach(item));
    return block;
}

zot_object *fr_parse_snippet(suif_run *run, zot_object *where, suif_snippet_kind kind,
                             const char *text, zot_object *const *holes)
{
    static const fs_goal goals[] = {[SUIF_EXPRESSION_SNIPPET] = FS_EXPRESSION,
                                    [SUIF_STATEMENT_SNIPPET] = FS_STATEMENTS,
                                    [SUIF_DECLARATION_SNIPPET] = FS_STATEMENTS,
                                    [SUIF_TYPE_SNIPPET] = FS_TYPE_SPECIFIER,
                                    [SUIF_OPERAND_SNIPPET] = FS_EXPRESSION};
    sty_pool pool = {0};
    fr_reader r = {.run = run,
                   .context = suif_run_context(run),
                   .file_set = zot_root(where),
                   .file = suif_file_of(where),
                   .pool = &pool,
                   .snippet = text,
                   .snippet_file = zot_intern_for(where, "<snippet>"),
                   .snippet_place = zot_position(where)};
    r.hole_keeper = pyg_new_definition_block(r.context);
    take_holes(&r, holes);
    const zot_object *last = zot_last(pyg_table_symbols(pyg_file_set_externals(r.file_set)));
    fs_node *tree = NULL;
    zot_object *result = NULL;
    if (fs_read_text(r.context, text, STY_IN_FILE(r.snippet_file), goals[kind], &pool, &tree))
        result = kind == SUIF_DECLARATION_SNIPPET ? read_units(&r, tree)
                                                  : read_in_unit(&r, where, kind, tree);
    ZOT_EACH_IN_LIST (external, last ? zot_next(last) : NULL)
        relocate(&r, external);
    if (result && r.has_failed) {
        if (!zot_owner(result))
            zot_discard(result);
        result = NULL;
    }
    if (result && kind != SUIF_TYPE_SNIPPET)
        relocate(&r, result);
    zot_discard(r.hole_keeper);
    fm_release_names(&r.names);
    sty_pool_release(&pool);
    return result;
}
