/* From the sites of a file set to the edges of its call graph. */
#include "calls.h"

#include <analysis/fortran.h>
#include <suif/c_types.h>
#include <suif/shapes.h>

typedef struct whole_graph {
    suif_call_graph graph;
    sty_map numbers;
} whole_graph;

typedef struct resolver {
    calls_survey survey;
    zot_object *file_set;
    sty_pool *pool;
    bool is_open;    /* pointers may come from code that the file set lacks */
    sty_map by_type; /* the targets of calls through pointers */
    suif_number_vector taken, found;
} resolver;

static bool is_defined(const calls_node *node)
{
    return node->is_alias ||
           (pyg_procedure_symbol_definition(node->symbol) && !analysis_f_is_imported(node->symbol));
}

static bool is_library(const zot_object *symbol)
{
    const zot_object *attributes = suif_f_attributes_of(symbol);
    return (attributes && suif_f_attributes_is_intrinsic(attributes)) ||
           pyg_sto_origin(symbol) == PYG_STO_ORIGIN_SYSTEM ||
           pyg_sto_origin(symbol) == PYG_STO_ORIGIN_BUILTIN;
}

static bool is_external(const resolver *r, const zot_object *symbol)
{
    return zot_owner(symbol) == pyg_file_set_externals(r->file_set) ||
           suif_f_is_module(zot_owner(zot_owner(symbol)));
}

static void judge_program(resolver *r)
{
    bool has_main = false;
    for (uint32_t i = 1; i < r->survey.nodes.count; i++) {
        const calls_node *node = &r->survey.nodes.items[i];
        has_main |=
            suif_f_is_external(node->symbol)
                ? suif_is_main_program(pyg_procedure_symbol_definition(node->symbol))
                : is_external(r, node->symbol) && strcmp(pyg_sto_name(node->symbol), "main") == 0;
        r->is_open |= !is_defined(node) && !is_library(node->symbol);
        if (node->is_taken)
            STY_PUSH(&r->taken, i);
    }
    r->is_open |= !has_main;
}

static suif_numbers keep(const resolver *r, const suif_number_vector *numbers)
{
    return (suif_numbers){FLOW_KEEP(r->pool, numbers), (uint32_t)numbers->count};
}

/* A type that is not a procedure's, or NULL, matches all. */
static suif_numbers targets_of_type(resolver *r, const zot_object *type)
{
    bool matches_all = !pyg_is_procedure_type(type);
    sty_map_entry *known = sty_map_enter(&r->by_type, matches_all ? r->file_set : type, NULL);
    if (known->pointer)
        return *(const suif_numbers *)known->pointer;
    suif_number_vector targets = {0};
    if (r->is_open)
        STY_PUSH(&targets, SUIF_OUTSIDE);
    for (size_t i = 0; i < r->taken.count; i++) {
        const calls_node *node = &r->survey.nodes.items[r->taken.items[i]];
        if (matches_all || node->is_disguised ||
            suif_c_compatible(type, suif_bare_type(pyg_symbol_type(node->symbol))))
            STY_PUSH(&targets, r->taken.items[i]);
    }
    suif_numbers kept = keep(r, &targets);
    STY_RELEASE(&targets);
    known->pointer = flow_copy(r->pool, &kept, sizeof kept);
    return kept;
}

static const suif_call_site *resolve_sites(resolver *r)
{
    suif_call_site *sites = FLOW_NEW(r->pool, suif_call_site, r->survey.sites.count);
    for (size_t i = 0; i < r->survey.sites.count; i++) {
        const calls_site *site = &r->survey.sites.items[i];
        sites[i] = (suif_call_site){site->where, site->caller, site->callee == SUIF_NONE, {0}};
        sites[i].targets =
            sites[i].is_indirect
                ? targets_of_type(r, site->type)
                : (suif_numbers){flow_copy(r->pool, &site->callee, sizeof site->callee), 1};
    }
    return sites;
}

static void add_found(resolver *r, suif_numbers nodes)
{
    for (uint32_t i = 0; i < nodes.count; i++)
        STY_PUSH(&r->found, nodes.items[i]);
}

static void find_callbacks(resolver *r, const zot_object *symbol)
{
    const zot_object *type = suif_bare_type(pyg_symbol_type(symbol));
    size_t count =
        suif_is_basic_procedure_type(type) ? suif_basic_procedure_type_arguments_count(type) : 0;
    for (size_t i = 0; i < count; i++) {
        const zot_object *target =
            suif_bare_type(suif_type_element(suif_basic_procedure_type_arguments_at(type, i)));
        if (pyg_is_procedure_type(target))
            add_found(r, targets_of_type(r, target));
    }
}

