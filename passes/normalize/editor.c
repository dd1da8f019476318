/* The state of a procedure that is being edited, its form, and the places where statements go. */
#include "editor.h"

#include <passes/effects.h>
#include <passes/forms.h>
#include <pyg/program.h>
#include <pyg/scope.h>
#include <sty/ion.h>
#include <suif/build.h>
#include <suif/shapes.h>
#include <suif/types.h>
#include <zot/clone.h>
#include <zot/walk.h>

normalize_editor normalize_editor_of(suif_run *run, zot_object *procedure)
{
    return (normalize_editor){.run = run,
                              .file_set = suif_run_file_set(run),
                              .context = suif_run_context(run),
                              .outermost = procedure,
                              .procedure = procedure,
                              .form = zot_id(pyg_procedure_body(procedure))};
}

static bool is_unlowered(const zot_object *object)
{
    switch (zot_id(object)) {
    case SUIF_C_DECLARATOR: return suif_c_declarator_initializer(object);
    case SUIF_C_DECLARATION:
    case SUIF_C_ASM:
    case SUIF_C_ASM_OPERAND:
    case SUIF_C_BUILTIN:
    case SUIF_C_TYPE_ARGUMENT: return false;
    default: return zot_class_of(object)->dialect == suif_c_assign_class.dialect;
    }
}

bool normalize_is_lowered(const zot_object *code)
{
    for (const zot_object *part = code; part;) {
        bool is_code = pyg_is_szot(part) && !pyg_is_variable_definition(part);
        if (is_code && is_unlowered(part))
            return false;
        part = (is_code ? zot_walk_next : zot_walk_skip)(code, NULL, part);
    }
    return true;
}

static void note_name(void *data, zot_object *object)
{
    normalize_editor *editor = data;
    if (pyg_is_sto(object) && !suif_is_field(object) && *pyg_sto_name(object))
        sty_map_enter(&editor->names, pyg_sto_name(object), NULL);
}

/* A variable whose name stands in an attribute or in assembly counts as exposed too. */
static void survey(normalize_editor *editor, zot_object *part)
{
    if (suif_is_load_variable(part)) {
        const zot_object *user = zot_owner(part);
        note_name(editor, suif_load_variable_symbol(part));
        if (suif_c_is_address_of(user) || suif_c_is_association(user) || suif_c_is_builtin(user) ||
            suif_c_is_asm_operand(user))
            sty_map_enter(&editor->exposed, suif_load_variable_symbol(part), NULL);
    } else if (suif_is_load_address(part)) {
        note_name(editor, suif_load_address_symbol(part));
        sty_map_enter(&editor->exposed, suif_load_address_symbol(part), NULL);
    } else {
        note_name(editor, part);
        editor->has_nested |= pyg_is_procedure(part) && part != editor->outermost;
    }
}

void normalize_open(normalize_editor *editor)
{
    if (editor->is_open)
        return;
    editor->is_open = true;
    editor->is_lowered = normalize_is_lowered(editor->outermost);
    ZOT_EACH (part, editor->outermost, NULL)
        survey(editor, part);
}

static void make_one_node(zot_object *procedure)
{
    zot_context *context = zot_context_of(procedure);
    zot_object *body = pyg_procedure_body(procedure), *graph = pyg_new_cfg(context);
    zot_replace(body, graph);
    zot_object *node = suif_new_jump_cfgn(context, body);
    pyg_cfg_append_nodes(graph, node);
    pyg_cfg_set_start(graph, node);
    pyg_cfg_set_exit(graph, node);
}

bool normalize_close(normalize_editor *editor)
{
    sty_map_release(&editor->names);
    sty_map_release(&editor->exposed);
    if (!editor->is_open || editor->form == PYG_STATEMENT_LIST)
        return true;
    zot_object *procedure = editor->outermost;
    if (!normalize_is_lowered(procedure)) {
        if (editor->form == PYG_CFG && !pyg_is_cfg(pyg_procedure_body(procedure)))
            make_one_node(procedure);
        return true;
    }
    if (editor->form == PYG_CFG)
        return suif_to_cfg(editor->run, procedure);
    return editor->form != PYG_INSTRUCTION_LIST || suif_to_instructions(editor->run, procedure);
}

bool normalize_is_private(const normalize_editor *editor, const zot_object *variable)
{
    if (editor->has_nested || pyg_is_global_table(zot_owner(variable)))
        return false;
    if (!pyg_is_variable(variable))
        return true;
    const zot_object *type = pyg_symbol_type(variable), *bare = suif_bare_type(type);
    return !pyg_variable_definition(variable) && !sty_map_find(&editor->exposed, variable) &&
           suif_type_is_scalar(type) && !suif_is_complex_type(bare) &&
           !(suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC));
}

bool normalize_is_idle(const normalize_editor *editor, const zot_object *instruction)
{
    return pyg_instruction_type(instruction) && !pyg_azot_annotes(instruction) &&
           !(suif_effects(editor->file_set, instruction) & SUIF_SIDE_EFFECTS);
}

