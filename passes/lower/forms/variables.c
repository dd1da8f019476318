/* Counts the uses of variables in one walk. Footprints are sets of bits, so that trees of any size
 * are compared in constant time; two variables with one bit only seem to conflict. */
#include "variables.h"

#include <passes/effects.h>

fm_variable *fm_variable_of(fm_variables *variables, zot_object *symbol)
{
    sty_map_entry *entry = sty_map_enter(&variables->by_symbol, symbol, NULL);
    if (!entry->pointer) {
        fm_variable *variable = entry->pointer = sty_pool_alloc(&variables->pool, sizeof *variable);
        *variable = (fm_variable){symbol, .bit = (uint64_t)1 << variables->by_symbol.count % 64};
    }
    return entry->pointer;
}

static void share(void *variables, zot_object *target)
{
    if (pyg_is_variable(target) || pyg_is_register(target))
        fm_variable_of(variables, target)->is_shared = true;
}

static void count(fm_variables *variables, zot_object *object)
{
    unsigned id = zot_id(object);
    if (id == SUIF_LOAD_VARIABLE)
        fm_variable_of(variables, suif_load_variable_symbol(object))->reads++;
    else if (id == PYG_REGISTER || id == PYG_VARIABLE || id == PYG_PARAMETER)
        fm_variable_of(variables, object)->is_local =
            id == PYG_REGISTER || !pyg_variable_definition(object);
    else if (id == SUIF_LOAD_ADDRESS)
        share(variables, suif_load_address_symbol(object));
    else if (id == SUIF_FOR)
        fm_variable_of(variables, suif_for_index(object))->writes += 2;
    else if (id < SUIF_EVAL || id > SUIF_MARK)
        zot_each_reference(object, share, variables);
    if (pyg_is_instruction(object))
        for (size_t i = 0; i < pyg_instruction_destinations_count(object); i++)
            fm_variable_of(variables, pyg_instruction_destinations_at(object, i))->writes++;
}

void fm_count_uses(fm_variables *variables, const zot_object *procedure)
{
    for (zot_object *object = zot_walk_next(procedure, NULL, procedure); object;) {
        bool is_nested = pyg_is_procedure(object);
        if (is_nested)
            ZOT_EACH (part, object, NULL)
                zot_each_reference(part, share, variables);
        else
            count(variables, object);
        object = (is_nested ? zot_walk_skip : zot_walk_next)(procedure, NULL, object);
    }
}

void fm_release_variables(fm_variables *variables)
{
    sty_map_release(&variables->by_symbol);
    sty_pool_release(&variables->pool);
}

static bool is_observed(const zot_object *symbol)
{
    return pyg_symbol_type(symbol) &&
           (suif_qualifiers(pyg_symbol_type(symbol)) & (SUIF_VOLATILE | SUIF_ATOMIC));
}

static bool is_private(const fm_variable *variable)
{
    return variable->is_local && !variable->is_shared;
}

bool fm_is_temporary(const fm_variable *variable)
{
    const zot_object *symbol = variable->symbol;
    return is_private(variable) && !pyg_is_parameter(symbol) && !is_observed(symbol) &&
           (pyg_is_register(symbol) || !pyg_sto_line(symbol));
}

fm_footprint fm_action_of(const fm_job *job, fm_variables *variables, const zot_object *instruction)
{
    fm_footprint action = {.effects = suif_own_effects(job->file_set, instruction) &
                                      ~(unsigned)SUIF_WRITES_VARIABLES};
    if (zot_id(instruction) == SUIF_LOAD_VARIABLE) {
        const fm_variable *read = fm_variable_of(variables, suif_load_variable_symbol(instruction));
        if (is_private(read))
            action.reads = read->bit;
        else
            action.effects |= SUIF_READS_MEMORY;
    } else if (!zot_id(instruction)) {
        action.reads = UINT64_MAX;
        action.writes = action.effects & SUIF_SIDE_EFFECTS ? UINT64_MAX : 0;
        action.effects |= SUIF_READS_MEMORY | (action.writes ? SUIF_JUMPS : 0);
    }
    return action;
}

fm_footprint fm_delivery_of(fm_variables *variables, const zot_object *instruction)
{
    fm_footprint delivery = {0};
    for (size_t i = 0; i < pyg_instruction_destinations_count(instruction); i++) {
        const fm_variable *written =
            fm_variable_of(variables, pyg_instruction_destinations_at(instruction, i));
        if (is_private(written) && !is_observed(written->symbol))
            delivery.writes |= written->bit;
        else
            delivery.effects |= SUIF_WRITES_MEMORY;
    }
    return delivery;
}

fm_footprint fm_both(fm_footprint a, fm_footprint b)
{
    return (fm_footprint){a.reads | b.reads, a.writes | b.writes, a.effects | b.effects};
}

static bool disturbs(fm_footprint a, fm_footprint b)
{
    return (a.writes & (b.reads | b.writes)) || ((a.effects & SUIF_SIDE_EFFECTS) && b.effects);
}

bool fm_conflict(fm_footprint a, fm_footprint b)
{
    return disturbs(a, b) || disturbs(b, a);
}
