/* Who may call whom in a file set. Making the graph loads every body, so it is for passes that have
 * `program`. It lasts as any result of suif_analyze does.
 *
 * A call through a pointer may reach each procedure whose address is taken and whose type is
 * compatible, or whose address is converted to another type. A procedure of a system header that
 * has no definition calls back only through its arguments that point to procedures; a handler
 * counts as called by what registers it. Any other without a definition calls SUIF_OUTSIDE. So does
 * a call through a pointer, unless the file set has `main` and lacks no such procedure. */
#ifndef SUIF_CALL_GRAPH_H
#define SUIF_CALL_GRAPH_H

#include <passes/flow.h>

#pragma GCC visibility push(default)

/* The node for code that the file set lacks. It calls the definitions that have external linkage,
 * constructors and destructors, and all whose address is taken. */
enum { SUIF_OUTSIDE = 0 };

typedef struct suif_call_site {
    /* A call; an attribute `cleanup`, `alias`, `weakref` or `ifunc`; or an unknown object that
     * names a procedure. */
    zot_object *where;
    uint32_t caller;
    bool is_indirect;
    suif_numbers targets;
} suif_call_site;

/* A procedure that is defined or used. */
typedef struct suif_call_node {
    zot_object *symbol;            /* NULL for SUIF_OUTSIDE */
    zot_object *definition;        /* or NULL */
    suif_numbers sites;            /* those in it */
    suif_numbers callees, callers; /* ascending, without repeats */
    uint32_t component;            /* shared by those that can all reach each other */
    bool is_leaf;                  /* it makes no call */
    bool is_recursive;             /* it can reach itself */
    bool is_address_taken;
} suif_call_node;

typedef struct suif_call_graph {
    const suif_call_node *nodes;
    const suif_call_site *sites;
    uint32_t node_count, site_count;
    /* All the nodes, by ascending component. A callee's is never above its caller's. */
    suif_numbers bottom_up;
} suif_call_graph;

/* The graph of the run's file set. Borrowed. */
const suif_call_graph *suif_call_graph_of(suif_run *run);
/* The node of a procedure's symbol or definition, or SUIF_NONE. */
uint32_t suif_call_node_of(const suif_call_graph *graph, const zot_object *procedure);

#pragma GCC visibility pop
#endif
