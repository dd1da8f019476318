/* The values of instructions, and the arithmetic that every dialect shares. */
#include "builder.h"

#include <suif/constant.h>

enum { MOST_DEPTH = 400, MOST_TERMS = 24 };

static const zot_object *type_of(const zot_object *code)
{
    return pyg_is_instruction(code) ? pyg_instruction_type(code) : pyg_value_block_type(code);
}

static const suif_sym *new_result(model_builder *b, zot_object *code, model_width width)
{
    const zot_object *named = suif_is_load_variable(code) ? suif_load_variable_symbol(code) : NULL;
    const suif_part *at = &model_standing(b, code)->part;
    suif_unknown unknown = {.text = named ? pyg_sto_name(named) : "value",
                            .source = code,
                            .loop = at->kind == SUIF_PART_LOOP ? at : at->loop};
    return model_new_name(b, unknown, (model_origin){.kind = MODEL_RESULT, .width = width});
}

const suif_sym *model_value(model_builder *b, zot_object *code)
{
    model_width width = model_width_of(type_of(code));
    if (!width.bits)
        return NULL;
    const suif_sym *value =
        zot_id(code) == SUIF_CONSTANT ? model_constant(b, code) : sty_map_get(&b->values, code);
    if (value || (value = sty_map_get(&b->values, code)))
        return value;
    if (b->depth++ < MOST_DEPTH)
        for (const model_dialect *const *each = model_dialects; *each; each++)
            if ((*each)->find_value(b, code, &value))
                break;
    b->depth--;
    if (!value || value->term_count > MOST_TERMS)
        value = new_result(b, code, width);
    sty_map_put(&b->values, code, (void *)value);
    return value;
}

const suif_sym *model_constant(model_builder *b, const zot_object *code)
{
    sty_int value;
    if (suif_is_constant_value(code)) {
        if (suif_constant_value_text(code) || suif_constant_value_bits(code))
            return NULL;
        value = suif_constant_value_value(code);
    } else if (!suif_evaluate_integer(code, &value)) {
        return NULL;
    }
    model_width width = model_width_of(type_of(code));
    if (!width.bits)
        return NULL;
    int64_t number = (int64_t)sty_int_low_bits(value);
    /* Such a constant is for hashing, where sums and products do wrap. */
    const int64_t huge = INT64_C(1) << 48;
    if (width.bits == 64 && (number > huge || number < -huge))
        return NULL;
    const suif_sym *sym = model_integer(b, number);
    return width.bits < 63 ? model_wrap(b, &b->root->part, sym, width) : sym;
}

static const suif_sym *is_zero(const model_builder *b, const suif_sym *sym)
{
    return suif_sym_operate(b->algebra, SUIF_ATOM_ZERO, sym, NULL);
}

static const suif_sym *as_truth(model_builder *b, const zot_object *where, model_operand operand)
{
    const suif_atom *atom = operand.value ? suif_sym_atom(operand.value) : NULL;
    if (!operand.value || (atom && atom->kind >= SUIF_ATOM_NOT_NEGATIVE))
        return operand.value;
    const suif_sym *value = atom ? operand.value
                                 : model_exact(b, &model_standing(b, where)->part, operand.value,
                                               model_width_of(operand.type));
    return suif_sym_not(b->algebra, is_zero(b, value));
}

model_operand model_operand_of(model_builder *b, zot_object *instruction)
{
    return (model_operand){model_value(b, instruction), type_of(instruction)};
}

const suif_sym *model_truth(model_builder *b, zot_object *condition)
{
    return as_truth(b, condition, model_operand_of(b, condition));
}

const suif_sym *model_convert(model_builder *b, const zot_object *where, const suif_sym *value,
                              const zot_object *from, const zot_object *to)
{
    model_width source = model_width_of(from), result = model_width_of(to);
    if (!value || !source.bits || !result.bits)
        return NULL;
    if (suif_is_boolean_type(suif_bare_type(to)))
        return as_truth(b, where, (model_operand){value, from});
    if (source.is_pointer || result.is_pointer) {
        int64_t number;
        if (source.is_pointer == result.is_pointer ||
            (suif_sym_is_integer(value, &number) && !number))
            return value;
        return model_apply(b, SUIF_CONVERT, result, value, NULL);
    }
    bool keeps_top = result.bits - result.is_signed >= source.bits - source.is_signed;
    if (keeps_top && (result.is_signed || !source.is_signed || result.bits == 64))
        return value;
    const suif_part *at = &model_standing(b, where)->part;
    if (keeps_top && model_is_at_most(b, at, model_integer(b, 0), value))
        return value;
    return model_wrap(b, at, value, result);
}

