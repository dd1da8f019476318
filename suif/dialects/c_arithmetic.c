/* C's arithmetic types: promotions, the usual conversions, and the extended floating types. */
#include <suif/c_types.h>

#include "../src/target.h"
#include "c_generic.h"

static zot_object *promote_width(zot_object *file_set, int64_t width, bool is_signed)
{
    zot_object *int_type = suif_c_type(file_set, SUIF_TYPE_INT);
    return is_signed || width < pyg_data_type_bit_size(int_type)
               ? int_type
               : suif_c_type(file_set, SUIF_TYPE_UNSIGNED);
}

zot_object *suif_c_promote(zot_object *file_set, zot_object *type)
{
    zot_object *bare = suif_bare_type(type);
    if (suif_is_enumerated_type(bare)) {
        zot_object *underlying = suif_enumerated_type_underlying(bare);
        return underlying ? suif_c_promote(file_set, underlying)
                          : suif_c_type(file_set, SUIF_TYPE_UNSIGNED);
    }
    if (suif_is_boolean_type(bare))
        return suif_c_type(file_set, SUIF_TYPE_INT);
    if (suif_is_integer_type(bare) && suif_integer_type_rank(bare) < SUIF_RANK_INT &&
        pyg_data_type_bit_size(bare) <= suif_type_size(suif_c_type(file_set, SUIF_TYPE_INT)))
        return promote_width(file_set, pyg_data_type_bit_size(bare),
                             suif_integer_type_is_signed(bare));
    return suif_unqualified(type);
}

static const zot_object *last_instruction_of(const zot_object *statement_expression)
{
    const zot_object *body =
        suif_scope_body(suif_c_statement_expression_block(statement_expression));
    const zot_object *last =
        pyg_is_statement_list(body) ? zot_last(pyg_statement_list_statements(body)) : NULL;
    while (suif_is_eval(last) && !suif_eval_instructions(last))
        last = zot_previous(last);
    return suif_is_eval(last) ? suif_eval_instructions(last) : NULL;
}

/* The field whose value the instruction gives, or NULL. */
static const zot_object *field_read_by(const zot_object *instruction)
{
    while (instruction) {
        switch (zot_id(instruction)) {
        case SUIF_C_MEMBER: return suif_c_member_field(instruction);
        case SUIF_LOAD:
            instruction = suif_load_address(instruction);
            return suif_is_field_access(instruction) ? suif_field_access_field(instruction) : NULL;
        case SUIF_C_ASSIGN: instruction = suif_c_assign_target(instruction); break;
        case SUIF_C_COMPOUND_ASSIGN:
            instruction = suif_c_compound_assign_target(instruction);
            break;
        case SUIF_C_INCREMENT: instruction = suif_c_increment_target(instruction); break;
        case SUIF_C_COMMA: instruction = suif_c_comma_right(instruction); break;
        case SUIF_C_STATEMENT_EXPRESSION: instruction = last_instruction_of(instruction); break;
        case SUIF_C_GENERIC: instruction = suif_c_generic_choice(instruction); break;
        default: return NULL;
        }
    }
    return NULL;
}

zot_object *suif_c_promote_operand(zot_object *file_set, const zot_object *instruction)
{
    zot_object *type = pyg_instruction_type(instruction);
    const zot_object *field = field_read_by(instruction);
    int64_t width = field ? suif_field_bit_width(field) : -1;
    if (width < 0 || width == suif_type_size(type))
        return suif_c_promote(file_set, type);
    if (width <= suif_type_size(suif_c_type(file_set, SUIF_TYPE_INT)))
        return promote_width(file_set, width, suif_type_is_signed(type));
    /* GCC computes with a wider bit-field in exactly its width. */
    return suif_integer_of(file_set, (unsigned)width, suif_type_is_signed(type));
}

static zot_object *common_integer(zot_object *file_set, zot_object *a, zot_object *b)
{
    if (!suif_is_integer_type(a) || !suif_is_integer_type(b))
        return suif_is_integer_type(a) ? a : b;
    int64_t width = pyg_data_type_bit_size(a);
    if (width != pyg_data_type_bit_size(b))
        return width > pyg_data_type_bit_size(b) ? a : b;
    zot_object *higher = suif_integer_type_rank(a) >= suif_integer_type_rank(b) ? a : b;
    zot_object *lower = higher == a ? b : a;
    if (!suif_integer_type_is_signed(higher) || suif_integer_type_is_signed(lower))
        return higher;
    switch (suif_integer_type_rank(higher)) {
    case SUIF_RANK_LONG: return suif_c_type(file_set, SUIF_TYPE_UNSIGNED_LONG);
    case SUIF_RANK_LONG_LONG: return suif_c_type(file_set, SUIF_TYPE_UNSIGNED_LONG_LONG);
    default: return lower;
    }
}

