/* The order that the units of one copy of a loop must keep. */
#ifndef REORDER_TIES_H
#define REORDER_TIES_H

#include "nest.h"

enum { REORDER_PRECEDES = 1, REORDER_CARRIES = 2 };

typedef struct reorder_ties {
    const reorder_nest *nest;
    const suif_part *loop;
    uint32_t first, end;    /* the loop's nodes, itself too */
    const uint32_t *groups; /* SUIF_NONE for all but the units of this copy */
    uint8_t *arcs;          /* owned; from each node of the nest to each */
    /* For the remark. Each may be NULL. */
    const suif_dependence *backward, *carried;
    const zot_object *shared;
} reorder_ties;

static inline uint8_t *reorder_arc(const reorder_ties *ties, uint32_t from, uint32_t to)
{
    return &ties->arcs[from * ties->nest->nodes.count + to];
}

/* Fills in the rest, given the members up to `groups`. */
void reorder_find_ties(reorder_ties *ties, const suif_dependence_graph *graph);

#endif
