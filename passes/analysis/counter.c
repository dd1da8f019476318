/* Recognizing the index, limits and step in the header of a loop. */
#include <passes/counter.h>
#include <suif/c_classes.h>
#include <suif/fortran_classes.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/walk.h>

static bool is_countable(const zot_object *type)
{
    const zot_object *bare = suif_bare_type(type);
    return suif_is_integer_type(bare) || suif_is_pointer_type(bare);
}

static zot_object *variable_read_by(const zot_object *instruction)
{
    return zot_id(instruction) == SUIF_LOAD_VARIABLE &&
                   pyg_is_variable(suif_load_variable_symbol(instruction))
               ? suif_load_variable_symbol(instruction)
               : NULL;
}

/* The operand of an integer conversion that loses no bit, or else the instruction itself. */
static zot_object *before_widening(zot_object *instruction)
{
    if (zot_id(instruction) != SUIF_CONVERT)
        return instruction;
    zot_object *operand = suif_unary_operand(instruction);
    const zot_object *from = suif_bare_type(pyg_instruction_type(operand));
    const zot_object *to = suif_bare_type(pyg_instruction_type(instruction));
    return suif_is_integer_type(from) && suif_is_integer_type(to) &&
                   suif_type_size(to) >= suif_type_size(from)
               ? operand
               : instruction;
}

static bool reads_index(zot_object *instruction, const zot_object *index)
{
    return pyg_instruction_destinations_count(instruction) == 0 &&
           variable_read_by(before_widening(instruction)) == index;
}

/* The variable that the instruction assigns to as a whole, with the value; or NULL. */
static zot_object *assigned_by(zot_object *instruction, zot_object **value)
{
    if (zot_id(instruction) == SUIF_C_ASSIGN) {
        *value = suif_c_assign_value(instruction);
        return variable_read_by(suif_c_assign_target(instruction));
    }
    if (pyg_instruction_destinations_count(instruction) != 1)
        return NULL;
    *value = zot_id(instruction) == SUIF_COPY ? suif_copy_operand(instruction) : instruction;
    zot_object *destination = pyg_instruction_destinations_at(instruction, 0);
    return pyg_is_variable(destination) ? destination : NULL;
}

/* For `index + step`, `step + index` and `index - step`. */
static bool match_sum(zot_object *value, suif_counter *counter)
{
    const zot_object *type = pyg_symbol_type(counter->index);
    if (zot_id(value) == SUIF_CONVERT && suif_is_integer_type(suif_bare_type(type)))
        value = suif_unary_operand(value);
    if ((zot_id(value) != SUIF_ADD && zot_id(value) != SUIF_SUBTRACT) ||
        !is_countable(pyg_instruction_type(value)))
        return false;
    counter->is_step_subtracted = zot_id(value) == SUIF_SUBTRACT;
    if (reads_index(suif_binary_left(value), counter->index))
        counter->step = suif_binary_right(value);
    else if (!counter->is_step_subtracted && reads_index(suif_binary_right(value), counter->index))
        counter->step = suif_binary_left(value);
    return counter->step;
}

static bool match_update(zot_object *update, suif_counter *counter)
{
    zot_object *value = NULL;
    counter->update = update;
    if (zot_id(update) == SUIF_C_INCREMENT) {
        counter->index = variable_read_by(suif_c_increment_target(update));
        counter->is_step_subtracted = suif_c_increment_is_decrement(update);
    } else if (zot_id(update) == SUIF_C_COMPOUND_ASSIGN) {
        suif_c_compound_assign_operator_kind kind = suif_c_compound_assign_operator(update);
        counter->index = variable_read_by(suif_c_compound_assign_target(update));
        counter->step = suif_c_compound_assign_value(update);
        counter->is_step_subtracted = kind == SUIF_C_COMPOUND_ASSIGN_OPERATOR_SUBTRACT;
        if (!counter->is_step_subtracted && kind != SUIF_C_COMPOUND_ASSIGN_OPERATOR_ADD)
            return false;
    } else if (!(counter->index = assigned_by(update, &value)) || !match_sum(value, counter)) {
        return false;
    }
    return counter->index && is_countable(pyg_symbol_type(counter->index)) &&
           (!counter->step || suif_type_is_integral(pyg_instruction_type(counter->step)));
}

