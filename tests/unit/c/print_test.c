/* Printing C whose IR has been edited: names, declarations, spellings, layout and refusals. */
#include "folder.h"
#include "printing.h"

static void rename_to(printing *it, const char *from, const char *to)
{
    assert_true(pyg_sto_set_name(named(it, from), to));
}

static void drop_all(printing *it, const zot_class *cls)
{
    ZOT_EACH_UPWARD (object, it->file_set, cls)
        zot_discard(object);
}

PRINTING_TEST(renames_what_would_capture_a_use)
{
    read_c(it,
           "int outer = 1; int main(void) { int inner = 2; { int harmless = 4; inner += harmless; }"
           " return 10 * outer + inner; }");
    rename_to(it, "inner", "outer");
    assert_contains(print_c(it), "return 10 * outer + outer_1;");
    assert_int_equal(run_printed(it), 16);
}

PRINTING_TEST(leaves_harmless_shadowing_alone)
{
    read_c(it, "int a = 1; int main(void) { { int b = 2; b++; } return a; }");
    rename_to(it, "b", "a");
    assert_contains(print_c(it), "int a = 2;");
}

PRINTING_TEST(never_renames_an_external)
{
    read_c(it, "static int own = 3; int main(void) { extern int abs(int); return abs(-4); }"
               " int use(void) { return own; }");
    rename_to(it, "own", "abs");
    assert_contains(print_c(it), "static int abs_1 = 3;");
    assert_int_equal(run_printed(it), 4);
}

PRINTING_TEST(renames_in_every_name_space)
{
    read_c(it,
           "struct s { int f, g; }; struct t { char c; }; enum { A = 1, B };"
           " int main(void) { struct s x = {1, 2}; struct t y = {3}; int s_1 = 0, e = 0, d = 0;"
           " goto two; one: return 0; two: return x.f + 2 * x.g + y.c + A * B + s_1 + e + d; }");
    rename_to(it, "t", "s");
    rename_to(it, "g", "f");
    rename_to(it, "B", "A");
    rename_to(it, "one", "two");
    rename_to(it, "x", "while");
    rename_to(it, "e", "");
    rename_to(it, "d", "9 a*/");
    assert_contains(print_c(it), "struct s_2 y");
    assert_contains(it->text.bytes,
                    "while_1.f + 2 * while_1.f_1 + y.c + A * A_1 + s_1 + unnamed_1 + a_1");
    assert_int_equal(run_printed(it), 10);
}

PRINTING_TEST(drops_parameter_names_that_hide_a_type)
{
    read_c(it, "typedef int number; int f(int n, number m);");
    rename_to(it, "number", "n");
    assert_contains(print_c(it), "int f(int, n);");
}

PRINTING_TEST(supplies_every_missing_declaration)
{
    read_c(it, "typedef struct node node; enum kind { LEAF = 2 };"
               " struct node { node *next; enum kind kind; struct { int v; } in; };"
               " static int depth(node *n); static node last = {0, LEAF, {5}}; int abs(int);"
               " int main(void) { static node first = {&last}; int r; r = depth(&first);"
               " return abs(-r) + last.in.v + last.kind; }"
               " static int depth(node *n) { return n ? 1 + depth(n->next) : 0; }");
    drop_all(it, &suif_c_declaration_class);
    assert_contains(print_c(it), "static int depth(node *n);");
    assert_contains(it->text.bytes,
                    "    int r;\n    static node first = {&last};\n    r = depth(&first);");
    assert_int_equal(run_printed(it), 9);
}

PRINTING_TEST(mends_declarations_that_come_too_late)
{
    read_c(it, "int main(void) { int a = 1; a = 5; int b = 2; return a + b; }");
    zot_object *declaration = nth(it, &suif_c_declaration_class, 0);
    zot_object *assignment = zot_next(declaration);
    zot_insert_after(assignment, zot_detach(declaration));
    assert_contains(print_c(it), "    int a;\n    a = 5;\n    a = 1;\n");
    assert_int_equal(run_printed(it), 3);
}

PRINTING_TEST(hoists_a_variable_out_of_braces_that_are_no_scope)
{
    read_c(it, "int main(void) { int a = 6; if (1) ; return a; }");
    pyg_statement_list_append_statements(suif_if_then_part(nth(it, &suif_if_class, 0)),
                                         zot_detach(nth(it, &suif_c_declaration_class, 0)));
    assert_contains(print_c(it), "    int a;\n    if (1) {");
    assert_int_equal(run_printed(it), 6);
}

