/* --report: tells the session's reporter of each turn of a pipeline, with all that was said in it,
 * and has it write its file at the end, however the pipeline has ended. */
#include "watch.h"

#include <zot/file.h>

void framework_set_reporter(suif_session *session, const framework_reporter *reporter)
{
    session->reporter = reporter;
}

void framework_copy_settings(const suif_run *from, suif_run *to)
{
    to->settings.count = 0;
    for (size_t i = 0; i < from->settings.count; i++)
        STY_PUSH(&to->settings, from->settings.items[i]);
}

static void hear(void *data, sty_severity severity, sty_position where, const char *message)
{
    suif_pipeline *pipeline = data;
    if (!pipeline->report.is_deaf)
        framework_report_diagnostic(pipeline, severity, where, message);
}

void framework_report_diagnostic(suif_pipeline *pipeline, sty_severity severity, sty_position where,
                                 const char *message)
{
    static const char *const names[] = {
        [STY_NOTE] = "note", [STY_WARNING] = "warning", [STY_ERROR] = "error"};
    if (!pipeline->report.file)
        return;
    framework_remark remark = {.pass = "", .verdict = names[severity], .where = where};
    char *line =
        framework_remark_json(&remark, message, SUIF_DETAILS({"severity", .text = remark.verdict}));
    sty_print(&pipeline->report.remarks, "%s\n", line);
    sty_free(line);
}

bool framework_open_report(suif_pipeline *pipeline)
{
    framework_report *report = &pipeline->report;
    if (!pipeline->plan.report || report->file)
        return true;
    report->file = sty_output_open(pipeline->doc, pipeline->plan.report);
    if (!report->file)
        return false;
    report->run = (suif_run){
        .pipeline = pipeline, .pass = &pipeline->session->reporter->writer, .is_silent = true};
    framework_start_run(&report->run, NULL);
    sty_therapist_overhear(pipeline->doc, hear, pipeline);
    return true;
}

static void ignore(void *data, sty_severity severity, sty_position where, const char *message)
{
    (void)data, (void)severity, (void)where, (void)message;
}

/* Lists the definitions that were not loaded. A damaged unit is reported only once, so that must be
 * heard, and ends the run. */
static bool load(const zot_object *file_set, zot_objects *stored)
{
    pyg_collect_definitions(file_set, stored);
    size_t kept = 0;
    for (size_t i = 0; i < stored->count; i++)
        if (!zot_is_loaded(stored->items[i]))
            stored->items[kept++] = stored->items[i];
    stored->count = kept;
    return zot_load_all(file_set);
}

/* False unless the turn has succeeded. */
static bool tell(suif_pipeline *pipeline, framework_account turn)
{
    framework_report *report = &pipeline->report;
    framework_time start = framework_now();
    zot_objects stored = {0};
    if (turn.file_set && !load(turn.file_set, &stored)) {
        turn.file_set = NULL;
        turn.outcome = FRAMEWORK_FAILED;
        report->is_damaged = true;
    }
    turn.remarks = sty_ion_text(&report->remarks);
    turn.turns_left = pipeline->runs.count - report->reached;
    sty_therapist_divert(pipeline->doc, ignore, NULL);
    pipeline->session->reporter->see(&report->run, &turn);
    sty_therapist_divert(pipeline->doc, NULL, NULL);
    /* The next pass must find them as it would with no report, and be timed so. */
    for (size_t i = 0; turn.file_set && i < stored.count; i++)
        zot_unload_unchanged(stored.items[i]);
    STY_RELEASE(&stored);
    report->remarks.size = 0;
    report->has_failed |= turn.outcome == FRAMEWORK_FAILED;
    /* --time-passes must not count this. */
    framework_time end = framework_now();
    pipeline->started.wall += end.wall - start.wall;
    pipeline->started.cpu += end.cpu - start.cpu;
    return turn.outcome == FRAMEWORK_DONE;
}

bool framework_report_turn(const suif_run *run, const zot_object *file_set, bool succeeded)
{
    suif_pipeline *pipeline = run->pipeline;
    framework_report *report = &pipeline->report;
    if (!report->file)
        return succeeded;
    bool is_planned =
        report->reached < pipeline->runs.count && run == &pipeline->runs.items[report->reached];
    report->reached += is_planned;
    report->has_seen_back_end |= run == &pipeline->back;
    framework_account turn = {.pass = run->pass,
                              .run = run,
                              .outcome = succeeded ? FRAMEWORK_DONE : FRAMEWORK_FAILED,
                              .is_added = run->pass->kind == SUIF_TRANSFORM && !is_planned,
                              .seconds = report->seconds,
                              .file_set = file_set};
    report->seconds = 0;
    return tell(pipeline, turn);
}

typedef struct ending {
    suif_pipeline *pipeline;
    zot_object *file_set;
    bool has_succeeded, is_written;
} ending;

static void write_report(void *data)
{
    ending *end = data;
    suif_pipeline *pipeline = end->pipeline;
    framework_report *report = &pipeline->report;
    if (!end->has_succeeded && !report->has_failed)
        tell(pipeline, (framework_account){.outcome = FRAMEWORK_FAILED});
    while (report->reached < pipeline->runs.count)
        tell(pipeline, (framework_account){.pass = pipeline->runs.items[report->reached++].pass,
                                           .outcome = FRAMEWORK_NOT_RUN});
    if (pipeline->back.pass && !report->has_seen_back_end)
        tell(pipeline,
             (framework_account){.pass = pipeline->back.pass, .outcome = FRAMEWORK_NOT_RUN});
    report->run.file_set =
        end->file_set ? end->file_set : suif_make_file_set(pipeline->session->context, NULL, NULL);
    end->is_written =
        report->run.pass->write(&report->run, report->run.file_set, sty_output_ion(report->file));
    if (!end->file_set)
        zot_discard(report->run.file_set);
}

bool framework_close_report(suif_pipeline *pipeline, zot_object *file_set, bool succeeded)
{
    if (!pipeline->report.file)
        return true;
    ending end = {pipeline, pipeline->report.is_damaged ? NULL : file_set, succeeded, false};
    bool written = framework_run_deep(pipeline, write_report, &end) && end.is_written;
    sty_output *file = pipeline->report.file;
    bool is_wanted = written && !framework_reader_has_left(file, pipeline->plan.report);
    if (is_wanted)
        pipeline->report.file = NULL;
    framework_abandon_report(pipeline);
    return is_wanted ? sty_output_commit(file) : written;
}

void framework_abandon_report(suif_pipeline *pipeline)
{
    framework_report *report = &pipeline->report;
    if (!report->run.pass)
        return;
    sty_therapist_divert(pipeline->doc, NULL, NULL);
    sty_therapist_overhear(pipeline->doc, NULL, NULL);
    sty_output_abandon(report->file);
    framework_release_run(&report->run);
    sty_ion_release(&report->remarks);
    *report = (framework_report){0};
}
