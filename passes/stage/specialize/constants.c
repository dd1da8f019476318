/* Constant data, as cells that cover it without gaps. What is not known has a dynamic cell. */
#include "engine.h"

#include <passes/forms.h>
#include <suif/c_types.h>
#include <suif/value.h>

enum { MAX_CELLS = 1 << 22 };

static bool is_string_literal(const zot_object *symbol)
{
    const zot_object *definition = pyg_variable_definition(symbol);
    const zot_object *block = definition ? pyg_variable_definition_initializer(definition) : NULL;
    return !*pyg_sto_name(symbol) && pyg_sto_origin(symbol) == PYG_STO_ORIGIN_IMPLICIT &&
           suif_is_constant_value(block);
}

bool sp_is_constant(const sp_engine *e, const zot_object *symbol)
{
    if (sty_map_get(&e->original_of, symbol))
        symbol = sty_map_get(&e->original_of, symbol);
    const zot_object *definition = pyg_is_variable(symbol) ? pyg_variable_definition(symbol) : NULL;
    if (!definition || sp_is_observed(pyg_symbol_type(symbol)) ||
        sp_has_fact(e, symbol, SP_REPLACEABLE) ||
        zot_enclosing(definition, &pyg_file_block_class) != e->file)
        return false;
    if (is_string_literal(symbol))
        return true;
    /* Without an initializer, it may be another file that gives it a value. */
    if (suif_qualifiers(pyg_symbol_type(symbol)) & SUIF_CONST)
        return pyg_variable_definition_initializer(definition) || !pyg_is_external(symbol);
    return *pyg_sto_name(symbol) && !pyg_is_external(symbol) &&
           pyg_variable_definition_initializer(definition) &&
           !sp_has_fact(e, symbol, SP_MAY_CHANGE);
}

typedef struct spreader {
    sp_engine *e;
    STY_VECTOR(sp_cell) cells;
    int64_t end;
    bool has_failed;
} spreader;

static void fill_up_to(spreader *s, int64_t offset)
{
    if (offset > s->end)
        STY_PUSH(&s->cells, (sp_cell){s->end, offset - s->end, {.kind = SP_FILL}});
    s->end = offset;
}

static void add_cell(spreader *s, int64_t offset, int64_t size, sp_value value)
{
    s->has_failed |= offset < s->end || size <= 0 || s->cells.count > MAX_CELLS;
    fill_up_to(s, offset);
    STY_PUSH(&s->cells, (sp_cell){offset, size, value});
    s->end = offset + size;
}

static void spread_bytes(spreader *s, const char *bytes, zot_object *type, int64_t offset)
{
    zot_object *byte = suif_c_type(s->e->file_set, SUIF_TYPE_UNSIGNED_CHAR);
    zot_object *element = suif_type_element(type);
    if (element && suif_type_size(element) == 8 && suif_type_is_integral(element))
        byte = suif_unqualified(element);
    for (int64_t i = 0; i < (int64_t)sty_length(bytes) && 8 * i < suif_type_size(type); i++) {
        sp_value value =
            sp_integer(byte, suif_type_is_signed(byte) ? (int8_t)bytes[i] : (uint8_t)bytes[i]);
        value.is_character = true;
        add_cell(s, offset + 8 * i, 8, value);
    }
}

static sp_value scalar_of(sp_engine *e, const zot_object *block, zot_object *type)
{
    sp_value value = {0};
    suif_value number;
    if (zot_id(block) == SUIF_EXPRESSION_VALUE) {
        value = sp_convert(e, sp_evaluate(e, suif_expression_value_expression(block)), type);
    } else if (zot_id(block) == SUIF_CONSTANT_VALUE && suif_value_of_constant(block, &number) &&
               suif_value_convert(&number, type)) {
        if (suif_type_is_integral(type) || suif_is_pointer_type(suif_bare_type(type)))
            value = (sp_value){.kind = SP_INTEGER, .type = type, .integer = number.integer};
        else if (suif_is_float_type(number.type) && (double)number.real == number.real)
            value = (sp_value){.kind = SP_REAL, .type = type, .real = (double)number.real};
    }
    /* A compound literal of the private copy is not the one that the program sees. */
    bool is_copy = value.kind == SP_POINTER && pyg_is_variable(value.object->symbol) &&
                   !pyg_is_global_table(zot_owner(value.object->symbol)) &&
                   !sty_map_find(&e->original_of, value.object->symbol) &&
                   !is_string_literal(value.object->symbol);
    if (sp_is_static(value) && !is_copy)
        return value;
    sp_drop(value);
    return (sp_value){0};
}

static void spread(spreader *s, const zot_object *block, zot_object *type, int64_t offset);

