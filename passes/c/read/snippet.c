/* Snippets are read by the same grammar as files, in scopes that stand for those around them.
 * Everything that is made is listed and every change remembered, so that a failure can be undone.
 */
#include "snippet.h"
#include "tokens.h"

#include <zot/clone.h>

void cr_remember(cr_reader *r, zot_object *object)
{
    if (!r->snippet || !object)
        return;
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        if (field->is_list && field->kind != ZOT_OWN)
            continue;
        zot_brick brick = zot_get(object, i, 0);
        if (field->is_list)
            brick.object = zot_last(brick.object);
        STY_PUSH(&r->snippet->mementos, (cr_memento){object, i, brick});
    }
}

/* Puts a field back, and adds the children that it loses to `loose`. */
static void restore(const cr_memento *memento, sty_map *loose)
{
    const zot_field *field = zot_field_at(memento->object, memento->field);
    zot_brick now = zot_get(memento->object, memento->field, 0);
    if (field->is_list) {
        ZOT_EACH_IN_LIST (child,
                          memento->brick.object ? zot_next(memento->brick.object) : now.object)
            sty_map_put(loose, zot_detach(child), child);
    } else if (now.integer.word != memento->brick.integer.word) {
        zot_set(memento->object, memento->field, 0, memento->brick);
        if (field->kind == ZOT_OWN && now.object)
            sty_map_put(loose, now.object, now.object);
    }
}

/* Frees what was made and has no owner, after undoing every change unless there is a result. */
static void settle(cr_snippet *snippet, const zot_object *result)
{
    sty_map loose = {0};
    while (!result && snippet->mementos.count > 0)
        restore(&STY_POP(&snippet->mementos), &loose);
    for (size_t i = 0; i < snippet->made.count; i++) {
        zot_object *object = snippet->made.items[i];
        if (!zot_owner(object) && object != result)
            sty_map_put(&loose, object, object);
    }
    for (const sty_map_entry *each = NULL; (each = sty_map_next(&loose, each));)
        zot_discard(each->pointer);
    sty_map_release(&loose);
    sty_map_release(&snippet->free_holes);
    sty_map_release(&snippet->names);
    sty_map_release(&snippet->labels);
    STY_RELEASE(&snippet->made);
    STY_RELEASE(&snippet->mementos);
}

static void take_holes(cr_reader *r)
{
    cr_snippet *snippet = r->snippet;
    for (; snippet->holes && snippet->holes[snippet->hole_count]; snippet->hole_count++) {
        zot_object *hole = snippet->holes[snippet->hole_count];
        if (!zot_owner(hole) && !pyg_is_sto(hole))
            sty_map_put(&snippet->free_holes, cr_made(r, hole), hole);
    }
}

/* Opens the scopes of the function and of the block at `where`. */
static void enter_function(cr_reader *r, zot_object *definition)
{
    cr_function *function = CR_NEW(r, cr_function);
    function->definition = definition;
    function->result = suif_type_result(pyg_symbol_type(pyg_definition_symbol(definition)));
    if (!function->result)
        function->result = r->types[SUIF_TYPE_VOID];
    function->scope = cr_open_scope(r, CR_BLOCK);
    function->scope->function = function;
    function->scope->table = pyg_procedure_symbols(definition);
    cr_remember(r, definition);
    cr_remember(r, pyg_procedure_definitions(definition));

    cr_open_block(r);
    r->scope->table = r->snippet->table;
    suif_site site = r->snippet->site;
    r->scope->can_break = r->scope->can_continue = site.loop;
    if (site.selection)
        cr_enter_switch(r, cr_type_of(suif_c_switch_value(site.selection)));
}

static zot_object *read_snippet(cr_reader *r, suif_snippet_kind kind, zot_object *procedure)
{
    static const int first_tokens[] = {[SUIF_EXPRESSION_SNIPPET] = TOKEN_START_EXPRESSION,
                                       [SUIF_STATEMENT_SNIPPET] = TOKEN_START_STATEMENTS,
                                       [SUIF_DECLARATION_SNIPPET] = TOKEN_START_FILE,
                                       [SUIF_TYPE_SNIPPET] = TOKEN_START_TYPE,
                                       [SUIF_OPERAND_SNIPPET] = TOKEN_START_EXPRESSION};
    cr_snippet *snippet = r->snippet;
    if (kind == SUIF_STATEMENT_SNIPPET && !procedure)
        return cr_error(r, snippet->at, "statements can stand only in a function");
    for (zot_object *table = snippet->table; table; table = suif_outer_table(table))
        cr_remember(r, table);
    r->file_scope->items = cr_made(r, pyg_new_definition_block(r->context));
    if (procedure)
        enter_function(r, procedure);
    cr_scope *scope = r->scope;

    size_t size = strlen(snippet->text);
    char *text = memcpy(sty_pool_alloc_zeroed(&r->pool, size + 2), snippet->text, size);
    cr_parse(r, first_tokens[kind], text, size);
    if (kind == SUIF_OPERAND_SNIPPET && r->errors == 0)
        r->result = cr_fit_operand(r, r->result, snippet->where);
    if (r->errors > 0)
        return NULL;
    cr_end_items(r);
    cr_complete_tentatives(r);
    if (procedure)
        cr_check_labels(r, scope->function->scope);
    zot_object *result = r->result ? r->result : scope->items;
    if (r->errors > 0)
        return NULL;
    cr_resolve_aliases(r, result);
    cr_resolve_early_pragmas(r, result);
    if (snippet->labels.count > 0)
        zot_redirect(result, &snippet->labels);
    return result;
}

zot_object *cr_parse_snippet(suif_run *run, zot_object *where, suif_snippet_kind kind,
                             const char *text, zot_object *const *holes)
{
    zot_object *file = suif_file_of(where);
    if (!STY_WANT(suif_run_therapist(run), file, STY_NOWHERE, "a snippet needs a place in a file"))
        return NULL;
    zot_object *procedure = kind == SUIF_DECLARATION_SNIPPET ? NULL : suif_site_of(where).procedure;
    cr_snippet snippet = {.text = text, .where = where, .at = zot_position(where), .holes = holes};
    snippet.site = suif_site_of(!procedure ? file : where == procedure ? where : zot_owner(where));
    snippet.table = snippet.site.table;
    cr_reader reader = {.snippet = &snippet};
    cr_start(&reader, file, NULL);
    take_holes(&reader);
    zot_object *result = read_snippet(&reader, kind, procedure);
    settle(&snippet, result);
    cr_release(&reader);
    return result;
}
