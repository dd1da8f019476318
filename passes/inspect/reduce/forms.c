/* Candidates as files: writing them, and reading source back. */
#include "reduce.h"

#include <errno.h>
#include <passes/property.h>
#include <sty/file.h>
#include <sys/stat.h>
#include <xxhash.h>

const char *reduce_keep(const reduce_job *job, char *text)
{
    const char *kept = sty_intern(zot_lexicon(zot_context_of(job->root)), text);
    sty_free(text);
    return kept;
}

const char *reduce_digest(const reduce_job *job, const sty_ion *bytes)
{
    XXH128_hash_t hash = XXH3_128bits(bytes->bytes, bytes->size);
    return sty_intern_bytes(zot_lexicon(zot_context_of(job->root)), (const char *)&hash,
                            sizeof hash);
}

static bool is_setting_of(const reduce_job *job, const char *setting, const char *format)
{
    const char *name = reduce_keep(job, sty_format("%.*s", (int)strcspn(setting, "."), setting));
    const suif_pass *pass = suif_find_pass(job->session, name);
    return strcmp(pass && pass->format ? pass->format : name, format) == 0;
}

/* Printed source already holds what -D and -include gave. Fortran's modules are still sought beside
 * the input. */
static void choose_options(const reduce_job *job, reduce_form *form)
{
    for (const char *const *word = job->plan->settings; word && *word; word++)
        if (is_setting_of(job, *word, form->reader->format))
            STY_PUSH(&form->settings, *word);
    STY_PUSH(&form->settings, NULL);
    for (const char *const *word = job->plan->preprocessor; word && *word; word++) {
        if (strcmp(*word, "-include") == 0 && word[1])
            word++;
        else if (strncmp(*word, "-D", 2) != 0)
            STY_PUSH(&form->preprocessor, *word);
    }
    const char *input = job->plan->input, *slash = strrchr(input, '/');
    if (strcmp(form->reader->format, "fortran") == 0)
        STY_PUSH(&form->preprocessor,
                 slash ? reduce_keep(job, sty_format("-I%.*s/", (int)(slash - input), input))
                       : "-I.");
    STY_PUSH(&form->preprocessor, NULL);
}

reduce_form *reduce_add_form(reduce_job *job, const suif_pass *reader, const char *name)
{
    const char *folder =
        reduce_keep(job, sty_format("%s/%zu", job->nursery.folder, job->form_count));
    if (!STY_WANT(job->doc, mkdir(folder, S_IRWXU) == 0, STY_IN_FILE(folder), "cannot make it: %s",
                  strerror(errno)))
        return NULL;
    const char *extension = reader->extensions ? reader->extensions : reader->format;
    extension += *extension == '.';
    reduce_form *form = &job->forms[job->form_count++];
    *form = (reduce_form){.reader = reader};
    form->path = reduce_keep(
        job, name ? sty_format("%s/%s", folder, name)
                  : sty_format("%s/input.%.*s", folder, (int)strcspn(extension, " "), extension));
    choose_options(job, form);
    return form;
}

void reduce_drop_form(reduce_job *job)
{
    reduce_form *form = &job->forms[--job->form_count];
    STY_RELEASE(&form->settings);
    STY_RELEASE(&form->preprocessor);
    sty_ion_release(&form->bytes);
    sty_map_release(&form->read_back);
}

/* For a child process, which frees nothing. */
static suif_pipeline *pipeline_of(const reduce_job *job, const reduce_form *form)
{
    return suif_pipeline_new(job->session, &(suif_plan){.input = form->path,
                                                        .output = form->path,
                                                        .from = form->reader->format,
                                                        .to = form->reader->format,
                                                        .settings = form->settings.items,
                                                        .preprocessor = form->preprocessor.items});
}

static void count_complaints(void *data, sty_severity severity, sty_position where,
                             const char *message)
{
    (void)where, (void)message;
    *(size_t *)data += severity != STY_NOTE;
}

static void keep_quiet(const reduce_job *job, size_t *complaints)
{
    sty_therapist_listen(job->doc, count_complaints, complaints);
    reduce_crash_quietly();
}

typedef struct writing {
    const reduce_job *job;
    const reduce_edit *edit;
    size_t first;
    bool is_quiet;
} writing;

static int write_all(const void *data)
{
    const writing *task = data;
    const reduce_job *job = task->job;
    const reduce_edit *edit = task->edit;
    size_t complaints = 0;
    if (task->is_quiet)
        keep_quiet(job, &complaints);
    if (edit && !(edit->apply(job->root, edit->sites, edit->count) && complaints == 0 &&
                  reduce_weight(job->root) < job->weight && suif_verify(job->session, job->root)))
        return 1;
    /* Stored IR comes first, since a printer may rename symbols. */
    for (int stores_ir = 1; stores_ir >= 0; stores_ir--) {
        for (size_t i = task->first; i < job->form_count; i++) {
            if (job->forms[i].reader->stores_ir != stores_ir)
                continue;
            suif_pipeline *pipeline = pipeline_of(job, &job->forms[i]);
            if (!pipeline || !suif_pipeline_write(pipeline, job->root))
                return 1;
        }
    }
    return 0;
}

static int call(reduce_job *job, int (*work)(const void *data), const void *data)
{
    int status = reduce_call(&job->nursery, work, data, job->own_seconds);
    job->crashes += status > REDUCE_SIGNALLED;
    if (status == REDUCE_NOT_STARTED) {
        reduce_clear_progress(job);
        sty_error(job->doc, STY_NOWHERE, "cannot start a process: %s", strerror(errno));
        job->has_failed = true;
    }
    return status;
}

bool reduce_write_forms(reduce_job *job, const reduce_edit *edit, size_t first, bool is_quiet)
{
    if (call(job, write_all, &(writing){job, edit, first, is_quiet}) != 0)
        return false;
    for (size_t i = first; i < job->form_count; i++) {
        job->forms[i].bytes.size = 0;
        job->has_failed |= !sty_read_file(job->doc, job->forms[i].path, &job->forms[i].bytes);
    }
    return !job->has_failed;
}

typedef struct reading {
    const reduce_job *job;
    const reduce_form *form;
} reading;

static int read_one(const void *data)
{
    const reading *task = data;
    size_t complaints = 0;
    keep_quiet(task->job, &complaints);
    suif_pipeline *pipeline = pipeline_of(task->job, task->form);
    if (!pipeline || !suif_pipeline_read(pipeline))
        return REDUCE_UNREADABLE;
    return complaints > 0 ? REDUCE_WARNED : REDUCE_CLEAN;
}

reduce_reading reduce_read_back(reduce_job *job, reduce_form *form)
{
    if (form->reader->stores_ir)
        return REDUCE_CLEAN;
    bool is_new = false;
    sty_map_entry *entry =
        sty_map_enter(&form->read_back, reduce_digest(job, &form->bytes), &is_new);
    if (is_new) {
        int status = call(job, read_one, &(reading){job, form});
        entry->number =
            status == REDUCE_CLEAN || status == REDUCE_WARNED ? (size_t)status : REDUCE_UNREADABLE;
    }
    return (reduce_reading)entry->number;
}
