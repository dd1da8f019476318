/* Snippets, read by a pass into the program below. */
#include "reading.h"

#include <passes/snippet.h>
#include <suif/c_types.h>
#include <zot/print.h>
#include <zot/verify.h>
#include <zot/walk.h>

static const char program[] = "long x; int tick(long); struct open; extern int table[];\n"
                              "int f(int n) {\n"
                              "    while (n) { n--; char x = 1; n += x; }\n"
                              "out:\n"
                              "    return n;\n"
                              "}\n"
                              "void g(register int p, int q) {\n"
                              "    register struct { int m; } s, *t;\n"
                              "    for (register int i = 0;;) { int u; q = 1; }\n"
                              "}\n";

static void (*current_body)(suif_run *run, reading *in);
static reading *current_reading;

static bool run_body(suif_run *run, zot_object *file_set)
{
    current_body(run, current_reading);
    return zot_verify(file_set);
}

static void in_pass(void (*body)(suif_run *run, reading *in))
{
    static const suif_pass pass = {.name = "body", .help = "Runs a test", .program = run_body};
    reading in;
    reading_start(&in, program, NULL);
    current_body = body;
    current_reading = &in;
    assert_true(suif_add_pass(in.session, &pass));
    suif_pipeline *pipeline =
        suif_pipeline_new(in.session, &(suif_plan){.passes = SUIF_WORDS("body")});
    if (!suif_pipeline_transform(pipeline, in.file_set) && !in.heard.errors)
        fail_msg("the pass failed");
    capture_clear(&in.heard);
    if (!zot_verify(in.file_set))
        fail_msg("%s", capture_text(&in.heard));
    suif_pipeline_free(pipeline);
    reading_stop(&in);
}

#define SNIPPET_TEST(name)                               \
    static void name##_body(suif_run *run, reading *in); \
    TEST(name)                                           \
    {                                                    \
        in_pass(name##_body);                            \
    }                                                    \
    static void name##_body(suif_run *run, reading *in)

static zot_object *statement_of(const reading *in, const zot_class *cls)
{
    return zot_owner(reading_find(in, cls, 0));
}

static zot_object *expression_at(suif_run *run, zot_object *where, const char *text,
                                 zot_object *const *holes)
{
    return suif_parse_snippet(run, where, SUIF_EXPRESSION_SNIPPET, text, holes);
}

SNIPPET_TEST(names_mean_what_they_mean_before_the_place)
{
    zot_object *before = expression_at(run, statement_of(in, &suif_c_increment_class), "x", NULL);
    zot_object *after =
        expression_at(run, statement_of(in, &suif_c_compound_assign_class), "x", NULL);
    assert_ptr_equal(pyg_instruction_type(before), suif_c_type(in->file_set, SUIF_TYPE_LONG));
    assert_ptr_equal(pyg_instruction_type(after), suif_c_type(in->file_set, SUIF_TYPE_CHAR));
}

SNIPPET_TEST(holes_are_taken_cloned_or_named)
{
    zot_object *last = statement_of(in, &suif_c_compound_assign_class);
    zot_object *global = pyg_lookup(pyg_file_set_files(in->file_set), "x", &pyg_variable_class);
    zot_object *number = suif_int(run, 7), *type = suif_c_type(in->file_set, SUIF_TYPE_SHORT);
    zot_object *sum =
        expression_at(run, last, "$1 + $1 + ($3)$2", SUIF_HOLES(number, global, type));
    assert_ptr_equal(suif_binary_left(suif_binary_left(sum)), number);
    assert_int_equal(suif_constant_value(suif_binary_right(suif_binary_left(sum))).word,
                     sty_int_small(7).word);
    assert_ptr_equal(suif_load_variable_symbol(zot_walk_first(sum, &suif_load_variable_class)),
                     global);
    assert_true(suif_insert_before(run, last, "if (n) $1; else break;", SUIF_HOLES(last)));
    assert_true(suif_is_if(zot_previous(last)));
    assert_int_equal(zot_position(zot_previous(last)).line, 3);
}

SNIPPET_TEST(declarations_reuse_symbols_and_jumps_find_labels)
{
    zot_object *function = reading_find(in, &pyg_procedure_class, 0);
    zot_object *loop = reading_find(in, &suif_while_class, 0);
    zot_object *tick = pyg_lookup(loop, "tick", &pyg_procedure_symbol_class);
    assert_true(
        suif_insert_before(run, function, "int tick(long t) { return t; } int table[2];", NULL));
    assert_non_null(pyg_procedure_symbol_definition(tick));
    assert_true(suif_insert_before(run, loop, "static int k; if (tick(k++)) goto out;", NULL));
    assert_ptr_equal(suif_jump_target(reading_find(in, &suif_jump_class, 0)),
                     suif_label_location_label(reading_find(in, &suif_label_location_class, 0)));
    assert_non_null(pyg_lookup_in(pyg_procedure_symbols(function), "k", &pyg_variable_class));
}

SNIPPET_TEST(a_failure_leaves_no_trace)
{
    zot_object *function = reading_find(in, &pyg_procedure_class, 0);
    zot_object *loop = reading_find(in, &suif_while_class, 0);
    zot_object *tick = pyg_lookup(loop, "tick", &pyg_procedure_symbol_class);
    uint32_t references = tick->references;
    sty_ion before = {0}, after = {0};
    assert_true(zot_print(in->file_set, ZOT_TEXT, &before));
    assert_false(suif_insert_before(run, function,
                                    "struct open { short *a[3]; }; int table[4] = {1}; long x = 2;"
                                    "int tick(long t) { return fresh(t); } int bad = ;",
                                    NULL));
    assert_false(suif_insert_before(run, loop,
                                    "static struct s { int a; } *k; l: tick($1); nothing;",
                                    SUIF_HOLES(suif_int(run, 1))));
    assert_contains(capture_text(&in->heard), "t.i:3:5: error: 'nothing' is not declared");
    assert_false(suif_insert_before(run, loop, "tick($2);", SUIF_HOLES(suif_int(run, 1))));
    assert_contains(capture_text(&in->heard), "nothing was given for the hole '$2'");
    assert_false(suif_insert_before(run, loop, "continue;", NULL));
    assert_true(zot_print(in->file_set, ZOT_TEXT, &after));
    assert_string_equal(sty_ion_text(&before), sty_ion_text(&after));
    assert_int_equal(tick->references, references);
    sty_ion_release(&before);
    sty_ion_release(&after);
}

SNIPPET_TEST(a_register_variable_has_no_address)
{
    zot_object *place = statement_of(in, &suif_c_assign_class);
    const char *const refused[] = {"&p", "&s", "&s.m", "&i", "&$1"};
    for (size_t i = 0; i < STY_COUNT(refused); i++) {
        capture_clear(&in->heard);
        assert_null(expression_at(run, place, refused[i],
                                  SUIF_HOLES(pyg_lookup(place, "t", &pyg_variable_class))));
        assert_contains(capture_text(&in->heard), "is 'register', so it has no address");
    }
    assert_true(suif_insert_before(run, place, "&q; &u; &t->m; &x;", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(names_mean_what_they_mean_before_the_place),
        test_in_folder(holes_are_taken_cloned_or_named),
        test_in_folder(declarations_reuse_symbols_and_jumps_find_labels),
        test_in_folder(a_failure_leaves_no_trace),
        test_in_folder(a_register_variable_has_no_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
