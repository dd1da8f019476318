/* Every conversion reads a region of code, in any mix of forms, into a graph of blocks, and writes
 * the graph in one form. The instructions move; they are not copied. */
#ifndef FORMS_GRAPH_H
#define FORMS_GRAPH_H

#include <sty/pool.h>

#include "forms.h"

/* An instruction, or a fixed statement. */
typedef struct fm_item {
    zot_object *code;
    struct fm_item *next;
} fm_item;

typedef enum fm_ending {
    FM_STOP,   /* its last item returns, or jumps where no edge leads; or it never ends */
    FM_JUMP,   /* one successor */
    FM_BRANCH, /* two: true, then false */
    FM_SWITCH, /* one for each range, then the default */
    FM_LEAVE   /* the end of the region */
} fm_ending;

typedef struct fm_range {
    sty_int low, high;
} fm_range;

typedef struct fm_block {
    fm_item *first, *last;
    fm_ending ending;
    zot_object *operand; /* of a branch or switch */
    zot_object *notes;   /* NULL, or a mark that holds the annotations of the branch or switch */
    sty_position where;  /* of the branch or switch */
    struct fm_block **successors;
    fm_range *ranges;
    uint32_t successor_count, predecessor_count;
    uint32_t index; /* in the graph */
    zot_object *label;
    zot_object *place; /* NULL, or the location of its label as it was read */
    zot_object *node;  /* once written as one */
    bool is_placed;
    bool is_pinned; /* something other than an edge names its label */
    bool is_head;   /* an edge leads back to it */
    bool is_live;
} fm_block;

typedef STY_VECTOR(fm_block *) fm_blocks;

typedef struct fm_graph {
    fm_job *job;
    zot_object *region; /* what was read, now empty */
    zot_object *table;  /* NULL until fm_table finds it */
    sty_pool pool;
    fm_blocks blocks; /* in the order of the source; the first is the entry, and no edge's target */
    fm_block *end;    /* the last, unless nothing reaches it: then NULL */
    sty_map labelled; /* from a label to its block */
    zot_objects fixed; /* the statements among the items, once it is simplified */
} fm_graph;

/* graph.c */

void fm_release_graph(fm_graph *graph);
/* The table that takes the symbols of the region's inner scopes. */
zot_object *fm_table(fm_graph *graph);
fm_block *fm_new_block(fm_graph *graph);
void fm_add_item(fm_graph *graph, fm_block *block, zot_object *code);
/* The block's label, made if it has none. */
zot_object *fm_label_of(fm_graph *graph, fm_block *block);
/* A location for that label. Ask once. */
zot_object *fm_place_of(fm_graph *graph, fm_block *block);
/* Gives what is written for the block's ending its position and annotations, and returns it. */
zot_object *fm_dress(fm_block *block, zot_object *decision);
/* A `multi_way_branch_instruction` for the block, with a label for each of its successors. */
zot_object *fm_make_switch(fm_graph *graph, fm_block *block, zot_object *const *labels);
/* Drops labels and blocks that nothing needs, and joins blocks that always run together. */
void fm_simplify(fm_graph *graph);
/* Keeps only the blocks that are live, and numbers them. */
void fm_compact(fm_graph *graph);

/* read.c: empties the region, which must be of a known form, into the graph. */
void fm_read(fm_graph *graph);

/* write.c and structure.c: each gives a `cfo` with no owner. */
zot_object *fm_write_cfg(fm_graph *graph);
zot_object *fm_write_list(fm_graph *graph);
zot_object *fm_write_statements(fm_graph *graph);

#endif
