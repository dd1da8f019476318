/* The tracked variables that a loop writes, the indices of inner loops among them.
 *
 * One that is dead where an iteration starts is private, and has a last value if it is live after
 * the loop. Any other must be a reduction or an induction variable. */
#include "syntax.h"

#include <passes/chains.h>
#include <passes/dataflow.h>
#include <zot/walk.h>

#include <stdlib.h>

typedef struct iteration {
    par_plan *plan;
    const suif_flow *flow;
    uint32_t entry; /* the block that starts it, and dominates the others */
    const sty_bitset *live_at_entry, *live_after;
} iteration;

static const void *index_decisions(const suif_flow *flow, sty_pool *pool)
{
    suif_numbers *tests = sty_pool_alloc_zeroed(pool, sizeof *tests);
    uint32_t *blocks = sty_pool_alloc(pool, flow->block_count * sizeof *blocks);
    for (uint32_t i = 0; i < flow->block_count; i++)
        if (suif_is_loop(flow->blocks[i].decision))
            blocks[tests->count++] = i;
    tests->items = blocks;
    return tests;
}

/* The block that decides whether the loop goes on, or NULL. */
static const suif_block *find_test(const suif_flow *flow, const zot_object *loop)
{
    const suif_numbers *tests = suif_analyze_flow(flow, index_decisions);
    for (uint32_t i = 0; i < tests->count; i++)
        if (flow->blocks[tests->items[i]].decision == loop)
            return &flow->blocks[tests->items[i]];
    return NULL;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* In the order of their variables. */
static void collect_accesses(const iteration *body, suif_number_vector *accesses)
{
    STY_VECTOR(uint64_t) keys = {0};
    suif_number_vector blocks = {0};
    STY_PUSH(&blocks, body->entry);
    while (blocks.count > 0) {
        uint32_t block = STY_POP(&blocks);
        suif_range range = suif_accesses_in(body->flow, block);
        for (uint32_t i = range.first; i < range.end; i++)
            if (body->flow->accesses[i].variable != SUIF_MEMORY)
                STY_PUSH(&keys, (uint64_t)body->flow->accesses[i].variable << 32 | i);
        suif_numbers below = suif_dominated(body->flow, block);
        for (uint32_t i = 0; i < below.count; i++)
            STY_PUSH(&blocks, below.items[i]);
    }
    if (keys.count > 0)
        qsort(keys.items, keys.count, sizeof *keys.items, compare_keys);
    for (size_t i = 0; i < keys.count; i++)
        STY_PUSH(accesses, (uint32_t)keys.items[i]);
    STY_RELEASE(&keys);
    STY_RELEASE(&blocks);
}

static bool is_inside(const iteration *body, uint32_t access)
{
    const suif_flow *flow = body->flow;
    return suif_dominates(flow, body->entry, flow->steps[flow->accesses[access].step].block);
}

/* The first read that may see a value from before its iteration, or NULL. */
static const zot_object *find_exposed_read(const iteration *body, suif_numbers accesses)
{
    suif_number_vector writes = {0};
    const zot_object *found = NULL;
    for (uint32_t i = 0; !found && i < accesses.count; i++) {
        const suif_access *read = &body->flow->accesses[accesses.items[i]];
        if (read->kind != SUIF_READ)
            continue;
        bool is_exposed = suif_list_writes(body->flow, accesses.items[i], &writes);
        for (size_t k = 0; k < writes.count; k++)
            is_exposed |= !is_inside(body, writes.items[k]);
        found = is_exposed ? read->where : NULL;
    }
    STY_RELEASE(&writes);
    return found;
}

static bool refuse_carried(const iteration *body, const suif_access *write, suif_numbers accesses)
{
    par_plan *plan = body->plan;
    const char *name = pyg_sto_name(body->flow->variables[write->variable]);
    const zot_object *read = find_exposed_read(body, accesses);
    const char *written = par_cite(plan, (par_culprit){write->where, NULL});
    if (!read)
        return par_refuse(
            plan, "last-value", "set it in every iteration, or use another variable after the loop",
            "'%s' is used after the loop, and %s may not set it in the last iteration", name,
            written);
    return par_refuse(plan, "dependence",
                      "set it in each iteration before it is read, or use it only to accumulate",
                      "%s sets '%s', and %s may read that value in a later iteration", written,
                      name, par_cite(plan, (par_culprit){read, NULL}));
}

/* What an induction variable has gained when an iteration starts, or NULL. */
static zot_object *express_gain(const par_plan *plan, const zot_object *variable)
{
    const suif_loop *loop = &plan->loop->as_loop;
    for (uint32_t i = 0; i < loop->induction_count; i++)
        if (loop->inductions[i].variable == variable)
            return suif_express(plan->loop, loop->inductions[i].gain, true);
    return NULL;
}

static bool plan_variable(const iteration *body, suif_numbers accesses)
{
    par_plan *plan = body->plan;
    const suif_access *write = NULL;
    for (uint32_t i = 0; !write && i < accesses.count; i++)
        if (body->flow->accesses[accesses.items[i]].kind != SUIF_READ)
            write = &body->flow->accesses[accesses.items[i]];
    zot_object *variable = write ? body->flow->variables[write->variable] : NULL;
    if (!write || variable == plan->loop->as_loop.header.index ||
        suif_is_local_to(variable, plan->loop))
        return true;
    par_copy copy = {.variable = variable,
                     .needs_last_value = sty_bitset_has(body->live_after, write->variable)};
    bool is_live = sty_bitset_has(body->live_at_entry, write->variable);
    plan->needs_serial_version |= is_live && plan->assumes;
    if (is_live && !par_is_set_in_pieces(plan, accesses, &copy)) {
        par_outcome outcome = par_reduce_variable(plan, variable, accesses);
        if (outcome != PAR_NO_REDUCTION)
            return outcome == PAR_REDUCED;
        if (!(copy.gain = express_gain(plan, variable)))
            return refuse_carried(body, write, accesses);
        par_need_rewriting(plan, par_format(plan, "its induction variable '%s' must be replaced",
                                            pyg_sto_name(variable)));
    }
    return par_add_copy(plan, copy, NULL);
}

/* A gain may use the index, but nothing else of which threads have copies. */
static bool check_gains(par_plan *plan)
{
    for (size_t i = 0; i < plan->copies.count; i++) {
        const par_copy *copy = &plan->copies.items[i];
        if (!copy->gain)
            continue;
        ZOT_EACH (read, copy->gain, &suif_load_variable_class)
            if (par_find_copy(plan, suif_load_variable_symbol(read)))
                return par_refuse(plan, "dependence", "compute it from the index",
                                  "the value of '%s' builds on that of '%s' in earlier iterations",
                                  pyg_sto_name(copy->variable),
                                  pyg_sto_name(suif_load_variable_symbol(read)));
    }
    return true;
}

bool par_plan_scalars(par_plan *plan)
{
    const suif_flow *flow = plan->model->flow;
    const suif_block *test = find_test(flow, plan->loop->code);
    if (!test || test->successors.count != 2 ||
        suif_dominator(flow, test->successors.items[0]) == SUIF_NONE)
        return par_refuse(plan, "unreachable", "remove it", "it is never reached");
    const sty_bitset *live = suif_liveness_of(flow)->before;
    iteration body = {plan, flow, test->successors.items[0], &live[test->successors.items[0]],
                      &live[test->successors.items[1]]};
    suif_number_vector accesses = {0};
    collect_accesses(&body, &accesses);
    bool is_planned = true;
    for (uint32_t first = 0, end = 0; is_planned && first < accesses.count; first = end) {
        while (end < accesses.count && flow->accesses[accesses.items[end]].variable ==
                                           flow->accesses[accesses.items[first]].variable)
            end++;
        is_planned = plan_variable(&body, (suif_numbers){accesses.items + first, end - first});
    }
    STY_RELEASE(&accesses);
    if (!is_planned || !check_gains(plan))
        return false;
    zot_object *index = plan->loop->as_loop.header.index;
    return !sty_bitset_has(body.live_after, suif_variable_number(flow, index)) ||
           par_add_copy(plan, (par_copy){.variable = index, .needs_last_value = true}, NULL);
}
