/* The constraints of Standard SUIF, and of classes that are known by their properties alone. */
#include "builder.h"

#include <analysis/dialect.h>
#include <suif/constant.h>
#include <suif/openmp_classes.h>
#include <suif/types.h>
#include <zot/walk.h>

const pt_dialect *const pt_dialects[] = {&pt_fortran, &pt_c, NULL};

static bool is_pointer(const zot_object *instruction)
{
    return suif_is_pointer_type(suif_bare_type(pyg_instruction_type(instruction)));
}

pt_node pt_visit_parts(pt_builder *b, const zot_object *code)
{
    pt_node value = PT_NOTHING;
    ZOT_EACH_CHILD (part, code)
        if (!pyg_is_annote(part) && !analysis_is_unevaluated(part))
            value = pt_join(b, value, pt_visit(b, part));
    return value;
}

static pt_node visit_in_turn(pt_builder *b, const zot_object *code)
{
    pt_node last = PT_NOTHING;
    ZOT_EACH_CHILD (part, code) {
        if (pyg_is_annote(part) || analysis_is_unevaluated(part))
            continue;
        pt_node value = pt_visit(b, part);
        if (value != PT_NOTHING)
            last = value;
    }
    return last;
}

/* A pointer stays within its object, unless it is null and the number is the address. */
static pt_node visit_sum(pt_builder *b, const zot_object *sum)
{
    const zot_object *left = suif_binary_left(sum), *right = suif_binary_right(sum);
    pt_node first = pt_visit(b, left), second = pt_visit(b, right);
    if (is_pointer(left) && is_pointer(right)) {
        STY_PUSH(&b->procedure->constraints, (pt_constraint){PT_DISTANCE, first, second, 0, {0}});
        if (second == PT_NOTHING)
            pt_escape(b, first);
        return PT_NOTHING;
    }
    if (!is_pointer(sum))
        return pt_mix(b, first, second);
    pt_node pointer = is_pointer(left) ? first : second;
    if (pointer == PT_NOTHING)
        return pt_mix(b, pt_join(b, first, second), pt_address_of_object(b, PT_OUTSIDE));
    return pt_moved(b, pointer, pyg_instruction_type(sum));
}

/* An address that is made a number escapes, as it may then travel by any means. */
static pt_node visit_conversion(pt_builder *b, const zot_object *conversion)
{
    const zot_object *operand = suif_unary_operand(conversion);
    const zot_object *type = suif_bare_type(pyg_instruction_type(conversion));
    pt_node value = pt_visit(b, operand);
    if (pyg_is_void_type(type) || suif_is_boolean_type(type))
        return PT_NOTHING;
    if (is_pointer(operand) && suif_type_is_arithmetic(type))
        pt_escape(b, value);
    if (is_pointer(operand) || !is_pointer(conversion))
        return value;
    sty_int number;
    if (suif_evaluate_integer(operand, &number) && sty_int_equal(number, sty_int_small(0)))
        return PT_NOTHING;
    return pt_mix(b, value, pt_address_of_object(b, PT_OUTSIDE));
}

static pt_node read_place(pt_builder *b, const zot_object *load, pt_place place)
{
    pt_note_access(b, load, place);
    return pt_read(b, load, place);
}

static pt_node visit_load(pt_builder *b, const zot_object *load)
{
    pt_node address = pt_visit(b, suif_load_address(load));
    const zot_object *type = pyg_instruction_type(load);
    if (pyg_is_procedure_type(suif_bare_type(type)))
        return address;
    if (analysis_is_observed(suif_type_element(pyg_instruction_type(suif_load_address(load)))))
        pt_add_effect(b, load, PT_BEHAVES, SUIF_IS_VOLATILE);
    return read_place(b, load, (pt_place){.address = address, .type = type});
}

static void visit_store(pt_builder *b, const zot_object *store)
{
    const zot_object *address = suif_store_address(store), *value = suif_store_value(store);
    pt_place place = {.address = pt_visit(b, address), .type = pyg_instruction_type(value)};
    if (analysis_is_observed(suif_type_element(pyg_instruction_type(address))))
        pt_add_effect(b, store, PT_BEHAVES, SUIF_IS_VOLATILE);
    pt_note_access(b, store, place);
    pt_write(b, store, place, pt_visit(b, value));
}

