/* A call graph while it is built. */
#ifndef ANALYSIS_CALLS_H
#define ANALYSIS_CALLS_H

#include "view.h"

#include <passes/call_graph.h>

typedef struct calls_node {
    zot_object *symbol;
    bool is_taken;
    bool is_disguised; /* its address is converted to another type */
    bool is_root;      /* the system calls it */
    bool is_alias;
} calls_node;

typedef struct calls_site {
    zot_object *where;
    uint32_t caller;
    uint32_t callee;        /* SUIF_NONE if it is indirect */
    const zot_object *type; /* of the procedure that it then calls */
} calls_site;

typedef struct calls_survey {
    STY_VECTOR(calls_node) nodes;
    STY_VECTOR(calls_site) sites;
    sty_map numbers; /* of nodes, by symbol */
} calls_survey;

/* call_sites.c. The caller releases the members. */
calls_survey calls_take_survey(zot_object *file_set);

/* components.c: sets each node's `component` and `is_recursive`, and returns the bottom-up order.
 */
suif_numbers calls_find_components(suif_call_node *nodes, uint32_t count, sty_pool *pool);

#endif
