/* Instructions as expressions: their destinations, the casts that they need, and the switch on
 * their class. */
#include "expressions.h"
#include "declarations.h"
#include "names.h"
#include "standard.h"
#include "statements.h"
#include "text.h"

void cp_print_cast_prefix(cp_printer *p, const zot_object *type)
{
    cp_char(p, '(');
    cp_print_type(p, type);
    cp_need_complete(p, type);
    cp_char(p, ')');
}

void cp_print_cast(cp_printer *p, const zot_object *type, const zot_object *e, cp_context context)
{
    cp_open(p, context, CP_CAST);
    cp_print_cast_prefix(p, type);
    cp_print_expression(p, suif_type_is_arithmetic(type) ? cp_as_promoted(p, e) : e,
                        CP_BELOW(CP_CAST));
    cp_close(p, context, CP_CAST);
}

/* A cast to a vector keeps the bits. Only arithmetic puts a number in every element, and taking
 * zero away changes none, not even -0.0. */
static void print_spread(cp_printer *p, const zot_object *type, const zot_object *number,
                         cp_context context)
{
    cp_open(p, context, CP_CAST);
    cp_char(p, '(');
    cp_print_cast(p, suif_c_vector_type_element(suif_bare_type(type)), number, CP_BELOW(CP_CAST));
    cp_put(p, " - ");
    cp_print_cast_prefix(p, type);
    cp_put(p, "{0})");
    cp_close(p, context, CP_CAST);
}

static void print_conversion(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *type = pyg_instruction_type(e), *operand = suif_unary_operand(e);
    /* A wide boolean is an integer in C, and its wrapping is the whole conversion. */
    if (cp_is_array(type) || (suif_is_boolean_type(suif_bare_type(type)) && cp_is_odd(type)))
        cp_print_expression(p, operand, context);
    else if (cp_is_spread(e))
        print_spread(p, type, operand, context);
    else
        cp_print_cast(p, type, operand, context);
}

static void print_type_query(cp_printer *p, const zot_object *e, cp_context context)
{
    cp_open(p, context, CP_UNARY);
    cp_put(p, zot_id(e) == SUIF_SIZE_OF ? "sizeof" : "_Alignof");
    cp_print_cast_prefix(p, suif_type_query_subject(e));
    cp_close(p, context, CP_UNARY);
}

static void print_expression_query(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *operand = suif_c_expression_query_operand(e);
    bool is_size = suif_c_expression_query_query(e) == SUIF_C_EXPRESSION_QUERY_QUERY_SIZE;
    cp_open(p, context, CP_UNARY);
    cp_put(p, is_size ? "sizeof(" : "__alignof__(");
    cp_print_unevaluated(p, operand);
    cp_need_complete(p, pyg_instruction_type(operand));
    cp_char(p, ')');
    cp_close(p, context, CP_UNARY);
}

static void print_generic(cp_printer *p, const zot_object *e)
{
    const zot_object *control = suif_c_generic_control(e);
    cp_put(p, "_Generic(");
    cp_print_expression(p, control, CP_ARGUMENT);
    ZOT_EACH_IN_LIST (association, suif_c_generic_associations(e)) {
        const zot_object *type = suif_c_association_type(association);
        cp_put(p, type ? ", " : ", default");
        if (type)
            cp_print_type(p, type);
        cp_need_complete(p, type);
        cp_put(p, ": ");
        cp_print_expression(p, suif_c_association_value(association), CP_ARGUMENT);
    }
    cp_char(p, ')');
}

static void print_compound_literal(cp_printer *p, const zot_object *e)
{
    const zot_object *type = pyg_instruction_type(e), *written = suif_c_compound_literal_written(e);
    const zot_object *value = suif_c_compound_literal_initializer(e);
    bool agrees = written && suif_c_compatible(written, type) && cp_completes(value, written, type);
    cp_print_cast_prefix(p, agrees ? written : type);
    cp_print_braced(p, value);
}