static pt_node visit_array_reference(pt_builder *b, const zot_object *reference)
{
    const zot_object *array = suif_array_reference_address(reference), *outer = array;
    while (suif_is_array_reference(outer))
        outer = suif_array_reference_address(outer);
    pt_visit(b, suif_array_reference_index(reference));
    return pt_element_address(b, pt_visit(b, array), suif_type_element(pyg_instruction_type(array)),
                              suif_is_field_access(outer) ? suif_field_access_field(outer) : NULL);
}

static pt_node visit_choice(pt_builder *b, const zot_object *condition, const zot_object *if_true,
                            const zot_object *if_false)
{
    pt_visit(b, condition);
    pt_node first = pt_visit(b, if_true);
    return pt_join(b, first, pt_visit(b, if_false));
}

void pt_visit_for(pt_builder *b, const zot_object *loop)
{
    pt_place index = pt_place_of_variable(b, suif_for_index(loop));
    pt_node lower = pt_visit(b, suif_for_lower(loop));
    pt_write_anytime(b, loop, index, pt_mix(b, lower, pt_visit(b, suif_for_step(loop))));
    pt_visit(b, suif_for_upper(loop));
    pt_visit(b, suif_loop_body(loop));
}

/* A nested procedure may jump into one around it, past the calls between them. */
static void visit_jump(pt_builder *b, const zot_object *jump)
{
    visit_in_turn(b, jump);
    if (b->shares_locals && !b->shared &&
        (!suif_is_jump(jump) ||
         zot_enclosing(suif_jump_target(jump), &pyg_procedure_class) != b->procedure->definition))
        pt_add_effect(b, jump, PT_BEHAVES, SUIF_MAY_LEAVE);
}

void pt_initialize(pt_builder *b, pt_node address, const zot_object *block)
{
    for (const pt_dialect *const *each = pt_dialects; *each; each++)
        if ((*each)->initialize && (*each)->initialize(b, address, block))
            return;
    int64_t bits = suif_type_size(pyg_value_block_type(block));
    bool is_one_value = zot_id(block) == SUIF_EXPRESSION_VALUE && bits > 0;
    pt_store(b, address, is_one_value ? (bits + 7) / 8 : -1, pt_visit(b, block));
}

static void visit_variable_definition(pt_builder *b, const zot_object *definition)
{
    const zot_object *initializer = pyg_variable_definition_initializer(definition);
    uint32_t object = pt_static_object(b->program, pyg_definition_symbol(definition));
    if (initializer)
        pt_initialize(b, pt_address_of_object(b, object), initializer);
}

static void let_escape(void *builder, zot_object *target)
{
    if (pyg_is_symbol(target) && !suif_is_field(target) && !suif_is_enumerator(target))
        pt_escape(builder, pt_place_of_variable(builder, target).address);
}

static pt_node visit_unknown(pt_builder *b, const zot_object *code)
{
    pt_node value = pt_visit_parts(b, code);
    zot_each_reference(code, let_escape, b);
    unsigned effects = analysis_class_effects(b->program->file_set, code);
    if (effects & SUIF_SIDE_EFFECTS)
        return pt_add_opaque(b, code, value, SUIF_IS_UNKNOWN);
    pt_node outside = pt_address_of_object(b, PT_OUTSIDE);
    pt_escape(b, value);
    pt_add_effect(b, code, PT_READS, outside);
    return outside;
}

static pt_node visit_other(pt_builder *b, const zot_object *code)
{
    if (zot_id(code) == 0)
        return visit_unknown(b, code);
    pt_node value = PT_NOTHING;
    for (const pt_dialect *const *each = pt_dialects; *each; each++)
        if ((*each)->add(b, code, &value))
            return value;
    if (suif_is_binary(code)) {
        value = pt_visit(b, suif_binary_left(code));
        return pt_mix(b, value, pt_visit(b, suif_binary_right(code)));
    }
    if (suif_is_unary(code))
        return pt_mix(b, pt_visit(b, suif_unary_operand(code)), PT_NOTHING);
    if (suif_is_va(code))
        return pt_add_list_use(b, code, pt_visit_parts(b, code));
    if (pyg_is_instruction(code) || pyg_is_value_block(code))
        return pt_visit_parts(b, code);
    return visit_in_turn(b, code);
}

static pt_node visit_number(pt_builder *b, const zot_object *type, sty_int value)
{
    bool is_address =
        !sty_int_equal(value, sty_int_small(0)) && suif_is_pointer_type(suif_bare_type(type));
    return is_address ? pt_address_of_object(b, PT_OUTSIDE) : PT_NOTHING;
}

