/* The flow has a block for every place where control may meet, and most are empty. */
#include "dot.h"

enum { ENTRY, EXIT };

static uint32_t *make_nones(dot_boxes *b)
{
    size_t size = b->flow->block_count * sizeof(uint32_t);
    return memset(sty_pool_alloc(&b->pool, size), 0xFF, size);
}

static bool says_something(const dot_boxes *b, uint32_t number)
{
    const suif_block *block = &b->flow->blocks[number];
    /* Fortran's last step only stands for the caller's reading of results. */
    bool has_code =
        block->step_count > 0 && b->flow->steps[block->first_step].code != b->flow->procedure;
    return number <= EXIT || has_code || block->node || block->decision ||
           block->successors.count > 1 || (block->successors.count == 0 && b->is_reached[number]);
}

/* Of a cycle of empty blocks, the one where it is entered stays. */
static void find_arrivals(dot_boxes *b)
{
    uint32_t *walker = make_nones(b);
    for (uint32_t i = 0; i < b->flow->block_count; i++)
        if (says_something(b, i))
            b->arrival[i] = i;
    for (uint32_t i = 0; i < b->flow->block_count; i++) {
        uint32_t end = i;
        while (b->arrival[end] == SUIF_NONE && walker[end] != i &&
               b->flow->blocks[end].successors.count > 0) {
            walker[end] = i;
            end = b->flow->blocks[end].successors.items[0];
        }
        if (b->arrival[end] == SUIF_NONE && walker[end] == i)
            b->arrival[end] = end;
        for (uint32_t at = i; at != end; at = b->flow->blocks[at].successors.items[0])
            b->arrival[at] = b->arrival[end];
    }
}

static bool starts_with_label(const suif_flow *flow, const suif_block *block)
{
    const zot_object *code = block->step_count > 0 ? flow->steps[block->first_step].code : NULL;
    return suif_is_label_location(suif_is_eval(code) ? suif_eval_instructions(code) : code);
}

/* Marks each block that follows another in a box. */
static void join_runs(dot_boxes *b, bool *follows)
{
    const suif_flow *flow = b->flow;
    uint32_t *ways_in = sty_pool_alloc_zeroed(&b->pool, flow->block_count * sizeof *ways_in);
    for (uint32_t i = 0; i < flow->block_count; i++) {
        suif_numbers next = flow->blocks[i].successors;
        for (uint32_t k = 0; b->arrival[i] == i && k < next.count; k++)
            if (b->arrival[next.items[k]] != SUIF_NONE)
                ways_in[b->arrival[next.items[k]]]++;
    }
    for (uint32_t i = EXIT + 1; i < flow->block_count; i++) {
        const suif_block *block = &flow->blocks[i];
        if (b->arrival[i] != i || !b->is_reached[i] || block->decision || block->left_node ||
            block->successors.count != 1)
            continue;
        uint32_t next = b->arrival[block->successors.items[0]];
        if (next == EXIT || ways_in[next] != 1 || flow->blocks[next].node ||
            (!block->node && starts_with_label(flow, &flow->blocks[next])))
            continue;
        b->follower[i] = next;
        follows[next] = true;
    }
}

static void add_box(dot_boxes *b, uint32_t head)
{
    for (uint32_t at = head; at != SUIF_NONE; at = b->follower[at])
        b->box[at] = (uint32_t)b->heads.count;
    STY_PUSH(&b->heads, head);
}

dot_boxes dot_make_boxes(const suif_flow *flow)
{
    dot_boxes b = {.flow = flow};
    b.box = make_nones(&b);
    b.arrival = make_nones(&b);
    b.follower = make_nones(&b);
    b.is_reached = sty_pool_alloc_zeroed(&b.pool, flow->block_count * sizeof(bool));
    bool *follows = sty_pool_alloc_zeroed(&b.pool, flow->block_count * sizeof(bool));
    for (uint32_t i = 0; i < flow->order.count; i++)
        b.is_reached[flow->order.items[i]] = true;
    find_arrivals(&b);
    join_runs(&b, follows);
    for (uint32_t i = 0; i < flow->order.count; i++) {
        uint32_t block = flow->order.items[i];
        if (b.arrival[block] == block && !follows[block] && block != EXIT)
            add_box(&b, block);
    }
    for (uint32_t block = EXIT + 1; block < flow->block_count; block++)
        if (b.arrival[block] == block && !b.is_reached[block])
            add_box(&b, block);
    add_box(&b, EXIT);
    return b;
}

void dot_release_boxes(dot_boxes *boxes)
{
    STY_RELEASE(&boxes->heads);
    sty_pool_release(&boxes->pool);
}
