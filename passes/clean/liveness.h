/* Marking, over any classes. Some objects are candidates for removal. Every other object lives if
 * its owner does, and a candidate lives if something live refers to it, or to a part of it. */
#ifndef CLEAN_LIVENESS_H
#define CLEAN_LIVENESS_H

#include <sty/map.h>
#include <zot/object.h>

typedef struct clean_waiter {
    const zot_object *candidate;
    size_t next; /* one more than its index, or 0 */
} clean_waiter;

/* A zeroed one has no candidates. */
typedef struct clean_liveness {
    sty_map homes;   /* for each candidate */
    sty_map live;    /* candidates, and the causes that have happened */
    sty_map waiting; /* for each cause, as `next` */
    STY_VECTOR(clean_waiter) waiters;
    STY_VECTOR(const zot_object *) unscanned, offered;
    /* Called for each live object, with this for `liveness`. */
    void (*on_live)(struct clean_liveness *liveness, const zot_object *object);
} clean_liveness;

/* `home` is the candidate that is the procedure around it, or NULL. */
void clean_add_candidate(clean_liveness *liveness, const zot_object *candidate, zot_object *home);
/* The candidate lives if its home does, and `cause` is live or has been triggered. A NULL cause
 * always has. Call this before clean_mark. */
void clean_keep_if(clean_liveness *liveness, const zot_object *candidate, const void *cause);
/* For a cause that is not a candidate, such as an interned name. */
void clean_trigger(clean_liveness *liveness, const void *cause);
/* Makes an object live, with all that owns it. */
void clean_reach(clean_liveness *liveness, const zot_object *object);

void clean_mark(clean_liveness *liveness, const zot_object *root);
bool clean_is_dead(const clean_liveness *liveness, const zot_object *object);
void clean_release_liveness(clean_liveness *liveness);

#endif
