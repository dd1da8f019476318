/* Taking an expression apart. What must move is emitted, and a residue stays in its place. */
#include "hoist.h"
#include "operands.h"

#include <pyg/program.h>
#include <suif/build.h>
#include <suif/types.h>
#include <zot/clone.h>
#include <zot/walk.h>

bool normalize_is_marked(const normalize_job *job, const zot_object *part, unsigned flag)
{
    const sty_map_entry *entry = sty_map_find(&job->marks, part);
    return entry && (entry->number & flag);
}

static bool is_hot(const normalize_job *job, const zot_object *part)
{
    return normalize_is_marked(job, part, NORMALIZE_HOT);
}

/* A new object may get the address of one that was freed, and must not get its marks. */
static void drop(normalize_job *job, zot_object *shell, zot_object *heir)
{
    ZOT_EACH (part, shell, NULL)
        sty_map_remove(&job->marks, part);
    if (heir)
        normalize_move_annotes(shell, heir, heir);
    zot_discard(shell);
}

static bool is_void(const zot_object *instruction)
{
    return pyg_is_void_type(suif_bare_type(pyg_instruction_type(instruction)));
}

void normalize_exchange(normalize_job *job, normalize_place *place, zot_object *operand,
                        zot_object *(*change)(normalize_job *, normalize_place *, zot_object *))
{
    zot_object *hole = suif_new_mark(job->editor.context, NULL);
    normalize_replace(operand, hole);
    normalize_replace(hole, change(job, place, operand));
    zot_discard(hole);
}

/* Whether it has an operand to hoist from that is evaluated only at times. */
static bool must_branch(const normalize_job *job, const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_SC_AND:
    case SUIF_SC_OR: return is_hot(job, suif_short_circuit_right(instruction));
    case SUIF_C_OR_ELSE: return is_hot(job, suif_c_or_else_right(instruction));
    case SUIF_SC_SELECT:
        return is_hot(job, suif_sc_select_if_true(instruction)) ||
               is_hot(job, suif_sc_select_if_false(instruction));
    default: return false;
    }
}

static bool is_expanded(const normalize_job *job, const zot_object *instruction)
{
    return job->policy->expand && suif_is_call(instruction) &&
           normalize_is_marked(job, instruction, NORMALIZE_CHOSEN);
}

/* Emits the left operand of a comma, and returns the right one. */
static zot_object *pass_comma(normalize_job *job, normalize_place *place, zot_object *comma)
{
    zot_object *right = zot_detach(suif_c_comma_right(comma));
    normalize_deliver(job, place, zot_detach(suif_c_comma_left(comma)), NULL);
    drop(job, comma, right);
    return right;
}

static zot_object *reduce(normalize_job *job, normalize_place *place, zot_object *instruction)
{
    if (!is_hot(job, instruction))
        return instruction;
    if (pyg_instruction_destinations_count(instruction) > 0)
        return normalize_reduce_destinations(job, place, instruction);
    if (zot_id(instruction) == SUIF_C_COMMA)
        return reduce(job, place, pass_comma(job, place, instruction));
    bool is_compound = must_branch(job, instruction) || is_expanded(job, instruction);
    bool moves =
        is_compound || normalize_is_marked(job, instruction, NORMALIZE_CHOSEN | NORMALIZE_NAMED);
    zot_object *type = pyg_instruction_type(instruction);
    if (moves && (!type || is_void(instruction))) {
        normalize_deliver(job, place, instruction, NULL);
        const zot_object *file_set = job->editor.file_set;
        return suif_make_convert(suif_c_type(file_set, SUIF_TYPE_VOID),
                                 suif_make_integer(suif_c_type(file_set, SUIF_TYPE_INT), 0));
    }
    if (is_compound) {
        zot_object *variable = normalize_variable(place, "tmp", type);
        normalize_deliver(job, place, instruction, variable);
        return normalize_convert(type, suif_make_read(variable));
    }
    normalize_reduce_operands(job, place, instruction);
    if (!moves)
        return instruction;
    return normalize_is_c_assignment(instruction) ? normalize_reduce_update(job, place, instruction)
                                                  : normalize_save(place, instruction);
}

