/* The optimizers. */
#include "optimize.h"

#include <passes/builtin.h>

bool suif_register_optimizers(suif_session *session)
{
    static const suif_pass *const passes[] = {&opt_fold, &opt_sccp, &opt_copy_prop,
                                              &opt_cse,  &opt_dce,  &opt_simplify_cfg};
    for (size_t i = 0; i < STY_COUNT(passes); i++)
        if (!suif_add_pass(session, passes[i]))
            return false;
    return true;
}
