/* The operations of Standard SUIF that have no operator in C. Where an operand would be evaluated
 * twice, or not at all, and that could show, it goes into a temporary in a statement expression:
 *
 *     minimum(a, f())    ({ int left_1 = a; int right_1 = f(); left_1 < right_1 ? ...; })
 */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "statements.h"
#include "text.h"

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

bool cp_writes_nothing(const zot_object *e)
{
    ZOT_EACH (part, e, &pyg_instruction_class)
        if (pyg_instruction_destinations_count(part) > 0)
            return false;
    return true;
}

/* Leaves the line open after the name. */
static const char *start_temporary(cp_printer *p, const zot_object *type, const char *stem)
{
    const char *name = cp_fresh_name(p, stem);
    cp_start_line(p);
    cp_print_typed(p, cp_writable_type(p, suif_unqualified(type)), name);
    cp_need_complete(p, type);
    return name;
}

void cp_start_copy(cp_printer *p, const char *target, const zot_object *type)
{
    cp_start_line(p);
    sty_print(p->out, cp_is_array(type) ? "__builtin_memmove(%s, " : "%s = ", target);
}

const char *cp_start_value(cp_printer *p, const zot_object *type, const char *stem)
{
    const char *name = start_temporary(p, type, stem);
    if (cp_is_array(type)) {
        cp_end_statement(p);
        cp_start_copy(p, name, type);
    } else {
        cp_put(p, " = ");
    }
    return name;
}

void cp_end_value(cp_printer *p, const zot_object *type)
{
    if (cp_is_array(type)) {
        cp_put(p, ", sizeof");
        cp_print_cast_prefix(p, type);
        cp_char(p, ')');
    }
    cp_end_statement(p);
}

static void print_value(cp_printer *p, const zot_object *e, const zot_object *type)
{
    cp_print_assigned(p, e, type, CP_ARGUMENT);
    cp_end_value(p, type);
}

const char *cp_print_temporary(cp_printer *p, const zot_object *e, const char *stem)
{
    const char *name = cp_start_value(p, pyg_instruction_type(e), stem);
    print_value(p, e, pyg_instruction_type(e));
    return name;
}

const char *cp_print_carrier(cp_printer *p, const zot_object *carrier, const zot_object *first,
                             const zot_object *stop)
{
    const char *name = start_temporary(p, carrier, "values");
    cp_end_statement(p);
    cp_allow_assigning(p, carrier);
    const zot_object *field = pyg_table_symbols(suif_group_type_members(carrier));
    size_t index = 0;
    for (const zot_object *e = first; e != stop && field;
         e = zot_next(e), field = zot_next(field)) {
        cp_start_copy(p, cp_member_of(p, name, index++), pyg_symbol_type(field));
        print_value(p, e, pyg_symbol_type(field));
    }
    return name;
}

void cp_open_expression_block(cp_printer *p, const zot_object *e)
{
    if (!p->scope->function)
        cp_refuse(p, e, "it needs temporaries, and is outside any procedure");
    cp_char(p, '(');
    cp_open_block(p, NULL);
}

/* An array would decay and then die, so it leaves in a carrier. */
void cp_close_expression_block(cp_printer *p, const zot_object *type, const char *value)
{
    if (cp_is_array(type)) {
        const char *name = start_temporary(p, cp_passed_type(p, type), "values");
        cp_end_statement(p);
        cp_start_copy(p, cp_member_of(p, name, 0), type);
        cp_put(p, value);
        cp_end_value(p, type);
        value = name;
    }
    cp_start_line(p);
    cp_put(p, value);
    cp_end_statement(p);
    cp_close_block(p);
    cp_char(p, ')');
    if (cp_is_array(type))
        sty_print(p->out, ".%s", cp_member_of(p, "", 0));
}

/* Takes `value`. */
static void close_with(cp_printer *p, const zot_object *e, char *value)
{
    cp_close_expression_block(p, pyg_instruction_type(e), value);
    sty_free(value);
}

static void print_extreme(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *left = suif_binary_left(e), *right = suif_binary_right(e);
    static const char *const comparisons[2][2] = {{" > ", " >= "}, {" < ", " <= "}};
    /* Of two zeros, the left one is chosen. */
    bool is_real = !suif_type_is_integral(pyg_instruction_type(e));
    const char *comparison = comparisons[zot_id(e) == SUIF_MINIMUM][is_real];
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
    cp_open_expression_block(p, e);
    const char *a = cp_print_temporary(p, left, "left"), *b = cp_print_temporary(p, right, "right");
    close_with(p, e, sty_format("%s%s%s ? %s : %s", a, comparison, b, a, b));
}

static void print_select(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *if_true = suif_select_if_true(e), *if_false = suif_select_if_false(e);
    if (cp_is_repeatable(if_true) && cp_is_repeatable(if_false)) {
        cp_print_conditional(p, e, suif_select_condition(e), if_true, if_false, context);
        return;
    }
    cp_open_expression_block(p, e);
    const char *condition = cp_print_temporary(p, suif_select_condition(e), "condition");
    const char *a = cp_print_temporary(p, if_true, "if_true");
    const char *b = cp_print_temporary(p, if_false, "if_false");
    close_with(p, e, sty_format("%s ? %s : %s", condition, a, b));
}

