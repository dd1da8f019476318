/* The solver sweeps the blocks in reverse postorder, or against it, and passes only through those
 * whose input has changed. */
#include "view.h"

#include <passes/dataflow.h>

static char *start_facts(const suif_flow *flow, const suif_dataflow *problem, uint32_t boundary,
                         sty_pool *pool)
{
    char *facts = sty_pool_alloc_zeroed(pool, flow->block_count * problem->fact_size + 1);
    for (uint32_t block = 0; problem->start && block < flow->block_count; block++)
        problem->start(problem->data, facts + block * problem->fact_size, block == boundary);
    return facts;
}

static uint32_t block_in_turn(const suif_flow *flow, bool is_backward, size_t turn)
{
    return flow->order.items[is_backward ? flow->order.count - 1 - turn : turn];
}

suif_solution suif_solve(const suif_flow *flow, const suif_dataflow *problem, sty_pool *pool)
{
    bool is_backward = problem->is_backward;
    size_t size = problem->fact_size;
    char *inputs = start_facts(flow, problem, is_backward ? FLOW_EXIT : FLOW_ENTRY, pool);
    char *outputs = start_facts(flow, problem, SUIF_NONE, pool);
    uint32_t *turn_of = flow_nones(pool, flow->block_count);
    sty_bitset due = {0};
    for (uint32_t turn = flow->order.count; turn-- > 0;) {
        turn_of[block_in_turn(flow, is_backward, turn)] = turn;
        sty_bitset_add(&due, turn);
    }
    for (size_t turn = 0; turn != STY_NO_BIT;) {
        uint32_t block = block_in_turn(flow, is_backward, turn);
        sty_bitset_remove(&due, turn);
        problem->transfer(problem->data, block, inputs + block * size, outputs + block * size);
        suif_numbers next =
            is_backward ? flow->blocks[block].predecessors : flow->blocks[block].successors;
        for (uint32_t i = 0; i < next.count; i++)
            if (turn_of[next.items[i]] != SUIF_NONE &&
                problem->merge(problem->data, inputs + next.items[i] * size,
                               outputs + block * size))
                sty_bitset_add(&due, turn_of[next.items[i]]);
        turn = sty_bitset_next(&due, turn + 1);
        if (turn == STY_NO_BIT)
            turn = sty_bitset_next(&due, 0);
    }
    sty_bitset_release(&due);
    return is_backward ? (suif_solution){outputs, inputs} : (suif_solution){inputs, outputs};
}

/* Sets have all their words from the start, so they never grow out of the pool. */
typedef struct set_solver {
    const suif_set_problem *problem;
    sty_pool *pool;
    sty_bitset work;
} set_solver;

static void start_set(void *data, void *fact, bool is_boundary)
{
    const set_solver *solver = data;
    const suif_set_problem *problem = solver->problem;
    sty_bitset *set = fact;
    set->word_count = problem->size / 64 + 1;
    set->words = sty_pool_alloc_zeroed(solver->pool, set->word_count * sizeof *set->words);
    if (is_boundary && problem->boundary) {
        for (size_t n = sty_bitset_next(problem->boundary, 0); n < problem->size;
             n = sty_bitset_next(problem->boundary, n + 1))
            sty_bitset_add(set, n);
    } else if (!is_boundary && problem->needs_all_paths) {
        memset(set->words, 0xff, set->word_count * sizeof *set->words);
        set->words[set->word_count - 1] = (UINT64_C(1) << problem->size % 64) - 1;
    }
}

static bool merge_sets(void *data, void *into, const void *from)
{
    const set_solver *solver = data;
    return (solver->problem->needs_all_paths ? sty_bitset_intersect : sty_bitset_unite)(into, from);
}

/* The user's function gets an ordinary set, with which it may do anything. */
static void transfer_set(void *data, uint32_t block, const void *input, void *output)
{
    set_solver *solver = data;
    sty_bitset *result = output;
    sty_bitset_copy(&solver->work, input);
    solver->problem->transfer(solver->problem->data, block, &solver->work);
    for (size_t i = 0; i < result->word_count; i++)
        result->words[i] = i < solver->work.word_count ? solver->work.words[i] : 0;
}

suif_sets suif_solve_sets(const suif_flow *flow, const suif_set_problem *problem, sty_pool *pool)
{
    set_solver solver = {.problem = problem, .pool = pool};
    suif_dataflow sets = {.is_backward = problem->is_backward,
                          .fact_size = sizeof(sty_bitset),
                          .data = &solver,
                          .start = start_set,
                          .merge = merge_sets,
                          .transfer = transfer_set};
    suif_solution solution = suif_solve(flow, &sets, pool);
    sty_bitset_release(&solver.work);
    return (suif_sets){solution.before, solution.after};
}
