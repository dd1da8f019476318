/* The dependences that a loop carries through memory.
 *
 * References are grouped by their base. A dependence within a group is cured by a copy for each
 * thread, private or reduced. One between groups is ruled out by a test at run time. So is
 * any write to what the model assumes to be steady, even within one iteration. */
#include "plan.h"

#include <passes/dependence.h>
#include <passes/sections.h>

enum { PAIR_BUDGET = 200000, OVERLAP_TEST_BUDGET = 64 };

typedef struct survey {
    par_plan *plan;
    STY_VECTOR(par_group) groups;
    sty_map group_of; /* by base: one more than its number */
    uint32_t pairs;
} survey;

typedef struct conflict {
    suif_certainty certainty;
    const suif_part *write, *other;
} conflict;

static void add_reference(survey *all, const suif_part *part)
{
    const suif_reference *reference = &part->reference;
    const void *base = reference->variable ? (const void *)reference->variable : reference->pointer;
    sty_map_entry *entry = sty_map_enter(&all->group_of, base ? base : (const void *)part, NULL);
    if (!entry->number) {
        STY_PUSH(&all->groups, (par_group){.base = reference});
        entry->number = all->groups.count;
    }
    par_group *group = &all->groups.items[entry->number - 1];
    STY_PUSH(&group->parts, part);
    group->places =
        suif_places_unite(all->plan->model->points_to, group->places, reference->places);
    if (reference->is_write && !group->write)
        group->write = part;
}

static void collect(survey *all, survey *assumed)
{
    const suif_part *loop = all->plan->loop;
    for (uint32_t i = (all->plan->assumes ? loop->parent : loop)->number; i < loop->end; i++) {
        const suif_part *part = loop->model->parts[i];
        if (part->kind != SUIF_PART_REFERENCE)
            continue;
        if (part->reference.is_assumed) {
            add_reference(assumed, part);
            /* Under a directive, even one thread reads the limit only once. */
            all->plan->needs_serial_version |= i < loop->number;
        } else if (i > loop->number && part->reference.access == SUIF_NONE &&
                   !(part->reference.variable &&
                     suif_is_local_to(part->reference.variable, loop))) {
            add_reference(all, part);
        }
    }
}

/* The first carried dependence between a write of `a` and a reference of `b`. A read is preferred,
 * as it tells a user more. */
static conflict find_conflict(survey *all, const par_group *a, const par_group *b)
{
    for (int wants_write = 0; a->write && wants_write < 2; wants_write++)
        for (size_t i = 0; i < a->parts.count; i++) {
            const suif_part *write = a->parts.items[i];
            for (size_t k = a == b && wants_write ? i : 0;
                 write->reference.is_write && k < b->parts.count; k++) {
                const suif_part *other = b->parts.items[k];
                if (other->reference.is_write != wants_write)
                    continue;
                suif_certainty certainty = ++all->pairs > PAIR_BUDGET
                                               ? SUIF_OVER_BUDGET
                                               : suif_loop_carries(all->plan->loop, write, other);
                if (certainty != SUIF_INDEPENDENT)
                    return (conflict){certainty, write, other};
            }
        }
    return (conflict){SUIF_INDEPENDENT, NULL, NULL};
}

/* `no_copy` says why a copy for each thread is no cure, or is NULL. */
static bool refuse_conflict(par_plan *plan, conflict found, const char *no_copy)
{
    const char *write = par_cite(plan, par_blame(found.write));
    const char *other = par_cite(plan, par_blame(found.other));
    const char *verb = found.other->reference.is_write ? "writes" : "reads";
    const char *more = no_copy ? par_format(plan, ", and threads cannot have their own '%s': %s",
                                            pyg_sto_name(found.write->reference.variable), no_copy)
                               : "";
    const suif_sym *pointer = found.write->reference.pointer;
    if (found.certainty == SUIF_MAY_ALIAS && plan->is_fortran)
        return par_refuse(
            plan, "alias",
            "reach the data by one name, or pass them to a procedure as ordinary arguments",
            "what %s writes may share storage with what %s %s", write, other, verb);
    if (found.certainty == SUIF_MAY_ALIAS && pointer && suif_varies_in(pointer, plan->loop))
        return par_refuse(
            plan, "alias",
            "copy the pointer to a local variable if it never changes, or else keep the data in "
            "one array",
            "%s writes through a pointer that may change in the loop, and may overlap what %s %s",
            write, other, verb);
    if (found.write == found.other && found.certainty != SUIF_OVER_BUDGET)
        return par_refuse(
            plan, "dependence",
            "give each iteration its own elements, by subscripts that are linear in the index",
            "%s may write one place in several iterations%s", write, more);
    switch (found.certainty) {
    case SUIF_OVER_BUDGET:
        return par_refuse(plan, "budget", "split the loop, or simplify its subscripts",
                          "the budget for dependence tests ran out at %s and %s", write, other);
    case SUIF_MAY_ALIAS:
        return par_refuse(plan, "alias",
                          "if they never do, declare the pointers restrict, or link in the callers",
                          "what %s writes may overlap what %s %s, and no test before the loop can "
                          "tell",
                          write, other, verb);
    case SUIF_DEPENDENT:
        return par_refuse(plan, "dependence",
                          "write to another array, or move the rest apart with distribute-loops",
                          "%s writes what %s %s in another iteration%s", write, other, verb, more);
    default:
        return par_refuse(plan, "dependence",
                          "give each iteration its own elements, by subscripts that are linear in "
                          "the index",
                          "%s may write what %s %s in another iteration%s", write, other, verb,
                          more);
    }
}

