/* Dynamic expressions. Lowered trees have no effects and BuildIt only records them, so even `&&`
 * keeps its meaning. Every conversion is written out, but for those that C makes in any place. */
#include "buildit.h"

const bi_operator *bi_operator_of(const zot_object *e)
{
    static const struct {
        unsigned id;
        bi_operator is;
    } operators[] = {
        {SUIF_MULTIPLY, {"*", BI_PRODUCT, BI_PRODUCT, BI_UNARY}},
        {SUIF_DIVIDE, {"/", BI_PRODUCT, BI_PRODUCT, BI_UNARY}},
        {SUIF_REMAINDER, {"%", BI_PRODUCT, BI_PRODUCT, BI_UNARY}},
        {SUIF_ADD, {"+", BI_SUM, BI_SUM, BI_PRODUCT}},
        {SUIF_SUBTRACT, {"-", BI_SUM, BI_SUM, BI_PRODUCT}},
        {SUIF_LEFT_SHIFT, {"<<", BI_SHIFT, BI_PRODUCT, BI_PRODUCT}},
        {SUIF_RIGHT_SHIFT, {">>", BI_SHIFT, BI_PRODUCT, BI_PRODUCT}},
        {SUIF_LESS, {"<", BI_COMPARISON, BI_SHIFT, BI_SHIFT}},
        {SUIF_LESS_EQUAL, {"<=", BI_COMPARISON, BI_SHIFT, BI_SHIFT}},
        {SUIF_GREATER, {">", BI_COMPARISON, BI_SHIFT, BI_SHIFT}},
        {SUIF_GREATER_EQUAL, {">=", BI_COMPARISON, BI_SHIFT, BI_SHIFT}},
        {SUIF_EQUAL, {"==", BI_COMPARISON, BI_SHIFT, BI_SHIFT}},
        {SUIF_NOT_EQUAL, {"!=", BI_COMPARISON, BI_SHIFT, BI_SHIFT}},
        {SUIF_BITWISE_AND, {"&", BI_BITS, BI_UNARY, BI_UNARY}},
        {SUIF_BITWISE_OR, {"|", BI_BITS, BI_UNARY, BI_UNARY}},
        {SUIF_BITWISE_XOR, {"^", BI_BITS, BI_UNARY, BI_UNARY}},
        {SUIF_SC_AND, {"&&", BI_AND, BI_AND, BI_BITS}},
        {SUIF_SC_OR, {"||", BI_OR, BI_BITS, BI_BITS}},
        {SUIF_NEGATE, {"-", BI_UNARY, BI_POSTFIX, BI_ANY}},
        {SUIF_BITWISE_NOT, {"~", BI_UNARY, BI_UNARY, BI_ANY}},
        {SUIF_LOGICAL_NOT, {"!", BI_UNARY, BI_UNARY, BI_ANY}},
    };
    for (size_t i = 0; i < STY_COUNT(operators); i++)
        if (operators[i].id == zot_id(e))
            return &operators[i].is;
    return NULL;
}

void bi_operands(const zot_object *e, const zot_object **left, const zot_object **right)
{
    if (suif_is_binary(e)) {
        *left = suif_binary_left(e);
        *right = suif_binary_right(e);
    } else if (suif_is_short_circuit(e)) {
        *left = suif_short_circuit_left(e);
        *right = suif_short_circuit_right(e);
    } else {
        *left = suif_unary_operand(e);
        *right = NULL;
    }
}

void bi_open(bi_writer *w, bool needs_parentheses)
{
    sty_put(w->out, needs_parentheses ? "(" : "");
}

void bi_close(bi_writer *w, bool needs_parentheses)
{
    sty_put(w->out, needs_parentheses ? ")" : "");
}

void bi_open_cast(bi_writer *w, const zot_object *type)
{
    sty_print(w->out, "cast_to<%s>(", bi_spell(w, suif_unqualified(type)));
}

static zot_object *int_type(const bi_writer *w)
{
    return suif_c_type(w->file_set, SUIF_TYPE_INT);
}

static bool is_narrow(const bi_writer *w, const zot_object *type)
{
    return suif_type_is_integral(type) && suif_type_size(type) < suif_type_size(int_type(w));
}

/* The least `int` is left out, as BuildIt would print it as a `long`. */
static bool is_plain_int(bi_writer *w, const zot_object *e)
{
    sty_int value;
    return bi_type(e) == int_type(w) && bi_time_of(w, e) == BI_CONSTANT &&
           suif_evaluate_integer(e, &value) && sty_int_to_i64(value) > INT32_MIN;
}

