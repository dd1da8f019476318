/* The value of a tree: static if its operands allow, and otherwise residual code. */
#include "engine.h"

#include <passes/effects.h>
#include <passes/meaning.h>
#include <suif/c_types.h>

/* Keeps offsets in bits far from overflow. */
static const int64_t max_offset = (int64_t)1 << 40;

sp_value sp_integer(zot_object *type, int64_t number)
{
    return (sp_value){.kind = SP_INTEGER, .type = type, .integer = sty_int_small(number)};
}

void sp_drop(sp_value value)
{
    if (value.kind == SP_DYNAMIC)
        zot_discard(value.code);
}

static bool to_number(sp_value value, suif_value *number)
{
    *number = (suif_value){.type = suif_bare_type(value.type)};
    if (value.kind == SP_REAL)
        number->real = value.real;
    else if (value.kind == SP_INTEGER)
        number->integer = value.integer;
    return value.kind == SP_REAL || value.kind == SP_INTEGER;
}

/* A NaN is left to the target, which chooses its sign and payload. */
static bool from_number(const suif_value *number, zot_object *type, sp_value *value)
{
    if (suif_is_float_type(number->type)) {
        *value = (sp_value){.kind = SP_REAL, .type = type, .real = (double)number->real};
        return value->real == number->real;
    }
    *value = (sp_value){.kind = SP_INTEGER, .type = type, .integer = number->integer};
    return suif_type_is_integral(number->type) || suif_is_pointer_type(number->type);
}

static bool is_defined(const sp_engine *e, const sp_object *object)
{
    const zot_object *symbol = object->symbol;
    if (object->variable)
        return !sp_is_block(object);
    return !sp_has_fact(e, symbol, SP_REPLACEABLE) &&
           (pyg_is_variable(symbol) ? pyg_variable_definition(symbol)
                                    : pyg_procedure_symbol_definition(symbol));
}

bool sp_truth(const sp_engine *e, sp_value value, bool *truth)
{
    *truth = value.kind == SP_POINTER ||
             (value.kind == SP_REAL ? value.real != 0 : value.integer.word != 0);
    return value.kind == SP_POINTER
               ? !sp_is_block(value.object) && !sp_has_fact(e, value.object->symbol, SP_REPLACEABLE)
               : sp_is_static(value);
}

static bool convert_static(const sp_engine *e, sp_value *value, zot_object *type)
{
    suif_value number;
    bool truth = false;
    sp_value result = *value;
    result.type = type;
    if (value->kind == SP_POINTER && suif_is_boolean_type(suif_bare_type(type))) {
        if (!sp_truth(e, *value, &truth))
            return false;
        result = sp_integer(type, truth);
    } else if (value->kind == SP_POINTER) {
        if (!sp_is_pointer(type))
            return false;
    } else if (!to_number(*value, &number) || !suif_value_convert(&number, type) ||
               !from_number(&number, type, &result)) {
        return false;
    }
    *value = result;
    return true;
}

sp_value sp_convert(sp_engine *e, sp_value value, zot_object *type)
{
    if (value.type == type || !suif_type_is_scalar(type))
        return value;
    type = suif_unqualified(type);
    if (convert_static(e, &value, type))
        return value;
    return sp_dynamic(suif_make_convert(type, sp_lift(e, value)));
}

sp_value sp_rebuild(sp_engine *e, const zot_object *instruction, const sp_value *operands)
{
    zot_object *copy = zot_clone_shallow(instruction);
    ZOT_EACH_CHILD (child, instruction) {
        if (!pyg_is_instruction(child))
            continue;
        unsigned field = zot_owner_field(child);
        zot_brick brick = {.object = sp_lift(e, *operands++)};
        if (zot_field_at(copy, field)->is_list)
            zot_append(copy, field, brick);
        else
            zot_set(copy, field, 0, brick);
    }
    return sp_dynamic(copy);
}

static bool move_pointer(sp_value pointer, sp_value count, int64_t stride, zot_object *type,
                         sp_value *result)
{
    if (pointer.kind != SP_POINTER || count.kind != SP_INTEGER || !sp_is_pointer(type) ||
        !sty_int_fits(count.integer, 32, true) || stride > INT32_MAX || stride < -INT32_MAX ||
        !pyg_is_variable(pointer.object->symbol))
        return false;
    *result = pointer;
    result->type = type;
    result->offset += sty_int_to_i64(count.integer) * stride;
    return result->offset < max_offset && result->offset > -max_offset;
}

