/* The flow of the Fortran dialect. Only plain scalars are tracked, and passing one to a procedure
 * does not end that: nothing may keep its address. */
#include "builder.h"

#include <analysis/fortran.h>
#include <zot/walk.h>

static void evaluate(void *builder, zot_object *code)
{
    flow_visit(builder, code);
}

static void touch(void *builder, zot_object *what, zot_object *where, analysis_use use)
{
    zot_object *variable = suif_is_load_variable(what) ? suif_load_variable_symbol(what) : what;
    if (!pyg_is_variable(variable))
        flow_touch_memory(builder, where,
                          use == ANALYSIS_READS ? SUIF_READS_MEMORY : SUIF_WRITES_MEMORY);
    else if (use == ANALYSIS_READS)
        flow_access(builder, where, variable, SUIF_READ);
    else
        flow_access(builder, where, variable,
                    use == ANALYSIS_DEFINES ? SUIF_WRITE : SUIF_MAY_WRITE);
}

static void act(void *builder, zot_object *code)
{
    flow_touch_memory(builder, code, SUIF_READS_MEMORY | SUIF_WRITES_MEMORY);
}

static void take_jumps(flow_builder *b, zot_object *code)
{
    zot_objects labels = {0};
    bool goes_on = analysis_f_find_jumps(code, &labels);
    if (labels.count > 0) {
        uint32_t from = flow_end(b, code);
        for (size_t i = 0; i < labels.count; i++)
            flow_edge(b, from, flow_block_at(b, labels.items[i]));
        if (goes_on) {
            flow_enter(b, flow_new_block(b));
            flow_edge(b, from, b->block);
        }
    }
    STY_RELEASE(&labels);
}

static void visit_select(flow_builder *b, zot_object *select)
{
    flow_run(b, suif_f_select_value(select));
    uint32_t from = flow_end(b, select), after = flow_new_block(b), otherwise = after;
    ZOT_EACH_IN_LIST (each, suif_f_select_cases(select)) {
        flow_enter(b, flow_new_block(b));
        if (suif_f_case_values(each))
            flow_edge(b, from, b->block);
        else
            otherwise = b->block;
        flow_visit(b, suif_f_case_body(each));
        flow_jump(b, after);
    }
    flow_edge(b, from, otherwise);
    flow_enter(b, after);
}

/* The assignments under a mask are uncertain by themselves, so they need no blocks. */
static void visit_masked(flow_builder *b, zot_object *construct)
{
    ZOT_EACH_CHILD (part, construct) {
        if (pyg_is_instruction(part))
            flow_run(b, part);
        else if (pyg_is_cfo(part))
            flow_visit(b, part);
    }
}

/* Which dummies are there, and which results share storage, depends on the way in. */
static void visit_entry(flow_builder *b)
{
    flow_enter(b, flow_new_block(b));
    flow_edge(b, FLOW_ENTRY, b->block);
    b->has_hidden_edges = true;
}

static bool visit_operands(flow_builder *b, zot_object *code)
{
    if (!analysis_f_visit_operands(&(analysis_f_visitor){b, b->callees, evaluate, touch, act},
                                   code))
        return false;
    take_jumps(b, code);
    return true;
}

static bool add_flow(flow_builder *b, zot_object *code)
{
    switch (zot_id(code)) {
    case SUIF_F_GENERAL_DO: flow_visit_for(b, code); return true;
    case SUIF_F_SELECT: visit_select(b, code); return true;
    case SUIF_F_WHERE:
    case SUIF_F_FORALL: visit_masked(b, code); return true;
    case SUIF_F_ENTRY: visit_entry(b); return true;
    case SUIF_F_BRANCH:
        flow_run(b, suif_f_branch_value(code));
        take_jumps(b, code);
        return true;
    case SUIF_F_ACTION:
        flow_begin_step(b, code);
        visit_operands(b, code);
        if (suif_f_action_kind(code) == SUIF_F_ACTION_KIND_RETURN)
            flow_jump(b, b->on_return);
        return true;
    case SUIF_F_STATEMENT_FUNCTION:
    case SUIF_F_NAMELIST_STATEMENT: flow_note_names(b, code); return true;
    default: return suif_f_is_specification(code) || visit_operands(b, code);
    }
}

static void declare(flow_builder *b, zot_object *symbol)
{
    if (!pyg_is_variable(symbol))
        return;
    flow_variable *variable = flow_variable_of(b, symbol);
    variable->is_local = !pyg_variable_definition(symbol) && analysis_f_is_plain(symbol);
    variable->is_taken |= analysis_f_is_target(symbol);
}

/* All bounds and lengths are evaluated on entry, and the caller reads what is returned. */
static bool add_procedure(flow_builder *b)
{
    if (!analysis_is_fortran(b->procedure))
        return false;
    const zot_object *table = pyg_procedure_symbols(b->procedure);
    b->on_return = flow_new_block(b);
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        declare(b, symbol);
    ZOT_EACH_IN_LIST (type, pyg_table_types(table))
        ZOT_EACH_CHILD (bound, type)
            if (pyg_is_instruction(bound))
                flow_run(b, bound);
    flow_visit(b, pyg_procedure_body(b->procedure));
    flow_enter(b, b->on_return);
    flow_begin_step(b, b->procedure);
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        if (pyg_is_variable(symbol) && analysis_f_is_returned(symbol))
            flow_access(b, b->procedure, symbol, SUIF_READ);
    return true;
}

const analysis_dialect analysis_fortran = {.find_effects = analysis_f_find_effects,
                                           .is_unevaluated = analysis_f_is_unevaluated,
                                           .add_flow = add_flow,
                                           .add_procedure = add_procedure};
