/* `build-trees`: the reverse of `flatten`. A temporary that is written once and read once, shortly
 * after and in the same straight run of code, gives way to its value.
 *
 * Operands are tried from the last to the first, as their values lie in the code before them. A
 * value moves only if it conflicts with nothing that it passes, nor with any other operand of the
 * tree: so the tree is right in whatever order a compiler evaluates it. */
#include <passes/effects.h>
#include <string.h>

#include "variables.h"

enum { REACH = 32 }; /* how many steps back a value is looked for */

/* An element of the straight run of code. */
typedef struct step {
    zot_object *element;
    fm_variable *temporary; /* that it computes, or NULL */
    fm_footprint value, delivery;
} step;

typedef struct builder {
    fm_job *job;
    fm_variables variables;
    STY_VECTOR(step) steps;
    size_t first_step;                /* of the present run */
    STY_VECTOR(fm_footprint) earlier; /* for each read in the tree, all that runs before it */
    zot_objects operands;
    zot_object *user; /* the element or node that holds the tree */
    uint32_t clock;
} builder;

static step build_cfo(builder *b, zot_object *cfo, zot_object *user);

static fm_footprint footprint_of(builder *b, const zot_object *instruction)
{
    return fm_both(fm_action_of(b->job, &b->variables, instruction),
                   fm_delivery_of(&b->variables, instruction));
}

static void look_ahead(builder *b, const zot_object *instruction, fm_footprint *so_far)
{
    ZOT_EACH_CHILD (child, instruction)
        if (pyg_is_instruction(child))
            look_ahead(b, child, so_far);
    if (zot_id(instruction) == SUIF_LOAD_VARIABLE) {
        STY_PUSH(&b->earlier, *so_far);
        fm_variable_of(&b->variables, suif_load_variable_symbol(instruction))->last_read =
            ++b->clock;
    }
    *so_far = fm_both(*so_far, footprint_of(b, instruction));
}

static bool have_one_type(const zot_object *a, const zot_object *b)
{
    return suif_same_type(suif_bare_type(pyg_instruction_type(a)),
                          suif_bare_type(pyg_instruction_type(b)));
}

static bool is_constant_step(const step *it)
{
    return it->temporary && it->temporary->writes == 1 &&
           !(it->value.reads || it->value.writes || it->value.effects);
}

/* Nothing but a constant changes places with a call, which may return twice. */
static step *find_value(builder *b, const fm_variable *temporary)
{
    fm_footprint passed = {0};
    bool is_next = true;
    for (size_t i = b->steps.count; i-- > b->first_step && b->steps.count - i <= REACH;) {
        step *it = &b->steps.items[i];
        if (it->temporary == temporary) {
            bool calls = (passed.effects | it->value.effects) & (SUIF_CALLS | SUIF_IS_OBSERVED);
            return is_next || (!calls && !fm_conflict(passed, it->value)) ? it : NULL;
        }
        is_next = is_next && is_constant_step(it);
        passed = fm_both(passed, fm_both(it->value, it->delivery));
    }
    return NULL;
}

/* Frees the element, and gives its instruction with no destination. Its annotations go to `heir`.
 */
static zot_object *take_value(zot_object *element, zot_object *heir)
{
    zot_object *value = fm_core(element);
    fm_move_notes(element, heir);
    zot_detach(value);
    if (value != element)
        zot_discard(element);
    zot_remove(value, PYG_INSTRUCTION_DESTINATIONS_FIELD, 0);
    if (zot_id(value) != SUIF_COPY || pyg_azot_annotes(value))
        return value;
    zot_object *operand = zot_detach(suif_copy_operand(value));
    zot_discard(value);
    return operand;
}

static void substitute(builder *b, zot_object *read, step *source)
{
    zot_object *temporary = source->temporary->symbol;
    bool is_user = read == b->user;
    zot_object *value = take_value(source->element, b->user);
    memmove(source, source + 1, (size_t)(&STY_LAST(&b->steps) - source) * sizeof *source);
    b->steps.count--;
    if (pyg_instruction_destinations_count(read))
        value = fm_assign(pyg_instruction_destinations_at(read, 0), value);
    fm_move_notes(read, fm_at(fm_position(read), value));
    zot_replace(read, value);
    zot_discard(read);
    b->user = is_user ? value : b->user;
    sty_map_remove(&b->variables.by_symbol, temporary);
    zot_discard(temporary);
}

