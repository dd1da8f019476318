/* Recognizing the statements of a reduction.
 *
 *     s += x;    s = a + s - b;    m = x < m ? x : m;    if (x > m) m = x;    ok = ok && x;
 *
 * Only the form is judged here. That nothing else touches the place is for the caller to see. */
#include "syntax.h"

#include <passes/effects.h>
#include <suif/types.h>
#include <zot/clone.h>
#include <zot/walk.h>

/* How many operations may lie between an assignment and its read of the old value. */
enum { DEPTH_LIMIT = 64 };

#define OPERATOR(name) SUIF_OMP_CLAUSE_OPERATOR_##name

static const zot_object *type_of(const zot_object *instruction)
{
    return suif_bare_type(pyg_instruction_type(instruction));
}

/* Whether evaluating it more or less often changes nothing. `except` is an assignment. */
static bool is_pure(const suif_model *model, const zot_object *code, const zot_object *except)
{
    const zot_object *file_set = zot_root(model->procedure);
    ZOT_EACH (part, code, NULL) {
        unsigned effects = part == except ? 0 : suif_own_effects(file_set, part);
        if (effects & SUIF_CALLS) {
            suif_summary summary = suif_summary_of_call(model->points_to, part);
            if (summary.writes || summary.conduct)
                return false;
        } else if (effects & SUIF_SIDE_EFFECTS) {
            return false;
        }
    }
    return true;
}

static bool holds_every_value(const zot_object *to, const zot_object *from)
{
    if (suif_same_type(to, from))
        return true;
    if (suif_is_float_type(to) && suif_is_float_type(from))
        return suif_type_size(to) > suif_type_size(from);
    if (!suif_is_integer_type(to) || !suif_type_is_integral(from))
        return false;
    if (suif_type_is_signed(to) == suif_type_is_signed(from))
        return suif_type_size(to) >= suif_type_size(from);
    return suif_type_is_signed(to) && suif_type_size(to) > suif_type_size(from);
}

static const zot_object *before_widening(const zot_object *value)
{
    while (zot_id(value) == SUIF_CONVERT &&
           holds_every_value(type_of(value), type_of(suif_unary_operand(value))))
        value = suif_unary_operand(value);
    return value;
}

static bool reads_place(const par_assignment *to, const zot_object *value)
{
    if (to->variable)
        return par_variable_read_by(value) == to->variable;
    if (to->lvalue)
        return zot_equal(to->lvalue, value);
    return zot_id(value) == SUIF_LOAD && zot_equal(to->address, suif_load_address(value));
}

static par_operator operator_of(unsigned operation)
{
    switch (operation) {
    case SUIF_ADD:
    case SUIF_SUBTRACT: return OPERATOR(ADD);
    case SUIF_MULTIPLY: return OPERATOR(MULTIPLY);
    case SUIF_BITWISE_AND: return OPERATOR(AND);
    case SUIF_BITWISE_OR: return OPERATOR(OR);
    case SUIF_BITWISE_XOR: return OPERATOR(XOR);
    default: return OPERATOR(NONE);
    }
}

/* Whether working in `type` and converting back is the operator's own arithmetic on the place.
 * Integers are taken modulo their width, so any that is as wide will do. */
static bool may_work_in(const par_update *update, const zot_object *type)
{
    const zot_object *own = update->assignment.type;
    if (suif_is_boolean_type(own))
        return suif_type_is_integral(type) &&
               (update->reduction == OPERATOR(AND) || update->reduction == OPERATOR(OR));
    if (suif_is_integer_type(own))
        return suif_is_integer_type(type) && suif_type_size(type) >= suif_type_size(own);
    return zot_id(type) == zot_id(own) && suif_type_size(type) >= suif_type_size(own);
}

/* Looks for the old value among the operands of a chain of one operator. */
static bool match_chain(par_update *update, const zot_object *value, unsigned depth)
{
    if (depth > DEPTH_LIMIT || !may_work_in(update, type_of(value)))
        return false;
    if (reads_place(&update->assignment, value)) {
        update->reads[0] = value;
        return true;
    }
    if (zot_id(value) == SUIF_CONVERT)
        return match_chain(update, suif_unary_operand(value), depth + 1);
    return operator_of(zot_id(value)) == update->reduction &&
           (match_chain(update, suif_binary_left(value), depth + 1) ||
            (zot_id(value) != SUIF_SUBTRACT &&
             match_chain(update, suif_binary_right(value), depth + 1)));
}

static bool match_logical(par_update *update, const zot_object *value)
{
    unsigned id = zot_id(value);
    bool is_lazy = suif_is_short_circuit(value);
    const zot_object *left = is_lazy ? suif_short_circuit_left(value) : suif_binary_left(value);
    const zot_object *right = is_lazy ? suif_short_circuit_right(value) : suif_binary_right(value);
    update->reduction =
        id == SUIF_SC_AND || id == SUIF_LOGICAL_AND ? OPERATOR(LOGICAL_AND) : OPERATOR(LOGICAL_OR);
    if (reads_place(&update->assignment, before_widening(right))) {
        update->reads[0] = before_widening(right);
    } else if (reads_place(&update->assignment, before_widening(left))) {
        update->reads[0] = before_widening(left);
        update->skipped = is_lazy ? right : NULL;
    }
    return update->reads[0] && suif_type_is_integral(update->assignment.type);
}

/* For the lesser or the greater of two values, of which one must be the old one. */
static bool match_pair(par_update *update, const zot_object *a, const zot_object *b)
{
    bool is_first = reads_place(&update->assignment, a);
    update->reads[0] = is_first ? a : b;
    return (is_first || reads_place(&update->assignment, b)) &&
           holds_every_value(update->assignment.type, type_of(is_first ? b : a));
}

