/* Decisions whose outcome is known, in each form of code:
 *
 *     if (1) a; else b;   =>   a;              branch(1, l)   =>   goto(l)
 *     while (0) a;        =>   nothing         a branch node  =>   a jump node */
#include "graph.h"

#include <suif/c_classes.h>
#include <zot/clone.h>
#include <zot/walk.h>

zot_object *opt_condition_of(const zot_object *decision)
{
    switch (decision ? zot_id(decision) : 0) {
    case SUIF_IF: return suif_if_condition(decision);
    case SUIF_WHILE: return suif_while_condition(decision);
    case SUIF_DO_WHILE: return suif_do_while_condition(decision);
    case SUIF_BRANCH: return suif_branch_condition(decision);
    case SUIF_MULTI_WAY_BRANCH: return suif_multi_way_branch_value(decision);
    case SUIF_BRANCH_CFGN: return suif_branch_cfgn_condition(decision);
    case SUIF_MULTI_WAY_BRANCH_CFGN: return suif_multi_way_branch_cfgn_value(decision);
    default: return NULL;
    }
}

static size_t find_range(const zot_object *branch, unsigned lows, unsigned highs, sty_int value)
{
    size_t count = zot_count(branch, lows), i = 0;
    while (i < count && (sty_int_compare(value, zot_get(branch, lows, i).integer) < 0 ||
                         sty_int_compare(value, zot_get(branch, highs, i).integer) > 0))
        i++;
    return i;
}

size_t opt_choice_of(const zot_object *decision, const suif_value *value)
{
    switch (zot_id(decision)) {
    case SUIF_MULTI_WAY_BRANCH:
        return find_range(decision, SUIF_MULTI_WAY_BRANCH_LOWS_FIELD,
                          SUIF_MULTI_WAY_BRANCH_HIGHS_FIELD, value->integer);
    case SUIF_MULTI_WAY_BRANCH_CFGN:
        return find_range(decision, SUIF_MULTI_WAY_BRANCH_CFGN_LOWS_FIELD,
                          SUIF_MULTI_WAY_BRANCH_CFGN_HIGHS_FIELD, value->integer);
    default: return suif_value_is_zero(value);
    }
}

/* The successor that the decision always picks. Its operand may then be freed. */
static bool is_decided(opt_job *job, const zot_object *decision, size_t *choice)
{
    const zot_object *condition = opt_condition_of(decision);
    suif_value value;
    if (!condition || !opt_value_of(job, condition, &value) || !opt_can_drop(job, condition))
        return false;
    *choice = opt_choice_of(decision, &value);
    return true;
}

/* The last statement of a statement expression gives it its type. */
static bool ends_expression(const zot_object *statement)
{
    const zot_object *scope = zot_owner(zot_owner(statement));
    return !zot_next(statement) && suif_is_scope(scope) && pyg_is_instruction(zot_owner(scope));
}

/* Puts a part of a statement, or nothing, in its place in a list. Returns the first statement that
 * this adds, or NULL. */
static zot_object *keep_only(zot_object *statement, zot_object *part)
{
    zot_context *context = zot_context_of(statement);
    zot_object *first = NULL;
    if (part && zot_id(part) == PYG_STATEMENT_LIST && !pyg_azot_annotes(part)) {
        first = pyg_statement_list_statements(part);
        ZOT_EACH_IN_LIST (inner, first)
            zot_insert_before(statement, zot_detach(inner));
    } else if (part) {
        first = suif_new_scope(context, pyg_new_table(context), zot_detach(part));
        opt_copy_position(statement, first);
        zot_insert_before(statement, first);
    }
    if (first)
        opt_move_annotes(statement, first);
    zot_discard(statement);
    return first;
}

typedef struct deciding {
    opt_job *job;
    sty_map jumps; /* from each node that is replaced to the jump node in its place */
    zot_objects replaced, graphs;
} deciding;

