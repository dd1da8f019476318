/* Rewriting, judged by the text of the procedure `f` afterwards. */
#include "reading.h"

#include <passes/language.h>
#include <passes/rewrite.h>
#include <suif/c_types.h>
#include <zot/file.h>
#include <zot/verify.h>

typedef void action(suif_run *run, zot_object *f);

static action *current_action;
static char *text_after;

static bool act(suif_run *run, zot_object *file_set)
{
    zot_object *symbol = pyg_lookup(pyg_file_set_files(file_set), "f", &pyg_procedure_symbol_class);
    zot_object *f = pyg_procedure_symbol_definition(symbol);
    current_action(run, f);
    text_after = suif_source_text(run, pyg_procedure_body(f), 0);
    return true;
}

static bool transform(reading *in, const suif_pass *pass, zot_object *file_set)
{
    assert_true(suif_add_pass(in->session, pass));
    suif_pipeline *pipeline =
        suif_pipeline_new(in->session, &(suif_plan){.passes = SUIF_WORDS(pass->name)});
    bool succeeded = suif_pipeline_transform(pipeline, file_set);
    suif_pipeline_free(pipeline);
    return succeeded;
}

/* `body` is NULL if any will do, and `error` if there must be none. */
static void check(const char *program, action *what, const char *body, const char *error)
{
    static const suif_pass pass = {.name = "act", .help = "Runs a test", .program = act};
    reading in;
    reading_start(&in, program, NULL);
    current_action = what;
    if (transform(&in, &pass, in.file_set) != !error || !zot_verify(in.file_set))
        fail_msg("unexpected outcome: %s", capture_text(&in.heard));
    if (error)
        assert_contains(capture_text(&in.heard), error);
    if (body)
        assert_string_equal(text_after, body);
    sty_free(text_after);
    reading_stop(&in);
}

static const char *sought, *written;

static zot_object *first_match(suif_run *run, zot_object *f)
{
    suif_pattern *pattern = suif_pattern_new(run, f, sought);
    zot_object *found = zot_walk_first(f, NULL);
    while (found && !suif_match(pattern, found))
        found = zot_walk_next(f, NULL, found);
    suif_pattern_free(pattern);
    assert_non_null(found);
    return found;
}

/* Reverses the arguments that `$...` stood for, which must be two. */
static void swap_rest(suif_run *run, zot_object *f)
{
    zot_object *call = first_match(run, f);
    suif_pattern *pattern = suif_pattern_new(run, f, sought);
    assert_true(suif_match(pattern, call));
    assert_null(suif_matched_rest(pattern, 2));
    suif_replace(run, call, written,
                 SUIF_HOLES(suif_matched_rest(pattern, 1), suif_matched_rest(pattern, 0)));
    suif_pattern_free(pattern);
}

static void replace_all(suif_run *run, zot_object *f)
{
    suif_replace_all(run, f, sought, written);
}

static void replace(suif_run *run, zot_object *f)
{
    zot_object *old = first_match(run, f);
    suif_replace(run, old, written, SUIF_HOLES(old));
}

static void before(suif_run *run, zot_object *f)
{
    suif_insert_before(run, first_match(run, f), written, NULL);
}

static void after(suif_run *run, zot_object *f)
{
    suif_insert_after(run, first_match(run, f), written, NULL);
}

static void erase(suif_run *run, zot_object *f)
{
    suif_remove(run, first_match(run, f));
}

static void edit(const char *body, action *what, const char *pattern, const char *text,
                 const char *result, const char *error)
{
    char *program = sty_format("int g(int, ...); long f(int a, char c, int *p)\n%s", body);
    sought = pattern;
    written = text;
    check(program, what, error ? body : result, error);
    sty_free(program);
}

#define GIVES(body, what, pattern, text, result) edit(body, what, pattern, text, result, NULL)
#define REFUSES(body, what, pattern, text, error) edit(body, what, pattern, text, NULL, error)

TEST(insertions_keep_labels_cases_and_values)
{
    GIVES("{ l: a = g(1) + 2; }", before, "g(1)", "c++;", "{ l: c++; a = g(1) + 2; }");
    GIVES("{ if (a) g(1); }", after, "g(1)", "c++;", "{ if (a) { g(1); c++; } }");
    GIVES("{ switch (a) case 1: g(1); }", before, "g(1);", "if (c) break;",
          "{ switch (a) { case 1: if (c) break; g(1); } }");
    GIVES("{ for (a = 0;;) ; }", before, "a = 0;", "c++;", "{ c++; for (a = 0;;) ; }");
    GIVES("{ return ({ g(1); }); }", after, "g(1)", "c++;",
          "{ return ({ value = g(1); c++; value; }); }");
}

