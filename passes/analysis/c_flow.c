/* The flow of the C dialect. An lvalue is written as the instruction that would read it, so its
 * owner decides whether it is read, written, or only located. */
#include "builder.h"

#include <suif/c_classes.h>
#include <suif/shapes.h>
#include <zot/walk.h>

/* Evaluates what says where an lvalue is. Returns the variable that it is in, or NULL. */
static zot_object *locate(flow_builder *b, zot_object *lvalue)
{
    lvalue = analysis_c_chosen(lvalue);
    zot_object *whole = analysis_c_whole(lvalue);
    if (whole) {
        zot_object *variable = locate(b, whole);
        if (suif_c_is_subscript(lvalue))
            flow_visit(b, suif_c_subscript_index(lvalue));
        return variable;
    }
    switch (zot_id(lvalue)) {
    case SUIF_LOAD_VARIABLE: return suif_load_variable_symbol(lvalue);
    case SUIF_LOAD:
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT: flow_visit_children(b, lvalue); return NULL;
    default: flow_visit(b, lvalue); return NULL;
    }
}

static void read_located(flow_builder *b, zot_object *where, zot_object *variable)
{
    if (variable)
        flow_access(b, where, variable, SUIF_READ);
    else
        flow_touch_memory(b, where, SUIF_READS_MEMORY);
}

static void assign(flow_builder *b, zot_object *where, zot_object *target, zot_object *value)
{
    zot_object *variable = locate(b, target);
    flow_visit(b, value);
    if (zot_id(where) != SUIF_C_ASSIGN)
        read_located(b, where, variable);
    bool is_whole = suif_is_load_variable(analysis_c_chosen(target));
    if (variable)
        flow_access(b, where, variable, is_whole ? SUIF_WRITE : SUIF_MAY_WRITE);
    else
        flow_touch_memory(b, where, SUIF_WRITES_MEMORY);
}

static void visit_evaluated(flow_builder *b, zot_object *object)
{
    ZOT_EACH_CHILD (part, object)
        if (!pyg_is_annote(part) && !analysis_c_is_unevaluated(part))
            flow_visit(b, part);
}

static void visit_builtin(flow_builder *b, zot_object *builtin)
{
    unsigned effects = analysis_class_effects(b->file_set, builtin);
    if (effects & SUIF_WRITES_VARIABLES)
        ZOT_EACH_IN_LIST (argument, suif_c_builtin_arguments(builtin))
            flow_take_address(b, analysis_c_variable(argument));
    visit_evaluated(b, builtin);
    flow_touch_memory(b, builtin, effects);
    b->has_hidden_edges |= strcmp(suif_c_builtin_name(builtin), "__builtin_setjmp") == 0;
}

static void visit_statement_expression(flow_builder *b, zot_object *expression)
{
    zot_object *code = b->code;
    flow_settle(b);
    flow_visit(b, suif_c_statement_expression_block(expression));
    flow_begin_step(b, code);
}

static void visit_declarator(flow_builder *b, zot_object *declarator)
{
    zot_object *subject = suif_c_declarator_subject(declarator);
    flow_declare_type(b, declarator, analysis_c_declared_type(declarator));
    if (suif_c_declarator_asm_name(declarator) && pyg_is_variable(subject))
        flow_variable_of(b, subject)->has_escaped = true;
    if (!suif_c_declarator_initializer(declarator) || !pyg_is_variable(subject))
        return;
    flow_begin_step(b, declarator);
    flow_visit(b, suif_c_declarator_initializer(declarator));
    flow_access(b, declarator, subject, SUIF_WRITE);
}

/* The variable's address goes to the procedure that cleans it up. */
static void note_cleanup(flow_builder *b, zot_object *owner)
{
    b->has_cleanups = true;
    if (suif_c_is_declaration(owner)) {
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(owner))
            flow_take_address(b, suif_c_declarator_subject(declarator));
    } else {
        flow_take_address(b,
                          suif_c_is_declarator(owner) ? suif_c_declarator_subject(owner) : owner);
    }
}

static void visit_for(flow_builder *b, zot_object *loop)
{
    bool had_cleanups = b->has_cleanups;
    uint32_t top = flow_new_block(b), after = flow_new_block(b);
    flow_visit(b, suif_c_for_symbols(loop));
    flow_visit(b, suif_c_for_start(loop));
    flow_enter(b, top);
    if (suif_c_for_condition(loop)) {
        uint32_t body = flow_new_block(b);
        flow_run(b, suif_c_for_condition(loop));
        flow_branch(b, loop, body, after);
        flow_enter(b, body);
    }
    flow_visit_loop_body(b, loop, after);
    flow_run(b, suif_c_for_step(loop));
    flow_jump(b, top);
    flow_leave_loop(b, loop, after);
    flow_clean_up(b, loop);
    b->has_cleanups = had_cleanups;
}

static void visit_switch(flow_builder *b, zot_object *statement)
{
    flow_run(b, suif_c_switch_value(statement));
    flow_targets outer = b->targets;
    uint32_t outer_default = b->otherwise;
    b->targets.chooser = flow_end(b, statement);
    b->targets.on_break = b->otherwise = flow_new_block(b);
    flow_visit(b, suif_c_switch_body(statement));
    flow_edge(b, b->targets.chooser, b->otherwise);
    flow_enter(b, b->targets.on_break);
    b->targets = outer;
    b->otherwise = outer_default;
}

