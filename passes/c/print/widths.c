/* Scalar types that C lacks. An integer of an odd width is kept, extended, in the next of C's
 * types, and a result is brought back into its range by a mask or two shifts. */
#include "expressions.h"
#include "standard.h"
#include "text.h"

#include <zot/walk.h>

enum { LEAST_WIDTH = 8, MAX_WIDTH = 128, MAX_SEARCH_DEPTH = 32 };

bool cp_is_odd(const zot_object *type)
{
    type = suif_bare_type(type);
    unsigned id = type ? zot_id(type) : 0;
    if (id != SUIF_INTEGER_TYPE && id != SUIF_BOOLEAN_TYPE)
        return false;
    int64_t width = pyg_data_type_bit_size(type);
    if (id == SUIF_BOOLEAN_TYPE)
        return width > LEAST_WIDTH && pyg_sto_origin(type) != PYG_STO_ORIGIN_BUILTIN;
    return width < LEAST_WIDTH || (width & (width - 1)) != 0;
}

static bool is_wide_field(const zot_object *e)
{
    zot_object *type = pyg_instruction_type(e);
    return !cp_is_odd(type) && zot_id(e) != SUIF_LOAD &&
           cp_is_odd(suif_c_promote_operand(zot_root(type), e));
}

static bool widens_plain_type(const zot_object *conversion)
{
    const zot_object *from = pyg_instruction_type(suif_unary_operand(conversion));
    return !cp_is_odd(from) &&
           suif_type_size(from) <
               pyg_data_type_bit_size(suif_bare_type(pyg_instruction_type(conversion)));
}

/* An operand of an odd type that does not get it from a field, such as a pass's temporary, has a
 * wider type in C, and so the operation has too. */
static bool has_wide_field(const zot_object *e, unsigned depth)
{
    bool found = false;
    ZOT_EACH_CHILD (child, e) {
        const zot_object *type = pyg_is_instruction(child) ? pyg_instruction_type(child) : NULL;
        if (!suif_type_is_integral(type))
            continue;
        bool converts = zot_id(child) == SUIF_CONVERT;
        bool is_cast = converts && !suif_convert_is_implicit(child);
        if (!cp_is_odd(type))
            found |= is_wide_field(child);
        else if (!is_cast && depth > 0 && has_wide_field(child, depth - 1))
            found = true;
        else if (is_cast || !converts || !widens_plain_type(child))
            return false;
    }
    return found;
}

bool cp_has_wide_field(const zot_object *e)
{
    return pyg_is_instruction(e) && has_wide_field(e, MAX_SEARCH_DEPTH);
}

static const zot_object *integer_that_holds(cp_printer *p, int64_t width, bool is_signed)
{
    for (suif_c_type_name i = SUIF_TYPE_SIGNED_CHAR; i <= SUIF_TYPE_UNSIGNED_INT128; i++) {
        const zot_object *known = suif_c_type(p->file_set, i);
        if (known && suif_type_size(known) >= width && suif_type_is_signed(known) == is_signed)
            return known;
    }
    return NULL;
}

static const zot_object *float_like(cp_printer *p, const zot_object *type)
{
    static const char *const extended[] = {"_Float16",   "__bf16",     "_Float128",
                                           "_Decimal32", "_Decimal64", "_Decimal128"};
    for (size_t i = 0; i < 3 + STY_COUNT(extended); i++) {
        const zot_object *known = i < 3 ? suif_c_type(p->file_set, SUIF_TYPE_FLOAT + i)
                                        : suif_c_extended_float(p->file_set, extended[i - 3]);
        if (known && suif_float_type_format(known) == suif_float_type_format(type) &&
            pyg_data_type_bit_size(known) == pyg_data_type_bit_size(type))
            return known;
    }
    return NULL;
}

const zot_object *cp_c_scalar(cp_printer *p, const zot_object *type)
{
    type = suif_bare_type(type);
    if (*pyg_sto_name(type) && pyg_sto_origin(type) == PYG_STO_ORIGIN_BUILTIN)
        return type;
    if (suif_is_boolean_type(type) && !cp_is_odd(type))
        return suif_c_type(p->file_set, SUIF_TYPE_BOOL);
    int64_t width = pyg_data_type_bit_size(type);
    const zot_object *known = suif_is_float_type(type)
                                  ? float_like(p, type)
                                  : integer_that_holds(p, width, suif_type_is_signed(type));
    if (known && width > 0 &&
        (pyg_data_type_bit_alignment(type) < 0 || suif_type_size(type) == suif_type_size(known)))
        return known;
    cp_refuse(p, type,
              width > MAX_WIDTH ? "it is wider than 128 bits" : "C has no type of that size");
    return suif_c_type(p->file_set, SUIF_TYPE_INT);
}

const zot_object *cp_working_type(cp_printer *p, const zot_object *type, bool is_signed)
{
    int64_t width = suif_type_size(cp_c_scalar(p, type));
    int64_t least = suif_type_size(suif_c_type(p->file_set, SUIF_TYPE_INT));
    return integer_that_holds(p, width > least ? width : least, is_signed);
}

bool cp_needs_wrapping(cp_printer *p, const zot_object *e)
{
    if (!cp_is_odd(pyg_instruction_type(e)))
        return false;
    switch (zot_id(e)) {
    case SUIF_CONSTANT:
    case SUIF_COPY: return false;
    case SUIF_LOAD_VARIABLE: return pyg_is_register(suif_load_variable_symbol(e));
    case SUIF_C_INCREMENT:
    case SUIF_C_COMPOUND_ASSIGN:
        cp_refuse(p, e, "C would compute it in another type");
        return false;
    case SUIF_CONVERT: return true;
    default: return !cp_has_wide_field(e);
    }
}

static bool is_masked(const zot_object *type)
{
    type = suif_bare_type(type);
    return suif_is_integer_type(type) && !suif_type_is_signed(type) &&
           pyg_data_type_bit_size(type) > 0 && pyg_data_type_bit_size(type) < 64;
}

void cp_open_wrapping(cp_printer *p, const zot_object *type)
{
    if (is_masked(type)) {
        cp_char(p, '(');
        return;
    }
    cp_print_cast_prefix(p, type);
    cp_char(p, '(');
    if (suif_is_boolean_type(suif_bare_type(type)))
        return;
    if (suif_type_is_signed(type)) {
        cp_print_cast_prefix(p, cp_working_type(p, type, true));
        cp_char(p, '(');
    }
    cp_print_cast_prefix(p, cp_working_type(p, type, false));
}

void cp_close_wrapping(cp_printer *p, const zot_object *type)
{
    int64_t width = pyg_data_type_bit_size(suif_bare_type(type));
    long long spare = suif_type_size(cp_working_type(p, type, false)) - width;
    if (is_masked(type))
        sty_print(p->out, " & 0x%llxU)", (1ULL << width) - 1);
    else if (suif_is_boolean_type(suif_bare_type(type)))
        cp_put(p, " != 0)");
    else
        sty_print(p->out, " << %lld%s >> %lld)", spare, suif_type_is_signed(type) ? ")" : "",
                  spare);
}
