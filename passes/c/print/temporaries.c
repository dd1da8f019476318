/* The operations of Standard SUIF that have no operator in C. Where an operand would be evaluated
 * twice, or not at all, and that could show, it goes into a temporary in a statement expression:
 *
 *     minimum(a, f())    ({ int left_1 = a; int right_1 = f(); left_1 < right_1 ? ...; })
 */
#include "printer.h"

#include <zot/walk.h>

enum { MAX_REPEATED = 8 }; /* instructions */

static bool may_be_repeated(const zot_object *e)
{
    const zot_object *type = pyg_instruction_type(e);
    if (pyg_instruction_destinations_count(e) > 0 ||
        (type && (suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC))))
        return false;
    switch (zot_id(e)) {
    case SUIF_LOAD_VARIABLE: type = pyg_symbol_type(suif_load_variable_symbol(e)); break;
    case SUIF_LOAD: type = suif_type_element(pyg_instruction_type(suif_load_address(e))); break;
    case 0:
    case SUIF_MINIMUM:
    case SUIF_MAXIMUM:
    case SUIF_ABSOLUTE_VALUE: return false;
    default: return zot_class_has_property(zot_class_of(e), "no_side_effects");
    }
    return !type || !(suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC));
}

bool cp_is_repeatable(const zot_object *e)
{
    unsigned count = 0;
    ZOT_EACH (part, e, &pyg_instruction_class)
        if (++count > MAX_REPEATED || !may_be_repeated(part))
            return false;
    return true;
}

/* Leaves the line open after the name. */
static const char *start_temporary(cp_printer *p, const zot_object *e, const char *stem)
{
    const zot_object *type = suif_unqualified(pyg_instruction_type(e));
    const char *name = cp_fresh_name(p, stem);
    if (suif_is_array_type(suif_bare_type(type)))
        cp_refuse(p, e, "C cannot copy an array");
    cp_start_line(p);
    cp_print_typed(p, type, name);
    cp_need_complete(p, type);
    return name;
}

const char *cp_print_temporary(cp_printer *p, const zot_object *e, const char *stem)
{
    const char *name = start_temporary(p, e, stem);
    cp_put(p, " = ");
    cp_print_assigned(p, e, pyg_instruction_type(e), CP_ARGUMENT);
    cp_end_statement(p);
    return name;
}

const char *cp_print_undelivered(cp_printer *p, const zot_object *e)
{
    const char *name = start_temporary(p, e, "value");
    cp_put(p, " = ");
    cp_print_result(p, e, pyg_instruction_type(e), CP_ARGUMENT);
    cp_end_statement(p);
    return name;
}

static void open_expression_block(cp_printer *p, const zot_object *e)
{
    if (!p->scope->function)
        cp_refuse(p, e, "it needs temporaries, and is outside any procedure");
    cp_char(p, '(');
    cp_open_block(p, NULL);
}

/* Ends the last statement too. */
static void close_expression_block(cp_printer *p)
{
    cp_end_statement(p);
    cp_close_block(p);
    cp_char(p, ')');
}

static void print_extreme(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *left = suif_binary_left(e), *right = suif_binary_right(e);
    const char *comparison = zot_id(e) == SUIF_MINIMUM ? " < " : " > ";
    if (cp_is_repeatable(left) && cp_is_repeatable(right)) {
        cp_open(p, context, CP_CONDITIONAL);
        cp_print_expression(p, left, CP_BELOW(CP_SHIFT) | CP_AT(CP_NOT));
        cp_put(p, comparison);
        cp_print_expression(p, right, CP_BELOW(CP_SHIFT));
        cp_put(p, " ? ");
        cp_print_expression(p, left, CP_BELOW(CP_CONDITIONAL));
        cp_put(p, " : ");
        cp_print_expression(p, right, CP_BELOW(CP_CONDITIONAL));
        cp_close(p, context, CP_CONDITIONAL);
        return;
    }
    open_expression_block(p, e);
    const char *a = cp_print_temporary(p, left, "left"), *b = cp_print_temporary(p, right, "right");
    cp_start_line(p);
    sty_print(p->out, "%s%s%s ? %s : %s", a, comparison, b, a, b);
    close_expression_block(p);
}

static void print_select(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *if_true = suif_select_if_true(e), *if_false = suif_select_if_false(e);
    if (cp_is_repeatable(if_true) && cp_is_repeatable(if_false)) {
        cp_print_conditional(p, e, suif_select_condition(e), if_true, if_false, context);
        return;
    }
    open_expression_block(p, e);
    const char *condition = cp_print_temporary(p, suif_select_condition(e), "condition");
    const char *a = cp_print_temporary(p, if_true, "if_true");
    const char *b = cp_print_temporary(p, if_false, "if_false");
    cp_start_line(p);
    sty_print(p->out, "%s ? %s : %s", condition, a, b);
    close_expression_block(p);
}

static void print_strict_logical(cp_printer *p, const zot_object *e, cp_context context)
{
    bool is_or = zot_id(e) == SUIF_LOGICAL_OR;
    if (cp_is_repeatable(suif_binary_right(e))) {
        cp_print_logical(p, is_or, suif_binary_left(e), suif_binary_right(e), context);
        return;
    }
    open_expression_block(p, e);
    const char *a = cp_print_temporary(p, suif_binary_left(e), "left");
    const char *b = cp_print_temporary(p, suif_binary_right(e), "right");
    cp_start_line(p);
    sty_print(p->out, "%s %s %s", a, is_or ? "||" : "&&", b);
    close_expression_block(p);
}

