/* The C dialect as parts. An lvalue is written as the instruction that would read it, so its owner
 * decides whether it is read, written, or only located. */
#include "builder.h"

#include <analysis/dialect.h>
#include <suif/c_types.h>
#include <suif/shapes.h>

static bool is_lvalue(const zot_object *code)
{
    code = analysis_c_chosen(code);
    const zot_object *whole = analysis_c_whole(code);
    if (whole)
        return is_lvalue(whole);
    return suif_is_load_variable(code) || suif_is_load(code) || suif_c_is_member(code) ||
           suif_c_is_subscript(code) || suif_c_is_compound_literal(code);
}

/* Evaluates what says where an lvalue is. Returns its outermost whole. */
static zot_object *visit_place(model_builder *b, zot_object *lvalue)
{
    lvalue = analysis_c_chosen(lvalue);
    zot_object *whole = analysis_c_whole(lvalue);
    if (whole) {
        whole = visit_place(b, whole);
        if (suif_c_is_subscript(lvalue))
            model_visit(b, suif_c_subscript_index(lvalue));
        return whole;
    }
    switch (zot_id(lvalue)) {
    case SUIF_LOAD_VARIABLE: break;
    case SUIF_LOAD:
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT: model_visit_children(b, lvalue); break;
    default: model_visit(b, lvalue); break;
    }
    return lvalue;
}

static void visit_address(model_builder *b, zot_object *lvalue)
{
    zot_object *whole = visit_place(b, lvalue);
    if (suif_is_load_variable(whole))
        model_take_address(b, whole, suif_load_variable_symbol(whole));
}

static void touch(model_builder *b, zot_object *lvalue, const zot_object *where, bool is_write)
{
    lvalue = analysis_c_chosen(lvalue);
    if (is_lvalue(lvalue))
        model_add_access(b, lvalue, analysis_c_variable(lvalue), where, is_write)->is_whole =
            suif_is_load_variable(lvalue);
}

static void visit_assignment(model_builder *b, zot_object *code, zot_object *target,
                             zot_object *value)
{
    visit_place(b, target);
    model_visit(b, value);
    if (zot_id(code) != SUIF_C_ASSIGN)
        touch(b, target, code, false);
    touch(b, target, code, true);
}

static void visit_declarator(model_builder *b, zot_object *declarator)
{
    zot_object *subject = suif_c_declarator_subject(declarator);
    model_visit_bounds(b, analysis_c_declared_type(declarator));
    if (suif_c_declarator_initializer(declarator) && pyg_is_variable(subject)) {
        model_visit(b, suif_c_declarator_initializer(declarator));
        model_add_variable_access(b, declarator, subject, true);
    }
    b->has_cleanups |= suif_has_attribute(declarator, "cleanup") ||
                       suif_has_attribute(zot_owner(declarator), "cleanup") ||
                       suif_has_attribute(subject, "cleanup");
}

static void visit_for(model_builder *b, zot_object *code)
{
    bool had_cleanups = b->has_cleanups;
    model_visit_statement(b, suif_c_for_start(code));
    model_loop *loop = model_open_loop(b, code)->loop;
    loop->test = model_visit_block(b, suif_c_for_condition(code));
    model_visit_loop_body(b);
    loop->update = model_visit_block(b, suif_c_for_step(code));
    model_close_loop(b);
    model_leave_scope(b, code, suif_c_for_symbols(code), had_cleanups);
}

/* The arms of the branch are added as the cases are met. The default's comes first. */
static void visit_switch(model_builder *b, zot_object *code)
{
    model_targets outer = b->targets;
    model_visit(b, suif_c_switch_value(code));
    b->targets.cases = model_open(b, SUIF_PART_BRANCH, code);
    b->targets.on_break = code;
    model_jump_if(b, code, (model_choice){0}, b->targets.cases);
    model_close(b);
    model_visit(b, suif_c_switch_body(code));
    model_place_label(b, code, code);
    if (!sty_map_get(&b->labels, b->targets.cases))
        sty_map_put(&b->labels, b->targets.cases, b->open->last);
    b->targets = outer;
}

