/* Unnamed arguments. They are laid out as the host passes those that find no register, and a
 * `va_list` is the host's with every register used up, so that it can be given to `vprintf`. */
#include "machine.h"

/* On both of the ABIs that the interpreter knows. */
enum { ARGUMENT_SIZE = 8, ARGUMENT_ALIGNMENT = 16 };

#ifdef __x86_64__
typedef struct host_list {
    uint32_t integer_offset, real_offset;
    char *stack, *saved;
} host_list;
static const host_list spent = {.integer_offset = 6 * 8, .real_offset = 6 * 8 + 8 * 16};
#else
typedef struct host_list {
    char *stack, *integer_top, *real_top;
    int32_t integer_offset, real_offset;
} host_list;
static const host_list spent = {0};
#endif

static size_t alignment_of(const exec_type *type)
{
    return type->alignment > ARGUMENT_SIZE ? ARGUMENT_ALIGNMENT : ARGUMENT_SIZE;
}

void exec_pass_rest(exec_frame *callee, exec_frame *caller, const exec_values *arguments)
{
    exec_thread *thread = callee->thread;
    callee->rest = exec_reserve(thread, 0, ARGUMENT_ALIGNMENT);
    for (size_t i = callee->procedure->parameters.count; i < arguments->count; i++) {
        const exec_value *value = &arguments->items[i];
        size_t size = exec_round_up(value->type->size, ARGUMENT_SIZE);
        memcpy(exec_reserve(thread, size, alignment_of(value->type)), exec_at(caller, value->slot),
               size);
    }
    callee->top = callee->floor = thread->top;
}

void exec_va_start(exec_frame *frame, const exec_action *action)
{
    host_list *list = exec_get_pointer(frame, action->operands[0]);
    *list = spent;
    list->stack = frame->rest;
}

/* The host's own `va_arg` reads scalars from a list that native code made, too. */
void exec_va_arg(exec_frame *frame, const exec_action *action)
{
    void *address = exec_get_pointer(frame, action->operands[0]);
    const exec_type *type = action->result.type;
    // NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the program started the list.
    if (type->kind == EXEC_WORD) {
        exec_put(frame, action->result, va_arg(*(va_list *)address, uint64_t));
    } else if (type->kind == EXEC_DOUBLE) {
        exec_fill(frame, action->result, &(double){va_arg(*(va_list *)address, double)});
    } else {
        host_list *list = address;
        list->stack += -(uintptr_t)list->stack & (alignment_of(type) - 1);
        exec_fill(frame, action->result, list->stack);
        list->stack += exec_round_up(type->size, ARGUMENT_SIZE);
    }
    // NOLINTEND(clang-analyzer-valist.Uninitialized)
}

void exec_va_copy(exec_frame *frame, const exec_action *action)
{
    memmove(exec_get_pointer(frame, action->operands[0]),
            exec_get_pointer(frame, action->operands[1]), sizeof(host_list));
}
