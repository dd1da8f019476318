/* Data dependences between the references of a model. Results belong to the study. */
#ifndef SUIF_DEPENDENCE_H
#define SUIF_DEPENDENCE_H

#include <passes/model.h>

#pragma GCC visibility push(default)

typedef enum suif_certainty {
    SUIF_INDEPENDENT,
    SUIF_DEPENDENT,     /* by an exact test, for some values of what is unknown */
    SUIF_NOT_DISPROVED, /* one base, and subscripts that the tests cannot tell apart */
    SUIF_MAY_ALIAS,     /* different bases that may overlap */
    SUIF_OVER_BUDGET
} suif_certainty;

/* Whether two references in the loop may touch one byte in different iterations of it, and in the
 * same iteration of each loop around it. They may be one reference. */
suif_certainty suif_loop_carries(const suif_part *loop, const suif_part *a, const suif_part *b);

typedef enum suif_dependence_kind { SUIF_FLOW, SUIF_ANTI, SUIF_OUTPUT } suif_dependence_kind;
/* How the source's iteration may stand to the sink's. */
typedef enum suif_direction { SUIF_EARLIER = 1, SUIF_SAME = 2, SUIF_LATER = 4 } suif_direction;

typedef struct suif_separation {
    unsigned directions; /* a set of suif_direction */
    bool has_distance;
    int64_t distance; /* the sink's counter less the source's */
} suif_separation;

typedef struct suif_dependence {
    const suif_part *source, *sink; /* references; or calls and opaque parts that must keep order */
    suif_dependence_kind kind;
    suif_certainty certainty;
    /* 1 if the graph's loop carries it, 2 for one just inside, and so on; 0 if none does. */
    uint32_t level;
    const suif_separation *vector; /* for each loop that holds both, from the graph's inward */
    uint32_t vector_length;
} suif_dependence;

/* The dependences within one run of a loop, those of tracked variables too. */
typedef struct suif_dependence_graph {
    const suif_part *loop;
    const suif_dependence *edges;
    uint32_t edge_count;
    bool is_complete; /* false if it has too many to list: then assume them all */
} suif_dependence_graph;

/* Built when first asked for. The study owns it. */
const suif_dependence_graph *suif_dependences_of(const suif_part *loop);
/* Appends the pairs of iterations, in isl's notation. False if they cannot be told exactly. */
bool suif_print_relation(const suif_dependence_graph *graph, const suif_dependence *edge,
                         sty_ion *out);

/* Groups `count` disjoint parts, given in order, into the strongly connected components of the
 * edges that `keep` accepts, or of all if it is NULL. Numbers them in `components` in a topological
 * order that stays near the source's, and returns how many there are. */
uint32_t suif_order_components(const suif_dependence_graph *graph, const suif_part *const *parts,
                               uint32_t count,
                               bool (*keep)(void *data, const suif_dependence *edge), void *data,
                               uint32_t *components);

#pragma GCC visibility pop
#endif
