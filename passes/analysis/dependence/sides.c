/* What the tests need to know of one reference in one loop, worked out once for all that look
 * alike.
 */
#include "question.h"

/* Leaving out facts loses only sharpness. */
enum { MOST_SUBSCRIPTS = 24, MOST_FACTS = 64, PARTS_PER_QUESTION = 8 };

bool dependence_changes_in(const suif_atom *atom, const suif_part *loop)
{
    return atom->unknown && suif_part_holds(loop, atom->unknown->loop);
}

static bool is_counter(void *data, const suif_atom *atom)
{
    (void)data;
    const suif_part *loop = atom->unknown ? atom->unknown->loop : NULL;
    return loop && loop->as_loop.counter && suif_sym_atom(loop->as_loop.counter) == atom;
}

bool dependence_is_leaf(const suif_atom *atom)
{
    int64_t divisor;
    switch (atom->kind) {
    case SUIF_ATOM_NAME:
    case SUIF_ATOM_FUNCTION: return true;
    case SUIF_ATOM_QUOTIENT:
    case SUIF_ATOM_REMAINDER:
    case SUIF_ATOM_FLOOR: return !suif_sym_is_integer(atom->operands[1], &divisor) || divisor <= 0;
    default: return false;
    }
}

static bool is_affine_atom(const suif_atom *atom, const suif_part *loop)
{
    if (dependence_is_leaf(atom))
        return is_counter(NULL, atom) ||
               !suif_varies_in(suif_sym_of_atom(loop->model->algebra, atom), loop);
    for (uint32_t i = 0; i < atom->operand_count; i++)
        if (!dependence_is_affine(atom->operands[i], loop))
            return false;
    return true;
}

bool dependence_has_affine_factors(const suif_sym *sym, const suif_part *loop)
{
    for (uint32_t i = 0; sym && i < sym->term_count; i++)
        for (uint32_t j = 0; j < sym->terms[i].degree; j++)
            if (!is_affine_atom(sym->terms[i].factors[j], loop))
                return false;
    return sym != NULL;
}

bool dependence_has_products(const suif_sym *sym)
{
    for (uint32_t i = 0; i < sym->term_count; i++)
        if (sym->terms[i].degree > 1)
            return true;
    return false;
}

bool dependence_is_affine(const suif_sym *sym, const suif_part *loop)
{
    return dependence_has_affine_factors(sym, loop) && !dependence_has_products(sym);
}

const suif_part *dependence_common_loop(const suif_part *a, const suif_part *b)
{
    const suif_part *loop = a->loop;
    while (loop && (loop == b || !suif_part_holds(loop, b)))
        loop = loop->loop;
    return loop;
}

static int64_t constant_in(const suif_sym *sym)
{
    for (uint32_t i = 0; i < sym->term_count && sym->denominator == 1; i++)
        if (sym->terms[i].degree == 0 && sym->terms[i].coefficient > INT64_MIN / 2 &&
            sym->terms[i].coefficient < INT64_MAX / 2)
            return sym->terms[i].coefficient;
    return 0;
}

static const suif_sym *position_name(const dependence_side *side, const suif_dimension *dimension)
{
    suif_algebra *algebra = side->memory->algebra;
    suif_unknown name = {.text = "position", .loop = side->loop};
    if (dimension->extent)
        name.least = side->memory->zero;
    return suif_sym_apply(algebra, suif_add_unknown(algebra, &name), NULL, 0);
}

static dependence_subscript describe(const dependence_side *side, const suif_dimension *dimension)
{
    suif_algebra *algebra = side->memory->algebra;
    const suif_part *loop = side->loop;
    dependence_subscript it = {.stride = dimension->stride,
                               .extent = dimension->extent,
                               .is_affine = dependence_is_affine(dimension->index, loop) &&
                                            dependence_is_affine(dimension->count, loop)};
    if (!dimension->index || dimension->count != side->memory->one) {
        it.position = position_name(side, dimension);
        return it;
    }
    it.position = dimension->index;
    it.constant = constant_in(it.position);
    it.unfixed = suif_sym_scale(algebra, it.position, 1, -it.constant);
    const suif_sym *counter = loop->as_loop.counter, *slope, *rest;
    it.is_regular = !suif_varies_in(it.position, loop) ||
                    (counter && suif_sym_split(algebra, it.position, counter, &slope, &rest) &&
                     !suif_varies_in(rest, loop) && suif_sym_is_integer(slope, &it.slope));
    it.is_fixed = it.is_regular && it.slope == 0 && !suif_varies_in(it.stride, loop);
    return it;
}

/* The bytes from the start of a dimension to the end of what it may touch. `inner` is the same for
 * the next one. A field's offset is a sharper limit than its extent. */
