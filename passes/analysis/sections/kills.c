/* What is sure to be defined, one base at a time. Leaving a box out is always safe.
 *
 * A sequence unites what its parts define, and a branch keeps what all its arms do. A loop sweeps a
 * box along its counter if that leaves no gap. What holds only if an arm is picked, or if a loop
 * runs at all, keeps that as its guard. */
#include "boxes.h"

enum { MAX_BOXES = 48, MAX_SIBLINGS = 2000, MAX_DEPTH = 200 };

static const sections_links *links_of(const suif_part *part)
{
    return &sections_outline_of(part->model)->links[part->number];
}

/* If the two differ in one dimension, where `b` starts no later than just after `a`, the box from
 * the start of `a` to the end of `b`. That is within their union even if one is empty. */
static bool chain(const sections_box *a, const sections_box *b, sections_box *joined)
{
    if (a->guard != b->guard || !sections_are_alike(&a->witness->reference, &b->witness->reference))
        return false;
    uint32_t axis = SUIF_NONE;
    for (uint32_t d = 0; d < a->witness->reference.dimension_count; d++) {
        if (a->spans[d].least == b->spans[d].least && a->spans[d].most == b->spans[d].most)
            continue;
        if (axis != SUIF_NONE)
            return false;
        axis = d;
    }
    int64_t gap = 0;
    if (axis == SUIF_NONE ||
        !sections_distance(a->witness->model->algebra, b->spans[axis].least, a->spans[axis].most,
                           &gap) ||
        gap > 1)
        return false;
    *joined = *a;
    joined->spans[axis].most = b->spans[axis].most;
    return !sections_contains(a, joined) && !sections_contains(b, joined) &&
           (sections_contains(joined, a) || sections_contains(joined, b));
}

static void keep(sections_box_vector *boxes, const sections_box *box)
{
    size_t kept = 0;
    for (size_t i = 0; i < boxes->count; i++)
        if (!sections_contains(box, &boxes->items[i]))
            boxes->items[kept++] = boxes->items[i];
    boxes->count = kept;
    if (kept < MAX_BOXES)
        STY_PUSH(boxes, *box);
}

static void add(sections_box_vector *boxes, sections_box box)
{
    for (int round = 0; round < MAX_BOXES; round++) {
        for (size_t i = 0; i < boxes->count; i++)
            if (sections_contains(&boxes->items[i], &box))
                return;
        sections_box joined;
        bool is_joined = false;
        for (size_t i = 0; i < boxes->count && !is_joined; i++)
            is_joined =
                chain(&boxes->items[i], &box, &joined) || chain(&box, &boxes->items[i], &joined);
        keep(boxes, &box);
        if (!is_joined)
            return;
        box = joined;
    }
}

static void add_guarded(sections_box_vector *boxes, sections_box box, const suif_sym *truth)
{
    int64_t value = 0;
    if (truth && box.guard)
        truth = suif_sym_operate(box.witness->model->algebra, SUIF_ATOM_AND, box.guard, truth);
    if (!truth || (suif_sym_is_integer(truth, &value) && value == 0))
        return;
    box.guard = value ? NULL : truth;
    add(boxes, box);
}

static bool is_entered_only_at_start(const suif_part *part)
{
    return sections_is_within(links_of(part)->sources, part->number, part->end);
}

static bool is_left_only_at_end(const suif_part *part)
{
    return sections_is_within(links_of(part)->targets, part->number, part->end);
}

void sections_kill_before(const sections_writes *writes, const suif_part *parent,
                          const suif_part *child, uint32_t first, sections_box_vector *out)
{
    const sections_links *links = sections_outline_of(parent->model)->links;
    uint32_t end = child ? child->end : parent->end;
    sections_hull sources = child ? links[child->number].sources : (sections_hull){UINT32_MAX, 0};
    const suif_part *part = child ? links[child->number].previous : links[parent->number].last;
    /* The parts of an uncounted loop may not run in order, as when jumps make it. */
    bool is_irregular = parent->kind == SUIF_PART_LOOP && parent->as_loop.why_uncounted;
    for (int i = 0; part && part->number >= first && i < MAX_SIBLINGS; i++) {
        if (sections_has_write(writes, part) && sections_is_within(sources, part->end, end) &&
            is_entered_only_at_start(part) &&
            !(is_irregular && (part->may_be_skipped || !is_left_only_at_end(part))))
            sections_kill(writes, part, out);
        sources = sections_join(sources, links[part->number].sources);
        part = links[part->number].previous;
    }
}

