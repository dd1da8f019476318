/* Where an access lies: a base, and a dimension for each subscript and field.
 *
 * Dimensions keep the shape of the types only while that tells storage apart. Once a union, a cast
 * or a subscript beyond its extent is seen, they are merged into one. */
#include "builder.h"

#include <analysis/dialect.h>

static const suif_sym *bound_of(model_builder *b, zot_object *bound)
{
    return sty_map_get(&b->parts, bound) ? model_value(b, bound) : NULL;
}

static const suif_sym *extent_of(model_builder *b, const zot_object *array)
{
    if (suif_array_type_count(array) >= 0)
        return model_integer(b, suif_array_type_count(array));
    zot_object *count = suif_array_type_count_expression(array);
    return count ? bound_of(b, count) : NULL;
}

const suif_sym *model_size_of(model_builder *b, const zot_object *type)
{
    const zot_object *bare = suif_bare_type(type);
    if (!bare)
        return NULL;
    if (pyg_is_void_type(bare))
        return model_integer(b, 1);
    int64_t bits = suif_type_size(bare);
    if (bits >= 0)
        return model_integer(b, (bits + 7) / 8);
    if (!suif_is_array_type(bare))
        return NULL;
    return suif_sym_multiply(b->algebra, extent_of(b, bare),
                             model_size_of(b, suif_array_type_element(bare)));
}

static void start_at(model_location *at, const zot_object *type)
{
    at->variable = NULL;
    at->pointer = at->size = NULL;
    at->count = 0;
    at->type = type;
    at->is_flat = at->is_bit_field = at->is_foreign = false;
    at->is_volatile = type && suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC);
}

void model_locate_variable(zot_object *variable, model_location *at)
{
    start_at(at, pyg_symbol_type(variable));
    at->variable = variable;
}

void model_locate(model_builder *b, zot_object *access, model_location *at)
{
    for (const model_dialect *const *each = model_dialects; *each; each++)
        if ((*each)->locate(b, access, at))
            return;
    start_at(at, pyg_is_instruction(access) ? pyg_instruction_type(access) : NULL);
}

static const suif_sym *model_offset(model_builder *b, const model_location *at)
{
    const suif_sym *offset = model_integer(b, 0);
    for (uint32_t i = 0; i < at->count; i++)
        if (at->dimensions[i].count != model_integer(b, 1))
            return NULL;
    for (uint32_t i = 0; i < at->count; i++)
        offset = suif_sym_add(
            b->algebra, offset,
            suif_sym_multiply(b->algebra, at->dimensions[i].index, at->dimensions[i].stride));
    return offset;
}

const suif_sym *model_address(model_builder *b, const model_location *at)
{
    return suif_sym_add(b->algebra, at->variable ? model_address_of(b, at->variable) : at->pointer,
                        model_offset(b, at));
}

void model_add_dimension(model_builder *b, model_location *at, const suif_sym *index,
                         const suif_sym *stride, const suif_sym *extent)
{
    if (!stride) {
        index = extent = NULL;
        stride = model_integer(b, 1);
        at->is_flat = true;
    }
    if (at->count == MODEL_MOST_DIMENSIONS) {
        const suif_sym *offset = model_offset(b, at), *one = model_integer(b, 1);
        at->dimensions[0] = (suif_dimension){offset, one, one, NULL};
        at->count = 1;
        at->is_flat = true;
    }
    at->dimensions[at->count++] = (suif_dimension){index, stride, model_integer(b, 1), extent};
}

void model_locate_somewhere(model_builder *b, model_location *at)
{
    at->count = 0;
    at->size = model_integer(b, 1);
    model_add_dimension(b, at, NULL, NULL, NULL);
}

const suif_sym *model_split_address(model_builder *b, const suif_sym *address,
                                    const suif_sym **offset)
{
    const suif_atom *base = NULL;
    *offset = model_integer(b, 0);
    for (uint32_t i = 0; address && i < address->term_count; i++) {
        const suif_monomial *term = &address->terms[i];
        const model_origin *origin =
            term->degree == 1 ? model_origin_of(b->study, term->factors[0]) : NULL;
        if (!origin || !origin->width.is_pointer)
            continue;
        if (base || term->coefficient != address->denominator)
            return address;
        base = term->factors[0];
    }
    if (!base)
        return address;
    const suif_sym *pointer = suif_sym_of_atom(b->algebra, base);
    *offset = suif_sym_subtract(b->algebra, address, pointer);
    return pointer;
}

