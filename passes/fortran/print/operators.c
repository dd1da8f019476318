/* Operators, with the parentheses that precedence needs. Standard SUIF lets numbers be conditions
 * and comparisons be numbers, and has operators that are intrinsic functions in Fortran. */
#include "printer.h"

#include <suif/constant.h>

#define OP(name) SUIF_F_OPERATION_OPERATOR_##name

typedef suif_f_operation_operator_kind operator_kind;

typedef struct notation {
    const char *sign, *dotted; /* the second is for fixed form */
    fp_level level;
} notation;

static const notation notations[] = {
    [OP(ADD)] = {"+", NULL, FP_SUM},
    [OP(SUBTRACT)] = {"-", NULL, FP_SUM},
    [OP(MULTIPLY)] = {"*", NULL, FP_PRODUCT},
    [OP(DIVIDE)] = {"/", NULL, FP_PRODUCT},
    [OP(POWER)] = {"**", NULL, FP_POWER},
    [OP(CONCATENATE)] = {"//", NULL, FP_CONCATENATION},
    [OP(EQUAL)] = {"==", ".eq.", FP_RELATION},
    [OP(NOT_EQUAL)] = {"/=", ".ne.", FP_RELATION},
    [OP(LESS)] = {"<", ".lt.", FP_RELATION},
    [OP(LESS_EQUAL)] = {"<=", ".le.", FP_RELATION},
    [OP(GREATER)] = {">", ".gt.", FP_RELATION},
    [OP(GREATER_EQUAL)] = {">=", ".ge.", FP_RELATION},
    [OP(NOT)] = {".not.", NULL, FP_NOT},
    [OP(AND)] = {".and.", NULL, FP_AND},
    [OP(OR)] = {".or.", NULL, FP_OR},
    [OP(EQUIVALENT)] = {".eqv.", NULL, FP_EQUIVALENCE},
    [OP(NOT_EQUIVALENT)] = {".neqv.", NULL, FP_EQUIVALENCE},
};

typedef void operand_printer(fp_printer *p, const zot_object *e, fp_level level);

void fp_open(fp_printer *p, fp_level wanted, fp_level own)
{
    fp_put(p, own < wanted ? "(" : "");
}

void fp_close(fp_printer *p, fp_level wanted, fp_level own)
{
    fp_put(p, own < wanted ? ")" : "");
}

static void put_sign(fp_printer *p, const notation *it)
{
    bool is_tight = it->level >= FP_PRODUCT || (it->level == FP_SUM && p->is_tight);
    fp_put(p, is_tight ? "" : " ");
    fp_put(p, p->is_fixed && it->dotted ? it->dotted : it->sign);
    fp_put(p, is_tight ? "" : " ");
}

void fp_put_comparison(fp_printer *p, suif_f_operation_operator_kind comparison)
{
    put_sign(p, &notations[comparison]);
}

/* With no right operand it is a prefix. */
static void print_applied(fp_printer *p, const notation *it, const zot_object *left,
                          const zot_object *right, operand_printer *print, fp_level level)
{
    fp_level above = it->level + 1;
    fp_open(p, level, it->level);
    if (right) {
        print(p, left, it->level == FP_POWER || it->level == FP_RELATION ? above : it->level);
        put_sign(p, it);
        print(p, right, it->level == FP_POWER ? FP_POWER : above);
    } else {
        fp_put(p, it->sign);
        fp_put(p, it->level == FP_SUM ? "" : " ");
        print(p, left, above);
    }
    fp_close(p, level, it->level);
}

void fp_print_defined(fp_printer *p, const char *generic, const zot_object *first, fp_level level)
{
    const char *start = strchr(generic, '(') + 1;
    const char *sign = sty_intern_bytes(p->lexicon, start, strcspn(start, ")"));
    notation it = {sign, NULL, zot_next(first) ? FP_ANYTHING : FP_DEFINED_UNARY};
    for (size_t i = 0; i < STY_COUNT(notations); i++)
        if (strcmp(notations[i].sign, sign) == 0 ||
            (notations[i].dotted && strcmp(notations[i].dotted, sign) == 0))
            it = notations[i];
    print_applied(p, &it, first, zot_next(first), fp_print_expression, level);
}

static bool is_logical(const zot_object *e)
{
    return suif_f_category_of(pyg_instruction_type(e)) == SUIF_F_LOGICAL;
}

