/* A clock that moves only when it is told to, so that reported times are exact. */
#include <time.h>

static long now;

void spend(int seconds)
{
    now += seconds;
}

int clock_gettime(clockid_t clock, struct timespec *time)
{
    (void)clock;
    *time = (struct timespec){.tv_sec = now};
    return 0;
}
