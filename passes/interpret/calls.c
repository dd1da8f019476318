/* Calls, returns, and the addresses of procedures. */
#include "compiler.h"

static void bind_procedure(exec_frame *frame, const exec_action *action)
{
    const exec_callee *callee = exec_callee_of((exec_procedure *)action->data,
                                               exec_get_pointer(frame, action->operands[0]));
    exec_put(frame, action->result, (uintptr_t)callee->address);
}

exec_value exec_procedure_address(exec_compiler *c, const zot_object *symbol, const exec_type *type)
{
    symbol = exec_resolve(c->machine, symbol);
    exec_procedure *procedure = exec_procedure_of(c->machine, symbol);
    void *address = NULL;
    if (procedure && procedure->outer) {
        exec_value outer = exec_word_in(c, exec_frame_of(c, procedure->outer));
        exec_action *action = exec_emit_action(c, bind_procedure, type, EXEC_VALUES(outer));
        action->data = procedure;
        return action->result;
    }
    if (procedure)
        address = exec_callee_of(procedure, NULL)->address;
    else if (!exec_find_native(c->machine, symbol, &address))
        return exec_refuse(c, type, "function '%s' is not defined", pyg_sto_name(symbol));
    return exec_constant(type, (uintptr_t)address);
}

static exec_values hold_all(exec_compiler *c, exec_values values)
{
    for (size_t i = 0; i < values.count; i++)
        values.items[i] = exec_held(c, values.items[i]);
    return values;
}

static exec_site *make_site(exec_compiler *c, const zot_object *call, const zot_object *type)
{
    exec_site *site = exec_alloc(c->machine, sizeof *site);
    site->arguments = hold_all(c, exec_evaluate_all(c, suif_call_arguments(call)));
    site->fixed_count =
        suif_is_basic_procedure_type(type) && suif_basic_procedure_type_has_varargs(type)
            ? suif_basic_procedure_type_arguments_count(type)
            : SIZE_MAX;
    exec_values *results = &site->results;
    results->count = pyg_procedure_type_results_count(type);
    results->items = exec_alloc(c->machine, results->count * sizeof(exec_value));
    for (size_t i = 0; i < results->count; i++) {
        results->items[i] =
            exec_temporary(c, exec_type_of(c->machine, pyg_procedure_type_results_at(type, i)));
        results->items[i].next = i + 1 < results->count ? &results->items[i + 1] : NULL;
    }
    return site;
}

/* The procedure that an instruction names, and does nothing else; or NULL. */
static const zot_object *named_by(const zot_object *callee)
{
    if (pyg_instruction_destinations_count(callee))
        return NULL;
    if (zot_id(callee) == SUIF_CONVERT)
        return named_by(suif_unary_operand(callee));
    const zot_object *symbol =
        zot_id(callee) == SUIF_LOAD_ADDRESS ? suif_load_address_symbol(callee) : NULL;
    return pyg_is_procedure_symbol(symbol) ? symbol : NULL;
}

exec_value exec_compile_call(exec_compiler *c, const zot_object *call)
{
    const zot_object *callee = suif_call_callee(call), *symbol = named_by(callee);
    exec_procedure *procedure =
        symbol ? exec_procedure_of(c->machine, exec_resolve(c->machine, symbol)) : NULL;
    const exec_builtin *builtin = symbol && !pyg_procedure_symbol_definition(symbol)
                                      ? exec_find_builtin(pyg_sto_name(symbol))
                                      : NULL;
    if (builtin)
        return exec_use_builtin(c, builtin, call, suif_call_arguments(call));
    exec_value operand = !procedure         ? exec_evaluate(c, callee)
                         : procedure->outer ? exec_word_in(c, exec_frame_of(c, procedure->outer))
                                            : exec_word_in(c, EXEC_ZERO);
    exec_site *site =
        make_site(c, call, suif_bare_type(suif_type_element(pyg_instruction_type(callee))));
    site->procedure = procedure;
    site->is_native = symbol && !procedure;
    exec_emit(c, (exec_op){.code = OP_CALL, .a = exec_held(c, operand).slot, .data = site});
    return site->results.count ? site->results.items[0] : exec_nothing(c);
}

exec_value exec_compile_builtin(exec_compiler *c, const zot_object *call)
{
    const char *name = suif_c_builtin_name(call);
    const exec_builtin *builtin = exec_find_builtin(name);
    if (builtin)
        return exec_use_builtin(c, builtin, call, suif_c_builtin_arguments(call));
    return exec_refuse(c, exec_type_given(c, call), "cannot run the builtin '%s'", name);
}

void exec_return(exec_compiler *c, exec_values values)
{
    exec_values *results = exec_alloc(c->machine, sizeof *results);
    *results = hold_all(c, values);
    exec_emit(c, (exec_op){.code = OP_RETURN, .data = results});
}
