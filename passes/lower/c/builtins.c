/* Calls and builtins. Those that Standard SUIF has a class or a constant for become that. */
#include "lowering.h"

/* Takes the first argument, and gives a root; or changes nothing and gives NULL. */
typedef zot_object *handler(lc_state *l, zot_object *e, zot_object *first);

typedef struct builtin {
    const char *name;
    size_t argument_count;
    handler *lower;
} builtin;

static zot_object *answer(lc_state *l, zot_object *e, zot_object *first)
{
    (void)l;
    (void)first;
    sty_int value;
    return suif_evaluate_integer(e, &value) ? lc_constant(lc_type(e), value) : NULL;
}

static bool is_microsoft_list(const zot_object *type)
{
    for (type = suif_unqualified(type); suif_is_named_type(type); type = suif_named_type_base(type))
        if (strcmp(pyg_sto_name(type), "__builtin_ms_va_list") == 0)
            return true;
    return false;
}

/* Where a `va_list` is an array, the argument has decayed, or is a parameter that points to one. */
static zot_object *list_address(lc_state *l, zot_object *argument)
{
    zot_object *list = suif_c_type(l->file_set, SUIF_TYPE_VA_LIST);
    if (!lc_is_array(list) || is_microsoft_list(lc_type(argument)))
        return lc_address(l, lc_place(l, zot_detach(argument)));
    if (zot_id(argument) == SUIF_C_DECAY &&
        suif_same_type(lc_type(suif_c_decay_operand(argument)), list))
        return lc_address(l, lc_place(l, zot_detach(suif_c_decay_operand(argument))));
    return lc_point_at(l, list, lc_value(l, zot_detach(argument)));
}

static zot_object *start_list(lc_state *l, zot_object *e, zot_object *first)
{
    (void)e;
    return suif_new_va_start(l->context, NULL, list_address(l, first));
}

static zot_object *next_in_list(lc_state *l, zot_object *e, zot_object *first)
{
    lc_save_bounds(l, lc_type(e));
    return suif_new_va_arg(l->context, lc_type(e), list_address(l, first));
}

static zot_object *copy_list(lc_state *l, zot_object *e, zot_object *first)
{
    (void)e;
    zot_object *second = zot_next(first), *list = list_address(l, first);
    return suif_new_va_copy(l->context, NULL, list, list_address(l, second));
}

static zot_object *end_list(lc_state *l, zot_object *e, zot_object *first)
{
    (void)e;
    return suif_new_va_end(l->context, NULL, list_address(l, first));
}

static zot_object *make_complex(lc_state *l, zot_object *e, zot_object *first)
{
    if (l->is_static)
        return NULL;
    zot_object *parts[] = {first, zot_next(first)}, *result = lc_temporary(l, lc_type(e));
    for (size_t i = 0; i < STY_COUNT(parts); i++)
        lc_write(l, lc_complex_part(l, lc_place_of(l, result), i == 1),
                 lc_root(l, zot_detach(parts[i])));
    return suif_make_read(result);
}

/* Its first argument must stay a call. */
static zot_object *call_with_chain(lc_state *l, zot_object *e, zot_object *first)
{
    zot_object *chain = lc_value(l, zot_detach(zot_next(first)));
    zot_object *result = zot_clone_shallow(e);
    suif_c_builtin_append_arguments(result, lc_root(l, zot_detach(first)));
    suif_c_builtin_append_arguments(result, chain);
    return result;
}

/* It is asked about what its first argument names, and the second is an attribute. */
static zot_object *has_attribute(lc_state *l, zot_object *e, zot_object *first)
{
    zot_object *result = zot_clone_shallow(e), *attribute = zot_next(first);
    zot_object *outer = lc_begin_list(l), *subject = zot_detach(first);
    bool is_named = lc_is_lvalue(subject) || suif_c_is_function_designator(subject);
    subject = is_named ? lc_place(l, subject) : lc_root(l, subject);
    lc_drop(l, lc_end_list(l, outer));
    suif_c_builtin_append_arguments(result, subject);
    suif_c_builtin_append_arguments(result, lc_root(l, zot_detach(attribute)));
    return result;
}

static zot_object *expected_value(lc_state *l, zot_object *e, zot_object *first)
{
    ZOT_EACH_IN_LIST (hint, zot_next(first))
        lc_discard(l, zot_detach(hint));
    return lc_convert(lc_type(e), lc_value(l, zot_detach(first)));
}

static zot_object *infinity(lc_state *l, zot_object *e, zot_object *first)
{
    (void)l;
    (void)first;
    return suif_make_real(lc_type(e), "inf");
}

static zot_object *plain_nan(lc_state *l, zot_object *e, zot_object *first)
{
    (void)l;
    while (zot_id(first) == SUIF_CONVERT || zot_id(first) == SUIF_C_DECAY)
        first = suif_is_convert(first) ? suif_unary_operand(first) : suif_c_decay_operand(first);
    bool is_plain = zot_id(first) == SUIF_C_STRING && !*suif_c_string_value(first);
    return is_plain ? suif_make_real(lc_type(e), "nan") : NULL;
}

/* The pointer is not evaluated, and nothing is known of one that has side effects. */
static zot_object *object_size(lc_state *l, zot_object *e, zot_object *first)
{
    sty_int kind;
    if (lc_is_pure_as_written(first) || !suif_evaluate_integer(zot_next(first), &kind))
        return NULL;
    return lc_convert(lc_type(e),
                      suif_make_integer(l->int_type, sty_int_to_i64(kind) < 2 ? -1 : 0));
}