zot_object *model_addressed_variable(const suif_study *study, const suif_sym *address)
{
    const suif_atom *atom = address ? suif_sym_atom(address) : NULL;
    const model_origin *origin = model_origin_of(study, atom);
    return origin && origin->kind == MODEL_ADDRESS ? atom->unknown->source : NULL;
}

static const zot_object *innermost_element(const zot_object *type)
{
    while (suif_is_array_type(type = suif_bare_type(type)))
        type = suif_array_type_element(type);
    return type;
}

/* Fields tell storage apart only within one type, so each base keeps to the first that it has. */
static bool is_punned(model_builder *b, const model_location *at)
{
    const zot_object *element = innermost_element(at->type);
    if (!suif_is_group_type(element) || (!at->variable && !at->pointer))
        return false;
    if (at->variable)
        return element != innermost_element(pyg_symbol_type(at->variable));
    void **first = suif_study_slot(b->study, &b->study->operations, at->pointer);
    if (!*first)
        *first = (void *)element;
    return *first != element;
}

static void locate_at(model_builder *b, const suif_sym *address, const suif_sym *index,
                      model_location *at)
{
    const suif_sym *offset, *size = model_size_of(b, at->type), *zero = model_integer(b, 0);
    at->pointer = model_split_address(b, address, &offset);
    at->variable = model_addressed_variable(b->study, at->pointer);
    at->is_flat = is_punned(b, at);
    if (at->variable) {
        const zot_object *type = suif_bare_type(pyg_symbol_type(at->variable));
        at->pointer = NULL;
        if (offset == zero && index == zero && suif_same_type(type, suif_bare_type(at->type)))
            return;
    }
    if (!size && index == zero)
        size = model_integer(b, 1);
    const suif_sym *elements = model_divide_evenly(b, offset, size);
    if (!elements) {
        model_add_dimension(b, at, offset, model_integer(b, 1), NULL);
        at->is_flat = true;
    }
    model_add_dimension(b, at, elements ? suif_sym_add(b->algebra, elements, index) : index, size,
                        NULL);
}

void model_locate_behind(model_builder *b, zot_object *pointer, const suif_sym *index,
                         model_location *at)
{
    for (const model_dialect *const *each = model_dialects; *each; each++)
        if ((*each)->locate_behind && (*each)->locate_behind(b, pointer, index, at))
            return;
    start_at(at, suif_type_element(pyg_instruction_type(pointer)));
    bool is_sum = zot_id(pointer) == SUIF_ADD &&
                  model_width_of(pyg_instruction_type(suif_binary_left(pointer))).is_pointer;
    if (is_sum) {
        index = suif_sym_add(b->algebra, index, model_value(b, suif_binary_right(pointer)));
        pointer = suif_binary_left(pointer);
    }
    locate_at(b, model_value(b, pointer), index, at);
}

static void enter(model_location *at, const zot_object *type)
{
    at->type = type;
    at->is_volatile |= type && suif_qualifiers(type) & (SUIF_VOLATILE | SUIF_ATOMIC);
}

void model_select_element(model_builder *b, model_location *at, const suif_sym *index)
{
    const zot_object *array = suif_bare_type(at->type);
    if (!suif_is_array_type(array)) {
        start_at(at, NULL);
        return;
    }
    const suif_sym *extent = extent_of(b, array);
    /* An array of one element that ends a structure stands for as many as there is room for. */
    int64_t count = suif_array_type_count(array);
    if (at->count > 0 && (!extent || count == 0 || (count == 1 && !at->variable))) {
        extent = NULL;
        at->is_flat = true;
    }
    zot_object *lower = suif_array_type_lower_expression(array);
    index = suif_sym_subtract(b->algebra, index,
                              lower ? bound_of(b, lower)
                                    : model_integer(b, suif_array_type_lower_bound(array)));
    enter(at, suif_array_type_element(array));
    model_add_dimension(b, at, index, model_size_of(b, at->type), extent);
}

static bool shares_storage(const zot_object *field)
{
    return suif_is_field(field) && suif_field_bit_width(field) > 0;
}

/* Neighbouring bit-fields are one place in memory. Gives the offset of the first. */
static int64_t find_run(model_builder *b, const zot_object *field, model_location *at)
{
    int64_t first = suif_field_bit_offset(field), end = first + suif_field_bit_width(field);
    while (shares_storage(zot_previous(field)))
        field = zot_previous(field);
    for (; shares_storage(field); field = zot_next(field)) {
        int64_t from = suif_field_bit_offset(field), to = from + suif_field_bit_width(field);
        first = from < first ? from : first;
        end = to > end ? to : end;
    }
    at->size = model_integer(b, (end + 7) / 8 - first / 8);
    at->is_bit_field = true;
    return first;
}

