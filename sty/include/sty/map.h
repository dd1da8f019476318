/* A hash map from non-null pointers to one word. Interned strings serve as keys for text.
 * A zeroed map is empty. The order of entries depends on addresses: never let it reach output. */
#ifndef STY_MAP_H
#define STY_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)

/* Tells GCC that a key is never read through, so that it may point to uninitialized memory. */
#if __GNUC__ >= 11 && !defined(__clang__)
#define STY_KEY_IS_ADDRESS __attribute__((access(none, 2)))
#else
#define STY_KEY_IS_ADDRESS
#endif

typedef struct sty_map_entry {
    const void *key;
    union {
        void *pointer;
        size_t number;
    };
} sty_map_entry;

typedef struct sty_map {
    size_t count;
    /* The rest is private. */
    size_t capacity;
    sty_map_entry *entries;
} sty_map;

/* The entry for `key`, or NULL. Entries move when the map changes. */
sty_map_entry *sty_map_find(const sty_map *map, const void *key);
/* The entry for `key`, added with a zero value if absent. `added` may be NULL. */
sty_map_entry *sty_map_enter(sty_map *map, const void *key, bool *added) STY_KEY_IS_ADDRESS;
/* The pointer stored for `key`, or NULL. */
void *sty_map_get(const sty_map *map, const void *key);
/* The map borrows both the key and the value. */
void sty_map_put(sty_map *map, const void *key, void *value);
/* False if `key` was absent. */
bool sty_map_remove(sty_map *map, const void *key);
/* The entry after `entry`, the first for NULL, and NULL after the last. */
sty_map_entry *sty_map_next(const sty_map *map, const sty_map_entry *entry);
/* Empties the map for reuse, in time proportional to what it held. */
void sty_map_clear(sty_map *map);
/* Frees the entries, not what they point to. */
void sty_map_release(sty_map *map);

#undef STY_KEY_IS_ADDRESS
#pragma GCC visibility pop
#endif
