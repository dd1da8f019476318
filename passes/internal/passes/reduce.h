/* The reducer: it shrinks a program for as long as a script accepts it. */
#ifndef SUIF_REDUCE_H
#define SUIF_REDUCE_H

#include <passes/pipeline.h>

typedef struct suif_reduction {
    const char *script; /* run with one argument, a file of the input's kind; status 0 accepts it */
    double seconds;     /* for one run of it; 0 lets its first run decide */
} suif_reduction;

/* Reads the plan's one input, and keeps the smallest program that the script has accepted in the
 * plan's output. Progress goes to standard error. It forks, so no other thread may be running. A
 * signal that ends programs takes effect once the temporary files are gone. False, with a report,
 * on failure. */
bool suif_reduce(suif_session *session, const suif_plan *plan, const suif_reduction *reduction);

#endif
