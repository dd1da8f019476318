/* What has no opcode goes by the meaning that folding uses, on values of any width. */
#include "compiler.h"

#include <errno.h>

enum { MOST_OPERANDS = 16 };

static bool read_real(const exec_type *type, const void *bytes, long double *real)
{
    if (type->kind == EXEC_FLOAT)
        *real = *(const float *)memcpy(&(float){0}, bytes, sizeof(float));
    else if (type->kind == EXEC_DOUBLE)
        *real = *(const double *)memcpy(&(double){0}, bytes, sizeof(double));
    else if (exec_is_long_double(type))
        memcpy(real, bytes, sizeof *real);
    else
        return false;
    return true;
}

static bool write_real(const exec_type *type, void *bytes, long double real)
{
    if (type->kind == EXEC_FLOAT)
        memcpy(bytes, &(float){(float)real}, sizeof(float));
    else if (type->kind == EXEC_DOUBLE)
        memcpy(bytes, &(double){(double)real}, sizeof(double));
    else if (exec_is_long_double(type))
        memcpy(bytes, &real, sizeof real);
    else
        return false;
    return true;
}

bool exec_read(exec_machine *machine, const exec_type *type, const void *bytes, suif_value *value)
{
    *value = (suif_value){.type = type->bare};
    if (type->kind == EXEC_COMPLEX)
        return read_real(type->element, bytes, &value->real) &&
               read_real(type->element, (const char *)bytes + type->element->size,
                         &value->imaginary);
    if (type->is_real)
        return read_real(type, bytes, &value->real);
    if (type->kind == EXEC_WORD) {
        uint64_t word = *(const exec_word *)bytes;
        value->integer = type->is_signed ? sty_int_from_i64(machine->lexicon, (int64_t)word)
                                         : sty_int_from_u64(machine->lexicon, word);
        return true;
    }
    sty_int integer;
    return type->kind == EXEC_WIDE &&
           sty_int_import(machine->lexicon, bytes, type->size, false, &integer) &&
           suif_value_of_integer(type->bare, integer, value);
}

/* Writes as many bytes as the type has. */
static bool exec_write(exec_machine *machine, const exec_type *type, void *bytes,
                       const suif_value *value)
{
    if (type->kind == EXEC_COMPLEX)
        return write_real(type->element, bytes, value->real) &&
               write_real(type->element, (char *)bytes + type->element->size, value->imaginary);
    if (type->is_real)
        return write_real(type, bytes, value->real);
    sty_int rest = value->integer;
    for (size_t at = 0; at < type->size; at += sizeof(uint64_t)) {
        if (at &&
            !sty_int_compute(machine->lexicon, STY_SHIFT_RIGHT, rest, sty_int_small(64), &rest))
            return false;
        *(exec_word *)((char *)bytes + at) =
            exec_extend(sty_int_low_bits(rest), type->shift, type->is_signed);
    }
    return type->kind <= EXEC_WIDE;
}

/* `data` is the instruction; or else `detail` names an operation of Standard SUIF. */
static bool apply(exec_machine *machine, const exec_action *action, const suif_value *operands,
                  suif_value *result)
{
    const zot_object *type = action->result.type->bare;
    if (action->data)
        return suif_compute(suif_run_session(machine->run), action->data, operands, action->count,
                            result);
    *result = operands[0];
    return action->count == 1
               ? suif_value_unary((unsigned)action->detail, result, type)
               : suif_value_binary((unsigned)action->detail, result, &operands[1], type);
}

static void compute(exec_frame *frame, const exec_action *action)
{
    exec_machine *machine = frame->thread->machine;
    suif_value operands[MOST_OPERANDS] = {0}, result;
    int error = errno;
    pthread_mutex_lock(&machine->lock);
    for (size_t i = 0; i < action->count; i++)
        if (!exec_read(machine, action->operands[i].type, exec_at(frame, action->operands[i].slot),
                       &operands[i]))
            exec_fail("cannot compute with a value of type '%s'",
                      pyg_sto_name(action->operands[i].type->bare));
    if (!apply(machine, action, operands, &result) ||
        !exec_write(machine, action->result.type, exec_at(frame, action->result.slot), &result)) {
        bool divides = action->detail == SUIF_DIVIDE || action->detail == SUIF_REMAINDER;
        if (divides && suif_value_is_zero(&operands[1]))
            exec_fail("division by zero");
        exec_fail("the result of '%s' is undefined, or cannot be computed here",
                  zot_class_of(frame->thread->op->source)->name);
    }
    pthread_mutex_unlock(&machine->lock);
    errno = error;
}

static unsigned __int128 read_128(exec_frame *frame, exec_value value)
{
    unsigned __int128 bits = exec_get(frame, value);
    if (value.type->kind == EXEC_WIDE)
        memcpy(&bits, exec_at(frame, value.slot), sizeof bits);
    else if (value.type->is_signed || value.type->is_pointer)
        bits = (unsigned __int128)(int64_t)bits;
    return bits;
}

