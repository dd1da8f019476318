/* How the values of each type are held. */
#include "machine.h"

#include <float.h>

static size_t bytes_in(int64_t bits)
{
    return bits > 0 ? ((size_t)bits + 7) / 8 : 0;
}

/* Hand-written IR may leave a group's layout open. */
static void lay_out_group(exec_machine *machine, zot_object *group)
{
    if (pyg_data_type_bit_size(group) >= 0 || !suif_group_type_is_complete(group))
        return;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group)))
        exec_type_of(machine, pyg_symbol_type(field));
    suif_lay_out(machine->file_set, group);
}

static void classify_integer(exec_type *type)
{
    const zot_object *bare = type->bare;
    if (suif_is_enumerated_type(bare) && suif_enumerated_type_underlying(bare))
        bare = suif_enumerated_type_underlying(bare);
    int64_t width = pyg_data_type_bit_size(bare);
    type->is_signed = suif_type_is_signed(bare);
    type->kind = width > 0 && width <= 64 ? EXEC_WORD : EXEC_WIDE;
    type->shift = type->kind == EXEC_WORD ? (uint8_t)(64 - width) : 0;
}

static void classify(exec_machine *machine, exec_type *type)
{
    const zot_object *bare = type->bare;
    switch (zot_id(bare)) {
    case SUIF_BOOLEAN_TYPE:
        *type = (exec_type){.kind = EXEC_WORD, .is_boolean = true, .shift = 63, .bare = bare};
        return;
    case SUIF_INTEGER_TYPE:
    case SUIF_ENUMERATED_TYPE: classify_integer(type); return;
    case SUIF_POINTER_TYPE:
        type->kind = EXEC_WORD;
        type->is_pointer = true;
        return;
    case SUIF_FLOAT_TYPE:
        type->is_real = true;
        type->kind = suif_float_type_format(bare) == SUIF_FLOAT_TYPE_FORMAT_BINARY32   ? EXEC_FLOAT
                     : suif_float_type_format(bare) == SUIF_FLOAT_TYPE_FORMAT_BINARY64 ? EXEC_DOUBLE
                                                                                       : EXEC_WIDE;
        return;
    case SUIF_COMPLEX_TYPE: type->kind = EXEC_COMPLEX; break;
    case SUIF_C_VECTOR_TYPE: type->kind = EXEC_VECTOR; break;
    case SUIF_ARRAY_TYPE: break;
    case SUIF_GROUP_TYPE: lay_out_group(machine, (zot_object *)bare); return;
    default: return;
    }
    type->element = exec_type_of(machine, suif_type_element(bare));
}

const exec_type *exec_type_of(exec_machine *machine, const zot_object *type)
{
    static const exec_type nothing = {.kind = EXEC_VOID, .alignment = 1};
    type = suif_bare_type(type);
    if (!pyg_is_data_type(type))
        return &nothing;
    exec_type *result = sty_map_get(&machine->types, type);
    if (result)
        return result;
    result = exec_alloc(machine, sizeof *result);
    *result = (exec_type){.kind = EXEC_BLOCK, .bare = type};
    sty_map_put(&machine->types, type, result);
    classify(machine, result);
    result->is_open = suif_type_size(type) < 0 && !result->is_pointer;
    result->size = result->is_pointer ? sizeof(void *) : bytes_in(suif_type_size(type));
    for (result->alignment = 1; result->alignment < bytes_in(suif_type_alignment(type));)
        result->alignment *= 2;
    return result;
}

bool exec_is_long_double(const exec_type *type)
{
    return type->is_real && suif_float_type_format(type->bare) ==
                                (LDBL_MANT_DIG == 64 ? SUIF_FLOAT_TYPE_FORMAT_X87
                                                     : SUIF_FLOAT_TYPE_FORMAT_BINARY128);
}
