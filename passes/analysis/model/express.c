/* Turning values back into code. Every function gives NULL, and discards what it was given, if some
 * part cannot be had. */
#include "holders.h"

#include <analysis/fortran.h>
#include <passes/effects.h>
#include <suif/build.h>
#include <zot/clone.h>
#include <zot/walk.h>

static zot_object *file_set_at(const model_place *place)
{
    return place->b->study->file_set;
}

static zot_object *wide_type(const model_place *place, bool is_signed)
{
    return suif_integer_of(file_set_at(place), 64, is_signed);
}

static zot_object *number(const model_place *place, int64_t value)
{
    return suif_make_integer(wide_type(place, true), value);
}

static zot_object *widen(const model_place *place, zot_object *value)
{
    return suif_make_convert(wide_type(place, true), value);
}

static zot_object *combine(const model_place *place, const zot_class *cls, zot_object *left,
                           zot_object *right)
{
    if (left && right)
        return suif_make_binary(file_set_at(place), cls, left, right);
    zot_discard(left);
    zot_discard(right);
    return NULL;
}

static zot_object *express(const model_place *place, const suif_sym *sym);

/* `a cls b ? if_true : if_false`. */
static zot_object *choose(const model_place *place, const zot_class *cls, const suif_sym *a,
                          const suif_sym *b, const suif_sym *if_true, const suif_sym *if_false)
{
    zot_object *test = combine(place, cls, express(place, a), express(place, b));
    zot_object *yes = test ? express(place, if_true) : NULL;
    zot_object *no = yes ? express(place, if_false) : NULL;
    if (no)
        return suif_new_sc_select(zot_context_of(no), wide_type(place, true), test, yes, no);
    zot_discard(test);
    zot_discard(yes);
    return NULL;
}

static zot_object *address_of(const model_place *place, zot_object *variable)
{
    if (!model_is_visible(place, variable) || !pyg_is_variable(variable))
        return NULL;
    zot_object *type = suif_pointer_to(file_set_at(place), pyg_symbol_type(variable));
    return suif_new_load_address(zot_context_of(variable), type, variable);
}

static zot_object *express_plainly(const model_place *place, const suif_sym *sym);

static zot_object *field_at(const zot_object *group, int64_t offset)
{
    ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(group))) {
        int64_t first = suif_is_field(field) ? suif_field_bit_offset(field) : -1;
        if (first >= 0 && suif_field_bit_width(field) < 0 && *pyg_sto_name(field) &&
            first <= offset * 8 && offset * 8 < first + suif_type_size(pyg_symbol_type(field)))
            return field;
    }
    return NULL;
}

/* Follows elements and fields toward what lies at an offset, and leaves the rest of that. */
static zot_object *descend(const model_place *place, zot_object *address, int64_t *offset)
{
    zot_context *context = zot_context_of(address);
    for (;;) {
        zot_object *type = suif_bare_type(suif_type_element(pyg_instruction_type(address)));
        zot_object *field = suif_is_group_type(type) ? field_at(type, *offset) : NULL;
        zot_object *element = suif_is_array_type(type) ? suif_array_type_element(type) : NULL;
        int64_t size = element ? suif_type_size(element) / 8 : 0;
        if (field) {
            *offset -= suif_field_bit_offset(field) / 8;
            address = suif_new_field_access(
                context, suif_pointer_to(file_set_at(place), pyg_symbol_type(field)), address,
                field);
        } else if (size > 0 && !suif_array_type_lower_expression(type)) {
            zot_object *index = number(place, *offset / size + suif_array_type_lower_bound(type));
            *offset %= size;
            address = suif_new_array_reference(
                context, suif_pointer_to(file_set_at(place), element), address, index);
        } else {
            return address;
        }
    }
}

static zot_object *load(const model_place *place, zot_object *address, const suif_sym *offset,
                        model_width width)
{
    zot_object *file_set = file_set_at(place);
    zot_context *context = zot_context_of(file_set);
    int64_t rest = 1;
    if (!address)
        return NULL;
    if (suif_sym_is_integer(offset, &rest) && rest >= 0 && rest < INT32_MAX) {
        address = descend(place, address, &rest);
        offset = model_integer(place->b, rest);
    }
    zot_object *type = suif_type_element(pyg_instruction_type(address));
    model_width found = model_width_of(type);
    zot_object *bytes = suif_pointer_to(file_set, suif_integer_of(file_set, 8, false));
    if (rest != 0) {
        zot_object *distance = express(place, offset);
        if (!distance) {
            zot_discard(address);
            return NULL;
        }
        address = suif_new_add(context, bytes, suif_make_convert(bytes, address), distance);
    }
    if (rest != 0 || memcmp(&found, &width, sizeof width) != 0) {
        type = width.is_pointer
                   ? bytes
                   : suif_integer_of(file_set, width.bits < 8 ? 8 : width.bits, width.is_signed);
        address = suif_make_convert(suif_pointer_to(file_set, type), address);
    }
    return suif_new_load(context, suif_unqualified(type), address);
}

