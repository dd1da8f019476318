/* What the conversions to and from SSA form share. */
#ifndef SSA_SSA_H
#define SSA_SSA_H

#include <passes/flow.h>
#include <sty/map.h>
#include <sty/pool.h>

/* In a procedure with hidden edges, the generic annotation and its brick by which a version names
 * the variable that it came from. */
#define SSA_ORIGIN "version_of"

#define SSA_PRESERVED                                                                      \
    "no_c standard_suif all_cfg no_statements laid_out no_expression_trees single_return " \
    "single_call"

extern const suif_pass ssa_to_ssa, ssa_from_ssa;

/* variables.c */

typedef struct ssa_variable {
    uint32_t writes;
    /* It is a scalar or register, and the flow shows every use of it as a plain read or write. */
    bool is_renamable;
} ssa_variable;

/* One entry for each variable of the flow, in the pool. */
ssa_variable *ssa_survey(const suif_flow *flow, sty_pool *pool);
/* Points the access, which is of a renamable variable, at another symbol. Of several writes that
 * one instruction makes to a variable, it takes the last that is not renamed yet. */
void ssa_rename(const suif_flow *flow, const suif_access *access, zot_object *symbol);
/* Whether two symbols of one table look like versions of one variable. */
bool ssa_are_twins(const zot_object *a, const zot_object *b);
/* Calls `work` on the procedure and on those nested in it, until it fails. */
bool ssa_each_procedure(suif_run *run, zot_object *procedure,
                        bool (*work)(suif_run *run, zot_object *procedure));

/* nodes.c */

/* The instruction with which the node's body starts, or NULL. */
zot_object *ssa_first_instruction(const zot_object *node);
/* A node with an empty list for a body, that stands before `successor` and goes to it. */
zot_object *ssa_add_node_before(zot_object *successor);
/* Points each edge of the node whose target is a key of `targets` at that key's value. */
void ssa_redirect_edges(zot_object *node, const sty_map *targets);

/* coalesce.c */

/* Merges versions into one variable wherever that changes no value that is read, and appends the
 * symbols that this leaves unused. */
void ssa_coalesce(const suif_flow *flow, const zot_objects *phis, zot_objects *unused);

/* to_ssa.c */

/* Whether `to-ssa` would leave the procedure as it is. */
bool ssa_holds(const zot_object *procedure);

#endif
