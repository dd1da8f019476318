/* Remembering states, and choosing what to generalize.
 *
 * A state is remembered at the first step after a join that emits code, and not at the join itself.
 * So a static loop costs no memory, and its variables never meet those of another run of it. */
#include "engine.h"

/* What is allowed for each unit of the budget. */
enum { STEPS_IN_A_ROW = 4096, STEPS = 32 * STEPS_IN_A_ROW, INSTRUCTIONS = 512 };
/* A variable that feeds tests may have a few values where paths meet. */
enum { TOLERANCE = 3, SAMPLES = 64, MAX_RETREATS = 12, GRACE = 1 << 18 };

/* The versions of a point, or those of them that agree in the parts of some ranks. */
typedef struct sp_tally {
    sp_version *last;
    size_t count;
} tally;

static uint64_t hash_ranks(const sp_version *version, sp_rank least)
{
    uint64_t hash = sp_mix(sp_mix(least, version->frame->number), version->step->number);
    for (size_t i = 0; i < version->state.count; i++) {
        const sp_entry *entry = &version->state.items[i];
        if (entry->part->rank >= least)
            hash = sp_mix(sp_mix(hash, entry->slot), entry->store->hash);
    }
    return sp_mix(hash, version->is_generic);
}

static tally *tally_of(sp_engine *e, uint64_t hash)
{
    sty_map_entry *entry = sty_map_enter(&e->attempt.tallies, sp_key(hash), NULL);
    if (!entry->pointer)
        entry->pointer = sty_pool_alloc_zeroed(&e->attempt.pool, sizeof(tally));
    return entry->pointer;
}

static bool is_same(const sp_version *a, const sp_version *b)
{
    if (a->step != b->step || a->frame != b->frame || a->is_generic != b->is_generic ||
        a->state.count != b->state.count)
        return false;
    for (size_t i = 0; i < a->state.count; i++)
        if (a->state.items[i].slot != b->state.items[i].slot ||
            !sp_same_store(a->state.items[i].store, b->state.items[i].store))
            return false;
    return true;
}

/* Gives the path a node of its own and returns its new version, or ends it at an old one. */
static sp_version *remember(sp_engine *e)
{
    sp_path *path = &e->path;
    sp_prune(e, path->frame, &path->step->live);
    for (size_t i = 0; i < path->state.count; i++)
        sp_freeze(e, path->state.items[i].store);
    sp_version now = {.step = path->step,
                      .frame = path->frame,
                      .state = path->state,
                      .epoch = path->epoch,
                      .is_generic = path->is_generic};
    sty_map_entry *entry =
        sty_map_enter(&e->attempt.versions, sp_key(hash_ranks(&now, SP_DATA)), NULL);
    for (const sp_version *old = now.same_hash = entry->pointer; old; old = old->same_hash)
        if (is_same(old, &now)) {
            suif_jump_cfgn_set_successor(path->node, old->node);
            path->step = NULL;
            return NULL;
        }
    size_t size = now.state.count * sizeof(sp_entry);
    sp_version *version = entry->pointer = sty_pool_alloc(&e->attempt.pool, sizeof now + size);
    *version = now;
    version->state.items = (sp_entry *)(version + 1);
    if (size)
        memcpy(version->state.items, now.state.items, size);
    e->attempt.steps += 4 * now.state.count;
    version->node = sp_new_node(e);
    suif_jump_cfgn_set_successor(path->node, version->node);
    path->node = version->node;
    path->outcomes = NULL;
    return version;
}

static void part_differs(sp_engine *e, sp_part *part, bool is_known_in_both, size_t count)
{
    bool is_tolerated = part->rank == SP_TESTED && count <= TOLERANCE &&
                        (is_known_in_both || part->variable->is_addressed);
    if (part->is_dynamic || part->rank > SP_TESTED || is_tolerated)
        return;
    sp_generalize(e, part,
                  part->reason ? part->reason
                               : sp_text(e, "it varies under the dynamic test at line %u",
                                         sp_line(e->path.parted)));
}

/* Two states that a dynamic test has parted meet, and agree in all that steers. */
static void meet(sp_engine *e, const sp_state *a, const sp_state *b, size_t count)
{
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        size_t in_a = i < a->count ? a->items[i].slot : SIZE_MAX;
        size_t in_b = k < b->count ? b->items[k].slot : SIZE_MAX;
        if (in_a != in_b)
            part_differs(e, in_a < in_b ? a->items[i].part : b->items[k].part, false, count);
        else if (!sp_same_store(a->items[i].store, b->items[k].store))
            part_differs(e, a->items[i].part, true, count);
        i += in_a <= in_b;
        k += in_b <= in_a;
    }
}

void sp_generalize_at_budget(sp_engine *e, sp_part *part, const char *excess)
{
    part->is_over_budget = true;
    sp_generalize(e, part, excess);
}

/* The part, of at most that rank, with the most values among the versions. A position that has no
 * more of them than the data has places comes last. */
