/* copy-prop: where `y = x` is the one assignment that reaches a read of y, and x has not changed
 * since, x is read instead. A phi that joins one value only is such a copy. The copies themselves
 * are left for dce.
 *
 * Accesses are given times by a walk down the dominator tree. A write of x can come between the
 * copy and a read only if the copy dominates it, which makes its time fall in a known range. */
#include <passes/chains.h>
#include <sty/map.h>
#include <sty/pool.h>
#include <suif/types.h>

#include "optimize.h"

#define UNSEEN (SUIF_NONE - 1)
#define ITSELF SUIF_NONE

enum { MAX_ROUNDS = 64 };

typedef STY_VECTOR(uint32_t) numbers;

typedef struct place {
    uint32_t end;  /* the time after all that it dominates */
    uint32_t head; /* the last block, up to and with this one, where paths join */
} place;

typedef struct propagator {
    opt_job *job;
    const suif_flow *flow;
    const suif_chains *chains;
    place *places;
    uint32_t *in_order, count;           /* the accesses of variables that can run, by time */
    uint32_t *times;                     /* for each access */
    uint32_t *write_times;               /* those of each variable in turn, ascending */
    uint32_t *first_write, *write_count; /* for each variable: its range of those */
    uint32_t *variable_read;             /* for each access: what it reads by now */
    uint32_t *sources; /* for each version: one more than the read that it copies, or 0 */
    uint32_t *guesses; /* for each version: a read that it seems to equal, UNSEEN or ITSELF */
} propagator;

static uint32_t block_of(const suif_flow *flow, uint32_t access)
{
    return flow->steps[flow->accesses[access].step].block;
}

static void give_times(propagator *state, uint32_t number, uint32_t head)
{
    const suif_flow *flow = state->flow;
    const suif_block *block = &flow->blocks[number];
    head = block->predecessors.count == 1 ? head : number;
    for (uint32_t i = 0; i < block->step_count; i++) {
        const suif_step *step = &flow->steps[block->first_step + i];
        for (uint32_t j = step->first_access; j < step->first_access + step->access_count; j++) {
            if (flow->accesses[j].variable == SUIF_MEMORY)
                continue;
            state->times[j] = state->count;
            state->in_order[state->count++] = j;
            state->variable_read[j] = flow->accesses[j].variable;
            state->write_count[flow->accesses[j].variable] += flow->accesses[j].kind != SUIF_READ;
        }
    }
    suif_numbers children = suif_dominated(flow, number);
    for (uint32_t i = 0; i < children.count; i++)
        give_times(state, children.items[i], head);
    state->places[number] = (place){state->count, head};
}

static void list_writes(propagator *state)
{
    for (uint32_t i = 0, total = 0; i < state->flow->variable_count; i++)
        state->first_write[i] = total += state->write_count[i];
    for (uint32_t time = state->count; time-- > 0;) {
        const suif_access *access = &state->flow->accesses[state->in_order[time]];
        if (access->kind != SUIF_READ)
            state->write_times[--state->first_write[access->variable]] = time;
    }
}

/* The time of the variable's first write after `time`, or SUIF_NONE. */
static uint32_t next_write(const propagator *state, uint32_t variable, uint32_t time)
{
    const uint32_t *times = &state->write_times[state->first_write[variable]];
    uint32_t low = 0, high = state->write_count[variable];
    while (low < high) {
        uint32_t middle = low + ((high - low) / 2);
        if (times[middle] > time)
            high = middle;
        else
            low = middle + 1;
    }
    return low < state->write_count[variable] ? times[low] : SUIF_NONE;
}

/* Whether the variable that `source` reads has the same value at `read`, which it dominates. */
static bool is_unchanged(const propagator *state, uint32_t source, uint32_t read)
{
    const place *from = &state->places[block_of(state->flow, source)];
    uint32_t write = next_write(state, state->variable_read[source], state->times[source]);
    return write >= from->end || (write > state->times[read] &&
                                  from->head == state->places[block_of(state->flow, read)].head);
}

/* Whether `variable`, as `source` reads it, has the scope and type to stand for that of `access`.
 * What is reached through a restricted pointer must be reached through it only. */
static bool can_stand_for(const propagator *state, uint32_t source, uint32_t variable,
                          const suif_access *access)
{
    const suif_flow *flow = state->flow;
    const zot_object *symbol = flow->variables[access->variable];
    const zot_object *table = zot_owner(flow->variables[variable]);
    const zot_object *given = pyg_instruction_type(flow->accesses[source].where);
    const zot_object *type = pyg_instruction_type(access->where);
    return (table == zot_owner(symbol) || zot_owner(table) == flow->procedure) &&
           !(pyg_symbol_type(symbol) &&
             (suif_qualifiers(pyg_symbol_type(symbol)) & SUIF_RESTRICT)) &&
           (given == type || (suif_same_type(suif_bare_type(given), suif_bare_type(type)) &&
                              !suif_type_is_variably_modified(type)));
}

