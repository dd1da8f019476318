/* Variables, their parts, and the objects that static pointers point into. */
#include "engine.h"

#include <suif/c_types.h>

const char *sp_text(sp_engine *e, const char *format, ...)
{
    sty_ion text = {0};
    va_list arguments;
    va_start(arguments, format);
    sty_vprint(&text, format, arguments);
    va_end(arguments);
    const char *interned = sty_intern(zot_lexicon(e->context), sty_ion_text(&text));
    sty_ion_release(&text);
    return interned;
}

unsigned sp_line(const zot_object *where)
{
    return where ? zot_position(where).line : 0;
}

void sp_generalize(sp_engine *e, sp_part *part, const char *reason)
{
    if (part->is_dynamic)
        return;
    part->is_dynamic = e->attempt.is_spoilt = true;
    part->reason = reason;
}

static bool has_separate_fields(const zot_object *type)
{
    const zot_object *group = suif_bare_type(type);
    if (!suif_is_group_type(group) || suif_group_type_is_union(group) || sp_is_observed(type) ||
        suif_c_storage_order(group))
        return false;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group)))
        if (suif_field_bit_width(field) >= 0 || suif_field_bit_offset(field) < 0)
            return false;
    return true;
}

/* Whether cells can stand for storage of the type. */
static bool is_plain(const zot_object *type)
{
    const zot_object *bare = suif_bare_type(type);
    if (sp_is_observed(type) ||
        (pyg_sto_origin(bare) == PYG_STO_ORIGIN_BUILTIN && suif_is_group_type(bare)))
        return false;
    if (suif_is_array_type(bare))
        return is_plain(suif_array_type_element(bare));
    if (!suif_is_group_type(bare))
        return suif_type_is_scalar(bare);
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(bare)))
        if (!is_plain(pyg_symbol_type(field)))
            return false;
    return !suif_c_storage_order(bare);
}

static void add_parts(sp_engine *e, sp_part part)
{
    if (!has_separate_fields(part.type)) {
        part.size = suif_type_size(part.type);
        part.is_dynamic = part.size <= 0 || !is_plain(part.type);
        if (part.is_dynamic)
            part.reason = sp_is_observed(part.type) ? "it is volatile or atomic"
                                                    : "values of its type are not followed";
        STY_PUSH(&part.variable->parts, part);
        return;
    }
    const zot_object *members = suif_group_type_members(suif_bare_type(part.type));
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(members)) {
        const char *name = pyg_sto_name(field);
        add_parts(e, (sp_part){.variable = part.variable,
                               .field = field,
                               .type = pyg_symbol_type(field),
                               .name = *name ? sp_text(e, "%s.%s", part.name, name) : part.name,
                               .offset = part.offset + suif_field_bit_offset(field)});
    }
}

sp_variable *sp_add_variable(sp_engine *e, sp_function *function, zot_object *symbol)
{
    sp_variable *variable = sty_pool_alloc(&e->pool, sizeof *variable);
    *variable =
        (sp_variable){.symbol = symbol, .function = function, .number = function->variables.count};
    STY_PUSH(&function->variables, variable);
    sty_map_put(&e->variable_of, symbol, variable);
    add_parts(e, (sp_part){.variable = variable,
                           .type = pyg_symbol_type(symbol),
                           .name = pyg_sto_name(symbol)});
    int64_t end = suif_type_size(pyg_symbol_type(symbol));
    for (size_t i = variable->parts.count; i-- > 0; end = variable->parts.items[i].offset) {
        sp_part *part = &variable->parts.items[i];
        part->size = part->size > 0 ? part->size : 0;
        part->padding = end - part->offset - part->size;
        part->size += part->padding;
    }
    return variable;
}

static sp_object *new_object(sp_engine *e, zot_object *symbol, sp_variable *variable)
{
    sp_object *object = sty_pool_alloc(&e->pool, sizeof *object);
    *object = (sp_object){.symbol = symbol, .variable = variable, .slot = e->slot_count};
    e->slot_count += 1 + (variable ? variable->parts.count : 0);
    return object;
}

sp_object *sp_static_object(sp_engine *e, zot_object *symbol)
{
    if (!sty_map_get(&e->object_of, symbol))
        sty_map_put(&e->object_of, symbol, new_object(e, symbol, NULL));
    return sty_map_get(&e->object_of, symbol);
}

/* Calls that follow one another share their objects. */
sp_object *sp_object_in(sp_engine *e, const sp_frame *frame, zot_object *symbol)
{
    sp_variable *variable = sty_map_get(&e->variable_of, symbol);
    if (!variable)
        return sp_static_object(e, symbol);
    while (variable->objects.count <= frame->recursion)
        STY_PUSH(&variable->objects, new_object(e, symbol, variable));
    return variable->objects.items[frame->recursion];
}

sp_place sp_whole(sp_object *object)
{
    zot_object *type = pyg_symbol_type(object->symbol);
    return (sp_place){.object = object, .size = suif_type_size(type), .type = type};
}
