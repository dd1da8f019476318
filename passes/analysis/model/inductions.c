/* Induction variables. The chains are followed back from the end of an iteration to its start,
 * adding up what is added on the way; the sum of that over the iterations is the closed form. */
#include "builder.h"

enum { MOST_VERSIONS = 300 };

typedef struct trail {
    model_builder *b;
    const model_node *loop;
    uint32_t merge;
    model_width width;
    unsigned budget;
    bool may_wrap;
} trail;

uint32_t model_merge_input(const model_builder *b, uint32_t merge, bool is_from_outside)
{
    const suif_version *version = &b->chains->versions[merge];
    suif_numbers from = b->flow->blocks[version->block].predecessors;
    if (from.count != 2 || version->inputs.items[0] == SUIF_NONE ||
        version->inputs.items[1] == SUIF_NONE)
        return SUIF_NONE;
    bool is_first_inside = suif_dominates(b->flow, version->block, from.items[0]);
    return version->inputs.items[is_first_inside == is_from_outside];
}

/* A sum keeps its meaning modulo the variable's width in any type that is no narrower. */
static bool passes_through(trail *t, const zot_object *type)
{
    model_width width = model_width_of(type);
    if (width.bits < t->width.bits || width.is_pointer != t->width.is_pointer)
        return false;
    t->may_wrap |= width.bits != t->width.bits || width.is_signed != t->width.is_signed;
    return true;
}

static const suif_sym *gain_of_version(trail *t, uint32_t number);

static const suif_sym *gain_of_read(trail *t, const zot_object *where)
{
    uint32_t access = model_access_at(t->b, where, false);
    return access == SUIF_NONE ? NULL : gain_of_version(t, t->b->chains->version_of[access]);
}

/* The addend is NULL for 1. */
static const suif_sym *add_to(trail *t, const suif_sym *gain, unsigned operation,
                              zot_object *addend, const zot_object *type)
{
    if (!gain)
        return NULL;
    model_builder *b = t->b;
    const suif_sym *amount = addend ? model_value(b, addend) : model_integer(b, 1);
    if (t->width.is_pointer)
        amount = suif_sym_multiply(b->algebra, amount, model_size_of(b, suif_type_element(type)));
    return (operation == SUIF_ADD ? suif_sym_add : suif_sym_subtract)(b->algebra, gain, amount);
}

static const suif_sym *gain_of_code(trail *t, zot_object *code)
{
    if (!pyg_is_instruction(code) || !passes_through(t, pyg_instruction_type(code)))
        return NULL;
    unsigned id = zot_id(code);
    switch (id) {
    case SUIF_LOAD_VARIABLE: return gain_of_read(t, code);
    case SUIF_COPY: return gain_of_code(t, suif_copy_operand(code));
    case SUIF_CONVERT: return gain_of_code(t, suif_unary_operand(code));
    case SUIF_ADD:
    case SUIF_SUBTRACT: break;
    default: return NULL;
    }
    zot_object *left = suif_binary_left(code), *right = suif_binary_right(code);
    const suif_sym *gain = gain_of_code(t, left);
    if (gain || id == SUIF_SUBTRACT)
        return add_to(t, gain, id, right, pyg_instruction_type(code));
    return add_to(t, gain_of_code(t, right), id, left, pyg_instruction_type(code));
}

static const suif_sym *gain_of_write(trail *t, uint32_t number)
{
    const suif_access *access = &t->b->flow->accesses[number];
    model_assignment assignment;
    if (access->kind != SUIF_WRITE || t->b->references[number]->part.loop != &t->loop->part ||
        !model_find_assignment(t->b, number, &assignment))
        return NULL;
    if (!assignment.operation)
        return gain_of_code(t, assignment.value);
    const zot_object *type = pyg_symbol_type(t->b->flow->variables[access->variable]);
    if ((assignment.operation != SUIF_ADD && assignment.operation != SUIF_SUBTRACT) ||
        !passes_through(t, assignment.type) || !passes_through(t, type))
        return NULL;
    return add_to(t, gain_of_read(t, access->where), assignment.operation, assignment.value, type);
}

static const suif_sym *gain_of(model_builder *b, model_node *loop, uint32_t merge);

static const suif_sym *total_gain(model_builder *b, model_node *loop, uint32_t merge)
{
    const suif_loop *counted = &loop->part.as_loop;
    const suif_sym *gain = loop->loop->trips ? gain_of(b, loop, merge) : NULL;
    const suif_sym *end = suif_sym_add(b->algebra, counted->first, loop->loop->trips);
    return gain && end ? suif_sym_substitute(b->algebra, gain, counted->counter, end) : NULL;
}

/* The loop just inside that the merge heads, or NULL. */
static model_node *inner_loop_at(const trail *t, const suif_version *merge)
{
    const zot_object *decision = t->b->flow->blocks[merge->block].decision;
    model_node *inner = decision ? sty_map_get(&t->b->parts, decision) : NULL;
    if (!inner || inner->part.kind != SUIF_PART_LOOP || inner->part.loop != &t->loop->part)
        return NULL;
    model_count(t->b, inner);
    return t->b->headed[merge->block];
}

