/* The flow of Standard SUIF's statements and instructions. */
#include "builder.h"

#include <zot/walk.h>

static void visit_class(flow_builder *b, zot_object *object);

void flow_visit_children(flow_builder *b, zot_object *object)
{
    ZOT_EACH_CHILD (child, object)
        if (!pyg_is_annote(child))
            flow_visit(b, child);
}

static void write_destinations(flow_builder *b, zot_object *instruction)
{
    size_t count = pyg_instruction_destinations_count(instruction);
    for (size_t i = 0; i < count; i++)
        flow_access(b, instruction, pyg_instruction_destinations_at(instruction, i), SUIF_WRITE);
}

static uint32_t leave_block(flow_builder *b, zot_object *jump, bool decides)
{
    flow_clean_up(b, jump);
    return flow_end(b, decides ? jump : NULL);
}

static void jump_by_value(flow_builder *b, zot_object *branch)
{
    uint32_t from = leave_block(b, branch, true);
    size_t count = suif_multi_way_branch_targets_count(branch);
    for (size_t i = 0; i < count; i++)
        flow_edge(b, from, flow_block_at(b, suif_multi_way_branch_targets_at(branch, i)));
    flow_edge(b, from, flow_block_at(b, suif_multi_way_branch_otherwise(branch)));
}

/* What an instruction does last, once destinations are written. */
static void transfer_control(flow_builder *b, zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_RETURN: flow_edge(b, leave_block(b, instruction, false), b->on_return); break;
    case SUIF_JUMP: {
        uint32_t from = leave_block(b, instruction, false);
        flow_edge(b, from, flow_block_at(b, suif_jump_target(instruction)));
        break;
    }
    case SUIF_JUMP_INDIRECT: {
        uint32_t from = leave_block(b, instruction, true);
        flow_edge(b, from, flow_dispatch(b));
        break;
    }
    case SUIF_BRANCH: {
        uint32_t next = flow_new_block(b);
        flow_clean_up(b, instruction);
        flow_branch(b, instruction, flow_block_at(b, suif_branch_target(instruction)), next);
        flow_enter(b, next);
        break;
    }
    case SUIF_MULTI_WAY_BRANCH: jump_by_value(b, instruction); break;
    default: break;
    }
}

void flow_visit(flow_builder *b, zot_object *object)
{
    if (!object)
        return;
    visit_class(b, object);
    if (pyg_is_instruction(object)) {
        write_destinations(b, object);
        transfer_control(b, object);
    }
}

/* A label belongs to the block that it starts. */
static void begin_step_at(flow_builder *b, zot_object *code, const zot_object *first)
{
    if (first && zot_id(first) == SUIF_LABEL_LOCATION)
        flow_enter_at(b, suif_label_location_label(first));
    flow_begin_step(b, code);
}

void flow_run(flow_builder *b, zot_object *instruction)
{
    if (!instruction)
        return;
    begin_step_at(b, instruction, instruction);
    flow_visit(b, instruction);
}

static void visit_eval(flow_builder *b, zot_object *eval)
{
    zot_object *first = suif_eval_instructions(eval);
    begin_step_at(b, eval, first);
    ZOT_EACH_IN_LIST (instruction, first)
        visit_class(b, instruction);
    ZOT_EACH_IN_LIST (instruction, first)
        write_destinations(b, instruction);
    ZOT_EACH_IN_LIST (instruction, first)
        transfer_control(b, instruction);
}

static void visit_if(flow_builder *b, zot_object *statement)
{
    zot_object *else_part = suif_if_else_part(statement);
    flow_run(b, suif_if_condition(statement));
    uint32_t if_true = flow_new_block(b), if_false = flow_new_block(b);
    uint32_t after = else_part ? flow_new_block(b) : if_false;
    flow_branch(b, statement, if_true, if_false);
    flow_enter(b, if_true);
    flow_visit(b, suif_if_then_part(statement));
    if (else_part) {
        flow_jump(b, after);
        flow_enter(b, if_false);
        flow_visit(b, else_part);
    }
    flow_enter(b, after);
}

void flow_visit_loop_body(flow_builder *b, zot_object *loop, uint32_t after)
{
    flow_targets outer = b->targets;
    zot_object *label = suif_loop_continue_label(loop);
    b->targets.on_break = after;
    b->targets.on_continue = flow_new_block(b);
    flow_visit(b, suif_loop_body(loop));
    if (label)
        flow_enter_at(b, label);
    flow_enter(b, b->targets.on_continue);
    b->targets = outer;
}

void flow_leave_loop(flow_builder *b, zot_object *loop, uint32_t after)
{
    flow_enter(b, after);
    if (suif_loop_break_label(loop))
        flow_enter_at(b, suif_loop_break_label(loop));
}

static void visit_while(flow_builder *b, zot_object *loop)
{
    uint32_t top = flow_new_block(b), body = flow_new_block(b), after = flow_new_block(b);
    flow_enter(b, top);
    flow_run(b, suif_while_condition(loop));
    flow_branch(b, loop, body, after);
    flow_enter(b, body);
    flow_visit_loop_body(b, loop, after);
    flow_jump(b, top);
    flow_leave_loop(b, loop, after);
}

