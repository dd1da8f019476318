/* What the steps on SSA form need to know of its symbols. */
#include <passes/chains.h>
#include <zot/walk.h>

#include "tidy_steps.h"

static void note_operands(tidy_versions *into, const zot_object *phi)
{
    size_t i = 0;
    ZOT_EACH_IN_LIST (operand, suif_phi_values(phi)) {
        if (tidy_is_operand(operand, SUIF_LOAD_VARIABLE)) {
            sty_map_put(&into->phi_reads, suif_load_variable_symbol(operand), operand);
            sty_map_put(&into->sources, operand, suif_phi_predecessors_at(phi, i));
        }
        i++;
    }
}

/* `to-ssa` leaves some variables as they are, such as one whose address dead code takes. So each is
 * judged by its accesses, which must all be of one value. */
static void find_mixed(tidy_versions *into)
{
    const suif_flow *flow = into->flow;
    const suif_chains *chains = suif_chains_of(flow);
    uint32_t *seen = sty_alloc_zeroed(flow->variable_count, sizeof *seen); /* versions, from 1 */
    sty_bitset_add(&into->mixed, SUIF_MEMORY);
    for (uint32_t i = 0; i < flow->access_count; i++) {
        uint32_t variable = flow->accesses[i].variable, version = chains->version_of[i];
        if (version == SUIF_NONE || flow->accesses[i].kind == SUIF_MAY_WRITE ||
            (seen[variable] && seen[variable] != version + 1))
            sty_bitset_add(&into->mixed, variable);
        seen[variable] = version + 1;
    }
    sty_free(seen);
}

tidy_versions tidy_find_versions(suif_run *run, zot_object *procedure)
{
    tidy_versions found = {.flow = suif_flow_of(run, procedure)};
    ZOT_EACH (phi, pyg_procedure_body(procedure), &suif_phi_class)
        note_operands(&found, phi);
    find_mixed(&found);
    return found;
}

bool tidy_is_version(const tidy_versions *versions, const zot_object *symbol)
{
    return pyg_is_variable(symbol) && !pyg_azot_annotes(symbol) &&
           !sty_bitset_has(&versions->mixed, suif_variable_number(versions->flow, symbol));
}

void tidy_release_versions(tidy_versions *versions)
{
    sty_map_release(&versions->phi_reads);
    sty_map_release(&versions->sources);
    sty_bitset_release(&versions->mixed);
}
