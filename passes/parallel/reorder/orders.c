/* Chooses among the orders of a band. One is legal if, in it, the first loop in which the two ends
 * of each dependence differ still reaches the source first. */
#include "band.h"

enum { MOST_VECTORS = 243 /* three directions for each loop */, FAR_COST = 8, KEY_LENGTH = 3 };

typedef struct vector {
    int signs[REORDER_MOST_LOOPS]; /* 1 where the source is earlier */
    const suif_dependence *witness;
} vector;

typedef struct chooser {
    const reorder_band *band;
    reorder_aim aim;
    vector vectors[MOST_VECTORS];
    uint32_t vector_count;
    uint32_t costs[REORDER_MOST_LOOPS]; /* of having each loop innermost */
    reorder_order best, ideal;          /* the second need not be legal */
} chooser;

static const reorder_order unchanged = {{0, 1, 2, 3, 4}};

/* The depth of the loop that carries it, or else the band's count. */
static uint32_t carrier_of(const chooser *job, const vector *it, const reorder_order *order)
{
    uint32_t depth = 0;
    while (depth < job->band->count && it->signs[order->at[depth]] == 0)
        depth++;
    return depth;
}

static void add_vector(chooser *job, vector it)
{
    uint32_t carrier = carrier_of(job, &it, &unchanged);
    if (carrier == job->band->count || it.signs[carrier] < 0)
        return;
    for (uint32_t i = 0; i < job->vector_count; i++)
        if (memcmp(job->vectors[i].signs, it.signs, sizeof it.signs) == 0)
            return;
    job->vectors[job->vector_count++] = it;
}

/* Adds each choice of single directions, from `depth` inward. */
static void expand(chooser *job, vector it, uint32_t depth)
{
    static const suif_direction directions[] = {SUIF_LATER, SUIF_SAME, SUIF_EARLIER};
    if (depth == job->band->count) {
        add_vector(job, it);
        return;
    }
    for (int sign = -1; sign <= 1; sign++)
        if (depth >= it.witness->vector_length ||
            it.witness->vector[depth].directions & directions[sign + 1]) {
            it.signs[depth] = sign;
            expand(job, it, depth + 1);
        }
}

static const suif_dependence *reversed_by(const chooser *job, const reorder_order *order)
{
    for (uint32_t i = 0; i < job->vector_count; i++) {
        const vector *it = &job->vectors[i];
        if (it->signs[order->at[carrier_of(job, it, order)]] < 0)
            return it->witness;
    }
    return NULL;
}

static uint32_t first_parallel(const chooser *job, const reorder_order *order)
{
    unsigned carriers = 0;
    for (uint32_t i = 0; i < job->vector_count; i++)
        carriers |= 1U << carrier_of(job, &job->vectors[i], order);
    return (uint32_t)__builtin_ctz(~carriers);
}

/* 0 if the loop leaves the address as it is, 1 if it moves it to a neighbouring element. */
static uint32_t cost_of(const suif_part *part, const suif_part *loop)
{
    const suif_reference *reference = &part->reference;
    suif_algebra *algebra = loop->model->algebra;
    const suif_sym *counter = loop->as_loop.counter, *slope, *rest;
    const suif_sym *address = suif_bytes_of(part).least;
    int64_t step, size;
    if (!reference->variable)
        address = suif_sym_add(algebra, address, reference->pointer);
    if (!suif_sym_split(algebra, address, counter, &slope, &rest) ||
        !suif_sym_is_integer(slope, &step))
        return FAR_COST;
    if (step == 0)
        return 0;
    bool is_near = suif_sym_is_integer(reference->size, &size) && step >= -size && step <= size;
    return is_near ? 1 : step > -64 && step < 64 ? FAR_COST / 2 : FAR_COST;
}

/* References in a loop further in take their strides from that one. */
static void find_costs(chooser *job)
{
    const suif_part *inner = job->band->loops[job->band->count - 1];
    for (uint32_t i = inner->number; i < inner->end; i++) {
        const suif_part *part = inner->model->parts[i];
        if (part->kind == SUIF_PART_REFERENCE && part->loop == inner && !reorder_variable_of(part))
            for (uint32_t loop = 0; loop < job->band->count; loop++)
                job->costs[loop] += cost_of(part, job->band->loops[loop]);
    }
}

