/* Sizes, alignments and offsets, as GCC gives them on System V targets. What depends on an open or
 * variable part stays -1. */
#include <suif/c_classes.h>

#include "target.h"
#include "wrappers.h"

#include <sty/map.h>
#include <suif/shapes.h>

enum { BYTE = 8, LARGEST_ATOMIC = 128 };

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* A limit of 0 is none. */
static int64_t limited(int64_t value, int64_t limit)
{
    return limit && limit < value ? limit : value;
}

/* -1 on overflow. */
static int64_t round_up(int64_t value, int64_t multiple)
{
    if (value < 0 || multiple <= 1 || value % multiple == 0)
        return value;
    int64_t result;
    return __builtin_add_overflow(value, multiple - value % multiple, &result) ? -1 : result;
}

/* -1 on overflow, or if either is open. */
static int64_t product(int64_t a, int64_t b)
{
    int64_t result;
    return a < 0 || b < 0 || __builtin_mul_overflow(a, b, &result) ? -1 : result;
}

/* What gives its layout to a bare type that was made before its parts had theirs. */
static const zot_object *layout_source(const zot_object *type)
{
    if (suif_is_enumerated_type(type))
        return suif_enumerated_type_underlying(type);
    return suif_is_pointer_type(type) ? NULL : suif_type_element(type);
}

static int64_t repetitions(const zot_object *type)
{
    switch (zot_id(type)) {
    case SUIF_ARRAY_TYPE: return suif_array_type_count(type);
    case SUIF_C_VECTOR_TYPE: return suif_c_vector_type_count(type);
    case SUIF_COMPLEX_TYPE: return 2;
    default: return 1;
    }
}

int64_t suif_type_size(const zot_object *type)
{
    for (int64_t count = 1; pyg_is_data_type(type = suif_bare_type(type));
         type = layout_source(type)) {
        int64_t size = pyg_data_type_bit_size(type);
        if (size >= 0 && (suif_is_integer_type(type) || suif_is_boolean_type(type)))
            size = round_up(size, pyg_data_type_bit_alignment(type));
        if (size >= 0)
            return product(count, size);
        count = product(count, repetitions(type));
    }
    return -1;
}

static bool is_machine_width(int64_t bits)
{
    return bits >= BYTE && bits <= LARGEST_ATOMIC && (bits & (bits - 1)) == 0;
}

int64_t suif_type_alignment(const zot_object *type)
{
    int64_t least = 0;
    while (type) {
        int64_t alignment = -1;
        if (suif_is_named_type(type) && suif_named_type_bit_alignment(type))
            alignment = suif_named_type_bit_alignment(type);
        else if (pyg_is_data_type(type))
            alignment = pyg_data_type_bit_alignment(type);
        else if (pyg_is_qualified_type(type) && pyg_qualified_type_is_atomic(type) &&
                 !suif_is_array_type(suif_bare_type(type)) &&
                 is_machine_width(suif_type_size(type)))
            least = suif_type_size(type);
        if (alignment >= 0)
            return larger(alignment, least);
        type = pyg_is_data_type(type) ? layout_source(type) : suif_wrapped_type(type);
    }
    return -1;
}

static bool is_packed(const zot_object *group, const zot_object *field)
{
    return suif_field_is_packed(field) || suif_group_type_is_packed(group);
}

static bool holds_request(const zot_object *type, sty_map *seen);

/* A request for less than the type's alignment is void, unless the field is packed or has bits. */
static bool is_user_aligned_field(const zot_object *group, const zot_object *field, sty_map *seen)
{
    const zot_object *type = pyg_symbol_type(field);
    int64_t wanted = pyg_variable_min_alignment(field), width = suif_field_bit_width(field);
    if (wanted && (wanted >= suif_type_alignment(type) || width > 0 ||
                   (width < 0 && is_packed(group, field))))
        return true;
    bool is_union_padding = width > 0 && !*pyg_sto_name(field) && suif_group_type_is_union(group);
    return !is_union_padding && holds_request(type, seen);
}

