/* Calling contexts. While the budget lasts, each call of a procedure that passes pointers gets a
 * copy of it, with its own locals and allocations. Recursive calls, late ones and those from
 * outside share a copy. */
#include "solver.h"

#include <analysis/fortran.h>
#include <suif/shapes.h>

/* In nodes: of all copies, and of one procedure's once it has a few. */
enum { MAX_CLONED = 150000, MAX_CLONED_OF_ONE = 12000, FEW_COPIES = 8 };

static uint32_t add_context(suif_points_to *p, pt_procedure *procedure, uint32_t caller)
{
    uint32_t number = (uint32_t)p->contexts.count;
    pt_context context = {.procedure = procedure,
                          .caller = caller,
                          .first_set = pt_new_sets(p, procedure->node_count),
                          .first_object = (uint32_t)p->program.objects.count,
                          .is_dead = p->is_past_live_code};
    STY_PUSH(&p->contexts, context);
    STY_PUSH(&procedure->contexts, number);
    for (size_t i = 0; i < procedure->objects.count; i++) {
        STY_PUSH(&p->program.objects, procedure->objects.items[i]);
        STY_LAST(&p->program.objects).context = number;
    }
    return number;
}

static uint32_t shared_context(suif_points_to *p, pt_procedure *procedure)
{
    if (procedure->shared_context == 0)
        procedure->shared_context = add_context(p, procedure, 0);
    return procedure->shared_context;
}

static uint32_t context_for(suif_points_to *p, pt_procedure *procedure, uint32_t caller)
{
    size_t copies = procedure->contexts.count, size = procedure->node_count;
    if (!procedure->passes_pointers || pt_is_exhausted(p) || p->cloned_size + size > MAX_CLONED ||
        (copies >= FEW_COPIES && copies * size > MAX_CLONED_OF_ONE))
        return shared_context(p, procedure);
    for (uint32_t i = caller; i != 0; i = p->contexts.items[i].caller, p->steps++)
        if (p->contexts.items[i].procedure == procedure)
            return i;
    p->cloned_size += size;
    return add_context(p, procedure, caller);
}

/* The parameters before `first` hold no address, as `argc` does not. */
static uint32_t enter_from_outside(suif_points_to *p, pt_procedure *procedure, uint32_t first)
{
    uint32_t context = shared_context(p, procedure), base = p->contexts.items[context].first_set;
    for (uint32_t i = first; i < procedure->parameter_count; i++)
        pt_include(p, base + PT_FIRST_PARAMETER + i, PT_OUTSIDE);
    return context;
}

void pt_call_from_outside(suif_points_to *p, pt_procedure *procedure)
{
    uint32_t context = enter_from_outside(p, procedure, 0);
    pt_connect(p, p->contexts.items[context].first_set + PT_RESULT, PT_ESCAPED_SET);
    STY_PUSH(&p->contexts.items[0].callees, (pt_callee){.context = context});
}

static void open_table(suif_points_to *p, const zot_object *table)
{
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table)) {
        const zot_object *definition =
            pyg_is_procedure_symbol(symbol) ? pyg_procedure_symbol_definition(symbol) : NULL;
        const zot_object *storage = analysis_f_storage_of(symbol);
        if (pyg_is_variable(symbol) || (definition && !pyg_definition_is_system(definition) &&
                                        !suif_is_main_program(definition)))
            pt_let_escape(p, pt_static_object(&p->program, storage ? storage : symbol));
        if (suif_f_is_module_symbol(symbol) &&
            suif_f_is_module(suif_f_module_symbol_module(symbol)))
            open_table(p, suif_f_module_symbols(suif_f_module_symbol_module(symbol)));
    }
}

/* Code that the file set lacks can name all that has external linkage. */
static void open_program(suif_points_to *p)
{
    if (p->is_open || p->is_past_live_code)
        return;
    p->is_open = true;
    pt_let_escape(p, PT_CHANNEL);
    open_table(p, pyg_file_set_externals(p->program.file_set));
}

static void call_procedure(suif_points_to *p, uint32_t caller, const pt_constraint *call,
                           pt_procedure *procedure)
{
    uint32_t callee = context_for(p, procedure, caller);
    pt_context *from = &p->contexts.items[caller];
    uint32_t base = p->contexts.items[callee].first_set;
    suif_numbers arguments = from->procedure->calls.items[call->number];
    STY_PUSH(&from->callees, (pt_callee){call->number, callee, 0});
    for (uint32_t i = 0; i < arguments.count; i++)
        if (arguments.items[i] != PT_NOTHING)
            pt_connect(p, from->first_set + arguments.items[i],
                       i < procedure->parameter_count ? base + PT_FIRST_PARAMETER + i
                                                      : PT_ESCAPED_SET);
    pt_connect(p, base + PT_RESULT, from->first_set + call->to);
}

