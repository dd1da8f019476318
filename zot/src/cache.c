/* Derived data, kept in a side table so that objects pay one flag for it. */
#include "core.h"

typedef struct cache {
    const zot_cache_kind *kind;
    void *data; /* NULL while it is taken */
    struct cache *next;
} cache;

static cache *find(const zot_object *object, const zot_cache_kind *kind)
{
    cache *entry = sty_map_get(&zot_context_of(object)->caches, object);
    while (entry && entry->kind != kind)
        entry = entry->next;
    return entry;
}

void *zot_cache_get(const zot_object *object, const zot_cache_kind *kind)
{
    const cache *entry = object->flags & ZOT_FLAG_CACHED ? find(object, kind) : NULL;
    return entry ? entry->data : NULL;
}

void *zot_cache_take(const zot_object *object, const zot_cache_kind *kind)
{
    cache *entry = object->flags & ZOT_FLAG_CACHED ? find(object, kind) : NULL;
    void *data = entry ? entry->data : NULL;
    if (entry)
        entry->data = NULL;
    return data;
}

void zot_cache_put(const zot_object *object, const zot_cache_kind *kind, void *data)
{
    zot_context *context = zot_context_of(object);
    cache *entry = find(object, kind);
    if (!entry) {
        entry = sty_pool_alloc(&context->descriptors, sizeof *entry);
        sty_map_entry *list = sty_map_enter(&context->caches, object, NULL);
        *entry = (cache){kind, NULL, list->pointer};
        list->pointer = entry;
        ((zot_object *)object)->flags |= ZOT_FLAG_CACHED;
    }
    if (entry->data && entry->data != data)
        kind->release(entry->data);
    entry->data = data;
}

static void release_all(zot_context *context, cache *entry)
{
    while (entry) {
        cache *next = entry->next;
        if (entry->data)
            entry->kind->release(entry->data);
        sty_pool_recycle(&context->descriptors, entry, sizeof *entry);
        entry = next;
    }
}

void zot_drop_caches(zot_object *object)
{
    zot_context *context = zot_context_of(object);
    cache *entries = sty_map_get(&context->caches, object);
    sty_map_remove(&context->caches, object);
    object->flags &= (uint16_t)~ZOT_FLAG_CACHED;
    release_all(context, entries);
}

void zot_free_caches(zot_context *context)
{
    for (sty_map_entry *entry = NULL; (entry = sty_map_next(&context->caches, entry));)
        release_all(context, entry->pointer);
    sty_map_release(&context->caches);
}
