/* What a name means: in its scope, by USE, or in a host. */
#include "entities.h"

#include <sty/spelling.h>

static fr_scope *host_of(const fr_scope *scope)
{
    bool is_closed = scope == scope->unit && ((const fr_unit *)scope)->is_interface;
    return is_closed ? NULL : scope->outer;
}

static fr_entity *own_generic(const fr_scope *scope, const char *name)
{
    return scope == scope->unit ? sty_map_get(&((const fr_unit *)scope)->generics, name) : NULL;
}

/* That a host calls an intrinsic does not reserve the name. */
static fr_entity *own_entity(const fr_reader *r, const fr_scope *scope, const char *name)
{
    fr_entity *entity = sty_map_get(&scope->entities, name);
    bool is_mere_call = entity && entity->kind == FR_INTRINSIC && !entity->specifier &&
                        !entity->attributes && !entity->symbol;
    return is_mere_call && scope != r->scope->unit ? NULL : entity;
}

fr_entity *fr_find_specific(fr_reader *r, const char *name, const fm_binding **imported)
{
    *imported = NULL;
    for (const fr_scope *scope = r->scope; scope; scope = host_of(scope)) {
        fr_entity *entity = own_entity(r, scope, name);
        if (entity)
            return entity;
        for (*imported = sty_map_get(&scope->imports, name); *imported;
             *imported = (*imported)->next)
            if (!suif_f_is_generic((*imported)->entity))
                return NULL;
    }
    return NULL;
}

fr_meaning_kind fr_kind_of(const zot_object *sto)
{
    if (pyg_is_variable(sto)) {
        const zot_object *target = suif_type_element(pyg_symbol_type(sto));
        return pyg_is_procedure_type(target) ? FR_PROCEDURE : FR_VARIABLE;
    }
    switch (zot_id(sto)) {
    case SUIF_F_CONSTANT_SYMBOL: return FR_CONSTANT;
    case SUIF_F_GENERIC: return FR_GENERIC;
    case SUIF_F_NAMELIST: return FR_NAMELIST;
    case SUIF_GROUP_TYPE: return FR_TYPE;
    case SUIF_F_INTERFACE_SYMBOL: return FR_PROCEDURE;
    case PYG_PROCEDURE_SYMBOL: {
        const zot_object *attributes = suif_f_attributes_of(sto);
        return attributes && suif_f_attributes_is_intrinsic(attributes) ? FR_INTRINSIC
                                                                        : FR_PROCEDURE;
    }
    default: return FR_UNKNOWN;
    }
}

static fr_meaning imported_meaning(fr_reader *r, const fm_binding *first, sty_position at)
{
    for (const fm_binding *it = first; it; it = it->next)
        if (suif_f_is_generic(it->entity))
            return (fr_meaning){FR_GENERIC, it->entity, NULL};
    if (first->next) {
        fr_error(r, at, "'%s' is ambiguous: more than one module gives it", first->name);
        return (fr_meaning){FR_FAULTY, NULL, NULL};
    }
    fr_meaning meaning = {fr_kind_of(first->entity), first->entity, NULL};
    if (meaning.kind == FR_PROCEDURE)
        meaning.type = suif_f_is_external(first->entity)
                           ? first->type
                           : suif_type_result(pyg_symbol_type(first->entity));
    return meaning;
}

static fr_meaning meaning_of(fr_reader *r, fr_entity *entity, sty_position at)
{
    fr_complete(r, entity);
    bool is_data = entity->kind == FR_VARIABLE || entity->kind == FR_CONSTANT;
    if (is_data && entity->progress == FR_COMPLETING) {
        fr_error(r, at, "the declaration of '%s' depends on itself", entity->name);
        return (fr_meaning){FR_FAULTY, NULL, NULL};
    }
    return (fr_meaning){entity->kind, entity->interface ? entity->interface : entity->symbol,
                        is_data ? NULL : entity->type};
}

