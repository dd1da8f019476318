/* C's operators. Parentheses come from the table of levels, and from what compilers warn about. */
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

#define COMPARISONS (CP_AT(CP_EQUALITY) | CP_AT(CP_RELATION))
#define BITWISE (CP_AT(CP_BIT_OR) | CP_AT(CP_BIT_XOR) | CP_AT(CP_BIT_AND))
#define BITWISE_DOUBTS (CP_AT(CP_SHIFT) | COMPARISONS | CP_AT(CP_ADDITIVE))

typedef struct binary_operator {
    const char *symbol;
    cp_level level;
} binary_operator;

static binary_operator operator_of(const zot_object *e)
{
    switch (zot_id(e)) {
    case SUIF_ADD: return (binary_operator){" + ", CP_ADDITIVE};
    case SUIF_SUBTRACT: return (binary_operator){" - ", CP_ADDITIVE};
    case SUIF_MULTIPLY: return (binary_operator){" * ", CP_MULTIPLICATIVE};
    case SUIF_DIVIDE: return (binary_operator){" / ", CP_MULTIPLICATIVE};
    case SUIF_REMAINDER: return (binary_operator){" % ", CP_MULTIPLICATIVE};
    case SUIF_BITWISE_AND: return (binary_operator){" & ", CP_BIT_AND};
    case SUIF_BITWISE_OR: return (binary_operator){" | ", CP_BIT_OR};
    case SUIF_BITWISE_XOR: return (binary_operator){" ^ ", CP_BIT_XOR};
    case SUIF_LEFT_SHIFT: return (binary_operator){" << ", CP_SHIFT};
    case SUIF_RIGHT_SHIFT: return (binary_operator){" >> ", CP_SHIFT};
    case SUIF_EQUAL: return (binary_operator){" == ", CP_EQUALITY};
    case SUIF_NOT_EQUAL: return (binary_operator){" != ", CP_EQUALITY};
    case SUIF_LESS: return (binary_operator){" < ", CP_RELATION};
    case SUIF_LESS_EQUAL: return (binary_operator){" <= ", CP_RELATION};
    case SUIF_GREATER: return (binary_operator){" > ", CP_RELATION};
    case SUIF_GREATER_EQUAL: return (binary_operator){" >= ", CP_RELATION};
    default: return (binary_operator){NULL, CP_POSTFIX};
    }
}

/* Operands that need no parentheses, but draw a warning or a second look without them. */
static const cp_context doubtful[CP_POSTFIX] = {
    [CP_OR] = CP_AT(CP_AND) | BITWISE,
    [CP_AND] = BITWISE,
    [CP_BIT_OR] = BITWISE_DOUBTS | CP_AT(CP_BIT_XOR) | CP_AT(CP_BIT_AND),
    [CP_BIT_XOR] = BITWISE_DOUBTS | CP_AT(CP_BIT_AND),
    [CP_BIT_AND] = BITWISE_DOUBTS,
    [CP_EQUALITY] = COMPARISONS,
    [CP_RELATION] = COMPARISONS,
    [CP_SHIFT] = CP_AT(CP_ADDITIVE),
};

static cp_context left_context(cp_level level)
{
    bool doubts_not = CP_AT(level) & (COMPARISONS | CP_AT(CP_BIT_AND) | CP_AT(CP_BIT_OR));
    return CP_BELOW(level) | doubtful[level] | (doubts_not ? CP_AT(CP_NOT) : 0);
}

static cp_context right_context(cp_level level)
{
    return CP_BELOW(level + 1) | doubtful[level];
}

static const zot_object *bare_type_of(const zot_object *e)
{
    return suif_bare_type(pyg_instruction_type(e));
}

static bool is_pointer(const zot_object *e)
{
    return suif_is_pointer_type(bare_type_of(e));
}

static const zot_object *promoted(cp_printer *p, const zot_object *type)
{
    return suif_type_is_integral(type) ? suif_c_promote(p->file_set, (zot_object *)type) : type;
}