/* For `test ? taken : kept`. With no `kept`, the place is left as it is. */
static bool match_choice(par_update *update, const zot_object *test, const zot_object *taken,
                         const zot_object *kept)
{
    unsigned id = zot_id(test);
    bool is_less = id == SUIF_LESS || id == SUIF_LESS_EQUAL;
    if (!is_less && id != SUIF_GREATER && id != SUIF_GREATER_EQUAL)
        return false;
    const zot_object *left = before_widening(suif_binary_left(test));
    const zot_object *right = before_widening(suif_binary_right(test));
    taken = before_widening(taken);
    kept = kept ? before_widening(kept) : NULL;
    bool takes_left = zot_equal(taken, left);
    const zot_object *other = takes_left ? right : left;
    if ((!takes_left && !zot_equal(taken, right)) ||
        !(kept ? zot_equal(kept, other) : reads_place(&update->assignment, other)))
        return false;
    update->reduction = is_less == takes_left ? OPERATOR(MINIMUM) : OPERATOR(MAXIMUM);
    if (kept)
        update->reads[1] = reads_place(&update->assignment, kept) ? kept : taken;
    return match_pair(update, left, right);
}

static bool match_call(par_update *update, const zot_object *call)
{
    const zot_object *first = suif_call_arguments(call);
    update->reduction = par_match_extreme(call);
    return update->reduction && first && zot_next(first) &&
           match_pair(update, before_widening(first), before_widening(zot_next(first)));
}

static bool match_fold(par_update *update, const zot_object *value)
{
    const zot_object *operand = NULL;
    update->reduction = par_match_fold(value, &operand);
    if (!update->reduction || !suif_same_type(type_of(value), update->assignment.type))
        return false;
    while (operand && !reads_place(&update->assignment, operand))
        operand = zot_next(operand);
    update->reads[0] = operand;
    return operand;
}

static bool match_value(const suif_model *model, par_update *update)
{
    const par_assignment *to = &update->assignment;
    const zot_object *value = to->value;
    if (to->operation) {
        update->reduction = operator_of(to->operation);
        return update->reduction && may_work_in(update, suif_bare_type(to->operation_type));
    }
    /* The place is computed twice, and must come out the same. */
    if (!to->variable && !is_pure(model, to->code, to->code))
        return false;
    if (zot_id(value) == SUIF_CONVERT)
        value = suif_unary_operand(value);
    switch (zot_id(value)) {
    case SUIF_SC_AND:
    case SUIF_SC_OR:
    case SUIF_LOGICAL_AND:
    case SUIF_LOGICAL_OR:
        return match_logical(update, value) &&
               (!update->skipped || is_pure(model, update->skipped, NULL));
    case SUIF_MINIMUM:
    case SUIF_MAXIMUM:
        update->reduction = zot_id(value) == SUIF_MINIMUM ? OPERATOR(MINIMUM) : OPERATOR(MAXIMUM);
        return match_pair(update, before_widening(suif_binary_left(value)),
                          before_widening(suif_binary_right(value)));
    case SUIF_SC_SELECT:
        return match_choice(update, suif_sc_select_condition(value), suif_sc_select_if_true(value),
                            suif_sc_select_if_false(value)) &&
               is_pure(model, value, to->code);
    case SUIF_CALL: return match_call(update, value);
    default:
        update->reduction = operator_of(zot_id(value));
        return update->reduction ? match_chain(update, value, 0) : match_fold(update, value);
    }
}

/* As the last statement of a block within an expression does. */
static bool may_give_value(const zot_object *statement)
{
    const zot_object *block = zot_owner(zot_owner(statement));
    return suif_is_scope(block) && pyg_is_instruction(zot_owner(block)) &&
           (!zot_next(statement) ||
            (suif_is_eval(zot_next(statement)) && !suif_eval_instructions(zot_next(statement))));
}

static bool match_statement(const zot_object *statement, par_update *update)
{
    *update = (par_update){0};
    zot_object *only = zot_id(statement) == SUIF_EVAL ? suif_eval_instructions(statement) : NULL;
    return only && !zot_next(only) && !may_give_value(statement) &&
           par_match_assignment(only, &update->assignment) &&
           suif_type_is_arithmetic(update->assignment.type) &&
           !suif_is_enumerated_type(update->assignment.type);
}

static bool match_if(const suif_model *model, const zot_object *choice, par_update *update)
{
    if (!choice || zot_id(choice) != SUIF_IF || suif_if_else_part(choice))
        return false;
    const zot_object *arm = suif_if_then_part(choice);
    const zot_object *only = pyg_is_statement_list(arm) ? pyg_statement_list_statements(arm) : NULL;
    if (!only || zot_next(only) || !match_statement(only, update) || update->assignment.operation)
        return false;
    const zot_object *value = update->assignment.value;
    return match_choice(update, suif_if_condition(choice), value, NULL) &&
           is_pure(model, choice, update->assignment.code);
}

static bool is_access_of(const par_update *update, const zot_object *access)
{
    return access == update->assignment.code || access == update->assignment.lvalue ||
           access == update->reads[0] || access == update->reads[1];
}

bool par_find_update(const suif_model *model, zot_object *access, par_update *found)
{
    const zot_object *statement = zot_enclosing(access, &pyg_statement_class);
    if (!statement)
        return false;
    if (zot_id(statement) == SUIF_IF)
        return match_if(model, statement, found) && is_access_of(found, access);
    return ((match_statement(statement, found) && match_value(model, found)) ||
            match_if(model, zot_owner(zot_owner(statement)), found)) &&
           is_access_of(found, access);
}
