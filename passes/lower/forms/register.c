/* The passes that change the form of code, and what each does to the properties. */
#include "forms.h"

#include <passes/builtin.h>
#include <passes/effects.h>

/* What none of them can break. */
#define KEPT "no_c no_phi standard_suif single_return laid_out "

static const suif_pass passes[] = {
    {.name = "to-cfg",
     .help = "Makes the body of each procedure a control flow graph of basic blocks.",
     .needs = "no_fortran no_c no_phi",
     .preserves = KEPT,
     .destroys = "no_cfg no_instruction_lists",
     .generates = "all_cfg no_statements",
     .spares = suif_spare_directives,
     .is_local = true,
     .procedure = suif_to_cfg},
    {.name = "to-instructions",
     .help = "Makes the body of each procedure one list of instructions, with labels and jumps.",
     .needs = "no_fortran no_c no_phi",
     .preserves = KEPT "single_call",
     .destroys = "all_cfg no_instruction_lists no_expression_trees",
     .generates = "no_cfg no_statements",
     .spares = suif_spare_directives,
     .is_local = true,
     .procedure = suif_to_instructions},
    {.name = "to-statements",
     .help = "Recovers loops, ifs and switches from graphs and lists of instructions.",
     .needs = "no_fortran no_phi",
     .preserves = KEPT,
     .destroys = "all_cfg no_statements no_expression_trees single_call",
     .generates = "no_cfg no_instruction_lists",
     .spares = suif_spare_directives,
     .is_local = true,
     .procedure = suif_to_statements},
    {.name = "flatten",
     .help = "Turns expression trees into three-address code, with temporaries.",
     .needs = "no_fortran no_c no_phi",
     .preserves = KEPT "all_cfg no_cfg no_statements single_call",
     .generates = "no_expression_trees",
     .spares = suif_spare_directives,
     .is_local = true,
     .procedure = fm_flatten},
    {.name = "build-trees",
     .help = "Puts the values of temporaries that are used once where they are used.",
     .needs = "no_fortran no_c",
     .preserves = KEPT "all_cfg no_cfg no_statements no_instruction_lists ssa",
     .destroys = "no_expression_trees single_call",
     .spares = suif_spare_directives,
     .is_local = true,
     .procedure = suif_build_trees},
};

bool suif_register_form_passes(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(passes); i++)
        if (!suif_add_pass(session, &passes[i]))
            return false;
    return fm_register_properties(session);
}