bool cp_gives_truth_value(const zot_object *e)
{
    switch (zot_id(e)) {
    case SUIF_LOGICAL_NOT:
    case SUIF_LOGICAL_AND:
    case SUIF_LOGICAL_OR:
    case SUIF_SC_AND:
    case SUIF_SC_OR: return true;
    default: return CP_AT(operator_of(e).level) & COMPARISONS;
    }
}

static const zot_object *type_of_bit_field(cp_printer *p, const zot_object *field,
                                           const zot_object *e)
{
    int64_t width = suif_field_bit_width(field);
    return width >= 0 && width != suif_type_size(pyg_instruction_type(e))
               ? suif_c_type(p->file_set, SUIF_TYPE_INT)
               : NULL;
}

/* Whether C would give a pointer another type than the instruction has. */
static bool changes_pointer(const zot_object *e)
{
    const zot_object *type = pyg_instruction_type(e), *given = NULL;
    switch (zot_id(e)) {
    case SUIF_LOAD_VARIABLE: given = pyg_symbol_type(suif_load_variable_symbol(e)); break;
    case SUIF_LOAD: given = suif_type_element(bare_type_of(suif_load_address(e))); break;
    case SUIF_CALL:
        given = suif_type_result(suif_type_element(bare_type_of(suif_call_callee(e))));
        break;
    case SUIF_SELECT_FIELDS:
        given = suif_select_fields_fields_count(e) > 0
                    ? pyg_symbol_type(suif_select_fields_fields_at(e, 0))
                    : NULL;
        break;
    case SUIF_EXTRACT_ELEMENTS:
        given = suif_type_element(bare_type_of(suif_extract_elements_array(e)));
        break;
    case SUIF_COPY: given = bare_type_of(suif_copy_operand(e)); break;
    case SUIF_ADD:
    case SUIF_SUBTRACT:
        given = bare_type_of(is_pointer(suif_binary_left(e)) ? suif_binary_left(e)
                                                             : suif_binary_right(e));
        break;
    }
    return cp_pointers_differ(given, type);
}

/* The type in which C would give the result, where that does not follow from the operands. */
static const zot_object *fixed_result_type(cp_printer *p, const zot_object *e)
{
    switch (zot_id(e)) {
    case SUIF_SIZE_OF:
    case SUIF_ALIGNMENT_OF:
    case SUIF_OFFSET_OF: return suif_c_type(p->file_set, SUIF_TYPE_SIZE);
    case SUIF_SUBTRACT:
        return is_pointer(suif_binary_right(e)) ? suif_c_type(p->file_set, SUIF_TYPE_PTRDIFF)
                                                : NULL;
    case SUIF_LOAD:
        return suif_is_field_access(suif_load_address(e))
                   ? type_of_bit_field(p, suif_field_access_field(suif_load_address(e)), e)
                   : NULL;
    case SUIF_SELECT_FIELDS:
        return suif_select_fields_fields_count(e) > 0
                   ? type_of_bit_field(p, suif_select_fields_fields_at(e, 0), e)
                   : NULL;
    default: return cp_gives_truth_value(e) ? suif_c_type(p->file_set, SUIF_TYPE_INT) : NULL;
    }
}

const zot_object *cp_missing_cast(cp_printer *p, const zot_object *e)
{
    const zot_object *type = pyg_instruction_type(e);
    unsigned id = zot_id(e);
    if ((id == SUIF_ABSOLUTE_VALUE || id == SUIF_REAL_PART || id == SUIF_IMAGINARY_PART) &&
        !suif_is_complex_type(bare_type_of(suif_unary_operand(e))))
        return cp_same_value_type(bare_type_of(suif_unary_operand(e)), type) ? NULL : type;
    if (!type || !suif_type_is_integral(type))
        return type && is_pointer(e) && changes_pointer(e) ? type : NULL;
    const zot_object *given = fixed_result_type(p, e);
    if (given)
        return cp_same_value_type(given, promoted(p, type)) ? NULL : type;
    /* C has no arithmetic in types that are narrower than `int`. */
    bool computes =
        operator_of(e).symbol || zot_id(e) == SUIF_NEGATE || zot_id(e) == SUIF_BITWISE_NOT;
    return computes && suif_type_size(type) < suif_type_size(promoted(p, type)) ? type : NULL;
}

