/* Whether a read gets only what was defined before it.
 *
 * The read is not widened over its loops. It stays one point, with the facts that hold where it
 * stands, and is tested against the boxes that are sure to be defined by then. If no one box holds
 * it, the cases are split: wherever it misses the first box, it must be in one of the rest. */
#include "boxes.h"

enum { MAX_PROOFS = 400, MAX_CONDITIONS = 2 * SECTIONS_MAX_RANK + 3 };

/* Any one byte of a reference. */
typedef struct point {
    suif_algebra *algebra;
    const suif_reference *reference;
    const suif_sym *indices[SECTIONS_MAX_RANK];
    const suif_sym *byte; /* within the element */
    const suif_facts *facts;
    int proofs_left;
} point;

/* The truths that put the point in one box. */
typedef struct membership {
    const suif_sym *truths[MAX_CONDITIONS];
    uint32_t count;
} membership;

static const suif_sym *free_name(const suif_model *model, uint32_t number)
{
    static const char keys[SECTIONS_MAX_RANK + 1] = {0};
    void **slot = suif_study_slot(model->study, &keys[number], model->algebra);
    if (!*slot) {
        const suif_unknown *unknown =
            suif_add_unknown(model->algebra, &(suif_unknown){.text = "x"});
        *slot = (void *)suif_sym_apply(model->algebra, unknown, NULL, 0);
    }
    return *slot;
}

static void assume_within(point *p, const suif_sym *value, const suif_sym *first,
                          const suif_sym *count)
{
    const suif_sym *last =
        suif_sym_add(p->algebra, first, suif_sym_scale(p->algebra, count, 1, -1));
    int64_t constant = 0;
    if (!last || suif_sym_is_integer(value, &constant))
        return;
    p->facts = suif_assume(p->algebra, p->facts, sections_at_most(p->algebra, first, value));
    p->facts = suif_assume(p->algebra, p->facts, sections_at_most(p->algebra, value, last));
}

static point point_of(const suif_reference *reference, const suif_model *model,
                      const suif_facts *facts)
{
    point p = {model->algebra, reference, .facts = facts, .proofs_left = MAX_PROOFS};
    const suif_sym *zero = suif_sym_integer(p.algebra, 0);
    const suif_sym *one = suif_sym_integer(p.algebra, 1);
    for (uint32_t d = 0; d < reference->dimension_count; d++) {
        const suif_dimension *dimension = &reference->dimensions[d];
        p.indices[d] = dimension->index;
        if (!dimension->index || dimension->count != one) {
            p.indices[d] = free_name(model, d);
            assume_within(&p, p.indices[d], dimension->index, dimension->count);
        }
        assume_within(&p, p.indices[d], zero, dimension->extent);
    }
    p.byte = free_name(model, SECTIONS_MAX_RANK);
    return p;
}

/* False if it cannot hold. */
static bool require(membership *m, const suif_sym *truth)
{
    int64_t value = 0;
    if (!truth)
        return false;
    if (suif_sym_is_integer(truth, &value))
        return value != 0;
    m->truths[m->count++] = truth;
    return true;
}

static bool require_order(const point *p, membership *m, const suif_sym *a, const suif_sym *b)
{
    int64_t distance = 0;
    if (sections_distance(p->algebra, a, b, &distance))
        return distance <= 0;
    return require(m, sections_at_most(p->algebra, a, b));
}

static bool require_within(const point *p, membership *m, const suif_sym *value, suif_limits span)
{
    return require_order(p, m, span.least, value) && require_order(p, m, value, span.most);
}

/* The bytes of the dimensions from `first` on, if they leave no gaps. */
static suif_limits solid_bytes(suif_algebra *algebra, const sections_box *box, uint32_t first)
{
    const suif_reference *shape = &box->witness->reference;
    const suif_sym *start = suif_sym_integer(algebra, 0);
    const suif_sym *length = shape->size;
    for (uint32_t d = shape->dimension_count; d-- > first;) {
        const suif_sym *stride = shape->dimensions[d].stride;
        suif_limits span = box->spans[d];
        start = suif_sym_add(algebra, start, suif_sym_multiply(algebra, span.least, stride));
        if (span.least == span.most)
            continue;
        if (stride != length)
            return (suif_limits){0};
        const suif_sym *width = suif_sym_subtract(algebra, span.most, span.least);
        length = suif_sym_multiply(algebra, suif_sym_scale(algebra, width, 1, 1), stride);
    }
    return (suif_limits){start,
                         suif_sym_add(algebra, start, suif_sym_scale(algebra, length, 1, -1))};
}

