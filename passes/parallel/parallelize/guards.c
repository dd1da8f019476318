/* The test that is made just before a loop: that ranges of bytes are disjoint, and whatever else a
 * plan needs but cannot prove. */
#include "plan.h"

#include <suif/build.h>
#include <suif/fortran.h>

zot_object *par_as_truth(const par_plan *plan, zot_object *comparison)
{
    if (comparison && plan->is_fortran)
        pyg_instruction_set_type(comparison, suif_f_type(plan->job->file_set, SUIF_F_LOGICAL, 0));
    return comparison;
}

void par_add_test(par_plan *plan, zot_object *test)
{
    /* No part of a test in Fortran can trap, so it needs no short circuit. */
    if (plan->is_fortran && plan->test) {
        plan->test = suif_new_logical_and(zot_context_of(test), pyg_instruction_type(test),
                                          plan->test, test);
        return;
    }
    zot_object *truth = suif_c_type(plan->job->file_set, SUIF_TYPE_INT);
    plan->test = plan->test ? suif_new_sc_and(zot_context_of(test), truth, plan->test, test) : test;
}

const suif_sym *par_at_most(const par_plan *plan, const suif_sym *a, const suif_sym *b)
{
    suif_algebra *algebra = plan->model->algebra;
    const suif_sym *gap = suif_sym_subtract(algebra, b, a);
    return suif_sym_operate(algebra, SUIF_ATOM_NOT_NEGATIVE, gap, gap);
}

static zot_object *combine(const par_plan *plan, const zot_class *cls, zot_object *a, zot_object *b)
{
    if (a && b) {
        zot_object *made = suif_make_binary(plan->job->file_set, cls, a, b);
        return cls == &suif_add_class ? made : par_as_truth(plan, made);
    }
    zot_discard(a);
    zot_discard(b);
    return NULL;
}

/* As people would write it: `n >= 100` rather than `n - 100 >= 0`. */
static zot_object *express_truth(const par_plan *plan, const suif_sym *truth)
{
    suif_algebra *algebra = plan->model->algebra;
    const suif_atom *atom = suif_sym_atom(truth);
    if (!atom || atom->kind != SUIF_ATOM_NOT_NEGATIVE || atom->operands[0]->denominator != 1)
        return plan->is_fortran ? NULL : suif_express(plan->loop, truth, false);
    const suif_sym *gap = atom->operands[0];
    int64_t constant = 0, sign = -1;
    for (uint32_t i = 0; i < gap->term_count; i++)
        if (gap->terms[i].degree == 0)
            constant = gap->terms[i].coefficient;
        else if (gap->terms[i].coefficient > 0)
            sign = 1;
    const suif_sym *limit = suif_sym_scale(algebra, suif_sym_integer(algebra, constant), -sign, 0);
    const suif_sym *value = suif_sym_add(algebra, suif_sym_scale(algebra, gap, sign, 0), limit);
    return combine(plan, sign > 0 ? &suif_greater_equal_class : &suif_less_equal_class,
                   suif_express(plan->loop, value, false), suif_express(plan->loop, limit, false));
}

bool par_require(par_plan *plan, const suif_sym *truth)
{
    int64_t value = 0;
    if (!truth || suif_sym_is_integer(truth, &value))
        return value != 0;
    if (suif_proves(plan->model->algebra, plan->loop->facts, truth))
        return true;
    bool is_new = true;
    for (size_t i = 0; i < plan->tested.count; i++)
        is_new &= plan->tested.items[i] != truth;
    zot_object *test = is_new ? express_truth(plan, truth) : NULL;
    if (test)
        par_add_test(plan, test);
    else if (is_new)
        return false;
    STY_PUSH(&plan->tested, truth);
    return true;
}

static bool require_iteration(par_plan *plan, const suif_part *loop)
{
    const suif_sym *first = loop->as_loop.first, *last = loop->as_loop.last;
    if (loop->as_loop.why_uncounted || suif_varies_in(first, plan->loop) ||
        suif_varies_in(last, plan->loop))
        return false;
    if (!par_runs_at_least_once(loop, plan->loop->facts)) {
        const suif_sym *end = suif_sym_scale(plan->model->algebra, last, 1, 1);
        zot_object *test = combine(plan, &suif_less_class, suif_express(plan->loop, first, false),
                                   suif_express(plan->loop, end, false));
        if (!test)
            return false;
        par_add_test(plan, test);
        STY_PUSH(&plan->tested, par_at_most(plan, first, last));
    }
    suif_assume_iteration(loop);
    return true;
}

bool par_require_entry(par_plan *plan)
{
    const suif_part *loop = plan->loop, *entered = loop;
    if (!require_iteration(plan, loop))
        return false;
    /* So are the loops that it begins with, as for `m->data[i * m->columns + j]`. */
    for (uint32_t i = loop->number + 1; i < entered->end; i++) {
        const suif_part *part = plan->model->parts[i];
        if (part->kind == SUIF_PART_LOOP && par_is_unconditional(part, entered) &&
            require_iteration(plan, part))
            entered = part;
    }
    plan->entry_test = plan->test;
    plan->test = NULL;
    return true;
}

