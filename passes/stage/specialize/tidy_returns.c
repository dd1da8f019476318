/* A short node that returns is copied for the edges that are better off with their own: those that
 * have just computed the result, and those from within loops, which would be taken for `break`s.
 *
 *     while (...) { if (a) { r = 1; goto out; } ... }       while (...) { if (a) return 1; ... }
 */
#include <passes/loops.h>
#include <zot/clone.h>
#include <zot/walk.h>

#include "tidy_steps.h"

enum { MAX_COPIED = 12 }; /* objects */

static zot_object *last_of(const zot_object *node)
{
    return zot_last(pyg_instruction_list_instructions(pyg_cfg_node_body(node)));
}

static bool is_short_return(const zot_object *node)
{
    unsigned size = 0;
    if (!node || zot_id(node) != SUIF_NO_EXIT_CFGN || !suif_is_return(last_of(node)))
        return false;
    ZOT_EACH (part, node, NULL)
        if (++size > MAX_COPIED || pyg_is_annote(part) || suif_is_label_location(part))
            return false;
    return true;
}

static bool computes_result(const zot_object *node, const zot_object *exit)
{
    const zot_object *last = zot_id(node) == SUIF_JUMP_CFGN ? last_of(node) : NULL;
    const zot_object *value = suif_return_values(last_of(exit));
    return last && pyg_instruction_destinations_count(last) == 1 && suif_is_load_variable(value) &&
           !zot_previous(last_of(exit)) &&
           suif_load_variable_symbol(value) == pyg_instruction_destinations_at(last, 0);
}

/* `source` is the last block in a loop that control must pass on its way to the edge. */
static bool cuts_loop_short(const suif_flow *flow, uint32_t source, uint32_t exit)
{
    const suif_loop_forest *forest = suif_loops_of(flow);
    if (source == SUIF_NONE || !suif_dominates(flow, suif_dominator(flow, exit), source))
        return false;
    const suif_natural_loop *loop = &forest->loops[forest->innermost[source]];
    return loop->depth > 1 || loop->header != source;
}

static void give_copy(zot_object *node, zot_object *exit)
{
    zot_object *copy = zot_clone(exit, NULL);
    zot_insert_after(node, copy);
    if (zot_id(node) == SUIF_JUMP_CFGN)
        suif_jump_cfgn_set_successor(node, copy);
    else if (suif_branch_cfgn_if_true(node) == exit)
        suif_branch_cfgn_set_if_true(node, copy);
    else
        suif_branch_cfgn_set_if_false(node, copy);
}

void tidy_copy_returns(suif_run *run, zot_object *procedure)
{
    const suif_flow *flow = suif_flow_of(run, procedure);
    const suif_loop_forest *forest = suif_loops_of(flow);
    uint32_t *sources = sty_alloc_zeroed(flow->block_count, sizeof *sources);
    for (uint32_t i = 0; i < flow->order.count; i++) {
        uint32_t at = flow->order.items[i], above = suif_dominator(flow, at);
        sources[at] = forest->innermost[at] != SUIF_NONE ? at
                      : above != SUIF_NONE               ? sources[above]
                                                         : SUIF_NONE;
        zot_object *node = flow->blocks[at].left_node;
        if (!node || (zot_id(node) != SUIF_JUMP_CFGN && zot_id(node) != SUIF_BRANCH_CFGN))
            continue;
        suif_numbers successors = flow->blocks[at].successors;
        for (uint32_t k = 0; k < successors.count; k++) {
            const suif_block *exit = &flow->blocks[successors.items[k]];
            if (exit->predecessors.count > 1 && is_short_return(exit->node) &&
                (computes_result(node, exit->node) ||
                 cuts_loop_short(flow, sources[at], successors.items[k])))
                give_copy(node, exit->node);
        }
    }
    sty_free(sources);
}
