/* Two branches with a common target become one:
 *
 *     A: if (a) B else F                A: if (a && b) T else F
 *     B: if (b) T else F
 */
#include "shape.h"

static bool is_only_test(const fm_block *block)
{
    return block->ending == FM_BRANCH && !block->first && block->predecessor_count == 1 &&
           !block->is_pinned;
}

/* `side` is 0 for the successor taken when the condition holds. */
static bool join(const fm_job *job, fm_block *block, unsigned side)
{
    fm_block *inner = block->successors[side], *shared = block->successors[!side];
    if (inner == block || !is_only_test(inner) ||
        (inner->successors[0] == shared) == (inner->successors[1] == shared))
        return false;
    bool is_reversed = inner->successors[side] == shared;
    zot_object *right = is_reversed ? fm_negate(job, inner->operand) : inner->operand;
    block->operand = (side ? suif_new_sc_or : suif_new_sc_and)(job->context, fm_truth_type(job),
                                                               block->operand, right);
    block->successors[side] = inner->successors[side ^ is_reversed];
    shared->predecessor_count--;
    if (inner->notes && block->notes)
        fm_move_notes(block->notes, inner->notes);
    if (inner->notes) {
        zot_discard(block->notes);
        block->notes = inner->notes;
    }
    zot_discard(inner->place);
    zot_discard(inner->label);
    inner->is_live = false;
    return true;
}

void fm_join_conditions(fm_graph *graph)
{
    /* The predecessor of each block that has just one. */
    fm_block **sources = (fm_block **)sty_alloc_zeroed(graph->blocks.count, sizeof(fm_block *));
    for (size_t i = 0; i < graph->blocks.count; i++)
        for (uint32_t k = 0; k < graph->blocks.items[i]->successor_count; k++)
            sources[graph->blocks.items[i]->successors[k]->index] = graph->blocks.items[i];
    for (size_t i = 0; i < graph->blocks.count; i++) {
        fm_block *block = graph->blocks.items[i];
        for (bool has_grown = false; block->is_live && block->ending == FM_BRANCH;) {
            if (join(graph->job, block, 0) || join(graph->job, block, 1)) {
                sources[block->successors[0]->index] = sources[block->successors[1]->index] = block;
                has_grown = true;
            } else if (has_grown && is_only_test(block)) {
                block = sources[block->index];
                has_grown = false;
            } else {
                break;
            }
        }
    }
    sty_free((void *)sources);
    fm_compact(graph);
}
