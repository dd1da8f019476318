/* The result of an intrinsic: its scalar type by the table's code, and its shape by its form. */
#include "intrinsics.h"

#include <inttypes.h>

typedef struct typer {
    fr_reader *r;
    const fr_invocation *call;
    const fr_signature *signature;
    const char *name;
} typer;

static const zot_object *type_at(const typer *t, unsigned place)
{
    const zot_object *value = t->signature->formals[place].value;
    return value ? pyg_instruction_type(value) : NULL;
}

/* A BOZ takes the type of the others. The longest string prevails. */
static zot_object *widest_type(const typer *t)
{
    zot_object *widest = NULL;
    for (size_t i = 0; i < t->call->count; i++) {
        const fr_actual *actual = &t->call->actuals[i];
        if (fr_is_boz(actual->value))
            continue;
        zot_object *type = fr_element_type(t->r, pyg_instruction_type(actual->value));
        suif_f_category category = suif_f_category_of(type), other = suif_f_category_of(widest);
        if (widest && category != other && !(fr_is_number(category) && fr_is_number(other)))
            return fr_error(t->r, actual->at, "'%s' cannot take both %s and %s", t->name,
                            fr_describe_type(t->r, widest), fr_describe_type(t->r, type));
        if (widest && category != SUIF_F_CHARACTER)
            widest = fr_wider_type(t->r, widest, type);
        else if (!widest || (uint64_t)fr_length_of(type) > (uint64_t)fr_length_of(widest))
            widest = type;
    }
    return widest ? widest : fr_element_type(t->r, type_at(t, 0));
}

static zot_object *coded_type(const typer *t)
{
    const char *code = t->signature->intrinsic->result;
    zot_object *file_set = t->r->file_set;
    const zot_object *first = type_at(t, 0);
    bool is_complex = suif_f_category_of(first) == SUIF_F_COMPLEX;
    unsigned kind = code[1] ? (unsigned)(code[1] - '0') : 0;
    switch (code[0]) {
    case 'i': return suif_f_type(file_set, SUIF_F_INTEGER, kind);
    case 'r': return suif_f_type(file_set, SUIF_F_REAL, kind);
    case 'z': return suif_f_type(file_set, SUIF_F_COMPLEX, kind);
    case 'l': return suif_f_type(file_set, SUIF_F_LOGICAL, kind);
    case 'c': return suif_f_character(file_set, kind ? (int64_t)kind : -1);
    case 'R': return suif_f_type(file_set, SUIF_F_REAL, is_complex ? suif_f_kind_of(first) : 0);
    case 'Z':
        first = fr_wider_type(t->r, first, type_at(t, 1));
        return suif_f_type(file_set, SUIF_F_COMPLEX,
                           suif_f_category_of(first) == SUIF_F_REAL ? suif_f_kind_of(first) : 0);
    case '+': return widest_type(t);
    case '2': return fr_element_type(t->r, type_at(t, 1));
    default:
        return code[0] == '|' && is_complex
                   ? suif_f_type(file_set, SUIF_F_REAL, suif_f_kind_of(first))
                   : fr_element_type(t->r, first);
    }
}

static zot_object *scalar_type(const typer *t)
{
    zot_object *type = coded_type(t);
    const zot_object *written = fr_argument(t->signature, "kind");
    int64_t kind;
    if (!type || !written)
        return type;
    if (!fr_evaluate(t->r, written, &kind))
        return fr_error(t->r, zot_position(written), "the kind for '%s' is not a constant",
                        t->name);
    suif_f_category category = suif_f_category_of(type);
    if (category == SUIF_F_CHARACTER)
        return kind == 1 ? type
                         : fr_refuse_later(t->r, zot_position(written),
                                           "a character kind other than 1", "2003");
    type = kind >= 1 && kind <= 16 ? suif_f_type(t->r->file_set, category, (unsigned)kind) : NULL;
    return type ? type
                : fr_error(t->r, zot_position(written), "'%s' cannot give the kind %" PRId64,
                           t->name, kind);
}

/* The value of an argument, 0 if it is negative, or -1 if it is not constant. */
static int64_t count_in(const typer *t, const zot_object *argument)
{
    int64_t count;
    return !fr_evaluate(t->r, argument, &count) ? -1 : count < 0 ? 0 : count;
}

/* DIM counted from 0, or -1 if it is not constant. */
static bool read_dim(const typer *t, unsigned rank, int64_t *number)
{
    const zot_object *dim = fr_argument(t->signature, "dim");
    if (!dim || !fr_evaluate(t->r, dim, number))
        *number = 0;
    else if (*number < 1 || *number > rank)
        return fr_error(t->r, zot_position(dim), "DIM for '%s' must be from 1 to %u", t->name,
                        rank);
    --*number;
    return true;
}

static bool remove_dim(const typer *t, fr_shape *shape)
{
    int64_t dim;
    if (!read_dim(t, shape->rank, &dim))
        return false;
    shape->rank--;
    for (unsigned i = 0; i < shape->rank; i++)
        shape->counts[i] = dim < 0 ? -1 : shape->counts[i + (i >= dim)];
    return true;
}

