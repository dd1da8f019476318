/* A call becomes a block that holds a copy of the callee's body.
 *
 *     x = f(a + 1);      int tmp;
 *                        { int n = a + 1; ... tmp = n; goto f_end; ... }
 *                        f_end: x = tmp;
 */
#include "inline.h"
#include "operands.h"
#include "returns.h"

#include <pyg/program.h>
#include <pyg/scope.h>
#include <sty/ion.h>
#include <suif/build.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/clone.h>
#include <zot/walk.h>

static bool declares_statics(const zot_object *declaration)
{
    const zot_object *first = suif_c_declaration_declarators(declaration);
    const zot_object *subject = first ? suif_c_declarator_subject(first) : NULL;
    return pyg_is_variable(subject) && pyg_variable_definition(subject) &&
           !pyg_is_global_table(zot_owner(subject));
}

void normalize_share_statics(zot_object *callee)
{
    zot_object *block = pyg_procedure_definitions(callee);
    if (!block || !pyg_definition_block_items(block))
        return;
    zot_object *table = pyg_table_at(zot_owner(callee));
    zot_objects declarations = {0};
    zot_collect(callee, &suif_c_declaration_class, ZOT_DEPTH_FIRST, &declarations);
    for (size_t i = 0; i < declarations.count; i++) {
        if (!declares_statics(declarations.items[i]))
            continue;
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(declarations.items[i]))
            suif_c_declarator_set_is_definition(declarator, true);
        zot_insert_before(callee, zot_detach(declarations.items[i]));
    }
    STY_RELEASE(&declarations);
    ZOT_EACH_IN_LIST (definition, pyg_definition_block_items(block)) {
        zot_object *symbol = zot_detach(pyg_definition_symbol(definition));
        pyg_sto_set_name(symbol, pyg_fresh_name(table, pyg_sto_name(symbol)));
        pyg_enter(table, symbol);
        zot_insert_before(callee, zot_detach(definition));
    }
}

/* Labels go to the caller's table under new names, but for those that `__label__` confines. */
static void adopt_labels(normalize_editor *editor, zot_object *table, const zot_object *body)
{
    sty_map confined = {0};
    for (const zot_object *it = pyg_statement_list_statements(body); suif_c_is_local_labels(it);
         it = zot_next(it))
        for (size_t i = 0; i < suif_c_local_labels_labels_count(it); i++)
            sty_map_enter(&confined, suif_c_local_labels_labels_at(it, i), NULL);
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table)) {
        if (!pyg_is_label(symbol) || sty_map_find(&confined, symbol))
            continue;
        zot_detach(symbol);
        if (*pyg_sto_name(symbol))
            pyg_sto_set_name(symbol, normalize_name(editor, pyg_sto_name(symbol)));
        pyg_enter(pyg_procedure_symbols(editor->procedure), symbol);
    }
    sty_map_release(&confined);
}

/* Replaces the parameters of the copy by variables, which it appends. */
static void demote_parameters(const normalize_editor *editor, zot_object *copy, zot_objects *into)
{
    sty_map variables = {0};
    size_t count = pyg_procedure_parameters_count(copy);
    zot_objects parameters = {0};
    for (size_t i = 0; i < count; i++) {
        zot_object *parameter = pyg_procedure_parameters_at(copy, i);
        zot_object *variable = pyg_new_variable(editor->context, pyg_symbol_type(parameter));
        pyg_sto_set_name(variable, pyg_sto_name(parameter));
        pyg_set_position(variable, zot_position(parameter));
        pyg_variable_set_min_alignment(variable, pyg_variable_min_alignment(parameter));
        zot_replace(parameter, variable);
        sty_map_put(&variables, parameter, variable);
        STY_PUSH(&parameters, parameter);
        STY_PUSH(into, variable);
    }
    while (count)
        zot_remove(copy, PYG_PROCEDURE_PARAMETERS_FIELD, --count);
    zot_redirect(copy, &variables);
    while (parameters.count)
        zot_discard(STY_POP(&parameters));
    STY_RELEASE(&parameters);
    sty_map_release(&variables);
}

/* A bound may name a later parameter in an old-style definition, so arrays come last. */
static void pass_arguments(normalize_place *place, zot_object *call, const zot_objects *variables,
                           bool declares)
{
    zot_objects late = {0};
    for (size_t i = 0; i < variables->count; i++) {
        zot_object *variable = variables->items[i];
        zot_object *value = zot_detach(suif_call_arguments(call));
        zot_object *code = declares ? normalize_declaration(variable, value)
                                    : normalize_assignment(place->editor, variable, value);
        if (suif_type_is_variably_modified(pyg_symbol_type(variable)))
            STY_PUSH(&late, code);
        else
            normalize_emit(place, code);
    }
    for (size_t i = 0; i < late.count; i++)
        normalize_emit(place, late.items[i]);
    STY_RELEASE(&late);
}

static zot_object *redirect_returns(normalize_editor *editor, zot_object *body, const char *name,
                                    zot_object *variable)
{
    zot_objects results = {0};
    if (variable)
        STY_PUSH(&results, variable);
    sty_ion stem = {0};
    sty_print(&stem, "%s_end", name);
    zot_object *label = normalize_redirect_returns(editor, body, &results, sty_ion_text(&stem));
    sty_ion_release(&stem);
    STY_RELEASE(&results);
    return label;
}

void normalize_expand_call(normalize_place *place, zot_object *call, zot_object *variable,
                           const normalize_callee_facts *facts)
{
    normalize_editor *editor = place->editor;
    const zot_object *symbol = suif_named_callee(call);
    zot_object *copy = zot_clone(pyg_procedure_symbol_definition(symbol), NULL);
    zot_objects variables = {0};
    demote_parameters(editor, copy, &variables);
    zot_object *body = zot_detach(normalize_as_statements(pyg_procedure_body(copy)));
    zot_object *table = zot_detach(pyg_procedure_symbols(copy));
    zot_discard(copy);
    adopt_labels(editor, table, body);
    zot_object *label = redirect_returns(editor, body, pyg_sto_name(symbol), variable);

    normalize_place start = {editor, body, normalize_first_ordinary(body), NULL};
    pass_arguments(&start, call, &variables, !editor->is_lowered || !facts->is_lowered);
    STY_RELEASE(&variables);
    zot_object *block = suif_new_scope(editor->context, table, body);
    pyg_set_position(block, zot_position(call));
    normalize_move_annotes(call, block, block);
    zot_discard(call);
    normalize_emit(place, block);
    if (label)
        normalize_emit(place, suif_new_label_location(editor->context, NULL, label));
}
