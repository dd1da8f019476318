/* Whether all that a loop does to a variable, an array or a section is one reduction.
 *
 * Each thread starts from the operator's identity, and the results are combined at the end. That
 * touches every element of the clause, so a section has just those between two that the loop is
 * sure to touch. */
#include "syntax.h"

#include <passes/chains.h>
#include <passes/effects.h>
#include <suif/constant.h>
#include <suif/types.h>
#include <zot/walk.h>

enum { SMALL_ARRAY_BYTES = 256 };

static bool is_logical(par_operator reduction)
{
    return reduction == SUIF_OMP_CLAUSE_OPERATOR_LOGICAL_AND ||
           reduction == SUIF_OMP_CLAUSE_OPERATOR_LOGICAL_OR;
}

static const suif_sym *integer(const par_plan *plan, int64_t value)
{
    return suif_sym_integer(plan->model->algebra, value);
}

/* Whether the reference stays within a variable wherever the loop may reach it. */
static bool require_in_bounds(par_plan *plan, const suif_part *part, const suif_part *statement)
{
    const suif_sym *size = par_size_of_base(plan, &part->reference);
    suif_limits bytes = suif_bytes_of(part);
    const suif_sym *end = suif_sym_scale(plan->model->algebra, bytes.most, 1, 1);
    plan->needs_serial_version = true;
    return par_require(plan, par_at_most(plan, integer(plan, 0),
                                         par_limits_in_loop(plan, statement, bytes.least).least)) &&
           par_require(plan,
                       par_at_most(plan, par_limits_in_loop(plan, statement, end).most, size));
}

/* A thread's copy may not yet have the value that made the serial loop pass over an operand. */
static bool may_always_evaluate(par_plan *plan, const par_update *update)
{
    ZOT_EACH (part, update->skipped, NULL) {
        unsigned effects = suif_own_effects(plan->job->file_set, part);
        if ((effects & SUIF_CALLS) ||
            (effects & (SUIF_MAY_TRAP | SUIF_READS_MEMORY)) == SUIF_MAY_TRAP)
            return false;
    }
    const suif_part *statement = suif_part_of(plan->model, zot_owner(update->assignment.code));
    if (!statement)
        return false;
    bool needed_serial_version = plan->needs_serial_version;
    size_t tested = plan->tested.count;
    for (uint32_t i = statement->number; i < statement->end; i++) {
        const suif_part *part = plan->model->parts[i];
        if (part->kind == SUIF_PART_REFERENCE && part->reference.access == SUIF_NONE &&
            !require_in_bounds(plan, part, statement))
            return false;
    }
    plan->needs_serial_version = needed_serial_version || plan->tested.count > tested;
    return true;
}

/* What holds of every update, whatever its place. */
static bool check_update(par_plan *plan, const par_update *update)
{
    par_culprit culprit = {update->assignment.code, NULL};
    if (!suif_type_is_integral(update->assignment.type) && !plan->job->may_reassociate)
        return par_refuse(plan, "reassociation",
                          "allow that with --set parallelize.reassociate=true",
                          "%s is a floating-point reduction, whose result may change with the "
                          "order of its terms",
                          par_cite(plan, culprit));
    if (update->skipped && !may_always_evaluate(plan, update))
        return par_refuse(plan, "reduction",
                          "if the second operand is always safe to evaluate, put it first",
                          "%s stops evaluating its second operand once its result is known",
                          par_cite(plan, culprit));
    return true;
}

static bool is_truth_constant(zot_object *write)
{
    par_assignment assignment;
    const zot_object *value =
        par_match_assignment(write, &assignment) && !assignment.operation ? assignment.value : NULL;
    if (!pyg_is_instruction(write))
        value = zot_walk_first(write, &pyg_value_block_class);
    if (suif_is_expression_value(value))
        value = suif_expression_value_expression(value);
    sty_int number = {0};
    if (suif_is_constant_value(value))
        number = suif_constant_value_value(value);
    else if (!pyg_is_instruction(value) || !suif_evaluate_integer(value, &number))
        return false;
    return sty_int_fits(number, 1, false);
}

