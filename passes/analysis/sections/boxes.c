/* Boxes: made from references, compared by constant differences, and made into sections. */
#include "boxes.h"

const void *sections_base(const suif_reference *reference)
{
    return reference->variable ? (const void *)reference->variable : reference->pointer;
}

bool sections_is_shaped(const suif_reference *reference)
{
    if (!sections_base(reference) || !reference->size ||
        reference->dimension_count > SECTIONS_MAX_RANK)
        return false;
    for (uint32_t d = 0; d < reference->dimension_count; d++)
        if (!reference->dimensions[d].stride)
            return false;
    return true;
}

bool sections_are_alike(const suif_reference *a, const suif_reference *b)
{
    if (sections_base(a) != sections_base(b) || a->size != b->size ||
        a->dimension_count != b->dimension_count)
        return false;
    for (uint32_t d = 0; d < a->dimension_count; d++)
        if (a->dimensions[d].stride != b->dimensions[d].stride)
            return false;
    return true;
}

uint32_t sections_rank(const sections_box *box)
{
    const suif_reference *reference = &box->witness->reference;
    return sections_is_shaped(reference) ? reference->dimension_count : 0;
}

sections_box sections_box_of(const suif_part *reference)
{
    suif_algebra *algebra = reference->model->algebra;
    sections_box box = {.witness = reference, .places = reference->reference.places};
    for (uint32_t d = 0, rank = sections_rank(&box); d < rank; d++) {
        const suif_dimension *dimension = &reference->reference.dimensions[d];
        int64_t count = 0;
        if (!dimension->index || !dimension->count)
            continue;
        box.spans[d] = (suif_limits){dimension->index, dimension->index};
        if (!suif_sym_is_integer(dimension->count, &count) || count != 1)
            box.spans[d].most = suif_sym_add(algebra, dimension->index,
                                             suif_sym_scale(algebra, dimension->count, 1, -1));
    }
    return box;
}

static suif_dimension publish_span(suif_algebra *algebra, suif_dimension dimension,
                                   suif_limits span)
{
    if (!span.least && dimension.extent)
        span.least = suif_sym_integer(algebra, 0);
    if (!span.most)
        span.most = suif_sym_scale(algebra, dimension.extent, 1, -1);
    dimension.count =
        suif_sym_scale(algebra, suif_sym_subtract(algebra, span.most, span.least), 1, 1);
    dimension.index = dimension.count ? span.least : NULL;
    return dimension;
}

suif_section sections_publish(const sections_box *box, bool is_exact, sty_pool *pool)
{
    suif_algebra *algebra = box->witness->model->algebra;
    suif_reference reference = box->witness->reference;
    uint32_t rank = sections_rank(box);
    suif_dimension *dimensions = sty_pool_alloc(pool, (rank + 1) * sizeof *dimensions);
    for (uint32_t d = 0; d < rank; d++) {
        dimensions[d] = publish_span(algebra, reference.dimensions[d], box->spans[d]);
        is_exact &= dimensions[d].count != NULL;
    }
    if (sections_base(&reference) && !sections_is_shaped(&reference)) {
        reference.size = suif_sym_integer(algebra, 1);
        dimensions[rank++] = (suif_dimension){.stride = reference.size};
    }
    reference.dimensions = dimensions;
    reference.dimension_count = rank;
    reference.places = box->places;
    reference.is_exact = is_exact;
    return (suif_section){reference, box->witness};
}

bool sections_distance(suif_algebra *algebra, const suif_sym *a, const suif_sym *b,
                       int64_t *distance)
{
    *distance = 0;
    if (!a || !b)
        return false;
    if (a == b)
        return true;
    int64_t x = 0;
    int64_t y = 0;
    bool is_integer = suif_sym_is_integer(a, &x);
    if (is_integer != suif_sym_is_integer(b, &y))
        return false;
    if (is_integer)
        return !__builtin_sub_overflow(x, y, distance);
    const suif_sym *difference = suif_sym_subtract(algebra, a, b);
    return difference && suif_sym_is_integer(difference, distance);
}

static bool is_plainly_at_most(suif_algebra *algebra, const suif_sym *a, const suif_sym *b)
{
    int64_t distance = 0;
    return sections_distance(algebra, a, b, &distance) && distance <= 0;
}

bool sections_contains(const sections_box *outer, const sections_box *inner)
{
    suif_algebra *algebra = outer->witness->model->algebra;
    if ((outer->guard && outer->guard != inner->guard) ||
        !sections_are_alike(&outer->witness->reference, &inner->witness->reference))
        return false;
    for (uint32_t d = 0, rank = sections_rank(outer); d < rank; d++) {
        suif_limits a = outer->spans[d];
        suif_limits b = inner->spans[d];
        if ((a.least && !is_plainly_at_most(algebra, a.least, b.least)) ||
            (a.most && !is_plainly_at_most(algebra, b.most, a.most)))
            return false;
    }
    return true;
}

const suif_sym *sections_at_most(suif_algebra *algebra, const suif_sym *a, const suif_sym *b)
{
    return suif_sym_operate(algebra, SUIF_ATOM_NOT_NEGATIVE, suif_sym_subtract(algebra, b, a),
                            NULL);
}