static const char *plain_string(const zot_object *e)
{
    while (zot_id(e) == SUIF_CONVERT && suif_is_pointer_type(bi_type(e)) &&
           suif_c_compatible_unqualified(suif_type_element(bi_type(e)),
                                         suif_c_type(zot_root(e), SUIF_TYPE_CHAR)))
        e = suif_unary_operand(e);
    if (zot_id(e) != SUIF_LOAD_ADDRESS || !suif_type_is_integral(suif_type_element(bi_type(e))))
        return NULL;
    const char *bytes = bi_string_of(suif_load_address_symbol(e));
    return bytes && bi_is_plain_string(bytes) ? bytes : NULL;
}

void bi_write_operand(bi_writer *w, const zot_object *e, bi_level least)
{
    if (is_plain_int(w, e))
        bi_write_static(w, e, least);
    else
        bi_write_dynamic(w, e, least);
}

void bi_write_assigned(bi_writer *w, const zot_object *e, const zot_object *type)
{
    const char *bytes = plain_string(e);
    if (bytes) {
        bi_put_quoted(w->out, bytes, sty_length(bytes) - 1);
        return;
    }
    if (type && zot_id(e) == SUIF_CONVERT && suif_convert_is_implicit(e) &&
        bi_type(e) == suif_bare_type(type) && !bi_holder_of(w, type) &&
        suif_type_is_arithmetic(type) && suif_type_is_arithmetic(bi_type(suif_unary_operand(e))))
        e = suif_unary_operand(e);
    bi_write_operand(w, e, BI_ANY);
}

static void write_cast(bi_writer *w, const zot_object *type, const zot_object *e)
{
    bi_open_cast(w, type);
    bi_write_operand(w, e, BI_ANY);
    sty_put_char(w->out, ')');
}

/* GNU C steps through these by bytes, and C++ does not at all. */
static bool is_sizeless_pointer(const zot_object *type)
{
    const zot_object *target =
        suif_is_pointer_type(type) ? suif_bare_type(suif_type_element(type)) : NULL;
    return pyg_is_void_type(target) || pyg_is_procedure_type(target);
}

static bool steps_by_bytes(const zot_object *e, const zot_object *operand)
{
    return (zot_id(e) == SUIF_ADD || zot_id(e) == SUIF_SUBTRACT) &&
           is_sizeless_pointer(bi_type(operand));
}

static void write_side(bi_writer *w, const zot_object *e, const zot_object *side, bi_level least)
{
    const zot_object *left, *right;
    bi_operands(e, &left, &right);
    bool is_mixed = side == right && suif_is_binary(e) && suif_is_pointer_type(bi_type(left)) &&
                    suif_is_pointer_type(bi_type(right)) &&
                    !suif_same_type(bi_type(left), bi_type(right));
    /* BuildIt would print two signs as a decrement. */
    bool is_second_sign = zot_id(e) == SUIF_NEGATE && zot_id(side) == SUIF_NEGATE;
    if (steps_by_bytes(e, side))
        write_cast(w, suif_pointer_to(w->file_set, suif_c_type(w->file_set, SUIF_TYPE_CHAR)), side);
    else if (is_mixed || is_second_sign)
        write_cast(w, pyg_instruction_type(left), side);
    else if (side == left && (!right || is_plain_int(w, right)))
        bi_write_dynamic(w, side, least);
    else
        bi_write_operand(w, side, least);
}

static void write_operation(bi_writer *w, const zot_object *e, const bi_operator *op,
                            bi_level least)
{
    const zot_object *left, *right;
    bi_operands(e, &left, &right);
    bool is_truth =
        op->level == BI_COMPARISON || suif_is_short_circuit(e) || zot_id(e) == SUIF_LOGICAL_NOT;
    bool needs_cast =
        is_truth ? bi_type(e) != int_type(w) : is_narrow(w, bi_type(e)) || steps_by_bytes(e, e);
    if (needs_cast)
        bi_open_cast(w, pyg_instruction_type(e));
    else
        bi_open(w, least > op->level);
    sty_put(w->out, right ? "" : op->symbol);
    write_side(w, e, left, op->left);
    if (right) {
        sty_print(w->out, " %s ", op->symbol);
        write_side(w, e, right, op->right);
    }
    bi_close(w, needs_cast || least > op->level);
}

static void write_conversion(bi_writer *w, const zot_object *e, bi_level least)
{
    const zot_object *operand = suif_unary_operand(e);
    if (bi_is_decay(e))
        bi_write_place(w, operand, suif_type_element(bi_type(operand)), least);
    else if (bi_type(e) == int_type(w) && is_narrow(w, bi_type(operand)) &&
             suif_convert_is_implicit(e))
        bi_write_dynamic(w, operand, least);
    else if (suif_type_is_scalar(bi_type(e)) || pyg_is_void_type(bi_type(e)) ||
             suif_is_group_type(bi_type(e)))
        write_cast(w, pyg_instruction_type(e), operand);
    else
        bi_refuse(w, e,
                  zot_id(bi_type(e)) == SUIF_C_VECTOR_TYPE ? "a vector"
                                                           : "a conversion to this type");
}

