/* Arrays and lists of numbers in a pool. */
#include "view.h"

#include <stdlib.h>

void *flow_copy(sty_pool *pool, const void *bytes, size_t size)
{
    void *copy = sty_pool_alloc(pool, size + 1);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

sty_map flow_keep_map(sty_pool *pool, const sty_map *map)
{
    sty_map copy = *map;
    copy.entries = flow_copy(pool, map->entries, map->capacity * sizeof *map->entries);
    return copy;
}

uint32_t *flow_nones(sty_pool *pool, size_t count)
{
    return memset(FLOW_NEW(pool, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

suif_numbers *flow_group(sty_pool *pool, flow_pairs *pairs, uint32_t key_count)
{
    suif_numbers *lists = sty_pool_alloc_zeroed(pool, (key_count + 1) * sizeof *lists);
    uint32_t *end = FLOW_NEW(pool, uint32_t, pairs->count);
    for (size_t i = 0; i < pairs->count; i++)
        lists[pairs->items[i].key].count++;
    for (uint32_t key = 0; key < key_count; key++)
        lists[key].items = end += lists[key].count;
    while (pairs->count > 0) {
        flow_pair pair = STY_POP(pairs);
        *(uint32_t *)--lists[pair.key].items = pair.value;
    }
    return lists;
}

static int compare(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

void flow_sort(suif_number_vector *numbers)
{
    if (numbers->count > 1)
        qsort(numbers->items, numbers->count, sizeof *numbers->items, compare);
}
