/* The attribute `cleanup`, as calls on every way out of a variable's scope. The variables in scope
 * are a chain, innermost first, that each label and jump remembers. */
#include "lowering.h"

static size_t depth_of(const lc_cleanup *cleanup)
{
    return cleanup ? cleanup->depth : 0;
}

void lc_add_cleanup(lc_state *l, zot_object *variable, zot_object *function)
{
    lc_cleanup *cleanup = sty_pool_alloc(&l->pool, sizeof *cleanup);
    *cleanup = (lc_cleanup){variable, function, l->frame.cleanups, depth_of(l->frame.cleanups) + 1};
    l->frame.cleanups = cleanup;
}

static zot_object *call_of(lc_state *l, const lc_cleanup *cleanup)
{
    zot_object *address = lc_address(l, lc_place_of(l, cleanup->variable));
    return suif_make_call(l->file_set, cleanup->function, &address, 1);
}

void lc_emit_cleanups(lc_state *l, const lc_cleanup *kept)
{
    for (const lc_cleanup *each = l->frame.cleanups; each != kept; each = each->outer)
        lc_emit(l, call_of(l, each));
}

static void finish_jump(lc_state *l, lc_jump jump)
{
    const zot_object *label = suif_jump_target(suif_eval_instructions(jump.statement));
    const lc_cleanup *kept = sty_map_get(&l->frame.labels, label);
    /* As in gcc, a jump out of a nested function runs none. */
    if (zot_owner(label) != pyg_procedure_symbols(l->frame.procedure) &&
        zot_enclosing(label, &pyg_procedure_class) != l->frame.procedure)
        return;
    for (const lc_cleanup *each = jump.cleanups; each; each = each->outer) {
        while (depth_of(kept) > each->depth)
            kept = kept->outer;
        if (each == kept)
            return;
        zot_object *call = suif_make_eval(call_of(l, each));
        pyg_set_position(call, zot_position(jump.statement));
        zot_insert_before(jump.statement, call);
    }
}

void lc_finish_jumps(lc_state *l)
{
    for (size_t i = 0; i < l->frame.jumps.count; i++)
        finish_jump(l, l->frame.jumps.items[i]);
    STY_RELEASE(&l->frame.jumps);
    sty_map_release(&l->frame.labels);
}
