/* The ranges of parameters, from the arguments of all the calls that there can be. */
#include "builder.h"
#include "callee.h"

#include <passes/call_graph.h>

enum { MOST_CALLS = 32, MOST_DEPTH = 8 };

typedef struct inquiry {
    const suif_model *model;
    const suif_facts *facts;
    unsigned depth;
} inquiry;

static const suif_facts *facts_for(const suif_part *part, const suif_sym *sym, unsigned depth);

static suif_limits range_of_argument(const inquiry *at, const suif_call_site *site,
                                     const suif_atom *parameter)
{
    suif_study *study = at->model->study;
    zot_object *caller = zot_enclosing(site->where, &pyg_procedure_class);
    const suif_model *model =
        caller && suif_is_call(site->where) ? suif_model_of(study, caller) : NULL;
    const suif_part *call = model ? suif_part_of(model, site->where) : NULL;
    if (!call || call->kind != SUIF_PART_CALL)
        return (suif_limits){0};
    const suif_sym *value = model_value_before(&(model_call){.part = call, .callee = at->model},
                                               suif_sym_of_atom(study->algebra, parameter));
    if (!value)
        return (suif_limits){0};
    return suif_limits_of(study->algebra, facts_for(call, value, at->depth + 1), value, NULL, NULL);
}

static bool has(suif_numbers numbers, uint32_t number)
{
    for (uint32_t i = 0; i < numbers.count; i++)
        if (numbers.items[i] == number)
            return true;
    return false;
}

static suif_limits unite(suif_algebra *algebra, suif_limits a, suif_limits b)
{
    return (suif_limits){suif_sym_operate(algebra, SUIF_ATOM_MINIMUM, a.least, b.least),
                         suif_sym_operate(algebra, SUIF_ATOM_MAXIMUM, a.most, b.most)};
}

static suif_limits range_of_parameter(const inquiry *at, const suif_atom *parameter)
{
    const suif_call_graph *graph = suif_call_graph_of(at->model->study->run);
    uint32_t number = suif_call_node_of(graph, at->model->procedure), calls = 0;
    const suif_call_node *node = number == SUIF_NONE ? NULL : &graph->nodes[number];
    suif_limits range = {0};
    if (!node || node->is_address_taken || node->is_recursive || has(node->callers, SUIF_OUTSIDE))
        return range;
    for (uint32_t i = 0; i < node->callers.count; i++) {
        suif_numbers sites = graph->nodes[node->callers.items[i]].sites;
        for (uint32_t k = 0; k < sites.count; k++) {
            const suif_call_site *site = &graph->sites[sites.items[k]];
            if (!has(site->targets, number))
                continue;
            suif_limits one = range_of_argument(at, site, parameter);
            range = calls++ ? unite(at->model->algebra, range, one) : one;
            if (calls > MOST_CALLS || (!range.least && !range.most))
                return (suif_limits){0};
        }
    }
    return range;
}

static void assume_order(inquiry *at, const suif_sym *low, const suif_sym *high)
{
    suif_algebra *algebra = at->model->algebra;
    const suif_sym *gap = suif_sym_subtract(algebra, high, low);
    at->facts = suif_assume(algebra, at->facts,
                            suif_sym_operate(algebra, SUIF_ATOM_NOT_NEGATIVE, gap, gap));
}

/* Always false, so as to see every atom. */
static bool note_parameter(void *data, const suif_atom *atom)
{
    static const char key;
    inquiry *at = data;
    suif_study *study = at->model->study;
    const model_origin *origin = model_origin_of(study, atom);
    if (!origin || !origin->is_at_entry || origin->width.is_pointer ||
        !pyg_is_parameter(atom->unknown->source))
        return false;
    suif_limits *range = *suif_study_slot(study, &key, atom);
    if (!range) {
        range = sty_pool_alloc_zeroed(&study->pool, sizeof *range);
        *suif_study_slot(study, &key, atom) = range;
        *range = range_of_parameter(at, atom);
    }
    assume_order(at, range->least, suif_sym_of_atom(study->algebra, atom));
    assume_order(at, suif_sym_of_atom(study->algebra, atom), range->most);
    return false;
}

static const suif_facts *facts_for(const suif_part *part, const suif_sym *sym, unsigned depth)
{
    inquiry at = {part->model, part->facts, depth};
    if (!sym || depth == MOST_DEPTH)
        return at.facts;
    suif_sym_any(sym, note_parameter, &at);
    for (const suif_facts *fact = part->facts; fact; fact = fact->rest)
        suif_sym_any(fact->truth, note_parameter, &at);
    return at.facts;
}

const suif_facts *suif_facts_from_callers(const suif_part *part, const suif_sym *sym)
{
    return facts_for(part, sym, 0);
}
