/* What the parts of omp-to-threads share. */
#ifndef THREADS_THREADS_H
#define THREADS_THREADS_H

#include <passes/rewrite.h>
#include <pyg/program.h>
#include <pyg/scope.h>
#include <suif/build.h>
#include <suif/c_classes.h>
#include <suif/openmp.h>
#include <zot/clone.h>

/* The schedules, as the runtime numbers them. */
enum { THREADS_STATIC, THREADS_DYNAMIC, THREADS_GUIDED, THREADS_RUNTIME };

/* A thread's own copy of a variable. */
typedef struct threads_copy {
    zot_object *original, *copy;
    bool is_first, is_last;
    const zot_object *reduction; /* the clause, or NULL */
    /* For the reduction of an array: the copy's elements, their number, and the original's. */
    zot_object *elements, *count, *targets;
} threads_copy;

/* A construct that is being rewritten. After a failure, the functions that write do nothing. */
typedef struct threads_construct {
    suif_run *run;
    zot_object *file_set;
    const zot_object *directive;
    zot_object *statement; /* what the directive applies to, which has left its place */
    zot_object *block;     /* the scope that new code is appended to */
    STY_VECTOR(threads_copy) copies;
    bool is_combined; /* with `parallel` */
    bool has_failed;
} threads_construct;

/* A parallel region that has yet to become a procedure. */
typedef struct threads_region {
    zot_object *statement;
    zot_object *size; /* the variable that holds the size of its team, or NULL */
} threads_region;

typedef STY_VECTOR(threads_region) threads_regions;

/* check.c */

/* Reports each thing in an item of a file that cannot be lowered, and is then false. */
bool threads_check(suif_run *run, const zot_object *item);
/* The object's first directive of that kind, or NULL. */
zot_object *threads_directive(const zot_object *carrier, suif_omp_directive_kind_kind kind);
/* What a `break` or `continue` belongs to, or the `switch` of a `case`. */
const zot_object *threads_jump_owner(const zot_object *jump);

/* write.c */

/* Reports an error at the construct, and fails it. */
void threads_refuse(threads_construct *job, const char *why);
/* An empty scope with no owner. */
zot_object *threads_new_block(const threads_construct *job);
void threads_append(threads_construct *job, zot_object *statement);
/* These read a snippet, whose text is formatted as by printf. */
void threads_emit(threads_construct *job, zot_object *const *holes, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
zot_object *threads_expression(threads_construct *job, zot_object *const *holes, const char *format,
                               ...) __attribute__((format(printf, 3, 4)));
/* Declares a variable, and returns it. The value is a hole, or NULL. */
zot_object *threads_declare(threads_construct *job, const char *name, zot_object *type,
                            zot_object *value);
bool threads_mentions(const zot_object *code, const zot_object *variable);

/* data.c */

/* Gives each thread a copy of the variable, unless it has one. The result is borrowed. */
threads_copy *threads_add_copy(threads_construct *job, zot_object *variable);
/* Declares and starts the copies of the clauses and those added, and puts them into `body`. */
void threads_open_copies(threads_construct *job, zot_object *body, bool needs_barrier);
/* Gives the last values and the reductions to the originals. */
void threads_close_copies(threads_construct *job);
/* Copies the variables of such clauses from the thread in which the variable `is_source` is true,
 * or with NULL from the master. */
void threads_broadcast(threads_construct *job, suif_omp_clause_kind_kind kind,
                       zot_object *is_source);

/* reduction.c */

void threads_open_reduction(threads_construct *job, threads_copy *copy, const zot_object *item,
                            zot_object *body);
void threads_combine(threads_construct *job, const threads_copy *copy);

/* loop.c and atomic.c */

void threads_lower_loop(threads_construct *job);
void threads_lower_atomic(threads_construct *job);

/* constructs.c */

/* Lowers a directive in place, once those inside its statement are. Adds any region. */
bool threads_lower(suif_run *run, zot_object *directive, threads_regions *regions);

/* regions.c */

/* Outlines the regions of the procedure, and has teams run them. */
bool threads_outline(suif_run *run, zot_object *procedure, const threads_regions *regions);

/* runtime.c */

/* Adds the runtime to the file, ahead of all else, unless the program has it. */
bool threads_add_runtime(suif_run *run, zot_object *file);
/* The function of OpenMP's library that the object names, or NULL. */
const zot_object *threads_function_named_by(const zot_object *object);
/* What stands for such a function in the runtime, less the prefix; NULL if nothing does. */
const char *threads_counterpart(const zot_object *function);
/* Makes an object that names such a function name its counterpart. */
bool threads_redirect(suif_run *run, zot_object *use);

#endif