static void print_strict_logical(cp_printer *p, const zot_object *e, cp_context context)
{
    bool is_or = zot_id(e) == SUIF_LOGICAL_OR;
    if (cp_is_repeatable(suif_binary_right(e))) {
        cp_print_logical(p, is_or, suif_binary_left(e), suif_binary_right(e), context);
        return;
    }
    cp_open_expression_block(p, e);
    const char *a = cp_print_temporary(p, suif_binary_left(e), "left");
    const char *b = cp_print_temporary(p, suif_binary_right(e), "right");
    close_with(p, e, sty_format("%s %s %s", a, is_or ? "||" : "&&", b));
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
        cp_open_expression_block(p, e);
        const char *name = cp_print_temporary(p, operand, "value");
        close_with(p, e, sty_format("%s = %s < 0 ? -%s : %s", name, name, name, name));
    }
}

static void print_reinterpret(cp_printer *p, const zot_object *e)
{
    cp_open_expression_block(p, e);
    const char *from = cp_print_temporary(p, suif_unary_operand(e), "from");
    const char *to = start_temporary(p, pyg_instruction_type(e), "to");
    cp_end_statement(p);
    cp_start_line(p);
    sty_print(p->out, "__builtin_memcpy(&%s, &%s, sizeof(%s))", to, from, to);
    cp_end_statement(p);
    cp_close_expression_block(p, pyg_instruction_type(e), to);
}

void cp_print_extracted(cp_printer *p, const zot_object *e, const zot_object *part)
{
    bool is_field = zot_id(e) == SUIF_SELECT_FIELDS;
    const zot_object *whole =
        is_field ? suif_select_fields_group(e) : suif_extract_elements_array(e);
    cp_print_expression(p, whole, CP_BELOW(CP_POSTFIX));
    cp_need_complete(p, pyg_instruction_type(whole));
    if (!part)
        cp_refuse(p, e, "it has no result");
    else if (is_field)
        sty_print(p->out, ".%s", cp_field_name(p, part));
    else
        cp_print_index(p, pyg_instruction_type(whole), part);
}

static void print_field_update(cp_printer *p, const zot_object *e)
{
    cp_open_expression_block(p, e);
    const char *name = cp_print_temporary(p, suif_set_fields_group(e), "value");
    const zot_object *value = suif_set_fields_values(e);
    for (size_t i = 0; value && i < suif_set_fields_fields_count(e); i++, value = zot_next(value)) {
        const zot_object *field = suif_set_fields_fields_at(e, i);
        char *target = sty_format("%s.%s", name, cp_field_name(p, field));
        cp_allow_writing(p, field);
        cp_allow_assigning(p, pyg_symbol_type(field));
        cp_start_copy(p, target, pyg_symbol_type(field));
        print_value(p, value, pyg_symbol_type(field));
        sty_free(target);
    }
    cp_close_expression_block(p, pyg_instruction_type(e), name);
}

static void print_element_update(cp_printer *p, const zot_object *e)
{
    const zot_object *array = pyg_instruction_type(suif_set_elements_array(e));
    const zot_object *element = suif_type_element(array), *index = suif_set_elements_indices(e);
    cp_open_expression_block(p, e);
    const char *name = cp_print_temporary(p, suif_set_elements_array(e), "value");
    cp_allow_assigning(p, element);
    for (const zot_object *value = suif_set_elements_values(e); value && index;
         value = zot_next(value), index = zot_next(index)) {
        cp_start_line(p);
        sty_print(p->out, "%s%s", cp_is_array(element) ? "__builtin_memmove(" : "", name);
        cp_print_index(p, array, index);
        cp_put(p, cp_is_array(element) ? ", " : " = ");
        print_value(p, value, element);
    }
    cp_close_expression_block(p, pyg_instruction_type(e), name);
}

void cp_print_spelt_out(cp_printer *p, const zot_object *e, cp_context context)
{
    /* A statement expression is no constant, which a static initializer or a `case` may need. */
    cp_constant folded = {.where = e, .type = pyg_instruction_type(e)};
    bool was_in_varying_operation = p->in_varying_operation;
    if (!was_in_varying_operation && suif_evaluate_integer(e, &folded.value) &&
        cp_writes_nothing(e)) {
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
        cp_print_extracted(
            p, e, suif_select_fields_fields_count(e) ? suif_select_fields_fields_at(e, 0) : NULL);
        break;
    case SUIF_EXTRACT_ELEMENTS: cp_print_extracted(p, e, suif_extract_elements_indices(e)); break;
    case SUIF_SET_FIELDS: print_field_update(p, e); break;
    default: print_element_update(p, e);
    }
    p->in_varying_operation = was_in_varying_operation;
}
