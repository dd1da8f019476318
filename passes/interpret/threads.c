/* Each thread of the program has a stack of frames apart from the host's. A thread finds its state
 * in a thread-local variable, since that is all that a signal handler or `longjmp` can go by. */
#include "machine.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FULL_STACK = 128 << 20,
    SMALLEST_STACK = 1 << 20,
    SIGNAL_STACK = 256 << 10,
    SHOWN_CALLERS = 4
};

static _Thread_local exec_thread *current;

static sty_position position_of(const exec_op *op)
{
    return op && op->source ? zot_position(op->source) : STY_NOWHERE;
}

_Noreturn void exec_fail(const char *format, ...)
{
    sty_therapist *doc = suif_run_therapist(current->machine->run);
    fflush(NULL);
    va_list arguments;
    va_start(arguments, format);
    sty_vreport(doc, STY_ERROR, position_of(current->op), format, arguments);
    va_end(arguments);
    const exec_frame *frame = current->frame;
    for (int i = 0; frame && frame->call && i < SHOWN_CALLERS; i++, frame = frame->caller)
        sty_note(doc, position_of(frame->call), "in a call of '%s' from here",
                 pyg_sto_name(pyg_definition_symbol(frame->procedure->definition)));
    _exit(1);
}

static void report_fault(int number, siginfo_t *information, void *context)
{
    (void)context;
    /* One that was sent, or that strikes a thread of native code, is not ours to explain. */
    if (!current || information->si_code <= 0) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    if (number == SIGFPE)
        exec_fail("arithmetic fault");
    exec_fail("invalid access to memory at 0x%zx", (size_t)information->si_addr);
}

static void end_thread(void *data)
{
    exec_thread *thread = data;
    current = NULL;
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    munmap(thread->stack, (size_t)(thread->end - thread->stack));
    for (sty_map_entry *each = NULL; (each = sty_map_next(&thread->statics, each));)
        sty_free(each->pointer);
    sty_map_release(&thread->statics);
    sty_free(thread);
}

void exec_start_threads(exec_machine *machine)
{
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&machine->lock, &recursive);
    pthread_key_create(&machine->thread_key, end_thread);
    exec_this_thread(machine);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE};
    struct sigaction handler = {.sa_sigaction = report_fault,
                                .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < STY_COUNT(faults); i++)
        sigaction(faults[i], &handler, NULL);
}

exec_thread *exec_this_thread(exec_machine *machine)
{
    if (current)
        return current;
    exec_thread *thread = current = sty_alloc_zeroed(1, sizeof *thread);
    thread->machine = machine;
    for (size_t size = FULL_STACK; !thread->stack; size /= 2) {
        if (size < SMALLEST_STACK)
            exec_fail("out of memory for a stack");
        char *stack =
            mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
        if (stack != MAP_FAILED)
            thread->stack = stack, thread->end = stack + size;
    }
    thread->top = thread->stack + SIGNAL_STACK;
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = thread->stack, .ss_size = SIGNAL_STACK}, NULL);
    pthread_setspecific(machine->thread_key, thread);
    return thread;
}

char *exec_reserve(exec_thread *thread, size_t size, size_t alignment)
{
    char *start = thread->top + (-(uintptr_t)thread->top & (alignment - 1));
    if (start > thread->end || size > (size_t)(thread->end - start))
        exec_fail("stack overflow");
    thread->top = start + size;
    /* A signal handler puts its frames above the top. */
    atomic_signal_fence(memory_order_seq_cst);
    return start;
}
