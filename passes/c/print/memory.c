/* Addresses and what they point to. Standard SUIF computes with addresses where C names storage, so
 * load(field_access(load_address s, f)) is printed as `s.f`, and not as `*&(&s)->f`. */
#include "declarations.h"
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

const char *cp_field_name(cp_printer *p, const zot_object *field)
{
    cp_entity *entity = cp_entity_of(p, field);
    if (!*entity->name)
        cp_rename(p, entity);
    return entity->name;
}

static const zot_object *pointee_type(const zot_object *address)
{
    return suif_type_element(pyg_instruction_type(address));
}

/* The type of the storage that the instruction takes the address of, or NULL if it does not. */
static const zot_object *addressed_type(cp_printer *p, const zot_object *e)
{
    switch (zot_id(e)) {
    case SUIF_LOAD_ADDRESS: {
        const zot_object *symbol = suif_load_address_symbol(e);
        const zot_object *view = p->plan->only_file ? cp_entity_of(p, symbol)->view : NULL;
        return view ? view : pyg_symbol_type(symbol);
    }
    case SUIF_FIELD_ACCESS: return pyg_symbol_type(suif_field_access_field(e));
    case SUIF_ARRAY_REFERENCE:
        return suif_type_element(pointee_type(suif_array_reference_address(e)));
    default: return NULL;
    }
}

/* Whether the address is `&` of something that C can name, with that thing's own type. */
static bool names_storage(cp_printer *p, const zot_object *e)
{
    if (suif_is_field_access(e) && suif_field_bit_width(suif_field_access_field(e)) >= 0)
        return true;
    const zot_object *type = suif_bare_type(addressed_type(p, e));
    const zot_object *pointee = type ? suif_bare_type(pointee_type(e)) : NULL;
    return pointee && (type == pointee || suif_c_compatible(type, pointee));
}

static bool is_plain_address(cp_printer *p, const zot_object *e)
{
    return names_storage(p, e) && pyg_instruction_destinations_count(e) == 0 && !cp_held(p, e) &&
           !cp_takes_steps(p, e);
}

static void print_storage(cp_printer *p, const zot_object *address);

/* The pointer at the start of a path. One that is stored through must not point to `const`. */
static void print_pointer(cp_printer *p, const zot_object *address, cp_context context)
{
    const zot_object *type = pointee_type(address);
    bool is_writing = p->is_writing;
    p->is_writing = false;
    if (is_writing && (suif_qualifiers(type) & SUIF_CONST))
        cp_print_cast(p, suif_pointer_to(p->file_set, (zot_object *)cp_writable_type(p, type)),
                      address, context);
    else
        cp_print_expression(p, address, context);
}

/* What comes before the name of a field, from the address of its group. */
static void print_access_path(cp_printer *p, const zot_object *address)
{
    cp_need_complete(p, pointee_type(address));
    if (!is_plain_address(p, address)) {
        print_pointer(p, address, CP_BELOW(CP_POSTFIX));
        cp_put(p, "->");
    } else if (suif_is_field_access(address) &&
               cp_is_anonymous_member(p, suif_field_access_field(address))) {
        print_access_path(p, suif_field_access_address(address));
    } else {
        print_storage(p, address);
        cp_char(p, '.');
    }
}

void cp_print_index(cp_printer *p, const zot_object *array, const zot_object *index)
{
    array = suif_bare_type(array);
    int64_t lower = suif_is_array_type(array) ? suif_array_type_lower_bound(array) : 0;
    const zot_object *bound =
        suif_is_array_type(array) ? suif_array_type_lower_expression(array) : NULL;
    sty_int value = sty_int_from_i64(p->lexicon, lower);
    const char *kept = bound ? cp_held(p, bound) : NULL;
    if (bound && !kept && !suif_evaluate_integer(bound, &value))
        cp_refuse(p, zot_owner(index), "the lower bound of its array is not known here");
    cp_char(p, '[');
    if (!bound && !lower) {
        cp_print_expression(p, cp_as_index(p, index), CP_ANYTHING);
    } else {
        const zot_object *distance = suif_c_type(p->file_set, SUIF_TYPE_PTRDIFF);
        if (suif_type_is_signed(pyg_instruction_type(index)) && !kept)
            cp_print_expression(p, index, CP_BELOW(CP_ADDITIVE));
        else
            cp_print_cast(p, distance, index, CP_ANYTHING);
        cp_put(p, " - ");
        if (kept)
            cp_put(p, kept);
        else
            cp_print_number(p, value, CP_BELOW(CP_MULTIPLICATIVE));
    }
    cp_char(p, ']');
}

static void print_storage(cp_printer *p, const zot_object *address)
{
    if (zot_id(address) == SUIF_LOAD_ADDRESS) {
        const zot_object *symbol = suif_load_address_symbol(address);
        if (p->is_writing && pyg_is_variable(symbol))
            cp_allow_writing(p, symbol);
        p->is_writing = false;
        cp_put(p, cp_use_storage(p, symbol, NULL));
    } else if (zot_id(address) == SUIF_FIELD_ACCESS) {
        if (p->is_writing)
            cp_allow_writing(p, suif_field_access_field(address));
        print_access_path(p, suif_field_access_address(address));
        cp_put(p, cp_field_name(p, suif_field_access_field(address)));
    } else {
        const zot_object *array = suif_array_reference_address(address);
        cp_need_complete(p, pointee_type(array));
        cp_print_pointee(p, array, CP_BELOW(CP_POSTFIX));
        cp_print_index(p, pointee_type(array), suif_array_reference_index(address));
    }
}

