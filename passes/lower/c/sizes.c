/* Sizes, and arrays whose size is known only at run time. Each bound is saved where its type is
 * written, and all that depends on it becomes arithmetic, so that such types are needed no more:
 *
 *     int (*p)[n];  p[i][j]      count = n;  void *p;  *((int *)((char *)p + i * (count * 4)) + j)
 */
#include "lowering.h"

#include <suif/shapes.h>

static bool has_variable_count(const zot_object *type)
{
    return suif_is_array_type(type) && suif_array_type_count(type) < 0 &&
           suif_array_type_count_expression(type);
}

/* An array type cannot change while a table holds it. Returns the count that it had. */
static zot_object *exchange_count(zot_object *array, zot_object *count)
{
    zot_object *table = zot_owner(array), *next = zot_next(array);
    zot_object *old = zot_detach(suif_array_type_count_expression(array));
    suif_array_type_set_count_expression(zot_detach(array), count);
    if (next)
        zot_insert_before(next, array);
    else
        pyg_enter(table, array);
    return old;
}

static void save_count(lc_state *l, const zot_object *subject, const char *name, zot_object *count)
{
    zot_object *saved = lc_variable(l, name, l->size_type);
    sty_map_put(&l->bounds, subject, saved);
    lc_assign(l, saved, lc_convert(l->size_type, lc_value(l, count)));
}

static void save_bounds(lc_state *l, zot_object *type, bool keeps_spelling);

static zot_object *round_up(lc_state *l, zot_object *size, int64_t bits)
{
    zot_object *type = l->size_type;
    if (bits <= 8)
        return size;
    size = suif_new_add(l->context, type, size, suif_make_integer(type, bits / 8 - 1));
    return suif_new_bitwise_and(
        l->context, type, size,
        suif_new_bitwise_not(l->context, type, suif_make_integer(type, bits / 8 - 1)));
}

/* Saves the offset of each field or run of bit-fields, and the size of the whole, in bytes. */
static void save_layout(lc_state *l, zot_object *group)
{
    zot_object *end = suif_make_integer(l->size_type, 0);
    const zot_object *field = pyg_table_symbols(suif_group_type_members(group));
    for (const zot_object *last; (last = field); field = zot_next(last)) {
        zot_object *type = suif_field_bit_width(field) < 0 ? pyg_symbol_type(field)
                                                           : lc_bit_run(l, group, field, &last);
        zot_object *size =
            suif_type_is_complete(type) ? lc_size_of(l, type) : suif_make_integer(l->size_type, 0);
        if (suif_group_type_is_union(group)) {
            end = suif_new_maximum(l->context, l->size_type, end, size);
            continue;
        }
        save_count(l, field, "offset", round_up(l, end, suif_variable_alignment(field)));
        zot_object *offset = sty_map_get(&l->bounds, field);
        while (field != last)
            sty_map_put(&l->bounds, field = zot_next(field), offset);
        end = suif_new_add(l->context, l->size_type, suif_make_read(offset), size);
    }
    save_count(l, group, "size", round_up(l, end, suif_type_alignment(group)));
}

static void save_members(lc_state *l, zot_object *group)
{
    if (pyg_is_global_table(zot_owner(group)))
        return;
    sty_map_enter(&l->bounds, group, NULL);
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group)))
        save_bounds(l, pyg_symbol_type(field), false);
    if (suif_type_has_variable_size(group))
        save_layout(l, group);
}

/* As in gcc, the innermost bound is evaluated first. */
static void save_bounds(lc_state *l, zot_object *type, bool keeps_spelling)
{
    if (!type || sty_map_find(&l->bounds, type))
        return;
    if (suif_c_is_typeof_type(type) && suif_c_typeof_type_operand(type) &&
        suif_type_is_variably_modified(type))
        lc_discard(l, zot_detach(suif_c_typeof_type_operand(type)));
    if (suif_is_group_type(type))
        save_members(l, type);
    save_bounds(l, suif_inner_type(type), keeps_spelling);
    if (!has_variable_count(type))
        return;
    const zot_object *count = suif_array_type_count_expression(type);
    if (keeps_spelling && lc_is_pure_as_written(count))
        save_count(l, type, "count", zot_clone(count, NULL));
    else
        save_count(l, type, "count", exchange_count(type, suif_make_integer(l->int_type, 1)));
}

void lc_save_bounds(lc_state *l, zot_object *type)
{
    if (l->has_variable_arrays && !l->is_static)
        save_bounds(l, type, false);
}

void lc_save_parameter_bounds(lc_state *l, zot_object *parameter, bool keeps_spelling)
{
    save_bounds(l, pyg_symbol_type(parameter), keeps_spelling);
    zot_object *written =
        suif_c_is_parameter(parameter) ? suif_c_parameter_written(parameter) : NULL;
    const zot_object *array = suif_bare_type(written);
    if (has_variable_count(array) &&
        !(keeps_spelling && lc_is_pure_as_written(suif_array_type_count_expression(array))))
        save_bounds(l, written, keeps_spelling);
}

zot_object *lc_count_of(lc_state *l, zot_object **type)
{
    zot_object *product = NULL;
    lc_save_bounds(l, *type);
    while (suif_type_has_variable_size(*type)) {
        const zot_object *array = suif_bare_type(*type);
        zot_object *saved = sty_map_get(&l->bounds, array);
        zot_object *count = saved ? suif_make_read(saved)
                                  : suif_make_integer(l->size_type, suif_array_type_count(array));
        product = product ? suif_new_multiply(l->context, l->size_type, product, count) : count;
        *type = suif_is_array_type(array) ? suif_array_type_element(array)
                                          : suif_c_type(l->file_set, SUIF_TYPE_CHAR);
    }
    return product;
}