/* C's `*q = *p` is undefined if two structures overlap in part, and a copy between them is not. */
static bool may_overlap(const zot_object *value, const zot_object *read)
{
    return suif_is_load(value) && suif_is_store(zot_owner(read)) &&
           !suif_type_is_scalar(pyg_instruction_type(read));
}

/* `others` is all else in the tree but for the read's owners. */
static bool try_read(builder *b, zot_object *read, fm_footprint others, fm_footprint *value)
{
    const fm_variable *variable = fm_variable_of(&b->variables, suif_load_variable_symbol(read));
    if (variable->reads != 1 || variable->writes != 1 || !fm_is_temporary(variable) ||
        pyg_instruction_destinations_count(read) > 1 || zot_is_referenced(read))
        return false;
    step *source = find_value(b, variable);
    if (!source || fm_conflict(source->value, others) ||
        !have_one_type(fm_core(source->element), read) ||
        may_overlap(fm_core(source->element), read))
        return false;
    *value = source->value;
    substitute(b, read, source);
    return true;
}

static fm_footprint build_operands(builder *b, const zot_object *user, fm_footprint later,
                                   bool is_open);

/* Gives the footprint of the new tree, less its root's destinations. Only an operand that is sure
 * to be evaluated once `is_open`. */
static fm_footprint build(builder *b, zot_object *instruction, fm_footprint later, bool is_open)
{
    fm_footprint action = fm_action_of(b->job, &b->variables, instruction);
    if (zot_id(instruction) != SUIF_LOAD_VARIABLE)
        return fm_both(action, build_operands(b, instruction, later,
                                              is_open && !fm_hides_operands(instruction)));
    fm_footprint others = fm_both(STY_POP(&b->earlier), later), value;
    return is_open && try_read(b, instruction, others, &value) ? value : action;
}

static fm_footprint build_operands(builder *b, const zot_object *user, fm_footprint later,
                                   bool is_open)
{
    size_t first = b->operands.count;
    ZOT_EACH_CHILD (child, user)
        if (pyg_is_instruction(child))
            STY_PUSH(&b->operands, child);
    fm_footprint all = {0};
    while (b->operands.count > first) {
        zot_object *operand = STY_POP(&b->operands);
        bool is_sure = b->operands.count == first || !fm_short_circuits(user);
        fm_footprint delivery = fm_delivery_of(&b->variables, operand);
        all = fm_both(all, build(b, operand, fm_both(later, all), is_open && is_sure));
        all = fm_both(all, delivery);
    }
    return all;
}

/* For a statement or node, which evaluates the instructions that it owns. */
static fm_footprint build_for_user(builder *b, zot_object *user)
{
    fm_footprint so_far = {0};
    b->user = user;
    ZOT_EACH_CHILD (child, user)
        if (pyg_is_instruction(child))
            look_ahead(b, child, &so_far);
    return build_operands(b, user, (fm_footprint){0}, true);
}

static bool has_only_remarks(const zot_object *element)
{
    ZOT_EACH_IN_LIST (note, pyg_azot_annotes(element))
        if (!pyg_is_comment(note) && !suif_c_is_blank_line(note))
            return false;
    return !zot_is_referenced(element);
}

static fm_variable *temporary_computed_by(builder *b, const zot_object *element)
{
    const zot_object *root = fm_core(element);
    if (pyg_instruction_destinations_count(root) != 1 || zot_id(root) == SUIF_PHI ||
        !has_only_remarks(element) || zot_is_referenced(root))
        return NULL;
    fm_variable *variable = fm_variable_of(&b->variables, pyg_instruction_destinations_at(root, 0));
    return fm_is_temporary(variable) ? variable : NULL;
}

static step build_instruction(builder *b, zot_object *element)
{
    zot_object *root = fm_core(element);
    fm_footprint so_far = {0};
    step made = {.delivery = fm_delivery_of(&b->variables, root)};
    b->user = element;
    look_ahead(b, root, &so_far);
    made.value = build(b, root, (fm_footprint){0}, true);
    made.element = b->user;
    if (fm_is_control(fm_core(made.element)) || (made.value.effects & SUIF_JUMPS))
        return (step){0};
    made.temporary = temporary_computed_by(b, made.element);
    return made;
}

