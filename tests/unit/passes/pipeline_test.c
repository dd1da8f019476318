/* The framework, with passes that only log what they are given. */
#include "capture.h"
#include "unit.h"

#include <passes/pipeline.h>
#include <passes/property.h>
#include <stdlib.h>
#include <suif/types.h>
#include <unistd.h>
#include <zot/file.h>
#include <zot/walk.h>

typedef struct bench {
    sty_therapist *doc;
    suif_session *session;
    capture heard;
    char path[32]; /* a stored program of three empty procedures */
} bench;

#define WITH_BENCH(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static size_t count_loaded(const zot_object *file_set)
{
    zot_objects all = {0};
    pyg_collect_definitions(file_set, &all);
    size_t loaded = 0;
    for (size_t i = 0; i < all.count; i++)
        loaded += zot_is_loaded(all.items[i]);
    STY_RELEASE(&all);
    return loaded;
}

static bool log_procedure(suif_run *run, zot_object *definition)
{
    size_t *calls = suif_run_state(run);
    sty_note(suif_run_therapist(run), STY_NOWHERE, "call %zu: %s, %zu loaded", ++*calls,
             pyg_sto_name(pyg_definition_symbol(definition)), count_loaded(zot_root(definition)));
    return true;
}

static bool log_options(suif_run *run, zot_object *file_set)
{
    sty_note(suif_run_therapist(run), STY_NOWHERE, "%d %lld %s, %zu loaded",
             suif_option_boolean(run, "flag"), (long long)suif_option_integer(run, "count"),
             suif_option_string(run, "mode"), count_loaded(file_set));
    return true;
}

static bool log_run(suif_run *run, zot_object *file_set)
{
    sty_note(suif_run_therapist(run), zot_position(file_set), "ran");
    return true;
}

static bool skip_one(suif_run *run, zot_object *definition)
{
    suif_skip(run, definition, "skipped");
    return true;
}

static bool fail_silently(suif_run *run, zot_object *file_set)
{
    return !run || !file_set;
}

static bool annotate(suif_run *run, zot_object *object)
{
    return pyg_azot_append_annotes(object, pyg_new_comment(suif_run_context(run), "here"));
}

static const zot_object *find_annote(const zot_object *file_set)
{
    return pyg_azot_annotes(file_set);
}

static bool shares_memory(const suif_property *property, const zot_object *object)
{
    return property && count_loaded(zot_root(object)) > 1;
}

static const suif_option options[] = {
    {.name = "flag", .type = SUIF_OPTION_BOOLEAN, .default_value = "false", .help = ""},
    {.name = "count", .type = SUIF_OPTION_INTEGER, .default_value = "3", .help = ""},
    {.name = "mode",
     .type = SUIF_OPTION_CHOICE,
     .default_value = "slow",
     .help = "",
     .choices = "slow fast"},
    {0},
};
static const suif_property properties[] = {{.name = "tidy", .help = ""},
                                           {.name = "bare", .help = "", .find_breach = find_annote},
                                           {.name = "lean", .is_broken_by = shares_memory}};
static const suif_pass passes[] = {
    {.name = "each", .procedure = log_procedure, .state_size = sizeof(size_t), .preserves = "*"},
    {.name = "whole", .program = log_options, .options = options},
    {.name = "tidy-up", .program = log_run, .generates = "tidy", .preserves = "*"},
    {.name = "tidy-some", .procedure = skip_one, .generates = "tidy"},
    {.name = "litter", .program = log_run, .destroys = "tidy", .preserves = "*"},
    {.name = "needs-tidy", .program = log_run, .needs = "tidy", .preserves = "tidy"},
    {.name = "needs-bare", .program = log_run, .needs = "bare", .preserves = "bare"},
    {.name = "needs-typo", .program = log_run, .needs = "tidi"},
    {.name = "annotate", .program = annotate},
    {.name = "fail", .program = fail_silently},
};

