/* The graph of a loop: each pair of its references is asked about at each loop that holds both. */
#include "question.h"

#include <passes/chains.h>
#include <sty/map.h>

enum { MOST_EDGES = 50000, MOST_ACTORS = 3000 };

typedef STY_VECTOR(const suif_part *) part_vector;

typedef struct drawing {
    const suif_part *loop;
    const suif_flow *flow;
    sty_pool *pool;
    part_vector actors;
    STY_VECTOR(suif_dependence) edges;
    sty_map writers; /* from an access to the reference that makes it */
    /* The writes that the read `reader` may see, and whether it may see the value at entry. */
    const suif_part *reader;
    suif_number_vector seen;
    bool sees_entry;
} drawing;

static bool is_reference(const suif_part *part)
{
    return part->kind == SUIF_PART_REFERENCE;
}

static bool is_read(const suif_part *part)
{
    return is_reference(part) && !part->reference.is_write;
}

/* It has effects that no reference shows, which must stay in order. */
static bool has_conduct(const suif_part *part)
{
    return is_reference(part) ? part->reference.is_volatile
                              : part->kind == SUIF_PART_OPAQUE ||
                                    (part->kind == SUIF_PART_CALL && part->call.conduct);
}

/* Nothing at all may be moved past it. */
static bool is_barrier(const suif_part *part)
{
    return part->kind == SUIF_PART_OPAQUE ||
           (part->kind == SUIF_PART_CALL &&
            (part->call.conduct & (SUIF_MAY_LEAVE | SUIF_IS_UNKNOWN | SUIF_IS_VOLATILE)));
}

static const suif_access *access_of(const drawing *d, const suif_part *part)
{
    if (!is_reference(part) || part->reference.access == SUIF_NONE || d->flow->has_hidden_edges)
        return NULL;
    const suif_access *access = &d->flow->accesses[part->reference.access];
    return (access->kind == SUIF_READ) == is_read(part) ? access : NULL;
}

/* The writes of a counted loop's header have no reference, and are placed by their code. */
static bool is_made_in(const drawing *d, const suif_access *write, const suif_part *loop)
{
    const suif_part *reference = sty_map_get(&d->writers, write);
    if (reference || !suif_is_loop(loop->code))
        return suif_part_holds(loop, reference);
    const zot_object *body = suif_loop_body(loop->code), *code = write->where;
    while (code && code != body)
        code = zot_owner(code);
    return code != NULL;
}

/* False if the chains show that a tracked variable's value cannot get from the write to the read.
 * To get it from another iteration of `carrier`, the read must also be able to see what the
 * variable held before that loop. */
static bool may_flow(drawing *d, const suif_part *write, const suif_part *read,
                     const suif_part *carrier)
{
    if (is_read(write) || !is_read(read) || !access_of(d, write) || !access_of(d, read))
        return true;
    if (d->reader != read)
        d->sees_entry = suif_list_writes(d->flow, read->reference.access, &d->seen);
    d->reader = read;
    bool is_seen = false;
    bool is_exposed = !carrier || d->sees_entry ||
                      (carrier->as_loop.why_uncounted && dependence_holds_label(carrier));
    for (size_t i = 0; i < d->seen.count; i++) {
        const suif_access *access = &d->flow->accesses[d->seen.items[i]];
        is_seen |= d->seen.items[i] == write->reference.access;
        is_exposed = is_exposed || !is_made_in(d, access, carrier);
    }
    return is_seen && is_exposed;
}

static bool are_alternatives(const suif_part *a, const suif_part *b)
{
    while (!suif_part_holds(a, b))
        a = a->parent;
    return a->kind == SUIF_PART_BRANCH && !dependence_holds_label(a);
}

static uint32_t level_of(const drawing *d, const suif_part *loop)
{
    return loop->as_loop.depth - d->loop->as_loop.depth + 1;
}

