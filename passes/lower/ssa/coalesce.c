/* Merges versions back into variables, with no live ranges and no interference graph.
 *
 * The versions of a variable, and what phis join, form a class that hopes to share one symbol. A
 * walk down the dominator tree tracks which member's value that symbol would hold. A member that is
 * read while it holds another's leaves the class. That only takes writes away from the shared
 * symbol, so what was found for the other members stays true, and one walk is enough. */
#include <pyg/annotes.h>
#include <suif/types.h>

#include "ssa.h"

/* An item of a list of numbers. Lists are named by the index of their head, and 0 is empty. */
typedef struct link {
    uint32_t number, next;
} link;

typedef struct member {
    uint32_t parent; /* in the union-find forest; the root names the class */
    bool has_twins, is_evicted;
    uint32_t phi_block; /* of a class: the last block in which a phi wrote it */
    uint32_t parameter; /* of a class: the parameter among its members, or 0 */
    uint32_t holder;    /* of a class: whose value it holds here, or 0 */
    uint32_t blocks;    /* of a class: a list of those that write it */
    bool is_shared;     /* of a class: it has several members */
    zot_object *symbol; /* of a class: what its members become */
} member;

typedef struct place {
    uint32_t frontier; /* a list: its dominance frontier */
    uint32_t spoiled;  /* a list of the classes of which several values meet here */
} place;

typedef struct change {
    uint32_t root, holder;
} change;

typedef struct coalescer {
    const suif_flow *flow;
    const ssa_variable *variables;
    member *members;
    place *places;
    STY_VECTOR(link) links;
    STY_VECTOR(change) undo;
} coalescer;

static void prepend(coalescer *state, uint32_t *list, uint32_t number)
{
    STY_PUSH(&state->links, (link){number, *list});
    *list = (uint32_t)state->links.count - 1;
}

static bool starts_with(const coalescer *state, uint32_t list, uint32_t number)
{
    return list && state->links.items[list].number == number;
}

static uint32_t class_of(member *members, uint32_t variable)
{
    while (members[variable].parent != variable)
        variable = members[variable].parent = members[members[variable].parent].parent;
    return variable;
}

static bool can_share(const zot_object *a, const zot_object *b)
{
    if (zot_owner(a) != zot_owner(b) || pyg_is_register(a) != pyg_is_register(b))
        return false;
    const zot_object *type = pyg_symbol_type(a), *other = pyg_symbol_type(b);
    return type == other ||
           (type && other && suif_same_type(type, other) && !suif_type_is_variably_modified(type));
}

static bool unite(coalescer *state, uint32_t a, uint32_t b)
{
    if (!state->variables[a].is_renamable || !state->variables[b].is_renamable ||
        !can_share(state->flow->variables[a], state->flow->variables[b]))
        return false;
    member *members = state->members;
    a = class_of(members, a);
    b = class_of(members, b);
    if (a == b || (members[a].parameter && members[b].parameter))
        return false;
    members[b].parent = a;
    members[a].parameter |= members[b].parameter;
    members[a].is_shared = true;
    return true;
}

/* Hidden edges may keep any variable live, so with them only a recorded origin is trusted. */
static const zot_object *origin_of(const coalescer *state, const zot_object *symbol)
{
    if (state->flow->has_hidden_edges)
        return pyg_get_object(pyg_find_generic_annote(symbol, SSA_ORIGIN), SSA_ORIGIN);
    const zot_object *before = zot_previous(symbol);
    while (ssa_are_twins(before, symbol) && !suif_variable_number(state->flow, before))
        before = zot_previous(before);
    return ssa_are_twins(before, symbol) ? before : NULL;
}

static void unite_twins(coalescer *state)
{
    sty_map heirs = {0}; /* from an origin that the code no longer uses to its first version */
    for (uint32_t i = 1; i < state->flow->variable_count; i++) {
        const zot_object *origin = origin_of(state, state->flow->variables[i]);
        if (!origin)
            continue;
        uint32_t twin = suif_variable_number(state->flow, origin);
        if (!twin) {
            sty_map_entry *heir = sty_map_enter(&heirs, origin, NULL);
            twin = (uint32_t)(heir->number = heir->number ? heir->number : i);
        }
        if (unite(state, twin, i))
            state->members[twin].has_twins = state->members[i].has_twins = true;
    }
    sty_map_release(&heirs);
}

static uint32_t variable_read_by(const coalescer *state, const zot_object *value)
{
    return zot_id(value) == SUIF_LOAD_VARIABLE && !pyg_instruction_destinations_count(value)
               ? suif_variable_number(state->flow, suif_load_variable_symbol(value))
               : SUIF_MEMORY;
}

/* Families of twins stay apart, since they were different variables and mostly overlap. */
static void unite_operands(coalescer *state, const zot_object *phi)
{
    uint32_t result = suif_variable_number(state->flow, pyg_instruction_destinations_at(phi, 0));
    if (state->members[result].has_twins)
        return;
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi)) {
        uint32_t operand = variable_read_by(state, value);
        if (!state->members[operand].has_twins)
            unite(state, result, operand);
    }
}

static void find_frontiers(coalescer *state)
{
    const suif_flow *flow = state->flow;
    for (uint32_t i = 0; i < flow->order.count; i++) {
        uint32_t join = flow->order.items[i], top = suif_dominator(flow, join);
        suif_numbers predecessors = flow->blocks[join].predecessors;
        for (uint32_t j = 0; j < predecessors.count; j++)
            for (uint32_t block = predecessors.items[j];
                 block != top && block != SUIF_NONE &&
                 !starts_with(state, state->places[block].frontier, join);
                 block = suif_dominator(flow, block))
                prepend(state, &state->places[block].frontier, join);
    }
}

