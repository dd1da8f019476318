/* Printing Standard SUIF that is built by hand, inside a `main` that is read from C. */
#include "printing.h"

static void before_return(printing *it, zot_object *statement)
{
    zot_object *last = zot_last(pyg_statement_list_statements(
        pyg_procedure_body(pyg_procedure_symbol_definition(named(it, "main")))));
    assert_true(zot_insert_before(last, statement));
}

static zot_object *eval(printing *it, zot_object *instruction)
{
    zot_object *statement = suif_new_eval(it->context);
    suif_eval_append_instructions(statement, instruction);
    return statement;
}

static zot_object *into(printing *it, const char *name, zot_object *instruction)
{
    assert_true(pyg_instruction_append_destinations(instruction, named(it, name)));
    return instruction;
}

static void assign(printing *it, const char *name, zot_object *instruction)
{
    before_return(it, eval(it, into(it, name, instruction)));
}

static zot_object *address_of(printing *it, const char *name)
{
    zot_object *symbol = named(it, name);
    return suif_new_load_address(it->context,
                                 suif_pointer_to(it->file_set, pyg_symbol_type(symbol)), symbol);
}

static zot_object *number(printing *it, int value)
{
    return constant_of(it, SUIF_TYPE_INT, value);
}

static zot_object *call(printing *it, const char *name)
{
    return suif_new_call(it->context, c_type(it, SUIF_TYPE_INT), address_of(it, name));
}

static zot_object *enter_local(printing *it, zot_object *symbol, const char *name)
{
    pyg_sto_set_name(symbol, name);
    return pyg_enter(pyg_procedure_symbols(pyg_procedure_symbol_definition(named(it, "main"))),
                     symbol);
}

PRINTING_TEST(names_storage_from_addresses)
{
    read_c(it, "struct s { int a[3]; unsigned bits : 3; } v;"
               " int main(void) { int r, q; v.bits = 2; return r + q; }");
    zot_object *whole = c_type(it, SUIF_TYPE_INT), *natural = c_type(it, SUIF_TYPE_UNSIGNED);
    zot_object *elements[2];
    for (int i = 0; i < 2; i++) {
        zot_object *array = suif_new_field_access(
            it->context, suif_pointer_to(it->file_set, pyg_symbol_type(named(it, "a"))),
            address_of(it, "v"), named(it, "a"));
        elements[i] = suif_new_array_reference(it->context, suif_pointer_to(it->file_set, whole),
                                               array, number(it, 1));
    }
    before_return(it, eval(it, suif_new_store(it->context, NULL, elements[0], number(it, 9))));
    assign(it, "r", suif_new_load(it->context, whole, elements[1]));
    zot_object *bits =
        suif_new_load(it->context, natural,
                      suif_new_field_access(it->context, suif_pointer_to(it->file_set, natural),
                                            address_of(it, "v"), named(it, "bits")));
    assign(it, "q",
           suif_new_greater(it->context, whole, suif_new_negate(it->context, natural, bits),
                            constant_of(it, SUIF_TYPE_UNSIGNED, 0)));
    assert_contains(print_c(it),
                    "    v.a[1] = 9;\n    r = v.a[1];\n    q = -(unsigned int)v.bits > 0U;\n");
    assert_int_equal(run_printed(it), 10);
}

PRINTING_TEST(writes_destinations_after_evaluating_everything)
{
    read_c(it, "int main(void) { int a = 1, b = 2; return 10 * a + b; }");
    zot_object *whole = c_type(it, SUIF_TYPE_INT);
    zot_object *swap =
        eval(it, into(it, "a", suif_new_copy(it->context, whole, value_of(it, "b"))));
    suif_eval_append_instructions(swap, into(it, "b", value_of(it, "a")));
    before_return(it, swap);
    assert_contains(print_c(it), "int value_1 = b;");
    assert_int_equal(run_printed(it), 21);
}