/* In bytes; 0 if it has no fixed size. */
static int64_t stride_of(const zot_object *pointer_type)
{
    const zot_object *target = suif_bare_type(suif_type_element(pointer_type));
    if (pyg_is_void_type(target))
        return 1;
    return target && suif_type_size(target) > 0 ? suif_type_size(target) / 8 : 0;
}

/* Only a cast could lead from a member array back to what holds it. */
static bool is_sealed(const sp_engine *e, const zot_object *type, int64_t offset)
{
    const zot_object *group = suif_bare_type(type), *inner = NULL;
    if (!suif_is_group_type(group))
        return true;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group)))
        if (suif_field_bit_offset(field) <= offset)
            inner = field;
    return inner && !sp_has_fact(e, group, SP_IS_CAST_TO) &&
           is_sealed(e, pyg_symbol_type(inner), offset - suif_field_bit_offset(inner));
}

bool sp_is_plain_field(const zot_object *field)
{
    return suif_field_bit_offset(field) >= 0 && suif_field_bit_width(field) < 0 &&
           !suif_c_storage_order(zot_enclosing(field, &suif_group_type_class));
}

static bool select_field(const sp_engine *e, const zot_object *access, sp_value *pointer)
{
    const zot_object *field = suif_field_access_field(access);
    if (pointer->kind != SP_POINTER || !sp_is_plain_field(field))
        return false;
    pointer->offset += suif_field_bit_offset(field) / 8;
    pointer->type = sp_type(access);
    sp_variable *variable = pointer->object->variable;
    if (!variable || !suif_is_array_type(suif_bare_type(pyg_symbol_type(field))))
        return true;
    for (size_t i = 0; i < variable->parts.count; i++) {
        sp_part *part = &variable->parts.items[i];
        if (part->field == field && part->offset == 8 * pointer->offset && part->size > 0 &&
            is_sealed(e, pyg_symbol_type(variable->symbol), part->offset))
            pointer->bound = part;
    }
    return true;
}

/* Whether no pointer into another object can equal it. Literals may share their storage. */
static bool stands_apart(const sp_engine *e, sp_value pointer)
{
    const sp_object *object = pointer.object;
    if (!is_defined(e, object) || (!object->variable && !*pyg_sto_name(object->symbol)))
        return false;
    return pyg_is_procedure_symbol(object->symbol) ||
           (pointer.offset >= 0 && 8 * pointer.offset < sp_whole(pointer.object).size);
}

bool sp_compare(unsigned id, int64_t a, int64_t b)
{
    switch (id) {
    case SUIF_EQUAL: return a == b;
    case SUIF_NOT_EQUAL: return a != b;
    case SUIF_LESS: return a < b;
    case SUIF_LESS_EQUAL: return a <= b;
    case SUIF_GREATER: return a > b;
    default: return a >= b;
    }
}

static bool compare_pointers(const sp_engine *e, const zot_object *code, sp_value a, sp_value b,
                             sp_value *result)
{
    unsigned id = zot_id(code);
    bool truth = false;
    if (a.kind == SP_POINTER && b.kind == SP_POINTER && a.object == b.object) {
        *result = sp_integer(sp_type(code), sp_compare(id, a.offset, b.offset));
        return id >= SUIF_EQUAL && id <= SUIF_GREATER_EQUAL;
    }
    *result = sp_integer(sp_type(code), id == SUIF_NOT_EQUAL);
    if (id != SUIF_EQUAL && id != SUIF_NOT_EQUAL)
        return false;
    if (a.kind == SP_POINTER && b.kind == SP_POINTER)
        return stands_apart(e, a) && stands_apart(e, b);
    sp_value number = a.kind == SP_POINTER ? b : a, pointer = a.kind == SP_POINTER ? a : b;
    return number.kind == SP_INTEGER && !number.integer.word && sp_truth(e, pointer, &truth);
}

