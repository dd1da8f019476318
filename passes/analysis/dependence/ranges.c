/* The range test, for subscripts that are not affine, such as those of a packed triangle. It takes
 * symbolic limits of what each side touches, and shows that one range ends before the other starts.
 */
#include "question.h"

typedef struct scope {
    const suif_part *loop;
    const suif_atom *counter; /* which may stay in the limits; or NULL */
} scope;

static bool is_unwanted(void *data, const suif_atom *atom)
{
    const scope *it = data;
    return atom != it->counter && dependence_changes_in(atom, it->loop);
}

static suif_limits widen(dependence_side *side, suif_limits limits, scope *it)
{
    suif_algebra *algebra = side->memory->algebra;
    const suif_facts *facts = dependence_facts_of(side);
    suif_limits wide = suif_limits_of(algebra, facts, limits.least, is_unwanted, it);
    if (limits.most != limits.least)
        wide.most = suif_limits_of(algebra, facts, limits.most, is_unwanted, it).most;
    return wide;
}

static bool is_below(suif_algebra *algebra, const suif_facts *facts, const suif_sym *a,
                     const suif_sym *b)
{
    return a && b && suif_proves_at_most(algebra, facts, suif_sym_scale(algebra, a, 1, 1), b);
}

/* The source's facts, and those of the sink's that hold all through the loop. */
static const suif_facts *shared_facts(const dependence_question *question)
{
    dependence_side *sink = question->sink;
    const suif_facts *own = dependence_facts_of(question->source), *facts = own;
    for (const suif_facts *it = dependence_facts_of(sink); it; it = it->rest) {
        const suif_facts *same = own;
        while (same && same->truth != it->truth)
            same = same->rest;
        if (!same && !suif_varies_in(it->truth, sink->loop))
            facts = suif_assume(sink->memory->algebra, facts, it->truth);
    }
    return facts;
}

bool dependence_ranges_differ(const dependence_question *question, suif_limits source,
                              suif_limits sink)
{
    const suif_part *loop = question->source->loop;
    suif_algebra *algebra = loop->model->algebra;
    const suif_facts *facts = shared_facts(question);
    const suif_sym *counter = loop->as_loop.counter;
    /* One iteration against another, and then the whole loop against itself. */
    scope scopes[] = {{loop, counter ? suif_sym_atom(counter) : NULL}, {loop, NULL}};
    for (size_t i = counter ? 0 : 1; i < STY_COUNT(scopes); i++) {
        suif_limits from = widen(question->source, source, &scopes[i]);
        suif_limits to = widen(question->sink, sink, &scopes[i]);
        if (is_below(algebra, facts, from.most, dependence_at_sink(question, to.least)) ||
            is_below(algebra, facts, dependence_at_sink(question, to.most), from.least))
            return true;
    }
    return false;
}
