/* How Fortran writes assignments and reductions, and what its OpenMP accepts. */
#include "syntax.h"

#include <analysis/dialect.h>
#include <analysis/fortran.h>
#include <passes/call_graph.h>
#include <pyg/scope.h>
#include <zot/walk.h>

static bool match_assignment(zot_object *code, par_assignment *found)
{
    if (!suif_f_is_assign(code))
        return false;
    found->lvalue = suif_f_assign_target(code);
    found->variable = par_variable_read_by(found->lvalue);
    found->value = suif_f_assign_value(code);
    found->type = suif_bare_type(pyg_instruction_type(found->lvalue));
    return true;
}

/* No clause can name a section, so the subscripts do not matter. */
static zot_object *match_element(zot_object *lvalue, zot_object **subscript)
{
    if (!suif_f_is_element(lvalue))
        return NULL;
    *subscript = NULL;
    return suif_f_element_base(lvalue);
}

static par_operator intrinsic_operator(const zot_object *intrinsic)
{
    static const struct {
        const char *name;
        par_operator reduction;
    } known[] = {
        {"max", SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM},   {"min", SUIF_OMP_CLAUSE_OPERATOR_MINIMUM},
        {"max0", SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM},  {"min0", SUIF_OMP_CLAUSE_OPERATOR_MINIMUM},
        {"amax1", SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM}, {"amin1", SUIF_OMP_CLAUSE_OPERATOR_MINIMUM},
        {"dmax1", SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM}, {"dmin1", SUIF_OMP_CLAUSE_OPERATOR_MINIMUM},
        {"iand", SUIF_OMP_CLAUSE_OPERATOR_AND},      {"ior", SUIF_OMP_CLAUSE_OPERATOR_OR},
        {"ieor", SUIF_OMP_CLAUSE_OPERATOR_XOR},
    };
    for (size_t i = 0; i < STY_COUNT(known); i++)
        if (strcmp(suif_f_intrinsic_name(intrinsic), known[i].name) == 0)
            return known[i].reduction;
    return SUIF_OMP_CLAUSE_OPERATOR_NONE;
}

static par_operator match_fold(const zot_object *value, const zot_object **operands)
{
    if (suif_f_is_intrinsic(value)) {
        *operands = suif_f_intrinsic_arguments(value);
        return intrinsic_operator(value);
    }
    if (!suif_f_is_operation(value))
        return SUIF_OMP_CLAUSE_OPERATOR_NONE;
    *operands = suif_f_operation_operands(value);
    switch (suif_f_operation_operator(value)) {
    case SUIF_F_OPERATION_OPERATOR_EQUIVALENT: return SUIF_OMP_CLAUSE_OPERATOR_EQUIVALENT;
    case SUIF_F_OPERATION_OPERATOR_NOT_EQUIVALENT: return SUIF_OMP_CLAUSE_OPERATOR_NOT_EQUIVALENT;
    default: return SUIF_OMP_CLAUSE_OPERATOR_NONE;
    }
}

const par_dialect par_fortran = {
    .match_assignment = match_assignment, .match_element = match_element, .match_fold = match_fold};

bool par_f_check_loop(par_plan *plan)
{
    const zot_object *unit = suif_f_unit_of(plan->model->procedure);
    if (unit && (suif_f_unit_is_pure(unit) || suif_f_unit_is_elemental(unit)))
        return par_refuse(plan, "directive", "run the loops that call it in parallel instead",
                          "a PURE or ELEMENTAL procedure may hold no directive");
    if (!suif_is_for(plan->loop->code))
        return par_refuse(plan, "uncounted", "write it as a DO loop with an index",
                          "OpenMP cannot share out a DO WHILE");
    return true;
}

typedef struct search {
    const zot_object *variable;
    bool is_found;
} search;

static void compare(void *data, zot_object *target)
{
    search *wanted = data;
    wanted->is_found |= target == wanted->variable;
}

/* Whether a statement of that class in the scope names the variable. */
static bool is_named_by(const zot_object *scope, const zot_class *cls, const zot_object *variable)
{
    search wanted = {variable, false};
    ZOT_EACH (statement, scope, cls)
        ZOT_EACH (part, statement, NULL)
            zot_each_reference(part, compare, &wanted);
    return wanted.is_found;
}

static bool has_allocatable_part(const zot_object *type)
{
    if (suif_f_is_pointer_type(suif_bare_type(type)))
        return analysis_f_is_allocatable(type);
    const zot_object *group = suif_bare_type(suif_f_scalar_type(type));
    if (suif_is_group_type(group))
        ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group)))
            if (has_allocatable_part(pyg_symbol_type(field)))
                return true;
    return false;
}

/* A dummy array need not have the size that it is declared with. Only that of a vector of several
 * elements is believed. */
static bool has_doubtful_size(const zot_object *variable)
{
    const zot_object *type = suif_bare_type(pyg_symbol_type(variable));
    if (analysis_f_has_assumed_shape(type))
        return true;
    return analysis_f_is_open_ended(variable) &&
           (suif_f_rank_of(type) > 1 || suif_array_type_count(type) < 2);
}

static bool hides(const zot_object *symbol)
{
    const zot_object *attributes = suif_f_attributes_of(symbol);
    return symbol && !(attributes && suif_f_attributes_is_intrinsic(attributes));
}