const char *normalize_name(normalize_editor *editor, const char *stem)
{
    const char *first = zot_intern_for(editor->outermost, stem), *name = first;
    sty_ion text = {0};
    for (bool is_new; sty_map_enter(&editor->names, name, &is_new), !is_new;) {
        text.size = 0;
        sty_put(&text, stem);
        sty_put_number(&text, (int64_t)++sty_map_find(&editor->names, first)->number);
        name = zot_intern_for(editor->outermost, sty_ion_text(&text));
    }
    sty_ion_release(&text);
    return name;
}

zot_object *normalize_label(normalize_editor *editor, const char *stem)
{
    zot_object *label = pyg_new_label(editor->context, NULL);
    pyg_sto_set_name(label, normalize_name(editor, stem));
    return pyg_enter(pyg_procedure_symbols(editor->procedure), label);
}

zot_object *normalize_list_of(zot_context *context, zot_object *statement)
{
    zot_object *list = pyg_new_statement_list(context);
    if (statement)
        pyg_statement_list_append_statements(list, statement);
    return list;
}

static zot_object *statement_for(zot_object *instruction)
{
    zot_object *statement = suif_make_eval(instruction);
    pyg_set_position(statement, zot_position(instruction));
    return statement;
}

zot_object *normalize_as_statements(zot_object *cfo)
{
    if (zot_id(cfo) == PYG_STATEMENT_LIST)
        return cfo;
    zot_context *context = zot_context_of(cfo);
    zot_object *list = normalize_list_of(context, NULL);
    zot_replace(cfo, list);
    if (zot_id(cfo) != PYG_INSTRUCTION_LIST) {
        pyg_statement_list_append_statements(list,
                                             suif_new_scope(context, pyg_new_table(context), cfo));
        return list;
    }
    ZOT_EACH_IN_LIST (instruction, pyg_instruction_list_instructions(cfo))
        pyg_statement_list_append_statements(list, statement_for(zot_detach(instruction)));
    normalize_move_annotes(cfo, list, list);
    zot_discard(cfo);
    return list;
}

void normalize_enclose(zot_object *list, zot_object *first, zot_object *table)
{
    zot_context *context = zot_context_of(list);
    zot_object *inner = normalize_list_of(context, NULL);
    ZOT_EACH_IN_LIST (statement, first)
        pyg_statement_list_append_statements(inner, zot_detach(statement));
    pyg_statement_list_append_statements(list, suif_new_scope(context, table, inner));
}

zot_object *normalize_first_ordinary(const zot_object *body)
{
    zot_object *first = pyg_statement_list_statements(body);
    while (suif_c_is_local_labels(first) ||
           (suif_is_eval(first) && suif_is_mark(suif_eval_instructions(first))))
        first = zot_next(first);
    return first;
}

void normalize_finish(normalize_place *place)
{
    zot_object *list = place->list;
    if (!place->table)
        return;
    normalize_enclose(list, pyg_statement_list_statements(list), place->table);
    zot_object *inner = suif_scope_body(pyg_statement_list_statements(list));
    normalize_move_annotes(list, inner, inner);
    pyg_statement_list_set_is_braced(list, false);
    place->table = NULL;
}

zot_object *normalize_emit(normalize_place *place, zot_object *code)
{
    zot_object *statement = pyg_is_instruction(code) ? statement_for(code) : code;
    if (!place->anchor) {
        pyg_statement_list_append_statements(place->list, statement);
        return statement;
    }
    if (!pyg_szot_line(statement))
        pyg_set_position(statement, zot_position(place->anchor));
    zot_insert_before(place->anchor, statement);
    return statement;
}

bool normalize_is_above(const zot_object *annote)
{
    return suif_c_is_blank_line(annote) ||
           (pyg_is_comment(annote) &&
            pyg_comment_placement(annote) == PYG_COMMENT_PLACEMENT_BEFORE);
}

void normalize_move_annotes(zot_object *old, zot_object *first, zot_object *last)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(old)) {
        zot_object *heir = normalize_is_above(annote) ? first : last;
        if (heir != old)
            pyg_azot_append_annotes(heir, zot_detach(annote));
    }
}

bool normalize_is_guarded(const zot_object *list, const zot_object *table)
{
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table))
        if (pyg_is_variable(symbol) && !pyg_is_parameter(symbol) &&
            suif_type_is_variably_modified(pyg_symbol_type(symbol)))
            return true;
    ZOT_EACH_CHILD (statement, list) {
        if (!suif_c_is_declaration(statement))
            continue;
        ZOT_EACH_IN_LIST (declarator, suif_c_declaration_declarators(statement)) {
            const zot_object *subject = suif_c_declarator_subject(declarator);
            if (suif_has_attribute(statement, "cleanup") ||
                suif_has_attribute(declarator, "cleanup") ||
                (pyg_is_type(subject) && suif_type_is_variably_modified(subject)))
                return true;
        }
    }
    return false;
}

/* An array type is immutable while a table holds it, but one with a variable bound is not shared.
 */
void normalize_replace(zot_object *old, zot_object *fresh)
{
    zot_object *array = zot_owner(old);
    if (!suif_is_array_type(array)) {
        zot_replace(old, fresh);
        return;
    }
    zot_object *stand_in = zot_clone_shallow(array);
    zot_replace(array, stand_in);
    zot_replace(old, fresh);
    zot_replace(stand_in, array);
    zot_discard(stand_in);
}