/* An operation of which some operand is a static pointer. */
static bool fold_pointers(const sp_engine *e, const zot_object *code, const sp_value *operands,
                          size_t count, sp_value *result)
{
    sp_value a = operands[0], b = operands[count > 1];
    zot_object *type = sp_type(code);
    bool truth = false;
    *result = a;
    switch (zot_id(code)) {
    case SUIF_COPY:
    case SUIF_CONVERT: return convert_static(e, result, type);
    case SUIF_FIELD_ACCESS: return select_field(e, code, result);
    case SUIF_LOGICAL_NOT: *result = sp_integer(type, 0); return sp_truth(e, a, &truth);
    case SUIF_ARRAY_REFERENCE: {
        const zot_object *array = suif_bare_type(suif_type_element(a.type));
        return suif_is_array_type(array) && !suif_array_type_lower_bound(array) &&
               !suif_array_type_lower_expression(array) && stride_of(type) &&
               move_pointer(a, b, stride_of(type), type, result);
    }
    case SUIF_ADD:
        return stride_of(type) && (move_pointer(a, b, stride_of(type), type, result) ||
                                   move_pointer(b, a, stride_of(type), type, result));
    case SUIF_SUBTRACT:
        if (!stride_of(a.type))
            return false;
        if (a.kind != SP_POINTER || b.kind != SP_POINTER)
            return move_pointer(a, b, -stride_of(a.type), type, result);
        *result = sp_integer(type, (a.offset - b.offset) / stride_of(a.type));
        return a.object == b.object && (a.offset - b.offset) % stride_of(a.type) == 0;
    default: return count == 2 && compare_pointers(e, code, a, b, result);
    }
}

enum { FEW = 4 };

static bool fold(const sp_engine *e, const zot_object *code, const sp_value *operands, size_t count,
                 sp_value *result)
{
    suif_value numbers[FEW], number;
    bool has_pointer = false;
    if (count > FEW || !sp_type(code))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!sp_is_static(operands[i]))
            return false;
        has_pointer |= !to_number(operands[i], &numbers[i]);
    }
    if (has_pointer)
        return fold_pointers(e, code, operands, count, result);
    unsigned id = zot_id(code);
    if ((id == SUIF_ADD || id == SUIF_SUBTRACT) &&
        (sp_is_pointer(operands[0].type) || sp_is_pointer(operands[1].type)))
        return false;
    if (!suif_compute(suif_run_session(e->run), code, numbers, count, &number) ||
        !from_number(&number, sp_type(code), result))
        return false;
    result->is_character = id == SUIF_CONVERT
                               ? operands[0].is_character
                               : suif_is_constant(code) && suif_constant_spelling(code) &&
                                     *suif_constant_spelling(code) == '\'';
    return true;
}

bool sp_fold_constant(const sp_engine *e, const zot_object *constant, sp_value *value)
{
    const sp_value none[2] = {{0}};
    return fold(e, constant, none, 0, value);
}

static void prepare_null_test(sp_engine *e, const zot_object *code, sp_value *operands)
{
    unsigned id = zot_id(code);
    if (id == SUIF_LOGICAL_NOT ||
        (id == SUIF_CONVERT && suif_is_boolean_type(suif_bare_type(sp_type(code)))))
        operands[0] = sp_for_test(e, operands[0]);
    for (size_t i = 0; (id == SUIF_EQUAL || id == SUIF_NOT_EQUAL) && i < 2; i++)
        if (operands[!i].kind == SP_INTEGER && !operands[!i].integer.word && !operands[i].offset)
            operands[i] = sp_for_test(e, operands[i]);
}

static sp_value evaluate_operation(sp_engine *e, const zot_object *code)
{
    sp_value few[FEW], *operands = few, result;
    size_t count = 0;
    ZOT_EACH_CHILD (child, code) {
        if (!pyg_is_instruction(child))
            continue;
        if (count >= FEW) {
            operands = sty_resize(count == FEW ? NULL : operands, count + 1, sizeof *operands);
            if (count == FEW)
                memcpy(operands, few, sizeof few);
        }
        operands[count++] = sp_evaluate(e, child);
    }
    if (!fold(e, code, operands, count, &result)) {
        prepare_null_test(e, code, operands);
        result = sp_rebuild(e, code, operands);
    }
    if (operands != few)
        sty_free(operands);
    return result;
}