static void visit_case(model_builder *b, zot_object *code)
{
    model_node *cases = b->targets.cases, *open = b->open;
    model_place_label(b, code, cases && !suif_c_case_value(code) ? (void *)cases : code);
    if (!cases || !suif_c_case_value(code))
        return;
    zot_object *value = suif_c_switch_value(cases->part.code);
    model_width width = model_width_of(pyg_instruction_type(value));
    model_choice choice = {0};
    if (!suif_c_case_last(code) &&
        suif_sym_is_integer(model_constant(b, suif_c_case_value(code)), &choice.low) &&
        choice.low <= INT32_MAX && choice.low >= (width.is_signed ? INT32_MIN : 0))
        choice = (model_choice){.value = value, .low = choice.low, .high = choice.low};
    b->open = cases;
    model_jump_if(b, cases->part.code, choice, code);
    b->open = open;
}

static void visit_asm(model_builder *b, zot_object *code)
{
    ZOT_EACH_IN_LIST (output, suif_c_asm_outputs(code)) {
        visit_place(b, suif_c_asm_operand_value(output));
        if (strchr(suif_c_asm_operand_constraint(output), '+'))
            touch(b, suif_c_asm_operand_value(output), code, false);
    }
    ZOT_EACH_IN_LIST (input, suif_c_asm_inputs(code))
        model_visit(b, suif_c_asm_operand_value(input));
    model_add(b, SUIF_PART_OPAQUE, code);
    ZOT_EACH_IN_LIST (output, suif_c_asm_outputs(code))
        touch(b, suif_c_asm_operand_value(output), code, true);
    if (suif_c_asm_labels_count(code) == 0)
        return;
    model_open(b, SUIF_PART_BRANCH, code);
    for (size_t i = 0; i < suif_c_asm_labels_count(code); i++)
        model_jump_if(b, code, (model_choice){0}, suif_c_asm_labels_at(code, i));
    model_add(b, SUIF_PART_BLOCK, code);
    model_close(b);
}

static bool add_expression(model_builder *b, zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_C_ASSIGN:
        visit_assignment(b, code, suif_c_assign_target(code), suif_c_assign_value(code));
        break;
    case SUIF_C_COMPOUND_ASSIGN:
        visit_assignment(b, code, suif_c_compound_assign_target(code),
                         suif_c_compound_assign_value(code));
        break;
    case SUIF_C_INCREMENT: visit_assignment(b, code, suif_c_increment_target(code), NULL); break;
    case SUIF_C_ADDRESS_OF: visit_address(b, suif_c_address_of_operand(code)); break;
    case SUIF_C_DECAY: visit_address(b, suif_c_decay_operand(code)); break;
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT: touch(b, code, visit_place(b, code), false); break;
    case SUIF_C_COMPOUND_LITERAL:
        model_visit_bounds(b, pyg_instruction_type(code));
        model_visit_children(b, code);
        model_add_access(b, code, NULL, code, true);
        break;
    case SUIF_C_OR_ELSE:
        model_visit(b, suif_c_or_else_left(code));
        model_visit_arms(b, code, suif_c_or_else_left(code), NULL, suif_c_or_else_right(code));
        break;
    case SUIF_C_BUILTIN:
        model_visit_children(b, code);
        if (analysis_class_effects(b->study->file_set, code))
            model_add_call(b, code);
        break;
    case SUIF_C_TYPE_ARGUMENT: model_visit_bounds(b, pyg_instruction_type(code)); break;
    default: return false;
    }
    return true;
}

static bool add_parts(model_builder *b, zot_object *code)
{
    unsigned effects;
    switch (zot_id(code)) {
    case SUIF_C_DECLARATION:
        model_visit_bounds(b, suif_c_declaration_specifier(code));
        model_visit_children(b, code);
        break;
    case SUIF_C_DECLARATOR: visit_declarator(b, code); break;
    case SUIF_C_FOR: visit_for(b, code); break;
    case SUIF_C_SWITCH: visit_switch(b, code); break;
    case SUIF_C_CASE: visit_case(b, code); break;
    case SUIF_C_BREAK: model_jump(b, code, b->targets.on_break); break;
    case SUIF_C_CONTINUE: model_jump(b, code, b->targets.on_continue); break;
    case SUIF_C_ASM: visit_asm(b, code); break;
    case SUIF_C_NESTED_FUNCTION: break;
    default:
        if (add_expression(b, code))
            break;
        if (!analysis_c_find_effects(code, &effects))
            return false;
        model_visit_children(b, code);
    }
    return true;
}

