/* The order of the steps that make residual code readable. */
#include "tidy.h"

#include <passes/forms.h>

bool sp_tidy(suif_run *run, zot_object *procedure)
{
    return suif_to_statements(run, procedure) && suif_build_trees(run, procedure);
}