static const suif_sym *span_of(const dependence_side *side, const dependence_subscript *it,
                               const suif_sym *inner)
{
    const dependence_memory *memory = side->memory;
    const suif_sym *last = suif_sym_scale(memory->algebra, it->extent, 1, -1);
    if (it->unfixed == memory->zero && (!last || it->stride == memory->one))
        last = it->constant >= 0 ? it->position : NULL;
    return suif_sym_add(memory->algebra, suif_sym_multiply(memory->algebra, last, it->stride),
                        inner);
}

static dependence_side *new_side(dependence_memory *memory, const suif_part *loop,
                                 const suif_part *part)
{
    const suif_reference *reference = &part->reference;
    dependence_side *side = sty_pool_alloc(memory->pool, sizeof *side);
    *side = (dependence_side){.memory = memory, .loop = loop, .reference = part};
    side->has_fixed_pointer = !suif_varies_in(reference->pointer, loop);
    if (reference->dimension_count > MOST_SUBSCRIPTS)
        return side;
    uint32_t count = reference->dimension_count;
    dependence_subscript *subscripts = sty_pool_alloc(memory->pool, count * sizeof *subscripts);
    const suif_sym *span = reference->size;
    for (uint32_t i = count; i-- > 0;) {
        dependence_subscript *it = &subscripts[i];
        *it = describe(side, &reference->dimensions[i]);
        const suif_sym *spare = suif_sym_subtract(memory->algebra, it->stride, span);
        int64_t bytes;
        it->is_contained = spare && suif_sym_is_integer(spare, &bytes) && bytes >= 0 &&
                           !suif_varies_in(it->stride, loop);
        span = span_of(side, it, span);
    }
    side->subscripts = subscripts;
    side->subscript_count = count;
    side->size = reference->size;
    return side;
}

static dependence_side *find_side(const suif_part *loop, const suif_part *part)
{
    const suif_reference *reference = &part->reference;
    dependence_memory *memory = dependence_memory_of(loop->model);
    if (reference->dimension_count > MOST_SUBSCRIPTS)
        return new_side(memory, loop, part);
    const void *words[5 + 4 * MOST_SUBSCRIPTS] = {loop, part->loop, part->facts, reference->size,
                                                  suif_varies_in(reference->pointer, loop) ? NULL
                                                                                           : loop};
    size_t count = 5;
    for (uint32_t i = 0; i < reference->dimension_count; i++) {
        const suif_dimension *it = &reference->dimensions[i];
        words[count++] = it->index;
        words[count++] = it->stride;
        words[count++] = it->count;
        words[count++] = it->extent;
    }
    void **slot = dependence_slot(memory, words, count);
    if (!*slot)
        *slot = new_side(memory, loop, part);
    return *slot;
}

/* Each part of a loop has a place for its side, so that asking again costs no hashing. */
dependence_side *dependence_side_of(const suif_part *loop, const suif_part *reference)
{
    static const char key;
    suif_study *study = loop->model->study;
    dependence_side **sides = *suif_study_slot(study, &key, loop);
    if (!sides) {
        uint32_t count = loop->end - loop->number;
        sides = sty_pool_alloc_zeroed(suif_study_pool(study), count * sizeof *sides);
        *suif_study_slot(study, &key, loop) = sides;
        dependence_memory_of(loop->model)->budget += count / PARTS_PER_QUESTION;
    }
    dependence_side **side = &sides[reference->number - loop->number];
    if (!*side)
        *side = find_side(loop, reference);
    return *side;
}

typedef struct gathering {
    dependence_side *side;
    uint32_t count;
} gathering;

static bool add_limits(void *data, const suif_atom *atom);

static void add_fact(gathering *all, const suif_sym *truth)
{
    dependence_side *side = all->side;
    if (!truth || truth == side->memory->one || all->count == MOST_FACTS)
        return;
    const suif_atom *atom = suif_sym_atom(truth);
    if (atom && atom->kind == SUIF_ATOM_AND) {
        for (uint32_t i = 0; i < atom->operand_count; i++)
            add_fact(all, atom->operands[i]);
        return;
    }
    for (const suif_facts *it = side->facts; it; it = it->rest)
        if (it->truth == truth)
            return;
    suif_facts *fact = sty_pool_alloc(side->memory->pool, sizeof *fact);
    *fact = (suif_facts){truth, side->facts};
    side->facts = fact;
    all->count++;
    suif_sym_any(truth, add_limits, all);
}

static void add_order(gathering *all, const suif_sym *low, const suif_sym *high)
{
    suif_algebra *algebra = all->side->memory->algebra;
    const suif_sym *room = suif_sym_subtract(algebra, high, low);
    if (room)
        add_fact(all, suif_sym_operate(algebra, SUIF_ATOM_NOT_NEGATIVE, room, NULL));
}