/* A clause names these operators as a program would, so they must still be intrinsic. */
static bool is_operator_hidden(const par_plan *plan, par_operator reduction)
{
    static const char *const names[] = {[SUIF_OMP_CLAUSE_OPERATOR_AND] = "iand",
                                        [SUIF_OMP_CLAUSE_OPERATOR_OR] = "ior",
                                        [SUIF_OMP_CLAUSE_OPERATOR_XOR] = "ieor",
                                        [SUIF_OMP_CLAUSE_OPERATOR_MINIMUM] = "min",
                                        [SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM] = "max"};
    const char *name = reduction < STY_COUNT(names) ? names[reduction] : NULL;
    if (!name)
        return false;
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(pyg_file_set_externals(plan->job->file_set))) {
        const zot_object *module =
            suif_f_is_module_symbol(symbol) ? suif_f_module_symbol_module(symbol) : NULL;
        if (suif_f_is_module(module) &&
            hides(pyg_lookup_in(suif_f_module_symbols(module), name, &pyg_symbol_class)))
            return true;
    }
    return hides(pyg_lookup(plan->loop->code, name, &pyg_symbol_class));
}

/* Whether some call in the program gives the dummy what cannot be written. A procedure need not
 * write it, but a reduction always does. */
static bool may_be_constant(const suif_call_graph *graph, const zot_object *dummy, sty_map *seen)
{
    bool is_new = false;
    sty_map_enter(seen, dummy, &is_new);
    if (!is_new || !suif_f_is_dummy(dummy))
        return false;
    const zot_object *procedure = zot_enclosing(dummy, &pyg_procedure_class);
    uint32_t node = suif_call_node_of(graph, procedure);
    for (uint32_t i = 0; i < graph->site_count; i++) {
        const suif_call_site *site = &graph->sites[i];
        bool is_callee = false;
        for (uint32_t k = 0; k < site->targets.count; k++)
            is_callee |= site->targets.items[k] == node;
        const zot_object *argument = is_callee && suif_f_is_call(site->where)
                                         ? analysis_argument_for(site->where, procedure, dummy)
                                         : NULL;
        if (!argument)
            continue;
        while (suif_f_whole(argument))
            argument = suif_f_whole(argument);
        if (!analysis_f_names_data(argument) ||
            (suif_is_load_variable(argument) &&
             may_be_constant(graph, suif_load_variable_symbol(argument), seen)))
            return true;
    }
    return false;
}

static bool reduces_constant(const par_plan *plan, const par_copy *copy)
{
    if (copy->reduction == SUIF_OMP_CLAUSE_OPERATOR_NONE || !suif_f_is_dummy(copy->variable))
        return false;
    sty_map seen = {0};
    bool is_constant = may_be_constant(suif_call_graph_of(plan->job->run), copy->variable, &seen);
    sty_map_release(&seen);
    return is_constant;
}

const char *par_f_why_unknown(const par_plan *plan, const zot_object *call, const char **help)
{
    if (!suif_f_is_call(call))
        return NULL;
    if (analysis_f_overruns_argument(call)) {
        *help = "give the argument the type and length of its dummy";
        return "gives a dummy more storage than its argument has";
    }
    const zot_object *symbol = analysis_named_procedure(suif_call_callee(call));
    const suif_call_graph *graph = suif_call_graph_of(plan->job->run);
    uint32_t node = symbol ? suif_call_node_of(graph, symbol) : SUIF_NONE;
    if (node == SUIF_NONE || graph->nodes[node].sites.count == 0 ||
        !suif_f_is_entry(graph->sites[graph->nodes[node].sites.items[0]].where))
        return NULL;
    *help = "make it a procedure of its own";
    return "runs an ENTRY, which is not analyzed";
}

const char *par_f_why_not_copy(const par_plan *plan, const par_copy *copy)
{
    const zot_object *variable = copy->variable;
    const zot_object *type = pyg_symbol_type(variable), *scope = zot_owner(zot_owner(variable));
    const zot_object *procedure = plan->model->procedure;
    if (is_operator_hidden(plan, copy->reduction))
        return "the name of the intrinsic that would combine them means something else here";
    if (reduces_constant(plan, copy))
        return "a caller passes a constant for it, which a reduction would write";
    if (analysis_f_is_optional(variable))
        return "it is OPTIONAL, and may be absent";
    if (has_allocatable_part(type))
        return "it is ALLOCATABLE, or has such a component";
    if (analysis_f_is_pointer(type) || analysis_f_is_target(variable))
        return "it is a POINTER or a TARGET";
    if (has_doubtful_size(variable))
        return "its size is up to the caller";
    if (analysis_f_storage_of(variable) && is_named_by(scope, &suif_f_equivalence_class, variable))
        return "it is in an EQUIVALENCE";
    if (suif_variable_number(plan->model->flow, variable) != SUIF_MEMORY)
        return NULL;
    if (is_named_by(scope, &suif_f_namelist_statement_class, variable) ||
        is_named_by(procedure, &suif_f_namelist_statement_class, variable))
        return "it is in a NAMELIST";
    if (is_named_by(procedure, &suif_f_statement_function_class, variable))
        return "a statement function names it";
    return NULL;
}

bool par_f_has_names(const zot_object *loop)
{
    ZOT_EACH (part, loop, &pyg_szot_class)
        if (suif_is_label_location(part) || suif_f_is_specification(part) ||
            (suif_is_loop(part) &&
             (suif_loop_break_label(part) || suif_loop_continue_label(part))) ||
            (suif_f_is_do(part) && suif_f_do_construct(part)) ||
            (suif_f_is_while(part) && suif_f_while_construct(part)) ||
            (suif_f_is_if(part) && suif_f_if_construct(part)) ||
            (suif_f_is_select(part) && suif_f_select_construct(part)) ||
            (suif_f_is_where(part) && suif_f_where_construct(part)) ||
            (suif_f_is_forall(part) && suif_f_forall_construct(part)))
            return true;
    return false;
}
