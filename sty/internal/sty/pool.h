/* Handing blocks from one pool to another. */
#ifndef STY_INTERNAL_POOL_H
#define STY_INTERNAL_POOL_H

#include_next <sty/pool.h>

/* Moves all of `from` into `pool`, and leaves `from` empty. */
void sty_pool_merge(sty_pool *pool, sty_pool *from);

#endif
