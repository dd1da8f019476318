/* The passes of this family, and the property that they are about. */
#include <passes/builtin.h>
#include <passes/property.h>

#include "ssa.h"

static bool is_broken_by(const suif_property *property, const zot_object *object)
{
    (void)property;
    return pyg_is_procedure(object) && !ssa_holds(object);
}

static const suif_property property = {
    .name = "ssa",
    .help = "Every body is a graph, in which each variable that to-ssa can promote has at most one "
            "assignment, which comes before all its reads.",
    .is_broken_by = is_broken_by,
};

bool suif_register_ssa(suif_session *session)
{
    return suif_add_property(session, &property) && suif_add_pass(session, &ssa_to_ssa) &&
           suif_add_pass(session, &ssa_from_ssa);
}
