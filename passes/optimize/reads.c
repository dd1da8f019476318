/* Which reads of variables may be replaced by something of the same value. */
#include <suif/c_classes.h>

#include "optimize.h"

bool opt_is_plain_read(const opt_job *job, const suif_flow *flow, const suif_access *access)
{
    const zot_object *read = access->where, *code = flow->steps[access->step].code;
    if (access->kind != SUIF_READ || zot_id(read) != SUIF_LOAD_VARIABLE || opt_is_pinned(job, read))
        return false;
    /* A constant bound would make an array another type. */
    if ((!pyg_is_instruction(code) && !suif_is_eval(code)) || pyg_is_sto(zot_owner(code)))
        return false;
    switch (zot_id(zot_owner(read))) {
    case 0: return pyg_has_property(job->file_set, zot_owner(read), "no_side_effects");
    case SUIF_C_ASM_OPERAND:
    case SUIF_C_BUILTIN: return false;
    default: return true;
    }
}
