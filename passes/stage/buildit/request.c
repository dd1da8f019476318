/* The option `static`. The function gets a copy without the parameter, FUNCTION_specialized. The
 * original stays whole, and hands over to the copy when it is called with the given value. */
#include "buildit.h"

#include <sty/spelling.h>
#include <zot/clone.h>

static zot_object *find_procedure(bi_writer *w, const char *name)
{
    sty_therapist *doc = suif_run_therapist(w->run);
    sty_guess guess = {.wanted = name};
    zot_object *found = NULL;
    ZOT_EACH (procedure, w->file_set, &pyg_procedure_class) {
        if (pyg_definition_is_system(procedure))
            continue;
        sty_guess_consider(&guess, bi_procedure_name(procedure));
        if (strcmp(bi_procedure_name(procedure), name) != 0)
            continue;
        if (found) {
            sty_error(doc, zot_position(procedure), "several functions are named '%s'", name);
            return NULL;
        }
        found = procedure;
    }
    if (!found)
        sty_error(doc, STY_NOWHERE, "the program defines no function '%s'%s", name,
                  sty_guess_hint(&guess));
    return found;
}

static bool find_parameter(bi_writer *w, const char *name)
{
    sty_therapist *doc = suif_run_therapist(w->run);
    bi_request *r = &w->request;
    sty_position at = zot_position(r->original);
    const char *function = bi_procedure_name(r->original);
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; i < pyg_procedure_parameters_count(r->original); i++) {
        zot_object *parameter = pyg_procedure_parameters_at(r->original, i);
        sty_guess_consider(&guess, pyg_sto_name(parameter));
        if (strcmp(pyg_sto_name(parameter), name) == 0)
            r->parameter = parameter;
        STY_NEED(doc, !suif_type_is_variably_modified(pyg_symbol_type(parameter)), at,
                 "'%s' cannot be staged: a parameter has a variable-length type", function);
    }
    STY_NEED(doc, r->parameter, at, "'%s' has no parameter '%s'%s", function, name,
             sty_guess_hint(&guess));
    STY_NEED(doc, bi_static_type(w, pyg_symbol_type(r->parameter)), zot_position(r->parameter),
             "'%s' cannot be static: it is neither a number nor a string", name);
    const zot_object *type = suif_bare_type(pyg_symbol_type(pyg_definition_symbol(r->original)));
    STY_NEED(doc, !suif_basic_procedure_type_has_varargs(type), at,
             "'%s' cannot be staged: it takes a variable number of arguments", function);
    return true;
}

/* Puts a new local in place of a variable of the staged copy. */
static zot_object *substitute(const bi_request *r, zot_object *variable, const char *name)
{
    zot_object *local =
        suif_add_local(r->staged, name, suif_unqualified(pyg_symbol_type(variable)));
    pyg_set_position(local, zot_position(variable));
    sty_map targets = {0};
    sty_map_put(&targets, variable, local);
    zot_redirect(pyg_procedure_body(r->staged), &targets);
    sty_map_release(&targets);
    return local;
}

static void copy_procedure(bi_writer *w)
{
    bi_request *r = &w->request;
    r->staged = zot_clone(r->original, NULL);
    zot_insert_before(r->original, r->staged);
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(r->staged))
        zot_discard(annote);
    zot_objects types = {0};
    for (size_t i = 0; i < pyg_procedure_parameters_count(r->original); i++) {
        zot_object *parameter = pyg_procedure_parameters_at(r->original, i);
        if (parameter != r->parameter) {
            STY_PUSH(&types, suif_unqualified(pyg_symbol_type(parameter)));
            continue;
        }
        zot_object *copy = pyg_procedure_parameters_at(r->staged, i);
        r->given = substitute(r, copy, pyg_sto_name(copy));
        zot_remove(r->staged, (unsigned)zot_find_field(r->staged, "parameters"), i);
        zot_discard(copy);
    }
    zot_object *result = suif_type_result(pyg_symbol_type(pyg_definition_symbol(r->original)));
    zot_object *symbol = suif_add_declaration(
        w->file_set, bi_fresh_name(w, "", bi_procedure_name(r->original), "_specialized"),
        suif_procedure_of(w->file_set, result, types.items, types.count, false));
    pyg_definition_set_symbol(r->staged, symbol);
    pyg_procedure_symbol_set_definition(symbol, r->staged);
    STY_RELEASE(&types);
}

/* The parameter itself cannot stay static, so a dynamic variable starts from its value. */
static void keep_first_value(bi_writer *w)
{
    bi_request *r = &w->request;
    const char *name = pyg_sto_name(r->given);
    sty_warning(suif_run_therapist(w->run), zot_position(r->parameter),
                "only the first value of '%s' is static; --explain tells why", name);
    zot_object *start = suif_make_assign(substitute(r, r->given, name), suif_make_read(r->given));
    pyg_sto_set_name(r->given, bi_fresh_name(w, "first_", name, ""));
    zot_insert_before(pyg_statement_list_statements(pyg_procedure_body(r->staged)), start);
    sty_map_clear(&w->statics);
    sty_map_clear(&w->times);
    sty_map_enter(&w->statics, r->given, NULL);
}

void bi_take_request(bi_writer *w, const char *option)
{
    bi_request *r = &w->request;
    const char *dot = strchr(option, '.');
    w->has_failed = true;
    if (!dot) {
        sty_error(suif_run_therapist(w->run), STY_NOWHERE,
                  "buildit.static must be FUNCTION.PARAMETER, not '%s'", option);
        return;
    }
    r->original = find_procedure(
        w, sty_intern_bytes(zot_lexicon(w->context), option, (size_t)(dot - option)));
    if (!r->original || !find_parameter(w, dot + 1))
        return;
    w->has_failed = false;
    copy_procedure(w);
    r->value_name = bi_fresh_name(w, "given_", dot + 1, "");
    if (suif_is_pointer_type(suif_bare_type(pyg_symbol_type(r->given))))
        r->text_name = bi_fresh_name(w, bi_procedure_name(r->staged), "_", dot + 1);
    bi_simplify(w, r->staged, true);
    bi_bind(w);
    if (!bi_is_static(w, r->given))
        keep_first_value(w);
}

bool bi_can_dispatch(bi_writer *w)
{
    const bi_request *r = &w->request;
    if (!r->escape)
        return true;
    sty_therapist *doc = suif_run_therapist(w->run);
    const char *name = pyg_sto_name(r->parameter);
    if (suif_qualifiers(suif_type_element(pyg_symbol_type(r->parameter))) & SUIF_CONST)
        sty_warning(
            doc, zot_position(r->escape),
            "'%s' will not call '%s': a pointer into '%s' is kept here, and would lead to a copy",
            bi_procedure_name(r->original), bi_procedure_name(r->staged), name);
    else
        w->has_failed |= !sty_error(
            doc, zot_position(r->escape),
            "'%s' cannot be static: it is not const, and may be written through here", name);
    return false;
}