void normalize_reduce_operands(normalize_job *job, normalize_place *place, zot_object *object)
{
    zot_objects operands = {0};
    normalize_operands(object, &operands);
    while (operands.count && !is_hot(job, STY_LAST(&operands)))
        operands.count--;
    /* C too has an order: a declarator's bounds come before its initializer. */
    bool is_ordered = suif_c_is_declarator(object) ||
                      (job->is_ordered && zot_class_of(object)->dialect == suif_add_class.dialect);
    for (size_t i = 0; i < operands.count; i++) {
        zot_object *operand = operands.items[i];
        if (!is_hot(job, operand) && !is_ordered)
            continue;
        if (!pyg_is_instruction(operand)) {
            normalize_reduce_operands(job, place, operand);
            continue;
        }
        zot_object *hole = suif_new_mark(job->editor.context, NULL);
        normalize_replace(operand, hole);
        operand = reduce(job, place, operand);
        if (is_ordered && i + 1 < operands.count)
            operand = normalize_freeze(job, place, operand);
        normalize_replace(hole, operand);
        zot_discard(hole);
    }
    STY_RELEASE(&operands);
    sty_map_remove(&job->marks, object);
}

static bool is_zero_or_one(const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_SC_AND:
    case SUIF_SC_OR:
    case SUIF_LOGICAL_NOT:
    case SUIF_EQUAL:
    case SUIF_NOT_EQUAL:
    case SUIF_LESS:
    case SUIF_LESS_EQUAL:
    case SUIF_GREATER:
    case SUIF_GREATER_EQUAL: return true;
    default: return false;
    }
}

/* Takes a condition, and returns one that gives 0 or 1. */
static zot_object *as_truth(normalize_job *job, zot_object *condition)
{
    if (is_zero_or_one(condition))
        return condition;
    zot_context *context = job->editor.context;
    zot_object *truth = suif_c_type(job->editor.file_set, SUIF_TYPE_INT), *result;
    if (suif_bare_type(pyg_instruction_type(condition)) == truth) {
        result = suif_new_not_equal(context, truth, condition, suif_make_integer(truth, 0));
    } else {
        result =
            suif_new_logical_not(context, truth, suif_new_logical_not(context, truth, condition));
    }
    pyg_set_position(result, zot_position(condition));
    if (is_hot(job, condition)) {
        sty_map_enter(&job->marks, result, NULL)->number = NORMALIZE_HOT;
        sty_map_enter(&job->marks, zot_owner(condition), NULL)->number = NORMALIZE_HOT;
    }
    return result;
}

/* An `if` to be made. Its parts are instructions with no owner; `if_false` may be NULL. */
typedef struct choice {
    zot_object *condition, *if_true, *if_false;
} choice;

/* NULL if the arm does nothing. */
static zot_object *make_arm(normalize_job *job, zot_object *value, zot_object *variable)
{
    if (!value)
        return NULL;
    normalize_place arm = {&job->editor, .list = normalize_list_of(job->editor.context, NULL)};
    normalize_deliver(job, &arm, value, variable);
    normalize_finish(&arm);
    if (pyg_statement_list_statements(arm.list))
        return arm.list;
    zot_discard(arm.list);
    return NULL;
}

static void emit_if(normalize_job *job, normalize_place *place, choice it, zot_object *variable)
{
    zot_object *then_part = make_arm(job, it.if_true, variable);
    zot_object *else_part = make_arm(job, it.if_false, variable);
    if (!then_part) {
        it.condition = normalize_negation(&job->editor, it.condition);
        then_part = else_part ? else_part : normalize_list_of(job->editor.context, NULL);
        else_part = NULL;
    }
    zot_object *statement = suif_make_if(it.condition, then_part, else_part);
    pyg_set_position(statement, zot_position(it.condition));
    normalize_emit(place, statement);
}

/* The arms of an `if` are blocks, and would end the life of a compound literal too soon. */
static void emit_jumps(normalize_job *job, normalize_place *place, choice it, zot_object *variable)
{
    zot_context *context = job->editor.context;
    zot_object *skip = normalize_label(&job->editor, "skip");
    normalize_emit(place, suif_make_if(normalize_negation(&job->editor, it.condition),
                                       suif_make_eval(suif_new_jump(context, NULL, skip)), NULL));
    normalize_deliver(job, place, it.if_true, variable);
    if (it.if_false) {
        zot_object *join = normalize_label(&job->editor, "join");
        normalize_emit(place, suif_new_jump(context, NULL, join));
        normalize_emit(place, suif_new_label_location(context, NULL, skip));
        normalize_deliver(job, place, it.if_false, variable);
        skip = join;
    }
    normalize_emit(place, suif_new_label_location(context, NULL, skip));
}

