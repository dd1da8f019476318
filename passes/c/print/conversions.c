/* Which conversions need no cast. That one is marked implicit is only a wish: it is dropped where
 * C, given the operand alone, would make the same one. */
#include "expressions.h"
#include "standard.h"

static bool is_implicit(const zot_object *e)
{
    if (zot_id(e) != SUIF_CONVERT || !suif_convert_is_implicit(e) ||
        pyg_instruction_destinations_count(e) > 0)
        return false;
    bool is_odd = cp_is_odd(pyg_instruction_type(e)) ||
                  cp_is_odd(pyg_instruction_type(suif_unary_operand(e)));
    return !is_odd || cp_has_wide_field(e) || cp_has_wide_field(zot_owner(e));
}

static const zot_object *bare_type_of(const zot_object *e)
{
    return suif_bare_type(pyg_instruction_type(e));
}

bool cp_is_spread(const zot_object *conversion)
{
    return suif_convert_is_implicit(conversion) &&
           suif_c_is_vector_type(bare_type_of(conversion)) &&
           suif_type_is_arithmetic(bare_type_of(suif_unary_operand(conversion)));
}

const zot_object *cp_as_written(const zot_object *e)
{
    return is_implicit(e) ? suif_unary_operand(e) : e;
}

bool cp_same_value_type(const zot_object *a, const zot_object *b)
{
    if (a == b)
        return true;
    a = suif_bare_type(a);
    b = suif_bare_type(b);
    return a == b || (a && b && suif_same_type(a, b));
}

bool cp_pointers_differ(const zot_object *a, const zot_object *b)
{
    if (a == b)
        return false;
    a = suif_bare_type(a);
    b = suif_bare_type(b);
    return a != b && suif_is_pointer_type(a) && suif_is_pointer_type(b) &&
           !suif_c_compatible_unqualified(suif_pointer_type_target(a), suif_pointer_type_target(b));
}

const zot_object *cp_as_discarded(const zot_object *e)
{
    return pyg_is_void_type(bare_type_of(e)) ? cp_as_written(e) : e;
}

/* Standard SUIF does not promote a bit-field by its width, and is printed so that C does not. */
zot_object *cp_promoted_type(cp_printer *p, const zot_object *e)
{
    if (zot_id(e) == SUIF_LOAD)
        return suif_c_promote(p->file_set, pyg_instruction_type(e));
    return suif_c_promote_operand(p->file_set, e);
}

const zot_object *cp_as_promoted(cp_printer *p, const zot_object *e)
{
    if (!is_implicit(e))
        return e;
    const zot_object *operand = suif_unary_operand(e);
    const zot_object *promoted = suif_type_is_arithmetic(bare_type_of(operand))
                                     ? cp_promoted_type(p, operand)
                                     : bare_type_of(operand);
    return cp_same_value_type(promoted, bare_type_of(e)) ? operand : e;
}

/* Whether assignment converts between the types, if only with a warning. */
static bool is_assignable(const zot_object *from, const zot_object *to)
{
    if (suif_is_pointer_type(from) != suif_is_pointer_type(to) && suif_type_is_scalar(to))
        return suif_type_is_integral(from) || suif_type_is_integral(to);
    return true;
}

const zot_object *cp_as_assigned(cp_printer *p, const zot_object *e, const zot_object *type)
{
    if (!is_implicit(e))
        return e;
    if (!type)
        return cp_as_discarded(e);
    if (cp_is_spread(e))
        return e;
    if (cp_same_value_type(bare_type_of(e), type) &&
        is_assignable(bare_type_of(suif_unary_operand(e)), bare_type_of(e)))
        e = suif_unary_operand(e);
    return cp_as_promoted(p, e);
}

const zot_object *cp_as_variadic(cp_printer *p, const zot_object *e)
{
    if (is_implicit(e) && bare_type_of(e) == suif_c_type(p->file_set, SUIF_TYPE_DOUBLE) &&
        bare_type_of(suif_unary_operand(e)) == suif_c_type(p->file_set, SUIF_TYPE_FLOAT))
        return suif_unary_operand(e);
    return cp_as_promoted(p, e);
}

/* For an implicit conversion: whether the integer that goes in is the one that comes out. */
static bool keeps_value(const zot_object *e)
{
    const zot_object *from = bare_type_of(suif_unary_operand(e)), *to = bare_type_of(e);
    if (!suif_type_is_integral(from) || !suif_is_integer_type(to) ||
        pyg_data_type_bit_size(to) <= 0)
        return false;
    int64_t growth = pyg_data_type_bit_size(to) - pyg_data_type_bit_size(from);
    if (suif_type_is_signed(from) == suif_type_is_signed(to)
            ? growth >= 0
            : growth > 0 && suif_type_is_signed(to))
        return true;
    sty_int value = {0};
    return suif_evaluate_integer(suif_unary_operand(e), &value) &&
           sty_int_fits(value, (unsigned)pyg_data_type_bit_size(to), suif_type_is_signed(to));
}

