/* The dialect of my-name.yaml, with a rule, a pass that puts its construct into programs, and one
 * that turns the construct into plain C. */
#include <my_name_classes.h>

#include <passes/plugin.h>
#include <passes/snippet.h>
#include <pyg/rules.h>
#include <zot/walk.h>

static bool verify_region(const zot_object *region, sty_therapist *doc)
{
    (void)doc;
    return PYG_RULE(region, *my_name_region_label(region), "has an empty label");
}

/* Wraps each loop in a region, labelled with the name of its procedure. */
static bool raise_loops(suif_run *run, zot_object *procedure)
{
    zot_context *context = suif_run_context(run);
    const char *label = pyg_sto_name(pyg_definition_symbol(procedure));
    ZOT_EACH_UPWARD (loop, procedure, &suif_loop_class) {
        zot_object *body = pyg_new_statement_list(context);
        zot_object *region = my_name_new_region(context, label, body);
        pyg_set_position(region, zot_position(loop));
        if (!zot_replace(loop, region) || !pyg_statement_list_append_statements(body, loop))
            return false;
    }
    return true;
}

/* Replaces each region by a call of printf and the statements of its body. */
static bool lower_regions(suif_run *run, zot_object *procedure)
{
    ZOT_EACH_UPWARD (region, procedure, &my_name_region_class) {
        zot_object *label = suif_string(run, my_name_region_label(region));
        if (!suif_insert_before(run, region,
                                "{ int printf(const char *, ...);"
                                "  printf(\"entering %s\\n\", $1); }",
                                SUIF_HOLES(label)))
            return false;
        zot_object *body = my_name_region_body(region);
        ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(body))
            zot_insert_before(region, zot_detach(statement));
        if (!zot_delete(region))
            return false;
    }
    return true;
}

static const zot_hooks region_hooks = {.verify = verify_region};

static const suif_pass raising = {
    .name = "raise-my-name",
    .help = "Wraps each loop in a labelled region.",
    .procedure = raise_loops,
};

static const suif_pass lowering = {
    .name = "lower-my-name",
    .help = "Turns labelled regions into plain C.",
    .procedure = lower_regions,
};

static bool register_all(suif_session *session)
{
    zot_context *context = suif_session_context(session);
    if (!zot_add_dialect(context, &my_name_dialect))
        return false;
    zot_add_hooks(context, &my_name_region_class, &region_hooks);
    return suif_add_pass(session, &raising) && suif_add_pass(session, &lowering);
}

SUIF_PLUGIN(register_all)
