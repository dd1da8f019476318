/* Every allocation passes through this file, so running out of memory has one way out, and a test
 * can fail each allocation in turn. */
#include <sty/memory.h>

#include "lock.h"
#include "pages.h"
#include "sanitizer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sty/map.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

static _Thread_local jmp_buf *innermost_guard;
static _Thread_local size_t failure_countdown;
/* The blocks to clean up, each with its size if it is mapped and otherwise 0; or NULL. */
static _Thread_local sty_map *ledger;

bool sty_guard(void (*work)(void *data), void *data)
{
    jmp_buf *const outer = innermost_guard;
    jmp_buf here;
    if (setjmp(here) != 0) {
        innermost_guard = outer;
        return false;
    }
    innermost_guard = &here;
    work(data);
    innermost_guard = outer;
    return true;
}

bool sty_guard_and_clean(void (*work)(void *data), void *data)
{
    sty_map blocks = {0};
    ledger = &blocks;
    bool finished = sty_guard(work, data);
    ledger = NULL;
    for (const sty_map_entry *each = NULL; (each = sty_map_next(&blocks, each));)
        sty_pages_free((void *)each->key, each->number);
    sty_map_release(&blocks);
    return finished;
}

/* Locks are held for less time than it takes to sleep and be woken. */
static void acquire(pthread_mutex_t *lock)
{
    for (unsigned tries = 0; tries < 200; tries++)
        if (pthread_mutex_trylock(lock) == 0)
            return;
    pthread_mutex_lock(lock);
}

void sty_run_locked(pthread_mutex_t *lock, void (*work)(void *data), void *data)
{
    sty_map *blocks = ledger;
    ledger = NULL;
    acquire(lock);
    bool finished = sty_guard(work, data);
    pthread_mutex_unlock(lock);
    ledger = blocks;
    if (!finished)
        sty_out_of_memory();
}

/* The ledger's own memory is not in it. */
static void *recorded(void *block, size_t mapped_size)
{
    sty_map *blocks = ledger;
    if (blocks) {
        ledger = NULL;
        sty_map_enter(blocks, block, NULL)->number = mapped_size;
        ledger = blocks;
    }
    return block;
}

static bool strike_out(const void *block)
{
    return ledger && block && sty_map_remove(ledger, block);
}

void sty_spare(void *block)
{
    strike_out(block);
}

void sty_out_of_memory(void)
{
    if (innermost_guard)
        longjmp(*innermost_guard, 1);
    fputs("error: out of memory\n", stderr);
    exit(1);
}

static uint64_t within_cap(uint64_t size, int resource)
{
    struct rlimit cap;
    return getrlimit(resource, &cap) == 0 && cap.rlim_cur < size ? cap.rlim_cur : size;
}

uint64_t sty_usable_memory(void)
{
    struct sysinfo machine;
    uint64_t size = sysinfo(&machine) == 0
                        ? ((uint64_t)machine.totalram + machine.totalswap) * machine.mem_unit
                        : UINT64_MAX;
    return within_cap(within_cap(size, RLIMIT_AS), RLIMIT_DATA);
}

size_t sty_fail_allocation(size_t nth)
{
    size_t left = failure_countdown;
    failure_countdown = nth;
    return left;
}

/* The size to ask the system for, which is never 0. */
static size_t request(size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > PTRDIFF_MAX)
        sty_out_of_memory();
    if (failure_countdown > 0 && --failure_countdown == 0)
        sty_out_of_memory();
    return total > 0 ? total : 1;
}

static void *granted(void *block)
{
    if (!block)
        sty_out_of_memory();
    return block;
}

void *sty_alloc(size_t size)
{
    return recorded(granted(malloc(request(1, size))), 0);
}

void *sty_alloc_zeroed(size_t count, size_t size)
{
    return recorded(granted(calloc(1, request(count, size))), 0);
}

void *sty_resize(void *block, size_t count, size_t size)
{
    size_t total = request(count, size);
    bool is_recorded = !block || strike_out(block);
    void *resized = granted(realloc(block, total));
    return is_recorded ? recorded(resized, 0) : resized;
}

void sty_free(void *block)
{
    strike_out(block);
    free(block);
}

char *sty_copy_text(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(sty_alloc(size), text, size);
}

char *sty_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        sty_out_of_memory();
    char *text = sty_alloc((size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

/* The leak checker sees only what malloc gives. */
static bool is_mapped(size_t size)
{
    return !STY_SANITIZED && size >= STY_HUGE_PAGE;
}

/* A huge page costs a fifth of what its small pages would, but must be aligned to its size. */
void *sty_pages_alloc(size_t size)
{
    if (!is_mapped(size))
        return sty_alloc(size);
    size_t page = (size_t)sysconf(_SC_PAGESIZE), span = (request(1, size) + page - 1) / page * page;
    char *start =
        mmap(NULL, span + STY_HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    size_t gap = (0 - (uintptr_t)granted(start == MAP_FAILED ? NULL : start)) % STY_HUGE_PAGE;
    if (gap > 0)
        munmap(start, gap);
    munmap(start + gap + span, STY_HUGE_PAGE - gap);
    madvise(start + gap, span, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
    madvise(start + gap, span, MADV_POPULATE_WRITE);
#endif
    return recorded(start + gap, size);
}

void sty_pages_free(void *block, size_t size)
{
    strike_out(block);
    if (is_mapped(size))
        munmap(block, size);
    else
        free(block);
}

void *sty_alloc_table(size_t count, size_t size)
{
    /* The compiler would turn malloc and memset back into calloc. */
    void *table = sty_resize(NULL, count, size);
    explicit_bzero(table, count * size);
    return table;
}
