/* What a part may use and define. Each reference is widened over the loops between it and the part,
 * and is then merged with the boxes that it touches. */
#include "boxes.h"

/* Beyond this many boxes of one shape, they are merged even across gaps. */
enum { MAX_ALIKE = 12 };

typedef struct widening {
    suif_algebra *algebra;
    sections_atom_test *is_unwanted;
    void *data;
} widening;

static bool is_unwanted_in(const widening *w, const suif_sym *sym)
{
    return sym && suif_sym_any(sym, w->is_unwanted, w->data);
}

static suif_limits widen_span(const widening *w, const suif_facts *facts, suif_limits span)
{
    if (span.least == span.most && is_unwanted_in(w, span.least))
        return suif_limits_of(w->algebra, facts, span.least, w->is_unwanted, w->data);
    if (is_unwanted_in(w, span.least))
        span.least = suif_limits_of(w->algebra, facts, span.least, w->is_unwanted, w->data).least;
    if (is_unwanted_in(w, span.most))
        span.most = suif_limits_of(w->algebra, facts, span.most, w->is_unwanted, w->data).most;
    return span;
}

static sections_box widen(const widening *w, const suif_part *reference)
{
    sections_box box = sections_box_of(reference);
    for (uint32_t d = 0, rank = sections_rank(&box); d < rank; d++)
        box.spans[d] = widen_span(w, reference->facts, box.spans[d]);
    return box;
}

static const suif_sym *outer_end(suif_algebra *algebra, const suif_sym *a, const suif_sym *b,
                                 int side)
{
    int64_t distance = 0;
    if (!sections_distance(algebra, a, b, &distance))
        return NULL;
    return (side < 0 ? distance < 0 : distance > 0) ? a : b;
}

static bool has_gap(suif_algebra *algebra, const suif_sym *end, const suif_sym *start)
{
    int64_t distance = 0;
    return sections_distance(algebra, start, end, &distance) && distance > 1;
}

/* Grows `into` to hold `box` too. Unless forced, only if they touch and no limit is lost. */
static bool merge(sections_box *into, const sections_box *box, bool is_forced)
{
    const suif_model *model = box->witness->model;
    sections_box hull = *into;
    for (uint32_t d = 0, rank = sections_rank(box); d < rank; d++) {
        suif_limits a = into->spans[d];
        suif_limits b = box->spans[d];
        suif_limits both = {outer_end(model->algebra, a.least, b.least, -1),
                            outer_end(model->algebra, a.most, b.most, 1)};
        if (!is_forced &&
            ((!both.least && (a.least || b.least)) || (!both.most && (a.most || b.most)) ||
             has_gap(model->algebra, a.most, b.least) || has_gap(model->algebra, b.most, a.least)))
            return false;
        hull.spans[d] = both;
    }
    hull.places = suif_places_unite(model->points_to, into->places, box->places);
    *into = hull;
    return true;
}

static bool is_same_kind(const sections_box *a, const sections_box *b)
{
    const suif_reference *x = &a->witness->reference;
    const suif_reference *y = &b->witness->reference;
    if (!sections_are_alike(x, y) || x->is_hidden != y->is_hidden ||
        x->is_volatile != y->is_volatile)
        return false;
    for (uint32_t d = 0; d < x->dimension_count; d++)
        if (x->dimensions[d].extent != y->dimensions[d].extent)
            return false;
    return true;
}

static void add(sections_box_vector *boxes, const sections_box *box)
{
    int alike = 0;
    sections_box *grown = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        sections_box *each = &boxes->items[kept];
        *each = boxes->items[i];
        bool is_alike = is_same_kind(each, box);
        /* The box that has grown may now reach later ones. */
        if (is_alike && grown && merge(grown, each, false))
            continue;
        if (is_alike && !grown && merge(each, box, ++alike >= MAX_ALIKE))
            grown = each;
        kept++;
    }
    boxes->count = kept;
    if (!grown)
        STY_PUSH(boxes, *box);
}

static bool has(const sections_box_vector *boxes, const sections_box *box)
{
    for (size_t i = 0; i < boxes->count; i++)
        if (is_same_kind(&boxes->items[i], box) && boxes->items[i].places == box->places &&
            sections_contains(&boxes->items[i], box))
            return true;
    return false;
}