static void print_operand(cp_printer *p, const zot_object *e, const zot_object *cast,
                          cp_context context)
{
    if (cast)
        cp_print_cast(p, cast, e, context);
    else
        cp_print_expression(p, e, context);
}

/* The cast that the one promoted operand of an operator needs, or NULL. */
static const zot_object *cast_to_promote(cp_printer *p, const zot_object *operand,
                                         const zot_object *type)
{
    if (!suif_type_is_integral(type) || !suif_type_is_integral(pyg_instruction_type(operand)))
        return NULL;
    return cp_same_value_type(cp_promoted_type(p, operand), promoted(p, type)) ? NULL : type;
}

/* The operands as they are printed, and a type to cast both to if C would choose another. */
typedef struct operands {
    const zot_object *left, *right, *cast;
} operands;

static operands balance(cp_printer *p, const zot_object *left, const zot_object *right,
                        const zot_object *type)
{
    operands pair = {left, right, NULL};
    if (!cp_as_arithmetic(p, &pair.left, &pair.right, type) &&
        !cp_same_value_type(cp_common_type(p, left, right), promoted(p, type)))
        pair.cast = type;
    return pair;
}

static operands pointer_operands(cp_printer *p, operands pair, cp_level level)
{
    if (level != CP_ADDITIVE) {
        if (cp_pointers_differ(bare_type_of(pair.left), bare_type_of(pair.right)) &&
            cp_as_written(pair.left) == pair.left && cp_as_written(pair.right) == pair.right)
            pair.cast = suif_pointer_to(p->file_set, suif_c_type(p->file_set, SUIF_TYPE_VOID));
        cp_as_compared_pointers(&pair.left, &pair.right);
        return pair;
    }
    cp_need_complete(
        p, suif_type_element(bare_type_of(is_pointer(pair.left) ? pair.left : pair.right)));
    if (cp_pointers_differ(bare_type_of(pair.left), bare_type_of(pair.right)))
        pair.cast = pyg_instruction_type(pair.left);
    pair.left = cp_as_index(p, pair.left);
    pair.right = cp_as_index(p, pair.right);
    return pair;
}

static operands binary_operands(cp_printer *p, const zot_object *e, cp_level level)
{
    operands pair = {suif_binary_left(e), suif_binary_right(e), NULL};
    const zot_object *type = pyg_instruction_type(e);
    if (is_pointer(pair.left) || is_pointer(pair.right))
        return pointer_operands(p, pair, level);
    if (suif_c_is_vector_type(suif_bare_type(type))) {
        /* A scalar beside a vector is spread over its elements, which no cast does. */
        pair.left = cp_as_written(pair.left);
        pair.right = cp_as_written(pair.right);
        return pair;
    }
    if (cp_is_odd(bare_type_of(pair.left)) && !cp_has_wide_field(e)) {
        /* What could overflow is computed with no sign. */
        bool is_wide_unsigned =
            !suif_type_is_signed(type) &&
            suif_type_size(type) > suif_type_size(suif_c_type(p->file_set, SUIF_TYPE_INT));
        if (!is_wide_unsigned &&
            (level == CP_ADDITIVE || zot_id(e) == SUIF_MULTIPLY || zot_id(e) == SUIF_LEFT_SHIFT))
            pair.cast = cp_working_type(p, type, false);
        return pair;
    }
    if (level == CP_SHIFT) {
        pair.left = cp_as_promoted(p, pair.left);
        pair.right = cp_as_number(cp_as_promoted(p, pair.right));
        pair.cast = cast_to_promote(p, pair.left, type);
        return pair;
    }
    if (CP_AT(level) & COMPARISONS)
        type = cp_common_type(p, pair.left, pair.right);
    if (!suif_type_is_arithmetic(type))
        return pair;
    pair = balance(p, pair.left, pair.right, type);
    /* Two `unsigned short`s are multiplied as `int`s, and could overflow. */
    if (zot_id(e) == SUIF_MULTIPLY && !suif_type_is_signed(type) && suif_type_size(type) == 16 &&
        suif_type_is_integral(type))
        pair.cast = suif_c_type(p->file_set, SUIF_TYPE_UNSIGNED);
    return pair;
}

