#include <passes/plugin.h>
#include <passes/remark.h>
#include <timing_classes.h>
#include <zot/walk.h>

static bool show_budgets(suif_run *run, zot_object *procedure)
{
    ZOT_EACH (timed, procedure, &timing_timed_statement_class)
        suif_remark(run, timed, "timed", "%s", timing_timed_statement_label(timed));
    return true;
}

static bool register_all(suif_session *session)
{
    static const suif_pass pass = {
        .name = "budgets", .help = "Lists budgets.", .procedure = show_budgets};
    return suif_add_dialect(session, &timing_dialect) && suif_add_pass(session, &pass);
}

SUIF_PLUGIN(register_all)
