/* Sizes that are known only at run time, and the storage of variable arrays.
 *
 * A variable array starts where the last one in scope ends. So however control leaves a scope, its
 * storage is used again. */
#include "compiler.h"

/* The count or, for `which` 1, the lower bound. */
static const zot_object *bound_expression(const zot_object *array, unsigned which)
{
    if (which)
        return suif_array_type_lower_expression(array);
    return suif_array_type_count(array) < 0 ? suif_array_type_count_expression(array) : NULL;
}

static exec_value evaluate_bound(exec_compiler *c, const zot_object *array, unsigned which)
{
    return exec_convert(c, exec_evaluate(c, bound_expression(array, which)), c->machine->word);
}

static exec_value bound(exec_compiler *c, const zot_object *array, unsigned which)
{
    const exec_local *local = sty_map_get(&c->machine->locals, array);
    if (!local)
        return evaluate_bound(c, array, which);
    exec_place place = {.base = exec_frame_of(c, local->procedure),
                        .offset = local->slot + which * sizeof(uint64_t)};
    return exec_load(c, place, c->machine->word);
}

exec_value exec_lower_bound(exec_compiler *c, const zot_object *type)
{
    if (!suif_is_array_type(type))
        return exec_word_constant(c, 0);
    return bound_expression(type, 1)
               ? bound(c, type, 1)
               : exec_word_constant(c, (uint64_t)suif_array_type_lower_bound(type));
}

static exec_value round_up(exec_compiler *c, exec_value size, size_t alignment)
{
    const exec_type *word = c->machine->word;
    size = exec_binary(c, SUIF_ADD, size, exec_word_constant(c, alignment - 1), word);
    return exec_binary(c, SUIF_BITWISE_AND, size, exec_word_constant(c, -(uint64_t)alignment),
                       word);
}

static exec_value end_of(exec_compiler *c, const zot_object *field)
{
    if (suif_field_bit_width(field) >= 0 && suif_field_bit_offset(field) >= 0)
        return exec_word_constant(
            c, (uint64_t)(suif_field_bit_offset(field) + suif_field_bit_width(field) + 7) / 8);
    exec_value start = exec_offset_of(c, field);
    return exec_binary(c, SUIF_ADD, start, exec_size_of(c, pyg_symbol_type(field)),
                       c->machine->word);
}

exec_value exec_offset_of(exec_compiler *c, const zot_object *field)
{
    const zot_object *group = zot_owner(zot_owner(field));
    exec_type_of(c->machine, group);
    if (suif_field_bit_offset(field) >= 0)
        return exec_word_constant(c, (uint64_t)suif_field_bit_offset(field) / 8);
    if (!zot_previous(field) || suif_group_type_is_union(group))
        return exec_word_constant(c, 0);
    return round_up(c, end_of(c, zot_previous(field)), exec_alignment_of_variable(field));
}

static exec_value size_of_group(exec_compiler *c, const exec_type *type)
{
    zot_object *first = pyg_table_symbols(suif_group_type_members(type->bare));
    exec_value size = end_of(c, zot_last(first));
    ZOT_EACH_IN_LIST (field, suif_group_type_is_union(type->bare) ? first : NULL)
        size = exec_binary(c, SUIF_MAXIMUM, size, end_of(c, field), c->machine->word);
    return round_up(c, size, type->alignment);
}

exec_value exec_size_of(exec_compiler *c, const zot_object *declared)
{
    const exec_type *type = exec_type_of(c->machine, declared), *word = c->machine->word;
    if (!type->is_open)
        return exec_word_constant(c, type->kind == EXEC_VOID ? 1 : type->size);
    const zot_object *bare = type->bare;
    if (suif_is_group_type(bare) && pyg_table_symbols(suif_group_type_members(bare)))
        return size_of_group(c, type);
    if (!suif_is_array_type(bare) ||
        (suif_array_type_count(bare) < 0 && !bound_expression(bare, 0)))
        return exec_refuse(c, word, "the size of a type is not known");
    exec_value count = bound_expression(bare, 0)
                           ? bound(c, bare, 0)
                           : exec_word_constant(c, (uint64_t)suif_array_type_count(bare));
    return exec_binary(c, SUIF_MULTIPLY, count, exec_size_of(c, suif_array_type_element(bare)),
                       word);
}

