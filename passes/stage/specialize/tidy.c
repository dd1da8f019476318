/* The order of the steps that make residual code readable. The optimizers clean up the graph, and
 * `to-statements` finds its structure. What is left is to say things as C does. */
#include "tidy.h"

#include <passes/forms.h>
#include <passes/trial.h>
#include <zot/walk.h>

#include "tidy_steps.h"

enum { MAX_ROUNDS = 4 }; /* how many loops that start together are told apart */

static bool apply(suif_run *run, zot_object *procedure, const char *const *passes)
{
    for (; *passes; passes++)
        if (!suif_apply_local_pass(run, *passes, procedure))
            return false;
    return true;
}
#define APPLY(run, procedure, ...) apply(run, procedure, (const char *const[]){__VA_ARGS__, NULL})

/* They speak of code that is gone, or that now stands in many places. */
static void drop_comments(zot_object *body)
{
    ZOT_EACH_UPWARD (note, body, &pyg_annote_class)
        if (pyg_is_comment(note) || suif_c_is_blank_line(note))
            zot_discard(note);
}

/* Whether the procedure shows all that it does: control comes into it only at the top, and all its
 * code has a known meaning. */
static bool is_transparent(suif_run *run, zot_object *procedure)
{
    ZOT_EACH (part, procedure, NULL)
        if ((pyg_is_procedure(part) && part != procedure) || (!zot_id(part) && pyg_is_szot(part)))
            return false;
    return !suif_flow_of(run, procedure)->has_hidden_edges && !suif_find_directive(procedure);
}

/* Around a statement, such as `asm`, `to-ssa` may leave a variable with several values. */
static bool is_pure_graph(const zot_object *body)
{
    return zot_id(body) == PYG_CFG && !zot_walk_first(body, &pyg_statement_class);
}

static bool tidy_values(suif_run *run, zot_object *procedure)
{
    tidy_versions versions = tidy_find_versions(run, procedure);
    tidy_fold_offsets(&versions);
    tidy_release_versions(&versions);
    if (!APPLY(run, procedure, "copy-prop", "dce"))
        return false;
    versions = tidy_find_versions(run, procedure);
    bool succeeded = tidy_nest_values(run, &versions);
    tidy_release_versions(&versions);
    tidy_simplify_truths(procedure);
    return succeeded;
}

/* Tests are shared first, while the two of a loop still read the same variables. */
static bool tidy_graph(suif_run *run, zot_object *procedure)
{
    if (!APPLY(run, procedure, "to-cfg", "simplify-cfg", "build-trees"))
        return false;
    for (int round = 0; round < MAX_ROUNDS && tidy_restore_tests(run, procedure); round++)
        tidy_share_tests(procedure);
    tidy_share_tests(procedure);
    tidy_split_aggregates(procedure);
    tidy_prefer_names(run, procedure);
    if (!APPLY(run, procedure, "simplify-cfg"))
        return false;
    if (is_pure_graph(pyg_procedure_body(procedure)))
        tidy_copy_returns(run, procedure);
    if (!APPLY(run, procedure, "simplify-cfg", "to-ssa", "copy-prop", "dce") ||
        (is_pure_graph(pyg_procedure_body(procedure)) && !tidy_values(run, procedure)) ||
        !APPLY(run, procedure, "fold", "from-ssa", "simplify-cfg", "dce", "simplify-cfg"))
        return false;
    tidy_skip_copies(run, procedure);
    tidy_share_tests(procedure);
    return true;
}

bool sp_tidy(suif_run *run, zot_object *procedure)
{
    drop_comments(pyg_procedure_body(procedure));
    if (!is_transparent(run, procedure))
        return APPLY(run, procedure, "dce", "to-statements", "build-trees");
    if (!tidy_graph(run, procedure) || !APPLY(run, procedure, "to-statements", "build-trees"))
        return false;
    tidy_simplify_truths(procedure);
    tidy_copy_exits(procedure);
    if (!APPLY(run, procedure, "dce"))
        return false;
    tidy_write_assignments(run, procedure);
    tidy_write_idioms(procedure);
    tidy_declare_variables(procedure);
    return true;
}
