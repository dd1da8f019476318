/* The moves that constraints are made of. None is added for a value that carries no address. */
#include "builder.h"

#include <suif/types.h>

pt_node pt_new_node(pt_builder *b)
{
    return b->procedure->node_count++;
}

static void add(pt_builder *b, pt_constraint_kind kind, pt_node to, pt_node from, pt_shift shift)
{
    if (from != PT_NOTHING)
        STY_PUSH(&b->procedure->constraints, (pt_constraint){kind, to, from, 0, shift});
}

static pt_node derive(pt_builder *b, pt_constraint_kind kind, pt_node from, pt_shift shift)
{
    pt_node to = from == PT_NOTHING ? PT_NOTHING : pt_new_node(b);
    add(b, kind, to, from, shift);
    return to;
}

void pt_copy(pt_builder *b, pt_node to, pt_node from)
{
    add(b, PT_COPY, to, from, (pt_shift){0});
}

pt_node pt_join(pt_builder *b, pt_node first, pt_node second)
{
    if (first == PT_NOTHING || first == second)
        return second;
    if (second == PT_NOTHING)
        return first;
    pt_node both = pt_new_node(b);
    pt_copy(b, both, first);
    pt_copy(b, both, second);
    return both;
}

pt_node pt_shifted(pt_builder *b, pt_node address, pt_shift shift)
{
    bool moves = shift.offset != 0 || shift.stride != 0 || shift.slack != 0;
    return moves ? derive(b, PT_SHIFT, address, shift) : address;
}

pt_node pt_mix(pt_builder *b, pt_node first, pt_node second)
{
    if (first == PT_NOTHING)
        return pt_shifted(b, second, PT_ANYWHERE);
    pt_node mixed = pt_shifted(b, first, PT_ANYWHERE);
    add(b, PT_SHIFT, mixed, second, PT_ANYWHERE);
    return mixed;
}

/* 0 if it is not known. */
static int64_t bytes_in(const zot_object *type)
{
    int64_t bits = type ? suif_type_size(type) : -1;
    return bits > 0 && bits / 8 < PT_ENDLESS ? (bits + 7) / 8 : 0;
}

pt_node pt_moved(pt_builder *b, pt_node pointer, const zot_object *type)
{
    int64_t stride = bytes_in(suif_type_element(type));
    return pt_shifted(b, pointer, stride ? (pt_shift){.stride = stride} : PT_ANYWHERE);
}

pt_node pt_field_address(pt_builder *b, pt_node group, const zot_object *field)
{
    int64_t offset = suif_field_bit_offset(field);
    if (offset >= 0 && offset / 8 < PT_ENDLESS && suif_field_bit_width(field) < 0)
        return pt_shifted(b, group, (pt_shift){.offset = offset / 8});
    /* A bit-field is written together with its neighbours. */
    int64_t size = bytes_in(zot_owner(zot_owner(field)));
    return pt_shifted(b, group, size ? (pt_shift){.slack = size - 1} : PT_ANYWHERE);
}

pt_node pt_element_address(pt_builder *b, pt_node array, const zot_object *type,
                           const zot_object *field)
{
    int64_t size = bytes_in(type), element = bytes_in(suif_type_element(type));
    if (!field || !size || !element)
        return pt_moved(b, array, type);
    /* Programs allocate more than a last member's declared size. */
    bool may_be_last = !zot_next(field) || suif_group_type_is_union(zot_owner(zot_owner(field)));
    return pt_shifted(b, array, (pt_shift){.slack = may_be_last ? PT_ENDLESS : size - element});
}

static pt_node add_address(pt_builder *b, pt_constraint_kind kind, size_t object)
{
    pt_node node = pt_new_node(b);
    STY_PUSH(&b->procedure->constraints,
             (pt_constraint){.kind = kind, .to = node, .number = (uint32_t)object});
    return node;
}

pt_node pt_address_of_object(pt_builder *b, uint32_t object)
{
    return add_address(b, PT_STATIC_ADDRESS, object);
}

pt_node pt_address_of_new(pt_builder *b, pt_object_kind kind, const zot_object *source)
{
    STY_PUSH(&b->procedure->objects, (pt_object){.kind = kind, .source = source});
    return add_address(b, PT_OWN_ADDRESS, b->procedure->objects.count - 1);
}

static bool is_own(const pt_builder *b, const zot_object *symbol)
{
    bool is_automatic =
        pyg_is_register(symbol) || (pyg_is_variable(symbol) && !pyg_variable_definition(symbol));
    bool is_shared = b->shares_locals && (!b->shared || sty_map_find(b->shared, symbol));
    return is_automatic && b->flow && !is_shared &&
           zot_enclosing(symbol, &pyg_procedure_class) == b->procedure->definition;
}

pt_node pt_address_of_symbol(pt_builder *b, const zot_object *symbol)
{
    if (pyg_is_label(symbol))
        return PT_NOTHING;
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&b->addresses, symbol, &is_new);
    if (!is_new)
        return (pt_node)entry->number;
    pt_node address = PT_NOTHING;
    for (const pt_dialect *const *each = pt_dialects; *each; each++)
        if ((*each)->find_address && (*each)->find_address(b, symbol, &address)) {
            entry->number = address;
            return address;
        }
    if (is_own(b, symbol)) {
        entry->number = pt_address_of_new(b, PT_AUTOMATIC, symbol);
        pt_note_access(b, symbol, (pt_place){.address = (pt_node)entry->number});
    } else {
        uint32_t object = pt_static_object(b->program, symbol);
        entry->number = pt_address_of_object(b, object);
        if (pyg_is_variable(symbol))
            pt_add_effect(b, symbol, PT_NAMES, object);
    }
    return (pt_node)entry->number;
}

void pt_escape(pt_builder *b, pt_node value)
{
    add(b, PT_ESCAPE, PT_NOTHING, value, (pt_shift){0});
}

pt_node pt_load(pt_builder *b, pt_node address, int64_t size)
{
    return derive(b, PT_LOAD, address, pt_extent(size));
}

void pt_store(pt_builder *b, pt_node address, int64_t size, pt_node value)
{
    if (address != PT_NOTHING)
        add(b, PT_STORE, address, value, pt_extent(size));
}

void pt_copy_between(pt_builder *b, pt_node to, pt_node from, const zot_object *type)
{
    enum { MAX_WORDS = 16 };
    int64_t size = bytes_in(type),
            word = bytes_in(suif_c_type(b->program->file_set, SUIF_TYPE_SIZE));
    if (size == 0 || size > MAX_WORDS * word)
        word = size = size ? size : PT_ENDLESS;
    for (int64_t at = 0; at < size; at += word) {
        int64_t width = size - at < word ? size - at : word;
        pt_node value = pt_load(b, pt_shifted(b, from, (pt_shift){.offset = at}), width);
        pt_store(b, pt_shifted(b, to, (pt_shift){.offset = at}), width, value);
    }
}

void pt_add_effect(pt_builder *b, const zot_object *where, pt_effect_kind kind, uint32_t number)
{
    STY_PUSH(&b->procedure->effects, (pt_effect){kind, number, -1, where});
}
