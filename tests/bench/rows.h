/* A benchmark row sets a job of ours beside the same job done by peers. */
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

#include <stdbool.h>
#include <stddef.h>

#define DUKTAPE "/usr/share/duktape/duktape.c"
#define PREPROCESS "gcc -E " DUKTAPE " -o duktape.i"
#define MAKE_SUIF "suif run duktape.i -o duktape.suif"
#define MAKE_BITCODE "clang-19 -w -O0 -c -emit-llvm " DUKTAPE " -o duktape.bc"

enum { MOST_PEERS = 4, MOST_STEPS = 8 };

/* A command is words between spaces, run without a shell in the benchmark's folder. */
typedef struct contender {
    const char *name;
    const char *command;
    const char *product; /* a file that the command writes, to measure its size instead of time */
    /* For a peer, the most that ours may be as a multiple of its figure; 0 for no target. */
    double target, memory_target;
} contender;

typedef struct row {
    const char *work;
    bool uses_wall_time; /* instead of CPU time */
    int rounds;          /* if fewer than usual, for slow work */
    const char *source;  /* the text of source.c, if the row needs one */
    /* If set, the file has this name instead, and holds that many copies, numbered at each `@`. */
    const char *source_name;
    int copies;
    /* Commands that make the inputs. One with an `@` is run for each copy. */
    const char *preparation[MOST_STEPS];
    /* If set, the row is measured once with each of these words in place of `{}` in its commands.
     */
    const char *const *variants;
    double time_limit; /* the most milliseconds that ours may take; 0 for no limit */
    contender ours, peers[MOST_PEERS];
} row;

/* fortran.c */
extern const char bench_fixed_form[], bench_free_form[];

/* The rows of one file. To add a benchmark, add a row. */
typedef struct subject {
    const row *rows;
    size_t count;
} subject;

extern const subject bench_core, bench_scaling, bench_tools;

#endif
