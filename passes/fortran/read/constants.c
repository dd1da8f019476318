/* Evaluating constant expressions: literals, named constants and their parts, constructors and
 * operators. Every value is an array, perhaps of rank 0. */
#include "constants.h"

#include <stdlib.h>

enum { BUDGET = 1 << 21, MAX_DEPTH = 2000 };

int64_t fr_trip_count(int64_t first, int64_t last, int64_t step)
{
    int64_t span;
    if (step == 0 || __builtin_sub_overflow(last, first, &span) || span == INT64_MIN ||
        __builtin_add_overflow(span, step, &span) || span == INT64_MIN)
        return -1;
    return span / step < 0 ? 0 : span / step;
}

bool fr_constant_bounds(fr_reader *r, const zot_object *dimension, int64_t *lower, int64_t *upper)
{
    if (!dimension || suif_array_type_count(dimension) < 0)
        return false;
    const zot_object *written = suif_array_type_lower_expression(dimension);
    *lower = suif_array_type_lower_bound(dimension);
    return (!written || fr_evaluate(r, written, lower)) &&
           !__builtin_add_overflow(*lower, suif_array_type_count(dimension) - 1, upper);
}

bool fr_new_value(fr_evaluator *e, fr_shape shape, fr_value *value)
{
    int64_t size = fr_size_of(&shape);
    if (size < 0 || size > e->budget)
        return false;
    e->budget -= size;
    *value = (fr_value){shape, (size_t)size,
                        sty_pool_alloc_zeroed(&e->pool, ((size_t)size + 1) * sizeof(fr_datum))};
    return true;
}

bool fr_new_result(fr_evaluator *e, const fr_value *operands, size_t count, fr_value *value)
{
    const fr_value *array = NULL;
    for (const fr_value *operand = operands; operand < operands + count; operand++) {
        if (operand->shape.rank > 0 && array && array->count != operand->count)
            return false;
        array = operand->shape.rank > 0 ? operand : array;
    }
    return fr_new_value(e, array ? array->shape : (fr_shape){0}, value);
}

static bool new_scalar(fr_evaluator *e, fr_datum datum, fr_value *value)
{
    if (!fr_new_value(e, (fr_shape){0}, value))
        return false;
    value->data[0] = datum;
    return true;
}

/* The value that storage of the type has, once it is given the instruction's. */
static bool compute_as(fr_evaluator *e, const zot_object *instruction, const zot_object *type,
                       fr_value *value)
{
    fr_value given;
    fr_shape shape = fr_shape_of(type);
    if (!fr_compute(e, instruction, &given) || !fr_new_value(e, shape, value) ||
        (given.shape.rank > 0 && given.count != value->count))
        return false;
    for (size_t i = 0; i < value->count; i++) {
        value->data[i] = fr_datum_at(&given, i);
        if (!fr_coerce(e, &value->data[i], type))
            return false;
    }
    return true;
}

static bool read_literal(const zot_object *constant, fr_datum *datum)
{
    suif_f_category category = fr_category(constant);
    const char *text = suif_constant_text(constant);
    if (category == SUIF_F_REAL && text && fr_kind(constant) <= 8) {
        *datum = fr_real_datum(fr_kind(constant) == 4 ? strtof(text, NULL) : strtod(text, NULL));
        return true;
    }
    sty_int number = suif_constant_value(constant);
    *datum = (fr_datum){.category = category, .integer = sty_int_to_i64(number)};
    return (category == SUIF_F_INTEGER || category == SUIF_F_LOGICAL) &&
           (sty_int_is_small(number) || sty_int_fits(number, 64, true));
}

static bool compute_index(fr_evaluator *e, const zot_object *symbol, fr_value *value)
{
    for (const fr_index *index = e->indices; index; index = index->outer)
        if (index->symbol == symbol)
            return new_scalar(e, fr_integer_datum(index->value), value);
    return false;
}

/* A lone operand follows a zero. */
static bool compute_operation(fr_evaluator *e, const zot_object *instruction,
                              suif_f_operation_operator_kind operation, const zot_object *left,
                              const zot_object *right, fr_value *value)
{
    fr_value operands[2];
    if (!(right ? fr_compute(e, left, operands) : new_scalar(e, fr_integer_datum(0), operands)) ||
        !fr_compute(e, right ? right : left, &operands[1]) || !fr_new_result(e, operands, 2, value))
        return false;
    for (size_t i = 0; i < value->count; i++)
        if (!fr_operate(e, operation, fr_datum_at(&operands[0], i), fr_datum_at(&operands[1], i),
                        &value->data[i]) ||
            !fr_coerce(e, &value->data[i], pyg_instruction_type(instruction)))
            return false;
    return true;
}

