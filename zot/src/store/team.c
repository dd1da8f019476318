/* Threads last for one piece of work, so none is left waiting in a process that forks or exits. */
#include "team.h"

#include <pthread.h>

enum { MOST_THREADS = 256 };

void zio_run_team(size_t threads, void *(*work)(void *data), void *data)
{
    pthread_t others[MOST_THREADS];
    size_t count = 0;
    while (count + 1 < threads && count + 1 < MOST_THREADS &&
           pthread_create(&others[count], NULL, work, data) == 0)
        count++;
    work(data);
    while (count > 0)
        pthread_join(others[--count], NULL);
}
