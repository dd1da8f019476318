/* Variables, and the storage that addresses lead to: `s.f`, `p->f`, `a[i]` and `*p`. */
#include "buildit.h"

void bi_write_variable(bi_writer *w, const zot_object *symbol)
{
    if (bi_string_of(symbol)) {
        bi_write_string(w, symbol);
        return;
    }
    if (!pyg_symbol_type(symbol) || !*pyg_sto_name(symbol)) {
        bi_refuse(w, symbol, NULL);
        return;
    }
    bool is_new = false;
    if (pyg_is_global_table(zot_owner(symbol)))
        sty_map_enter(&w->declared, symbol, &is_new);
    if (is_new) {
        const char *type = bi_spell(w, pyg_symbol_type(symbol));
        sty_print(&w->globals, "dyn_var<%s> %s = with_name(\"%s\");\n", type, bi_name(w, symbol),
                  pyg_sto_name(symbol));
    }
    sty_put(w->out, bi_name(w, symbol));
}

static bool is_va_list(const zot_object *type)
{
    const zot_object *list = suif_c_type(zot_root(type), SUIF_TYPE_VA_LIST);
    return suif_is_array_type(suif_bare_type(list)) && suif_bare_type(type) == suif_bare_type(list);
}

static bool decays(const zot_object *array, const zot_object *element)
{
    return suif_is_array_type(suif_bare_type(array)) && !is_va_list(array) &&
           !suif_type_is_variably_modified(array) &&
           suif_same_type(suif_type_element(array), element);
}

bool bi_is_decay(const zot_object *e)
{
    if (zot_id(e) != SUIF_CONVERT || !suif_is_pointer_type(bi_type(e)) ||
        !suif_is_pointer_type(bi_type(suif_unary_operand(e))))
        return false;
    return decays(suif_type_element(bi_type(suif_unary_operand(e))), suif_type_element(bi_type(e)));
}

/* The type of what an address names by its form, or NULL if it is just a pointer. */
static const zot_object *named_type(const zot_object *address)
{
    switch (zot_id(address)) {
    case SUIF_LOAD_ADDRESS: return pyg_symbol_type(suif_load_address_symbol(address));
    case SUIF_FIELD_ACCESS: return pyg_symbol_type(suif_field_access_field(address));
    case SUIF_ARRAY_REFERENCE:
        return suif_type_element(suif_type_element(bi_type(suif_array_reference_address(address))));
    default: return NULL;
    }
}

/* In the IR, any two pointer types pass for each other. */
static bool leads_to(const zot_object *address, const zot_object *type)
{
    const zot_object *own = named_type(address);
    own = own ? own : suif_type_element(bi_type(address));
    if (zot_id(address) == SUIF_FIELD_ACCESS &&
        suif_field_bit_width(suif_field_access_field(address)) >= 0)
        return true;
    return own &&
           (suif_c_compatible_unqualified(own, type) ||
            (suif_is_pointer_type(suif_bare_type(own)) &&
             suif_is_pointer_type(suif_bare_type(type)) && suif_type_is_variably_modified(own)));
}

static void write_pointer(bi_writer *w, const zot_object *address, const zot_object *type,
                          bi_level least)
{
    if (suif_c_compatible_unqualified(suif_type_element(bi_type(address)), type)) {
        bi_write_dynamic(w, address, least);
        return;
    }
    bi_open_cast(w, suif_pointer_to(w->file_set, (zot_object *)type));
    bi_write_dynamic(w, address, BI_ANY);
    sty_put_char(w->out, ')');
}

static bool is_subscript(bi_writer *w, const zot_object *address)
{
    return zot_id(address) == SUIF_ADD && bi_time_of(w, address) == BI_DYNAMIC &&
           suif_is_pointer_type(bi_type(suif_binary_left(address)));
}

static void write_member(bi_writer *w, const zot_object *access)
{
    const zot_object *field = suif_field_access_field(access), *step = access;
    if (bi_is_unnamed_member(field))
        bi_refuse(w, access, "an unnamed member as a whole");
    while (zot_id(suif_field_access_address(step)) == SUIF_FIELD_ACCESS &&
           bi_is_unnamed_member(suif_field_access_field(suif_field_access_address(step))))
        step = suif_field_access_address(step);
    const zot_object *base = suif_field_access_address(step);
    const zot_object *group = zot_owner(zot_owner(suif_field_access_field(step)));
    bool is_direct = (named_type(base) || is_subscript(w, base)) && leads_to(base, group);
    if (is_direct)
        bi_write_place(w, base, group, BI_POSTFIX);
    else
        write_pointer(w, base, group, BI_POSTFIX);
    bi_spell(w, group);
    bi_spell(w, pyg_symbol_type(field));
    sty_map_enter(&w->used_fields, field, NULL);
    sty_print(w->out, "%s%s", is_direct ? "." : "->", bi_name(w, field));
}

static void write_index(bi_writer *w, const zot_object *index)
{
    sty_put_char(w->out, '[');
    bi_write_operand(w, index, BI_ANY);
    sty_put_char(w->out, ']');
}

void bi_write_place(bi_writer *w, const zot_object *address, const zot_object *type, bi_level least)
{
    bool fits = leads_to(address, type);
    if (fits && zot_id(address) == SUIF_LOAD_ADDRESS) {
        bi_write_variable(w, suif_load_address_symbol(address));
    } else if (fits && zot_id(address) == SUIF_FIELD_ACCESS) {
        write_member(w, address);
    } else if (fits && zot_id(address) == SUIF_ARRAY_REFERENCE) {
        const zot_object *array = suif_array_reference_address(address);
        bi_write_place(w, array, suif_type_element(bi_type(array)), BI_POSTFIX);
        write_index(w, suif_array_reference_index(address));
    } else if (fits && is_subscript(w, address)) {
        write_pointer(w, suif_binary_left(address), type, BI_POSTFIX);
        write_index(w, suif_binary_right(address));
    } else {
        bi_open(w, least > BI_UNARY);
        sty_put_char(w->out, '*');
        write_pointer(w, address, type, BI_UNARY);
        bi_close(w, least > BI_UNARY);
    }
}

void bi_write_address(bi_writer *w, const zot_object *e, bi_level least)
{
    const zot_object *type = named_type(e);
    if (!type) {
        bi_refuse(w, e, suif_is_array_reference(e) ? "a vector" : NULL);
        return;
    }
    if (suif_is_array_reference(e) &&
        is_va_list(suif_type_element(bi_type(suif_array_reference_address(e))))) {
        bi_open_cast(w, pyg_instruction_type(e));
        bi_write_dynamic(w, suif_array_reference_address(e), BI_ANY);
        sty_put_char(w->out, ')');
        return;
    }
    if (decays(type, suif_type_element(bi_type(e)))) {
        bi_write_place(w, e, type, least);
        return;
    }
    bool needs_cast = !leads_to(e, suif_type_element(bi_type(e)));
    if (needs_cast)
        bi_open_cast(w, pyg_instruction_type(e));
    else
        bi_open(w, least > BI_UNARY);
    sty_put_char(w->out, '&');
    bi_write_place(w, e, type, BI_UNARY);
    bi_close(w, needs_cast || least > BI_UNARY);
}