static zot_object *reload(const model_place *place, const suif_sym *sym, const model_origin *origin)
{
    model_builder *b = place->b;
    if (!model_is_unchanged(place, origin->region))
        return NULL;
    const suif_sym *offset;
    const suif_sym *base =
        model_split_address(b, model_address_of_contents(b, suif_sym_atom(sym)), &offset);
    zot_object *variable = model_addressed_variable(b->study, base);
    int64_t first = -1;
    bool is_within = variable && suif_sym_is_integer(offset, &first) && first >= 0 &&
                     first <= (suif_type_size(pyg_symbol_type(variable)) - origin->width.bits) / 8;
    model_width own = model_width_of(variable ? pyg_symbol_type(variable) : NULL);
    if (is_within && memcmp(&own, &origin->width, sizeof own) == 0)
        return model_is_visible(place, variable) ? suif_make_read(variable) : NULL;
    const model_origin *pointer = model_origin_of(b->study, suif_sym_atom(base));
    if (!pointer || !pointer->width.is_pointer || !(is_within || model_is_read_anyway(place, sym)))
        return NULL;
    return load(place, express_plainly(place, base), offset, origin->width);
}

static zot_object *express_operation(const model_place *place, const suif_atom *atom,
                                     const model_origin *origin)
{
    model_builder *b = place->b;
    model_width width = origin->width;
    const suif_sym *x = atom->operands[0];
    const zot_class *cls = NULL;
    switch (origin->operation) {
    case SUIF_BITWISE_AND: cls = &suif_bitwise_and_class; break;
    case SUIF_BITWISE_OR: cls = &suif_bitwise_or_class; break;
    case SUIF_BITWISE_XOR: cls = &suif_bitwise_xor_class; break;
    case SUIF_CONVERT: break;
    default: return NULL;
    }
    if (cls)
        return combine(place, cls, express(place, x), express(place, atom->operands[1]));
    if (width.is_pointer)
        return NULL;
    if (width.bits == 64)
        return express(place, x);
    if (width.is_signed)
        return suif_make_convert(suif_integer_of(b->study->file_set, width.bits, true),
                                 express(place, x));
    return combine(place, &suif_bitwise_and_class, express(place, x),
                   number(place, (int64_t)((UINT64_C(1) << width.bits) - 1)));
}

/* The counter of a loop around the place, from that loop's index. */
static zot_object *express_counter(const model_place *place, const suif_sym *counter)
{
    model_builder *b = place->b;
    const suif_part *loop = suif_sym_atom(counter)->unknown->loop;
    const suif_sym *step, *start;
    if (!suif_part_holds(loop, place->loop) || (loop == place->loop && !place->is_inside) ||
        !loop->as_loop.index ||
        !suif_sym_split(b->algebra, loop->as_loop.index, counter, &step, &start))
        return NULL;
    zot_object *moved = widen(place, suif_make_read(loop->as_loop.header.index));
    if (start->term_count)
        moved = combine(place, &suif_subtract_class, moved, express(place, start));
    return step == model_integer(b, 1)
               ? moved
               : combine(place, &suif_divide_class, moved, express(place, step));
}

static zot_object *read_holder(const model_place *place, const suif_sym *atom)
{
    int64_t excess;
    zot_object *held = suif_make_read(model_find_holder(place, atom, &excess));
    return held && excess
               ? combine(place, &suif_subtract_class, widen(place, held), number(place, excess))
               : held;
}

/* An inquiry in the limits of a DO, such as `size(a)`, can be made again just before it. */
static zot_object *inquire_again(const model_place *place, const zot_object *code)
{
    if (place->is_inside || !suif_f_is_intrinsic(code) ||
        suif_f_intrinsic_category(code) != SUIF_F_INTRINSIC_CATEGORY_INQUIRY ||
        zot_enclosing(code, &pyg_statement_class) != place->loop->code ||
        suif_effects(file_set_at(place), code) & SUIF_SIDE_EFFECTS)
        return NULL;
    return zot_clone(code, NULL);
}

