/* Reaching definitions, as a forward problem over sets. The definitions of a variable are numbered
 * together, so that a write ends them a word at a time. */
#include "view.h"

#include <passes/dataflow.h>

typedef struct numbering {
    const suif_flow *flow;
    uint32_t *first, *accesses;
    uint32_t *definition_of; /* by access */
} numbering;

static numbering number_definitions(const suif_flow *flow, sty_pool *pool)
{
    numbering n = {flow, sty_pool_alloc_zeroed(pool, (flow->variable_count + 1) * sizeof(uint32_t)),
                   NULL, flow_nones(pool, flow->access_count)};
    for (uint32_t i = 0; i < flow->access_count; i++)
        if (flow->accesses[i].kind != SUIF_READ)
            n.definition_of[i] = ++n.first[flow->accesses[i].variable + 1];
    for (uint32_t variable = 0; variable < flow->variable_count; variable++)
        n.first[variable + 1] += n.first[variable] + 1;
    n.accesses = flow_nones(pool, n.first[flow->variable_count]);
    for (uint32_t i = 0; i < flow->access_count; i++)
        if (flow->accesses[i].kind != SUIF_READ)
            n.accesses[n.definition_of[i] += n.first[flow->accesses[i].variable]] = i;
    return n;
}

static void remove_range(sty_bitset *set, size_t from, size_t end)
{
    while (from < end) {
        if (from % 64 == 0 && end - from >= 64 && from / 64 < set->word_count) {
            set->words[from / 64] = 0;
            from += 64;
        } else {
            sty_bitset_remove(set, from++);
        }
    }
}

static void go_through(void *data, uint32_t block, sty_bitset *set)
{
    const numbering *n = data;
    suif_range accesses = suif_accesses_in(n->flow, block);
    for (uint32_t i = accesses.first; i < accesses.end; i++) {
        const suif_access *access = &n->flow->accesses[i];
        if (access->kind == SUIF_WRITE)
            remove_range(set, n->first[access->variable], n->first[access->variable + 1]);
        if (access->kind != SUIF_READ)
            sty_bitset_add(set, n->definition_of[i]);
    }
}

static const void *find_reaching(const suif_flow *flow, sty_pool *pool)
{
    numbering n = number_definitions(flow, pool);
    sty_bitset at_entry = {0};
    for (uint32_t variable = 0; variable < flow->variable_count; variable++)
        sty_bitset_add(&at_entry, n.first[variable]);
    suif_set_problem problem = {.size = n.first[flow->variable_count],
                                .boundary = &at_entry,
                                .data = &n,
                                .transfer = go_through};
    suif_reaching reaching = {suif_solve_sets(flow, &problem, pool), n.first, n.accesses};
    sty_bitset_release(&at_entry);
    return flow_copy(pool, &reaching, sizeof reaching);
}

const suif_reaching *suif_reaching_of(const suif_flow *flow)
{
    return suif_analyze_flow(flow, find_reaching);
}