void cp_print_pointee(cp_printer *p, const zot_object *address, cp_context context)
{
    bool adds_volatile = is_plain_address(p, address) && zot_id(address) == SUIF_LOAD_ADDRESS &&
                         (suif_qualifiers(pointee_type(address)) &
                          ~suif_qualifiers(addressed_type(p, address)) & SUIF_VOLATILE);
    if (is_plain_address(p, address) && !adds_volatile) {
        print_storage(p, address);
        return;
    }
    cp_open(p, context, CP_UNARY);
    cp_char(p, '*');
    if (adds_volatile)
        cp_print_cast_prefix(p, pyg_instruction_type(address));
    print_pointer(p, address, CP_BELOW(CP_CAST));
    cp_close(p, context, CP_UNARY);
}

void cp_print_target(cp_printer *p, const zot_object *address)
{
    cp_allow_assigning(p, pointee_type(address));
    p->is_writing = true;
    cp_print_pointee(p, address, CP_BELOW(CP_NOT));
}

/* C lets the members of a union share their bytes only where the union is named. */
static void allow_for_unions(cp_printer *p, const zot_object *address)
{
    while (!p->plan->mixes_types &&
           (suif_is_field_access(address) || suif_is_array_reference(address))) {
        address = suif_is_field_access(address) ? suif_field_access_address(address)
                                                : suif_array_reference_address(address);
        const zot_object *whole = suif_bare_type(pointee_type(address));
        if (suif_is_group_type(whole) && suif_group_type_is_union(whole))
            p->must_retry = p->plan->mixes_types = true;
    }
}

/* Whether it is the address of a string's first character, as the literal alone gives. */
static bool decays(const cp_printer *p, const zot_object *e)
{
    return suif_is_load_address(e) && cp_literal_of(p, suif_load_address_symbol(e)) &&
           suif_bare_type(pointee_type(e)) == suif_c_type(p->file_set, SUIF_TYPE_CHAR);
}

void cp_print_address(cp_printer *p, const zot_object *e, cp_context context)
{
    const zot_object *symbol = suif_is_load_address(e) ? suif_load_address_symbol(e) : NULL;
    if (decays(p, e)) {
        cp_put(p, cp_use(p, symbol));
        return;
    }
    bool needs_cast = !pyg_is_label(symbol) && !names_storage(p, e);
    cp_level level = needs_cast ? CP_CAST : pyg_is_procedure_symbol(symbol) ? CP_POSTFIX : CP_UNARY;
    allow_for_unions(p, e);
    cp_open(p, context, level);
    if (needs_cast)
        cp_print_cast_prefix(p, pyg_instruction_type(e));
    if (pyg_is_label(symbol)) {
        cp_print_prefix(p, "&&");
        cp_put(p, cp_use_label(p, symbol));
    } else {
        if (!pyg_is_procedure_symbol(symbol))
            cp_print_prefix(p, "&");
        print_storage(p, e);
    }
    cp_close(p, context, level);
}

/* What comes before the name of a member. Members with no name are passed through. */
static void print_member_path(cp_printer *p, const zot_object *e)
{
    const zot_object *base = suif_c_member_base(e);
    bool is_arrow = suif_c_member_is_arrow(e);
    if (!is_arrow && zot_id(base) == SUIF_C_MEMBER &&
        cp_is_anonymous_member(p, suif_c_member_field(base))) {
        print_member_path(p, base);
        return;
    }
    cp_print_expression(p, base, CP_BELOW(CP_POSTFIX));
    cp_need_complete(p, is_arrow ? pointee_type(base) : pyg_instruction_type(base));
    cp_put(p, is_arrow ? "->" : ".");
}

void cp_print_member(cp_printer *p, const zot_object *e)
{
    print_member_path(p, e);
    cp_put(p, cp_field_name(p, suif_c_member_field(e)));
}

void cp_print_subscript(cp_printer *p, const zot_object *e)
{
    const zot_object *base = suif_c_subscript_base(e);
    const zot_object *index = cp_as_index(p, suif_c_subscript_index(e));
    bool is_swapped = suif_c_subscript_is_swapped(e);
    cp_print_expression(p, is_swapped ? index : base, CP_BELOW(CP_POSTFIX));
    cp_char(p, '[');
    cp_print_expression(p, is_swapped ? base : index, CP_ANYTHING);
    cp_char(p, ']');
    cp_need_complete(p, pyg_instruction_type(e));
}

static void print_offsetof_steps(cp_printer *p, const zot_object *step)
{
    for (bool is_first = true; step; step = zot_next(step)) {
        const zot_object *field = suif_c_offsetof_step_field(step);
        if (!field) {
            cp_char(p, '[');
            cp_print_expression(p, cp_as_index(p, suif_c_offsetof_step_index(step)), CP_ANYTHING);
            cp_char(p, ']');
        } else if (!zot_next(step) || !cp_is_anonymous_member(p, field)) {
            cp_put(p, is_first ? "" : ".");
            cp_put(p, cp_field_name(p, field));
            is_first = false;
        }
    }
}

void cp_print_offsetof(cp_printer *p, const zot_object *e)
{
    bool is_standard = zot_id(e) == SUIF_OFFSET_OF;
    const zot_object *group = is_standard
                                  ? zot_enclosing(suif_offset_of_field(e), &suif_group_type_class)
                                  : suif_c_offsetof_group(e);
    cp_put(p, "__builtin_offsetof(");
    cp_print_type(p, group);
    cp_need_complete(p, group);
    cp_put(p, ", ");
    if (is_standard)
        cp_put(p, cp_field_name(p, suif_offset_of_field(e)));
    else
        print_offsetof_steps(p, suif_c_offsetof_steps(e));
    cp_char(p, ')');
}