static void print_statement_expression(cp_printer *p, const zot_object *e)
{
    bool was_in_prototype = p->in_prototype;
    if (zot_id(suif_c_statement_expression_block(e)) != SUIF_SCOPE)
        cp_refuse_class(p, suif_c_statement_expression_block(e));
    p->in_prototype = false;
    cp_exits outer = cp_swap_exits(p, NULL, NULL);
    cp_char(p, '(');
    cp_print_scope(p, suif_c_statement_expression_block(e));
    p->exits = outer;
    cp_char(p, ')');
    p->in_prototype = was_in_prototype;
}

static void print_comma(cp_printer *p, const zot_object *e, cp_context context)
{
    cp_open(p, context, CP_COMMA);
    cp_print_expression(p, cp_as_discarded(suif_c_comma_left(e)), CP_ANYTHING);
    cp_put(p, ", ");
    cp_print_expression(p, suif_c_comma_right(e), CP_ARGUMENT);
    cp_close(p, context, CP_COMMA);
}

static void print_address_of(cp_printer *p, const zot_object *e, cp_context context)
{
    cp_open(p, context, CP_UNARY);
    cp_print_prefix(p, "&");
    cp_print_uncast(p, suif_c_address_of_operand(e), CP_BELOW(CP_CAST));
    cp_close(p, context, CP_UNARY);
}

/* A name in quotes is for the assembler, and needs no declaration. */
static void print_symbol_name(cp_printer *p, const zot_object *e)
{
    const zot_object *symbol = suif_c_symbol_name_symbol(e);
    if (suif_c_symbol_name_is_quoted(e))
        cp_print_quoted(p, cp_entity_of(p, symbol)->name);
    else
        cp_put(p, cp_use(p, symbol));
}

static void print_c_operation(cp_printer *p, const zot_object *e, cp_context context)
{
    switch (zot_id(e)) {
    case SUIF_C_ASSIGN: cp_print_assignment(p, e, context); break;
    case SUIF_C_COMPOUND_ASSIGN: cp_print_compound_assignment(p, e, context); break;
    case SUIF_C_INCREMENT: cp_print_increment(p, e, context); break;
    case SUIF_C_COMMA: print_comma(p, e, context); break;
    case SUIF_C_OR_ELSE:
        cp_print_conditional(p, e, suif_c_or_else_left(e), NULL, suif_c_or_else_right(e), context);
        break;
    case SUIF_C_PLUS: cp_print_unary(p, e, context); break;
    case SUIF_C_MEMBER: cp_print_member(p, e); break;
    case SUIF_C_SUBSCRIPT: cp_print_subscript(p, e); break;
    case SUIF_C_ADDRESS_OF: print_address_of(p, e, context); break;
    case SUIF_C_DECAY: cp_print_expression(p, suif_c_decay_operand(e), context); break;
    case SUIF_C_FUNCTION_DESIGNATOR:
        cp_put(p, cp_use(p, suif_c_function_designator_symbol(e)));
        break;
    case SUIF_C_STRING: cp_print_string(p, e); break;
    case SUIF_C_COMPOUND_LITERAL: print_compound_literal(p, e); break;
    case SUIF_C_STATEMENT_EXPRESSION: print_statement_expression(p, e); break;
    case SUIF_C_EXPRESSION_QUERY: print_expression_query(p, e, context); break;
    case SUIF_C_GENERIC: print_generic(p, e); break;
    case SUIF_C_OFFSETOF: cp_print_offsetof(p, e); break;
    case SUIF_C_BUILTIN: cp_print_builtin(p, e); break;
    case SUIF_C_TYPE_ARGUMENT: cp_print_type(p, pyg_instruction_type(e)); break;
    case SUIF_C_WORD: cp_put(p, suif_c_word_text(e)); break;
    case SUIF_C_SYMBOL_NAME: print_symbol_name(p, e); break;
    default: cp_spell_expression(p, e);
    }
}