/* The Fortran operator for a Standard one, or -1. */
static int operator_of(const zot_object *e)
{
    switch (zot_id(e)) {
    case SUIF_ADD: return OP(ADD);
    case SUIF_NEGATE:
    case SUIF_SUBTRACT: return OP(SUBTRACT);
    case SUIF_MULTIPLY: return OP(MULTIPLY);
    case SUIF_DIVIDE: return OP(DIVIDE);
    case SUIF_EQUAL: return is_logical(suif_binary_left(e)) ? OP(EQUIVALENT) : OP(EQUAL);
    case SUIF_NOT_EQUAL:
        return is_logical(suif_binary_left(e)) ? OP(NOT_EQUIVALENT) : OP(NOT_EQUAL);
    case SUIF_LESS: return OP(LESS);
    case SUIF_LESS_EQUAL: return OP(LESS_EQUAL);
    case SUIF_GREATER: return OP(GREATER);
    case SUIF_GREATER_EQUAL: return OP(GREATER_EQUAL);
    case SUIF_LOGICAL_NOT: return OP(NOT);
    case SUIF_SC_AND:
    case SUIF_LOGICAL_AND: return OP(AND);
    case SUIF_SC_OR:
    case SUIF_LOGICAL_OR: return OP(OR);
    case SUIF_BITWISE_AND: return is_logical(e) ? OP(AND) : -1;
    case SUIF_BITWISE_OR: return is_logical(e) ? OP(OR) : -1;
    case SUIF_BITWISE_XOR: return is_logical(e) ? OP(NOT_EQUIVALENT) : -1;
    default: return -1;
    }
}

static bool is_test(const zot_object *e)
{
    return operator_of(e) >= OP(EQUAL);
}

static void print_exact(fp_printer *p, const zot_object *e, fp_level level)
{
    (void)level;
    fp_print_widened(p, e, true);
}

static void print_wide(fp_printer *p, const zot_object *e, fp_level level)
{
    (void)level;
    fp_print_widened(p, e, false);
}

static const zot_object *first_operand(const zot_object *e)
{
    return suif_is_binary(e)          ? suif_binary_left(e)
           : suif_is_short_circuit(e) ? suif_short_circuit_left(e)
                                      : suif_unary_operand(e);
}

static const zot_object *second_operand(const zot_object *e)
{
    return suif_is_binary(e)          ? suif_binary_right(e)
           : suif_is_short_circuit(e) ? suif_short_circuit_right(e)
                                      : NULL;
}

/* As a logical if it is a test, and for unsigned operands in twice their kind. */
static void print_standard(fp_printer *p, const zot_object *e, fp_level level)
{
    operator_kind kind = (operator_kind)operator_of(e);
    const zot_object *left = first_operand(e), *right = second_operand(e);
    operand_printer *print = fp_print_expression;
    if (kind >= OP(NOT))
        print = fp_print_condition;
    else if (fp_is_unsigned(pyg_instruction_type(left)) && kind != OP(EQUAL) &&
             kind != OP(NOT_EQUAL))
        print = kind <= OP(MULTIPLY) ? print_wide : print_exact;
    else if (right)
        fp_drop_promotions(&left, &right);
    if (fp_is_conditional(e) && !p->excerpt_limit)
        fp_refuse(p, e, "nothing there can keep its second operand from being evaluated");
    print_applied(p, &notations[kind], left, right, print, level);
}

static void print_comparison_with_zero(fp_printer *p, const zot_object *e, operator_kind kind,
                                       fp_level level)
{
    fp_open(p, level, FP_RELATION);
    fp_print_expression(p, e, FP_SUM);
    fp_put_comparison(p, kind);
    fp_put(p, "0");
    fp_close(p, level, FP_RELATION);
}

/* A conversion that keeps zero apart from the rest. */
static const zot_object *under_widening(const fp_printer *p, const zot_object *e)
{
    while (suif_is_convert(e) && !sty_map_get(&p->held, e) &&
           (is_logical(suif_unary_operand(e)) || is_test(suif_unary_operand(e))))
        e = suif_unary_operand(e);
    return e;
}

void fp_print_condition(fp_printer *p, const zot_object *e, fp_level level)
{
    e = under_widening(p, e);
    const char *held = sty_map_get(&p->held, e);
    if (held && suif_is_short_circuit(e))
        fp_put(p, held);
    else if (is_test(e) && !held)
        print_standard(p, e, level);
    else if (is_logical(e))
        fp_print_expression(p, e, level);
    else
        print_comparison_with_zero(p, e, OP(NOT_EQUAL), level);
}

void fp_print_negation(fp_printer *p, const zot_object *e)
{
    fp_put(p, ".not. ");
    fp_print_condition(p, e, FP_PRIMARY);
}

static void print_function(fp_printer *p, const char *name, const zot_object *e,
                           operand_printer *print)
{
    fp_open_intrinsic(p, name, e);
    print(p, first_operand(e), FP_ANYTHING);
    if (second_operand(e)) {
        fp_put(p, ", ");
        print(p, second_operand(e), FP_ANYTHING);
    }
    fp_put(p, ")");
}

