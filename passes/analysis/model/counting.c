/* Whether a loop is counted, and from where to where. */
#include "builder.h"

#include <analysis/fortran.h>

/* What the header says, as values. The index goes up if `sign` is 1, and down if it is -1. */
typedef struct course {
    const suif_sym *start, *step;
    const suif_sym *bound; /* the furthest value for which the body runs */
    model_width index, compared;
    uint32_t merge;
    int sign;
    bool may_wrap;
    bool may_stop; /* before its test says so */
} course;

static bool may_stop(const model_builder *b, const suif_part *loop)
{
    for (uint32_t i = loop->number; i < loop->end && !loop->as_loop.early_exit; i++) {
        const suif_part *part = &b->nodes.items[i]->part;
        if (part->kind == SUIF_PART_OPAQUE ||
            (part->kind == SUIF_PART_CALL &&
             part->call.conduct & (SUIF_MAY_LEAVE | SUIF_IS_UNKNOWN)))
            return true;
    }
    return loop->as_loop.early_exit;
}

static bool is_index(const suif_part *part, const suif_part *loop)
{
    return part->kind == SUIF_PART_REFERENCE &&
           part->reference.variable == loop->as_loop.header.index;
}

static bool acts(const model_builder *b, const model_node *piece, const suif_part *loop)
{
    for (uint32_t i = piece->part.number; i < piece->part.end; i++) {
        const suif_part *part = &b->nodes.items[i]->part;
        bool is_write = part->kind == SUIF_PART_REFERENCE && part->reference.is_write;
        if (is_write ? !is_index(part, loop)
                     : part->kind == SUIF_PART_LOOP || part->kind > SUIF_PART_REFERENCE)
            return true;
    }
    return false;
}

/* Its value may be the same each time, and still not be there when the loop is entered. */
static bool reads_what_is_written(const model_builder *b, const model_node *piece,
                                  const suif_part *loop)
{
    for (uint32_t i = piece->part.number; i < piece->part.end; i++) {
        const suif_part *part = &b->nodes.items[i]->part;
        if (part->kind == SUIF_PART_REFERENCE && part->reference.access != SUIF_NONE &&
            !is_index(part, loop) &&
            model_is_written(b, b->flow->accesses[part->reference.access].variable, loop->number,
                             loop->end))
            return true;
    }
    return false;
}

static const char *check_shape(const model_builder *b, model_node *node)
{
    model_loop *loop = node->loop;
    const suif_part *part = &node->part;
    const suif_counter *header = &part->as_loop.header;
    uint32_t index = suif_variable_number(b->flow, header->index);
    if (b->is_obscure)
        return "control in its procedure may take paths that cannot be seen, as after `setjmp`";
    if (loop->is_entered)
        return "a jump leads into it";
    if (index == SUIF_MEMORY && b->is_fortran)
        return "its index is saved, or is shared with other names or procedures";
    if (index == SUIF_MEMORY)
        return "its index is not a local variable whose address is never taken";
    if (!loop->update) {
        if (loop->is_continued)
            return "`continue` passes over the step of its index";
        loop->update = model_standing(b, header->update);
    }
    const suif_part *update = &loop->update->part;
    if (update->loop != part || model_is_written(b, index, part->number, update->number) ||
        model_is_written(b, index, update->end, part->end))
        return "its body writes its index";
    if (acts(b, loop->test, part) || acts(b, loop->update, part))
        return "its header has a call or an assignment";
    if (reads_what_is_written(b, loop->test, part))
        return "its limit may change while it runs";
    return reads_what_is_written(b, loop->update, part) ? "its step may change while it runs"
                                                        : NULL;
}

