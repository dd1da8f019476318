/* One definition at a time: what is in memory, and that threads leave no trace in any output. */
#include "capture.h"
#include "folder.h"

#include <passes/pipeline.h>
#include <passes/property.h>
#include <passes/remark.h>
#include <passes/snippet.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sty/file.h>
#include <suif/types.h>
#include <zot/clone.h>
#include <zot/file.h>
#include <zot/print.h>
#include <zot/walk.h>

enum { BODIES = 150, TROUBLED = 97 };

/* The line of the procedure's text, which is also its number. */
static unsigned number_of(const zot_object *procedure)
{
    return zot_position(procedure).line - 1;
}

static zot_object *first_loop(const zot_object *procedure)
{
    return zot_walk_first(procedure, &suif_loop_class);
}

static size_t count_loaded(const zot_object *file_set)
{
    zot_objects all = {0};
    pyg_collect_definitions(file_set, &all);
    size_t loaded = 0;
    for (size_t i = 0; i < all.count; i++)
        loaded += pyg_is_procedure(all.items[i]) && zot_is_loaded(all.items[i]);
    STY_RELEASE(&all);
    return loaded;
}

static bool edit(suif_run *run, zot_object *procedure)
{
    size_t loaded = count_loaded(zot_root(procedure));
    STY_NEED(suif_run_therapist(run), loaded == 1, STY_NOWHERE, "%zu are loaded", loaded);
    zot_object *loop = first_loop(procedure);
    return zot_insert_after(loop, zot_clone(loop, NULL)) &&
           suif_insert_before(run, loop, "x += $1;",
                              SUIF_HOLES(suif_int(run, number_of(procedure))));
}

/* Every so often it interns a type, declares a global or annotates its definition, and it always
 * looks at what the earlier calls did. */
static bool meddle(suif_run *run, zot_object *procedure)
{
    unsigned number = number_of(procedure);
    zot_object *file_set = suif_run_file_set(run), *loop = first_loop(procedure);
    zot_object *type = suif_pointer_to(
        file_set, suif_array_of(file_set, suif_c_type(file_set, SUIF_TYPE_INT), 1 + number / 31));
    const char *name = pyg_fresh_name(procedure, "added");
    suif_keep_result(run, &number, sizeof number);
    sty_warning(suif_run_therapist(run), zot_position(loop), "next is %s", name);
    suif_remark(run, loop, "seen", "number %u", number);
    if (number % 50 == 3)
        suif_skip(run, loop, "skipped %u", number);
    if (number % 60 == 59)
        pyg_azot_append_annotes(procedure, pyg_new_comment(suif_run_context(run), name));
    bool is_global = number % 23 == 0;
    char *text = sty_format(is_global ? "static $1 %s;" : "{ $1 %s = 0; }", name);
    bool inserted = suif_insert_before(run, is_global ? procedure : loop, text, SUIF_HOLES(type));
    sty_free(text);
    return inserted;
}

static bool check_results(suif_run *run, zot_object *file_set)
{
    size_t size;
    const unsigned *numbers = suif_run_results(run, &size);
    assert_int_equal(size, BODIES * sizeof *numbers);
    for (unsigned i = 0; i < BODIES; i++)
        assert_int_equal(numbers[i], i);
    return file_set;
}

/* Makes some procedures begin by naming the parameter of the one before. */
static bool tie(suif_run *run, zot_object *file_set)
{
    ZOT_EACH (procedure, file_set, &pyg_procedure_class) {
        if (number_of(procedure) % 40 != 20)
            continue;
        zot_context *context = suif_run_context(run);
        zot_object *annote = pyg_new_generic_annote(context, "tie");
        zot_object *target = pyg_procedure_parameters_at(zot_previous(procedure), 0);
        pyg_generic_annote_append_bricks(annote, pyg_new_reference_brick(context, "to", target));
        pyg_azot_append_annotes(first_loop(procedure), annote);
    }
    return true;
}

