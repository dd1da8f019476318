/* The edits to a graph that make room for phis and copies. */
#include "ssa.h"

zot_object *ssa_first_instruction(const zot_object *node)
{
    const zot_object *body = pyg_cfg_node_body(node);
    if (pyg_is_instruction_list(body))
        return pyg_instruction_list_instructions(body);
    const zot_object *first =
        pyg_is_statement_list(body) ? pyg_statement_list_statements(body) : NULL;
    return suif_is_eval(first) ? suif_eval_instructions(first) : NULL;
}

zot_object *ssa_add_node_before(zot_object *successor)
{
    zot_context *context = zot_context_of(successor);
    zot_object *node = suif_new_jump_cfgn(context, pyg_new_instruction_list(context));
    suif_jump_cfgn_set_successor(node, successor);
    zot_insert_before(successor, node);
    return node;
}

void ssa_redirect_edges(zot_object *node, const sty_map *targets)
{
    for (unsigned field = 0; field < zot_field_count(node); field++) {
        size_t count = zot_field_at(node, field)->kind == ZOT_REF ? zot_count(node, field) : 0;
        for (size_t i = 0; i < count; i++) {
            zot_object *target = sty_map_get(targets, zot_get(node, field, i).object);
            if (target)
                zot_set(node, field, i, (zot_brick){.object = target});
        }
    }
}
