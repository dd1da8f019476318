/* Where a phi may stand, and which nodes it must name. The second is checked for a whole graph at
 * once, since nodes do not know their predecessors. */
#include <sty/map.h>
#include <zot/walk.h>

#include "rules.h"

typedef struct edge {
    const zot_object *from;
    size_t previous; /* one more than the index of the edge before it with that target, or 0 */
} edge;

typedef struct graph_check {
    STY_VECTOR(edge) edges;
    sty_map last_edges; /* from each node with phis to one more than the index of its last edge */
    sty_map namers;     /* from each predecessor of one node to the last phi that named it */
    const zot_object *from;
} graph_check;

static const zot_object *phi_in(const zot_object *item)
{
    if (suif_is_eval(item))
        item = suif_eval_instructions(item);
    return suif_is_phi(item) ? item : NULL;
}

static const zot_object *first_phi(const zot_object *node)
{
    const zot_object *body = pyg_cfg_node_body(node);
    if (pyg_is_instruction_list(body))
        return phi_in(pyg_instruction_list_instructions(body));
    return pyg_is_statement_list(body) ? phi_in(pyg_statement_list_statements(body)) : NULL;
}

static const zot_object *next_phi(const zot_object *phi)
{
    bool ends_statement = !zot_next(phi) && suif_is_eval(zot_owner(phi));
    return phi_in(zot_next(ends_statement ? zot_owner(phi) : phi));
}

static bool leads_node(const zot_object *phi)
{
    if (zot_previous(phi))
        return suif_is_phi(zot_previous(phi));
    const zot_object *list = zot_owner(phi);
    if (suif_is_eval(list)) {
        const zot_object *before = zot_previous(list);
        if (before)
            return suif_is_eval(before) && suif_is_phi(zot_last(suif_eval_instructions(before)));
        list = zot_owner(list);
    }
    return pyg_is_cfo(list) && pyg_is_cfg_node(zot_owner(list)) &&
           pyg_cfg_node_body(zot_owner(list)) == list;
}

static bool verify_place(const zot_object *phi, sty_therapist *doc)
{
    (void)doc;
    return PYG_RULE(phi, leads_node(phi), "is not at the start of a node") &&
           PYG_RULE(phi, pyg_instruction_destinations_count(phi) == 1, "needs one destination");
}

static void note_edge(void *data, zot_object *target)
{
    graph_check *check = data;
    sty_map_entry *last = sty_map_find(&check->last_edges, target);
    if (last) {
        STY_PUSH(&check->edges, (edge){check->from, last->number});
        last->number = check->edges.count;
    }
}

static bool names_each_once(sty_map *namers, const zot_object *phi)
{
    size_t count = suif_phi_predecessors_count(phi);
    for (size_t i = 0; i < count; i++) {
        const zot_object *named = suif_phi_predecessors_at(phi, i);
        sty_map_entry *entry = named ? sty_map_find(namers, named) : NULL;
        if (!entry || entry->pointer == phi)
            return false;
        entry->pointer = (void *)phi;
    }
    return count == namers->count;
}

static bool verify_phis(graph_check *check, const zot_object *node, size_t last_edge)
{
    sty_map_clear(&check->namers);
    for (size_t i = last_edge; i; i = check->edges.items[i - 1].previous)
        sty_map_enter(&check->namers, check->edges.items[i - 1].from, NULL);
    for (const zot_object *phi = first_phi(node); phi; phi = next_phi(phi))
        if (!PYG_RULE(phi, pyg_cfg_start(zot_owner(node)) != node,
                      "is in the start node, and so has no value at first") ||
            !PYG_RULE(phi, names_each_once(&check->namers, phi),
                      "needs one value for each predecessor of its node"))
            return false;
    return true;
}

static bool verify_graph(const zot_object *graph, sty_therapist *doc)
{
    (void)doc;
    graph_check check = {0};
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(graph))
        if (first_phi(node))
            sty_map_enter(&check.last_edges, node, NULL);
    if (!check.last_edges.count)
        return true;
    for (check.from = pyg_cfg_nodes(graph); check.from; check.from = zot_next(check.from))
        zot_each_reference(check.from, note_edge, &check);
    bool ok = true;
    for (const zot_object *node = pyg_cfg_nodes(graph); node && ok; node = zot_next(node))
        if (first_phi(node))
            ok = verify_phis(&check, node, sty_map_find(&check.last_edges, node)->number);
    STY_RELEASE(&check.edges);
    sty_map_release(&check.last_edges);
    sty_map_release(&check.namers);
    return ok;
}

void suif_add_phi_rules(zot_context *context)
{
    static const zot_hooks phi = {.verify = verify_place}, graph = {.verify = verify_graph};
    zot_add_hooks(context, &suif_phi_class, &phi);
    zot_add_hooks(context, &pyg_cfg_class, &graph);
}