PRINTING_TEST(evaluates_each_operand_once)
{
    read_c(it, "int calls; int next(void) { return ++calls; }"
               " int main(void) { int a, b, c, d; return 10 * calls + a + b + c + d; }");
    zot_object *whole = c_type(it, SUIF_TYPE_INT);
    assign(it, "a", suif_new_minimum(it->context, whole, call(it, "next"), number(it, 5)));
    assign(it, "b",
           suif_new_select(it->context, whole, number(it, 1), number(it, 2), call(it, "next")));
    assign(it, "c", suif_new_logical_or(it->context, whole, value_of(it, "a"), call(it, "next")));
    assign(it, "d", suif_new_maximum(it->context, whole, value_of(it, "a"), value_of(it, "b")));
    assign(it, "d",
           suif_new_absolute_value(it->context, whole,
                                   suif_new_negate(it->context, whole, value_of(it, "d"))));
    assert_contains(print_c(it), "d = a > b ? a : b;");
    assert_int_equal(run_printed(it), 36);
}

PRINTING_TEST(computes_in_narrow_types)
{
    read_c(it, "int main(void) { unsigned char c = 200; int r; return r; }");
    zot_object *byte = c_type(it, SUIF_TYPE_UNSIGNED_CHAR);
    zot_object *sum = suif_new_add(it->context, byte, value_of(it, "c"), value_of(it, "c"));
    assign(it, "c",
           suif_new_divide(it->context, byte, sum, constant_of(it, SUIF_TYPE_UNSIGNED_CHAR, 2)));
    assign(it, "r", suif_new_convert(it->context, c_type(it, SUIF_TYPE_INT), value_of(it, "c")));
    assert_contains(print_c(it), "c = (unsigned char)(c + c) / 2;");
    assert_int_equal(run_printed(it), 72);
}

PRINTING_TEST(keeps_the_limits_of_a_counted_loop)
{
    read_c(it, "int main(void) { int n = 4; return n; }");
    zot_object *whole = c_type(it, SUIF_TYPE_INT), *body = pyg_new_instruction_list(it->context);
    zot_object *index = enter_local(it, pyg_new_variable(it->context, whole), "i");
    zot_object *skip = enter_local(it, pyg_new_label(it->context, NULL), "skip");
    pyg_instruction_list_append_instructions(
        body, suif_new_branch(it->context, NULL,
                              suif_new_equal(it->context, whole, value_of(it, "i"), number(it, 2)),
                              skip));
    pyg_instruction_list_append_instructions(
        body,
        into(it, "n", suif_new_add(it->context, whole, value_of(it, "n"), value_of(it, "i"))));
    zot_object *loop =
        suif_new_for(it->context, body, index, number(it, 0), value_of(it, "n"), number(it, 1));
    suif_loop_set_continue_label(loop, skip);
    before_return(it, loop);
    assert_contains(print_c(it), "for (i = 0; i < upper_1; i++) {");
    assert_int_equal(run_printed(it), 8);
}

PRINTING_TEST(branches_many_ways_on_a_register)
{
    read_c(it, "int main(void) { low: if (0) { high: return 2; other: return 3; } return 1; }");
    zot_object *whole = c_type(it, SUIF_TYPE_INT);
    zot_object *reg = enter_local(it, pyg_new_register(it->context, NULL), "r0");
    assign(it, "r0", number(it, 7));
    zot_object *branch = suif_new_multi_way_branch(
        it->context, NULL, suif_new_load_variable(it->context, whole, reg), named(it, "other"));
    suif_multi_way_branch_append_lows(branch, sty_int_small(-1));
    suif_multi_way_branch_append_highs(branch, sty_int_small(8));
    suif_multi_way_branch_append_targets(branch, named(it, "high"));
    before_return(it, eval(it, branch));
    assert_contains(print_c(it), "case -1 ... 8:\n        goto high;");
    assert_int_equal(run_printed(it), 2);
}

