/* Making a view out of what the walk over a procedure gathered, and asking about it. */
#include "builder.h"

#include <analysis/fortran.h>
#include <passes/analysis.h>

static bool add_by_dialect(flow_builder *b)
{
    for (const analysis_dialect *const *each = analysis_dialects; *each; each++)
        if ((*each)->add_procedure && (*each)->add_procedure(b))
            return true;
    return false;
}

static void walk(flow_builder *b)
{
    flow_new_block(b);
    flow_new_block(b);
    STY_PUSH(&b->variables, (flow_variable){0});
    flow_enter(b, flow_new_block(b));
    flow_edge(b, FLOW_ENTRY, b->block);

    if (pyg_procedure_definitions(b->procedure))
        flow_note_names(b, pyg_procedure_definitions(b->procedure));
    if (!add_by_dialect(b)) {
        flow_visit(b, pyg_procedure_symbols(b->procedure));
        flow_visit(b, pyg_procedure_body(b->procedure));
    }
    flow_clean_up(b, b->procedure);
    flow_jump(b, FLOW_EXIT);
}

static void connect_places(flow_builder *b)
{
    for (size_t i = 0; i < b->places.count; i++) {
        const flow_place *place = &b->places.items[i];
        if (place->is_taken && b->dispatch != SUIF_NONE)
            flow_edge(b, b->dispatch, place->is_placed ? place->block : place->stand_in);
        if (!place->is_placed && place->block != SUIF_NONE)
            flow_edge(b, place->block, place->stand_in);
        b->has_hidden_edges |=
            (place->is_placed || place->stand_in != FLOW_EXIT) &&
            (place->is_nonlocal || (place->is_taken && b->has_nested_indirect_jump));
    }
}

static void keep_blocks(flow_builder *b, flow_view *view, sty_pool *scratch)
{
    uint32_t count = (uint32_t)b->blocks.count;
    size_t edge_count = b->edges.count;
    suif_block *blocks = FLOW_KEEP(view->pool, &b->blocks);
    flow_pairs reversed = {FLOW_NEW(scratch, flow_pair, edge_count), edge_count, edge_count};
    for (size_t i = 0; i < edge_count; i++)
        reversed.items[i] = (flow_pair){b->edges.items[i].value, b->edges.items[i].key};
    const suif_numbers *successors = flow_group(view->pool, &b->edges, count);
    const suif_numbers *predecessors = flow_group(view->pool, &reversed, count);
    for (uint32_t i = 0; i < count; i++) {
        blocks[i].successors = successors[i];
        blocks[i].predecessors = predecessors[i];
    }
    view->flow.blocks = blocks;
    view->flow.block_count = count;
    view->flow.steps = FLOW_KEEP(view->pool, &b->steps);
    view->flow.step_count = (uint32_t)b->steps.count;
}

static bool is_tracked(const flow_variable *variable)
{
    return variable->is_local && !variable->is_observed && !variable->is_taken &&
           !variable->has_escaped;
}

static void keep_variables(flow_builder *b, flow_view *view, sty_pool *scratch)
{
    uint32_t *numbers = FLOW_NEW(scratch, uint32_t, b->variables.count), count = 1;
    zot_object **symbols = FLOW_NEW(view->pool, zot_object *, b->variables.count);
    symbols[SUIF_MEMORY] = NULL;
    for (size_t i = 0; i < b->variables.count; i++) {
        numbers[i] = is_tracked(&b->variables.items[i]) ? count++ : SUIF_MEMORY;
        if (numbers[i] != SUIF_MEMORY)
            symbols[numbers[i]] = b->variables.items[i].symbol;
    }
    suif_access *accesses = FLOW_KEEP(view->pool, &b->accesses);
    for (size_t i = 0; i < b->accesses.count; i++) {
        accesses[i].variable = numbers[accesses[i].variable];
        if (accesses[i].variable == SUIF_MEMORY && accesses[i].kind == SUIF_WRITE)
            accesses[i].kind = SUIF_MAY_WRITE;
    }
    sty_map *map = &b->variable_numbers;
    for (sty_map_entry *entry = NULL; (entry = sty_map_next(map, entry));)
        entry->number =
            2 * (size_t)numbers[entry->number] + b->variables.items[entry->number].is_taken;
    view->symbols = flow_keep_map(view->pool, map);
    view->flow.variables = symbols;
    view->flow.variable_count = count;
    view->flow.accesses = accesses;
    view->flow.access_count = (uint32_t)b->accesses.count;
}

/* Successors are tried last first, so that structured code keeps its written order. */
static void find_order(flow_view *view, sty_pool *scratch)
{
    const suif_flow *flow = &view->flow;
    uint32_t *untried = flow_nones(scratch, flow->block_count);
    uint32_t *path = FLOW_NEW(scratch, uint32_t, flow->block_count), depth = 0;
    uint32_t *end = FLOW_NEW(view->pool, uint32_t, flow->block_count) + flow->block_count;
    uint32_t *first = end;
    path[depth++] = FLOW_ENTRY;
    untried[FLOW_ENTRY] = flow->blocks[FLOW_ENTRY].successors.count;
    while (depth > 0) {
        uint32_t block = path[depth - 1];
        if (untried[block] == 0) {
            *--first = block;
            depth--;
            continue;
        }
        uint32_t next = flow->blocks[block].successors.items[--untried[block]];
        if (untried[next] == SUIF_NONE) {
            untried[next] = flow->blocks[next].successors.count;
            path[depth++] = next;
        }
    }
    view->flow.order = (suif_numbers){first, (uint32_t)(end - first)};
}