static int operator_of(const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_ADD: return SUIF_F_OPERATION_OPERATOR_ADD;
    case SUIF_NEGATE:
    case SUIF_SUBTRACT: return SUIF_F_OPERATION_OPERATOR_SUBTRACT;
    case SUIF_MULTIPLY: return SUIF_F_OPERATION_OPERATOR_MULTIPLY;
    case SUIF_DIVIDE: return SUIF_F_OPERATION_OPERATOR_DIVIDE;
    case SUIF_EQUAL: return SUIF_F_OPERATION_OPERATOR_EQUAL;
    case SUIF_NOT_EQUAL: return SUIF_F_OPERATION_OPERATOR_NOT_EQUAL;
    case SUIF_LESS: return SUIF_F_OPERATION_OPERATOR_LESS;
    case SUIF_LESS_EQUAL: return SUIF_F_OPERATION_OPERATOR_LESS_EQUAL;
    case SUIF_GREATER: return SUIF_F_OPERATION_OPERATOR_GREATER;
    case SUIF_GREATER_EQUAL: return SUIF_F_OPERATION_OPERATOR_GREATER_EQUAL;
    case SUIF_LOGICAL_NOT: return SUIF_F_OPERATION_OPERATOR_NOT;
    case SUIF_LOGICAL_AND: return SUIF_F_OPERATION_OPERATOR_AND;
    case SUIF_LOGICAL_OR: return SUIF_F_OPERATION_OPERATOR_OR;
    default: return -1;
    }
}

static bool compute_standard(fr_evaluator *e, const zot_object *instruction, fr_value *value)
{
    int operation = operator_of(instruction);
    bool is_unary = suif_is_unary(instruction);
    return operation >= 0 &&
           compute_operation(e, instruction, (suif_f_operation_operator_kind)operation,
                             is_unary ? suif_unary_operand(instruction)
                                      : suif_binary_left(instruction),
                             is_unary ? NULL : suif_binary_right(instruction), value);
}

typedef STY_VECTOR(fr_datum) datum_list;

static bool gather(fr_evaluator *e, const zot_object *first, datum_list *into);

static bool gather_loop(fr_evaluator *e, const zot_object *loop, datum_list *into)
{
    int64_t first, last, step = 1;
    const zot_object *written_step = suif_f_implied_do_step(loop);
    if (!fr_compute_integer(e, suif_f_implied_do_lower(loop), &first) ||
        !fr_compute_integer(e, suif_f_implied_do_upper(loop), &last) ||
        (written_step && !fr_compute_integer(e, written_step, &step)))
        return false;
    int64_t trips = fr_trip_count(first, last, step);
    fr_index index = {suif_f_implied_do_index(loop), first, e->indices};
    bool is_known = trips >= 0 && trips <= e->budget;
    e->indices = &index;
    for (int64_t i = 0; is_known && i < trips; i++) {
        index.value = first + i * step;
        is_known = --e->budget > 0 && gather(e, suif_f_implied_do_items(loop), into);
    }
    e->indices = index.outer;
    return is_known;
}

static bool gather(fr_evaluator *e, const zot_object *first, datum_list *into)
{
    for (const zot_object *item = first; item; item = zot_next(item)) {
        fr_value value = {0};
        if (!(suif_f_is_implied_do(item) ? gather_loop(e, item, into)
                                         : fr_compute(e, item, &value)))
            return false;
        for (size_t i = 0; i < value.count; i++)
            STY_PUSH(into, value.data[i]);
    }
    return true;
}

static bool compute_array(fr_evaluator *e, const zot_object *constructor, fr_value *value)
{
    datum_list data = {0};
    bool is_known = gather(e, suif_f_constructor_items(constructor), &data) &&
                    fr_new_value(e, (fr_shape){1, {(int64_t)data.count}}, value);
    for (size_t i = 0; is_known && i < data.count; i++)
        value->data[i] = data.items[i];
    STY_RELEASE(&data);
    return is_known;
}

