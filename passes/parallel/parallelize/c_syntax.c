/* How C writes assignments, elements, `fmin` and `fmax`, and the loops that OpenMP accepts. */
#include "syntax.h"

#include <suif/c_classes.h>
#include <suif/types.h>

static const unsigned operations[] = {
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_ADD] = SUIF_ADD,
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_SUBTRACT] = SUIF_SUBTRACT,
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_MULTIPLY] = SUIF_MULTIPLY,
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_DIVIDE] = SUIF_DIVIDE,
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_REMAINDER] = SUIF_REMAINDER,
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_AND] = SUIF_BITWISE_AND,
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_OR] = SUIF_BITWISE_OR,
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_XOR] = SUIF_BITWISE_XOR,
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_LEFT_SHIFT] = SUIF_LEFT_SHIFT,
    [SUIF_C_COMPOUND_ASSIGN_OPERATOR_RIGHT_SHIFT] = SUIF_RIGHT_SHIFT,
};

static bool match_assignment(zot_object *code, par_assignment *found)
{
    zot_object *target = NULL;
    switch (zot_id(code)) {
    case SUIF_C_ASSIGN:
        target = suif_c_assign_target(code);
        found->value = suif_c_assign_value(code);
        break;
    case SUIF_C_COMPOUND_ASSIGN:
        target = suif_c_compound_assign_target(code);
        found->value = suif_c_compound_assign_value(code);
        found->operation = operations[suif_c_compound_assign_operator(code)];
        found->operation_type = suif_c_compound_assign_operation_type(code);
        break;
    case SUIF_C_INCREMENT:
        target = suif_c_increment_target(code);
        found->operation = suif_c_increment_is_decrement(code) ? SUIF_SUBTRACT : SUIF_ADD;
        found->operation_type = pyg_instruction_type(target);
        break;
    default: return false;
    }
    found->lvalue = target;
    found->variable = par_variable_read_by(target);
    found->type = suif_bare_type(pyg_instruction_type(target));
    return true;
}

static zot_object *match_element(zot_object *lvalue, zot_object **subscript)
{
    zot_object *base = NULL;
    if (zot_id(lvalue) == SUIF_C_SUBSCRIPT) {
        base = suif_c_subscript_base(lvalue);
        *subscript = suif_c_subscript_index(lvalue);
    } else if (zot_id(lvalue) == SUIF_LOAD) {
        base = suif_load_address(lvalue);
        *subscript = NULL;
    }
    return base && zot_id(base) == SUIF_C_DECAY ? suif_c_decay_operand(base) : base;
}

static zot_object *match_member(const zot_object *lvalue, const zot_object **field)
{
    if (zot_id(lvalue) != SUIF_C_MEMBER || suif_c_member_is_arrow(lvalue))
        return NULL;
    *field = suif_c_member_field(lvalue);
    return suif_c_member_base(lvalue);
}

static par_operator match_extreme(const zot_object *call)
{
    static const struct {
        const char *name;
        par_operator reduction;
    } known[] = {
        {"fmin", SUIF_OMP_CLAUSE_OPERATOR_MINIMUM},  {"fmax", SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM},
        {"fminf", SUIF_OMP_CLAUSE_OPERATOR_MINIMUM}, {"fmaxf", SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM},
        {"fminl", SUIF_OMP_CLAUSE_OPERATOR_MINIMUM}, {"fmaxl", SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM},
    };
    const zot_object *callee = suif_call_callee(call);
    const zot_object *symbol =
        zot_id(callee) == SUIF_LOAD_ADDRESS ? suif_load_address_symbol(callee) : NULL;
    if (pyg_is_procedure_symbol(symbol) && !pyg_procedure_symbol_definition(symbol))
        for (size_t i = 0; i < STY_COUNT(known); i++)
            if (strcmp(pyg_sto_name(symbol), known[i].name) == 0)
                return known[i].reduction;
    return SUIF_OMP_CLAUSE_OPERATOR_NONE;
}

/* A cast that the program wrote hides the index from a compiler. */
static bool casts_index(const zot_object *operation, const zot_object *index)
{
    const zot_object *sides[] = {suif_binary_left(operation), suif_binary_right(operation)};
    for (size_t i = 0; i < STY_COUNT(sides); i++)
        if (suif_is_convert(sides[i]) && !suif_convert_is_implicit(sides[i]) &&
            par_variable_read_by(suif_unary_operand(sides[i])) == index)
            return true;
    return false;
}

static bool is_canonical(const zot_object *loop, const suif_counter *counter)
{
    if (zot_id(loop) != SUIF_C_FOR || !counter->lower)
        return false;
    const zot_object *start = suif_c_for_start(loop);
    if (suif_c_is_declaration(start) && zot_next(suif_c_declaration_declarators(start)))
        return false;
    par_assignment step;
    if (!par_match_assignment(counter->update, &step) ||
        (!step.operation &&
         (!suif_is_binary(step.value) || casts_index(step.value, step.variable))))
        return false;
    return !casts_index(suif_c_for_condition(loop), counter->index);
}

static bool take_start(zot_object *loop, zot_object **start, zot_object **symbols)
{
    if (zot_id(loop) != SUIF_C_FOR)
        return false;
    *start = zot_detach(suif_c_for_start(loop));
    *symbols = zot_detach(suif_c_for_symbols(loop));
    return true;
}

static const zot_object *declared_array(const zot_object *parameter)
{
    const zot_object *type =
        suif_c_is_parameter(parameter) ? suif_c_parameter_written(parameter) : NULL;
    return type && suif_is_array_type(suif_bare_type(type)) ? suif_bare_type(type) : NULL;
}

const par_dialect par_c = {.match_assignment = match_assignment,
                           .match_element = match_element,
                           .match_member = match_member,
                           .match_extreme = match_extreme,
                           .is_canonical = is_canonical,
                           .take_start = take_start,
                           .declared_array = declared_array};
