/* One `cfg` with its nodes numbered, for the passes that change its edges. */
#ifndef OPTIMIZE_GRAPH_H
#define OPTIMIZE_GRAPH_H

#include "optimize.h"

#include <passes/flow.h>
#include <sty/map.h>

typedef STY_VECTOR(uint32_t) opt_numbers;

typedef struct opt_node {
    zot_object *object;
    uint32_t first_edge, edge_count;
    uint32_t first_phi, phi_count;
    uint32_t arrivals; /* the edges that lead here, and one more for the start */
    bool is_named;     /* by something that is no edge, phi or field of the graph */
} opt_node;

/* A snapshot. An edge is any reference from a node to a node, whatever their classes. */
typedef struct opt_graph {
    zot_object *cfg;
    STY_VECTOR(opt_node) nodes;
    opt_numbers edges; /* the nodes that they lead to */
    zot_objects phis;
    sty_map numbers;
} opt_graph;

opt_graph opt_read_graph(zot_object *cfg);
void opt_release_graph(opt_graph *graph);
/* SUIF_NONE unless it is a node of the graph. */
uint32_t opt_node_number(const opt_graph *graph, const zot_object *node);

/* Frees the nodes that nothing reaches, and the operands of phis whose edges are gone. */
void opt_prune_graph(opt_job *job, zot_object *cfg);
/* Puts a jump node with the body of `node` in its place. The caller redirects the references to
 * `node`, and frees it. */
zot_object *opt_make_jump_node(zot_object *node, zot_object *successor);

#endif
