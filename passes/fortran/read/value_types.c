/* The types of values. One has a shape and a plain scalar type, with no expression in either, so
 * that any unit may refer to it. */
#include "typing.h"

fr_shape fr_shape_of(const zot_object *type)
{
    fr_shape shape = {.rank = suif_f_rank_of(type)};
    if (shape.rank > FR_MAX_RANK)
        shape.rank = FR_MAX_RANK;
    for (unsigned i = 0; i < shape.rank; i++)
        shape.counts[i] = suif_array_type_count(suif_f_dimension(type, i));
    return shape;
}

int64_t fr_size_of(const fr_shape *shape)
{
    int64_t size = 1;
    for (unsigned i = 0; i < shape->rank; i++)
        if (shape->counts[i] < 0 || __builtin_mul_overflow(size, shape->counts[i], &size))
            return -1;
    return size;
}

bool fr_conform(fr_shape *shape, const zot_object *type)
{
    if (suif_f_rank_of(type) == 0)
        return true;
    fr_shape other = fr_shape_of(type);
    if (shape->rank == 0)
        *shape = other;
    if (shape->rank != other.rank)
        return false;
    for (unsigned i = 0; i < other.rank; i++) {
        if (shape->counts[i] < 0)
            shape->counts[i] = other.counts[i];
        else if (other.counts[i] >= 0 && other.counts[i] != shape->counts[i])
            return false;
    }
    return true;
}

int64_t fr_length_of(const zot_object *type)
{
    const zot_object *bare = suif_bare_type(suif_f_scalar_type(type));
    return suif_f_is_character_type(bare) ? suif_f_character_type_length(bare) : -1;
}

zot_object *fr_element_type(fr_reader *r, const zot_object *type)
{
    zot_object *bare = suif_bare_type(suif_f_scalar_type(type));
    return suif_f_is_character_type(bare) && suif_f_character_type_length_expression(bare)
               ? suif_f_character(r->file_set, suif_f_character_type_length(bare))
               : bare;
}

zot_object *fr_shaped_type(fr_reader *r, const zot_object *type, const fr_shape *shape)
{
    return suif_f_array_of(r->file_set, fr_element_type(r, type), shape->rank, shape->counts);
}

zot_object *fr_wider_type(fr_reader *r, const zot_object *a, const zot_object *b)
{
    if (suif_f_category_of(a) < suif_f_category_of(b)) {
        const zot_object *lesser = a;
        a = b;
        b = lesser;
    }
    suif_f_category category = suif_f_category_of(a);
    bool has_say = category == SUIF_F_INTEGER || suif_f_category_of(b) != SUIF_F_INTEGER;
    return has_say && suif_f_kind_of(b) > suif_f_kind_of(a)
               ? suif_f_type(r->file_set, category, suif_f_kind_of(b))
               : fr_element_type(r, a);
}

static bool is_sequence(const zot_object *group)
{
    const zot_object *attributes = suif_f_attributes_of(group);
    return attributes && suif_f_attributes_is_sequence(attributes);
}

bool fr_same_type_and_kind(const zot_object *a, const zot_object *b)
{
    a = suif_bare_type(suif_f_scalar_type(a));
    b = suif_bare_type(suif_f_scalar_type(b));
    if (a == b)
        return true;
    suif_f_category category = suif_f_category_of(a);
    if (category != suif_f_category_of(b) || category == SUIF_F_NO_CATEGORY)
        return false;
    if (category != SUIF_F_DERIVED)
        return suif_f_kind_of(a) == suif_f_kind_of(b);
    return pyg_sto_name(a) == pyg_sto_name(b) && is_sequence(a) && is_sequence(b);
}

bool fr_can_assign(const zot_object *target, const zot_object *value)
{
    suif_f_category to = suif_f_category_of(target), from = suif_f_category_of(value);
    unsigned rank = suif_f_rank_of(value);
    if (rank != 0 && rank != suif_f_rank_of(target))
        return false;
    /* As an extension, integers and logicals become one another. */
    if ((to == SUIF_F_LOGICAL || to == SUIF_F_INTEGER) &&
        (from == SUIF_F_LOGICAL || from == SUIF_F_INTEGER))
        return true;
    return (fr_is_number(to) && fr_is_number(from)) || fr_same_type_and_kind(target, value);
}

zot_object *fr_void_type(const fr_reader *r)
{
    return suif_c_type(r->file_set, SUIF_TYPE_VOID);
}

const char *fr_describe_type(fr_reader *r, const zot_object *type)
{
    static const char *const names[] = {[SUIF_F_INTEGER] = "INTEGER",
                                        [SUIF_F_REAL] = "REAL",
                                        [SUIF_F_COMPLEX] = "COMPLEX",
                                        [SUIF_F_LOGICAL] = "LOGICAL"};
    suif_f_category category = suif_f_category_of(type);
    const zot_object *bare = suif_bare_type(suif_f_scalar_type(type));
    if (category == SUIF_F_NO_CATEGORY)
        return pyg_is_procedure_type(suif_bare_type(suif_type_element(bare))) ? "a procedure"
                                                                              : "typeless";
    char *scalar = category == SUIF_F_DERIVED ? sty_format("TYPE(%s)", pyg_sto_name(bare))
                   : category == SUIF_F_CHARACTER
                       ? sty_copy_text("CHARACTER")
                       : sty_format("%s(%u)", names[category], suif_f_kind_of(type));
    unsigned rank = suif_f_rank_of(type);
    char *whole = rank ? sty_format("%s of rank %u", scalar, rank) : NULL;
    const char *text = sty_intern(zot_lexicon(r->context), whole ? whole : scalar);
    sty_free(whole);
    sty_free(scalar);
    return text;
}

const char *fr_describe(fr_reader *r, const zot_object *value)
{
    return fr_describe_type(r, pyg_instruction_type(value));
}
