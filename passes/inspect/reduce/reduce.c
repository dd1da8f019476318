/* The start and the end of a reduction: what must hold of the input, and what the user is told. */
#include "reduce.h"

#include <math.h>
#include <passes/property.h>
#include <stdlib.h>
#include <sty/file.h>
#include <sty/process.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zot/clone.h>

/* Later runs get SLACK times as long as the first, and at least LEAST_SECONDS. */
enum { FIRST_SECONDS = 60, LEAST_SECONDS = 5, SLACK = 10, SHOWN_LINES = 10, SHOWN_BYTES = 2000 };

static double limit_after(double start, double least)
{
    double limit = SLACK * (reduce_now() - start);
    return limit > least ? limit : least;
}

/* NULL for what is not a plain file. */
static const char *name_of(const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return NULL;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return *name ? name : NULL;
}

static bool is_plain_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static const suif_pass *reader_of(const reduce_job *job, const char *path, const char *format)
{
    suif_pipeline *pipeline =
        suif_pipeline_new(job->session, &(suif_plan){.input = path, .from = format});
    const suif_pass *reader = pipeline ? suif_pipeline_front_end(pipeline) : NULL;
    suif_pipeline_free(pipeline);
    return reader;
}

static void ignore(void *data, sty_severity severity, sty_position where, const char *message)
{
    (void)data, (void)severity, (void)where, (void)message;
}

/* The framework's own report would speak of an input. */
static const suif_pass *reader_of_output(const reduce_job *job)
{
    sty_therapist_divert(job->doc, ignore, NULL);
    const suif_pass *reader = reader_of(job, job->plan->output, job->plan->to);
    sty_therapist_divert(job->doc, NULL, NULL);
    if (!reader)
        sty_error(job->doc, STY_IN_FILE(job->plan->output),
                  "the output must be of a kind that suif can read back, such as source or .suif");
    return reader;
}

static bool check_plan(const reduce_job *job)
{
    const suif_plan *plan = job->plan;
    STY_NEED(job->doc, plan->input && !(plan->more_inputs && *plan->more_inputs), STY_NOWHERE,
             "'reduce' takes one file; join several with 'suif link' first");
    STY_NEED(job->doc, plan->output && name_of(plan->output), STY_NOWHERE,
             "the output must be a plain file, since each better result replaces it");
    struct stat script, output;
    return STY_WANT(job->doc,
                    stat(job->script, &script) != 0 || stat(plan->output, &output) != 0 ||
                        script.st_dev != output.st_dev || script.st_ino != output.st_ino,
                    STY_IN_FILE(plan->output), "the output would replace the script");
}

/* A copy has no ties to the input's file, which may be the output. */
static bool read_input(reduce_job *job)
{
    suif_pipeline *pipeline = suif_pipeline_new(job->session, job->plan);
    zot_object *stored = pipeline ? suif_pipeline_read(pipeline) : NULL;
    suif_pipeline_free(pipeline);
    if (stored && suif_verify(job->session, stored))
        job->root = zot_clone(stored, NULL);
    zot_discard(stored);
    return job->root;
}

/* Stored IR that can be printed as source and read back is kept so. */
static void add_source_form(reduce_job *job)
{
    const zot_object *file = pyg_file_set_files(job->root);
    for (size_t i = 0; i < job->form_count; i++)
        if (!job->forms[i].reader->stores_ir)
            return;
    const suif_pass *reader = NULL;
    for (size_t i = 0; file && (reader = suif_pass_at(job->session, i)); i++)
        if (reader->kind == SUIF_FRONT_END && !reader->stores_ir &&
            strcmp(reader->format, pyg_file_block_language(file)) == 0)
            break;
    reduce_form *form = reader ? reduce_add_form(job, reader, NULL) : NULL;
    if (form && !(reduce_write_forms(job, NULL, job->form_count - 1, true) &&
                  reduce_read_back(job, form) != REDUCE_UNREADABLE))
        reduce_drop_form(job);
}

static bool is_same_kind(const char *name, const char *other)
{
    return name && strrchr(name, '.') && strrchr(other, '.') &&
           strcmp(strrchr(name, '.'), strrchr(other, '.')) == 0;
}

static bool choose_forms(reduce_job *job)
{
    const suif_plan *plan = job->plan;
    const char *name = name_of(plan->input), *output_name = name_of(plan->output);
    const suif_pass *reader = reader_of(job, plan->input, plan->from);
    const suif_pass *output_reader = reader_of_output(job);
    job->output = reader && output_reader ? reduce_add_form(job, reader, name) : NULL;
    if (job->output && (output_reader != reader || !is_same_kind(name, output_name)))
        job->output = reduce_add_form(job, output_reader, output_name);
    if (!job->output)
        return false;
    double start = reduce_now();
    if (!reduce_write_forms(job, NULL, 0, false))
        return !reduce_is_over(job) && sty_error(job->doc, STY_IN_FILE(sty_input_name(plan->input)),
                                                 "cannot be reduced, since it cannot be written");
    add_source_form(job);
    for (size_t i = 0; i < job->form_count; i++) {
        job->forms[i].worst_reading = reduce_read_back(job, &job->forms[i]);
        if (job->forms[i].worst_reading == REDUCE_UNREADABLE && !reduce_is_over(job))
            sty_warning(job->doc, STY_IN_FILE(sty_input_name(plan->input)),
                        "it does not read back once printed, so the result may not either");
    }
    job->own_seconds = limit_after(start, FIRST_SECONDS);
    return !reduce_is_over(job);
}

