/* Arithmetic, comparison and assignment. */
#include "declarations.h"
#include "expressions.h"

typedef zot_object *binary_maker(zot_context *, zot_object *, zot_object *, zot_object *);
typedef zot_object *unary_maker(zot_context *, zot_object *, zot_object *);

enum { ORDERED = CR_IS_INTEGER | CR_IS_REAL };

static const struct {
    const char *sign, *assigning_sign;
    binary_maker *make;
    unsigned numbers; /* the categories of number that it takes */
} binaries[] = {
    [CR_ADD] = {"+", "+=", suif_new_add, CR_IS_ARITHMETIC},
    [CR_SUBTRACT] = {"-", "-=", suif_new_subtract, CR_IS_ARITHMETIC},
    [CR_MULTIPLY] = {"*", "*=", suif_new_multiply, CR_IS_ARITHMETIC},
    [CR_DIVIDE] = {"/", "/=", suif_new_divide, CR_IS_ARITHMETIC},
    [CR_REMAINDER] = {"%", "%=", suif_new_remainder, CR_IS_INTEGER},
    [CR_AND] = {"&", "&=", suif_new_bitwise_and, CR_IS_INTEGER},
    [CR_OR] = {"|", "|=", suif_new_bitwise_or, CR_IS_INTEGER},
    [CR_XOR] = {"^", "^=", suif_new_bitwise_xor, CR_IS_INTEGER},
    [CR_LEFT_SHIFT] = {"<<", "<<=", suif_new_left_shift, CR_IS_INTEGER},
    [CR_RIGHT_SHIFT] = {">>", ">>=", suif_new_right_shift, CR_IS_INTEGER},
    [CR_LESS] = {"<", NULL, suif_new_less, ORDERED},
    [CR_LESS_EQUAL] = {"<=", NULL, suif_new_less_equal, ORDERED},
    [CR_GREATER] = {">", NULL, suif_new_greater, ORDERED},
    [CR_GREATER_EQUAL] = {">=", NULL, suif_new_greater_equal, ORDERED},
    [CR_EQUAL] = {"==", NULL, suif_new_equal, CR_IS_ARITHMETIC},
    [CR_NOT_EQUAL] = {"!=", NULL, suif_new_not_equal, CR_IS_ARITHMETIC},
};

static const struct {
    const char *sign;
    unary_maker *make;
    unsigned takes;
} unaries[] = {
    [CR_PLUS] = {"+", suif_c_new_plus, CR_IS_ARITHMETIC | CR_IS_VECTOR},
    [CR_NEGATE] = {"-", suif_new_negate, CR_IS_ARITHMETIC | CR_IS_VECTOR},
    [CR_COMPLEMENT] = {"~", suif_new_bitwise_not, CR_IS_INTEGER | CR_IS_COMPLEX | CR_IS_VECTOR},
    [CR_NOT] = {"!", suif_new_logical_not, CR_IS_SCALAR},
    [CR_REAL_PART] = {"__real__", suif_new_real_part, CR_IS_ARITHMETIC},
    [CR_IMAGINARY_PART] = {"__imag__", suif_new_imaginary_part, CR_IS_ARITHMETIC},
};

/* The types that the operands are converted to, and that of the result, which is NULL if the
 * operator does not take them. */
typedef struct signature {
    zot_object *left, *right, *result;
} signature;

static bool is_comparison(cr_operator op)
{
    return op >= CR_LESS;
}

zot_object *cr_common_type(cr_reader *r, const zot_object *left, const zot_object *right)
{
    zot_object *a = cr_promoted_type(r, left), *b = cr_promoted_type(r, right);
    return a == b ? a : suif_c_common_type(r->file_set, a, b);
}

static signature of_numbers(cr_reader *r, cr_operator op, const zot_object *left,
                            const zot_object *right)
{
    if (op == CR_LEFT_SHIFT || op == CR_RIGHT_SHIFT) {
        zot_object *type = cr_promoted_type(r, left);
        return (signature){type, cr_promoted_type(r, right), type};
    }
    zot_object *type = cr_common_type(r, left, right);
    return (signature){type, type, type && is_comparison(op) ? r->types[SUIF_TYPE_INT] : type};
}

/* As in gcc, void and functions have size 1. */
static bool can_step(const zot_object *pointer)
{
    const zot_object *target = suif_type_element(pointer);
    return suif_type_is_complete(target) ||
           (cr_category_of(target) & (CR_IS_VOID | CR_IS_FUNCTION));
}

static signature of_pointers(cr_reader *r, cr_operator op, zot_object *left, zot_object *right)
{
    bool left_points = cr_category_of(left) == CR_IS_POINTER;
    bool both_point = left_points && cr_category_of(right) == CR_IS_POINTER;
    zot_object *pointer = suif_unqualified(left_points ? left : right);
    if (is_comparison(op))
        return (signature){pointer, pointer, r->types[SUIF_TYPE_INT]};
    if (op > CR_SUBTRACT || !can_step(pointer))
        return (signature){0};
    if (!both_point)
        return (signature){left, right, left_points || op == CR_ADD ? pointer : NULL};
    const zot_object *a = suif_type_element(left), *b = suif_type_element(right);
    while (cr_category_of(a) == CR_IS_ARRAY && cr_category_of(b) == CR_IS_ARRAY) {
        a = suif_type_element(a);
        b = suif_type_element(b);
    }
    bool agree = op == CR_SUBTRACT && suif_c_compatible(suif_bare_type(a), suif_bare_type(b));
    return (signature){pointer, pointer, agree ? r->types[SUIF_TYPE_PTRDIFF] : NULL};
}

