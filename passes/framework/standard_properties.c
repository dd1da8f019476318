/* The dialect properties that every session knows. */
#include "builtin.h"

#include <passes/property.h>
#include <zot/walk.h>

static const zot_object *find_cfg(const zot_object *part)
{
    return zot_walk_first(part, &pyg_cfg_class);
}

static const zot_object *find_phi(const zot_object *part)
{
    return zot_walk_first(part, &suif_phi_class);
}

static const suif_property properties[] = {
    {"no_cfg", "No code is in the form of a control flow graph.", find_cfg, true},
    {"no_phi", "There is no ssa_phi_instruction.", find_phi, true},
};

bool suif_register_standard_properties(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(properties); i++)
        if (!suif_add_property(session, &properties[i]))
            return false;
    return true;
}