static choice open_short_circuit(normalize_job *job, normalize_place *place, zot_object *test,
                                 zot_object *variable)
{
    zot_object *left = zot_detach(suif_short_circuit_left(test));
    choice it = {.if_true = zot_detach(suif_short_circuit_right(test))};
    if (variable) {
        normalize_deliver(job, place, as_truth(job, left), variable);
        it.if_true = as_truth(job, it.if_true);
    }
    it.condition = variable ? suif_make_read(variable) : reduce(job, place, left);
    if (zot_id(test) == SUIF_SC_OR)
        it.condition = normalize_negation(&job->editor, it.condition);
    return it;
}

static choice open_or_else(normalize_job *job, normalize_place *place, zot_object *test,
                           bool has_value)
{
    zot_object *left = reduce(job, place, zot_detach(suif_c_or_else_left(test)));
    zot_object *right = zot_detach(suif_c_or_else_right(test));
    if (!has_value)
        return (choice){normalize_negation(&job->editor, left), right, NULL};
    left = normalize_save(place, left);
    return (choice){left, normalize_convert(pyg_instruction_type(test), zot_clone(left, NULL)),
                    right};
}

static void branch(normalize_job *job, normalize_place *place, zot_object *instruction,
                   zot_object *variable)
{
    choice it;
    if (zot_id(instruction) == SUIF_SC_SELECT)
        it = (choice){reduce(job, place, zot_detach(suif_sc_select_condition(instruction))),
                      zot_detach(suif_sc_select_if_true(instruction)),
                      zot_detach(suif_sc_select_if_false(instruction))};
    else if (zot_id(instruction) == SUIF_C_OR_ELSE)
        it = open_or_else(job, place, instruction, variable);
    else
        it = open_short_circuit(job, place, instruction, variable);
    bool is_fragile = normalize_is_marked(job, instruction, NORMALIZE_FRAGILE);
    drop(job, instruction, it.condition);
    (is_fragile ? emit_jumps : emit_if)(job, place, it, variable);
}

static void expand(normalize_job *job, normalize_place *place, zot_object *call,
                   zot_object *variable)
{
    /* What an argument points to must outlive the block that takes the call's place. */
    bool saves_all = normalize_is_marked(job, call, NORMALIZE_FRAGILE);
    normalize_reduce_operands(job, place, call);
    if (saves_all)
        ZOT_EACH_IN_LIST (argument, suif_call_arguments(call))
            normalize_exchange(job, place, argument, normalize_freeze);
    ZOT_EACH_CHILD (operand, call)
        sty_map_remove(&job->marks, operand);
    job->policy->expand(job->policy->data, place, call, variable);
}

/* Emits an instruction with no destinations if it needs more than one statement, or is the root of
 * its own. Otherwise returns it. */
static zot_object *deliver_hot(normalize_job *job, normalize_place *place, zot_object *instruction,
                               zot_object *variable)
{
    if (zot_id(instruction) == SUIF_C_COMMA) {
        normalize_deliver(job, place, pass_comma(job, place, instruction), variable);
    } else if (zot_id(instruction) == SUIF_CONVERT && is_void(instruction) &&
               !suif_type_is_variably_modified(
                   pyg_instruction_type(suif_unary_operand(instruction)))) {
        zot_object *operand = zot_detach(suif_unary_operand(instruction));
        drop(job, instruction, operand);
        normalize_deliver(job, place, operand, NULL);
    } else if (must_branch(job, instruction)) {
        branch(job, place, instruction, variable);
    } else if (is_expanded(job, instruction)) {
        expand(job, place, instruction, variable);
    } else if (variable && normalize_is_c_assignment(instruction)) {
        return reduce(job, place, instruction);
    } else {
        normalize_reduce_operands(job, place, instruction);
        return instruction;
    }
    return NULL;
}

void normalize_deliver(normalize_job *job, normalize_place *place, zot_object *instruction,
                       zot_object *variable)
{
    if (is_hot(job, instruction) && pyg_instruction_destinations_count(instruction) == 0) {
        instruction = deliver_hot(job, place, instruction, variable);
    } else if (!variable && is_hot(job, instruction) && !must_branch(job, instruction) &&
               zot_id(instruction) != SUIF_C_COMMA &&
               !normalize_is_marked(job, instruction, NORMALIZE_CHOSEN)) {
        normalize_reduce_operands(job, place, instruction);
    } else {
        instruction = reduce(job, place, instruction);
    }
    if (!instruction)
        return;
    if (variable)
        normalize_emit(place, normalize_assignment(&job->editor, variable, instruction));
    else if (normalize_is_idle(&job->editor, instruction))
        drop(job, instruction, NULL);
    else
        normalize_emit(place, instruction);
}