/* The subscripts that one subscript stands for. */
static bool compute_subscript(fr_evaluator *e, const zot_object *subscript, int64_t first,
                              int64_t last, fr_value *value)
{
    if (!suif_f_is_triplet(subscript))
        return fr_category(subscript) == SUIF_F_INTEGER && fr_compute(e, subscript, value);
    const zot_object *lower = suif_f_triplet_lower(subscript);
    const zot_object *upper = suif_f_triplet_upper(subscript);
    const zot_object *stride = suif_f_triplet_stride(subscript);
    int64_t step = 1;
    if ((lower && !fr_compute_integer(e, lower, &first)) ||
        (upper && !fr_compute_integer(e, upper, &last)) ||
        (stride && !fr_compute_integer(e, stride, &step)) ||
        !fr_new_value(e, (fr_shape){1, {fr_trip_count(first, last, step)}}, value))
        return false;
    for (size_t i = 0; i < value->count; i++)
        value->data[i] = fr_integer_datum(first + (int64_t)i * step);
    return true;
}

/* Each dimension in turn multiplies the offsets that are picked so far. */
static bool compute_element(fr_evaluator *e, const zot_object *element, fr_value *value)
{
    const zot_object *base = suif_f_element_base(element);
    fr_value array, picks, offsets;
    fr_shape shape = {0};
    if (!fr_compute(e, base, &array) || !new_scalar(e, fr_integer_datum(0), value))
        return false;
    int64_t stride = 1, lower, upper;
    unsigned number = 0;
    ZOT_EACH_IN_LIST (subscript, suif_f_element_subscripts(element)) {
        if (!fr_constant_bounds(e->r, suif_f_dimension(pyg_instruction_type(base), number++),
                                &lower, &upper) ||
            !compute_subscript(e, subscript, lower, upper, &picks))
            return false;
        if (picks.shape.rank > 0)
            shape.counts[shape.rank++] = (int64_t)picks.count;
        offsets = *value;
        if (!fr_new_value(e, shape, value))
            return false;
        for (size_t i = 0; i < value->count; i++) {
            int64_t pick = picks.data[i / offsets.count].integer;
            if (pick < lower || pick > upper)
                return false;
            value->data[i].integer =
                offsets.data[i % offsets.count].integer + (pick - lower) * stride;
        }
        stride *= upper - lower + 1;
    }
    for (size_t i = 0; i < value->count; i++) {
        if ((size_t)value->data[i].integer >= array.count)
            return false;
        value->data[i] = array.data[value->data[i].integer];
    }
    return true;
}

static bool compute_substring(fr_evaluator *e, const zot_object *substring, fr_value *value)
{
    const zot_object *first = suif_f_substring_first(substring);
    const zot_object *last = suif_f_substring_last(substring);
    int64_t from = 1, to = 0;
    if (!fr_compute(e, suif_f_substring_base(substring), value) ||
        (first && !fr_compute_integer(e, first, &from)) ||
        (last && !fr_compute_integer(e, last, &to)))
        return false;
    for (fr_datum *string = value->data; string < value->data + value->count; string++) {
        int64_t end = last ? to : string->integer;
        if (end >= from && (from < 1 || end > string->integer))
            return false;
        string->text += end >= from ? from - 1 : 0;
        string->integer = end >= from ? end - from + 1 : 0;
    }
    return true;
}

/* The structure's constructor, where names and components lead to one. */
static const zot_object *written_value(fr_evaluator *e, const zot_object *instruction)
{
    while (suif_f_is_named_constant(instruction) && --e->budget > 0)
        instruction = suif_f_constant_symbol_value(suif_f_named_constant_symbol(instruction));
    if (!suif_f_is_component(instruction))
        return instruction;
    if (++e->depth > MAX_DEPTH)
        return NULL;
    const zot_object *structure = written_value(e, suif_f_component_base(instruction));
    e->depth--;
    if (!suif_f_is_constructor(structure) || fr_rank(structure) > 0)
        return NULL;
    const zot_object *item = suif_f_constructor_items(structure);
    for (const zot_object *field = suif_f_component_field(instruction);
         item && (field = zot_previous(field));)
        item = zot_next(item);
    return suif_f_is_named_constant(item) ? written_value(e, item) : item;
}

