/* Giving storage its first value, and the variables that stand for literals.
 *
 *     int a[9] = {x, [2 ... 8] = 1}      memset(&a, 0, 36);  a[0] = x;  for (i = 2; i < 9) a[i] = 1
 */
#include "lowering.h"

#include <pyg/rules.h>
#include <suif/c_types.h>
#include <suif/shapes.h>

/* A table of more constants than this is copied from a static one. */
enum { MAX_STORED_CONSTANTS = 16 };

static zot_object *without_const(lc_state *l, zot_object *type)
{
    unsigned qualifiers = suif_qualifiers(type);
    if (!(qualifiers & SUIF_CONST))
        return type;
    zot_object *plain = suif_unqualified(type);
    if (lc_is_array(type))
        plain = suif_array_of(l->file_set, without_const(l, suif_type_element(type)),
                              suif_array_type_count(suif_bare_type(type)));
    return suif_qualify(l->file_set, plain, qualifiers & ~(unsigned)SUIF_CONST);
}

void lc_make_assignable(lc_state *l, zot_object *variable)
{
    zot_object *type = pyg_symbol_type(variable), *plain = without_const(l, type);
    if (plain != type) {
        int64_t alignment = suif_variable_alignment(variable);
        pyg_symbol_set_type(variable, plain);
        if (alignment > suif_variable_alignment(variable))
            pyg_variable_set_min_alignment(variable, (uint32_t)alignment);
    }
    while (suif_is_array_type(type = suif_bare_type(type)))
        type = suif_array_type_element(type);
    bool is_new = false;
    if (suif_is_group_type(type) && pyg_sto_origin(type) == PYG_STO_ORIGIN_USER)
        sty_map_enter(&l->assignable, type, &is_new);
    if (is_new)
        ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type)))
            lc_make_assignable(l, field);
}

zot_object *lc_string_block(lc_state *l, zot_object *literal, zot_object *type)
{
    const char *value = suif_c_string_value(literal);
    zot_object *element = suif_type_element(type);
    size_t width = (size_t)suif_type_size(element) / 8, length = sty_length(value);
    if (!suif_type_is_complete(type))
        type = suif_array_of(l->file_set, element, (int64_t)(length / width + 1));
    size_t size = (size_t)suif_type_size(type) / 8;
    const zot_object *target = pyg_find_information(l->file_set, &suif_target_class);
    size_t flip = width > 1 && target && suif_target_is_big_endian(target) ? width - 1 : 0;
    char *bytes = sty_alloc_zeroed(size + 1, 1);
    for (size_t i = 0; i < size && i < length; i++)
        bytes[i ^ flip] = value[i];
    zot_object *block = suif_new_constant_value(l->context, type);
    suif_constant_value_set_bits_interned(block,
                                          sty_intern_bytes(zot_lexicon(l->context), bytes, size));
    sty_free(bytes);
    return block;
}

/* Outside a procedure, it is defined before what needs it. */
static zot_object *define_static(lc_state *l, const char *name, zot_object *block)
{
    zot_object *variable = lc_variable(l, name, pyg_value_block_type(block));
    zot_object *definition = pyg_new_variable_definition(l->context, variable);
    pyg_variable_definition_set_initializer(definition, block);
    pyg_variable_set_definition(variable, definition);
    if (l->frame.procedure) {
        pyg_definition_block_append_items(lc_local_definitions(l), definition);
        return variable;
    }
    pyg_definition_set_is_system(definition, pyg_definition_is_system(l->definition));
    zot_insert_before(l->definition, definition);
    return variable;
}

static zot_object *define_string(lc_state *l, zot_object *block)
{
    zot_object *table = l->frame.table;
    if (l->frame.procedure && pyg_is_global_table(zot_owner(pyg_value_block_type(block))))
        l->frame.table = pyg_procedure_symbols(l->frame.procedure);
    zot_object *variable = define_static(l, "", block);
    pyg_sto_set_origin(variable, PYG_STO_ORIGIN_IMPLICIT);
    l->frame.table = table;
    return variable;
}

