/* The rules of types, symbols and information blocks. Once they hold, every question about a type
 * ends, and every size and alignment is fit to divide by. */
#include <pyg/program.h>
#include <zot/walk.h>

#include "rules.h"
#include "target.h"

bool suif_distinct_types_agree(const zot_object *a, const zot_object *b)
{
    a = rule_bare(a);
    b = rule_bare(b);
    unsigned kind = rule_kind(a), other = rule_kind(b);
    if (a == b || kind != other || kind == RULE_ANY)
        return (kind & other) != 0;
    if (kind & (RULE_POINTER | RULE_ARRAY | RULE_VOID | RULE_PROCEDURE))
        return true;
    if (kind == RULE_REAL)
        return suif_float_type_format(a) == suif_float_type_format(b);
    if (kind == RULE_GROUP || suif_is_boolean_type(a) != suif_is_boolean_type(b))
        return false;
    int64_t size = pyg_data_type_bit_size(a), other_size = pyg_data_type_bit_size(b);
    if (size < 0 || other_size < 0)
        return true;
    return size == other_size &&
           (zot_id(a) != SUIF_INTEGER_TYPE || zot_id(b) != SUIF_INTEGER_TYPE ||
            suif_integer_type_is_signed(a) == suif_integer_type_is_signed(b));
}

/* The one type that this one is made from, or NULL. */
static const zot_object *next_link(const zot_object *type, bool past_pointers)
{
    if (suif_is_pointer_type(type))
        return past_pointers ? suif_pointer_type_target(type) : NULL;
    if (suif_is_array_type(type))
        return suif_array_type_element(type);
    if (suif_is_complex_type(type))
        return suif_complex_type_element(type);
    if (suif_c_is_vector_type(type))
        return suif_c_vector_type_element(type);
    if (suif_is_enumerated_type(type))
        return suif_enumerated_type_underlying(type);
    if (suif_is_named_type(type))
        return suif_named_type_base(type);
    return pyg_is_qualified_type(type) ? pyg_qualified_type_base(type) : NULL;
}

/* The last type of the chain, or NULL if there is no last. */
static const zot_object *chain_end(const zot_object *type, bool past_pointers)
{
    const zot_object *mark = type;
    size_t steps = 0;
    for (const zot_object *next; (next = next_link(type, past_pointers)); steps++) {
        if ((type = next) == mark)
            return NULL;
        if ((steps & (steps + 1)) == 0)
            mark = type;
    }
    return type;
}

/* A search for a procedure type among its own parts, or for a group among its own fields. */
typedef struct search {
    const zot_object *wanted;
    bool found;
    sty_map seen;
    STY_VECTOR(const zot_object *) pending;
} search;

static void consider(void *data, zot_object *part)
{
    search *state = data;
    bool for_group = suif_is_group_type(state->wanted), is_new = false;
    const zot_object *end = chain_end(part, !for_group);
    if (end == state->wanted)
        state->found = true;
    else if (for_group ? suif_is_group_type(end) : pyg_is_procedure_type(end))
        sty_map_enter(&state->seen, end, &is_new);
    if (is_new)
        STY_PUSH(&state->pending, end);
}

static bool contains_itself(const zot_object *type)
{
    search state = {.wanted = type};
    for (; type && !state.found; type = state.pending.count ? STY_POP(&state.pending) : NULL) {
        if (!suif_is_group_type(type))
            zot_each_reference(type, consider, &state);
        else if (suif_group_type_members(type))
            ZOT_EACH_IN_LIST (field, pyg_table_symbols(suif_group_type_members(type)))
                consider(&state, pyg_symbol_type(field));
    }
    sty_map_release(&state.seen);
    STY_RELEASE(&state.pending);
    return state.found;
}

/* `unset` is the value that says nothing. */
static bool verify_alignment(const zot_object *object, int64_t bits, int64_t unset)
{
    return PYG_RULE(object,
                    bits == unset || (bits > 0 && bits <= UINT32_MAX && !(bits & (bits - 1))),
                    "has an alignment that is not a power of two");
}

static bool verify_array(const zot_object *array)
{
    return PYG_RULE(array, rule_kind(suif_array_type_element(array)) & RULE_DATA,
                    "needs elements of a data type") &&
           PYG_RULE(array, suif_array_type_count(array) >= -1, "has a negative count") &&
           rule_integer(array, suif_array_type_count_expression(array)) &&
           rule_integer(array, suif_array_type_lower_expression(array));
}

static bool verify_group(const zot_object *group)
{
    const zot_object *first = pyg_table_symbols(suif_group_type_members(group));
    int64_t size = pyg_data_type_bit_size(group);
    for (const zot_object *field = first; field && size >= 0; field = zot_next(field))
        if (suif_field_bit_offset(field) > size)
            return pyg_reject(field, "lies outside its group");
    return PYG_RULE(group, !first || suif_group_type_is_complete(group),
                    "has fields but is incomplete") &&
           PYG_RULE(group, !contains_itself(group), "contains itself") &&
           verify_alignment(group, suif_group_type_min_alignment(group), 0) &&
           verify_alignment(group, suif_group_type_max_field_alignment(group), 0);
}