/* `carrier` is NULL for an edge within one iteration of all the loops that hold both ends. */
static void add_edge(drawing *d, const suif_part *source, const suif_part *sink,
                     const suif_part *carrier, dependence_answer answer)
{
    uint32_t length = level_of(d, dependence_common_loop(source, sink));
    uint32_t level = carrier ? level_of(d, carrier) : 0;
    suif_separation *vector = sty_pool_alloc(d->pool, length * sizeof *vector);
    for (uint32_t at = 1; at <= length; at++)
        if (!level || at < level)
            vector[at - 1] = (suif_separation){SUIF_SAME, true, 0};
        else if (answer.vector)
            vector[at - 1] = answer.vector[at - level];
        else
            vector[at - 1] = (suif_separation){
                .directions = at == level ? SUIF_EARLIER : DEPENDENCE_ANY_DIRECTION};
    suif_dependence_kind kind = is_read(source) ? SUIF_ANTI
                                : is_read(sink) ? SUIF_FLOW
                                                : SUIF_OUTPUT;
    STY_PUSH(&d->edges,
             (suif_dependence){source, sink, kind, answer.certainty, level, vector, length});
}

static bool keep_order(const suif_part *a, const suif_part *b)
{
    return is_barrier(a) || is_barrier(b) || (has_conduct(a) && has_conduct(b));
}

static void try_edge(drawing *d, const suif_part *source, const suif_part *sink,
                     const suif_part *loop, bool is_carried)
{
    const suif_part *carrier = is_carried ? loop : NULL;
    dependence_answer answer = {SUIF_NOT_DISPROVED, NULL};
    if (!keep_order(source, sink)) {
        if (!may_flow(d, source, sink, carrier))
            return;
        answer = dependence_between(loop, source, sink, is_carried, true);
    }
    if (answer.certainty != SUIF_INDEPENDENT)
        add_edge(d, source, sink, carrier, answer);
}

static void try_levels(drawing *d, const suif_part *source, const suif_part *sink,
                       const suif_part *loop)
{
    if (loop != d->loop)
        try_levels(d, source, sink, loop->loop);
    try_edge(d, source, sink, loop, true);
}

/* `a` is `b`, or comes before it. */
static void try_pair(drawing *d, const suif_part *a, const suif_part *b)
{
    if (!keep_order(a, b) && (!is_reference(a) || !is_reference(b) || (is_read(a) && is_read(b)) ||
                              !dependence_may_meet(a, b)))
        return;
    const suif_part *common = dependence_common_loop(a, b);
    try_levels(d, a, b, common);
    if (a == b)
        return;
    if (!are_alternatives(a, b))
        try_edge(d, a, b, common, false);
    try_levels(d, b, a, common);
}

static void find_actors(drawing *d)
{
    for (uint32_t i = d->loop->number + 1; i < d->loop->end; i++) {
        const suif_part *part = d->loop->model->parts[i];
        if (is_reference(part) || has_conduct(part))
            STY_PUSH(&d->actors, part);
        if (!is_read(part) && access_of(d, part))
            sty_map_put(&d->writers, access_of(d, part), (void *)part);
    }
}

static bool draw(drawing *d)
{
    find_actors(d);
    if (d->actors.count > MOST_ACTORS)
        return false;
    for (size_t i = 0; i < d->actors.count; i++)
        for (size_t j = i; j < d->actors.count; j++) {
            try_pair(d, d->actors.items[i], d->actors.items[j]);
            if (d->edges.count > MOST_EDGES)
                return false;
        }
    return true;
}

const suif_dependence_graph *suif_dependences_of(const suif_part *loop)
{
    static const char key;
    suif_study *study = loop->model->study;
    suif_dependence_graph *graph = *suif_study_slot(study, &key, loop);
    if (graph)
        return graph;
    drawing d = {.loop = loop, .flow = loop->model->flow, .pool = suif_study_pool(study)};
    graph = sty_pool_alloc(d.pool, sizeof *graph);
    *graph = (suif_dependence_graph){.loop = loop, .is_complete = draw(&d)};
    if (graph->is_complete && d.edges.count > 0) {
        size_t size = d.edges.count * sizeof *d.edges.items;
        graph->edges = memcpy(sty_pool_alloc(d.pool, size), d.edges.items, size);
        graph->edge_count = (uint32_t)d.edges.count;
    }
    STY_RELEASE(&d.actors);
    STY_RELEASE(&d.edges);
    STY_RELEASE(&d.seen);
    sty_map_release(&d.writers);
    *suif_study_slot(study, &key, loop) = graph;
    return graph;
}
