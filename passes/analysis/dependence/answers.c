/* The tests in order of cost: bases, single subscripts, elimination, and isl. What gets past single
 * subscripts is remembered by its pair of sides. */
#include "question.h"

static bool is_tracked(const suif_reference *it)
{
    return it->access != SUIF_NONE;
}

bool dependence_may_meet(const suif_part *a, const suif_part *b)
{
    const suif_reference *x = &a->reference, *y = &b->reference;
    if (x->variable && x->variable == y->variable)
        return true;
    if (is_tracked(x) || is_tracked(y))
        return false;
    return (x->pointer && x->pointer == y->pointer) ||
           suif_may_overlap(a->model->points_to, x->places, y->places);
}

/* The tests for subscripts with no counter (ZIV), and with the same multiple of it (strong SIV). */
static bool is_ruled_out(const dependence_question *question)
{
    const dependence_side *source = question->source, *sink = question->sink;
    for (uint32_t i = 0; i < source->subscript_count && i < sink->subscript_count; i++) {
        const dependence_subscript *from = &source->subscripts[i], *to = &sink->subscripts[i];
        if (dependence_is_same_offset(from, to))
            continue;
        if (!dependence_is_separable(from, to))
            return false;
        if (!from->is_regular || !from->unfixed || from->unfixed != to->unfixed)
            continue;
        int64_t difference = from->constant - to->constant;
        if (from->slope == 0 || !question->is_carried
                ? difference != 0
                : difference % from->slope != 0 || difference / from->slope < 1)
            return true;
    }
    return false;
}

/* isl seldom helps with subscripts that are not affine, and is not asked about them. */
static dependence_outcome solve(dependence_memory *memory, const dependence_system *system,
                                const suif_sym *distance, suif_separation *separation)
{
    dependence_outcome outcome = dependence_eliminate(system, distance, separation);
    if (outcome != DEPENDENCE_UNDECIDED || !system->is_affine ||
        (distance && separation->has_distance))
        return outcome;
    return dependence_ask_isl(memory, system, distance, separation);
}

static const suif_separation *vector_of(const dependence_question *question,
                                        const dependence_system *system)
{
    dependence_memory *memory = question->source->memory;
    const suif_part *loop =
        dependence_common_loop(question->source->reference, question->sink->reference);
    uint32_t length = loop->as_loop.depth - question->source->loop->as_loop.depth + 1;
    suif_separation *vector = sty_pool_alloc(memory->pool, length * sizeof *vector);
    for (uint32_t i = length; i-- > 0; loop = loop->loop) {
        const suif_sym *counter = loop->as_loop.counter;
        const suif_sym *distance =
            suif_sym_subtract(memory->algebra, dependence_at_sink(question, counter), counter);
        vector[i] = (suif_separation){.directions = i ? DEPENDENCE_ANY_DIRECTION : SUIF_EARLIER};
        if (distance)
            solve(memory, system, distance, &vector[i]);
    }
    return vector;
}

static dependence_answer work_out(const dependence_question *question, bool wants_vector)
{
    dependence_system system;
    dependence_answer answer = {SUIF_INDEPENDENT, NULL};
    dependence_outcome outcome = dependence_build_system(question, &system)
                                     ? solve(question->source->memory, &system, NULL, NULL)
                                     : DEPENDENCE_NO_SOLUTION;
    if (outcome != DEPENDENCE_NO_SOLUTION) {
        answer.certainty = !system.is_affine              ? SUIF_NOT_DISPROVED
                           : outcome == DEPENDENCE_SOLVED ? SUIF_DEPENDENT
                                                          : SUIF_OVER_BUDGET;
        if (wants_vector)
            answer.vector = vector_of(question, &system);
    }
    STY_RELEASE(&system.constraints);
    return answer;
}

static dependence_answer answer_to(const dependence_question *question, bool wants_vector)
{
    if (is_ruled_out(question))
        return (dependence_answer){SUIF_INDEPENDENT, NULL};
    dependence_memory *memory = question->source->memory;
    const void *words[] = {question->source, question->sink, question->is_carried ? memory : NULL};
    void **slot = dependence_slot(memory, words, STY_COUNT(words));
    dependence_answer *answer = *slot;
    if (!answer)
        *slot = answer = sty_pool_alloc(memory->pool, sizeof *answer);
    else if (!wants_vector || answer->vector || answer->certainty == SUIF_INDEPENDENT)
        return *answer;
    return *answer = work_out(question, wants_vector);
}

dependence_answer dependence_between(const suif_part *loop, const suif_part *source,
                                     const suif_part *sink, bool is_carried, bool wants_vector)
{
    const suif_reference *from = &source->reference, *to = &sink->reference;
    if (from->variable != to->variable ||
        (!from->variable && (!from->pointer || from->pointer != to->pointer)))
        return (dependence_answer){SUIF_MAY_ALIAS, NULL};
    dependence_question question = {dependence_side_of(loop, source),
                                    dependence_side_of(loop, sink), is_carried};
    if (!from->variable && !question.source->has_fixed_pointer)
        return (dependence_answer){SUIF_MAY_ALIAS, NULL};
    dependence_answer answer = answer_to(&question, wants_vector && is_carried);
    if (answer.certainty == SUIF_INDEPENDENT)
        return answer;
    if (is_carried && from->variable && suif_is_local_to(from->variable, loop))
        return (dependence_answer){SUIF_INDEPENDENT, NULL};
    if (answer.certainty == SUIF_DEPENDENT && !(from->is_exact && to->is_exact))
        answer.certainty = SUIF_NOT_DISPROVED;
    return answer;
}

suif_certainty suif_loop_carries(const suif_part *loop, const suif_part *a, const suif_part *b)
{
    if (!dependence_may_meet(a, b))
        return SUIF_INDEPENDENT;
    suif_certainty forward = dependence_between(loop, a, b, true, false).certainty;
    if (a == b || (forward != SUIF_INDEPENDENT && forward != SUIF_OVER_BUDGET))
        return forward;
    suif_certainty backward = dependence_between(loop, b, a, true, false).certainty;
    return backward == SUIF_INDEPENDENT ? forward : backward;
}
