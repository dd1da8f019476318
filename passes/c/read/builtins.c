/* The builtins that no prototype describes, because they take types or values of any type. Their
 * arguments are not converted, and the type of the result follows from a rule. */
#include "declarations.h"
#include "expressions.h"

typedef enum rule {
    GIVES_VOID,
    GIVES_INT,
    GIVES_BOOL,
    GIVES_FIRST,   /* the type of the first argument */
    GIVES_POINTEE, /* the type that the first argument points to */
    GIVES_SECOND,  /* the second argument, which is a type */
    GIVES_CHOSEN,
    GIVES_COMPLEX,
    GIVES_GENERIC, /* the result of that function among its arguments which fits the others */
    GIVES_SHUFFLED /* elements of the first argument, one for each after the second */
} rule;

typedef struct family {
    const char *prefix, *names;
    rule rule;
    unsigned least, most; /* arguments */
    unsigned types;       /* a bit for each argument that is a type */
} family;

enum { ANY = 1 << 16 };

static const family families[] = {
    {"__builtin_", "va_end ms_va_end sysv_va_end clear_padding", GIVES_VOID, 1, 1, 0},
    {"__builtin_", "va_start va_copy ms_va_start ms_va_copy sysv_va_start sysv_va_copy", GIVES_VOID,
     2, 2, 0},
    {"__builtin_", "va_arg convertvector", GIVES_SECOND, 2, 2, 2},
    {"__builtin_", "constant_p classify_type isfinite isinf isinf_sign isnan isnormal signbit",
     GIVES_INT, 1, 1, 0},
    {"__builtin_", "isgreater isgreaterequal isless islessequal islessgreater isunordered",
     GIVES_INT, 2, 2, 0},
    {"__builtin_", "fpclassify", GIVES_INT, 6, 6, 0},
    {"__builtin_", "types_compatible_p", GIVES_INT, 2, 2, 3},
    {"__builtin_",
     "add_overflow sub_overflow mul_overflow add_overflow_p sub_overflow_p mul_overflow_p",
     GIVES_BOOL, 3, 3, 0},
    {"__builtin_", "choose_expr", GIVES_CHOSEN, 3, 3, 0},
    {"__builtin_", "complex", GIVES_COMPLEX, 2, 2, 0},
    {"__builtin_", "tgmath", GIVES_GENERIC, 3, ANY, 0},
    {"__builtin_", "shuffle", GIVES_FIRST, 2, 3, 0},
    {"__builtin_", "shufflevector", GIVES_SHUFFLED, 3, ANY, 0},
    {"__builtin_", "assoc_barrier speculation_safe_value call_with_static_chain", GIVES_FIRST, 1, 2,
     0},
    {"__builtin_", "nondeterministic_value", GIVES_FIRST, 1, 1, 0},
    {"__builtin_", "bit_cast", GIVES_FIRST, 2, 2, 1},
    {"__builtin_", "nontemporal_load", GIVES_POINTEE, 1, 1, 0},
    {"__builtin_elementwise_", "abs add_sat max min sub_sat", GIVES_FIRST, 1, 2, 0},
    {"__atomic_",
     "load_n exchange_n add_fetch sub_fetch and_fetch xor_fetch or_fetch nand_fetch fetch_add "
     "fetch_sub fetch_and fetch_xor fetch_or fetch_nand",
     GIVES_POINTEE, 2, 3, 0},
    {"__atomic_", "load store store_n exchange clear thread_fence signal_fence", GIVES_VOID, 1, 4,
     0},
    {"__atomic_", "compare_exchange compare_exchange_n test_and_set always_lock_free is_lock_free",
     GIVES_BOOL, 2, 6, 0},
    {"__c11_atomic_", "load exchange fetch_add fetch_sub fetch_and fetch_xor fetch_or fetch_nand",
     GIVES_POINTEE, 2, 3, 0},
    {"__c11_atomic_", "init store thread_fence signal_fence", GIVES_VOID, 1, 3, 0},
    {"__c11_atomic_", "compare_exchange_strong compare_exchange_weak is_lock_free", GIVES_BOOL, 1,
     5, 0},
    {"__sync_",
     "fetch_and_add fetch_and_sub fetch_and_or fetch_and_and fetch_and_xor fetch_and_nand "
     "add_and_fetch sub_and_fetch or_and_fetch and_and_fetch xor_and_fetch nand_and_fetch "
     "val_compare_and_swap lock_test_and_set",
     GIVES_POINTEE, 2, ANY, 0},
    {"__sync_", "bool_compare_and_swap", GIVES_BOOL, 3, ANY, 0},
    {"__sync_", "synchronize lock_release", GIVES_VOID, 0, ANY, 0},
};