static bool can_be_arm(const step *arm)
{
    return arm->temporary && !arm->value.writes && pyg_is_statement(arm->element) &&
           pyg_is_variable(arm->temporary->symbol) &&
           suif_same_type(suif_bare_type(pyg_symbol_type(arm->temporary->symbol)),
                          suif_bare_type(pyg_instruction_type(fm_core(arm->element))));
}

/* Puts `temporary = value` in the place of the `if`. */
static step replace_if(zot_object *statement, zot_object *value, step arm, fm_footprint more)
{
    fm_at(fm_position(statement), value);
    arm.element = fm_as_statement(fm_assign(arm.temporary->symbol, value));
    arm.value = fm_both(arm.value, more);
    arm.temporary->writes--;
    fm_move_notes(statement, arm.element);
    zot_replace(statement, arm.element);
    zot_discard(statement);
    return arm;
}

/* `if (c) t = a; else t = b;` becomes `t = c ? a : b;`. */
static step join_select(builder *b, zot_object *statement, fm_footprint test, step yes, step no)
{
    if (!can_be_arm(&no) || no.temporary != yes.temporary)
        return (step){0};
    zot_object *if_false = take_value(no.element, statement);
    zot_object *if_true = take_value(yes.element, statement);
    zot_object *select =
        suif_new_sc_select(b->job->context, pyg_symbol_type(yes.temporary->symbol),
                           zot_detach(suif_if_condition(statement)), if_true, if_false);
    return replace_if(statement, select, yes, fm_both(test, no.value));
}

static bool is_added_zero(const zot_object *value)
{
    return zot_id(value) == SUIF_CONSTANT && fm_is_leaf(value) && !pyg_szot_line(value) &&
           !suif_constant_text(value) && !suif_constant_bits(value) &&
           sty_int_equal(suif_constant_value(value), sty_int_small(0));
}

/* An operand of `&&` needs no `!= 0` that the source did not have. */
static zot_object *take_test(zot_object *element, zot_object *heir)
{
    zot_object *test = take_value(element, heir);
    if (zot_id(test) != SUIF_NOT_EQUAL || !is_added_zero(suif_binary_right(test)))
        return test;
    zot_object *operand = zot_detach(suif_binary_left(test));
    zot_discard(test);
    return operand;
}

/* The step just before the `if`, if it gives the arm's temporary a value that the arm, which gives
 * it 0 or 1, does not read. */
static const step *first_value(const builder *b, const step *arm, uint32_t unread_since)
{
    const step *before = b->steps.count > b->first_step ? &STY_LAST(&b->steps) : NULL;
    return before && before->temporary == arm->temporary && can_be_arm(before) &&
                   arm->temporary->last_read <= unread_since && fm_is_truth(fm_core(arm->element))
               ? before
               : NULL;
}

static zot_object *make_logical(const builder *b, const step *arm, bool is_or, zot_object *left,
                                zot_object *right)
{
    return (is_or ? suif_new_sc_or : suif_new_sc_and)(
        b->job->context, pyg_symbol_type(arm->temporary->symbol), left, right);
}

/* `t = a < b; if (t) t = c < d;` becomes `t = a < b && c < d;`. */
static step join_retest(builder *b, zot_object *statement, uint32_t tested_at, step arm)
{
    const zot_object *test = suif_if_condition(statement);
    bool is_or = zot_id(test) == SUIF_LOGICAL_NOT && !pyg_instruction_destinations_count(test);
    test = is_or ? suif_unary_operand(test) : test;
    const step *found = first_value(b, &arm, tested_at);
    if (!found || !fm_is_truth(fm_core(found->element)) || zot_id(test) != SUIF_LOAD_VARIABLE ||
        !fm_is_leaf(test) || suif_load_variable_symbol(test) != arm.temporary->symbol)
        return (step){0};
    step before = STY_POP(&b->steps);
    arm.temporary->reads--;
    zot_object *right = take_test(arm.element, statement);
    zot_object *left = take_test(before.element, statement);
    return replace_if(statement, make_logical(b, &arm, is_or, left, right), arm, before.value);
}

/* `t = 0; if (a) t = c < d;` becomes `t = a && c < d;`. */
static step join_flag(builder *b, zot_object *statement, fm_footprint test, step arm)
{
    const zot_object *flag = fm_core(STY_LAST(&b->steps).element);
    bool is_or = sty_int_equal(suif_constant_value(flag), sty_int_small(1));
    if (suif_constant_bits(flag) || test.writes ||
        !(is_or || sty_int_equal(suif_constant_value(flag), sty_int_small(0))))
        return (step){0};
    zot_object *right = take_test(arm.element, statement);
    zot_discard(take_value(STY_POP(&b->steps).element, statement));
    zot_object *left = zot_detach(suif_if_condition(statement));
    left = is_or ? fm_negate(b->job, left) : left;
    return replace_if(statement, make_logical(b, &arm, is_or, left, right), arm, test);
}

