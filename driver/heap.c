/* Page faults would be a third of a short run, so the start of malloc's heap gets huge pages. The
 * heap belongs to the process, which is why the library leaves it alone. */
#include "driver.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    SMALL_START = 32 << 10, /* all that a run with no session touches */
    USUAL_GROWTH = 128 << 10,
    RESERVE = 32 << 20
};

static bool is_limited(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

void driver_prepare_heap(void)
{
#ifdef M_TOP_PAD
    if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA) || !mallopt(M_TOP_PAD, RESERVE))
        return;
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * RESERVE);
    char *start = sbrk(0);
    size_t gap = (0 - ((uintptr_t)start + SMALL_START)) % HUGE_PAGE;
    sbrk((intptr_t)gap);
    void *volatile first = malloc(1);
    free(first);
    if ((uintptr_t)sbrk(0) - (uintptr_t)start >= gap + RESERVE)
        madvise(start + gap + SMALL_START, RESERVE - HUGE_PAGE, MADV_HUGEPAGE);
    mallopt(M_TOP_PAD, USUAL_GROWTH);
#endif
}
