/* Storage: where variables, fields and elements are, and loading and storing there. */
#include "compiler.h"

#include <suif/c_types.h>

static const exec_place nowhere = {.base = EXEC_ZERO};

exec_slot exec_frame_of(exec_compiler *c, const exec_procedure *procedure)
{
    exec_slot frame = EXEC_SELF;
    for (const exec_procedure *at = c->procedure; at && at != procedure; at = at->outer)
        frame = exec_load(c, (exec_place){.base = frame, .offset = offsetof(exec_frame, outer)},
                          c->machine->word)
                    .slot;
    return frame;
}

exec_place exec_place_at(exec_value address)
{
    return address.is_constant ? (exec_place){.base = EXEC_ZERO, .offset = address.constant}
                               : (exec_place){.base = address.slot};
}

static exec_place place_of_static(exec_compiler *c, const zot_object *symbol)
{
    exec_machine *machine = c->machine;
    symbol = pyg_is_register(symbol) ? symbol : exec_resolve(machine, symbol);
    bool is_variable = pyg_is_variable(symbol);
    void *address = NULL;
    if (pyg_is_register(symbol) || (is_variable && pyg_variable_definition(symbol)))
        address = exec_storage_of(machine, symbol);
    else if (!exec_find_native(machine, symbol, &address))
        exec_refuse(c, NULL, "variable '%s' is not defined", pyg_sto_name(symbol));
    if (!is_variable || !pyg_variable_is_thread_local(symbol) || !pyg_variable_definition(symbol))
        return (exec_place){.base = EXEC_ZERO, .offset = (uintptr_t)address};
    exec_action *action =
        exec_emit_action(c, exec_find_thread_local, machine->word, EXEC_NO_VALUES);
    action->data = symbol;
    return exec_place_at(action->result);
}

exec_place exec_place_of_symbol(exec_compiler *c, const zot_object *symbol)
{
    const exec_local *local = sty_map_get(&c->machine->locals, symbol);
    if (!local)
        return place_of_static(c, symbol);
    exec_place place = {.base = exec_frame_of(c, local->procedure), .offset = local->slot};
    return local->is_indirect ? exec_place_at(exec_load(c, place, c->machine->word)) : place;
}

static exec_place add_scaled(exec_compiler *c, exec_place place, exec_value count, exec_value size)
{
    if (!size.is_constant) {
        count = exec_binary(c, SUIF_MULTIPLY, exec_convert(c, count, c->machine->word), size,
                            c->machine->word);
        size = exec_word_constant(c, 1);
    }
    if (count.is_constant) {
        place.offset += count.constant * size.constant;
        return place;
    }
    exec_op op = {.code = OP_INDEX, .a = place.base, .b = count.slot, .k = size.constant};
    if (place.base == EXEC_ZERO && size.constant == 1)
        place.base = count.slot;
    else
        place.base = exec_emit_value(c, c->machine->word, op).slot;
    return place;
}

exec_place exec_advance(exec_compiler *c, exec_place place, exec_value count,
                        const zot_object *type)
{
    if (count.type->kind != EXEC_WORD)
        count = exec_convert(c, count, c->machine->word);
    return add_scaled(c, place, count, exec_size_of(c, type));
}

exec_place exec_place_of_field(exec_compiler *c, exec_place group, const zot_object *field)
{
    const char *order = suif_c_storage_order(zot_enclosing(field, &suif_group_type_class));
    if (order && strcmp(order, "big-endian") == 0)
        exec_refuse(c, NULL, "cannot reach a member whose scalar_storage_order is big-endian");
    exec_place place = add_scaled(c, group, exec_offset_of(c, field), exec_word_constant(c, 1));
    if (suif_field_bit_width(field) >= 0) {
        if (suif_field_bit_offset(field) < 0)
            exec_refuse(c, NULL, "cannot reach a bit-field after a member of variable size");
        place.first_bit = (unsigned)(suif_field_bit_offset(field) & 7);
        place.bit_count = (unsigned)suif_field_bit_width(field);
    }
    return place;
}

