/* Answers about storage. A set of places keeps its contexts apart, so two accesses overlap only if
 * they do for one and the same caller. */
#include "solver.h"

#include <analysis/fortran.h>
#include <stdlib.h>

suif_points_to *suif_points_to_new(suif_run *run)
{
    suif_points_to *p = sty_alloc_zeroed(1, sizeof *p);
    pt_build_program(&p->program, suif_run_file_set(run));
    pt_solve(p);
    STY_RELEASE(&p->uses);
    STY_RELEASE(&p->pending_sets);
    STY_RELEASE(&p->pending_escapes);
    return p;
}

void suif_points_to_free(suif_points_to *p)
{
    if (!p)
        return;
    for (size_t i = 0; i < p->contexts.count; i++)
        STY_RELEASE(&p->contexts.items[i].callees);
    STY_RELEASE(&p->contexts);
    STY_RELEASE(&p->regions);
    STY_RELEASE(&p->sets);
    STY_RELEASE(&p->gathered);
    sty_map_release(&p->variables);
    pt_release_program(&p->program);
    sty_free(p);
}

static int compare_touches(const void *first, const void *second)
{
    const pt_touch *a = first, *b = second;
    if (a->context != b->context)
        return a->context < b->context ? -1 : 1;
    return (a->region > b->region) - (a->region < b->region);
}

static const pt_procedure *only_procedure(const suif_points_to *p, const suif_places *places)
{
    const pt_procedure *found = NULL;
    for (uint32_t i = 0; i < places->count; i++) {
        const pt_procedure *each = p->contexts.items[places->touches[i].context].procedure;
        if (found && each != found)
            return NULL;
        found = each;
    }
    return found;
}

const suif_places *pt_keep_places(suif_points_to *p, pt_touches *touches)
{
    if (touches->count == 0)
        return NULL;
    pt_touch *items = touches->items;
    qsort(items, touches->count, sizeof *items, compare_touches);
    uint32_t count = 1;
    for (size_t i = 1; i < touches->count; i++) {
        if (compare_touches(&items[count - 1], &items[i]) == 0)
            items[count - 1].basis |= items[i].basis;
        else
            items[count++] = items[i];
    }
    touches->count = 0;
    suif_places *places = sty_pool_alloc(&p->program.pool, sizeof *places + count * sizeof *items);
    places->count = count;
    memcpy(places->touches, items, count * sizeof *items);
    places->procedure = only_procedure(p, places);
    return places;
}

static const suif_places *whole_object(suif_points_to *p, uint32_t object, pt_basis basis)
{
    uint32_t region = pt_shift_region(p, pt_start_of(p, object), PT_ANYWHERE);
    STY_PUSH(&p->gathered, (pt_touch){0, region, basis});
    return pt_keep_places(p, &p->gathered);
}

const suif_places *pt_all_places(suif_points_to *p)
{
    return whole_object(p, PT_EVERYTHING, ~(pt_basis)0);
}

void pt_gather(suif_points_to *p, pt_touches *into, uint32_t context, pt_node address, int64_t size)
{
    const pt_context *facts = &p->contexts.items[context];
    const pt_set *set = &p->sets.items[facts->first_set + address];
    pt_basis basis = pt_basis_of(&p->program, facts->procedure, address);
    for (unsigned i = 0; i < set->count; i++) {
        const pt_object *object =
            &p->program.objects.items[p->regions.items[set->regions[i]].object];
        if (set->has_outside && object->has_escaped && object->kind != PT_OUTSIDE)
            continue;
        uint32_t region = pt_shift_region(p, set->regions[i], pt_extent(size));
        STY_PUSH(into, (pt_touch){context, region, basis});
    }
}

static const suif_places *places_of_fact(suif_points_to *p, pt_fact *fact)
{
    if (!fact)
        return pt_all_places(p);
    if (fact->variable)
        return suif_places_of_variable(p, fact->variable);
    if (fact->places)
        return fact->places;
    const suif_number_vector *contexts = &fact->procedure->contexts;
    for (size_t i = 0; i < contexts->count; i++)
        if (pt_is_relevant(p, contexts->items[i]))
            pt_gather(p, &p->gathered, contexts->items[i], fact->address, fact->size);
    /* With no known target, its bits are made up, or it never runs. */
    if (p->gathered.count == 0 && fact->address != PT_NOTHING)
        STY_PUSH(&p->gathered, (pt_touch){0, PT_OUTSIDE, PT_FROM_MEMORY});
    fact->places = pt_keep_places(p, &p->gathered);
    return fact->places;
}

const suif_places *suif_places_of(suif_points_to *p, const zot_object *access)
{
    if (zot_id(access) == SUIF_LOAD_VARIABLE)
        return suif_places_of_variable(p, suif_load_variable_symbol(access));
    return places_of_fact(p, sty_map_get(&p->program.accesses, access));
}

const suif_places *suif_places_behind(suif_points_to *p, const zot_object *pointer)
{
    return places_of_fact(p, sty_map_get(&p->program.pointers, pointer));
}

