/* Pools hand out small blocks from large chunks, and release them all at once. A zeroed pool is
 * empty. One thread at a time may use a pool. */
#ifndef STY_POOL_H
#define STY_POOL_H

#include <stddef.h>

#pragma GCC visibility push(default)

enum { STY_POOL_SIZES = 64 };

typedef struct sty_pool {
    /* All is private. */
    char *next, *end;
    struct sty_chunk *chunks;
    size_t footprint; /* the bytes in all chunks */
    void *recycled[STY_POOL_SIZES];
} sty_pool;

/* An uninitialized block aligned to 8 bytes, of any size. The pool owns it. */
void *sty_pool_alloc(sty_pool *pool, size_t size) __attribute__((returns_nonnull, malloc));
void *sty_pool_alloc_zeroed(sty_pool *pool, size_t size) __attribute__((returns_nonnull, malloc));
/* Offers a block, with the size it was asked for, for reuse. It may come from another pool that is
 * released no earlier than this one. */
void sty_pool_recycle(sty_pool *pool, void *block, size_t size);
/* Frees every block at once. */
void sty_pool_release(sty_pool *pool);

#pragma GCC visibility pop
#endif
