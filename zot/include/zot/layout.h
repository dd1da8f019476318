/* How objects lie in memory. This is here for inline and generated accessors alone: nothing in it
 * is a stable interface. */
#ifndef ZOT_LAYOUT_H
#define ZOT_LAYOUT_H

#include <zot/context.h>

#pragma GCC visibility push(default)

/* A class as one context lays it out. A file whose class has more fields gets a shape of its own.
 */
typedef struct zot_shape {
    zot_context *context;
    const zot_class *cls;
    const zot_field *fields;
    uint16_t field_count;
    uint16_t id;
    const zot_class *ancestors[ZOT_MAX_DEPTH];
} zot_shape;

enum {
    ZOT_FLAG_UNLOADED = 1,  /* its deferred fields are still in the file */
    ZOT_FLAG_FORWARDER = 2, /* it stands for an object of a unit that may not be loaded */
    ZOT_FLAG_DELETED = 4,
    ZOT_FLAG_CACHED = 8,
    ZOT_FLAG_STORED = 16, /* a file's tables name it: as the root, a unit or an export */
    ZOT_FLAG_PRIVATE = 32 /* a worker made it, and no other thread knows of it */
};

struct zot_object {
    const zot_shape *shape;
    zot_object *owner;
    zot_object *next, *previous; /* in a list, the first object's `previous` is the last */
    uint32_t references;
    uint16_t slot;
    uint16_t flags;
};

#define ZOT_FIELD(type, object, offset) (*(type *)(void *)((char *)(object) + (offset)))

zot_object *zot_follow_forwarder(zot_object *forwarder);
void zot_load_deferred(const zot_object *object);
/* Whether the calling thread is a worker that has this head's unit loaded for itself. */
bool zot_is_in_hand(const zot_object *head);
_Noreturn void zot_wrong_class(const zot_object *object, const zot_class *expected,
                               const char *accessor);

static inline zot_object *zot_follow(zot_object *target)
{
    return target && (target->flags & ZOT_FLAG_FORWARDER) ? zot_follow_forwarder(target) : target;
}

static inline void zot_demand(const zot_object *object)
{
    if (object->flags & ZOT_FLAG_UNLOADED)
        zot_load_deferred(object);
}

/* An accessor on an object of another class is a bug in its caller, caught unless NDEBUG is set. */
#ifdef NDEBUG
#define ZOT_EXPECT(object, cls) ((void)0)
#else
#define ZOT_EXPECT(object, cls) \
    (zot_is(object, cls) ? (void)0 : zot_wrong_class(object, cls, __func__))
#endif

/* zot_set and zot_append for one kind of field each. */
bool zot_set_own(zot_object *object, unsigned field, zot_object *child);
bool zot_set_ref(zot_object *object, unsigned field, zot_object *target);
bool zot_set_number(zot_object *object, unsigned field, int64_t number);
bool zot_set_interned(zot_object *object, unsigned field, const char *string);
bool zot_append_own(zot_object *object, unsigned field, zot_object *child);
/* NULL gives NULL. */
const char *zot_intern_for(const zot_object *object, const char *text);

#pragma GCC visibility pop
#endif