static bool is_bit_field(const zot_object *lvalue)
{
    lvalue = analysis_c_chosen(lvalue);
    return suif_c_is_member(lvalue) && suif_field_bit_width(suif_c_member_field(lvalue)) >= 0;
}

/* A field of a tracked variable is a function of the variable's value. */
static const suif_sym *member_value(model_builder *b, zot_object *member)
{
    zot_object *whole = member;
    int64_t offset = 0;
    for (; suif_c_is_member(whole) && analysis_c_whole(whole); whole = analysis_c_whole(whole))
        offset += suif_field_bit_offset(suif_c_member_field(whole)) / 8;
    uint32_t access = suif_is_load_variable(whole) ? model_access_at(b, whole, false) : SUIF_NONE;
    if (access == SUIF_NONE || is_bit_field(member))
        return model_read(b, member);
    return model_apply(b, SUIF_SELECT_FIELDS, model_width_of(pyg_instruction_type(member)),
                       model_value_of_access(b, access), model_integer(b, offset));
}

static const suif_sym *changed_value(model_builder *b, zot_object *code, const zot_object *target,
                                     bool is_new)
{
    return suif_is_load_variable(target)
               ? model_value_of_access(b, model_access_at(b, code, is_new))
               : NULL;
}

static const suif_sym *address_of(model_builder *b, zot_object *lvalue)
{
    model_location at;
    model_locate(b, lvalue, &at);
    return model_address(b, &at);
}

static const suif_sym *query_value(model_builder *b, const zot_object *query)
{
    const zot_object *operand = suif_c_expression_query_operand(query);
    return analysis_c_is_unevaluated(operand) ? model_constant(b, query)
                                              : model_size_of(b, pyg_instruction_type(operand));
}

static bool find_value(model_builder *b, zot_object *code, const suif_sym **value)
{
    switch (zot_id(code)) {
    case SUIF_C_ASSIGN:
        if (!is_bit_field(suif_c_assign_target(code)))
            *value = model_value(b, suif_c_assign_value(code));
        break;
    case SUIF_C_COMPOUND_ASSIGN:
        *value = changed_value(b, code, suif_c_compound_assign_target(code), true);
        break;
    case SUIF_C_INCREMENT:
        *value = changed_value(b, code, suif_c_increment_target(code),
                               !suif_c_increment_is_postfix(code));
        break;
    case SUIF_C_COMMA: *value = model_value(b, suif_c_comma_right(code)); break;
    case SUIF_C_PLUS: *value = model_value(b, suif_unary_operand(code)); break;
    case SUIF_C_MEMBER: *value = member_value(b, code); break;
    case SUIF_C_SUBSCRIPT: *value = model_read(b, code); break;
    case SUIF_C_ADDRESS_OF: *value = address_of(b, suif_c_address_of_operand(code)); break;
    case SUIF_C_DECAY: *value = address_of(b, suif_c_decay_operand(code)); break;
    case SUIF_C_EXPRESSION_QUERY: *value = query_value(b, code); break;
    case SUIF_C_OFFSETOF: *value = model_constant(b, code); break;
    case SUIF_C_GENERIC:
    case SUIF_C_BUILTIN:
        if (analysis_c_chosen(code) != code)
            *value = model_value(b, analysis_c_chosen(code));
        break;
    default: return false;
    }
    return true;
}

/* A lane of a vector or half of a complex number stands for the whole, as a bit-field does. */
static void locate_part(model_builder *b, zot_object *whole, model_location *at)
{
    model_locate(b, whole, at);
    at->is_bit_field = true;
}

