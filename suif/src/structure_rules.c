/* The rules of Standard statements, graph nodes and value blocks. */
#include <suif/fortran_classes.h>
#include <zot/walk.h>

#include "rules.h"

static bool verify_for(const zot_object *loop)
{
    const zot_object *type = pyg_symbol_type(suif_for_index(loop));
    bool is_pointer = rule_kind(type) == RULE_POINTER;
    return PYG_RULE(loop, rule_kind(type) & (RULE_SCALAR & ~RULE_COMPLEX),
                    "needs a scalar index") &&
           PYG_RULE(loop,
                    rule_gives_type(suif_for_lower(loop), type) &&
                        rule_gives_type(suif_for_upper(loop), type),
                    "needs bounds of its index's type") &&
           PYG_RULE(loop,
                    rule_gives(suif_for_step(loop), is_pointer ? RULE_INTEGER : rule_kind(type)),
                    "has a step of the wrong type");
}

static bool verify_statement(const zot_object *it, sty_therapist *doc)
{
    (void)doc;
    switch (zot_id(it)) {
    case SUIF_IF: return rule_condition(it, suif_if_condition(it));
    case SUIF_WHILE: return rule_condition(it, suif_while_condition(it));
    case SUIF_DO_WHILE: return rule_condition(it, suif_do_while_condition(it));
    case SUIF_F_GENERAL_DO:
    case SUIF_FOR: return verify_for(it);
    default: return true;
    }
}

typedef struct edge_check {
    const zot_object *graph;
    bool leaves_graph;
} edge_check;

static void check_edge(void *data, zot_object *target)
{
    edge_check *check = data;
    check->leaves_graph |= pyg_is_cfg_node(target) && zot_owner(target) != check->graph;
}

static bool verify_successors(const zot_object *node)
{
    const zot_object *graph = zot_owner(node);
    const char *incomplete = "lacks a successor";
    switch (zot_id(node)) {
    case SUIF_JUMP_CFGN:
        return PYG_RULE(node,
                        suif_jump_cfgn_successor(node) ||
                            (pyg_is_cfg(graph) && pyg_cfg_exit(graph) == node),
                        incomplete);
    case SUIF_BRANCH_CFGN:
        return rule_condition(node, suif_branch_cfgn_condition(node)) &&
               PYG_RULE(node, suif_branch_cfgn_if_true(node) && suif_branch_cfgn_if_false(node),
                        incomplete);
    case SUIF_MULTI_WAY_BRANCH_CFGN:
        return rule_integer(node, suif_multi_way_branch_cfgn_value(node)) &&
               PYG_RULE(node, suif_multi_way_branch_cfgn_otherwise(node), incomplete) &&
               suif_verify_ranges(node, SUIF_MULTI_WAY_BRANCH_CFGN_LOWS_FIELD,
                                  SUIF_MULTI_WAY_BRANCH_CFGN_HIGHS_FIELD,
                                  SUIF_MULTI_WAY_BRANCH_CFGN_SUCCESSORS_FIELD);
    case SUIF_JUMP_INDIRECT_CFGN:
        return PYG_RULE(node, rule_gives(suif_jump_indirect_cfgn_address(node), RULE_POINTER),
                        "needs an address") &&
               PYG_RULE(node,
                        suif_jump_indirect_cfgn_labels_count(node) ==
                            suif_jump_indirect_cfgn_successors_count(node),
                        "needs a successor for each label");
    default: return true;
    }
}

static bool verify_node(const zot_object *node, sty_therapist *doc)
{
    (void)doc;
    edge_check check = {zot_owner(node), false};
    zot_each_reference(node, check_edge, &check);
    return PYG_RULE(node, !check.leaves_graph, "has a successor in another graph") &&
           verify_successors(node);
}

static bool verify_multi_value(const zot_object *block, const zot_object *type)
{
    const zot_object *field = suif_multi_value_field(block);
    int64_t room = suif_is_array_type(type) ? suif_array_type_count(type) : -1;
    if (suif_is_group_type(type) && suif_group_type_members(type))
        room = suif_group_type_is_union(type)
                   ? 1
                   : (int64_t)pyg_table_symbols_count(suif_group_type_members(type));
    bool is_bounded = room >= 0;
    for (const zot_object *item = suif_multi_value_items(block); is_bounded && item && room >= 0;
         item = zot_next(item))
        room -= suif_is_repeat_value(item) ? suif_repeat_value_count(item) : 1;
    return PYG_RULE(block, rule_kind(type) & (RULE_GROUP | RULE_ARRAY | RULE_VECTOR | RULE_COMPLEX),
                    "needs the type of a group or an array") &&
           PYG_RULE(block, !is_bounded || room >= 0, "has more items than its type") &&
           PYG_RULE(block,
                    !field || (rule_has_field(type, field) && suif_group_type_is_union(type)),
                    "names a field that is not of its union");
}

static bool verify_value_block(const zot_object *block, sty_therapist *doc)
{
    (void)doc;
    const zot_object *type = pyg_value_block_type(block);
    switch (zot_id(block)) {
    case SUIF_CONSTANT_VALUE:
        return PYG_RULE(
            block,
            rule_kind(type) &
                (suif_constant_value_text(block) ? RULE_REAL | RULE_COMPLEX : RULE_DATA),
            "has the wrong type");
    case SUIF_EXPRESSION_VALUE:
        return PYG_RULE(block, rule_gives_type(suif_expression_value_expression(block), type),
                        "has an expression of another type");
    case SUIF_MULTI_VALUE: return verify_multi_value(block, rule_bare(type));
    case SUIF_REPEAT_VALUE:
        return PYG_RULE(block, suif_repeat_value_count(block) >= 0, "has a negative count") &&
               PYG_RULE(block,
                        rule_agree(pyg_value_block_type(suif_repeat_value_item(block)), type),
                        "has an item of another type");
    default: return true;
    }
}

void suif_add_structure_rules(zot_context *context)
{
    static const zot_hooks statement = {.verify = verify_statement}, node = {.verify = verify_node};
    static const zot_hooks value_block = {.verify = verify_value_block};
    zot_add_hooks(context, &suif_if_class, &statement);
    zot_add_hooks(context, &suif_loop_class, &statement);
    zot_add_hooks(context, &pyg_cfg_node_class, &node);
    zot_add_hooks(context, &pyg_value_block_class, &value_block);
}