static zot_object *make_program(zot_context *context)
{
    zot_object *file_set = suif_make_file_set(context, NULL, NULL);
    zot_object *file = pyg_add_file(file_set, "made.c", "c");
    for (const char *const *name = SUIF_WORDS("first", "second", "third"); *name; name++) {
        zot_object *type = suif_procedure_of(file_set, NULL, NULL, 0, false);
        zot_object *symbol = pyg_new_procedure_symbol(context, type);
        pyg_sto_set_name(symbol, *name);
        pyg_enter(pyg_file_block_symbols(file), symbol);
        zot_object *procedure = pyg_new_procedure(context, symbol, pyg_new_table(context),
                                                  pyg_new_statement_list(context));
        pyg_procedure_symbol_set_definition(symbol, procedure);
        pyg_definition_block_append_items(pyg_file_block_definitions(file), procedure);
    }
    return file_set;
}

static int set_up(void **state)
{
    bench *b = *state = sty_alloc_zeroed(1, sizeof *b);
    b->doc = sty_therapist_new("test");
    capture_start(&b->heard, b->doc);
    b->session = suif_session_new(b->doc);
    for (size_t i = 0; i < STY_COUNT(properties); i++)
        assert_true(suif_add_property(b->session, &properties[i]));
    for (size_t i = 0; i < STY_COUNT(passes); i++)
        assert_true(suif_add_pass(b->session, &passes[i]));
    strcpy(b->path, "pipeline-XXXXXX.suif");
    close(mkstemps(b->path, strlen(".suif")));
    assert_true(zot_write(make_program(suif_session_context(b->session)), b->path));
    return 0;
}

static int tear_down(void **state)
{
    bench *b = *state;
    unlink(b->path);
    suif_session_free(b->session);
    capture_stop(&b->heard);
    sty_therapist_free(b->doc);
    sty_free(b);
    return 0;
}

typedef enum outcome { DONE, FAILED, REFUSED } outcome;

/* Changes the stored program in place. */
static outcome run_plan(bench *b, suif_plan plan)
{
    capture_clear(&b->heard);
    plan.input = plan.output = b->path;
    suif_pipeline *pipeline = suif_pipeline_new(b->session, &plan);
    if (!pipeline)
        return REFUSED;
    bool done = suif_pipeline_run(pipeline);
    suif_pipeline_free(pipeline);
    return done ? DONE : FAILED;
}

static void expect(bench *b, const char *names, outcome result, const char *message)
{
    assert_int_equal(run_plan(b, (suif_plan){.passes = SUIF_WORDS(names)}), result);
    assert_contains(capture_text(&b->heard), message);
}

static zot_object *stored(const bench *b)
{
    return zot_read(suif_session_context(b->session), b->path);
}

static void holds_one_definition_at_a_time(void **state)
{
    bench *b = *state;
    expect(b, "each,each", DONE, "third, 1 loaded\nnote: call 1: first, 1 loaded");
    expect(b, "each,whole", DONE, "call 3: third, 3 loaded");
    assert_int_equal(run_plan(b, (suif_plan){.passes = SUIF_WORDS("each"), .only = "second"}),
                     DONE);
    assert_string_equal(capture_text(&b->heard), "note: call 1: second, 1 loaded\n");
}

static void types_options(void **state)
{
    bench *b = *state;
    expect(b, "whole", DONE, "0 3 slow, 3 loaded");
    suif_plan plan = {
        .passes = SUIF_WORDS("whole"),
        .settings =
            SUIF_WORDS("whole.count=1", "whole.flag=yes", "whole.count=-7", "whole.mode=fast"),
    };
    assert_int_equal(run_plan(b, plan), DONE);
    assert_contains(capture_text(&b->heard), "1 -7 fast");
    static const char *const wrong[][2] = {
        {"whole.flag=2", "true or false"},
        {"whole.count=3x", "an integer"},
        {"whole.count=", "an integer"},
        {"whole.count=99999999999999999999", "an integer"},
        {"whole.mode=fsat", "did you mean 'fast'?"},
        {"whole.mode=slow fast", "one of slow, fast"},
    };
    for (size_t i = 0; i < STY_COUNT(wrong); i++) {
        plan.settings = SUIF_WORDS(wrong[i][0]);
        assert_int_equal(run_plan(b, plan), REFUSED);
        assert_contains(capture_text(&b->heard), wrong[i][1]);
    }
}

