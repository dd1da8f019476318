/* The strongly connected components of a call graph, by Tarjan's method, which finishes callees
 * first. The search keeps its own stack. */
#include "calls.h"

typedef struct search {
    suif_call_node *nodes;
    uint32_t *found_at, *lowest, *tried;
    uint32_t *path, *open, *finished;
    uint32_t found_count, path_count, open_count, finished_count, component_count;
} search;

static void discover(search *s, uint32_t node)
{
    s->found_at[node] = s->lowest[node] = s->found_count++;
    s->tried[node] = 0;
    s->nodes[node].component = SUIF_NONE;
    s->path[s->path_count++] = s->open[s->open_count++] = node;
}

static void close_component(search *s, uint32_t root)
{
    bool is_cycle = s->open[s->open_count - 1] != root;
    for (uint32_t member = SUIF_NONE; member != root;) {
        member = s->finished[s->finished_count++] = s->open[--s->open_count];
        s->nodes[member].component = s->component_count;
        s->nodes[member].is_recursive |= is_cycle;
    }
    s->component_count++;
}

/* An edge is passed once its callee has been searched. */
static void advance(search *s)
{
    uint32_t node = s->path[s->path_count - 1];
    if (s->tried[node] == s->nodes[node].callees.count) {
        s->path_count--;
        if (s->lowest[node] == s->found_at[node])
            close_component(s, node);
        return;
    }
    uint32_t callee = s->nodes[node].callees.items[s->tried[node]];
    if (s->found_at[callee] == SUIF_NONE) {
        discover(s, callee);
        return;
    }
    s->tried[node]++;
    s->nodes[node].is_recursive |= callee == node;
    if (s->nodes[callee].component == SUIF_NONE && s->lowest[callee] < s->lowest[node])
        s->lowest[node] = s->lowest[callee];
}

suif_numbers calls_find_components(suif_call_node *nodes, uint32_t count, sty_pool *pool)
{
    search s = {.nodes = nodes,
                .found_at = flow_nones(pool, count),
                .lowest = FLOW_NEW(pool, uint32_t, count),
                .tried = FLOW_NEW(pool, uint32_t, count),
                .path = FLOW_NEW(pool, uint32_t, count),
                .open = FLOW_NEW(pool, uint32_t, count),
                .finished = FLOW_NEW(pool, uint32_t, count)};
    for (uint32_t node = 0; node < count; node++) {
        if (s.found_at[node] == SUIF_NONE)
            discover(&s, node);
        while (s.path_count > 0)
            advance(&s);
    }
    return (suif_numbers){s.finished, count};
}
