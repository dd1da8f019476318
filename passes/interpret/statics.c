/* Static storage, which is made when compiled code first names it. A thread-local variable's is the
 * pattern for each thread's copy. */
#include "compiler.h"

size_t exec_alignment_of_variable(const zot_object *symbol)
{
    int64_t bits = pyg_is_variable(symbol) ? suif_variable_alignment(symbol) : 0;
    size_t alignment = 1;
    while ((int64_t)alignment * 8 < bits)
        alignment *= 2;
    return alignment;
}

/* The elements that an initializer gives to an array of unknown size. */
static size_t elements_given(const zot_object *block)
{
    size_t count = 0;
    ZOT_EACH_IN_LIST (item, suif_is_multi_value(block) ? suif_multi_value_items(block) : NULL)
        count += suif_is_repeat_value(item) ? (size_t)suif_repeat_value_count(item) : 1;
    return count;
}

/* With room for what the initializer puts in a flexible array member. */
static size_t size_of(exec_machine *machine, const zot_object *declared, const zot_object *block)
{
    const exec_type *type = exec_type_of(machine, declared);
    if (type->is_open && type->element) {
        size_t given = block ? exec_type_of(machine, pyg_value_block_type(block))->size : 0;
        size_t listed = (elements_given(block) + 1) * type->element->size;
        return given > listed ? given : listed;
    }
    if (!suif_is_group_type(type->bare) || !suif_is_multi_value(block))
        return type->size;
    const zot_object *field = zot_last(pyg_table_symbols(suif_group_type_members(type->bare)));
    const zot_object *item = zot_last(suif_multi_value_items(block));
    bool is_flexible = field && item && exec_type_of(machine, pyg_symbol_type(field))->is_open;
    return type->size + (is_flexible ? size_of(machine, pyg_symbol_type(field), item) : 0);
}

static size_t storage_size(exec_machine *machine, const zot_object *symbol)
{
    if (pyg_is_register(symbol))
        return EXEC_REGISTER_SIZE;
    return size_of(machine, pyg_symbol_type(symbol),
                   pyg_variable_definition_initializer(pyg_variable_definition(symbol)));
}

static char *aligned(char *block, size_t alignment)
{
    return block + (-(uintptr_t)block & (alignment - 1));
}

char *exec_storage_of(exec_machine *machine, const zot_object *symbol)
{
    char *storage = sty_map_get(&machine->statics, symbol);
    if (storage)
        return storage;
    zot_object *definition = pyg_is_variable(symbol) ? pyg_variable_definition(symbol) : NULL;
    if (definition)
        exec_lower(machine, definition);
    size_t alignment = exec_alignment_of_variable(symbol);
    storage = aligned(sty_alloc_zeroed(1, storage_size(machine, symbol) + alignment), alignment);
    sty_map_put(&machine->statics, symbol, storage);
    if (definition && pyg_variable_definition_initializer(definition)) {
        exec_procedure *filler = exec_alloc(machine, sizeof *filler);
        filler->machine = machine;
        filler->definition = definition;
        STY_PUSH(&machine->unfilled, filler);
    }
    return storage;
}

void exec_find_thread_local(exec_frame *frame, const exec_action *action)
{
    exec_thread *thread = frame->thread;
    exec_machine *machine = thread->machine;
    const zot_object *symbol = action->data;
    char *block = sty_map_get(&thread->statics, symbol);
    size_t alignment = exec_alignment_of_variable(symbol);
    if (!block) {
        pthread_mutex_lock(&machine->lock);
        size_t size = storage_size(machine, symbol);
        block = sty_alloc(size + alignment);
        memcpy(aligned(block, alignment), exec_storage_of(machine, symbol), size);
        pthread_mutex_unlock(&machine->lock);
        sty_map_put(&thread->statics, symbol, block);
    }
    exec_put(frame, action->result, (uintptr_t)aligned(block, alignment));
}