TEST(the_rest_of_a_list_is_given_in_order)
{
    GIVES("{ __builtin_printf(\"\", a, 7); }", swap_rest, "$_(\"\", $...)", "$1 - $2",
          "{ 7 - a; }");
}

TEST(library_builtins_need_no_declaration_but_other_names_do)
{
    GIVES("{ g(1); }", before, "g(1)", "printf(\"%d\", c);", "{ printf(\"%d\", c); g(1); }");
    REFUSES("{ g(1); }", before, "g(1)", "a++;\nc = getpid();", "first with suif_declare");
    REFUSES("{ g(1); }", before, "g(1)", "a++;\nc = getpid();", "at 2:5 of the snippet");
}

TEST(an_expression_is_converted_as_its_place_needs)
{
    GIVES("{ return c; }", replace, "c", "$1 + 300", "{ return c + 300; }");
    GIVES("{ return a / 2; }", replace, "a", "2.5", "{ return (int)2.5 / 2; }");
    GIVES("{ if (a) return 1; }", replace, "a", "0.5", "{ if (0.5) return 1; }");
    GIVES("{ g(1); }", replace, "g(1)", "(void)0", "{ (void)0; }");
    GIVES("{ a = 1; }", replace, "a", "*p", "{ *p = 1; }");
    GIVES("{ int n = 1; }", replace, "1", "$1 + a", "{ int n = 1 + a; }");
    REFUSES("{ a = 1; }", replace, "a", "a + 1", "needs an lvalue");
    REFUSES("{ a = 1; }", replace, "a", "c", "an lvalue of type 'int', not 'char'");
    REFUSES("{ p = p + 1; }", replace, "p + 1", "0.5", "cannot convert 'double' to 'int *'");
    REFUSES("{ g(1); }", replace, "g", "f", "replace the whole call");
}

TEST(a_statement_that_is_kept_keeps_its_labels_and_statics)
{
    GIVES("{ goto l; while (a) { static int n = 1; l: n++; } }", replace, "while ($1) $2",
          "g(1); $1; g(2);", "{ goto l; g(1); while (a) { static int n = 1; l: n++; } g(2); }");
    GIVES("{ a++; }", replace, "a++;", "$1; $1;", "{ a++; a++; }");
    GIVES("{ for (a = 0;;) ; }", replace, "a = 0;", "c = 1;", "{ for (c = 1;;) ; }");
    REFUSES("{ for (a = 0;;) ; }", replace, "a = 0;", "$1; $1;", "only an expression fits");
    REFUSES("{ a++; }", replace, "a++;", "$1; nothing;", "'nothing' is not declared");
}

TEST(removal_spares_what_is_still_needed)
{
    GIVES("{ if (a) { static int n = 1; l: goto l; } g(1); }", erase, "if ($1) $2", "",
          "{ g(1); }");
    GIVES("{ if (a) g(1); }", erase, "g(1)", "", "{ if (a) { } }");
    REFUSES("{ goto l; if (a) { l: a++; } }", erase, "if ($1) $2", "", "the label 'l'");
    REFUSES("{ return ({ c++; g(1); }); }", erase, "g(1)", "", "without a value of its type");
    REFUSES("{ a = g(1); }", erase, "g(1)", "", "cannot remove this call_instruction");
}

TEST(search_and_replace_works_from_the_inside_out)
{
    GIVES("{ return g(g(c), 2, 3); }", replace_all, "g($1, $...)", "g($1 + 1, $...)",
          "{ return g(g(c + 1) + 1, 2, 3); }");
    GIVES("{ for (; a;) for (c = 0;; c++) g(1); }", replace_all, "for ($1; $2; $3) $4",
          "{ g(0, \"$1\"); for ($1; $2; $3) $4 }",
          "{ g(0, \"$1\"); for (; a;) { { g(0, \"$1\"); for (c = 0;; c++) { g(1); } } } }");
    REFUSES("{ g(1); }", replace_all, "g($1)", "g($2)", "'$2', which the pattern lacks");
    REFUSES("{ for (int i = 0; i < a; i++) g(i); }", replace_all, "for ($_; $_; $_) $1", "$1",
            "'i'");
}

