/* Open addressing with linear probing, at most half full. Removal shifts later entries back, so
 * there are no tombstones. An empty slot is all zeros. */
#include <sty/map.h>

#include "pages.h"

#include <string.h>
#include <sty/memory.h>

enum { FIRST_CAPACITY = 16, SPARSEST_KEPT = 16 };

/* Two rounds, because the evenly spaced addresses of a pool cluster after one. */
static size_t home(const sty_map *map, const void *key)
{
    const uint64_t golden = 0x9E3779B97F4A7C15U;
    uint64_t hash = (uintptr_t)key * golden;
    hash = (hash ^ (hash >> 32)) * golden;
    return (hash >> 32) & (map->capacity - 1);
}

/* The entry for `key`, or the empty slot where it belongs. */
static inline sty_map_entry *probe(const sty_map *map, const void *key)
{
    size_t at = home(map, key);
    while (map->entries[at].key != key && map->entries[at].key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static __attribute__((noinline)) void grow(sty_map *map)
{
    sty_map larger = {.count = map->count,
                      .capacity = map->capacity > 0 ? map->capacity * 2 : FIRST_CAPACITY};
    larger.entries = sty_alloc_table(larger.capacity, sizeof(sty_map_entry));
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            *probe(&larger, map->entries[i].key) = map->entries[i];
    sty_free(map->entries);
    *map = larger;
}

sty_map_entry *sty_map_find(const sty_map *map, const void *key)
{
    if (map->count == 0)
        return NULL;
    sty_map_entry *entry = probe(map, key);
    return entry->key ? entry : NULL;
}

sty_map_entry *sty_map_enter(sty_map *map, const void *key, bool *added)
{
    if (map->capacity == 0)
        grow(map);
    sty_map_entry *entry = probe(map, key);
    if (added)
        *added = !entry->key;
    if (entry->key)
        return entry;
    if (map->count * 2 >= map->capacity) {
        grow(map);
        entry = probe(map, key);
    }
    entry->key = key;
    map->count++;
    return entry;
}

void *sty_map_get(const sty_map *map, const void *key)
{
    return map->count > 0 ? probe(map, key)->pointer : NULL;
}

void sty_map_put(sty_map *map, const void *key, void *value)
{
    sty_map_enter(map, key, NULL)->pointer = value;
}

bool sty_map_remove(sty_map *map, const void *key)
{
    const sty_map_entry *entry = sty_map_find(map, key);
    if (!entry)
        return false;
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(entry - map->entries);
    for (size_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
        size_t displacement = (at - home(map, map->entries[at].key)) & mask;
        if (displacement >= ((at - hole) & mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole] = (sty_map_entry){0};
    map->count--;
    return true;
}

sty_map_entry *sty_map_next(const sty_map *map, const sty_map_entry *entry)
{
    for (size_t at = entry ? (size_t)(entry - map->entries) + 1 : 0; at < map->capacity; at++)
        if (map->entries[at].key)
            return &map->entries[at];
    return NULL;
}

void sty_map_clear(sty_map *map)
{
    if (map->count == 0)
        return;
    if (map->capacity > (map->count + FIRST_CAPACITY) * SPARSEST_KEPT) {
        sty_map_release(map);
        return;
    }
    memset(map->entries, 0, map->capacity * sizeof(sty_map_entry));
    map->count = 0;
}

void sty_map_release(sty_map *map)
{
    sty_free(map->entries);
    *map = (sty_map){0};
}