static bool privatize(par_plan *plan, const par_group *group, suif_privacy privacy)
{
    const suif_sym *bytes = par_size_of_base(plan, group->base);
    suif_algebra *algebra = plan->model->algebra;
    if (bytes && (privacy.needs_first_value || privacy.needs_last_value))
        plan->copied_elements = suif_sym_add(
            algebra, plan->copied_elements,
            suif_sym_operate(algebra, SUIF_ATOM_QUOTIENT, bytes, suif_sym_integer(algebra, 16)));
    return par_add_copy(plan,
                        (par_copy){.variable = group->base->variable,
                                   .needs_first_value = privacy.needs_first_value,
                                   .needs_last_value = privacy.needs_last_value},
                        bytes);
}

static bool plan_group(survey *all, par_group *group)
{
    par_plan *plan = all->plan;

    conflict found = find_conflict(all, group, group);
    if (found.certainty == SUIF_INDEPENDENT)
        return true;
    group->is_copied = true;
    plan->needs_serial_version |= plan->assumes;
    par_outcome outcome = par_reduce_group(plan, group);
    if (outcome != PAR_NO_REDUCTION)
        return outcome == PAR_REDUCED;
    /* Whether an array is dead rests on other runs of the loop, in which an assumption may fail. */
    if (!group->base->variable || plan->assumes)
        return refuse_conflict(plan, found, NULL);
    suif_privacy privacy = suif_privacy_of(plan->loop, group->base->variable);
    if (!privacy.why_not)
        return privatize(plan, group, privacy);
    /* Where iterations write different elements, no one expects a copy. */
    suif_limits bytes = suif_bytes_of(found.write);
    bool is_scratch = bytes.least && !suif_sym_mentions(bytes.least, plan->loop->as_loop.counter);
    return refuse_conflict(plan, found, is_scratch ? privacy.why_not : NULL);
}

static bool plan_pair(survey *all, const par_group *a, const par_group *b)
{
    par_plan *plan = all->plan;
    if ((!a->write && !b->write) || !suif_may_overlap(plan->model->points_to, a->places, b->places))
        return true;
    bool is_copied = a->is_copied || b->is_copied;
    conflict found = {SUIF_MAY_ALIAS, a->write ? a->write : b->write,
                      (a->write ? b : a)->parts.items[0]};
    if (!is_copied && (found = find_conflict(all, a, b)).certainty == SUIF_INDEPENDENT &&
        (found = find_conflict(all, b, a)).certainty == SUIF_INDEPENDENT)
        return true;
    if (found.certainty == SUIF_MAY_ALIAS && plan->overlap_tests == OVERLAP_TEST_BUDGET)
        return par_refuse(plan, "budget", "declare the pointers restrict, or link in the callers",
                          "the budget for run-time tests ran out at %s and %s, which may overlap",
                          par_cite(plan, par_blame(found.write)),
                          par_cite(plan, par_blame(found.other)));
    if (found.certainty != SUIF_MAY_ALIAS || !par_require_disjoint(plan, a, b))
        return refuse_conflict(plan, found, NULL);
    plan->overlap_tests++;
    plan->needs_serial_version |= is_copied;
    return true;
}

static bool plan_groups(survey *all)
{
    par_group *groups = all->groups.items;

    for (size_t i = 0; i < all->groups.count; i++)
        if (!plan_group(all, &groups[i]))
            return false;
    for (size_t i = 0; i < all->groups.count; i++)
        for (size_t k = 0; groups[i].write && k < all->groups.count; k++)
            if ((k > i || !groups[k].write) && !plan_pair(all, &groups[i], &groups[k]))
                return false;
    return true;
}

static bool ends_before(const suif_part *write, const suif_part *a, const suif_part *b)
{
    suif_algebra *algebra = write->model->algebra;
    const suif_sym *end = suif_sym_scale(algebra, suif_bytes_of(a).most, 1, 1);
    const suif_sym *start = suif_bytes_of(b).least;
    return end && start && suif_proves_at_most(algebra, write->facts, end, start);
}

/* The groups have one base. */
static bool is_spared(const par_group *reads, const par_group *written)
{
    for (size_t i = 0; i < written->parts.count; i++) {
        const suif_part *write = written->parts.items[i];
        for (size_t k = 0; write->reference.is_write && k < reads->parts.count; k++)
            if (!ends_before(write, write, reads->parts.items[k]) &&
                !ends_before(write, reads->parts.items[k], write))
                return false;
    }
    return !written->is_copied;
}

static bool check_assumption(par_plan *plan, const par_group *reads, const par_group *other)
{
    if (!other->write || !suif_may_overlap(plan->model->points_to, reads->places, other->places))
        return true;
    bool shares_base = reads->base->variable == other->base->variable &&
                       reads->base->pointer == other->base->pointer;
    if (shares_base ? is_spared(reads, other)
                    : plan->overlap_tests++ < OVERLAP_TEST_BUDGET &&
                          par_require_disjoint(plan, other, reads))
        return true;
    return refuse_conflict(plan, (conflict){SUIF_MAY_ALIAS, other->write, reads->parts.items[0]},
                           NULL);
}

static void release_survey(survey *all)
{
    for (size_t i = 0; i < all->groups.count; i++)
        STY_RELEASE(&all->groups.items[i].parts);
    STY_RELEASE(&all->groups);
    sty_map_release(&all->group_of);
}

bool par_plan_memory(par_plan *plan)
{
    survey all = {.plan = plan}, assumed = {.plan = plan};
    collect(&all, &assumed);
    bool is_planned = plan_groups(&all);
    for (size_t i = 0; i < assumed.groups.count; i++)
        for (size_t k = 0; is_planned && k < all.groups.count; k++)
            is_planned = check_assumption(plan, &assumed.groups.items[i], &all.groups.items[k]);
    release_survey(&all);
    release_survey(&assumed);
    return is_planned;
}
