/* A pass that warns of values that are given to a variable and never read. */
#include <passes/dataflow.h>
#include <passes/plugin.h>

static void check_block(suif_run *run, const suif_flow *flow, uint32_t block)
{
    sty_bitset live = {0};
    sty_bitset_copy(&live, &suif_liveness_of(flow)->after[block]);
    suif_range accesses = suif_accesses_in(flow, block);
    for (uint32_t i = accesses.end; i-- > accesses.first;) {
        const suif_access *access = &flow->accesses[i];
        if (access->kind == SUIF_READ)
            sty_bitset_add(&live, access->variable);
        else if (access->kind == SUIF_WRITE && !sty_bitset_remove(&live, access->variable))
            sty_warning(suif_run_therapist(run), zot_position(access->where),
                        "this value of '%s' is never read",
                        pyg_sto_name(flow->variables[access->variable]));
    }
    sty_bitset_release(&live);
}

static bool find_dead_stores(suif_run *run, zot_object *procedure)
{
    const suif_flow *flow = suif_flow_of(run, procedure);
    for (uint32_t i = 0; !flow->has_hidden_edges && i < flow->order.count; i++)
        check_block(run, flow, flow->order.items[i]);
    return true;
}

static const suif_pass pass = {
    .name = "dead-stores", .help = "Warns of unread values.", .procedure = find_dead_stores};

static bool add_pass(suif_session *session)
{
    return suif_add_pass(session, &pass);
}
SUIF_PLUGIN(add_pass)
