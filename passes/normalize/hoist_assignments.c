/* Hoisting an assignment whose value is used.
 *
 *     f(i += 2)      i += 2; f(i)
 *     f(a[k]++)      tmp = a[k]; a[k]++; f(tmp)
 *     f(*p = x)      tmp = x; *p = tmp; f(tmp)
 */
#include "hoist.h"
#include "operands.h"

#include <pyg/program.h>
#include <suif/build.h>
#include <suif/types.h>
#include <zot/clone.h>
#include <zot/walk.h>

static bool is_settled(const normalize_job *job, const zot_object *value)
{
    if (pyg_instruction_destinations_count(value) > 0)
        return false;
    switch (zot_id(value)) {
    case SUIF_CONSTANT:
    case SUIF_LOAD_ADDRESS: return true;
    case SUIF_LOAD_VARIABLE: {
        const zot_object *variable = suif_load_variable_symbol(value);
        return normalize_is_private(&job->editor, variable) &&
               !normalize_is_marked(job, variable, NORMALIZE_WRITTEN) && !job->has_blocks;
    }
    case SUIF_CONVERT:
        return !suif_type_is_variably_modified(pyg_instruction_type(value)) &&
               is_settled(job, suif_unary_operand(value));
    default: return false;
    }
}

zot_object *normalize_freeze(normalize_job *job, normalize_place *place, zot_object *value)
{
    if (is_settled(job, value))
        return value;
    /* No variable can hold the address of a bit-field. */
    if (zot_id(value) == SUIF_FIELD_ACCESS && pyg_instruction_destinations_count(value) == 0) {
        normalize_exchange(job, place, suif_field_access_address(value), normalize_freeze);
        return value;
    }
    return normalize_save(place, value);
}

/* The lvalue that a `_Generic` or `__builtin_choose_expr` stands for takes its place. */
static zot_object *resolve(zot_object *lvalue)
{
    while (suif_c_is_generic(lvalue) || suif_c_is_builtin(lvalue)) {
        zot_objects operands = {0};
        normalize_operands(lvalue, &operands);
        zot_object *chosen = operands.count == 1 ? zot_detach(operands.items[0]) : NULL;
        STY_RELEASE(&operands);
        if (!chosen)
            break;
        zot_replace(lvalue, chosen);
        zot_discard(lvalue);
        lvalue = chosen;
    }
    return lvalue;
}

static zot_object *through_pointer(normalize_job *job, normalize_place *place, zot_object *lvalue)
{
    zot_context *context = job->editor.context;
    zot_object *type = pyg_instruction_type(lvalue);
    zot_object *address =
        suif_c_new_address_of(context, suif_pointer_to(job->editor.file_set, type), lvalue);
    return suif_new_load(context, type, normalize_save(place, address));
}

/* Makes the lvalue name the same storage however often it is evaluated. */
static void pin(normalize_job *job, normalize_place *place, zot_object *lvalue)
{
    switch (zot_id(lvalue = resolve(lvalue))) {
    case SUIF_LOAD_VARIABLE: break;
    case SUIF_LOAD:
        normalize_exchange(job, place, suif_load_address(lvalue), normalize_freeze);
        break;
    case SUIF_REAL_PART:
    case SUIF_IMAGINARY_PART: pin(job, place, suif_unary_operand(lvalue)); break;
    case SUIF_C_MEMBER:
        if (suif_c_member_is_arrow(lvalue))
            normalize_exchange(job, place, suif_c_member_base(lvalue), normalize_freeze);
        else
            pin(job, place, suif_c_member_base(lvalue));
        break;
    case SUIF_C_SUBSCRIPT: {
        zot_object *base = suif_c_subscript_base(lvalue);
        if (zot_id(base) == SUIF_C_DECAY)
            pin(job, place, suif_c_decay_operand(base));
        else if (suif_c_is_vector_type(suif_bare_type(pyg_instruction_type(base))))
            pin(job, place, base);
        else
            normalize_exchange(job, place, base, normalize_freeze);
        normalize_exchange(job, place, suif_c_subscript_index(lvalue), normalize_freeze);
        break;
    }
    default: normalize_exchange(job, place, lvalue, through_pointer);
    }
}

