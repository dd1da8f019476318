/* The builtins that GCC allows in constant expressions. */
#include <suif/c_types.h>
#include <suif/shapes.h>

#include "../src/evaluation.h"

typedef struct builtin_call {
    const zot_object *instruction;
    const zot_object *first; /* of its arguments; never NULL unless the builtin takes none */
    unsigned depth;
    suif_known *result;
} builtin_call;

static bool give(const builtin_call *call, uint64_t number)
{
    return suif_give_place(call->instruction, (suif_place){NULL, number}, call->result);
}

static bool choose_expr(const builtin_call *call)
{
    suif_value test;
    if (!suif_evaluate_number(call->first, call->depth, &test))
        return false;
    const zot_object *if_true = zot_next(call->first);
    return suif_evaluate(suif_value_is_zero(&test) ? zot_next(if_true) : if_true, call->depth,
                         call->result);
}

/* The literal that the pointer points into, or NULL. */
static const zot_object *literal_at(const zot_object *pointer, unsigned depth, uint64_t *offset)
{
    suif_place place = {pointer, 0};
    if (!suif_c_is_string(pointer) && !suif_evaluate_pointer(pointer, depth, &place))
        return NULL;
    *offset = place.offset;
    return suif_c_is_string(place.base) ? place.base : NULL;
}

static bool constant_p(const builtin_call *call)
{
    suif_known known = {.base = call->first};
    if (!suif_c_is_string(call->first) && !suif_evaluate(call->first, call->depth, &known))
        return give(call, false);
    return give(call, !known.base || (suif_c_is_string(known.base) && !known.value.integer.word));
}

static bool string_length(const builtin_call *call)
{
    uint64_t offset;
    const zot_object *literal = literal_at(call->first, call->depth, &offset);
    return literal && offset <= sty_length(suif_c_string_value(literal)) &&
           suif_type_size(suif_type_element(pyg_instruction_type(literal))) == 8 &&
           give(call, strlen(suif_c_string_value(literal) + offset));
}

static bool types_compatible_p(const builtin_call *call)
{
    return give(call, suif_c_compatible_unqualified(pyg_instruction_type(call->first),
                                                    pyg_instruction_type(zot_next(call->first))));
}

static bool alignment(const builtin_call *call)
{
    const zot_object *type = pyg_instruction_type(call->first);
    return suif_give_bytes(call->instruction, type, suif_type_alignment(type), call->result);
}

static bool expect(const builtin_call *call)
{
    suif_value hint;
    ZOT_EACH_IN_LIST (other, zot_next(call->first))
        if (!suif_evaluate_number(other, call->depth, &hint))
            return false;
    return suif_evaluate_number(call->first, call->depth, &call->result->value) &&
           suif_value_convert(&call->result->value, pyg_instruction_type(call->instruction));
}

static bool absolute(const builtin_call *call)
{
    return expect(call) &&
           suif_value_unary(SUIF_ABSOLUTE_VALUE, &call->result->value, call->result->value.type);
}

static bool infinity(const builtin_call *call)
{
    return suif_value_of_text(pyg_instruction_type(call->instruction), "inf", &call->result->value);
}

/* The numbers of GCC's "typeclass.h". An argument is promoted first, so all integers are alike. */
static bool classify_type(const builtin_call *call)
{
    enum { INTEGER = 1, POINTER = 5, REAL = 8, COMPLEX = 9, RECORD = 12, UNION = 13 };
    const zot_object *type = suif_bare_type(pyg_instruction_type(call->first));
    switch (zot_id(type)) {
    case SUIF_INTEGER_TYPE:
    case SUIF_ENUMERATED_TYPE: return give(call, INTEGER);
    case SUIF_POINTER_TYPE: return give(call, POINTER);
    case SUIF_FLOAT_TYPE: return give(call, REAL);
    case SUIF_COMPLEX_TYPE: return give(call, COMPLEX);
    case SUIF_GROUP_TYPE: return give(call, suif_group_type_is_union(type) ? UNION : RECORD);
    default: return false;
    }
}

/* Whether the exact result is beyond the type of the third argument. A bit-field there has a range
 * of its own, so only a constant is taken. */
static bool overflows(const builtin_call *call, sty_int_operator operation)
{
    suif_value a, b, range;
    sty_int exact;
    const zot_object *second = zot_next(call->first);
    return suif_evaluate_number(call->first, call->depth, &a) && suif_type_is_integral(a.type) &&
           suif_evaluate_number(second, call->depth, &b) && suif_type_is_integral(b.type) &&
           suif_evaluate_number(zot_next(second), call->depth, &range) &&
           suif_is_integer_type(suif_bare_type(range.type)) &&
           sty_int_compute(zot_lexicon(zot_context_of(second)), operation, a.integer, b.integer,
                           &exact) &&
           give(call, !sty_int_fits(exact, (unsigned)suif_type_size(range.type),
                                    suif_type_is_signed(range.type)));
}

static bool sum_overflows(const builtin_call *call)
{
    return overflows(call, STY_ADD);
}

static bool difference_overflows(const builtin_call *call)
{
    return overflows(call, STY_SUBTRACT);
}

static bool product_overflows(const builtin_call *call)
{
    return overflows(call, STY_MULTIPLY);
}

