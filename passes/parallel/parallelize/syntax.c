/* The assignments of Standard SUIF, and the list of dialects that have their own. */
#include "syntax.h"

#include <suif/types.h>

static const par_dialect *const dialects[] = {&par_c, &par_fortran};

zot_object *par_variable_read_by(const zot_object *instruction)
{
    return instruction && zot_id(instruction) == SUIF_LOAD_VARIABLE
               ? suif_load_variable_symbol(instruction)
               : NULL;
}

bool par_match_assignment(zot_object *code, par_assignment *found)
{
    *found = (par_assignment){.code = code};
    if (!pyg_is_instruction(code) || pyg_instruction_destinations_count(code) > 1)
        return false;
    if (pyg_instruction_destinations_count(code) == 1) {
        found->variable = pyg_instruction_destinations_at(code, 0);
        found->value = zot_id(code) == SUIF_COPY ? suif_copy_operand(code) : code;
        found->type = suif_bare_type(pyg_instruction_type(code));
        return true;
    }
    if (zot_id(code) == SUIF_STORE) {
        found->address = suif_store_address(code);
        found->value = suif_store_value(code);
        found->type = suif_bare_type(pyg_instruction_type(found->value));
        return true;
    }
    for (size_t i = 0; i < STY_COUNT(dialects); i++)
        if (dialects[i]->match_assignment(code, found))
            return true;
    return false;
}

zot_object *par_match_element(zot_object *lvalue, zot_object **subscript)
{
    zot_object *whole = NULL;
    for (size_t i = 0; !whole && i < STY_COUNT(dialects); i++)
        whole = dialects[i]->match_element(lvalue, subscript);
    return whole;
}

zot_object *par_match_member(const zot_object *lvalue, const zot_object **field)
{
    zot_object *whole = NULL;
    for (size_t i = 0; !whole && i < STY_COUNT(dialects); i++)
        if (dialects[i]->match_member)
            whole = dialects[i]->match_member(lvalue, field);
    return whole;
}

par_operator par_match_extreme(const zot_object *call)
{
    par_operator found = SUIF_OMP_CLAUSE_OPERATOR_NONE;
    for (size_t i = 0; !found && i < STY_COUNT(dialects); i++)
        if (dialects[i]->match_extreme)
            found = dialects[i]->match_extreme(call);
    return found;
}

par_operator par_match_fold(const zot_object *value, const zot_object **operands)
{
    par_operator found = SUIF_OMP_CLAUSE_OPERATOR_NONE;
    for (size_t i = 0; !found && i < STY_COUNT(dialects); i++)
        if (dialects[i]->match_fold)
            found = dialects[i]->match_fold(value, operands);
    return found;
}

bool par_is_canonical(const zot_object *loop, const suif_counter *counter)
{
    if (counter->comparison == SUIF_FOR_COMPARISON_NOT_EQUAL)
        return false;
    for (size_t i = 0; i < STY_COUNT(dialects); i++)
        if (dialects[i]->is_canonical && dialects[i]->is_canonical(loop, counter))
            return true;
    return suif_is_for(loop);
}

void par_take_start(zot_object *loop, zot_object **start, zot_object **symbols)
{
    *start = *symbols = NULL;
    for (size_t i = 0; i < STY_COUNT(dialects); i++)
        if (dialects[i]->take_start && dialects[i]->take_start(loop, start, symbols))
            return;
}

const zot_object *par_declared_array(const zot_object *parameter)
{
    const zot_object *type = NULL;
    for (size_t i = 0; !type && i < STY_COUNT(dialects); i++)
        if (dialects[i]->declared_array)
            type = dialects[i]->declared_array(parameter);
    return type;
}