static void refuses_a_wrong_order_before_running(void **state)
{
    bench *b = *state;
    expect(
        b, "tidy-up,litter,each,needs-tidy", REFUSED,
        "'needs-tidy' needs property 'tidy', which pass 'litter' destroys; pass 'tidy-up' would");
    expect(b, "tidy-up,whole,needs-tidy", REFUSED, "pass 'whole' does not preserve");
    expect(b, "needs-typo", REFUSED, "did you mean 'tidy'?");
    expect(b, "each,needs-tidy", FAILED, "which the program lacks");
    assert_int_equal(b->heard.notes, 0);
    expect(b, "litter,tidy-up,each,needs-tidy", DONE, "ran");
}

static void records_properties(void **state)
{
    bench *b = *state;
    expect(b, "tidy-up", DONE, "ran");
    expect(b, "needs-tidy", DONE, "ran");
    assert_true(suif_is_recorded(stored(b), "tidy"));
    expect(b, "whole", DONE, "loaded");
    assert_false(suif_is_recorded(stored(b), "tidy"));
    expect(b, "tidy-some", DONE, "skipped");
    assert_false(suif_is_recorded(stored(b), "tidy"));
}

static void asks_checkers(void **state)
{
    bench *b = *state;
    expect(b, "whole,needs-bare", DONE, "ran");
    assert_true(suif_is_recorded(stored(b), "bare"));
    expect(b, "annotate,needs-bare", FAILED, "which this comment_annote breaks");
    zot_object *file_set = stored(b);
    assert_true(suif_verify(b->session, file_set));
    pyg_azot_append_annotes(file_set, pyg_new_comment(zot_context_of(file_set), "late"));
    assert_false(suif_verify(b->session, file_set));
    assert_contains(capture_text(&b->heard), "claims property 'bare'");
}

static void checks_one_definition_at_a_time(void **state)
{
    bench *b = *state;
    assert_int_equal(run_plan(b, (suif_plan){.required = SUIF_WORDS("lean")}), DONE);
    zot_object *file_set = stored(b);
    assert_true(suif_is_recorded(file_set, "lean"));
    assert_true(suif_verify(b->session, file_set));
    assert_true(zot_load_all(file_set));
    assert_false(suif_verify(b->session, file_set));
}

static void checks_what_a_text_file_claims(void **state)
{
    bench *b = *state;
    zot_object *file_set = make_program(suif_session_context(b->session));
    suif_record_property(file_set, "bare");
    pyg_azot_append_annotes(file_set, pyg_new_comment(zot_context_of(file_set), "not bare"));
    suif_pipeline *pipeline =
        suif_pipeline_new(b->session, &(suif_plan){.output = b->path, .to = "text"});
    assert_true(suif_pipeline_write(pipeline, file_set));
    suif_pipeline_free(pipeline);
    assert_int_equal(run_plan(b, (suif_plan){.from = "text"}), FAILED);
    assert_contains(capture_text(&b->heard), "claims property 'bare'");
    assert_int_equal(run_plan(b, (suif_plan){.from = "text", .to = "text"}), DONE);
}

static void keeps_the_output_when_a_pass_fails(void **state)
{
    bench *b = *state;
    expect(b, "annotate,fail", FAILED, "pass 'fail' failed");
    assert_null(pyg_azot_annotes(stored(b)));
}

static void verifies_stored_bodies_before_a_pass_sees_them(void **state)
{
    bench *b = *state;
    zot_context *context = suif_session_context(b->session);
    zot_object *file_set = make_program(context);
    zot_object *block = pyg_file_block_definitions(pyg_file_set_files(file_set));
    zot_object *second = zot_next(pyg_definition_block_items(block));
    zot_object *nowhere = pyg_enter(pyg_procedure_symbols(second), pyg_new_label(context, NULL));
    zot_object *statement = suif_new_eval(context);
    suif_eval_append_instructions(statement, suif_new_jump(context, NULL, nowhere));
    pyg_statement_list_append_statements(pyg_procedure_body(second), statement);
    assert_true(zot_write(file_set, b->path));
    expect(b, "each", FAILED, "call 1: first");
    assert_int_equal(b->heard.notes, 1);
    expect(b, "whole", FAILED, "error");
    assert_int_equal(b->heard.notes, 0);
}

