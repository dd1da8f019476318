/* `&&`, `||` and `?:`. They stay unless an operand that may be passed over has an effect:
 *
 *     a && f()      tmp = 0;  if (a) { tmp_1 = f();  tmp = tmp_1 != 0; }
 */
#include "lowering.h"

#include <suif/shapes.h>

/* An operand that is evaluated only on some condition. */
typedef struct arm {
    zot_object *list, *root;
    bool has_block; /* whose jumps and definitions are known elsewhere, so that it must stay */
} arm;

static arm lower_arm(lc_state *l, zot_object *operand, bool is_used)
{
    zot_object *outer = lc_begin_list(l), *root = NULL;
    size_t blocks = l->statement_expressions;
    if (is_used)
        root = lc_root(l, zot_detach(operand));
    else
        lc_discard(l, zot_detach(operand));
    return (arm){lc_end_list(l, outer), root, l->statement_expressions > blocks};
}

static bool is_pure(const lc_state *l, arm it)
{
    return !pyg_statement_list_statements(it.list) &&
           (!it.root || l->is_static || !lc_is_effect(it.root));
}

static zot_object *value_of(arm it)
{
    zot_discard(it.list);
    return it.root;
}

/* The arm's statements, with one that gives its root to `result` unless that is NULL. */
static zot_object *deliver(lc_state *l, arm it, zot_object *result)
{
    zot_object *outer = l->frame.out;
    l->frame.out = it.list;
    if (result)
        lc_assign(l, result, it.root);
    return lc_end_list(l, outer);
}

/* Leaves only the arm that a constant condition takes, so that the other need not even link. */
static zot_object *take_arm(lc_state *l, arm taken, arm other)
{
    zot_discard(other.list);
    zot_discard(other.root);
    lc_splice(l, taken.list);
    return taken.root;
}

zot_object *lc_not(lc_state *l, zot_object *condition)
{
    if (zot_id(condition) == SUIF_LOGICAL_NOT && !pyg_instruction_destinations_count(condition))
        return lc_succeed(l, condition, zot_detach(suif_unary_operand(condition)));
    return suif_new_logical_not(l->context, l->int_type, condition);
}

static zot_object *truth_of(lc_state *l, zot_object *type, zot_object *value)
{
    if (suif_gives_truth(value))
        return lc_convert(type, value);
    if (suif_type_is_integral(lc_type(value)))
        return suif_new_not_equal(l->context, type, value, suif_make_integer(lc_type(value), 0));
    return suif_new_logical_not(l->context, type,
                                suif_new_logical_not(l->context, l->int_type, value));
}

static zot_object *branch_around(lc_state *l, const zot_object *test, zot_object *left, arm right)
{
    bool is_or = zot_id(test) == SUIF_SC_OR;
    zot_object *type = lc_type(test), *result = NULL;
    if (right.root) {
        zot_object *outer = l->frame.out;
        l->frame.out = right.list;
        right.root = truth_of(l, type, lc_root_to_value(l, right.root));
        l->frame.out = outer;
    }
    sty_int known;
    if (!right.has_block && suif_evaluate_integer(left, &known)) {
        zot_discard(left);
        arm passed = {pyg_new_statement_list(l->context), suif_make_integer(type, is_or), false};
        return (known.word != 0) == is_or ? take_arm(l, passed, right) : take_arm(l, right, passed);
    }
    if (right.root) {
        result = lc_temporary(l, type);
        lc_assign(l, result, suif_make_integer(type, is_or));
    }
    lc_emit_statement(
        l, suif_new_if(l->context, is_or ? lc_not(l, left) : left, deliver(l, right, result)));
    return suif_make_read(result);
}

zot_object *lc_short_circuit(lc_state *l, zot_object *test, bool is_used)
{
    zot_object *left = lc_value(l, zot_detach(suif_short_circuit_left(test)));
    arm right = lower_arm(l, suif_short_circuit_right(test), is_used);
    if (!is_pure(l, right))
        return lc_succeed(l, test, branch_around(l, test, left, right));
    suif_short_circuit_set_left(test, left);
    suif_short_circuit_set_right(test, value_of(right));
    return is_used ? test : lc_succeed(l, test, NULL);
}

static zot_object *choose(lc_state *l, zot_object *type, zot_object *condition, arm yes, arm no)
{
    bool stays = is_pure(l, yes) && is_pure(l, no);
    sty_int known;
    if ((!stays || l->is_static) && suif_evaluate_integer(condition, &known) &&
        !(known.word ? no : yes).has_block) {
        zot_discard(condition);
        return known.word ? take_arm(l, yes, no) : take_arm(l, no, yes);
    }
    if (stays && yes.root)
        return suif_new_sc_select(l->context, type, condition, value_of(yes), value_of(no));
    zot_object *result = yes.root ? lc_temporary(l, type) : NULL;
    zot_object *statement = suif_new_if(l->context, condition, deliver(l, yes, result));
    if (result || !is_pure(l, no))
        suif_if_set_else_part(statement, deliver(l, no, result));
    else
        zot_discard(no.list);
    lc_emit_statement(l, statement);
    return suif_make_read(result);
}

zot_object *lc_select(lc_state *l, zot_object *select, bool is_used)
{
    is_used = is_used && !lc_is_void(lc_type(select));
    zot_object *condition = lc_value(l, zot_detach(suif_sc_select_condition(select)));
    arm yes = lower_arm(l, suif_sc_select_if_true(select), is_used);
    arm no = lower_arm(l, suif_sc_select_if_false(select), is_used);
    return lc_succeed(l, select, choose(l, lc_type(select), condition, yes, no));
}

zot_object *lc_or_else(lc_state *l, zot_object *choice, bool is_used)
{
    zot_object *type = lc_type(choice);
    is_used = is_used && !lc_is_void(type);
    zot_object *left = lc_value(l, zot_detach(suif_c_or_else_left(choice)));
    arm yes = {pyg_new_statement_list(l->context), NULL, false};
    if (is_used) {
        left = l->is_static ? left : lc_freeze(l, left);
        yes.root = lc_convert(type, zot_clone(left, NULL));
    }
    arm no = lower_arm(l, suif_c_or_else_right(choice), is_used);
    return lc_succeed(l, choice, choose(l, type, left, yes, no));
}
