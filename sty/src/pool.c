/* A pool bumps a pointer through chunks that grow with it: a small pool costs one small malloc,
 * and a large one gets its pages many at a time. Recycled blocks wait on one list a size.
 * Under AddressSanitizer, whatever is not handed out is poisoned. */
#include <sty/pool.h>

#include "pages.h"
#include "sanitizer.h"

#include <stdint.h>
#include <string.h>
#include <sty/memory.h>

enum {
    GRAIN = 8,
    LARGEST_RECYCLED = STY_POOL_SIZES * GRAIN,
    FIRST_CHUNK = 2 << 10,
    LARGEST_SMALL_CHUNK = 256 << 10,
    RED_ZONE = STY_SANITIZED ? GRAIN : 0
};

typedef struct sty_chunk {
    struct sty_chunk *next;
    size_t size;
    _Alignas(GRAIN) char bytes[];
} chunk;

static size_t rounded(size_t size)
{
    return size > 0 ? (size + GRAIN - 1) / GRAIN * GRAIN : GRAIN;
}

static void **recycled_list(sty_pool *pool, size_t size)
{
    return &pool->recycled[rounded(size) / GRAIN - 1];
}

static size_t next_chunk_size(const sty_pool *pool)
{
    size_t size = FIRST_CHUNK;
    while (size < pool->footprint && size <= LARGEST_SMALL_CHUNK)
        size *= 2;
    return size <= LARGEST_SMALL_CHUNK ? size : STY_HUGE_PAGE;
}

static char *add_chunk(sty_pool *pool, size_t size)
{
    chunk *fresh = sty_pages_alloc(size);
    fresh->next = pool->chunks;
    fresh->size = size;
    pool->chunks = fresh;
    pool->footprint += size;
    STY_POISON(fresh->bytes, size - sizeof(chunk));
    return fresh->bytes;
}

/* A large block gets a chunk to itself, so that the rest of the current one is not wasted. */
static __attribute__((noinline)) char *take_from_new_chunk(sty_pool *pool, size_t span)
{
    size_t size = next_chunk_size(pool);
    if (span > size / 4)
        return add_chunk(pool, sizeof(chunk) + span);
    char *block = add_chunk(pool, size);
    pool->next = block + span;
    pool->end = block + size - sizeof(chunk);
    return block;
}

static inline void *take(sty_pool *pool, size_t size)
{
    if (size <= LARGEST_RECYCLED) {
        void **list = recycled_list(pool, size);
        void **block = (void **)*list;
        if (block) {
            STY_UNPOISON((void *)block, GRAIN);
            *list = *block;
            return (void *)block;
        }
    } else if (size > PTRDIFF_MAX) {
        sty_out_of_memory();
    }
    size_t span = rounded(size) + RED_ZONE;
    if (span > (uintptr_t)pool->end - (uintptr_t)pool->next)
        return take_from_new_chunk(pool, span);
    pool->next += span;
    return pool->next - span;
}

void *sty_pool_alloc(sty_pool *pool, size_t size)
{
    void *block = take(pool, size);
    STY_UNPOISON(block, rounded(size));
    return block;
}

void *sty_pool_alloc_zeroed(sty_pool *pool, size_t size)
{
    return memset(sty_pool_alloc(pool, size), 0, size);
}

void sty_pool_recycle(sty_pool *pool, void *block, size_t size)
{
    if (!block)
        return;
    if (size <= LARGEST_RECYCLED) {
        void **list = recycled_list(pool, size);
        *(void **)block = *list;
        *list = block;
    }
    STY_POISON(block, rounded(size));
}

/* Joining two recycled lists would mean walking one, so only those that `pool` lacks move. */
void sty_pool_release(sty_pool *pool)
{
    while (pool->chunks) {
        chunk *first = pool->chunks;
        pool->chunks = first->next;
        sty_pages_free(first, first->size);
    }
    *pool = (sty_pool){0};
}