/* Combining copies by && or || gives 0 or 1, even where no update has run. */
static bool holds_a_truth(const par_plan *plan, suif_numbers accesses)
{
    const suif_flow *flow = plan->model->flow;
    suif_number_vector writes = {0};
    bool holds = true;
    for (uint32_t i = 0; holds && i < accesses.count; i++) {
        if (flow->accesses[accesses.items[i]].kind != SUIF_READ)
            continue;
        holds = !suif_list_writes(flow, accesses.items[i], &writes);
        for (size_t k = 0; holds && k < writes.count; k++) {
            zot_object *write = flow->accesses[writes.items[k]].where;
            par_update update;
            holds = is_truth_constant(write) ||
                    (par_find_update(plan->model, write, &update) && is_logical(update.reduction));
        }
    }
    STY_RELEASE(&writes);
    return holds;
}

/* For a place that may hold something other than 0 or 1. */
static bool require_an_update(par_plan *plan, const par_update *update)
{
    if (!is_logical(update->reduction) || suif_is_boolean_type(update->assignment.type))
        return true;
    const suif_part *statement = suif_part_of(plan->model, zot_owner(update->assignment.code));
    if (!update->assignment.variable || !statement || !par_is_unconditional(statement, plan->loop))
        return par_refuse(plan, "reduction", "give it a boolean type",
                          "%s may never run, and threads would still turn its value into 0 or 1",
                          par_cite(plan, (par_culprit){update->assignment.code, NULL}));
    par_need_an_iteration(plan);
    return true;
}

typedef STY_VECTOR(par_update) update_list;

static bool add_update(const par_plan *plan, zot_object *access, update_list *updates)
{
    par_update update;
    if (!par_find_update(plan->model, access, &update) ||
        (updates->count > 0 && update.reduction != updates->items[0].reduction))
        return false;
    STY_PUSH(updates, update);
    return true;
}

static bool check_updates(par_plan *plan, const update_list *updates)
{
    for (size_t i = 0; i < updates->count; i++)
        if (!check_update(plan, &updates->items[i]))
            return false;
    return true;
}

par_outcome par_reduce_variable(par_plan *plan, zot_object *variable, suif_numbers accesses)
{
    update_list updates = {0};
    bool matches = true;
    for (uint32_t i = 0; matches && i < accesses.count; i++)
        matches =
            add_update(plan, plan->model->flow->accesses[accesses.items[i]].where, &updates) &&
            STY_LAST(&updates).assignment.variable == variable;
    par_outcome outcome = PAR_NO_REDUCTION;
    if (matches && updates.count > 0) {
        const par_update *first = &updates.items[0];
        bool is_made =
            check_updates(plan, &updates) &&
            (!is_logical(first->reduction) || holds_a_truth(plan, accesses) ||
             require_an_update(plan, first)) &&
            par_add_copy(plan, (par_copy){.variable = variable, .reduction = first->reduction},
                         NULL);
        outcome = is_made ? PAR_REDUCED : PAR_REFUSED;
    }
    STY_RELEASE(&updates);
    return outcome;
}

/* The variable that the update names: its place, or the array or pointer that it subscripts. Only
 * such a name comes to mean the thread's copy. */
static zot_object *name_in(const par_update *update)
{
    zot_object *place = update->assignment.lvalue, *subscript = NULL;
    if (update->assignment.variable || !place)
        return update->assignment.variable;
    zot_object *whole = par_match_element(place, &subscript);
    if (par_variable_read_by(whole))
        return par_variable_read_by(whole);
    while (whole && suif_is_array_type(suif_bare_type(pyg_instruction_type(whole)))) {
        if (par_variable_read_by(whole))
            return par_variable_read_by(whole);
        whole = par_match_element(whole, &subscript);
    }
    return NULL;
}

