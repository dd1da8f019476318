/* Groups and arrays as values, and their initializers. */
#include "compiler.h"

/* The fields that the instruction names, or else its indices, which are evaluated here. */
typedef struct selection {
    const zot_object *instruction;
    unsigned fields;
    exec_values indices;
    size_t count;
} selection;

static selection select_parts(exec_compiler *c, const zot_object *it)
{
    selection parts = {.instruction = it};
    if (suif_is_select_fields(it) || suif_is_set_fields(it)) {
        parts.fields = suif_is_set_fields(it) ? (unsigned)SUIF_SET_FIELDS_FIELDS_FIELD
                                              : (unsigned)SUIF_SELECT_FIELDS_FIELDS_FIELD;
        parts.count = zot_count(it, parts.fields);
        return parts;
    }
    parts.indices =
        exec_evaluate_all(c, suif_is_set_elements(it) ? suif_set_elements_indices(it)
                                                      : suif_extract_elements_indices(it));
    parts.count = parts.indices.count;
    return parts;
}

static exec_place place_of_part(exec_compiler *c, exec_value whole, const selection *parts,
                                size_t index, const exec_type **type)
{
    exec_place place = exec_place_of_value(c, whole);
    if (!parts->fields) {
        *type = whole.type->element;
        return exec_place_of_element(c, place, whole.type->bare, parts->indices.items[index]);
    }
    const zot_object *field = zot_get(parts->instruction, parts->fields, index).object;
    *type = exec_type_of(c->machine, pyg_symbol_type(field));
    return exec_place_of_field(c, place, field);
}

exec_value exec_aggregate(exec_compiler *c, const zot_object *instruction)
{
    exec_value whole = exec_evaluate(c, exec_first_operand(instruction));
    selection parts = select_parts(c, instruction);
    const exec_type *type;
    if (suif_is_set_fields(instruction) || suif_is_set_elements(instruction)) {
        exec_values values =
            exec_evaluate_all(c, parts.fields ? suif_set_fields_values(instruction)
                                              : suif_set_elements_values(instruction));
        whole = exec_copy(c, whole);
        for (size_t i = 0; i < parts.count; i++) {
            exec_place place = place_of_part(c, whole, &parts, i, &type);
            exec_store(c, place, exec_convert(c, values.items[i], type));
        }
        return whole;
    }
    exec_value *results = exec_alloc(c->machine, parts.count * sizeof *results);
    for (size_t i = 0; i < parts.count; i++) {
        exec_place place = place_of_part(c, whole, &parts, i, &type);
        results[i] = exec_load(c, place, type);
        results[i].next = i + 1 < parts.count ? &results[i + 1] : NULL;
    }
    return parts.count ? results[0] : exec_temporary(c, exec_type_given(c, instruction));
}

/* The operands are the address of the first element, and how many there are. */
static void repeat(exec_frame *frame, const exec_action *action)
{
    char *first = exec_get_pointer(frame, action->operands[0]);
    for (uint64_t i = 1; i < exec_get(frame, action->operands[1]); i++)
        memcpy(first + i * action->detail, first, action->detail);
}

/* Gives the number of elements that the block fills. */
static uint64_t initialize_elements(exec_compiler *c, exec_place place, const exec_type *element,
                                    const zot_object *block)
{
    if (!suif_is_repeat_value(block)) {
        exec_initialize(c, place, element->bare, block);
        return 1;
    }
    int64_t count = suif_repeat_value_count(block);
    if (count <= 0)
        return 0;
    exec_initialize(c, place, element->bare, suif_repeat_value_item(block));
    exec_emit_action(c, repeat, NULL,
                     EXEC_VALUES(exec_address(c, place, c->machine->word),
                                 exec_word_constant(c, (uint64_t)count)))
        ->detail = element->size;
    return (uint64_t)count;
}

static void initialize_group(exec_compiler *c, exec_place place, const zot_object *group,
                             const zot_object *block)
{
    const zot_object *field = suif_multi_value_field(block);
    field = field ? field : pyg_table_symbols(suif_group_type_members(group));
    for (const zot_object *item = suif_multi_value_items(block); item && field;
         field = zot_next(field)) {
        if (!*pyg_sto_name(field) && suif_field_bit_width(field) >= 0)
            continue;
        exec_initialize(c, exec_place_of_field(c, place, field), pyg_symbol_type(field), item);
        item = zot_next(item);
    }
}

static void initialize_parts(exec_compiler *c, exec_place place, const exec_type *type,
                             const zot_object *block)
{
    if (suif_is_group_type(type->bare))
        initialize_group(c, place, type->bare, block);
    else if (!type->element && suif_multi_value_items(block))
        exec_initialize(c, place, type->bare, suif_multi_value_items(block));
    else
        ZOT_EACH_IN_LIST (item, suif_multi_value_items(block))
            place.offset +=
                initialize_elements(c, place, type->element, item) * type->element->size;
}

/* A large table would otherwise take far more room as code than as data. */
static void put(exec_compiler *c, exec_place place, exec_value value)
{
    if (place.base == EXEC_ZERO && !place.bit_count && value.is_constant)
        memcpy((void *)(uintptr_t)place.offset, &value.constant, value.type->size);
    else
        exec_store(c, place, value);
}

void exec_initialize(exec_compiler *c, exec_place place, const zot_object *declared,
                     const zot_object *block)
{
    const exec_type *type = exec_type_of(c->machine, declared);
    size_t free_slot = c->free_slot;
    c->source = block;
    if (type->is_open && zot_id(block) != SUIF_MULTI_VALUE)
        type = exec_type_of(c->machine, pyg_value_block_type(block));
    switch (zot_id(block)) {
    case SUIF_CONSTANT_VALUE: put(c, place, exec_literal(c, block, type)); break;
    case SUIF_EXPRESSION_VALUE:
        put(c, place,
            exec_convert(c, exec_evaluate(c, suif_expression_value_expression(block)), type));
        break;
    case SUIF_MULTI_VALUE: initialize_parts(c, place, type, block); break;
    case SUIF_REPEAT_VALUE:
        initialize_elements(c, place, type->element ? type->element : type, block);
        break;
    case SUIF_UNDEFINED_VALUE: break;
    default: exec_refuse_class(c, block);
    }
    c->free_slot = free_slot;
}