/* The limits of wide types would only be clutter. */
static const suif_sym *if_narrow(const suif_sym *limit)
{
    int64_t value;
    bool is_wide =
        limit && suif_sym_is_integer(limit, &value) && (value <= INT32_MIN || value >= INT32_MAX);
    return is_wide ? NULL : limit;
}

static bool add_limits(void *data, const suif_atom *atom)
{
    gathering *all = data;
    if (atom->unknown) {
        const suif_sym *sym = suif_sym_of_atom(all->side->memory->algebra, atom);
        add_order(all, if_narrow(atom->unknown->least), sym);
        add_order(all, sym, if_narrow(atom->unknown->most));
    }
    return false;
}

static void add_range_of_position(gathering *all, uint32_t at)
{
    suif_algebra *algebra = all->side->memory->algebra;
    const dependence_subscript *it = &all->side->subscripts[at];
    const suif_dimension *dimension = &all->side->reference->reference.dimensions[at];
    if (dimension->index && dimension->count && it->position != dimension->index) {
        const suif_sym *end = suif_sym_add(algebra, dimension->index, dimension->count);
        add_order(all, dimension->index, it->position);
        add_order(all, it->position, suif_sym_scale(algebra, end, 1, -1));
    } else if (it->position != dimension->index) {
        add_order(all, it->position, suif_sym_scale(algebra, it->extent, 1, -1));
    }
    suif_sym_any(it->position, add_limits, all);
}

static bool is_compound(void *data, const suif_atom *atom)
{
    (void)data;
    return !dependence_is_leaf(atom);
}

static bool is_linear(const suif_sym *truth)
{
    const suif_atom *atom = suif_sym_atom(truth);
    return atom && (atom->kind == SUIF_ATOM_NOT_NEGATIVE || atom->kind == SUIF_ATOM_ZERO) &&
           !suif_sym_any(atom->operands[0], is_compound, NULL);
}

/* A fact that only isl can use is worth its cost if it tells iterations, or references, apart. */
static void add_condition(gathering *all, const suif_sym *truth, bool is_inside)
{
    const suif_atom *atom = suif_sym_atom(truth);
    if (atom && atom->kind == SUIF_ATOM_AND) {
        for (uint32_t i = 0; i < atom->operand_count; i++)
            add_condition(all, atom->operands[i], is_inside);
    } else if (is_linear(truth) || (dependence_is_affine(truth, all->side->loop) &&
                                    (is_inside || suif_sym_any(truth, is_counter, NULL)))) {
        add_fact(all, truth);
    }
}

/* For each part, how many labels come before it. */
static const uint32_t *label_counts(const suif_model *model)
{
    static const char key;
    uint32_t *counts = *suif_study_slot(model->study, &key, model);
    if (counts)
        return counts;
    counts =
        sty_pool_alloc(suif_study_pool(model->study), (model->part_count + 1) * sizeof *counts);
    counts[0] = 0;
    for (uint32_t i = 0; i < model->part_count; i++)
        counts[i + 1] = counts[i] + (model->parts[i]->kind == SUIF_PART_LABEL);
    *suif_study_slot(model->study, &key, model) = counts;
    return counts;
}

bool dependence_holds_label(const suif_part *part)
{
    const uint32_t *counts = label_counts(part->model);
    return counts[part->end] != counts[part->number];
}

/* The model's facts may lack the conditions of some arms, and an exact relation needs them all. */
static void add_arms(gathering *all)
{
    const suif_part *part = all->side->reference;
    if (part->model->flow->has_hidden_edges)
        return;
    for (; part->loop; part = part->parent)
        if (part->parent->kind == SUIF_PART_BRANCH && part->condition &&
            !dependence_holds_label(part))
            add_condition(all, part->condition, true);
}

const suif_facts *dependence_facts_of(dependence_side *side)
{
    if (side->has_facts)
        return side->facts;
    side->has_facts = true;
    gathering all = {side, 0};
    for (uint32_t i = 0; i < side->subscript_count; i++)
        add_range_of_position(&all, i);
    const suif_part *outermost = side->loop;
    for (const suif_part *loop = side->reference->loop; loop; loop = loop->loop) {
        add_order(&all, loop->as_loop.first, loop->as_loop.counter);
        add_order(&all, loop->as_loop.counter, loop->as_loop.last);
        add_order(&all, loop->as_loop.first, loop->as_loop.last);
        outermost = loop;
    }
    add_arms(&all);
    bool is_inside = true;
    uint32_t seen = 0;
    for (const suif_facts *it = side->reference->facts; it && seen++ < MOST_FACTS; it = it->rest) {
        is_inside &= it != outermost->facts;
        add_condition(&all, it->truth, is_inside);
    }
    side->lacks_facts = all.count == MOST_FACTS;
    return side->facts;
}