static bool verify_data_type(const zot_object *type)
{
    int64_t size = pyg_data_type_bit_size(type);
    if (!PYG_RULE(type, size >= -1, "has a negative size") ||
        !verify_alignment(type, pyg_data_type_bit_alignment(type), -1))
        return false;
    if (suif_is_array_type(type))
        return verify_array(type);
    if (suif_is_group_type(type))
        return verify_group(type);
    if (suif_is_complex_type(type) || suif_c_is_vector_type(type))
        return PYG_RULE(type, rule_kind(next_link(type, false)) & (RULE_INTEGER | RULE_REAL),
                        "needs integer or floating elements");
    return PYG_RULE(type, !suif_is_integer_type(type) || (size && size < STY_INT_MAX_BITS / 2),
                    "has a width that is out of range");
}

static bool verify_type(const zot_object *type, sty_therapist *doc)
{
    (void)doc;
    if (pyg_is_procedure_type(type) ? contains_itself(type) : !chain_end(type, true))
        return pyg_reject(type, "is made from itself");
    if (suif_is_named_type(type))
        return verify_alignment(type, suif_named_type_bit_alignment(type), 0);
    return !pyg_is_data_type(type) || verify_data_type(type);
}

static bool verify_field(const zot_object *field)
{
    const zot_object *type = rule_bare(pyg_symbol_type(field));
    int64_t width = suif_field_bit_width(field);
    if (!PYG_RULE(field, !zot_owner(field) || suif_is_group_table(zot_owner(field)),
                  "is not in a group") ||
        !PYG_RULE(field, rule_kind(type) & RULE_DATA, "needs a data type") ||
        !PYG_RULE(field, suif_field_bit_offset(field) >= -1, "has a negative offset"))
        return false;
    if (width == -1)
        return true;
    return PYG_RULE(field, rule_kind(type) == RULE_INTEGER, "is a bit-field but no integer") &&
           PYG_RULE(field,
                    width >= 0 &&
                        (width <= pyg_data_type_bit_size(type) || pyg_data_type_bit_size(type) < 0),
                    "has a width that its type cannot hold");
}

static bool verify_symbol(const zot_object *symbol, sty_therapist *doc)
{
    (void)doc;
    unsigned kind = rule_kind(pyg_symbol_type(symbol));
    if (suif_is_group_table(zot_owner(symbol)) && !suif_is_field(symbol))
        return pyg_reject(symbol, "is in a group but is no field");
    /* A missing type is pyg's to report. */
    if (pyg_is_procedure_symbol(symbol))
        return PYG_RULE(symbol, !kind || (kind & RULE_PROCEDURE), "needs a procedure type");
    if (pyg_is_variable(symbol))
        return PYG_RULE(symbol, kind != RULE_PROCEDURE, "has a procedure type") &&
               verify_alignment(symbol, pyg_variable_min_alignment(symbol), 0) &&
               (!suif_is_field(symbol) || verify_field(symbol));
    return PYG_RULE(symbol, !suif_is_enumerator(symbol) || (kind & RULE_INTEGER),
                    "needs an integer type");
}

static bool verify_target(const zot_object *target, sty_therapist *doc)
{
    (void)doc;
    return PYG_RULE(target, suif_target_byte_size(target) && suif_target_pointer_size(target),
                    "gives bytes or pointers no size") &&
           verify_alignment(target, suif_target_pointer_alignment(target), -1) &&
           verify_alignment(target, suif_target_max_alignment(target), -1) &&
           verify_alignment(target, suif_target_max_field_alignment(target), 0);
}

static const zot_class *class_of_c_type(size_t name)
{
    switch (name) {
    case SUIF_TYPE_VOID: return &pyg_void_type_class;
    case SUIF_TYPE_BOOL: return &suif_boolean_type_class;
    case SUIF_TYPE_FLOAT:
    case SUIF_TYPE_DOUBLE:
    case SUIF_TYPE_LONG_DOUBLE: return &suif_float_type_class;
    case SUIF_TYPE_VA_LIST: return &suif_named_type_class;
    default: return &suif_integer_type_class;
    }
}

static bool verify_c_information(const zot_object *block, sty_therapist *doc)
{
    (void)doc;
    if (suif_c_information_types_count(block) < SUIF_TYPE_COUNT)
        return pyg_reject(block, "lacks some of C's types");
    for (size_t name = 0; name < SUIF_TYPE_COUNT; name++) {
        const zot_object *type = suif_c_information_types_at(block, name);
        if (zot_class_of(type) != class_of_c_type(name) ||
            (pyg_is_data_type(type) && pyg_data_type_bit_size(type) <= 0))
            return pyg_reject(block, "has a type of the wrong class, or with no size");
    }
    return PYG_RULE(block, !zot_owner(block) || suif_target_of(zot_owner(block)),
                    "needs a target_machine_block beside it");
}

static bool verify_file_set(const zot_object *file_set, sty_therapist *doc)
{
    (void)doc;
    return PYG_RULE(file_set, pyg_find_information(file_set, &suif_c_information_class),
                    "needs a c_information_block");
}

void suif_add_type_rules(zot_context *context)
{
    static const zot_hooks type = {.verify = verify_type}, symbol = {.verify = verify_symbol};
    static const zot_hooks target = {.verify = verify_target},
                           c_types = {.verify = verify_c_information};
    static const zot_hooks file_set = {.verify = verify_file_set};
    zot_add_hooks(context, &pyg_file_set_class, &file_set);
    zot_add_hooks(context, &pyg_type_class, &type);
    zot_add_hooks(context, &pyg_symbol_class, &symbol);
    zot_add_hooks(context, &suif_target_class, &target);
    zot_add_hooks(context, &suif_c_information_class, &c_types);
}
