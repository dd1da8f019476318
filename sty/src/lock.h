/* Work under a lock, for work that may run out of memory. */
#ifndef STY_LOCK_H
#define STY_LOCK_H

#include <pthread.h>
#include <sty/memory.h>

/* Runs `work` with the lock held, and releases the lock however `work` is left. */
static inline void sty_run_locked(pthread_mutex_t *lock, void (*work)(void *data), void *data)
{
    pthread_mutex_lock(lock);
    bool finished = sty_guard(work, data);
    pthread_mutex_unlock(lock);
    if (!finished)
        sty_out_of_memory();
}

#endif
