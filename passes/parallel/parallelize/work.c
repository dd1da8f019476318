/* Whether a loop does enough to pay for starting threads, and how to share it out.
 *
 * Work is counted in statements and accesses to memory, as a polynomial in what is known just
 * before the loop. Where a count is not known, there is a guess. */
#include "syntax.h"

#include <analysis/fortran.h>
#include <suif/classes.h>
#include <suif/types.h>

#include <inttypes.h>

enum {
    GUESSED_TRIPS = 32,
    LIBRARY_CALL_WORK = 20,
    CALL_DEPTH_LIMIT = 16,
    COPY_WORK = 4,          /* to fill and combine an element of an array's copy */
    UNSHARED_ELEMENTS = 16, /* in a row, so that threads seldom write one line of the cache */
};
static const int64_t work_limit = INT64_C(1) << 40;

typedef struct estimate {
    const par_job *job;
    suif_algebra *algebra;
    /* Counts may use what is invariant in this loop, and counters. If NULL, they are constants. */
    const suif_part *root;
    unsigned depth; /* of calls */
} estimate;

static const suif_sym *work_of(const estimate *at, const suif_part *part);

static bool is_unpredictable(void *data, const suif_atom *atom)
{
    const suif_part *root = data;
    const suif_part *loop = atom->unknown ? atom->unknown->loop : NULL;
    return suif_part_holds(root, loop) &&
           loop->as_loop.counter != suif_sym_of_atom(root->model->algebra, atom);
}

/* Whether a count is of use in the estimate. */
static bool is_predictable(const estimate *at, const suif_sym *count)
{
    int64_t known = 0;
    return count && (suif_sym_is_integer(count, &known) ||
                     (at->root && !suif_sym_any(count, is_unpredictable, (void *)at->root)));
}

/* One reference in Fortran may be to many elements. */
static const suif_sym *work_of_reference(const estimate *at, const suif_part *part)
{
    const suif_reference *reference = &part->reference;
    const suif_sym *work = suif_sym_integer(at->algebra, reference->access == SUIF_NONE);
    bool is_array = pyg_is_instruction(part->code) && pyg_instruction_type(part->code) &&
                    suif_f_rank_of(pyg_instruction_type(part->code)) > 0 &&
                    analysis_is_fortran(part->code);
    for (uint32_t i = 0; is_array && i < reference->dimension_count; i++) {
        const suif_sym *count = reference->dimensions[i].count;
        if (count)
            work = is_predictable(at, count) ? suif_sym_multiply(at->algebra, work, count)
                                             : suif_sym_scale(at->algebra, work, GUESSED_TRIPS, 0);
    }
    return work;
}

static const suif_sym *work_of_parts(const estimate *at, const suif_part *whole)
{
    const suif_sym *work = suif_sym_integer(at->algebra, 0);
    for (const suif_part *part = whole->first; part; part = part->next)
        work = suif_sym_add(at->algebra, work, work_of(at, part));
    return suif_sym_scale(at->algebra, work, 1, whole->kind == SUIF_PART_STATEMENT);
}

static const suif_sym *trips_of(suif_algebra *algebra, const suif_loop *loop)
{
    return loop->why_uncounted
               ? NULL
               : suif_sym_scale(algebra, suif_sym_subtract(algebra, loop->last, loop->first), 1, 1);
}

static const suif_sym *work_of_loop(const estimate *at, const suif_part *part, const suif_sym *body)
{
    const suif_loop *loop = &part->as_loop;
    const suif_sym *trips = trips_of(at->algebra, loop);
    if (!body || !is_predictable(at, trips))
        return suif_sym_scale(at->algebra, body, GUESSED_TRIPS, 0);
    if (!suif_sym_mentions(body, loop->counter))
        return suif_sym_multiply(at->algebra, body, trips);
    const suif_sym *sum = suif_sym_sum(at->algebra, body, loop->counter, loop->first, loop->last);
    if (sum)
        return sum;
    /* With limits like `min(n, j)`, the middle iteration stands for all. */
    const suif_sym *middle = suif_sym_operate(at->algebra, SUIF_ATOM_QUOTIENT,
                                              suif_sym_add(at->algebra, loop->first, loop->last),
                                              suif_sym_integer(at->algebra, 2));
    return suif_sym_multiply(at->algebra, trips,
                             suif_sym_substitute(at->algebra, body, loop->counter, middle));
}