/* Orders compare by their keys, the least being the best. */
static void find_key(const chooser *job, const reorder_order *order, uint32_t key[KEY_LENGTH])
{
    uint32_t count = job->band->count, inversions = 0;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < i; k++)
            inversions += order->at[k] > order->at[i];
    uint32_t cost = job->costs[order->at[count - 1]], depth = first_parallel(job, order);
    key[0] = job->aim == REORDER_SWAP ? !inversions : job->aim == REORDER_STRIDE ? cost : depth;
    key[1] = job->aim == REORDER_STRIDE ? depth : cost;
    key[2] = inversions;
}

/* The place in the key at which `a` is better than `b`, or KEY_LENGTH if it is not. */
static uint32_t advantage(const chooser *job, const reorder_order *a, const reorder_order *b)
{
    uint32_t left[KEY_LENGTH], right[KEY_LENGTH];
    find_key(job, a, left);
    find_key(job, b, right);
    for (uint32_t i = 0; i < KEY_LENGTH; i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? i : KEY_LENGTH;
    return KEY_LENGTH;
}

static void try_orders(chooser *job, reorder_order order, uint32_t depth)
{
    if (depth == job->band->count) {
        if (advantage(job, &order, &job->ideal) < KEY_LENGTH)
            job->ideal = order;
        if (advantage(job, &order, &job->best) < KEY_LENGTH && !reversed_by(job, &order))
            job->best = order;
    }
    for (uint32_t i = depth; i < job->band->count; i++) {
        uint8_t chosen = order.at[i];
        order.at[i] = order.at[depth];
        order.at[depth] = chosen;
        try_orders(job, order, depth + 1);
    }
}

static void print_order(const chooser *job, const reorder_order *order, sty_ion *out)
{
    for (uint32_t i = 0; i < job->band->count; i++)
        sty_print(out, "%s%s", i ? ", " : "the order (",
                  pyg_sto_name(job->band->loops[order->at[i]]->as_loop.header.index));
    sty_put_char(out, ')');
}

/* A variable that each iteration sets before use is private, and the last iteration stays last. */
static const zot_object *carried_variable(const reorder_band *band)
{
    const suif_part *inner = band->loops[band->count - 1];
    for (uint32_t i = inner->number + 1; i < inner->end; i++) {
        const suif_part *part = inner->model->parts[i];
        const zot_object *variable = reorder_variable_of(part);
        if (variable && reorder_writes(part) && !suif_is_local_to(variable, inner) &&
            reorder_is_live_in_body(inner, variable))
            return variable;
    }
    return NULL;
}

static bool explain(suif_run *run, const chooser *job, sty_ion *why)
{
    uint32_t gain = advantage(job, &job->best, &unchanged);
    if (gain < KEY_LENGTH) {
        bool is_for_stride = (gain == 0) == (job->aim == REORDER_STRIDE);
        print_order(job, &job->best, why);
        sty_put(why, job->aim == REORDER_SWAP ? " was asked for"
                     : is_for_stride          ? " takes shorter strides"
                                              : " has a parallel loop further out");
        return true;
    }
    const suif_dependence *edge = reversed_by(job, &job->ideal);
    print_order(job, &job->ideal, why);
    sty_put(why, edge ? " would reverse " : " is the best already");
    if (edge)
        reorder_describe_edge(run, edge, why);
    return false;
}

bool reorder_choose(suif_run *run, const reorder_band *band, reorder_aim aim, reorder_order *order,
                    sty_ion *why)
{
    const zot_object *variable = carried_variable(band);
    if (variable) {
        sty_print(why, "'%s' may pass a value from one iteration to a later one",
                  pyg_sto_name(variable));
        return false;
    }
    const suif_dependence_graph *graph = suif_dependences_of(band->loops[0]);
    if (!graph->is_complete) {
        sty_put(why, "it has more dependences than the budget allows");
        return false;
    }
    chooser job = {.band = band, .aim = aim, .best = unchanged, .ideal = unchanged};
    for (uint32_t i = 0; i < graph->edge_count; i++)
        if (!reorder_variable_of(graph->edges[i].source))
            expand(&job, (vector){.witness = &graph->edges[i]}, 0);
    find_costs(&job);
    try_orders(&job, unchanged, 0);
    *order = job.best;
    return explain(run, &job, why);
}