static void print_operation(cp_printer *p, const zot_object *e, cp_context context)
{
    if (cp_has_enough(p))
        return;
    switch (zot_id(e)) {
    case SUIF_CONSTANT: cp_print_constant_instruction(p, e, false, context); break;
    case SUIF_LOAD_VARIABLE:
        cp_put(p, cp_use_storage(p, suif_load_variable_symbol(e), pyg_instruction_type(e)));
        break;
    case SUIF_ADD:
    case SUIF_SUBTRACT:
    case SUIF_MULTIPLY:
    case SUIF_DIVIDE:
    case SUIF_REMAINDER:
    case SUIF_BITWISE_AND:
    case SUIF_BITWISE_OR:
    case SUIF_BITWISE_XOR:
    case SUIF_LEFT_SHIFT:
    case SUIF_RIGHT_SHIFT:
    case SUIF_EQUAL:
    case SUIF_NOT_EQUAL:
    case SUIF_LESS:
    case SUIF_LESS_EQUAL:
    case SUIF_GREATER:
    case SUIF_GREATER_EQUAL: cp_print_binary(p, e, context); break;
    case SUIF_NEGATE:
    case SUIF_BITWISE_NOT:
    case SUIF_LOGICAL_NOT:
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART: cp_print_unary(p, e, context); break;
    case SUIF_CONVERT: print_conversion(p, e, context); break;
    case SUIF_SC_AND:
    case SUIF_SC_OR:
        cp_print_logical(p, zot_id(e) == SUIF_SC_OR, suif_short_circuit_left(e),
                         suif_short_circuit_right(e), context);
        break;
    case SUIF_SC_SELECT:
        cp_print_conditional(p, e, suif_sc_select_condition(e), suif_sc_select_if_true(e),
                             suif_sc_select_if_false(e), context);
        break;
    case SUIF_COPY: cp_print_expression(p, suif_copy_operand(e), context); break;
    case SUIF_LOAD: cp_print_pointee(p, suif_load_address(e), context); break;
    case SUIF_STORE: cp_print_assignment(p, e, context); break;
    case SUIF_LOAD_ADDRESS:
    case SUIF_FIELD_ACCESS:
    case SUIF_ARRAY_REFERENCE: cp_print_address(p, e, context); break;
    case SUIF_SIZE_OF:
    case SUIF_ALIGNMENT_OF: print_type_query(p, e, context); break;
    case SUIF_OFFSET_OF: cp_print_offsetof(p, e); break;
    case SUIF_CALL: cp_print_call(p, e); break;
    case SUIF_VA_START:
    case SUIF_VA_ARG:
    case SUIF_VA_COPY:
    case SUIF_VA_END: cp_print_varargs(p, e); break;
    case SUIF_LOGICAL_AND:
    case SUIF_LOGICAL_OR:
    case SUIF_MINIMUM:
    case SUIF_MAXIMUM:
    case SUIF_ABSOLUTE_VALUE:
    case SUIF_REINTERPRET:
    case SUIF_SELECT:
    case SUIF_SELECT_FIELDS:
    case SUIF_SET_FIELDS:
    case SUIF_EXTRACT_ELEMENTS:
    case SUIF_SET_ELEMENTS: cp_print_spelt_out(p, e, context); break;
    default: print_c_operation(p, e, context);
    }
}

static void print_with_cast(cp_printer *p, const zot_object *e, const zot_object *cast,
                            cp_context context)
{
    bool wraps = cp_needs_wrapping(p, e);
    if (!cast && !wraps) {
        print_operation(p, e, context);
        return;
    }
    cp_open(p, context, CP_CAST);
    if (wraps)
        cp_open_wrapping(p, pyg_instruction_type(e));
    else
        cp_print_cast_prefix(p, cast);
    print_operation(p, e, CP_BELOW(CP_CAST));
    if (wraps)
        cp_close_wrapping(p, pyg_instruction_type(e));
    cp_close(p, context, CP_CAST);
}

void cp_print_result(cp_printer *p, const zot_object *e, const zot_object *type, cp_context context)
{
    bool is_converted = cp_same_value_type(type, pyg_instruction_type(e));
    if (is_converted && zot_id(e) == SUIF_CONSTANT)
        cp_print_constant_instruction(p, e, true, context);
    else if (zot_id(e) == SUIF_COPY)
        cp_print_assigned(p, suif_copy_operand(e), type, context);
    else if (is_converted && !suif_is_pointer_type(suif_bare_type(type)))
        print_with_cast(p, e, NULL, context);
    else
        print_with_cast(p, e, cp_missing_cast(p, e), context);
}