const suif_sym *model_divide_evenly(model_builder *b, const suif_sym *sym, const suif_sym *divisor)
{
    int64_t number;
    if (!sym || !divisor)
        return NULL;
    if (sym->term_count == 0)
        return sym;
    if (suif_sym_is_integer(divisor, &number)) {
        if (number <= 0)
            return NULL;
        for (uint32_t i = 0; i < sym->term_count; i++)
            if (sym->terms[i].coefficient % number != 0)
                return NULL;
        if (sym->denominator == 1)
            return suif_sym_operate(b->algebra, SUIF_ATOM_QUOTIENT, sym, divisor);
    }
    return sym == divisor ? model_integer(b, 1) : NULL;
}

static const suif_sym *compare(const model_builder *b, unsigned operation, const suif_sym *left,
                               const suif_sym *right)
{
    const suif_sym *excess = suif_sym_subtract(b->algebra, left, right);
    if (operation == SUIF_EQUAL || operation == SUIF_NOT_EQUAL)
        return operation == SUIF_EQUAL ? is_zero(b, excess)
                                       : suif_sym_not(b->algebra, is_zero(b, excess));
    bool is_less = operation == SUIF_LESS || operation == SUIF_LESS_EQUAL;
    bool is_strict = operation == SUIF_LESS || operation == SUIF_GREATER;
    return suif_sym_operate(b->algebra, SUIF_ATOM_NOT_NEGATIVE,
                            suif_sym_scale(b->algebra, excess, is_less ? -1 : 1, -is_strict), NULL);
}

static const suif_sym *move_pointer(model_builder *b, unsigned operation, model_operand pointer,
                                    model_operand other)
{
    const suif_sym *size = model_size_of(b, suif_type_element(pointer.type));
    if (model_width_of(other.type).is_pointer) {
        const suif_sym *bytes = suif_sym_subtract(b->algebra, pointer.value, other.value);
        return suif_sym_operate(b->algebra, SUIF_ATOM_QUOTIENT, bytes, size);
    }
    const suif_sym *bytes = suif_sym_multiply(b->algebra, other.value, size);
    return (operation == SUIF_ADD ? suif_sym_add : suif_sym_subtract)(b->algebra, pointer.value,
                                                                      bytes);
}

static const suif_sym *power_of_two(const model_builder *b, const suif_sym *exponent)
{
    int64_t count;
    bool is_small = suif_sym_is_integer(exponent, &count) && count >= 0 && count < 48;
    return is_small ? model_integer(b, INT64_C(1) << count) : NULL;
}

/* With a mask of low bits, it is what a floored division leaves. */
static const suif_sym *mask(model_builder *b, const suif_part *at, const suif_sym *left,
                            const suif_sym *right, model_width width)
{
    int64_t bits, other;
    if (suif_sym_is_integer(left, &other)) {
        if (suif_sym_is_integer(right, &bits))
            return model_integer(b, bits & other);
        return mask(b, at, right, left, width);
    }
    if (!suif_sym_is_integer(right, &bits) || bits < 0 || bits == INT64_MAX || (bits & (bits + 1)))
        return model_apply(b, SUIF_BITWISE_AND, width, left, right);
    if (model_magnitude(b->study, left) < 0x1p63 &&
        model_is_at_most(b, at, model_integer(b, 0), left))
        return suif_sym_operate(b->algebra, SUIF_ATOM_REMAINDER, left, model_integer(b, bits + 1));
    model_width low = {.bits = (uint8_t)__builtin_popcountll((uint64_t)bits)};
    return bits ? model_apply(b, SUIF_CONVERT, low, left, NULL) : right;
}

