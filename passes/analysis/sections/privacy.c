/* Whether each thread could run a loop with its own copy of a variable that is in memory. */
#include "../model/builder.h"
#include "boxes.h"

#include <passes/chains.h>
#include <passes/dependence.h>
#include <suif/types.h>

enum { MAX_PAIRS = 2000 };

typedef STY_VECTOR(const suif_part *) part_vector;

typedef struct inquiry {
    const suif_part *loop;
    const zot_object *variable;
    part_vector reads, writes;
    suif_privacy result;
} inquiry;

static bool refuse(inquiry *q, const char *why_not, const suif_part *culprit)
{
    q->result = (suif_privacy){.why_not = why_not, .culprit = culprit};
    return false;
}

static bool is_in(const zot_object *whole, const zot_object *code)
{
    while (code && code != whole)
        code = zot_owner(code);
    return code != NULL;
}

static bool may_read_address(const inquiry *q, uint32_t read)
{
    model_builder *b = model_builder_of(q->loop->model);
    suif_points_to *points_to = b->model.points_to;
    const suif_access *access = &b->flow->accesses[read];
    const suif_sym *value = model_value_of_access(b, read);
    if (value && suif_sym_mentions(value, model_address_of(b, (zot_object *)q->variable)))
        return true;
    const zot_object *type = pyg_symbol_type(b->flow->variables[access->variable]);
    if (!type && pyg_is_instruction(access->where))
        type = pyg_instruction_type(access->where);
    return model_width_of(type).is_pointer &&
           suif_may_overlap(points_to, suif_places_of_variable(points_to, q->variable),
                            suif_places_behind(points_to, access->where));
}

/* Whether a tracked variable carries the address into or out of the loop. The model sees through
 * such a pointer, but it would not follow the variable to its copy. */
static bool carries_address(const inquiry *q, const suif_reference *reference)
{
    const suif_flow *flow = q->loop->model->flow;
    const zot_object *body = suif_loop_body(q->loop->code);
    suif_number_vector others = {0};
    bool carries = false;
    if (reference->is_write)
        suif_list_reads(flow, reference->access, &others);
    else if (may_read_address(q, reference->access))
        suif_list_writes(flow, reference->access, &others);
    bool is_group = suif_is_group_type(suif_bare_type(pyg_symbol_type(reference->variable)));
    for (size_t i = 0; i < others.count && !carries; i++)
        carries = !is_in(body, flow->accesses[others.items[i]].where) &&
                  (!reference->is_write || is_group || may_read_address(q, others.items[i]));
    STY_RELEASE(&others);
    return carries;
}

static bool gather(inquiry *q)
{
    for (uint32_t i = q->loop->parent->number; i < q->loop->number; i++) {
        const suif_part *part = q->loop->model->parts[i];
        if (sections_may_touch(part, q->variable) && is_in(q->loop->code, part->code))
            return refuse(q, "the loop's header uses it", part);
    }
    for (uint32_t i = q->loop->number; i < q->loop->end; i++) {
        const suif_part *part = q->loop->model->parts[i];
        if (part->kind == SUIF_PART_OPAQUE)
            return refuse(q, "the loop has code that is not understood", NULL);
        if (!sections_may_touch(part, q->variable))
            continue;
        if (part->reference.variable != q->variable)
            return refuse(q, "it may be reached through a pointer or a call", part);
        if (part->reference.is_hidden)
            return refuse(q, "a procedure that is called names it", part);
        if (part->reference.is_volatile)
            return refuse(q, "it is volatile, atomic or thread-local", part);
        part_vector *list = part->reference.is_write ? &q->writes : &q->reads;
        STY_PUSH(list, part);
    }
    return true;
}

static bool check_address(inquiry *q)
{
    const suif_model *model = q->loop->model;
    if (!suif_is_address_taken(model->flow, q->variable))
        return true;
    if (suif_is_address_stored(model->points_to, q->variable))
        return refuse(q, "its address is kept, or is known outside the program", NULL);
    for (uint32_t i = q->loop->number; i < q->loop->end; i++) {
        const suif_part *part = model->parts[i];
        if (part->kind == SUIF_PART_REFERENCE && part->reference.access != SUIF_NONE &&
            carries_address(q, &part->reference))
            return refuse(q, "a pointer to it outlasts the loop's body", part);
    }
    return true;
}

