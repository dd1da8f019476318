/* Side effects, summed bottom-up over the components of the graph of contexts. A callee's context
 * was solved with its caller's arguments, so its totals are in the caller's terms already. */
#include "../calls.h"
#include "solver.h"

#include <stdlib.h>
#include <sty/bitset.h>

/* A longer list of regions becomes PT_EVERYTHING. */
enum { MAX_TOTAL = 256 };
/* Once a summary is this long, what is added holds for all contexts alike. */
enum { MAX_TOUCHES = 256 };

typedef struct tally {
    pt_touches reads, writes;
    unsigned conduct;
    const zot_object *culprit;
    sty_bitset merged; /* the totals that it holds for all contexts */
} tally;

static void blame(const suif_points_to *p, tally *t, unsigned conduct, const zot_object *culprit)
{
    if ((conduct & PT_SETS_ERRNO) && (p->program.library_conduct & PT_SEES_ERRNO))
        conduct |= SUIF_KNOWS_THREAD;
    conduct &= PT_ANY_CONDUCT;
    if (conduct && !t->conduct)
        t->culprit = culprit;
    t->conduct |= conduct;
}

/* Within a component, the automatic storage may be that of an earlier call, which is still there.
 */
static void add_regions(const suif_points_to *p, pt_touches *into, uint32_t context,
                        suif_numbers regions, uint32_t left_component)
{
    for (uint32_t i = 0; i < regions.count; i++) {
        const pt_object *object =
            &p->program.objects.items[p->regions.items[regions.items[i]].object];
        if (object->kind != PT_AUTOMATIC ||
            p->contexts.items[object->context].component != left_component)
            STY_PUSH(into, (pt_touch){context, regions.items[i], PT_FROM_MEMORY});
    }
}

static void add_totals(const suif_points_to *p, tally *t, uint32_t context, uint32_t component,
                       bool stays_inside)
{
    if (t->reads.count + t->writes.count > MAX_TOUCHES) {
        if (!sty_bitset_add(&t->merged, 2 * (size_t)component + stays_inside))
            return;
        context = 0;
    }
    uint32_t left = stays_inside ? SUIF_NONE : component;
    const pt_totals *totals = &p->totals[component];
    add_regions(p, &t->reads, context, totals->reads, left);
    add_regions(p, &t->writes, context, totals->writes, left);
    blame(p, t, totals->conduct, totals->culprit);
}

/* `seen` has the components whose totals the tally holds, or is NULL. */
static void add_callee(const suif_points_to *p, tally *t, uint32_t context, uint32_t callee,
                       sty_bitset *seen)
{
    uint32_t component = p->contexts.items[callee].component;
    if (!seen || sty_bitset_add(seen, component))
        add_totals(p, t, context, component, component == p->contexts.items[context].component);
}

static void add_call(const suif_points_to *p, tally *t, uint32_t context, const pt_effect *effect,
                     sty_bitset *seen)
{
    const pt_context *facts = &p->contexts.items[context];
    size_t low = 0, high = facts->callees.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (facts->callees.items[middle].call < effect->number)
            low = middle + 1;
        else
            high = middle;
    }
    size_t i = low;
    for (; i < facts->callees.count && facts->callees.items[i].call == effect->number; i++) {
        const pt_callee *callee = &facts->callees.items[i];
        blame(p, t, callee->conduct, effect->where);
        if (callee->conduct & SUIF_IS_UNKNOWN) {
            STY_PUSH(&t->reads, (pt_touch){context, PT_OUTSIDE, PT_FROM_MEMORY});
            STY_PUSH(&t->writes, (pt_touch){context, PT_OUTSIDE, PT_FROM_MEMORY});
        }
        if (callee->context != 0 || (callee->conduct & PT_CALLS_BACK))
            add_callee(p, t, context, callee->context, seen);
    }
    if (i == low)
        blame(p, t, SUIF_IS_UNKNOWN, effect->where);
}