/* For the operations that need their operands' true values. */
static const suif_sym *operate_exactly(model_builder *b, const suif_part *at, unsigned operation,
                                       model_operand left, model_operand right)
{
    model_width width = model_width_of(left.type);
    const suif_sym *x = model_exact(b, at, left.value, width);
    const suif_sym *y = model_exact(b, at, right.value, model_width_of(right.type));
    switch (operation) {
    case SUIF_DIVIDE: return suif_sym_operate(b->algebra, SUIF_ATOM_QUOTIENT, x, y);
    case SUIF_REMAINDER: return suif_sym_operate(b->algebra, SUIF_ATOM_REMAINDER, x, y);
    case SUIF_MINIMUM: return suif_sym_operate(b->algebra, SUIF_ATOM_MINIMUM, x, y);
    case SUIF_MAXIMUM: return suif_sym_operate(b->algebra, SUIF_ATOM_MAXIMUM, x, y);
    case SUIF_RIGHT_SHIFT:
        return power_of_two(b, y)
                   ? suif_sym_operate(b->algebra, SUIF_ATOM_FLOOR, x, power_of_two(b, y))
                   : model_apply(b, operation, width, x, y);
    default: return compare(b, operation, x, y);
    }
}

const suif_sym *model_operate(model_builder *b, const zot_object *where, unsigned operation,
                              model_operand left, model_operand right, const zot_object *type)
{
    const suif_sym *x = left.value, *y = right.value, *result = NULL;
    if (!x || !y)
        return NULL;
    if (operation == SUIF_ADD && model_width_of(right.type).is_pointer)
        return move_pointer(b, operation, right, left);
    if ((operation == SUIF_ADD || operation == SUIF_SUBTRACT) &&
        model_width_of(left.type).is_pointer)
        return move_pointer(b, operation, left, right);
    model_width width = model_width_of(type);
    const suif_part *at = &model_standing(b, where)->part;
    switch (operation) {
    case SUIF_ADD: result = suif_sym_add(b->algebra, x, y); break;
    case SUIF_SUBTRACT: result = suif_sym_subtract(b->algebra, x, y); break;
    case SUIF_MULTIPLY: result = suif_sym_multiply(b->algebra, x, y); break;
    case SUIF_LEFT_SHIFT:
        if (!power_of_two(b, y))
            return model_apply(b, operation, width, x, y);
        /* Compilers let a signed shift wrap. */
        return model_wrap(b, at, suif_sym_multiply(b->algebra, x, power_of_two(b, y)), width);
    case SUIF_BITWISE_AND: return mask(b, at, x, y, width);
    case SUIF_BITWISE_OR:
    case SUIF_BITWISE_XOR: return model_apply(b, operation, width, x, y);
    case SUIF_LOGICAL_AND:
    case SUIF_LOGICAL_OR:
        return suif_sym_operate(b->algebra,
                                operation == SUIF_LOGICAL_AND ? SUIF_ATOM_AND : SUIF_ATOM_OR,
                                as_truth(b, where, left), as_truth(b, where, right));
    default: return operate_exactly(b, at, operation, left, right);
    }
    return width.is_signed && width.bits >= 32 ? result : model_wrap(b, at, result, width);
}

const suif_sym *model_select(model_builder *b, zot_object *condition, zot_object *if_true,
                             zot_object *if_false)
{
    const suif_sym *truth = model_truth(b, condition);
    const suif_sym *x = model_value(b, if_true), *y = model_value(b, if_false);
    int64_t holds;
    if (x == y || !truth || !x || !y)
        return x == y ? x : NULL;
    if (suif_sym_is_integer(truth, &holds))
        return holds ? x : y;
    if (truth == compare(b, SUIF_LESS, x, y) || truth == compare(b, SUIF_LESS_EQUAL, x, y))
        return suif_sym_operate(b->algebra, SUIF_ATOM_MINIMUM, x, y);
    if (truth == compare(b, SUIF_GREATER, x, y) || truth == compare(b, SUIF_GREATER_EQUAL, x, y))
        return suif_sym_operate(b->algebra, SUIF_ATOM_MAXIMUM, x, y);
    if (model_width_of(type_of(if_true)).is_pointer)
        return NULL;
    const suif_sym *excess = suif_sym_subtract(b->algebra, x, y);
    return suif_sym_add(b->algebra, y, suif_sym_multiply(b->algebra, truth, excess));
}
