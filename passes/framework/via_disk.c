/* Running a pipeline with a file and a process a pass. This process reads the input into the first
 * file, so that it can check the whole pipeline against it, and writes the output from the last.
 *
 *     FOLDER/00-input.suif  ->  FOLDER/01-strip-annotes.suif  ->  FOLDER/02-gc-symbols.suif */
#include "framework.h"

#include <errno.h>
#include <sty/process.h>
#include <sys/stat.h>
#include <zot/file.h>

enum { FOLDER_MODE = 0777, LAST_REPORTED_STATUS = 2 };

typedef struct relay {
    suif_pipeline *pipeline;
    const char *command, *folder;
    bool succeeded;
} relay;

/* Takes `text`, and gives a copy that lasts as long as the session. */
static const char *keep(const relay *chain, char *text)
{
    const char *kept = sty_intern(zot_lexicon(chain->pipeline->session->context), text);
    sty_free(text);
    return kept;
}

/* The file that holds the program after so many passes. */
static const char *file_after(const relay *chain, size_t count)
{
    const char *name = count > 0 ? chain->pipeline->runs.items[count - 1].pass->name : "input";
    return keep(chain, sty_format("%s/%02zu-%s.suif", chain->folder, count, name));
}

static bool make_folder(sty_therapist *doc, const char *folder)
{
    char *path = sty_copy_text(folder);
    for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, FOLDER_MODE);
        *slash = '/';
    }
    sty_free(path);
    return STY_WANT(doc, mkdir(folder, FOLDER_MODE) == 0 || errno == EEXIST, STY_IN_FILE(folder),
                    "cannot make the folder: %s", strerror(errno));
}

static bool store_input(const relay *chain)
{
    zot_object *file_set = suif_pipeline_read(chain->pipeline);
    bool stored = file_set && framework_prepare(chain->pipeline, file_set) &&
                  zot_write(file_set, file_after(chain, 0));
    zot_discard(file_set);
    return stored;
}

static bool run_process(const relay *chain, size_t index)
{
    const suif_pipeline *pipeline = chain->pipeline;
    const suif_run *run = &pipeline->runs.items[index];
    const char *name = run->pass->name;
    STY_VECTOR(const char *) words = {0};
    const char *const start[] = {chain->command, "run", "-p",
                                 name,           "-o",  file_after(chain, index + 1)};
    for (size_t i = 0; i < STY_COUNT(start); i++)
        STY_PUSH(&words, start[i]);
    for (size_t i = 0; i < run->settings.count; i++) {
        framework_setting setting = run->settings.items[i];
        STY_PUSH(&words,
                 keep(chain, sty_format("--set=%s.%s=%s", name, setting.key, setting.value)));
    }
    if (pipeline->plan.only)
        STY_PUSH(&words, keep(chain, sty_format("--only=%s", pipeline->plan.only)));
    for (const char *const *file = pipeline->plan.loaded; file && *file; file++)
        STY_PUSH(&words, keep(chain, sty_format("--load=%s", *file)));
    if (pipeline->plan.threads > 1)
        STY_PUSH(&words, keep(chain, sty_format("-j%u", pipeline->plan.threads)));
    for (const char *const *word = suif_preprocessor_arguments(run); *word; word++)
        STY_PUSH(&words, *word);
    STY_PUSH(&words, "--");
    STY_PUSH(&words, file_after(chain, index));
    STY_PUSH(&words, NULL);
    int status = sty_run_command(pipeline->doc, &(sty_command){.arguments = words.items});
    STY_RELEASE(&words);
    STY_NEED(pipeline->doc, status <= LAST_REPORTED_STATUS, STY_NOWHERE,
             "the process of pass '%s' ended with status %d", name, status);
    return status == 0;
}

static bool write_output(const relay *chain)
{
    suif_pipeline *pipeline = chain->pipeline;
    zot_object *file_set =
        framework_read_binary(&pipeline->front, file_after(chain, pipeline->runs.count));
    pipeline->is_unverified = true;
    sty_map_clear(&pipeline->unverified);
    return file_set && suif_pipeline_write(pipeline, file_set);
}

static void run_relay(void *data)
{
    relay *chain = data;
    suif_pipeline *pipeline = chain->pipeline;
    if (!make_folder(pipeline->doc, chain->folder) || !framework_open_output(pipeline) ||
        !store_input(chain))
        return;
    for (size_t i = 0; i < pipeline->runs.count; i++)
        if (!run_process(chain, i))
            return;
    chain->succeeded = write_output(chain);
}

bool suif_pipeline_run_via_disk(suif_pipeline *pipeline, const char *command, const char *folder)
{
    relay chain = {.pipeline = pipeline, .command = command, .folder = folder};
    return STY_WANT(pipeline->doc, sty_run_deep(run_relay, &chain), STY_NOWHERE, "out of memory") &&
           chain.succeeded;
}
