/* Iterated dominance frontiers, at a cost near the size of the answer. The frontiers themselves,
 * which can be quadratic, are never stored. All numbers are nodes of the dominator tree. */
#ifndef ANALYSIS_FRONTIERS_H
#define ANALYSIS_FRONTIERS_H

#include "view.h"

typedef struct flow_span {
    uint32_t least_stop, greatest_level;
} flow_span;

typedef struct flow_frontiers {
    const flow_tree *tree;
    uint32_t *leap; /* for each node an ancestor, so that any ancestor is a few leaps away */
    uint32_t *first_edge, *targets;
    flow_span *spans; /* a binary heap of ranges of edges, whose leaves start at `width` */
    uint32_t width;
    flow_pairs taken; /* leaves that the current search has used up, with their stops */
} flow_frontiers;

/* Its memory is the pool's. */
flow_frontiers flow_prepare_frontiers(const suif_flow *flow, sty_pool *pool);
uint32_t flow_common_dominator(const flow_frontiers *all, uint32_t a, uint32_t b);
/* Appends the iterated frontier of the nodes, as far as it is deeper than `floor`. A node may come
 * more than once. */
void flow_add_frontier(flow_frontiers *all, suif_number_vector *nodes, uint32_t floor);

#endif
