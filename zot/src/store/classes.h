/* A class table numbers the ways in which objects are stored. It only grows, so the bytes of a
 * unit stay good. Each entry has a recipe, worked out once, that the coding loops follow. */
#ifndef ZOT_STORE_CLASSES_H
#define ZOT_STORE_CLASSES_H

#include "../core.h"
#include "container.h"

/* A record's mask is handled a word at a time. Its first bit says that the object has no position,
 * and each of the others that a field differs from its prediction. */
enum {
    ZIO_GROUP_SIZE = 64,
    ZIO_MOST_GROUPS = ZOT_MAX_FIELDS / ZIO_GROUP_SIZE + 1,
    ZIO_NOWHERE = 1
};

typedef enum zio_action {
    ZIO_FLIP,
    ZIO_ENUM,
    ZIO_NATURAL,
    ZIO_INTEGER,
    ZIO_STRING,
    ZIO_REFERENCE,
    ZIO_CHILD,
    ZIO_CHILDREN,
    ZIO_ARRAY,
    ZIO_FILE,
    ZIO_LINE,
    ZIO_COLUMN
} zio_action;

/* A field differs from its default if the object's aligned word around it, under `cover`, is not
 * `blank`. That needs no branch on its kind. */
typedef struct zio_probe {
    uint64_t cover, blank;
    uint64_t bit;
    size_t offset; /* of the word */
} zio_probe;

/* One stored field. */
typedef struct zio_step {
    const zot_class *cls; /* of a child or target, or NULL */
    uint16_t offset;
    union {
        uint16_t limit; /* of a boolean or enum */
        uint16_t depth; /* of `cls`, which the decoder then need not fetch */
    };
    uint8_t action, kind;
    uint8_t slot; /* the index of the shape's field */
    bool may_be_absent;
} zio_step;

/* Which of its fields a record holds. */
typedef enum zio_portion {
    ZIO_WHOLE,
    ZIO_UNDEFERRED, /* of a head, in the root's unit */
    ZIO_DEFERRED,   /* of a head, in its own */
    ZIO_PORTION_COUNT
} zio_portion;

/* The fields in one word of a mask, as sets of its bits. Common kinds have loops of their own,
 * which spares the processor a guess at each field's kind. */
typedef struct zio_group {
    const zio_step *steps;
    const zio_probe *probes; /* for all but positions; ended by one with no bit */
    unsigned count, width;   /* in bits and in bytes */
    uint64_t allowed[ZIO_PORTION_COUNT];
    uint64_t required;
    uint64_t references, children, file, line, column;
    uint64_t others, arrays; /* what the line above leaves, and the lists among that */
} zio_group;

/* `bits` is not empty. */
static inline const zio_step *zio_first_step(const zio_group *group, uint64_t bits)
{
    return &group->steps[__builtin_ctzll(bits)];
}

static inline const zio_step *zio_take_last_step(const zio_group *group, uint64_t *bits)
{
    int last = ZIO_GROUP_SIZE - 1 - __builtin_clzll(*bits);
    *bits ^= (uint64_t)1 << last;
    return &group->steps[last];
}

typedef struct zio_class {
    const zot_plan *plan;
    const zot_object *blank; /* with the stored defaults, and no position */
    const zio_group *groups;
    uint16_t group_count, size;                       /* the size is the plan's */
    uint16_t file_offset, line_offset, column_offset; /* 0 without such a field */
    bool has_deferred, requires_deferred;
    bool is_usable; /* it is not abstract, and stores all that its objects must have */
    uint32_t number;
    wallow_span description;
} zio_class;

/* Set `context`, and zero the rest. */
typedef struct zio_classes {
    zot_context *context;
    STY_VECTOR(zio_class *) entries;
    STY_VECTOR(const zio_class *) by_serial; /* of plans; the entries that describe them exactly */
    size_t unmatched;                        /* a file's entries that `by_serial` has not seen */
    bool is_stale;
    bool needs_upgrades;
    bool is_reordered; /* some class stores its fields in another order than its shape has them */
    sty_pool pool;
    sty_pool scratch; /* for the description that is being bound */
} zio_classes;

/* Adds a file's entry, whose bytes are borrowed for the life of the table. */
bool zio_bind_description(zio_classes *classes, wallow_span description, const zio_source *source);
/* Whether the file describes a class otherwise than this context would. */
bool zio_classes_are_stale(zio_classes *classes);
/* For zio_class_for. */
const zio_class *zio_add_class(zio_classes *classes, const zot_plan *plan);
void zio_release_classes(zio_classes *classes);

/* The entry to write the plan's objects with. It is added, after its ancestors, if need be. */
static inline const zio_class *zio_class_for(zio_classes *classes, const zot_plan *plan)
{
    if (plan->serial < classes->by_serial.count && classes->by_serial.items[plan->serial])
        return classes->by_serial.items[plan->serial];
    return zio_add_class(classes, plan);
}

#endif
