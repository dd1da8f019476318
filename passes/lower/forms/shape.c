/* Orders the blocks, as near to the source's order as the edges allow, and finds their dominators
 * (after Cooper, Harvey and Kennedy) and natural loops. */
#include "shape.h"

typedef struct finder {
    fm_graph *graph;
    fm_shape shape;
    uint32_t count;
    fm_vertex **ordered;
    uint32_t *finished; /* when the depth-first search left each block, from 1 */
    bool *is_entry;     /* the root leads to it */
} finder;

static void *allocate(const finder *f, size_t size)
{
    return sty_pool_alloc_zeroed(&f->graph->pool, (f->count + 1) * size);
}

/* A block that only jumps from outside the graph reach is an entry too. */
static void search(finder *f)
{
    uint32_t *tried = allocate(f, sizeof(uint32_t)), clock = 0;
    fm_block **stack = (fm_block **)allocate(f, sizeof(fm_block *));
    bool *is_seen = allocate(f, sizeof(bool));
    for (uint32_t i = 0; i < f->count; i++) {
        if (is_seen[i])
            continue;
        is_seen[i] = f->is_entry[i] = true;
        stack[0] = f->graph->blocks.items[i];
        for (uint32_t height = 1; height;) {
            fm_block *block = stack[height - 1];
            if (tried[block->index] == block->successor_count) {
                f->finished[block->index] = ++clock;
                height--;
                continue;
            }
            fm_block *next = block->successors[tried[block->index]++];
            if (!is_seen[next->index])
                stack[height++] = next;
            is_seen[next->index] = true;
        }
    }
}

typedef struct heap {
    uint32_t *items, count;
} heap;

static void push(heap *h, uint32_t value)
{
    uint32_t at = h->count++;
    for (; at && h->items[(at - 1) / 2] > value; at = (at - 1) / 2)
        h->items[at] = h->items[(at - 1) / 2];
    h->items[at] = value;
}

static uint32_t pop_least(heap *h)
{
    uint32_t least = h->items[0], value = h->items[--h->count], at = 0;
    for (uint32_t child = 1; child < h->count; at = child, child = 2 * at + 1) {
        child += child + 1 < h->count && h->items[child + 1] < h->items[child];
        if (h->items[child] >= value)
            break;
        h->items[at] = h->items[child];
    }
    h->items[at] = value;
    return least;
}

static bool advances(const finder *f, const fm_block *from, uint32_t edge)
{
    return f->finished[from->successors[edge]->index] < f->finished[from->index];
}

static void put_in_order(finder *f)
{
    fm_block *const *blocks = f->graph->blocks.items;
    uint32_t *awaited = allocate(f, sizeof(uint32_t));
    heap ready = {allocate(f, sizeof(uint32_t)), 0};
    for (uint32_t i = 0; i < f->count; i++)
        for (uint32_t k = 0; k < blocks[i]->successor_count; k++)
            awaited[blocks[i]->successors[k]->index] += advances(f, blocks[i], k);
    for (uint32_t i = 0; i < f->count; i++)
        if (!awaited[i])
            push(&ready, i);
    for (uint32_t placed = 0; ready.count; placed++) {
        const fm_block *block = blocks[pop_least(&ready)];
        f->ordered[placed] = &f->shape.vertices[block->index];
        f->ordered[placed]->order = placed + 1;
        for (uint32_t k = 0; k < block->successor_count; k++)
            if (advances(f, block, k) && --awaited[block->successors[k]->index] == 0)
                push(&ready, block->successors[k]->index);
    }
}

/* Each vertex gets them in the order of `sources`. */
static void list_predecessors(const finder *f, fm_vertex *const *sources)
{
    for (uint32_t i = 0; i < f->count; i++)
        sources[i]->predecessor_count = 0;
    for (uint32_t i = 0; i < f->count; i++) {
        fm_vertex *source = sources[i];
        for (uint32_t k = 0; k < source->block->successor_count; k++) {
            fm_vertex *next = fm_successor(&f->shape, source, k);
            if (source->block->ending != FM_SWITCH || !next->predecessor_count ||
                next->predecessors[next->predecessor_count - 1] != source)
                next->predecessors[next->predecessor_count++] = source;
        }
    }
}

/* Taking the last predecessor first keeps the climbs short on a long chain of `else if`. */
static fm_vertex *common_dominator(const fm_vertex *vertex)
{
    fm_vertex *common = NULL;
    for (uint32_t k = vertex->predecessor_count; k--;) {
        fm_vertex *other = vertex->predecessors[k];
        if (!other->dominator)
            continue;
        while (common && common != other) {
            if (common->order > other->order)
                common = common->dominator;
            else
                other = other->dominator;
        }
        common = other;
    }
    return common;
}

static void find_dominators(const finder *f)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < f->count; i++) {
            fm_vertex *vertex = f->ordered[i];
            bool is_top = f->is_entry[vertex->block->index] || vertex == f->shape.end;
            fm_vertex *dominator = is_top ? f->shape.root : common_dominator(vertex);
            has_changed = has_changed || dominator != vertex->dominator;
            vertex->dominator = dominator;
        }
    }
}

