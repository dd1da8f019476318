/* Allen and Kennedy's method: the units of a loop are grouped by strongly connected component, in
 * topological order, and then the same is done to the loops inside each group. */
#include "ties.h"

#include <passes/remark.h>

/* Gives each unit its component, in `groups`, and returns how many there are. */
static uint32_t find_components(const reorder_ties *ties, uint32_t *groups)
{
    const reorder_node *nodes = ties->nest->nodes.items;
    STY_VECTOR(suif_dependence) edges = {0};
    STY_VECTOR(const suif_part *) units = {0};
    for (uint32_t from = ties->first; from < ties->end; from++) {
        if (groups[from] != SUIF_NONE)
            STY_PUSH(&units, nodes[from].statement);
        for (uint32_t to = ties->first; to < ties->end; to++)
            if (*reorder_arc(ties, from, to))
                STY_PUSH(&edges, (suif_dependence){.source = nodes[from].statement,
                                                   .sink = nodes[to].statement});
    }
    suif_dependence_graph graph = {ties->loop, edges.items, (uint32_t)edges.count, true};
    uint32_t *components = sty_alloc_zeroed(units.count, sizeof *components);
    uint32_t count =
        suif_order_components(&graph, units.items, (uint32_t)units.count, NULL, NULL, components);
    for (uint32_t node = ties->first, unit = 0; node < ties->end; node++)
        if (groups[node] != SUIF_NONE)
            groups[node] = components[unit++];
    sty_free(components);
    STY_RELEASE(&units);
    STY_RELEASE(&edges);
    return count;
}

/* Whether the loop would carry a dependence if it held the components from `first` to `last`. */
static bool is_serial(const reorder_ties *ties, uint32_t first, uint32_t last)
{
    const uint32_t *groups = ties->groups;
    for (uint32_t from = ties->first; from < ties->end; from++)
        for (uint32_t to = ties->first;
             groups[from] >= first && groups[from] <= last && to < ties->end; to++)
            if (groups[to] >= first && groups[to] <= last &&
                *reorder_arc(ties, from, to) & REORDER_CARRIES)
                return true;
    return false;
}

/* Joins neighbours that are both serial, or that are parallel even together. */
static uint32_t fuse(const reorder_ties *ties, uint32_t *groups, uint32_t component_count)
{
    uint32_t *fused = sty_alloc_zeroed(component_count, sizeof *fused), start = 0;
    for (uint32_t next = 1; next < component_count; next++) {
        bool joins = is_serial(ties, start, start) ? is_serial(ties, next, next)
                                                   : !is_serial(ties, start, next);
        fused[next] = fused[next - 1] + !joins;
        start = joins ? start : next;
    }
    for (uint32_t node = ties->first; node < ties->end; node++)
        if (groups[node] != SUIF_NONE)
            groups[node] = fused[groups[node]];
    uint32_t count = fused[component_count - 1] + 1;
    sty_free(fused);
    return count;
}

static char *explain(suif_run *run, const reorder_ties *ties, uint32_t component_count)
{
    sty_ion why = {0};
    const suif_dependence *edge = NULL;
    if (component_count > 1 && !is_serial(ties, 0, 0)) {
        sty_put(&why, "it is parallel as it stands");
    } else if (component_count > 1) {
        edge = ties->carried;
        sty_put(&why, edge ? "each of its parts is serial, as by " : "each of its parts is serial");
    } else if (ties->backward) {
        edge = ties->backward;
        sty_put(&why, "its statements form a cycle with ");
    } else if (ties->shared) {
        sty_print(&why, "its statements share '%s'", pyg_sto_name(ties->shared));
    } else {
        sty_put(&why, "its statements share an object that lasts for one iteration");
    }
    if (edge)
        reorder_describe_edge(run, edge, &why);
    char *text = sty_copy_text(sty_ion_text(&why));
    sty_ion_release(&why);
    return text;
}

/* Divides the units that `groups` has in group 0, and returns into how many. */
static uint32_t divide(reorder_nest *nest, suif_run *run, uint32_t number, uint32_t *groups)
{
    reorder_node *node = &nest->nodes.items[number];
    uint32_t unit_count = 0;
    for (uint32_t i = number; i < node->end; i++)
        unit_count += groups[i] != SUIF_NONE;
    const suif_dependence_graph *graph = unit_count > 1 ? suif_dependences_of(node->loop) : NULL;
    if (!graph || !graph->is_complete) {
        if (!node->why_whole)
            node->why_whole = sty_copy_text(graph ? "it has more dependences than the budget allows"
                                                  : "it has only one part that can be moved");
        return 1;
    }
    reorder_ties ties = {
        .nest = nest, .loop = node->loop, .first = number, .end = node->end, .groups = groups};
    reorder_find_ties(&ties, graph);
    uint32_t component_count = find_components(&ties, groups);
    uint32_t count = fuse(&ties, groups, component_count);
    if (count == 1 && !node->why_whole && suif_wants_remarks(run))
        node->why_whole = explain(run, &ties, component_count);
    sty_free(ties.arcs);
    return count;
}

/* For the copy of a loop that is in group `outer` of the loop around it, if there is one. */
static void plan_loop(reorder_nest *nest, suif_run *run, uint32_t number,
                      const uint32_t *outer_groups, uint32_t outer)
{
    const reorder_node *nodes = nest->nodes.items;
    uint32_t *groups = sty_alloc_zeroed(nest->nodes.count, sizeof *groups), end = nodes[number].end;
    for (uint32_t i = 0; i < nest->nodes.count; i++)
        if (i < number || i >= end || nodes[i].role != REORDER_UNIT ||
            (outer_groups && outer_groups[i] != outer))
            groups[i] = SUIF_NONE;
    uint32_t count = divide(nest, run, number, groups);
    nest->nodes.items[number].copies += count;
    STY_PUSH(&nest->splits, (reorder_split){count, groups});
    for (uint32_t group = 0; group < count; group++)
        for (uint32_t inner = number + 1;
             (inner = reorder_next_loop(nest, inner, end, groups, group)) < end;
             inner = nodes[inner].end)
            plan_loop(nest, run, inner, groups, group);
}

void reorder_plan(reorder_nest *nest, suif_run *run)
{
    plan_loop(nest, run, 0, NULL, 0);
}