static void spread_elements(spreader *s, const zot_object *block, zot_object *element,
                            int64_t offset)
{
    int64_t size = suif_type_size(element);
    ZOT_EACH_IN_LIST (item, suif_multi_value_items(block)) {
        bool repeats = zot_id(item) == SUIF_REPEAT_VALUE;
        int64_t count = repeats ? suif_repeat_value_count(item) : 1;
        s->has_failed |= count > MAX_CELLS;
        for (int64_t i = 0; i < count && !s->has_failed; i++, offset += size)
            spread(s, repeats ? suif_repeat_value_item(item) : item, element, offset);
    }
}

static void spread_fields(spreader *s, const zot_object *block, const zot_object *group,
                          int64_t offset)
{
    const zot_object *field = suif_multi_value_field(block);
    if (!field)
        field = pyg_table_symbols(suif_group_type_members(group));
    ZOT_EACH_IN_LIST (item, suif_multi_value_items(block)) {
        while (field && !*pyg_sto_name(field) && suif_field_bit_width(field) >= 0)
            field = zot_next(field);
        if (!field || suif_field_bit_offset(field) < 0 || suif_c_storage_order(group)) {
            s->has_failed = true;
            return;
        }
        zot_object *type = suif_unqualified(pyg_symbol_type(field));
        int64_t at = offset + suif_field_bit_offset(field), width = suif_field_bit_width(field);
        if (width < 0) {
            spread(s, item, type, at);
        } else {
            sp_value value = scalar_of(s->e, item, type);
            value.integer = sty_int_wrap(zot_lexicon(s->e->context), value.integer, (unsigned)width,
                                         suif_type_is_signed(type));
            add_cell(s, at, width, value);
        }
        field = zot_next(field);
    }
}

static void spread(spreader *s, const zot_object *block, zot_object *type, int64_t offset)
{
    const zot_object *bare = suif_bare_type(type);
    bool is_multi = zot_id(block) == SUIF_MULTI_VALUE;
    if (is_multi && suif_is_array_type(bare))
        spread_elements(s, block, suif_array_type_element(bare), offset);
    else if (is_multi && suif_is_group_type(bare))
        spread_fields(s, block, bare, offset);
    else if (suif_type_is_scalar(bare))
        add_cell(s, offset, suif_type_size(bare), scalar_of(s->e, block, suif_unqualified(type)));
    else if (zot_id(block) == SUIF_CONSTANT_VALUE && suif_constant_value_bits(block) &&
             suif_type_size(type) > 0)
        spread_bytes(s, suif_constant_value_bits(block), type, offset);
    else
        add_cell(s, offset, suif_type_size(bare), (sp_value){0});
}

void sp_add_private_definition(sp_engine *e, zot_object *definition)
{
    zot_object *copy = e->subject->copy;
    pyg_variable_set_definition(pyg_definition_symbol(definition), definition);
    if (!pyg_procedure_definitions(copy))
        pyg_procedure_set_definitions(copy, pyg_new_definition_block(e->context));
    pyg_definition_block_append_items(pyg_procedure_definitions(copy), definition);
}

/* A global is lowered as a copy. */
static const zot_object *lowered_definition(sp_engine *e, const sp_object *object)
{
    zot_object *definition = pyg_variable_definition(object->symbol);
    if (object->is_given || !pyg_is_global_table(zot_owner(object->symbol)))
        return definition;
    zot_object *copy = zot_clone(definition, NULL);
    zot_object *twin = suif_add_local(e->subject->copy, "", pyg_symbol_type(object->symbol));
    pyg_definition_set_symbol(copy, twin);
    sp_add_private_definition(e, copy);
    e->has_failed |= !suif_lower_c(e->run, copy);
    return copy;
}

const sp_store *sp_contents(sp_engine *e, sp_object *object)
{
    if (object->is_studied || object->variable)
        return object->is_written ? NULL : object->contents;
    object->is_studied = true;
    sp_place whole = sp_whole(object);
    if (whole.size <= 0 || !(object->is_given || sp_is_constant(e, object->symbol)))
        return NULL;
    spreader s = {.e = e};
    const zot_object *block = pyg_variable_definition_initializer(lowered_definition(e, object));
    if (block)
        spread(&s, block, whole.type, 0);
    if (!s.has_failed && s.end <= whole.size) {
        fill_up_to(&s, whole.size);
        size_t size = s.cells.count * sizeof(sp_cell);
        object->contents = sty_pool_alloc(&e->pool, sizeof(sp_store) + size);
        *object->contents = (sp_store){.count = s.cells.count, .is_frozen = true};
        for (size_t i = 0; i < s.cells.count; i++)
            object->contents->cells[i] = s.cells.items[i];
    }
    STY_RELEASE(&s.cells);
    return object->contents;
}
