/* An entity is printed by a name that means it in the scope. What the source declared keeps its
 * name, unless it would hide something that is needed. What a pass added takes a free one. */
#include "printer.h"

#include <ctype.h>
#include <pyg/scope.h>
#include <strings.h>

enum { LONGEST_NAME = 63, LONGEST_STEM = 48 };

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_name_byte(char c)
{
    return is_letter(c) || isdigit((unsigned char)c) || c == '_' || c == '$';
}

/* The name in lower case, or NULL if Fortran has no such name. */
static const char *as_name(const fp_printer *p, const char *name)
{
    char lower[LONGEST_NAME + 1];
    size_t size = sty_length(name);
    bool has_capitals = false;
    if (size > LONGEST_NAME || !is_letter(*name))
        return NULL;
    for (size_t i = 0; i < size; i++) {
        if (!is_name_byte(name[i]))
            return NULL;
        lower[i] = (char)tolower((unsigned char)name[i]);
        has_capitals |= lower[i] != name[i];
    }
    return has_capitals ? sty_intern_bytes(p->lexicon, lower, size) : name;
}

/* A name like the stem, with the number unless it is 1. */
static const char *name_like(const fp_printer *p, const char *stem, unsigned number)
{
    sty_ion text = {0};
    while (*stem && !is_letter(*stem))
        stem++;
    for (stem = *stem ? stem : "t"; *stem && text.size < LONGEST_STEM; stem++)
        sty_put_char(
            &text,
            (char)(is_name_byte(*stem) && *stem != '$' ? tolower((unsigned char)*stem) : '_'));
    if (number > 1)
        sty_print(&text, "_%u", number);
    const char *name = sty_intern(p->lexicon, sty_ion_text(&text));
    sty_ion_release(&text);
    return name;
}

static const zot_object *meaning_of(const fp_scope *scope, const char *name)
{
    const zot_object *found = NULL;
    for (; scope && !found; scope = scope->host)
        found = sty_map_get(&scope->meanings, name);
    return found;
}

bool fp_is_bound(const fp_scope *scope, const zot_object *entity)
{
    while (scope && !sty_map_find(&scope->names, entity))
        scope = scope->host;
    return scope != NULL;
}

static void note_globals(const fp_printer *p, const zot_object *table)
{
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table)) {
        const char *name = as_name(p, pyg_sto_name(symbol));
        if (name && !sty_map_get(&p->plan->globals, name))
            sty_map_put(&p->plan->globals, name, symbol);
    }
}

const char *fp_global_name(fp_printer *p, const zot_object *symbol)
{
    const char *own = pyg_sto_name(symbol), *name = as_name(p, own);
    if (p->excerpt_limit || suif_f_is_common(symbol) ||
        (name == own && (suif_f_is_external(symbol) || suif_f_is_module_symbol(symbol))))
        return own;
    if (sty_map_get(&p->plan->renamed, symbol))
        return sty_map_get(&p->plan->renamed, symbol);
    if (pyg_is_procedure_symbol(symbol) && !pyg_procedure_symbol_definition(symbol))
        return name;
    if (p->plan->globals.count == 0) {
        note_globals(p, pyg_file_set_externals(p->file_set));
        ZOT_EACH_IN_LIST (file, pyg_file_set_files(p->file_set))
            note_globals(p, pyg_file_block_symbols(file));
    }
    const zot_object *holder = name ? sty_map_get(&p->plan->globals, name) : NULL;
    for (unsigned number = 1; !name || (holder && holder != symbol); number++)
        holder = sty_map_get(&p->plan->globals, name = name_like(p, own, number));
    sty_map_put(&p->plan->globals, name, (void *)symbol);
    sty_map_put(&p->plan->renamed, symbol, (void *)name);
    return name;
}

static void crowd_with(fp_printer *p, const char *name)
{
    name = name ? as_name(p, name) : NULL;
    if (name)
        sty_map_enter(&p->scope->crowd, name, NULL);
}

static void crowd_with_target(void *data, zot_object *target)
{
    fp_printer *p = data;
    if ((pyg_is_symbol(target) || suif_is_group_type(target)) && !suif_is_field(target) &&
        !fp_has_fact(p->scope, target, FP_ADDED))
        crowd_with(p, pyg_sto_name(target));
}

