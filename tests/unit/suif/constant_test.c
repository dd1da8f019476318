/* Constant expressions, and through them the meaning of each operation. */
#include <suif/c_types.h>
#include <suif/constant.h>

#include "world.h"

#define NUMBER(type, value) suif_make_integer(C_TYPE(type), value)
#define REAL(type, text) suif_make_real(C_TYPE(type), text)
#define CAST(type, operand) suif_make_convert(C_TYPE(type), operand)
#define BINARY(name, left, right) suif_make_binary(w->file_set, &suif_##name##_class, left, right)
#define VARIABLE(type) suif_make_read(suif_add_global(w->file, "v", type, false))
#define assert_value(instruction, expected) assert_string_equal(value_of(instruction), expected)

static const char *value_of(const zot_object *instruction)
{
    sty_int value;
    if (!suif_evaluate_integer(instruction, &value))
        return "none";
    sty_ion text = {0};
    sty_int_print(&text, value, 10);
    const char *result = zot_intern_for(instruction, sty_ion_text(&text));
    sty_ion_release(&text);
    return result;
}

WORLD_TEST(integers_wrap)
{
    assert_value(BINARY(add, NUMBER(INT, INT32_MAX), NUMBER(INT, 1)), "-2147483648");
    assert_value(BINARY(subtract, NUMBER(UNSIGNED_LONG, 0), NUMBER(INT, 1)),
                 "18446744073709551615");
    assert_value(BINARY(less, NUMBER(INT, -1), NUMBER(UNSIGNED, 1)), "0");
    assert_value(BINARY(remainder, NUMBER(INT, -7), NUMBER(INT, 2)), "-1");
    assert_value(BINARY(right_shift, NUMBER(INT, -7), NUMBER(LONG, 1)), "-4");
    assert_value(BINARY(left_shift, NUMBER(INT128, 1), NUMBER(INT, 100)),
                 "1267650600228229401496703205376");
    assert_value(BINARY(maximum, NUMBER(INT, -7), NUMBER(INT, 2)), "2");
    assert_value(suif_new_bitwise_not(w->context, C_TYPE(UNSIGNED), NUMBER(UNSIGNED, 0)),
                 "4294967295");
    assert_value(CAST(BOOL, NUMBER(INT, 256)), "1");
    assert_value(suif_make_convert(suif_integer_of(w->file_set, 5, true), NUMBER(INT, 17)), "-15");
    assert_value(BINARY(divide, NUMBER(INT, 1), NUMBER(INT, 0)), "none");
    assert_value(BINARY(left_shift, NUMBER(INT, 1), NUMBER(INT, 32)), "none");
    zot_object *bytes = NUMBER(SHORT, 0);
    suif_constant_set_bits(bytes, zot_intern_for(bytes, "\xfe\xff"));
    assert_value(bytes, "-2");
}

WORLD_TEST(reals_are_rounded_to_their_format)
{
    assert_value(CAST(INT, REAL(DOUBLE, "-2.9")), "-2");
    assert_value(CAST(INT, CAST(FLOAT, NUMBER(INT, 16777217))), "16777216");
    assert_value(CAST(INT, BINARY(add, REAL(FLOAT, "0x1p24"), NUMBER(INT, 1))), "16777216");
    assert_value(BINARY(equal, REAL(FLOAT, "0.1"), REAL(DOUBLE, "0.1")), "0");
    assert_value(BINARY(not_equal, REAL(DOUBLE, "nan"), REAL(DOUBLE, "nan")), "1");
    assert_value(CAST(INT128, REAL(DOUBLE, "-1e23")), "-99999999999999991611392");
    assert_value(CAST(UNSIGNED_LONG, CAST(DOUBLE, NUMBER(LONG, INT64_MAX))), "9223372036854775808");
    assert_value(CAST(BOOL, REAL(DOUBLE, "0.25")), "1");
    assert_value(CAST(INT, REAL(DOUBLE, "1e10")), "none");
    assert_value(REAL(DOUBLE, "1.0"), "none");
    assert_value(CAST(INT, suif_make_real(suif_c_extended_float(w->file_set, "_Decimal32"), "1.0")),
                 "none");
}

