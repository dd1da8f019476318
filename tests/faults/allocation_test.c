/* Fails allocations in turn, over whole runs. Each failure must be reported, leave the old output
 * and no other file, and leave a session that can be freed. It happens in a process of its own,
 * since the temporary blocks of the interrupted work are lost.
 *
 * A few allocations of each run are tried, evenly spread. With the argument `all`, every one is. */
#include "capture.h"
#include "folder.h"

#include <dirent.h>

#include <passes/pipeline.h>
#include <passes/plugin.h>
#include <signal.h>
#include <stdio.h>
#include <sty/file.h>
#include <sty/memory.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SAMPLES = 12, PATIENCE_SECONDS = 60 };

typedef struct errand {
    suif_plan plan;
    const char *written; /* where that is not the plan's output */
    const char *schema, *pipeline_file;
    bool starts_session;
} errand;

typedef struct attempt {
    const errand *job;
    sty_therapist *doc;
    suif_session *session;
    suif_pipeline *pipeline;
    bool has_run, succeeded;
} attempt;

static const char old_text[] = "precious\n";
static bool tries_all;

static void work(void *data)
{
    attempt *now = data;
    const errand *job = now->job;
    if (!now->session)
        now->session = suif_session_new(now->doc);
    if ((job->schema && !suif_load(now->session, job->schema)) ||
        (job->pipeline_file && !suif_load_pipeline_file(now->session, job->pipeline_file)))
        return;
    now->pipeline = suif_pipeline_new(now->session, &job->plan);
    now->has_run = true;
    now->succeeded = now->pipeline && suif_pipeline_run(now->pipeline);
}

static attempt prepare(const errand *job)
{
    attempt now = {.job = job, .doc = sty_therapist_new("test")};
    now.session = job->starts_session ? NULL : suif_session_new(now.doc);
    return now;
}

static void release(attempt *now)
{
    suif_pipeline_free(now->pipeline);
    suif_session_free(now->session);
}

/* Gives the number of allocations of a run that succeeds. */
static size_t run_whole(const errand *job)
{
    attempt now = prepare(job);
    sty_fail_allocation(SIZE_MAX);
    work(&now);
    size_t count = SIZE_MAX - sty_fail_allocation(0);
    assert_true(now.succeeded);
    release(&now);
    sty_therapist_free(now.doc);
    return count;
}

static bool holds(sty_therapist *doc, const char *path, const char *bytes, size_t size)
{
    sty_ion text = {0};
    bool is_same = sty_read_file(doc, path, &text) && text.size == size &&
                   memcmp(text.bytes, bytes, size) == 0;
    sty_ion_release(&text);
    return is_same;
}

