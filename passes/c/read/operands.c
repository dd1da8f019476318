/* Fitting a snippet into the place of an operand. Most places need the type that was there; those
 * that only test, measure or drop their operand take it as it is. */
#include "expressions.h"
#include "snippet.h"

static bool is_last_value(const zot_object *statement)
{
    const zot_object *block = zot_owner(statement) ? zot_owner(zot_owner(statement)) : NULL;
    if (!block || !suif_c_is_statement_expression(zot_owner(block)))
        return false;
    do
        statement = zot_next(statement);
    while (suif_is_eval(statement) && !suif_eval_instructions(statement));
    return !statement;
}

static bool is_dropped(const zot_object *old)
{
    const zot_object *owner = zot_owner(old);
    return suif_is_eval(owner)      ? !is_last_value(owner)
           : suif_c_is_for(owner)   ? suif_c_for_step(owner) == old
           : suif_c_is_comma(owner) ? suif_c_comma_left(owner) == old
                                    : pyg_is_instruction_list(owner);
}

static bool is_tested(const zot_object *old)
{
    const zot_object *owner = zot_owner(old);
    return suif_is_short_circuit(owner) || suif_is_logical_not(owner) ||
           strcmp(zot_field_at(owner, zot_owner_field(old))->name, "condition") == 0;
}

static bool is_written(const zot_object *old)
{
    return strcmp(zot_field_at(zot_owner(old), zot_owner_field(old))->name, "target") == 0 ||
           (suif_c_is_asm_operand(zot_owner(old)) &&
            zot_owner_field(zot_owner(old)) == SUIF_C_ASM_OUTPUTS_FIELD);
}

/* Whether the storage of the operand is changed or has its address taken. */
static bool needs_storage(const zot_object *old)
{
    while (suif_c_is_member(zot_owner(old)) && !suif_c_member_is_arrow(zot_owner(old)))
        old = zot_owner(old);
    return is_written(old) || suif_c_is_address_of(zot_owner(old));
}

static zot_object *fit_storage(cr_reader *r, zot_object *fresh, const zot_object *old)
{
    bool is_function = cr_is(old, CR_IS_FUNCTION);
    fresh = cr_undecayed(r, fresh);
    if (!suif_same_type(suif_bare_type(cr_type_of(fresh)), suif_bare_type(cr_type_of(old))))
        return cr_error(r, STY_NOWHERE, "this place needs an lvalue of type '%s', not '%s'",
                        cr_describe(r, cr_type_of(old)), cr_describe(r, cr_type_of(fresh)));
    if (is_written(old))
        return cr_check_target(r, fresh, "=", STY_NOWHERE) ? fresh : NULL;
    if (!is_function && (!cr_is_lvalue(fresh) || cr_is_bit_field(fresh)))
        return cr_error(r, STY_NOWHERE, "this place needs an lvalue that has an address");
    return cr_check_addressable(r, fresh, STY_NOWHERE) ? fresh : NULL;
}

static zot_object *fit_value(cr_reader *r, zot_object *fresh, const zot_object *old)
{
    const zot_object *owner = zot_owner(old);
    zot_object *type = cr_type_of(old);
    if (cr_is(old, CR_IS_VOID))
        return cr_convert(r, cr_decay(r, fresh), type);
    if (cr_is(old, CR_IS_ARRAY | CR_IS_FUNCTION))
        return fit_storage(r, fresh, old);
    if (suif_is_convert(owner) && cr_is(owner, CR_IS_SCALAR))
        type = cr_type_of(owner);
    if (suif_is_call(owner) && suif_call_callee(owner) == old &&
        !suif_c_compatible(suif_bare_type(cr_type_of(fresh)), suif_bare_type(type)))
        return cr_error(r, STY_NOWHERE, "this call is of '%s', not '%s'; replace the whole call",
                        cr_describe(r, type), cr_describe(r, cr_type_of(fresh)));
    return cr_convert_for(r, fresh, type, "a replacement", STY_NOWHERE);
}

/* What the whole expression belongs to. */
static const zot_object *holder_of(const zot_object *operand)
{
    while (pyg_is_instruction(operand) || pyg_is_value_block(operand))
        operand = zot_owner(operand);
    return operand;
}

static zot_object *deliver(cr_reader *r, zot_object *fresh, const zot_object *old)
{
    zot_object *copy = cr_made(r, suif_new_copy(r->context, cr_type_of(old), fresh));
    for (size_t i = 0; i < pyg_instruction_destinations_count(old); i++)
        pyg_instruction_append_destinations(copy, pyg_instruction_destinations_at(old, i));
    return copy;
}

zot_object *cr_fit_operand(cr_reader *r, zot_object *fresh, const zot_object *old)
{
    if (!pyg_is_instruction(old) || !cr_type_of(old))
        return cr_error(r, STY_NOWHERE, "this %s is no operand", zot_class_of(old)->name);
    const zot_object *holder = holder_of(old);
    if (pyg_is_sto(holder))
        return cr_error(r, STY_NOWHERE, "an expression within a type cannot be replaced");
    if (pyg_instruction_destinations_count(old) > 0)
        return (fresh = fit_value(r, fresh, old)) ? deliver(r, fresh, old) : NULL;
    if (suif_c_is_expression_query(zot_owner(old)))
        return cr_undecayed(r, fresh);
    if (is_dropped(old))
        return cr_decay(r, fresh);
    fresh = needs_storage(old) ? fit_storage(r, fresh, old)
            : is_tested(old)   ? cr_condition(r, fresh, STY_NOWHERE)
                               : fit_value(r, fresh, old);
    bool is_static = pyg_is_variable_definition(holder) || suif_c_is_case(holder);
    if (fresh && is_static && cr_is_static_value(r, old) && !cr_is_static_value(r, fresh))
        return cr_error(r, STY_NOWHERE, "this place needs a constant");
    return fresh;
}
