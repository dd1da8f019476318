/* The host's libraries, with stand-ins for what they lack or what would not work on our frames. */
#include "machine.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* What a program's `jmp_buf` holds. The buffer of `__builtin_setjmp` has room for all but the mask.
 */
typedef struct jump_buffer {
    exec_frame *frame;
    const exec_op *op;
    uint64_t has_mask;
    sigset_t mask;
} jump_buffer;
_Static_assert(sizeof(jump_buffer) <= sizeof(jmp_buf), "a program's buffer must hold ours");

/* The operands are the buffer, and whether to save the signal mask. */
void exec_setjmp(exec_frame *frame, const exec_action *action)
{
    jump_buffer *buffer = exec_get_pointer(frame, action->operands[0]);
    buffer->frame = frame;
    buffer->op = frame->thread->op;
    buffer->has_mask = exec_get(frame, action->operands[1]);
    if (buffer->has_mask)
        pthread_sigmask(SIG_SETMASK, NULL, &buffer->mask);
    exec_put(frame, action->result, 0);
}

static _Noreturn void jump_back(const jump_buffer *buffer, int value)
{
    const exec_action *action = buffer->op->data;
    if (buffer->has_mask)
        pthread_sigmask(SIG_SETMASK, &buffer->mask, NULL);
    exec_put(buffer->frame, action->result, value ? (uint64_t)value : 1);
    exec_land(buffer->frame, buffer->op + 1);
}

static _Noreturn void refuse_context(void)
{
    exec_fail("cannot switch between contexts");
}

/* The host's `_start` would run the interpreter's `main`, not the program's. */
static _Noreturn void refuse_restart(void)
{
    exec_fail("cannot run '_start', the start-up code of a compiled program");
}

/* The child's thread has a new identity, so it could not take or give back the parent's lock. */
static pid_t fork_safely(void)
{
    exec_machine *machine = exec_this_thread(NULL)->machine;
    pthread_mutex_lock(&machine->lock);
    pid_t child = fork();
    if (child == 0)
        machine->lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    else
        pthread_mutex_unlock(&machine->lock);
    return child;
}

void *exec_find_in_library(const char *name)
{
    static const struct {
        const char *name;
        void (*function)(void);
    } stand_ins[] = {
        {"longjmp", FFI_FN(jump_back)},
        {"_longjmp", FFI_FN(jump_back)},
        {"siglongjmp", FFI_FN(jump_back)},
        {"__longjmp_chk", FFI_FN(jump_back)},
        {"getcontext", refuse_context},
        {"swapcontext", refuse_context},
        {"_start", refuse_restart},
        {"fork", FFI_FN(fork_safely)},
        {"vfork", FFI_FN(fork_safely)},
        /* glibc has these in its static part alone. */
        {"atexit", FFI_FN(atexit)},
        {"at_quick_exit", FFI_FN(at_quick_exit)},
        {"pthread_atfork", FFI_FN(pthread_atfork)},
    };
    for (size_t i = 0; i < STY_COUNT(stand_ins); i++)
        if (strcmp(stand_ins[i].name, name) == 0)
            return (void *)stand_ins[i].function;
    return dlsym(RTLD_DEFAULT, name);
}