void sections_kill_surely(const sections_writes *writes, const suif_part *part,
                          sections_box_vector *out)
{
    if (!is_entered_only_at_start(part))
        return;
    for (const suif_part *child = part->first; child && is_entered_only_at_start(child);) {
        if (is_left_only_at_end(child)) {
            sections_kill(writes, child, out);
            child = child->next;
        } else {
            bool is_sequence = child->kind == SUIF_PART_BLOCK || child->kind == SUIF_PART_STATEMENT;
            child = is_sequence ? child->first : NULL;
        }
    }
}

static bool ends_in_jump(const suif_part *part)
{
    while (part && (part->kind == SUIF_PART_BLOCK || part->kind == SUIF_PART_STATEMENT))
        part = links_of(part)->last;
    return part && part->kind == SUIF_PART_JUMP && part->target;
}

static void intersect(sections_box_vector *common, const sections_box_vector *other)
{
    sections_box_vector both = {0};
    for (size_t i = 0; i < common->count; i++)
        for (size_t j = 0; j < other->count; j++) {
            if (sections_contains(&other->items[j], &common->items[i]))
                add(&both, common->items[i]);
            else if (sections_contains(&common->items[i], &other->items[j]))
                add(&both, other->items[j]);
        }
    STY_RELEASE(common);
    *common = both;
}

static void kill_branch(const sections_writes *writes, const suif_part *branch,
                        sections_box_vector *out)
{
    sections_box_vector common = {0};
    sections_box_vector own = {0};
    bool is_first = true;
    for (const suif_part *arm = branch->first; arm; arm = arm->next)
        if (!is_entered_only_at_start(arm))
            return;
    for (const suif_part *arm = branch->first; arm; arm = arm->next) {
        if (ends_in_jump(arm))
            continue;
        own.count = 0;
        sections_kill(writes, arm, &own);
        for (size_t i = 0; i < own.count; i++) {
            add_guarded(out, own.items[i], arm->condition);
            if (is_first)
                STY_PUSH(&common, own.items[i]);
        }
        if (!is_first)
            intersect(&common, &own);
        is_first = false;
    }
    for (size_t i = 0; i < common.count; i++)
        add(out, common.items[i]);
    STY_RELEASE(&common);
    STY_RELEASE(&own);
}

typedef struct sweep {
    suif_algebra *algebra;
    const suif_part *loop;
    const suif_sym *first, *last;
} sweep;

/* NULL if it depends on more of the loop than its counter. */
static const suif_sym *at(const sweep *s, const suif_sym *sym, const suif_sym *counter)
{
    if (suif_varies_beside_counter(sym, s->loop))
        return NULL;
    return suif_sym_substitute(s->algebra, sym, s->loop->as_loop.counter, counter);
}

/* Widens the span over the iterations, if each starts no later than just after its neighbour ends.
 * `is_tight` tells that the result is empty when there are no iterations. */
static bool slide(const sweep *s, suif_limits *span, bool *is_tight)
{
    const suif_sym *counter = s->loop->as_loop.counter;
    const suif_sym *slope = NULL;
    const suif_sym *other = NULL;
    const suif_sym *rest = NULL;
    if (!suif_sym_split(s->algebra, span->least, counter, &slope, &rest) ||
        !suif_sym_split(s->algebra, span->most, counter, &other, &rest) || slope != other)
        return false;
    int64_t step = 0;
    bool is_constant = suif_sym_is_integer(slope, &step);
    bool falls = is_constant && step < 0;
    const suif_sym *width = suif_sym_subtract(s->algebra, span->most, span->least);
    int64_t overlap = 0;
    if (!sections_distance(s->algebra, width, suif_sym_scale(s->algebra, slope, falls ? -1 : 1, -1),
                           &overlap) ||
        overlap < 0)
        return false;
    *span = (suif_limits){at(s, span->least, falls ? s->last : s->first),
                          at(s, span->most, falls ? s->first : s->last)};
    *is_tight = is_constant && step != 0 && overlap == 0;
    return true;
}

