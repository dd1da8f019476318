/* Assignments and increments. The target is found once, read at most once and written once, so the
 * value of an assignment is kept in a temporary rather than read back. */
#include "lowering.h"

typedef zot_object *binary_maker(zot_context *, zot_object *, zot_object *, zot_object *);

/* `place = place operation operand`, computed in `type`. */
typedef struct update {
    zot_object *place, *type, *operand;
    binary_maker *make;
    bool is_used, gives_old;
} update;

/* The width of a bit-field that cannot hold every value of its type; otherwise 0. */
static unsigned narrow_width(const zot_object *place)
{
    const zot_object *address = zot_id(place) == SUIF_LOAD ? suif_load_address(place) : NULL;
    if (!suif_is_field_access(address) || suif_is_boolean_type(suif_bare_type(lc_type(place))))
        return 0;
    int64_t width = suif_field_bit_width(suif_field_access_field(address));
    return width > 0 && width < suif_type_size(lc_type(place)) ? (unsigned)width : 0;
}

/* What a bit-field holds once the value is stored: `((value & mask) ^ sign) - sign`. */
static zot_object *truncated(lc_state *l, zot_object *value, unsigned width)
{
    sty_lexicon *lexicon = zot_lexicon(l->context);
    zot_object *declared = lc_type(value), *type = suif_c_promote(l->file_set, declared);
    sty_int mask = sty_int_wrap(lexicon, sty_int_small(-1), width, false), sign;
    value =
        suif_new_bitwise_and(l->context, type, lc_convert(type, value), lc_constant(type, mask));
    if (suif_type_is_signed(declared) && sty_int_compute(lexicon, STY_SHIFT_LEFT, sty_int_small(1),
                                                         sty_int_small(width - 1), &sign)) {
        value = suif_new_bitwise_xor(l->context, type, value, lc_constant(type, sign));
        value = suif_new_subtract(l->context, type, value, lc_constant(type, sign));
    }
    return lc_convert(declared, value);
}

static zot_object *write(lc_state *l, zot_object *place, zot_object *root, bool is_used)
{
    if (!is_used) {
        lc_write(l, place, root);
        return NULL;
    }
    unsigned width = narrow_width(place);
    zot_object *value = lc_freeze(l, root);
    lc_write(l, place, zot_clone(value, NULL));
    return width ? truncated(l, value, width) : value;
}

zot_object *lc_assignment(lc_state *l, zot_object *assignment, bool is_used)
{
    zot_object *place = lc_place(l, zot_detach(suif_c_assign_target(assignment)));
    zot_object *value = zot_detach(suif_c_assign_value(assignment));
    if (l->has_variable_arrays && suif_type_has_variable_size(lc_type(place))) {
        lc_fill_bytes(l, place, lc_address(l, lc_place(l, value)));
        return lc_succeed(l, assignment, NULL);
    }
    zot_object *root = lc_root(l, value);
    return lc_succeed(l, assignment, write(l, place, root, is_used));
}

static zot_object *combine(lc_state *l, const update *change, zot_object *old)
{
    zot_object *stored = lc_type(old);
    if (!lc_is_pointer(stored) && !lc_is_pointer(change->type))
        old = lc_convert(change->type, old);
    zot_object *result = change->make(l->context, change->type, old, change->operand);
    return lc_convert(stored, lc_scale(l, result));
}

/*     old = *p;  do new = old + operand; while (!compare_exchange(p, &old, &new)) */
static zot_object *update_atomically(lc_state *l, update change)
{
    enum { SEQUENTIALLY_CONSISTENT = 5 };
    zot_object *type = suif_unqualified(lc_type(change.place));
    zot_object *old = lc_temporary(l, type), *fresh = lc_temporary(l, type);
    change.operand = lc_freeze(l, change.operand);
    zot_object *address = lc_freeze(l, lc_address(l, change.place));
    lc_assign(l, old, lc_read(lc_place_at(l, zot_clone(address, NULL))));
    zot_object *outer = lc_begin_list(l);
    lc_assign(l, fresh, combine(l, &change, suif_make_read(old)));
    zot_object *exchange = suif_c_new_builtin(l->context, suif_c_type(l->file_set, SUIF_TYPE_BOOL),
                                              "__atomic_compare_exchange");
    zot_object *arguments[] = {lc_point_at(l, type, address),
                               lc_address(l, lc_place_of(l, old)),
                               lc_address(l, lc_place_of(l, fresh)),
                               suif_make_integer(l->int_type, 0),
                               suif_make_integer(l->int_type, SEQUENTIALLY_CONSISTENT),
                               suif_make_integer(l->int_type, SEQUENTIALLY_CONSISTENT)};
    for (size_t i = 0; i < STY_COUNT(arguments); i++)
        suif_c_builtin_append_arguments(exchange, arguments[i]);
    zot_object *again = lc_not(l, lc_freeze(l, exchange));
    lc_emit_statement(l, suif_new_do_while(l->context, lc_end_list(l, outer), again));
    return change.is_used ? suif_make_read(change.gives_old ? old : fresh) : NULL;
}

static zot_object *apply(lc_state *l, update change)
{
    if (suif_qualifiers(lc_type(change.place)) & SUIF_ATOMIC)
        return update_atomically(l, change);
    lc_share(l, change.place);
    zot_object *old = lc_root_to_value(l, lc_read(zot_clone(change.place, NULL)));
    if (!change.is_used || !change.gives_old)
        return write(l, change.place, combine(l, &change, old), change.is_used);
    old = lc_freeze(l, old);
    lc_write(l, change.place, combine(l, &change, zot_clone(old, NULL)));
    return old;
}

zot_object *lc_compound_assignment(lc_state *l, zot_object *assignment, bool is_used)
{
    static binary_maker *const makers[] = {
        suif_new_add,        suif_new_subtract,    suif_new_multiply,   suif_new_divide,
        suif_new_remainder,  suif_new_bitwise_and, suif_new_bitwise_or, suif_new_bitwise_xor,
        suif_new_left_shift, suif_new_right_shift};
    update change = {.type = suif_c_compound_assign_operation_type(assignment),
                     .make = makers[suif_c_compound_assign_operator(assignment)],
                     .is_used = is_used};
    change.operand = lc_value(l, zot_detach(suif_c_compound_assign_value(assignment)));
    change.place = lc_place(l, zot_detach(suif_c_compound_assign_target(assignment)));
    return lc_succeed(l, assignment, apply(l, change));
}

static zot_object *one_for(lc_state *l, zot_object *type)
{
    if (suif_c_is_vector_type(suif_bare_type(type)))
        type = suif_type_element(type);
    if (suif_type_is_integral(type))
        return suif_make_integer(type, 1);
    zot_object *one = suif_make_integer(l->int_type, 1);
    return lc_is_pointer(type) ? one : lc_convert(type, one);
}

zot_object *lc_increment(lc_state *l, zot_object *increment, bool is_used)
{
    zot_object *target = zot_detach(suif_c_increment_target(increment));
    update change = {.type = suif_c_promote_operand(l->file_set, target),
                     .make = suif_c_increment_is_decrement(increment) ? suif_new_subtract
                                                                      : suif_new_add,
                     .is_used = is_used,
                     .gives_old = suif_c_increment_is_postfix(increment)};
    change.operand = one_for(l, change.type);
    change.place = lc_place(l, target);
    return lc_succeed(l, increment, apply(l, change));
}