static const char *function_of(const zot_object *e)
{
    switch (zot_id(e)) {
    case SUIF_REMAINDER: return "mod";
    case SUIF_MINIMUM: return "min";
    case SUIF_MAXIMUM: return "max";
    case SUIF_ABSOLUTE_VALUE: return "abs";
    case SUIF_BITWISE_AND: return "iand";
    case SUIF_BITWISE_OR: return "ior";
    case SUIF_BITWISE_XOR: return "ieor";
    case SUIF_LEFT_SHIFT: return "ishft";
    case SUIF_RIGHT_SHIFT: return "rshift";
    case SUIF_REAL_PART: return "real";
    case SUIF_IMAGINARY_PART: return "aimag";
    case SUIF_BITWISE_NOT:
        return suif_f_category_of(pyg_instruction_type(e)) == SUIF_F_COMPLEX ? "conjg" : "not";
    default: return NULL;
    }
}

/* It has the bits of the result, in a signed integer of its size. */
static void print_unsigned(fp_printer *p, const zot_object *e, fp_level level)
{
    const zot_object *type = pyg_instruction_type(e);
    sty_int value;
    if (suif_evaluate_integer(e, &value)) {
        fp_print_integer(p, value, type, level);
    } else if (suif_is_right_shift(e)) {
        fp_open_intrinsic(p, "ishft", e);
        fp_print_expression(p, suif_binary_left(e), FP_ANYTHING);
        fp_put(p, ", -");
        fp_print_expression(p, suif_binary_right(e), FP_PRODUCT);
        fp_put(p, ")");
    } else if (operator_of(e) >= 0 || suif_is_remainder(e) || suif_is_minimum(e) ||
               suif_is_maximum(e) || suif_is_absolute_value(e)) {
        fp_open_intrinsic(p, "int", e);
        if (operator_of(e) >= 0)
            print_standard(p, e, FP_ANYTHING);
        else
            print_function(p, function_of(e), e, print_exact);
        sty_print(&p->line, ", %u)", suif_f_kind_of(type));
    } else {
        print_function(p, function_of(e), e, fp_print_expression);
    }
}

void fp_print_truth(fp_printer *p, const zot_object *condition, const zot_object *type)
{
    bool is_integer = suif_f_category_of(type) == SUIF_F_INTEGER;
    type = is_integer ? type : suif_c_type(p->file_set, SUIF_TYPE_INT);
    fp_open_intrinsic(p, "merge", condition);
    fp_print_integer(p, sty_int_small(1), type, FP_ANYTHING);
    fp_put(p, ", ");
    fp_print_integer(p, sty_int_small(0), type, FP_ANYTHING);
    fp_put(p, ", ");
    fp_print_condition(p, condition, FP_ANYTHING);
    fp_put(p, ")");
}

static void print_select(fp_printer *p, const zot_object *e)
{
    bool is_plain = suif_is_select(e);
    if (fp_is_conditional(e) && !p->excerpt_limit)
        fp_refuse(p, e, "nothing there can keep an operand from being evaluated");
    fp_open_intrinsic(p, "merge", e);
    fp_print_expression(p, is_plain ? suif_select_if_true(e) : suif_sc_select_if_true(e),
                        FP_ANYTHING);
    fp_put(p, ", ");
    fp_print_expression(p, is_plain ? suif_select_if_false(e) : suif_sc_select_if_false(e),
                        FP_ANYTHING);
    fp_put(p, ", ");
    fp_print_condition(p, is_plain ? suif_select_condition(e) : suif_sc_select_condition(e),
                       FP_ANYTHING);
    fp_put(p, ")");
}

bool fp_print_operator(fp_printer *p, const zot_object *e, fp_level level)
{
    if (suif_f_is_operation(e)) {
        const zot_object *first = suif_f_operation_operands(e);
        if (first)
            print_applied(p, &notations[suif_f_operation_operator(e)], first, zot_next(first),
                          fp_print_expression, level);
        return first != NULL;
    }
    if (suif_is_select(e) || suif_is_sc_select(e))
        print_select(p, e);
    else if (is_test(e) && (is_logical(e) || p->excerpt_limit))
        fp_print_condition(p, e, level);
    else if (is_test(e))
        fp_print_truth(p, e, pyg_instruction_type(e));
    else if ((operator_of(e) < 0 && !function_of(e)) ||
             !suif_type_is_arithmetic(pyg_instruction_type(e)))
        return false;
    else if (fp_is_unsigned(pyg_instruction_type(e)))
        print_unsigned(p, e, level);
    else if (operator_of(e) >= 0)
        print_standard(p, e, level);
    else
        print_function(p, function_of(e), e, fp_print_expression);
    return true;
}
