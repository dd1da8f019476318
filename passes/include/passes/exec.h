/* The interpreter. It is no sandbox: the program runs in the calling process, with its memory, its
 * files and its rights. */
#ifndef SUIF_EXEC_H
#define SUIF_EXEC_H

#include <passes/pipeline.h>

#pragma GCC visibility push(default)

/* Lists end in NULL. */
typedef struct suif_execution {
    const char *const *arguments; /* for `main`, from the program's name on */
    const char *const *libraries; /* shared objects to call, besides the C library; may be NULL */
    bool traces;                  /* each step is told on standard error */
    uint64_t max_steps;           /* 0 for no bound */
    void *reserved[4];            /* for later members: leave it zero */
} suif_execution;

/* Reads the pipeline's input, runs its passes, and gives the process over to the program. As with
 * execve, it returns only if the program cannot be started, and then with a report. The process
 * ends as the program does, or with a report and status 1 at what cannot be run. */
void suif_exec(suif_pipeline *pipeline, const suif_execution *execution);

#pragma GCC visibility pop
#endif