PRINTING_TEST(prints_constants_exactly)
{
    read_c(
        it,
        "int main(void) { long i, l; __int128 w; float f, n; double d; return (i == -2147483648)"
        " + 2 * (l == -__LONG_MAX__ - 1) + 4 * (w == -((__int128)1 << 100)) + 8 * (f == -0x1p-149f)"
        " + 16 * (n != n) + 32 * (d < -1e308); }");
    sty_lexicon *lexicon = zot_lexicon(it->context);
    assign(it, "i",
           suif_new_convert(it->context, c_type(it, SUIF_TYPE_LONG), number(it, INT32_MIN)));
    assign(it, "l", constant_of(it, SUIF_TYPE_LONG, INT64_MIN));
    sty_int huge = {0};
    sty_int_compute(lexicon, STY_SHIFT_LEFT, sty_int_small(-1), sty_int_small(100), &huge);
    zot_object *wide = constant_of(it, SUIF_TYPE_INT128, 0),
               *tiny = constant_of(it, SUIF_TYPE_FLOAT, 0);
    suif_constant_set_value(wide, huge);
    assign(it, "w", wide);
    float least = -0x1p-149F;
    suif_constant_set_bits(tiny, sty_intern_bytes(lexicon, &least, sizeof least));
    assign(it, "f", tiny);
    zot_object *nan = constant_of(it, SUIF_TYPE_FLOAT, 0),
               *inf = constant_of(it, SUIF_TYPE_DOUBLE, 0);
    suif_constant_set_text(nan, "nan");
    suif_constant_set_text(inf, "-inf");
    assign(it, "n", nan);
    assign(it, "d", inf);
    assert_contains(print_c(it), "i = (long)(-2147483647 - 1);");
    assert_int_equal(run_printed(it), 63);
}

PRINTING_TEST(prints_value_blocks)
{
    read_c(it, "int t[9]; int main(void) { return t[0] + t[1] + t[5] + t[6] + t[8]; }");
    zot_object *whole = c_type(it, SUIF_TYPE_INT), *table = named(it, "t");
    zot_object *values = suif_new_multi_value(it->context, pyg_symbol_type(table));
    zot_object *three = suif_new_constant_value(it->context, whole);
    suif_constant_value_set_value(three, sty_int_small(3));
    suif_multi_value_append_items(values, suif_new_undefined_value(it->context, whole));
    suif_multi_value_append_items(values, suif_new_repeat_value(it->context, whole, 5, three));
    suif_multi_value_append_items(
        values, suif_new_expression_value(
                    it->context, whole,
                    suif_new_minimum(it->context, whole, number(it, 9), number(it, 7))));
    pyg_variable_definition_set_initializer(pyg_variable_definition(table), values);
    assert_contains(print_c(it), "int t[9] = {0, [1 ... 5] = 3, 7};");
    assert_int_equal(run_printed(it), 13);
}

PRINTING_TEST(works_on_whole_values)
{
    read_c(it, "int main(void) { struct p { int x; float y; } a = {1, 2}, b; int r, s;"
               " return r + b.x + (s == 0x40000000); }");
    zot_object *whole = c_type(it, SUIF_TYPE_INT);
    zot_object *update = suif_new_set_fields(it->context, named(it, "p"), value_of(it, "a"));
    suif_set_fields_append_fields(update, named(it, "x"));
    suif_set_fields_append_values(update, number(it, 20));
    assign(it, "b", update);
    zot_object *x = suif_new_select_fields(it->context, whole, value_of(it, "a"));
    zot_object *y =
        suif_new_select_fields(it->context, c_type(it, SUIF_TYPE_FLOAT), value_of(it, "b"));
    suif_select_fields_append_fields(x, named(it, "x"));
    suif_select_fields_append_fields(y, named(it, "y"));
    assign(it, "r", x);
    assign(it, "s", suif_new_reinterpret(it->context, whole, y));
    assert_contains(print_c(it), "r = a.x;");
    assert_int_equal(run_printed(it), 22);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        printing_test(names_storage_from_addresses),
        printing_test(writes_destinations_after_evaluating_everything),
        printing_test(evaluates_each_operand_once),
        printing_test(computes_in_narrow_types),
        printing_test(keeps_the_limits_of_a_counted_loop),
        printing_test(branches_many_ways_on_a_register),
        printing_test(prints_constants_exactly),
        printing_test(prints_value_blocks),
        printing_test(works_on_whole_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