WORLD_TEST(only_what_is_evaluated_must_be_constant)
{
    zot_object *type = C_TYPE(INT);
    assert_value(suif_new_sc_and(w->context, type, NUMBER(INT, 0), VARIABLE(type)), "0");
    assert_value(suif_new_sc_and(w->context, type, NUMBER(INT, 2), VARIABLE(type)), "none");
    assert_value(suif_new_sc_or(w->context, type, NUMBER(INT, 0), REAL(DOUBLE, "0.5")), "1");
    assert_value(
        suif_new_sc_select(w->context, type, NUMBER(INT, 0), VARIABLE(type), NUMBER(INT, 4)), "4");
    assert_value(suif_c_new_or_else(w->context, type, NUMBER(INT, 3), VARIABLE(type)), "3");
    assert_value(suif_c_new_comma(w->context, type, NUMBER(INT, 3), NUMBER(INT, 4)), "none");
    assert_value(VARIABLE(suif_qualify(w->file_set, type, SUIF_CONST)), "none");
}

WORLD_TEST(long_chains_need_no_stack)
{
    zot_object *left = NUMBER(INT, 0), *right = NUMBER(INT, 0);
    for (int i = 0; i < 100000; i++) {
        left = BINARY(add, left, NUMBER(INT, 2));
        right = BINARY(add, NUMBER(INT, 2), right);
    }
    assert_value(left, "200000");
    assert_value(right, "none");
}

/* `&base->field[index]` */
static zot_object *element_address(world *w, zot_object *base, zot_object *field, int index)
{
    zot_object *pointer = suif_pointer_to(w->file_set, C_TYPE(INT));
    zot_object *member = suif_c_new_member(w->context, pyg_symbol_type(field), base, field);
    suif_c_member_set_is_arrow(member, true);
    return suif_c_new_address_of(w->context, pointer,
                                 suif_c_new_subscript(w->context, C_TYPE(INT),
                                                      suif_c_new_decay(w->context, pointer, member),
                                                      NUMBER(INT, index)));
}

WORLD_TEST(addresses_and_offsets)
{
    zot_object *group = world_group(w, "s"), *pointer = suif_pointer_to(w->file_set, group);
    world_field(group, "c", C_TYPE(CHAR), -1);
    zot_object *field = world_field(group, "f", suif_array_of(w->file_set, C_TYPE(INT), 4), -1);
    suif_lay_out(w->file_set, group);
    assert_value(
        CAST(SIZE, element_address(w, suif_make_convert(pointer, NUMBER(INT, 0)), field, 2)), "12");

    zot_object *offset = suif_c_new_offsetof(w->context, C_TYPE(SIZE), group);
    suif_c_offsetof_append_steps(offset, suif_c_new_offsetof_step(w->context));
    suif_c_offsetof_append_steps(offset, suif_c_new_offsetof_step(w->context));
    suif_c_offsetof_step_set_field(suif_c_offsetof_steps_at(offset, 0), field);
    suif_c_offsetof_step_set_index(suif_c_offsetof_steps_at(offset, 1), NUMBER(INT, 3));
    assert_value(offset, "16");

    zot_object *a = suif_add_global(w->file, "a", group, false),
               *b = suif_add_global(w->file, "b", group, false);
#define ELEMENT(of, index) \
    element_address(w, suif_new_load_address(w->context, pointer, of), field, index)
    assert_value(BINARY(subtract, ELEMENT(a, 1), BINARY(add, NUMBER(INT, 1), ELEMENT(a, 2))), "-2");
    assert_value(BINARY(subtract, ELEMENT(a, 1), ELEMENT(b, 1)), "none");
    assert_value(CAST(SIZE, ELEMENT(a, 1)), "none");

    pyg_variable_set_min_alignment(a, 512);
    assert_value(suif_new_size_of(w->context, C_TYPE(SIZE), group), "20");
    assert_value(suif_new_size_of(w->context, C_TYPE(SIZE), C_TYPE(VOID)), "1");
    assert_value(suif_new_alignment_of(w->context, C_TYPE(SIZE), group), "4");
    assert_value(suif_c_new_expression_query(w->context, C_TYPE(SIZE),
                                             SUIF_C_EXPRESSION_QUERY_QUERY_ALIGNMENT,
                                             suif_make_read(a)),
                 "64");
}

