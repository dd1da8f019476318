/* to-ssa. The chains of a procedure are pruned SSA already, so this only writes them down: a symbol
 * for each version, and a phi for each merge. A variable stays as it is if one of its merges is at
 * a place where no phi can stand, such as a label that nested code jumps to. */
#include <passes/chains.h>
#include <passes/effects.h>
#include <passes/remark.h>
#include <pyg/annotes.h>
#include <suif/types.h>

#include "ssa.h"

typedef struct conversion {
    const suif_flow *flow;
    const suif_chains *chains;
    sty_pool pool;
    ssa_variable *variables;
    bool *is_split;       /* for each variable: it needs several versions, and can have them */
    zot_object **types;   /* for each version of a register, the type in which it is read */
    zot_object **symbols; /* for each version of a split variable */
    zot_object **last;    /* for each variable, the latest symbol that a version was given */
} conversion;

/* Whether control comes into the block only along edges of its node's graph, or from its start. */
static bool can_hold_phis(const suif_flow *flow, const suif_block *block)
{
    const zot_object *node = block->node;
    if (!node || (!pyg_is_instruction_list(pyg_cfg_node_body(node)) &&
                  suif_is_phi(ssa_first_instruction(node))))
        return false;
    bool is_list = pyg_is_instruction_list(pyg_cfg_node_body(node));
    size_t entries = 0;
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        const zot_object *from = flow->blocks[block->predecessors.items[i]].left_node;
        if (!from || zot_owner(from) != zot_owner(node))
            entries++;
        else if (!is_list && zot_id(from) == SUIF_JUMP_INDIRECT_CFGN)
            return false;
    }
    return entries == (pyg_cfg_start(zot_owner(node)) == node);
}

static bool is_in_scope(const suif_flow *flow, const zot_object *symbol, const zot_object *node)
{
    const zot_object *scope = zot_owner(zot_owner(symbol));
    if (scope == flow->procedure)
        return true;
    while (node && node != scope)
        node = zot_owner(node);
    return node;
}

/* Gives the type to the version, and to all that flow into it. False if one had another. */
static bool spread_type(conversion *state, uint32_t version, zot_object *type)
{
    if (version == SUIF_NONE || state->chains->versions[version].kind == SUIF_AT_ENTRY)
        return true;
    if (state->types[version])
        return suif_same_type(state->types[version], type);
    state->types[version] = type;
    suif_numbers inputs = state->chains->versions[version].inputs;
    for (uint32_t i = 0; i < inputs.count; i++)
        if (!spread_type(state, inputs.items[i], type))
            return false;
    return true;
}

/* A phi needs a type, which a register has only where it is used. */
static bool find_register_type(conversion *state, uint32_t merge)
{
    suif_numbers reads = state->chains->versions[merge].reads;
    for (uint32_t i = 0; i < reads.count; i++)
        if (!spread_type(state, merge,
                         pyg_instruction_type(state->flow->accesses[reads.items[i]].where)))
            return false;
    return true;
}

static void check_merges(conversion *state, uint32_t block)
{
    const suif_flow *flow = state->flow;
    suif_numbers merges = suif_merges_at(flow, block);
    bool has_room = merges.count && can_hold_phis(flow, &flow->blocks[block]);
    for (uint32_t i = 0; i < merges.count; i++) {
        uint32_t variable = state->chains->versions[merges.items[i]].variable;
        const zot_object *symbol = flow->variables[variable];
        if (!state->variables[variable].is_renamable)
            continue;
        state->is_split[variable] = true;
        state->variables[variable].is_renamable =
            has_room && is_in_scope(flow, symbol, flow->blocks[block].node) &&
            (!pyg_is_register(symbol) || find_register_type(state, merges.items[i]));
    }
}

/* Whether the variable's own symbol has to stand for its value at the entry. */
static bool keeps_entry(const conversion *state, uint32_t variable)
{
    const suif_version *entry = &state->chains->versions[variable];
    return entry->reads.count || entry->users.count ||
           pyg_is_parameter(state->flow->variables[variable]);
}