static void print_absolute_value(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *operand = suif_unary_operand(e);
    const zot_object *type = suif_bare_type(pyg_instruction_type(operand));
    if (!suif_type_is_integral(type)) {
        bool is_complex = suif_is_complex_type(type);
        cp_put(p, is_complex ? "__builtin_cabs" : "__builtin_fabs");
        cp_put(p, cp_builtin_suffix(p, is_complex ? suif_type_element(type) : type, e));
        cp_char(p, '(');
        cp_print_assigned(p, operand, type, CP_ARGUMENT);
        cp_char(p, ')');
    } else if (!suif_type_is_signed(type)) {
        cp_print_expression(p, operand, context);
    } else {
        open_expression_block(p, e);
        const char *name = cp_print_temporary(p, operand, "value");
        cp_start_line(p);
        sty_print(p->out, "%s = %s < 0 ? -%s : %s", name, name, name, name);
        close_expression_block(p);
    }
}

static void print_reinterpret(cp_printer *p, const zot_object *e)
{
    open_expression_block(p, e);
    const char *from = cp_print_temporary(p, suif_unary_operand(e), "from");
    const char *to = start_temporary(p, e, "to");
    cp_end_statement(p);
    cp_start_line(p);
    sty_print(p->out, "__builtin_memcpy(&%s, &%s, sizeof(%s))", to, from, to);
    cp_end_statement(p);
    cp_start_line(p);
    cp_put(p, to);
    close_expression_block(p);
}

static void print_index(cp_printer *p, const zot_object *array, const zot_object *index)
{
    const zot_object *type = suif_bare_type(pyg_instruction_type(array));
    if (suif_is_array_type(type) &&
        (suif_array_type_lower_bound(type) != 0 || suif_array_type_lower_expression(type)))
        cp_refuse(p, zot_owner(array), "its array does not start at 0");
    cp_char(p, '[');
    cp_print_expression(p, cp_as_index(p, index), CP_ANYTHING);
    cp_char(p, ']');
}

static void print_extraction(cp_printer *p, const zot_object *e)
{
    bool is_field = zot_id(e) == SUIF_SELECT_FIELDS;
    const zot_object *whole =
        is_field ? suif_select_fields_group(e) : suif_extract_elements_array(e);
    if ((is_field ? suif_select_fields_fields_count(e) : suif_extract_elements_indices_count(e)) !=
        1) {
        cp_refuse(p, e, "it has several results");
        return;
    }
    cp_print_expression(p, whole, CP_BELOW(CP_POSTFIX));
    cp_need_complete(p, pyg_instruction_type(whole));
    if (is_field) {
        cp_char(p, '.');
        cp_put(p, cp_field_name(p, suif_select_fields_fields_at(e, 0)));
    } else {
        print_index(p, whole, suif_extract_elements_indices(e));
    }
}

static void print_update(cp_printer *p, const zot_object *e)
{
    bool is_field = zot_id(e) == SUIF_SET_FIELDS;
    const zot_object *whole = is_field ? suif_set_fields_group(e) : suif_set_elements_array(e);
    const zot_object *value = is_field ? suif_set_fields_values(e) : suif_set_elements_values(e);
    const zot_object *index = is_field ? NULL : suif_set_elements_indices(e);
    open_expression_block(p, e);
    const char *name = cp_print_temporary(p, whole, "value");
    for (size_t i = 0; value && (is_field ? i < suif_set_fields_fields_count(e) : index != NULL);
         i++) {
        cp_start_line(p);
        cp_put(p, name);
        if (is_field) {
            cp_char(p, '.');
            cp_put(p, cp_field_name(p, suif_set_fields_fields_at(e, i)));
        } else {
            print_index(p, whole, index);
            index = zot_next(index);
        }
        if (suif_is_array_type(suif_bare_type(pyg_instruction_type(value))))
            cp_refuse(p, e, "C cannot assign an array");
        cp_put(p, " = ");
        cp_print_expression(p, value, CP_ARGUMENT);
        cp_end_statement(p);
        value = zot_next(value);
    }
    cp_start_line(p);
    cp_put(p, name);
    close_expression_block(p);
}

void cp_print_spelt_out(cp_printer *p, const zot_object *e, cp_context context)
{
    /* A statement expression is no constant, which a static initializer or a `case` may need. */
    cp_constant folded = {.where = e, .type = pyg_instruction_type(e)};
    bool was_in_varying_operation = p->in_varying_operation;
    if (!was_in_varying_operation && suif_evaluate_integer(e, &folded.value)) {
        cp_print_constant(p, folded, false, context);
        return;
    }
    p->in_varying_operation = true;
    switch (zot_id(e)) {
    case SUIF_MINIMUM:
    case SUIF_MAXIMUM: print_extreme(p, e, context); break;
    case SUIF_SELECT: print_select(p, e, context); break;
    case SUIF_LOGICAL_AND:
    case SUIF_LOGICAL_OR: print_strict_logical(p, e, context); break;
    case SUIF_ABSOLUTE_VALUE: print_absolute_value(p, e, context); break;
    case SUIF_REINTERPRET: print_reinterpret(p, e); break;
    case SUIF_SELECT_FIELDS:
    case SUIF_EXTRACT_ELEMENTS: print_extraction(p, e); break;
    default: print_update(p, e);
    }
    p->in_varying_operation = was_in_varying_operation;
}
