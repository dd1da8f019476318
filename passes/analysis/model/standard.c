/* Standard SUIF as parts, in any of its forms. */
#include "builder.h"

#include <analysis/dialect.h>
#include <zot/walk.h>

static void visit_procedure(model_builder *b, zot_object *procedure)
{
    for (size_t i = 0; i < pyg_procedure_parameters_count(procedure); i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(procedure, i);
        model_visit_bounds(b, pyg_symbol_type(parameter));
        model_visit_bounds(b, analysis_declared_type(parameter));
    }
    model_visit(b, pyg_procedure_body(procedure));
    model_leave_scope(b, procedure, pyg_procedure_symbols(procedure), false);
}

static void visit_eval(model_builder *b, zot_object *eval)
{
    zot_object *first = suif_eval_instructions(eval);
    if (first && zot_next(first))
        ZOT_EACH_IN_LIST (instruction, first)
            model_visit_block(b, instruction);
    else
        model_visit(b, first);
    ZOT_EACH_IN_LIST (instruction, first)
        for (size_t i = 0; i < pyg_instruction_destinations_count(instruction); i++)
            model_add_variable_access(b, instruction,
                                      pyg_instruction_destinations_at(instruction, i), true);
}

/* `do ... while (0)`, as macros have it, is no loop. */
static void visit_once(model_builder *b, zot_object *code)
{
    model_targets outer = b->targets;
    size_t jump_count = b->jumps.count;
    b->targets.on_break = b->targets.on_continue = code;
    model_visit(b, suif_loop_body(code));
    if (b->jumps.count > jump_count)
        model_place_label(b, code, code);
    b->targets = outer;
}

static bool runs_once(model_builder *b, const zot_object *code)
{
    const zot_object *condition = suif_do_while_condition(code);
    return zot_id(condition) == SUIF_CONSTANT &&
           model_constant(b, condition) == model_integer(b, 0) && !suif_loop_break_label(code) &&
           !suif_loop_continue_label(code);
}

static void visit_while(model_builder *b, zot_object *code, zot_object *condition, bool tests_first)
{
    model_loop *loop = model_open_loop(b, code)->loop;
    if (!tests_first)
        model_visit_loop_body(b);
    loop->test = model_visit_block(b, condition);
    if (tests_first)
        model_visit_loop_body(b);
    model_close_loop(b);
}

void model_visit_for(model_builder *b, zot_object *code)
{
    zot_object *index = suif_for_index(code);
    model_visit_block(b, suif_for_lower(code));
    model_visit_block(b, suif_for_upper(code));
    model_visit_block(b, suif_for_step(code));
    model_add_variable_access(b, code, index, true);
    model_loop *loop = model_open_loop(b, code)->loop;
    loop->test = model_open(b, SUIF_PART_BLOCK, code);
    model_add_variable_access(b, code, index, false);
    model_close(b);
    model_visit_loop_body(b);
    loop->update = model_open(b, SUIF_PART_BLOCK, code);
    model_add_variable_access(b, code, index, false);
    model_add_variable_access(b, code, index, true);
    model_close(b);
    model_close_loop(b);
}

/* With no label for `if_false`, control goes on. */
static void branch(model_builder *b, zot_object *code, zot_object *condition, const void *if_true,
                   const void *if_false)
{
    model_visit_block(b, condition);
    model_open(b, SUIF_PART_BRANCH, code);
    model_jump_if(b, code, (model_choice){.value = condition, .is_outside = true}, if_true);
    model_open_arm(b, code, (model_choice){.value = condition});
    if (if_false)
        model_jump(b, code, if_false);
    model_close(b);
    model_close(b);
}

static void add_way(void *data, zot_object *target)
{
    model_builder *b = data;
    if (pyg_is_cfg_node(b->open->part.code) ? pyg_is_cfg_node(target) : pyg_is_label(target))
        model_jump_if(b, b->open->part.code, (model_choice){0}, target);
}