/* Whether a bound can be evaluated on entry to the type's scope. Any other is evaluated where it is
 * needed: lowering keeps a count in a volatile variable, and has done with parameters' bounds. */
static bool is_plain(const zot_object *array, const zot_object *expression)
{
    ZOT_EACH (it, expression, &pyg_instruction_class) {
        const zot_object *symbol = suif_is_load_variable(it) ? suif_load_variable_symbol(it) : NULL;
        if (symbol ? (suif_qualifiers(pyg_symbol_type(symbol)) & SUIF_VOLATILE) ||
                         (zot_owner(symbol) == zot_owner(array) && !pyg_is_parameter(symbol))
                   : !suif_is_constant(it) && !suif_is_binary(it) && !suif_is_unary(it))
            return false;
    }
    return true;
}

void exec_survey_type(exec_compiler *c, const zot_object *array)
{
    const zot_object *count = bound_expression(array, 0), *lower = bound_expression(array, 1);
    if ((!count && !lower) || (count && !is_plain(array, count)) ||
        (lower && !is_plain(array, lower)))
        return;
    exec_local *local = exec_alloc(c->machine, sizeof *local);
    local->procedure = c->procedure;
    local->slot = exec_take_slot(c, 2 * sizeof(uint64_t), 1);
    sty_map_put(&c->machine->locals, array, local);
}

static void evaluate_bounds(exec_compiler *c, const zot_object *type)
{
    const exec_local *local = sty_map_get(&c->machine->locals, type);
    for (unsigned which = 0; local && local->procedure == c->procedure && which < 2; which++)
        if (bound_expression(type, which))
            exec_move(c, local->slot + which * (exec_slot)sizeof(uint64_t),
                      evaluate_bound(c, type, which));
}

/* The operands are the end of what is to stay, and the size. `detail` is the alignment. */
static void take_storage(exec_frame *frame, const exec_action *action)
{
    char *kept = exec_get_pointer(frame, action->operands[0]);
    frame->thread->top = (uintptr_t)kept > (uintptr_t)frame->floor ? kept : frame->floor;
    char *start = exec_reserve(frame->thread, exec_get(frame, action->operands[1]), action->detail);
    frame->top = frame->thread->top;
    exec_put(frame, action->result, (uintptr_t)start);
}

static exec_value emit_taking(exec_compiler *c, exec_slot kept, exec_value size, size_t alignment)
{
    exec_action *action = exec_emit_action(c, take_storage, c->machine->word,
                                           EXEC_VALUES(exec_word_in(c, kept), size));
    action->detail = alignment > _Alignof(max_align_t) ? alignment : _Alignof(max_align_t);
    return action->result;
}

static void make_array(exec_compiler *c, const zot_object *symbol, const exec_local *local)
{
    exec_value size = exec_size_of(c, pyg_symbol_type(symbol));
    exec_move(c, local->slot,
              emit_taking(c, c->array_end, size, exec_alignment_of_variable(symbol)));
    c->array_end = local->slot + (exec_slot)sizeof(void *);
    exec_move(c, c->array_end, exec_word_in(c, offsetof(exec_frame, top)));
}

exec_value exec_alloca(exec_compiler *c, exec_value size, size_t alignment)
{
    exec_value start = emit_taking(c, offsetof(exec_frame, top), size, alignment);
    exec_move(c, offsetof(exec_frame, floor), exec_word_in(c, offsetof(exec_frame, top)));
    return start;
}

void exec_open_scope(exec_compiler *c, const zot_object *table)
{
    ZOT_EACH_IN_LIST (type, pyg_table_types(table))
        evaluate_bounds(c, type);
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(table)) {
        const exec_local *local = sty_map_get(&c->machine->locals, symbol);
        if (local && local->is_indirect)
            make_array(c, symbol, local);
    }
}

void exec_close_scope(exec_compiler *c, exec_slot outer_array_end)
{
    if (c->array_end != outer_array_end)
        emit_taking(c, outer_array_end, exec_word_constant(c, 0), 1);
    c->array_end = outer_array_end;
}
