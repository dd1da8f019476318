/* Iterated dominance frontiers, at a cost near the size of the answer. The frontiers themselves,
 * which can be quadratic, are never stored. All numbers are nodes of the dominator tree. */
#ifndef ANALYSIS_FRONTIERS_H
#define ANALYSIS_FRONTIERS_H

#include "view.h"

typedef struct flow_frontiers {
    const flow_tree *tree;
    uint32_t *leap; /* for each node an ancestor, so that any ancestor is a few leaps away */
    uint32_t *first_edge;
    flow_pair *edges;             /* each its target and the level of its stop */
    const suif_numbers *by_level; /* edges, by the level of their targets */
    uint32_t floor;               /* only edges to deeper levels are in `stops` */
    uint32_t *stops; /* a binary heap of the least in each range; its leaves start at `width` */
    uint32_t width;
    suif_number_vector taken; /* edges that the current search has used up */
} flow_frontiers;

/* Its memory is the pool's. */
flow_frontiers flow_prepare_frontiers(const suif_flow *flow, sty_pool *pool);
uint32_t flow_common_dominator(const flow_frontiers *all, uint32_t a, uint32_t b);
/* Appends the iterated frontier of the nodes, as far as it is deeper than `floor`. A node may come
 * more than once. The floor must be no deeper than in the call before. */
void flow_add_frontier(flow_frontiers *all, suif_number_vector *nodes, uint32_t floor);

#endif
