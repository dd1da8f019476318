/* raise-try: turns the marker calls that try.h expands to into statements of the dialect.
 *
 *     if (try_marker()) BODY else if (catch_marker(e)) {} else HANDLER    becomes a try_statement
 *     throw_marker(VALUE);                                                becomes a throw_statement
 */
#include "passes.h"

#include <suif/c_classes.h>
#include <zot/walk.h>

static bool is_address_of(const zot_object *object, const char *name)
{
    return suif_is_load_address(object) &&
           strcmp(pyg_sto_name(suif_load_address_symbol(object)), name) == 0;
}

static bool is_call_of(const zot_object *object, const char *name)
{
    return suif_is_call(object) && is_address_of(suif_call_callee(object), name);
}

static bool is_if_of(const zot_object *object, const char *name)
{
    return suif_is_if(object) && is_call_of(suif_if_condition(object), name) &&
           suif_if_else_part(object);
}

/* Takes `fresh`, which inherits the position, comments and pragmas of `old`. */
static bool supplant(zot_object *old, zot_object *fresh)
{
    if (!fresh)
        return false;
    pyg_set_position(fresh, zot_position(old));
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(old))
        pyg_azot_append_annotes(fresh, zot_detach(annote));
    return zot_replace(old, fresh) && zot_delete(old);
}

static bool raise_try(suif_run *run, zot_object *outer)
{
    sty_therapist *doc = suif_run_therapist(run);
    const zot_object *rest = suif_if_else_part(outer);
    const zot_object *inner =
        pyg_is_statement_list(rest) ? pyg_statement_list_statements(rest) : NULL;
    STY_NEED(doc, is_if_of(inner, "catch_marker") && !zot_next(inner), zot_position(outer),
             "this try has no catch");
    const zot_object *operand = suif_call_arguments(suif_if_condition(inner));
    STY_NEED(doc, suif_is_load_variable(operand), zot_position(inner),
             "catch takes the name of an int variable");
    return supplant(outer, eh_new_try(suif_run_context(run), zot_detach(suif_if_then_part(outer)),
                                      suif_load_variable_symbol(operand),
                                      zot_detach(suif_if_else_part(inner))));
}

static bool raise_statement(suif_run *run, zot_object *statement)
{
    if (is_if_of(statement, "try_marker"))
        return raise_try(run, statement);
    const zot_object *call = suif_is_eval(statement) ? suif_eval_instructions(statement) : NULL;
    if (!is_call_of(call, "throw_marker") || zot_next(call))
        return true;
    return supplant(statement,
                    eh_new_throw(suif_run_context(run), zot_detach(suif_call_arguments(call))));
}

static bool raise_procedure(suif_run *run, zot_object *procedure)
{
    static const struct {
        const char *marker, *fault;
    } strays[] = {{"try_marker", "this try has no catch"},
                  {"catch_marker", "this catch has no try"},
                  {"throw_marker", "throw must be a statement of its own"}};
    ZOT_EACH_UPWARD (statement, procedure, &pyg_statement_class)
        if (!raise_statement(run, statement))
            return false;
    ZOT_EACH (address, procedure, &suif_load_address_class)
        for (size_t i = 0; i < STY_COUNT(strays); i++)
            STY_NEED(suif_run_therapist(run), !is_address_of(address, strays[i].marker),
                     zot_position(address), "%s", strays[i].fault);
    return true;
}

const suif_pass eh_raising = {
    .name = "raise-try",
    .help = "Turns the try, catch and throw of try.h into statements of the IR.",
    .procedure = raise_procedure,
};
