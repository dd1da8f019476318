/* Running a pipeline with a file and a process a pass. This process reads the input into the first
 * file, so that it can check the whole pipeline against it, and writes the output from the last.
 * In between it opens each result, which costs little, to see what the next stage lacks.
 *
 *     FOLDER/00-input.suif  ->  FOLDER/01-strip-annotes.suif  ->  FOLDER/02-gc-symbols.suif */
#include "watch.h"

#include <sty/process.h>
#include <unistd.h>
#include <zot/file.h>

enum { LAST_REPORTED_STATUS = 2 };

struct framework_relay {
    suif_pipeline *pipeline;
    const char *command, *folder;
    const char *const *loads;
    const char *file; /* that holds the program now */
    size_t count;     /* of the passes that have run */
    zot_object *file_set;
    bool succeeded;
};

typedef STY_VECTOR(const char *) word_list;

static const char *file_for(const framework_relay *relay, const char *name, const char *extension)
{
    return framework_keep(relay->pipeline->session, sty_format("%s/%02zu-%s.%s", relay->folder,
                                                               relay->count, name, extension));
}

/* Replaces the file set by what the current file holds. */
static bool reopen(const framework_relay *relay, zot_object **file_set)
{
    suif_pipeline *pipeline = relay->pipeline;
    zot_discard(*file_set);
    *file_set = framework_read_binary(&pipeline->front, relay->file);
    pipeline->is_unverified = true;
    sty_map_clear(&pipeline->unverified);
    return *file_set;
}

static void add_option(const suif_session *session, word_list *words, const char *option,
                       const char *value)
{
    if (value)
        STY_PUSH(words, framework_keep(session, sty_format("%s=%s", option, value)));
}

/* What a process inherits. Adding, printing and timing are left to this one. */
static void add_options(word_list *words, const suif_run *run)
{
    const suif_session *session = run->pipeline->session;
    const suif_plan *plan = &run->pipeline->plan;
    for (size_t i = 0; i < run->settings.count; i++) {
        framework_setting setting = run->settings.items[i];
        STY_PUSH(words, framework_keep(session, sty_format("--set=%s.%s=%s", run->pass->name,
                                                           setting.key, setting.value)));
    }
    add_option(session, words, "--only", plan->only);
    for (const char *const *name = run->pipeline->relay->loads; *name; name++)
        add_option(session, words, "--load", *name);
    if (plan->threads > 1)
        STY_PUSH(words, framework_keep(session, sty_format("-j%u", plan->threads)));
    if (plan->explains)
        STY_PUSH(words, "--explain");
    if (plan->verifies_each)
        STY_PUSH(words, "--verify-each");
    for (const char *const *word = suif_preprocessor_arguments(run); *word; word++)
        STY_PUSH(words, *word);
}

static bool gather_remarks(suif_pipeline *pipeline, const char *path)
{
    sty_ion lines = {0};
    bool read = sty_read_file(pipeline->doc, path, &lines);
    if (pipeline->remark_file)
        sty_put_bytes(sty_output_ion(pipeline->remark_file), lines.bytes, lines.size);
    if (pipeline->report.file)
        sty_put_bytes(&pipeline->report.remarks, lines.bytes, lines.size);
    sty_ion_release(&lines);
    return read;
}

/* For a report, what the process says passes through here, and is kept if it fails. */
static int run_command(suif_pipeline *pipeline, const char *const *words)
{
    sty_ion said = {0}, out = sty_ion_to_descriptor(STDERR_FILENO);
    int status = sty_run_command(
        pipeline->doc,
        &(sty_command){.arguments = words, .errors = pipeline->report.file ? &said : NULL});
    sty_put_bytes(&out, said.bytes, said.size);
    sty_ion_flush(&out);
    if (status != 0 && said.size > 0)
        framework_report_diagnostic(pipeline, STY_ERROR, STY_NOWHERE, sty_ion_text(&said));
    sty_ion_release(&out);
    sty_ion_release(&said);
    return status;
}

bool framework_run_process(suif_run *run, zot_object **file_set)
{
    suif_pipeline *pipeline = run->pipeline;
    framework_relay *relay = pipeline->relay;
    const char *name = run->pass->name, *input = relay->file;
    relay->count++;
    relay->file = file_for(relay, name, "suif");
    const char *remarks =
        pipeline->remark_file || pipeline->report.file ? file_for(relay, name, "jsonl") : NULL;
    word_list words = {0};
    STY_PUSH(&words, relay->command);
    STY_PUSH(&words, "run");
    add_option(pipeline->session, &words, "--passes", name);
    add_option(pipeline->session, &words, "--output", relay->file);
    add_option(pipeline->session, &words, "--remarks", remarks);
    add_options(&words, run);
    STY_PUSH(&words, "--");
    STY_PUSH(&words, input);
    STY_PUSH(&words, NULL);
    int status = run_command(pipeline, words.items);
    STY_RELEASE(&words);
    STY_NEED(pipeline->doc, status <= LAST_REPORTED_STATUS, STY_NOWHERE,
             "the process of pass '%s' ended with status %d", name, status);
    return status == 0 && (!remarks || gather_remarks(pipeline, remarks)) &&
           reopen(relay, file_set);
}

static void run_relay(void *data)
{
    framework_relay *relay = data;
    suif_pipeline *pipeline = relay->pipeline;
    if (!framework_make_folder(pipeline->doc, relay->folder) || !framework_open_output(pipeline))
        return;
    relay->file = file_for(relay, "input", "suif");
    zot_object *file_set = suif_pipeline_read(pipeline);
    relay->succeeded = file_set && framework_prepare(pipeline, file_set) &&
                       zot_write(file_set, relay->file) && reopen(relay, &file_set) &&
                       framework_run_stages(pipeline, &file_set) &&
                       suif_pipeline_write(pipeline, file_set);
    relay->file_set = file_set;
}

bool suif_pipeline_run_via_disk(suif_pipeline *pipeline, const char *command, const char *folder,
                                const char *const *loads)
{
    framework_relay relay = {
        .pipeline = pipeline, .command = command, .folder = folder, .loads = loads};
    pipeline->relay = &relay;
    bool ran = framework_run_deep(pipeline, run_relay, &relay);
    pipeline->relay = NULL;
    return framework_conclude(pipeline, relay.file_set, ran && relay.succeeded);
}
