/* The option `static`. The function gets a copy without the parameters, FUNCTION_specialized. The
 * original stays whole, and hands over to the copy when it is called with the given values. */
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

const bi_given *bi_given_for(const bi_writer *w, const zot_object *variable)
{
    for (size_t i = 0; i < w->request.givens.count; i++) {
        const bi_given *given = &w->request.givens.items[i];
        if (given->parameter == variable || given->variable == variable)
            return given;
    }
    return NULL;
}

static bool add_parameter(bi_writer *w, const char *name)
{
    sty_therapist *doc = suif_run_therapist(w->run);
    bi_request *r = &w->request;
    sty_position at = zot_position(r->original);
    const char *function = bi_procedure_name(r->original);
    sty_guess guess = {.wanted = name};
    bi_given given = {0};
    for (size_t i = 0; i < pyg_procedure_parameters_count(r->original); i++) {
        zot_object *parameter = pyg_procedure_parameters_at(r->original, i);
        sty_guess_consider(&guess, pyg_sto_name(parameter));
        if (strcmp(pyg_sto_name(parameter), name) == 0)
            given = (bi_given){.parameter = parameter, .index = i};
        STY_NEED(doc, !suif_type_is_variably_modified(pyg_symbol_type(parameter)), at,
                 "'%s' cannot be staged: a parameter has a variable-length type", function);
    }
    STY_NEED(doc, given.parameter, at, "'%s' has no parameter '%s'%s", function, name,
             sty_guess_hint(&guess));
    STY_NEED(doc, !bi_given_for(w, given.parameter), STY_NOWHERE, "buildit.static names '%s' twice",
             name);
    const zot_object *type = suif_bare_type(pyg_symbol_type(pyg_definition_symbol(r->original)));
    STY_NEED(doc, !suif_basic_procedure_type_has_varargs(type), at,
             "'%s' cannot be staged: it takes a variable number of arguments", function);
    type = pyg_symbol_type(given.parameter);
    at = zot_position(given.parameter);
    STY_NEED(doc, !(suif_qualifiers(type) & SUIF_VOLATILE), at,
             "'%s' cannot be static: it is volatile", name);
    STY_NEED(doc, bi_static_type(w, type), at,
             "'%s' cannot be static: it is neither a number nor a string", name);
    if (suif_is_pointer_type(suif_bare_type(type))) {
        STY_NEED(doc, !r->text, at, "'%s' cannot be static: only one string can be", name);
        r->text = given.parameter;
    }
    given.value_name = bi_fresh_name(w, "given_", name, "");
    STY_PUSH(&r->givens, given);
    return true;
}

/* FUNCTION.PARAMETER, or after the first just PARAMETER. */
static bool add_item(bi_writer *w, const char *item, const char *option)
{
    sty_therapist *doc = suif_run_therapist(w->run);
    bi_request *r = &w->request;
    const char *dot = strchr(item, '.');
    STY_NEED(doc, dot || (r->original && *item), STY_NOWHERE,
             "buildit.static must be FUNCTION.PARAMETER or a list of them, not '%s'", option);
    if (!dot)
        return add_parameter(w, item);
    zot_object *procedure =
        find_procedure(w, sty_intern_bytes(zot_lexicon(w->context), item, (size_t)(dot - item)));
    if (!procedure)
        return false;
    STY_NEED(doc, !r->original || r->original == procedure, STY_NOWHERE,
             "buildit.static names both '%s' and '%s', but one function is staged at a time",
             bi_procedure_name(r->original), bi_procedure_name(procedure));
    r->original = procedure;
    return add_parameter(w, dot + 1);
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
        if (!bi_given_for(w, parameter)) {
            STY_PUSH(&types, suif_unqualified(pyg_symbol_type(parameter)));
            continue;
        }
        zot_object *copy = pyg_procedure_parameters_at(r->staged, types.count);
        r->givens.items[bi_given_for(w, parameter) - r->givens.items].variable =
            substitute(r, copy, pyg_sto_name(copy));
        zot_remove(r->staged, (unsigned)zot_find_field(r->staged, "parameters"), types.count);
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
static void keep_first_value(bi_writer *w, const bi_given *given)
{
    bi_request *r = &w->request;
    zot_object *first = given->variable;
    const char *name = pyg_sto_name(first);
    sty_warning(suif_run_therapist(w->run), zot_position(given->parameter),
                "only the first value of '%s' is static; --explain tells why", name);
    zot_object *start = suif_make_assign(substitute(r, first, name), suif_make_read(first));
    pyg_sto_set_name(first, bi_fresh_name(w, "first_", name, ""));
    zot_insert_before(pyg_statement_list_statements(pyg_procedure_body(r->staged)), start);
    sty_map_clear(&w->times);
    sty_map_enter(&w->statics, first, NULL);
}

static void bind(bi_writer *w)
{
    const bi_request *r = &w->request;
    bi_bind(w);
    bool has_static = false;
    for (size_t i = 0; i < r->givens.count; i++)
        has_static |= bi_is_static(w, r->givens.items[i].variable);
    if (!has_static)
        sty_map_clear(&w->statics);
    for (size_t i = 0; i < r->givens.count; i++)
        if (!bi_is_static(w, r->givens.items[i].variable))
            keep_first_value(w, &r->givens.items[i]);
}

void bi_take_request(bi_writer *w, const char *option)
{
    bi_request *r = &w->request;
    for (const char *item = option; item;) {
        size_t size = strcspn(item, ",");
        if (!add_item(w, sty_intern_bytes(zot_lexicon(w->context), item, size), option)) {
            w->has_failed = true;
            return;
        }
        item = item[size] ? item + size + 1 : NULL;
    }
    copy_procedure(w);
    if (r->text)
        r->text_name = bi_fresh_name(w, bi_procedure_name(r->staged), "_", pyg_sto_name(r->text));
    bi_simplify(w, r->staged, true);
    bind(w);
}

bool bi_can_dispatch(bi_writer *w)
{
    const bi_request *r = &w->request;
    if (!r->escape)
        return true;
    sty_therapist *doc = suif_run_therapist(w->run);
    const char *name = pyg_sto_name(r->text);
    if (suif_qualifiers(suif_type_element(pyg_symbol_type(r->text))) & SUIF_CONST)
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
