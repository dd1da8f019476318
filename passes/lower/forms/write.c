/* Writes blocks in their order, as the nodes of a graph or as one list with labels and jumps. */
#include "graph.h"

/* The blocks that a computed jump may reach. None if one of its labels is out of the region. */
static void find_indirect_targets(const fm_graph *graph, fm_blocks *targets)
{
    const zot_objects *addressed = &graph->job->addressed;
    bool *is_target = sty_alloc_zeroed(graph->blocks.count, sizeof(bool));
    bool is_whole = true;
    for (size_t i = 0; i < addressed->count && is_whole; i++) {
        const fm_block *block = sty_map_get(&graph->labelled, addressed->items[i]);
        is_whole = block && block->is_pinned;
        if (is_whole)
            is_target[block->index] = true;
    }
    for (size_t i = 0; i < graph->blocks.count && is_whole; i++)
        if (is_target[i])
            STY_PUSH(targets, graph->blocks.items[i]);
    sty_free(is_target);
}

static bool holds_statement(const fm_block *block)
{
    for (const fm_item *item = block->first; item; item = item->next)
        if (pyg_is_statement(item->code))
            return true;
    return false;
}

static zot_object *write_body(fm_graph *graph, fm_block *block)
{
    zot_context *context = graph->job->context;
    zot_object *body = graph->fixed.count && holds_statement(block)
                           ? pyg_new_statement_list(context)
                           : pyg_new_instruction_list(context);
    if (block->is_pinned) {
        fm_append(body, fm_place_of(graph, block));
    } else {
        zot_discard(block->place);
        zot_discard(block->label);
    }
    for (const fm_item *item = block->first; item; item = item->next)
        fm_append(body, item->code);
    return body;
}

static zot_object *write_last_node(zot_object *body, const fm_blocks *targets)
{
    zot_object *last = zot_last(fm_first(body));
    if (!last || zot_id(fm_core(last)) != SUIF_JUMP_INDIRECT || !targets->count)
        return suif_new_no_exit_cfgn(zot_context_of(body), body);
    zot_object *address = zot_detach(suif_jump_indirect_address(fm_core(last)));
    zot_object *node = suif_new_jump_indirect_cfgn(zot_context_of(body), body, address);
    fm_move_notes(last, fm_at(fm_position(last), node));
    zot_discard(last);
    return node;
}

static zot_object *write_node(fm_graph *graph, fm_block *block, const fm_blocks *targets)
{
    zot_context *context = graph->job->context;
    zot_object *body = write_body(graph, block);
    switch (block->ending) {
    case FM_STOP: return write_last_node(body, targets);
    case FM_BRANCH: return fm_dress(block, suif_new_branch_cfgn(context, body, block->operand));
    case FM_SWITCH:
        return fm_dress(block, suif_new_multi_way_branch_cfgn(context, body, block->operand));
    default: return suif_new_jump_cfgn(context, body);
    }
}

static void link_node(const fm_block *block, const fm_blocks *targets)
{
    zot_object *node = block->node;
    fm_block *const *next = block->successors;
    if (block->ending == FM_JUMP) {
        suif_jump_cfgn_set_successor(node, next[0]->node);
    } else if (block->ending == FM_BRANCH) {
        suif_branch_cfgn_set_if_true(node, next[0]->node);
        suif_branch_cfgn_set_if_false(node, next[1]->node);
    } else if (block->ending == FM_SWITCH) {
        for (uint32_t i = 0; i + 1 < block->successor_count; i++) {
            suif_multi_way_branch_cfgn_append_lows(node, block->ranges[i].low);
            suif_multi_way_branch_cfgn_append_highs(node, block->ranges[i].high);
            suif_multi_way_branch_cfgn_append_successors(node, next[i]->node);
        }
        suif_multi_way_branch_cfgn_set_otherwise(node, next[block->successor_count - 1]->node);
    } else if (zot_id(node) == SUIF_JUMP_INDIRECT_CFGN) {
        for (size_t i = 0; i < targets->count; i++) {
            suif_jump_indirect_cfgn_append_labels(node, targets->items[i]->label);
            suif_jump_indirect_cfgn_append_successors(node, targets->items[i]->node);
        }
    }
}

