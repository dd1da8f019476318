/* Dominators, by the simple method of Lengauer and Tarjan, which is near linear on any graph.
 * Here a vertex is a block's number in the preorder of a depth-first search. */
#include "view.h"

typedef struct search {
    const suif_flow *flow;
    uint32_t count;
    uint32_t *vertex_of, *block_of;
    uint32_t *parent, *semi, *dominator;
    uint32_t *ancestor, *best; /* the forest of the vertices that are done */
    uint32_t *stack;
} search;

static void number_blocks(search *s, sty_pool *scratch)
{
    uint32_t *tried = FLOW_NEW(scratch, uint32_t, s->flow->order.count);
    s->vertex_of[FLOW_ENTRY] = s->block_of[0] = tried[0] = 0;
    s->parent[0] = SUIF_NONE;
    s->count = 1;
    for (uint32_t vertex = 0; vertex != SUIF_NONE;) {
        suif_numbers successors = s->flow->blocks[s->block_of[vertex]].successors;
        if (tried[vertex] == successors.count) {
            vertex = s->parent[vertex];
            continue;
        }
        uint32_t next = successors.items[tried[vertex]++];
        if (s->vertex_of[next] != SUIF_NONE)
            continue;
        s->parent[s->count] = vertex;
        vertex = s->vertex_of[next] = s->count++;
        s->block_of[vertex] = next;
        tried[vertex] = 0;
    }
}

/* The vertex of least semidominator on the way up the forest, whose path it shortens. */
static uint32_t least_above(search *s, uint32_t vertex)
{
    uint32_t depth = 0;
    for (uint32_t v = vertex;
         s->ancestor[v] != SUIF_NONE && s->ancestor[s->ancestor[v]] != SUIF_NONE;
         v = s->ancestor[v])
        s->stack[depth++] = v;
    while (depth > 0) {
        uint32_t v = s->stack[--depth], above = s->ancestor[v];
        if (s->semi[s->best[above]] < s->semi[s->best[v]])
            s->best[v] = s->best[above];
        s->ancestor[v] = s->ancestor[above];
    }
    return s->best[vertex];
}

static void find_dominators(search *s, sty_pool *scratch)
{
    uint32_t *waiting = flow_nones(scratch, s->count),
             *next = FLOW_NEW(scratch, uint32_t, s->count);
    for (uint32_t v = 0; v < s->count; v++)
        s->semi[v] = s->best[v] = v;
    for (uint32_t w = s->count - 1; w > 0; w--) {
        suif_numbers predecessors = s->flow->blocks[s->block_of[w]].predecessors;
        for (uint32_t i = 0; i < predecessors.count; i++) {
            uint32_t v = s->vertex_of[predecessors.items[i]];
            uint32_t semi = v == SUIF_NONE ? SUIF_NONE : s->semi[least_above(s, v)];
            if (semi < s->semi[w])
                s->semi[w] = semi;
        }
        next[w] = waiting[s->semi[w]];
        waiting[s->semi[w]] = w;
        uint32_t parent = s->ancestor[w] = s->parent[w];
        for (uint32_t v = waiting[parent]; v != SUIF_NONE; v = next[v]) {
            uint32_t least = least_above(s, v);
            s->dominator[v] = s->semi[least] < s->semi[v] ? least : parent;
        }
        waiting[parent] = SUIF_NONE;
    }
    for (uint32_t w = 1; w < s->count; w++)
        if (s->dominator[w] != s->semi[w])
            s->dominator[w] = s->dominator[s->dominator[w]];
}

/* Children are in reverse postorder, in which every block follows its dominator. */
static void number_tree(const search *s, flow_tree *tree, sty_pool *pool, sty_pool *scratch)
{
    uint32_t *size = FLOW_NEW(scratch, uint32_t, s->count);
    flow_pairs edges = {FLOW_NEW(scratch, flow_pair, s->count), 0, s->count};
    for (uint32_t v = 0; v < s->count; v++)
        size[v] = 1;
    for (uint32_t v = s->count - 1; v > 0; v--)
        size[s->dominator[v]] += size[v];
    tree->node_of[FLOW_ENTRY] = tree->block_of[0] = tree->last[0] = tree->level[0] = 0;
    tree->parent[0] = SUIF_NONE;
    for (uint32_t i = 1; i < s->count; i++) {
        uint32_t block = s->flow->order.items[i], vertex = s->vertex_of[block];
        uint32_t above = s->block_of[s->dominator[vertex]], parent = tree->node_of[above];
        uint32_t node = tree->node_of[block] = tree->last[parent] + 1;
        tree->last[parent] += size[vertex];
        tree->last[node] = node;
        tree->block_of[node] = block;
        tree->parent[node] = parent;
        tree->level[node] = tree->level[parent] + 1;
        edges.items[edges.count++] = (flow_pair){above, block};
    }
    tree->children = flow_group(pool, &edges, s->flow->block_count);
}

static const flow_tree *build_tree(const suif_flow *flow, sty_pool *pool)
{
    uint32_t count = flow->order.count;
    sty_pool scratch = {0};
    search s = {.flow = flow,
                .vertex_of = flow_nones(&scratch, flow->block_count),
                .block_of = FLOW_NEW(&scratch, uint32_t, count),
                .parent = FLOW_NEW(&scratch, uint32_t, count),
                .semi = FLOW_NEW(&scratch, uint32_t, count),
                .dominator = FLOW_NEW(&scratch, uint32_t, count),
                .ancestor = flow_nones(&scratch, count),
                .best = FLOW_NEW(&scratch, uint32_t, count),
                .stack = FLOW_NEW(&scratch, uint32_t, count)};
    flow_tree tree = {.count = count,
                      .node_of = flow_nones(pool, flow->block_count),
                      .block_of = FLOW_NEW(pool, uint32_t, count),
                      .parent = FLOW_NEW(pool, uint32_t, count),
                      .last = FLOW_NEW(pool, uint32_t, count),
                      .level = FLOW_NEW(pool, uint32_t, count)};
    number_blocks(&s, &scratch);
    find_dominators(&s, &scratch);
    number_tree(&s, &tree, pool, &scratch);
    sty_pool_release(&scratch);
    return flow_copy(pool, &tree, sizeof tree);
}

const flow_tree *flow_tree_of(const suif_flow *flow)
{
    flow_view *view = flow_view_of(flow);
    if (!view->tree)
        view->tree = build_tree(flow, view->pool);
    return view->tree;
}

uint32_t suif_dominator(const suif_flow *flow, uint32_t block)
{
    const flow_tree *tree = flow_tree_of(flow);
    uint32_t node = tree->node_of[block];
    return node == SUIF_NONE || node == 0 ? SUIF_NONE : tree->block_of[tree->parent[node]];
}

suif_numbers suif_dominated(const suif_flow *flow, uint32_t block)
{
    return flow_tree_of(flow)->children[block];
}

bool suif_dominates(const suif_flow *flow, uint32_t a, uint32_t b)
{
    const flow_tree *tree = flow_tree_of(flow);
    return a == b ||
           (tree->node_of[a] != SUIF_NONE && flow_covers(tree, tree->node_of[a], tree->node_of[b]));
}
