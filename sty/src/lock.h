/* Work under a lock, for work that may run out of memory. */
#ifndef STY_LOCK_H
#define STY_LOCK_H

#include <pthread.h>
#include <sty/memory.h>

/* Runs `work` with the lock held, and releases the lock however `work` is left. What it allocates
 * is shared, so sty_guard_and_clean leaves it. */
void sty_run_locked(pthread_mutex_t *lock, void (*work)(void *data), void *data);

#endif
