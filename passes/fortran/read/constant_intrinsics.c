/* Intrinsics in constant expressions: inquiries, which need only a type, and those on whole arrays.
 */
#include "constants.h"

#include <float.h>
#include <math.h>

typedef struct number_model {
    unsigned kind;
    int digits, precision, range, max_exponent;
} number_model;

static const number_model integers[] = {
    {1, 7, 0, 2, 0}, {2, 15, 0, 4, 0}, {4, 31, 0, 9, 0}, {8, 63, 0, 18, 0}, {16, 127, 0, 38, 0}};
static const number_model reals[] = {{4, 24, 6, 37, 128},
                                     {8, 53, 15, 307, 1024},
                                     {10, 64, 18, 4931, 16384},
                                     {16, 113, 33, 4931, 16384}};

static const number_model *model_of(const zot_object *value)
{
    bool is_integer = fr_category(value) == SUIF_F_INTEGER;
    const number_model *models = is_integer ? integers : reals;
    size_t last = (is_integer ? STY_COUNT(integers) : STY_COUNT(reals)) - 1, i = 0;
    while (i < last && models[i].kind != fr_kind(value))
        i++;
    return &models[i];
}

static bool ask_storage(fr_fold fold, const zot_object *type, fr_datum *result)
{
    fr_shape shape = fr_shape_of(type);
    int64_t bits = suif_type_size(suif_f_scalar_type(type));
    fr_shape bytes = {2, {fr_size_of(&shape), bits < 0 ? -1 : bits / 8}};
    *result = fr_integer_datum(fold == FOLD_SIZEOF ? fr_size_of(&bytes) : bits);
    return result->integer >= 0;
}

static bool ask_model(fr_fold fold, const zot_object *value, fr_datum *result)
{
    const number_model *model = model_of(value);
    int min_exponent = 3 - model->max_exponent;
    switch (fold) {
    case FOLD_BIT_SIZE: *result = fr_integer_datum(model->digits + 1); break;
    case FOLD_DIGITS: *result = fr_integer_datum(model->digits); break;
    case FOLD_KIND: *result = fr_integer_datum(fr_kind(value)); break;
    case FOLD_MAXEXPONENT: *result = fr_integer_datum(model->max_exponent); break;
    case FOLD_MINEXPONENT: *result = fr_integer_datum(min_exponent); break;
    case FOLD_PRECISION: *result = fr_integer_datum(model->precision); break;
    case FOLD_RADIX: *result = fr_integer_datum(2); break;
    case FOLD_RANGE: *result = fr_integer_datum(model->range); break;
    case FOLD_RANK: *result = fr_integer_datum(fr_rank(value)); break;
    case FOLD_SIZEOF:
    case FOLD_STORAGE_SIZE: return ask_storage(fold, pyg_instruction_type(value), result);
    case FOLD_EPSILON: *result = fr_real_datum(ldexp(1, 1 - model->digits)); break;
    case FOLD_TINY: *result = fr_real_datum(ldexp(1, min_exponent - 1)); break;
    default:
        if (model->kind > 8)
            return false;
        *result = fr_category(value) == SUIF_F_INTEGER
                      ? fr_integer_datum(INT64_MAX >> (63 - model->digits))
                      : fr_real_datum(model->kind == 4 ? FLT_MAX : DBL_MAX);
    }
    return true;
}

static int64_t select_int_kind(int64_t range)
{
    for (size_t i = 0; i < STY_COUNT(integers); i++)
        if (integers[i].range >= range)
            return integers[i].kind;
    return -1;
}

static int64_t select_real_kind(const fr_reader *r, int64_t precision, int64_t range)
{
    const number_model *model = NULL;
    for (size_t i = 0; i < STY_COUNT(reals); i++) {
        model = &reals[i];
        if (model->precision >= precision && model->range >= range &&
            suif_f_type(r->file_set, SUIF_F_REAL, model->kind))
            return model->kind;
    }
    return -(model->precision < precision) - 2 * (model->range < range);
}

/* What an inquiry says of one dimension. Only a whole array has bounds of its own. */
static bool ask_dimension(fr_evaluator *e, fr_fold fold, const zot_object *array, unsigned number,
                          int64_t *answer)
{
    const zot_object *dimension = suif_f_dimension(pyg_instruction_type(array), number);
    int64_t lower, upper;
    if (!dimension || !fr_constant_bounds(e->r, dimension, &lower, &upper))
        return false;
    int64_t count = suif_array_type_count(dimension);
    *answer = fold == FOLD_LBOUND            ? (count ? lower : 1)
              : fold == FOLD_UBOUND && count ? upper
                                             : count;
    return true;
}

