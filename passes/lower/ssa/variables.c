/* Which variables may be split into versions, or merged again, and how their uses are renamed. */
#include <pyg/annotes.h>
#include <suif/c_classes.h>
#include <suif/types.h>
#include <zot/references.h>
#include <zot/walk.h>

#include "ssa.h"

static bool is_plain_scalar(const zot_object *file_set, const zot_object *symbol)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(symbol))
        if (pyg_has_property(file_set, annote, "affects_meaning"))
            return false;
    unsigned id = zot_id(symbol);
    return id == PYG_REGISTER || (id && suif_type_is_scalar(pyg_symbol_type(symbol)));
}

/* The index of the last destination that is the symbol, or -1. */
static ptrdiff_t find_destination(const zot_object *instruction, const zot_object *symbol)
{
    ptrdiff_t i = (ptrdiff_t)pyg_instruction_destinations_count(instruction) - 1;
    while (i >= 0 && pyg_instruction_destinations_at(instruction, (size_t)i) != symbol)
        i--;
    return i;
}

static bool is_plain_access(const suif_access *access, const zot_object *symbol)
{
    if (access->kind == SUIF_READ)
        return zot_id(access->where) == SUIF_LOAD_VARIABLE;
    return access->kind == SUIF_WRITE && pyg_is_instruction(access->where) &&
           find_destination(access->where, symbol) >= 0;
}

/* What a declaration says of a variable, such as its register, would not hold for its versions. */
static void check_declarators(const suif_flow *flow, ssa_variable *variables)
{
    ZOT_EACH (declarator, pyg_procedure_body(flow->procedure), &suif_c_declarator_class)
        if (suif_c_declarator_asm_name(declarator) ||
            pyg_find_annote(declarator, &suif_c_attribute_class) ||
            pyg_find_annote(zot_owner(declarator), &suif_c_attribute_class))
            variables[suif_variable_number(flow, suif_c_declarator_subject(declarator))]
                .is_renamable = false;
}

static bool has_nested_procedure(const zot_object *procedure)
{
    const zot_object *definitions = pyg_procedure_definitions(procedure);
    return definitions && zot_walk_first(definitions, &pyg_procedure_class);
}

ssa_variable *ssa_survey(const suif_flow *flow, sty_pool *pool)
{
    ssa_variable *variables = sty_pool_alloc_zeroed(pool, flow->variable_count * sizeof *variables);
    /* Unlike `longjmp`, a jump out of a nested procedure finds every variable up to date. */
    if (flow->has_hidden_edges && has_nested_procedure(flow->procedure))
        return variables;
    const zot_object *file_set = zot_root(flow->procedure);
    size_t other_references = 0;
    for (uint32_t i = 1; i < flow->variable_count; i++) {
        const zot_object *symbol = flow->variables[i];
        variables[i].is_renamable = is_plain_scalar(file_set, symbol);
        other_references += zot_reference_count(symbol) - pyg_is_parameter(symbol);
    }
    for (uint32_t i = 0; i < flow->access_count; i++) {
        const suif_access *access = &flow->accesses[i];
        ssa_variable *variable = &variables[access->variable];
        if (access->variable == SUIF_MEMORY)
            continue;
        bool is_plain = is_plain_access(access, flow->variables[access->variable]);
        variable->is_renamable &= is_plain;
        variable->writes += access->kind != SUIF_READ;
        other_references -= is_plain;
    }
    if (other_references)
        check_declarators(flow, variables);
    return variables;
}

void ssa_rename(const suif_flow *flow, const suif_access *access, zot_object *symbol)
{
    const zot_object *old = flow->variables[access->variable];
    if (symbol == old)
        return;
    if (access->kind == SUIF_READ)
        suif_load_variable_set_symbol(access->where, symbol);
    else
        zot_set(access->where, PYG_INSTRUCTION_DESTINATIONS_FIELD,
                (size_t)find_destination(access->where, old), (zot_brick){.object = symbol});
}

/* Temporaries have no position, and many share a name. A version has no comment of its own. */
bool ssa_are_twins(const zot_object *a, const zot_object *b)
{
    return a && pyg_sto_name(a) == pyg_sto_name(b) && pyg_sto_line(a) == pyg_sto_line(b) &&
           pyg_sto_column(a) == pyg_sto_column(b) && !pyg_is_parameter(b) &&
           (pyg_is_variable(b) || pyg_is_register(b)) &&
           (pyg_azot_annotes(b) ? pyg_find_generic_annote(b, SSA_ORIGIN) != NULL
                                : pyg_sto_line(b) != 0);
}

bool ssa_each_procedure(suif_run *run, zot_object *procedure,
                        bool (*work)(suif_run *run, zot_object *procedure))
{
    const zot_object *definitions = pyg_procedure_definitions(procedure);
    ZOT_EACH_IN_LIST (item, definitions ? pyg_definition_block_items(definitions) : NULL)
        if (pyg_is_procedure(item) && !ssa_each_procedure(run, item, work))
            return false;
    return work(run, procedure);
}