/* To any of the labels or nodes that the code names. */
static void branch_many_ways(model_builder *b, zot_object *code, zot_object *value)
{
    model_visit_block(b, value);
    model_open(b, SUIF_PART_BRANCH, code);
    zot_each_reference(code, add_way, b);
    model_close(b);
}

static void jump_indirectly(model_builder *b, zot_object *code)
{
    model_visit_children(b, code);
    model_open(b, SUIF_PART_BRANCH, code);
    ZOT_EACH (label, b->model.procedure, &pyg_label_class)
        model_jump_if(b, code, (model_choice){0}, label);
    model_jump_if(b, code, (model_choice){0}, NULL);
    model_close(b);
}

static void visit_node(model_builder *b, zot_object *node)
{
    zot_object *graph = zot_owner(node);
    model_place_label(b, node, node);
    model_visit(b, pyg_cfg_node_body(node));
    switch (zot_id(node)) {
    case SUIF_JUMP_CFGN:
        model_jump(b, node,
                   suif_jump_cfgn_successor(node) ? suif_jump_cfgn_successor(node) : graph);
        break;
    case SUIF_BRANCH_CFGN:
        branch(b, node, suif_branch_cfgn_condition(node), suif_branch_cfgn_if_true(node),
               suif_branch_cfgn_if_false(node));
        break;
    case SUIF_MULTI_WAY_BRANCH_CFGN:
        branch_many_ways(b, node, suif_multi_way_branch_cfgn_value(node));
        break;
    case SUIF_JUMP_INDIRECT_CFGN:
        branch_many_ways(b, node, suif_jump_indirect_cfgn_address(node));
        break;
    case SUIF_NO_EXIT_CFGN: model_jump(b, node, node == pyg_cfg_exit(graph) ? graph : NULL); break;
    default:
        model_add(b, SUIF_PART_OPAQUE, node);
        b->is_obscure = true;
        break;
    }
}

static void visit_graph(model_builder *b, zot_object *graph)
{
    if (!pyg_cfg_start(graph))
        return;
    model_jump(b, graph, pyg_cfg_start(graph));
    ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(graph))
        visit_node(b, node);
    model_place_label(b, graph, graph);
}

static bool add_control(model_builder *b, zot_object *code)
{
    bool had_cleanups = b->has_cleanups;
    switch (zot_id(code)) {
    case PYG_PROCEDURE: visit_procedure(b, code); break;
    case PYG_STATEMENT_LIST:
    case PYG_INSTRUCTION_LIST:
        ZOT_EACH_CHILD (item, code)
            if (!pyg_is_annote(item))
                model_visit_statement(b, item);
        break;
    case PYG_CFG: visit_graph(b, code); break;
    case SUIF_EVAL: visit_eval(b, code); break;
    case SUIF_SCOPE:
        model_visit(b, suif_scope_body(code));
        model_leave_scope(b, code, suif_scope_symbols(code), had_cleanups);
        break;
    case SUIF_IF:
        model_visit(b, suif_if_condition(code));
        model_visit_arms(b, code, suif_if_condition(code), suif_if_then_part(code),
                         suif_if_else_part(code));
        break;
    case SUIF_WHILE: visit_while(b, code, suif_while_condition(code), true); break;
    case SUIF_DO_WHILE:
        if (runs_once(b, code))
            visit_once(b, code);
        else
            visit_while(b, code, suif_do_while_condition(code), false);
        break;
    case SUIF_FOR: model_visit_for(b, code); break;
    case SUIF_LABEL_LOCATION: model_place_label(b, code, suif_label_location_label(code)); break;
    case SUIF_JUMP: model_jump(b, code, suif_jump_target(code)); break;
    case SUIF_BRANCH:
        branch(b, code, suif_branch_condition(code), suif_branch_target(code), NULL);
        break;
    case SUIF_MULTI_WAY_BRANCH: branch_many_ways(b, code, suif_multi_way_branch_value(code)); break;
    case SUIF_JUMP_INDIRECT: jump_indirectly(b, code); break;
    case SUIF_RETURN:
        model_visit_children(b, code);
        model_jump(b, code, NULL);
        break;
    default: return false;
    }
    return true;
}

