/* sccp: replaces each read of a variable that is constant on all paths that can run, then folds the
 * trees and takes the branches that this decides. */
#include "sccp.h"
#include "dce.h"

static void work(opt_job *job)
{
    const suif_flow *flow = suif_flow_of(job->run, job->procedure);
    opt_constant_reads found = {0};
    if (!flow->has_hidden_edges)
        opt_find_constant_reads(job, flow, &found);
    for (size_t i = 0; i < found.count; i++)
        opt_replace(found.items[i].read,
                    opt_make_constant(found.items[i].read, &found.items[i].value));
    STY_RELEASE(&found);
    opt_fold_body(job);
    /* A graph has lost its dead nodes by now, but a list has only had its branches made jumps. */
    if (!pyg_is_cfg(pyg_procedure_body(job->procedure)))
        opt_remove_unreachable(job, suif_flow_of(job->run, job->procedure));
}

static bool sccp(suif_run *run, zot_object *procedure)
{
    return opt_optimize(run, procedure, work);
}

const suif_pass opt_sccp = {
    .name = "sccp",
    .help = "Propagates constants along the paths that can run, and removes the others.",
    .needs = "no_fortran no_c",
    .preserves = OPT_PRESERVED,
    .procedure = sccp,
    OPT_PASS,
};
