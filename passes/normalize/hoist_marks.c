/* Marking what must move in a step, and finding out whether it can. */
#include "hoist.h"
#include "operands.h"

#include <pyg/program.h>
#include <suif/types.h>
#include <zot/walk.h>

static void add_marks(normalize_job *job, const zot_object *part, size_t flags)
{
    if (flags)
        sty_map_enter(&job->marks, part, NULL)->number |= flags;
}

bool normalize_choose(normalize_job *job, const zot_object *step)
{
    job->parts.count = job->chosen.count = 0;
    normalize_parts(step, &job->parts);
    for (size_t i = 0; i < job->parts.count; i++)
        STY_PUSH(&job->chosen, job->parts.items[i]);
    job->policy->choose(job->policy->data, &job->chosen);
    return job->chosen.count > 0;
}

/* For the array of `f().a` or of `(T){...}.a`, the whole object. */
static zot_object *whole_object(zot_object *lvalue)
{
    while (zot_id(lvalue) == SUIF_C_MEMBER && !suif_c_member_is_arrow(lvalue))
        lvalue = suif_c_member_base(lvalue);
    return lvalue;
}

static bool is_passing_value(const zot_object *whole)
{
    return suif_is_group_type(suif_bare_type(pyg_instruction_type(whole))) &&
           (suif_is_call(whole) || suif_c_is_assign(whole) || suif_is_sc_select(whole) ||
            suif_c_is_statement_expression(whole));
}

/* A struct that is no lvalue dies with its statement, so one whose array is used gets a name. */
static void mark_lifetime(normalize_job *job, const zot_object *part)
{
    if (!suif_c_is_decay(part) && !suif_c_is_address_of(part))
        return;
    zot_object *whole = whole_object(suif_c_is_decay(part) ? suif_c_decay_operand(part)
                                                           : suif_c_address_of_operand(part));
    if (suif_c_is_compound_literal(whole))
        add_marks(job, part, NORMALIZE_FRAGILE);
    else if (is_passing_value(whole))
        add_marks(job, whole, NORMALIZE_NAMED | NORMALIZE_FRAGILE);
}

static void note_effects(normalize_job *job, const zot_object *part)
{
    job->has_calls |= suif_is_call(part) || suif_c_is_builtin(part);
    job->has_blocks |= suif_c_is_statement_expression(part) || suif_c_is_initializer_list(part);
    if (!pyg_is_instruction(part))
        return;
    size_t count = pyg_instruction_destinations_count(part);
    job->is_ordered |= count > 0 || suif_is_store(part);
    if (suif_is_eval(zot_owner(part)))
        return;
    for (size_t i = 0; i < count; i++)
        add_marks(job, pyg_instruction_destinations_at(part, i), NORMALIZE_WRITTEN);
    if (normalize_is_c_assignment(part) && suif_is_load_variable(normalize_target(part)))
        add_marks(job, suif_load_variable_symbol(normalize_target(part)), NORMALIZE_WRITTEN);
}

void normalize_mark(normalize_job *job)
{
    sty_map_clear(&job->marks);
    job->has_calls = job->has_blocks = false;
    job->is_ordered = job->editor.is_lowered;
    for (size_t i = 0; i < job->chosen.count; i++) {
        zot_object *part = job->chosen.items[i];
        add_marks(job, part, NORMALIZE_CHOSEN);
        /* It may have its position from an owner that it is about to leave. */
        pyg_set_position(part, zot_position(part));
    }
    for (size_t i = 0; i < job->parts.count; i++) {
        mark_lifetime(job, job->parts.items[i]);
        note_effects(job, job->parts.items[i]);
    }
    zot_objects operands = {0};
    for (size_t i = 0; i < job->parts.count; i++) {
        const zot_object *part = job->parts.items[i];
        size_t flags =
            normalize_is_marked(job, part, NORMALIZE_CHOSEN | NORMALIZE_NAMED) ? NORMALIZE_HOT : 0;
        normalize_operands(part, &operands);
        while (operands.count) {
            const sty_map_entry *entry = sty_map_find(&job->marks, STY_POP(&operands));
            flags |= entry ? entry->number & (NORMALIZE_HOT | NORMALIZE_FRAGILE) : 0;
        }
        add_marks(job, part, flags);
    }
    STY_RELEASE(&operands);
}

static bool is_discarded(const zot_object *instruction)
{
    for (const zot_object *user; (user = zot_owner(instruction)); instruction = user) {
        if (!pyg_is_instruction(user))
            return suif_is_eval(user) ||
                   (suif_c_is_for(user) && suif_c_for_step(user) == instruction);
        if (pyg_is_void_type(suif_bare_type(pyg_instruction_type(user))) && !suif_is_call(user) &&
            !(suif_is_sc_select(user) && suif_sc_select_condition(user) == instruction) &&
            !suif_c_is_builtin(user))
            return true;
        if (!suif_c_is_comma(user))
            return false;
        if (suif_c_comma_left(user) == instruction)
            return true;
    }
    return false;
}

static void note_mention(void *data, zot_object *target)
{
    const zot_object **wanted = data;
    if (target == *wanted)
        *wanted = NULL;
}

bool normalize_mentions_itself(const zot_object *declarator)
{
    const zot_object *wanted = suif_c_declarator_subject(declarator);
    if (suif_c_declarator_initializer(declarator))
        ZOT_EACH (part, suif_c_declarator_initializer(declarator), NULL)
            zot_each_reference(part, note_mention, (void *)&wanted);
    return !wanted;
}

static const char *obstacle_in(const normalize_job *job, const zot_object *part)
{
    if (!zot_id(part))
        return "it is an operand of a class whose meaning is unknown";
    if (suif_c_is_declarator(part) && normalize_mentions_itself(part)) {
        const zot_object *type = pyg_symbol_type(suif_c_declarator_subject(part));
        if ((suif_qualifiers(type) & SUIF_CONST) || suif_is_array_type(suif_bare_type(type)) ||
            suif_type_is_variably_modified(type))
            return "the initializer names its own variable, which cannot be declared earlier";
    }
    if (!pyg_is_instruction(part) || !pyg_instruction_type(part))
        return NULL;
    bool is_chosen = normalize_is_marked(job, part, NORMALIZE_CHOSEN);
    if ((is_chosen || suif_is_sc_select(part)) &&
        suif_type_has_variable_size(pyg_instruction_type(part)))
        return "its value has a variable size";
    if (is_chosen && normalize_is_c_assignment(part) && !suif_c_is_assign(part) &&
        (suif_qualifiers(pyg_instruction_type(normalize_target(part))) & SUIF_ATOMIC) &&
        !is_discarded(part))
        return "the value of an atomic update cannot be had apart from the update";
    return NULL;
}

const char *normalize_obstacle(const normalize_job *job)
{
    const char *reason = NULL;
    for (size_t i = 0; !reason && i < job->parts.count; i++)
        if (normalize_is_marked(job, job->parts.items[i], NORMALIZE_HOT))
            reason = obstacle_in(job, job->parts.items[i]);
    return reason;
}
