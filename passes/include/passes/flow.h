/* A procedure as blocks, steps and accesses, whatever its form or language.
 *
 * A view is computed on demand and cached. It is a snapshot: edits leave it readable, and it lasts
 * until the procedure is asked about again after an edit, or the pass's call returns. Everything
 * that it gives is borrowed for that long. */
#ifndef SUIF_FLOW_H
#define SUIF_FLOW_H

#include <passes/analysis.h>

#pragma GCC visibility push(default)

/* No block, variable, access or version. */
#define SUIF_NONE UINT32_MAX

/* The variable that stands for all storage that is not tracked by itself. */
enum { SUIF_MEMORY = 0 };

typedef struct suif_numbers {
    const uint32_t *items;
    uint32_t count;
} suif_numbers;
typedef STY_VECTOR(uint32_t) suif_number_vector;

typedef struct suif_range {
    uint32_t first, end; /* `end` is past the last */
} suif_range;

typedef enum suif_access_kind {
    SUIF_READ,
    SUIF_WRITE,    /* of the whole variable, for certain */
    SUIF_MAY_WRITE /* of a part, or not for certain; every write of SUIF_MEMORY is one */
} suif_access_kind;

/* A read that stands at a `load_variable_instruction` only takes the value. The accesses of an
 * lvalue stand at what owns it: the assignment, increment or `asm`, whose outputs are may-writes.
 */
typedef struct suif_access {
    zot_object *where; /* what reads or writes: a load, a call, an instruction with destinations */
    uint32_t variable;
    uint32_t step;
    suif_access_kind kind;
} suif_access;

/* An expression tree, `eval_statement` or declarator that runs as a whole, or the part of a
 * statement that it does itself, such as setting a loop's index. Code with statements inside it is
 * cut into several steps. */
typedef struct suif_step {
    zot_object *code;
    uint32_t block;
    uint32_t first_access, access_count; /* in the order in which they happen */
} suif_step;

typedef struct suif_block {
    zot_object *node;      /* the `cfg_node` that starts with this block, or NULL */
    zot_object *left_node; /* the one whose edges leave from it, or NULL */
    /* The statement, instruction or node that picks among the successors, or NULL. For a condition
     * they are true, then false. For a multi-way branch they are in the order of its ranges, then
     * the default. One block may occur several times among them. */
    zot_object *decision;
    uint32_t first_step, step_count;
    suif_numbers successors, predecessors;
} suif_block;

/* Block 0 is the entry and block 1 the exit. Both are empty.
 *
 * A variable is tracked if it is a register, or an automatic variable or parameter of this
 * procedure that is not volatile or atomic, whose address is not taken, and that no nested
 * procedure uses. The operands of an `ssa_phi_instruction` are read at the ends of its
 * predecessors. An object of an unknown class may read and write memory and all that it refers to,
 * run its parts in any order and any number of times, and jump to the labels that it names.
 *
 * A variable is not tracked either if an unknown object refers to it or has a part that writes it,
 * if a pragma or attribute names it, or if it is in an array bound that belongs to no parameter or
 * declaration. Each operand of a phi is a step, with the operand for its code. */
typedef struct suif_flow {
    zot_object *procedure;
    const suif_block *blocks;
    const suif_step *steps;
    const suif_access *accesses;
    zot_object *const *variables; /* their symbols; NULL for SUIF_MEMORY */
    uint32_t block_count, step_count, access_count, variable_count;
    suif_numbers order; /* the blocks that the entry reaches, in reverse postorder */
    /* It calls `setjmp` or the like, or a nested procedure jumps into it. The blocks do not show
     * those edges. */
    bool has_hidden_edges;
} suif_flow;

/* The view of a procedure definition. */
const suif_flow *suif_flow_of(suif_run *run, zot_object *procedure);
/* The same, made afresh and lasting as long as the pool, for a checker, which has no run. */
const suif_flow *suif_make_flow(zot_object *procedure, sty_pool *pool);
/* The number of a tracked variable, or else SUIF_MEMORY. */
uint32_t suif_variable_number(const suif_flow *flow, const zot_object *symbol);
/* Whether the procedure, or one nested in it, takes the address of the variable or of a part. */
bool suif_is_address_taken(const suif_flow *flow, const zot_object *symbol);
/* The first access of that kind that the object makes, or SUIF_NONE. */
uint32_t suif_access_at(const suif_flow *flow, const zot_object *where, suif_access_kind kind);
/* The accesses of all the steps of a block. */
suif_range suif_accesses_in(const suif_flow *flow, uint32_t block);

/* The immediate dominator; SUIF_NONE for the entry, and for a block that it does not reach. */
uint32_t suif_dominator(const suif_flow *flow, uint32_t block);
/* The blocks whose immediate dominator it is. */
suif_numbers suif_dominated(const suif_flow *flow, uint32_t block);
/* In constant time. A block dominates itself. */
bool suif_dominates(const suif_flow *flow, uint32_t a, uint32_t b);

/* As suif_analyze, for an analysis of a view. Its result lasts as the view does. */
typedef const void *suif_flow_analysis(const suif_flow *flow, sty_pool *pool);
const void *suif_analyze_flow(const suif_flow *flow, suif_flow_analysis *analysis);

#pragma GCC visibility pop
#endif
