/* What the recovery of statements knows of a graph: an order, dominators and loops. These are of
 * blocks that exist only during a conversion, so <passes/flow.h> cannot give them. */
#ifndef FORMS_SHAPE_H
#define FORMS_SHAPE_H

#include "graph.h"

typedef struct fm_vertex fm_vertex;
typedef STY_VECTOR(fm_vertex *) fm_vertices;

/* A vertex's "tree" is all that it dominates. A back edge leads to a dominator. */
struct fm_vertex {
    fm_block *block;
    fm_vertex **predecessors; /* by preorder; a switch counts once */
    uint32_t predecessor_count;
    uint32_t forward_count; /* of those that come by no back edge */
    uint32_t order;         /* every edge goes up in it, but for one in each cycle */

    fm_vertex *dominator, *first_child, *next_sibling; /* children are in order */
    uint32_t depth, preorder, size;
    /* The target of the edge from its tree that leaves the most trees, and the depth of the highest
     * that it leaves. */
    fm_vertex *escape;
    uint32_t escape_depth;

    fm_vertex *loop;       /* the header of the innermost loop that it is in, or NULL */
    fm_vertex *outer_loop; /* of a header */
    fm_vertex *latch;      /* of a header with one back edge, its source */
    /* Of a header: the vertices outside the loop whose dominators are directly in it, last first.
     */
    fm_vertex *last_exit, *previous_exit;

    /* For the writer. */
    zot_object *spot; /* a mark that stands where its label would */
    zot_object *case_label;
    uint32_t gotos, falls; /* how often it was reached by `goto`, and by falling into it */
    bool is_taken;         /* a loop or switch will write it, instead of its dominator */
};

/* The root dominates all, and has no block. */
typedef struct fm_shape {
    fm_vertex *vertices; /* by the index of their blocks */
    fm_vertex *root;
    fm_vertex *end; /* or NULL */
} fm_shape;

/* shape.c. The graph's pool owns the result. */
fm_shape fm_find_shape(fm_graph *graph);
/* How many edges lead from the tree of `from` to `to`. Either may be NULL. */
uint32_t fm_edges(const fm_vertex *from, const fm_vertex *to);

static inline fm_vertex *fm_successor(const fm_shape *shape, const fm_vertex *vertex, uint32_t i)
{
    return &shape->vertices[vertex->block->successors[i]->index];
}
static inline bool fm_dominates(const fm_vertex *a, const fm_vertex *b)
{
    return b->preorder - a->preorder < a->size;
}
static inline bool fm_is_join(const fm_vertex *vertex)
{
    return vertex->forward_count != 1;
}

/* Where control can go without `goto`. Any may be NULL. */
typedef struct fm_exits {
    fm_vertex *next; /* by falling out of the code being written */
    fm_vertex *on_break, *on_continue;
    /* What the innermost loop writes at the end of its body, and after itself. */
    fm_vertex *loop_end, *after_loop;
} fm_exits;

/* follow.c: what is to come just after a loop or a switch, and so be the target of its `break`. */
fm_vertex *fm_loop_follower(const fm_shape *shape, const fm_vertex *header, fm_exits around);
fm_vertex *fm_switch_follower(const fm_shape *shape, const fm_vertex *choice, fm_exits around);
/* Whether the vertex only leads on to the next iteration, as the step of a `for` does. */
bool fm_is_step(const fm_shape *shape, const fm_vertex *vertex, fm_exits around);

/* conditions.c: joins branches that share a target, with `&&` and `||`. */
void fm_join_conditions(fm_graph *graph);

/* breaks.c: tries to turn all `gotos` jumps to the label that `place` places into `break`s of a new
 * `do ... while (0)`. `structural` has the labels of loops and switches, with 1 for `continue`. */
void fm_enclose_gotos(const fm_job *job, zot_object *place, uint32_t gotos,
                      const sty_map *structural);

#endif
