/* A loop as `distribute-loops` sees it: units, which are moved whole, inside frames, which are
 * copied around the units that they hold. */
#ifndef REORDER_NEST_H
#define REORDER_NEST_H

#include "loops.h"

typedef enum reorder_role {
    REORDER_UNIT,
    REORDER_INERT, /* does nothing, as a bare declaration: it goes wherever it is needed */
    REORDER_FRAME  /* a loop, a conditional or a block */
} reorder_role;

typedef struct reorder_node {
    reorder_role role;
    zot_object *code;
    const suif_part *statement;
    const suif_part *loop; /* of a frame that is one */
    uint32_t end;          /* it and all it holds are numbered below this */
    bool saves_limits;     /* if it is copied */
    uint32_t copies;       /* how many loops it becomes */
    char *why_whole;       /* owned */
} reorder_node;

/* How one copy of a loop is to be divided. */
typedef struct reorder_split {
    uint32_t group_count;
    uint32_t *groups; /* owned; for each node, the loop that gets it, or SUIF_NONE if it is no unit
                         of this copy */
} reorder_split;

typedef struct reorder_nest {
    STY_VECTOR(reorder_node) nodes; /* owners first, in the order of the source */
    /* For the outermost loop, and then for the loops that each of its groups keeps, and so on. */
    STY_VECTOR(reorder_split) splits;
} reorder_nest;

/* nest.c */
/* The nest is zeroed at first, and must be released whatever the answer. */
bool reorder_survey(reorder_nest *nest, suif_run *run, const suif_part *loop, sty_ion *why);
void reorder_release(reorder_nest *nest);
/* Whether the node is or holds a unit of that group. */
bool reorder_is_needed(const reorder_nest *nest, uint32_t node, const uint32_t *groups,
                       uint32_t group);
/* The first loop from `node` on, before `end`, that holds a unit of that group; or `end`. */
uint32_t reorder_next_loop(const reorder_nest *nest, uint32_t node, uint32_t end,
                           const uint32_t *groups, uint32_t group);
/* Calls `visit` with what the node refers to; for a frame, apart from its statements. */
void reorder_each_mention(const reorder_node *node, void (*visit)(void *data, zot_object *target),
                          void *data);

/* groups.c */
void reorder_plan(reorder_nest *nest, suif_run *run);

/* copies.c */
/* Carries out the plan. It needs no model. */
bool reorder_distribute(suif_run *run, const reorder_nest *nest);

#endif