/* A number that meets a vector stands for a vector of it. */
static signature of_vectors(cr_reader *r, cr_operator op, zot_object *left, zot_object *right)
{
    bool is_left = cr_category_of(left) == CR_IS_VECTOR;
    zot_object *type = suif_unqualified(is_left ? left : right), *other = is_left ? right : left;
    const zot_object *vector = suif_bare_type(type), *element = suif_c_vector_type_element(vector);
    bool fits = cr_category_of(other) == CR_IS_VECTOR
                    ? suif_type_size(other) == suif_type_size(vector) &&
                          suif_c_vector_type_count(suif_bare_type(other)) ==
                              suif_c_vector_type_count(vector)
                    : (cr_category_of(other) & (CR_IS_INTEGER | cr_category_of(element))) != 0;
    if (!fits || !(cr_category_of(element) & binaries[op].numbers))
        return (signature){0};
    if (!is_comparison(op))
        return (signature){type, type, type};
    zot_object *truth = cr_integer_type(r, suif_type_size(element), true);
    return (signature){type, type,
                       truth ? cr_vector_of(r, truth, suif_c_vector_type_count(vector)) : NULL};
}

static signature signature_of(cr_reader *r, cr_operator op, const zot_object *left,
                              const zot_object *right, const char *sign, sty_position at)
{
    zot_object *a = cr_type_of(left), *b = cr_type_of(right);
    unsigned both = cr_category_of(a) | cr_category_of(b);
    signature found = {0};
    if (!(both & ~binaries[op].numbers))
        found = of_numbers(r, op, left, right);
    else if (!(both & ~(unsigned)(CR_IS_POINTER | CR_IS_INTEGER)))
        found = of_pointers(r, op, a, b);
    else if (both & CR_IS_VECTOR)
        found = of_vectors(r, op, a, b);
    if (!found.result)
        cr_error(r, at, "'%s' cannot take '%s' and '%s'", sign, cr_describe(r, a),
                 cr_describe(r, b));
    return found;
}

zot_object *cr_binary(cr_reader *r, cr_operator op, zot_object *left, zot_object *right,
                      sty_position at)
{
    left = cr_value(r, left, at);
    right = cr_value(r, right, at);
    if (!left || !right)
        return NULL;
    signature types = signature_of(r, op, left, right, binaries[op].sign, at);
    if (!types.result)
        return NULL;
    left = cr_convert(r, left, types.left);
    right = cr_convert(r, right, types.right);
    return cr_placed(r, binaries[op].make(r->context, types.result, left, right), at);
}

zot_object *cr_unary(cr_reader *r, cr_unary_operator op, zot_object *operand, sty_position at)
{
    if (!(operand = cr_value(r, operand, at)))
        return NULL;
    zot_object *type = cr_type_of(operand);
    if (!cr_is(operand, unaries[op].takes))
        return cr_error(r, at, "'%s' cannot take '%s'", unaries[op].sign, cr_describe(r, type));
    if (op == CR_NOT) {
        type = r->types[SUIF_TYPE_INT];
    } else if (op < CR_NOT) {
        type = cr_promoted_type(r, operand);
        operand = cr_convert(r, operand, type);
    } else if (cr_is(operand, CR_IS_COMPLEX)) {
        type = suif_qualify(r->file_set, suif_type_element(type),
                            suif_qualifiers(type) & (SUIF_CONST | SUIF_VOLATILE));
    }
    return cr_made(r, unaries[op].make(r->context, type, operand));
}

zot_object *cr_assign(cr_reader *r, zot_object *target, zot_object *value, sty_position at)
{
    if (!target || !value || !cr_check_target(r, target, "=", at))
        return NULL;
    zot_object *type = suif_unqualified(cr_type_of(target));
    if (!(value = cr_convert_for(r, value, type, "an assignment", at)))
        return NULL;
    return cr_placed(r, suif_c_new_assign(r->context, type, target, value), at);
}

zot_object *cr_compound_assign(cr_reader *r, cr_operator op, zot_object *target, zot_object *value,
                               sty_position at)
{
    const char *sign = binaries[op].assigning_sign;
    value = cr_value(r, value, at);
    if (!target || !value || !cr_check_target(r, target, sign, at))
        return NULL;
    signature types = signature_of(r, op, target, value, sign, at);
    if (!types.result)
        return NULL;
    if (cr_category_of(types.result) == CR_IS_VECTOR && !cr_is(target, CR_IS_VECTOR))
        return cr_error(r, at, "'%s' cannot store a vector in a number", sign);
    zot_object *assignment = suif_c_new_compound_assign(
        r->context, suif_unqualified(cr_type_of(target)), (suif_c_compound_assign_operator_kind)op,
        target, cr_convert(r, value, types.right), types.result);
    return cr_placed(r, assignment, at);
}

zot_object *cr_increment(cr_reader *r, zot_object *target, bool is_decrement, bool is_postfix,
                         sty_position at)
{
    const char *sign = is_decrement ? "--" : "++";
    if (!target || !cr_check_target(r, target, sign, at))
        return NULL;
    zot_object *type = suif_unqualified(cr_type_of(target));
    if (cr_is(target, CR_IS_GROUP) || (cr_is(target, CR_IS_POINTER) && !can_step(type)))
        return cr_error(r, at, "'%s' cannot take '%s'", sign, cr_describe(r, type));
    zot_object *increment = suif_c_new_increment(r->context, type, target);
    suif_c_increment_set_is_decrement(increment, is_decrement);
    suif_c_increment_set_is_postfix(increment, is_postfix);
    return cr_placed(r, increment, at);
}