/* The argument, which the call has converted to the parameter's type, as bits. */
static bool read_bits(const builtin_call *call, uint64_t *bits, unsigned *width)
{
    suif_value value;
    if (!suif_evaluate_number(call->first, call->depth, &value) ||
        !suif_type_is_integral(value.type))
        return false;
    int64_t size = suif_type_size(value.type);
    if (size <= 0 || size > 64)
        return false;
    *width = (unsigned)size;
    *bits = sty_int_low_bits(value.integer) & UINT64_MAX >> (64 - size);
    return true;
}

static unsigned leading_zeros(uint64_t bits, unsigned width)
{
    return bits ? (unsigned)__builtin_clzll(bits) - (64 - width) : width;
}

typedef enum bit_operation {
    NO_BITS,
    LEADING_ZEROS,
    TRAILING_ZEROS,
    FIRST_SET,
    POPULATION,
    PARITY,
    SIGN_COPIES,
    SWAP_BYTES
} bit_operation;

static bool operate_on_bits(const builtin_call *call, bit_operation operation)
{
    uint64_t bits;
    unsigned width;
    if (!read_bits(call, &bits, &width))
        return false;
    uint64_t flipped = bits ^ UINT64_MAX >> (64 - width);
    switch (operation) {
    case LEADING_ZEROS: return bits && give(call, leading_zeros(bits, width));
    case TRAILING_ZEROS: return bits && give(call, (unsigned)__builtin_ctzll(bits));
    case FIRST_SET: return give(call, bits ? (unsigned)__builtin_ctzll(bits) + 1 : 0);
    case POPULATION: return give(call, (unsigned)__builtin_popcountll(bits));
    case PARITY: return give(call, (unsigned)__builtin_parityll(bits));
    case SIGN_COPIES: return give(call, leading_zeros(flipped < bits ? flipped : bits, width) - 1);
    default: return give(call, __builtin_bswap64(bits) >> (64 - width));
    }
}

#define WITH_LONGS(name, operation)                             \
    {name, 1, NULL, operation}, {name "l", 1, NULL, operation}, \
    {                                                           \
        name "ll", 1, NULL, operation                           \
    }
#define WITH_FLOATS(name, count, handler)                                 \
    {name, count, handler, NO_BITS}, {name "f", count, handler, NO_BITS}, \
    {                                                                     \
        name "l", count, handler, NO_BITS                                 \
    }

static const struct builtin {
    const char *name;
    size_t argument_count;
    bool (*evaluate)(const builtin_call *call);
    bit_operation operation; /* if there is no function */
} builtins[] = {
    {"__alignof__", 1, alignment, NO_BITS},
    {"__alignof", 1, alignment, NO_BITS},
    {"__builtin_choose_expr", 3, choose_expr, NO_BITS},
    {"__builtin_constant_p", 1, constant_p, NO_BITS},
    {"__builtin_types_compatible_p", 2, types_compatible_p, NO_BITS},
    {"__builtin_expect", 2, expect, NO_BITS},
    {"__builtin_expect_with_probability", 3, expect, NO_BITS},
    {"__builtin_classify_type", 1, classify_type, NO_BITS},
    {"__builtin_add_overflow_p", 3, sum_overflows, NO_BITS},
    {"__builtin_sub_overflow_p", 3, difference_overflows, NO_BITS},
    {"__builtin_mul_overflow_p", 3, product_overflows, NO_BITS},
    {"__builtin_strlen", 1, string_length, NO_BITS},
    {"__builtin_abs", 1, absolute, NO_BITS},
    {"__builtin_labs", 1, absolute, NO_BITS},
    {"__builtin_llabs", 1, absolute, NO_BITS},
    {"__builtin_bswap16", 1, NULL, SWAP_BYTES},
    {"__builtin_bswap32", 1, NULL, SWAP_BYTES},
    {"__builtin_bswap64", 1, NULL, SWAP_BYTES},
    WITH_LONGS("__builtin_clz", LEADING_ZEROS),
    WITH_LONGS("__builtin_ctz", TRAILING_ZEROS),
    WITH_LONGS("__builtin_ffs", FIRST_SET),
    WITH_LONGS("__builtin_popcount", POPULATION),
    WITH_LONGS("__builtin_parity", PARITY),
    WITH_LONGS("__builtin_clrsb", SIGN_COPIES),
    WITH_FLOATS("__builtin_fabs", 1, absolute),
    WITH_FLOATS("__builtin_inf", 0, infinity),
    WITH_FLOATS("__builtin_huge_val", 0, infinity),
};

/* The name of a procedure that is called directly and that the program does not define, or "". */
static const char *callee_name(const zot_object *call)
{
    const zot_object *symbol = suif_named_callee(call);
    return symbol && !pyg_procedure_symbol_definition(symbol) ? pyg_sto_name(symbol) : "";
}

bool suif_c_evaluate_builtin(const zot_object *instruction, unsigned depth, suif_known *result)
{
    bool is_call = suif_is_call(instruction);
    const char *name = is_call ? callee_name(instruction) : suif_c_builtin_name(instruction);
    unsigned field = is_call ? SUIF_CALL_ARGUMENTS_FIELD : SUIF_C_BUILTIN_ARGUMENTS_FIELD;
    builtin_call call = {instruction, zot_get(instruction, field, 0).object, depth, result};
    for (size_t i = 0; name[0] == '_' && i < STY_COUNT(builtins); i++) {
        const struct builtin *builtin = &builtins[i];
        if (strcmp(builtin->name, name) != 0)
            continue;
        return zot_count(instruction, field) == builtin->argument_count &&
               (builtin->evaluate ? builtin->evaluate(&call)
                                  : operate_on_bits(&call, builtin->operation));
    }
    return false;
}
