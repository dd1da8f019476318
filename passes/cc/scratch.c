/* The folder for temporary files. While it exists, the signals that end a program are blocked, and
 * children.c listens for them. So there is no handler, and one path of cleaning up. */
#include "cc.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sty/file.h>

enum { OPEN_FOLDERS = 4 };

static void hold_signals(cc_job *job)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGXFSZ};
    sigemptyset(&job->awaited);
    for (size_t i = 0; i < STY_COUNT(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&job->awaited, endings[i]);
    }
    sigaddset(&job->awaited, SIGCHLD);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &job->old_child_action);
    sigprocmask(SIG_BLOCK, &job->awaited, &job->old_mask);
}

static void release_signals(const cc_job *job)
{
    if (job->signal)
        raise(job->signal);
    sigaction(SIGCHLD, &job->old_child_action, NULL);
    sigprocmask(SIG_SETMASK, &job->old_mask, NULL);
}

/* As gcc does, this passes over a TMPDIR that cannot be used. */
bool cc_open_scratch(cc_job *job)
{
    const char *const parents[] = {getenv("TMPDIR"), "/tmp", "."};
    hold_signals(job);
    int error = 0;
    for (size_t i = 0; !job->scratch && i < STY_COUNT(parents); i++) {
        if (!parents[i] || !*parents[i])
            continue;
        char *path = sty_format("%s%s/suif-cc-XXXXXX", *parents[i] == '/' ? "" : "./", parents[i]);
        if (mkdtemp(path))
            job->scratch = sty_intern(job->lexicon, path);
        else
            error = errno;
        sty_free(path);
    }
    if (!job->scratch)
        release_signals(job);
    return STY_WANT(job->doc, job->scratch, STY_NOWHERE, "cannot make a temporary folder: %s",
                    strerror(error));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void cc_close_scratch(cc_job *job)
{
    if (!job->scratch)
        return;
    nftw(job->scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    job->scratch = NULL;
    release_signals(job);
}

bool cc_write_file(const cc_job *job, const char *path, sty_ion *text)
{
    sty_output *output = sty_output_open(job->doc, path);
    if (output)
        sty_put_bytes(sty_output_ion(output), text->bytes, text->size);
    sty_ion_release(text);
    return output && sty_output_commit(output);
}
