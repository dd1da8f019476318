/* Declarations that are missing or come too late. The printer steps out to the scope that owns the
 * entity, prints the declaration before the item under way there, and steps back in. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

#include <zot/walk.h>

/* Where the printer was. */
typedef struct detour {
    cp_scope *scope;
    cp_item *item;
    const cp_hidden *hidden;
    sty_ion *out;
    unsigned indent, pack;
    bool in_prototype, in_supply;
} detour;

static detour step_out(cp_printer *p, cp_scope *target)
{
    while (!target->item)
        target = target->parent;
    detour from = {p->scope,  target->item, p->hidden,       p->out,
                   p->indent, p->pack,      p->in_prototype, p->in_supply};
    if (p->scope != target) {
        cp_hidden *hidden = sty_pool_alloc(&p->pool, sizeof *hidden);
        *hidden = (cp_hidden){target->number + 1, p->scope_count, p->hidden};
        p->hidden = hidden;
        p->scope = target;
    }
    from.item->is_suspended = true;
    p->indent = target->indent;
    p->pack = target->pack;
    p->in_prototype = false;
    p->in_supply = true;
    cp_begin_item(p);
    return from;
}

static void step_back(cp_printer *p, detour from)
{
    cp_end_item(p);
    p->scope->item = from.item;
    from.item->is_suspended = false;
    p->hidden = from.hidden;
    p->scope = from.scope;
    p->out = from.out;
    p->indent = from.indent;
    p->pack = from.pack;
    p->in_prototype = from.in_prototype;
    p->in_supply = from.in_supply;
}

/* For an entity that can be declared only once, and was, but out of sight. */
static void hoist(cp_printer *p, cp_entity *entity)
{
    bool can_be_forward = pyg_is_procedure_symbol(entity->object);
    if (entity->is_hoisted || (entity->is_supplied && !can_be_forward)) {
        cp_refuse(p, entity->object, "no one declaration of it can come before all its uses");
        return;
    }
    cp_decide(p, CP_HOISTED, entity->object);
}

static const zot_object *first_declarator(cp_printer *p, const zot_object *subject)
{
    cp_plan *plan = p->plan;
    if (!plan->has_declarators) {
        ZOT_EACH (declarator, p->file_set, &suif_c_declarator_class) {
            const zot_object *key = suif_c_declarator_subject(declarator);
            if (!sty_map_find(&plan->declarators, key))
                sty_map_put(&plan->declarators, key, declarator);
        }
        plan->has_declarators = true;
    }
    return sty_map_get(&plan->declarators, subject);
}

void cp_supply_tag(cp_printer *p, const zot_object *tag, bool with_body)
{
    if (p->excerpt_limit)
        return;
    cp_entity *entity = cp_entity_of(p, tag);
    cp_check_supply(p, entity);
    const cp_binding *declared = cp_visible(p, entity);
    bool is_lost = !declared && entity->was_declared && !entity->bindings;
    if (is_lost || (with_body && entity->body)) {
        hoist(p, entity);
        return;
    }
    cp_scope *target = declared ? declared->scope : cp_owning_scope(p, tag);
    detour from = step_out(p, target ? target : p->scope);
    entity->is_supplied = entity->is_supplied || !entity->was_declared;
    unsigned pack = with_body ? cp_push_pack(p, cp_base_of(p, tag)) : p->pack;
    cp_start_line(p);
    if (with_body)
        cp_print_tag(p, tag, true);
    else
        cp_declare_tag(p, tag);
    cp_char(p, ';');
    cp_end_line(p);
    cp_pop_pack(p, pack);
    step_back(p, from);
}

void cp_need_complete(cp_printer *p, const zot_object *type)
{
    type = suif_bare_type(type);
    while (suif_is_array_type(type))
        type = suif_bare_type(suif_array_type_element(type));
    if (!cp_is_tag(type) || !suif_type_is_complete(type) ||
        pyg_sto_origin(type) == PYG_STO_ORIGIN_BUILTIN)
        return;
    const cp_entity *entity = cp_entity_of(p, type);
    /* A value may outlive the block that defines its type, as that of `({ ... })` does. */
    if (!entity->body || !(cp_is_in_sight(p, entity->body) || entity->body->scope->is_closed))
        cp_supply_tag(p, type, true);
}

/* A nested procedure that no statement places. It is printed where it is first needed. */
static bool is_loose_procedure(const zot_object *symbol)
{
    return pyg_is_procedure_symbol(symbol) && !cp_has_linkage(symbol) &&
           pyg_procedure_symbol_definition(symbol) &&
           !suif_c_is_nested_function(zot_owner(pyg_procedure_symbol_definition(symbol)));
}

static void supply(cp_printer *p, cp_entity *entity)
{
    if (p->excerpt_limit)
        return;
    cp_check_supply(p, entity);
    const zot_object *subject = entity->object;
    cp_scope *target = cp_owning_scope(p, subject);
    if (suif_is_enumerator(subject) && suif_enumerator_enumeration(subject)) {
        cp_supply_tag(p, suif_enumerator_enumeration(subject), true);
    } else if (pyg_is_parameter(subject) || (!target && !pyg_is_type(subject))) {
        cp_refuse(p, subject, "it is used outside its scope");
    } else if (cp_has_linkage(subject) && !cp_is_printed_here(p, subject)) {
        cp_refuse(p, subject, "it is static, and another file uses it; print them as one file");
    } else if (entity->was_declared && !cp_has_linkage(subject)) {
        hoist(p, entity);
    } else if (entity->was_printed && !entity->was_declared) {
        cp_refuse(p, subject, "its type depends on itself");
    } else {
        entity->is_supplied = entity->was_printed = true;
        if (entity->is_hoisted && is_loose_procedure(subject)) {
            detour first = step_out(p, target);
            cp_print_forward(p, subject);
            step_back(p, first);
        }
        detour from = step_out(p, target ? target : p->scope);
        if (is_loose_procedure(subject))
            cp_print_procedure(p, pyg_procedure_symbol_definition(subject));
        else
            cp_print_supplied(p, subject, first_declarator(p, subject));
        step_back(p, from);
    }
}

static const char *quoted(cp_printer *p, const char *bytes)
{
    size_t start = p->out->size;
    cp_print_quoted(p, bytes);
    const char *text = sty_intern_bytes(p->lexicon, p->out->bytes + start, p->out->size - start);
    p->out->size = start;
    return text;
}

const char *cp_use(cp_printer *p, const zot_object *subject)
{
    const char *literal = cp_literal_of(p, subject);
    if (literal)
        return quoted(p, literal);
    cp_entity *entity = cp_entity_of(p, subject);
    if (!cp_visible(p, entity) && pyg_sto_origin(subject) != PYG_STO_ORIGIN_BUILTIN)
        supply(p, entity);
    cp_check_use(p, entity);
    return entity->name;
}

const char *cp_use_label(cp_printer *p, const zot_object *label)
{
    cp_entity *entity = cp_entity_of(p, label);
    if (!p->scope->function) {
        cp_refuse(p, label, "it is used outside any procedure");
        return entity->name;
    }
    if (!cp_visible(p, entity))
        cp_bind(p, entity, p->scope->function);
    cp_check_use(p, entity);
    return entity->name;
}