static size_t count_entries(const char *path)
{
    size_t count = 0;
    DIR *folder = opendir(path);
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

/* What went wrong, or NULL. Work that is done over again may yet succeed. */
static const char *fail_one(attempt *now, size_t nth, const char *path, const sty_ion *right)
{
    size_t files = count_entries(".");
    capture heard;
    capture_start(&heard, now->doc);
    sty_put_spaces(&heard.text, BUFSIZ); /* so that hearing takes no memory */
    capture_clear(&heard);
    sty_fail_allocation(nth);
    bool is_guarded = sty_guard(work, now);
    sty_fail_allocation(0);
    release(now);
    if (count_entries(".") != files)
        return "a file is left behind";
    if (now->succeeded)
        return holds(now->doc, path, right->bytes, right->size) ? NULL : "the output is wrong";
    if (!is_guarded && now->has_run)
        return "the pipeline did not report it";
    if (is_guarded && !strstr(capture_text(&heard), "error: out of memory"))
        return "there is no message";
    return holds(now->doc, path, old_text, strlen(old_text)) ? NULL : "the old output is gone";
}

static bool survives(attempt *now, size_t nth, const char *path, const sty_ion *right)
{
    write_text_file(path, old_text);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
        for (size_t i = 0; i < STY_COUNT(crashes); i++)
            signal(crashes[i], SIG_DFL); /* not cmocka's handler */
        alarm(PATIENCE_SECONDS);
        const char *problem = fail_one(now, nth, path, right);
        if (problem)
            fprintf(stderr, "%s\n", problem);
        _exit(problem != NULL);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (status != 0)
        fprintf(stderr, "failing allocation %zu ends with wait status %d\n", nth, status);
    return status == 0;
}

static void fail_in_turn(errand job)
{
    const char *path = job.written ? job.written : job.plan.output;
    size_t count = run_whole(&job), tried = 0, failures = 0;
    assert_true(count > SAMPLES);
    attempt now = prepare(&job);
    sty_ion right = {0};
    assert_true(sty_read_file(now.doc, path, &right));
    for (size_t nth = count, stride = tries_all ? 1 : count / SAMPLES; nth > 0; tried++) {
        failures += !survives(&now, nth, path, &right);
        nth -= nth < stride ? nth : stride;
    }
    print_message("%s to %s: %zu of %zu allocations\n", job.plan.input, path, tried, count);
    sty_ion_release(&right);
    release(&now);
    sty_therapist_free(now.doc);
    assert_int_equal(failures, 0);
}

static void convert_from(const char *stored, const char *output)
{
    run_whole(&(errand){.plan = {.input = INPUTS "small.c", .output = stored}});
    fail_in_turn((errand){.plan = {.input = stored, .output = output}});
}

static void c_to_binary(void **state)
{
    (void)state;
    fail_in_turn((errand){.plan = {.input = INPUTS "small.c", .output = "out.suif"}});
}

static void fortran_to_fortran(void **state)
{
    (void)state;
    fail_in_turn((errand){.plan = {.input = INPUTS "small.f90", .output = "out.f90"}});
}

static void binary_to_text(void **state)
{
    (void)state;
    convert_from("in.suif", "out.sir");
}

static void text_to_json(void **state)
{
    (void)state;
    convert_from("in.sir", "out.json");
}

static void json_to_yaml(void **state)
{
    (void)state;
    convert_from("in.json", "out.yaml");
}

static void yaml_to_c(void **state)
{
    (void)state;
    convert_from("in.yaml", "out.c");
}

static void passes_on_two_threads(void **state)
{
    (void)state;
    run_whole(&(errand){.plan = {.input = INPUTS "small.c", .output = "in.suif"}});
    fail_in_turn((errand){.plan = {.input = "in.suif",
                                   .passes = SUIF_WORDS("instrument-loops,lower-c,fold"),
                                   .threads = 2,
                                   .output = "out.suif"}});
}

static void remarks_report_and_folder(void **state)
{
    (void)state;
    run_whole(&(errand){.plan = {.input = INPUTS "small.c", .output = "in.suif"}});
    fail_in_turn((errand){.plan = {.input = "in.suif",
                                   .passes = SUIF_WORDS("parallelize"),
                                   .remarks = "remarks.jsonl",
                                   .report = "report.html",
                                   .output = "./"},
                          .written = "small.c"});
}

static void session_schema_and_pipeline_file(void **state)
{
    (void)state;
    run_whole(&(errand){.plan = {.input = INPUTS "small.c", .output = "in.suif"}});
    fail_in_turn((errand){.plan = {.input = "in.suif", .output = "out.suif"},
                          .schema = INPUTS "dialect.yaml",
                          .pipeline_file = INPUTS "passes.yaml",
                          .starts_session = true});
}

int main(int count, char **arguments)
{
    tries_all = count > 1 && strcmp(arguments[1], "all") == 0;
    if (count > 2)
        cmocka_set_test_filter(arguments[2]);
    const struct CMUnitTest tests[] = {
        test_in_folder(c_to_binary),
        test_in_folder(fortran_to_fortran),
        test_in_folder(binary_to_text),
        test_in_folder(text_to_json),
        test_in_folder(json_to_yaml),
        test_in_folder(yaml_to_c),
        test_in_folder(passes_on_two_threads),
        test_in_folder(remarks_report_and_folder),
        test_in_folder(session_schema_and_pipeline_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
