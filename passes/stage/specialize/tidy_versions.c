/* What the steps on SSA form need to know of its symbols. */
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

tidy_versions tidy_find_versions(suif_run *run, zot_object *procedure)
{
    tidy_versions found = {.flow = suif_flow_of(run, procedure)};
    ZOT_EACH (phi, pyg_procedure_body(procedure), &suif_phi_class)
        note_operands(&found, phi);
    return found;
}

bool tidy_is_version(const tidy_versions *versions, const zot_object *symbol)
{
    return pyg_is_variable(symbol) && !pyg_azot_annotes(symbol) &&
           suif_variable_number(versions->flow, symbol) != SUIF_MEMORY;
}

void tidy_release_versions(tidy_versions *versions)
{
    sty_map_release(&versions->phi_reads);
    sty_map_release(&versions->sources);
}
