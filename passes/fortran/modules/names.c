/* USE association. A module's exports are worked out once, from its table, its own USE statements
 * and its PUBLIC and PRIVATE statements. Chains share their tails, and never change. */
#include "names.h"
#include "imports.h"

#include <pyg/scope.h>

/* Chains by name, in the order in which the names came. */
typedef struct name_table {
    sty_map places; /* from a name to its index */
    fm_bindings chains;
} name_table;

/* What a module's statements say of access. An entity of another module cannot carry that itself.
 */
typedef struct access_rules {
    sty_map named; /* from an entity to 1 if it is public, or 0 */
    bool is_private;
} access_rules;

static const name_table *exports_of(fm_names *names, const zot_object *module);

static void release_table(name_table *table)
{
    sty_map_release(&table->places);
    STY_RELEASE(&table->chains);
}

static const fm_binding *find_chain(const name_table *table, const char *name)
{
    const sty_map_entry *place = sty_map_find(&table->places, name);
    return place ? table->chains.items[place->number] : NULL;
}

static const fm_binding **chain_slot(name_table *table, const char *name)
{
    bool is_new = false;
    sty_map_entry *place = sty_map_enter(&table->places, name, &is_new);
    if (is_new) {
        place->number = table->chains.count;
        STY_PUSH(&table->chains, NULL);
    }
    return &table->chains.items[place->number];
}

static const fm_binding *prepend(fm_names *names, const fm_binding *chain, fm_binding binding)
{
    for (const fm_binding *it = chain; it; it = it->next)
        if (it->entity == binding.entity)
            return chain;
    fm_binding *head = sty_pool_alloc(&names->pool, sizeof *head);
    *head = binding;
    head->next = (fm_binding *)chain;
    return head;
}

static void bind(fm_names *names, name_table *table, const char *name, const fm_binding *chain)
{
    if (!chain)
        return;
    const fm_binding **slot = chain_slot(table, name);
    if (!*slot && chain->name == name) {
        *slot = chain;
        return;
    }
    for (; chain; chain = chain->next)
        *slot = prepend(names, *slot, (fm_binding){name, chain->entity, chain->type, NULL});
}

static const char *remote_name(const zot_object *item)
{
    const char *remote = suif_f_use_name_remote(item);
    return remote ? remote : pyg_sto_name(suif_f_use_name_subject(item));
}

/* A name that any USE of the module renames does not come by itself. */
static void bind_rest(fm_names *names, name_table *table, const zot_objects *uses,
                      const zot_object *module_symbol, const name_table *exports)
{
    sty_map renamed = {0};
    for (size_t i = 0; i < uses->count; i++) {
        if (suif_f_use_module(uses->items[i]) != module_symbol)
            continue;
        ZOT_EACH_IN_LIST (item, suif_f_use_names(uses->items[i]))
            if (suif_f_use_name_local(item))
                sty_map_enter(&renamed, remote_name(item), NULL);
    }
    for (size_t i = 0; i < exports->chains.count; i++)
        if (!sty_map_find(&renamed, exports->chains.items[i]->name))
            bind(names, table, exports->chains.items[i]->name, exports->chains.items[i]);
    sty_map_release(&renamed);
}

static void bind_uses(fm_names *names, name_table *table, const zot_objects *uses)
{
    for (size_t i = 0; i < uses->count; i++) {
        const zot_object *use = uses->items[i], *symbol = suif_f_use_module(use);
        const zot_object *module = suif_f_module_symbol_module(symbol);
        if (!suif_f_is_module(module))
            continue;
        const name_table *exports = exports_of(names, module);
        ZOT_EACH_IN_LIST (item, suif_f_use_names(use)) {
            const char *local = suif_f_use_name_local(item), *remote = remote_name(item);
            bind(names, table, local ? local : remote, find_chain(exports, remote));
        }
        if (!suif_f_use_is_only(use))
            bind_rest(names, table, uses, symbol, exports);
    }
}

static zot_objects uses_in(const zot_object *body)
{
    zot_objects uses = {0};
    ZOT_EACH_IN_LIST (statement,
                      pyg_is_statement_list(body) ? pyg_statement_list_statements(body) : NULL)
        if (suif_f_is_use(statement))
            STY_PUSH(&uses, statement);
    return uses;
}

static int precedence(const zot_object *entity)
{
    return suif_f_is_generic(entity) ? 2 : suif_f_is_interface_symbol(entity);
}

/* A module's own entity hides a used one of its name, which only a generic can extend. */
static void bind_own(fm_names *names, name_table *table, zot_object *entity, zot_object *type)
{
    const char *name = pyg_sto_name(entity);
    if (!*name || fm_is_stand_in(entity))
        return;
    const fm_binding **slot = chain_slot(table, name), *known = *slot;
    if (known &&
        (precedence(known->entity) > precedence(entity) || (known->entity == entity && !type)))
        return;
    bool extends = known && suif_f_is_generic(known->entity);
    *slot = prepend(names, extends ? known : NULL, (fm_binding){name, entity, type, NULL});
}