static bool match_test(const zot_object *test, suif_counter *counter)
{
    suif_for_comparison_kind as_written, mirrored;
    switch (zot_id(test)) {
    case SUIF_LESS:
        as_written = SUIF_FOR_COMPARISON_LESS;
        mirrored = SUIF_FOR_COMPARISON_GREATER;
        break;
    case SUIF_LESS_EQUAL:
        as_written = SUIF_FOR_COMPARISON_LESS_EQUAL;
        mirrored = SUIF_FOR_COMPARISON_GREATER_EQUAL;
        break;
    case SUIF_GREATER:
        as_written = SUIF_FOR_COMPARISON_GREATER;
        mirrored = SUIF_FOR_COMPARISON_LESS;
        break;
    case SUIF_GREATER_EQUAL:
        as_written = SUIF_FOR_COMPARISON_GREATER_EQUAL;
        mirrored = SUIF_FOR_COMPARISON_LESS_EQUAL;
        break;
    case SUIF_NOT_EQUAL: as_written = mirrored = SUIF_FOR_COMPARISON_NOT_EQUAL; break;
    default: return false;
    }
    bool is_left = reads_index(suif_binary_left(test), counter->index);
    counter->comparison = is_left ? as_written : mirrored;
    counter->upper = is_left ? suif_binary_right(test) : suif_binary_left(test);
    return pyg_instruction_destinations_count(test) == 0 &&
           (is_left || reads_index(suif_binary_right(test), counter->index));
}

static zot_object *first_value(const zot_object *start, const zot_object *index)
{
    zot_object *value = NULL, *assignment = suif_only_instruction(start);
    if (assignment)
        return assigned_by(assignment, &value) == index && value != assignment ? value : NULL;
    const zot_object *declarator =
        suif_c_is_declaration(start) ? zot_last(suif_c_declaration_declarators(start)) : NULL;
    if (!declarator || suif_c_declarator_subject(declarator) != index)
        return NULL;
    value = suif_c_declarator_initializer(declarator);
    if (suif_is_constant_value(value))
        return value;
    return suif_is_expression_value(value) ? suif_expression_value_expression(value) : NULL;
}

/* The statement that ends a body, looking into the block that the body may be. */
static const zot_object *last_statement(const zot_object *body)
{
    const zot_object *last =
        pyg_is_statement_list(body) ? zot_last(pyg_statement_list_statements(body)) : NULL;
    return last && zot_id(last) == SUIF_SCOPE ? last_statement(suif_scope_body(last)) : last;
}

const char *suif_why_no_counter(const zot_object *loop, suif_counter *counter)
{
    const zot_object *test = NULL, *start = NULL;
    zot_object *update = NULL;
    *counter = (suif_counter){0};
    switch (zot_id(loop)) {
    case SUIF_FOR:
    case SUIF_F_GENERAL_DO:
        *counter = (suif_counter){.index = suif_for_index(loop),
                                  .lower = suif_for_lower(loop),
                                  .upper = suif_for_upper(loop),
                                  .comparison = suif_for_comparison(loop),
                                  .step = suif_for_step(loop)};
        return is_countable(pyg_symbol_type(counter->index)) ? NULL : "its index is not an integer";
    case SUIF_C_FOR:
        start = suif_c_for_start(loop);
        test = suif_c_for_condition(loop);
        update = suif_c_for_step(loop);
        break;
    case SUIF_WHILE:
        test = suif_while_condition(loop);
        update = suif_only_instruction(last_statement(suif_loop_body(loop)));
        break;
    case SUIF_DO_WHILE: return "its test comes after its body";
    default: return "its class is unknown";
    }
    if (!update || !match_update(update, counter))
        return "it does not end by adding to one integer or pointer variable";
    if (!test || !match_test(test, counter))
        return "its condition does not compare its index with a limit";
    counter->lower = first_value(start, counter->index);
    return NULL;
}