/* A new name must not capture one in a contained procedure, nor be that of a construct. */
static void gather_crowd(fp_printer *p)
{
    ZOT_EACH (part, p->scope->owner, NULL) {
        int field = pyg_is_statement(part) ? zot_find_field(part, "construct") : -1;
        if (field >= 0 && zot_field_at(part, (unsigned)field)->kind == ZOT_STRING)
            crowd_with(p, zot_get(part, (unsigned)field, 0).string);
        if (suif_f_is_intrinsic(part))
            crowd_with(p, suif_f_intrinsic_name(part));
        if (suif_f_is_use_name(part))
            crowd_with(p, suif_f_use_name_local(part));
        crowd_with_target(p, part);
        zot_each_reference(part, crowd_with_target, p);
    }
    for (const fp_scope *host = p->scope->host; host; host = host->host)
        zot_each_reference(host->owner, crowd_with_target, p);
    /* So that it is not empty. */
    sty_map_enter(&p->scope->crowd, p->scope, NULL);
}

const char *fp_fresh_name(fp_printer *p, const char *stem)
{
    if (!p->scope)
        return name_like(p, stem, 1);
    if (p->scope->crowd.count == 0)
        gather_crowd(p);
    const char *first = name_like(p, stem, 1), *name = first;
    const sty_map_entry *last = sty_map_find(&p->scope->crowd, first);
    unsigned number = last && last->number ? (unsigned)last->number : 1;
    while (sty_map_find(&p->scope->crowd, name) || meaning_of(p->scope, name))
        name = name_like(p, stem, ++number);
    sty_map_enter(&p->scope->crowd, name, NULL);
    sty_map_enter(&p->scope->crowd, first, NULL)->number = number;
    return name;
}

static void bind(fp_scope *scope, const zot_object *entity, const char *name)
{
    if (!sty_map_get(&scope->meanings, name))
        sty_map_put(&scope->meanings, name, (void *)entity);
    if (!sty_map_get(&scope->names, entity))
        sty_map_put(&scope->names, entity, (void *)name);
    if (suif_f_is_interface_symbol(entity))
        bind(scope, suif_f_interface_symbol_subject(entity), name);
}

/* An ambiguous name is taken, but means nothing. */
static void bind_imports(fp_printer *p)
{
    for (size_t i = 0; i < p->scope->imports.count; i++) {
        const fm_binding *head = p->scope->imports.items[i];
        if (head->next && !suif_f_is_generic(head->entity)) {
            sty_map_put(&p->scope->meanings, head->name, (void *)p->scope->owner);
            continue;
        }
        for (const fm_binding *it = head; it; it = it->next) {
            const char *renamed = sty_map_get(&p->plan->renamed, it->entity);
            bind(p->scope, it->entity,
                 renamed && it->name == pyg_sto_name(it->entity) ? renamed : it->name);
        }
    }
}

static void bind_fresh(fp_printer *p, const zot_object *entity)
{
    const char *own = pyg_sto_name(entity);
    bool yields = sty_map_find(&p->plan->yielding, entity) != NULL;
    char *stem = sty_format("%s%s", own, yields ? "_v" : "");
    const char *name = fp_fresh_name(p, stem);
    sty_free(stem);
    bind(p->scope, entity, name);
    if (name != own && suif_f_is_module(p->scope->owner))
        sty_map_put(&p->plan->renamed, entity, (void *)name);
}

static bool is_local(const zot_object *entity)
{
    return pyg_is_variable(entity) || suif_f_is_constant_symbol(entity);
}

/* Binds what can keep its name, and appends the rest. */
static void bind_own(fp_printer *p, const zot_object *entity, fp_objects *rest)
{
    fp_scope *scope = p->scope;
    const char *name =
        suif_f_is_generic(entity) ? pyg_sto_name(entity) : as_name(p, pyg_sto_name(entity));
    if (!*pyg_sto_name(entity) &&
        (fp_has_fact(scope, entity, FP_STORAGE) || suif_f_is_dummy(entity)))
        return;
    if (is_local(entity) && !fp_has_fact(scope, entity, FP_MENTIONED) &&
        (pyg_sto_origin(entity) != PYG_STO_ORIGIN_IMPLICIT || zot_owner(entity) != scope->table))
        fp_add_fact(scope, entity, FP_ADDED);
    if (fp_has_fact(scope, entity, FP_CHANGED) &&
        !suif_is_pointer_type(suif_bare_type(pyg_symbol_type(entity))))
        fp_add_fact(scope, entity, FP_ADDED);
    const zot_object *rival = name ? sty_map_get(&scope->meanings, name) : NULL;
    if (!name || (rival && is_local(entity) && is_local(rival)) ||
        fp_has_fact(scope, entity, FP_ADDED) || zot_owner(entity) != scope->table ||
        sty_map_find(&p->plan->yielding, entity))
        STY_PUSH(rest, entity);
    else
        bind(scope, entity, name);
}

