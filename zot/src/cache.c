/* Derived data, kept in a side table so that objects pay one flag for it. A worker has tables of
 * its own, since even reading a cache may fill it in, and does not flag what is shared. */
#include "core.h"

typedef struct cache {
    const zot_cache_kind *kind;
    void *data; /* NULL while it is taken */
    struct cache *next;
} cache;

static zot_caches *table_for(const zot_object *object)
{
    zot_worker *worker = zot_this_worker;
    if (!worker)
        return &zot_context_of(object)->caches;
    return zot_is_shared(object) && object != worker->head ? &worker->shared_caches
                                                           : &worker->own_caches;
}

static cache *find_in(const zot_caches *table, const zot_object *object, const zot_cache_kind *kind)
{
    cache *entry = sty_map_get(&table->by_object, object);
    while (entry && entry->kind != kind)
        entry = entry->next;
    return entry;
}

static cache *find(const zot_object *object, const zot_cache_kind *kind)
{
    return zot_may_have_caches(object) ? find_in(table_for(object), object, kind) : NULL;
}

const void *zot_cache_peek(const zot_object *object, const zot_cache_kind *kind)
{
    if (!zot_is_shared(object) || zot_is_in_hand(object))
        return NULL;
    const cache *entry = find_in(&zot_context_of(object)->caches, object, kind);
    return entry ? entry->data : NULL;
}

void *zot_cache_get(const zot_object *object, const zot_cache_kind *kind)
{
    const cache *entry = find(object, kind);
    return entry ? entry->data : NULL;
}

void *zot_cache_take(const zot_object *object, const zot_cache_kind *kind)
{
    cache *entry = find(object, kind);
    void *data = entry ? entry->data : NULL;
    if (entry)
        entry->data = NULL;
    return data;
}

void zot_cache_put(const zot_object *object, const zot_cache_kind *kind, void *data)
{
    cache *entry = find(object, kind);
    if (!entry) {
        zot_caches *table = table_for(object);
        entry = sty_pool_alloc(&table->entries, sizeof *entry);
        sty_map_entry *list = sty_map_enter(&table->by_object, object, NULL);
        *entry = (cache){kind, NULL, list->pointer};
        list->pointer = entry;
        if (!zot_is_shared(object))
            ((zot_object *)object)->flags |= ZOT_FLAG_CACHED;
    }
    if (entry->data && entry->data != data)
        kind->release(entry->data);
    entry->data = data;
}

static void release_all(zot_caches *table, cache *entry)
{
    while (entry) {
        cache *next = entry->next;
        if (entry->data)
            entry->kind->release(entry->data);
        sty_pool_recycle(&table->entries, entry, sizeof *entry);
        entry = next;
    }
}

void zot_drop_caches(zot_object *object)
{
    zot_caches *table = table_for(object);
    cache *entries = sty_map_get(&table->by_object, object);
    sty_map_remove(&table->by_object, object);
    if (!zot_is_shared(object))
        object->flags &= (uint16_t)~ZOT_FLAG_CACHED;
    release_all(table, entries);
}

void zot_release_caches(zot_caches *caches)
{
    for (sty_map_entry *entry = NULL; (entry = sty_map_next(&caches->by_object, entry));)
        release_all(caches, entry->pointer);
    sty_map_release(&caches->by_object);
    if (caches->entries.chunks)
        sty_pool_release(&caches->entries);
}
