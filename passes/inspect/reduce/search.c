/* The order of the edits: big cuts first, in rounds, until a round gains nothing. */
#include "reduce.h"

typedef enum batching {
    ALL_AT_ONCE,
    HALVING, /* delta debugging: all, then halves, then quarters, down to one */
    ONE_BY_ONE
} batching;

typedef struct step {
    const char *name;
    reduce_finder *find;
    reduce_editor *apply;
    batching batches;
} step;

static const step unreachable = {"unused code", reduce_find_unreachable, reduce_cut, ALL_AT_ONCE};
static const step unused = {"unused symbols", reduce_find_unused, reduce_cut, HALVING};
static const step leftovers = {"unused symbols", reduce_find_unused, reduce_cut, ALL_AT_ONCE};

static const step *const steps[] = {
    &unreachable,
    &(const step){"annotations", reduce_find_notes, reduce_cut, HALVING},
    &(const step){"definitions", reduce_find_definitions, reduce_cut, HALVING},
    &(const step){"procedures and their calls", reduce_find_procedures, reduce_cut, HALVING},
    &(const step){"statements", reduce_find_code, reduce_cut, HALVING},
    &unused,
    &(const step){"initializers", reduce_find_values, reduce_cut, HALVING},
    &(const step){"graph nodes", reduce_find_bypasses, reduce_bypass, ONE_BY_ONE},
    &(const step){"nesting", reduce_find_hoists, reduce_hoist, ONE_BY_ONE},
    &(const step){"expressions", reduce_find_expressions, reduce_to_constant, ONE_BY_ONE},
    &(const step){"parameters", reduce_find_parameters, reduce_drop_parameter, ONE_BY_ONE},
    &(const step){"fields", reduce_find_fields, reduce_cut, HALVING},
    &(const step){"typedefs", reduce_find_typedefs, reduce_expand_typedef, ONE_BY_ONE},
    &(const step){"other parts", reduce_find_parts, reduce_cut, HALVING},
    &(const step){"references", reduce_find_references, reduce_drop_reference, ONE_BY_ONE},
    &(const step){"comments", reduce_find_comments, reduce_halve_comment, ONE_BY_ONE},
};

typedef struct search {
    reduce_job *job;
    const step *step;
    size_t level;
    reduce_sites sites;
} search;

static void find(search *now)
{
    now->sites.count = 0;
    now->step->find(now->job->root, now->level, &now->sites);
}

static bool try_range(search *now, size_t start, size_t end)
{
    if (!reduce_try(now->job,
                    &(reduce_edit){now->step->apply, now->sites.items + start, end - start}))
        return false;
    find(now);
    return true;
}

/* From the end, since uses come after what they use. */
static void try_batches(search *now, size_t size)
{
    for (size_t end = now->sites.count; end > 0 && !reduce_is_over(now->job);) {
        size_t start = end > size ? end - size : 0;
        try_range(now, start, end);
        end = start < now->sites.count ? start : now->sites.count;
    }
}

static void try_level(search *now)
{
    if (now->step->batches == ONE_BY_ONE) {
        for (size_t i = 0; i < now->sites.count && !reduce_is_over(now->job);)
            i += !try_range(now, i, i + 1);
        return;
    }
    size_t size = now->sites.count;
    try_batches(now, size);
    while (now->step->batches == HALVING && size > 1 && now->sites.count > 0) {
        size = ((size < now->sites.count ? size : now->sites.count) + 1) / 2;
        try_batches(now, size);
    }
}

static bool take_step(reduce_job *job, const step *next)
{
    size_t gains = job->gains;
    search now = {.job = job, .step = next};
    job->step = next->name;
    for (find(&now); now.sites.count > 0 && !reduce_is_over(job); find(&now)) {
        try_level(&now);
        now.level++;
    }
    STY_RELEASE(&now.sites);
    return job->gains > gains;
}

void reduce_search(reduce_job *job)
{
    size_t idle = 0; /* steps in a row that gained nothing */
    for (size_t turn = 0; idle < STY_COUNT(steps) && !reduce_is_over(job); turn++) {
        if (turn > 0 && turn % STY_COUNT(steps) == 0 && !job->is_live)
            reduce_tell(job, reduce_keep(job, sty_format("round %zu", turn / STY_COUNT(steps))));
        idle++;
        if (take_step(job, steps[turn % STY_COUNT(steps)])) {
            take_step(job, &leftovers);
            idle = 0;
        }
    }
}