/* An unknown, in whatever type it has. */
static zot_object *express_plainly(const model_place *place, const suif_sym *sym)
{
    const suif_atom *atom = suif_sym_atom(sym);
    const model_origin *origin = model_origin_of(place->b->study, atom);
    if (!origin)
        return NULL;
    if (origin->kind == MODEL_ADDRESS)
        return address_of(place, atom->unknown->source);
    if (origin->kind == MODEL_COUNTER)
        return express_counter(place, sym);
    zot_object *held = read_holder(place, sym);
    if (held)
        return held;
    if (origin->kind == MODEL_RESULT)
        return inquire_again(place, atom->unknown->source);
    if (origin->kind == MODEL_CONTENTS)
        return reload(place, sym, origin);
    return origin->kind == MODEL_OPERATION ? express_operation(place, atom, origin) : NULL;
}

/* Whether a factor is the true value of a 64-bit unsigned integer, which the signed type gives only
 * modulo 2^64. */
static bool is_too_wide(const model_place *place, const suif_sym *sym)
{
    for (uint32_t i = 0; i < sym->term_count; i++)
        for (uint32_t k = 0; k < sym->terms[i].degree; k++) {
            const model_origin *origin = model_origin_of(place->b->study, sym->terms[i].factors[k]);
            if (origin && origin->operation == SUIF_CONVERT && origin->width.bits == 64 &&
                !origin->width.is_signed)
                return true;
        }
    return false;
}

/* An atom with such an operand. */
static zot_object *express_wide(const model_place *place, const suif_atom *atom)
{
    const suif_sym *x = atom->operands[0], *y = atom->operands[atom->operand_count - 1];
    int64_t divisor;
    if (atom->kind > SUIF_ATOM_FLOOR || !suif_sym_atom(x) || !suif_sym_is_integer(y, &divisor) ||
        divisor < 2)
        return NULL;
    zot_object *type = wide_type(place, false);
    return combine(place,
                   atom->kind == SUIF_ATOM_REMAINDER ? &suif_remainder_class : &suif_divide_class,
                   suif_make_convert(type, express(place, x)), suif_make_integer(type, divisor));
}

static zot_object *express_division(const model_place *place, const suif_atom *atom)
{
    model_builder *b = place->b;
    const suif_sym *x = atom->operands[0], *y = atom->operands[1], *zero = model_integer(b, 0);
    if (!model_is_at_most(b, place->loop, model_integer(b, 1), y))
        return NULL;
    zot_object *dividend;
    if (atom->kind == SUIF_ATOM_FLOOR && !model_is_at_most(b, place->loop, zero, x))
        dividend = choose(place, &suif_less_class, x, zero,
                          suif_sym_scale(b->algebra, suif_sym_subtract(b->algebra, x, y), 1, 1), x);
    else
        dividend = express(place, x);
    return combine(place,
                   atom->kind == SUIF_ATOM_REMAINDER ? &suif_remainder_class : &suif_divide_class,
                   dividend, express(place, y));
}

static zot_object *compute_atom(const model_place *place, const suif_atom *atom)
{
    if (atom->unknown)
        return widen(place, express_plainly(place, suif_sym_of_atom(place->b->algebra, atom)));
    const suif_sym *x = atom->operands[0], *y = atom->operands[atom->operand_count - 1];
    const suif_sym *zero = model_integer(place->b, 0);
    if (is_too_wide(place, x) || is_too_wide(place, y))
        return widen(place, express_wide(place, atom));
    if (place->b->is_fortran &&
        (atom->kind == SUIF_ATOM_MINIMUM || atom->kind == SUIF_ATOM_MAXIMUM))
        return combine(place,
                       atom->kind == SUIF_ATOM_MINIMUM ? &suif_minimum_class : &suif_maximum_class,
                       express(place, x), express(place, y));
    const zot_class *cls;
    switch (atom->kind) {
    case SUIF_ATOM_MINIMUM: return choose(place, &suif_less_class, x, y, x, y);
    case SUIF_ATOM_MAXIMUM: return choose(place, &suif_greater_class, x, y, x, y);
    case SUIF_ATOM_NOT_NEGATIVE: cls = &suif_greater_equal_class, y = zero; break;
    case SUIF_ATOM_ZERO: cls = &suif_equal_class, y = zero; break;
    case SUIF_ATOM_AND: cls = &suif_bitwise_and_class; break;
    case SUIF_ATOM_OR: cls = &suif_bitwise_or_class; break;
    default: return express_division(place, atom);
    }
    return widen(place, combine(place, cls, express(place, x), express(place, y)));
}

