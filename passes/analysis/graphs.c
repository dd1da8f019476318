/* The flow of control flow graphs. The operands of phis are handed to the nodes that they come
 * from first, so that each node finds its own without a search. */
#include "builder.h"

/* False at the first instruction that cannot stand before a phi. */
static bool hand_out_operands(flow_builder *b, zot_object *first)
{
    ZOT_EACH_IN_LIST (instruction, first) {
        if (!suif_is_phi(instruction) && !suif_is_label_location(instruction) &&
            !suif_is_mark(instruction))
            return false;
        if (zot_id(instruction) != SUIF_PHI)
            continue;
        size_t index = 0, count = suif_phi_predecessors_count(instruction);
        for (zot_object *value = suif_phi_values(instruction); value && index < count;
             value = zot_next(value)) {
            flow_place *from = flow_place_of(b, suif_phi_predecessors_at(instruction, index++));
            STY_PUSH(&b->operands, (flow_operand){value, from->last_operand});
            from->last_operand = (uint32_t)b->operands.count - 1;
        }
    }
    return true;
}

static void find_phis(flow_builder *b, const zot_object *body)
{
    if (pyg_is_instruction_list(body))
        hand_out_operands(b, pyg_instruction_list_instructions(body));
    else if (pyg_is_statement_list(body))
        ZOT_EACH_IN_LIST (statement, pyg_statement_list_statements(body))
            if (!suif_is_eval(statement) ||
                !hand_out_operands(b, suif_eval_instructions(statement)))
                return;
}

void flow_visit_graph(flow_builder *b, zot_object *cfg)
{
    if (!pyg_cfg_start(cfg))
        return;
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg))
        find_phis(b, pyg_cfg_node_body(node));
    uint32_t after = flow_new_block(b);
    flow_jump(b, flow_block_at(b, pyg_cfg_start(cfg)));
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfg)) {
        flow_visit(b, node);
        flow_jump(b, after);
    }
    flow_enter(b, after);
}

void flow_enter_node(flow_builder *b, zot_object *node)
{
    flow_enter_at(b, node);
    b->blocks.items[b->block].node = node;
}

void flow_run_phi_operands(flow_builder *b, const zot_object *node)
{
    if (b->operands.count == 0)
        return;
    for (uint32_t i = flow_place_of(b, node)->last_operand; i != SUIF_NONE;
         i = b->operands.items[i].previous)
        flow_run(b, b->operands.items[i].value);
}

static uint32_t leave(flow_builder *b, zot_object *node, zot_object *decision)
{
    uint32_t block = flow_end(b, decision);
    b->blocks.items[block].left_node = node;
    return block;
}

static uint32_t decide(flow_builder *b, zot_object *node, zot_object *value)
{
    flow_run(b, value);
    flow_run_phi_operands(b, node);
    return leave(b, node, node);
}

static void go_by_address(flow_builder *b, zot_object *node)
{
    uint32_t from = decide(b, node, suif_jump_indirect_cfgn_address(node));
    for (size_t i = 0; i < suif_jump_indirect_cfgn_successors_count(node); i++) {
        uint32_t to = flow_block_at(b, suif_jump_indirect_cfgn_successors_at(node, i));
        flow_edge(b, from, to);
        if (i < suif_jump_indirect_cfgn_labels_count(node))
            flow_place_of(b, suif_jump_indirect_cfgn_labels_at(node, i))->stand_in = to;
    }
}

static void go_by_value(flow_builder *b, zot_object *node)
{
    uint32_t from = decide(b, node, suif_multi_way_branch_cfgn_value(node));
    size_t count = suif_multi_way_branch_cfgn_successors_count(node);
    for (size_t i = 0; i < count; i++)
        flow_edge(b, from, flow_block_at(b, suif_multi_way_branch_cfgn_successors_at(node, i)));
    flow_edge(b, from, flow_block_at(b, suif_multi_way_branch_cfgn_otherwise(node)));
}

/* Control goes on after it only from the exit. */
void flow_visit_node(flow_builder *b, zot_object *node)
{
    flow_enter_node(b, node);
    flow_visit(b, pyg_cfg_node_body(node));
    switch (zot_id(node)) {
    case SUIF_JUMP_CFGN:
        flow_run_phi_operands(b, node);
        if (suif_jump_cfgn_successor(node)) {
            uint32_t from = leave(b, node, NULL);
            flow_edge(b, from, flow_block_at(b, suif_jump_cfgn_successor(node)));
        }
        break;
    case SUIF_BRANCH_CFGN: {
        uint32_t from = decide(b, node, suif_branch_cfgn_condition(node));
        flow_edge(b, from, flow_block_at(b, suif_branch_cfgn_if_true(node)));
        flow_edge(b, from, flow_block_at(b, suif_branch_cfgn_if_false(node)));
        break;
    }
    case SUIF_MULTI_WAY_BRANCH_CFGN: go_by_value(b, node); break;
    case SUIF_JUMP_INDIRECT_CFGN: go_by_address(b, node); break;
    default:
        if (b->block != SUIF_NONE && node != pyg_cfg_exit(zot_owner(node)))
            flow_end(b, NULL);
        break;
    }
}