static zot_object *common_float(zot_object *a, zot_object *b)
{
    /* The digits of each format; negative if they are decimal. */
    static const int digits[] = {
        [SUIF_FLOAT_TYPE_FORMAT_BFLOAT16] = 8,    [SUIF_FLOAT_TYPE_FORMAT_BINARY16] = 11,
        [SUIF_FLOAT_TYPE_FORMAT_BINARY32] = 24,   [SUIF_FLOAT_TYPE_FORMAT_BINARY64] = 53,
        [SUIF_FLOAT_TYPE_FORMAT_X87] = 64,        [SUIF_FLOAT_TYPE_FORMAT_DOUBLE_DOUBLE] = 106,
        [SUIF_FLOAT_TYPE_FORMAT_BINARY128] = 113, [SUIF_FLOAT_TYPE_FORMAT_DECIMAL32] = -7,
        [SUIF_FLOAT_TYPE_FORMAT_DECIMAL64] = -16, [SUIF_FLOAT_TYPE_FORMAT_DECIMAL128] = -34};
    if (suif_float_type_format(a) >= STY_COUNT(digits) ||
        suif_float_type_format(b) >= STY_COUNT(digits))
        return NULL;
    int x = digits[suif_float_type_format(a)], y = digits[suif_float_type_format(b)];
    if ((x < 0) != (y < 0))
        return NULL;
    if (x == y)
        return suif_float_type_rank(a) >= suif_float_type_rank(b) ? a : b;
    return (x > y) == (x > 0) ? a : b;
}

static zot_object *real_type(zot_object *bare)
{
    return suif_is_complex_type(bare) ? suif_bare_type(suif_complex_type_element(bare)) : bare;
}

zot_object *suif_c_common_type(zot_object *file_set, zot_object *a, zot_object *b)
{
    if (suif_unqualified(a) == suif_unqualified(b))
        return suif_unqualified(a);
    a = suif_bare_type(a);
    b = suif_bare_type(b);
    if (!suif_type_is_arithmetic(a) || !suif_type_is_arithmetic(b))
        return NULL;
    zot_object *x = real_type(a), *y = real_type(b), *real;
    if (suif_is_float_type(x) && suif_is_float_type(y))
        real = common_float(x, y);
    else if (suif_is_float_type(x) || suif_is_float_type(y))
        real = suif_is_float_type(x) ? x : y;
    else
        real = common_integer(file_set, x, y);
    return real && (x != a || y != b) ? suif_complex_of(file_set, real) : real;
}

/* Of two types of one format, `_FloatN` prevails over a standard one, and that over `_FloatNx`. */
enum { RANK_EXTENDED = 5, RANK_INTERCHANGE = 40 };

static const struct extended_float {
    const char *name;
    suif_float_type_format_kind format;
    unsigned rank;
} extended_floats[] = {
    {"_Float16", SUIF_FLOAT_TYPE_FORMAT_BINARY16, RANK_INTERCHANGE},
    {"_Float32", SUIF_FLOAT_TYPE_FORMAT_BINARY32, RANK_INTERCHANGE},
    {"_Float64", SUIF_FLOAT_TYPE_FORMAT_BINARY64, RANK_INTERCHANGE},
    {"_Float128", SUIF_FLOAT_TYPE_FORMAT_BINARY128, RANK_INTERCHANGE},
    {"_Float32x", SUIF_FLOAT_TYPE_FORMAT_BINARY64, RANK_EXTENDED},
    {"_Float64x", SUIF_FLOAT_TYPE_FORMAT_X87, RANK_EXTENDED},
    {"__float80", SUIF_FLOAT_TYPE_FORMAT_X87, SUIF_RANK_LONG_DOUBLE},
    {"__float128", SUIF_FLOAT_TYPE_FORMAT_BINARY128, RANK_INTERCHANGE},
    {"__bf16", SUIF_FLOAT_TYPE_FORMAT_BFLOAT16, RANK_INTERCHANGE},
    {"_Decimal32", SUIF_FLOAT_TYPE_FORMAT_DECIMAL32, RANK_INTERCHANGE},
    {"_Decimal64", SUIF_FLOAT_TYPE_FORMAT_DECIMAL64, RANK_INTERCHANGE},
    {"_Decimal128", SUIF_FLOAT_TYPE_FORMAT_DECIMAL128, RANK_INTERCHANGE},
};

static zot_object *make_extended(zot_object *file_set, const struct extended_float *wanted)
{
    const zot_object *target = suif_target_of(file_set);
    suif_float_type_format_kind format = wanted->format;
    if (format == SUIF_FLOAT_TYPE_FORMAT_X87 && target && !suif_target_is(target, "x86_64") &&
        !suif_target_is(target, "i386")) {
        if (wanted->rank != RANK_EXTENDED)
            return NULL;
        format = SUIF_FLOAT_TYPE_FORMAT_BINARY128;
    }
    zot_object *type = suif_new_float_type(zot_context_of(file_set), format);
    suif_float_type_set_rank(type, wanted->rank);
    pyg_sto_set_name(type, wanted->name);
    pyg_sto_set_origin(type, PYG_STO_ORIGIN_BUILTIN);
    return suif_intern_type(file_set, type);
}

zot_object *suif_c_extended_float(zot_object *file_set, const char *name)
{
    for (size_t i = 0; i < STY_COUNT(extended_floats); i++)
        if (strcmp(extended_floats[i].name, name) == 0)
            return make_extended(file_set, &extended_floats[i]);
    return NULL;
}