bool cr_is_among(const char *name, size_t size, const char *names)
{
    for (const char *next = names; *next;) {
        size_t length = strcspn(next, " ");
        if (length == size && memcmp(next, name, size) == 0)
            return true;
        next += length + (next[length] == ' ');
    }
    return false;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool cr_is_builtin_name(const char *name)
{
    for (size_t i = 0; name[0] == '_' && i < STY_COUNT(families); i++)
        if (starts_with(name, families[i].prefix))
            return true;
    return false;
}

static const family *family_of(const char *name)
{
    for (size_t i = 0; i < STY_COUNT(families); i++) {
        if (!starts_with(name, families[i].prefix))
            continue;
        const char *rest = name + strlen(families[i].prefix);
        if (cr_is_among(rest, strlen(rest), families[i].names))
            return &families[i];
    }
    return NULL;
}

void cr_declare_builtin_type(cr_reader *r, cr_name *name)
{
    static const struct {
        const char *name;
        suif_c_type_name type;
    } supplied[] = {{"__builtin_va_list", SUIF_TYPE_VA_LIST},
                    {"__builtin_sysv_va_list", SUIF_TYPE_VA_LIST},
                    {"__int128_t", SUIF_TYPE_INT128},
                    {"__uint128_t", SUIF_TYPE_UNSIGNED_INT128}};
    for (size_t i = 0; i < STY_COUNT(supplied); i++)
        if (strcmp(name->text, supplied[i].name) == 0 && r->types[supplied[i].type])
            cr_bind(r, NULL, name, &name->ordinary, r->types[supplied[i].type]);
    if (r->snippet || strcmp(name->text, "__builtin_ms_va_list") != 0)
        return;
    zot_object *list =
        suif_new_named_type(r->context, suif_pointer_to(r->file_set, r->types[SUIF_TYPE_CHAR]));
    pyg_sto_set_origin(list, PYG_STO_ORIGIN_BUILTIN);
    pyg_enter(pyg_file_set_externals(r->file_set), cr_named(r, list, name, STY_NOWHERE));
    cr_bind(r, NULL, name, &name->ordinary, list);
}

bool cr_is_untyped(const zot_object *operand)
{
    return suif_c_is_builtin(operand) && cr_is(operand, CR_IS_VOID) &&
           !family_of(suif_c_builtin_name(operand));
}

zot_object *cr_typed(cr_reader *r, zot_object *operand)
{
    if (cr_is_untyped(operand))
        cr_probe_builtin(r, operand);
    if (!cr_is_untyped(operand))
        return operand;
    return cr_error(r, zot_position(operand),
                    "the builtin '%s' is not known, and its type matters here",
                    suif_c_builtin_name(operand));
}

/* NULL if the arguments do not allow the rule. */
static zot_object *result_type(cr_reader *r, rule how, const zot_object *call, unsigned count)
{
    const zot_object *first = suif_c_builtin_arguments(call);
    switch (how) {
    case GIVES_VOID: return r->types[SUIF_TYPE_VOID];
    case GIVES_INT: return r->types[SUIF_TYPE_INT];
    case GIVES_BOOL: return r->types[SUIF_TYPE_BOOL];
    case GIVES_FIRST: return suif_unqualified(cr_type_of(first));
    case GIVES_SECOND: return suif_unqualified(cr_type_of(zot_next(first)));
    case GIVES_CHOSEN: return cr_chosen(call) == call ? NULL : cr_type_of(cr_chosen(call));
    case GIVES_POINTEE:
        return cr_is(first, CR_IS_POINTER) ? suif_unqualified(suif_type_element(cr_type_of(first)))
                                           : NULL;
    case GIVES_GENERIC: return cr_tgmath_type(r, first);
    case GIVES_COMPLEX:
        return cr_is(first, CR_IS_REAL)
                   ? suif_complex_of(r->file_set, suif_bare_type(cr_type_of(first)))
                   : NULL;
    case GIVES_SHUFFLED:
        if (!cr_is(first, CR_IS_VECTOR))
            return NULL;
        return cr_vector_of(r, cr_element_type(r, suif_bare_type(cr_type_of(first))), count - 2);
    }
    return NULL;
}

static zot_object *prepare_argument(cr_reader *r, const family *known, const cr_link *link,
                                    unsigned index)
{
    zot_object *argument = link->object;
    if (!argument)
        return NULL;
    bool wants_type = known && index < 8 && (known->types >> index & 1);
    if (known && wants_type != suif_c_is_type_argument(argument))
        return cr_error(r, link->at, "this argument must be a %s", wants_type ? "type" : "value");
    if (suif_c_is_type_argument(argument))
        return argument;
    argument = cr_typed(r, argument);
    return known && known->rule == GIVES_CHOSEN ? cr_undecayed(r, argument) : cr_decay(r, argument);
}

zot_object *cr_call_builtin(cr_reader *r, const cr_name *name, cr_list arguments, sty_position at)
{
    const family *known = family_of(name->text);
    zot_object *call =
        cr_placed(r, suif_c_new_builtin(r->context, r->types[SUIF_TYPE_VOID], name->text), at);
    unsigned count = 0;
    for (const cr_link *link = arguments.first; link; link = link->next) {
        zot_object *argument = prepare_argument(r, known, link, count++);
        if (!argument)
            return NULL;
        suif_c_builtin_append_arguments(call, argument);
    }
    /* The compiler's own headers make thousands of these calls, and say the type of nearly all. */
    if (!known && !r->is_system)
        cr_probe_builtin(r, call);
    if (!known)
        return call;
    bool is_counted = count >= known->least && count <= known->most;
    zot_object *type = is_counted ? result_type(r, known->rule, call, count) : NULL;
    if (!type)
        return cr_error(r, at, "'%s' cannot take these arguments", name->text);
    pyg_instruction_set_type(call, type);
    return call;
}