/* The access by which the instruction reads a tracked variable, or SUIF_NONE. */
static uint32_t read_at(const propagator *state, const zot_object *code)
{
    uint32_t read = zot_id(code) == SUIF_LOAD_VARIABLE
                        ? suif_access_at(state->flow, code, SUIF_READ)
                        : SUIF_NONE;
    return read != SUIF_NONE && state->flow->accesses[read].variable != SUIF_MEMORY ? read
                                                                                    : SUIF_NONE;
}

static void find_copy(propagator *state, uint32_t write)
{
    const suif_access *access = &state->flow->accesses[write];
    const zot_object *code = access->where;
    uint32_t source = read_at(state, zot_id(code) == SUIF_COPY ? suif_copy_operand(code) : code);
    if (access->kind == SUIF_WRITE && source != SUIF_NONE &&
        can_stand_for(state, source, state->flow->accesses[source].variable, access))
        state->sources[state->chains->version_of[write]] = source + 1;
}

/* Whether the version is the only one of its variable, so that it is there wherever it was made. */
static bool is_sole(const propagator *state, uint32_t number)
{
    const suif_version *version = &state->chains->versions[number];
    return version->kind != SUIF_MERGED && !version->inputs.count &&
           state->write_count[version->variable] == (version->kind == SUIF_WRITTEN);
}

/* Follows copies of sole versions back from a read as far as they go, and shortens the way. */
static uint32_t first_read(propagator *state, uint32_t read)
{
    uint32_t *source = &state->sources[state->chains->version_of[read]];
    if (!*source || !is_sole(state, state->chains->version_of[*source - 1]))
        return read;
    uint32_t first = first_read(state, *source - 1);
    *source = first + 1;
    return first;
}

static bool is_phi_write(const suif_access *access)
{
    return access->kind == SUIF_WRITE && zot_id(access->where) == SUIF_PHI;
}

/* A read of the one value that the phi seems to join, apart from its own; or else ITSELF. */
static uint32_t guess_value(propagator *state, const suif_access *phi, uint32_t own)
{
    const uint32_t *version_of = state->chains->version_of;
    uint32_t only = UNSEEN;
    ZOT_EACH_IN_LIST (value, suif_phi_values(phi->where)) {
        uint32_t read = read_at(state, value);
        if (read == SUIF_NONE || pyg_instruction_destinations_count(value))
            return ITSELF;
        if (version_of[read] == SUIF_NONE)
            continue;
        if (!is_sole(state, version_of[read]))
            return ITSELF;
        read = first_read(state, read);
        if (state->guesses[version_of[read]] != ITSELF)
            read = state->guesses[version_of[read]];
        if (read == UNSEEN || version_of[read] == own)
            continue;
        if (only != UNSEEN && version_of[only] != version_of[read])
            return ITSELF;
        only = read;
    }
    return only != UNSEEN && can_stand_for(state, only, state->flow->accesses[only].variable, phi)
               ? only
               : ITSELF;
}

static void list_phis(propagator *state, const suif_block *block, numbers *phis)
{
    for (uint32_t i = 0; i < block->step_count; i++) {
        const suif_step *step = &state->flow->steps[block->first_step + i];
        for (uint32_t j = step->first_access; j < step->first_access + step->access_count; j++) {
            uint32_t version = state->chains->version_of[j];
            if (is_phi_write(&state->flow->accesses[j]) && is_sole(state, version)) {
                state->guesses[version] = UNSEEN;
                STY_PUSH(phis, j);
            }
        }
    }
}

/* Hopes that values from back edges agree, and revises its guesses until they bear each other out,
 * which takes about a round for each level of loops. So it sees through cycles of phis too. */
static void find_trivial_phis(propagator *state)
{
    const suif_flow *flow = state->flow;
    const uint32_t *version_of = state->chains->version_of;
    numbers phis = {0};
    for (uint32_t i = 0; i < state->chains->version_count; i++)
        state->guesses[i] = ITSELF;
    for (uint32_t i = 0; i < flow->order.count; i++)
        list_phis(state, &flow->blocks[flow->order.items[i]], &phis);
    bool has_changed = true;
    for (unsigned round = 0; round < MAX_ROUNDS && has_changed; round++) {
        has_changed = false;
        for (size_t i = 0; i < phis.count; i++) {
            uint32_t version = version_of[phis.items[i]], old = state->guesses[version];
            uint32_t guess = guess_value(state, &flow->accesses[phis.items[i]], version);
            has_changed |= guess != old && (guess >= UNSEEN || old >= UNSEEN ||
                                            version_of[guess] != version_of[old]);
            state->guesses[version] = guess;
        }
    }
    for (size_t i = 0; i < phis.count && !has_changed; i++)
        if (state->guesses[version_of[phis.items[i]]] != ITSELF)
            state->sources[version_of[phis.items[i]]] =
                state->guesses[version_of[phis.items[i]]] + 1;
    STY_RELEASE(&phis);
}