static bool compute_by_class(fr_evaluator *e, const zot_object *instruction, fr_value *value)
{
    const zot_object *type = pyg_instruction_type(instruction), *first;
    fr_datum datum;
    switch (zot_id(instruction)) {
    case SUIF_CONSTANT: return read_literal(instruction, &datum) && new_scalar(e, datum, value);
    case SUIF_F_STRING:
        datum = (fr_datum){.category = SUIF_F_CHARACTER, .text = suif_f_string_value(instruction)};
        datum.integer = (int64_t)sty_length(datum.text);
        return new_scalar(e, datum, value);
    case SUIF_LOAD_VARIABLE: return compute_index(e, suif_load_variable_symbol(instruction), value);
    case SUIF_F_NAMED_CONSTANT:
    case SUIF_F_COMPONENT:
        first = suif_f_is_component(instruction)
                    ? written_value(e, instruction)
                    : suif_f_constant_symbol_value(suif_f_named_constant_symbol(instruction));
        return compute_as(e, first, type, value);
    case SUIF_F_PARENTHESES: return fr_compute(e, suif_unary_operand(instruction), value);
    case SUIF_CONVERT: return compute_as(e, suif_unary_operand(instruction), type, value);
    case SUIF_F_OPERATION:
        first = suif_f_operation_operands(instruction);
        return compute_operation(e, instruction, suif_f_operation_operator(instruction), first,
                                 zot_next(first), value);
    case SUIF_F_CONSTRUCTOR:
        return fr_rank(instruction) > 0 && compute_array(e, instruction, value);
    case SUIF_F_ELEMENT: return compute_element(e, instruction, value);
    case SUIF_F_SUBSTRING: return compute_substring(e, instruction, value);
    case SUIF_F_INTRINSIC: return fr_fold_intrinsic(e, instruction, value);
    default: return compute_standard(e, instruction, value);
    }
}

bool fr_compute(fr_evaluator *e, const zot_object *instruction, fr_value *value)
{
    if (!instruction || e->depth >= MAX_DEPTH || --e->budget <= 0)
        return false;
    e->depth++;
    bool is_known = compute_by_class(e, instruction, value);
    e->depth--;
    return is_known;
}

static bool is_whole_number(const zot_object *type)
{
    suif_f_category category = suif_f_category_of(type);
    return (category == SUIF_F_INTEGER || category == SUIF_F_LOGICAL) && suif_f_rank_of(type) == 0;
}

bool fr_compute_integer(fr_evaluator *e, const zot_object *instruction, int64_t *value)
{
    fr_value computed;
    if (!instruction || !is_whole_number(pyg_instruction_type(instruction)) ||
        !fr_compute(e, instruction, &computed) || computed.count != 1)
        return false;
    *value = computed.data[0].integer;
    return true;
}

bool fr_evaluate(fr_reader *r, const zot_object *instruction, int64_t *value)
{
    fr_datum datum;
    if (suif_is_constant(instruction)) {
        if (!read_literal(instruction, &datum) || datum.category == SUIF_F_REAL)
            return false;
        *value = datum.integer;
        return true;
    }
    fr_evaluator e = {.r = r, .budget = BUDGET};
    bool is_known = fr_compute_integer(&e, instruction, value);
    sty_pool_release(&e.pool);
    return is_known;
}

bool fr_evaluate_symbol(fr_reader *r, const zot_object *symbol, int64_t *value)
{
    const zot_object *type = pyg_symbol_type(symbol), *given = suif_f_constant_symbol_value(symbol);
    if (!given || !is_whole_number(type))
        return false;
    if (fr_same_type_and_kind(type, pyg_instruction_type(given)))
        return fr_evaluate(r, given, value);
    fr_evaluator e = {.r = r, .budget = BUDGET};
    fr_value computed;
    bool is_known = compute_as(&e, given, type, &computed);
    if (is_known)
        *value = computed.data[0].integer;
    sty_pool_release(&e.pool);
    return is_known;
}

bool fr_evaluate_array(fr_reader *r, const zot_object *instruction, int64_t *values, size_t count)
{
    fr_evaluator e = {.r = r, .budget = BUDGET};
    fr_value computed;
    bool is_known = fr_compute(&e, instruction, &computed) && computed.count == count;
    for (size_t i = 0; is_known && i < count; i++)
        values[i] = computed.data[i].integer;
    sty_pool_release(&e.pool);
    return is_known;
}

int64_t fr_evaluate_length(fr_reader *r, const zot_object *instruction)
{
    fr_evaluator e = {.r = r, .budget = BUDGET};
    fr_value computed;
    int64_t length = fr_compute(&e, instruction, &computed) ? computed.data[0].integer : -1;
    sty_pool_release(&e.pool);
    return length;
}

int64_t fr_evaluate_size(fr_reader *r, const zot_object *constructor)
{
    fr_evaluator e = {.r = r, .budget = BUDGET};
    fr_value computed;
    int64_t size = compute_array(&e, constructor, &computed) ? (int64_t)computed.count : -1;
    sty_pool_release(&e.pool);
    return size;
}