/* Whether the part runs for the least and for the greatest value of the subscript. */
static bool reaches_both_ends(par_plan *plan, const suif_part *part, const suif_sym *subscript)
{
    suif_algebra *algebra = plan->model->algebra;
    for (;; part = part->loop) {
        const suif_loop *around = &part->loop->as_loop;
        const suif_sym *slope = NULL;
        int64_t step = 0;
        if (!subscript || !par_is_unconditional(part, part->loop) || around->why_uncounted ||
            around->early_exit || suif_varies_in(around->first, plan->loop) ||
            suif_varies_in(around->last, plan->loop) ||
            !suif_sym_split(algebra, subscript, around->counter, &slope, &subscript) ||
            !suif_sym_is_integer(slope, &step) ||
            !par_require(plan, par_at_most(plan, around->first, around->last)))
            return false;
        if (part->loop == plan->loop)
            return !suif_varies_in(subscript, plan->loop);
    }
}

/* The elements of a vector between the first and the last that the updates touch. */
static suif_limits find_section(par_plan *plan, const update_list *updates)
{
    suif_algebra *algebra = plan->model->algebra;
    suif_limits all = {0};
    for (size_t i = 0; i < updates->count; i++) {
        const par_assignment *assignment = &updates->items[i].assignment;
        zot_object *subscript = NULL;
        zot_object *whole = par_match_element(assignment->lvalue, &subscript);
        const suif_part *statement = suif_part_of(plan->model, zot_owner(assignment->code));
        const suif_sym *index =
            subscript ? suif_sym_of_instruction(plan->model, subscript) : integer(plan, 0);
        if (!par_variable_read_by(whole) || !statement ||
            !reaches_both_ends(plan, statement, index))
            return (suif_limits){0};
        suif_limits one = {index, index};
        for (const suif_part *loop = statement->loop; suif_part_holds(plan->loop, loop);
             loop = loop->loop) {
            const suif_loop *counted = &loop->as_loop;
            const suif_sym *slope = NULL, *rest = NULL;
            int64_t step = 0;
            bool rises = suif_sym_split(algebra, index, counted->counter, &slope, &rest) &&
                         suif_sym_is_integer(slope, &step) && step > 0;
            one.least = suif_sym_substitute(algebra, one.least, counted->counter,
                                            rises ? counted->first : counted->last);
            one.most = suif_sym_substitute(algebra, one.most, counted->counter,
                                           rises ? counted->last : counted->first);
        }
        all.least =
            i ? suif_sym_operate(algebra, SUIF_ATOM_MINIMUM, all.least, one.least) : one.least;
        all.most = i ? suif_sym_operate(algebra, SUIF_ATOM_MAXIMUM, all.most, one.most) : one.most;
    }
    return all;
}

static bool reduce_section(par_plan *plan, const update_list *updates, par_copy copy)
{
    suif_algebra *algebra = plan->model->algebra;
    const par_assignment *assignment = &updates->items[0].assignment;
    size_t tested = plan->tested.count;
    suif_limits section = find_section(plan, updates);
    const suif_sym *count =
        suif_sym_scale(algebra, suif_sym_subtract(algebra, section.most, section.least), 1, 1);
    /* OpenMP lets no section start before the pointer. */
    if (count && par_require(plan, par_at_most(plan, integer(plan, 0), section.least))) {
        copy.first = suif_express(plan->loop, section.least, false);
        copy.count = suif_express(plan->loop, count, false);
    }
    plan->needs_serial_version |= plan->tested.count > tested;
    plan->copied_elements = suif_sym_add(algebra, plan->copied_elements, count);
    if (copy.first && copy.count)
        return par_add_copy(
            plan, copy, suif_sym_scale(algebra, count, suif_type_size(assignment->type) / 8, 0));
    zot_discard(copy.first);
    zot_discard(copy.count);
    return par_refuse(plan, "reduction",
                      "accumulate in a small local array, and add that in afterwards",
                      "%s is a reduction, but it is not known which elements each thread would "
                      "need a copy of",
                      par_cite(plan, (par_culprit){assignment->code, NULL}));
}

