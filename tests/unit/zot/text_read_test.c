/* zot_read_text on what people write, mistakes included. */
#include "text.h"

#include <suif/program.h>
#include <zot/clone.h>
#include <zot/verify.h>
#include <zot/walk.h>

#define TYPES "integer_type int(is_signed: true, bit_size: 32, bit_alignment: 32)"
#define IN_SCOPE(code) "scope { " TYPES "; var count: int } in {\n" code "\n}"

static const char program[] =
    "file_set(symbols: { " TYPES "; procedure_type_of unary([int], [int]) },\n"
    "         externals: { proc twice(definition: twice#def): unary }) {\n"
    "  file(\"a.c\") {} in {\n"
    "    procedure(twice, [n]) { param n: int } in {\n"
    "      if (n < 0) => return(0)\n"
    "      else { return(n * 2) }\n"
    "    }\n"
    "  }\n"
    "}\n";

static void open_ir(text_world *world)
{
    text_world_open(world, NULL);
    assert_true(suif_register_ir(world->context));
}

TEST(a_program_needs_no_header_positions_or_types_of_expressions)
{
    text_world world;
    open_ir(&world);
    zot_object *root = parse(&world, program);
    /* The file set has no information blocks, which only the front end would supply. */
    assert_true(zot_verify(pyg_file_set_files(root)));
    zot_object *product = zot_walk_first(root, &suif_multiply_class);
    assert_string_equal(pyg_sto_name(pyg_instruction_type(product)), "int");
    assert_true(suif_is_load_variable(suif_binary_left(product)));
    assert_int_equal(sty_int_to_i64(suif_constant_value(suif_binary_right(product))), 2);
    assert_true(suif_is_eval(zot_owner(zot_owner(product))));
    text_world_close(&world);
}

TEST(line_ends_marks_tabs_and_comments_change_nothing)
{
    text_world world;
    open_ir(&world);
    sty_ion messy = {0};
    sty_put(&messy, "\xef\xbb\xbf// a comment\r\n\r\n");
    for (const char *c = program; c[1]; c++) {
        if (*c == '\n')
            sty_put(&messy, c[-1] == '{' ? "\r\n" : " // \"more\r\n");
        else
            sty_put_char(&messy, (char)(*c == ' ' ? '\t' : *c));
    }
    assert_true(zot_equal(parse(&world, sty_ion_text(&messy)), parse(&world, program)));
    sty_ion_release(&messy);
    text_world_close(&world);
}