/* Returns whether any variable is to be split. */
static bool choose_variables(conversion *state)
{
    const suif_flow *flow = state->flow;
    state->chains = suif_chains_of(flow);
    state->variables = ssa_survey(flow, &state->pool);
    state->is_split = sty_pool_alloc_zeroed(&state->pool, flow->variable_count * sizeof(bool));
    state->types =
        sty_pool_alloc_zeroed(&state->pool, state->chains->version_count * sizeof(void *));
    for (uint32_t i = 0; i < flow->order.count; i++)
        check_merges(state, flow->order.items[i]);
    bool has_work = false;
    for (uint32_t i = 1; i < flow->variable_count; i++) {
        const ssa_variable *variable = &state->variables[i];
        state->is_split[i] = variable->is_renamable &&
                             (state->is_split[i] || variable->writes + keeps_entry(state, i) > 1);
        has_work |= state->is_split[i];
    }
    return has_work;
}

static zot_object *next_symbol(conversion *state, uint32_t variable)
{
    zot_object *original = state->flow->variables[variable];
    if (!state->last[variable])
        return state->last[variable] = original;
    zot_context *context = zot_context_of(original);
    zot_object *symbol = pyg_is_register(original)
                             ? zot_new(context, &pyg_register_class)
                             : pyg_new_variable(context, pyg_symbol_type(original));
    pyg_sto_set_name_interned(symbol, pyg_sto_name(original));
    pyg_set_position(symbol, (sty_position){pyg_sto_file(original), pyg_sto_line(original),
                                            pyg_sto_column(original)});
    if (state->flow->has_hidden_edges)
        pyg_put_brick(pyg_annotate(symbol, SSA_ORIGIN),
                      pyg_new_reference_brick(context, SSA_ORIGIN, original));
    zot_insert_after(state->last[variable], symbol);
    return state->last[variable] = symbol;
}

static void name_merges(conversion *state, uint32_t block)
{
    suif_numbers merges = suif_merges_at(state->flow, block);
    for (uint32_t i = 0; i < merges.count; i++) {
        uint32_t variable = state->chains->versions[merges.items[i]].variable;
        if (state->is_split[variable])
            state->symbols[merges.items[i]] = next_symbol(state, variable);
    }
}

/* Gives each access of a split variable its symbol; reads get theirs once all versions have one. */
static void name_writes(conversion *state, const suif_step *step, zot_object **written)
{
    for (uint32_t i = step->first_access; i < step->first_access + step->access_count; i++) {
        const suif_access *access = &state->flow->accesses[i];
        if (access->kind == SUIF_READ || !state->is_split[access->variable])
            continue;
        written[i] = next_symbol(state, access->variable);
        if (state->chains->version_of[i] != SUIF_NONE)
            state->symbols[state->chains->version_of[i]] = written[i];
    }
}

static void rename_accesses(conversion *state)
{
    const suif_flow *flow = state->flow;
    zot_object **written = sty_pool_alloc(&state->pool, flow->access_count * sizeof(void *));
    for (uint32_t i = 1; i < flow->variable_count; i++)
        if (state->is_split[i] && keeps_entry(state, i))
            state->symbols[i] = next_symbol(state, i);
    for (uint32_t i = 0; i < flow->block_count; i++) {
        name_merges(state, i);
        for (uint32_t j = 0; j < flow->blocks[i].step_count; j++)
            name_writes(state, &flow->steps[flow->blocks[i].first_step + j], written);
    }
    for (uint32_t i = flow->access_count; i-- > 0;) {
        const suif_access *access = &flow->accesses[i];
        uint32_t version = state->chains->version_of[i];
        if (!state->is_split[access->variable])
            continue;
        if (access->kind != SUIF_READ)
            ssa_rename(flow, access, written[i]);
        else if (version != SUIF_NONE)
            ssa_rename(flow, access, state->symbols[version]);
    }
}

/* Returns the node that takes the block's phis, and fills `sources` with the node that stands for
 * each predecessor, or with NULL where it comes again. */
static zot_object *prepare_node(const conversion *state, const suif_block *block,
                                zot_object **sources)
{
    zot_object *node = block->node, *graph = zot_owner(node);
    if (!pyg_is_instruction_list(pyg_cfg_node_body(node)))
        node = ssa_add_node_before(node);
    sty_map seen = {0}, targets = {0};
    if (node != block->node)
        sty_map_put(&targets, block->node, node);
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        zot_object *from = state->flow->blocks[block->predecessors.items[i]].left_node;
        if (!from || zot_owner(from) != graph)
            pyg_cfg_set_start(graph, from = ssa_add_node_before(node));
        bool is_new = true;
        if (zot_id(from) != SUIF_JUMP_CFGN)
            sty_map_enter(&seen, from, &is_new);
        sources[i] = is_new ? from : NULL;
        if (is_new && node != block->node)
            ssa_redirect_edges(from, &targets);
    }
    sty_map_release(&seen);
    sty_map_release(&targets);
    return node;
}