PRINTING_TEST(names_an_anonymous_struct_that_is_mentioned_twice)
{
    read_c(it, "int main(void) { struct { int v; } a = {4}, b; b = a; return b.v; }");
    zot_object *b = named(it, "b");
    pyg_symbol_set_type(b, suif_qualify(it->file_set, pyg_symbol_type(b), SUIF_VOLATILE));
    assert_contains(print_c(it), "volatile struct unnamed_1 b;");
    assert_int_equal(run_printed(it), 4);
}

PRINTING_TEST(evaluates_a_variable_size_once)
{
    read_c(it, "int main(void) { int n = 3; char a[n++]; return sizeof(long) + n; }");
    suif_type_query_set_subject(nth(it, &suif_size_of_class, 0), pyg_symbol_type(named(it, "a")));
    assert_contains(print_c(it), "sizeof(char[sizeof(a) / sizeof(*a)])");
    assert_int_equal(run_printed(it), 7);
}

PRINTING_TEST(ignores_stale_spellings)
{
    read_c(it, "enum { TEN = 10 }; int f(void) { return 0x10 + TEN + 'a' + 0x20; }"
               " const char *g(void) { return 1 ? __func__ : \"a\" \"b\"; }");
    suif_constant_set_value(zot_first_child(zot_first_child(nth(it, &suif_add_class, 1))),
                            sty_int_small(17));
    suif_constant_set_value(nth(it, &suif_c_enumerator_constant_class, 0), sty_int_small(11));
    pyg_instruction_set_type(suif_binary_right(nth(it, &suif_add_class, 0)),
                             c_type(it, SUIF_TYPE_LONG));
    suif_c_string_set_value(nth(it, &suif_c_string_class, 1), "xy");
    rename_to(it, "g", "h");
    assert_contains(print_c(it), "17 + 11 + 'a')");
    assert_contains(it->text.bytes, "32L");
    assert_contains(it->text.bytes, "\"g\" : \"xy\"");
}

PRINTING_TEST(keeps_the_size_of_an_array_whose_initializer_shrank)
{
    read_c(it, "int a[] = {1, 2, 3}, b[] = {[4] = 1, 2}; int main(void) { return sizeof a; }");
    zot_discard(
        zot_last(suif_c_initializer_list_items(nth(it, &suif_c_initializer_list_class, 0))));
    assert_contains(print_c(it), "int a[3] = {1, 2}, b[] = {[4] = 1, 2};");
    assert_int_equal(run_printed(it), 3 * sizeof(int));
}

PRINTING_TEST(keeps_a_conversion_that_c_would_not_make)
{
    read_c(it, "int main(void) { int a = 300; long b = a; return b / 2; }");
    pyg_instruction_set_type(nth(it, &suif_convert_class, 0), c_type(it, SUIF_TYPE_UNSIGNED_CHAR));
    assert_contains(print_c(it), "long b = (unsigned char)a;");
    assert_int_equal(run_printed(it), 22);
}

PRINTING_TEST(prints_layout_without_attributes)
{
    read_c(it, "#pragma pack(2)\nstruct a { char c; int i; };\n#pragma pack()\n"
               "struct __attribute__((packed)) b { char c; int i; };"
               " struct c { char c, d __attribute__((aligned(8))); } __attribute__((aligned(32)));"
               " typedef char wide __attribute__((aligned(4))); _Alignas(64) char v;"
               " int main(void) { return sizeof(struct a) + sizeof(struct b) + sizeof(struct c)"
               " + __builtin_offsetof(struct c, d) + _Alignof(wide) + __alignof__(v); }");
    drop_all(it, &pyg_annote_class);
    assert_contains(print_c(it), "#pragma pack(push, 2)\nstruct a {");
    assert_int_equal(run_printed(it), 6 + 5 + 32 + 8 + 4 + 64);
}

PRINTING_TEST(keeps_users_text_as_text)
{
    static const char bytes[] = "?\?/\"\\\n\0001\377f\303\251";
    read_c(it, "int main(void) { char *s = \"twelve bytes\"; int sum = 0;"
               " for (int i = 0; i < 12; i++) sum += (unsigned char)s[i]; return sum % 251; }");
    suif_c_string_set_value_interned(
        nth(it, &suif_c_string_class, 0),
        sty_intern_bytes(zot_lexicon(it->context), bytes, sizeof bytes - 1));
    static const char *const texts[] = {"*/ return 1; /*", "a\nreturn 2;", "b \\",
                                        "*\\\n/ return 3;"};
    for (size_t i = 0; i < STY_COUNT(texts); i++) {
        zot_object *comment = pyg_new_comment(it->context, texts[i]);
        pyg_comment_set_is_line_comment(comment, i > 0);
        pyg_azot_append_annotes(nth(it, &suif_c_for_class, 0), comment);
    }
    int sum = 0;
    for (size_t i = 0; i + 1 < sizeof bytes; i++)
        sum += (unsigned char)bytes[i];
    assert_contains(print_c(it), "\"?\\?/\\\"\\\\\\n\\0001\\377f\303\251\"");
    assert_int_equal(run_printed(it), sum % 251);
}

