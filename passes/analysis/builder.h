/* Building a flow view, in one walk over the code in the order in which it runs.
 *
 * Whether a variable is tracked is known only at the end, so every variable gets a number of its
 * own at first, and those that turn out to be untracked are then merged into memory. */
#ifndef ANALYSIS_BUILDER_H
#define ANALYSIS_BUILDER_H

#include "view.h"

#include <analysis/dialect.h>

typedef struct flow_variable {
    zot_object *symbol;
    bool is_local, is_observed, is_taken;
    bool has_escaped; /* something uses it in a way that the accesses do not show */
} flow_variable;

/* A label or a node. */
typedef struct flow_place {
    uint32_t block;
    uint32_t stand_in;     /* where a label leads if it is not placed */
    uint32_t last_operand; /* of those that phis take from a node */
    bool is_placed, is_taken, is_nonlocal;
} flow_place;

typedef struct flow_operand {
    zot_object *value;
    uint32_t previous;
} flow_operand;

/* The blocks that statements without a label lead to, or come from. */
typedef struct flow_targets {
    uint32_t on_break, on_continue, chooser;
} flow_targets;

struct flow_builder {
    zot_object *procedure, *file_set;
    STY_VECTOR(suif_block) blocks;
    STY_VECTOR(suif_step) steps;
    STY_VECTOR(suif_access) accesses;
    flow_pairs edges;
    STY_VECTOR(flow_variable) variables;
    STY_VECTOR(flow_place) places;
    STY_VECTOR(flow_operand) operands;
    sty_map variable_numbers, place_numbers;

    uint32_t block;   /* that is being filled; SUIF_NONE after a jump */
    zot_object *code; /* of the current step, which goes on in the next block if it is cut */
    bool is_step_open;
    /* For each operand around this point that may be skipped, the block after it. It has none, and
     * its writes are not certain, until it turns out to hold control: see flow_settle. */
    suif_number_vector options;
    size_t settled_count;

    flow_targets targets;
    uint32_t on_return;
    sty_map *callees;   /* see analysis_f_use_of_argument */
    uint32_t otherwise; /* the `default` of the innermost switch */
    uint32_t dispatch;  /* leads to every label whose address is taken */
    unsigned unknown_depth;
    bool has_cleanups; /* leaving the scopes around this point makes calls */
    bool has_hidden_edges, has_nested_indirect_jump;

    sty_map declarers; /* of types with variable bounds */
    bool knows_declarers;
    bool has_loose_bounds; /* some such type has no declarer */
};

/* builder.c: blocks and steps */

uint32_t flow_new_block(flow_builder *b);
void flow_edge(flow_builder *b, uint32_t from, uint32_t to);
/* Ends the current block and returns it, for its edges to be added. `decision` may be NULL. */
uint32_t flow_end(flow_builder *b, zot_object *decision);
void flow_jump(flow_builder *b, uint32_t block);
/* Goes on in a block that is still empty, falling into it if control comes this far. */
void flow_enter(flow_builder *b, uint32_t block);
void flow_branch(flow_builder *b, zot_object *decision, uint32_t if_true, uint32_t if_false);
void flow_begin_step(flow_builder *b, zot_object *code);
/* Visits an operand that may be skipped. */
void flow_visit_optional(flow_builder *b, zot_object *operand);
/* Makes edges for the skipping of the operands around this point. */
void flow_settle(flow_builder *b);

/* builder.c: variables and places. The pointers last until the next call. */

flow_variable *flow_variable_of(flow_builder *b, zot_object *symbol);
flow_place *flow_place_of(flow_builder *b, const zot_object *label_or_node);
uint32_t flow_block_at(flow_builder *b, const zot_object *label_or_node);
void flow_enter_at(flow_builder *b, const zot_object *label_or_node);
uint32_t flow_dispatch(flow_builder *b);
void flow_access(flow_builder *b, zot_object *where, zot_object *symbol, suif_access_kind kind);
/* The accesses to memory of a set of suif_effect. */
void flow_touch_memory(flow_builder *b, zot_object *where, unsigned effects);
void flow_take_address(flow_builder *b, zot_object *symbol);

/* standard.c */

/* Any object, or NULL. An instruction joins the current step. */
void flow_visit(flow_builder *b, zot_object *object);
void flow_visit_children(flow_builder *b, zot_object *object);
/* An instruction, or NULL, as a step of its own. */
void flow_run(flow_builder *b, zot_object *instruction);
/* The body of a loop, from the current block up to and including its continue label. */
void flow_visit_loop_body(flow_builder *b, zot_object *loop, uint32_t after);
void flow_visit_for(flow_builder *b, zot_object *loop);
/* The block after a loop, which it starts. */
void flow_leave_loop(flow_builder *b, zot_object *loop, uint32_t after);

/* graphs.c */

void flow_visit_graph(flow_builder *b, zot_object *cfg);
void flow_visit_node(flow_builder *b, zot_object *node);
void flow_enter_node(flow_builder *b, zot_object *node);
void flow_run_phi_operands(flow_builder *b, const zot_object *node);

/* scopes.c */

void flow_visit_table(flow_builder *b, zot_object *table);
/* Evaluates the bounds that `declarer` is the first to name. */
void flow_declare_type(flow_builder *b, zot_object *declarer, const zot_object *type);
/* For a cast or the like. */
void flow_name_type(flow_builder *b, zot_object *where, const zot_object *type);
/* Makes the calls that may be due when control leaves a scope. */
void flow_clean_up(flow_builder *b, zot_object *where);
void flow_visit_annotes(flow_builder *b, const zot_object *object);
/* For what is not run here, but may name variables and labels: they escape. */
void flow_note_names(flow_builder *b, const zot_object *root);

/* unknown.c */

void flow_visit_unknown(flow_builder *b, zot_object *object);

#endif