static void take_variable(propagator *state, uint32_t read, uint32_t source, uint32_t variable)
{
    const suif_access *access = &state->flow->accesses[read];
    if (can_stand_for(state, source, variable, access)) {
        state->variable_read[read] = variable;
        suif_load_variable_set_symbol(access->where, state->flow->variables[variable]);
    }
}

static void forward(propagator *state, uint32_t read)
{
    const suif_flow *flow = state->flow;
    const uint32_t *version_of = state->chains->version_of;
    if (!state->sources[version_of[read]] ||
        !opt_is_plain_read(state->job, flow, &flow->accesses[read]))
        return;
    uint32_t first = first_read(state, read), source = state->sources[version_of[first]];
    take_variable(state, read, first, flow->accesses[first].variable);
    if (source-- && is_unchanged(state, source, read))
        take_variable(state, read, source, state->variable_read[source]);
}

/* Makes each trivial phi of the list a copy, after those that stay. */
static void replace_phis(const propagator *state, zot_object *first, const sty_map *values)
{
    zot_object *last = first;
    while (suif_is_phi(zot_next(last)))
        last = zot_next(last);
    for (zot_object *phi = first, *next, *end = last; phi; phi = next) {
        next = phi == end ? NULL : zot_next(phi);
        zot_object *symbol = sty_map_get(values, phi), *type = pyg_instruction_type(phi);
        if (!symbol || opt_is_pinned(state->job, phi))
            continue;
        zot_context *context = zot_context_of(phi);
        if (phi != last)
            zot_insert_after(last, zot_detach(phi));
        last = opt_replace(
            phi, suif_new_copy(context, type, suif_new_load_variable(context, type, symbol)));
    }
}

static void remove_trivial_phis(propagator *state)
{
    const suif_flow *flow = state->flow;
    sty_map values = {0};
    zot_objects firsts = {0};
    for (uint32_t time = 0; time < state->count; time++) {
        const suif_access *access = &flow->accesses[state->in_order[time]];
        uint32_t source = state->sources[state->chains->version_of[state->in_order[time]]];
        if (!source || !is_phi_write(access) || !pyg_is_instruction_list(zot_owner(access->where)))
            continue;
        sty_map_put(&values, access->where, flow->variables[flow->accesses[source - 1].variable]);
        zot_object *first = pyg_instruction_list_instructions(zot_owner(access->where));
        if (!firsts.count || STY_LAST(&firsts) != first)
            STY_PUSH(&firsts, first);
    }
    for (size_t i = 0; i < firsts.count; i++)
        replace_phis(state, firsts.items[i], &values);
    STY_RELEASE(&firsts);
    sty_map_release(&values);
}

static void propagate(propagator *state)
{
    const suif_flow *flow = state->flow;
    give_times(state, 0, 0);
    list_writes(state);
    for (uint32_t time = 0; time < state->count; time++)
        if (flow->accesses[state->in_order[time]].kind != SUIF_READ)
            find_copy(state, state->in_order[time]);
    find_trivial_phis(state);
    for (uint32_t time = 0; time < state->count; time++)
        if (flow->accesses[state->in_order[time]].kind == SUIF_READ)
            forward(state, state->in_order[time]);
    remove_trivial_phis(state);
}

static uint32_t *make_numbers(sty_pool *pool, size_t count)
{
    return sty_pool_alloc_zeroed(pool, count * sizeof(uint32_t));
}

static void work(opt_job *job)
{
    const suif_flow *flow = suif_flow_of(job->run, job->procedure);
    if (flow->has_hidden_edges)
        return;
    sty_pool pool = {0};
    propagator state = {
        .job = job,
        .flow = flow,
        .chains = suif_chains_of(flow),
        .places = sty_pool_alloc(&pool, flow->block_count * sizeof(place)),
        .in_order = make_numbers(&pool, flow->access_count),
        .times = make_numbers(&pool, flow->access_count),
        .write_times = make_numbers(&pool, flow->access_count),
        .first_write = make_numbers(&pool, flow->variable_count),
        .write_count = make_numbers(&pool, flow->variable_count),
        .variable_read = make_numbers(&pool, flow->access_count),
    };
    state.sources = make_numbers(&pool, state.chains->version_count);
    state.guesses = make_numbers(&pool, state.chains->version_count);
    propagate(&state);
    sty_pool_release(&pool);
}

static bool copy_prop(suif_run *run, zot_object *procedure)
{
    return opt_optimize(run, procedure, work);
}

const suif_pass opt_copy_prop = {
    .name = "copy-prop",
    .help = "Reads the source of a copy in place of its destination, and removes trivial phis.",
    .needs = "no_fortran no_c",
    .preserves = OPT_PRESERVED " ssa",
    .procedure = copy_prop,
    OPT_PASS,
};