/* A group may be reached by very many paths, so each is searched once. */
static bool holds_request(const zot_object *type, sty_map *seen)
{
    for (; suif_wrapped_type(type) || suif_is_array_type(type);
         type = suif_is_array_type(type) ? suif_array_type_element(type) : suif_wrapped_type(type))
        if (suif_is_named_type(type) && suif_named_type_bit_alignment(type))
            return true;
    bool is_new = false;
    if (suif_is_group_type(type))
        sty_map_enter(seen, type, &is_new);
    if (!is_new)
        return false;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type)))
        if (is_user_aligned_field(type, field, seen))
            return true;
    return suif_group_type_min_alignment(type) != 0;
}

/* Whether the program chose the alignment, which the target's limits then leave alone. */
static bool is_user_aligned(const zot_object *type)
{
    sty_map seen = {0};
    bool is_chosen = holds_request(type, &seen);
    sty_map_release(&seen);
    return is_chosen;
}

static const zot_object *scalar_within(const zot_object *type)
{
    while (suif_is_array_type(type = suif_bare_type(type)) || suif_is_complex_type(type))
        type = suif_type_element(type);
    return type;
}

/* Whether GCC holds the type, or its elements, as integers or doubles, as it does a small group. */
static bool is_integer_or_double(const zot_object *type)
{
    type = scalar_within(type);
    if (suif_is_float_type(type))
        return suif_float_type_format(type) == SUIF_FLOAT_TYPE_FORMAT_BINARY64;
    if (!suif_is_group_type(type))
        return suif_is_integer_type(type);
    bool is_held_so = suif_type_size(type) == 64;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type))) {
        int64_t size = suif_field_bit_width(field) < 0 ? suif_type_size(pyg_symbol_type(field)) : 0;
        if (size != 0 && !is_machine_width(size))
            return false;
        if (size == suif_type_size(type) && !suif_group_type_is_union(type))
            is_held_so = is_integer_or_double(pyg_symbol_type(field));
    }
    return is_held_so;
}

/* Some targets align integers and doubles less in a group than elsewhere. */
static int64_t member_alignment(const zot_object *target, const zot_object *type)
{
    int64_t alignment = suif_type_alignment(type);
    int64_t limit = target ? suif_target_max_field_alignment(target) : 0;
    if (!limit || alignment <= limit || (suif_qualifiers(type) & SUIF_ATOMIC))
        return alignment;
    return is_integer_or_double(type) && !is_user_aligned(type) ? limit : alignment;
}

/* The type may be in a table that is not attached yet, but the scalars that it is made of are. */
static const zot_object *target_behind(const zot_object *type)
{
    while (type && !pyg_is_file_set(zot_root(type))) {
        if (suif_is_group_type(type)) {
            const zot_object *first = pyg_table_symbols(suif_group_type_members(type));
            type = first ? pyg_symbol_type(first) : NULL;
        } else {
            type = suif_wrapped_type(type) ? suif_wrapped_type(type) : layout_source(type);
        }
    }
    return type ? suif_target_of(zot_root(type)) : NULL;
}

int64_t suif_type_least_alignment(const zot_object *type)
{
    const zot_object *target = target_behind(type);
    int64_t alignment = member_alignment(target, type);
    if (target && alignment > suif_target_max_alignment(target) && !is_user_aligned(type))
        return suif_target_max_alignment(target);
    return alignment;
}

/* A group while its fields are placed. */
typedef struct placement {
    const zot_object *target, *group;
    int64_t end; /* of the fields so far; -1 once that is not constant */
    int64_t alignment;
    bool is_too_large;
    /* In Microsoft's layout, the unit that bit-fields are filling. Its size is 0 if there is none.
     */
    bool is_microsoft;
    int64_t unit_size, unit_left;
} placement;

static int64_t plain_field_alignment(const zot_object *target, const zot_object *group,
                                     const zot_object *field)
{
    int64_t alignment = larger(pyg_variable_min_alignment(field), BYTE);
    if (!is_packed(group, field)) {
        int64_t natural = member_alignment(target, pyg_symbol_type(field));
        alignment = natural < 0 ? -1 : larger(alignment, natural);
    }
    return limited(alignment, suif_group_type_max_field_alignment(group));
}

int64_t suif_variable_alignment(const zot_object *variable)
{
    const zot_object *type = pyg_symbol_type(variable);
    const zot_object *group = zot_owner(variable) ? zot_owner(zot_owner(variable)) : NULL;
    if (suif_is_field(variable) && suif_is_group_type(group))
        return plain_field_alignment(target_behind(type), group, variable);
    return pyg_variable_min_alignment(variable) ? pyg_variable_min_alignment(variable)
                                                : suif_type_alignment(type);
}