PRINTING_TEST(places_comments)
{
    read_c(it, "void f(int a) { a++; end: ; }");
    for (unsigned placement = 0; placement <= PYG_COMMENT_PLACEMENT_AT_END; placement++) {
        zot_object *comment =
            pyg_new_comment(it->context, (const char[]){(char)('0' + placement), 0});
        pyg_comment_set_placement(comment, placement);
        pyg_azot_append_annotes(
            nth(it,
                placement == PYG_COMMENT_PLACEMENT_AT_END ? &pyg_procedure_class : &suif_eval_class,
                0),
            comment);
    }
    pyg_azot_append_annotes(nth(it, &suif_eval_class, 0), pyg_new_generic_annote(it->context, "x"));
    zot_discard(nth(it, &suif_eval_class, 2));
    assert_contains(print_c(it), "    /*0*/\n    a++; /*1*/\n    /*2*/\nend:\n    ;\n    /*3*/\n}");
}

PRINTING_TEST(refuses_what_c_cannot_say)
{
    read_c(it, "int f(int a)\n{\n    while (a)\n        a--;\n    return a;\n}\nint g(int b) { "
               "return b; }");
    suif_loop_set_body(nth(it, &suif_while_class, 0), pyg_new_cfg(it->context));
    assert_contains(print_c(it), "    while (a) {\n    }\n");
    suif_loop_set_body(nth(it, &suif_while_class, 0), pyg_new_statement_list(it->context));
    suif_return_append_values(nth(it, &suif_return_class, 0), constant_of(it, SUIF_TYPE_INT, 1));
    assert_contains(refusal(it),
                    "in.c:5:5: error: cannot print return_instruction as C: it has several");
    zot_discard(zot_next(suif_return_values(nth(it, &suif_return_class, 0))));
    rename_to(it, "g", "no name");
    assert_contains(refusal(it), "it is external");
}

PRINTING_TEST(refuses_a_class_whose_meaning_it_does_not_know)
{
    write_text_file("try.yaml",
                    "dialect: exceptions\nrequires: [suif]\nclasses:\n"
                    "  - {name: try, extends: scope_statement}\n"
                    "  - {name: timed, extends: scope_statement, properties: [behaves_as_base]}\n");
    assert_non_null(zot_load_dialect(it->context, "try.yaml"));
    read_c(it, "void f(void) { return; }");
    for (int is_known = 1; is_known >= 0; is_known--) {
        zot_object *scope =
            zot_new(it->context, zot_find_class(it->context, is_known ? "timed" : "try"));
        suif_scope_set_symbols(scope, pyg_new_table(it->context));
        suif_scope_set_body(scope, pyg_new_statement_list(it->context));
        zot_insert_before(nth(it, &suif_eval_class, 0), scope);
        if (is_known)
            assert_contains(print_c(it), "    {\n    }\n");
        else
            assert_contains(refusal(it), "error: cannot print try as C");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        printing_test(renames_what_would_capture_a_use),
        printing_test(leaves_harmless_shadowing_alone),
        printing_test(never_renames_an_external),
        printing_test(renames_in_every_name_space),
        printing_test(drops_parameter_names_that_hide_a_type),
        printing_test(supplies_every_missing_declaration),
        printing_test(mends_declarations_that_come_too_late),
        printing_test(hoists_a_variable_out_of_braces_that_are_no_scope),
        printing_test(names_an_anonymous_struct_that_is_mentioned_twice),
        printing_test(evaluates_a_variable_size_once),
        printing_test(ignores_stale_spellings),
        printing_test(keeps_the_size_of_an_array_whose_initializer_shrank),
        printing_test(keeps_a_conversion_that_c_would_not_make),
        printing_test(prints_layout_without_attributes),
        printing_test(keeps_users_text_as_text),
        printing_test(places_comments),
        printing_test(refuses_what_c_cannot_say),
        printing_test(refuses_a_class_whose_meaning_it_does_not_know),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