static void visit_short_circuit(model_builder *b, zot_object *code)
{
    zot_object *left = suif_short_circuit_left(code), *right = suif_short_circuit_right(code);
    bool is_and = zot_id(code) == SUIF_SC_AND;
    model_visit(b, left);
    model_visit_arms(b, code, left, is_and ? right : NULL, is_and ? NULL : right);
}

static bool add_parts(model_builder *b, zot_object *code)
{
    switch (zot_id(code)) {
    case 0: return false;
    case SUIF_CONSTANT: break;
    case SUIF_LOAD_ADDRESS: model_take_address(b, code, suif_load_address_symbol(code)); break;
    case SUIF_LOAD_VARIABLE:
        model_add_variable_access(b, code, suif_load_variable_symbol(code), false);
        break;
    case SUIF_LOAD:
    case SUIF_STORE:
        model_visit_children(b, code);
        model_add_access(b, code, NULL, code, zot_id(code) == SUIF_STORE);
        break;
    case SUIF_CALL:
        model_visit_children(b, code);
        model_add_call(b, code);
        break;
    case SUIF_CONVERT:
        model_visit(b, suif_unary_operand(code));
        if (!suif_convert_is_implicit(code))
            model_visit_bounds(b, pyg_instruction_type(code));
        break;
    case SUIF_SIZE_OF: model_visit_bounds(b, suif_type_query_subject(code)); break;
    case SUIF_SC_AND:
    case SUIF_SC_OR: visit_short_circuit(b, code); break;
    case SUIF_SC_SELECT:
        model_visit(b, suif_sc_select_condition(code));
        model_visit_arms(b, code, suif_sc_select_condition(code), suif_sc_select_if_true(code),
                         suif_sc_select_if_false(code));
        break;
    default:
        if (add_control(b, code))
            break;
        model_visit_children(b, code);
        if (suif_is_va(code))
            model_add(b, SUIF_PART_OPAQUE, code);
    }
    return true;
}

static const suif_sym *variable_value(model_builder *b, zot_object *load)
{
    const zot_object *variable = suif_load_variable_symbol(load);
    if (!pyg_symbol_type(variable))
        return NULL;
    return suif_variable_number(b->flow, variable) == SUIF_MEMORY
               ? model_read(b, load)
               : model_value_of_access(b, model_access_at(b, load, false));
}

static const suif_sym *unary_value(model_builder *b, zot_object *code)
{
    zot_object *operand = suif_unary_operand(code);
    const zot_object *type = pyg_instruction_type(code);
    model_operand x = model_operand_of(b, operand);
    switch (zot_id(code)) {
    case SUIF_CONVERT: return model_convert(b, code, x.value, x.type, type);
    case SUIF_LOGICAL_NOT: return suif_sym_not(b->algebra, model_truth(b, operand));
    case SUIF_NEGATE:
    case SUIF_BITWISE_NOT: {
        model_operand from = {model_integer(b, zot_id(code) == SUIF_NEGATE ? 0 : -1), type};
        return model_operate(b, code, SUIF_SUBTRACT, from, x, type);
    }
    default: return NULL;
    }
}

static const suif_sym *address_value(model_builder *b, zot_object *code)
{
    model_location at;
    model_locate_behind(b, code, model_integer(b, 0), &at);
    return model_address(b, &at);
}