fr_meaning fr_look_up(fr_reader *r, const char *name, sty_position at)
{
    for (const fr_scope *scope = r->scope; scope; scope = host_of(scope)) {
        fr_entity *entity = own_generic(scope, name);
        if (!entity)
            entity = own_entity(r, scope, name);
        const fm_binding *imported = sty_map_get(&scope->imports, name);
        if (imported && (!entity || entity->kind == FR_PROCEDURE))
            return imported_meaning(r, imported, at);
        if (entity)
            return meaning_of(r, entity, at);
    }
    return (fr_meaning){FR_UNKNOWN, NULL, NULL};
}

void fr_list_generics(fr_reader *r, const char *name, zot_objects *into)
{
    for (const fr_scope *scope = r->scope; scope; scope = host_of(scope)) {
        fr_entity *generic = own_generic(scope, name);
        if (generic) {
            fr_complete(r, generic);
            STY_PUSH(into, generic->symbol);
        }
        for (const fm_binding *it = sty_map_get(&scope->imports, name); it; it = it->next)
            if (suif_f_is_generic(it->entity))
                STY_PUSH(into, it->entity);
    }
}

static void consider_names(sty_guess *guess, const sty_map *names)
{
    for (const sty_map_entry *entry = NULL; (entry = sty_map_next(names, entry));)
        if (entry->key != guess->wanted)
            sty_guess_consider(guess, entry->key);
}

void fr_report_untyped(fr_reader *r, const fs_node *name)
{
    sty_guess guess = {.wanted = name->text};
    for (const fr_scope *scope = r->scope; scope; scope = host_of(scope)) {
        consider_names(&guess, &scope->entities);
        consider_names(&guess, &scope->imports);
    }
    fr_error(r, name->at, "'%s' has no type, and IMPLICIT NONE is in force%s", name->text,
             sty_guess_hint(&guess));
}

/* The node may not outlive the call. */
static fr_entity *add_by_use(fr_reader *r, const fs_node *name)
{
    fs_node *mention = sty_pool_alloc(r->pool, sizeof *mention);
    *mention = *name;
    return fr_new_entity(r, &r->scope->unit->entities, mention, FR_UNDECIDED);
}

/* A bound cannot be a local, so an unknown one is a variable that the host types by using it. */
static fr_entity *add_variable(fr_reader *r, const fs_node *name)
{
    fr_scope *scope = r->scope, *host = host_of(scope->unit);
    if (fr_unit_at(r)->open_bounds && host && !suif_f_is_module(host->unit->owner))
        r->scope = host;
    fr_entity *entity = add_by_use(r, name);
    r->scope = scope;
    return entity;
}

zot_object *fr_settle_variable(fr_reader *r, const fs_node *name)
{
    const fm_binding *imported;
    fr_entity *entity = fr_find_specific(r, name->text, &imported);
    if (imported) {
        fr_meaning meaning = fr_look_up(r, name->text, name->at);
        if (meaning.kind == FR_VARIABLE || meaning.kind == FR_FAULTY)
            return meaning.entity;
        return fr_error(r, name->at, "'%s' is not a variable", name->text);
    }
    if (!entity)
        entity = add_variable(r, name);
    if (!fr_decide(r, entity, FR_VARIABLE, name->at))
        return NULL;
    fr_meaning meaning = meaning_of(r, entity, name->at);
    return meaning.kind == FR_VARIABLE ? meaning.entity : NULL;
}

/* An untyped external or dummy procedure gets a type when it is first used as a function. */
static fr_meaning as_function(fr_reader *r, fr_entity *entity, fr_meaning meaning,
                              const fs_node *name)
{
    if (meaning.kind != FR_PROCEDURE || meaning.type ||
        !(suif_f_is_external(meaning.entity) || suif_f_is_dummy(meaning.entity)) ||
        (entity && entity->definer))
        return meaning;
    fr_scope *scope = r->scope;
    r->scope = entity ? &entity->unit->scope : scope;
    meaning.type = fr_implicit_type(r, name->text);
    r->scope = scope;
    if (!meaning.type) {
        if (!fr_refuse_later_intrinsic(r, name))
            fr_report_untyped(r, name);
        meaning.kind = FR_FAULTY;
    }
    if (!entity)
        return meaning;
    entity->kind = meaning.kind;
    entity->type = meaning.type;
    if (entity->is_dummy)
        pyg_symbol_set_type(entity->symbol,
                            suif_pointer_to(r->file_set, fr_procedure_type(r, entity->type)));
    return meaning;
}

