/* Where values may flow, in any order, among all the functions that the subject can reach. A node
 * is an expression, a variable, a field of any object, or what some pointers point to. Node 0 is
 * none. */
#ifndef SP_FLOWS_H
#define SP_FLOWS_H

#include "engine.h"

typedef STY_VECTOR(size_t) sp_nodes;

typedef struct sp_node {
    size_t parent; /* nodes that one pointer may point to are merged */
    size_t pointee;
    bool is_constant; /* it may be constant data */
} sp_node;

typedef struct sp_edge {
    size_t from, to;
    bool is_copy;
} sp_edge;

/* A read through an address. */
typedef struct sp_load {
    size_t value, address, location, root;
} sp_load;

/* What a step does. */
typedef struct sp_deed {
    size_t written, test;
    sp_function *callee;
    bool calls_out; /* it calls what cannot be seen */
} sp_deed;

typedef struct sp_trace {
    sp_function *function;
    sp_deed *deeds; /* by step */
    size_t result;
    bool is_addressed;
} sp_trace;

struct sp_graph {
    STY_VECTOR(sp_node) nodes;
    STY_VECTOR(sp_edge) edges;
    STY_VECTOR(sp_load) loads;
    STY_VECTOR(sp_trace) traces; /* by the number of the function */
    sty_map node_of;             /* by symbol */
    size_t world;                /* the source of all that is dynamic */
};

/* Once the flows are traced, every node that the graph gives stands for itself. */
size_t sp_node_of(const sp_graph *graph, const zot_object *symbol);

#endif