TEST(mistakes_get_one_located_message)
{
    static const char *const cases[][2] = {
        {"", "1:1: error: this text holds no object"},
        {"mark_instruction\nmark_instruction", "2:1: error: a text holds one object"},
        {IN_SCOPE("cuont + 1"), "2:1: error: unknown name or class 'cuont'; did you mean 'count'?"},
        {IN_SCOPE("whiel (count) {}"), "2:1: error: unknown class 'whiel'; did you mean 'while'?"},
        {IN_SCOPE("retrun(count)"), "unknown name or class 'retrun'; did you mean 'return'?"},
        {IN_SCOPE("1[speling: \"1\"]"), "has no field 'speling'; did you mean 'spelling'?"},
        {IN_SCOPE("1:itn"), "2:3: error: unknown name 'itn'; did you mean 'int'?"},
        {IN_SCOPE("1:count"), "2:3: error: 'type' takes class type, not variable_symbol"},
        {IN_SCOPE("1 + break"),
         "2:5: error: 'right' takes class instruction, not c_break_statement"},
        {IN_SCOPE("add(1)"), "2:1: error: this add needs its 'right'"},
        {IN_SCOPE("add(1, none)"), "2:8: error: this add needs its 'right'"},
        {IN_SCOPE("add(1, 2, 3)"), "2:11: error: class add takes 2 operands"},
        {IN_SCOPE("add(1, 2, left: 3)"), "'left' is given twice"},
        {IN_SCOPE("int"), "'int', of class integer_type, cannot stand alone here"},
        {IN_SCOPE("count.next"), "2:7: error: unknown member 'next'"},
        {IN_SCOPE("&count"), "would be 'int*', which is not declared"},
        {IN_SCOPE("load_variable(.#99)"), "there is no object #99 here"},
        {IN_SCOPE("statement"), "class statement is abstract"},
        {IN_SCOPE("1 +"), "2:4: error: unexpected end of line"},
        {IN_SCOPE("1 @5"), "expected positions"},
        {IN_SCOPE("\"open"), "2:1: error: this quotation does not end on its line"},
        {IN_SCOPE("\"\\q\""), "2:2: error: the escapes are"},
        {IN_SCOPE("\x01"), "2:1: error: unexpected byte 0x01"},
        {"{ var a; var a }", "'a' is declared twice in one scope"},
        {"var a(min_alignment: -1)", "takes a number from 0 to 4294967295"},
        {"var a(origin: sytem)", "'origin' has no value 'sytem'; did you mean 'system'?"},
        {"integer_type a", "this integer_type needs its 'is_signed'"},
        {"scope {", "error: unexpected end of file"},
        {"dialect sui\n{}", "dialect 'sui' is neither loaded nor described; did you mean 'suif'?"},
        {"dialect suif(version: 99)\n{}", "this needs version 99 of dialect 'suif'"},
        {"class a::b(tag: \"x y\", dialect: \"a\")\n{}", "1:1: error: 'x y' is not a class tag"},
        {"class a::b(tag: \"b\", dialect: \"a\") { field f(kind: enum) }\n{}", "not soundly"},
    };
    text_world world;
    open_ir(&world);
    for (size_t i = 0; i < STY_COUNT(cases); i++) {
        assert_null(try_parse(&world, cases[i][0]));
        assert_contains(capture_text(&world.heard), cases[i][1]);
        assert_int_equal(world.heard.errors, 1);
        capture_clear(&world.heard);
    }
    text_world_close(&world);
}

TEST(truncations_are_refused)
{
    text_world world;
    open_ir(&world);
    char *text = sty_copy_text(program);
    for (size_t size = strlen(text) - 2; size > 0; size--) {
        text[size] = '\0';
        if (try_parse(&world, text))
            assert_int_equal(text[size - 1 - (text[size - 1] == ' ')], ')'); /* a set of no files */
        else
            assert_int_equal(world.heard.errors, 1);
        capture_clear(&world.heard);
    }
    sty_free(text);
    text_world_close(&world);
}

TEST(depth_has_a_limit)
{
    text_world world;
    open_ir(&world);
    sty_ion source = {0};
    for (int i = 0; i < 250001; i++)
        sty_put(&source, "1 + ");
    sty_put(&source, "1");
    assert_null(try_parse(&world, sty_ion_text(&source)));
    assert_contains(capture_text(&world.heard), "nested more than 250000 deep");
    capture_clear(&world.heard);
    sty_ion_release(&source);
    text_world_close(&world);
}

TEST(a_text_keeps_its_meaning_when_its_dialect_changes)
{
    text_world old, new;
    text_world_open(&old, "{dialect: d, classes: [{name: k, fields: [{name: gone, kind: string},"
                          " {name: size, kind: natural, default: 1}]}]}");
    text_world_open(&new, "{dialect: d, classes: [{name: k, fields: [{name: size, kind: natural,"
                          " default: 2}, {name: added, kind: natural, default: 3}]}]}");
    char *text = printed(parse(&old, "k(gone: \"kept\")"), ZOT_TEXT);
    assert_prints(parse(&new, text), ZOT_BRICKS,
                  "k\n  size: natural 1\n  added: natural 3\n  gone: string \"kept\"\n");
    sty_free(text);
    text_world_close(&old);
    text_world_close(&new);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_program_needs_no_header_positions_or_types_of_expressions),
        test_in_folder(line_ends_marks_tabs_and_comments_change_nothing),
        test_in_folder(mistakes_get_one_located_message),
        test_in_folder(truncations_are_refused),
        test_in_folder(depth_has_a_limit),
        test_in_folder(a_text_keeps_its_meaning_when_its_dialect_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
