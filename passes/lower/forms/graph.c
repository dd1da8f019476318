/* Blocks, and the removal of those that reading made for nothing. */
#include "graph.h"

void fm_release_graph(fm_graph *graph)
{
    STY_RELEASE(&graph->blocks);
    STY_RELEASE(&graph->fixed);
    sty_map_release(&graph->labelled);
    sty_pool_release(&graph->pool);
}

zot_object *fm_table(fm_graph *graph)
{
    if (!graph->table)
        graph->table = pyg_table_at(graph->region);
    return graph->table;
}

fm_block *fm_new_block(fm_graph *graph)
{
    return sty_pool_alloc_zeroed(&graph->pool, sizeof(fm_block));
}

void fm_add_item(fm_graph *graph, fm_block *block, zot_object *code)
{
    fm_item *item = sty_pool_alloc(&graph->pool, sizeof *item);
    *item = (fm_item){code, NULL};
    *(block->last ? &block->last->next : &block->first) = item;
    block->last = item;
}

zot_object *fm_label_of(fm_graph *graph, fm_block *block)
{
    if (!block->label)
        block->label = fm_new_label(graph->job, fm_table(graph), "L");
    return block->label;
}

zot_object *fm_place_of(fm_graph *graph, fm_block *block)
{
    zot_object *place =
        suif_new_label_location(graph->job->context, NULL, fm_label_of(graph, block));
    if (block->place) {
        fm_move_notes(block->place, fm_at(fm_position(block->place), place));
        zot_discard(block->place);
        block->place = NULL;
    }
    return place;
}

zot_object *fm_dress(fm_block *block, zot_object *decision)
{
    if (block->notes) {
        fm_move_notes(block->notes, decision);
        zot_discard(block->notes);
        block->notes = NULL;
    }
    return fm_at(block->where, decision);
}

zot_object *fm_make_switch(fm_graph *graph, fm_block *block, zot_object *const *labels)
{
    uint32_t count = block->successor_count - 1;
    zot_object *branch =
        suif_new_multi_way_branch(graph->job->context, NULL, block->operand, labels[count]);
    for (uint32_t i = 0; i < count; i++) {
        suif_multi_way_branch_append_lows(branch, block->ranges[i].low);
        suif_multi_way_branch_append_highs(branch, block->ranges[i].high);
        suif_multi_way_branch_append_targets(branch, labels[i]);
    }
    return fm_dress(block, branch);
}

void fm_compact(fm_graph *graph)
{
    uint32_t count = 0;
    for (size_t i = 0; i < graph->blocks.count; i++) {
        fm_block *block = graph->blocks.items[i];
        block->index = count;
        if (block->is_live)
            graph->blocks.items[count++] = block;
    }
    graph->blocks.count = count;
}

/* An empty block that starts a loop stays, or that loop would become one with the next. */
static bool is_passage(const fm_block *block)
{
    return block->ending == FM_JUMP && !block->first && !block->is_pinned && !block->is_head;
}

/* Every cycle has a head, so the search ends. */
static fm_block *past_passages(fm_block *block)
{
    fm_block *target = block;
    while (is_passage(target))
        target = target->successors[0];
    while (block != target) {
        fm_block *next = block->successors[0];
        block->successors[0] = target;
        block = next;
    }
    return target;
}

static void mark_live(fm_block *root, fm_blocks *pending)
{
    if (root->is_live)
        return;
    root->is_live = true;
    STY_PUSH(pending, root);
    while (pending->count) {
        fm_block *block = STY_POP(pending);
        for (uint32_t i = 0; i < block->successor_count; i++) {
            fm_block *next = block->successors[i] = past_passages(block->successors[i]);
            next->predecessor_count++;
            if (!next->is_live)
                STY_PUSH(pending, next);
            next->is_live = true;
        }
    }
}

/* Whether a jump may enter the code, or it matters though it never runs. */
static bool must_stay(const zot_object *code)
{
    if (pyg_is_statement(code))
        return true;
    ZOT_EACH (part, code, NULL)
        if (pyg_is_cfo(part) || pyg_is_pragma(part) || zot_is_referenced(part))
            return true;
    return false;
}

static void find_live(fm_graph *graph)
{
    fm_blocks pending = {0};
    mark_live(graph->blocks.items[0], &pending);
    for (size_t i = 0; i < graph->blocks.count; i++) {
        fm_block *block = graph->blocks.items[i];
        if (block->is_pinned)
            mark_live(block, &pending);
        for (const fm_item *item = block->first; item && !block->is_live; item = item->next)
            if (must_stay(item->code))
                mark_live(block, &pending);
    }
    STY_RELEASE(&pending);
}

static void drop_label(fm_block *block)
{
    zot_discard(block->place);
    if (block->label && !zot_is_referenced(block->label))
        zot_discard(block->label);
    block->label = block->place = NULL;
}

static void absorb_successors(fm_block *block)
{
    while (block->ending == FM_JUMP) {
        fm_block *next = block->successors[0];
        if (next == block || next->predecessor_count > 1 || next->is_pinned ||
            next->ending == FM_LEAVE)
            return;
        if (next->first) {
            *(block->last ? &block->last->next : &block->first) = next->first;
            block->last = next->last;
        }
        block->ending = next->ending;
        block->operand = next->operand;
        block->notes = next->notes;
        block->where = next->where;
        block->successors = next->successors;
        block->successor_count = next->successor_count;
        block->ranges = next->ranges;
        *next = (fm_block){.label = next->label, .place = next->place};
    }
}

static void empty_block(fm_block *block)
{
    for (const fm_item *item = block->first; item; item = item->next)
        zot_discard(item->code);
    zot_discard(block->operand);
    zot_discard(block->notes);
    drop_label(block);
}

void fm_simplify(fm_graph *graph)
{
    fm_block **blocks = graph->blocks.items;
    size_t count = graph->blocks.count;
    for (size_t i = 0; i < count; i++) {
        fm_block *block = blocks[i];
        block->is_pinned = block->label && zot_is_referenced(block->label);
        for (uint32_t k = 0; k < block->successor_count; k++)
            block->successors[k]->is_head |= block->successors[k]->index <= i;
    }
    find_live(graph);
    for (size_t i = 0; i < count; i++)
        if (blocks[i]->is_live)
            absorb_successors(blocks[i]);
    for (size_t i = 0; i < count; i++) {
        if (!blocks[i]->is_live) {
            empty_block(blocks[i]);
            continue;
        }
        for (const fm_item *item = blocks[i]->first; item; item = item->next)
            if (pyg_is_statement(item->code))
                STY_PUSH(&graph->fixed, item->code);
    }
    if (!graph->end->is_live)
        graph->end = NULL;
    fm_compact(graph);
}
