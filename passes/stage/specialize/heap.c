/* A block from `malloc`, `calloc` or `alloca` is followed as a local is, so that a table which a
 * first pass fills can be static. The call is still made, and the residual variable holds its
 * result. */
#include "engine.h"

enum { MAX_BLOCKS = 64 };

bool sp_is_allocator(const char *name)
{
    return strcmp(name, "malloc") == 0 || strcmp(name, "calloc") == 0 ||
           strcmp(name, "alloca") == 0;
}

/* In bytes; 0 if it is not static. */
static int64_t size_asked(const sp_value *arguments, size_t count)
{
    int64_t size = 1;
    for (size_t i = 0; i < count; i++) {
        if (arguments[i].kind != SP_INTEGER || !sty_int_fits(arguments[i].integer, 28, false))
            return 0;
        size *= sty_int_to_i64(arguments[i].integer);
    }
    return size <= INT32_MAX ? size : 0;
}

/* The type that the result of a call is cast to point to at once, or NULL. */
static zot_object *cast_after(const sp_step *call)
{
    const zot_object *user = call->target ? call->next[0]->code : NULL;
    if (user)
        ZOT_EACH (read, user, &suif_load_variable_class)
            if (suif_load_variable_symbol(read) == call->target && suif_is_convert(zot_owner(read)))
                return suif_type_element(sp_type(zot_owner(read)));
    return NULL;
}

/* The cast may stand after the call of a wrapper. Giving the block a rank takes a new attempt. */
static sp_object *add_block(sp_engine *e, const sp_step *call, int64_t size)
{
    const sp_frame *frame = e->path.frame;
    for (; !cast_after(call) && frame->caller; frame = frame->caller)
        call = frame->site;
    zot_object *type = cast_after(call);
    int64_t stride = type ? suif_type_size(type) / 8 : 0;
    if (stride <= 0 || size % stride || suif_qualifiers(type) || e->blocks.count > MAX_BLOCKS)
        return NULL;
    if (size > stride || !suif_is_group_type(suif_bare_type(type)))
        type = suif_array_of(e->file_set, type, size / stride);
    const zot_object *holder = call->next[0]->target;
    zot_object *symbol =
        suif_add_local(frame->function->copy, holder ? pyg_sto_name(holder) : "block", type);
    pyg_set_position(symbol, zot_position(call->code));
    sp_variable *variable = sp_add_variable(e, frame->function, symbol);
    variable->is_addressed = variable->is_block = true;
    sp_trace_block(e, symbol, call->target);
    e->attempt.is_spoilt = true;
    e->attempt.is_abandoned = true;
    return sp_object_in(e, &(sp_frame){0}, symbol);
}

static bool is_pointed_at(const sp_state *state, const sp_object *block)
{
    for (size_t i = 0; i < state->count; i++)
        for (size_t k = 0; k < state->items[i].store->count; k++) {
            const sp_value *value = &state->items[i].store->cells[k].value;
            if (value->kind == SP_POINTER && value->object == block)
                return true;
        }
    return false;
}

/* One object stands for the blocks of a call and size, so there must be only one at a time. */
static sp_object *block_for(sp_engine *e, const sp_step *call, int64_t size)
{
    uint64_t hash = sp_mix(sp_mix(0, (uint64_t)size), call->number);
    for (const sp_frame *frame = e->path.frame; frame; frame = frame->caller) {
        if (frame->recursion)
            return NULL;
        hash = sp_mix(sp_mix(hash, frame->function->number), frame->site ? frame->site->number : 0);
    }
    bool is_new = false;
    sty_map_entry *entry = sty_map_enter(&e->blocks, sp_key(hash), &is_new);
    if (is_new)
        entry->pointer = add_block(e, call, size);
    sp_object *block = entry->pointer;
    sp_prune(e, e->path.frame, &call->live);
    if (block && (sp_whole(block).size != 8 * size || is_pointed_at(&e->path.state, block))) {
        entry->pointer = block = NULL;
        e->attempt.is_spoilt = true;
    }
    return block;
}

bool sp_allocate(sp_engine *e, const sp_step *step, const sp_value *operands, size_t count)
{
    bool is_zeroed = strcmp(sp_library_name(operands[0].object->symbol), "calloc") == 0;
    int64_t size = count == 2 + (size_t)is_zeroed ? size_asked(operands + 1, count - 1) : 0;
    bool is_followed =
        size && !e->path.is_generic && suif_is_pointer_type(suif_bare_type(sp_type(step->code)));
    sp_object *block = is_followed ? block_for(e, step, size) : NULL;
    if (!block)
        return false;
    zot_object *holder = sp_residual_symbol(e, block);
    zot_object *code = sp_rebuild(e, step->code, operands).code;
    zot_object *result = suif_add_local(e->attempt.procedure, "tmp", sp_type(code));
    pyg_instruction_append_destinations(code, result);
    sp_emit(e, code);
    code = suif_make_convert(pyg_symbol_type(holder), suif_make_read(result));
    pyg_instruction_append_destinations(code, holder);
    sp_emit(e, code);
    sp_drop_object(e, block);
    for (size_t i = 0; is_zeroed && i < block->variable->parts.count; i++) {
        sp_part *part = &block->variable->parts.items[i];
        sp_set_cell(e, block, part,
                    (sp_cell){part->offset, part->size, {.kind = SP_FILL, .is_stored = true}});
    }
    sp_finish_step(e, step,
                   (sp_value){.kind = SP_POINTER, .type = sp_type(step->code), .object = block});
    return true;
}

sp_value sp_for_test(sp_engine *e, sp_value value)
{
    if (value.kind != SP_POINTER || !sp_is_block(value.object))
        return value;
    return sp_dynamic(
        suif_make_convert(value.type, suif_make_read(sp_residual_symbol(e, value.object))));
}

sp_value sp_for_free(sp_engine *e, sp_value value)
{
    if (value.kind != SP_POINTER || !sp_is_block(value.object) || value.offset)
        return value;
    sp_arrive(e);
    sp_drop_object(e, value.object);
    return sp_for_test(e, value);
}
