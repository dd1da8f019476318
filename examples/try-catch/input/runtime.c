/* What lowered programs call. Link it with them. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static _Thread_local void *innermost;
static _Thread_local int thrown;
static _Thread_local const volatile void *volatile pinned;

/* Returns the landing that was the innermost. */
void *try_enter(jmp_buf landing)
{
    void *outer = innermost;
    innermost = landing;
    return outer;
}

void try_leave(void **outer)
{
    innermost = *outer;
}

void try_pin(const volatile void *variable)
{
    pinned = variable;
}

int try_thrown(void)
{
    return thrown;
}

_Noreturn void try_throw(int value)
{
    if (!innermost) {
        fprintf(stderr, "uncaught exception %d\n", value);
        exit(EXIT_FAILURE);
    }
    thrown = value;
    longjmp(innermost, 1);
}
