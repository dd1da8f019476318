/* Wegman and Zadeck's propagation, on the versions of <passes/chains.h>, so on code of any form.
 *
 * Every version starts with no value, and every block as never run. A rule gives a value to a
 * version, or picks the edges out of a block. It is applied once its block or edge is found to run,
 * and again when a version that it read has changed, which each does at most twice. */
#include <passes/chains.h>
#include <sty/map.h>
#include <sty/pool.h>
#include <suif/types.h>
#include <zot/walk.h>

#include "sccp.h"

/* A cell is one of these, or else the index of a constant. */
enum { NO_VALUE, VARYING };

typedef struct rule {
    const zot_object *code; /* what gives the value, or NULL if `source` does */
    uint32_t source;
    uint32_t target; /* a version, or SUIF_NONE if the value decides `block` */
    uint32_t block;
    bool is_watching, is_queued;
} rule;

/* An item of a list. Lists are named by the index of their head, and 0 is empty. */
typedef struct link {
    uint32_t number, next;
} link;

typedef struct edge {
    uint32_t to;
    uint32_t rules; /* a list of those that wait for it to run */
    bool runs;
} edge;

typedef struct place {
    uint32_t edges;    /* a list of those that leave it */
    uint32_t first_in; /* the edge from its first predecessor, which the others follow */
    bool runs, takes_all;
} place;

typedef struct solver {
    opt_job *job;
    const suif_flow *flow;
    const suif_chains *chains;
    uint32_t *cells, *watchers; /* for each version; the second is a list of rules */
    place *places;
    STY_VECTOR(suif_value) constants;
    STY_VECTOR(edge) edges;
    STY_VECTOR(rule) rules;
    STY_VECTOR(link) links;
    STY_VECTOR(uint32_t) queue, blocks; /* of rules to apply, and of blocks newly found to run */
    sty_map edge_of_node;               /* for the predecessors of block `numbered` */
    uint32_t numbered;
    uint32_t current; /* the rule that is being applied */
} solver;

static void prepend(solver *state, uint32_t *list, uint32_t number)
{
    STY_PUSH(&state->links, (link){number, *list});
    *list = (uint32_t)state->links.count - 1;
}

static void enqueue(solver *state, uint32_t number)
{
    if (!state->rules.items[number].is_queued)
        STY_PUSH(&state->queue, number);
    state->rules.items[number].is_queued = true;
}

static void enqueue_all(solver *state, uint32_t list)
{
    for (; list; list = state->links.items[list].next)
        enqueue(state, state->links.items[list].number);
}

static uint32_t add_rule(solver *state, rule item)
{
    STY_PUSH(&state->rules, item);
    return (uint32_t)state->rules.count - 1;
}

static uint32_t meet(const solver *state, uint32_t a, uint32_t b)
{
    if (a == NO_VALUE || b == NO_VALUE)
        return a == NO_VALUE ? b : a;
    if (a == VARYING || b == VARYING)
        return VARYING;
    const suif_value *left = &state->constants.items[a], *right = &state->constants.items[b];
    return left->type == right->type && opt_same_value(left, right) ? a : VARYING;
}

static void lower(solver *state, uint32_t version, uint32_t cell)
{
    cell = meet(state, state->cells[version], cell);
    if (cell != state->cells[version])
        enqueue_all(state, state->watchers[version]);
    state->cells[version] = cell;
}

static uint32_t watch(solver *state, uint32_t version)
{
    if (state->cells[version] != VARYING && !state->rules.items[state->current].is_watching)
        prepend(state, &state->watchers[version], state->current);
    return state->cells[version];
}

static uint32_t version_at(const solver *state, const zot_object *where, suif_access_kind kind)
{
    uint32_t access = suif_access_at(state->flow, where, kind);
    return access == SUIF_NONE ? SUIF_NONE : state->chains->version_of[access];
}

/* A register may be read in another type than it was written in. */
static bool value_as_read(const solver *state, uint32_t cell, const zot_object *read,
                          suif_value *value)
{
    *value = state->constants.items[cell];
    const zot_object *written = value->type;
    value->type = suif_bare_type(pyg_instruction_type(read));
    return value->type == written ||
           (suif_is_pointer_type(written) && suif_is_pointer_type(value->type));
}

static uint32_t add_constant(solver *state, const suif_value *value)
{
    STY_PUSH(&state->constants, *value);
    return (uint32_t)state->constants.count - 1;
}

static uint32_t evaluate_read(solver *state, const zot_object *read)
{
    uint32_t version = version_at(state, read, SUIF_READ);
    uint32_t cell = version == SUIF_NONE ? VARYING : watch(state, version);
    suif_value value;
    if (cell <= VARYING)
        return cell;
    return value_as_read(state, cell, read, &value) ? add_constant(state, &value) : VARYING;
}