static const suif_sym *work_of_call(const estimate *at, const suif_part *part)
{
    const zot_object *callee = suif_is_call(part->code) ? suif_call_callee(part->code) : NULL;
    const zot_object *symbol =
        suif_is_load_address(callee) ? suif_load_address_symbol(callee) : NULL;
    zot_object *definition =
        pyg_is_procedure_symbol(symbol) ? pyg_procedure_symbol_definition(symbol) : NULL;
    const suif_sym *guess = suif_sym_integer(at->algebra, LIBRARY_CALL_WORK);
    if (!definition || at->depth == CALL_DEPTH_LIMIT)
        return guess;
    const suif_sym *work = *suif_study_slot(at->job->study, &work_limit, definition);
    if (work)
        return work;
    /* The guess stands for a recursive call. */
    *suif_study_slot(at->job->study, &work_limit, definition) = (void *)guess;
    estimate inside = {at->job, at->algebra, NULL, at->depth + 1};
    work = work_of(&inside, suif_model_of(at->job->study, definition)->parts[0]);
    int64_t amount = 0;
    if (!work || !suif_sym_is_integer(work, &amount) || amount > work_limit)
        work = suif_sym_integer(at->algebra, work_limit);
    *suif_study_slot(at->job->study, &work_limit, definition) = (void *)work;
    return work;
}

static const suif_sym *work_of(const estimate *at, const suif_part *part)
{
    switch (part->kind) {
    case SUIF_PART_REFERENCE: return work_of_reference(at, part);
    case SUIF_PART_CALL: return work_of_call(at, part);
    case SUIF_PART_LOOP: return work_of_loop(at, part, work_of_parts(at, part));
    default: return work_of_parts(at, part);
    }
}

/* Iterations of unequal length are dealt out in turn. */
static int64_t choose_chunk(const par_plan *plan, const suif_sym *body)
{
    const suif_sym *counter = plan->loop->as_loop.counter;
    if (!body || !suif_sym_mentions(body, counter))
        return 0;
    for (uint32_t i = plan->loop->number; i < plan->loop->end; i++) {
        const suif_part *part = plan->model->parts[i];
        if (part->kind != SUIF_PART_REFERENCE || !part->reference.is_write ||
            part->reference.dimension_count == 0)
            continue;
        const suif_sym *index =
            part->reference.dimensions[part->reference.dimension_count - 1].index;
        if (index && suif_sym_mentions(index, counter))
            return UNSHARED_ELEMENTS;
    }
    return 1;
}

/* Whether the term is a small part of the other, for any but the smallest values. Factors are in
 * order. */
static bool is_dwarfed(const suif_monomial *term, const suif_monomial *other)
{
    uint32_t shared = 0;
    for (uint32_t i = 0; i < other->degree && shared < term->degree; i++)
        shared += other->factors[i] == term->factors[shared];
    int64_t ratio = other->coefficient > 0 ? term->coefficient / other->coefficient : INT64_MAX;
    return shared == term->degree && other->degree > shared && ratio < GUESSED_TRIPS &&
           ratio > -GUESSED_TRIPS;
}

/* A short test is cheaper to make, and to read. */
static const suif_sym *leading_terms(suif_algebra *algebra, const suif_sym *work)
{
    const suif_sym *sum = work ? suif_sym_integer(algebra, 0) : NULL;
    for (uint32_t i = 0; work && i < work->term_count; i++) {
        const suif_monomial *term = &work->terms[i];
        bool is_small = false;
        for (uint32_t k = 0; k < work->term_count; k++)
            is_small |= is_dwarfed(term, &work->terms[k]);
        const suif_sym *product = suif_sym_integer(algebra, is_small ? 0 : term->coefficient);
        for (uint32_t k = 0; k < term->degree; k++)
            product =
                suif_sym_multiply(algebra, product, suif_sym_of_atom(algebra, term->factors[k]));
        sum = suif_sym_add(algebra, sum, product);
    }
    return sum;
}

static const suif_sym *is_at_least(const par_plan *plan, const suif_sym *work,
                                   const suif_sym *needed)
{
    suif_algebra *algebra = plan->model->algebra;
    return work ? par_at_most(plan, suif_sym_scale(algebra, needed, work->denominator, 0),
                              leading_terms(algebra, work))
                : NULL;
}

