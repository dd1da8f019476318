/* What removing code leaves behind: statements with nothing in them, and locals with no use. */
#include "dce.h"

#include <suif/c_classes.h>
#include <suif/types.h>
#include <zot/references.h>
#include <zot/walk.h>

typedef struct tidying {
    opt_job *job;
    bool has_dropped_condition;
} tidying;

static bool is_empty(const opt_job *job, const zot_object *code)
{
    return !code || (opt_is_list(code) && !opt_first_item(code) && !opt_is_pinned(job, code));
}

static bool does_nothing(tidying *state, const zot_object *statement)
{
    opt_job *job = state->job;
    switch (zot_id(statement)) {
    case SUIF_EVAL: return !suif_eval_instructions(statement) && !pyg_azot_annotes(statement);
    case SUIF_SCOPE:
        return !zot_first_child(suif_scope_symbols(statement)) &&
               is_empty(job, suif_scope_body(statement));
    case SUIF_IF:
        if (!is_empty(job, suif_if_then_part(statement)) ||
            !is_empty(job, suif_if_else_part(statement)) ||
            !opt_can_drop(job, suif_if_condition(statement)))
            return false;
        state->has_dropped_condition = true;
        return true;
    default: return false;
    }
}

/* `uses` references are allowed for. */
static bool is_unused(const opt_job *job, const zot_object *symbol, size_t uses)
{
    bool is_automatic = zot_id(symbol) == PYG_VARIABLE && !pyg_variable_definition(symbol) &&
                        !pyg_is_global_table(zot_owner(symbol));
    return (is_automatic || zot_id(symbol) == PYG_REGISTER) &&
           zot_reference_count(symbol) == uses && !opt_has_meaningful_annote(job, symbol) &&
           !(is_automatic && suif_type_is_variably_modified(pyg_symbol_type(symbol)));
}

static void tidy_declaration(const opt_job *job, zot_object *declaration)
{
    if (!suif_c_declaration_declarators(declaration) || opt_is_pinned(job, declaration))
        return;
    ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(declaration))
        if (!suif_c_declarator_initializer(declarator) && !opt_is_pinned(job, declarator) &&
            is_unused(job, suif_c_declarator_subject(declarator), 1))
            zot_discard(declarator);
    if (!suif_c_declaration_declarators(declaration) &&
        !suif_c_declaration_defines_tag(declaration))
        zot_discard(declaration);
}

static void tidy_table(const opt_job *job, const zot_object *table)
{
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        if (is_unused(job, symbol, 0))
            zot_discard(symbol);
}

/* From the last statement to the first, so that a declaration comes after its variables' uses. */
static void tidy(tidying *state, zot_object *code)
{
    if (zot_id(code) == PYG_INSTRUCTION_LIST)
        return;
    if (zot_id(code) != PYG_STATEMENT_LIST) {
        ZOT_EACH_CHILD (part, code)
            if (pyg_is_cfo(part) || pyg_is_cfg_node(part))
                tidy(state, part);
        if (zot_id(code) == SUIF_SCOPE)
            tidy_table(state->job, suif_scope_symbols(code));
        return;
    }
    for (zot_object *statement = zot_last(opt_first_item(code)), *previous; statement;
         statement = previous) {
        previous = zot_previous(statement);
        tidy(state, statement);
        if (zot_id(statement) == SUIF_C_DECLARATION)
            tidy_declaration(state->job, statement);
        else if (!opt_is_pinned(state->job, statement) && does_nothing(state, statement))
            zot_discard(statement);
    }
}

bool opt_remove_leftovers(opt_job *job)
{
    tidying state = {.job = job};
    tidy(&state, pyg_procedure_body(job->procedure));
    tidy_table(job, pyg_procedure_symbols(job->procedure));
    return state.has_dropped_condition;
}
