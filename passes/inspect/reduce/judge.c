/* Decides on one candidate. The cheap checks come first, and the script sees no file twice. */
#include "reduce.h"

#include <errno.h>
#include <sty/file.h>
#include <unistd.h>

static size_t count_lines(const reduce_form *form)
{
    size_t lines = 0;
    for (size_t i = 0; !form->reader->stores_ir && i < form->bytes.size; i++)
        lines += form->bytes.bytes[i] == '\n';
    return lines;
}

static bool put_file(reduce_job *job, const char *path, const sty_ion *bytes)
{
    sty_output *output = sty_output_open(job->doc, path);
    if (output)
        sty_put_bytes(sty_output_ion(output), bytes->bytes, bytes->size);
    job->has_failed |= !output || !sty_output_commit(output);
    return !job->has_failed;
}

static void report_not_started(reduce_job *job, int error)
{
    const char *hint = "";
    if (error == ENOEXEC)
        hint = "; a script must start with a line such as #!/bin/sh";
    else if (error == EACCES)
        hint = "; it must be an executable file";
    else if (error == ENOENT && access(job->script, F_OK) == 0)
        hint = "; check the program that its #! line names";
    else if (error == ENOENT && strchr(job->script, ' '))
        hint = "; --test takes a program, not a command for a shell";
    reduce_clear_progress(job);
    sty_error(job->doc, STY_NOWHERE, "cannot run '%s': %s%s", job->script, strerror(error), hint);
    job->has_failed = true;
}

int reduce_run_script(reduce_job *job, const sty_ion *bytes)
{
    const char *digest = reduce_digest(job, bytes), *path = job->forms[0].path;
    const sty_map_entry *known = sty_map_find(&job->verdicts, digest);
    if (known)
        return (int)known->number + REDUCE_INTERRUPTED;
    if (reduce_is_over(job) || !put_file(job, path, bytes))
        return REDUCE_NOT_STARTED;
    int status =
        reduce_spawn(&job->nursery, SUIF_WORDS(job->script, path), job->log, job->script_seconds);
    if (status == REDUCE_NOT_STARTED)
        report_not_started(job, errno);
    /* The script may have left anything in its place. */
    unlink(path);
    job->runs++;
    job->refusals += status != 0;
    job->timeouts += status == REDUCE_TOO_SLOW;
    sty_map_enter(&job->verdicts, digest, NULL)->number = (size_t)(status - REDUCE_INTERRUPTED);
    return status;
}

void reduce_save(reduce_job *job)
{
    job->weight = reduce_weight(job->root);
    for (size_t i = 0; i < job->form_count; i++)
        job->forms[i].best_lines = count_lines(&job->forms[i]);
    put_file(job, job->plan->output, &job->output->bytes);
}

/* Less IR may be more source, as when a printer has to spell out what a header declared. */
static bool is_fit(reduce_job *job)
{
    const sty_map_entry *known =
        sty_map_find(&job->verdicts, reduce_digest(job, &job->forms[0].bytes));
    if (known && (int)known->number + REDUCE_INTERRUPTED != 0)
        return false;
    for (size_t i = 0; i < job->form_count; i++) {
        reduce_form *form = &job->forms[i];
        if (count_lines(form) > form->best_lines ||
            (form->worst_reading != REDUCE_UNREADABLE &&
             reduce_read_back(job, form) > form->worst_reading))
            return false;
    }
    return true;
}

bool reduce_try(reduce_job *job, const reduce_edit *edit)
{
    reduce_show_progress(job);
    if (!reduce_write_forms(job, edit, 0, true) || !is_fit(job) ||
        reduce_run_script(job, &job->forms[0].bytes) != 0)
        return false;
    job->has_failed |= !STY_WANT(job->doc, edit->apply(job->root, edit->sites, edit->count),
                                 STY_NOWHERE, "an edit of %s could not be repeated", job->step);
    job->gains++;
    if (!job->has_failed)
        reduce_save(job);
    return true;
}
