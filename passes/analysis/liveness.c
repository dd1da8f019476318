/* Live variables, as a backward problem over sets. */
#include "view.h"

#include <passes/dataflow.h>

void suif_step_back(const suif_flow *flow, uint32_t step, sty_bitset *live)
{
    const suif_access *accesses = &flow->accesses[flow->steps[step].first_access];
    for (uint32_t i = flow->steps[step].access_count; i-- > 0;) {
        if (accesses[i].kind == SUIF_READ)
            sty_bitset_add(live, accesses[i].variable);
        else if (accesses[i].kind == SUIF_WRITE)
            sty_bitset_remove(live, accesses[i].variable);
    }
}

static void go_back(void *data, uint32_t block, sty_bitset *live)
{
    const suif_flow *flow = data;
    for (uint32_t i = flow->blocks[block].step_count; i-- > 0;)
        suif_step_back(flow, flow->blocks[block].first_step + i, live);
}

static const void *find_liveness(const suif_flow *flow, sty_pool *pool)
{
    uint64_t memory = UINT64_C(1) << SUIF_MEMORY;
    suif_set_problem problem = {.is_backward = true,
                                .size = flow->variable_count,
                                .boundary = &(sty_bitset){&memory, 1},
                                .data = (void *)flow,
                                .transfer = go_back};
    suif_sets live = suif_solve_sets(flow, &problem, pool);
    return flow_copy(pool, &live, sizeof live);
}

const suif_sets *suif_liveness_of(const suif_flow *flow)
{
    return suif_analyze_flow(flow, find_liveness);
}
