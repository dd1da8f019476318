/* A worklist of the candidates that are live but not yet scanned. A reference is a hard reason to
 * live, and revives the owners of its target. A cause is a soft one: that `f` lives is no reason to
 * keep a dead procedure that declares it. */
#include "liveness.h"

#include <zot/walk.h>

void clean_add_candidate(clean_liveness *liveness, const zot_object *candidate, zot_object *home)
{
    sty_map_put(&liveness->homes, candidate, home);
}

void clean_keep_if(clean_liveness *liveness, const zot_object *candidate, const void *cause)
{
    if (!cause) {
        STY_PUSH(&liveness->offered, candidate);
        return;
    }
    sty_map_entry *first = sty_map_enter(&liveness->waiting, cause, NULL);
    STY_PUSH(&liveness->waiters, (clean_waiter){candidate, first->number});
    first->number = liveness->waiters.count;
}

/* False if it had happened before. */
static bool happen(clean_liveness *liveness, const void *cause)
{
    bool is_new = false;
    sty_map_enter(&liveness->live, cause, &is_new);
    const sty_map_entry *first = is_new ? sty_map_find(&liveness->waiting, cause) : NULL;
    for (size_t at = first ? first->number : 0; at > 0; at = liveness->waiters.items[at - 1].next)
        STY_PUSH(&liveness->offered, liveness->waiters.items[at - 1].candidate);
    return is_new;
}

void clean_trigger(clean_liveness *liveness, const void *cause)
{
    happen(liveness, cause);
}

void clean_reach(clean_liveness *liveness, const zot_object *object)
{
    for (; object && happen(liveness, object); object = zot_owner(object))
        if (sty_map_find(&liveness->homes, object))
            STY_PUSH(&liveness->unscanned, object);
}

static void reach_target(void *data, zot_object *target)
{
    clean_reach(data, target);
}

static void scan(clean_liveness *liveness, const zot_object *root)
{
    for (const zot_object *object = root; object;) {
        if (object != root && sty_map_find(&liveness->homes, object)) {
            object = zot_walk_skip(root, NULL, object);
            continue;
        }
        zot_each_reference(object, reach_target, liveness);
        liveness->on_live(liveness, object);
        object = zot_walk_next(root, NULL, object);
    }
}

static void consider(clean_liveness *liveness, const zot_object *candidate)
{
    const zot_object *home = sty_map_get(&liveness->homes, candidate);
    if (home && !sty_map_find(&liveness->live, home))
        clean_keep_if(liveness, candidate, home);
    else
        clean_reach(liveness, candidate);
}

void clean_mark(clean_liveness *liveness, const zot_object *root)
{
    scan(liveness, root);
    while (liveness->unscanned.count > 0 || liveness->offered.count > 0) {
        if (liveness->unscanned.count > 0)
            scan(liveness, STY_POP(&liveness->unscanned));
        else
            consider(liveness, STY_POP(&liveness->offered));
    }
}

bool clean_is_dead(const clean_liveness *liveness, const zot_object *object)
{
    return sty_map_find(&liveness->homes, object) && !sty_map_find(&liveness->live, object);
}

void clean_release_liveness(clean_liveness *liveness)
{
    sty_map_release(&liveness->homes);
    sty_map_release(&liveness->live);
    sty_map_release(&liveness->waiting);
    STY_RELEASE(&liveness->waiters);
    STY_RELEASE(&liveness->unscanned);
    STY_RELEASE(&liveness->offered);
}