/* The value of an operation whose first operand makes another one irrelevant; else `otherwise`. */
static uint32_t evaluate_choice(solver *state, const zot_object *code, const uint32_t *cells,
                                uint32_t otherwise)
{
    unsigned id = zot_id(code);
    bool is_select = id == SUIF_SELECT || id == SUIF_SC_SELECT;
    if ((!is_select && id != SUIF_SC_AND && id != SUIF_SC_OR) || cells[0] <= VARYING)
        return otherwise;
    bool holds = !suif_value_is_zero(&state->constants.items[cells[0]]);
    if (is_select)
        return cells[holds ? 1 : 2];
    suif_value value;
    return holds == (id == SUIF_SC_OR) &&
                   suif_value_of_integer(pyg_instruction_type(code), sty_int_small(holds), &value)
               ? add_constant(state, &value)
               : otherwise;
}

/* Kept apart from the recursion, whose frames would be large with the values in them. */
__attribute__((noinline)) static uint32_t compute(solver *state, const zot_object *code,
                                                  const uint32_t *cells, size_t count)
{
    suif_value operands[OPT_MAX_OPERANDS], result;
    for (size_t i = 0; i < count; i++)
        operands[i] = state->constants.items[cells[i]];
    bool is_known = suif_is_constant(code)
                        ? opt_value_of(state->job, code, &result)
                        : opt_evaluate(state->job, code, operands, count, &result);
    return is_known ? add_constant(state, &result) : VARYING;
}

static uint32_t evaluate(solver *state, const zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_LOAD_VARIABLE: return evaluate_read(state, code);
    case SUIF_CALL:
    case SUIF_LOAD:
    case SUIF_LOAD_ADDRESS: return VARYING;
    default: break;
    }
    uint32_t cells[OPT_MAX_OPERANDS] = {0};
    size_t count = 0;
    bool varies = false, waits = false;
    ZOT_EACH_CHILD (operand, code) {
        if (pyg_is_annote(operand))
            continue;
        if (count == OPT_MAX_OPERANDS || !pyg_is_instruction(operand))
            return VARYING;
        cells[count] =
            pyg_instruction_destinations_count(operand) ? VARYING : evaluate(state, operand);
        varies |= cells[count] == VARYING;
        waits |= cells[count++] == NO_VALUE;
    }
    if (varies || waits)
        return evaluate_choice(state, code, cells, varies ? VARYING : NO_VALUE);
    return compute(state, code, cells, count);
}

/* Takes the edges from the block to `to`, or all if that is SUIF_NONE. */
static void take_edges(solver *state, uint32_t block, uint32_t to)
{
    state->places[block].takes_all = to == SUIF_NONE;
    for (uint32_t at = state->places[block].edges; at; at = state->links.items[at].next) {
        edge *out = &state->edges.items[state->links.items[at].number];
        if (out->runs || (to != SUIF_NONE && out->to != to))
            continue;
        out->runs = true;
        enqueue_all(state, out->rules);
        if (!state->places[out->to].runs)
            STY_PUSH(&state->blocks, out->to);
        state->places[out->to].runs = true;
    }
}

static void decide(solver *state, uint32_t number, uint32_t cell)
{
    const suif_block *block = &state->flow->blocks[number];
    if (cell == NO_VALUE)
        return;
    size_t choice =
        cell == VARYING ? SIZE_MAX : opt_choice_of(block->decision, &state->constants.items[cell]);
    take_edges(state, number,
               choice < block->successors.count ? block->successors.items[choice] : SUIF_NONE);
}

static void apply(solver *state, uint32_t number)
{
    rule *item = &state->rules.items[state->current = number];
    item->is_queued = false;
    if (item->target == SUIF_NONE ? state->places[item->block].takes_all
                                  : state->cells[item->target] == VARYING)
        return;
    uint32_t cell = item->code ? evaluate(state, item->code) : watch(state, item->source);
    item->is_watching = true;
    if (item->target == SUIF_NONE)
        decide(state, item->block, cell);
    else
        lower(state, item->target, cell);
}

/* Rules for an edge that already runs are applied at once. */
static void add_edge_rule(solver *state, uint32_t number, rule item)
{
    uint32_t added = add_rule(state, item);
    if (state->edges.items[number].runs)
        apply(state, added);
    else
        prepend(state, &state->edges.items[number].rules, added);
}

static void add_merge_rules(solver *state, uint32_t block)
{
    suif_numbers merges = suif_merges_at(state->flow, block);
    for (uint32_t i = 0; i < merges.count; i++) {
        const suif_version *merge = &state->chains->versions[merges.items[i]];
        for (uint32_t j = 0; j < merge->inputs.count && merge->variable != SUIF_MEMORY; j++)
            if (merge->inputs.items[j] != SUIF_NONE)
                add_edge_rule(state, state->places[block].first_in + j,
                              (rule){.source = merge->inputs.items[j], .target = merges.items[i]});
    }
}

/* False if control may come into the block other than from the end of a node. */
static bool number_nodes(solver *state, uint32_t block)
{
    suif_numbers predecessors = state->flow->blocks[block].predecessors;
    sty_map_clear(&state->edge_of_node);
    for (uint32_t i = 0; i < predecessors.count; i++) {
        const zot_object *node = state->flow->blocks[predecessors.items[i]].left_node;
        if (!node)
            return false;
        sty_map_enter(&state->edge_of_node, node, NULL)->number = state->places[block].first_in + i;
    }
    return true;
}

