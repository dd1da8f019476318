/* Slots, ops and labels. */
#include "compiler.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

exec_slot exec_take_slot(exec_compiler *c, size_t size, size_t alignment)
{
    exec_procedure *procedure = c->procedure;
    alignment = alignment > sizeof(uint64_t) ? alignment : sizeof(uint64_t);
    size_t slot = exec_round_up(c->free_slot, alignment);
    c->free_slot = slot + exec_round_up(size ? size : 1, sizeof(uint64_t));
    if (c->free_slot > procedure->frame_size)
        procedure->frame_size = c->free_slot;
    if (alignment > procedure->frame_alignment)
        procedure->frame_alignment = alignment;
    /* A frame too large for this overflows the stack before any of its code runs. */
    return (exec_slot)slot;
}

exec_value exec_temporary(exec_compiler *c, const exec_type *type)
{
    return (exec_value){.type = type, .slot = exec_take_slot(c, type->size, type->alignment)};
}

void exec_emit(exec_compiler *c, exec_op op)
{
    op.source = c->source;
    STY_PUSH(&c->ops, op);
}

exec_value exec_emit_value(exec_compiler *c, const exec_type *type, exec_op op)
{
    exec_value result = exec_temporary(c, type);
    op.d = result.slot;
    op.shift = type->shift;
    op.is_signed = type->is_signed;
    exec_emit(c, op);
    c->last_result = c->ops.count;
    return result;
}

exec_action *exec_emit_action(exec_compiler *c, exec_performer *perform, const exec_type *type,
                              exec_values operands)
{
    exec_action *action = exec_alloc(c->machine, sizeof *action);
    exec_value *held = exec_alloc(c->machine, operands.count * sizeof *held);
    for (size_t i = 0; i < operands.count; i++)
        held[i] = exec_held(c, operands.items[i]);
    *action = (exec_action){.perform = perform,
                            .result = type ? exec_temporary(c, type) : exec_nothing(c),
                            .operands = held,
                            .count = operands.count};
    exec_emit(c, (exec_op){.code = OP_ACTION, .data = action});
    return action;
}

exec_value exec_held(exec_compiler *c, exec_value value)
{
    return value.is_constant ? exec_copy(c, value) : value;
}

void exec_move(exec_compiler *c, exec_slot slot, exec_value value)
{
    if (value.is_constant)
        exec_emit(c, (exec_op){.code = OP_CONSTANT, .d = slot, .k = value.constant});
    else if (value.type->size > sizeof(uint64_t))
        exec_store(c, (exec_place){.base = EXEC_SELF, .offset = slot}, value);
    else
        exec_emit(c, (exec_op){.code = OP_MOVE, .d = slot, .a = value.slot});
}

exec_value exec_copy(exec_compiler *c, exec_value value)
{
    exec_value copy = exec_temporary(c, value.type);
    exec_move(c, copy.slot, value);
    return copy;
}

static void fail(exec_frame *frame, const exec_action *action)
{
    (void)frame;
    exec_fail("%s", (const char *)action->data);
}

exec_value exec_refuse(exec_compiler *c, const exec_type *type, const char *format, ...)
{
    sty_ion text = {0};
    va_list arguments;
    va_start(arguments, format);
    sty_vprint(&text, format, arguments);
    va_end(arguments);
    exec_action *action = exec_emit_action(c, fail, type, EXEC_NO_VALUES);
    action->data = sty_intern(c->machine->lexicon, sty_ion_text(&text));
    sty_ion_release(&text);
    return action->result;
}

exec_value exec_refuse_class(exec_compiler *c, const zot_object *object)
{
    const exec_type *type = pyg_is_instruction(object) ? exec_type_given(c, object) : NULL;
    if (zot_id(object) == SUIF_C_ASM)
        return exec_refuse(c, type, "cannot run inline assembly");
    if (zot_id(object))
        return exec_refuse(c, type, "cannot run '%s' in a procedure that 'lower-c' skips",
                           zot_class_of(object)->name);
    return exec_refuse(c, type, "cannot run '%s': nothing gives its class a meaning",
                       zot_class_of(object)->name);
}