/* The bytes of a COMMON block or an EQUIVALENCE that one of its variables has. */
static const suif_places *part_of_storage(suif_points_to *p, uint32_t object,
                                          const zot_object *variable)
{
    int64_t bits =
        analysis_f_is_open_ended(variable) ? -1 : suif_type_size(pyg_symbol_type(variable));
    pt_shift shift = pt_extent(bits / 8);
    shift.offset = suif_f_attributes_offset(suif_f_attributes_of(variable));
    STY_PUSH(&p->gathered,
             (pt_touch){0, pt_shift_region(p, pt_start_of(p, object), shift), PT_FROM_STATIC});
    return pt_keep_places(p, &p->gathered);
}

const suif_places *suif_places_of_variable(suif_points_to *p, const zot_object *variable)
{
    pt_fact *own = sty_map_get(&p->program.accesses, variable);
    if (own)
        return places_of_fact(p, own);
    const suif_places *places = sty_map_get(&p->variables, variable);
    if (!places) {
        const zot_object *storage = analysis_f_storage_of(variable);
        uint32_t number = pt_static_object(&p->program, storage ? storage : variable);
        pt_object *object = &p->program.objects.items[number];
        object->has_escaped |= object->is_exposed;
        places = storage ? part_of_storage(p, number, variable)
                         : whole_object(p, number, PT_FROM_STATIC);
        sty_map_put(&p->variables, variable, (void *)places);
    }
    return places;
}

static bool is_let_out(suif_points_to *p, const zot_object *variable, bool may_be_stored)
{
    const suif_places *places = suif_places_of_variable(p, variable);
    for (uint32_t i = 0; places && i < places->count; i++) {
        const pt_object *object =
            &p->program.objects.items[p->regions.items[places->touches[i].region].object];
        if (object->has_escaped || (may_be_stored && object->is_stored))
            return true;
    }
    return false;
}

bool suif_is_seen_outside(suif_points_to *p, const zot_object *variable)
{
    return is_let_out(p, variable, false);
}

static void mark_stored(suif_points_to *p, uint32_t number)
{
    const pt_set *set = &p->sets.items[number];
    for (unsigned i = 0; i < set->count; i++)
        p->program.objects.items[p->regions.items[set->regions[i]].object].is_stored = true;
}

bool suif_is_address_stored(suif_points_to *p, const zot_object *variable)
{
    if (!p->knows_stored) {
        for (size_t i = 0; i < p->regions.count; i++)
            mark_stored(p, p->regions.items[i].contents);
        for (size_t i = 1; i < p->contexts.count; i++)
            mark_stored(p, p->contexts.items[i].first_set + PT_RESULT);
        p->knows_stored = true;
    }
    return is_let_out(p, variable, true);
}

static bool includes(const suif_places *a, const suif_places *b)
{
    uint32_t at = 0;
    for (uint32_t i = 0; i < b->count; i++) {
        while (at < a->count && compare_touches(&a->touches[at], &b->touches[i]) < 0)
            at++;
        if (at == a->count || compare_touches(&a->touches[at], &b->touches[i]) != 0 ||
            (b->touches[i].basis & ~a->touches[at].basis))
            return false;
    }
    return true;
}

const suif_places *suif_places_unite(suif_points_to *p, const suif_places *a, const suif_places *b)
{
    if (!b || (a && includes(a, b)))
        return a;
    if (!a || includes(b, a))
        return b;
    for (uint32_t i = 0; i < a->count; i++)
        STY_PUSH(&p->gathered, a->touches[i]);
    for (uint32_t i = 0; i < b->count; i++)
        STY_PUSH(&p->gathered, b->touches[i]);
    return pt_keep_places(p, &p->gathered);
}

/* Whether the touch meets one of those of `places` from `first` to before `end`. Bases mean
 * something only within the procedure, if there is one. */
static bool meets(const suif_points_to *p, const pt_procedure *procedure, const pt_touch *touch,
                  const suif_places *places, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        if (pt_regions_overlap(p, touch->region, places->touches[i].region) &&
            (!procedure || pt_bases_may_meet(procedure, touch->basis, places->touches[i].basis)))
            return true;
    return false;
}

static uint32_t end_of_context(const suif_places *places, uint32_t from, uint32_t context)
{
    while (from < places->count && places->touches[from].context <= context)
        from++;
    return from;
}

static bool is_context_free(const suif_places *places)
{
    return places->touches[places->count - 1].context == 0;
}

bool suif_may_overlap(suif_points_to *p, const suif_places *a, const suif_places *b)
{
    if (!a || !b)
        return false;
    const pt_procedure *procedure = is_context_free(a) ? b->procedure : a->procedure;
    if (!is_context_free(b) && b->procedure != procedure)
        procedure = NULL;
    uint32_t common = end_of_context(b, 0, 0), first = common;
    for (uint32_t i = 0; i < a->count; i++) {
        const pt_touch *touch = &a->touches[i];
        bool is_general = !procedure || touch->context == 0;
        if (meets(p, procedure, touch, b, 0, is_general ? b->count : common))
            return true;
        if (is_general)
            continue;
        first = end_of_context(b, first, touch->context - 1);
        if (meets(p, procedure, touch, b, first, end_of_context(b, first, touch->context)))
            return true;
    }
    return false;
}