static const suif_sym *value_of(model_builder *b, zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_CONSTANT_VALUE:
    case SUIF_ALIGNMENT_OF:
    case SUIF_OFFSET_OF: return model_constant(b, code);
    case SUIF_SIZE_OF: return model_size_of(b, suif_type_query_subject(code));
    case SUIF_COPY: return model_value(b, suif_copy_operand(code));
    case SUIF_LOAD_VARIABLE: return variable_value(b, code);
    case SUIF_LOAD: return model_read(b, code);
    case SUIF_LOAD_ADDRESS:
        return pyg_is_variable(suif_load_address_symbol(code))
                   ? model_address_of(b, suif_load_address_symbol(code))
                   : NULL;
    case SUIF_FIELD_ACCESS:
    case SUIF_ARRAY_REFERENCE: return address_value(b, code);
    case SUIF_SC_AND:
    case SUIF_SC_OR:
        return suif_sym_operate(b->algebra,
                                zot_id(code) == SUIF_SC_AND ? SUIF_ATOM_AND : SUIF_ATOM_OR,
                                model_truth(b, suif_short_circuit_left(code)),
                                model_truth(b, suif_short_circuit_right(code)));
    case SUIF_SELECT:
        return model_select(b, suif_select_condition(code), suif_select_if_true(code),
                            suif_select_if_false(code));
    case SUIF_SC_SELECT:
        return model_select(b, suif_sc_select_condition(code), suif_sc_select_if_true(code),
                            suif_sc_select_if_false(code));
    default: break;
    }
    if (!suif_is_binary(code))
        return suif_is_unary(code) ? unary_value(b, code) : NULL;
    model_operand left = model_operand_of(b, suif_binary_left(code));
    return model_operate(b, code, zot_id(code), left, model_operand_of(b, suif_binary_right(code)),
                         pyg_instruction_type(code));
}

static bool find_value(model_builder *b, zot_object *code, const suif_sym **value)
{
    if (zot_id(code) != 0)
        *value = value_of(b, code);
    return zot_id(code) != 0;
}

static bool locate(model_builder *b, zot_object *access, model_location *at)
{
    const suif_sym *zero = model_integer(b, 0);
    switch (zot_id(access)) {
    case SUIF_LOAD_VARIABLE: model_locate_variable(suif_load_variable_symbol(access), at); break;
    case SUIF_LOAD: model_locate_behind(b, suif_load_address(access), zero, at); break;
    case SUIF_STORE: model_locate_behind(b, suif_store_address(access), zero, at); break;
    default: return false;
    }
    return true;
}

static bool locate_behind(model_builder *b, zot_object *pointer, const suif_sym *index,
                          model_location *at)
{
    const suif_sym *zero = model_integer(b, 0);
    if (index != zero)
        return false;
    switch (zot_id(pointer)) {
    case SUIF_FIELD_ACCESS:
        model_locate_behind(b, suif_field_access_address(pointer), zero, at);
        model_select_field(b, at, suif_field_access_field(pointer));
        return true;
    case SUIF_ARRAY_REFERENCE:
        model_locate_behind(b, suif_array_reference_address(pointer), zero, at);
        model_select_element(b, at, model_value(b, suif_array_reference_index(pointer)));
        return true;
    default: return false;
    }
}

static bool find_assignment(zot_object *code, bool is_later, model_assignment *assignment)
{
    if (!suif_is_for(code)) {
        assignment->value = code;
        return pyg_is_instruction(code) && !is_later;
    }
    if (is_later)
        *assignment = (model_assignment){suif_for_step(code), SUIF_ADD,
                                         pyg_symbol_type(suif_for_index(code))};
    else
        assignment->value = suif_for_lower(code);
    return true;
}

static bool find_change(const zot_object *code, bool *may_change)
{
    *may_change = zot_id(code) != PYG_VARIABLE_DEFINITION &&
                  (zot_id(code) != SUIF_LOAD_VARIABLE || zot_id(zot_owner(code)) == 0 ||
                   pyg_instruction_destinations_count(code) > 0);
    return true;
}

const model_dialect model_standard = {.add_parts = add_parts,
                                      .find_value = find_value,
                                      .locate = locate,
                                      .locate_behind = locate_behind,
                                      .find_assignment = find_assignment,
                                      .find_change = find_change};
