/* The steps of a comparison, and the choice of the items that it covers. */
#include "diff.h"

#include <passes/diff.h>
#include <passes/naming.h>
#include <sty/process.h>
#include <sty/spelling.h>
#include <zot/file.h>

typedef struct request {
    diff_job job;
    const char *only;
    bool succeeded;
} request;

typedef struct choice {
    const diff_side *side;
    STY_VECTOR(diff_item *) pending;
} choice;

static void choose_target(void *data, zot_object *target)
{
    choice *c = data;
    const diff_place *place = target ? diff_place_of(c->side, target) : NULL;
    if (place && !place->item->is_chosen && pyg_is_sto(place->item->root)) {
        place->item->is_chosen = true;
        STY_PUSH(&c->pending, place->item);
    }
}

static bool defines(const diff_item *item, sty_guess *guess)
{
    if (item->holds_items)
        return false;
    ZOT_EACH (definition, item->root, &pyg_definition_class) {
        if (framework_answers_to(definition, guess->wanted) &&
            (definition == item->root || pyg_is_procedure(definition)))
            return true;
        sty_guess_consider(guess, diff_name(definition));
    }
    return false;
}

/* False if the side has no such definition. */
static bool choose_named(const diff_side *side, sty_guess *guess)
{
    choice c = {.side = side};
    for (size_t i = 0; i < side->items.count; i++)
        if ((side->items.items[i]->is_chosen = defines(side->items.items[i], guess)))
            STY_PUSH(&c.pending, side->items.items[i]);
    bool is_found = c.pending.count > 0;
    while (c.pending.count > 0) {
        const diff_item *item = STY_POP(&c.pending);
        ZOT_EACH (object, item->root, NULL)
            zot_each_reference(object, choose_target, &c);
    }
    STY_RELEASE(&c.pending);
    return is_found;
}

static bool choose(diff_job *job, const char *only)
{
    sty_guess guess = {.wanted = only};
    bool is_found = !only;
    for (const diff_side *side = job->sides; only && side < job->sides + 2; side++)
        is_found |= choose_named(side, &guess);
    for (const diff_side *side = job->sides; side < job->sides + 2; side++) {
        for (size_t i = 0; i < side->items.count; i++) {
            diff_item *item = side->items.items[i];
            item->is_chosen |= !only || (item->partner && item->partner->is_chosen);
        }
    }
    return STY_WANT(zot_therapist(zot_context_of(job->sides[0].program)), is_found, STY_NOWHERE,
                    "neither program defines '%s'%s", only, sty_guess_hint(&guess));
}

static void compare(void *data)
{
    request *r = data;
    diff_job *job = &r->job;
    for (diff_side *side = job->sides; side < job->sides + 2; side++) {
        if (!zot_load_all(side->program))
            return;
        diff_find_items(job, side);
    }
    diff_pair_items(job);
    diff_make_canonical(job);
    for (diff_side *side = job->sides; side < job->sides + 2; side++)
        diff_find_places(job, side);
    r->succeeded = choose(job, r->only);
    if (r->succeeded)
        diff_show(job);
}

static void release(diff_job *job)
{
    for (diff_side *side = job->sides; side < job->sides + 2; side++) {
        STY_RELEASE(&side->items);
        sty_map_release(&side->by_root);
        sty_map_release(&side->by_key);
        sty_map_release(&side->repeats);
        sty_map_release(&side->places);
        sty_map_release(&side->signatures);
    }
    sty_map_release(&job->abbreviations);
    sty_map_release(&job->written_names);
    sty_pool_release(&job->pool);
    sty_lexicon_free(job->words);
}

bool suif_diff(zot_object *old_program, zot_object *new_program, const char *only, sty_ion *out,
               bool *are_equal)
{
    request r = {.job = {.sides = {{.program = old_program}, {.program = new_program}},
                         .words = sty_lexicon_new(),
                         .out = out},
                 .only = only};
    bool ran = STY_WANT(zot_therapist(zot_context_of(old_program)), sty_run_deep(compare, &r),
                        STY_NOWHERE, "out of memory");
    release(&r.job);
    *are_equal = ran && r.succeeded && r.job.differences == 0;
    return ran && r.succeeded;
}
