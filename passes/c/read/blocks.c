/* Blocks and files as sequences of items, with the pragmas among them. */
#include "comments.h"
#include "expressions.h"
#include "statements.h"

void cr_open_block(cr_reader *r)
{
    cr_open_scope(r, CR_BLOCK)->items = cr_made(r, pyg_new_statement_list(r->context));
    cr_open_block_comments(r);
}

void cr_open_statement_expression(cr_reader *r)
{
    cr_open_block(r);
    cr_enter_region(r, NULL);
}

cr_scope *cr_begin_items(cr_reader *r)
{
    cr_scope *scope = r->scope;
    scope->frame = r->frame;
    scope->group = r->group;
    scope->braces = r->braces;
    scope->brackets = r->brackets;
    scope->has_begun = true;
    return scope;
}

static void add_item(const cr_scope *scope, zot_object *item)
{
    if (scope->kind == CR_FILE)
        pyg_definition_block_append_items(scope->items, item);
    else
        pyg_statement_list_append_statements(scope->items, item);
}

static void take_pragmas(cr_reader *r, cr_scope *scope, zot_object *item)
{
    if (scope->pragmas.first)
        cr_attach_pragmas(r, scope->pragmas, item);
    scope->pragmas = CR_EMPTY;
}

void cr_append(cr_reader *r, zot_object *item)
{
    cr_scope *scope = r->scope;
    if (item) {
        take_pragmas(r, scope, item);
        cr_comment_item(r, item);
        add_item(scope, item);
    }
    for (const cr_link *link = scope->followers.first; link; link = link->next)
        add_item(scope, link->object);
    scope->followers = CR_EMPTY;
}

void cr_append_to_file(cr_reader *r, zot_object *item)
{
    cr_append(r, item);
    if (!r->scope->pragmas.first)
        r->scratch_used = 0;
}

void cr_follow(cr_reader *r, zot_object *item)
{
    cr_scope *scope = cr_item_scope(r);
    if (item)
        scope->followers = cr_add(r, scope->followers, item, STY_NOWHERE);
}

/* Gives the pragmas that wait a statement of their own. */
static void mark_pragmas(cr_reader *r, cr_scope *scope)
{
    zot_object *mark = cr_made(r, suif_new_mark(r->context, NULL));
    zot_object *carrier = cr_evaluate(r, mark, scope->pragmas.first->at);
    take_pragmas(r, scope, carrier);
    add_item(scope, carrier);
}

void cr_add_pragma(cr_reader *r, zot_object *pragma, sty_position at)
{
    cr_scope *scope = cr_item_scope(r);
    cr_resolve_pragma(r, pragma);
    cr_try_directive(r, pragma);
    bool stands_alone = !scope->pragmas.first && !cr_pragma_leads(pragma);
    scope->pragmas = cr_add(r, cr_comment_pragma(r, scope->pragmas, at), pragma, at);
    if (stands_alone)
        mark_pragmas(r, scope);
}

void cr_end_items(cr_reader *r)
{
    cr_append(r, NULL);
    if (r->scope->pragmas.first)
        mark_pragmas(r, r->scope);
}

cr_scope *cr_close_block(cr_reader *r)
{
    cr_end_items(r);
    cr_close_comments(r, r->scope->items);
    cr_check_labels(r, r->scope);
    return cr_close_scope(r);
}

zot_object *cr_block_statement(cr_reader *r, const cr_scope *block, sty_position at)
{
    zot_object *table = block->table ? block->table : pyg_new_table(r->context);
    return cr_placed(r, suif_new_scope(r->context, table, block->items), at);
}

/* The list of a body, which needs a scope in it only if it has a table. */
static zot_object *body_list(cr_reader *r, const cr_scope *block, sty_position at)
{
    if (!block->table)
        return block->items;
    zot_object *list = cr_made(r, pyg_new_statement_list(r->context));
    pyg_statement_list_append_statements(list, cr_block_statement(r, block, at));
    return list;
}

zot_object *cr_braced_body(cr_reader *r, const cr_scope *block, sty_position at)
{
    if (!block->table)
        pyg_statement_list_set_is_braced(block->items, true);
    return body_list(r, block, at);
}

zot_object *cr_close_body(cr_reader *r, zot_object *statement, sty_position at)
{
    cr_append(r, statement);
    return body_list(r, cr_close_block(r), at);
}

/* The expression that ends the block, or NULL. Empty statements after it do not count. */
static zot_object *final_expression(const cr_scope *block)
{
    const zot_object *last = zot_last(pyg_statement_list_statements(block->items));
    while (suif_is_eval(last) && !suif_eval_instructions(last))
        last = zot_previous(last);
    zot_object *instruction = suif_is_eval(last) ? suif_eval_instructions(last) : NULL;
    return instruction && cr_type_of(instruction) ? instruction : NULL;
}

zot_object *cr_statement_expression(cr_reader *r, const cr_scope *block, sty_position at)
{
    if (!r->scope->function)
        return cr_error(r, at, "a statement expression is allowed only in a function");
    /* The statement that gives its type may have been left out. */
    if (r->errors > 0)
        return NULL;
    const zot_object *value = final_expression(block);
    zot_object *type = value ? suif_unqualified(cr_type_of(value)) : r->types[SUIF_TYPE_VOID];
    if (block->table)
        type = cr_without_local_names(r, type);
    zot_object *scope = cr_block_statement(r, block, at);
    return cr_placed(r, suif_c_new_statement_expression(r->context, type, scope), at);
}
