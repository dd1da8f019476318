/* distribute-loops: the statements of a loop that may run in parallel get a loop of their own.
 *
 *     for (i = 1; i < n; i++) {       for (i = 1; i < n; i++)
 *         a[i] = b[i] + 1;                a[i] = b[i] + 1;
 *         c[i] = c[i - 1] + a[i];     for (i = 1; i < n; i++)
 *     }                                   c[i] = c[i - 1] + a[i];
 */
#include "nest.h"

#include <passes/remark.h>

typedef struct distributor {
    suif_run *run;
    STY_VECTOR(reorder_nest) nests;
    sty_map planned; /* the loops that are frames of a nest, with their nodes */
} distributor;

static void judge(void *data, const suif_part *loop)
{
    distributor *job = data;
    reorder_nest nest = {0};
    sty_ion why = {0};
    if (!sty_map_get(&job->planned, loop) && reorder_survey(&nest, job->run, loop, &why)) {
        reorder_plan(&nest, job->run);
        for (size_t i = 0; i < nest.nodes.count; i++)
            if (nest.nodes.items[i].loop)
                sty_map_put(&job->planned, nest.nodes.items[i].loop, &nest.nodes.items[i]);
        STY_PUSH(&job->nests, nest);
    } else {
        reorder_release(&nest);
    }
    const reorder_node *node = sty_map_get(&job->planned, loop);
    if (node && node->copies > 1)
        suif_remark_with(job->run, loop->code, "distributed",
                         SUIF_DETAILS({"loops", .number = node->copies}), "it becomes %u loops",
                         (unsigned)node->copies);
    else
        suif_remark(job->run, loop->code, "kept", "%s",
                    node && node->why_whole ? node->why_whole : sty_ion_text(&why));
    sty_ion_release(&why);
}

static bool distribute(suif_run *run, zot_object *file_set)
{
    (void)file_set;
    distributor job = {.run = run};
    suif_study *study = suif_study_new(run);
    reorder_each_loop(run, study, judge, &job);
    suif_study_free(study);
    /* A nest that lies in a unit of another is done first, to be copied with it. */
    bool succeeded = true;
    while (job.nests.count > 0) {
        reorder_nest nest = STY_POP(&job.nests);
        succeeded = succeeded && reorder_distribute(run, &nest);
        reorder_release(&nest);
    }
    STY_RELEASE(&job.nests);
    sty_map_release(&job.planned);
    return succeeded;
}

static const suif_pass pass = {
    .name = "distribute-loops",
    .help = "Splits loops, to part the statements that may run in parallel from the rest.",
    .preserves = REORDER_PRESERVES,
    .program = distribute,
};

bool reorder_register_distribute(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