static bool follow(suif_run *run, zot_object *procedure)
{
    const zot_object *annote = zot_walk_first(procedure, &pyg_generic_annote_class);
    if (!annote)
        return true;
    const zot_object *target = pyg_reference_brick_value(pyg_generic_annote_bricks(annote));
    const zot_object *home = zot_enclosing(target, &pyg_procedure_class);
    assert_ptr_equal(target, pyg_procedure_parameters_at(home, 0));
    sty_note(suif_run_therapist(run), STY_NOWHERE, "%u names %s of %u", number_of(procedure),
             pyg_sto_name(target), number_of(home));
    return true;
}

/* Shifts the parameter's place in its unit. */
static bool grow(suif_run *run, zot_object *procedure)
{
    return pyg_azot_append_annotes(pyg_procedure_symbols(procedure),
                                   pyg_new_comment(suif_run_context(run), "ahead"));
}

static bool complain(suif_run *run, zot_object *procedure)
{
    sty_note(suif_run_therapist(run), STY_NOWHERE, "at %u", number_of(procedure));
    return STY_WANT(suif_run_therapist(run), number_of(procedure) < TROUBLED, STY_NOWHERE,
                    "no good");
}

static bool starve(suif_run *run, zot_object *procedure)
{
    if (number_of(procedure) == TROUBLED)
        sty_out_of_memory();
    return grow(run, procedure);
}

typedef struct meeting {
    pthread_t caller;
    atomic_bool has_company;
} meeting;

static bool note_caller(suif_run *run, zot_object *file_set)
{
    ((meeting *)suif_run_state(run))->caller = pthread_self();
    return file_set;
}

/* The calling thread cannot finish a definition until another thread has one too. */
static bool meet(suif_run *run, zot_object *procedure)
{
    meeting *state = suif_run_state(run);
    if (!pthread_equal(state->caller, pthread_self()))
        atomic_store(&state->has_company, true);
    while (!atomic_load(&state->has_company))
        sched_yield();
    return procedure;
}

static bool count(suif_run *run, zot_object *procedure)
{
    unsigned *calls = suif_run_state(run);
    return (*calls)++ == number_of(procedure);
}

/* A local pass. Now and then it interns a type, of a size that depends on what ran before, or
 * skips. */
static bool lengthen(suif_run *run, zot_object *procedure)
{
    unsigned number = number_of(procedure), loops = 0;
    ZOT_EACH (loop, procedure, &suif_loop_class)
        loops++;
    zot_object *file_set = suif_run_file_set(run), *loop = first_loop(procedure);
    suif_array_of(file_set, suif_c_type(file_set, SUIF_TYPE_INT), (100 * loops) + (number / 40));
    suif_remark(run, loop, "seen", "%u has %u loops", number, loops);
    if (number % 50 == 10 + loops)
        suif_skip(run, loop, "skipped %u", number);
    return zot_insert_after(loop, zot_clone(loop, NULL));
}

static bool reject(suif_run *run, zot_object *procedure)
{
    suif_remark(run, procedure, "judged", "number %u", number_of(procedure));
    return number_of(procedure) != TROUBLED;
}

/* How many calls were for the procedure of the call before. Only for one thread. */
static unsigned repeats, last_watched;

static bool watch(suif_run *run, zot_object *procedure)
{
    repeats += number_of(procedure) == last_watched;
    last_watched = number_of(procedure);
    return run;
}

static const suif_pass passes[] = {
    {.name = "lengthen", .procedure = lengthen, .is_local = true},
    {.name = "reject", .procedure = reject, .is_local = true},
    {.name = "watch", .procedure = watch, .is_local = true},
    {.name = "edit", .procedure = edit},
    {.name = "meddle", .procedure = meddle, .end = check_results},
    {.name = "tie", .program = tie},
    {.name = "follow", .procedure = follow},
    {.name = "grow", .procedure = grow},
    {.name = "fail", .procedure = complain},
    {.name = "starve", .procedure = starve},
    {.name = "count", .procedure = count, .state_size = sizeof(unsigned)},
    {.name = "meet",
     .begin = note_caller,
     .procedure = meet,
     .state_size = sizeof(meeting),
     .is_thread_safe = true},
};