/* Any two pointer types pass for each other in the IR, but not in C. */
static cp_context print_pointer_cast(cp_printer *p, const zot_object *e, const zot_object *type,
                                     cp_context context)
{
    if (!cp_pointers_differ(pyg_instruction_type(e), type))
        return context;
    cp_print_cast_prefix(p, type);
    return CP_BELOW(CP_CAST);
}

static void print_delivery(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *type = pyg_instruction_type(e), *last = NULL;
    if (p->as_written && pyg_is_instruction(zot_owner(e)))
        cp_decide(p, CP_STRICT, p->as_written);
    cp_open(p, context, CP_ASSIGNMENT);
    for (size_t i = 0; i < pyg_instruction_destinations_count(e); i++) {
        last = pyg_instruction_destinations_at(e, i);
        cp_put(p, cp_use_destination(p, last, type));
        cp_put(p, " = ");
    }
    type = pyg_is_register(last) ? type : pyg_symbol_type(last);
    cp_print_result(p, e, type,
                    zot_id(e) == SUIF_COPY ? CP_ARGUMENT
                                           : print_pointer_cast(p, e, type, CP_ARGUMENT));
    cp_close(p, context, CP_ASSIGNMENT);
}

/* Prints the comments, and all of an instruction that is more than its operation. False if it is
 * not. */
static bool print_unusual(cp_printer *p, const zot_object *e, cp_context context)
{
    if (cp_held(p, e)) {
        cp_put(p, cp_held(p, e));
        return true;
    }
    cp_mark_operand(p, e);
    if (pyg_azot_annotes(e))
        cp_defer_comments(p, e);
    if (cp_takes_steps(p, e))
        cp_print_in_steps(p, e);
    else if (pyg_instruction_destinations_count(e) > 0)
        print_delivery(p, e, context);
    else
        return false;
    return true;
}

void cp_print_expression(cp_printer *p, const zot_object *e, cp_context context)
{
    if (!print_unusual(p, e, context))
        print_with_cast(p, e, cp_missing_cast(p, e), context);
}

void cp_print_uncast(cp_printer *p, const zot_object *e, cp_context context)
{
    if (!print_unusual(p, e, context))
        print_operation(p, e, context);
}

void cp_print_assigned(cp_printer *p, const zot_object *e, const zot_object *type,
                       cp_context context)
{
    /* The bounds in the type of a callee's parameter cannot be written here. */
    if (cp_pointers_differ(pyg_instruction_type(e), type) &&
        !suif_type_is_variably_modified(type)) {
        cp_print_cast(p, type, e, context);
        return;
    }
    e = cp_as_assigned(p, e, type);
    if (!print_unusual(p, e, context))
        cp_print_result(p, e, type, context);
}

void cp_print_unevaluated(cp_printer *p, const zot_object *e)
{
    zot_object *type = pyg_instruction_type(e);
    bool is_widened = ((zot_id(e) == SUIF_CONSTANT && !suif_constant_spelling(e) &&
                        !suif_c_is_enumerator_constant(e)) ||
                       cp_gives_truth_value(e)) &&
                      suif_type_is_integral(type) &&
                      !cp_same_value_type(type, suif_c_promote(p->file_set, type));
    bool is_decayed =
        zot_id(e) == SUIF_C_DECAY ||
        (zot_id(e) == SUIF_LOAD_ADDRESS && pyg_is_procedure_symbol(suif_load_address_symbol(e)));
    if (is_widened || is_decayed)
        cp_print_cast(p, type, e, CP_ANYTHING);
    else
        cp_print_expression(p, e, CP_ANYTHING);
}

void cp_print_as_written(cp_printer *p, const zot_object *written, sty_int value)
{
    sty_int actual = {0};
    if (written && suif_evaluate_integer(written, &actual) && sty_int_equal(actual, value))
        cp_print_expression(p, cp_as_number(written), CP_BELOW(CP_CONDITIONAL));
    else
        cp_print_number(p, value, CP_BELOW(CP_CONDITIONAL));
}