static void print_real_remainder(cp_printer *p, const zot_object *e)
{
    sty_print(p->out, "__builtin_fmod%s(", cp_builtin_suffix(p, bare_type_of(e), e));
    cp_print_expression(p, suif_binary_left(e), CP_ARGUMENT);
    cp_put(p, ", ");
    cp_print_expression(p, suif_binary_right(e), CP_ARGUMENT);
    cp_char(p, ')');
}

void cp_print_binary(cp_printer *p, const zot_object *e, cp_context context)
{
    if (zot_id(e) == SUIF_REMAINDER && suif_is_float_type(bare_type_of(e))) {
        print_real_remainder(p, e);
        return;
    }
    binary_operator op = operator_of(e);
    operands pair = binary_operands(p, e, op.level);
    cp_open(p, context, op.level);
    print_operand(p, pair.left, pair.cast, left_context(op.level));
    cp_put(p, op.symbol);
    print_operand(p, pair.right, op.level == CP_SHIFT ? NULL : pair.cast, right_context(op.level));
    cp_close(p, context, op.level);
}

void cp_print_logical(cp_printer *p, bool is_or, const zot_object *left, const zot_object *right,
                      cp_context context)
{
    cp_level level = is_or ? CP_OR : CP_AND;
    cp_open(p, context, level);
    cp_print_expression(p, cp_as_condition(left), left_context(level));
    cp_put(p, is_or ? " || " : " && ");
    cp_print_expression(p, cp_as_condition(right), right_context(level));
    cp_close(p, context, level);
}

void cp_print_prefix(cp_printer *p, const char *symbol)
{
    if (p->out->size > 0 && p->out->bytes[p->out->size - 1] == *symbol && strchr("+-&", *symbol))
        cp_char(p, ' ');
    cp_put(p, symbol);
}

void cp_print_unary(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *operand = suif_unary_operand(e);
    bool is_not = zot_id(e) == SUIF_LOGICAL_NOT ||
                  (zot_id(e) == SUIF_BITWISE_NOT && suif_is_boolean_type(bare_type_of(e)));
    cp_open(p, context, is_not ? CP_NOT : CP_UNARY);
    switch (is_not ? SUIF_LOGICAL_NOT : zot_id(e)) {
    case SUIF_NEGATE: cp_print_prefix(p, "-"); break;
    case SUIF_C_PLUS: cp_print_prefix(p, "+"); break;
    case SUIF_BITWISE_NOT: cp_char(p, '~'); break;
    case SUIF_REAL_PART: cp_put(p, "__real__ "); break;
    case SUIF_IMAGINARY_PART: cp_put(p, "__imag__ "); break;
    default: cp_char(p, '!');
    }
    operand = is_not ? cp_as_condition(operand) : cp_as_promoted(p, operand);
    print_operand(p, operand, is_not ? NULL : cast_to_promote(p, operand, pyg_instruction_type(e)),
                  CP_BELOW(CP_CAST));
    cp_close(p, context, is_not ? CP_NOT : CP_UNARY);
}

static operands chosen_operands(cp_printer *p, const zot_object *a, const zot_object *b,
                                const zot_object *type)
{
    operands pair = {a, b, NULL};
    if (suif_type_is_arithmetic(type))
        return balance(p, a, b, type);
    if (suif_is_pointer_type(suif_bare_type(type))) {
        if (cp_pointers_differ(bare_type_of(a), type) || cp_pointers_differ(bare_type_of(b), type))
            pair.cast = type;
        else
            cp_as_chosen_pointers(&pair.left, &pair.right, type);
    } else if (pyg_is_void_type(bare_type_of(cp_as_written(a))) ||
               pyg_is_void_type(bare_type_of(cp_as_written(b)))) {
        pair.left = cp_as_written(a);
        pair.right = cp_as_written(b);
    }
    return pair;
}

