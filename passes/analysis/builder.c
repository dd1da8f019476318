/* The moves that the walk over the code is made of. */
#include "builder.h"

uint32_t flow_new_block(flow_builder *b)
{
    STY_PUSH(&b->blocks, (suif_block){0});
    return (uint32_t)b->blocks.count - 1;
}

void flow_edge(flow_builder *b, uint32_t from, uint32_t to)
{
    STY_PUSH(&b->edges, (flow_pair){from, to});
}

static void start(flow_builder *b, uint32_t block)
{
    b->block = block;
    b->blocks.items[block].first_step = (uint32_t)b->steps.count;
    b->is_step_open = false;
}

static uint32_t current_block(flow_builder *b)
{
    if (b->block == SUIF_NONE)
        start(b, flow_new_block(b));
    return b->block;
}

void flow_settle(flow_builder *b)
{
    if (b->settled_count == b->options.count)
        return;
    uint32_t from = current_block(b);
    start(b, flow_new_block(b));
    flow_edge(b, from, b->block);
    for (; b->settled_count < b->options.count; b->settled_count++) {
        b->options.items[b->settled_count] = flow_new_block(b);
        flow_edge(b, from, b->options.items[b->settled_count]);
    }
}

void flow_visit_optional(flow_builder *b, zot_object *operand)
{
    STY_PUSH(&b->options, SUIF_NONE);
    flow_visit(b, operand);
    uint32_t after = STY_POP(&b->options);
    if (after != SUIF_NONE) {
        b->settled_count--;
        flow_enter(b, after);
    }
}

uint32_t flow_end(flow_builder *b, zot_object *decision)
{
    flow_settle(b);
    uint32_t block = current_block(b);
    b->blocks.items[block].decision = decision;
    b->block = SUIF_NONE;
    b->is_step_open = false;
    return block;
}

void flow_jump(flow_builder *b, uint32_t block)
{
    if (b->block != SUIF_NONE)
        flow_edge(b, flow_end(b, NULL), block);
}

void flow_enter(flow_builder *b, uint32_t block)
{
    flow_jump(b, block);
    start(b, block);
}

void flow_branch(flow_builder *b, zot_object *decision, uint32_t if_true, uint32_t if_false)
{
    uint32_t from = flow_end(b, decision);
    flow_edge(b, from, if_true);
    flow_edge(b, from, if_false);
}

void flow_begin_step(flow_builder *b, zot_object *code)
{
    uint32_t block = current_block(b);
    STY_PUSH(&b->steps, (suif_step){code, block, (uint32_t)b->accesses.count, 0});
    b->blocks.items[block].step_count++;
    b->code = code;
    b->is_step_open = true;
}

static uint32_t number_of(flow_builder *b, zot_object *symbol)
{
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&b->variable_numbers, symbol, &is_new);
    if (is_new) {
        entry->number = b->variables.count;
        STY_PUSH(&b->variables,
                 (flow_variable){.symbol = symbol,
                                 .is_observed = analysis_is_observed(pyg_symbol_type(symbol))});
    }
    return (uint32_t)entry->number;
}

flow_variable *flow_variable_of(flow_builder *b, zot_object *symbol)
{
    uint32_t number = number_of(b, symbol);
    return &b->variables.items[number];
}

flow_place *flow_place_of(flow_builder *b, const zot_object *label_or_node)
{
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&b->place_numbers, label_or_node, &is_new);
    if (is_new) {
        entry->number = b->places.count;
        STY_PUSH(
            &b->places,
            (flow_place){.block = SUIF_NONE, .stand_in = FLOW_EXIT, .last_operand = SUIF_NONE});
    }
    return &b->places.items[entry->number];
}

uint32_t flow_block_at(flow_builder *b, const zot_object *label_or_node)
{
    if (!label_or_node)
        return FLOW_EXIT;
    flow_place *place = flow_place_of(b, label_or_node);
    if (place->block == SUIF_NONE)
        place->block = flow_new_block(b);
    return place->block;
}

void flow_enter_at(flow_builder *b, const zot_object *label_or_node)
{
    flow_place *place = flow_place_of(b, label_or_node);
    if (place->is_placed)
        return;
    place->is_placed = true;
    if (place->block == SUIF_NONE)
        place->block = flow_new_block(b);
    flow_enter(b, place->block);
}

uint32_t flow_dispatch(flow_builder *b)
{
    if (b->dispatch == SUIF_NONE)
        b->dispatch = flow_new_block(b);
    return b->dispatch;
}

static void add_access(flow_builder *b, zot_object *where, uint32_t variable, suif_access_kind kind)
{
    if (!b->is_step_open)
        flow_begin_step(b, b->code);
    STY_PUSH(&b->accesses, (suif_access){where, variable, (uint32_t)b->steps.count - 1, kind});
    STY_LAST(&b->steps).access_count++;
}

void flow_access(flow_builder *b, zot_object *where, zot_object *symbol, suif_access_kind kind)
{
    uint32_t number = number_of(b, symbol);
    bool is_certain = b->settled_count == b->options.count;
    add_access(b, where, number, kind == SUIF_WRITE && !is_certain ? SUIF_MAY_WRITE : kind);
    if (kind == SUIF_READ && b->variables.items[number].is_observed)
        add_access(b, where, SUIF_MEMORY, SUIF_MAY_WRITE);
    /* Code of an unknown class may leave its parts at any point, as an exception does. */
    if (kind != SUIF_READ && b->unknown_depth > 0)
        b->variables.items[number].has_escaped = true;
}

void flow_touch_memory(flow_builder *b, zot_object *where, unsigned effects)
{
    if (effects & SUIF_READS_MEMORY)
        add_access(b, where, SUIF_MEMORY, SUIF_READ);
    if (effects & (SUIF_WRITES_MEMORY | SUIF_IS_OBSERVED))
        add_access(b, where, SUIF_MEMORY, SUIF_MAY_WRITE);
}

void flow_take_address(flow_builder *b, zot_object *symbol)
{
    if (pyg_is_label(symbol))
        flow_place_of(b, symbol)->is_taken = true;
    else if (pyg_is_variable(symbol))
        flow_variable_of(b, symbol)->is_taken = true;
}