static void check_pragma(suif_run *run, zot_object *f)
{
    zot_object *loop = zot_walk_first(f, &suif_loop_class);
    assert_true(suif_insert_before(run, loop, "a++;", NULL));
    assert_true(suif_replace(run, loop, "a--; $1;", SUIF_HOLES(loop)));
    assert_ptr_equal(zot_owner(zot_walk_first(f, &pyg_pragma_class)), loop);
    assert_true(suif_replace(run, loop, "while (a > 1) a--;", NULL));
    assert_true(suif_is_while(zot_owner(zot_walk_first(f, &pyg_pragma_class))));
    zot_object *fresh = suif_fresh_variable(run, zot_walk_first(f, &suif_loop_class), "a",
                                            suif_c_type(zot_root(f), SUIF_TYPE_LONG));
    assert_true(suif_insert_after(run, pyg_procedure_body(f), "$1 = a;", SUIF_HOLES(fresh)));
}

TEST(a_pragma_stays_with_its_loop)
{
    check("void f(int a) {\n#pragma GCC unroll 2\nfor (;;); }", check_pragma,
          "{ a++; a--; while (a > 1) a--; a1 = a; }", NULL);
}

static void check_sites(suif_run *run, zot_object *f)
{
    zot_object *deepest = NULL, *outermost = zot_walk_first(f, &suif_if_class);
    ZOT_EACH (branch, f, &suif_if_class) {
        assert_true(suif_insert_before(run, branch, "a++;", NULL));
        deepest = branch;
    }
    assert_null(suif_site_of(deepest).loop);
    assert_true(suif_replace(run, outermost, "while (a) { char a; $1 }", SUIF_HOLES(outermost)));
    assert_non_null(suif_site_of(deepest).loop);
    zot_object *use = suif_parse_snippet(run, deepest, SUIF_EXPRESSION_SNIPPET, "a", NULL);
    assert_ptr_equal(pyg_instruction_type(use), suif_c_type(zot_root(f), SUIF_TYPE_CHAR));
    zot_discard(use);
}

TEST(a_deep_site_follows_changes_above_it)
{
    sty_ion program = {0};
    sty_put(&program, "void f(int a) {");
    for (int i = 0; i < 200; i++)
        sty_print(&program, "if (a == %d) a--; else\n", i);
    sty_put(&program, "; }");
    check(sty_ion_text(&program), check_sites, NULL, NULL);
    sty_ion_release(&program);
}

static bool check_uses(suif_run *run, zot_object *file_set)
{
    zot_objects uses = {0}, definitions = {0};
    zot_object *x = pyg_lookup(pyg_file_set_files(file_set), "x", &pyg_variable_class);
    assert_true(suif_collect_uses(run, x, &uses));
    assert_int_equal(uses.count, 2);
    assert_true(suif_is_load_variable(uses.items[0]) && suif_is_load_address(uses.items[1]));
    pyg_collect_definitions(file_set, &definitions);
    assert_false(zot_is_loaded(definitions.items[1]));
    STY_RELEASE(&uses);
    STY_RELEASE(&definitions);
    return true;
}

TEST(uses_are_found_in_just_the_bodies_that_have_them)
{
    static const suif_pass pass = {.name = "uses", .help = "Runs a test", .begin = check_uses};
    reading in;
    reading_start(&in,
                  "extern int x; int f(void) { return x; } int g(int x) { return x; }"
                  "int *h(void) { return &x; }",
                  NULL);
    assert_true(zot_write(in.file_set, "t.suif"));
    assert_true(transform(&in, &pass, zot_read(zot_context_of(in.file_set), "t.suif")));
    reading_stop(&in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(insertions_keep_labels_cases_and_values),
        test_in_folder(library_builtins_need_no_declaration_but_other_names_do),
        test_in_folder(the_rest_of_a_list_is_given_in_order),
        test_in_folder(an_expression_is_converted_as_its_place_needs),
        test_in_folder(a_statement_that_is_kept_keeps_its_labels_and_statics),
        test_in_folder(removal_spares_what_is_still_needed),
        test_in_folder(search_and_replace_works_from_the_inside_out),
        test_in_folder(a_pragma_stays_with_its_loop),
        test_in_folder(a_deep_site_follows_changes_above_it),
        test_in_folder(uses_are_found_in_just_the_bodies_that_have_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
