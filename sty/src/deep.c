/* Deep recursion runs on a large mapping, whose pages cost nothing until they are touched. The
 * calling thread switches to it: a second thread would make every malloc slower. */
#include <sty/process.h>

#include "sanitizer.h"

#include <signal.h>
#include <sty/memory.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>

enum {
    /* 1 KB a level for 250,000 levels. The sanitizer's frames are several times as large. */
    FULL_STACK = (STY_SANITIZED ? 1024 : 256) << 20,
    SMALLEST_STACK = 8 << 20,
    FENCE = 256 << 10,
    SIGNAL_STACK = 128 << 10
};

typedef struct excursion {
    void (*work)(void *data);
    void *data;
    volatile bool started, finished;
} excursion;

/* What this thread is running on its deep stack, if anything. */
static _Thread_local excursion *current;

static void run_current(void)
{
    const void *home = NULL;
    size_t home_size = 0;
    STY_ENTER_STACK(NULL, &home, &home_size);
    current->finished = sty_guard(current->work, current->data);
    STY_LEAVE_STACK(NULL, home, home_size);
}

/* This avoids swapcontext, about which AddressSanitizer prints a warning. */
static void run_on(void *stack, size_t size)
{
    void *sanitizer_state = NULL;
    ucontext_t home, away;
    getcontext(&away);
    away.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
    away.uc_link = &home;
    makecontext(&away, run_current, 0);
    getcontext(&home);
    if (!current->started) {
        current->started = true;
        STY_LEAVE_STACK(&sanitizer_state, stack, size);
        setcontext(&away);
    }
    STY_ENTER_STACK(sanitizer_state, NULL, NULL);
}

/* Under a cap on memory, three quarters are left for data. */
static bool leaves_room(size_t size)
{
    struct rlimit space, data;
    return getrlimit(RLIMIT_AS, &space) == 0 && size <= space.rlim_cur / 4 &&
           getrlimit(RLIMIT_DATA, &data) == 0 && size <= data.rlim_cur / 4;
}

static void *map_stack(size_t *size)
{
    for (*size = FULL_STACK; *size >= SMALLEST_STACK; *size /= 2) {
        if (!leaves_room(*size))
            continue;
        void *stack = mmap(NULL, *size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANON | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (stack != MAP_FAILED) {
            mprotect(stack, FENCE, PROT_NONE);
            return stack;
        }
    }
    return NULL;
}

/* A handler that is to survive a stack overflow needs a stack of its own on every thread. */
static bool lend_signal_stack(void *room)
{
    struct sigaction action;
    stack_t present;
    return sigaction(SIGSEGV, NULL, &action) == 0 && (action.sa_flags & SA_ONSTACK) &&
           sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE) &&
           sigaltstack(&(stack_t){.ss_sp = room, .ss_size = SIGNAL_STACK}, NULL) == 0;
}

bool sty_run_deep(void (*work)(void *data), void *data)
{
    size_t size = 0;
    void *stack = current ? NULL : map_stack(&size);
    if (!stack)
        return sty_guard(work, data);
    excursion trip = {work, data, false, false};
    current = &trip;
    bool has_lent = lend_signal_stack((char *)stack + size - SIGNAL_STACK);
    run_on(stack, size - SIGNAL_STACK);
    if (has_lent)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    current = NULL;
    munmap(stack, size);
    return trip.finished;
}
