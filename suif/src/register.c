/* The dialects that come with suif, and their hooks. */
#include <suif/fortran_classes.h>
#include <suif/openmp_classes.h>
#include <suif/program.h>

#include "rules.h"

bool suif_register_ir(zot_context *context)
{
    if (!pyg_register(context) || !zot_add_dialect(context, &suif_dialect) ||
        !zot_add_dialect(context, &suif_c_dialect) ||
        !zot_add_dialect(context, &suif_omp_dialect) || !zot_add_dialect(context, &suif_f_dialect))
        return false;
    suif_add_type_rules(context);
    suif_add_instruction_rules(context);
    suif_add_structure_rules(context);
    suif_add_flow_rules(context);
    suif_add_phi_rules(context);
    suif_add_label_cloning(context);
    suif_c_add_rules(context);
    suif_omp_add_rules(context);
    suif_f_add_rules(context);
    return true;
}