static void visit_do_while(flow_builder *b, zot_object *loop)
{
    uint32_t top = flow_new_block(b), after = flow_new_block(b);
    flow_enter(b, top);
    flow_visit_loop_body(b, loop, after);
    flow_run(b, suif_do_while_condition(loop));
    flow_branch(b, loop, top, after);
    flow_leave_loop(b, loop, after);
}

void flow_visit_for(flow_builder *b, zot_object *loop)
{
    zot_object *index = suif_for_index(loop);
    uint32_t top = flow_new_block(b), body = flow_new_block(b), after = flow_new_block(b);
    flow_run(b, suif_for_lower(loop));
    flow_run(b, suif_for_upper(loop));
    flow_run(b, suif_for_step(loop));
    flow_begin_step(b, loop);
    flow_access(b, loop, index, SUIF_WRITE);
    flow_enter(b, top);
    flow_begin_step(b, loop);
    flow_access(b, loop, index, SUIF_READ);
    flow_branch(b, loop, body, after);
    flow_enter(b, body);
    flow_visit_loop_body(b, loop, after);
    flow_begin_step(b, loop);
    flow_access(b, loop, index, SUIF_READ);
    flow_access(b, loop, index, SUIF_WRITE);
    flow_jump(b, top);
    flow_leave_loop(b, loop, after);
}

static void visit_scope(flow_builder *b, zot_object *scope)
{
    bool had_cleanups = b->has_cleanups;
    flow_visit(b, suif_scope_symbols(scope));
    flow_visit(b, suif_scope_body(scope));
    flow_clean_up(b, scope);
    b->has_cleanups = had_cleanups;
}

static void visit_call(flow_builder *b, zot_object *call)
{
    flow_visit_children(b, call);
    flow_touch_memory(b, call, SUIF_READS_MEMORY | SUIF_WRITES_MEMORY);
    const zot_object *callee = analysis_named_procedure(suif_call_callee(call));
    b->has_hidden_edges |= callee && analysis_returns_twice(b->procedure, callee);
}

static void visit_other(flow_builder *b, zot_object *object)
{
    if (zot_id(object) == 0) {
        flow_visit_unknown(b, object);
        return;
    }
    if (suif_is_binary(object)) {
        flow_visit(b, suif_binary_left(object));
        flow_visit(b, suif_binary_right(object));
        return;
    }
    for (const analysis_dialect *const *each = analysis_dialects; *each; each++)
        if ((*each)->add_flow(b, object))
            return;
    flow_visit_children(b, object);
}

/* All but an instruction's destinations and its jump. */
static void visit_class(flow_builder *b, zot_object *object)
{
    if (pyg_is_azot(object) && pyg_azot_annotes(object))
        flow_visit_annotes(b, object);
    switch (zot_id(object)) {
    case SUIF_CONSTANT:
    case SUIF_PHI: break;
    case SUIF_LOAD_VARIABLE:
        flow_access(b, object, suif_load_variable_symbol(object), SUIF_READ);
        break;
    case SUIF_LOAD_ADDRESS: flow_take_address(b, suif_load_address_symbol(object)); break;
    case SUIF_LOAD:
    case SUIF_STORE:
    case SUIF_VA_START:
    case SUIF_VA_ARG:
    case SUIF_VA_COPY:
    case SUIF_VA_END:
        flow_visit_children(b, object);
        flow_touch_memory(b, object, analysis_class_effects(b->file_set, object));
        break;
    case SUIF_CALL: visit_call(b, object); break;
    case SUIF_CONVERT:
        flow_visit(b, suif_unary_operand(object));
        if (!suif_convert_is_implicit(object))
            flow_name_type(b, object, pyg_instruction_type(object));
        break;
    case SUIF_SIZE_OF: flow_name_type(b, object, suif_type_query_subject(object)); break;
    case SUIF_SC_AND:
    case SUIF_SC_OR:
        flow_visit(b, suif_short_circuit_left(object));
        flow_visit_optional(b, suif_short_circuit_right(object));
        break;
    case SUIF_SC_SELECT:
        flow_visit(b, suif_sc_select_condition(object));
        flow_visit_optional(b, suif_sc_select_if_true(object));
        flow_visit_optional(b, suif_sc_select_if_false(object));
        break;
    case SUIF_LABEL_LOCATION: flow_enter_at(b, suif_label_location_label(object)); break;
    case SUIF_EVAL: visit_eval(b, object); break;
    case SUIF_IF: visit_if(b, object); break;
    case SUIF_WHILE: visit_while(b, object); break;
    case SUIF_DO_WHILE: visit_do_while(b, object); break;
    case SUIF_FOR: flow_visit_for(b, object); break;
    case SUIF_SCOPE: visit_scope(b, object); break;
    case PYG_INSTRUCTION_LIST:
        ZOT_EACH_IN_LIST (instruction, pyg_instruction_list_instructions(object))
            flow_run(b, instruction);
        break;
    case PYG_CFG: flow_visit_graph(b, object); break;
    case SUIF_JUMP_CFGN:
    case SUIF_BRANCH_CFGN:
    case SUIF_MULTI_WAY_BRANCH_CFGN:
    case SUIF_JUMP_INDIRECT_CFGN:
    case SUIF_NO_EXIT_CFGN: flow_visit_node(b, object); break;
    case PYG_TABLE: flow_visit_table(b, object); break;
    case PYG_PROCEDURE:
    case PYG_VARIABLE_DEFINITION: flow_note_names(b, object); break;
    default: visit_other(b, object); break;
    }
}