static void visit_case(flow_builder *b, const zot_object *label)
{
    flow_enter(b, flow_new_block(b));
    if (!suif_c_case_value(label))
        b->otherwise = b->block;
    else if (b->targets.chooser != SUIF_NONE)
        flow_edge(b, b->targets.chooser, b->block);
}

static void leave_for(flow_builder *b, zot_object *statement, uint32_t target)
{
    flow_clean_up(b, statement);
    flow_jump(b, target);
}

/* Letters mean different things on each target, so only the common ones are trusted. */
static bool may_be_in_memory(const zot_object *operand)
{
    const char *constraint = suif_c_asm_operand_constraint(operand);
    return constraint[strspn(constraint, "=+&%, 0123456789rinqabcdxDS")] != '\0';
}

static void visit_asm(flow_builder *b, zot_object *statement)
{
    flow_begin_step(b, statement);
    ZOT_EACH_IN_LIST (output, suif_c_asm_outputs(statement)) {
        zot_object *variable = locate(b, suif_c_asm_operand_value(output));
        if (may_be_in_memory(output))
            flow_take_address(b, variable);
        if (variable && strchr(suif_c_asm_operand_constraint(output), '+'))
            flow_access(b, statement, variable, SUIF_READ);
    }
    ZOT_EACH_IN_LIST (input, suif_c_asm_inputs(statement)) {
        if (may_be_in_memory(input))
            flow_take_address(b, analysis_c_variable(suif_c_asm_operand_value(input)));
        flow_visit(b, suif_c_asm_operand_value(input));
    }
    flow_touch_memory(b, statement, SUIF_READS_MEMORY | SUIF_WRITES_MEMORY);
    ZOT_EACH_IN_LIST (output, suif_c_asm_outputs(statement)) {
        zot_object *variable = analysis_c_variable(suif_c_asm_operand_value(output));
        if (variable)
            flow_access(b, statement, variable, SUIF_MAY_WRITE);
    }
    if (suif_c_asm_labels_count(statement) == 0)
        return;
    uint32_t from = flow_end(b, statement);
    for (size_t i = 0; i < suif_c_asm_labels_count(statement); i++)
        flow_edge(b, from, flow_block_at(b, suif_c_asm_labels_at(statement, i)));
    flow_enter(b, flow_new_block(b));
    flow_edge(b, from, b->block);
}

static bool add_flow(flow_builder *b, zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_C_ASSIGN:
        assign(b, code, suif_c_assign_target(code), suif_c_assign_value(code));
        break;
    case SUIF_C_COMPOUND_ASSIGN:
        assign(b, code, suif_c_compound_assign_target(code), suif_c_compound_assign_value(code));
        break;
    case SUIF_C_INCREMENT: assign(b, code, suif_c_increment_target(code), NULL); break;
    case SUIF_C_ADDRESS_OF: flow_take_address(b, locate(b, suif_c_address_of_operand(code))); break;
    case SUIF_C_DECAY: flow_take_address(b, locate(b, suif_c_decay_operand(code))); break;
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT:
    case SUIF_C_TYPE_ARGUMENT:
        flow_visit_children(b, code);
        flow_touch_memory(b, code, analysis_class_effects(b->file_set, code));
        break;
    case SUIF_C_COMPOUND_LITERAL:
        flow_visit_children(b, code);
        flow_touch_memory(b, code, SUIF_WRITES_MEMORY);
        break;
    case SUIF_C_OR_ELSE:
        flow_visit(b, suif_c_or_else_left(code));
        flow_visit_optional(b, suif_c_or_else_right(code));
        break;
    case SUIF_C_EXPRESSION_QUERY:
    case SUIF_C_GENERIC:
    case SUIF_C_STATIC_ASSERT: visit_evaluated(b, code); break;
    case SUIF_C_BUILTIN: visit_builtin(b, code); break;
    case SUIF_C_STATEMENT_EXPRESSION: visit_statement_expression(b, code); break;
    case SUIF_C_DECLARATION:
        flow_declare_type(b, code, suif_c_declaration_specifier(code));
        flow_visit_children(b, code);
        break;
    case SUIF_C_DECLARATOR: visit_declarator(b, code); break;
    case SUIF_C_ATTRIBUTE:
        if (suif_is_attribute_named(code, "cleanup"))
            note_cleanup(b, zot_owner(code));
        b->has_hidden_edges |= suif_is_attribute_named(code, "returns_twice");
        break;
    case SUIF_C_FOR: visit_for(b, code); break;
    case SUIF_C_SWITCH: visit_switch(b, code); break;
    case SUIF_C_CASE: visit_case(b, code); break;
    case SUIF_C_BREAK: leave_for(b, code, b->targets.on_break); break;
    case SUIF_C_CONTINUE: leave_for(b, code, b->targets.on_continue); break;
    case SUIF_C_ASM: visit_asm(b, code); break;
    default: return false;
    }
    return true;
}

static zot_object *addressed_variable(const zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_C_ADDRESS_OF: return analysis_c_variable(suif_c_address_of_operand(code));
    case SUIF_C_DECAY: return analysis_c_variable(suif_c_decay_operand(code));
    default: return NULL;
    }
}

const analysis_dialect analysis_c = {.find_effects = analysis_c_find_effects,
                                     .is_unevaluated = analysis_c_is_unevaluated,
                                     .add_flow = add_flow,
                                     .addressed_variable = addressed_variable,
                                     .declared_type = analysis_c_declared_type};