static bool ask_shape(fr_evaluator *e, const fr_signature *signature, fr_value *value)
{
    fr_fold fold = signature->intrinsic->fold;
    const zot_object *array = signature->formals[0].value, *dim = fr_argument(signature, "dim");
    fr_shape shape = fr_shape_of(pyg_instruction_type(array));
    bool is_scalar = dim || fold == FOLD_SIZE || fold == FOLD_LEN;
    if (!fr_new_value(e, (fr_shape){!is_scalar, {shape.rank}}, value))
        return false;
    for (size_t i = 0; i < value->count; i++)
        value->data[i] = fr_integer_datum(0);
    int64_t *answer = &value->data[0].integer, number;
    if (dim)
        return fr_compute_integer(e, dim, &number) && number >= 1 && number <= shape.rank &&
               ask_dimension(e, fold, array, (unsigned)number - 1, answer);
    if (is_scalar) {
        fr_value whole;
        *answer = fold == FOLD_LEN ? fr_length_of(pyg_instruction_type(array)) : fr_size_of(&shape);
        if (*answer < 0 && fr_compute(e, array, &whole) && (fold == FOLD_SIZE || whole.count > 0))
            *answer = fold == FOLD_LEN ? whole.data[0].integer : (int64_t)whole.count;
        return *answer >= 0;
    }
    for (unsigned i = 0; i < shape.rank; i++)
        if (!ask_dimension(e, fold, array, i, &value->data[i].integer))
            return false;
    return true;
}

static bool combine(fr_evaluator *e, fr_fold fold, fr_datum *total, fr_datum next)
{
    switch (fold) {
    case FOLD_ALL: return fr_operate(e, SUIF_F_OPERATION_OPERATOR_AND, *total, next, total);
    case FOLD_ANY: return fr_operate(e, SUIF_F_OPERATION_OPERATOR_OR, *total, next, total);
    case FOLD_PRODUCT:
        return fr_operate(e, SUIF_F_OPERATION_OPERATOR_MULTIPLY, *total, next, total);
    case FOLD_MAXVAL:
    case FOLD_MAX: *total = fr_compare(next, *total) > 0 ? next : *total; return true;
    case FOLD_MINVAL:
    case FOLD_MIN: *total = fr_compare(next, *total) < 0 ? next : *total; return true;
    default: return fr_operate(e, SUIF_F_OPERATION_OPERATOR_ADD, *total, next, total);
    }
}

/* A reduction to a scalar. */
static bool reduce(fr_evaluator *e, const fr_signature *signature, const zot_object *type,
                   fr_value *value)
{
    fr_fold fold = signature->intrinsic->fold;
    const zot_object *first = signature->formals[0].value, *mask = fr_argument(signature, "mask");
    fr_value parts[2], both;
    bool has_mask = mask && mask != first, is_extreme = fold == FOLD_MAXVAL || fold == FOLD_MINVAL;
    if (suif_f_rank_of(type) > 0 || !fr_compute(e, first, &parts[0]) ||
        (has_mask && (!fr_compute(e, mask, &parts[1]) || !fr_new_result(e, parts, 2, &both))) ||
        !fr_new_value(e, (fr_shape){0}, value))
        return false;
    fr_datum *total = value->data;
    if (!is_extreme)
        *total = fr_integer_datum(fold == FOLD_ALL || fold == FOLD_PRODUCT);
    for (size_t i = 0; i < parts[0].count; i++) {
        if (has_mask && !fr_datum_at(&parts[1], i).integer)
            continue;
        if (total->category == SUIF_F_NO_CATEGORY)
            *total = parts[0].data[i];
        else if (!combine(e, fold, total, parts[0].data[i]) || !fr_coerce(e, total, type))
            return false;
    }
    return total->category != SUIF_F_NO_CATEGORY;
}

static bool multiply_vectors(fr_evaluator *e, const fr_signature *signature, const zot_object *type,
                             fr_value *value)
{
    fr_value a, b;
    if (!fr_compute(e, signature->formals[0].value, &a) ||
        !fr_compute(e, signature->formals[1].value, &b) || a.count != b.count ||
        !fr_new_value(e, (fr_shape){0}, value))
        return false;
    fr_datum *total = value->data;
    *total = fr_integer_datum(0);
    for (size_t i = 0; i < a.count; i++)
        if (!combine(e, FOLD_PRODUCT, &a.data[i], b.data[i]) || !fr_coerce(e, &a.data[i], type) ||
            !combine(e, FOLD_SUM, total, a.data[i]) || !fr_coerce(e, total, type))
            return false;
    return true;
}

