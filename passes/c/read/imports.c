/* What a snippet takes from the program around it: the meanings of names, looked up when they are
 * first seen, and the objects in its holes. */
#include "snippet.h"
#include "tokens.h"

#include <stdlib.h>
#include <zot/clone.h>
#include <zot/walk.h>

cr_name **cr_snippet_name(cr_reader *r, const char *interned)
{
    return (cr_name **)&sty_map_enter(&r->snippet->names, interned, NULL)->pointer;
}

static bool declares(const zot_object *statement, const zot_object *sto)
{
    if (!suif_c_is_declaration(statement))
        return false;
    ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(statement))
        if (suif_c_declarator_subject(declarator) == sto)
            return true;
    const zot_object *tag = suif_is_enumerator(sto) ? suif_enumerator_enumeration(sto) : sto;
    return suif_c_declaration_defines_tag(statement) &&
           suif_bare_type(suif_c_declaration_specifier(statement)) == tag;
}

static bool is_before(sty_position a, sty_position b)
{
    return a.line < b.line || (a.line == b.line && a.column < b.column);
}

/* Whether a local name is declared by the statement of its block that holds the snippet, or by a
 * later one. Positions settle the usual case, and otherwise the search spreads both ways. */
static bool is_declared_later(const cr_snippet *snippet, const zot_object *sto)
{
    sty_position declared = zot_position(sto);
    if (pyg_is_parameter(sto) || !declared.line ||
        (declared.file == snippet->at.file && is_before(declared, snippet->at)))
        return false;
    const zot_object *scope = zot_owner(zot_owner(sto)), *item = snippet->where;
    while (zot_owner(item) && zot_owner(zot_owner(item)) != scope)
        item = zot_owner(item);
    if (!pyg_is_statement_list(zot_owner(item)))
        return false;
    const zot_object *after = item == snippet->where ? item : zot_next(item);
    for (const zot_object *before = zot_previous(item); after; after = zot_next(after)) {
        if (declares(after, sto))
            return true;
        if (declares(before, sto))
            return false;
        before = before ? zot_previous(before) : NULL;
    }
    return false;
}

bool cr_was_declared_register(const zot_object *symbol)
{
    if (suif_c_is_parameter(symbol))
        return suif_c_parameter_is_register(symbol);
    const zot_object *table = zot_owner(symbol);
    if (!table || pyg_is_parameter(symbol) || pyg_is_global_table(table))
        return false;
    ZOT_EACH (declaration, zot_owner(table), &suif_c_declaration_class)
        if (declares(declaration, symbol))
            return suif_c_declaration_storage(declaration) == SUIF_C_DECLARATION_STORAGE_REGISTER;
    return false;
}

/* The last `cls` of that name in the table that the snippet can see. */
static zot_object *visible_in(const cr_snippet *snippet, const zot_object *table, const char *name,
                              const zot_class *cls)
{
    zot_object *found = pyg_lookup_in(table, name, cls);
    while (found && !pyg_is_global_table(table) && is_declared_later(snippet, found))
        do
            found = zot_previous(found);
        while (found && (pyg_sto_name(found) != name || !zot_is(found, cls)));
    return found;
}

static void import_slot(cr_reader *r, const zot_object *table, cr_name *name, cr_binding **slot,
                        const zot_class *const *classes)
{
    for (const zot_class *const *cls = classes; *cls && !*slot; cls++) {
        zot_object *found = visible_in(r->snippet, table, name->text, *cls);
        /* A local may be declared anew, since symbols need not have distinct names. */
        if (found)
            cr_bind(r, pyg_is_global_table(table) ? r->file_scope : NULL, name, slot, found);
    }
}