/* These return the object to visit in place of the decision, or NULL if nothing is left of it. */
static zot_object *decide_statement(opt_job *job, zot_object *statement, size_t choice)
{
    if (zot_id(zot_owner(statement)) != PYG_STATEMENT_LIST || ends_expression(statement) ||
        opt_is_pinned(job, statement))
        return statement;
    if (zot_id(statement) == SUIF_WHILE)
        return choice && opt_can_discard(job, statement) ? keep_only(statement, NULL) : statement;
    zot_object *parts[] = {suif_if_then_part(statement), suif_if_else_part(statement)};
    if ((parts[!choice] && !opt_can_discard(job, parts[!choice])) ||
        (parts[choice] && opt_is_pinned(job, parts[choice])))
        return statement;
    return keep_only(statement, parts[choice]);
}

static zot_object *decide_instruction(opt_job *job, zot_object *branch, size_t choice)
{
    zot_object *target = NULL;
    if (zot_id(branch) == SUIF_BRANCH)
        target = choice ? NULL : suif_branch_target(branch);
    else if (choice < suif_multi_way_branch_targets_count(branch))
        target = suif_multi_way_branch_targets_at(branch, choice);
    else
        target = suif_multi_way_branch_otherwise(branch);
    if (opt_is_pinned(job, branch) || !opt_is_root(branch))
        return branch;
    if (!target) {
        zot_discard(branch);
        return NULL;
    }
    zot_object *jump = suif_new_jump(zot_context_of(branch), NULL, target);
    opt_copy_position(branch, jump);
    return opt_replace(branch, jump);
}

static zot_object *decide_node(deciding *state, zot_object *node, size_t choice)
{
    zot_object *successor;
    if (zot_id(node) == SUIF_BRANCH_CFGN)
        successor = choice ? suif_branch_cfgn_if_false(node) : suif_branch_cfgn_if_true(node);
    else if (choice < suif_multi_way_branch_cfgn_successors_count(node))
        successor = suif_multi_way_branch_cfgn_successors_at(node, choice);
    else
        successor = suif_multi_way_branch_cfgn_otherwise(node);
    if (opt_has_meaningful_annote(state->job, node))
        return node;
    zot_object *jump = opt_make_jump_node(node, successor);
    sty_map_put(&state->jumps, node, jump);
    STY_PUSH(&state->replaced, node);
    return jump;
}

static zot_object *decide(deciding *state, zot_object *object)
{
    size_t choice;
    if (zot_id(object) == PYG_CFG)
        STY_PUSH(&state->graphs, object);
    if (!is_decided(state->job, object, &choice))
        return object;
    switch (zot_id(object)) {
    case SUIF_IF:
    case SUIF_WHILE: return decide_statement(state->job, object, choice);
    case SUIF_BRANCH:
    case SUIF_MULTI_WAY_BRANCH: return decide_instruction(state->job, object, choice);
    case SUIF_BRANCH_CFGN:
    case SUIF_MULTI_WAY_BRANCH_CFGN: return decide_node(state, object, choice);
    default: return object;
    }
}

/* Outermost first, so that what stays of nested decisions is moved only once. */
static void decide_within(deciding *state, zot_object *owner)
{
    for (zot_object *part = zot_first_child(owner); part;) {
        zot_object *next = zot_next_sibling(part), *standing = decide(state, part);
        if (standing == part && !pyg_is_table(part) && !pyg_is_annote(part))
            decide_within(state, part);
        part = standing && standing != part ? standing : next;
    }
}

void opt_decide_branches(opt_job *job)
{
    deciding state = {.job = job};
    zot_object *body = pyg_procedure_body(job->procedure);
    decide_within(&state, decide(&state, body));
    zot_redirect(body, &state.jumps);
    for (size_t i = 0; i < state.replaced.count; i++)
        zot_discard(state.replaced.items[i]);
    /* Inner graphs first: pruning an outer one may free them. */
    while (state.graphs.count)
        opt_prune_graph(job, STY_POP(&state.graphs));
    sty_map_release(&state.jumps);
    STY_RELEASE(&state.replaced);
    STY_RELEASE(&state.graphs);
}