static void add_phi_rules(solver *state, const zot_object *phi, uint32_t version, uint32_t block)
{
    if (state->numbered != block)
        state->numbered = number_nodes(state, block) ? block : 0;
    size_t i = 0;
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi)) {
        const sty_map_entry *entry =
            sty_map_find(&state->edge_of_node, suif_phi_predecessors_at(phi, i++));
        if (entry && state->numbered == block)
            add_edge_rule(state, (uint32_t)entry->number, (rule){.code = value, .target = version});
        else
            lower(state, version, VARYING);
    }
}

static void run_write(solver *state, uint32_t number, uint32_t block)
{
    const suif_access *access = &state->flow->accesses[number];
    const zot_object *code = access->where;
    uint32_t version = state->chains->version_of[number];
    if (access->kind != SUIF_WRITE || !pyg_is_instruction(code) ||
        pyg_instruction_destinations_count(code) != 1 ||
        pyg_instruction_destinations_at(code, 0) != state->flow->variables[access->variable])
        lower(state, version, VARYING);
    else if (zot_id(code) == SUIF_PHI)
        add_phi_rules(state, code, version, block);
    else
        apply(state, add_rule(state, (rule){.code = code, .target = version}));
}

static void run_block(solver *state, uint32_t number)
{
    const suif_flow *flow = state->flow;
    const suif_block *block = &flow->blocks[number];
    add_merge_rules(state, number);
    for (uint32_t i = 0; i < block->step_count; i++) {
        const suif_step *step = &flow->steps[block->first_step + i];
        for (uint32_t j = step->first_access; j < step->first_access + step->access_count; j++)
            if (flow->accesses[j].kind != SUIF_READ && flow->accesses[j].variable != SUIF_MEMORY)
                run_write(state, j, number);
    }
    const zot_object *condition = block->decision ? opt_condition_of(block->decision) : NULL;
    if (condition)
        apply(state,
              add_rule(state, (rule){.code = condition, .target = SUIF_NONE, .block = number}));
    else
        take_edges(state, number, SUIF_NONE);
}

static void prepare(solver *state)
{
    const suif_flow *flow = state->flow;
    STY_PUSH(&state->links, (link){0});
    while (state->constants.count <= VARYING)
        STY_PUSH(&state->constants, (suif_value){0});
    for (uint32_t i = 0; i < state->chains->version_count; i++) {
        const suif_version *version = &state->chains->versions[i];
        if (version->kind == SUIF_AT_ENTRY || version->variable == SUIF_MEMORY)
            state->cells[i] = VARYING;
    }
    for (uint32_t i = 0; i < flow->block_count; i++) {
        suif_numbers predecessors = flow->blocks[i].predecessors;
        state->places[i].first_in = (uint32_t)state->edges.count;
        for (uint32_t j = 0; j < predecessors.count; j++) {
            prepend(state, &state->places[predecessors.items[j]].edges,
                    (uint32_t)state->edges.count);
            STY_PUSH(&state->edges, (edge){.to = i});
        }
    }
}

/* Rules are taken in order, so that the changes of one round reach a large one together. */
static void solve(solver *state)
{
    state->places[0].runs = true;
    STY_PUSH(&state->blocks, 0);
    for (size_t block = 0, next = 0; block < state->blocks.count || next < state->queue.count;)
        if (next < state->queue.count)
            apply(state, state->queue.items[next++]);
        else
            run_block(state, state->blocks.items[block++]);
}

static void collect_reads(const solver *state, opt_constant_reads *found)
{
    const suif_flow *flow = state->flow;
    for (uint32_t i = 0; i < flow->access_count; i++) {
        const suif_access *access = &flow->accesses[i];
        uint32_t version = state->chains->version_of[i];
        suif_value value;
        if (access->kind == SUIF_READ && version != SUIF_NONE && state->cells[version] > VARYING &&
            state->places[flow->steps[access->step].block].runs &&
            opt_is_plain_read(state->job, flow, access) &&
            value_as_read(state, state->cells[version], access->where, &value))
            STY_PUSH(found, (opt_constant_read){access->where, value});
    }
}

void opt_find_constant_reads(opt_job *job, const suif_flow *flow, opt_constant_reads *found)
{
    sty_pool pool = {0};
    solver state = {.job = job, .flow = flow, .chains = suif_chains_of(flow)};
    state.cells = sty_pool_alloc_zeroed(&pool, state.chains->version_count * sizeof(uint32_t));
    state.watchers = sty_pool_alloc_zeroed(&pool, state.chains->version_count * sizeof(uint32_t));
    state.places = sty_pool_alloc_zeroed(&pool, flow->block_count * sizeof(place));
    prepare(&state);
    solve(&state);
    collect_reads(&state, found);
    STY_RELEASE(&state.constants);
    STY_RELEASE(&state.edges);
    STY_RELEASE(&state.rules);
    STY_RELEASE(&state.links);
    STY_RELEASE(&state.queue);
    STY_RELEASE(&state.blocks);
    sty_map_release(&state.edge_of_node);
    sty_pool_release(&pool);
}