static pt_node visit_class(pt_builder *b, const zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_CONSTANT:
        return visit_number(b, pyg_instruction_type(code), suif_constant_value(code));
    case SUIF_CONSTANT_VALUE:
        return visit_number(b, pyg_value_block_type(code), suif_constant_value_value(code));
    case SUIF_LOAD_VARIABLE:
        return read_place(b, code, pt_place_of_variable(b, suif_load_variable_symbol(code)));
    case SUIF_LOAD_ADDRESS: return pt_address_of_symbol(b, suif_load_address_symbol(code));
    case SUIF_LOAD: return visit_load(b, code);
    case SUIF_STORE: visit_store(b, code); return PT_NOTHING;
    case SUIF_FIELD_ACCESS:
        return pt_field_address(b, pt_visit(b, suif_field_access_address(code)),
                                suif_field_access_field(code));
    case SUIF_ARRAY_REFERENCE: return visit_array_reference(b, code);
    case SUIF_ADD:
    case SUIF_SUBTRACT: return visit_sum(b, code);
    case SUIF_CONVERT:
    case SUIF_REINTERPRET: return visit_conversion(b, code);
    case SUIF_SELECT:
        return visit_choice(b, suif_select_condition(code), suif_select_if_true(code),
                            suif_select_if_false(code));
    case SUIF_SC_SELECT:
        return visit_choice(b, suif_sc_select_condition(code), suif_sc_select_if_true(code),
                            suif_sc_select_if_false(code));
    case SUIF_EQUAL:
    case SUIF_NOT_EQUAL:
    case SUIF_LESS:
    case SUIF_LESS_EQUAL:
    case SUIF_GREATER:
    case SUIF_GREATER_EQUAL:
    case SUIF_LOGICAL_NOT:
    case SUIF_SC_AND:
    case SUIF_SC_OR: visit_in_turn(b, code); return PT_NOTHING;
    case SUIF_CALL: return pt_add_call(b, code);
    case SUIF_RETURN: pt_copy(b, PT_RESULT, pt_visit_parts(b, code)); return PT_NOTHING;
    case SUIF_JUMP:
    case SUIF_JUMP_INDIRECT: visit_jump(b, code); return PT_NOTHING;
    case SUIF_FOR: pt_visit_for(b, code); return PT_NOTHING;
    case PYG_VARIABLE_DEFINITION: visit_variable_definition(b, code); return PT_NOTHING;
    case PYG_PROCEDURE: return PT_NOTHING;
    default: return visit_other(b, code);
    }
}

static void visit_directive(pt_builder *b, const zot_object *directive)
{
    pt_add_effect(b, zot_owner(directive), PT_BEHAVES, SUIF_KNOWS_THREAD);
    if (suif_omp_directive_kind(directive) == SUIF_OMP_DIRECTIVE_KIND_THREADPRIVATE)
        for (size_t i = 0; i < suif_omp_directive_variables_count(directive); i++)
            pt_static(b->program, suif_omp_directive_variables_at(directive, i))->is_per_thread =
                true;
    visit_in_turn(b, directive);
}

static void visit_annotes(pt_builder *b, const zot_object *code)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(code)) {
        if (suif_omp_is_directive(annote))
            visit_directive(b, annote);
        else if (zot_id(annote) != PYG_COMMENT &&
                 pyg_has_property(b->program->file_set, annote, "affects_meaning"))
            visit_other(b, annote);
    }
}

pt_node pt_visit(pt_builder *b, const zot_object *code)
{
    if (!code)
        return PT_NOTHING;
    if (pyg_is_azot(code) && pyg_azot_annotes(code))
        visit_annotes(b, code);
    pt_node value = visit_class(b, code);
    if (!pyg_is_instruction(code))
        return value;
    for (size_t i = 0; i < pyg_instruction_destinations_count(code); i++)
        pt_write(b, code, pt_place_of_variable(b, pyg_instruction_destinations_at(code, i)), value);
    if (is_pointer(code)) {
        pt_fact *fact = sty_pool_alloc(&b->program->pool, sizeof *fact);
        *fact = (pt_fact){.procedure = b->procedure, .address = value, .size = -1};
        sty_map_put(&b->program->pointers, code, fact);
    }
    return value;
}
