/* Caches on objects. */
#ifndef ZOT_INTERNAL_OBJECT_H
#define ZOT_INTERNAL_OBJECT_H

#include_next <zot/object.h>

/* Data derived from an object, such as an index of its children. It is never stored or cloned. It
 * is released when a field of the object, or a string field of a child, changes. A kind is named
 * by its address. */
typedef struct zot_cache_kind {
    void (*release)(void *data);
} zot_cache_kind;

/* Borrowed, or NULL. */
void *zot_cache_get(const zot_object *object, const zot_cache_kind *kind);
/* Takes `data`. */
void zot_cache_put(const zot_object *object, const zot_cache_kind *kind, void *data);
/* Gives the data, or NULL, to the caller, who can then change the object and put it back. */
void *zot_cache_take(const zot_object *object, const zot_cache_kind *kind);

#endif
