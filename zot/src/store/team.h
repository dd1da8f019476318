/* Running one function on several threads. */
#ifndef ZOT_STORE_TEAM_H
#define ZOT_STORE_TEAM_H

#include <stddef.h>

/* Runs `work` on at most `threads` threads, and waits for them all. The calling thread is one, so
 * it runs even if no other can start. It must catch its own lack of memory. */
void zio_run_team(size_t threads, void *(*work)(void *data), void *data);

#endif
