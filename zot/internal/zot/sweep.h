/* Work on many objects in order, with the result of one thread, on several.
 *
 * A worker makes an attempt at one object. If that heads a unit that is not loaded, the worker
 * loads the unit for itself, and stores it again if anything was edited. The unit's contents, and
 * the objects that the worker makes, are its own. Everything else is shared, and is only read.
 *
 * An attempt is given up, at once and without a trace, if it would change what is shared, load
 * another unit, report an error or run out of memory. So are the attempts at later objects. That
 * object is then visited with no worker running. Memory from sty lasts no longer than the attempt.
 */
#ifndef ZOT_SWEEP_H
#define ZOT_SWEEP_H

#include <zot/object.h>

/* Each object gets either a `visit`, or an `attempt` and then an `accept`. Visits and acceptances
 * come in order on the calling thread, as do the notes and warnings of attempts. */
typedef struct zot_sweep {
    const zot_objects *objects;
    unsigned threads; /* with fewer than 2, all are visited, unless `always_attempts` */
    void *data;
    /* False ends the sweep. */
    bool (*visit)(void *data, zot_object *object);
    /* False gives it up. What it puts in `record` goes to `accept`. */
    bool (*attempt)(void *data, zot_object *object, sty_ion *record);
    void (*accept)(void *data, zot_object *object, const char *record, size_t size);
    /* Makes attempts even on one thread. Which objects are visited is then the same for any number
     * of threads, so an attempt may do more than a visit. */
    bool always_attempts;
} zot_sweep;

/* False if a visit failed or, with a report, if a unit could not be stored. */
bool zot_run_sweep(const zot_sweep *sweep);

/* A worker starts with no caches. This gives it, to read only, the data that a shared object had
 * cached when the worker started. NULL if there is none, and on any other thread. */
const void *zot_cache_peek(const zot_object *object, const zot_cache_kind *kind);

#endif