/* Marks the iterated dominance frontier of the class's writes, using up its list of them. */
static void spoil_joins(coalescer *state, uint32_t root)
{
    uint32_t *work = &state->members[root].blocks;
    while (*work) {
        link item = state->links.items[*work];
        *work = item.next;
        for (uint32_t at = state->places[item.number].frontier; at;
             at = state->links.items[at].next) {
            uint32_t join = state->links.items[at].number;
            if (!starts_with(state, state->places[join].spoiled, root)) {
                prepend(state, &state->places[join].spoiled, root);
                prepend(state, work, join);
            }
        }
    }
}

static void find_joins(coalescer *state)
{
    const suif_flow *flow = state->flow;
    find_frontiers(state);
    for (uint32_t i = 0; i < flow->access_count; i++) {
        const suif_access *access = &flow->accesses[i];
        member *root = &state->members[class_of(state->members, access->variable)];
        uint32_t block = flow->steps[access->step].block;
        if (access->kind != SUIF_READ && root->is_shared &&
            !starts_with(state, root->blocks, block))
            prepend(state, &root->blocks, block);
    }
    for (uint32_t i = 1; i < flow->variable_count; i++)
        spoil_joins(state, i);
}

static void hold(coalescer *state, uint32_t root, uint32_t holder)
{
    STY_PUSH(&state->undo, (change){root, state->members[root].holder});
    state->members[root].holder = holder;
}

static bool has_no_value(const coalescer *state, uint32_t variable)
{
    return state->variables[variable].is_renamable && !state->variables[variable].writes &&
           !pyg_is_parameter(state->flow->variables[variable]);
}

static void follow(coalescer *state, const suif_access *access, uint32_t block)
{
    uint32_t variable = access->variable, root = class_of(state->members, variable);
    member *shared = &state->members[root], *self = &state->members[variable];
    if (!shared->is_shared || self->is_evicted)
        return;
    if (access->kind == SUIF_READ) {
        self->is_evicted = shared->holder != variable && !has_no_value(state, variable);
    } else if (zot_id(access->where) == SUIF_PHI && shared->phi_block == block) {
        self->is_evicted = true;
    } else {
        if (zot_id(access->where) == SUIF_PHI)
            shared->phi_block = block;
        hold(state, root, variable);
    }
}

static void walk(coalescer *state, uint32_t number)
{
    const suif_flow *flow = state->flow;
    const suif_block *block = &flow->blocks[number];
    size_t mark = state->undo.count;
    for (uint32_t at = state->places[number].spoiled; at; at = state->links.items[at].next)
        hold(state, state->links.items[at].number, 0);
    for (uint32_t i = 0; i < block->step_count; i++) {
        const suif_step *step = &flow->steps[block->first_step + i];
        for (uint32_t j = 0; j < step->access_count; j++)
            follow(state, &flow->accesses[step->first_access + j], number);
    }
    suif_numbers children = suif_dominated(flow, number);
    for (uint32_t i = 0; i < children.count; i++)
        walk(state, children.items[i]);
    while (state->undo.count > mark) {
        change last = STY_POP(&state->undo);
        state->members[last.root].holder = last.holder;
    }
}

static zot_object *final_symbol(const coalescer *state, uint32_t variable)
{
    const member *shared = &state->members[class_of(state->members, variable)];
    return shared->is_shared && !state->members[variable].is_evicted
               ? shared->symbol
               : state->flow->variables[variable];
}

static void rename_members(coalescer *state, zot_objects *unused)
{
    const suif_flow *flow = state->flow;
    for (uint32_t i = 1; i < flow->variable_count; i++) {
        uint32_t root = class_of(state->members, i);
        member *shared = &state->members[root];
        if (!state->members[i].is_evicted && (!shared->symbol || i == shared->parameter ||
                                              (i == root && !pyg_is_parameter(shared->symbol))))
            shared->symbol = flow->variables[i];
    }
    for (uint32_t i = flow->access_count; i-- > 0;)
        if (flow->accesses[i].variable != SUIF_MEMORY)
            ssa_rename(flow, &flow->accesses[i], final_symbol(state, flow->accesses[i].variable));
    for (uint32_t i = 1; i < flow->variable_count; i++)
        if (final_symbol(state, i) != flow->variables[i])
            STY_PUSH(unused, flow->variables[i]);
}

void ssa_coalesce(const suif_flow *flow, const zot_objects *phis, zot_objects *unused)
{
    sty_pool pool = {0};
    coalescer state = {
        .flow = flow,
        .variables = ssa_survey(flow, &pool),
        .members = sty_pool_alloc(&pool, flow->variable_count * sizeof(member)),
        .places = sty_pool_alloc_zeroed(&pool, flow->block_count * sizeof(place)),
    };
    STY_PUSH(&state.links, (link){0});
    for (uint32_t i = 0; i < flow->variable_count; i++)
        state.members[i] =
            (member){.parent = i, .parameter = pyg_is_parameter(flow->variables[i]) ? i : 0};
    unite_twins(&state);
    for (size_t i = 0; i < phis->count && !flow->has_hidden_edges; i++)
        unite_operands(&state, phis->items[i]);
    for (uint32_t i = 1; i < flow->variable_count; i++)
        state.members[i].holder = state.members[i].parameter;
    find_joins(&state);
    walk(&state, 0);
    rename_members(&state, unused);
    STY_RELEASE(&state.links);
    STY_RELEASE(&state.undo);
    sty_pool_release(&pool);
}