fr_meaning fr_settle_procedure(fr_reader *r, const fs_node *name, bool is_function)
{
    const fm_binding *imported;
    fr_entity *entity = fr_find_specific(r, name->text, &imported);
    fr_meaning meaning = {FR_FAULTY, NULL, NULL};
    if (!entity && !imported)
        entity = add_by_use(r, name);
    if (imported)
        meaning = imported_meaning(r, imported, name->at);
    else if (!is_function && entity->specifier)
        fr_error(r, name->at, "'%s' has a type, so it is not a subroutine", name->text);
    else if (fr_decide(r, entity, FR_PROCEDURE, name->at))
        meaning = meaning_of(r, entity, name->at);
    return is_function ? as_function(r, entity, meaning, name) : meaning;
}

void fr_settle_intrinsic(fr_reader *r, const fs_node *name)
{
    const fm_binding *imported;
    fr_entity *entity = fr_find_specific(r, name->text, &imported);
    if (!entity && !imported)
        entity = add_by_use(r, name);
    if (entity && entity->kind == FR_UNDECIDED && fr_decide(r, entity, FR_INTRINSIC, name->at))
        fr_complete(r, entity);
}

void fr_open_indices(fr_reader *r, zot_object *table)
{
    fr_scope *scope = sty_pool_alloc(r->pool, sizeof *scope);
    *scope = *r->scope;
    scope->outer = r->scope;
    scope->table = table;
    scope->entities = scope->imports = scope->labels = (sty_map){0};
    r->scope = scope;
}

void fr_bind_symbol(fr_reader *r, zot_object *sto, zot_object *result)
{
    fr_entity *entity = sty_pool_alloc(r->pool, sizeof *entity);
    *entity = (fr_entity){.name = pyg_sto_name(sto),
                          .unit = fr_unit_at(r),
                          .kind = fr_kind_of(sto),
                          .progress = FR_COMPLETE,
                          .is_dummy = suif_f_is_dummy(sto),
                          .symbol = sto,
                          .type = result,
                          .ring = entity};
    if (entity->kind != FR_UNKNOWN)
        sty_map_put(entity->kind == FR_GENERIC ? &entity->unit->generics : &r->scope->entities,
                    entity->name, entity);
}

zot_object *fr_type_of_name(fr_reader *r, const fs_node *name, bool *is_implicit)
{
    fr_meaning meaning = fr_look_up(r, name->text, name->at);
    bool is_data = meaning.kind == FR_VARIABLE || meaning.kind == FR_CONSTANT;
    const fm_binding *imported;
    const fr_entity *entity = fr_find_specific(r, name->text, &imported);
    zot_object *type = is_data ? suif_f_scalar_type(pyg_symbol_type(meaning.entity)) : meaning.type;
    *is_implicit = !type || (entity && entity->mention && !entity->specifier);
    if (!type)
        type = fr_implicit_type(r, name->text);
    if (!type && meaning.kind != FR_FAULTY)
        fr_report_untyped(r, name);
    return suif_unqualified(type);
}

zot_object *fr_add_index(fr_reader *r, const char *name, sty_position at)
{
    const fs_node node = {.kind = FS_NAME, .text = name, .at = at};
    if (sty_map_find(&r->scope->entities, name))
        return fr_error(r, at, "'%s' is an index twice", name);
    bool is_implicit;
    zot_object *type = fr_type_of_name(r, &node, &is_implicit);
    if (!type)
        return NULL;
    zot_object *index = fr_enter(r->scope->table, pyg_new_variable(r->context, type), &node);
    if (is_implicit)
        pyg_sto_set_origin(index, PYG_STO_ORIGIN_IMPLICIT);
    fr_bind_symbol(r, index, NULL);
    return index;
}

void fr_close_scope(fr_reader *r)
{
    fr_scope *scope = r->scope;
    if (scope == scope->unit)
        fr_release_unit(fr_unit_at(r));
    else
        sty_map_release(&scope->entities);
    r->scope = scope->outer;
}