zot_object *lc_size_of(lc_state *l, zot_object *type)
{
    zot_object *count = lc_count_of(l, &type);
    zot_object *size = suif_new_size_of(l->context, l->size_type, lc_fixed_type(l, type));
    return count ? suif_new_multiply(l->context, l->size_type, count, size) : size;
}

zot_object *lc_query(lc_state *l, zot_object *query)
{
    zot_object *operand = NULL, *result = NULL;
    bool is_size = zot_id(query) == SUIF_SIZE_OF;
    if (zot_id(query) == SUIF_C_EXPRESSION_QUERY) {
        operand = suif_c_expression_query_operand(query);
        is_size = suif_c_expression_query_query(query) == SUIF_C_EXPRESSION_QUERY_QUERY_SIZE;
    }
    zot_object *subject = operand ? lc_type(operand) : suif_type_query_subject(query);
    if (!operand && !(l->has_variable_arrays && suif_type_is_variably_modified(subject)))
        return query;
    sty_int value;
    if (suif_evaluate_integer(query, &value)) {
        result = lc_constant(lc_type(query), value);
    } else if (!is_size) {
        result = suif_new_alignment_of(l->context, lc_type(query), subject);
    } else {
        if (operand && suif_type_has_variable_size(subject)) {
            lc_discard(l, zot_detach(operand));
            operand = NULL;
        }
        result = lc_convert(lc_type(query), lc_size_of(l, subject));
    }
    if (operand)
        lc_drop(l, zot_detach(operand));
    return lc_succeed(l, query, result);
}

zot_object *lc_offsetof(lc_state *l, zot_object *offset)
{
    sty_int value;
    if (suif_evaluate_integer(offset, &value))
        return lc_succeed(l, offset, lc_constant(lc_type(offset), value));
    zot_object *type = suif_c_offsetof_group(offset), *sum = NULL;
    lc_save_bounds(l, type);
    ZOT_EACH_IN_LIST (step, suif_c_offsetof_steps(offset)) {
        zot_object *field = suif_c_offsetof_step_field(step), *term;
        type = field ? pyg_symbol_type(field) : suif_type_element(type);
        if (!field) {
            term = lc_value(l, zot_detach(suif_c_offsetof_step_index(step)));
            term = suif_new_multiply(l->context, l->size_type, lc_convert(l->size_type, term),
                                     lc_size_of(l, type));
        } else if (sty_map_find(&l->bounds, field)) {
            term = suif_make_read(sty_map_get(&l->bounds, field));
        } else if (suif_field_bit_offset(field) >= 0) {
            term = suif_make_integer(l->size_type, suif_field_bit_offset(field) / 8);
        } else {
            term = suif_new_offset_of(l->context, l->size_type, field);
        }
        sum = sum ? suif_new_add(l->context, l->size_type, sum, term) : term;
    }
    return lc_succeed(l, offset, sum);
}

zot_object *lc_variable_member(lc_state *l, zot_object *address, zot_object *field,
                               zot_object *type)
{
    zot_object *offset = sty_map_get(&l->bounds, field);
    int64_t alignment = suif_variable_alignment(field);
    address = lc_point_at(l, suif_c_type(l->file_set, SUIF_TYPE_CHAR), address);
    if (offset)
        address = suif_new_add(l->context, lc_type(address), address, suif_make_read(offset));
    zot_object *twin = sty_map_get(&l->bit_fields, field);
    if (twin)
        return suif_new_field_access(l->context, lc_pointer_to(l, type),
                                     lc_point_at(l, zot_owner(zot_owner(twin)), address), twin);
    if (alignment < suif_type_alignment(type) && !suif_type_is_variably_modified(type)) {
        type = pyg_enter(l->frame.table, suif_new_named_type(l->context, type));
        pyg_sto_set_name(type, "unaligned");
        suif_named_type_set_bit_alignment(type, (uint32_t)alignment);
    }
    return suif_new_convert(l->context, lc_pointer_to(l, type), address);
}

static bool steps_variably(const zot_object *operand)
{
    return lc_is_pointer(lc_type(operand)) &&
           suif_type_has_variable_size(suif_type_element(lc_type(operand)));
}

zot_object *lc_scale(lc_state *l, zot_object *binary)
{
    if (!l->has_variable_arrays)
        return binary;
    zot_object *pointer = suif_binary_left(binary), *other = suif_binary_right(binary);
    if (!steps_variably(pointer)) {
        other = pointer;
        pointer = suif_binary_right(binary);
    }
    if (!steps_variably(pointer))
        return binary;
    zot_object *type = lc_type(binary), *byte = suif_c_type(l->file_set, SUIF_TYPE_CHAR);
    zot_object *distance = suif_c_type(l->file_set, SUIF_TYPE_PTRDIFF);
    zot_object *step = lc_convert(distance, lc_size_of(l, suif_type_element(lc_type(pointer))));
    pointer = lc_point_at(l, byte, zot_detach(pointer));
    zot_detach(other);
    suif_binary_set_left(binary, pointer);
    if (lc_is_pointer(lc_type(other))) {
        suif_binary_set_right(binary, lc_point_at(l, byte, other));
        return suif_new_divide(l->context, type, binary, lc_convert(type, step));
    }
    suif_binary_set_right(
        binary, suif_new_multiply(l->context, distance, lc_convert(distance, other), step));
    pyg_instruction_set_type(binary, lc_type(pointer));
    return suif_new_convert(l->context, type, binary);
}