static void add_effect(suif_points_to *p, tally *t, uint32_t context, const pt_effect *effect,
                       sty_bitset *seen)
{
    switch (effect->kind) {
    case PT_READS: pt_gather(p, &t->reads, context, effect->number, effect->size); break;
    case PT_WRITES: pt_gather(p, &t->writes, context, effect->number, effect->size); break;
    case PT_CALLS: add_call(p, t, context, effect, seen); break;
    case PT_NAMES:
        if (p->program.objects.items[effect->number].is_per_thread)
            blame(p, t, SUIF_KNOWS_THREAD, effect->where);
        break;
    case PT_BEHAVES:
        blame(p, t, effect->number, effect->where);
        if (effect->number & PT_CALLS_BACK)
            add_callee(p, t, context, 0, seen);
        break;
    }
}

static void add_context(suif_points_to *p, tally *t, uint32_t context, sty_bitset *seen)
{
    const pt_context *facts = &p->contexts.items[context];
    if (context == 0)
        for (size_t i = 0; i < facts->callees.count; i++)
            add_callee(p, t, 0, facts->callees.items[i].context, seen);
    else
        for (size_t i = 0; i < facts->procedure->effects.count; i++)
            add_effect(p, t, context, &facts->procedure->effects.items[i], seen);
}

static suif_numbers keep_regions(suif_points_to *p, pt_touches *touches, sty_bitset *scratch)
{
    sty_bitset_clear(scratch);
    suif_number_vector regions = {0};
    bool has_outside = false;
    for (size_t i = 0; i < touches->count; i++)
        has_outside |= touches->items[i].region == PT_OUTSIDE;
    for (size_t i = 0; i < touches->count; i++) {
        uint32_t region = touches->items[i].region;
        const pt_object *object = &p->program.objects.items[p->regions.items[region].object];
        if ((!has_outside || !object->has_escaped || region == PT_OUTSIDE) &&
            sty_bitset_add(scratch, region))
            STY_PUSH(&regions, region);
    }
    if (regions.count > MAX_TOTAL) {
        regions.count = 1;
        regions.items[0] = PT_EVERYTHING;
    }
    suif_numbers kept = {FLOW_KEEP(&p->program.pool, &regions), (uint32_t)regions.count};
    STY_RELEASE(&regions);
    touches->count = 0;
    return kept;
}

static int compare_callees(const void *first, const void *second)
{
    const pt_callee *a = first, *b = second;
    if (a->call != b->call)
        return a->call < b->call ? -1 : 1;
    if (a->context != b->context)
        return a->context < b->context ? -1 : 1;
    return (a->conduct > b->conduct) - (a->conduct < b->conduct);
}

static bool calls_back(const pt_procedure *procedure)
{
    for (size_t i = 0; procedure && i < procedure->effects.count; i++)
        if (procedure->effects.items[i].kind == PT_BEHAVES &&
            (procedure->effects.items[i].number & PT_CALLS_BACK))
            return true;
    return false;
}

/* Returns the contexts, callees first. */
static suif_numbers find_components(suif_points_to *p, sty_pool *scratch)
{
    uint32_t count = (uint32_t)p->contexts.count;
    suif_call_node *nodes = sty_pool_alloc_zeroed(scratch, count * sizeof *nodes);
    for (uint32_t i = 0; i < count; i++) {
        pt_context *context = &p->contexts.items[i];
        if (context->callees.count > 1)
            qsort(context->callees.items, context->callees.count, sizeof(pt_callee),
                  compare_callees);
        uint32_t *targets = FLOW_NEW(scratch, uint32_t, context->callees.count), used = 0;
        for (size_t k = 0; k < context->callees.count; k++) {
            const pt_callee *callee = &context->callees.items[k];
            if (callee->context != 0 || (callee->conduct & PT_CALLS_BACK))
                targets[used++] = callee->context;
        }
        if (calls_back(context->procedure))
            targets[used++] = 0;
        nodes[i].callees = (suif_numbers){targets, used};
    }
    suif_numbers order = calls_find_components(nodes, count, scratch);
    for (uint32_t i = 0; i < count; i++) {
        p->contexts.items[i].component = nodes[i].component;
        p->contexts.items[i].is_recursive = nodes[i].is_recursive;
    }
    return order;
}