static zot_object *call(world *w, const char *name, zot_object *argument)
{
    zot_object *parameter = pyg_instruction_type(argument);
    zot_object *type = suif_procedure_of(w->file_set, C_TYPE(LONG), &parameter, 1, false);
    return suif_make_call(w->file_set, suif_add_declaration(w->file_set, name, type), &argument, 1);
}

static zot_object *builtin(world *w, const char *name, zot_object *const *arguments)
{
    zot_object *result = suif_c_new_builtin(w->context, C_TYPE(INT), name);
    while (*arguments)
        suif_c_builtin_append_arguments(result, *arguments++);
    return result;
}

#define BUILTIN(name, ...) builtin(w, name, (zot_object *const[]){__VA_ARGS__, NULL})
#define TYPE(type) suif_c_new_type_argument(w->context, type)

WORLD_TEST(builtins)
{
    assert_value(call(w, "__builtin_clz", NUMBER(UNSIGNED, 1)), "31");
    assert_value(call(w, "__builtin_clzll", NUMBER(UNSIGNED_LONG_LONG, 0)), "none");
    assert_value(call(w, "__builtin_ctzl", NUMBER(UNSIGNED_LONG, 48)), "4");
    assert_value(call(w, "__builtin_popcount", NUMBER(UNSIGNED, -1)), "32");
    assert_value(call(w, "__builtin_clrsb", NUMBER(INT, -2)), "30");
    assert_value(call(w, "__builtin_bswap16", NUMBER(UNSIGNED_SHORT, 0x0102)), "513");
    assert_value(call(w, "rand", NUMBER(INT, 1)), "none");
    zot_object *text =
        suif_c_new_string(w->context, suif_array_of(w->file_set, C_TYPE(CHAR), 4), "abc");
    text = suif_c_new_decay(w->context, suif_pointer_to(w->file_set, C_TYPE(CHAR)), text);
    assert_value(call(w, "__builtin_strlen", BINARY(add, text, NUMBER(INT, 1))), "2");

    zot_object *fixed = suif_qualify(w->file_set, C_TYPE(INT), SUIF_CONST);
    assert_value(BUILTIN("__builtin_expect", NUMBER(LONG, 5), NUMBER(LONG, 1)), "5");
    assert_value(BUILTIN("__builtin_constant_p", VARIABLE(fixed)), "0");
    assert_value(BUILTIN("__builtin_constant_p", REAL(DOUBLE, "1.5")), "1");
    assert_value(BUILTIN("__builtin_choose_expr", NUMBER(INT, 0), VARIABLE(fixed), NUMBER(INT, 9)),
                 "9");
    assert_value(BUILTIN("__builtin_choose_expr", NUMBER(INT, 0)), "none");
    assert_value(BUILTIN("__builtin_types_compatible_p", TYPE(fixed), TYPE(C_TYPE(INT))), "1");
    assert_value(BUILTIN("__builtin_types_compatible_p", TYPE(fixed), TYPE(C_TYPE(LONG))), "0");
    assert_value(BUILTIN("__alignof__", TYPE(C_TYPE(LONG_DOUBLE))), "16");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_wrap),
        cmocka_unit_test(reals_are_rounded_to_their_format),
        cmocka_unit_test(only_what_is_evaluated_must_be_constant),
        cmocka_unit_test(long_chains_need_no_stack),
        cmocka_unit_test(addresses_and_offsets),
        cmocka_unit_test(builtins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