/* Takes a dynamic value, and gives whether it is not zero. */
static sp_value as_truth(sp_engine *e, sp_value value, zot_object *type)
{
    zot_object *code = sp_lift(e, value);
    unsigned id = zot_id(code);
    if ((id < SUIF_EQUAL || id > SUIF_GREATER_EQUAL) && id != SUIF_LOGICAL_NOT &&
        id != SUIF_SC_AND && id != SUIF_SC_OR) {
        zot_object *zero = suif_make_integer(suif_c_type(e->file_set, SUIF_TYPE_INT), 0);
        code = suif_new_not_equal(e->context, type, code, suif_make_convert(sp_type(code), zero));
    }
    return sp_dynamic(suif_make_convert(type, code));
}

static sp_value evaluate_short_circuit(sp_engine *e, const zot_object *code)
{
    bool decisive = zot_id(code) == SUIF_SC_OR, left = false, right = false;
    zot_object *type = sp_type(code);
    sp_value operands[2] = {sp_for_test(e, sp_evaluate(e, suif_short_circuit_left(code)))};
    bool knows_left = sp_truth(e, operands[0], &left);
    if (knows_left && left == decisive)
        return sp_integer(type, decisive);
    operands[1] = sp_for_test(e, sp_evaluate(e, suif_short_circuit_right(code)));
    bool knows_right = sp_truth(e, operands[1], &right);
    if (knows_left)
        return knows_right ? sp_integer(type, right) : as_truth(e, operands[1], type);
    if (knows_right && right != decisive)
        return as_truth(e, operands[0], type);
    if (knows_right && operands[0].kind == SP_DYNAMIC &&
        !(suif_effects(e->file_set, operands[0].code) & SUIF_SIDE_EFFECTS)) {
        sp_drop(operands[0]);
        return sp_integer(type, decisive);
    }
    return sp_rebuild(e, code, operands);
}

bool sp_locate(sp_engine *e, const zot_object *address, sp_place *place, sp_value *pointer)
{
    zot_object *type = suif_type_element(sp_type(address));
    zot_object *field =
        zot_id(address) == SUIF_FIELD_ACCESS ? suif_field_access_field(address) : NULL;
    if (field && suif_field_bit_width(field) < 0)
        field = NULL;
    *pointer = sp_evaluate(e, field ? suif_field_access_address(address) : address);
    if (pointer->kind != SP_POINTER || !pyg_is_variable(pointer->object->symbol) ||
        sp_is_observed(type) || suif_type_size(type) <= 0 ||
        (field && suif_c_storage_order(zot_enclosing(field, &suif_group_type_class)))) {
        if (field)
            *pointer = sp_rebuild(e, address, pointer);
        return false;
    }
    *place = sp_place_at(*pointer, type);
    if (field) {
        place->bit_field = field;
        place->offset += suif_field_bit_offset(field);
        place->size = suif_field_bit_width(field);
    }
    return true;
}

static sp_value evaluate_load(sp_engine *e, const zot_object *code)
{
    sp_place place;
    sp_value pointer;
    if (!sp_locate(e, suif_load_address(code), &place, &pointer))
        return sp_rebuild(e, code, &pointer);
    return sp_convert(e, sp_read(e, place), sp_type(code));
}

sp_value sp_evaluate(sp_engine *e, const zot_object *instruction)
{
    switch (zot_id(instruction)) {
    case SUIF_LOAD_VARIABLE: {
        sp_object *object = sp_object_in(e, e->path.frame, suif_load_variable_symbol(instruction));
        return sp_convert(e, sp_read(e, sp_whole(object)), sp_type(instruction));
    }
    case SUIF_LOAD_ADDRESS:
        return (sp_value){
            .kind = SP_POINTER,
            .type = sp_type(instruction),
            .object = sp_object_in(e, e->path.frame, suif_load_address_symbol(instruction))};
    case SUIF_LOAD: return evaluate_load(e, instruction);
    case SUIF_COPY: return sp_evaluate(e, suif_copy_operand(instruction));
    case SUIF_SC_AND:
    case SUIF_SC_OR: return evaluate_short_circuit(e, instruction);
    default: return evaluate_operation(e, instruction);
    }
}