static step build_if(builder *b, zot_object *statement)
{
    uint32_t begun_at = b->clock;
    fm_footprint test = build_for_user(b, statement);
    uint32_t tested_at = b->clock;
    zot_object *else_part = suif_if_else_part(statement);
    step yes = build_cfo(b, suif_if_then_part(statement), NULL);
    step no = else_part ? build_cfo(b, else_part, NULL) : (step){0};
    if (!can_be_arm(&yes) || !has_only_remarks(statement) || (test.effects & SUIF_JUMPS))
        return (step){0};
    if (else_part)
        return join_select(b, statement, test, yes, no);
    const step *flag = first_value(b, &yes, begun_at);
    return flag && zot_id(fm_core(flag->element)) == SUIF_CONSTANT
               ? join_flag(b, statement, test, yes)
               : join_retest(b, statement, tested_at, yes);
}

/* A label that `flatten` put before the test becomes the loop's own again. */
static void build_do_while(builder *b, zot_object *loop)
{
    bool has_label = suif_loop_continue_label(loop);
    build_cfo(b, suif_loop_body(loop), has_label ? NULL : loop);
    zot_object *last = zot_last(fm_first(suif_loop_body(loop)));
    if (!has_label && last && zot_id(fm_core(last)) == SUIF_LABEL_LOCATION &&
        !pyg_azot_annotes(last) && !pyg_azot_annotes(fm_core(last)) &&
        !pyg_sto_line(suif_label_location_label(fm_core(last))) && pyg_is_statement(last) &&
        zot_previous(last)) {
        suif_loop_set_continue_label(loop, suif_label_location_label(fm_core(last)));
        zot_discard(last);
    }
}

/* Gives a step with no element if nothing may move past this one. */
static step build_element(builder *b, zot_object *element)
{
    if (pyg_is_instruction(fm_core(element)))
        return build_instruction(b, element);
    switch (zot_id(element)) {
    case SUIF_IF: return build_if(b, element);
    case SUIF_EVAL: build_for_user(b, element); break;
    case SUIF_SCOPE: build_cfo(b, suif_scope_body(element), NULL); break;
    case SUIF_DO_WHILE: build_do_while(b, element); break;
    case SUIF_FOR:
        build_for_user(b, element);
        build_cfo(b, suif_loop_body(element), NULL);
        break;
    case SUIF_WHILE:
        build_cfo(b, suif_loop_body(element), NULL);
        fm_shape_loop(b->job, element);
        break;
    default: break;
    }
    return (step){0};
}

/* `user`, unless NULL, evaluates its operands just after the code. Gives the code's step if it is
 * a list of just one. */
static step build_cfo(builder *b, zot_object *cfo, zot_object *user)
{
    size_t outer = b->first_step;
    b->first_step = b->steps.count;
    if (zot_id(cfo) == PYG_CFG)
        ZOT_EACH_IN_LIST (node, pyg_cfg_nodes(cfo))
            if (zot_id(node))
                build_cfo(b, pyg_cfg_node_body(node), node);
    step made = {0};
    ZOT_EACH_IN_LIST (element, fm_first(cfo)) {
        made = build_element(b, element);
        if (made.element)
            STY_PUSH(&b->steps, made);
        else
            b->steps.count = b->first_step;
    }
    if (user)
        build_for_user(b, user);
    b->steps.count = b->first_step;
    b->first_step = outer;
    return made.element == fm_first(cfo) && !pyg_azot_annotes(cfo) ? made : (step){0};
}

static void build_procedure(fm_job *job)
{
    builder b = {.job = job};
    fm_count_uses(&b.variables, job->procedure);
    build_cfo(&b, pyg_procedure_body(job->procedure), NULL);
    fm_release_variables(&b.variables);
    STY_RELEASE(&b.steps);
    STY_RELEASE(&b.earlier);
    STY_RELEASE(&b.operands);
}

bool suif_build_trees(suif_run *run, zot_object *procedure)
{
    return fm_each_procedure(run, procedure, build_procedure);
}
