/* A sweep goes in rounds. The calling thread fetches the bytes of the next few units; workers turn
 * them into new bytes while nothing shared changes; and then it takes their results in order. */
#ifndef ZOT_STORE_ROUND_H
#define ZOT_STORE_ROUND_H

#include "store.h"

#include <stdatomic.h>

/* What an attempt leaves: the streams of its unit, and then these. */
enum {
    ZIO_IMPORTED = ZIO_STREAM_COUNT, /* pointers, for the imports among its targets */
    ZIO_REPORTS,                     /* each a zio_report, its file's name and its message */
    ZIO_RECORD,
    ZIO_OUTCOME_COUNT
};

typedef struct zio_report {
    sty_severity severity;
    uint32_t line, column;
    bool has_file;
} zio_report;

typedef struct zio_task {
    zot_object *object;
    zio_unit *unit; /* NULL if the object is loaded */
    uint32_t depth, object_count;
    /* First the unit's streams, and after the attempt its outcome. They lie one after another. */
    const sty_ion *home;
    size_t offset, sizes[ZIO_OUTCOME_COUNT];
    bool has_succeeded;
    bool has_changed; /* if not, the unit keeps its bytes, and the outcome has no streams */
    const zot_plan *unnumbered; /* if it failed only for want of an entry in the class table */
} zio_task;

/* What a worker keeps from round to round, to spare page faults. */
typedef struct zio_desk {
    char *arena; /* or NULL */
    sty_ion outcomes;
    char apart[64]; /* keeps the next worker's writes out of this cache line */
} zio_desk;

typedef struct zio_round {
    const zot_sweep *sweep;
    zot_context *context;
    STY_VECTOR(zio_task) tasks;
    sty_ion inputs;
    STY_VECTOR(zio_desk) desks;
    size_t threads;
    atomic_size_t end; /* no task from this one on is worth an attempt */
    atomic_size_t desks_taken;
    char apart[64];
    atomic_size_t next; /* the first task that no worker has taken */
} zio_round;

/* Gives the task a copy of `count` parts at the end of `home`, in place of those that it has. */
void zio_set_parts(zio_task *task, sty_ion *home, const wallow_span *parts, unsigned count);
/* Borrowed until the task's home grows. */
void zio_get_parts(const zio_task *task, wallow_span *parts, unsigned count);
/* Opens, on several threads, about `size` bytes of the packs that the heads will need first. */
void zio_open_packs_ahead(zot_object *const *heads, size_t count, size_t size, unsigned threads);
/* Makes attempts on the sweep's threads, until one fails or none is left. */
void zio_attempt_tasks(zio_round *round);

#endif
