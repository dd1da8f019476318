/* What must be constant: integers that the reader needs, and initializers of static storage. */
#include "expressions.h"

#include <zot/walk.h>

bool cr_integer_constant(cr_reader *r, const zot_object *operand, const char *what, sty_position at,
                         sty_int *value)
{
    sty_int found;
    if (!operand)
        return false;
    if (!cr_type_of(operand) || !cr_is(operand, CR_IS_INTEGER) ||
        !suif_evaluate_integer(operand, &found))
        return cr_error(r, at, "%s must be an integer constant", what);
    *value = found;
    return true;
}

bool cr_fits(sty_int value, const zot_object *type)
{
    type = suif_bare_type(type);
    if (!suif_is_integer_type(type))
        return sty_int_fits(value, 1, false);
    int64_t bits = pyg_data_type_bit_size(type);
    return bits > 0 && sty_int_fits(value, (unsigned)bits, suif_integer_type_is_signed(type));
}

bool cr_is_plain_number(const zot_object *operand)
{
    return zot_class_of(operand) == &suif_constant_class && !suif_constant_spelling(operand);
}

/* Whether a pointer takes part, as it may not in an integer constant expression. */
static bool involves_pointer(const zot_object *operand)
{
    if (cr_is(operand, CR_IS_POINTER))
        return true;
    if (suif_c_is_expression_query(operand) || suif_c_is_builtin(operand))
        return false;
    ZOT_EACH_CHILD (child, operand)
        if (pyg_is_instruction(child) && involves_pointer(child))
            return true;
    return false;
}

bool cr_is_null_pointer(const zot_object *operand)
{
    sty_int value;
    if (suif_is_convert(operand) && cr_is(operand, CR_IS_POINTER)) {
        const zot_object *target = suif_type_element(cr_type_of(operand));
        if (cr_category_of(target) != CR_IS_VOID || suif_qualifiers(target))
            return false;
        operand = suif_unary_operand(operand);
    }
    return cr_is(operand, CR_IS_INTEGER) && suif_evaluate_integer(operand, &value) &&
           sty_int_equal(value, sty_int_small(0)) && !involves_pointer(operand);
}

static bool has_static_address(const zot_object *symbol)
{
    if (!pyg_is_variable(symbol))
        return true;
    return !pyg_variable_is_thread_local(symbol) &&
           (pyg_variable_definition(symbol) || pyg_is_global_table(zot_owner(symbol)));
}

static bool is_static_place(cr_reader *r, const zot_object *place)
{
    place = cr_chosen(place);
    switch (zot_id(place)) {
    case SUIF_LOAD_VARIABLE: return has_static_address(suif_load_variable_symbol(place));
    case SUIF_LOAD: return cr_is_static_value(r, suif_load_address(place));
    case SUIF_C_MEMBER:
        return suif_c_member_is_arrow(place) ? cr_is_static_value(r, suif_c_member_base(place))
                                             : is_static_place(r, suif_c_member_base(place));
    case SUIF_C_SUBSCRIPT:
        return cr_is_static_value(r, suif_c_subscript_base(place)) &&
               cr_is_static_value(r, suif_c_subscript_index(place));
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART: return is_static_place(r, suif_unary_operand(place));
    case SUIF_C_COMPOUND_LITERAL: return !r->scope->function;
    default: return suif_c_is_string(place) || suif_c_is_function_designator(place);
    }
}

/* gcc folds what is read from constant storage, and from strings. */
static bool is_foldable_read(cr_reader *r, const zot_object *place)
{
    unsigned qualifiers = suif_qualifiers(cr_type_of(place));
    if (qualifiers & SUIF_VOLATILE)
        return false;
    if (suif_is_load_variable(place))
        return qualifiers & SUIF_CONST;
    bool is_character = !suif_c_is_member(place) && zot_walk_first(place, &suif_c_string_class);
    return ((qualifiers & SUIF_CONST) || is_character) && is_static_place(r, place);
}

static bool calls_builtin(cr_reader *r, const zot_object *call)
{
    const zot_object *callee = suif_call_callee(call);
    if (!suif_is_load_address(callee))
        return false;
    const char *name = pyg_sto_name(suif_load_address_symbol(callee));
    return cr_is_builtin_name(name) || cr_builtin_prototype(r, name, true);
}

/* Only what a constant condition picks has to be constant. */
static bool is_static_choice(cr_reader *r, const zot_object *choice)
{
    sty_int value;
    const zot_object *condition = suif_sc_select_condition(choice);
    bool is_known = suif_evaluate_integer(condition, &value);
    bool holds = is_known && !sty_int_equal(value, sty_int_small(0));
    return (is_known || cr_is_static_value(r, condition)) &&
           ((is_known && !holds) || cr_is_static_value(r, suif_sc_select_if_true(choice))) &&
           (holds || cr_is_static_value(r, suif_sc_select_if_false(choice)));
}

bool cr_is_static_value(cr_reader *r, const zot_object *operand)
{
    sty_int value;
    operand = cr_chosen(operand);
    switch (zot_id(operand)) {
    case SUIF_LOAD_ADDRESS: return has_static_address(suif_load_address_symbol(operand));
    case SUIF_C_ADDRESS_OF: return is_static_place(r, suif_c_address_of_operand(operand));
    case SUIF_C_DECAY: return is_static_place(r, suif_c_decay_operand(operand));
    case SUIF_LOAD_VARIABLE:
    case SUIF_LOAD:
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT: return is_foldable_read(r, operand);
    case SUIF_SC_SELECT: return is_static_choice(r, operand);
    case SUIF_C_EXPRESSION_QUERY:
    case SUIF_SIZE_OF: return suif_evaluate_integer(operand, &value);
    case SUIF_C_BUILTIN: return true;
    case SUIF_C_ASSIGN:
    case SUIF_C_COMPOUND_ASSIGN:
    case SUIF_C_INCREMENT:
    case SUIF_C_COMMA:
    case SUIF_C_STATEMENT_EXPRESSION: return false;
    case SUIF_CALL:
        if (!calls_builtin(r, operand))
            return false;
    }
    ZOT_EACH_CHILD (child, operand)
        if (!cr_is_static_value(r, child))
            return suif_is_short_circuit(operand) && suif_evaluate_integer(operand, &value);
    return true;
}