void par_join_tests(par_plan *plan)
{
    zot_object *rest = plan->test;
    plan->test = plan->entry_test;
    plan->entry_test = NULL;
    if (rest)
        par_add_test(plan, rest);
}

static bool varies(void *data, const suif_atom *atom)
{
    const suif_part *loop = data;
    return atom->unknown && suif_varies_in(suif_sym_of_atom(loop->model->algebra, atom), loop);
}

suif_limits par_limits_in_loop(const par_plan *plan, const suif_part *part, const suif_sym *sym)
{
    if (!sym)
        return (suif_limits){0};
    return suif_limits_of(plan->model->algebra, part->facts, sym, varies, (void *)plan->loop);
}

const suif_sym *par_size_of_base(const par_plan *plan, const suif_reference *reference)
{
    suif_algebra *algebra = plan->model->algebra;
    if (!reference->variable)
        return NULL;
    const zot_object *type = pyg_symbol_type(reference->variable);
    if (suif_type_size(type) >= 0)
        return suif_sym_integer(algebra, suif_type_size(type) / 8);
    return suif_type_has_variable_size(type) && reference->dimension_count > 0
               ? suif_sym_multiply(algebra, reference->dimensions[0].extent,
                                   reference->dimensions[0].stride)
               : NULL;
}

/* The lesser or the greater, without a choice at run time if the facts settle it. */
static const suif_sym *pick(const par_plan *plan, suif_atom_kind kind, const suif_sym *a,
                            const suif_sym *b)
{
    suif_algebra *algebra = plan->model->algebra;
    if (!a || !b || a == b)
        return a == b ? a : NULL;
    if (suif_proves_at_most(algebra, plan->loop->facts, a, b))
        return kind == SUIF_ATOM_MINIMUM ? a : b;
    if (suif_proves_at_most(algebra, plan->loop->facts, b, a))
        return kind == SUIF_ATOM_MINIMUM ? b : a;
    return suif_sym_operate(algebra, kind, a, b);
}

/* A limit that comes only from the range of a type would make a test that hardly ever holds. */
static const suif_sym *if_near(const suif_sym *limit)
{
    for (uint32_t i = 0; limit && i < limit->term_count; i++)
        if (limit->terms[i].coefficient >= INT32_MAX || limit->terms[i].coefficient <= -INT32_MAX)
            return NULL;
    return limit;
}

/* The first and the last byte that the group may touch, from its base. */
static suif_limits span_of(const par_plan *plan, const par_group *group)
{
    suif_algebra *algebra = plan->model->algebra;
    suif_limits whole = {suif_sym_integer(algebra, 0),
                         suif_sym_scale(algebra, par_size_of_base(plan, group->base), 1, -1)};
    if (group->base->variable && group->is_copied)
        return whole;
    suif_limits span = {0};
    for (size_t i = 0; i < group->parts.count && (i == 0 || (span.least && span.most)); i++) {
        const suif_part *part = group->parts.items[i];
        suif_limits bytes = suif_bytes_of(part);
        const suif_sym *least = if_near(par_limits_in_loop(plan, part, bytes.least).least);
        const suif_sym *most = if_near(par_limits_in_loop(plan, part, bytes.most).most);
        span.least = i ? pick(plan, SUIF_ATOM_MINIMUM, span.least, least) : least;
        span.most = i ? pick(plan, SUIF_ATOM_MAXIMUM, span.most, most) : most;
    }
    return group->base->variable && !(span.least && span.most) ? whole : span;
}

static zot_object *address_of(const par_plan *plan, const par_group *group, const suif_sym *offset)
{
    int64_t constant = 0;
    if (!offset || (!group->base->variable && suif_varies_in(group->base->pointer, plan->loop)))
        return NULL;
    zot_object *base = suif_express_base(plan->loop, group->base);
    if (suif_sym_is_integer(offset, &constant) && constant == 0)
        return base;
    return combine(plan, &suif_add_class, base, suif_express(plan->loop, offset, false));
}

bool par_require_disjoint(par_plan *plan, const par_group *a, const par_group *b)
{
    suif_limits in_a = span_of(plan, a), in_b = span_of(plan, b);
    zot_object *a_is_first = combine(plan, &suif_less_class, address_of(plan, a, in_a.most),
                                     address_of(plan, b, in_b.least));
    zot_object *b_is_first = combine(plan, &suif_less_class, address_of(plan, b, in_b.most),
                                     address_of(plan, a, in_a.least));
    if (!a_is_first || !b_is_first) {
        zot_discard(a_is_first);
        zot_discard(b_is_first);
        return false;
    }
    par_add_test(plan, suif_new_sc_or(zot_context_of(a_is_first), pyg_instruction_type(a_is_first),
                                      a_is_first, b_is_first));
    return true;
}
