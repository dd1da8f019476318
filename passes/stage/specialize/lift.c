/* Residual code for static values and places. */
#include "engine.h"

#include <math.h>
#include <suif/c_types.h>
#include <suif/value.h>

zot_object *sp_residual_symbol(sp_engine *e, sp_object *object)
{
    if (!object->variable)
        return object->symbol;
    zot_object *symbol = sty_map_get(&e->attempt.locals, object);
    if (symbol)
        return symbol;
    zot_object *type = suif_unrestricted(e->file_set, pyg_symbol_type(object->symbol));
    if (sp_is_block(object))
        type =
            suif_pointer_to(e->file_set, suif_is_array_type(type) ? suif_type_element(type) : type);
    symbol = suif_add_local(e->attempt.procedure, pyg_sto_name(object->symbol),
                            sp_is_observed(type) ? type : suif_unqualified(type));
    pyg_variable_set_min_alignment(symbol, pyg_variable_min_alignment(object->symbol));
    if (pyg_sto_line(object->symbol))
        pyg_set_position(symbol, zot_position(object->symbol));
    sty_map_put(&e->attempt.locals, object, symbol);
    return symbol;
}

static bool matches(const zot_object *type, const zot_object *wanted)
{
    return suif_c_compatible_unqualified(type, wanted);
}

/* The way from an object to a member or element. With no address, it is only looked for. */
typedef struct route {
    sp_engine *e;
    zot_object *address;
    const zot_object *wanted;
} route;

static zot_object *pointer_into(const route *r, zot_object *member)
{
    unsigned outer = suif_qualifiers(suif_type_element(sp_type(r->address)));
    return suif_pointer_to(
        r->e->file_set, suif_qualify(r->e->file_set, member, outer & (SUIF_CONST | SUIF_VOLATILE)));
}

static zot_object *index_constant(const sp_engine *e, int64_t index)
{
    bool is_small = index > -INT16_MAX * 65536LL && index < INT16_MAX * 65536LL;
    return suif_make_integer(suif_c_type(e->file_set, is_small ? SUIF_TYPE_INT : SUIF_TYPE_PTRDIFF),
                             index);
}

/* An outermost array takes any index, as a pointer may have left it. */
static bool follow(route *r, const zot_object *type, int64_t offset, bool is_outermost)
{
    const zot_object *bare = suif_bare_type(type);
    if (offset == 0 && matches(type, r->wanted))
        return true;
    route trial = {.wanted = r->wanted};
    if (suif_is_array_type(bare)) {
        zot_object *element = suif_array_type_element(bare);
        int64_t size = suif_type_size(element);
        if (size <= 0 || suif_array_type_lower_bound(bare) ||
            (!is_outermost && offset >= suif_type_size(bare)))
            return false;
        int64_t index = offset / size - (offset % size < 0);
        if (r->address)
            r->address = suif_new_array_reference(r->e->context, pointer_into(r, element),
                                                  r->address, index_constant(r->e, index));
        return follow(r, element, offset - index * size, false);
    }
    ZOT_EACH_IN_LIST (
        field, suif_is_group_type(bare) ? pyg_table_symbols(suif_group_type_members(bare)) : NULL) {
        int64_t inner = offset - suif_field_bit_offset(field);
        if (inner < 0 || suif_field_bit_width(field) >= 0 ||
            !follow(&trial, pyg_symbol_type(field), inner, false))
            continue;
        if (r->address)
            r->address = suif_new_field_access(
                r->e->context, pointer_into(r, pyg_symbol_type(field)), r->address, field);
        return !r->address || follow(r, pyg_symbol_type(field), inner, false);
    }
    return false;
}

static bool leads_to(const zot_object *type, int64_t offset, const zot_object *wanted)
{
    route trial = {.wanted = wanted};
    return wanted && follow(&trial, type, offset, true);
}

bool sp_is_declared_so(sp_place place)
{
    return leads_to(pyg_symbol_type(place.object->symbol), place.offset, place.type);
}