/* How many leading dimensions have the same strides, short of one that counts bytes. */
static uint32_t shared_rank(const suif_reference *a, const suif_reference *b)
{
    uint32_t d = 0;
    int64_t stride = 0;
    while (d < a->dimension_count && d < b->dimension_count &&
           a->dimensions[d].stride == b->dimensions[d].stride &&
           !(suif_sym_is_integer(a->dimensions[d].stride, &stride) && stride == 1))
        d++;
    return d;
}

static bool find_membership(point *p, const sections_box *box, membership *m)
{
    const suif_reference *own = p->reference;
    bool is_alike = sections_are_alike(own, &box->witness->reference);
    uint32_t rank = is_alike ? own->dimension_count : shared_rank(own, &box->witness->reference);
    m->count = 0;
    for (uint32_t d = 0; d < rank; d++)
        if (!require_within(p, m, p->indices[d], box->spans[d]))
            return false;
    if (box->guard && !require(m, box->guard))
        return false;
    if (is_alike)
        return true;
    const suif_sym *offset = p->byte;
    for (uint32_t d = rank; d < own->dimension_count; d++)
        offset =
            suif_sym_add(p->algebra, offset,
                         suif_sym_multiply(p->algebra, p->indices[d], own->dimensions[d].stride));
    assume_within(p, p->byte, suif_sym_integer(p->algebra, 0), own->size);
    return require_within(p, m, offset, solid_bytes(p->algebra, box, rank));
}

static bool proves(point *p, const suif_facts *facts, const suif_sym *truth)
{
    return truth && p->proofs_left-- > 0 && suif_proves(p->algebra, facts, truth);
}

/* Drops the truths that the facts give. False if they refute one. */
static bool narrow(point *p, const suif_facts *facts, membership *m)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < m->count; i++) {
        if (proves(p, facts, m->truths[i]))
            continue;
        if (proves(p, facts, suif_sym_not(p->algebra, m->truths[i])))
            return false;
        m->truths[kept++] = m->truths[i];
    }
    m->count = kept;
    return true;
}

static bool is_in_some(point *p, const suif_facts *facts, const membership *boxes, size_t count)
{
    if (count == 0 || p->proofs_left <= 0)
        return false;
    membership m = boxes[0];
    if (!narrow(p, facts, &m))
        return is_in_some(p, facts, boxes + 1, count - 1);
    for (uint32_t i = 0; i < m.count; i++) {
        const suif_sym *missed = suif_sym_not(p->algebra, m.truths[i]);
        if (!is_in_some(p, suif_assume(p->algebra, facts, missed), boxes + 1, count - 1))
            return false;
        facts = suif_assume(p->algebra, facts, m.truths[i]);
    }
    return true;
}

bool sections_cover(const sections_box_vector *kills, const suif_reference *reference,
                    const suif_model *model, const suif_facts *facts)
{
    if (kills->count == 0 || !sections_is_shaped(reference))
        return false;
    point p = point_of(reference, model, facts);
    STY_VECTOR(membership) open = {0};
    bool is_covered = false;
    for (size_t i = 0; i < kills->count && !is_covered; i++) {
        membership m;
        if (!find_membership(&p, &kills->items[i], &m) || !narrow(&p, p.facts, &m))
            continue;
        is_covered = m.count == 0;
        STY_PUSH(&open, m);
    }
    is_covered = is_covered || (open.count > 1 && is_in_some(&p, p.facts, open.items, open.count));
    STY_RELEASE(&open);
    return is_covered;
}

bool sections_is_exposed(const suif_part *read, sections_scope scope, const suif_facts *facts)
{
    if (read != scope.part && sections_is_covered_by_callee(read))
        return false;
    const sections_writes *writes =
        sections_writes_of(read->model, sections_base(&read->reference));
    if (!writes || !sections_has_write(writes, scope.part))
        return true;
    sections_box_vector kills = {0};
    for (const suif_part *child = read; child != scope.part; child = child->parent) {
        const suif_part *parent = child->parent;
        if (parent->kind != SUIF_PART_BRANCH && parent->kind != SUIF_PART_CALL)
            sections_kill_before(writes, parent, child, scope.first, &kills);
        if (parent->kind == SUIF_PART_LOOP && parent->number >= scope.first &&
            !(parent == scope.part && scope.is_iteration))
            sections_kill_over(writes, parent, parent->as_loop.first,
                               suif_sym_scale(read->model->algebra, parent->as_loop.counter, 1, -1),
                               &kills);
    }
    bool is_covered = sections_cover(&kills, &read->reference, read->model, facts);
    STY_RELEASE(&kills);
    return !is_covered;
}