static bool locate(model_builder *b, zot_object *access, model_location *at)
{
    zot_object *whole = analysis_c_whole(access);
    if (analysis_c_chosen(access) != access) {
        model_locate(b, analysis_c_chosen(access), at);
    } else if (suif_c_is_member(access)) {
        if (whole)
            model_locate(b, whole, at);
        else
            model_locate_behind(b, suif_c_member_base(access), model_integer(b, 0), at);
        const zot_object *group = suif_bare_type(at->type);
        at->is_foreign |= suif_is_group_type(group) && suif_c_storage_order(group);
        model_select_field(b, at, suif_c_member_field(access));
    } else if (whole) {
        locate_part(b, whole, at);
    } else if (suif_c_is_subscript(access)) {
        model_locate_behind(b, suif_c_subscript_base(access),
                            model_value(b, suif_c_subscript_index(access)), at);
    } else {
        return false;
    }
    return true;
}

static bool locate_behind(model_builder *b, zot_object *pointer, const suif_sym *index,
                          model_location *at)
{
    if (zot_id(pointer) == SUIF_C_ADDRESS_OF && index == model_integer(b, 0) &&
        suif_c_is_subscript(suif_c_address_of_operand(pointer))) {
        model_locate(b, suif_c_address_of_operand(pointer), at);
        return true;
    }
    if (zot_id(pointer) != SUIF_C_DECAY)
        return false;
    model_locate(b, suif_c_decay_operand(pointer), at);
    model_select_element(b, at, index);
    return true;
}

static bool find_assignment(zot_object *code, bool is_later, model_assignment *assignment)
{
    static const unsigned operations[] = {
        SUIF_ADD,         SUIF_SUBTRACT,   SUIF_MULTIPLY,    SUIF_DIVIDE,     SUIF_REMAINDER,
        SUIF_BITWISE_AND, SUIF_BITWISE_OR, SUIF_BITWISE_XOR, SUIF_LEFT_SHIFT, SUIF_RIGHT_SHIFT};
    if (is_later)
        return false;
    switch (zot_id(code)) {
    case SUIF_C_ASSIGN: assignment->value = suif_c_assign_value(code); break;
    case SUIF_C_COMPOUND_ASSIGN:
        *assignment = (model_assignment){suif_c_compound_assign_value(code),
                                         operations[suif_c_compound_assign_operator(code)],
                                         suif_c_compound_assign_operation_type(code)};
        break;
    case SUIF_C_INCREMENT:
        assignment->operation = suif_c_increment_is_decrement(code) ? SUIF_SUBTRACT : SUIF_ADD;
        assignment->type = pyg_instruction_type(code);
        if (suif_is_boolean_type(suif_bare_type(assignment->type)))
            assignment->type = suif_c_type(zot_root(code), SUIF_TYPE_INT);
        break;
    case SUIF_C_DECLARATOR:
        assignment->value = suif_c_declarator_initializer(code);
        if (suif_is_expression_value(assignment->value))
            assignment->value = suif_expression_value_expression(assignment->value);
        break;
    default: return false;
    }
    return true;
}

static bool has_attributes(const zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object))
        if (suif_c_is_attribute(annote))
            return true;
    return false;
}

static bool find_change(const zot_object *code, bool *may_change)
{
    if (suif_c_is_declarator(code)) {
        *may_change = suif_c_declarator_asm_name(code) || has_attributes(code) ||
                      has_attributes(zot_owner(code));
        return true;
    }
    const zot_object *owner = zot_owner(code);
    unsigned effects;
    if (!suif_is_load_variable(code) || !analysis_c_find_effects(owner, &effects))
        return false;
    switch (zot_id(owner)) {
    case SUIF_C_ASSIGN: *may_change = suif_c_assign_target(owner) == code; break;
    case SUIF_C_COMPOUND_ASSIGN: *may_change = suif_c_compound_assign_target(owner) == code; break;
    case SUIF_C_SUBSCRIPT:
    case SUIF_C_FOR:
    case SUIF_C_SWITCH:
    case SUIF_C_COMMA:
    case SUIF_C_EXPRESSION_QUERY: *may_change = false; break;
    default: *may_change = true; break;
    }
    *may_change |= pyg_instruction_destinations_count(code) > 0;
    return true;
}

const model_dialect model_c = {.add_parts = add_parts,
                               .find_value = find_value,
                               .locate = locate,
                               .locate_behind = locate_behind,
                               .find_assignment = find_assignment,
                               .find_change = find_change};
