/* The inside of a flow view, which the analyses that are built on it share. */
#ifndef ANALYSIS_VIEW_H
#define ANALYSIS_VIEW_H

#include <passes/flow.h>
#include <sty/map.h>

enum { FLOW_ENTRY, FLOW_EXIT };

typedef struct flow_result {
    suif_flow_analysis *analysis;
    const void *result;
    struct flow_result *next;
} flow_result;

/* The dominator tree. Its nodes are numbered in preorder, so a subtree is a range. */
typedef struct flow_tree {
    uint32_t count;
    uint32_t *node_of;  /* by block; SUIF_NONE if it is not reached */
    uint32_t *block_of; /* these are by node */
    uint32_t *parent, *last, *level;
    suif_numbers *children; /* by block */
} flow_tree;

typedef struct flow_view {
    suif_flow flow;
    sty_pool *pool;
    sty_map symbols; /* twice the variable's number, plus 1 if its address is taken */
    /* Filled in on demand. */
    const flow_tree *tree;
    uint32_t *first_accesses; /* an open hash table */
    size_t first_access_mask;
    flow_result *results;
} flow_view;

static inline flow_view *flow_view_of(const suif_flow *flow)
{
    return (flow_view *)flow;
}

const flow_tree *flow_tree_of(const suif_flow *flow);

static inline bool flow_covers(const flow_tree *tree, uint32_t above, uint32_t below)
{
    return above <= below && below <= tree->last[above];
}

/* lists.c */

typedef struct flow_pair {
    uint32_t key, value;
} flow_pair;
typedef STY_VECTOR(flow_pair) flow_pairs;

#define FLOW_NEW(pool, type, count) ((type *)sty_pool_alloc(pool, ((count) + 1) * sizeof(type)))
#define FLOW_KEEP(pool, vector)                    \
    flow_copy(pool, (const void *)(vector)->items, \
              (vector)->count * sizeof(__typeof__(*(vector)->items)))

void *flow_copy(sty_pool *pool, const void *bytes, size_t size);
/* A copy that can only be searched. */
sty_map flow_keep_map(sty_pool *pool, const sty_map *map);
/* An array with every item SUIF_NONE. */
uint32_t *flow_nones(sty_pool *pool, size_t count);
/* For each key, its values in the order of the pairs. Leaves `pairs` empty for reuse. */
suif_numbers *flow_group(sty_pool *pool, flow_pairs *pairs, uint32_t key_count);
void flow_sort(suif_number_vector *numbers);

#endif