zot_object *lc_literal_variable(lc_state *l, zot_object *literal)
{
    zot_object *variable, *type = lc_type(literal);
    if (zot_id(literal) == SUIF_C_STRING) {
        variable = define_string(l, lc_string_block(l, literal, type));
    } else if (l->is_static) {
        zot_object *written = zot_detach(suif_c_compound_literal_initializer(literal));
        variable = define_static(l, "literal", lc_arrange(l, written));
    } else {
        lc_save_bounds(l, type);
        variable = lc_variable(l, "literal", type);
        lc_initialize(l, variable, zot_detach(suif_c_compound_literal_initializer(literal)));
    }
    lc_succeed(l, literal, NULL);
    return variable;
}

static int64_t repetitions(const zot_object *item)
{
    return zot_id(item) == SUIF_REPEAT_VALUE ? suif_repeat_value_count(item) : 1;
}

static bool is_zero(const zot_object *block)
{
    switch (zot_id(block)) {
    case SUIF_REPEAT_VALUE: return is_zero(suif_repeat_value_item(block));
    case SUIF_MULTI_VALUE: return !suif_multi_value_items(block);
    case SUIF_CONSTANT_VALUE:
        return !suif_constant_value_value(block).word && !suif_constant_value_text(block) &&
               !suif_constant_value_bits(block);
    default: return false;
    }
}

static int64_t member_count(const zot_object *type)
{
    if (suif_is_array_type(type))
        return suif_array_type_count(type);
    if (!suif_is_group_type(type) || suif_group_type_is_union(type))
        return INT64_MAX; /* which no list fills */
    int64_t count = 0;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type)))
        count += suif_initialized_field(field) == field;
    return count;
}

/* Whether storing the values that are given leaves no member out. */
static bool is_full(const zot_object *block)
{
    if (zot_id(block) == SUIF_REPEAT_VALUE)
        return !is_zero(block) && is_full(suif_repeat_value_item(block));
    if (zot_id(block) != SUIF_MULTI_VALUE)
        return true;
    int64_t count = 0;
    ZOT_EACH_IN_LIST (item, suif_multi_value_items(block)) {
        if (!is_full(item))
            return false;
        count += repetitions(item);
    }
    return count == member_count(suif_bare_type(pyg_value_block_type(block)));
}

static bool is_large_table(const zot_object *block)
{
    size_t count = 0;
    ZOT_EACH (part, block, &pyg_value_block_class) {
        const zot_object *type = suif_bare_type(pyg_value_block_type(part));
        /* gcc folds a copy from such a constant with its bytes the wrong way round. */
        if (zot_id(part) == SUIF_EXPRESSION_VALUE ||
            (suif_is_group_type(type) && suif_c_storage_order(type)))
            return false;
        count += zot_id(part) == SUIF_CONSTANT_VALUE;
    }
    return count > MAX_STORED_CONSTANTS;
}

static zot_object *constant_of(lc_state *l, zot_object *block)
{
    zot_object *constant =
        lc_constant(pyg_value_block_type(block), suif_constant_value_value(block));
    suif_constant_set_text_interned(constant, suif_constant_value_text(block));
    suif_constant_set_bits_interned(constant, suif_constant_value_bits(block));
    suif_constant_set_spelling_interned(constant, suif_constant_value_spelling(block));
    return lc_succeed(l, block, constant);
}

static void copy_static(lc_state *l, zot_object *place, zot_object *variable)
{
    lc_fill_bytes(l, place, lc_address(l, lc_place_of(l, variable)));
}

/* These take the place and the block. With `is_clear`, the storage holds zeros already. */
static void store_block(lc_state *l, zot_object *place, zot_object *block, bool is_clear);

static void store_range(lc_state *l, zot_object *array, int64_t first, zot_object *repeat,
                        bool is_clear)
{
    zot_object *type = suif_c_type(l->file_set, SUIF_TYPE_PTRDIFF);
    zot_object *index = lc_temporary(l, type);
    lc_assign(l, index, suif_make_integer(type, first));
    zot_object *outer = lc_begin_list(l);
    store_block(l, lc_element(l, array, suif_make_read(index)),
                zot_detach(suif_repeat_value_item(repeat)), is_clear);
    lc_assign(l, index,
              suif_new_add(l->context, type, suif_make_read(index), suif_make_integer(type, 1)));
    zot_object *goes_on = suif_new_less(l->context, l->int_type, suif_make_read(index),
                                        suif_make_integer(type, first + repetitions(repeat)));
    lc_emit_statement(l, suif_new_while(l->context, lc_end_list(l, outer), goes_on));
}