exec_place exec_place_of_element(exec_compiler *c, exec_place array, const zot_object *type,
                                 exec_value index)
{
    const exec_type *word = c->machine->word;
    exec_value lower = exec_lower_bound(c, suif_bare_type(type));
    if (!lower.is_constant || lower.constant)
        index = exec_binary(c, SUIF_SUBTRACT, exec_convert(c, index, word), lower, word);
    return exec_advance(c, array, index, suif_type_element(type));
}

static const zot_object *pointee(const zot_object *address)
{
    return suif_type_element(pyg_instruction_type(address));
}

/* Sees through the instructions that make addresses, so that they cost no op of their own. */
exec_place exec_place_of(exec_compiler *c, const zot_object *address)
{
    if (pyg_instruction_destinations_count(address))
        return exec_place_at(exec_evaluate(c, address));
    const zot_object *base;
    switch (zot_id(address)) {
    case SUIF_LOAD_ADDRESS:
        if (!pyg_is_variable(suif_load_address_symbol(address)))
            break;
        return exec_place_of_symbol(c, suif_load_address_symbol(address));
    case SUIF_FIELD_ACCESS:
    case SUIF_ARRAY_REFERENCE: return exec_place_of_part(c, address);
    case SUIF_CONVERT:
        base = suif_unary_operand(address);
        if (exec_type_given(c, base)->is_pointer)
            return exec_place_of(c, base);
        break;
    default: break;
    }
    return exec_place_at(exec_evaluate(c, address));
}

exec_place exec_place_of_part(exec_compiler *c, const zot_object *access)
{
    if (zot_id(access) == SUIF_FIELD_ACCESS) {
        const zot_object *address = suif_field_access_address(access);
        exec_type_of(c->machine, pointee(address));
        return exec_place_of_field(c, exec_place_of(c, address), suif_field_access_field(access));
    }
    const zot_object *address = suif_array_reference_address(access);
    exec_place array = exec_place_of(c, address);
    return exec_place_of_element(c, array, pointee(address),
                                 exec_evaluate(c, suif_array_reference_index(access)));
}

exec_place exec_place_of_value(exec_compiler *c, exec_value value)
{
    return (exec_place){.base = EXEC_SELF, .offset = exec_held(c, value).slot};
}

exec_value exec_address(exec_compiler *c, exec_place place, const exec_type *type)
{
    if (place.bit_count)
        return exec_refuse(c, type, "a bit-field has no address");
    if (place.base == EXEC_ZERO)
        return exec_constant(type, place.offset);
    if (!place.offset)
        return (exec_value){.type = type, .slot = place.base};
    return exec_emit_value(c, type,
                           (exec_op){.code = OP_ADD_K, .a = place.base, .k = place.offset});
}

/* For the two actions on bit-fields, `detail` is the first bit plus 8 times their number. */

static void load_bits(exec_frame *frame, const exec_action *action)
{
    const uint8_t *bytes = exec_get_pointer(frame, action->operands[0]);
    unsigned first = action->detail % 8, count = (unsigned)(action->detail / 8);
    unsigned __int128 bits = bytes[0] >> first;
    for (unsigned at = 8 - first; at < count; at += 8)
        bits |= (unsigned __int128)*++bytes << at;
    bits <<= 128 - count;
    bits = action->result.type->is_signed ? (unsigned __int128)((__int128)bits >> (128 - count))
                                          : bits >> (128 - count);
    exec_fill(frame, action->result, &bits);
}

static void store_bits(exec_frame *frame, const exec_action *action)
{
    uint8_t *bytes = exec_get_pointer(frame, action->operands[0]);
    unsigned first = action->detail % 8, count = (unsigned)(action->detail / 8);
    unsigned __int128 bits = 0;
    memcpy(&bits, exec_at(frame, action->operands[1].slot), action->operands[1].type->size);
    for (unsigned part; count; count -= part, bits >>= part, first = 0, bytes++) {
        part = count < 8 - first ? count : 8 - first;
        unsigned mask = ((1U << part) - 1) << first;
        *bytes = (uint8_t)((*bytes & ~mask) | (((unsigned)bits << first) & mask));
    }
}

