/* Other programs, started without a shell, and deep recursion. */
#ifndef STY_PROCESS_H
#define STY_PROCESS_H

#include <sty/ion.h>
#include <sty/therapist.h>

#pragma GCC visibility push(default)

typedef struct sty_command {
    const char *const *arguments; /* ended by NULL; the first is looked up in PATH */
    const char *input;            /* its standard input, or NULL for ours */
    size_t input_size;
    sty_ion *output, *errors; /* where its output and errors go, or NULL for ours */
    void *reserved[4];        /* for later members: leave it zero */
} sty_command;

/* Runs the command to its end and returns its exit status, or 128 plus the signal that ended it.
 * Returns -1, with a report, if it could not be started. */
int sty_run_command(sty_therapist *doc, const sty_command *command);

/* Runs `work` under a sty_guard, on a stack large enough for recursion on the deepest IR. Calls
 * nest at no cost. False if memory ran out. */
bool sty_run_deep(void (*work)(void *data), void *data);

#pragma GCC visibility pop
#endif