sections_may sections_gather(sections_scope scope, bool (*is_kept)(const suif_part *reference),
                             sections_atom_test *is_unwanted, void *data)
{
    const suif_model *model = scope.part->model;
    widening w = {model->algebra, is_unwanted, data};
    sections_may may = {0};
    for (uint32_t i = scope.part->number; i < scope.part->end; i++) {
        const suif_part *part = model->parts[i];
        if (part->kind != SUIF_PART_REFERENCE || part->reference.access != SUIF_NONE ||
            (is_kept && !is_kept(part)))
            continue;
        sections_box box = widen(&w, part);
        if (part->reference.is_write)
            add(&may.defined, &box);
        else if (scope.exposes_variables && part->reference.variable)
            add(&may.exposed, &box);
        else if (!has(&may.exposed, &box))
            add(sections_is_exposed(part, scope, part->facts) ? &may.exposed : &may.covered, &box);
    }
    return may;
}

void sections_release(sections_may *may)
{
    STY_RELEASE(&may->exposed);
    STY_RELEASE(&may->covered);
    STY_RELEASE(&may->defined);
}

static bool changes_in_scope(void *data, const suif_atom *atom)
{
    const sections_scope *scope = data;
    const suif_part *loop = atom->unknown ? atom->unknown->loop : NULL;
    return suif_part_holds(scope->part, loop) && !(scope->is_iteration && loop == scope->part);
}

sections_box sections_box_over(const suif_part *loop, const suif_part *reference)
{
    sections_scope scope = {.part = loop};
    return widen(&(widening){loop->model->algebra, changes_in_scope, &scope}, reference);
}

static bool has_steady_shape(const suif_reference *reference, sections_scope *scope)
{
    widening w = {NULL, changes_in_scope, scope};
    for (uint32_t d = 0; d < reference->dimension_count; d++)
        if (is_unwanted_in(&w, reference->dimensions[d].stride) ||
            is_unwanted_in(&w, reference->dimensions[d].extent))
            return false;
    return !is_unwanted_in(&w, reference->pointer) && !is_unwanted_in(&w, reference->size);
}

static suif_section_list publish(const sections_box_vector *boxes, bool is_exact,
                                 sections_scope scope)
{
    sty_pool *pool = suif_study_pool(scope.part->model->study);
    suif_section *items = sty_pool_alloc(pool, boxes->count * sizeof *items);
    uint32_t count = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        const suif_sym *guard = boxes->items[i].guard;
        if (guard && !suif_proves(scope.part->model->algebra, scope.part->facts, guard))
            continue;
        suif_section section = sections_publish(&boxes->items[i], is_exact, pool);
        if (!has_steady_shape(&section.reference, &scope)) {
            section.reference.variable = NULL;
            section.reference.pointer = NULL;
            section.reference.dimension_count = 0;
            section.reference.size = NULL;
            section.reference.is_exact = false;
        }
        if (section.reference.is_exact == is_exact)
            items[count++] = section;
    }
    return (suif_section_list){items, count};
}

void sections_find_killed(sections_scope scope, sections_box_vector *out)
{
    sections_box_vector boxes = {0};
    const suif_part *part = scope.part;
    for (const sections_writes *writes = sections_outline_of(part->model)->writes; writes;
         writes = writes->next) {
        if (!sections_has_write(writes, part))
            continue;
        boxes.count = 0;
        if (scope.is_iteration || !part->parent)
            sections_kill_surely(writes, part, &boxes);
        else
            sections_kill(writes, part, &boxes);
        for (size_t i = 0; i < boxes.count; i++)
            STY_PUSH(out, boxes.items[i]);
    }
    STY_RELEASE(&boxes);
}

static const suif_sections *sections_in(sections_scope scope)
{
    static const char keys[2] = {0};
    suif_study *study = scope.part->model->study;
    suif_sections *result = *suif_study_slot(study, &keys[scope.is_iteration], scope.part);
    if (result)
        return result;
    result = sty_pool_alloc(suif_study_pool(study), sizeof *result);
    sections_may may = sections_gather(scope, NULL, changes_in_scope, &scope);
    result->defined = publish(&may.defined, false, scope);
    result->exposed = publish(&may.exposed, false, scope);
    for (size_t i = 0; i < may.covered.count; i++)
        add(&may.exposed, &may.covered.items[i]);
    result->used = publish(&may.exposed, false, scope);
    sections_box_vector kills = {0};
    sections_find_killed(scope, &kills);
    result->killed = publish(&kills, true, scope);
    STY_RELEASE(&kills);
    sections_release(&may);
    *suif_study_slot(study, &keys[scope.is_iteration], scope.part) = result;
    return result;
}

const suif_sections *suif_sections_of(const suif_part *part)
{
    return sections_in((sections_scope){.part = part});
}

const suif_sections *suif_sections_of_iteration(const suif_part *loop)
{
    return sections_in((sections_scope){.part = loop, .is_iteration = true});
}