void fp_name_entities(fp_printer *p)
{
    fp_scope *scope = p->scope;
    fp_objects rest = {0};
    bind_imports(p);
    for (size_t i = 0; i < scope->locals.count; i++)
        bind_own(p, scope->locals.items[i], &rest);
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(scope->table))
        if (!is_local(symbol) && !pyg_is_label(symbol))
            bind_own(p, symbol, &rest);
    ZOT_EACH_IN_LIST (type, pyg_table_types(scope->table))
        if (suif_is_group_type(type))
            bind_own(p, type, &rest);
    for (size_t i = 0; i < rest.count; i++)
        bind_fresh(p, rest.items[i]);
    STY_RELEASE(&rest);
}

/* Has a local give up its name in the next attempt, if nothing outside its unit knows that name. */
static bool make_yield(fp_printer *p, const zot_object *local)
{
    const fp_scope *scope = p->scope;
    while (scope && !sty_map_find(&scope->names, local))
        scope = scope->host;
    if (!scope || !is_local(local) || !pyg_is_procedure(scope->owner) ||
        fp_has_fact(scope, local, FP_LISTED) || (suif_f_is_dummy(local) && scope->host) ||
        suif_f_is_module(zot_owner(zot_owner(local))))
        return false;
    bool is_new = false;
    sty_map_enter(&p->plan->yielding, local, &is_new);
    p->must_retry |= is_new;
    return p->must_retry;
}

/* What hides `name` between here and the scope that binds it, or NULL. */
static const zot_object *hider(const fp_printer *p, const fp_scope *home, const char *name,
                               const zot_object *entity)
{
    for (const fp_scope *scope = p->scope; scope != home; scope = scope->host) {
        const zot_object *other = sty_map_get(&scope->meanings, name);
        if (other && other != entity && (is_local(other) || is_local(entity)))
            return other;
    }
    return NULL;
}

static const char *unhidden_name(fp_printer *p, const fp_scope *home, const zot_object *entity)
{
    const char *name = sty_map_get(&home->names, entity);
    const zot_object *other = hider(p, home, name, entity);
    for (size_t i = 0; other && i < home->imports.count; i++) {
        const fm_binding *it = home->imports.items[i];
        if (it->entity == entity && !hider(p, home, it->name, entity))
            return it->name;
    }
    return !other || make_yield(p, other) ? name : NULL;
}

/* Within a function, its name may mean its result too. */
static const char *unhidden_global(fp_printer *p, const zot_object *symbol)
{
    const char *name = fp_global_name(p, symbol);
    const zot_object *other = name ? meaning_of(p->scope, name) : NULL;
    bool is_hidden = other && is_local(other) && pyg_is_procedure_symbol(symbol) &&
                     !fp_has_fact(p->scope, symbol, FP_TYPED | FP_EXTERNAL);
    return !is_hidden || make_yield(p, other) ? name : NULL;
}

const char *fp_find_name(fp_printer *p, const zot_object *entity)
{
    if (p->excerpt_limit)
        return pyg_sto_name(entity);
    for (const fp_scope *scope = p->scope; scope; scope = scope->host)
        if (sty_map_find(&scope->names, entity))
            return unhidden_name(p, scope, entity);
    const zot_object *table = zot_owner(entity), *holder = table ? zot_owner(table) : NULL;
    if (table && pyg_is_global_table(table))
        return unhidden_global(p, entity);
    bool is_inner = suif_is_field(entity) || suif_f_is_forall(holder) ||
                    suif_f_is_implied_do(holder) ||
                    (pyg_is_procedure(holder) && suif_f_is_statement_function(zot_owner(holder)));
    return is_inner ? as_name(p, pyg_sto_name(entity)) : NULL;
}

void fp_put_name(fp_printer *p, const zot_object *entity, const zot_object *user)
{
    const char *name = fp_find_name(p, entity);
    const zot_object *attributes = suif_f_attributes_of(entity);
    const char *spelling = attributes ? suif_f_attributes_spelling(attributes) : NULL;
    if (name && spelling && strcasecmp(name, spelling) == 0) {
        sty_put(&p->line, spelling);
    } else if (name) {
        fp_put(p, name);
    } else {
        char *why = sty_format("no name means '%s' there", pyg_sto_name(entity));
        fp_refuse(p, user, why);
        sty_free(why);
    }
}

void fp_open_intrinsic(fp_printer *p, const char *name, const zot_object *user)
{
    const zot_object *other = meaning_of(p->scope, sty_intern(p->lexicon, name));
    const zot_object *attributes = suif_f_attributes_of(other);
    if (other && !(attributes && suif_f_attributes_is_intrinsic(attributes)) &&
        !suif_f_is_generic(other) && !make_yield(p, other)) {
        char *why = sty_format("it needs the intrinsic '%s', whose name is taken", name);
        fp_refuse(p, user, why);
        sty_free(why);
    }
    fp_put(p, name);
    fp_put(p, "(");
}
