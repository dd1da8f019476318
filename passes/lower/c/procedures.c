/* Whole procedures: what happens on entry and at the end, and the definitions within them. */
#include "lowering.h"

zot_object *lc_local_definitions(lc_state *l)
{
    if (!pyg_procedure_definitions(l->frame.procedure))
        pyg_procedure_set_definitions(l->frame.procedure, pyg_new_definition_block(l->context));
    return pyg_procedure_definitions(l->frame.procedure);
}

static bool is_old_style(const zot_object *procedure)
{
    const zot_object *specifiers = pyg_find_annote(procedure, &suif_c_specifiers_class);
    return specifiers && suif_c_specifiers_is_old_style(specifiers);
}

/* The type in which callers pass a parameter. */
static zot_object *passed_type(lc_state *l, const zot_object *procedure, size_t index)
{
    const zot_object *function = suif_bare_type(pyg_symbol_type(pyg_definition_symbol(procedure)));
    zot_object *type = pyg_symbol_type(pyg_procedure_parameters_at(procedure, index));
    if (!is_old_style(procedure))
        return type;
    zot_object *passed = suif_c_promote(l->file_set, type);
    if (suif_is_basic_procedure_type(function) &&
        suif_basic_procedure_type_arguments_known(function) &&
        index < suif_basic_procedure_type_arguments_count(function))
        passed = suif_basic_procedure_type_arguments_at(function, index);
    else if (suif_bare_type(type) == suif_c_type(l->file_set, SUIF_TYPE_FLOAT))
        passed = suif_c_type(l->file_set, SUIF_TYPE_DOUBLE);
    bool differs = suif_type_is_arithmetic(type) && suif_type_is_arithmetic(passed) &&
                   suif_type_size(type) != suif_type_size(passed);
    return differs ? passed : type;
}

static void prepend(zot_object *list, zot_object *statement)
{
    if (pyg_statement_list_statements(list))
        zot_insert_before(pyg_statement_list_statements(list), statement);
    else
        pyg_statement_list_append_statements(list, statement);
}

/* A local takes the place of each parameter that is passed in another type than the body sees, or
 * whose type has a variable part. */
static void receive_parameters(lc_state *l, zot_object *procedure, zot_object *body)
{
    sty_map locals = {0};
    size_t count = pyg_procedure_parameters_count(procedure);
    for (size_t i = 0; i < count; i++) {
        zot_object *parameter = pyg_procedure_parameters_at(procedure, i);
        zot_object *type = pyg_symbol_type(parameter), *passed = passed_type(l, procedure, i);
        if (suif_c_is_parameter(parameter))
            suif_c_parameter_set_is_register(parameter, false);
        if (passed == type && !(l->has_variable_arrays && suif_type_is_variably_modified(type)))
            continue;
        zot_object *local = lc_variable(l, pyg_sto_name(parameter), type);
        lc_make_assignable(l, local);
        sty_map_put(&locals, parameter, local);
        pyg_symbol_set_type(parameter, passed);
    }
    if (locals.count) {
        zot_redirect(body, &locals);
        zot_redirect(lc_local_definitions(l), &locals);
    }
    while (locals.count && count-- > 0) {
        zot_object *parameter = pyg_procedure_parameters_at(procedure, count);
        zot_object *local = sty_map_get(&locals, parameter);
        if (local)
            prepend(body, suif_make_assign(local, suif_make_read(parameter)));
    }
    sty_map_release(&locals);
}

static bool may_fall_off_main(const zot_object *procedure)
{
    const zot_object *symbol = pyg_definition_symbol(procedure);
    const zot_object *body = pyg_procedure_body(procedure);
    if (strcmp(pyg_sto_name(symbol), "main") != 0 || !pyg_is_external(symbol) ||
        !suif_type_is_integral(suif_type_result(pyg_symbol_type(symbol))) ||
        zot_id(body) != PYG_STATEMENT_LIST)
        return false;
    const zot_object *last = zot_last(pyg_statement_list_statements(body));
    return !suif_is_eval(last) || !suif_is_return(suif_eval_instructions(last));
}

void lc_finish_main(lc_state *l, zot_object *procedure)
{
    if (may_fall_off_main(procedure))
        pyg_statement_list_append_statements(
            pyg_procedure_body(procedure),
            suif_make_return(procedure, suif_make_integer(l->int_type, 0)));
}

bool lc_promotes_parameters(lc_state *l, const zot_object *procedure)
{
    for (size_t i = 0; i < pyg_procedure_parameters_count(procedure); i++)
        if (passed_type(l, procedure, i) !=
            pyg_symbol_type(pyg_procedure_parameters_at(procedure, i)))
            return true;
    return false;
}

/* Those that a pass has put among the definitions; the others are lowered where they stand. */
static void lower_nested_procedures(lc_state *l, const zot_object *definitions)
{
    ZOT_EACH_IN_LIST (item, definitions ? pyg_definition_block_items(definitions) : NULL)
        if (pyg_is_procedure(item) && lc_survey_of(item).has_c)
            lc_procedure(l, item);
}

static void lower_statics(lc_state *l, const zot_object *definitions)
{
    ZOT_EACH_IN_LIST (item, definitions ? pyg_definition_block_items(definitions) : NULL)
        if (pyg_is_variable_definition(item))
            lc_lower_static(l, item);
}

void lc_procedure(lc_state *l, zot_object *procedure)
{
    lc_frame outer = l->frame;
    zot_object *written = zot_detach(pyg_procedure_body(procedure));
    zot_object *body = zot_id(written) == PYG_STATEMENT_LIST ? zot_clone_shallow(written)
                                                             : pyg_new_statement_list(l->context);
    l->frame =
        (lc_frame){.procedure = procedure, .out = body, .table = pyg_procedure_symbols(procedure)};
    lower_nested_procedures(l, pyg_procedure_definitions(procedure));
    for (size_t i = 0; l->has_variable_arrays && i < pyg_procedure_parameters_count(procedure); i++)
        lc_save_parameter_bounds(l, pyg_procedure_parameters_at(procedure, i),
                                 !is_old_style(procedure));
    lc_contents(l, written);
    pyg_procedure_set_body(procedure, body);
    lc_finish_jumps(l);
    lc_forget_spellings(l, l->frame.table);
    lower_statics(l, pyg_procedure_definitions(procedure));
    receive_parameters(l, procedure, body);
    l->frame = outer;
}