static void refuses_bad_descriptors(void **state)
{
    bench *b = *state;
    static const suif_option bad_default[] = {
        {.name = "n", .type = SUIF_OPTION_INTEGER, .default_value = "many", .help = ""}, {0}};
    static const suif_pass bad[] = {
        {.name = "each", .program = log_run},
        {.name = "a,b", .program = log_run},
        {.name = "idle"},
        {.name = "both", .program = log_run, .procedure = annotate},
        {.name = "default", .program = log_run, .options = bad_default},
    };
    for (size_t i = 0; i < STY_COUNT(bad); i++)
        assert_false(suif_add_pass(b->session, &bad[i]));
    assert_false(suif_add_property(b->session, &properties[0]));
    assert_int_equal(b->heard.errors, STY_COUNT(bad) + 1);
}

static bool transform(const bench *b, zot_object *file_set, const char *name, const char *setting)
{
    suif_plan plan = {.passes = SUIF_WORDS(name), .settings = SUIF_WORDS(setting)};
    suif_pipeline *pipeline = suif_pipeline_new(b->session, &plan);
    bool done = suif_pipeline_transform(pipeline, file_set);
    suif_pipeline_free(pipeline);
    return done;
}

static zot_object *add_note(zot_object *carrier, const char *name, zot_object *target)
{
    zot_context *context = zot_context_of(carrier);
    zot_object *note = pyg_new_generic_annote(context, name);
    if (target)
        pyg_generic_annote_append_bricks(note, pyg_new_reference_brick(context, "to", target));
    pyg_azot_append_annotes(carrier, note);
    return note;
}

static void strips_annotations_on_annotations(void **state)
{
    bench *b = *state;
    zot_object *file_set = make_program(suif_session_context(b->session));
    zot_object *pragma = pyg_new_pragma(zot_context_of(file_set), "once");
    pyg_azot_append_annotes(file_set, pragma);
    zot_object *inner = add_note(pragma, "inner", NULL);
    add_note(pragma, "outer", inner);
    add_note(pragma, "odd", NULL);
    zot_object *body = zot_walk_first(file_set, &pyg_statement_list_class);
    pyg_azot_append_annotes(body, pyg_new_comment(zot_context_of(body), "remark"));
    assert_true(transform(b, file_set, "strip-annotes", "strip-annotes.names=odd"));
    assert_int_equal(pyg_azot_annotes_count(pragma), 2);
    assert_true(transform(b, file_set, "strip-annotes", NULL));
    assert_ptr_equal(pyg_azot_annotes(file_set), pragma);
    assert_null(pyg_azot_annotes(pragma));
    assert_null(pyg_azot_annotes(body));
    assert_true(suif_verify(b->session, file_set));
}

static void collects_no_symbol_that_an_annotation_needs(void **state)
{
    bench *b = *state;
    zot_object *file_set = make_program(suif_session_context(b->session));
    zot_object *file = pyg_file_set_files(file_set);
    zot_object *second = pyg_lookup(file, "second", &pyg_symbol_class);
    add_note(file_set, "watch", second);
    assert_true(transform(b, file_set, "gc-symbols", NULL));
    assert_int_equal(pyg_table_symbols_count(pyg_file_block_symbols(file)), 1);
    assert_ptr_equal(
        pyg_definition_symbol(pyg_definition_block_items(pyg_file_block_definitions(file))),
        second);
    assert_true(suif_verify(b->session, file_set));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_BENCH(holds_one_definition_at_a_time),
        WITH_BENCH(types_options),
        WITH_BENCH(refuses_a_wrong_order_before_running),
        WITH_BENCH(records_properties),
        WITH_BENCH(asks_checkers),
        WITH_BENCH(checks_one_definition_at_a_time),
        WITH_BENCH(checks_what_a_text_file_claims),
        WITH_BENCH(keeps_the_output_when_a_pass_fails),
        WITH_BENCH(verifies_stored_bodies_before_a_pass_sees_them),
        WITH_BENCH(refuses_bad_descriptors),
        WITH_BENCH(strips_annotations_on_annotations),
        WITH_BENCH(collects_no_symbol_that_an_annotation_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
