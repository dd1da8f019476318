/* Expressions: the switch on their class, and the operations that keep their shape.
 *
 *     x = f(i++) + 1      tmp = i;  i = tmp + 1;  tmp_1 = f(tmp);  x = tmp_1 + 1
 */
#include "lowering.h"

static bool is_observed(const zot_object *type)
{
    return type && (suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC));
}

bool lc_is_effect(const zot_object *root)
{
    if (pyg_instruction_destinations_count(root))
        return true;
    switch (zot_id(root)) {
    case SUIF_LOAD_VARIABLE: return is_observed(pyg_symbol_type(suif_load_variable_symbol(root)));
    case SUIF_LOAD: return is_observed(suif_type_element(lc_type(suif_load_address(root))));
    case SUIF_CALL:
    case SUIF_C_BUILTIN: return !lc_is_argument_pack(root);
    case 0:
    case SUIF_STORE:
    case SUIF_VA_START:
    case SUIF_VA_ARG:
    case SUIF_VA_COPY:
    case SUIF_VA_END: return true;
    default: return !lc_type(root);
    }
}

zot_object *lc_root_to_value(lc_state *l, zot_object *root)
{
    if (!root || l->is_static || !lc_is_effect(root))
        return root;
    zot_object *type = lc_type(root);
    if (lc_is_void(type)) {
        lc_emit(l, root);
        return NULL;
    }
    if (!pyg_instruction_destinations_count(root))
        return lc_freeze(l, root);
    zot_object *first = pyg_instruction_destinations_at(root, 0);
    lc_emit(l, root);
    return lc_freeze(l, suif_new_load_variable(l->context, type, first));
}

/* Most operands are such, and need not leave their owner. */
static bool is_finished(const zot_object *operand)
{
    if (zot_class_of(operand) == &suif_constant_class)
        return !pyg_instruction_destinations_count(operand);
    if (zot_id(operand) == SUIF_LOAD_VARIABLE)
        return !pyg_instruction_destinations_count(operand) && !suif_qualifiers(lc_type(operand)) &&
               lc_type(operand) == pyg_symbol_type(suif_load_variable_symbol(operand));
    return !pyg_is_instruction(operand) || suif_c_is_type_argument(operand) ||
           suif_c_is_word(operand);
}

zot_object *lc_operands(lc_state *l, zot_object *instruction)
{
    for (zot_object *operand = zot_first_child(instruction), *next; operand; operand = next) {
        next = zot_next_sibling(operand);
        if (!is_finished(operand))
            lc_lower_child(l, operand, lc_value);
    }
    return instruction;
}

static zot_object *choice_of(const zot_object *expression)
{
    if (zot_id(expression) == SUIF_C_GENERIC)
        ZOT_EACH_IN_LIST (association, suif_c_generic_associations(expression))
            if (suif_c_association_is_chosen(association))
                return suif_c_association_value(association);
    if (zot_id(expression) != SUIF_C_BUILTIN ||
        strcmp(suif_c_builtin_name(expression), "__builtin_choose_expr") != 0 ||
        suif_c_builtin_arguments_count(expression) != 3)
        return NULL;
    const zot_object *condition = suif_c_builtin_arguments(expression);
    sty_int value;
    if (!suif_evaluate_integer(condition, &value))
        return NULL;
    return value.word ? zot_next(condition) : zot_last(condition);
}

zot_object *lc_chosen(lc_state *l, zot_object *expression)
{
    for (zot_object *choice; (choice = choice_of(expression)); expression = choice) {
        zot_detach(choice);
        lc_drop(l, expression);
    }
    return expression;
}

static zot_object *convert_to_union(lc_state *l, zot_object *cast, zot_object *field)
{
    zot_object *value = lc_value(l, zot_detach(suif_unary_operand(cast)));
    zot_object *whole = lc_temporary(l, lc_type(cast));
    lc_write(l, lc_member(l, lc_place_of(l, whole), field),
             lc_convert(pyg_symbol_type(field), value));
    return lc_succeed(l, cast, suif_make_read(whole));
}

static zot_object *lower(lc_state *l, zot_object *e, bool is_used);

static zot_object *pass_through(lc_state *l, zot_object *e, zot_object *operand, bool is_used)
{
    return lc_succeed(l, e, lower(l, zot_detach(operand), is_used));
}

static zot_object *lower_convert(lc_state *l, zot_object *cast)
{
    zot_object *type = suif_bare_type(lc_type(cast)), *operand = suif_unary_operand(cast);
    if (pyg_is_void_type(type)) {
        lc_discard(l, zot_detach(operand));
        return lc_succeed(l, cast, NULL);
    }
    if (suif_is_group_type(type)) {
        if (suif_bare_type(lc_type(operand)) == type)
            return pass_through(l, cast, operand, true);
        zot_object *field = lc_union_member(type, lc_type(operand));
        if (field)
            return convert_to_union(l, cast, field);
    }
    if (!suif_convert_is_implicit(cast))
        lc_save_bounds(l, lc_type(cast));
    return lc_operands(l, cast);
}