/* Every large sty_int stays in the lexicon, which the usual work of 128 bits would soon fill. */
static void compute_128(exec_frame *frame, const exec_action *action)
{
    unsigned __int128 x = read_128(frame, action->operands[0]);
    unsigned __int128 y = read_128(frame, action->operands[action->count - 1]);
    bool is_negative = action->operands[0].type->is_signed && (__int128)x < 0;
    switch (action->detail) {
    case SUIF_CONVERT: break;
    case SUIF_ADD: x += y; break;
    case SUIF_SUBTRACT: x -= y; break;
    case SUIF_MULTIPLY: x *= y; break;
    case SUIF_BITWISE_AND: x &= y; break;
    case SUIF_BITWISE_OR: x |= y; break;
    case SUIF_BITWISE_XOR: x ^= y; break;
    case SUIF_LEFT_SHIFT: x <<= y & 127; break;
    case SUIF_RIGHT_SHIFT: x = is_negative ? ~(~x >> (y & 127)) : x >> (y & 127); break;
    default:
        if (action->detail != SUIF_REMAINDER || action->result.type->is_signed || !y) {
            compute(frame, action);
            return;
        }
        x %= y;
    }
    exec_fill(frame, action->result, &x);
}

static bool fits_128(const exec_type *type)
{
    return !type->is_real && !type->is_boolean &&
           (type->kind == EXEC_WORD ||
            (type->kind == EXEC_WIDE && pyg_data_type_bit_size(type->bare) == 128));
}

exec_value exec_general(exec_compiler *c, unsigned id, exec_values operands, const exec_type *type)
{
    bool is_128 = fits_128(type) && fits_128(operands.items[0].type) &&
                  fits_128(operands.items[operands.count - 1].type);
    exec_action *action = exec_emit_action(c, is_128 ? compute_128 : compute, type, operands);
    action->detail = id;
    return action->result;
}

exec_value exec_by_meaning(exec_compiler *c, const zot_object *instruction)
{
    const suif_meaning *meaning = suif_meaning_of(suif_run_session(c->machine->run), instruction);
    const exec_type *type = exec_type_given(c, instruction);
    if (!meaning || !meaning->compute)
        return exec_refuse_class(c, instruction);
    exec_value operands[MOST_OPERANDS];
    size_t count = 0;
    ZOT_EACH_CHILD (operand, instruction) {
        if (!pyg_is_instruction(operand))
            continue;
        if (count == MOST_OPERANDS)
            return exec_refuse(c, type, "cannot compute with over %d operands", MOST_OPERANDS);
        operands[count++] = exec_evaluate(c, operand);
    }
    exec_action *action = exec_emit_action(c, compute, type, (exec_values){count, operands});
    action->data = instruction;
    return action->result;
}

static char *room_for(exec_compiler *c, const exec_type *type)
{
    return exec_alloc(c->machine, exec_round_up(type->size + 1, sizeof(uint64_t)));
}

/* The bytes must last, unless the type is one that constants are kept in ops for. */
static exec_value value_at(exec_compiler *c, const exec_type *type, const char *bytes)
{
    if (type->kind <= EXEC_DOUBLE)
        return exec_constant(type, *(const exec_word *)bytes);
    return exec_load(c, (exec_place){.base = EXEC_ZERO, .offset = (uintptr_t)bytes}, type);
}

exec_value exec_from_bytes(exec_compiler *c, const exec_type *type, const void *bytes, size_t size)
{
    return value_at(c, type,
                    memcpy(room_for(c, type), bytes, size < type->size ? size : type->size));
}

static exec_value from_value(exec_compiler *c, const exec_type *type, bool is_known,
                             const suif_value *value)
{
    uint64_t word = 0;
    char *bytes = type->kind <= EXEC_DOUBLE ? (char *)&word : room_for(c, type);
    if (!is_known || !exec_write(c->machine, type, bytes, value))
        return exec_refuse(c, type, "cannot make a constant of type '%s'",
                           pyg_sto_name(type->bare));
    return value_at(c, type, bytes);
}

exec_value exec_integer(exec_compiler *c, const exec_type *type, sty_int integer)
{
    suif_value value;
    if (type->kind > EXEC_WIDE && !integer.word)
        return exec_from_bytes(c, type, "", 0);
    if (type->kind == EXEC_COMPLEX)
        return exec_convert(c, exec_integer(c, type->element, integer), type);
    return from_value(c, type, suif_value_of_integer(type->bare, integer, &value), &value);
}

exec_value exec_literal(exec_compiler *c, const zot_object *constant, const exec_type *type)
{
    bool is_block = suif_is_constant_value(constant);
    const char *bits = is_block ? suif_constant_value_bits(constant) : suif_constant_bits(constant);
    const char *text = is_block ? suif_constant_value_text(constant) : suif_constant_text(constant);
    if (type->kind == EXEC_VOID)
        return exec_nothing(c);
    if (bits)
        return exec_from_bytes(c, type, bits, sty_length(bits));
    if (!text)
        return exec_integer(c, type,
                            is_block ? suif_constant_value_value(constant)
                                     : suif_constant_value(constant));
    const exec_type *real = type->element ? type->element : type;
    real = real->is_real ? real : c->machine->real;
    suif_value value;
    exec_value part = from_value(c, real, suif_value_of_text(real->bare, text, &value), &value);
    return type->element ? exec_make_complex(c, type, exec_word_constant(c, 0), part) : part;
}