static bool refuse_small(par_plan *plan, const suif_sym *work, const suif_sym *needed)
{
    int64_t amount = 0, least = 0;
    const char *help = "lower parallelize.min-work";
    if (!work || !needed || !suif_sym_is_integer(work, &amount) ||
        !suif_sym_is_integer(needed, &least))
        return par_refuse(plan, "work", help,
                          "it is not seen to do enough work for threads to pay");
    return par_refuse(plan, "work", help,
                      "it takes about %" PRId64 " steps, and threads pay from %" PRId64, amount,
                      least);
}

/* The length that an array parameter is declared with binds no caller, but is a good guess. One of
 * 1 often stands for any. */
static const suif_sym *likely_extent(suif_algebra *algebra, const suif_reference *reference,
                                     uint32_t number)
{
    const suif_dimension *dimension = &reference->dimensions[number];
    const suif_atom *pointer = reference->pointer ? suif_sym_atom(reference->pointer) : NULL;
    if (dimension->extent || number > 0 || !pointer || !pointer->unknown)
        return dimension->extent;
    const zot_object *array = par_declared_array(pointer->unknown->source);
    if (!array || suif_array_type_count(array) < 2 ||
        dimension->stride !=
            suif_sym_integer(algebra, suif_type_size(suif_array_type_element(array)) / 8))
        return NULL;
    return suif_sym_integer(algebra, suif_array_type_count(array));
}

/* The least extent of a dimension that each iteration subscripts by the counter; NULL if none. */
static const suif_sym *most_trips_of(const par_plan *plan)
{
    const suif_part *loop = plan->loop;
    const suif_sym *most = NULL;
    int64_t least = INT64_MAX, extent = 0;
    for (uint32_t i = loop->number; i < loop->end; i++) {
        const suif_part *part = plan->model->parts[i];
        if (part->kind != SUIF_PART_REFERENCE || part->parent->parent != loop)
            continue;
        for (uint32_t k = 0; k < part->reference.dimension_count; k++) {
            const suif_sym *likely = likely_extent(plan->model->algebra, &part->reference, k);
            if (part->reference.dimensions[k].index == loop->as_loop.counter && likely &&
                suif_sym_is_integer(likely, &extent) && extent < least) {
                least = extent;
                most = likely;
            }
        }
    }
    return most;
}

static bool require_work(par_plan *plan, estimate at, const suif_sym *body)
{
    suif_algebra *algebra = at.algebra;
    const suif_sym *trips = trips_of(algebra, &plan->loop->as_loop);
    if (suif_proves_at_most(algebra, plan->loop->facts, trips, suif_sym_integer(algebra, 1)))
        return par_refuse(plan, "work", "set parallelize.min-work=0", "it runs at most once");
    const suif_sym *needed =
        suif_sym_scale(algebra, plan->copied_elements, COPY_WORK, plan->job->min_work);
    const suif_sym *most = suif_sym_multiply(algebra, body, most_trips_of(plan));
    int64_t amount = 0;
    if (most && suif_sym_is_integer(most, &amount) && amount < plan->job->min_work)
        return refuse_small(plan, most, needed);
    const suif_sym *work = work_of_loop(&at, plan->loop, body);
    const suif_sym *is_enough = is_at_least(plan, work, needed);
    const suif_facts *facts = suif_facts_from_callers(plan->loop, is_enough);
    if (is_enough && suif_proves(algebra, facts, suif_sym_not(algebra, is_enough)))
        return refuse_small(plan, suif_limits_of(algebra, facts, work, NULL, NULL).most, needed);
    size_t tested = plan->tested.count;
    if (!par_require(plan, is_enough)) {
        /* Some count cannot be had before the loop: first guess the inner ones, then all. */
        at.root = NULL;
        body = work_of_parts(&at, plan->loop);
        work = work_of_loop(&at, plan->loop, body);
        if (!par_require(plan,
                         is_at_least(plan, suif_sym_multiply(algebra, body, trips), needed)) &&
            !par_require(plan, par_at_most(plan, needed, work)))
            return refuse_small(plan, work, needed);
    }
    plan->tests_work = plan->tested.count > tested;
    return true;
}

bool par_check_profit(par_plan *plan)
{
    estimate at = {plan->job, plan->model->algebra, plan->loop, 0};
    const suif_sym *body = work_of_parts(&at, plan->loop);
    plan->chunk = choose_chunk(plan, body);
    if (plan->job->min_work <= 0)
        return true;
    /* The work is tested first, so that a small loop pays for nothing else. */
    zot_object *others = plan->test;
    plan->test = NULL;
    bool pays = require_work(plan, at, body);
    plan->tests_only_work = !others && !plan->entry_test;
    if (others)
        par_add_test(plan, others);
    return pays;
}