/* The calls that a node makes at no site. */
static void find_unseen_callees(resolver *r, const calls_node *node)
{
    if (!node->symbol) {
        for (uint32_t i = 1; i < r->survey.nodes.count; i++) {
            const calls_node *other = &r->survey.nodes.items[i];
            if (other->is_taken || other->is_root ||
                (is_defined(other) && is_external(r, other->symbol)))
                STY_PUSH(&r->found, i);
        }
    } else if (!is_defined(node) && is_library(node->symbol)) {
        find_callbacks(r, node->symbol);
    } else if (!is_defined(node)) {
        STY_PUSH(&r->found, SUIF_OUTSIDE);
    }
}

static suif_numbers keep_distinct(resolver *r)
{
    size_t count = 0;
    flow_sort(&r->found);
    for (size_t i = 0; i < r->found.count; i++)
        if (count == 0 || r->found.items[i] != r->found.items[count - 1])
            r->found.items[count++] = r->found.items[i];
    r->found.count = count;
    suif_numbers kept = keep(r, &r->found);
    r->found.count = 0;
    return kept;
}

static suif_call_node describe(resolver *r, const calls_node *node, suif_numbers own_sites,
                               const suif_call_site *sites)
{
    for (uint32_t i = 0; i < own_sites.count; i++)
        add_found(r, sites[own_sites.items[i]].targets);
    find_unseen_callees(r, node);
    suif_numbers callees = keep_distinct(r);
    return (suif_call_node){.symbol = node->symbol,
                            .definition = node->symbol && !analysis_f_is_imported(node->symbol)
                                              ? pyg_procedure_symbol_definition(node->symbol)
                                              : NULL,
                            .sites = own_sites,
                            .callees = callees,
                            .is_leaf = own_sites.count == 0 && callees.count == 0,
                            .is_address_taken = node->is_taken};
}

static suif_call_node *link_nodes(resolver *r, const suif_call_site *sites)
{
    uint32_t count = (uint32_t)r->survey.nodes.count;
    suif_call_node *nodes = FLOW_NEW(r->pool, suif_call_node, count);
    flow_pairs pairs = {0};
    for (uint32_t i = 0; i < r->survey.sites.count; i++)
        STY_PUSH(&pairs, (flow_pair){sites[i].caller, i});
    const suif_numbers *own_sites = flow_group(r->pool, &pairs, count);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = describe(r, &r->survey.nodes.items[i], own_sites[i], sites);
        for (uint32_t k = 0; k < nodes[i].callees.count; k++)
            STY_PUSH(&pairs, (flow_pair){nodes[i].callees.items[k], i});
    }
    const suif_numbers *callers = flow_group(r->pool, &pairs, count);
    for (uint32_t i = 0; i < count; i++)
        nodes[i].callers = callers[i];
    STY_RELEASE(&pairs);
    return nodes;
}

static const void *build_graph(suif_run *run, zot_object *file_set, sty_pool *pool)
{
    (void)run;
    resolver r = {.survey = calls_take_survey(file_set), .file_set = file_set, .pool = pool};
    uint32_t count = (uint32_t)r.survey.nodes.count;
    judge_program(&r);
    const suif_call_site *sites = resolve_sites(&r);
    suif_call_node *nodes = link_nodes(&r, sites);
    whole_graph whole = {{nodes, sites, count, (uint32_t)r.survey.sites.count,
                          calls_find_components(nodes, count, pool)},
                         flow_keep_map(pool, &r.survey.numbers)};
    STY_RELEASE(&r.survey.nodes);
    STY_RELEASE(&r.survey.sites);
    STY_RELEASE(&r.taken);
    STY_RELEASE(&r.found);
    sty_map_release(&r.survey.numbers);
    sty_map_release(&r.by_type);
    return flow_copy(pool, &whole, sizeof whole);
}

const suif_call_graph *suif_call_graph_of(suif_run *run)
{
    return suif_analyze(run, build_graph, suif_run_file_set(run));
}

uint32_t suif_call_node_of(const suif_call_graph *graph, const zot_object *procedure)
{
    const zot_object *symbol =
        pyg_is_definition(procedure) ? pyg_definition_symbol(procedure) : procedure;
    const sty_map_entry *entry = sty_map_find(&((const whole_graph *)graph)->numbers, symbol);
    return entry ? (uint32_t)entry->number : SUIF_NONE;
}