static void show_log(const reduce_job *job)
{
    sty_ion log = {0};
    if (sty_read_file(job->doc, job->log, &log) && log.size > 0) {
        log.size -= log.bytes[log.size - 1] == '\n';
        size_t start = log.size, lines = 0;
        while (start > 0 && log.size - start < SHOWN_BYTES &&
               (lines += log.bytes[start - 1] == '\n') < SHOWN_LINES)
            start--;
        sty_note(job->doc, STY_NOWHERE, "its output ends with:\n%s", sty_ion_text(&log) + start);
    }
    sty_ion_release(&log);
}

static bool report_refusal(const reduce_job *job, int status, const char *what)
{
    const char *how = reduce_keep(
        job, status == REDUCE_TOO_SLOW
                 ? sty_format("it did not end in %g s; see --timeout", job->script_seconds)
                 : sty_format("status %d", status));
    sty_error(job->doc, STY_IN_FILE(sty_input_name(job->plan->input)),
              "the script '%s' fails on %s (%s)", job->script, what, how);
    show_log(job);
    return false;
}

/* The script gets a copy, so that it cannot change the input. A copy may lack the headers that lie
 * beside the input, so it is the printed program that decides. */
static bool test_input(reduce_job *job, bool chooses_limit)
{
    sty_ion input = {0};
    bool has_copy = name_of(job->plan->input) && sty_read_file(job->doc, job->plan->input, &input);
    double start = reduce_now();
    int on_copy = reduce_run_script(job, has_copy ? &input : &job->forms[0].bytes);
    sty_ion_release(&input);
    int on_print =
        on_copy == REDUCE_TOO_SLOW ? on_copy : reduce_run_script(job, &job->forms[0].bytes);
    if (reduce_is_over(job))
        return false;
    if (on_print != 0 && on_copy != 0)
        return report_refusal(job, on_print, "the input itself");
    if (on_print != 0) {
        report_refusal(job, on_print, "the input as suif writes it, though not as it stands");
        sty_note(job->doc, STY_NOWHERE,
                 "'suif run FILE -o OUT' shows that form, in which macros are expanded");
        return false;
    }
    if (on_copy != 0)
        sty_warning(job->doc, STY_IN_FILE(job->plan->input),
                    "the script fails on a copy of the input itself, but accepts it as suif writes "
                    "it; going on from there");
    if (chooses_limit)
        job->script_seconds = limit_after(start, LEAST_SECONDS);
    job->refusals = 0;
    return true;
}

static void conclude(reduce_job *job)
{
    reduce_tell(job, reduce_is_over(job) ? "stopped" : "result");
    if (reduce_is_over(job))
        sty_note(job->doc, STY_IN_FILE(job->plan->output), "this holds the best result so far");
    else if (job->refusals == 0 && job->gains > 0)
        sty_warning(job->doc, STY_NOWHERE,
                    "the script '%s' accepts everything that it was given; check that it fails "
                    "when the file in its first argument is not interesting",
                    job->script);
    if (job->crashes > 0)
        sty_note(job->doc, STY_NOWHERE,
                 "suif or a plugin crashed on %zu of the candidates, which were passed over",
                 job->crashes);
    if (job->timeouts > 0)
        sty_note(job->doc, STY_NOWHERE,
                 "%zu of the runs took over %.3g s, and counted as failures; see --timeout",
                 job->timeouts, job->script_seconds);
}

static bool work_in_nursery(reduce_job *job)
{
    bool chooses_limit = job->script_seconds <= 0;
    if (chooses_limit)
        job->script_seconds = FIRST_SECONDS;
    if (!strchr(job->script, '/') && is_plain_file(job->script))
        job->script = reduce_keep(job, sty_format("./%s", job->script));
    job->log = reduce_keep(job, sty_format("%s/log", job->nursery.folder));
    if (!choose_forms(job) || !test_input(job, chooses_limit))
        return false;
    reduce_save(job);
    if (job->has_failed)
        return false;
    reduce_tell(job, "input");
    reduce_search(job);
    conclude(job);
    return !reduce_is_over(job);
}

static void work(void *data)
{
    reduce_job *job = data;
    if (!check_plan(job) || !read_input(job)) {
        job->has_failed = true;
        return;
    }
    job->has_failed = !reduce_open_nursery(&job->nursery, job->doc) || !work_in_nursery(job);
}

bool suif_reduce(suif_session *session, const suif_plan *plan, const suif_reduction *reduction)
{
    const char *terminal = getenv("TERM");
    reduce_job job = {
        .session = session,
        .doc = zot_therapist(suif_session_context(session)),
        .plan = plan,
        .script = reduction->script,
        .script_seconds = reduction->seconds,
        .own_seconds = INFINITY,
        .started = reduce_now(),
        .is_live = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0),
    };
    bool has_memory = STY_WANT(job.doc, sty_run_deep(work, &job), STY_NOWHERE, "out of memory");
    while (job.form_count > 0)
        reduce_drop_form(&job);
    sty_map_release(&job.verdicts);
    if (job.root)
        reduce_close_nursery(&job.nursery);
    if (has_memory)
        zot_discard(job.root);
    return has_memory && !job.has_failed;
}