static bool is_exposed(const inquiry *q, const suif_part *read, const suif_facts *facts)
{
    return sections_is_exposed(read, (sections_scope){.part = q->loop, .is_iteration = true},
                               facts);
}

/* What holds whenever the read is of an element that the write touches in some iteration. */
static const suif_facts *assume_written(const inquiry *q, const suif_part *read,
                                        const suif_part *write)
{
    suif_algebra *algebra = q->loop->model->algebra;
    const suif_reference *own = &read->reference;
    const suif_facts *facts = read->facts;
    if (!sections_are_alike(own, &write->reference))
        return facts;
    const suif_sym *one = suif_sym_integer(algebra, 1);
    sections_box box = sections_box_over(q->loop, write);
    for (uint32_t d = 0, rank = sections_rank(&box); d < rank; d++) {
        const suif_dimension *dimension = &own->dimensions[d];
        if (suif_varies_in(dimension->stride, q->loop))
            return read->facts;
        /* Ranges of bytes may overlap though they start apart. */
        if (dimension->count != one || (d + 1 == rank && dimension->stride != own->size))
            continue;
        facts = suif_assume(algebra, facts,
                            sections_at_most(algebra, box.spans[d].least, dimension->index));
        facts = suif_assume(algebra, facts,
                            sections_at_most(algebra, dimension->index, box.spans[d].most));
    }
    return facts;
}

static bool may_flow(const inquiry *q, const suif_part *write, const suif_part *read)
{
    if (suif_loop_carries(q->loop, read, write) == SUIF_INDEPENDENT)
        return false;
    const suif_facts *facts = assume_written(q, read, write);
    return facts == read->facts || is_exposed(q, read, facts);
}

static bool check_reads(inquiry *q)
{
    int pairs = 0;
    for (size_t i = 0; i < q->reads.count; i++) {
        const suif_part *read = q->reads.items[i];
        if (!is_exposed(q, read, read->facts))
            continue;
        q->result.needs_first_value = true;
        for (size_t j = 0; j < q->writes.count; j++)
            if (++pairs > MAX_PAIRS || may_flow(q, q->writes.items[j], read))
                return refuse(q, "an iteration may read a part that it has not written", read);
    }
    return true;
}

static bool covers_variable(const inquiry *q, const sections_box_vector *kills)
{
    const suif_model *model = q->loop->model;
    int64_t bits = suif_type_size(pyg_symbol_type(q->variable));
    suif_reference whole = {.variable = (zot_object *)q->variable,
                            .size = suif_sym_integer(model->algebra, bits / 8)};
    return bits > 0 && sections_cover(kills, &whole, model, q->loop->facts);
}

static bool check_last_value(inquiry *q)
{
    /* A later run of the loop may read what this one leaves. */
    bool is_read_again =
        q->result.needs_first_value && (q->loop->loop || sections_is_static(q->variable));
    if (q->writes.count == 0 || (!is_read_again && !sections_is_live_after(q->loop, q->variable)))
        return true;
    const suif_model *model = q->loop->model;
    const sections_writes *writes = sections_writes_of(model, q->variable);
    sections_box_vector kills = {0};
    if (writes && !q->loop->as_loop.early_exit)
        sections_kill_over(writes, q->loop, q->loop->as_loop.last, q->loop->as_loop.last, &kills);
    const suif_part *missed = NULL;
    for (size_t i = 0; i < q->writes.count && !missed; i++) {
        const suif_part *write = q->writes.items[i];
        if (!sections_cover(&kills, &write->reference, model, write->facts))
            missed = write;
    }
    q->result.needs_last_value = true;
    q->result.needs_first_value |= !missed && !covers_variable(q, &kills);
    STY_RELEASE(&kills);
    return !missed ||
           refuse(q, "it may be read after the loop, whose last iteration may not write all of it",
                  missed);
}

suif_privacy suif_privacy_of(const suif_part *loop, const zot_object *variable)
{
    inquiry q = {.loop = loop, .variable = variable};
    if (loop->as_loop.why_uncounted)
        refuse(&q, "the loop is not counted", NULL);
    else if (gather(&q) && check_reads(&q) && check_address(&q))
        check_last_value(&q);
    STY_RELEASE(&q.reads);
    STY_RELEASE(&q.writes);
    return q.result;
}
