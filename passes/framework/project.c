/* Reads the files of a project, several at a time. Contexts are not shared between threads, so each
 * file is read in a session of its own and handed over in the binary form. The results and the
 * reports are taken in the order of the database, whatever the number of threads. */
#include "project.h"
#include "pipeline.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sty/process.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zot/file.h>

enum { BAR_WIDTH = 30 };

typedef struct report {
    sty_severity severity;
    char *file, *message;
    uint32_t line, column;
} report;

typedef struct task {
    const suif_run *model; /* whose settings it is read with */
    const framework_source *source;
    sty_therapist *doc;
    STY_VECTOR(report) reports;
    sty_ion bytes;
    bool is_read;
} task;

typedef struct crew {
    task *tasks;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t lock; /* of what follows */
    size_t finished;
    bool shows_progress;
} crew;

static void keep_report(void *data, sty_severity severity, sty_position where, const char *message)
{
    task *it = data;
    report fresh = {severity, where.file ? sty_copy_text(where.file) : NULL, sty_copy_text(message),
                    where.line, where.column};
    STY_PUSH(&it->reports, fresh);
}

/* A front end takes an empty file for a failed copy, but a project may well have one. */
static bool is_empty(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0;
}

static void read_source(void *data)
{
    task *it = data;
    const char *path = it->source->path;
    suif_session *session = suif_session_new(it->doc);
    suif_plan plan = {.input = is_empty(path) ? "/dev/null" : path,
                      .from = "c",
                      .preprocessor = it->source->options.items};
    suif_pipeline *pipeline = session ? suif_pipeline_new(session, &plan) : NULL;
    for (size_t i = 0; pipeline && i < it->model->settings.count; i++)
        STY_PUSH(&pipeline->front.settings, it->model->settings.items[i]);
    zot_object *file_set = pipeline ? suif_pipeline_read(pipeline) : NULL;
    it->is_read = file_set && pyg_file_block_set_name(pyg_file_set_files(file_set), path) &&
                  zot_write_to(file_set, &it->bytes);
    suif_pipeline_free(pipeline);
    suif_session_free(session);
}

/* The cursor stays at the start of the line, so that a compiler's message covers the bar. */
static void show_progress(const crew *all)
{
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', BAR_WIDTH * all->finished / all->count);
    if (all->finished < all->count)
        fprintf(stderr, "reading [%-*s] %zu/%zu\r", BAR_WIDTH, bar, all->finished, all->count);
    else
        fputs("\033[K", stderr);
}

static void *work(void *data)
{
    crew *all = data;
    for (size_t index; (index = atomic_fetch_add(&all->next, 1)) < all->count;) {
        sty_run_deep(read_source, &all->tasks[index]);
        pthread_mutex_lock(&all->lock);
        all->finished++;
        if (all->shows_progress)
            show_progress(all);
        pthread_mutex_unlock(&all->lock);
    }
    return NULL;
}

static void run_crew(crew *all, size_t threads)
{
    const char *terminal = getenv("TERM");
    all->shows_progress = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    if (all->shows_progress)
        show_progress(all);
    pthread_t *others = sty_alloc_zeroed(threads + 1, sizeof(pthread_t));
    size_t started = 0;
    while (started + 1 < threads && started + 1 < all->count &&
           pthread_create(&others[started], NULL, work, all) == 0)
        started++;
    work(all);
    while (started > 0)
        pthread_join(others[--started], NULL);
    sty_free(others);
}

static void pass_on(sty_therapist *doc, report *it)
{
    sty_position where = {it->file, it->line, it->column};
    switch (it->severity) {
    case STY_NOTE: sty_note(doc, where, "%s", it->message); break;
    case STY_WARNING: sty_warning(doc, where, "%s", it->message); break;
    case STY_ERROR: sty_error(doc, where, "%s", it->message); break;
    }
    sty_free(it->file);
    sty_free(it->message);
}

static zot_object *take_result(const suif_pipeline *pipeline, task *it)
{
    const char *path = it->source->path;
    for (size_t i = 0; i < it->reports.count; i++)
        pass_on(pipeline->doc, &it->reports.items[i]);
    if (!it->is_read && sty_error_count(it->doc) == 0)
        sty_error(pipeline->doc, STY_IN_FILE(path), "out of memory");
    zot_object *stored = it->is_read ? zot_read_bytes(pipeline->session->context, path,
                                                      it->bytes.bytes, it->bytes.size)
                                     : NULL;
    STY_RELEASE(&it->reports);
    sty_ion_release(&it->bytes);
    sty_therapist_free(it->doc);
    return framework_leave_file(stored);
}

static bool read_sources(suif_pipeline *pipeline, framework_sources *sources, zot_objects *into)
{
    const suif_run *model = framework_front_run(
        pipeline, framework_find_format(pipeline->session, SUIF_FRONT_END, "c"));
    crew all = {.tasks = sty_alloc_zeroed(sources->count, sizeof(task)),
                .count = sources->count,
                .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < all.count; i++) {
        framework_source *source = &sources->items[i];
        for (const char *const *word = suif_preprocessor_arguments(model); *word; word++)
            STY_PUSH(&source->options, *word);
        STY_PUSH(&source->options, NULL);
        all.tasks[i] = (task){.model = model, .source = source, .doc = sty_therapist_new("suif")};
        sty_therapist_listen(all.tasks[i].doc, keep_report, &all.tasks[i]);
    }
    run_crew(&all, pipeline->plan.threads);
    bool are_read = true;
    for (size_t i = 0; i < all.count; i++) {
        zot_object *file_set = take_result(pipeline, &all.tasks[i]);
        are_read = are_read && file_set;
        STY_PUSH(into, file_set);
    }
    sty_free(all.tasks);
    return are_read;
}

bool framework_read_project(suif_pipeline *pipeline, zot_objects *into)
{
    framework_sources sources = {0};
    bool is_read =
        framework_list_sources(pipeline->session, pipeline->plan.compile_commands, &sources) &&
        read_sources(pipeline, &sources, into);
    for (size_t i = 0; i < sources.count; i++)
        STY_RELEASE(&sources.items[i].options);
    STY_RELEASE(&sources);
    return is_read;
}