/* Where a route starts. In a block that is an array, that is the element at the offset. */
static zot_object *base_of(sp_engine *e, sp_object *object, int64_t *offset)
{
    zot_object *symbol = sp_residual_symbol(e, object), *type = pyg_symbol_type(symbol);
    if (!sp_is_block(object))
        return suif_new_load_address(e->context, suif_pointer_to(e->file_set, type), symbol);
    int64_t size = suif_type_size(suif_type_element(type));
    int64_t index = suif_is_array_type(pyg_symbol_type(object->symbol)) ? *offset / size : 0;
    *offset -= index * size;
    return index ? suif_new_add(e->context, type, suif_make_read(symbol), index_constant(e, index))
                 : suif_make_read(symbol);
}

/* The result points to the wanted type if the object has one there. */
static zot_object *address_of(sp_engine *e, sp_place place, const zot_object *wanted)
{
    int64_t offset = place.offset;
    route r = {e, base_of(e, place.object, &offset), NULL};
    zot_object *type = suif_type_element(sp_type(r.address));
    if (place.bound) {
        r.wanted = place.bound->type;
        follow(&r, type, place.bound->offset, true);
        type = place.bound->type;
        offset -= place.bound->offset;
    }
    r.wanted = wanted;
    if (!leads_to(type, offset, wanted))
        r.wanted = suif_is_array_type(suif_bare_type(type)) ? suif_type_element(type) : NULL;
    if (leads_to(type, offset, r.wanted))
        follow(&r, type, offset, true);
    else if (offset) {
        zot_object *bytes = suif_pointer_to(e->file_set, suif_c_type(e->file_set, SUIF_TYPE_CHAR));
        r.address = suif_new_add(e->context, bytes, suif_make_convert(bytes, r.address),
                                 index_constant(e, offset / 8));
    }
    return r.address;
}

/* For one access, so nothing escapes. */
static zot_object *sp_lift_address(sp_engine *e, sp_place place)
{
    zot_object *field = place.bit_field, *type = place.type;
    if (field) {
        place.offset -= suif_field_bit_offset(field);
        type = zot_enclosing(field, &suif_group_type_class);
    }
    zot_object *address = address_of(e, place, type);
    if (!matches(suif_type_element(sp_type(address)), type))
        address = suif_make_convert(suif_pointer_to(e->file_set, type), address);
    return field ? suif_new_field_access(e->context, suif_pointer_to(e->file_set, place.type),
                                         address, field)
                 : address;
}

static bool is_whole(sp_place place)
{
    return place.offset == 0 && !place.bit_field && !sp_is_block(place.object) &&
           pyg_is_variable(place.object->symbol) &&
           matches(pyg_symbol_type(place.object->symbol), place.type);
}

zot_object *sp_lift_read(sp_engine *e, sp_place place)
{
    if (is_whole(place))
        return suif_make_read(sp_residual_symbol(e, place.object));
    return suif_new_load(e->context, suif_unqualified(place.type), sp_lift_address(e, place));
}

zot_object *sp_lift_write(sp_engine *e, sp_place place, zot_object *code)
{
    if (!is_whole(place))
        return suif_new_store(e->context, NULL, sp_lift_address(e, place), code);
    pyg_instruction_append_destinations(code, sp_residual_symbol(e, place.object));
    return code;
}

zot_object *sp_lift_fill(sp_engine *e, sp_place place, uint8_t byte)
{
    zot_object *file_set = e->file_set, *size_type = suif_c_type(file_set, SUIF_TYPE_SIZE);
    zot_object *pointer = suif_pointer_to(file_set, suif_c_type(file_set, SUIF_TYPE_VOID));
    zot_object *types[] = {pointer, suif_c_type(file_set, SUIF_TYPE_INT), size_type};
    zot_object *symbol =
        suif_add_declaration(file_set, "__builtin_memset",
                             suif_procedure_of(file_set, pointer, types, STY_COUNT(types), false));
    pyg_sto_set_origin(symbol, PYG_STO_ORIGIN_BUILTIN);
    zot_object *arguments[] = {address_of(e, place, NULL), suif_make_integer(types[1], byte),
                               suif_make_integer(size_type, place.size / 8)};
    return suif_make_call(file_set, symbol, arguments, STY_COUNT(arguments));
}

