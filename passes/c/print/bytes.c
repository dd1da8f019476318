/* Constants of arrays, groups and complex types that are given as their stored bytes. They are
 * taken apart into scalars, so that they stay constant in C. */
#include "expressions.h"
#include "names.h"
#include "standard.h"
#include "text.h"

/* `count` bytes from `offset`. Those past the end are zero. */
static cp_constant slice(cp_printer *p, const cp_constant *whole, const zot_object *type,
                         size_t offset, size_t count)
{
    sty_ion bytes = {0};
    for (size_t i = offset; i < offset + count; i++)
        sty_put_char(&bytes, (char)(i < sty_length(whole->bits) ? whole->bits[i] : 0));
    const char *bits = sty_intern_bytes(p->lexicon, sty_ion_text(&bytes), count);
    sty_ion_release(&bytes);
    return (cp_constant){.where = whole->where, .type = type, .bits = bits};
}

static size_t bytes_of(const zot_object *type)
{
    return suif_type_size(type) > 0 ? (size_t)suif_type_size(type) / 8 : 0;
}

static void print_bit_field(cp_printer *p, const cp_constant *whole, const zot_object *field)
{
    const zot_object *target = pyg_find_information(p->file_set, &suif_target_class);
    bool is_big_endian = target && suif_target_is_big_endian(target);
    size_t offset = (size_t)suif_field_bit_offset(field),
           width = (size_t)suif_field_bit_width(field);
    sty_int value = sty_int_small(0);
    for (size_t i = 0; i < width; i++) {
        size_t at = offset + (is_big_endian ? i : width - 1 - i);
        unsigned byte = at / 8 < sty_length(whole->bits) ? (unsigned char)whole->bits[at / 8] : 0U;
        unsigned bit = (byte >> (is_big_endian ? 7 - at % 8 : at % 8)) & 1;
        sty_int_compute(p->lexicon, STY_ADD, value, value, &value);
        sty_int_compute(p->lexicon, STY_ADD, value, sty_int_small(bit), &value);
    }
    bool is_signed = suif_type_is_signed(pyg_symbol_type(field));
    cp_print_number(p, sty_int_wrap(p->lexicon, value, (unsigned)width, is_signed), CP_ARGUMENT);
}

static void print_field(cp_printer *p, const cp_constant *whole, const zot_object *field)
{
    const zot_object *type = pyg_symbol_type(field);
    if (suif_field_bit_offset(field) < 0)
        cp_refuse(p, whole->where, "its type is not laid out; pass 'layout' does that");
    else if (suif_field_bit_width(field) >= 0)
        print_bit_field(p, whole, field);
    else
        cp_print_stored(
            p, slice(p, whole, type, (size_t)suif_field_bit_offset(field) / 8, bytes_of(type)));
}

/* Whether every bit of the type is part of a value. */
static bool is_dense(const zot_object *type)
{
    type = suif_bare_type(type);
    if (suif_is_array_type(type) || suif_is_complex_type(type))
        return is_dense(suif_type_element(type));
    if (suif_is_float_type(type))
        return suif_float_type_format(type) != SUIF_FLOAT_TYPE_FORMAT_X87;
    if (!suif_is_group_type(type))
        return !suif_is_boolean_type(type) && !cp_is_odd(type);
    size_t covered = 0;
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type))) {
        if (suif_group_type_is_union(type) && covered != bytes_of(type))
            covered = 0;
        else if (suif_group_type_is_union(type))
            break;
        if (suif_field_bit_width(field) < 0 && is_dense(pyg_symbol_type(field)))
            covered += bytes_of(pyg_symbol_type(field));
    }
    return covered == bytes_of(type);
}

static bool is_zero_from(const char *bits, size_t offset)
{
    for (size_t i = offset; i < sty_length(bits); i++)
        if (bits[i])
            return false;
    return true;
}

/* By a member that holds every bit that is set. */
static void print_union(cp_printer *p, const cp_constant *whole, const zot_object *field)
{
    for (; field; field = zot_next(field)) {
        const zot_object *type = pyg_symbol_type(field);
        if (suif_field_bit_width(field) < 0 && is_dense(type) &&
            is_zero_from(whole->bits, bytes_of(type))) {
            sty_print(p->out, ".%s = ", cp_field_name(p, field));
            print_field(p, whole, field);
            return;
        }
    }
    cp_refuse(p, whole->where, "no member of its union holds all its bits");
}