static sp_part *most_varied(const sp_engine *e, const sp_version *versions, sp_rank greatest)
{
    sty_map seen = {0}, counts = {0};
    for (const sp_version *it = versions; it; it = it->same_point)
        for (size_t i = 0; i < it->state.count; i++) {
            const sp_entry *entry = &it->state.items[i];
            bool is_new = false;
            sty_map_enter(&seen, sp_key(sp_mix(sp_mix(0, entry->slot), entry->store->hash)),
                          &is_new);
            sty_map_enter(&counts, entry->part, NULL)->number += is_new;
        }
    sp_part *chosen = NULL;
    size_t most = 0;
    for (const sp_version *it = versions; it; it = it->same_point)
        for (size_t i = 0; i < it->state.count; i++) {
            sp_part *part = it->state.items[i].part;
            size_t count = sty_map_find(&counts, part)->number;
            bool is_spared = part->rank == SP_POSITION && count <= e->data_read &&
                             suif_type_is_scalar(part->type);
            size_t score = count < 2 ? 0 : is_spared ? 1 : count;
            if (part->is_dynamic || part->rank > greatest || !score)
                continue;
            if (score > most || (score == most && part->rank < chosen->rank)) {
                chosen = part;
                most = score;
            }
        }
    sty_map_release(&seen);
    sty_map_release(&counts);
    return chosen;
}

void sp_retreat(sp_engine *e, const char *excess)
{
    const tally *busiest = NULL;
    sp_function *commonest = NULL;
    for (size_t i = 0; i < e->attempt.points.count; i++)
        if (!busiest || e->attempt.points.items[i]->count > busiest->count)
            busiest = e->attempt.points.items[i];
    for (size_t i = 0; i < e->functions.count; i++) {
        sp_function *function = e->functions.items[i];
        if (function->unfoldings + function->residual_count > (function == e->subject) &&
            (!commonest || function->unfoldings > commonest->unfoldings))
            commonest = function;
    }
    bool was_spoilt = e->attempt.is_spoilt;
    e->attempt.is_spoilt = e->attempt.is_abandoned = true;
    e->is_generic |= ++e->retreats > MAX_RETREATS;
    /* What this attempt has generalized already may be enough. */
    if (was_spoilt && e->retreats % 2)
        return;
    sp_part *part = busiest ? most_varied(e, busiest->last, SP_POSITION) : NULL;
    bool blames_calls = commonest && (!part || commonest->unfoldings > 64 * busiest->count);
    if (blames_calls)
        commonest->is_over_budget = true;
    else if (part)
        sp_generalize_at_budget(e, part, excess);
    else
        e->is_generic = true;
}

static void limit(sp_engine *e, tally *counted, const sp_version *versions, sp_rank greatest)
{
    sp_part *part = most_varied(e, versions, greatest);
    counted->count = 0;
    if (part)
        sp_generalize_at_budget(
            e, part, sp_text(e, "the code at line %u has too many versions", sp_line(e->at)));
}

/* On the way out of an interpreter no position is live. States that left from different places are
 * told apart by the last that they had. */
static uint64_t whereabouts(sp_engine *e, const sp_version *version)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < version->state.count; i++)
        if (version->state.items[i].part->rank == SP_POSITION)
            hash = sp_mix(hash, version->state.items[i].store->hash);
    if (hash)
        e->path.last_position = hash;
    return e->path.last_position;
}

void sp_arrive(sp_engine *e)
{
    if (!e->path.step || !e->path.may_merge)
        return;
    e->path.may_merge = false;
    sp_version *version = remember(e);
    if (!version || version->is_generic)
        return;
    tally *group = tally_of(e, sp_mix(hash_ranks(version, SP_INDEX), whereabouts(e, version)));
    if (!group->last || group->last->epoch != version->epoch)
        group->count++;
    if (group->last && group->last->epoch != version->epoch)
        meet(e, &group->last->state, &version->state, group->count);
    group->last = version;

    tally *point =
        tally_of(e, sp_mix(sp_mix(SIZE_MAX, version->frame->number), version->step->number));
    if (!point->last)
        STY_PUSH(&e->attempt.points, point);
    version->same_point = point->last;
    point->last = version;
    tally *family = tally_of(e, hash_ranks(version, SP_POSITION));
    if (++family->count > e->budget)
        limit(e, family, version, SP_INDEX);
    if (++point->count > 4 * (e->budget + e->data_read))
        limit(e, point, version, SP_POSITION);
}

/* Samples of a long run of static steps show what varies in it, and close a cycle. */
static void take_sample(sp_engine *e)
{
    sp_attempt *attempt = &e->attempt;
    sp_version *version = remember(e);
    if (!version)
        return;
    e->path.may_merge = false;
    version->same_point = attempt->samples;
    attempt->samples = version;
    attempt->steps += attempt->idle_steps;
    attempt->idle_steps = 0;
    if (++attempt->sample_count < SAMPLES + e->data_read / 2 || e->is_generic)
        return;
    static const char excess[] = "static computation takes too long";
    sp_part *part = most_varied(e, version, SP_POSITION);
    if (part)
        sp_generalize_at_budget(e, part, excess);
    else
        sp_retreat(e, excess);
    attempt->is_abandoned = true;
}

size_t sp_steps_between_samples(const sp_engine *e)
{
    return e->budget * STEPS_IN_A_ROW / SAMPLES;
}

void sp_spend(sp_engine *e)
{
    sp_attempt *attempt = &e->attempt;
    if (++attempt->idle_steps > sp_steps_between_samples(e) && e->path.may_merge)
        take_sample(e);
    if (e->is_generic || attempt->is_abandoned)
        return;
    /* A spoilt attempt goes on only for a while, in proportion to what a new one would repeat. */
    if (!attempt->is_spoilt)
        attempt->spoilt_at = attempt->steps;
    if (attempt->steps > 2 * attempt->spoilt_at + GRACE)
        attempt->is_abandoned = true;
    else if (attempt->steps > e->budget * STEPS)
        sp_retreat(e, "static computation takes too long");
    else if (attempt->emitted > e->budget * INSTRUCTIONS)
        sp_retreat(e, "the result is too large");
}