void model_select_field(model_builder *b, model_location *at, const zot_object *field)
{
    const zot_object *group = suif_bare_type(at->type);
    int64_t offset = suif_field_bit_offset(field);
    at->is_flat |= !suif_is_group_type(group) || suif_group_type_is_union(group) || offset < 0;
    if (offset >= 0 && shares_storage(field))
        offset = find_run(b, field, at);
    const suif_sym *extent = at->is_flat ? NULL : model_size_of(b, group);
    model_add_dimension(b, at, offset < 0 ? NULL : model_integer(b, offset / 8),
                        model_integer(b, 1), extent);
    enter(at, pyg_symbol_type(field));
}

/* The index when each counter that it follows is at the end that makes it greatest, or least. */
static const suif_sym *furthest(model_builder *b, const suif_part *part, const suif_sym *index,
                                bool is_greatest)
{
    for (const suif_part *loop = part->loop; loop && index; loop = loop->loop) {
        const suif_loop *counted = &loop->as_loop;
        const suif_sym *slope, *rest;
        int64_t step;
        if (counted->last && suif_sym_mentions(index, counted->counter) &&
            suif_sym_split(b->algebra, index, counted->counter, &slope, &rest) &&
            suif_sym_is_integer(slope, &step))
            index = suif_sym_substitute(b->algebra, index, counted->counter,
                                        (step > 0) == is_greatest ? counted->last : counted->first);
    }
    return index;
}

static bool is_seen_outside(model_builder *b, const suif_part *part,
                            const suif_dimension *dimension)
{
    const suif_sym *index = dimension->index;
    const suif_sym *last = suif_sym_scale(b->algebra, dimension->extent, 1, -1);
    int64_t margin;
    if (!index || !last)
        return false;
    if (suif_sym_is_integer(furthest(b, part, index, false), &margin) && margin < 0 &&
        !model_is_at_most(b, part, model_integer(b, 0), index))
        return true;
    const suif_sym *room = suif_sym_subtract(b->algebra, last, furthest(b, part, index, true));
    return suif_sym_is_integer(room, &margin) && margin < 0 &&
           !model_is_at_most(b, part, index, last);
}

static void flatten(model_builder *b, model_location *at)
{
    const suif_sym *offset = model_offset(b, at), *one = model_integer(b, 1);
    const suif_sym *elements = model_divide_evenly(b, offset, at->size);
    at->dimensions[0] = elements ? (suif_dimension){elements, at->size, one, NULL}
                                 : (suif_dimension){offset, one, one, NULL};
    at->count = 1;
}

void model_check_extents(model_builder *b, const suif_part *part, model_location *at)
{
    for (uint32_t i = 0; i < at->count && !at->is_flat; i++)
        at->is_flat = is_seen_outside(b, part, &at->dimensions[i]);
}

static void describe_tracked(model_builder *b, model_node *node)
{
    suif_reference *reference = &node->part.reference;
    reference->size = model_size_of(b, pyg_symbol_type(reference->variable));
    reference->is_exact = node->is_whole && !node->is_uncertain;
    if (reference->is_write && model_width_of(pyg_symbol_type(reference->variable)).bits)
        model_value_of_access(b, reference->access);
}

void model_describe(model_builder *b, model_node *node)
{
    suif_reference *reference = &node->part.reference;
    if (reference->access != SUIF_NONE) {
        describe_tracked(b, node);
        return;
    }
    model_location at;
    if (node->is_whole || node->is_named)
        model_locate_variable(reference->variable, &at);
    else
        model_locate(b, node->part.code, &at);
    if (node->is_named && !suif_type_is_arithmetic(at.type))
        model_locate_somewhere(b, &at);
    if (!at.size)
        at.size = model_size_of(b, at.type);
    if (!at.variable && !at.pointer)
        at.count = 0;
    model_check_extents(b, &node->part, &at);
    if (at.is_flat && at.count > 0)
        flatten(b, &at);
    suif_dimension *dimensions = MODEL_NEW(b, suif_dimension, at.count);
    reference->is_exact =
        !node->is_uncertain && !at.is_bit_field && at.size && (at.variable || at.pointer);
    for (uint32_t i = 0; i < at.count; i++) {
        dimensions[i] = at.dimensions[i];
        reference->is_exact &= dimensions[i].index != NULL;
    }
    reference->variable = at.variable;
    reference->pointer = at.pointer;
    reference->dimensions = dimensions;
    reference->dimension_count = at.count;
    reference->size = at.size;
    reference->is_volatile = at.is_volatile || analysis_is_observed(at.type) ||
                             model_is_per_thread(b->study, at.variable);
}