const zot_object *cp_as_number(const zot_object *e)
{
    while (is_implicit(e) && keeps_value(e))
        e = suif_unary_operand(e);
    return e;
}

const zot_object *cp_as_condition(const zot_object *e)
{
    return cp_as_number(suif_is_boolean_type(bare_type_of(e)) ? cp_as_written(e) : e);
}

const zot_object *cp_as_index(cp_printer *p, const zot_object *e)
{
    if (is_implicit(e) && suif_type_is_integral(bare_type_of(suif_unary_operand(e))) &&
        suif_type_size(bare_type_of(e)) == suif_type_size(suif_c_type(p->file_set, SUIF_TYPE_SIZE)))
        e = suif_unary_operand(e);
    return cp_as_number(e);
}

zot_object *cp_common_type(cp_printer *p, const zot_object *left, const zot_object *right)
{
    if (!suif_type_is_arithmetic(bare_type_of(left)) ||
        !suif_type_is_arithmetic(bare_type_of(right)))
        return NULL;
    return suif_c_common_type(p->file_set, cp_promoted_type(p, left), cp_promoted_type(p, right));
}

bool cp_as_arithmetic(cp_printer *p, const zot_object **left, const zot_object **right,
                      const zot_object *type)
{
    /* An operand is stripped only of a conversion to the type of the operation. */
    const zot_object *lefts[] = {*left, *left}, *rights[] = {*right, *right};
    if (cp_same_value_type(bare_type_of(*left), type))
        lefts[0] = cp_as_written(*left);
    if (cp_same_value_type(bare_type_of(*right), type))
        rights[0] = cp_as_written(*right);
    for (unsigned kept = 0; kept < 4; kept++) {
        const zot_object *a = lefts[kept & 1], *b = rights[kept >> 1];
        if (cp_same_value_type(cp_common_type(p, a, b), type)) {
            *left = cp_as_promoted(p, a);
            *right = cp_as_promoted(p, b);
            return true;
        }
    }
    return false;
}

static bool is_pointer(const zot_object *e)
{
    return suif_is_pointer_type(bare_type_of(e));
}

void cp_as_compared_pointers(const zot_object **left, const zot_object **right)
{
    const zot_object *a = cp_as_written(*left), *b = cp_as_written(*right);
    if (is_pointer(a) || is_pointer(b))
        *left = a;
    *right = b;
}

static bool points_to_void(const zot_object *e)
{
    return pyg_is_void_type(suif_bare_type(suif_type_element(bare_type_of(e))));
}

static bool is_null_pointer_constant(const zot_object *e)
{
    if (is_pointer(e)) {
        if (!points_to_void(e) || suif_qualifiers(suif_type_element(bare_type_of(e))) != 0)
            return false;
        e = zot_id(e) == SUIF_CONVERT ? suif_unary_operand(e) : e;
        if (is_pointer(e) && zot_id(e) != SUIF_CONSTANT)
            return false;
    }
    sty_int value = {0};
    return suif_evaluate_integer(e, &value) && sty_int_equal(value, sty_int_small(0));
}

/* Whether C gives `c ? a : b` the pointer type, but for the qualifiers of what it points to. */
static bool yields_pointer(const zot_object *a, const zot_object *b, const zot_object *type)
{
    const zot_object *wanted = suif_bare_type(suif_type_element(type));
    if (!is_pointer(a) || (is_pointer(b) && is_null_pointer_constant(a)))
        a = b;
    else if (!is_pointer(b) || is_null_pointer_constant(b))
        b = a;
    if (!is_pointer(a))
        return false;
    const zot_object *first = suif_bare_type(suif_type_element(bare_type_of(a)));
    const zot_object *second = suif_bare_type(suif_type_element(bare_type_of(b)));
    return suif_c_compatible(first, second) ? suif_c_compatible(first, wanted)
                                            : pyg_is_void_type(wanted);
}

void cp_as_chosen_pointers(const zot_object **left, const zot_object **right,
                           const zot_object *type)
{
    if (yields_pointer(cp_as_written(*left), cp_as_written(*right), type)) {
        *left = cp_as_written(*left);
        *right = cp_as_written(*right);
    }
}
