/* The worklist that sends each region of a set, once, to each use of the set. */
#include "solver.h"

enum {
    MAX_SET_SIZE = 64,
    /* After this many steps sets stop growing, so that the rest is linear in the program. */
    MAX_STEPS = 2000000,
    LATE_SET_SIZE = 1
};

bool pt_is_exhausted(const suif_points_to *p)
{
    return p->steps > MAX_STEPS;
}

uint32_t pt_new_sets(suif_points_to *p, uint32_t count)
{
    uint32_t first = (uint32_t)p->sets.count;
    STY_RESERVE(&p->sets, count);
    memset(&p->sets.items[first], 0, count * sizeof(pt_set));
    p->sets.count += count;
    return first;
}

void pt_let_escape(suif_points_to *p, uint32_t object)
{
    if (!p->program.objects.items[object].has_escaped)
        STY_PUSH(&p->pending_escapes, object);
    p->program.objects.items[object].has_escaped = true;
}

static void append(suif_points_to *p, pt_set *set, uint32_t region)
{
    size_t count = set->count;
    if (count == 0 || (count > 1 && (count & (count - 1)) == 0)) {
        uint32_t *regions =
            sty_pool_alloc(&p->program.pool, (count ? 2 * count : 2) * sizeof *regions);
        if (count > 0) {
            memcpy(regions, set->regions, count * sizeof *regions);
            sty_pool_recycle(&p->program.pool, set->regions, count * sizeof *regions);
        }
        set->regions = regions;
    }
    set->regions[set->count++] = region;
    set->has_outside |= region == PT_OUTSIDE;
    if (!set->is_pending)
        STY_PUSH(&p->pending_sets, (uint32_t)(set - p->sets.items));
    set->is_pending = true;
}

void pt_include(suif_points_to *p, uint32_t number, uint32_t region)
{
    pt_set *set = &p->sets.items[number];
    uint32_t object = p->regions.items[region].object;
    const pt_object *facts = &p->program.objects.items[object];
    p->steps++;
    if (set->has_outside && facts->has_escaped)
        return;
    for (unsigned i = 0; i < set->count; i++)
        if (set->regions[i] == region || (set->regions[i] == facts->whole && facts->whole != 0))
            return;
    if (set->is_full || set->count >= (pt_is_exhausted(p) ? LATE_SET_SIZE : MAX_SET_SIZE)) {
        pt_let_escape(p, object);
        if (set->has_outside)
            return;
        region = PT_OUTSIDE;
    }
    append(p, set, region);
}

static void add_use(suif_points_to *p, uint32_t set, const pt_constraint *constraint,
                    uint32_t target)
{
    STY_PUSH(&p->uses, (pt_use){constraint, target, p->sets.items[set].first_use});
    p->sets.items[set].first_use = (uint32_t)p->uses.count - 1;
}

void pt_connect(suif_points_to *p, uint32_t from, uint32_t to)
{
    p->steps++;
    if (from != PT_OUTSIDE_SET)
        add_use(p, from, NULL, to);
    for (unsigned i = 0; i < p->sets.items[from].passed; i++)
        pt_include(p, to, p->sets.items[from].regions[i]);
}

/* A load from a region sees what is stored into each one that overlaps it. */
static uint32_t contents_of(suif_points_to *p, uint32_t region)
{
    if (region == PT_OUTSIDE || p->regions.items[region].contents != 0)
        return p->regions.items[region].contents;
    uint32_t contents = pt_new_sets(p, 2);
    p->regions.items[region].contents = contents;
    const pt_object *object = &p->program.objects.items[p->regions.items[region].object];
    for (uint32_t i = object->first_region; i != 0; i = p->regions.items[i].next) {
        uint32_t other = p->regions.items[i].contents;
        if (other == 0 || !pt_regions_overlap(p, region, i))
            continue;
        pt_connect(p, other, contents + 1);
        if (other != contents)
            pt_connect(p, contents, other + 1);
    }
    return contents;
}

static void apply(suif_points_to *p, pt_use use, uint32_t region)
{
    const pt_constraint *constraint = use.constraint;
    if (!constraint) {
        pt_include(p, use.target, region);
        return;
    }
    if (constraint->kind == PT_CALL) {
        pt_resolve_call(p, use.target, constraint, p->regions.items[region].object);
        return;
    }
    uint32_t base = p->contexts.items[use.target].first_set;
    region = pt_shift_region(p, region, constraint->shift);
    if (constraint->kind == PT_SHIFT)
        pt_include(p, base + constraint->to, region);
    else if (constraint->kind == PT_LOAD)
        pt_connect(p, contents_of(p, region) + 1, base + constraint->to);
    else
        pt_connect(p, base + constraint->from, contents_of(p, region));
}

static void pass_on(suif_points_to *p, uint32_t set)
{
    while (p->sets.items[set].passed < p->sets.items[set].count) {
        uint32_t region = p->sets.items[set].regions[p->sets.items[set].passed++];
        for (uint32_t i = p->sets.items[set].first_use; i != 0; i = p->uses.items[i].next)
            apply(p, p->uses.items[i], region);
    }
    p->sets.items[set].is_pending = false;
}

static void follow_escape(suif_points_to *p, uint32_t number)
{
    const pt_object *object = &p->program.objects.items[number];
    if (object->kind == PT_CODE) {
        for (pt_procedure *each = object->procedure; each; each = each->twin)
            pt_call_from_outside(p, each);
    } else if (object->kind != PT_STRINGS && object->kind != PT_TABLES) {
        uint32_t contents = contents_of(p, pt_shift_region(p, pt_start_of(p, number), PT_ANYWHERE));
        pt_include(p, contents, PT_OUTSIDE);
        pt_connect(p, contents + 1, PT_ESCAPED_SET);
    }
}

static void start_context(suif_points_to *p, uint32_t number)
{
    const pt_context context = p->contexts.items[number];
    for (size_t i = 0; i < context.procedure->constraints.count; i++) {
        const pt_constraint *each = &context.procedure->constraints.items[i];
        uint32_t to = context.first_set + each->to, from = context.first_set + each->from;
        switch (each->kind) {
        case PT_STATIC_ADDRESS: pt_include(p, to, pt_start_of(p, each->number)); break;
        case PT_OWN_ADDRESS:
            pt_include(p, to, pt_start_of(p, context.first_object + each->number));
            break;
        case PT_COPY:
        case PT_RESTRICT: add_use(p, from, NULL, to); break;
        case PT_ESCAPE: add_use(p, from, NULL, PT_ESCAPED_SET); break;
        case PT_STORE: add_use(p, to, each, number); break;
        case PT_DISTANCE: break;
        default: add_use(p, from, each, number); break;
        }
    }
}

/* A context starts before any set is passed on, so none of its uses misses a region. Sets go first
 * in, first out, which spends the budget for contexts on the callers nearest to the roots. */
void pt_settle(suif_points_to *p)
{
    for (size_t next = 0;;) {
        if (p->started_count < p->contexts.count)
            start_context(p, p->started_count++);
        else if (p->pending_escapes.count > 0)
            follow_escape(p, STY_POP(&p->pending_escapes));
        else if (next < p->pending_sets.count)
            pass_on(p, p->pending_sets.items[next++]);
        else
            break;
    }
    p->pending_sets.count = 0;
}