/* Where a bit-field starts, if the fields before it end at `offset`. */
static int64_t place_bit_field(placement *state, const zot_object *field, int64_t offset)
{
    const zot_object *type = pyg_symbol_type(field);
    int64_t width = suif_field_bit_width(field), unit = member_alignment(state->target, type);
    int64_t pack = suif_group_type_max_field_alignment(state->group);
    int64_t own = pyg_variable_min_alignment(field);
    bool packed = is_packed(state->group, field);
    bool aligns_group = *pyg_sto_name(field) || suif_target_unnamed_bit_fields_align(state->target);
    if (width == 0) {
        if (aligns_group)
            state->alignment = larger(state->alignment, larger(own, unit));
        return round_up(offset, larger(own, unit));
    }
    /* One that happens to be an aligned machine integer is placed as that. */
    bool is_whole = !packed && is_machine_width(width) && offset % width == 0;
    if (is_whole)
        own = larger(own,
                     own ? width : limited(width, suif_target_max_field_alignment(state->target)));
    own = limited(own, pack);
    if (aligns_group)
        state->alignment =
            larger(larger(state->alignment, own), limited(unit, pack ? pack : packed * BYTE));
    offset = round_up(offset, own);
    bool straddles = (offset % unit + width + unit - 1) / unit > suif_type_size(type) / unit;
    return straddles && !is_whole && !packed && !pack ? round_up(offset, unit) : offset;
}

static int64_t field_size(const zot_object *field)
{
    const zot_object *type = suif_bare_type(pyg_symbol_type(field));
    if (suif_field_bit_width(field) >= 0)
        return suif_field_bit_width(field);
    if (suif_is_array_type(type) && suif_array_type_shape(type) == SUIF_ARRAY_TYPE_SHAPE_UNKNOWN)
        return 0;
    return suif_type_size(type);
}

/* Under `ms_struct`, bit-fields share a unit only while their types have one size, and a unit is
 * always used up. `end` is that of the unit. */
static int64_t place_as_microsoft(placement *state, const zot_object *field, int64_t start)
{
    const zot_object *type = pyg_symbol_type(field);
    int64_t width = suif_field_bit_width(field), size = suif_type_size(type);
    int64_t pack = suif_group_type_max_field_alignment(state->group);
    bool packed = is_packed(state->group, field), is_union = suif_group_type_is_union(state->group);
    int64_t own = limited(larger(pyg_variable_min_alignment(field), BYTE), pack);
    int64_t natural = limited(larger(suif_type_alignment(type), own), pack);
    int64_t earlier = is_union ? 0 : state->unit_size;
    if (width < 0 || (width > 0 ? !packed : earlier > 0))
        state->alignment = larger(state->alignment, width < 0 && packed ? own : natural);
    if (width > 0 && earlier == size && width <= state->unit_left) {
        state->unit_left -= width;
        return start - state->unit_left - width;
    }
    state->unit_size = width > 0 ? size : 0;
    state->unit_left = size - width;
    bool starts_run = width < 0 || (earlier ? earlier != size : width > 0);
    return round_up(start, starts_run && !packed ? natural : own);
}

static void place_field(placement *state, zot_object *field)
{
    int64_t start = suif_group_type_is_union(state->group) ? 0 : state->end, offset;
    if (state->is_microsoft) {
        offset = place_as_microsoft(state, field, start);
    } else if (suif_field_bit_width(field) >= 0) {
        offset = place_bit_field(state, field, start);
    } else {
        int64_t alignment = plain_field_alignment(state->target, state->group, field);
        state->alignment = larger(state->alignment, alignment);
        offset = round_up(start, alignment);
    }
    suif_field_set_bit_offset(field, offset);
    int64_t size = field_size(field), end = -1;
    if (state->unit_size && !suif_group_type_is_union(state->group))
        size += state->unit_left;
    if (start >= 0 && size >= 0)
        state->is_too_large |= offset < 0 || __builtin_add_overflow(offset, size, &end);
    state->end = end < 0 || state->end < 0 ? -1 : larger(state->end, end);
}

static bool fits_target(const zot_object *target, int64_t size)
{
    unsigned bits = suif_target_pointer_size(target);
    return size >= 0 && (bits == 0 || bits >= 64 || size / BYTE < (int64_t)1 << (bits - 1));
}

