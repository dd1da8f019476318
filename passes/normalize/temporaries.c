/* New variables, and the instructions that give them values. */
#include "editor.h"

#include <pyg/program.h>
#include <pyg/scope.h>
#include <suif/build.h>
#include <suif/types.h>

/* An argument is converted to a type of the prototype, whose bounds mean nothing outside it. */
static zot_object *without_variable_type(zot_object *value)
{
    while (zot_id(value) == SUIF_CONVERT && suif_convert_is_implicit(value) &&
           !pyg_instruction_destinations_count(value) &&
           suif_type_is_variably_modified(pyg_instruction_type(value))) {
        zot_object *conversion = value;
        value = zot_detach(suif_unary_operand(conversion));
        normalize_move_annotes(conversion, value, value);
        zot_discard(conversion);
    }
    return value;
}

zot_object *normalize_convert(zot_object *type, zot_object *value)
{
    value = without_variable_type(value);
    zot_object *converted = suif_make_convert(type, value);
    if (converted != value)
        suif_convert_set_is_implicit(converted, true);
    return converted;
}

/* A destination, unlike C's `=`, may have const members. */
static bool is_assignable(const zot_object *type)
{
    const zot_object *bare = suif_bare_type(type);
    if (suif_qualifiers(type) & SUIF_CONST)
        return false;
    if (suif_is_array_type(bare))
        return is_assignable(suif_array_type_element(bare));
    if (suif_is_group_type(bare))
        ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(bare)))
            if (!is_assignable(pyg_symbol_type(field)))
                return false;
    return true;
}

zot_object *normalize_assignment(const normalize_editor *editor, zot_object *variable,
                                 zot_object *value)
{
    sty_position where = zot_position(value);
    zot_object *type = pyg_symbol_type(variable);
    if (type)
        value = normalize_convert(type, value);
    if (!editor->is_lowered && type && is_assignable(type) &&
        !suif_is_array_type(suif_bare_type(type))) {
        value = suif_c_new_assign(editor->context, suif_unqualified(type),
                                  suif_new_load_variable(editor->context, type, variable), value);
    } else {
        if (pyg_instruction_destinations_count(value) > 0)
            value = suif_new_copy(editor->context, pyg_instruction_type(value), value);
        pyg_instruction_append_destinations(value, variable);
    }
    pyg_set_position(value, where);
    return value;
}

/* An equality is turned round, since `!(setjmp(b) == 0)` is not a place where setjmp may stand. */
zot_object *normalize_negation(const normalize_editor *editor, zot_object *condition)
{
    static const struct {
        unsigned id;
        const zot_class *opposite;
    } opposites[] = {
        {SUIF_EQUAL, &suif_not_equal_class},    {SUIF_NOT_EQUAL, &suif_equal_class},
        {SUIF_LESS, &suif_greater_equal_class}, {SUIF_GREATER_EQUAL, &suif_less_class},
        {SUIF_GREATER, &suif_less_equal_class}, {SUIF_LESS_EQUAL, &suif_greater_class},
    };
    zot_object *truth = suif_c_type(editor->file_set, SUIF_TYPE_INT), *result = NULL;
    bool is_plain = !pyg_instruction_destinations_count(condition) && !pyg_azot_annotes(condition);
    if (is_plain && zot_id(condition) == SUIF_LOGICAL_NOT)
        result = zot_detach(suif_unary_operand(condition));
    for (size_t i = 0; is_plain && !result && i < STY_COUNT(opposites); i++) {
        if (zot_id(condition) != opposites[i].id ||
            !suif_type_is_integral(pyg_instruction_type(suif_binary_left(condition))))
            continue;
        result = zot_new(editor->context, opposites[i].opposite);
        pyg_set_position(result, zot_position(condition));
        pyg_instruction_set_type(result, truth);
        suif_binary_set_left(result, zot_detach(suif_binary_left(condition)));
        suif_binary_set_right(result, zot_detach(suif_binary_right(condition)));
    }
    if (!result)
        return suif_new_logical_not(editor->context, truth, condition);
    zot_discard(condition);
    return result;
}

zot_object *normalize_declaration(zot_object *variable, zot_object *value)
{
    zot_context *context = zot_context_of(variable);
    zot_object *type = pyg_symbol_type(variable), *specifier = type;
    while (suif_is_pointer_type(specifier) || suif_is_array_type(specifier))
        specifier = suif_type_element(specifier);
    zot_object *declaration = suif_c_new_declaration(context, specifier);
    zot_object *declarator = suif_c_new_declarator(context, variable);
    if (value) {
        pyg_set_position(declaration, zot_position(value));
        suif_c_declarator_set_initializer(
            declarator, suif_new_expression_value(context, type, normalize_convert(type, value)));
    }
    suif_c_declaration_append_declarators(declaration, declarator);
    return declaration;
}

static zot_object *table_for(normalize_place *place, const zot_object *type)
{
    const normalize_editor *editor = place->editor;
    const zot_object *owner = zot_owner(place->list);
    zot_object *outer = pyg_procedure_symbols(editor->procedure);
    if (editor->is_lowered && (pyg_is_global_table(zot_owner(type)) || zot_owner(type) == outer))
        return outer;
    if (pyg_is_procedure(owner) || (owner && zot_id(owner) == SUIF_SCOPE))
        return pyg_table_opened_by(owner);
    if (!place->table)
        place->table = pyg_new_table(editor->context);
    return place->table;
}

/* No jump may pass the declaration of a pointer to a variable array, so that is held as `void *`.
 * A `typeof` is dropped, as what it names may be out of sight. */
static zot_object *add_variable(normalize_place *place, const char *stem, zot_object *type)
{
    normalize_editor *editor = place->editor;
    type = suif_unqualified(type);
    while (suif_c_is_typeof_type(type))
        type = suif_unqualified(suif_named_type_base(type));
    if (suif_is_pointer_type(suif_bare_type(type)) && suif_type_is_variably_modified(type)) {
        zot_object *target = suif_c_type(editor->file_set, SUIF_TYPE_VOID);
        unsigned kept = suif_qualifiers(suif_type_element(type)) & (SUIF_CONST | SUIF_VOLATILE);
        type = suif_pointer_to(editor->file_set, suif_qualify(editor->file_set, target, kept));
    }
    zot_object *variable = pyg_new_variable(editor->context, type);
    pyg_sto_set_name(variable, normalize_name(editor, stem));
    return pyg_enter(table_for(place, type), variable);
}

zot_object *normalize_variable(normalize_place *place, const char *stem, zot_object *type)
{
    zot_object *variable = add_variable(place, stem, type);
    if (!place->editor->is_lowered)
        normalize_emit(place, normalize_declaration(variable, NULL));
    return variable;
}

zot_object *normalize_save(normalize_place *place, zot_object *value)
{
    zot_object *type = pyg_instruction_type(value);
    zot_object *variable = add_variable(place, "tmp", type);
    normalize_emit(place, place->editor->is_lowered
                              ? normalize_assignment(place->editor, variable, value)
                              : normalize_declaration(variable, value));
    return normalize_convert(type, suif_make_read(variable));
}