static void build_tree(const finder *f)
{
    for (uint32_t i = f->count; i--;) {
        fm_vertex *vertex = f->ordered[i];
        vertex->dominator->size += ++vertex->size;
        vertex->next_sibling = vertex->dominator->first_child;
        vertex->dominator->first_child = vertex;
    }
    fm_vertex **by_preorder = (fm_vertex **)allocate(f, sizeof(fm_vertex *));
    for (uint32_t i = 0; i <= f->count; i++) {
        const fm_vertex *parent = i ? f->ordered[i - 1] : f->shape.root;
        uint32_t preorder = parent->preorder + 1;
        for (fm_vertex *child = parent->first_child; child; child = child->next_sibling) {
            child->depth = parent->depth + 1;
            child->preorder = preorder;
            by_preorder[preorder - 1] = child;
            preorder += child->size;
        }
    }
    list_predecessors(f, by_preorder);
}

static void note_escape(fm_vertex *vertex, fm_vertex *target, uint32_t depth)
{
    if (target && depth <= vertex->depth && (!vertex->escape || depth < vertex->escape_depth)) {
        vertex->escape = target;
        vertex->escape_depth = depth;
    }
}

static void find_escapes(const finder *f)
{
    for (uint32_t i = f->count; i--;) {
        fm_vertex *vertex = f->ordered[i];
        for (uint32_t k = 0; k < vertex->block->successor_count; k++) {
            fm_vertex *next = fm_successor(&f->shape, vertex, k);
            note_escape(vertex, next, next->depth + fm_dominates(next, vertex));
        }
        note_escape(vertex->dominator, vertex->escape, vertex->escape_depth);
    }
}

/* The header of the outermost loop found so far that holds the vertex, or else the vertex. */
static fm_vertex *outermost(fm_vertex **holders, fm_vertex *vertex)
{
    fm_vertex *top = vertex;
    while (holders[top->order])
        top = holders[top->order];
    while (vertex != top) {
        fm_vertex *next = holders[vertex->order];
        holders[vertex->order] = top;
        vertex = next;
    }
    return top;
}

static void find_loop(fm_vertex *header, fm_vertex **holders, fm_vertices *pending)
{
    for (uint32_t k = 0; k < header->predecessor_count; k++)
        if (fm_dominates(header, header->predecessors[k]))
            STY_PUSH(pending, header->predecessors[k]);
    header->forward_count = header->predecessor_count - (uint32_t)pending->count;
    header->loop = pending->count ? header : NULL;
    header->latch = pending->count == 1 ? pending->items[0] : NULL;
    while (pending->count) {
        fm_vertex *member = outermost(holders, STY_POP(pending));
        if (member == header)
            continue;
        holders[member->order] = header;
        *(member->loop ? &member->outer_loop : &member->loop) = header;
        for (uint32_t k = 0; k < member->predecessor_count; k++)
            STY_PUSH(pending, member->predecessors[k]);
    }
}

static void find_loops(const finder *f)
{
    fm_vertex **holders = (fm_vertex **)allocate(f, sizeof(fm_vertex *));
    fm_vertices pending = {0};
    for (uint32_t i = f->count; i--;) {
        find_loop(f->ordered[i], holders, &pending);
        if (f->ordered[i]->dominator == f->shape.root)
            f->ordered[i]->forward_count = 0;
    }
    STY_RELEASE(&pending);
}

/* No `break` leaves a loop from an arm of a switch, so what starts there is not listed. */
static void list_exits(const finder *f)
{
    const fm_vertex **switches = (const fm_vertex **)allocate(f, sizeof(fm_vertex *));
    for (uint32_t i = 0; i < f->count; i++) {
        fm_vertex *vertex = f->ordered[i], *parent = vertex->dominator, *loop = parent->loop;
        bool is_arm = parent->block && parent->block->ending == FM_SWITCH &&
                      (vertex->next_sibling || !fm_is_join(vertex));
        const fm_vertex *choice = switches[vertex->order] =
            is_arm ? parent : switches[parent->order];
        if (loop && vertex->loop != loop && vertex->outer_loop != loop &&
            !(choice && choice->loop == loop)) {
            vertex->previous_exit = loop->last_exit;
            loop->last_exit = vertex;
        }
    }
}

fm_shape fm_find_shape(fm_graph *graph)
{
    finder f = {.graph = graph, .count = (uint32_t)graph->blocks.count};
    f.shape.vertices = allocate(&f, sizeof(fm_vertex));
    f.shape.root = &f.shape.vertices[f.count];
    f.shape.end = graph->end ? &f.shape.vertices[graph->end->index] : NULL;
    f.ordered = (fm_vertex **)allocate(&f, sizeof(fm_vertex *));
    f.finished = allocate(&f, sizeof(uint32_t));
    f.is_entry = allocate(&f, sizeof(bool));
    for (uint32_t i = 0; i < f.count; i++) {
        fm_block *block = f.shape.vertices[i].block = graph->blocks.items[i];
        f.shape.vertices[i].predecessors = (fm_vertex **)sty_pool_alloc(
            &graph->pool, (block->predecessor_count + 1) * sizeof(fm_vertex *));
    }
    search(&f);
    put_in_order(&f);
    list_predecessors(&f, f.ordered);
    find_dominators(&f);
    build_tree(&f);
    find_escapes(&f);
    find_loops(&f);
    list_exits(&f);
    return f.shape;
}

static uint32_t count_before(const fm_vertex *vertex, uint32_t preorder)
{
    uint32_t low = 0, high = vertex->predecessor_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (vertex->predecessors[middle]->preorder < preorder)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t fm_edges(const fm_vertex *from, const fm_vertex *to)
{
    if (!from || !to)
        return 0;
    return count_before(to, from->preorder + from->size) - count_before(to, from->preorder);
}
