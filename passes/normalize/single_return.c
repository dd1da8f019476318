/* single-return: a procedure is left only at its end.
 *
 *     if (a) return 1;           int result;
 *     return f();                if (a) { result = 1; goto end; }
 *                                result = f();
 *                                end: return result;
 */
#include "normalize.h"
#include "returns.h"

#include <passes/effects.h>
#include <pyg/scope.h>
#include <suif/build.h>
#include <suif/types.h>
#include <zot/walk.h>

typedef struct retention {
    const zot_object *table;
    sty_map kept;
} retention;

static void retain(void *data, zot_object *object)
{
    retention *state = data;
    bool is_new = false;
    if (zot_owner(object) == state->table)
        sty_map_enter(&state->kept, object, &is_new);
    if (is_new)
        ZOT_EACH (part, object, NULL)
            zot_each_reference(part, retain, state);
}

/* Makes the body's statements a block, with all its names but the parameters and the labels. Jumps
 * to the end then leave the scope of a variable array or a cleanup, rather than enter it. */
static void enclose_body(zot_object *procedure, zot_object *body)
{
    zot_object *outer = pyg_procedure_symbols(procedure);
    zot_object *inner = pyg_new_table(zot_context_of(procedure));
    retention state = {.table = outer};
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(outer))
        if (pyg_is_parameter(symbol) || pyg_is_label(symbol))
            retain(&state, symbol);
    ZOT_EACH_IN_LIST (type, pyg_table_types(outer))
        if (!sty_map_find(&state.kept, type))
            pyg_enter(inner, zot_detach(type));
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(outer))
        if (!sty_map_find(&state.kept, symbol))
            pyg_enter(inner, zot_detach(symbol));
    sty_map_release(&state.kept);
    zot_object *first = pyg_statement_list_statements(body);
    while (suif_c_is_local_labels(first))
        first = zot_next(first);
    normalize_enclose(body, first, inner);
}

static bool is_main(const zot_object *symbol)
{
    return pyg_is_external(symbol) && strcmp(pyg_sto_name(symbol), "main") == 0 &&
           suif_type_is_integral(suif_type_result(pyg_symbol_type(symbol)));
}

static void unify(normalize_editor *editor, bool may_reach_end)
{
    zot_object *procedure = editor->procedure, *symbol = pyg_definition_symbol(procedure);
    const zot_object *type = suif_bare_type(pyg_symbol_type(symbol));
    zot_object *body = normalize_as_statements(pyg_procedure_body(procedure));
    if (normalize_is_guarded(body, pyg_procedure_symbols(procedure)))
        enclose_body(procedure, body);
    normalize_place place = {editor, body, normalize_first_ordinary(body), NULL};
    zot_objects results = {0};
    for (size_t i = 0; i < pyg_procedure_type_results_count(type); i++)
        STY_PUSH(&results,
                 normalize_variable(&place, "result", pyg_procedure_type_results_at(type, i)));
    if (may_reach_end && is_main(symbol)) {
        zot_object *zero = suif_make_integer(pyg_symbol_type(results.items[0]), 0);
        normalize_emit(&place, normalize_assignment(editor, results.items[0], zero));
    }
    zot_object *label = normalize_redirect_returns(editor, body, &results, "end");
    place.anchor = NULL;
    if (label)
        normalize_emit(&place, suif_new_label_location(editor->context, NULL, label));
    zot_object *leave = suif_new_return(editor->context, NULL);
    for (size_t i = 0; i < results.count; i++)
        suif_return_append_values(leave, normalize_convert(pyg_procedure_type_results_at(type, i),
                                                           suif_make_read(results.items[i])));
    normalize_emit(&place, leave);
    STY_RELEASE(&results);
}

static const char *obstacle(const normalize_editor *editor, const zot_objects *returns)
{
    const zot_object *type = pyg_symbol_type(pyg_definition_symbol(editor->procedure));
    if (suif_find_directive(editor->outermost))
        return "it has an OpenMP or OpenACC directive";
    if (suif_type_result(type) && suif_type_has_variable_size(suif_type_result(type)))
        return "its result has a variable size";
    if (!normalize_can_redirect(returns))
        return "a return is not a statement of its own";
    return NULL;
}

static void visit(normalize_editor *editor)
{
    const zot_object *body = pyg_procedure_body(editor->procedure);
    zot_objects returns = {0};
    normalize_collect_returns(body, &returns);
    bool ends_in_return = returns.count > 0 && normalize_is_last(STY_LAST(&returns), body);
    if (returns.count > (ends_in_return || zot_id(body) != PYG_STATEMENT_LIST)) {
        const char *reason = obstacle(editor, &returns);
        if (!reason) {
            normalize_open(editor);
            unify(editor, !ends_in_return);
        } else if (returns.count > 1) {
            suif_skip(editor->run, editor->procedure, "'%s' keeps its returns: %s",
                      pyg_sto_name(pyg_definition_symbol(editor->procedure)), reason);
        }
    }
    STY_RELEASE(&returns);
}

static bool unify_returns(suif_run *run, zot_object *procedure)
{
    normalize_editor editor = normalize_editor_of(run, procedure);
    zot_objects procedures = {0};
    zot_collect(procedure, &pyg_procedure_class, ZOT_UPWARD, &procedures);
    for (size_t i = 0; i < procedures.count; i++) {
        editor.procedure = procedures.items[i];
        visit(&editor);
    }
    STY_RELEASE(&procedures);
    return normalize_close(&editor);
}

const suif_pass normalize_single_return_pass = {
    .name = "single-return",
    .help = "Leaves each procedure with at most one return, at its end.",
    .needs = "no_fortran no_phi",
    .preserves = NORMALIZE_PRESERVED " single_call single_assignment",
    .generates = "single_return",
    .procedure = unify_returns,
};
