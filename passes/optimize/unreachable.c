/* Unreachable code. In a list it goes from a place that is never reached up to the next label that
 * something jumps to; in a graph, node by node. */
#include "dce.h"
#include "graph.h"

#include <zot/walk.h>

static bool never_goes_on(const zot_object *item)
{
    if (zot_id(item) == SUIF_EVAL)
        item = zot_last(suif_eval_instructions(item));
    unsigned id = item ? zot_id(item) : 0;
    return id == SUIF_JUMP || id == SUIF_JUMP_INDIRECT || id == SUIF_MULTI_WAY_BRANCH ||
           id == SUIF_RETURN;
}

/* `unreached` has the items that are known never to be entered from their start. */
static void remove_within(opt_job *job, zot_object *code, const sty_map *unreached)
{
    if (zot_id(code) == PYG_CFG)
        opt_prune_graph(job, code);
    bool is_dead = false;
    for (zot_object *part = zot_first_child(code), *next; part; part = next) {
        next = zot_next_sibling(part);
        if (opt_is_list(code) && !pyg_is_annote(part)) {
            is_dead |= sty_map_find(unreached, part) != NULL;
            if (is_dead && opt_can_discard(job, part)) {
                zot_discard(part);
                continue;
            }
            is_dead = never_goes_on(part);
        }
        if (pyg_is_cfo(part) || pyg_is_statement(part) || pyg_is_cfg_node(part))
            remove_within(job, part, unreached);
    }
}

static bool has_constant_decision(const suif_flow *flow)
{
    for (uint32_t i = 0; i < flow->block_count; i++)
        if (suif_is_constant(opt_condition_of(flow->blocks[i].decision)))
            return true;
    return false;
}

/* A node that stays though it is not reached is left whole, as the phis after it read from it. */
static bool note_unreached(const suif_flow *flow, sty_map *unreached)
{
    bool *is_reached = sty_alloc_zeroed(flow->block_count, sizeof *is_reached);
    for (uint32_t i = 0; i < flow->order.count; i++)
        is_reached[flow->order.items[i]] = true;
    bool has_some = false;
    for (uint32_t i = 0; i < flow->block_count; i++) {
        const suif_block *block = &flow->blocks[i];
        has_some |= !is_reached[i] && (block->node || block->step_count);
        for (uint32_t k = 0; !is_reached[i] && !flow->has_hidden_edges && k < block->step_count;
             k++) {
            const zot_object *code = flow->steps[block->first_step + k].code;
            unsigned owner = zot_id(zot_owner(code));
            if (owner == SUIF_IF || owner == SUIF_WHILE)
                code = zot_owner(code);
            else if (zot_id(code) != SUIF_EVAL && !pyg_is_instruction(code))
                continue;
            if (opt_is_list(zot_owner(code)) && !pyg_is_cfg_node(zot_owner(zot_owner(code))))
                sty_map_enter(unreached, code, NULL);
        }
    }
    sty_free(is_reached);
    return has_some;
}

void opt_remove_unreachable(opt_job *job, const suif_flow *flow)
{
    if (has_constant_decision(flow)) {
        opt_decide_branches(job);
        flow = suif_flow_of(job->run, job->procedure);
    }
    sty_map unreached = {0};
    if (note_unreached(flow, &unreached))
        remove_within(job, pyg_procedure_body(job->procedure), &unreached);
    sty_map_release(&unreached);
}