/* C would promote a bit-field by its width, whatever its type. */
static void write_load(bi_writer *w, const zot_object *e, bi_level least)
{
    const zot_object *address = suif_load_address(e);
    bool needs_cast =
        zot_id(address) == SUIF_FIELD_ACCESS &&
        suif_field_bit_width(suif_field_access_field(address)) >= 0 && bi_type(e) != int_type(w) &&
        !is_narrow(w, bi_type(e)) &&
        (zot_id(zot_owner(e)) != SUIF_CONVERT || suif_convert_is_implicit(zot_owner(e)));
    if (needs_cast)
        bi_open_cast(w, pyg_instruction_type(e));
    bi_write_place(w, address, pyg_instruction_type(e), needs_cast ? BI_ANY : least);
    bi_close(w, needs_cast);
}

static void write_query(bi_writer *w, const zot_object *e)
{
    sty_int value;
    if (!suif_evaluate_integer(e, &value))
        bi_refuse(w, e, "a size that is not constant");
    else if (zot_id(e) == SUIF_SIZE_OF &&
             suif_is_group_type(suif_bare_type(suif_type_query_subject(e))))
        sty_print(w->out, "size_of<%s>()", bi_spell(w, suif_type_query_subject(e)));
    else
        bi_write_integer(w, pyg_instruction_type(e), value);
}

static void write_value(bi_writer *w, const zot_object *e, bi_level least)
{
    switch (zot_id(e)) {
    case SUIF_CONSTANT: bi_write_constant(w, e); break;
    case SUIF_LOAD_VARIABLE: bi_write_variable(w, suif_load_variable_symbol(e)); break;
    case SUIF_COPY: bi_write_dynamic(w, suif_copy_operand(e), least); break;
    case SUIF_CONVERT: write_conversion(w, e, least); break;
    case SUIF_LOAD: write_load(w, e, least); break;
    case SUIF_LOAD_ADDRESS:
    case SUIF_FIELD_ACCESS:
    case SUIF_ARRAY_REFERENCE: bi_write_address(w, e, least); break;
    case SUIF_SIZE_OF:
    case SUIF_ALIGNMENT_OF:
    case SUIF_OFFSET_OF: write_query(w, e); break;
    default:
        if (bi_operator_of(e))
            write_operation(w, e, bi_operator_of(e), least);
        else if (!bi_write_call(w, e))
            bi_refuse(w, e, NULL);
    }
}

/* An integer of a width that C lacks is kept in 64 bits, and cut down after each operation. */
static void write_wrapped(bi_writer *w, const zot_object *e)
{
    int spare = 64 - (int)pyg_data_type_bit_size(bi_type(e));
    sty_put_char(w->out, '(');
    bi_open_cast(w, pyg_instruction_type(e));
    sty_put(w->out, "cast_to<unsigned long long>(");
    write_value(w, e, BI_ANY);
    sty_print(w->out, ") << %d) >> %d)", spare, spare);
}

void bi_write_dynamic(bi_writer *w, const zot_object *e, bi_level least)
{
    if (bi_destination(e) && zot_id(zot_owner(e)) != SUIF_EVAL)
        bi_refuse(w, e, "an assignment within an expression");
    else if (bi_time_of(w, e) == BI_STATIC)
        bi_write_lifted(w, e);
    else if (bi_holder_of(w, bi_type(e)) && (bi_operator_of(e) || zot_id(e) == SUIF_CONVERT))
        write_wrapped(w, e);
    else
        write_value(w, e, least);
}

/* A static operand of `&&` or `||` must decide, or be spared, while the generator runs. */
static bool is_split(bi_writer *w, const zot_object *e)
{
    if (zot_id(e) == SUIF_LOGICAL_NOT)
        return is_split(w, suif_unary_operand(e));
    if (w->procedure == w->request.staged && suif_is_short_circuit(e))
        ZOT_EACH (part, e, &pyg_instruction_class)
            if (bi_time_of(w, part) == BI_STATIC)
                return true;
    return false;
}

static void write_truth(bi_writer *w, const zot_object *e)
{
    sty_put(w->out, is_split(w, e) ? "(" : "bool(");
    bi_write_condition(w, e);
    sty_put_char(w->out, ')');
}

void bi_write_condition(bi_writer *w, const zot_object *e)
{
    if (bi_time_of(w, e) != BI_DYNAMIC) {
        bi_write_static(w, e, BI_ANY);
    } else if (!is_split(w, e)) {
        bi_write_dynamic(w, e, BI_ANY);
    } else if (zot_id(e) == SUIF_LOGICAL_NOT) {
        sty_put_char(w->out, '!');
        write_truth(w, suif_unary_operand(e));
    } else {
        write_truth(w, suif_short_circuit_left(e));
        sty_print(w->out, " %s ", bi_operator_of(e)->symbol);
        write_truth(w, suif_short_circuit_right(e));
    }
}