static const suif_sym *gain_of_merge(trail *t, uint32_t number)
{
    model_builder *b = t->b;
    const suif_version *merge = &b->chains->versions[number];
    if (!suif_dominates(b->flow, b->chains->versions[t->merge].block, merge->block) ||
        merge->block == b->chains->versions[t->merge].block)
        return NULL;
    model_node *inner = inner_loop_at(t, merge);
    if (inner) {
        const suif_sym *before = gain_of_version(t, model_merge_input(b, number, true));
        const suif_sym *total = before ? total_gain(b, inner, number) : NULL;
        t->may_wrap |= b->versions[number].may_wrap;
        return suif_sym_add(b->algebra, before, total);
    }
    const suif_sym *common = NULL;
    for (uint32_t i = 0; i < merge->inputs.count; i++) {
        if (merge->inputs.items[i] == SUIF_NONE)
            continue;
        if (suif_dominates(b->flow, merge->block,
                           b->flow->blocks[merge->block].predecessors.items[i]))
            return NULL;
        const suif_sym *gain = gain_of_version(t, merge->inputs.items[i]);
        if (!gain || (common && gain != common))
            return NULL;
        common = gain;
    }
    return common;
}

static const suif_sym *gain_of_version(trail *t, uint32_t number)
{
    if (number == t->merge)
        return model_integer(t->b, 0);
    if (number == SUIF_NONE || t->budget == 0)
        return NULL;
    t->budget--;
    const suif_version *version = &t->b->chains->versions[number];
    switch (version->kind) {
    case SUIF_WRITTEN: return gain_of_write(t, version->access);
    case SUIF_MERGED: return gain_of_merge(t, number);
    default: return NULL;
    }
}

static model_width width_of_merge(const model_builder *b, uint32_t merge)
{
    return model_width_of(pyg_symbol_type(b->flow->variables[b->chains->versions[merge].variable]));
}

const suif_sym *model_step_of(model_builder *b, const model_node *loop, uint32_t merge,
                              bool *may_wrap)
{
    trail t = {b, loop, merge, width_of_merge(b, merge), MOST_VERSIONS, false};
    if (t.width.bits < 8)
        return NULL;
    t.may_wrap = !t.width.is_pointer && t.width.bits < (t.width.is_signed ? 32 : 64);
    const suif_sym *step = gain_of_version(&t, model_merge_input(b, merge, false));
    *may_wrap = t.may_wrap;
    return step;
}

static bool varies_apart_from_counter(void *data, const suif_atom *atom)
{
    const suif_part *loop = data;
    return atom->unknown && suif_part_holds(loop, atom->unknown->loop) &&
           atom != suif_sym_atom(loop->as_loop.counter);
}

bool suif_varies_beside_counter(const suif_sym *sym, const suif_part *loop)
{
    return !sym || suif_sym_any(sym, varies_apart_from_counter, (void *)loop);
}

static const suif_sym *sum_of_steps(model_builder *b, const suif_part *loop, const suif_sym *step)
{
    const suif_loop *counted = &loop->as_loop;
    if (suif_varies_beside_counter(step, loop))
        return NULL;
    if (!suif_sym_mentions(step, counted->counter))
        return suif_sym_multiply(b->algebra, step,
                                 suif_sym_subtract(b->algebra, counted->counter, counted->first));
    const suif_sym *earlier =
        model_new_name(b, (suif_unknown){.text = "earlier"}, (model_origin){.kind = MODEL_RESULT});
    step = suif_sym_substitute(b->algebra, step, counted->counter, earlier);
    return suif_sym_sum(b->algebra, step, earlier, counted->first,
                        suif_sym_scale(b->algebra, counted->counter, 1, -1));
}

static const suif_sym *gain_of(model_builder *b, model_node *loop, uint32_t merge)
{
    model_version *known = &b->versions[merge];
    if (known->progress == MODEL_NOT_BEGUN) {
        known->progress = MODEL_UNDER_WAY;
        known->value =
            sum_of_steps(b, &loop->part, model_step_of(b, loop, merge, &known->may_wrap));
        known->progress = MODEL_DONE;
    }
    return known->value;
}

const suif_sym *model_induction_value(model_builder *b, model_node *loop, uint32_t merge,
                                      const suif_part *reader)
{
    const model_node *test = loop->loop->test;
    /* The test runs once more than the counter's limits allow for. */
    if (test && model_holds(&test->part, reader))
        return NULL;
    bool is_inside = reader != &loop->part && model_holds(&loop->part, reader);
    const suif_sym *gain = is_inside ? gain_of(b, loop, merge) : total_gain(b, loop, merge);
    if (!gain)
        return NULL;
    if (is_inside &&
        b->flow->variables[b->chains->versions[merge].variable] == loop->part.as_loop.header.index)
        return loop->part.as_loop.index;
    const suif_sym *start =
        model_value_of_version(b, model_merge_input(b, merge, true), &loop->part);
    const suif_sym *value = suif_sym_add(b->algebra, start, gain);
    return b->versions[merge].may_wrap ? model_wrap(b, reader, value, width_of_merge(b, merge))
                                       : value;
}

void model_list_inductions(model_builder *b, model_node *loop)
{
    suif_loop *counted = &loop->part.as_loop;
    suif_numbers merges = suif_merges_at(b->flow, loop->loop->header);
    suif_induction *inductions = MODEL_NEW(b, suif_induction, merges.count);
    counted->inductions = inductions;
    for (uint32_t i = 0; i < merges.count; i++) {
        zot_object *variable = b->flow->variables[b->chains->versions[merges.items[i]].variable];
        if (!variable || variable == counted->header.index)
            continue;
        const suif_sym *gain = gain_of(b, loop, merges.items[i]);
        if (gain)
            inductions[counted->induction_count++] = (suif_induction){variable, gain};
    }
}