/* Each table ends with an entry that has no name. */
static const builtin always_lowered[] = {
    {"__builtin_va_start", 2, start_list},
    {"__builtin_va_arg", 2, next_in_list},
    {"__builtin_va_copy", 2, copy_list},
    {"__builtin_va_end", 1, end_list},
    {"__builtin_ms_va_start", 2, start_list},
    {"__builtin_ms_va_copy", 2, copy_list},
    {"__builtin_ms_va_end", 1, end_list},
    {"__builtin_sysv_va_start", 2, start_list},
    {"__builtin_sysv_va_copy", 2, copy_list},
    {"__builtin_sysv_va_end", 1, end_list},
    {"__builtin_constant_p", 1, answer},
    {"__builtin_types_compatible_p", 2, answer},
    {"__builtin_choose_expr", 3, answer},
    {"__alignof__", 1, answer},
    {0},
};

static const builtin sometimes_lowered[] = {
    {"__builtin_classify_type", 1, answer},
    {"__builtin_has_attribute", 2, has_attribute},
    {"__builtin_complex", 2, make_complex},
    {"__builtin_call_with_static_chain", 2, call_with_chain},
    {0},
};

static const builtin with_prototypes[] = {
    {"__builtin_expect", 2, expected_value},
    {"__builtin_expect_with_probability", 3, expected_value},
    {"__builtin_inf", 0, infinity},
    {"__builtin_inff", 0, infinity},
    {"__builtin_infl", 0, infinity},
    {"__builtin_huge_val", 0, infinity},
    {"__builtin_huge_valf", 0, infinity},
    {"__builtin_huge_vall", 0, infinity},
    {"__builtin_nan", 1, plain_nan},
    {"__builtin_nanf", 1, plain_nan},
    {"__builtin_nanl", 1, plain_nan},
    {"__builtin_object_size", 2, object_size},
    {"__builtin_dynamic_object_size", 2, object_size},
    {0},
};

/* Empty for a call of anything but a builtin. */
static const char *name_of(const zot_object *e)
{
    if (zot_id(e) == SUIF_C_BUILTIN)
        return suif_c_builtin_name(e);
    const zot_object *callee = suif_call_callee(e);
    const zot_object *symbol =
        zot_id(callee) == SUIF_LOAD_ADDRESS ? suif_load_address_symbol(callee) : NULL;
    return symbol && pyg_sto_origin(symbol) == PYG_STO_ORIGIN_BUILTIN ? pyg_sto_name(symbol) : "";
}

static zot_object *first_argument(const zot_object *e)
{
    return suif_is_call(e) ? suif_call_arguments(e) : suif_c_builtin_arguments(e);
}

static const builtin *find(const builtin *table, const zot_object *e)
{
    const char *name = name_of(e);
    for (; *name && table->name; table++) {
        if (strcmp(table->name, name) != 0)
            continue;
        size_t count =
            suif_is_call(e) ? suif_call_arguments_count(e) : suif_c_builtin_arguments_count(e);
        return count == table->argument_count ? table : NULL;
    }
    return NULL;
}

static zot_object *lower_as(lc_state *l, zot_object *e, const builtin *known)
{
    zot_object *root = known ? known->lower(l, e, first_argument(e)) : NULL;
    if (!root)
        return lc_operands(l, e);
    for (zot_object *unused; (unused = first_argument(e));)
        lc_drop(l, zot_detach(unused));
    return lc_succeed(l, e, root);
}

bool lc_is_lowered_builtin(const zot_object *e)
{
    return find(always_lowered, e);
}

zot_object *lc_builtin(lc_state *l, zot_object *e)
{
    const builtin *known = find(always_lowered, e);
    return lower_as(l, e, known ? known : find(sometimes_lowered, e));
}

zot_object *lc_call(lc_state *l, zot_object *call)
{
    /* The bounds in the type of a parameter are the callee's to evaluate. */
    ZOT_EACH_IN_LIST (argument, suif_call_arguments(call))
        if (zot_id(argument) == SUIF_CONVERT && suif_convert_is_implicit(argument))
            pyg_instruction_set_type(argument, lc_fixed_type(l, lc_type(argument)));
    return lower_as(l, call, find(with_prototypes, call));
}

bool lc_is_argument_pack(const zot_object *instruction)
{
    const char *name = name_of(instruction);
    return *name && strcmp(name, "__builtin_va_arg_pack") == 0;
}

static zot_object *memory_function(lc_state *l, const char *name, zot_object *second)
{
    zot_object *known =
        pyg_lookup_in(pyg_file_set_externals(l->file_set), name, &pyg_procedure_symbol_class);
    if (known)
        return known;
    zot_object *pointer = lc_pointer_to(l, l->void_type);
    zot_object *parameters[] = {pointer, second, l->size_type};
    zot_object *symbol = suif_add_declaration(
        l->file_set, name,
        suif_procedure_of(l->file_set, pointer, parameters, STY_COUNT(parameters), false));
    pyg_sto_set_origin(symbol, PYG_STO_ORIGIN_BUILTIN);
    return symbol;
}

void lc_fill_bytes(lc_state *l, zot_object *place, zot_object *source)
{
    zot_object *function =
        source
            ? memory_function(l, "__builtin_memcpy",
                              lc_pointer_to(l, suif_qualify(l->file_set, l->void_type, SUIF_CONST)))
            : memory_function(l, "__builtin_memset", l->int_type);
    int64_t bits = suif_type_size(lc_type(place));
    zot_object *size =
        bits < 0 ? lc_size_of(l, lc_type(place)) : suif_make_integer(l->size_type, bits / 8);
    zot_object *arguments[] = {lc_address(l, place),
                               source ? source : suif_make_integer(l->int_type, 0), size};
    lc_emit(l, suif_make_call(l->file_set, function, arguments, STY_COUNT(arguments)));
}
