/* Reading a graph, and pruning it in one sweep however many edges it has lost. */
#include "graph.h"

#include <zot/references.h>
#include <zot/walk.h>

uint32_t opt_node_number(const opt_graph *graph, const zot_object *node)
{
    const sty_map_entry *entry = node ? sty_map_find(&graph->numbers, node) : NULL;
    return entry ? (uint32_t)entry->number : SUIF_NONE;
}

static void add_edge(void *data, zot_object *target)
{
    opt_graph *graph = data;
    uint32_t number = opt_node_number(graph, target);
    if (number == SUIF_NONE)
        return;
    STY_PUSH(&graph->edges, number);
    graph->nodes.items[number].arrivals++;
}

static void add_phis(opt_graph *graph, zot_object *first)
{
    ZOT_EACH_IN_LIST (item, first)
        if (zot_id(item) == SUIF_PHI)
            STY_PUSH(&graph->phis, item);
        else if (zot_id(item) == SUIF_EVAL)
            add_phis(graph, suif_eval_instructions(item));
}

static void find_named_nodes(opt_graph *graph)
{
    uint32_t *mentions = sty_alloc_zeroed(graph->nodes.count + 1, sizeof *mentions);
    for (size_t i = 0; i < graph->phis.count; i++) {
        const zot_object *phi = graph->phis.items[i];
        for (size_t k = 0; k < suif_phi_predecessors_count(phi); k++) {
            uint32_t number = opt_node_number(graph, suif_phi_predecessors_at(phi, k));
            if (number != SUIF_NONE)
                mentions[number]++;
        }
    }
    for (size_t i = 0; i < graph->nodes.count; i++) {
        opt_node *node = &graph->nodes.items[i];
        node->is_named =
            zot_reference_count(node->object) >
            (size_t)node->arrivals + mentions[i] + (node->object == pyg_cfg_exit(graph->cfg));
    }
    sty_free(mentions);
}

opt_graph opt_read_graph(zot_object *cfg)
{
    opt_graph graph = {.cfg = cfg};
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg)) {
        sty_map_enter(&graph.numbers, node, NULL)->number = graph.nodes.count;
        STY_PUSH(&graph.nodes, (opt_node){.object = node, .arrivals = node == pyg_cfg_start(cfg)});
    }
    for (size_t i = 0; i < graph.nodes.count; i++) {
        opt_node *node = &graph.nodes.items[i];
        node->first_edge = (uint32_t)graph.edges.count;
        node->first_phi = (uint32_t)graph.phis.count;
        zot_each_reference(node->object, add_edge, &graph);
        add_phis(&graph, opt_first_item(pyg_cfg_node_body(node->object)));
        node->edge_count = (uint32_t)graph.edges.count - node->first_edge;
        node->phi_count = (uint32_t)graph.phis.count - node->first_phi;
    }
    find_named_nodes(&graph);
    return graph;
}

void opt_release_graph(opt_graph *graph)
{
    STY_RELEASE(&graph->nodes);
    STY_RELEASE(&graph->edges);
    STY_RELEASE(&graph->phis);
    sty_map_release(&graph->numbers);
}

zot_object *opt_make_jump_node(zot_object *node, zot_object *successor)
{
    zot_object *jump =
        suif_new_jump_cfgn(zot_context_of(node), zot_detach(pyg_cfg_node_body(node)));
    suif_jump_cfgn_set_successor(jump, successor);
    opt_copy_position(node, jump);
    opt_move_annotes(node, jump);
    zot_replace(node, jump);
    return jump;
}

static void mark_reached(const opt_graph *graph, uint32_t from, bool *is_live)
{
    opt_numbers pending = {0};
    is_live[from] = true;
    STY_PUSH(&pending, from);
    while (pending.count) {
        const opt_node *node = &graph->nodes.items[STY_POP(&pending)];
        for (uint32_t i = 0; i < node->edge_count; i++) {
            uint32_t successor = graph->edges.items[node->first_edge + i];
            if (!is_live[successor])
                STY_PUSH(&pending, successor);
            is_live[successor] = true;
        }
    }
    STY_RELEASE(&pending);
}

static bool can_discard_node(const opt_job *job, const opt_node *node)
{
    if (node->is_named || !zot_id(node->object))
        return false;
    ZOT_EACH_CHILD (part, node->object)
        if (!opt_can_discard(job, part))
            return false;
    return true;
}

/* `edges` holds, for each node, the edges that it has to the phi's node. */
static void prune_phi(const opt_graph *graph, zot_object *phi, uint32_t *edges)
{
    size_t count = 0, kept = 0;
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi)) {
        zot_object *predecessor = suif_phi_predecessors_at(phi, count++);
        uint32_t number = opt_node_number(graph, predecessor);
        if (number != SUIF_NONE && !edges[number]) {
            zot_discard(value);
            continue;
        }
        if (number != SUIF_NONE)
            edges[number]--;
        if (++kept != count)
            zot_set(phi, SUIF_PHI_PREDECESSORS_FIELD, kept - 1, (zot_brick){.object = predecessor});
    }
    while (count > kept)
        zot_remove(phi, SUIF_PHI_PREDECESSORS_FIELD, --count);
}

static void prune_phis(const opt_graph *graph, const bool *is_live)
{
    size_t count = graph->nodes.count;
    opt_numbers *sources = sty_alloc_zeroed(count, sizeof *sources);
    uint32_t *edges = sty_alloc_zeroed(count, sizeof *edges);
    for (uint32_t i = 0; i < count; i++) {
        const opt_node *node = &graph->nodes.items[i];
        for (uint32_t k = 0; is_live[i] && k < node->edge_count; k++) {
            uint32_t successor = graph->edges.items[node->first_edge + k];
            if (graph->nodes.items[successor].phi_count)
                STY_PUSH(&sources[successor], i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const opt_node *node = &graph->nodes.items[i];
        for (uint32_t k = 0; is_live[i] && k < node->phi_count; k++) {
            for (size_t n = 0; n < sources[i].count; n++)
                edges[sources[i].items[n]]++;
            prune_phi(graph, graph->phis.items[node->first_phi + k], edges);
            for (size_t n = 0; n < sources[i].count; n++)
                edges[sources[i].items[n]] = 0;
        }
        STY_RELEASE(&sources[i]);
    }
    sty_free(sources);
    sty_free(edges);
}

void opt_prune_graph(opt_job *job, zot_object *cfg)
{
    if (!pyg_cfg_start(cfg))
        return;
    opt_graph graph = opt_read_graph(cfg);
    bool *is_live = sty_alloc_zeroed(graph.nodes.count, sizeof *is_live);
    for (uint32_t i = 0; i < graph.nodes.count; i++)
        if (graph.nodes.items[i].object == pyg_cfg_start(cfg))
            mark_reached(&graph, i, is_live);
    for (uint32_t i = 0; i < graph.nodes.count; i++)
        if (!is_live[i] && !can_discard_node(job, &graph.nodes.items[i]))
            mark_reached(&graph, i, is_live);
    if (graph.phis.count)
        prune_phis(&graph, is_live);
    for (uint32_t i = 0; i < graph.nodes.count; i++) {
        if (is_live[i])
            continue;
        if (graph.nodes.items[i].object == pyg_cfg_exit(cfg))
            pyg_cfg_set_exit(cfg, NULL);
        zot_discard(graph.nodes.items[i].object);
    }
    sty_free(is_live);
    opt_release_graph(&graph);
}
