/* Solving the constraints by inclusion, and what is kept of the solution.
 *
 * Every budget is met in one way: what cannot be afforded escapes, and PT_OUTSIDE stands for it. */
#ifndef POINTS_TO_SOLVER_H
#define POINTS_TO_SOLVER_H

#include "constraints.h"

/* The bytes of an object from `offset` to before `offset + width`, and those any multiple of
 * `stride` away. Regions 0 and 1 are all of PT_OUTSIDE and of PT_EVERYTHING. */
typedef struct pt_region {
    int64_t offset, stride, width;
    uint32_t object, next;
    /* Two sets: what is stored into it, then what a load from it gives. 0 for none yet. */
    uint32_t contents;
} pt_region;

typedef struct pt_set {
    uint32_t *regions;
    uint32_t first_use;
    uint8_t count, passed; /* the first `passed` have been sent to its uses */
    bool is_pending, has_outside;
    bool is_full; /* what is added escapes */
} pt_set;

/* The sets that no procedure owns. */
enum { PT_ESCAPED_SET, PT_OUTSIDE_SET };

typedef struct pt_use {
    const pt_constraint *constraint; /* NULL for a copy */
    uint32_t target;                 /* the set of a copy, or the constraint's context */
    uint32_t next;
} pt_use;

typedef struct pt_callee {
    uint32_t call;
    uint32_t context; /* 0 for code outside the program */
    unsigned conduct; /* of that code */
} pt_callee;

typedef struct pt_totals {
    suif_numbers reads, writes; /* regions */
    unsigned conduct;
    const zot_object *culprit;
} pt_totals;

/* One copy of a procedure. Context 0 is the outside, which calls what has escaped. */
typedef struct pt_context {
    pt_procedure *procedure;
    uint32_t caller; /* 0 if it is shared */
    uint32_t first_set, first_object;
    bool is_dead; /* nothing that runs calls it */
    STY_VECTOR(pt_callee) callees;
    uint32_t component; /* this and the next are set with the totals */
    bool is_recursive;
} pt_context;

/* One region that is touched in one context, or in all if that is 0. */
typedef struct pt_touch {
    uint32_t context, region;
    pt_basis basis;
} pt_touch;
typedef STY_VECTOR(pt_touch) pt_touches;

struct suif_places {
    const pt_procedure *procedure; /* of all the contexts; NULL if there are none or several */
    uint32_t count;
    pt_touch touches[]; /* ascending */
};

struct suif_points_to {
    pt_program program;
    STY_VECTOR(pt_region) regions;
    STY_VECTOR(pt_set) sets;
    STY_VECTOR(pt_use) uses;
    STY_VECTOR(pt_context) contexts;
    suif_number_vector pending_sets, pending_escapes;
    uint32_t started_count; /* of contexts, whose constraints have been added */
    size_t steps, cloned_size;
    bool is_open, is_past_live_code, knows_stored;
    pt_totals *totals; /* by component, on demand */
    pt_touches gathered;
    sty_map variables; /* places, by symbol */
};

/* regions.c */

void pt_begin_regions(suif_points_to *p);
uint32_t pt_start_of(suif_points_to *p, uint32_t object);
uint32_t pt_shift_region(suif_points_to *p, uint32_t region, pt_shift shift);
bool pt_regions_overlap(const suif_points_to *p, uint32_t a, uint32_t b);

/* solver.c */

uint32_t pt_new_sets(suif_points_to *p, uint32_t count);
void pt_include(suif_points_to *p, uint32_t number, uint32_t region);
void pt_connect(suif_points_to *p, uint32_t from, uint32_t to);
void pt_let_escape(suif_points_to *p, uint32_t object);
bool pt_is_exhausted(const suif_points_to *p);
/* Runs until nothing changes. */
void pt_settle(suif_points_to *p);

/* contexts.c */

void pt_solve(suif_points_to *p);
/* Of the object of that number. */
void pt_resolve_call(suif_points_to *p, uint32_t caller, const pt_constraint *call,
                     uint32_t number);
/* Lets code outside the program call the procedure. */
void pt_call_from_outside(suif_points_to *p, pt_procedure *procedure);
/* Whether answers about its procedure count the context. */
bool pt_is_relevant(const suif_points_to *p, uint32_t context);

/* places.c */

void pt_gather(suif_points_to *p, pt_touches *into, uint32_t context, pt_node address,
               int64_t size);
/* Leaves `touches` empty. */
const suif_places *pt_keep_places(suif_points_to *p, pt_touches *touches);
const suif_places *pt_all_places(suif_points_to *p);

#endif