static void store_members(lc_state *l, zot_object *place, zot_object *multi, bool is_clear)
{
    const zot_object *type = suif_bare_type(lc_type(place));
    zot_object *field = suif_multi_value_field(multi);
    if (!field && suif_is_group_type(type))
        field = suif_initialized_field(pyg_table_symbols(suif_group_type_members(type)));
    int64_t index = 0;
    ZOT_EACH_IN_LIST (item, suif_multi_value_items(multi)) {
        int64_t count = repetitions(item);
        if (is_clear && is_zero(item))
            lc_take_notes(l, item);
        else if (field)
            store_block(l, lc_member(l, zot_clone(place, NULL), field), zot_detach(item), is_clear);
        else if (zot_id(item) == SUIF_REPEAT_VALUE)
            store_range(l, zot_clone(place, NULL), index, item, is_clear);
        else
            store_block(l,
                        lc_element(l, zot_clone(place, NULL),
                                   suif_make_integer(index > INT16_MAX ? l->size_type : l->int_type,
                                                     index)),
                        zot_detach(item), is_clear);
        index += count;
        field = field ? suif_initialized_field(zot_next(field)) : NULL;
    }
    zot_discard(place);
}

static void store_block(lc_state *l, zot_object *place, zot_object *block, bool is_clear)
{
    switch (zot_id(block)) {
    case SUIF_MULTI_VALUE: store_members(l, place, block, is_clear); break;
    case SUIF_EXPRESSION_VALUE:
        lc_write(l, place, lc_root(l, zot_detach(suif_expression_value_expression(block))));
        break;
    case SUIF_CONSTANT_VALUE:
        if (lc_is_array(lc_type(place)))
            copy_static(l, place, define_string(l, block));
        else
            lc_write(l, place, constant_of(l, block));
        return;
    default:
        l->failed |= zot_id(block) != SUIF_UNDEFINED_VALUE &&
                     !pyg_reject(block, "cannot be lowered as the value of an automatic variable");
        zot_discard(place);
    }
    lc_succeed(l, block, NULL);
}

void lc_initialize(lc_state *l, zot_object *variable, zot_object *initializer)
{
    lc_make_assignable(l, variable);
    bool is_arranged =
        zot_id(initializer) != SUIF_C_INITIALIZER_LIST && !lc_is_array(pyg_symbol_type(variable));
    zot_object *block = is_arranged ? initializer : lc_arrange(l, initializer);
    if (zot_id(block) == SUIF_MULTI_VALUE && is_large_table(block)) {
        zot_object *table = define_static(l, "initial", block);
        pyg_symbol_set_type(table, suif_qualify(l->file_set, pyg_symbol_type(table), SUIF_CONST));
        copy_static(l, lc_place_of(l, variable), table);
        return;
    }
    bool needs_clearing = !is_full(block);
    if (needs_clearing)
        lc_fill_bytes(l, lc_place_of(l, variable), NULL);
    store_block(l, lc_place_of(l, variable), block, needs_clearing);
}

void lc_lower_static(lc_state *l, zot_object *definition)
{
    zot_object *initializer = pyg_variable_definition_initializer(definition);
    if (!initializer || !lc_survey_of(initializer).has_c)
        return;
    zot_object *outer = lc_begin_list(l), *table = l->frame.table;
    if (l->frame.procedure)
        l->frame.table = zot_owner(pyg_definition_symbol(definition));
    l->is_static = true;
    lc_lower_child(l, initializer, lc_arrange);
    l->is_static = false;
    l->frame.table = table;
    zot_object *code = lc_end_list(l, outer);
    l->failed |= !PYG_RULE(definition, !pyg_statement_list_statements(code),
                           "has an initializer that is not constant");
    zot_discard(code);
}