static void print_members(cp_printer *p, const cp_constant *whole, const zot_object *group)
{
    const zot_object *field = pyg_table_symbols(suif_group_type_members(group));
    if (suif_group_type_is_union(group)) {
        print_union(p, whole, field);
        return;
    }
    for (const char *separator = ""; field; field = zot_next(field)) {
        bool is_padding = suif_field_bit_width(field) >= 0 && !*cp_entity_of(p, field)->name;
        if (is_padding || !suif_type_is_complete(pyg_symbol_type(field)))
            continue;
        cp_put(p, separator);
        print_field(p, whole, field);
        separator = ", ";
    }
}

static void print_elements(cp_printer *p, const cp_constant *whole)
{
    const zot_object *element = suif_type_element(whole->type);
    size_t step = bytes_of(element);
    if (step == 0)
        cp_refuse(p, whole->where, "its type is not laid out; pass 'layout' does that");
    for (size_t at = 0; step > 0 && at < sty_length(whole->bits); at += step) {
        cp_put(p, at > 0 ? ", " : "");
        cp_print_stored(p, slice(p, whole, element, at, step));
    }
}

void cp_print_complex_bits(cp_printer *p, cp_constant constant)
{
    const zot_object *part = suif_type_element(constant.type);
    bool is_real = suif_is_float_type(suif_bare_type(part));
    cp_put(p, is_real ? "__builtin_complex(" : "(");
    if (!is_real) {
        cp_print_cast_prefix(p, constant.type);
        cp_char(p, '(');
    }
    cp_print_constant(p, slice(p, &constant, part, 0, bytes_of(part)), false, CP_ARGUMENT);
    cp_put(p, is_real ? ", " : " + 1i * ");
    cp_print_constant(p, slice(p, &constant, part, bytes_of(part), bytes_of(part)), false,
                      is_real ? CP_ARGUMENT : CP_BELOW(CP_CAST));
    cp_put(p, is_real ? ")" : "))");
}

static bool is_text(const cp_printer *p, const zot_object *type)
{
    return cp_is_array(type) && suif_type_size(type) > 0 &&
           suif_bare_type(suif_type_element(type)) == suif_c_type(p->file_set, SUIF_TYPE_CHAR);
}

const char *cp_literal_of(const cp_printer *p, const zot_object *symbol)
{
    if (!pyg_is_variable(symbol) || pyg_sto_origin(symbol) != PYG_STO_ORIGIN_IMPLICIT ||
        *pyg_sto_name(symbol) || !pyg_variable_definition(symbol) ||
        pyg_variable_min_alignment(symbol) > 0 || !is_text(p, pyg_symbol_type(symbol)))
        return NULL;
    const zot_object *value = pyg_variable_definition_initializer(pyg_variable_definition(symbol));
    const char *bits = suif_is_constant_value(value) ? suif_constant_value_bits(value) : NULL;
    size_t size = bytes_of(pyg_symbol_type(symbol));
    return bits && sty_length(bits) == size && !bits[size - 1]
               ? sty_intern_bytes(p->lexicon, bits, size - 1)
               : NULL;
}

void cp_print_stored(cp_printer *p, cp_constant constant)
{
    const zot_object *type = suif_bare_type(constant.type);
    if (suif_type_is_scalar(type)) {
        cp_print_constant(p, constant, true, CP_ARGUMENT);
        return;
    }
    if (constant.bits && is_text(p, type)) {
        size_t size = sty_length(constant.bits);
        while (size > 0 && !constant.bits[size - 1])
            size--;
        cp_print_quoted(p, sty_intern_bytes(p->lexicon, constant.bits, size));
        return;
    }
    bool is_group = suif_is_group_type(type);
    cp_char(p, '{');
    if (!constant.bits && (constant.text || constant.value.word != 0))
        cp_refuse(p, constant.where, "C has no literals of its type");
    else if (!constant.bits || (is_group && is_zero_from(constant.bits, 0)))
        cp_put(p, suif_type_size(type) == 0 ? "" : "0");
    else if (is_group)
        print_members(p, &constant, type);
    else
        print_elements(p, &constant);
    cp_char(p, '}');
}