static void sweep_box(const sweep *s, sections_box box, sections_box_vector *out)
{
    uint32_t rank = box.witness->reference.dimension_count;
    uint32_t moving = 0;
    uint32_t axis = 0;
    if (suif_varies_in(box.witness->reference.size, s->loop) ||
        (box.witness->reference.pointer && suif_varies_in(box.witness->reference.pointer, s->loop)))
        return;
    for (uint32_t d = 0; d < rank; d++) {
        if (suif_varies_in(box.witness->reference.dimensions[d].stride, s->loop))
            return;
        if (suif_varies_in(box.spans[d].least, s->loop) ||
            suif_varies_in(box.spans[d].most, s->loop)) {
            moving++;
            axis = d;
        }
    }
    if (box.guard && suif_proves(s->algebra, s->loop->first->facts, box.guard))
        box.guard = NULL;
    bool is_tight = false;
    bool is_steady = !box.guard || !suif_varies_in(box.guard, s->loop);
    if (!is_steady || moving != 1 || !slide(s, &box.spans[axis], &is_tight)) {
        /* What the last iteration defines is still sure. */
        for (uint32_t d = 0; d < rank; d++)
            box.spans[d] = (suif_limits){at(s, box.spans[d].least, s->last),
                                         at(s, box.spans[d].most, s->last)};
        if (!is_steady && !(box.guard = at(s, box.guard, s->last)))
            return;
    }
    for (uint32_t d = 0; d < rank; d++)
        if (!box.spans[d].least || !box.spans[d].most)
            return;
    if (is_tight)
        add(out, box);
    else
        add_guarded(out, box, sections_at_most(s->algebra, s->first, s->last));
}

static sections_boxes remember(const suif_part *part, sections_box_vector *boxes)
{
    sections_box *items =
        sty_pool_alloc(suif_study_pool(part->model->study), boxes->count * sizeof *items);
    for (size_t i = 0; i < boxes->count; i++)
        items[i] = boxes->items[i];
    sections_boxes result = {items, (uint32_t)boxes->count};
    STY_RELEASE(boxes);
    return result;
}

static void kill_compound(const sections_writes *writes, const suif_part *part,
                          sections_box_vector *out)
{
    if (part->kind == SUIF_PART_BRANCH)
        kill_branch(writes, part, out);
    else if (part->kind == SUIF_PART_LOOP)
        sections_kill_surely(writes, part, out);
    else
        sections_kill_before(writes, part, NULL, 0, out);
}

/* For a loop, those of one iteration. */
static sections_boxes kills_of(const sections_writes *writes, const suif_part *part)
{
    suif_study *study = part->model->study;
    sections_boxes *known = *suif_study_slot(study, writes, part);
    if (known)
        return *known;
    sections_box_vector boxes = {0};
    int depth = 0;
    for (const suif_part *outer = part; outer && depth < MAX_DEPTH; outer = outer->parent)
        depth++;
    if (depth < MAX_DEPTH)
        kill_compound(writes, part, &boxes);
    known = sty_pool_alloc(suif_study_pool(study), sizeof *known);
    *known = remember(part, &boxes);
    *suif_study_slot(study, writes, part) = known;
    return *known;
}

void sections_kill_over(const sections_writes *writes, const suif_part *loop, const suif_sym *first,
                        const suif_sym *last, sections_box_vector *out)
{
    if (loop->as_loop.why_uncounted || !first || !last || !sections_has_write(writes, loop))
        return;
    sweep s = {loop->model->algebra, loop, first, last};
    sections_boxes each = kills_of(writes, loop);
    for (uint32_t i = 0; i < each.count; i++)
        sweep_box(&s, each.items[i], out);
}

void sections_kill(const sections_writes *writes, const suif_part *part, sections_box_vector *out)
{
    if (!sections_has_write(writes, part))
        return;
    if (part->kind == SUIF_PART_REFERENCE) {
        add(out, sections_box_of(part));
    } else if (part->kind != SUIF_PART_LOOP) {
        sections_boxes boxes = kills_of(writes, part);
        for (uint32_t i = 0; i < boxes.count; i++)
            add(out, boxes.items[i]);
    } else if (!part->as_loop.early_exit) {
        sections_kill_over(writes, part, part->as_loop.first, part->as_loop.last, out);
    }
}