/* The version of the index that the test reads, if that is a merge in the test's own block. */
static uint32_t find_merge(const model_builder *b, const model_node *node)
{
    const suif_part *test = &node->loop->test->part;
    for (uint32_t i = test->number; i < test->end; i++) {
        const suif_part *part = &b->nodes.items[i]->part;
        if (!is_index(part, &node->part) || part->reference.access == SUIF_NONE)
            continue;
        uint32_t merge = b->chains->version_of[part->reference.access];
        uint32_t block = b->flow->steps[b->flow->accesses[part->reference.access].step].block;
        bool is_header = merge != SUIF_NONE && b->chains->versions[merge].kind == SUIF_MERGED &&
                         b->chains->versions[merge].block == block &&
                         model_merge_input(b, merge, true) != SUIF_NONE;
        return is_header ? merge : SUIF_NONE;
    }
    return SUIF_NONE;
}

static const char *find_direction(model_builder *b, const suif_part *loop, course *c)
{
    if (suif_varies_in(c->step, loop))
        return "its step may change while it runs";
    if (model_is_at_most(b, loop, model_integer(b, 1), c->step))
        c->sign = 1;
    else if (model_is_at_most(b, loop, c->step, model_integer(b, -1)))
        c->sign = -1;
    else
        return "the sign of its step is not known";
    if (suif_f_is_general_do(loop->code))
        model_node_of(loop)->part.as_loop.header.comparison =
            c->sign > 0 ? SUIF_FOR_COMPARISON_LESS_EQUAL : SUIF_FOR_COMPARISON_GREATER_EQUAL;
    switch (loop->as_loop.header.comparison) {
    case SUIF_FOR_COMPARISON_LESS:
    case SUIF_FOR_COMPARISON_LESS_EQUAL: return c->sign > 0 ? NULL : "it steps away from its limit";
    case SUIF_FOR_COMPARISON_NOT_EQUAL: return NULL;
    default: return c->sign < 0 ? NULL : "it steps away from its limit";
    }
}

static bool is_unit(const suif_sym *step)
{
    int64_t value;
    return suif_sym_is_integer(step, &value) && (value == 1 || value == -1);
}

/* A loop that only its test can stop does end, and so does not start beyond a limit that it must
 * meet, nor go round through all the values of its type. */
static const char *check_wrapping(model_builder *b, const suif_part *loop, const course *c)
{
    const char *wraps = "its index may wrap around";
    const suif_sym *zero = model_integer(b, 0);
    const suif_sym *beyond = suif_sym_add(b->algebra, c->bound, c->step);
    bool is_unsigned = !c->compared.is_signed && !c->compared.is_pointer;
    if (loop->as_loop.header.comparison == SUIF_FOR_COMPARISON_NOT_EQUAL) {
        bool must_meet = !c->may_stop && !c->may_wrap && (!is_unsigned || c->compared.bits == 64);
        bool will_meet =
            is_unit(c->step) && (c->sign > 0 ? model_is_at_most(b, loop, c->start, beyond)
                                             : model_is_at_most(b, loop, beyond, c->start));
        if (!must_meet && !will_meet)
            return "its index may pass its limit without being equal to it";
    }
    if (is_unsigned && c->index.is_signed && !model_is_at_most(b, loop, zero, c->start))
        return "its index may be negative, and is compared as unsigned";
    if (is_unsigned && c->sign < 0 && !model_is_at_most(b, loop, zero, beyond))
        return wraps;
    if (!c->may_wrap)
        return NULL;
    if (is_unit(c->step) && c->index.bits == c->compared.bits &&
        c->index.is_signed == c->compared.is_signed && !c->may_stop)
        return NULL;
    bool fits = c->sign > 0 ? model_is_below_top(b, loop, beyond, c->index)
                            : model_is_above_bottom(b, loop, beyond, c->index);
    return fits ? NULL : wraps;
}

