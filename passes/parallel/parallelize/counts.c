/* For a static schedule, gcc counts iterations as (limit - first + step - 1) / step in the signed
 * type of the index, even if the loop is empty, as from 1 to INT_MIN. Where that dividend may
 * overflow, the loop gets a test or another schedule: gcc's library compares the limits, and counts
 * in `long`. */
#include "plan.h"

#include <suif/types.h>

/* A proof that holds with this for the greatest 64-bit integer holds with the true one. */
enum { WIDEST_BITS = 60 };

static int64_t top_of(const zot_object *type)
{
    int64_t bits = suif_type_size(type) - 1;
    return (INT64_C(1) << (bits < WIDEST_BITS ? bits : WIDEST_BITS)) - 1;
}

static const suif_sym *integer(const par_plan *plan, int64_t value)
{
    return suif_sym_integer(plan->model->algebra, value);
}

static const suif_facts *assume_fits(const par_plan *plan, const suif_facts *facts,
                                     const suif_sym *value, const zot_object *type)
{
    suif_algebra *algebra = plan->model->algebra;
    if (!value || !suif_is_integer_type(type) || !suif_type_is_signed(type))
        return facts;
    facts = suif_assume(algebra, facts, par_at_most(plan, integer(plan, -top_of(type) - 1), value));
    return suif_assume(algebra, facts, par_at_most(plan, value, integer(plan, top_of(type))));
}

/* A limit is within its type, and so are the terms that it is summed from. */
static const suif_facts *assume_terms_fit(const par_plan *plan, const suif_facts *facts,
                                          const zot_object *code)
{
    if (!pyg_is_instruction(code))
        return facts;
    facts = assume_fits(plan, facts, suif_sym_of_instruction(plan->model, code),
                        suif_bare_type(pyg_instruction_type(code)));
    if (suif_is_convert(code))
        return assume_terms_fit(plan, facts, suif_unary_operand(code));
    if (zot_id(code) != SUIF_ADD && zot_id(code) != SUIF_SUBTRACT)
        return facts;
    return assume_terms_fit(plan, assume_terms_fit(plan, facts, suif_binary_left(code)),
                            suif_binary_right(code));
}

/* One unknown or its negative, plus a constant: a test of its sign cannot itself overflow. */
static bool is_plain(const suif_sym *sym)
{
    uint32_t unknowns = 0;
    for (uint32_t i = 0; i < sym->term_count; i++) {
        const suif_monomial *term = &sym->terms[i];
        if (term->degree > 0 && term->coefficient != 1 && term->coefficient != -1)
            return false;
        unknowns += term->degree;
    }
    return unknowns <= 1 && sym->denominator == 1;
}

/* What holds when the loop under the directive starts. An `if` clause keeps nothing from it. */
static const suif_facts *facts_at_directive(const par_plan *plan, const zot_object *type)
{
    const suif_loop *loop = &plan->loop->as_loop;
    suif_algebra *algebra = plan->model->algebra;
    const suif_facts *facts =
        assume_fits(plan, plan->loop->facts, par_index_at(plan->loop, loop->first), type);
    facts = assume_terms_fit(plan, facts, loop->header.lower);
    facts = assume_terms_fit(plan, facts, loop->header.upper);
    if (plan->needs_an_iteration)
        facts = suif_assume(algebra, facts, par_at_most(plan, loop->first, loop->last));
    for (size_t i = 0; plan->needs_serial_version && i < plan->tested.count; i++) {
        const suif_atom *truth = suif_sym_atom(plan->tested.items[i]);
        if (truth && truth->kind == SUIF_ATOM_NOT_NEGATIVE && is_plain(truth->operands[0]))
            facts = suif_assume(algebra, facts, plan->tested.items[i]);
    }
    return facts;
}

/* The dividend, with the sign that makes it positive if the loop runs. NULL unless the step is a
 * small constant. */
static const suif_sym *dividend_of(const suif_part *part, int64_t *step)
{
    suif_algebra *algebra = part->model->algebra;
    const suif_loop *loop = &part->as_loop;
    const suif_sym *slope = NULL, *rest = NULL;
    if (!suif_sym_split(algebra, loop->index, loop->counter, &slope, &rest) ||
        !suif_sym_is_integer(slope, step) || *step < INT16_MIN || *step > INT16_MAX ||
        !pyg_is_instruction(loop->header.upper))
        return NULL;
    bool is_reached = loop->header.comparison == SUIF_FOR_COMPARISON_LESS_EQUAL ||
                      loop->header.comparison == SUIF_FOR_COMPARISON_GREATER_EQUAL;
    int64_t sign = *step > 0 ? 1 : -1;
    const suif_sym *distance =
        suif_sym_subtract(algebra, suif_sym_of_instruction(part->model, loop->header.upper),
                          par_index_at(part, loop->first));
    return suif_sym_scale(algebra, distance, sign, sign * *step - 1 + is_reached);
}

static bool is_count_safe(par_plan *plan, const zot_object *type)
{
    suif_algebra *algebra = plan->model->algebra;
    const suif_facts *facts = facts_at_directive(plan, type);
    int64_t step = 0, top = top_of(type);
    const suif_sym *dividend = dividend_of(plan->loop, &step);
    bool can_test = dividend && plan->needs_serial_version && is_plain(dividend);
    if (!dividend)
        return false;
    /* A falling loop divides the negative of it. */
    const suif_sym *least = integer(plan, step > 0 ? -top - 1 : -top);
    if (!suif_proves_at_most(algebra, facts, least, dividend) &&
        !(can_test && par_require(plan, par_at_most(plan, integer(plan, 1), dividend))))
        return false;
    /* With 64 bits, so long a way in such steps would never end. */
    if (suif_type_size(type) > 32)
        return true;
    const suif_sym *fits = par_at_most(plan, dividend, integer(plan, top));
    return suif_proves(algebra, facts, fits) || (can_test && par_require(plan, fits));
}

void par_plan_count(par_plan *plan)
{
    const zot_object *type = suif_bare_type(pyg_symbol_type(plan->loop->as_loop.header.index));
    plan->needs_dynamic_schedule =
        suif_is_integer_type(type) && suif_type_is_signed(type) && !is_count_safe(plan, type);
}
