/* Operators. One on scalar numbers or logicals becomes a Standard instruction where there is one;
 * one whose operands no intrinsic operator takes is sought among the generics. */
#include "typing.h"

typedef enum operator_family { ARITHMETIC, JOINING, EQUALITY, ORDER, LOGIC } operator_family;

typedef zot_object *binary_maker(zot_context *context, zot_object *type, zot_object *left,
                                 zot_object *right);

static const struct operator_facts {
    const char *sign;
    operator_family family;
    binary_maker *make; /* its Standard instruction, if any */
} operators[] = {
    [SUIF_F_OPERATION_OPERATOR_ADD] = {"+", ARITHMETIC, suif_new_add},
    [SUIF_F_OPERATION_OPERATOR_SUBTRACT] = {"-", ARITHMETIC, suif_new_subtract},
    [SUIF_F_OPERATION_OPERATOR_MULTIPLY] = {"*", ARITHMETIC, suif_new_multiply},
    [SUIF_F_OPERATION_OPERATOR_DIVIDE] = {"/", ARITHMETIC, suif_new_divide},
    [SUIF_F_OPERATION_OPERATOR_POWER] = {"**", ARITHMETIC, NULL},
    [SUIF_F_OPERATION_OPERATOR_CONCATENATE] = {"//", JOINING, NULL},
    [SUIF_F_OPERATION_OPERATOR_EQUAL] = {"==", EQUALITY, suif_new_equal},
    [SUIF_F_OPERATION_OPERATOR_NOT_EQUAL] = {"/=", EQUALITY, suif_new_not_equal},
    [SUIF_F_OPERATION_OPERATOR_LESS] = {"<", ORDER, suif_new_less},
    [SUIF_F_OPERATION_OPERATOR_LESS_EQUAL] = {"<=", ORDER, suif_new_less_equal},
    [SUIF_F_OPERATION_OPERATOR_GREATER] = {">", ORDER, suif_new_greater},
    [SUIF_F_OPERATION_OPERATOR_GREATER_EQUAL] = {">=", ORDER, suif_new_greater_equal},
    [SUIF_F_OPERATION_OPERATOR_NOT] = {".not.", LOGIC, NULL},
    [SUIF_F_OPERATION_OPERATOR_AND] = {".and.", LOGIC, suif_new_logical_and},
    [SUIF_F_OPERATION_OPERATOR_OR] = {".or.", LOGIC, suif_new_logical_or},
    [SUIF_F_OPERATION_OPERATOR_EQUIVALENT] = {".eqv.", LOGIC, NULL},
    [SUIF_F_OPERATION_OPERATOR_NOT_EQUIVALENT] = {".neqv.", LOGIC, NULL},
};

static bool takes(operator_family family, suif_f_category left, suif_f_category right)
{
    bool are_numbers = fr_is_number(left) && fr_is_number(right);
    bool are_strings = left == SUIF_F_CHARACTER && right == SUIF_F_CHARACTER;
    switch (family) {
    case ARITHMETIC: return are_numbers;
    case JOINING: return are_strings;
    case EQUALITY: return are_numbers || are_strings;
    case ORDER:
        return are_strings || (are_numbers && left != SUIF_F_COMPLEX && right != SUIF_F_COMPLEX);
    default: return left == SUIF_F_LOGICAL && right == SUIF_F_LOGICAL;
    }
}

static zot_object *new_operation(fr_reader *r, const fs_node *node, zot_object *type,
                                 zot_object *left, zot_object *right)
{
    zot_object *operation =
        suif_f_new_operation(r->context, type, (suif_f_operation_operator_kind)node->number);
    suif_f_operation_append_operands(operation, left);
    if (right)
        suif_f_operation_append_operands(operation, right);
    return operation;
}

static zot_object *unary(fr_reader *r, const fs_node *node, zot_object *operand)
{
    fr_shape shape = fr_shape_of(pyg_instruction_type(operand));
    zot_object *type = fr_shaped_type(r, pyg_instruction_type(operand), &shape);
    if (shape.rank > 0 || node->number == SUIF_F_OPERATION_OPERATOR_ADD)
        return new_operation(r, node, type, operand, NULL);
    return node->number == SUIF_F_OPERATION_OPERATOR_NOT
               ? suif_new_logical_not(r->context, type, operand)
               : suif_new_negate(r->context, type, operand);
}

static zot_object *joined_type(fr_reader *r, const zot_object *a, const zot_object *b)
{
    int64_t first = fr_length_of(a), second = fr_length_of(b), sum;
    bool is_known = first >= 0 && second >= 0 && !__builtin_add_overflow(first, second, &sum);
    return suif_f_character(r->file_set, is_known ? sum : -1);
}

static zot_object *binary(fr_reader *r, const fs_node *node, zot_object *left, zot_object *right)
{
    const struct operator_facts *facts = &operators[node->number];
    const zot_object *a = pyg_instruction_type(left), *b = pyg_instruction_type(right);
    fr_shape shape = {0};
    if (!fr_conform(&shape, a) || !fr_conform(&shape, b))
        return fr_error(r, node->at, "the operands of '%s' have different shapes", facts->sign);
    bool are_strings = suif_f_category_of(a) == SUIF_F_CHARACTER;
    zot_object *common = are_strings ? joined_type(r, a, b) : fr_wider_type(r, a, b);
    zot_object *type = facts->family == EQUALITY || facts->family == ORDER
                           ? suif_f_type(r->file_set, SUIF_F_LOGICAL, 0)
                           : common;
    if (are_strings || shape.rank > 0 || !facts->make)
        return new_operation(r, node, fr_shaped_type(r, type, &shape), left, right);
    return facts->make(r->context, type, fr_convert(r, left, common), fr_convert(r, right, common));
}

static zot_object *defined(fr_reader *r, const fs_node *node, zot_object *left, zot_object *right)
{
    const char *name = node->text;
    if (node->kind == FS_OPERATION) {
        char *text = sty_format("operator(%s)", operators[node->number].sign);
        name = sty_intern(zot_lexicon(r->context), text);
        sty_free(text);
    }
    bool is_defined;
    zot_object *call = fr_defined_call(r, node, name, left, right, &is_defined);
    if (is_defined)
        return call;
    return right ? fr_error(r, node->at, "no %s takes %s and %s", name, fr_describe(r, left),
                            fr_describe(r, right))
                 : fr_error(r, node->at, "no %s takes %s", name, fr_describe(r, left));
}

static bool is_intrinsic(const fs_node *node, const zot_object *left, const zot_object *right)
{
    if (node->kind != FS_OPERATION)
        return false;
    unsigned left_rank = fr_rank(left), right_rank = fr_rank(right);
    return takes(operators[node->number].family, fr_category(left), fr_category(right)) &&
           (left_rank == right_rank || left_rank == 0 || right_rank == 0);
}

zot_object *fr_operation(fr_reader *r, const fs_node *node)
{
    zot_object *left = fr_undereferenced(r, node->a), *right = fr_undereferenced(r, node->b);
    if (!left || (node->b && !right))
        return NULL;
    if (!is_intrinsic(node, left, right ? right : left))
        return defined(r, node, left, right);
    left = fr_dereferenced(r, left);
    return right ? binary(r, node, left, fr_dereferenced(r, right)) : unary(r, node, left);
}
