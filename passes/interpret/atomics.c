/* Atomic builtins are plain loads and stores under the machine's lock. The first argument of each
 * is the address of its object. */
#include "compiler.h"

#include <float.h>

/* Added to an operation in `detail`. */
enum { GIVES_NEW = 1 << 12, INVERTS = 1 << 13, OPERATION = GIVES_NEW - 1 };
/* How the arguments of the other builtins come. */
enum { BY_VALUE, BY_ADDRESS, SYNC_GIVING_OLD, SYNC_GIVING_TRUTH };

static void hold_lock(exec_frame *frame, const exec_action *action)
{
    if (action->detail)
        pthread_mutex_lock(&frame->thread->machine->lock);
    else
        pthread_mutex_unlock(&frame->thread->machine->lock);
}

void exec_hold_lock(exec_compiler *c, bool holds)
{
    exec_emit_action(c, hold_lock, NULL, EXEC_NO_VALUES)->detail = holds;
}

static exec_place place_of(const exec_use *use, size_t argument)
{
    return exec_place_at(use->arguments[argument]);
}

/* A flag is given as a pointer to void, and is a byte. */
static const exec_type *object_type(exec_compiler *c, const exec_use *use)
{
    const exec_type *type =
        exec_type_of(c->machine, suif_type_element(use->arguments[0].type->bare));
    return type->size ? type
                      : exec_type_of(c->machine, suif_integer_of(c->machine->file_set, 8, false));
}

static exec_value argument_as(exec_compiler *c, const exec_use *use, size_t index, bool is_address)
{
    return is_address ? exec_load(c, place_of(use, index), object_type(c, use))
                      : exec_convert(c, use->arguments[index], object_type(c, use));
}

/* Takes the lock, and gives the object's value. */
static exec_value begin(exec_compiler *c, const exec_use *use)
{
    exec_hold_lock(c, true);
    return exec_load(c, place_of(use, 0), object_type(c, use));
}

static exec_value end(exec_compiler *c, const exec_use *use, exec_value result)
{
    exec_hold_lock(c, false);
    return exec_convert(c, result, use->type);
}

static exec_value load(exec_compiler *c, const exec_use *use)
{
    exec_value value = begin(c, use);
    if (use->detail == BY_ADDRESS)
        exec_store(c, place_of(use, 1), value);
    return end(c, use, value);
}

/* A store is an exchange whose result is not wanted. */
static exec_value exchange(exec_compiler *c, const exec_use *use)
{
    exec_value old = begin(c, use);
    exec_store(c, place_of(use, 0), argument_as(c, use, 1, use->detail == BY_ADDRESS));
    if (use->detail == BY_ADDRESS && use->count > 3)
        exec_store(c, place_of(use, 2), old);
    return end(c, use, old);
}

static exec_value set_flag(exec_compiler *c, const exec_use *use)
{
    const exec_type *type = object_type(c, use);
    if (type->kind != EXEC_WORD)
        type = exec_type_of(c->machine, suif_integer_of(c->machine->file_set, 8, false));
    exec_hold_lock(c, true);
    exec_value old = exec_load(c, place_of(use, 0), type);
    exec_store(c, place_of(use, 0), exec_constant(type, use->detail));
    return end(c, use, old);
}

static void compare_bytes(exec_frame *frame, const exec_action *action)
{
    const exec_value *both = action->operands;
    size_t size = exec_is_long_double(both->type) && LDBL_MANT_DIG == 64 ? 10 : both->type->size;
    exec_put(frame, action->result,
             memcmp(exec_at(frame, both[0].slot), exec_at(frame, both[1].slot), size) == 0);
}

static exec_value compare_exchange(exec_compiler *c, const exec_use *use)
{
    bool is_sync = use->detail >= SYNC_GIVING_OLD;
    exec_value old = begin(c, use), expected = argument_as(c, use, 1, !is_sync);
    exec_value wanted = argument_as(c, use, 2, use->detail == BY_ADDRESS);
    exec_value is_equal =
        exec_emit_action(c, compare_bytes, c->machine->word, EXEC_VALUES(old, expected))->result;
    exec_label *differs = exec_new_label(c), *done = exec_new_label(c);
    exec_branch_if(c, is_equal, false, differs);
    exec_store(c, place_of(use, 0), wanted);
    exec_emit_jump(c, done);
    exec_place_label(c, differs);
    if (!is_sync)
        exec_store(c, place_of(use, 1), old);
    exec_place_label(c, done);
    return end(c, use, use->detail == SYNC_GIVING_OLD ? old : is_equal);
}

/* A pointer moves by bytes. */
static exec_value update(exec_compiler *c, const exec_use *use)
{
    exec_value old = begin(c, use);
    const exec_type *type = old.type->is_pointer ? c->machine->word : old.type;
    exec_value left = exec_convert(c, old, type);
    exec_value value = exec_binary(c, use->detail & OPERATION, left,
                                   exec_convert(c, use->arguments[1], type), type);
    if (use->detail & INVERTS)
        value = exec_unary(c, SUIF_BITWISE_NOT, value, type);
    exec_store(c, place_of(use, 0), value);
    return end(c, use, use->detail & GIVES_NEW ? value : old);
}

/* Also says that every object is free of locks. */
static exec_value fence(exec_compiler *c, const exec_use *use)
{
    exec_hold_lock(c, true);
    return end(c, use, exec_word_constant(c, 1));
}

#define UPDATES(op, detail)                                                              \
    {"__atomic_fetch_" op " __sync_fetch_and_" op, update, 2, detail},                   \
    {                                                                                    \
        "__atomic_" op "_fetch __sync_" op "_and_fetch", update, 2, (detail) + GIVES_NEW \
    }

const exec_builtin exec_atomic_builtins[] = {
    {"__atomic_load_n __c11_atomic_load", load, 1, BY_VALUE},
    {"__atomic_load", load, 3, BY_ADDRESS},
    {"__atomic_store_n __atomic_exchange_n __sync_lock_test_and_set __c11_atomic_init "
     "__c11_atomic_store __c11_atomic_exchange",
     exchange, 2, BY_VALUE},
    {"__atomic_store __atomic_exchange", exchange, 3, BY_ADDRESS},
    {"__atomic_test_and_set", set_flag, 1, 1},
    {"__atomic_clear __sync_lock_release", set_flag, 1, 0},
    {"__atomic_compare_exchange_n __c11_atomic_compare_exchange_strong "
     "__c11_atomic_compare_exchange_weak",
     compare_exchange, 3, BY_VALUE},
    {"__atomic_compare_exchange", compare_exchange, 3, BY_ADDRESS},
    {"__sync_val_compare_and_swap", compare_exchange, 3, SYNC_GIVING_OLD},
    {"__sync_bool_compare_and_swap", compare_exchange, 3, SYNC_GIVING_TRUTH},
    {"__atomic_thread_fence __atomic_signal_fence __sync_synchronize __atomic_is_lock_free "
     "__atomic_always_lock_free",
     fence, 0, 0},
    UPDATES("add", SUIF_ADD),
    UPDATES("sub", SUIF_SUBTRACT),
    UPDATES("and", SUIF_BITWISE_AND),
    UPDATES("or", SUIF_BITWISE_OR),
    UPDATES("xor", SUIF_BITWISE_XOR),
    UPDATES("nand", SUIF_BITWISE_AND + INVERTS),
    {0},
};