static void find_totals(suif_points_to *p)
{
    if (p->totals)
        return;
    sty_pool scratch = {0};
    sty_bitset seen = {0};
    tally t = {0};
    suif_numbers order = find_components(p, &scratch);
    p->totals = sty_pool_alloc_zeroed(&p->program.pool, order.count * sizeof *p->totals);
    for (uint32_t i = 0; i < order.count;) {
        uint32_t component = p->contexts.items[order.items[i]].component;
        sty_bitset_clear(&seen);
        for (; i < order.count && p->contexts.items[order.items[i]].component == component; i++)
            add_context(p, &t, order.items[i], &seen);
        pt_totals *totals = &p->totals[component];
        totals->reads = keep_regions(p, &t.reads, &seen);
        totals->writes = keep_regions(p, &t.writes, &seen);
        totals->conduct = t.conduct;
        totals->culprit = t.conduct ? t.culprit : NULL;
        t.conduct = 0;
        sty_bitset_clear(&t.merged);
    }
    STY_RELEASE(&t.reads);
    STY_RELEASE(&t.writes);
    sty_bitset_release(&t.merged);
    sty_bitset_release(&seen);
    sty_pool_release(&scratch);
}

static suif_summary close_tally(suif_points_to *p, tally *t)
{
    suif_summary summary = {.conduct = t->conduct, .culprit = t->culprit};
    summary.reads = pt_keep_places(p, &t->reads);
    summary.writes = pt_keep_places(p, &t->writes);
    STY_RELEASE(&t->reads);
    STY_RELEASE(&t->writes);
    sty_bitset_release(&t->merged);
    return summary;
}

static suif_summary worst_summary(suif_points_to *p, const zot_object *culprit)
{
    const suif_places *all = pt_all_places(p);
    return (suif_summary){all, all, SUIF_IS_UNKNOWN, culprit};
}

suif_summary suif_summary_of_call(suif_points_to *p, const zot_object *call)
{
    pt_site *site = sty_map_get(&p->program.sites, call);
    if (!site)
        return worst_summary(p, call);
    if (site->summary)
        return *site->summary;
    find_totals(p);
    tally t = {0};
    const pt_procedure *procedure = site->procedure;
    for (size_t i = 0; i < procedure->contexts.count; i++)
        if (pt_is_relevant(p, procedure->contexts.items[i]))
            for (size_t k = site->first_effect; k < site->effect_end; k++)
                add_effect(p, &t, procedure->contexts.items[i], &procedure->effects.items[k], NULL);
    site->summary = sty_pool_alloc(&p->program.pool, sizeof *site->summary);
    *site->summary = close_tally(p, &t);
    return *site->summary;
}

suif_summary suif_summary_of_procedure(suif_points_to *p, const zot_object *procedure)
{
    const zot_object *definition =
        pyg_is_procedure_symbol(procedure) ? pyg_procedure_symbol_definition(procedure) : procedure;
    const pt_procedure *found =
        definition ? sty_map_get(&p->program.definitions, definition) : NULL;
    if (!found)
        return worst_summary(p, procedure);
    find_totals(p);
    tally t = {0};
    for (size_t i = 0; i < found->contexts.count; i++) {
        uint32_t context = found->contexts.items[i];
        if (!pt_is_relevant(p, context))
            continue;
        const pt_context *facts = &p->contexts.items[context];
        add_totals(p, &t, context, facts->component, facts->is_recursive);
    }
    return close_tally(p, &t);
}

bool suif_uses_float_environment(const suif_points_to *p)
{
    return p->program.library_conduct & PT_SEES_ROUNDING;
}