static void note_access(access_rules *rules, const zot_object *declaration, bool is_public)
{
    if (!suif_f_declaration_declarators(declaration))
        rules->is_private = !is_public;
    ZOT_EACH_IN_LIST (declarator, suif_f_declaration_declarators(declaration))
        sty_map_enter(&rules->named, suif_f_declarator_subject(declarator), NULL)->number =
            is_public;
}

/* An external procedure is in no table of the module, so only a declarator tells of it. */
static void read_declaration(fm_names *names, name_table *table, access_rules *rules,
                             const zot_object *declaration)
{
    bool declares = suif_f_declaration_specifier(declaration) != NULL;
    for (size_t i = 0; i < suif_f_declaration_attributes_count(declaration); i++) {
        suif_f_declaration_attributes_kind kind = suif_f_declaration_attributes_at(declaration, i);
        declares |= kind == SUIF_F_DECLARATION_ATTRIBUTES_EXTERNAL;
        if (kind == SUIF_F_DECLARATION_ATTRIBUTES_PUBLIC ||
            kind == SUIF_F_DECLARATION_ATTRIBUTES_PRIVATE)
            note_access(rules, declaration, kind == SUIF_F_DECLARATION_ATTRIBUTES_PUBLIC);
    }
    ZOT_EACH_IN_LIST (declarator, declares ? suif_f_declaration_declarators(declaration) : NULL)
        if (suif_f_is_external(suif_f_declarator_subject(declarator)))
            bind_own(names, table, suif_f_declarator_subject(declarator),
                     suif_f_declarator_type(declarator));
}

/* Access belongs to a name, so what is said of a hidden procedure holds for what hides it. */
static const sty_map_entry *find_access(const access_rules *rules, const zot_object *entity)
{
    const sty_map_entry *said = sty_map_find(&rules->named, entity);
    if (!said && suif_f_is_interface_symbol(entity))
        return sty_map_find(&rules->named, suif_f_interface_symbol_subject(entity));
    size_t count = suif_f_is_generic(entity) ? suif_f_generic_specifics_count(entity) : 0;
    for (size_t i = 0; !said && i < count; i++)
        if (pyg_sto_name(suif_f_generic_specifics_at(entity, i)) == pyg_sto_name(entity))
            said = sty_map_find(&rules->named, suif_f_generic_specifics_at(entity, i));
    return said;
}

static bool is_public(const access_rules *rules, const zot_object *table, const fm_binding *chain)
{
    for (; chain; chain = chain->next) {
        const sty_map_entry *said = find_access(rules, chain->entity);
        const zot_object *own =
            zot_owner(chain->entity) == table ? suif_f_attributes_of(chain->entity) : NULL;
        if (said)
            return said->number;
        if (own && suif_f_attributes_access(own) != SUIF_F_ATTRIBUTES_ACCESS_UNSPECIFIED)
            return suif_f_attributes_access(own) == SUIF_F_ATTRIBUTES_ACCESS_PUBLIC;
    }
    return !rules->is_private;
}

static void find_exports(fm_names *names, const zot_object *module, name_table *exports)
{
    const zot_object *table = suif_f_module_symbols(module), *body = suif_f_module_body(module);
    name_table all = {0};
    access_rules rules = {0};
    zot_objects uses = uses_in(body);
    bind_uses(names, &all, &uses);
    ZOT_EACH_IN_LIST (type, pyg_table_types(table))
        bind_own(names, &all, type, NULL);
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        bind_own(names, &all, symbol, NULL);
    ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(body))
        if (suif_f_is_declaration(statement))
            read_declaration(names, &all, &rules, statement);
    for (size_t i = 0; i < all.chains.count; i++)
        if (is_public(&rules, table, all.chains.items[i]))
            bind(names, exports, all.chains.items[i]->name, all.chains.items[i]);
    STY_RELEASE(&uses);
    sty_map_release(&rules.named);
    release_table(&all);
}

/* The table is entered while still empty, which ends a cycle in damaged IR. */
static const name_table *exports_of(fm_names *names, const zot_object *module)
{
    name_table *exports = sty_map_get(&names->exports, module);
    if (!exports) {
        exports = sty_pool_alloc_zeroed(&names->pool, sizeof *exports);
        sty_map_put(&names->exports, module, exports);
        find_exports(names, module, exports);
    }
    return exports;
}

void fm_release_names(fm_names *names)
{
    for (sty_map_entry *it = NULL; (it = sty_map_next(&names->exports, it));)
        release_table(it->pointer);
    sty_map_release(&names->exports);
    sty_pool_release(&names->pool);
}

const fm_binding *fm_export(fm_names *names, const zot_object *module, const char *name)
{
    return find_chain(exports_of(names, module), zot_intern_for(module, name));
}

void fm_list_imports_of(fm_names *names, const zot_objects *uses, fm_bindings *into)
{
    name_table table = {0};
    bind_uses(names, &table, uses);
    for (size_t i = 0; i < table.chains.count; i++)
        STY_PUSH(into, table.chains.items[i]);
    release_table(&table);
}

void fm_list_imports(fm_names *names, const zot_object *body, fm_bindings *into)
{
    zot_objects uses = uses_in(body);
    fm_list_imports_of(names, &uses, into);
    STY_RELEASE(&uses);
}