/* Whether each iteration updates the same element of a vector, which saves copying the others. */
static bool is_one_element(const par_plan *plan, const update_list *updates)
{
    for (size_t i = 0; i < updates->count; i++) {
        const par_assignment *assignment = &updates->items[i].assignment;
        const suif_part *statement = suif_part_of(plan->model, zot_owner(assignment->code));
        zot_object *subscript = NULL;
        if (assignment->variable ||
            !par_variable_read_by(par_match_element(assignment->lvalue, &subscript)) ||
            !subscript || !statement || !par_is_unconditional(statement, plan->loop) ||
            suif_varies_in(suif_sym_of_instruction(plan->model, subscript), plan->loop))
            return false;
    }
    return true;
}

static bool reduce_storage(par_plan *plan, const par_group *group, const update_list *updates,
                           zot_object *name)
{
    const par_update *first = &updates->items[0];
    par_copy copy = {.variable = name, .reduction = first->reduction};
    if (!check_updates(plan, updates) || !require_an_update(plan, first))
        return false;
    int64_t bits = suif_type_size(pyg_symbol_type(name));
    if (plan->is_fortran) {
        const suif_sym *bytes = par_size_of_base(plan, group->base);
        plan->copied_elements = suif_sym_add(
            plan->model->algebra, plan->copied_elements,
            suif_sym_operate(plan->model->algebra, SUIF_ATOM_QUOTIENT, bytes,
                             integer(plan, suif_type_size(first->assignment.type) / 8)));
        return par_add_copy(plan, copy, bytes);
    }
    if (name != group->base->variable || bits <= 0 || bits / 8 > PAR_STACK_LIMIT ||
        (bits / 8 > SMALL_ARRAY_BYTES && plan->job->may_rewrite && is_one_element(plan, updates)))
        return reduce_section(plan, updates, copy);
    plan->copied_elements = suif_sym_scale(plan->model->algebra, plan->copied_elements, 1,
                                           bits / suif_type_size(first->assignment.type));
    return par_add_copy(plan, copy, NULL);
}

typedef struct mentions {
    const zot_object *variable;
    size_t count;
} mentions;

static void count_mention(void *data, zot_object *target)
{
    mentions *found = data;
    found->count += target == found->variable;
}

/* Within the loop, a pointer of the clause points to the copy. So it may serve nothing else. */
static bool is_named_only_by(const par_plan *plan, const zot_object *name,
                             const update_list *updates)
{
    mentions found = {name, 0};
    sty_map places = {0};
    ZOT_EACH (part, plan->loop->code, NULL)
        zot_each_reference(part, count_mention, &found);
    for (size_t i = 0; i < updates->count; i++) {
        const par_update *update = &updates->items[i];
        const zot_object *each[] = {update->assignment.lvalue, update->reads[0], update->reads[1]};
        for (size_t k = 0; k < STY_COUNT(each); k++)
            if (each[k])
                sty_map_enter(&places, each[k], NULL);
    }
    bool is_alone = found.count == places.count;
    sty_map_release(&places);
    return is_alone;
}

par_outcome par_reduce_group(par_plan *plan, const par_group *group)
{
    update_list updates = {0};
    zot_object *name = NULL;
    bool matches = true;
    for (size_t i = 0; matches && i < group->parts.count; i++) {
        const suif_part *part = group->parts.items[i];
        matches = !par_blame(part).call && add_update(plan, part->code, &updates);
        if (matches && !name)
            name = name_in(&STY_LAST(&updates));
        matches = matches && name && name == name_in(&STY_LAST(&updates));
    }
    if (matches && name && name != group->base->variable)
        matches = suif_is_pointer_type(suif_bare_type(pyg_symbol_type(name))) &&
                  !suif_is_local_to(name, plan->loop) && !par_find_copy(plan, name) &&
                  name != plan->loop->as_loop.header.index &&
                  is_named_only_by(plan, name, &updates);
    par_outcome outcome = PAR_NO_REDUCTION;
    if (matches && name)
        outcome = reduce_storage(plan, group, &updates, name) ? PAR_REDUCED : PAR_REFUSED;
    STY_RELEASE(&updates);
    return outcome;
}