static void release_builder(flow_builder *b)
{
    STY_RELEASE(&b->blocks);
    STY_RELEASE(&b->steps);
    STY_RELEASE(&b->accesses);
    STY_RELEASE(&b->edges);
    STY_RELEASE(&b->variables);
    STY_RELEASE(&b->places);
    STY_RELEASE(&b->operands);
    STY_RELEASE(&b->options);
    sty_map_release(&b->variable_numbers);
    sty_map_release(&b->place_numbers);
    sty_map_release(&b->declarers);
}

static const suif_flow *build(zot_object *file_set, zot_object *procedure, sty_pool *pool,
                              sty_map *callees)
{
    flow_builder b = {.procedure = procedure,
                      .file_set = file_set,
                      .callees = callees,
                      .on_return = FLOW_EXIT,
                      .block = SUIF_NONE,
                      .code = procedure,
                      .targets = {FLOW_EXIT, FLOW_EXIT, SUIF_NONE},
                      .otherwise = SUIF_NONE,
                      .dispatch = SUIF_NONE};
    walk(&b);
    connect_places(&b);
    flow_view *view = sty_pool_alloc(pool, sizeof *view);
    *view = (flow_view){.flow = {.procedure = procedure, .has_hidden_edges = b.has_hidden_edges},
                        .pool = pool};
    sty_pool scratch = {0};
    keep_blocks(&b, view, &scratch);
    keep_variables(&b, view, &scratch);
    find_order(view, &scratch);
    sty_pool_release(&scratch);
    release_builder(&b);
    return &view->flow;
}

static const void *build_view(suif_run *run, zot_object *procedure, sty_pool *pool)
{
    return build(suif_run_file_set(run), procedure, pool, NULL);
}

const suif_flow *analysis_make_flow(zot_object *procedure, sty_pool *pool, sty_map *callees)
{
    return build(zot_root(procedure), procedure, pool, callees);
}

const suif_flow *suif_flow_of(suif_run *run, zot_object *procedure)
{
    return suif_analyze(run, build_view, procedure);
}

const suif_flow *suif_make_flow(zot_object *procedure, sty_pool *pool)
{
    return analysis_make_flow(procedure, pool, NULL);
}

const void *suif_analyze_flow(const suif_flow *flow, suif_flow_analysis *analysis)
{
    flow_view *view = flow_view_of(flow);
    for (const flow_result *each = view->results; each; each = each->next)
        if (each->analysis == analysis)
            return each->result;
    const void *result = analysis(flow, view->pool);
    flow_result entry = {analysis, result, view->results};
    view->results = flow_copy(view->pool, &entry, sizeof entry);
    return result;
}

static size_t facts_of(const suif_flow *flow, const zot_object *symbol)
{
    const sty_map_entry *entry = symbol ? sty_map_find(&flow_view_of(flow)->symbols, symbol) : NULL;
    return entry ? entry->number : 0;
}

uint32_t suif_variable_number(const suif_flow *flow, const zot_object *symbol)
{
    return (uint32_t)(facts_of(flow, symbol) / 2);
}

bool suif_is_address_taken(const suif_flow *flow, const zot_object *symbol)
{
    return facts_of(flow, symbol) % 2;
}

suif_range suif_accesses_in(const suif_flow *flow, uint32_t block)
{
    uint32_t count = flow->blocks[block].step_count;
    if (count == 0)
        return (suif_range){0, 0};
    const suif_step *steps = &flow->steps[flow->blocks[block].first_step];
    return (suif_range){steps[0].first_access,
                        steps[count - 1].first_access + steps[count - 1].access_count};
}

static uint32_t *slot_for(const flow_view *view, const zot_object *where, suif_access_kind kind)
{
    size_t at = (size_t)(((uint64_t)(uintptr_t)where + kind) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; at++) {
        uint32_t *slot = &view->first_accesses[at & view->first_access_mask];
        if (*slot == SUIF_NONE ||
            (view->flow.accesses[*slot].where == where && view->flow.accesses[*slot].kind == kind))
            return slot;
    }
}

uint32_t suif_access_at(const suif_flow *flow, const zot_object *where, suif_access_kind kind)
{
    flow_view *view = flow_view_of(flow);
    if (!view->first_accesses) {
        size_t size = 4;
        while (size < 2 * (size_t)flow->access_count)
            size *= 2;
        view->first_accesses = flow_nones(view->pool, size);
        view->first_access_mask = size - 1;
        for (uint32_t i = flow->access_count; i-- > 0;)
            *slot_for(view, flow->accesses[i].where, flow->accesses[i].kind) = i;
    }
    return *slot_for(view, where, kind);
}
