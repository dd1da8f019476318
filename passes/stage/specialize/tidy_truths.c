/* A truth value that has passed through variables and results is tested again at each:
 *
 *     if ((_Bool)(a == b) != 0)            if (a == b)
 */
#include <suif/build.h>
#include <suif/constant.h>
#include <suif/shapes.h>
#include <suif/value.h>
#include <zot/clone.h>
#include <zot/walk.h>

#include "tidy_steps.h"

enum { MAX_DEPTH = 4 }; /* of the `&&` and `||` that a negation passes through */

/* Whether the type holds both 0 and 1. A signed bit does not. */
static bool holds_truth(const zot_object *type)
{
    return suif_is_boolean_type(type) ||
           (suif_type_is_integral(type) && pyg_data_type_bit_size(type) > 1);
}

/* The operand, less a conversion, if it is 0 or 1; or NULL. */
static zot_object *truth_in(zot_object *e)
{
    zot_object *inner = tidy_is_operand(e, SUIF_CONVERT) && holds_truth(tidy_type_of(e))
                            ? truth_in(suif_unary_operand(e))
                            : NULL;
    if (inner)
        return inner;
    if (suif_gives_truth(e))
        return holds_truth(tidy_type_of(e)) ? e : NULL;
    return suif_is_boolean_type(tidy_type_of(e)) ? e : NULL;
}

static bool is_tested(const zot_object *e)
{
    const zot_object *user = zot_owner(e);
    switch (zot_id(user)) {
    case SUIF_BRANCH_CFGN:
    case SUIF_IF:
    case SUIF_WHILE:
    case SUIF_DO_WHILE:
    case SUIF_LOGICAL_NOT:
    case SUIF_SC_AND:
    case SUIF_SC_OR: return true;
    case SUIF_SC_SELECT: return suif_sc_select_condition(user) == e;
    default: return false;
    }
}

/* `e` has the value of `truth`, which has no owner. */
static void give_truth(zot_object *e, zot_object *truth)
{
    zot_object *type = pyg_instruction_type(e);
    bool is_bare_test = is_tested(e) && pyg_instruction_destinations_count(e) == 0;
    if (!is_bare_test && !suif_same_type(suif_bare_type(type), tidy_type_of(truth))) {
        truth = suif_new_convert(zot_context_of(e), type, truth);
        suif_convert_set_is_implicit(truth, true);
    }
    tidy_replace(e, truth);
}

static bool is_junction(const zot_object *e)
{
    return tidy_is_operand(e, SUIF_SC_AND) || tidy_is_operand(e, SUIF_SC_OR);
}

/* Whether its opposite needs no `!`. */
static bool has_opposite(const zot_object *e, unsigned depth)
{
    if (is_junction(e))
        return depth > 0 && has_opposite(suif_short_circuit_left(e), depth - 1) &&
               has_opposite(suif_short_circuit_right(e), depth - 1);
    return tidy_is_operand(e, SUIF_EQUAL) || tidy_is_operand(e, SUIF_NOT_EQUAL) ||
           tidy_is_operand(e, SUIF_LOGICAL_NOT);
}

static zot_object *negate(zot_object *truth, zot_object *type);

/* The opposite of an operand of `&&` or `||`, which need not be 0 or 1. */
static zot_object *negate_operand(zot_object *e)
{
    zot_detach(e);
    if (zot_id(e) != SUIF_LOGICAL_NOT)
        return negate(e, pyg_instruction_type(e));
    zot_object *operand = zot_detach(suif_unary_operand(e));
    zot_discard(e);
    return operand;
}