static exec_value access_bits(exec_compiler *c, exec_place place, const exec_type *type,
                              const exec_value *stored)
{
    if (type->size > sizeof(unsigned __int128))
        return exec_refuse(c, type, "cannot reach a bit-field of so wide a type");
    exec_value address =
        exec_address(c, (exec_place){.base = place.base, .offset = place.offset}, c->machine->word);
    exec_action *action = stored
                              ? exec_emit_action(c, store_bits, NULL, EXEC_VALUES(address, *stored))
                              : exec_emit_action(c, load_bits, type, EXEC_VALUES(address));
    action->detail = place.first_bit + (uint64_t)place.bit_count * 8;
    return action->result;
}

/* What to add to the opcode for 8 bits, or -1 for a size that has no opcode. */
static int size_code(const exec_type *type)
{
    return type->size == 1   ? 0
           : type->size == 2 ? 1
           : type->size == 4 ? 2
           : type->size == 8 ? 3
                             : -1;
}

exec_value exec_load(exec_compiler *c, exec_place place, const exec_type *type)
{
    if (type->is_open)
        return exec_refuse(c, type, "cannot hold a value whose size is not constant");
    if (place.bit_count)
        return access_bits(c, place, type, NULL);
    exec_op op = {.code = OP_LOAD_BLOCK, .a = place.base, .k = place.offset};
    if (size_code(type) >= 0) {
        op.code = (uint16_t)(OP_LOAD_8 + size_code(type));
        return exec_emit_value(c, type, op);
    }
    exec_value result = exec_temporary(c, type);
    op.d = result.slot;
    op.b = (exec_slot)type->size;
    exec_emit(c, op);
    return type->shift ? exec_convert(c, exec_word_in(c, result.slot), type) : result;
}

void exec_store(exec_compiler *c, exec_place place, exec_value value)
{
    if (place.bit_count) {
        access_bits(c, place, value.type, &value);
        return;
    }
    int code = size_code(value.type);
    exec_emit(c, (exec_op){.code = (uint16_t)(code < 0 ? OP_STORE_BLOCK : OP_STORE_8 + code),
                           .a = place.base,
                           .b = exec_held(c, value).slot,
                           .d = (exec_slot)value.type->size,
                           .k = place.offset});
}

static void clear(exec_frame *frame, const exec_action *action)
{
    memset(exec_get_pointer(frame, action->operands[0]), 0, exec_get(frame, action->operands[1]));
}

void exec_clear(exec_compiler *c, exec_place place, exec_value size)
{
    exec_emit_action(c, clear, NULL, EXEC_VALUES(exec_address(c, place, c->machine->word), size));
}

static bool fits(exec_compiler *c, const zot_object *symbol, const exec_type *type)
{
    if (!pyg_is_register(symbol) || type->size <= EXEC_REGISTER_SIZE)
        return true;
    exec_refuse(c, NULL, "a register holds no more than %d bytes", EXEC_REGISTER_SIZE);
    return false;
}

exec_value exec_read_variable(exec_compiler *c, const zot_object *symbol, const exec_type *type)
{
    const exec_local *local = sty_map_get(&c->machine->locals, symbol);
    if (!local || local->is_in_memory)
        return exec_load(c, fits(c, symbol, type) ? exec_place_of_symbol(c, symbol) : nowhere,
                         type);
    exec_value value = {.type = type, .slot = local->slot};
    return c->copies_reads ? exec_copy(c, value) : value;
}

void exec_write_variable(exec_compiler *c, const zot_object *symbol, exec_value value)
{
    const exec_local *local = sty_map_get(&c->machine->locals, symbol);
    if (!pyg_is_register(symbol))
        value = exec_convert(c, value, exec_type_of(c->machine, pyg_symbol_type(symbol)));
    if (local && !local->is_in_memory)
        exec_move(c, local->slot, value);
    else if (fits(c, symbol, value.type))
        exec_store(c, exec_place_of_symbol(c, symbol), value);
}