static zot_object *make_phi(const conversion *state, uint32_t merge, zot_object *const *sources)
{
    const suif_version *version = &state->chains->versions[merge];
    zot_object *symbol = state->symbols[merge];
    zot_context *context = zot_context_of(symbol);
    zot_object *type =
        pyg_is_register(symbol) ? state->types[merge] : suif_unqualified(pyg_symbol_type(symbol));
    zot_object *phi = suif_new_phi(context, type);
    pyg_instruction_append_destinations(phi, symbol);
    for (uint32_t i = 0; i < version->inputs.count; i++) {
        if (!sources[i])
            continue;
        uint32_t input = version->inputs.items[i];
        zot_object *value = input == SUIF_NONE ? symbol : state->symbols[input];
        suif_phi_append_values(phi, suif_new_load_variable(context, type, value));
        suif_phi_append_predecessors(phi, sources[i]);
    }
    return phi;
}

static void add_phis(conversion *state, uint32_t number)
{
    const suif_block *block = &state->flow->blocks[number];
    suif_numbers merges = suif_merges_at(state->flow, number);
    zot_object **sources = NULL, *list = NULL, *first = NULL;
    for (uint32_t i = 0; i < merges.count; i++) {
        if (!state->symbols[merges.items[i]])
            continue;
        if (!list) {
            sources = sty_pool_alloc(&state->pool, block->predecessors.count * sizeof(void *));
            list = pyg_cfg_node_body(prepare_node(state, block, sources));
            first = pyg_instruction_list_instructions(list);
        }
        zot_object *phi = make_phi(state, merges.items[i], sources);
        if (first)
            zot_insert_before(first, phi);
        else
            pyg_instruction_list_append_instructions(list, phi);
    }
}

static void remark_on_kept(suif_run *run, const conversion *state)
{
    for (uint32_t i = 1; i < state->flow->variable_count; i++) {
        const zot_object *symbol = state->flow->variables[i];
        if (!state->variables[i].is_renamable && state->variables[i].writes > 1)
            suif_remark(run, symbol, "kept",
                        "'%s' is used, or its values meet, where SSA form cannot say so",
                        pyg_sto_name(symbol));
    }
}

static bool convert(suif_run *run, zot_object *procedure)
{
    conversion state = {.flow = suif_flow_of(run, procedure)};
    bool has_work = choose_variables(&state);
    if (suif_wants_remarks(run))
        remark_on_kept(run, &state);
    if (has_work) {
        state.symbols =
            sty_pool_alloc_zeroed(&state.pool, state.chains->version_count * sizeof(void *));
        state.last =
            sty_pool_alloc_zeroed(&state.pool, state.flow->variable_count * sizeof(void *));
        rename_accesses(&state);
        for (uint32_t i = 0; i < state.flow->order.count; i++)
            add_phis(&state, state.flow->order.items[i]);
    }
    sty_pool_release(&state.pool);
    return true;
}

bool ssa_holds(const zot_object *procedure)
{
    if (!pyg_is_cfg(pyg_procedure_body(procedure)))
        return false;
    conversion state = {0};
    state.flow = suif_make_flow((zot_object *)procedure, &state.pool);
    bool has_work = choose_variables(&state);
    sty_pool_release(&state.pool);
    return !has_work;
}

static bool to_ssa(suif_run *run, zot_object *procedure)
{
    return ssa_each_procedure(run, procedure, convert);
}

const suif_pass ssa_to_ssa = {
    .name = "to-ssa",
    .help = "Gives each local scalar one symbol for each assignment, joined by phis.",
    .needs = "no_fortran no_c all_cfg",
    .preserves = SSA_PRESERVED,
    .destroys = "no_phi",
    .generates = "ssa",
    .procedure = to_ssa,
    .is_local = true,
    .spares = suif_spare_directives,
};
