/* What storage each access may touch, and what each call may do, over the whole program.
 *
 * Code outside the file set may call what has external linkage with any arguments, unless the set
 * has a `main` and is closed. No assumption is made from the types of accesses. */
#ifndef SUIF_POINTS_TO_H
#define SUIF_POINTS_TO_H

#include <passes/pass.h>

#pragma GCC visibility push(default)

typedef struct suif_points_to suif_points_to;
/* An immutable set of storage, as one procedure sees it. NULL is the empty set. */
typedef struct suif_places suif_places;

/* Needs every body loaded. The caller frees the result, which owns all that it gives, and describes
 * the program as it was. */
suif_points_to *suif_points_to_new(suif_run *run);
void suif_points_to_free(suif_points_to *points_to);

/* What an access touches. It is a load or store, an lvalue of a dialect, or a `load_variable`. */
const suif_places *suif_places_of(suif_points_to *points_to, const zot_object *access);
/* What a pointer that the instruction gives may point into. */
const suif_places *suif_places_behind(suif_points_to *points_to, const zot_object *pointer);
const suif_places *suif_places_of_variable(suif_points_to *points_to, const zot_object *variable);
const suif_places *suif_places_unite(suif_points_to *points_to, const suif_places *a,
                                     const suif_places *b);
/* Whether the two may share a byte in one call of their procedure. It honours `restrict`, and so
 * holds only if one of them is written. */
bool suif_may_overlap(suif_points_to *points_to, const suif_places *a, const suif_places *b);
void suif_print_places(const suif_points_to *points_to, const suif_places *places, sty_ion *out);

/* Whether code that the file set lacks may reach the variable. */
bool suif_is_seen_outside(suif_points_to *points_to, const zot_object *variable);
/* Whether it is seen outside, or its address may get into memory or into a result, rather than only
 * into tracked variables and arguments. */
bool suif_is_address_stored(suif_points_to *points_to, const zot_object *variable);

typedef enum suif_conduct {
    SUIF_DOES_IO = 1,      /* or has other hidden state, as `rand` and `malloc` do */
    SUIF_MAY_LEAVE = 2,    /* by `exit`, `abort`, `longjmp` or the like */
    SUIF_KNOWS_THREAD = 4, /* thread-local storage, the floating-point environment, OpenMP */
    SUIF_IS_VOLATILE = 8,  /* volatile or atomic accesses, assembly */
    SUIF_IS_UNKNOWN = 16   /* it reaches code that is neither in the program nor in the table */
} suif_conduct;

/* The callee's own automatic storage is left out. */
typedef struct suif_summary {
    const suif_places *reads, *writes;
    unsigned conduct;
    const zot_object
        *culprit; /* the call or access, however deep, that is first to blame for that */
} suif_summary;

/* In the caller's terms. Also for a builtin, and a variable's cleanup. */
suif_summary suif_summary_of_call(suif_points_to *points_to, const zot_object *call);
suif_summary suif_summary_of_procedure(suif_points_to *points_to, const zot_object *procedure);

/* Whether the program reads or sets rounding modes or exception flags. Each thread has its own, so
 * floating-point arithmetic must then stay on its thread. */
bool suif_uses_float_environment(const suif_points_to *points_to);

#pragma GCC visibility pop
#endif