void cr_import_name(cr_reader *r, cr_name *name)
{
    const zot_class *const ordinary[] = {&pyg_variable_class, &pyg_procedure_symbol_class,
                                         &suif_enumerator_class, &suif_named_type_class, NULL};
    const zot_class *const tags[] = {&suif_group_type_class, &suif_enumerated_type_class, NULL};
    bool is_global = false;
    for (zot_object *table = r->snippet->table; table; table = suif_outer_table(table)) {
        if (!pyg_lookup_in(table, name->text, NULL))
            continue;
        is_global |= pyg_is_global_table(table);
        import_slot(r, table, name, &name->ordinary, ordinary);
        import_slot(r, table, name, &name->tag, tags);
    }
    zot_object *symbol = is_global ? pyg_lookup(r->file, name->text, &pyg_symbol_class) : NULL;
    if (pyg_is_variable(symbol) || pyg_is_procedure_symbol(symbol))
        name->linked = symbol;
}

void cr_import_declarators(cr_reader *r, cr_name *name)
{
    if (!r->snippet)
        return;
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(r->file)))
        if (suif_c_is_declaration(item))
            ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(item))
                if (suif_c_declarator_subject(declarator) == name->linked)
                    cr_note_declarator(r, name, declarator);
}

bool cr_import_label(cr_reader *r, zot_object *label)
{
    if (!r->snippet)
        return false;
    zot_object *table = zot_owner(label);
    zot_detach(label);
    zot_object *outer = NULL;
    for (zot_object *each = r->snippet->table; each && !outer; each = suif_outer_table(each))
        outer = pyg_lookup_in(each, pyg_sto_name(label), &pyg_label_class);
    if (outer)
        sty_map_put(&r->snippet->labels, label, outer);
    else
        pyg_enter(table, label);
    return outer != NULL;
}

/* A name that no text can spell, and that means the symbol or type wherever it is used. */
static int name_hole(cr_reader *r, zot_object *sto, cr_name **name)
{
    cr_name *hole = *name = sty_pool_alloc_zeroed(&r->pool, sizeof *hole);
    hole->text = pyg_sto_name(sto);
    hole->is_hole = true;
    cr_bind(r, NULL, hole, pyg_is_label(sto) ? &hole->label : &hole->ordinary, sto)->is_local =
        true;
    if (suif_is_group_type(sto) || suif_is_enumerated_type(sto))
        cr_bind(r, NULL, hole, &hole->tag, sto);
    return cr_classify(hole);
}

static int token_for(const zot_object *object)
{
    if (pyg_is_instruction(object))
        return pyg_instruction_type(object) ? TOKEN_EXPRESSION_HOLE : TOKEN_STATEMENT_HOLE;
    if (pyg_is_statement(object) || pyg_is_cfo(object))
        return TOKEN_STATEMENT_HOLE;
    return pyg_is_value_block(object) ? TOKEN_VALUE_HOLE : TOKEN_CR_YYerror;
}

int cr_hole(cr_reader *r, cr_text text, cr_name **name, zot_object **object)
{
    cr_snippet *snippet = r->snippet;
    sty_position at = {r->path, r->line, (uint32_t)(text.bytes - r->line_start) + 1};
    unsigned long number = strtoul(text.bytes + 1, NULL, 10);
    zot_object *given =
        number >= 1 && number <= snippet->hole_count ? snippet->holes[number - 1] : NULL;
    if (pyg_is_sto(given))
        return name_hole(r, given, name);
    int token = token_for(given);
    if (token == TOKEN_CR_YYerror) {
        cr_error(r, at, "%s for the hole '$%lu'", given ? "C has no use" : "nothing was given",
                 number);
        return token;
    }
    *object = sty_map_remove(&snippet->free_holes, given) ? given : zot_clone(given, NULL);
    if (!*object) {
        r->errors++;
        return TOKEN_CR_YYerror;
    }
    if (*object != given)
        cr_made(r, *object);
    if (pyg_is_cfo(*object))
        *object = cr_placed(r, suif_new_scope(r->context, pyg_new_table(r->context), *object), at);
    else if (token == TOKEN_STATEMENT_HOLE && !pyg_is_statement(*object))
        *object = cr_evaluate(r, *object, at);
    return token;
}