static bool reshape(fr_evaluator *e, const fr_signature *signature, const zot_object *type,
                    fr_value *value)
{
    fr_value source;
    if (fr_argument(signature, "order") || !fr_compute(e, signature->formals[0].value, &source) ||
        !fr_new_value(e, fr_shape_of(type), value) || source.count < value->count)
        return false;
    value->data = source.data;
    return true;
}

/* MAX and MIN, which have any number of arguments. */
static bool choose(fr_evaluator *e, fr_fold fold, const zot_object *first, fr_value *value)
{
    if (!fr_compute(e, first, value))
        return false;
    for (const zot_object *next = zot_next(first); next; next = zot_next(next)) {
        fr_value pair[2] = {*value};
        if (!fr_compute(e, next, &pair[1]) || !fr_new_result(e, pair, 2, value))
            return false;
        for (size_t i = 0; i < value->count; i++) {
            value->data[i] = fr_datum_at(&pair[0], i);
            combine(e, fold, &value->data[i], fr_datum_at(&pair[1], i));
        }
    }
    return true;
}

static bool map_elements(fr_evaluator *e, const fr_signature *signature, const zot_object *type,
                         fr_value *value)
{
    fr_fold fold = signature->intrinsic->fold;
    fr_datum absent = {0}, x[FR_MAX_FORMALS] = {0};
    fr_value arguments[FR_MAX_FORMALS];
    for (unsigned k = 0; k < signature->count; k++) {
        const zot_object *argument = signature->formals[k].value;
        arguments[k] = (fr_value){.count = 1, .data = &absent};
        /* REAL takes the bits of a BOZ, not its value. */
        if (argument && (!fr_compute(e, argument, &arguments[k]) ||
                         (fr_is_boz(argument) && suif_f_category_of(type) == SUIF_F_REAL)))
            return false;
    }
    if (!fr_new_result(e, arguments, signature->count, value))
        return false;
    for (size_t i = 0; i < value->count; i++) {
        for (unsigned k = 0; k < signature->count; k++)
            x[k] = fr_datum_at(&arguments[k], i);
        if (fold == FOLD_SELECTED_INT_KIND)
            value->data[i] = fr_integer_datum(select_int_kind(x[0].integer));
        else if (fold == FOLD_SELECTED_REAL_KIND)
            value->data[i] =
                fr_integer_datum(x[2].category && x[2].integer != 2
                                     ? -5
                                     : select_real_kind(e->r, x[0].integer, x[1].integer));
        else if (!fr_fold_element(e, fold, x, suif_f_kind_of(type), &value->data[i]))
            return false;
    }
    return true;
}

static bool fold_call(fr_evaluator *e, const zot_object *call, const fr_signature *signature,
                      fr_value *value)
{
    fr_fold fold = signature->intrinsic->fold;
    const zot_object *type = pyg_instruction_type(call);
    if (fold <= FOLD_TINY)
        return fr_new_value(e, (fr_shape){0}, value) &&
               ask_model(fold, signature->formals[0].value, value->data);
    if (fold <= FOLD_UBOUND)
        return ask_shape(e, signature, value);
    if (fold == FOLD_RESHAPE)
        return reshape(e, signature, type, value);
    if (fold == FOLD_DOT_PRODUCT)
        return multiply_vectors(e, signature, type, value);
    if (fold <= FOLD_SUM)
        return reduce(e, signature, type, value);
    if (fold == FOLD_MAX || fold == FOLD_MIN)
        return choose(e, fold, suif_f_intrinsic_arguments(call), value);
    return map_elements(e, signature, type, value);
}

bool fr_fold_intrinsic(fr_evaluator *e, const zot_object *call, fr_value *value)
{
    const fr_intrinsic *intrinsic = fr_find_intrinsic(suif_f_intrinsic_name(call), true);
    if (!intrinsic || intrinsic->fold == FOLD_NONE)
        return false;
    fr_signature signature = fr_signature_of(intrinsic);
    size_t number = 0;
    ZOT_EACH_IN_LIST (argument, suif_f_intrinsic_arguments(call))
        fr_place_argument(&signature, suif_f_intrinsic_keywords_at(call, number++), argument);
    if (number == 0 || !fold_call(e, call, &signature, value))
        return false;
    for (size_t i = 0; i < value->count; i++)
        if (!fr_coerce(e, &value->data[i], pyg_instruction_type(call)))
            return false;
    return true;
}
