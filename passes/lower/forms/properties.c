/* The properties that say which forms occur. They overlook what no conversion can change. */
#include "forms.h"

/* Whether the object is there to be run, and no object of an unknown class holds it. What stands
 * in a type, a symbol, an annotation or a static initializer, or among a file's definitions, is not
 * run. */
static bool is_open_code(const zot_object *object)
{
    for (; object && !pyg_is_procedure(object); object = zot_owner(object))
        if (!zot_id(object) || pyg_is_sto(object) || pyg_is_annote(object) ||
            pyg_is_definition_block(object))
            return false;
    return object;
}

static bool is_cfg(const suif_property *property, const zot_object *object)
{
    (void)property;
    return pyg_is_cfg(object) && is_open_code(zot_owner(object));
}

static bool is_instruction_list(const suif_property *property, const zot_object *object)
{
    (void)property;
    return pyg_is_instruction_list(object) && is_open_code(zot_owner(object));
}

static bool is_body_outside_cfg(const suif_property *property, const zot_object *object)
{
    (void)property;
    return pyg_is_procedure(object) && !pyg_is_cfg(pyg_procedure_body(object));
}

/* Only a list of statements can hold a fixed one, and then its instructions need `eval`s. */
static bool is_needless_list(const suif_property *property, const zot_object *object)
{
    (void)property;
    return zot_id(object) == PYG_STATEMENT_LIST && !fm_is_flat_list(object) && is_open_code(object);
}

static bool is_kept_whole(const zot_object *instruction)
{
    const zot_object *root = instruction;
    for (; pyg_is_instruction(zot_owner(root)); root = zot_owner(root))
        if (fm_hides_operands(zot_owner(root)))
            return true;
    const zot_object *holder = zot_owner(root);
    return suif_c_is_asm_operand(holder) || pyg_is_value_block(holder) ||
           suif_c_is_static_assert(holder) ||
           (zot_id(holder) == SUIF_EVAL && fm_is_fixed(holder)) || fm_is_indivisible(root) ||
           !is_open_code(holder);
}

static bool is_tree(const suif_property *property, const zot_object *object)
{
    (void)property;
    if (!pyg_is_instruction(object) || fm_is_leaf(object))
        return false;
    bool is_inner = pyg_is_instruction(zot_owner(object)) && !fm_is_bound_operand(object);
    return (fm_short_circuits(object) || is_inner) && !is_kept_whole(object);
}

static const suif_property properties[] = {
    {.name = "no_cfg",
     .help = "No code is in the form of a control flow graph.",
     .is_broken_by = is_cfg},
    {.name = "no_statements",
     .help = "No code is in the form of statements, but for those that have no other form.",
     .is_broken_by = is_needless_list},
    {.name = "no_instruction_lists",
     .help = "No code is in the form of a list of instructions.",
     .is_broken_by = is_instruction_list},
    {.name = "all_cfg",
     .help = "The body of every procedure is a control flow graph.",
     .is_broken_by = is_body_outside_cfg},
    {.name = "no_expression_trees",
     .help = "In code, an instruction's operands are variables, constants and addresses of "
             "symbols, and none short-circuits.",
     .is_broken_by = is_tree},
};

bool fm_register_properties(suif_session *session)
{
    for (size_t i = 0; i < STY_COUNT(properties); i++)
        if (!suif_add_property(session, &properties[i]))
            return false;
    return true;
}
