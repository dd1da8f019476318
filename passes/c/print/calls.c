/* Calls, and the builtins that look like them. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

static bool has_prototype(const zot_object *function)
{
    return suif_is_basic_procedure_type(function) &&
           suif_basic_procedure_type_arguments_known(function);
}

/* A call that declared its function in the source can do so again, as `int f()`. */
static bool declares_implicitly(cp_printer *p, cp_entity *entity, const zot_object *function)
{
    return pyg_sto_origin(entity->object) == PYG_STO_ORIGIN_IMPLICIT && entity->is_external &&
           !cp_visible(p, entity) && !has_prototype(function) &&
           suif_bare_type(suif_type_result(function)) == suif_c_type(p->file_set, SUIF_TYPE_INT);
}

/* True if the compiler will see a prototype. */
static bool print_callee(cp_printer *p, const zot_object *callee, const zot_object *function)
{
    const zot_object *symbol =
        zot_id(callee) == SUIF_LOAD_ADDRESS ? suif_load_address_symbol(callee) : NULL;
    if (!pyg_is_procedure_symbol(symbol)) {
        cp_print_expression(p, callee, CP_BELOW(CP_POSTFIX));
        return has_prototype(function);
    }
    cp_entity *entity = cp_entity_of(p, symbol);
    if (declares_implicitly(p, entity, function)) {
        cp_check_use(p, entity);
        cp_put(p, entity->name);
        return false;
    }
    cp_print_expression(p, callee, CP_BELOW(CP_POSTFIX));
    const cp_binding *declared = cp_visible(p, entity);
    return has_prototype(function) && (!declared || declared->has_prototype);
}

static void print_array_argument(cp_printer *p, const zot_object *argument)
{
    const zot_object *carrier = cp_passed_type(p, pyg_instruction_type(argument));
    cp_open_expression_block(p, argument);
    cp_close_expression_block(p, carrier,
                              cp_print_carrier(p, carrier, argument, zot_next(argument)));
}

void cp_print_bare_call(cp_printer *p, const zot_object *call)
{
    const zot_object *callee = suif_call_callee(call), *first = suif_call_arguments(call);
    const zot_object *function = suif_bare_type(suif_type_element(pyg_instruction_type(callee)));
    if (!pyg_is_procedure_type(function)) {
        cp_refuse(p, call, "what it calls is no procedure");
        return;
    }
    size_t known =
        print_callee(p, callee, function) ? suif_basic_procedure_type_arguments_count(function) : 0;
    cp_need_complete(p, cp_result_of(p, function));
    cp_char(p, '(');
    size_t index = 0;
    for (const zot_object *argument = first; argument; argument = zot_next(argument), index++) {
        if (index > 0)
            cp_put(p, ", ");
        if (cp_is_array(pyg_instruction_type(argument)))
            print_array_argument(p, argument);
        else if (index < known)
            cp_print_assigned(p, argument, suif_basic_procedure_type_arguments_at(function, index),
                              CP_ARGUMENT);
        else
            cp_print_expression(p, cp_as_variadic(p, argument), CP_ARGUMENT);
        cp_need_complete(p, pyg_instruction_type(argument));
    }
    cp_char(p, ')');
}

void cp_print_call(cp_printer *p, const zot_object *call)
{
    const zot_object *carrier = cp_carrier_of_call(p, call);
    cp_print_bare_call(p, call);
    if (carrier)
        sty_print(p->out, ".%s", cp_member_of(p, "", 0));
}

void cp_print_builtin(cp_printer *p, const zot_object *e)
{
    const zot_object *first = suif_c_builtin_arguments(e);
    cp_put(p, suif_c_builtin_name(e));
    cp_char(p, '(');
    for (const zot_object *argument = first; argument; argument = zot_next(argument)) {
        if (argument != first)
            cp_put(p, ", ");
        /* Each has rules of its own, so its implicit conversions are taken on trust. */
        cp_print_expression(p, cp_as_written(argument), CP_ARGUMENT);
        cp_need_complete(p, pyg_instruction_type(argument));
    }
    cp_char(p, ')');
}

static void print_last_parameter(cp_printer *p, const zot_object *e)
{
    const zot_object *definition = zot_enclosing(e, &pyg_procedure_class);
    size_t count = definition ? pyg_procedure_parameters_count(definition) : 0;
    if (count > 0)
        cp_put(p, cp_use(p, pyg_procedure_parameters_at(definition, count - 1)));
    else
        cp_refuse(p, e, "its procedure has no named parameter");
}

void cp_print_varargs(cp_printer *p, const zot_object *e)
{
    /* Where the target's list is an array, a pointer is the list of Microsoft's convention. */
    const zot_object *list = suif_type_element(pyg_instruction_type(suif_va_list(e)));
    bool is_microsoft =
        suif_is_pointer_type(suif_bare_type(list)) &&
        suif_is_array_type(suif_bare_type(suif_c_type(p->file_set, SUIF_TYPE_VA_LIST)));
    cp_put(p, is_microsoft && zot_id(e) != SUIF_VA_ARG ? "__builtin_ms_" : "__builtin_");
    switch (zot_id(e)) {
    case SUIF_VA_START: cp_put(p, "va_start("); break;
    case SUIF_VA_ARG: cp_put(p, "va_arg("); break;
    case SUIF_VA_COPY: cp_put(p, "va_copy("); break;
    default: cp_put(p, "va_end(");
    }
    cp_print_pointee(p, suif_va_list(e), CP_ARGUMENT);
    if (zot_id(e) != SUIF_VA_END)
        cp_put(p, ", ");
    switch (zot_id(e)) {
    case SUIF_VA_START: print_last_parameter(p, e); break;
    case SUIF_VA_COPY: cp_print_pointee(p, suif_va_copy_source(e), CP_ARGUMENT); break;
    case SUIF_VA_ARG:
        cp_print_type(p, cp_passed_type(p, pyg_instruction_type(e)));
        cp_need_complete(p, cp_passed_type(p, pyg_instruction_type(e)));
        break;
    }
    cp_char(p, ')');
    if (cp_is_array(pyg_instruction_type(e)))
        sty_print(p->out, ".%s", cp_member_of(p, "", 0));
}