static bool spread_shape(const typer *t, fr_shape *shape)
{
    int64_t dim;
    if (shape->rank == FR_MAX_RANK)
        return fr_error(t->r, t->call->node->at, "the result of 'spread' has too many dimensions");
    if (!read_dim(t, shape->rank + 1, &dim))
        return false;
    for (int i = (int)shape->rank++; i >= 0; i--)
        shape->counts[i] = dim < 0    ? -1
                           : i == dim ? count_in(t, fr_argument(t->signature, "ncopies"))
                                      : shape->counts[i - (i > dim)];
    return true;
}

static bool elemental_shape(const typer *t, fr_shape *shape)
{
    for (size_t i = 0; i < t->call->count; i++)
        if (!fr_conform(shape, pyg_instruction_type(t->call->actuals[i].value)))
            return fr_error(t->r, t->call->actuals[i].at,
                            "the arguments of '%s' have different shapes", t->name);
    return true;
}

static bool matmul_shape(const typer *t, fr_shape *shape)
{
    fr_shape right = fr_shape_of(type_at(t, 1));
    if (shape->rank > 2 || right.rank > 2 || shape->rank + right.rank < 3)
        return fr_error(t->r, t->call->node->at,
                        "'matmul' takes two matrices, or a matrix and a vector");
    shape->rank--;
    if (right.rank == 2)
        shape->counts[shape->rank++] = right.counts[1];
    return true;
}

static bool reshaped(const typer *t, fr_shape *shape)
{
    const zot_object *counts = fr_argument(t->signature, "shape");
    fr_shape own = fr_shape_of(pyg_instruction_type(counts));
    if (own.rank != 1 || own.counts[0] < 1 || own.counts[0] > FR_MAX_RANK)
        return fr_error(t->r, zot_position(counts),
                        "the shape for 'reshape' must be a vector of a constant size from 1 to %d",
                        FR_MAX_RANK);
    shape->rank = (unsigned)own.counts[0];
    if (!fr_evaluate_array(t->r, counts, shape->counts, shape->rank))
        for (unsigned i = 0; i < shape->rank; i++)
            shape->counts[i] = -1;
    return true;
}

static fr_shape transferred(const typer *t, const fr_shape *source)
{
    const zot_object *size = fr_argument(t->signature, "size");
    if (size)
        return (fr_shape){1, {count_in(t, size)}};
    if (suif_f_rank_of(type_at(t, 1)) == 0)
        return (fr_shape){0};
    fr_shape bits = {2, {fr_size_of(source), suif_type_size(suif_f_scalar_type(type_at(t, 0)))}};
    int64_t total = fr_size_of(&bits), each = suif_type_size(suif_f_scalar_type(type_at(t, 1)));
    return (fr_shape){1, {total < 0 || each <= 0 ? -1 : total / each + (total % each != 0)}};
}

/* `shape` starts as that of the first argument. */
static bool find_shape(const typer *t, fr_shape *shape)
{
    bool has_dim = fr_argument(t->signature, "dim") != NULL;
    const fr_shape scalar = {0}, each_dimension = {1, {shape->rank}};
    int64_t dim;
    switch (t->signature->intrinsic->form) {
    case FR_ELEMENTAL: return elemental_shape(t, shape);
    case FR_REDUCTION:
    case FR_LOCATION:
        if (has_dim)
            return remove_dim(t, shape);
        *shape = t->signature->intrinsic->form == FR_LOCATION ? each_dimension : scalar;
        return true;
    case FR_MATMUL: return matmul_shape(t, shape);
    case FR_RESHAPE: return reshaped(t, shape);
    case FR_SPREAD: return spread_shape(t, shape);
    case FR_TRANSFER: *shape = transferred(t, shape); return true;
    case FR_UNPACK: *shape = fr_shape_of(type_at(t, 1)); return true;
    case FR_PACK:
        *shape = (fr_shape){1, {type_at(t, 2) ? fr_shape_of(type_at(t, 2)).counts[0] : -1}};
        return true;
    case FR_TRANSPOSE:
        if (shape->rank != 2)
            return fr_error(t->r, t->call->node->at, "'transpose' takes a matrix");
        *shape = (fr_shape){2, {shape->counts[1], shape->counts[0]}};
        return true;
    case FR_SHIFT: return read_dim(t, shape->rank, &dim);
    default:
        if (!read_dim(t, shape->rank, &dim))
            return false;
        *shape = t->signature->intrinsic->form == FR_BOUNDS && !has_dim ? each_dimension : scalar;
        return true;
    }
}

static zot_object *null_type(const typer *t)
{
    const zot_object *mold = type_at(t, 0);
    zot_object *target = mold ? suif_f_array_of(t->r->file_set, fr_element_type(t->r, mold),
                                                suif_f_rank_of(mold), NULL)
                              : fr_void_type(t->r);
    return suif_f_pointer_to(t->r->file_set, target, false);
}

zot_object *fr_intrinsic_result(fr_reader *r, const fr_invocation *call,
                                const fr_signature *signature)
{
    const typer t = {r, call, signature, signature->intrinsic->name};
    if (signature->intrinsic->form == FR_SUBROUTINE)
        return fr_void_type(r);
    if (signature->intrinsic->form == FR_NULL)
        return null_type(&t);
    zot_object *type = scalar_type(&t);
    fr_shape shape = fr_shape_of(type_at(&t, 0));
    if (type && suif_f_category_of(type) == SUIF_F_NO_CATEGORY)
        return fr_error(r, call->node->at, "'%s' takes only data", t.name);
    return type && find_shape(&t, &shape) ? fr_shaped_type(r, type, &shape) : NULL;
}
