/* Scopes. A name points at its innermost binding, and that at the one it hides, so a lookup is one
 * load. A scope has no symbol table until something has to be put in it. */
#include "tokens.h"

cr_scope *cr_open_scope(cr_reader *r, cr_scope_kind kind)
{
    cr_scope *outer = r->scope, *scope = CR_NEW(r, cr_scope);
    scope->kind = kind;
    scope->outer = outer;
    scope->function = outer->function;
    scope->selection = outer->selection;
    scope->region = outer->region;
    scope->can_break = outer->can_break;
    scope->can_continue = outer->can_continue;
    return r->scope = scope;
}

cr_scope *cr_close_scope(cr_reader *r)
{
    cr_scope *scope = r->scope;
    r->scope = scope->outer;
    if (!scope->bindings)
        return scope;
    for (cr_binding *binding = scope->bindings; binding; binding = binding->next)
        *binding->slot = binding->hidden;
    /* The parser may have read a name past the end of the scope, to look for an `else`. */
    if (r->next_token &&
        (*r->next_token == TOKEN_IDENTIFIER || *r->next_token == TOKEN_TYPEDEF_NAME))
        *r->next_token = cr_classify(((CR_YYSTYPE *)r->next_value)->name);
    return scope;
}

cr_binding *cr_bind(cr_reader *r, cr_scope *scope, cr_name *name, cr_binding **slot,
                    zot_object *subject)
{
    cr_binding *binding = scope && scope->kind != CR_FILE
                              ? CR_NEW(r, cr_binding)
                              : sty_pool_alloc_zeroed(&r->pool, sizeof *binding);
    binding->name = name;
    binding->subject = subject;
    binding->scope = scope;
    binding->slot = slot;
    binding->hidden = *slot;
    if (pyg_is_symbol(subject))
        binding->type = pyg_symbol_type(subject);
    else
        binding->is_type = subject != NULL;
    if (scope) {
        binding->next = scope->bindings;
        scope->bindings = binding;
    }
    return *slot = binding;
}

cr_binding *cr_bound_here(const cr_reader *r, cr_binding *binding)
{
    return binding && binding->scope == r->scope ? binding : NULL;
}

static bool lends_table(const cr_scope *scope)
{
    return scope->kind == CR_PROTOTYPE || scope->kind == CR_CONDITION;
}

zot_object *cr_table(cr_reader *r)
{
    cr_scope *scope = r->scope;
    while (lends_table(scope))
        scope = scope->outer;
    if (!scope->table)
        scope->table = cr_made(r, pyg_new_table(r->context));
    return scope->table;
}

zot_object *cr_keep_type(cr_reader *r, zot_object *type)
{
    /* A prototype has a table once a type names one of its parameters. */
    for (const cr_scope *scope = r->scope; lends_table(scope); scope = scope->outer)
        if (scope->table)
            return pyg_enter(scope->table, type);
    return pyg_enter(cr_table(r), type);
}

cr_scope *cr_item_scope(const cr_reader *r)
{
    cr_scope *scope = r->scope;
    while (!scope->items)
        scope = scope->outer;
    return scope;
}
