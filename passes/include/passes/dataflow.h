/* One solver for dataflow problems over the blocks of a flow, and two problems solved with it.
 *
 * A solution holds a fact for every block, so sets of variables cost variables times blocks. Where
 * that is too much, see <passes/chains.h>. */
#ifndef SUIF_DATAFLOW_H
#define SUIF_DATAFLOW_H

#include <passes/flow.h>
#include <sty/bitset.h>

#pragma GCC visibility push(default)

/* The lattice must have no infinite chain, and `transfer` must be monotone. */
typedef struct suif_dataflow {
    bool is_backward;
    size_t fact_size;
    void *data; /* given to each function */
    /* Turns zeroed bytes into the fact that knows of no path yet; or into the one that holds at the
     * boundary, which is the entry, or going backward the exit. May be NULL. */
    void (*start)(void *data, void *fact, bool is_boundary);
    /* Makes `into` hold for the paths of `from` too. Returns whether it changed. */
    bool (*merge)(void *data, void *into, const void *from);
    /* Overwrites `output` with what `input` becomes through the block. */
    void (*transfer)(void *data, uint32_t block, const void *input, void *output);
    void *reserved[4]; /* for later members: leave it zero */
} suif_dataflow;

/* Arrays of facts by block, at its start and at its end, whichever way the problem goes. Blocks
 * that the entry does not reach take no part. */
typedef struct suif_solution {
    void *before, *after;
} suif_solution;

/* The arrays are the pool's. What the facts themselves own is the caller's. */
suif_solution suif_solve(const suif_flow *flow, const suif_dataflow *problem, sty_pool *pool);

/* A problem whose facts are sets of the numbers below `size`. */
typedef struct suif_set_problem {
    bool is_backward;
    bool needs_all_paths; /* sets are intersected where paths meet, not united */
    uint32_t size;
    const sty_bitset *boundary; /* NULL is empty */
    void *data;
    /* Changes the set as the block does. It adds no number from `size` up. */
    void (*transfer)(void *data, uint32_t block, sty_bitset *set);
    void *reserved[4]; /* for later members: leave it zero */
} suif_set_problem;

typedef struct suif_sets {
    const sty_bitset *before, *after; /* by block */
} suif_sets;

/* All of the result is the pool's. */
suif_sets suif_solve_sets(const suif_flow *flow, const suif_set_problem *problem, sty_pool *pool);

/* The variables whose values may yet be read. SUIF_MEMORY is live at the exit. It lasts as the flow
 * does. */
const suif_sets *suif_liveness_of(const suif_flow *flow);
/* Turns the variables that are live after a step into those that are live before it. */
void suif_step_back(const suif_flow *flow, uint32_t step, sty_bitset *live);

/* The definitions that may still hold. A SUIF_MAY_WRITE ends no other. */
typedef struct suif_reaching {
    suif_sets sets;
    /* Those of variable V are from first[V], which is its value at entry, to before first[V + 1].
     */
    const uint32_t *first;
    const uint32_t *accesses; /* for each definition its write, or SUIF_NONE */
} suif_reaching;

/* It lasts as the flow does. */
const suif_reaching *suif_reaching_of(const suif_flow *flow);

#pragma GCC visibility pop
#endif
