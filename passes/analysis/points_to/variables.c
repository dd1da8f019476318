/* Reading and writing places. Each version of a tracked variable has a node, which makes the
 * analysis flow-sensitive for those; any other variable is an object in memory. */
#include "builder.h"

#include <analysis/dialect.h>
#include <analysis/fortran.h>
#include <suif/types.h>

static int64_t size_of(pt_place place)
{
    int64_t bits = place.type ? suif_type_size(place.type) : -1;
    return bits > 0 ? (bits + 7) / 8 : -1;
}

/* A group is better told apart by its members than by its versions. */
static bool has_versions(const pt_builder *b, const zot_object *symbol)
{
    return b->flow && suif_variable_number(b->flow, symbol) != SUIF_MEMORY &&
           !suif_is_group_type(suif_bare_type(pyg_symbol_type(symbol)));
}

pt_place pt_place_of_variable(pt_builder *b, const zot_object *symbol)
{
    if (has_versions(b, symbol))
        return (pt_place){.variable = symbol};
    return (pt_place){.address = pt_address_of_symbol(b, symbol), .type = pyg_symbol_type(symbol)};
}

void pt_note_access(pt_builder *b, const zot_object *access, pt_place place)
{
    if (place.variable && suif_is_load_variable(access))
        return;
    pt_fact *fact = sty_pool_alloc(&b->program->pool, sizeof *fact);
    *fact = (pt_fact){b->procedure, place.variable, place.address, size_of(place), NULL};
    sty_map_put(&b->program->accesses, access, fact);
}

static uint32_t find_version(const pt_builder *b, const zot_object *where, uint32_t variable,
                             suif_access_kind kind)
{
    const suif_flow *flow = b->flow;
    if (flow->has_hidden_edges)
        return SUIF_NONE;
    for (uint32_t i = suif_access_at(flow, where, kind);
         i < flow->access_count && flow->accesses[i].where == where; i++)
        if (flow->accesses[i].variable == variable && flow->accesses[i].kind == kind)
            return b->chains->version_of[i];
    return SUIF_NONE;
}

static pt_node on_demand(pt_builder *b, pt_node *node)
{
    if (*node == PT_NOTHING)
        *node = pt_new_node(b);
    return *node;
}

static void touch(pt_builder *b, const zot_object *where, pt_place place, pt_effect_kind kind)
{
    STY_PUSH(&b->procedure->effects, (pt_effect){kind, place.address, size_of(place), where});
    if (analysis_is_observed(place.type))
        pt_add_effect(b, where, PT_BEHAVES, SUIF_IS_VOLATILE);
}

pt_node pt_read(pt_builder *b, const zot_object *where, pt_place place)
{
    if (!place.variable) {
        touch(b, where, place, PT_READS);
        return pt_load(b, place.address, size_of(place));
    }
    uint32_t variable = suif_variable_number(b->flow, place.variable);
    uint32_t version = find_version(b, where, variable, SUIF_READ);
    return version == SUIF_NONE ? on_demand(b, &b->variables[variable].every_value)
                                : b->first_version + version;
}

static void set_version(pt_builder *b, uint32_t variable, uint32_t version, pt_node value)
{
    pt_variable *facts = &b->variables[variable];
    if (value == PT_NOTHING)
        return;
    pt_node to =
        version == SUIF_NONE ? on_demand(b, &facts->stray_value) : b->first_version + version;
    STY_PUSH(&b->procedure->constraints,
             (pt_constraint){
                 facts->restricted ? PT_RESTRICT : PT_COPY, to, value, facts->restricted, {0}});
}

void pt_write_anytime(pt_builder *b, const zot_object *where, pt_place place, pt_node value)
{
    if (place.variable) {
        set_version(b, suif_variable_number(b->flow, place.variable), SUIF_NONE, value);
    } else {
        touch(b, where, place, PT_WRITES);
        pt_store(b, place.address, size_of(place), value);
    }
}

void pt_write(pt_builder *b, const zot_object *where, pt_place place, pt_node value)
{
    if (!place.variable) {
        pt_write_anytime(b, where, place, value);
        return;
    }
    uint32_t variable = suif_variable_number(b->flow, place.variable);
    uint32_t version = find_version(b, where, variable, SUIF_WRITE);
    if (version == SUIF_NONE)
        version = find_version(b, where, variable, SUIF_MAY_WRITE);
    set_version(b, variable, version, value);
}

/* The promise of one in an inner block holds only for one run of that block. */
void pt_trust_restrict(pt_builder *b, const zot_object *symbol)
{
    uint32_t variable = b->flow ? suif_variable_number(b->flow, symbol) : SUIF_MEMORY;
    if (variable != SUIF_MEMORY && (suif_qualifiers(pyg_symbol_type(symbol)) & SUIF_RESTRICT) &&
        zot_owner(symbol) == pyg_procedure_symbols(b->procedure->definition) &&
        PT_FIRST_RESTRICTED + b->restricted_count < 8 * sizeof(pt_basis))
        b->variables[variable].restricted = PT_FIRST_RESTRICTED + b->restricted_count++;
}

pt_node pt_restricted(pt_builder *b, pt_node address)
{
    if (PT_FIRST_RESTRICTED + b->restricted_count >= 8 * sizeof(pt_basis))
        return address;
    pt_node copy = pt_new_node(b);
    STY_PUSH(&b->procedure->constraints,
             (pt_constraint){
                 PT_RESTRICT, copy, address, PT_FIRST_RESTRICTED + b->restricted_count++, {0}});
    return copy;
}

void pt_begin_variables(pt_builder *b, sty_pool *scratch)
{
    pt_procedure *procedure = b->procedure;
    b->chains = suif_chains_of(b->flow);
    b->variables = sty_pool_alloc_zeroed(scratch, b->flow->variable_count * sizeof(pt_variable));
    b->first_version = procedure->node_count;
    procedure->node_count += b->chains->version_count;
    for (uint32_t i = 0; i < procedure->parameter_count; i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(procedure->definition, i);
        uint32_t variable = suif_variable_number(b->flow, parameter);
        pt_trust_restrict(b, parameter);
        if (has_versions(b, parameter))
            set_version(b, variable, variable, PT_FIRST_PARAMETER + i);
        else if (analysis_f_is_reference(parameter))
            pt_address_of_symbol(b, parameter);
        else
            pt_store(b, pt_address_of_symbol(b, parameter), -1, PT_FIRST_PARAMETER + i);
    }
}

void pt_end_variables(pt_builder *b)
{
    for (uint32_t i = 0; i < b->chains->version_count; i++) {
        const suif_version *version = &b->chains->versions[i];
        if (version->variable == SUIF_MEMORY)
            continue;
        const pt_variable *facts = &b->variables[version->variable];
        pt_node node = b->first_version + i;
        for (uint32_t k = 0; k < version->inputs.count; k++)
            if (version->inputs.items[k] != SUIF_NONE)
                pt_copy(b, node, b->first_version + version->inputs.items[k]);
        pt_copy(b, node, facts->stray_value);
        if (facts->every_value != PT_NOTHING)
            pt_copy(b, facts->every_value, node);
    }
}
