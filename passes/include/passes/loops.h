/* Natural loops: a header, with the blocks that it dominates and that lead back to it. They are
 * found in the flow, so a loop made of jumps is one, and `do ... while (0)` is too. */
#ifndef SUIF_LOOPS_H
#define SUIF_LOOPS_H

#include <passes/flow.h>

#pragma GCC visibility push(default)

typedef struct suif_natural_loop {
    uint32_t header;
    uint32_t parent;      /* the loop around it, or SUIF_NONE */
    uint32_t depth;       /* 1 if there is none */
    suif_numbers blocks;  /* the header first; those of inner loops too */
    suif_numbers latches; /* the source of each edge back to the header */
} suif_natural_loop;

typedef struct suif_loop_forest {
    const suif_natural_loop *loops; /* each before those inside it */
    uint32_t loop_count;
    const uint32_t *innermost; /* for each block its loop, or SUIF_NONE */
    bool is_irreducible;       /* some cycle has several entries, and so is no natural loop */
} suif_loop_forest;

typedef struct suif_edge {
    uint32_t from, to;
} suif_edge;
typedef STY_VECTOR(suif_edge) suif_edges;

/* It lasts as the flow does. */
const suif_loop_forest *suif_loops_of(const suif_flow *flow);
/* Directly or in an inner loop. In constant time. */
bool suif_is_in_loop(const suif_loop_forest *forest, uint32_t loop, uint32_t block);
/* Appends the edges that leave the loop. */
void suif_collect_exits(const suif_flow *flow, uint32_t loop, suif_edges *into);

#pragma GCC visibility pop
#endif