static suif_session *new_session(sty_therapist *doc)
{
    suif_session *session = suif_session_new(doc);
    for (size_t i = 0; i < STY_COUNT(passes); i++)
        assert_true(suif_add_pass(session, &passes[i]));
    return session;
}

/* Gives what was reported, and then the output's bytes if the run succeeded. */
static bool run_plan(suif_plan plan, sty_ion *result)
{
    sty_therapist *doc = sty_therapist_new("test");
    capture heard;
    capture_start(&heard, doc);
    suif_session *session = new_session(doc);
    suif_pipeline *pipeline = suif_pipeline_new(session, &plan);
    assert_non_null(pipeline);
    bool succeeded = suif_pipeline_run(pipeline);
    result->size = 0;
    sty_put(result, capture_text(&heard));
    assert_true(!succeeded || sty_read_file(doc, plan.output, result));
    suif_pipeline_free(pipeline);
    suif_session_free(session);
    capture_stop(&heard);
    sty_therapist_free(doc);
    return succeeded;
}

static void must_run(suif_plan plan)
{
    sty_ion result = {0};
    if (!run_plan(plan, &result))
        fail_msg("%s", sty_ion_text(&result));
    sty_ion_release(&result);
}

static void make_program(void)
{
    sty_ion text = {0};
    for (unsigned i = 0; i < BODIES; i++)
        sty_print(&text, "int f%u(int x) { while (x < %u) x++; return x; }\n", i, i);
    write_text_file("in.i", sty_ion_text(&text));
    sty_ion_release(&text);
    must_run((suif_plan){.input = "in.i", .output = "in.suif"});
}

/* `report` is among what is said. */
static void compare_threads(const char *input, const char *names, const char *output, bool succeeds,
                            const char *report)
{
    suif_plan plan = {
        .input = input, .passes = SUIF_WORDS(names), .output = output, .explains = true};
    sty_ion alone = {0}, together = {0};
    if (run_plan(plan, &alone) != succeeds)
        fail_msg("%s", strstr(sty_ion_text(&alone), succeeds ? "error" : ""));
    assert_contains(sty_ion_text(&alone), report);
    for (unsigned round = 0; round < 4; round++) {
        plan.threads = round % 2 ? 4 : 2;
        assert_int_equal(run_plan(plan, &together), succeeds);
        assert_int_equal(together.size, alone.size);
        assert_memory_equal(together.bytes, alone.bytes, alone.size);
    }
    sty_ion_release(&alone);
    sty_ion_release(&together);
}

TEST(a_chain_of_passes_holds_one_body)
{
    make_program();
    compare_threads("in.suif", "edit,edit,edit", "out.suif", true, "");
}

TEST(verifying_and_printing_leave_no_body_loaded)
{
    make_program();
    sty_therapist *doc = sty_therapist_new("test");
    suif_session *session = new_session(doc);
    const zot_object *file_set = zot_read(suif_session_context(session), "in.suif");
    sty_ion text = {0};
    assert_true(suif_verify(session, file_set) && zot_print(file_set, ZOT_TEXT, &text));
    assert_contains(sty_ion_text(&text), "f149");
    assert_int_equal(count_loaded(file_set), 0);
    sty_ion_release(&text);
    suif_session_free(session);
    sty_therapist_free(doc);
}

TEST(globals_and_reports_come_in_order)
{
    make_program();
    compare_threads("in.suif", "meddle,edit,meddle", "out.suif", true, "next is added13");
    compare_threads("in.suif", "meddle,instrument-loops", "out.c", true, "skipped 103");
    compare_threads("in.i", "meddle", "out.suif", true, "seen: number 149");
}

