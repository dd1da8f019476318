/* What a thread of a sweep has to itself. Objects that it makes bear ZOT_FLAG_PRIVATE, so every
 * other object is shared without having to be marked. */
#ifndef ZOT_WORKER_H
#define ZOT_WORKER_H

#include <sty/map.h>
#include <sty/pool.h>
#include <zot/sweep.h>

/* A zeroed table is empty. */
typedef struct zot_caches {
    sty_map by_object;
    sty_pool entries;
} zot_caches;

/* cache.c: leaves the table empty. */
void zot_release_caches(zot_caches *caches);

typedef struct zot_worker {
    /* Whose unit it has loaded, or NULL. The head keeps ZOT_FLAG_UNLOADED, which stops other
     * threads from looking at its deferred fields. */
    zot_object *head;
    struct zio_latest *latest; /* how that was decoded */
    sty_pool objects;
    zot_caches own_caches; /* of private objects and the head */
    zot_caches shared_caches;
    uint64_t edit_count;
    bool has_given_up;                 /* in case a guard of the work's own caught that */
    const struct zot_plan *unnumbered; /* what it gave up for, if a class table lacked that */
} zot_worker;

/* The model makes each of these one load, even in a shared library. */
#define ZOT_PER_THREAD _Thread_local __attribute__((tls_model("initial-exec")))
/* NULL and 0, except on a worker. */
extern ZOT_PER_THREAD zot_worker *zot_this_worker;
extern ZOT_PER_THREAD uint16_t zot_birthmark; /* the flags of a new object */

/* Makes the calling thread that worker, or with NULL an ordinary thread again. */
void zot_become_worker(zot_worker *worker);

static inline bool zot_is_shared(const zot_object *object)
{
    return zot_birthmark & ~object->flags;
}

/* The object, or its place in the tree, is about to change. */
static inline void zot_claim(const zot_object *object)
{
    if (zot_is_shared(object))
        zot_work_alone();
}

void zot_claim_field(const zot_object *object, unsigned field);

#endif