/* What cannot be computed again, such as a quotient that might trap, may still be in a variable. */
static zot_object *express_atom(const model_place *place, const suif_atom *atom)
{
    zot_object *computed = compute_atom(place, atom);
    if (computed || atom->unknown)
        return computed;
    return widen(place, read_holder(place, suif_sym_of_atom(place->b->algebra, atom)));
}

/* For another type of the same width. A value that was just widened is widened to that instead. */
static zot_object *retype(zot_object *type, zot_object *value)
{
    if (!suif_is_convert(value) ||
        suif_type_size(pyg_instruction_type(value)) != suif_type_size(type))
        return suif_make_convert(type, value);
    pyg_instruction_set_type(value, type);
    return value;
}

static zot_object *express_term(const model_place *place, const suif_monomial *term,
                                int64_t coefficient, zot_object *type)
{
    zot_object *product = NULL;
    if (coefficient != 1 || term->degree == 0)
        product = suif_make_convert(type, number(place, coefficient));
    for (uint32_t i = 0; i < term->degree; i++) {
        zot_object *factor = retype(type, express_atom(place, term->factors[i]));
        product = product ? combine(place, &suif_multiply_class, product, factor) : factor;
        if (!product)
            return NULL;
    }
    return product;
}

/* What might overflow on the way is worked out as unsigned, which is right if the result fits. */
static zot_object *express(const model_place *place, const suif_sym *sym)
{
    if (!sym || sym->term_count == 0)
        return sym ? number(place, 0) : NULL;
    bool is_safe = place->b->is_fortran || suif_sym_atom(sym) ||
                   model_magnitude(place->b->study, sym) < 0x1p63;
    zot_object *type = wide_type(place, is_safe), *sum = NULL;
    for (uint32_t i = 0; i < sym->term_count; i++) {
        int64_t coefficient = sym->terms[i].coefficient;
        bool is_subtracted = sum && coefficient < 0 && coefficient != INT64_MIN;
        zot_object *term =
            express_term(place, &sym->terms[i], is_subtracted ? -coefficient : coefficient, type);
        sum =
            sum ? combine(place, is_subtracted ? &suif_subtract_class : &suif_add_class, sum, term)
                : term;
        if (!sum)
            return NULL;
    }
    sum = widen(place, sum);
    return sym->denominator == 1
               ? sum
               : combine(place, &suif_divide_class, sum, number(place, sym->denominator));
}

/* Fortran has no addresses, and its truths are no numbers. */
static bool suits_fortran(const zot_object *code)
{
    ZOT_EACH (part, code, &pyg_instruction_class)
        switch (zot_id(part)) {
        case SUIF_LOAD:
        case SUIF_LOAD_ADDRESS:
        case SUIF_SC_SELECT:
        case SUIF_EQUAL:
        case SUIF_GREATER_EQUAL: return false;
        case SUIF_CONVERT:
            if (!suif_is_integer_type(
                    suif_bare_type(pyg_instruction_type(suif_unary_operand(part)))))
                return false;
            break;
        default: break;
        }
    return true;
}

zot_object *suif_express(const suif_part *loop, const suif_sym *sym, bool is_inside)
{
    model_builder *b = model_builder_of(loop->model);
    zot_object *code = express(&(model_place){b, loop, is_inside}, sym);
    if (!code || !b->is_fortran || suits_fortran(code))
        return code;
    zot_discard(code);
    return NULL;
}

zot_object *suif_express_base(const suif_part *loop, const suif_reference *reference)
{
    if (reference->access != SUIF_NONE || model_builder_of(loop->model)->is_fortran)
        return NULL;
    model_builder *b = model_builder_of(loop->model);
    const model_place place = {b, loop, false};
    const suif_sym *offset = NULL;
    const suif_sym *base =
        reference->variable ? model_address_of(b, reference->variable) : reference->pointer;
    zot_object *code = express(&place, base);
    if (code || !base)
        return code;
    /* After `row = image->data + y * width`, only `row` is at hand. */
    zot_object *held = suif_make_read(model_find_pointer_into(&place, base, &offset));
    return held
               ? combine(&place, &suif_subtract_class, widen(&place, held), express(&place, offset))
               : NULL;
}