TEST(references_between_bodies_survive)
{
    make_program();
    must_run((suif_plan){.input = "in.suif", .passes = SUIF_WORDS("tie"), .output = "tied.suif"});
    compare_threads("tied.suif", "grow,meddle,follow", "out.suif", true, "140 names x of 139");
    must_run((suif_plan){
        .input = "tied.suif", .passes = SUIF_WORDS("grow"), .only = "f59", .output = "grown.suif"});
    compare_threads("grown.suif", "follow", "out.suif", true, "60 names x of 59");
}

TEST(a_failure_stops_the_run_where_it_would_alone)
{
    make_program();
    compare_threads("in.suif", "fail", "out.suif", false, "at 97\nerror: no good");
}

TEST(running_out_of_memory_stops_the_run)
{
    make_program();
    compare_threads("in.suif", "starve", "out.suif", false, "out of memory");
}

TEST(state_keeps_a_pass_on_one_thread_unless_it_is_safe)
{
    make_program();
    compare_threads("in.suif", "count", "out.suif", true, "");
    must_run((suif_plan){
        .input = "in.suif", .passes = SUIF_WORDS("meet"), .output = "out.suif", .threads = 2});
}

static unsigned count_repeats(suif_plan plan)
{
    repeats = 0;
    last_watched = BODIES;
    must_run(plan);
    return repeats;
}

TEST(local_passes_take_a_body_in_one_go)
{
    make_program();
    suif_plan plan = {
        .input = "in.suif", .passes = SUIF_WORDS("watch,watch,watch"), .output = "out.suif"};
    assert_int_equal(count_repeats(plan), 2 * BODIES);
    plan.verifies_each = true;
    assert_int_equal(count_repeats(plan), 0);
    plan.verifies_each = false;
    plan.passes = SUIF_WORDS("watch,grow,watch");
    assert_int_equal(count_repeats(plan), 0);
}

/* Text shows the order of the types, and --verify-each keeps passes apart. */
static void compare_fusion(const char *names, bool succeeds, const char *report)
{
    compare_threads("in.suif", names, "out.suif", succeeds, report);
    sty_ion results[2] = {0};
    for (unsigned apart = 0; apart < 2; apart++) {
        suif_plan plan = {.input = "in.suif",
                          .passes = SUIF_WORDS(names),
                          .output = "out.suif",
                          .explains = true,
                          .verifies_each = apart};
        assert_int_equal(run_plan(plan, &results[apart]), succeeds);
        sty_ion file = {0};
        sty_therapist *doc = sty_therapist_new("test");
        if (succeeds) {
            assert_true(sty_read_file(doc, "out.suif", &file));
            results[apart].size -= file.size;
            must_run((suif_plan){.input = "out.suif", .output = "out.sir"});
            assert_true(sty_read_file(doc, "out.sir", &results[apart]));
        }
        sty_therapist_free(doc);
        sty_ion_release(&file);
    }
    assert_string_equal(sty_ion_text(&results[0]), sty_ion_text(&results[1]));
    sty_ion_release(&results[0]);
    sty_ion_release(&results[1]);
}

TEST(fusion_keeps_the_order_of_types_remarks_and_errors)
{
    make_program();
    compare_fusion("lengthen,lengthen,lengthen", true, "149 has 3 loops");
    compare_fusion("lengthen,reject,lengthen", false, "pass 'reject' failed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_chain_of_passes_holds_one_body),
        test_in_folder(verifying_and_printing_leave_no_body_loaded),
        test_in_folder(globals_and_reports_come_in_order),
        test_in_folder(references_between_bodies_survive),
        test_in_folder(a_failure_stops_the_run_where_it_would_alone),
        test_in_folder(running_out_of_memory_stops_the_run),
        test_in_folder(state_keeps_a_pass_on_one_thread_unless_it_is_safe),
        test_in_folder(local_passes_take_a_body_in_one_go),
        test_in_folder(fusion_keeps_the_order_of_types_remarks_and_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