static bool lay_out_group(const zot_object *target, zot_object *group)
{
    zot_object *first = pyg_table_symbols(suif_group_type_members(group));
    if (!suif_group_type_is_complete(group))
        return true;
    ZOT_EACH_IN_LIST (field, first)
        if (suif_type_alignment(pyg_symbol_type(field)) <= 0)
            return true;
    placement state = {.target = target,
                       .group = group,
                       .alignment = larger(BYTE, suif_group_type_min_alignment(group)),
                       .is_microsoft = suif_has_attribute(group, "ms_struct")};
    ZOT_EACH_IN_LIST (field, first)
        place_field(&state, field);
    int64_t size = round_up(state.end, state.alignment);
    bool fits = !state.is_too_large && (state.end < 0 || fits_target(target, size));
    pyg_data_type_set_bit_alignment(group, state.alignment);
    pyg_data_type_set_bit_size(group, fits ? size : -1);
    return fits;
}

static int64_t float_size(const zot_object *target, const zot_object *type)
{
    switch (suif_float_type_format(type)) {
    case SUIF_FLOAT_TYPE_FORMAT_BINARY16:
    case SUIF_FLOAT_TYPE_FORMAT_BFLOAT16: return 16;
    case SUIF_FLOAT_TYPE_FORMAT_BINARY32:
    case SUIF_FLOAT_TYPE_FORMAT_DECIMAL32: return 32;
    case SUIF_FLOAT_TYPE_FORMAT_BINARY64:
    case SUIF_FLOAT_TYPE_FORMAT_DECIMAL64: return 64;
    case SUIF_FLOAT_TYPE_FORMAT_X87: return suif_target_is(target, "i386") ? 96 : 128;
    default: return 128;
    }
}

static int64_t open_size(const zot_object *target, const zot_object *type)
{
    switch (zot_id(type)) {
    case SUIF_BOOLEAN_TYPE: return suif_target_byte_size(target);
    case SUIF_POINTER_TYPE: return suif_target_pointer_size(target);
    case SUIF_FLOAT_TYPE: return float_size(target, type);
    default: return suif_type_size(type);
    }
}

/* GCC builds an array from the unqualified element, so `_Atomic` does not align it further. */
static int64_t array_alignment(const zot_object *array)
{
    const zot_object *element = suif_array_type_element(array);
    return suif_type_alignment(pyg_is_qualified_type(element) ? pyg_qualified_type_base(element)
                                                              : element);
}

static int64_t open_alignment(const zot_object *target, const zot_object *type)
{
    int64_t size = pyg_data_type_bit_size(type), most = suif_target_max_alignment(target);
    int64_t power = BYTE;
    switch (zot_id(type)) {
    case SUIF_POINTER_TYPE: return suif_target_pointer_alignment(target);
    case SUIF_ARRAY_TYPE: return array_alignment(type);
    case SUIF_FLOAT_TYPE: return limited(size & -size, most);
    case SUIF_BOOLEAN_TYPE:
    case SUIF_INTEGER_TYPE:
        while (power < size && power < limited(LARGEST_ATOMIC, most))
            power *= 2;
        return size < 0 ? -1 : power;
    case SUIF_C_VECTOR_TYPE:
        if (suif_target_is(target, "x86_64") || suif_target_is(target, "i386"))
            most = 0;
        return size <= 0 ? -1 : limited(size & -size, most);
    default: return suif_type_alignment(type);
    }
}

bool suif_lay_out(const zot_object *file_set, zot_object *type)
{
    const zot_object *target = suif_target_of(file_set);
    if (!target || !pyg_is_data_type(type))
        return true;
    if (suif_is_group_type(type))
        return lay_out_group(target, type);
    bool fits = true;
    if (pyg_data_type_bit_size(type) < 0) {
        int64_t size = open_size(target, type);
        fits = fits_target(target, size) || repetitions(type) < 0 ||
               suif_type_size(layout_source(type)) < 0;
        if (fits && size >= 0)
            pyg_data_type_set_bit_size(type, size);
    }
    if (pyg_data_type_bit_alignment(type) < 0)
        pyg_data_type_set_bit_alignment(type, open_alignment(target, type));
    return fits;
}