/* If the far end of a 64-bit unsigned range were 2^63 or more, the loop would not end. */
static void find_ends(model_builder *b, const suif_part *loop, course *c, const suif_sym *limit)
{
    suif_for_comparison_kind comparison = loop->as_loop.header.comparison;
    bool must_meet = comparison == SUIF_FOR_COMPARISON_NOT_EQUAL;
    if ((c->sign > 0 && !must_meet) || c->may_stop)
        c->start = model_exact(b, loop, c->start, c->index);
    if (c->sign < 0 || c->may_stop)
        limit = model_exact(b, loop, limit, c->compared);
    bool is_reached = comparison == SUIF_FOR_COMPARISON_LESS_EQUAL ||
                      comparison == SUIF_FOR_COMPARISON_GREATER_EQUAL;
    c->bound = must_meet ? suif_sym_subtract(b->algebra, limit, c->step)
                         : suif_sym_scale(b->algebra, limit, 1, is_reached ? 0 : -c->sign);
}

static const char *find_course(model_builder *b, model_node *node, course *c)
{
    const suif_part *loop = &node->part;
    const suif_counter *header = &loop->as_loop.header;
    c->index = model_width_of(pyg_symbol_type(header->index));
    c->compared = model_width_of(pyg_instruction_type(header->upper));
    if (!c->index.bits || !c->compared.bits)
        return "its index is too wide";
    if ((c->merge = find_merge(b, node)) == SUIF_NONE)
        return "it never repeats";
    const suif_sym *limit = model_value(b, header->upper);
    if (suif_varies_in(limit, loop) && header->update)
        return "its limit may change while it runs";
    c->step = model_step_of(b, node, c->merge, &c->may_wrap);
    const char *why = find_direction(b, loop, c);
    if (why)
        return why;
    c->start = model_value_of_version(b, model_merge_input(b, c->merge, true), loop);
    c->may_stop = may_stop(b, loop);
    find_ends(b, loop, c, limit);
    return check_wrapping(b, loop, c);
}

static const suif_facts *assume_order(const model_builder *b, const suif_facts *facts,
                                      const suif_sym *low, const suif_sym *high)
{
    const suif_sym *gap = suif_sym_subtract(b->algebra, high, low);
    return suif_assume(b->algebra, facts,
                       suif_sym_operate(b->algebra, SUIF_ATOM_NOT_NEGATIVE, gap, NULL));
}

static void add_counter(model_builder *b, model_node *node, const char *text, model_width width)
{
    suif_loop *loop = &node->part.as_loop;
    suif_unknown unknown = {.text = text,
                            .source = loop->header.index,
                            .loop = &node->part,
                            .least = loop->first,
                            .most = loop->last};
    loop->counter =
        model_new_name(b, unknown, (model_origin){.kind = MODEL_COUNTER, .width = width});
}

static const char *count(model_builder *b, model_node *node, const course *c)
{
    suif_algebra *algebra = b->algebra;
    suif_loop *loop = &node->part.as_loop;
    const suif_sym *first = suif_sym_scale(algebra, c->start, c->sign, 0);
    const suif_sym *last = suif_sym_scale(algebra, c->bound, c->sign, 0);
    bool is_plain = is_unit(c->step) && !c->index.is_pointer;
    if (!is_plain) {
        last = suif_sym_operate(algebra, SUIF_ATOM_FLOOR, suif_sym_subtract(algebra, last, first),
                                suif_sym_scale(algebra, c->step, c->sign, 0));
        first = model_integer(b, 0);
    }
    if (!first || !last)
        return "its limits are too large to work with";
    loop->first = first;
    loop->last = last;
    model_width width = {.bits = c->index.bits, .is_signed = true};
    if (width.bits < 64 && (!is_plain || !c->index.is_signed))
        width.bits++;
    bool is_index_itself = is_plain && c->sign > 0;
    add_counter(b, node, is_index_itself ? pyg_sto_name(loop->header.index) : "count", width);
    const suif_sym *moved = suif_sym_multiply(algebra, loop->counter, c->step);
    loop->index = is_plain ? moved : suif_sym_add(algebra, c->start, moved);

    model_loop *known = node->loop;
    known->inside = assume_order(b, known->inside, first, loop->counter);
    known->inside = assume_order(b, known->inside, loop->counter, last);
    if (!is_plain)
        known->inside = c->sign > 0 ? assume_order(b, known->inside, loop->index, c->bound)
                                    : assume_order(b, known->inside, c->bound, loop->index);
    const suif_sym *zero = model_integer(b, 0);
    const suif_sym *trips = suif_sym_scale(algebra, suif_sym_subtract(algebra, last, first), 1, 1);
    if (!model_is_at_most(b, &node->part, zero, trips))
        trips = suif_sym_operate(algebra, SUIF_ATOM_MAXIMUM, zero, trips);
    known->trips = loop->early_exit ? NULL : trips;
    known->header = b->chains->versions[c->merge].block;
    b->headed[known->header] = node;
    b->versions[c->merge] =
        (model_version){.value = suif_sym_multiply(
                            algebra, c->step, suif_sym_subtract(algebra, loop->counter, first)),
                        .names = b->versions[c->merge].names,
                        .progress = MODEL_DONE};
    return NULL;
}