static zot_object *negate(zot_object *truth, zot_object *type)
{
    zot_context *context = zot_context_of(truth);
    if (is_junction(truth) && has_opposite(truth, MAX_DEPTH)) {
        bool is_and = zot_id(truth) == SUIF_SC_AND;
        zot_object *first = negate_operand(suif_short_circuit_left(truth));
        zot_object *second = negate_operand(suif_short_circuit_right(truth));
        zot_discard(truth);
        return (is_and ? suif_new_sc_or : suif_new_sc_and)(context, type, first, second);
    }
    bool is_equal = tidy_is_operand(truth, SUIF_EQUAL);
    if (!is_equal && !tidy_is_operand(truth, SUIF_NOT_EQUAL))
        return suif_new_logical_not(context, type, truth);
    zot_object *left = zot_detach(suif_binary_left(truth));
    zot_object *right = zot_detach(suif_binary_right(truth));
    zot_discard(truth);
    return (is_equal ? suif_new_not_equal : suif_new_equal)(context, type, left, right);
}

/* What the comparison gives if the operand on that side is `truth`, and the other a constant. */
static bool compare(const zot_object *e, bool is_left, int64_t truth, bool *holds)
{
    const zot_object *other = is_left ? suif_binary_right(e) : suif_binary_left(e);
    suif_value values[2];
    sty_int number;
    if (!suif_type_is_integral(tidy_type_of(other)) || !suif_evaluate_integer(other, &number) ||
        !suif_value_of_integer(tidy_type_of(other), number, &values[is_left]) ||
        !suif_value_of_integer(tidy_type_of(other), sty_int_small(truth), &values[!is_left]) ||
        !suif_value_binary(zot_id(e), &values[0], &values[1], tidy_type_of(e)))
        return false;
    *holds = !suif_value_is_zero(&values[0]);
    return true;
}

/* Compilers warn of `(a < b) == 2`. */
static bool decide(zot_object *e)
{
    if (!suif_is_binary(e) || truth_in(e) != e || !tidy_is_plain(e))
        return false;
    bool is_left = truth_in(suif_binary_left(e)), if_false, if_true;
    if ((!is_left && !truth_in(suif_binary_right(e))) || !compare(e, is_left, 0, &if_false) ||
        !compare(e, is_left, 1, &if_true) || if_false != if_true ||
        !tidy_is_pure(suif_binary_left(e)) || !tidy_is_pure(suif_binary_right(e)))
        return false;
    tidy_replace(e, suif_make_integer(pyg_instruction_type(e), if_true));
    return true;
}

/* Compilers warn of a product or a shift that is tested as it is. */
static bool compare_with_zero(zot_object *e)
{
    if (!(tidy_is_operand(e, SUIF_MULTIPLY) || tidy_is_operand(e, SUIF_LEFT_SHIFT)) ||
        !is_tested(e) || !suif_type_is_integral(tidy_type_of(e)))
        return false;
    zot_object *zero = suif_make_integer(pyg_instruction_type(e), 0);
    zot_object *test = suif_new_not_equal(
        zot_context_of(e), suif_c_type(zot_root(e), SUIF_TYPE_INT), zot_clone(zero, NULL), zero);
    zot_replace(e, test);
    tidy_replace(suif_binary_left(test), e);
    return true;
}

static void simplify(zot_object *e)
{
    int64_t number;
    unsigned id = zot_id(e);
    bool has_zero = (id == SUIF_EQUAL || id == SUIF_NOT_EQUAL) &&
                    tidy_small_constant(suif_binary_right(e), &number) && number == 0;
    if ((!has_zero && id != SUIF_LOGICAL_NOT && id != SUIF_CONVERT) || !tidy_is_plain(e) ||
        !holds_truth(tidy_type_of(e)))
        return;
    zot_object *truth = truth_in(zot_first_child(e));
    if (!truth || pyg_instruction_destinations_count(truth) > 0)
        return;
    zot_detach(truth);
    bool is_negated = id == SUIF_EQUAL || id == SUIF_LOGICAL_NOT;
    give_truth(e, is_negated ? negate(truth, pyg_instruction_type(e)) : truth);
}

void tidy_simplify_truths(zot_object *procedure)
{
    ZOT_EACH_UPWARD (e, pyg_procedure_body(procedure), &pyg_instruction_class)
        if (!decide(e) && !compare_with_zero(e))
            simplify(e);
}