/* A routine that is called through a pointer is understood only if it takes plain numbers. */
static void call_outside(suif_points_to *p, uint32_t caller, const pt_constraint *call,
                         const pt_routine *routine)
{
    pt_context *from = &p->contexts.items[caller];
    suif_numbers arguments = from->procedure->calls.items[call->number];
    bool is_plain = routine && strcmp(routine->roles, "v") == 0;
    p->program.library_conduct |= routine ? routine->conduct : 0;
    STY_PUSH(&from->callees,
             (pt_callee){call->number, 0,
                         is_plain ? routine->conduct : SUIF_IS_UNKNOWN | PT_CALLS_BACK});
    for (uint32_t i = 0; i < arguments.count; i++)
        if (arguments.items[i] != PT_NOTHING)
            pt_connect(p, from->first_set + arguments.items[i], PT_ESCAPED_SET);
    pt_include(p, from->first_set + call->to, PT_OUTSIDE);
    if (!routine)
        open_program(p);
    else if (strpbrk(routine->roles, "<>"))
        pt_let_escape(p, PT_CHANNEL);
}

void pt_resolve_call(suif_points_to *p, uint32_t caller, const pt_constraint *call, uint32_t number)
{
    const pt_object object = p->program.objects.items[number];
    if (object.kind == PT_OUTSIDE)
        call_outside(p, caller, call, NULL);
    else if (object.kind == PT_CODE && !object.procedure)
        call_outside(p, caller, call, pt_routine_of(&p->program, object.source));
    for (pt_procedure *each = object.procedure; each; each = each->twin)
        call_procedure(p, caller, call, each);
}

static void expose_statics(suif_points_to *p)
{
    for (uint32_t i = PT_STATIC; i < p->program.objects.count; i++) {
        const pt_object object = p->program.objects.items[i];
        if (object.is_exposed || object.is_foreign)
            pt_let_escape(p, i);
        if (object.is_exposed && pyg_is_variable(object.source) && pyg_is_external(object.source) &&
            !pyg_variable_definition(object.source) &&
            pyg_sto_origin(object.source) == PYG_STO_ORIGIN_USER)
            open_program(p);
    }
}

void pt_solve(suif_points_to *p)
{
    pt_begin_regions(p);
    STY_PUSH(&p->uses, (pt_use){0});
    STY_PUSH(&p->contexts, (pt_context){0});
    p->started_count = 1;
    pt_new_sets(p, 2);
    pt_include(p, PT_ESCAPED_SET, PT_OUTSIDE);
    pt_include(p, PT_OUTSIDE_SET, PT_OUTSIDE);
    p->sets.items[PT_ESCAPED_SET].is_full = true;
    expose_statics(p);
    shared_context(p, p->program.procedures.items[0]);

    const zot_object *entry = pyg_lookup_in(pyg_file_set_externals(p->program.file_set), "main",
                                            &pyg_procedure_symbol_class);
    pt_procedure *root =
        entry && !suif_f_is_external(entry) ? pt_static(&p->program, entry)->procedure : NULL;
    for (size_t i = 1; i < p->program.procedures.count; i++)
        if (suif_is_main_program(p->program.procedures.items[i]->definition))
            root = p->program.procedures.items[i];
    if (root)
        enter_from_outside(p, root, 1);
    if (!root || p->program.has_renamed_symbols || p->program.has_pure_outsiders)
        open_program(p);
    pt_settle(p);

    /* What never runs is judged as if the outside called it. Callers tend to come last. */
    p->is_past_live_code = true;
    for (size_t i = p->program.procedures.count; i-- > 0;)
        if (p->program.procedures.items[i]->contexts.count == 0) {
            enter_from_outside(p, p->program.procedures.items[i], 0);
            pt_settle(p);
        }
}

bool pt_is_relevant(const suif_points_to *p, uint32_t context)
{
    const pt_context *facts = &p->contexts.items[context];
    return !facts->is_dead || p->contexts.items[facts->procedure->contexts.items[0]].is_dead;
}