zot_object *fm_write_cfg(fm_graph *graph)
{
    zot_object *cfg = pyg_new_cfg(graph->job->context);
    fm_blocks targets = {0};
    find_indirect_targets(graph, &targets);
    for (size_t i = 0; i < graph->blocks.count; i++) {
        fm_block *block = graph->blocks.items[i];
        block->node = write_node(graph, block, &targets);
        pyg_cfg_append_nodes(cfg, block->node);
    }
    for (size_t i = 0; i < graph->blocks.count; i++)
        link_node(graph->blocks.items[i], &targets);
    pyg_cfg_set_start(cfg, graph->blocks.items[0]->node);
    pyg_cfg_set_exit(cfg, graph->end ? graph->end->node : NULL);
    STY_RELEASE(&targets);
    return cfg;
}

static void write_jump(fm_graph *graph, zot_object *list, const fm_block *from, fm_block *to)
{
    if (to->index != from->index + 1)
        fm_append(list, suif_new_jump(graph->job->context, NULL, fm_label_of(graph, to)));
}

static void write_branch(fm_graph *graph, zot_object *list, fm_block *block)
{
    bool is_reversed = block->successors[0]->index == block->index + 1;
    zot_object *condition = is_reversed ? fm_negate(graph->job, block->operand) : block->operand;
    zot_object *target = fm_label_of(graph, block->successors[is_reversed]);
    fm_append(list, fm_dress(block, suif_new_branch(graph->job->context, NULL, condition, target)));
    write_jump(graph, list, block, block->successors[!is_reversed]);
}

static void write_switch(fm_graph *graph, zot_object *list, fm_block *block)
{
    zot_objects labels = {0};
    for (uint32_t i = 0; i < block->successor_count; i++)
        STY_PUSH(&labels, fm_label_of(graph, block->successors[i]));
    fm_append(list, fm_make_switch(graph, block, labels.items));
    STY_RELEASE(&labels);
}

/* Whether a jump will name the block, though it may not be written yet. */
static void find_jump_targets(const fm_graph *graph, bool *is_target)
{
    for (size_t i = 0; i < graph->blocks.count; i++) {
        const fm_block *block = graph->blocks.items[i];
        bool is_named =
            block->ending == FM_SWITCH ||
            (block->ending == FM_BRANCH && block->successors[0] == block->successors[1]);
        for (uint32_t k = 0; k < block->successor_count; k++)
            is_target[block->successors[k]->index] |=
                is_named || block->successors[k]->index != i + 1;
    }
}

zot_object *fm_write_list(fm_graph *graph)
{
    zot_context *context = graph->job->context;
    zot_object *list =
        graph->fixed.count ? pyg_new_statement_list(context) : pyg_new_instruction_list(context);
    bool *is_target = sty_alloc_zeroed(graph->blocks.count, sizeof(bool));
    find_jump_targets(graph, is_target);
    for (size_t i = 0; i < graph->blocks.count; i++) {
        fm_block *block = graph->blocks.items[i];
        if (is_target[i] || block->is_pinned) {
            fm_append(list, fm_place_of(graph, block));
        } else {
            zot_discard(block->place);
            zot_discard(block->label);
        }
        for (const fm_item *item = block->first; item; item = item->next)
            fm_append(list, item->code);
        if (block->ending == FM_JUMP)
            write_jump(graph, list, block, block->successors[0]);
        else if (block->ending == FM_BRANCH)
            write_branch(graph, list, block);
        else if (block->ending == FM_SWITCH)
            write_switch(graph, list, block);
    }
    sty_free(is_target);
    return list;
}
