/* Loops are found from the inside out. Each that is finished then counts as its header alone, so no
 * block is passed twice however deep they nest. */
#include "view.h"

#include <passes/loops.h>

typedef struct finder {
    const suif_flow *flow;
    uint32_t *rank;      /* by block, its place in the flow's order */
    uint32_t *leader;    /* by block, the header of a finished loop around it */
    uint32_t *innermost; /* by block */
    STY_VECTOR(suif_natural_loop) loops;
    flow_pairs latches;
    suif_number_vector pending;
    bool is_irreducible;
} finder;

static void find_headers(finder *f)
{
    const suif_flow *flow = f->flow;
    for (uint32_t i = 0; i < flow->order.count; i++)
        f->rank[flow->order.items[i]] = i;
    for (uint32_t i = 0; i < flow->order.count; i++) {
        uint32_t block = flow->order.items[i], loop = (uint32_t)f->loops.count;
        suif_numbers from = flow->blocks[block].predecessors;
        for (uint32_t k = 0; k < from.count; k++) {
            if (f->rank[from.items[k]] == SUIF_NONE || f->rank[from.items[k]] < i)
                continue;
            if (suif_dominates(flow, block, from.items[k])) {
                STY_PUSH(&f->latches, (flow_pair){loop, from.items[k]});
                f->innermost[block] = loop;
            } else {
                f->is_irreducible = true;
            }
        }
        if (f->innermost[block] == loop)
            STY_PUSH(&f->loops, (suif_natural_loop){.header = block, .parent = SUIF_NONE});
    }
}

static uint32_t outermost_leader(finder *f, uint32_t block)
{
    uint32_t top = block;
    while (f->leader[top] != SUIF_NONE)
        top = f->leader[top];
    for (uint32_t next; block != top; block = next) {
        next = f->leader[block];
        f->leader[block] = top;
    }
    return top;
}

static void add_pending(finder *f, suif_numbers blocks)
{
    for (uint32_t i = 0; i < blocks.count; i++)
        if (f->rank[blocks.items[i]] != SUIF_NONE)
            STY_PUSH(&f->pending, blocks.items[i]);
}

static void fill_loop(finder *f, uint32_t number)
{
    suif_natural_loop *loop = &f->loops.items[number];
    loop->blocks.count = 1;
    add_pending(f, loop->latches);
    while (f->pending.count > 0) {
        uint32_t block = outermost_leader(f, STY_POP(&f->pending)), inner = f->innermost[block];
        if (block == loop->header)
            continue;
        f->leader[block] = loop->header;
        if (inner == SUIF_NONE)
            f->innermost[block] = number;
        else
            f->loops.items[inner].parent = number;
        loop->blocks.count += inner == SUIF_NONE ? 1 : f->loops.items[inner].blocks.count;
        add_pending(f, f->flow->blocks[block].predecessors);
    }
}

/* The blocks of a loop are a range within those of its parent. */
static void list_blocks(finder *f, sty_pool *pool, sty_pool *scratch)
{
    uint32_t *free_room = FLOW_NEW(pool, uint32_t, f->flow->order.count);
    uint32_t **next = FLOW_NEW(scratch, uint32_t *, f->loops.count);
    for (size_t i = 0; i < f->loops.count; i++) {
        suif_natural_loop *loop = &f->loops.items[i];
        uint32_t **room = loop->parent == SUIF_NONE ? &free_room : &next[loop->parent];
        loop->depth = loop->parent == SUIF_NONE ? 1 : f->loops.items[loop->parent].depth + 1;
        loop->blocks.items = next[i] = *room;
        *room += loop->blocks.count;
        *next[i]++ = loop->header;
    }
    for (uint32_t i = 0; i < f->flow->order.count; i++) {
        uint32_t block = f->flow->order.items[i], loop = f->innermost[block];
        if (loop < f->loops.count && f->loops.items[loop].header != block)
            *next[loop]++ = block;
    }
}

static const void *build_forest(const suif_flow *flow, sty_pool *pool)
{
    sty_pool scratch = {0};
    finder f = {.flow = flow,
                .rank = flow_nones(&scratch, flow->block_count),
                .leader = flow_nones(&scratch, flow->block_count),
                .innermost = flow_nones(pool, flow->block_count)};
    find_headers(&f);
    uint32_t count = (uint32_t)f.loops.count;
    const suif_numbers *latches = flow_group(pool, &f.latches, count);
    for (uint32_t loop = count; loop-- > 0;) {
        f.loops.items[loop].latches = latches[loop];
        fill_loop(&f, loop);
    }
    list_blocks(&f, pool, &scratch);
    suif_loop_forest forest = {FLOW_KEEP(pool, &f.loops), count, f.innermost, f.is_irreducible};
    STY_RELEASE(&f.loops);
    STY_RELEASE(&f.latches);
    STY_RELEASE(&f.pending);
    sty_pool_release(&scratch);
    return flow_copy(pool, &forest, sizeof forest);
}

const suif_loop_forest *suif_loops_of(const suif_flow *flow)
{
    return suif_analyze_flow(flow, build_forest);
}

bool suif_is_in_loop(const suif_loop_forest *forest, uint32_t loop, uint32_t block)
{
    if (forest->innermost[block] == SUIF_NONE)
        return false;
    suif_numbers outer = forest->loops[loop].blocks;
    const uint32_t *inner = forest->loops[forest->innermost[block]].blocks.items;
    return outer.items <= inner && inner < outer.items + outer.count;
}

void suif_collect_exits(const suif_flow *flow, uint32_t loop, suif_edges *into)
{
    const suif_loop_forest *forest = suif_loops_of(flow);
    suif_numbers blocks = forest->loops[loop].blocks;
    for (uint32_t i = 0; i < blocks.count; i++) {
        suif_numbers successors = flow->blocks[blocks.items[i]].successors;
        for (uint32_t k = 0; k < successors.count; k++)
            if (!suif_is_in_loop(forest, loop, successors.items[k]))
                STY_PUSH(into, (suif_edge){blocks.items[i], successors.items[k]});
    }
}
