/* The product names types, literals and static locals of the private copies, which are about to
 * go. They move into the file. A static local whose value or address matters must stay one object,
 * so it is the original's that moves, and both procedures use it. */
#include "engine.h"

#include <passes/remark.h>

/* The C declaration of a static local, or NULL. */
static zot_object *declaration_of(const zot_object *symbol)
{
    ZOT_EACH (declarator, zot_enclosing(symbol, &pyg_procedure_class), &suif_c_declarator_class)
        if (suif_c_declarator_subject(declarator) == symbol)
            return zot_owner(declarator);
    return NULL;
}

typedef struct tie {
    const zot_object *declaration, *symbol;
    bool is_tied;
} tie;

static void note_tie(void *data, zot_object *target)
{
    tie *found = data;
    if (!pyg_is_sto(target) || target == found->symbol ||
        !zot_enclosing(target, &pyg_procedure_class))
        return;
    found->is_tied |= !found->declaration || declaration_of(target) != found->declaration;
}

static void find_ties(tie *found, const zot_object *root)
{
    ZOT_EACH (part, root, NULL)
        zot_each_reference(part, note_tie, found);
}

/* Appends the symbols that are declared together with this one. */
static void collect_neighbours(const zot_object *declaration, zot_object *symbol, zot_objects *into)
{
    if (!declaration)
        STY_PUSH(into, symbol);
    ZOT_EACH_IN_LIST (declarator, declaration ? suif_c_declaration_declarators(declaration) : NULL)
        STY_PUSH(into, suif_c_declarator_subject(declarator));
}

bool sp_can_share(zot_object *symbol)
{
    tie found = {declaration_of(symbol), symbol, false};
    zot_objects symbols = {0};
    collect_neighbours(found.declaration, symbol, &symbols);
    if (found.declaration)
        find_ties(&found, found.declaration);
    for (size_t i = 0; i < symbols.count; i++) {
        find_ties(&found, symbols.items[i]);
        find_ties(&found, pyg_variable_definition(symbols.items[i]));
    }
    STY_RELEASE(&symbols);
    return !found.is_tied;
}

static void share(sp_engine *e, zot_object *symbol)
{
    zot_object *procedure = zot_enclosing(symbol, &pyg_procedure_class);
    if (!procedure)
        return;
    zot_object *declaration = declaration_of(symbol);
    zot_objects symbols = {0};
    collect_neighbours(declaration, symbol, &symbols);
    suif_remark(e->run, symbol, "moved", "the static '%s' moves to the file, to stay one object",
                pyg_sto_name(symbol));
    if (declaration) {
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(declaration))
            suif_c_declarator_set_is_definition(declarator, true);
        zot_insert_before(procedure, zot_detach(declaration));
    }
    for (size_t i = 0; i < symbols.count; i++) {
        symbol = zot_detach(symbols.items[i]);
        if (*pyg_sto_name(symbol))
            pyg_sto_set_name(symbol, pyg_fresh_name(e->file, pyg_sto_name(symbol)));
        pyg_enter(pyg_file_block_symbols(e->file), symbol);
        zot_insert_before(procedure, zot_detach(pyg_variable_definition(symbol)));
    }
    STY_RELEASE(&symbols);
}

typedef struct adopter {
    sp_engine *e;
    sty_map copies, shared;
    sty_map used;      /* the entries of the copies' tables that are needed */
    zot_objects roots; /* all that will be in the file */
    const zot_object *user;
} adopter;

/* The entry of a private copy's table that is or holds the object, or NULL. */
static zot_object *private_entry(const adopter *a, zot_object *object)
{
    if (!sty_map_find(&a->copies, zot_enclosing(object, &pyg_procedure_class)))
        return NULL;
    while (object && !(pyg_is_sto(object) && pyg_is_table(zot_owner(object)) &&
                       !pyg_is_type(zot_owner(zot_owner(object)))))
        object = zot_owner(object);
    return object;
}

static void note_use(void *data, zot_object *target)
{
    adopter *a = data;
    zot_object *entry = pyg_is_sto(target) ? private_entry(a, target) : NULL;
    if (!entry)
        return;
    zot_object *original = sty_map_get(&a->e->original_of, entry);
    bool is_exposed = suif_is_load_address(a->user) && !sp_only_reads(a->user);
    if (original && !sty_map_find(&a->shared, entry) &&
        (!sp_is_constant(a->e, entry) || (is_exposed && *pyg_sto_name(entry))) &&
        (pyg_is_global_table(zot_owner(original)) || sp_can_share(original))) {
        share(a->e, original);
        sty_map_put(&a->shared, entry, original);
    }
    bool is_new = false;
    sty_map_enter(&a->used, entry, &is_new);
    if (!is_new || sty_map_find(&a->shared, entry))
        return;
    STY_PUSH(&a->roots, entry);
    if (pyg_is_variable(entry) && pyg_variable_definition(entry))
        STY_PUSH(&a->roots, pyg_variable_definition(entry));
}

static void move_entry(adopter *a, zot_object *entry, zot_object *before)
{
    zot_object *file = a->e->file;
    if (!sty_map_find(&a->used, entry) || sty_map_find(&a->shared, entry))
        return;
    if (pyg_is_symbol(entry) && *pyg_sto_name(entry))
        pyg_sto_set_name(entry, pyg_fresh_name(file, pyg_sto_name(entry)));
    pyg_enter(pyg_file_block_symbols(file), zot_detach(entry));
    if (pyg_is_variable(entry) && pyg_variable_definition(entry))
        zot_insert_before(before, zot_detach(pyg_variable_definition(entry)));
}

void sp_adopt(sp_engine *e)
{
    adopter a = {.e = e};
    for (size_t i = 0; i < e->functions.count; i++)
        if (e->functions.items[i]->copy)
            sty_map_enter(&a.copies, e->functions.items[i]->copy, NULL);
    for (size_t i = 0; i < e->attempt.residuals.count; i++) {
        STY_PUSH(&a.roots, e->attempt.residuals.items[i].definition);
        STY_PUSH(&a.roots, pyg_definition_symbol(e->attempt.residuals.items[i].definition));
    }
    for (size_t i = 0; i < a.roots.count; i++)
        ZOT_EACH (part, a.roots.items[i], NULL)
            zot_each_reference(a.user = part, note_use, &a);
    zot_object *first = STY_LAST(&e->attempt.residuals).definition;
    for (size_t i = 0; a.shared.count && i < a.roots.count; i++) {
        zot_object *root = a.roots.items[i];
        if (!pyg_is_definition(root) || !sty_map_find(&a.shared, pyg_definition_symbol(root)))
            zot_redirect(root, &a.shared);
    }
    for (size_t i = 0; i < a.roots.count; i++)
        move_entry(&a, a.roots.items[i], first);
    sty_map_release(&a.copies);
    sty_map_release(&a.shared);
    sty_map_release(&a.used);
    STY_RELEASE(&a.roots);
}
