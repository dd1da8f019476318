/* One look at a definition before it is changed: whether it needs lowering, and allows it. */
#include "lowering.h"

#include <pyg/origin.h>

static bool is_cast_to_union(const zot_object *cast)
{
    return lc_union_member(suif_bare_type(lc_type(cast)), lc_type(suif_unary_operand(cast)));
}

static bool is_lowered_away(const zot_object *object)
{
    const zot_class *cls = zot_class_of(object);
    while (cls && cls->dialect != suif_c_declaration_class.dialect)
        cls = cls->parent;
    if (!cls)
        return zot_id(object) == SUIF_CONVERT && is_cast_to_union(object);
    if (!pyg_is_szot(object))
        return false;
    switch (cls->id) {
    case SUIF_C_ASM:
    case SUIF_C_ASM_OPERAND:
    case SUIF_C_WORD:
    case SUIF_C_TYPE_ARGUMENT: return false;
    case SUIF_C_DECLARATION: return !suif_c_declaration_declarators(object);
    case SUIF_C_DECLARATOR: return !lc_is_lasting_declarator(object);
    case SUIF_C_BUILTIN: return lc_is_lowered_builtin(object);
    default: return true;
    }
}

/* Types, symbols, annotations and a file's declarations only say how something was written. */
bool lc_breaks_no_c(const zot_object *object)
{
    if (!is_lowered_away(object))
        return false;
    while (object && !pyg_is_cfo(object) && !pyg_is_definition(object)) {
        if (pyg_is_sto(object) || pyg_is_annote(object) || pyg_is_definition_block(object))
            return false;
        object = zot_owner(object);
    }
    return true;
}

static bool is_variable_array(const zot_object *type)
{
    return suif_array_type_count(type) < 0 && suif_array_type_count_expression(type);
}

static bool is_variable_group(const zot_object *type)
{
    return suif_is_group_type(suif_bare_type(type)) && suif_type_has_variable_size(type);
}

/* A group of variable size can be named, or assigned by a statement, but fits in no temporary. */
static bool is_variable_value(const zot_object *e)
{
    const zot_object *owner = zot_owner(e);
    if (!is_variable_group(lc_type(e)))
        return false;
    if (zot_id(e) == SUIF_C_ASSIGN)
        return !suif_is_eval(owner);
    return !lc_is_lvalue(e) ||
           !(suif_c_is_member(owner) || suif_c_is_address_of(owner) || suif_c_is_assign(owner) ||
             suif_c_is_expression_query(owner) || suif_c_is_typeof_type(owner));
}

static const zot_object *find_obstacle(const zot_object *root)
{
    ZOT_EACH (object, root, NULL)
        if (pyg_is_instruction(object) ? is_variable_value(object)
            : pyg_is_parameter(object) ? is_variable_group(pyg_symbol_type(object))
                                       : suif_is_group_type(object) && is_variable_group(object) &&
                                             lc_has_loose_bit_field(object))
            return object;
    return NULL;
}

static bool depends_on_variable_size(const zot_object *root)
{
    ZOT_EACH (instruction, root, &pyg_instruction_class)
        if (suif_type_is_variably_modified(suif_is_type_query(instruction)
                                               ? suif_type_query_subject(instruction)
                                               : lc_type(instruction)))
            return true;
    return false;
}

/* As in `f(int i, int a[i++])`. */
static bool has_bound_with_effects(const zot_object *procedure)
{
    for (size_t i = 0; i < pyg_procedure_parameters_count(procedure); i++) {
        const zot_object *parameter = pyg_procedure_parameters_at(procedure, i);
        const zot_object *type =
            suif_c_is_parameter(parameter) && suif_c_parameter_written(parameter)
                ? suif_c_parameter_written(parameter)
                : pyg_symbol_type(parameter);
        for (; (type = suif_bare_type(type)); type = suif_type_element(type))
            if (suif_is_array_type(type) && is_variable_array(type) &&
                !lc_is_pure_as_written(suif_array_type_count_expression(type)))
                return true;
    }
    return false;
}

lc_survey lc_survey_of(const zot_object *root)
{
    lc_survey survey = {0};
    ZOT_EACH (object, root, NULL) {
        survey.has_variable_arrays |=
            zot_id(object) == SUIF_ARRAY_TYPE && is_variable_array(object);
        survey.has_c = survey.has_c || lc_breaks_no_c(object);
    }
    if (!survey.has_c && survey.has_variable_arrays && pyg_is_procedure(root) &&
        pyg_comes_from_c(root))
        survey.has_c =
            depends_on_variable_size(pyg_procedure_body(root)) || has_bound_with_effects(root);
    if (survey.has_variable_arrays)
        survey.obstacle = find_obstacle(root);
    return survey;
}

bool lc_is_pure_as_written(const zot_object *expression)
{
    ZOT_EACH (part, expression, &pyg_instruction_class)
        if (!zot_class_has_property(zot_class_of(part), "no_side_effects") ||
            (suif_qualifiers(lc_type(part)) & (SUIF_VOLATILE | SUIF_ATOMIC)))
            return false;
    return true;
}
