/* An edge into a join puts it in the frontier of the edge's source, and of that node's ancestors up
 * to a stop: the join's dominator, or where the path from an earlier edge is met. So the frontier
 * of a node is given, without repeats, by the edges from its subtree that stop above it. Those are
 * a range of the edges, which a tree of ranges searches. */
#include "frontiers.h"

static void find_leaps(flow_frontiers *all)
{
    const uint32_t *level = all->tree->level;
    all->leap[0] = 0;
    for (uint32_t node = 1; node < all->tree->count; node++) {
        uint32_t parent = all->tree->parent[node], once = all->leap[parent],
                 twice = all->leap[once];
        all->leap[node] =
            level[parent] - level[once] == level[once] - level[twice] ? twice : parent;
    }
}

uint32_t flow_common_dominator(const flow_frontiers *all, uint32_t a, uint32_t b)
{
    while (!flow_covers(all->tree, a, b))
        a = flow_covers(all->tree, all->leap[a], b) ? all->tree->parent[a] : all->leap[a];
    return a;
}

/* In the order of their sources. */
static flow_pairs list_edges(flow_frontiers *all, const suif_flow *flow, sty_pool *pool)
{
    const flow_tree *tree = all->tree;
    uint32_t *earlier = flow_copy(pool, tree->parent, tree->count * sizeof *earlier);
    flow_pairs edges = {0};
    for (uint32_t node = 0; node < tree->count; node++) {
        all->first_edge[node] = (uint32_t)edges.count;
        suif_numbers successors = flow->blocks[tree->block_of[node]].successors;
        for (uint32_t i = 0; i < successors.count; i++) {
            uint32_t target = tree->node_of[successors.items[i]];
            uint32_t stop = flow_common_dominator(all, earlier[target], node);
            earlier[target] = node;
            if (stop != node)
                STY_PUSH(&edges, (flow_pair){target, tree->level[stop]});
        }
    }
    all->first_edge[tree->count] = (uint32_t)edges.count;
    return edges;
}

flow_frontiers flow_prepare_frontiers(const suif_flow *flow, sty_pool *pool)
{
    const flow_tree *tree = flow_tree_of(flow);
    flow_frontiers all = {.tree = tree,
                          .leap = FLOW_NEW(pool, uint32_t, tree->count),
                          .first_edge = FLOW_NEW(pool, uint32_t, tree->count + 1),
                          .width = 1};
    find_leaps(&all);
    flow_pairs edges = list_edges(&all, flow, pool);
    while (all.width < edges.count)
        all.width *= 2;
    all.edges = FLOW_KEEP(pool, &edges);
    all.stops = flow_nones(pool, 2 * (size_t)all.width);
    all.taken = (suif_number_vector){FLOW_NEW(pool, uint32_t, edges.count), 0, edges.count};
    for (uint32_t i = 0; i < edges.count; i++)
        edges.items[i] = (flow_pair){tree->level[edges.items[i].key], i};
    all.by_level = flow_group(pool, &edges, tree->count);
    all.floor = tree->count - 1;
    STY_RELEASE(&edges);
    return all;
}

static void set_stop(flow_frontiers *all, uint32_t edge, uint32_t stop)
{
    for (size_t at = (size_t)all->width + edge; at > 0 && all->stops[at] != stop; at /= 2) {
        all->stops[at] = stop;
        if (all->stops[at ^ 1] < stop)
            stop = all->stops[at ^ 1];
    }
}

static void admit_edges(flow_frontiers *all, const uint32_t *edges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        set_stop(all, edges[i], all->edges[edges[i]].value);
}

static void take_edges(flow_frontiers *all, size_t at, uint32_t level, suif_number_vector *nodes)
{
    if (all->stops[at] >= level)
        return;
    if (at < all->width) {
        take_edges(all, 2 * at, level, nodes);
        take_edges(all, 2 * at + 1, level, nodes);
        return;
    }
    uint32_t edge = (uint32_t)(at - all->width);
    STY_PUSH(nodes, all->edges[edge].key);
    all->taken.items[all->taken.count++] = edge;
    set_stop(all, edge, SUIF_NONE);
}

void flow_add_frontier(flow_frontiers *all, suif_number_vector *nodes, uint32_t floor)
{
    for (; all->floor > floor; all->floor--)
        admit_edges(all, all->by_level[all->floor].items, all->by_level[all->floor].count);
    for (size_t i = 0; i < nodes->count; i++) {
        uint32_t node = nodes->items[i], level = all->tree->level[node];
        size_t low = (size_t)all->width + all->first_edge[node];
        size_t high = (size_t)all->width + all->first_edge[all->tree->last[node] + 1];
        for (; level > floor && low < high; low /= 2, high /= 2) {
            if (low % 2)
                take_edges(all, low++, level, nodes);
            if (high % 2)
                take_edges(all, --high, level, nodes);
        }
    }
    admit_edges(all, all->taken.items, all->taken.count);
    all->taken.count = 0;
}