static const char *try_to_count(model_builder *b, model_node *node)
{
    suif_loop *loop = &node->part.as_loop;
    course c = {0};
    const char *why = suif_why_no_counter(node->part.code, &loop->header);
    if (why) {
        loop->header = (suif_counter){0};
        return why;
    }
    if ((why = check_shape(b, node)) || (why = find_course(b, node, &c)))
        return why;
    return count(b, node, &c);
}

void model_count(model_builder *b, model_node *node)
{
    model_loop *known = node->loop;
    suif_loop *loop = &node->part.as_loop;
    if (known->progress != MODEL_NOT_BEGUN)
        return;
    known->progress = MODEL_UNDER_WAY;
    model_node *outer = model_node_of(node->part.loop);
    known->inside = model_facts_at(b, &node->part);
    if (known->is_entered)
        known->inside = outer ? outer->loop->inside : NULL;
    known->around = known->inside;
    if (!loop->why_uncounted)
        loop->why_uncounted = try_to_count(b, node);
    if (loop->why_uncounted) {
        loop->first = model_integer(b, 0);
        add_counter(b, node, "count", (model_width){0});
    }
    known->progress = MODEL_DONE;
}

static void keep_reads(model_node *into, const suif_part *piece, const suif_part *loop,
                       bool may_be_skipped)
{
    for (const suif_part *part = piece->first, *next; part; part = next) {
        next = part->next;
        if (is_index(part, loop))
            continue;
        model_node_of(part)->part.may_be_skipped |= may_be_skipped;
        model_append(into, model_node_of(part));
    }
}

/* Empties the part, and returns what was its first. */
static const suif_part *take_parts(model_node *node)
{
    const suif_part *first = node->part.first;
    node->part.first = NULL;
    node->last = NULL;
    return first;
}

static void move_parts(model_node *into, const suif_part *first, const suif_part *end,
                       const model_node *left_out)
{
    for (const suif_part *next; first != end; first = next) {
        next = first->next;
        if (first != &left_out->part)
            model_append(into, model_node_of(first));
    }
}

void model_lift_header(model_node *node)
{
    model_loop *loop = node->loop;
    const suif_part *part = &node->part, *rest = part->next;
    model_node *parent = model_node_of(part->parent);
    model_node *holder = model_node_of(loop->update->part.parent);
    move_parts(holder, take_parts(holder), NULL, loop->update);
    move_parts(parent, take_parts(parent), part, node);
    keep_reads(parent, &loop->test->part, part, part->may_be_skipped);
    keep_reads(parent, &loop->update->part, part, true);
    model_append(parent, node);
    move_parts(parent, rest, NULL, node);
    take_parts(node);
    move_parts(node, loop->body->part.first, NULL, node);
}