/* The first element of a variable is written as the variable. */
static zot_object *decayed(zot_object *address)
{
    zot_object *array =
        suif_is_array_reference(address) ? suif_array_reference_address(address) : NULL;
    if (!suif_is_load_address(array) ||
        suif_constant_value(suif_array_reference_index(address)).word)
        return address;
    pyg_instruction_set_type(zot_detach(array), sp_type(address));
    zot_discard(address);
    return array;
}

static zot_object *lift_pointer(sp_engine *e, sp_value value)
{
    sp_variable *variable = value.object->variable;
    for (size_t i = 0; variable && i < variable->parts.count; i++) {
        sp_part *part = &variable->parts.items[i];
        if ((!value.bound || value.bound == part) && sp_is_tracked(e, value.object, part))
            sp_generalize(
                e, part, sp_text(e, "its address reaches dynamic code at line %u", sp_line(e->at)));
    }
    sp_place place = {.object = value.object, .offset = 8 * value.offset, .bound = value.bound};
    const zot_object *target = suif_type_element(value.type);
    /* A pointer to all of a group must not turn into one to its first member. */
    bool is_all = !value.offset && !value.bound &&
                  suif_is_group_type(suif_bare_type(pyg_symbol_type(value.object->symbol)));
    zot_object *address = decayed(address_of(e, place, is_all ? NULL : target));
    if (suif_same_type(sp_type(address), value.type))
        return address;
    const zot_object *found = suif_type_element(sp_type(address));
    zot_object *cast = suif_new_convert(e->context, suif_unqualified(value.type), address);
    suif_convert_set_is_implicit(
        cast, (matches(found, target) || pyg_is_void_type(suif_bare_type(target))) &&
                  !(suif_qualifiers(found) & ~suif_qualifiers(target)));
    return cast;
}

/* The shortest text that reads back as the number in any format that holds it. */
static zot_object *lift_real(sp_engine *e, sp_value value)
{
    const char *text = NULL;
    suif_value back;
    for (int digits = 6; digits <= 17 && !text; digits++) {
        text = sp_text(e, "%.*g", digits, value.real);
        if (isfinite(value.real) && !strpbrk(text, ".e"))
            text = sp_text(e, "%s.0", text);
        if (!suif_value_of_text(value.type, text, &back) || back.real != value.real)
            text = NULL;
    }
    return suif_make_real(suif_unqualified(value.type), text ? text : sp_text(e, "%a", value.real));
}

zot_object *sp_lift(sp_engine *e, sp_value value)
{
    switch (value.kind) {
    case SP_DYNAMIC: return value.code;
    case SP_POINTER: return lift_pointer(e, value);
    case SP_REAL: return lift_real(e, value);
    case SP_AGGREGATE:
        sp_write_back(e, sp_place_at(value, value.type));
        return sp_lift_read(e, sp_place_at(value, value.type));
    default: break;
    }
    zot_object *type = suif_unqualified(value.type);
    bool is_pointer = suif_is_pointer_type(suif_bare_type(type));
    bool is_null = is_pointer && !value.integer.word;
    zot_object *constant = suif_new_constant(
        e->context,
        is_pointer ? suif_c_type(e->file_set, is_null ? SUIF_TYPE_INT : SUIF_TYPE_SIZE) : type);
    suif_constant_set_value(constant, value.integer);
    int64_t c = sty_int_to_i64(value.integer);
    if (value.is_character && !is_pointer && c >= ' ' && c <= '~')
        suif_constant_set_spelling(constant,
                                   sp_text(e, c == '\'' || c == '\\' ? "'\\%c'" : "'%c'", (int)c));
    return is_pointer ? suif_make_convert(type, constant) : constant;
}