/* `data` is the line for the trace, if there is one. */
static void take_step(exec_frame *frame, const exec_action *action)
{
    exec_machine *machine = frame->thread->machine;
    uint64_t bound = machine->options.max_steps;
    if (bound && ++machine->steps > bound)
        exec_fail("stopped after %" PRIu64 " steps", bound);
    if (!action->data)
        return;
    int error = errno;
    dprintf(STDERR_FILENO, "%s\n", (const char *)action->data);
    errno = error;
}

static const char *describe_step(exec_compiler *c, const zot_object *object)
{
    sty_position where = zot_position(object);
    sty_ion text = {0};
    if (where.file)
        sty_print(&text, "%s:%u:%u: ", where.file, where.line, where.column);
    sty_print(&text, "%s: ", pyg_sto_name(pyg_definition_symbol(c->procedure->definition)));
    size_t count = pyg_is_instruction(object) ? pyg_instruction_destinations_count(object) : 0;
    for (size_t i = 0; i < count; i++)
        sty_print(&text, "%s%s", pyg_sto_name(pyg_instruction_destinations_at(object, i)),
                  i + 1 < count ? ", " : " = ");
    sty_put(&text, zot_class_of(object)->name);
    const char *line = sty_intern(c->machine->lexicon, sty_ion_text(&text));
    sty_ion_release(&text);
    return line;
}

void exec_step(exec_compiler *c, const zot_object *object)
{
    const suif_execution *options = &c->machine->options;
    c->source = object;
    if (options->traces || options->max_steps)
        exec_emit_action(c, take_step, NULL, EXEC_NO_VALUES)->data =
            options->traces ? describe_step(c, object) : NULL;
}

exec_label *exec_new_label(exec_compiler *c)
{
    exec_label *label = exec_alloc(c->machine, sizeof *label);
    label->procedure = c->procedure;
    STY_PUSH(&c->labels, label);
    return label;
}

exec_label *exec_label_of(exec_compiler *c, const zot_object *symbol)
{
    exec_label *label = sty_map_get(&c->machine->labels, symbol);
    if (!label)
        sty_map_put(&c->machine->labels, symbol, label = exec_new_label(c));
    return label;
}

void exec_place_label(exec_compiler *c, exec_label *label)
{
    label->position = c->ops.count + 1;
    c->last_result = 0;
}

static void jump_out(exec_frame *frame, const exec_action *action)
{
    exec_jump_out(frame, action->data);
}

void exec_emit_jump(exec_compiler *c, const exec_label *label)
{
    if (label->procedure == c->procedure)
        exec_emit_branch(c, (exec_op){.code = OP_JUMP}, label);
    else
        exec_emit_action(c, jump_out, NULL, EXEC_NO_VALUES)->data = label;
}

void exec_emit_branch(exec_compiler *c, exec_op op, const exec_label *label)
{
    STY_PUSH(&c->jumps, (exec_jump){c->ops.count, label});
    exec_emit(c, op);
}

const exec_op *exec_finish(exec_compiler *c)
{
    c->source = c->procedure->definition;
    size_t nowhere = c->ops.count + 1;
    exec_refuse(c, NULL, "jump to a label in code that cannot be run");
    exec_op *ops = c->ops.items;
    for (size_t i = 0; i < c->labels.count; i++) {
        exec_label *label = c->labels.items[i];
        label->op = &ops[(label->position ? label->position : nowhere) - 1];
    }
    for (size_t i = 0; i < c->jumps.count; i++) {
        exec_op *jump = &ops[c->jumps.items[i].index];
        jump->d = (exec_slot)(c->jumps.items[i].label->op - jump);
    }
    STY_RELEASE(&c->jumps);
    STY_RELEASE(&c->labels);
    sty_map_release(&c->nodes);
    sty_map_release(&c->phi_values);
    return ops;
}
