/* What one run of a command costs, with the programs that it starts. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include <sty/therapist.h>

typedef struct cost {
    double milliseconds; /* of CPU time, user and system */
    double wall_milliseconds;
    double megabytes; /* the peak of resident memory */
} cost;

/* Runs the words of `command`, discarding its standard output. The word "suif" in first place
 * stands for the program `suif`. False, with a report, unless it exits with status 0. */
bool bench_measure(sty_therapist *doc, const char *suif, const char *command, cost *result);

#endif