/* Void, a function or an array is not read. */
static zot_object *lower_lvalue(lc_state *l, zot_object *e, bool is_used)
{
    zot_object *place = lc_place(l, e);
    const zot_object *type = suif_bare_type(lc_type(place));
    if (pyg_is_data_type(type) && !(l->has_variable_arrays && suif_type_has_variable_size(type)) &&
        (is_used || (!suif_is_array_type(type) && suif_type_is_complete(type))))
        return lc_read(place);
    zot_discard(place);
    return NULL;
}

static zot_object *lower_constant(lc_state *l, zot_object *e)
{
    if (!suif_c_is_enumerator_constant(e))
        return e;
    return lc_succeed(l, e, lc_constant(lc_type(e), suif_constant_value(e)));
}

static zot_object *lower_address_of(lc_state *l, zot_object *e)
{
    zot_object *place = lc_place(l, zot_detach(suif_c_address_of_operand(e)));
    return lc_succeed(l, e, lc_convert(lc_type(e), lc_address(l, place)));
}

static zot_object *lower_operation(lc_state *l, zot_object *e, bool is_used)
{
    switch (zot_id(e)) {
    case 0: return lc_within(l, e);
    case SUIF_CONSTANT: return lower_constant(l, e);
    case SUIF_LOAD_VARIABLE:
    case SUIF_LOAD:
    case SUIF_C_MEMBER:
    case SUIF_C_SUBSCRIPT:
    case SUIF_C_STRING:
    case SUIF_C_COMPOUND_LITERAL:
    case SUIF_C_FUNCTION_DESIGNATOR: return lower_lvalue(l, e, is_used);
    case SUIF_C_ADDRESS_OF: return lower_address_of(l, e);
    case SUIF_C_DECAY: return lc_decay(l, e);
    case SUIF_CONVERT: return lower_convert(l, e);
    case SUIF_ADD:
    case SUIF_SUBTRACT: return lc_scale(l, lc_operands(l, e));
    case SUIF_C_PLUS: return pass_through(l, e, suif_unary_operand(e), is_used);
    case SUIF_C_COMMA:
        lc_discard(l, zot_detach(suif_c_comma_left(e)));
        return pass_through(l, e, suif_c_comma_right(e), is_used);
    case SUIF_C_ASSIGN: return lc_assignment(l, e, is_used);
    case SUIF_C_COMPOUND_ASSIGN: return lc_compound_assignment(l, e, is_used);
    case SUIF_C_INCREMENT: return lc_increment(l, e, is_used);
    case SUIF_SC_AND:
    case SUIF_SC_OR: return lc_short_circuit(l, e, is_used);
    case SUIF_SC_SELECT: return lc_select(l, e, is_used);
    case SUIF_C_OR_ELSE: return lc_or_else(l, e, is_used);
    case SUIF_C_STATEMENT_EXPRESSION: return lc_statement_expression(l, e, is_used);
    case SUIF_SIZE_OF:
    case SUIF_ALIGNMENT_OF:
    case SUIF_C_EXPRESSION_QUERY: return lc_query(l, e);
    case SUIF_C_OFFSETOF: return lc_offsetof(l, e);
    case SUIF_C_BUILTIN: return lc_builtin(l, e);
    case SUIF_CALL: return lc_call(l, e);
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART:
        if (is_observed(lc_type(e)) && lc_is_lvalue(e))
            return lower_lvalue(l, e, is_used);
        pyg_instruction_set_type(e, suif_unqualified(lc_type(e)));
        return lc_operands(l, e);
    default: return lc_operands(l, e);
    }
}

/* A pass may have given destinations to an expression of C. */
static zot_object *lower_delivery(lc_state *l, zot_object *e)
{
    zot_objects destinations = {0};
    for (size_t count = pyg_instruction_destinations_count(e); count > 0; count--) {
        STY_PUSH(&destinations, pyg_instruction_destinations_at(e, count - 1));
        zot_remove(e, PYG_INSTRUCTION_DESTINATIONS_FIELD, count - 1);
    }
    zot_object *root = lower(l, e, true);
    if (root && pyg_instruction_destinations_count(root))
        root = lc_root_to_value(l, root);
    while (root && destinations.count)
        pyg_instruction_append_destinations(root, STY_POP(&destinations));
    STY_RELEASE(&destinations);
    return root;
}

static zot_object *lower(lc_state *l, zot_object *e, bool is_used)
{
    if (pyg_instruction_destinations_count(e))
        return lower_delivery(l, e);
    return lower_operation(l, lc_chosen(l, e), is_used);
}

zot_object *lc_root(lc_state *l, zot_object *expression)
{
    return lower(l, expression, true);
}

zot_object *lc_value(lc_state *l, zot_object *expression)
{
    return lc_root_to_value(l, lower(l, expression, true));
}

void lc_discard(lc_state *l, zot_object *expression)
{
    zot_object *root = lower(l, expression, false);
    if (root && lc_is_effect(root))
        lc_emit(l, root);
    else if (root)
        lc_succeed(l, root, NULL);
}
