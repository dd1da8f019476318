/* The exact relation of an edge: which iterations of the source lead to which of the sink. */
#include "question.h"

/* Whether the counters and the affine conditions say exactly when the reference runs. */
static bool has_exact_domain(const suif_part *reference, const suif_part *loop)
{
    for (const suif_part *it = reference;; it = it->parent) {
        if (it->kind == SUIF_PART_LOOP &&
            (it->as_loop.early_exit || !dependence_is_affine(it->as_loop.first, loop) ||
             !dependence_is_affine(it->as_loop.last, loop)))
            return false;
        if (it == loop)
            return true;
        if (it->may_be_skipped ||
            (it->parent->kind == SUIF_PART_BRANCH &&
             (!dependence_is_affine(it->condition, loop) || dependence_holds_label(it))))
            return false;
    }
}

/* What an inner loop leaves alone may still vary in the graph's, and then is no parameter. */
static bool has_exact_subscripts(const suif_part *part, const suif_part *loop)
{
    const suif_reference *reference = &part->reference;
    for (uint32_t i = 0; i < reference->dimension_count; i++)
        if (!dependence_has_affine_factors(reference->dimensions[i].index, loop) ||
            !dependence_is_affine(reference->dimensions[i].count, loop))
            return false;
    return true;
}

static uint32_t depth_in(const suif_part *reference, const suif_part *loop)
{
    return reference->loop->as_loop.depth - loop->as_loop.depth + 1;
}

static bool print_system(sty_ion *out, const dependence_question *question,
                         const dependence_system *system, const suif_part *loop)
{
    const suif_part *source = question->source->reference, *sink = question->sink->reference;
    uint32_t source_count = depth_in(source, loop), sink_count = depth_in(sink, loop);
    const suif_sym **tuples = sty_alloc_zeroed(source_count + sink_count, sizeof *tuples);
    for (uint32_t i = source_count; i-- > 0; source = source->loop)
        tuples[i] = source->loop->as_loop.counter;
    for (uint32_t i = sink_count; i-- > 0; sink = sink->loop)
        tuples[source_count + i] = dependence_at_sink(question, sink->loop->as_loop.counter);
    bool is_printed =
        dependence_print_with_isl(out, system, loop, tuples, source_count, sink_count);
    sty_free(tuples);
    return is_printed;
}

bool suif_print_relation(const suif_dependence_graph *graph, const suif_dependence *edge,
                         sty_ion *out)
{
    const suif_part *source = edge->source, *sink = edge->sink, *loop = graph->loop;
    if (edge->certainty != SUIF_DEPENDENT || !has_exact_domain(source, loop) ||
        !has_exact_domain(sink, loop) || !has_exact_subscripts(source, loop) ||
        !has_exact_subscripts(sink, loop))
        return false;
    const suif_part *carrier = dependence_common_loop(source, sink);
    for (uint32_t level = edge->vector_length; edge->level && level > edge->level; level--)
        carrier = carrier->loop;
    dependence_question question = {dependence_side_of(carrier, source),
                                    dependence_side_of(carrier, sink), edge->level != 0};
    dependence_system system;
    bool is_printed = dependence_build_system(&question, &system) &&
                      !question.source->lacks_facts && !question.sink->lacks_facts &&
                      print_system(out, &question, &system, loop);
    STY_RELEASE(&system.constraints);
    return is_printed;
}