zot_object *normalize_target(const zot_object *update)
{
    if (suif_c_is_assign(update))
        return suif_c_assign_target(update);
    return suif_c_is_increment(update) ? suif_c_increment_target(update)
                                       : suif_c_compound_assign_target(update);
}

/* Volatile storage is read once and written once:  tmp = v; tmp += 2; v = tmp;  */
static void update_by_copy(normalize_job *job, normalize_place *place, zot_object *update,
                           zot_object *old_value)
{
    zot_object *target = normalize_target(update), *type = pyg_instruction_type(update);
    zot_object *variable = normalize_variable(place, "tmp", type);
    normalize_emit(place, normalize_assignment(&job->editor, variable, old_value));
    zot_replace(target, suif_make_read(variable));
    normalize_emit(place, update);
    normalize_emit(place,
                   suif_c_new_assign(job->editor.context, type, target, suif_make_read(variable)));
}

zot_object *normalize_reduce_update(normalize_job *job, normalize_place *place, zot_object *update)
{
    zot_object *target = resolve(normalize_target(update));
    bool is_volatile =
        suif_qualifiers(pyg_instruction_type(target)) & (SUIF_VOLATILE | SUIF_ATOMIC);
    bool is_postfix = suif_c_is_increment(update) && suif_c_increment_is_postfix(update);
    bool is_bit_field =
        suif_c_is_member(target) && suif_field_bit_width(suif_c_member_field(target)) >= 0;
    bool keeps_value =
        zot_id(target) == SUIF_LOAD_VARIABLE && !is_volatile && !job->has_blocks &&
        (!job->has_calls || normalize_is_private(&job->editor, suif_load_variable_symbol(target)));
    if (suif_c_is_assign(update) && !keeps_value && !is_bit_field) {
        normalize_exchange(job, place, suif_c_assign_value(update), normalize_freeze);
        normalize_emit(place, update);
        return zot_clone(suif_c_assign_value(update), NULL);
    }
    pin(job, place, target);
    zot_object *value = zot_clone(normalize_target(update), NULL);
    if (is_postfix || (is_volatile && !is_bit_field))
        value = normalize_save(place, value);
    if (is_volatile && (is_postfix || !is_bit_field)) {
        update_by_copy(job, place, update, value);
        return zot_clone(is_postfix ? value : normalize_target(update), NULL);
    }
    normalize_emit(place, update);
    return is_postfix || keeps_value ? value : normalize_save(place, value);
}

zot_object *normalize_reduce_destinations(normalize_job *job, normalize_place *place,
                                          zot_object *instruction)
{
    zot_object *type = pyg_instruction_type(instruction);
    zot_object *variable = normalize_variable(place, "tmp", type);
    size_t count = pyg_instruction_destinations_count(instruction);
    bool has_several_results = count > 1 && !suif_is_copy(instruction);
    zot_objects receivers = {0};
    for (size_t i = 0; i < (has_several_results ? 1 : count); i++)
        STY_PUSH(&receivers, pyg_instruction_destinations_at(instruction, i));
    if (has_several_results) {
        normalize_reduce_operands(job, place, instruction);
        zot_set(instruction, PYG_INSTRUCTION_DESTINATIONS_FIELD, 0,
                (zot_brick){.object = variable});
        normalize_emit(place, instruction);
    } else {
        while (count)
            zot_remove(instruction, PYG_INSTRUCTION_DESTINATIONS_FIELD, --count);
        normalize_deliver(job, place, instruction, variable);
    }
    for (size_t i = 0; i < receivers.count; i++)
        normalize_emit(place, normalize_assignment(&job->editor, receivers.items[i],
                                                   suif_make_read(variable)));
    STY_RELEASE(&receivers);
    return normalize_convert(type, suif_make_read(variable));
}