void cp_print_conditional(cp_printer *p, const zot_object *e, const zot_object *condition,
                          const zot_object *if_true, const zot_object *if_false, cp_context context)
{
    operands pair =
        chosen_operands(p, if_true ? if_true : condition, if_false, pyg_instruction_type(e));
    cp_open(p, context, CP_CONDITIONAL);
    cp_print_expression(p, if_true ? cp_as_condition(condition) : pair.left, CP_BELOW(CP_OR));
    if (if_true) {
        cp_put(p, " ? ");
        print_operand(p, pair.left, pair.cast, CP_BELOW(CP_CONDITIONAL));
    }
    cp_put(p, if_true ? " : " : " ?: ");
    print_operand(p, pair.right, pair.cast, CP_BELOW(CP_CONDITIONAL));
    cp_close(p, context, CP_CONDITIONAL);
}

static void print_array_store(cp_printer *p, const zot_object *e, const zot_object *type)
{
    if (zot_id(e) != SUIF_STORE) {
        cp_refuse(p, e, "C cannot assign an array");
        return;
    }
    cp_put(p, "__builtin_memmove((void *)");
    cp_print_target(p, suif_store_address(e));
    cp_put(p, ", ");
    cp_print_expression(p, suif_store_value(e), CP_ARGUMENT);
    cp_put(p, ", sizeof");
    cp_print_cast_prefix(p, type);
    cp_char(p, ')');
}

void cp_print_assignment(cp_printer *p, const zot_object *e, cp_context context)
{
    bool is_store = zot_id(e) == SUIF_STORE;
    const zot_object *target = is_store ? suif_store_address(e) : suif_c_assign_target(e);
    const zot_object *type = pyg_instruction_type(target);
    if (is_store)
        type = suif_type_element(type);
    cp_need_complete(p, type);
    if (cp_is_array(type)) {
        print_array_store(p, e, type);
        return;
    }
    cp_open(p, context, CP_ASSIGNMENT);
    if (is_store)
        cp_print_target(p, target);
    else
        cp_print_uncast(p, target, CP_BELOW(CP_NOT));
    cp_put(p, " = ");
    cp_print_assigned(p, is_store ? suif_store_value(e) : suif_c_assign_value(e), type,
                      CP_ARGUMENT);
    cp_close(p, context, CP_ASSIGNMENT);
}

static const zot_object *compound_operand(cp_printer *p, const zot_object *e)
{
    const zot_object *target = suif_c_compound_assign_target(e);
    const zot_object *value = suif_c_compound_assign_value(e);
    const zot_object *type = suif_c_compound_assign_operation_type(e);
    if (is_pointer(target)) {
        cp_need_complete(p, suif_type_element(bare_type_of(target)));
        return cp_as_index(p, value);
    }
    if (!suif_type_is_arithmetic(type) || is_pointer(value))
        return cp_as_written(value);
    if (suif_c_compound_assign_operator(e) >= SUIF_C_COMPOUND_ASSIGN_OPERATOR_LEFT_SHIFT)
        return cp_as_number(cp_as_promoted(p, value));
    if (!cp_as_arithmetic(p, &target, &value, type))
        cp_refuse(p, e, "C would compute it in another type");
    return value;
}

void cp_print_compound_assignment(cp_printer *p, const zot_object *e, cp_context context)
{
    static const char *const symbols[] = {
        " += ", " -= ", " *= ", " /= ", " %= ", " &= ", " |= ", " ^= ", " <<= ", " >>= "};
    cp_open(p, context, CP_COMPOUND_ASSIGNMENT);
    cp_print_uncast(p, suif_c_compound_assign_target(e), CP_BELOW(CP_NOT));
    cp_put(p, symbols[suif_c_compound_assign_operator(e)]);
    cp_print_expression(p, compound_operand(p, e), CP_ARGUMENT);
    cp_close(p, context, CP_COMPOUND_ASSIGNMENT);
}

void cp_print_increment(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *target = suif_c_increment_target(e);
    const char *symbol = suif_c_increment_is_decrement(e) ? "--" : "++";
    if (is_pointer(target))
        cp_need_complete(p, suif_type_element(bare_type_of(target)));
    if (suif_c_increment_is_postfix(e)) {
        cp_print_uncast(p, target, CP_BELOW(CP_POSTFIX));
        cp_put(p, symbol);
        return;
    }
    cp_open(p, context, CP_UNARY);
    cp_print_prefix(p, symbol);
    cp_print_uncast(p, target, CP_BELOW(CP_NOT));
    cp_close(p, context, CP_UNARY);
}
