/* Every step that can take long or crash is a child process. We only wait for it and pass signals
 * on, and so live to remove the temporary files. */
#include "cc.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* A longer command goes into a response file. Linux takes at least twice as much. */
enum { LONGEST_COMMAND = 64 << 10, PRIVATE_FILE = 0600 };

typedef struct program {
    const char *const *arguments;
    cc_surroundings around;
} program;

static int await(cc_job *job, pid_t child)
{
    int status = 0;
    for (pid_t ended; (ended = waitpid(child, &status, WNOHANG)) != child;) {
        if (ended < 0)
            return CC_FAILURE;
        int arrived = sigwaitinfo(&job->awaited, NULL);
        if (arrived > 0 && arrived != SIGCHLD) {
            job->signal = arrived;
            kill(child, arrived);
        }
    }
    if (job->signal)
        return CC_SIGNALLED + job->signal;
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    if (WTERMSIG(status) != SIGPIPE && WTERMSIG(status) != SIGINT)
        sty_error(job->doc, STY_NOWHERE, "a step was ended by a signal: %s",
                  strsignal(WTERMSIG(status)));
    return CC_SIGNALLED + WTERMSIG(status);
}

typedef struct errand {
    cc_job *job;
    int (*work)(cc_job *job, const void *data);
    const void *data;
    int status;
} errand;

static void run_errand(void *data)
{
    errand *now = data;
    now->status = now->work(now->job, now->data);
}

int cc_in_child(cc_job *job, int (*work)(cc_job *job, const void *data), const void *data)
{
    if (job->signal)
        return CC_SIGNALLED + job->signal;
    fflush(NULL);
    pid_t child = fork();
    if (child > 0)
        return await(job, child);
    if (child < 0) {
        sty_error(job->doc, STY_NOWHERE, "cannot start a process: %s", strerror(errno));
        return CC_FAILURE;
    }
    sigprocmask(SIG_SETMASK, &job->old_mask, NULL);
    /* The guard keeps a lack of memory from unwinding into the parent's cleaning up. */
    errand now = {job, work, data, CC_FAILURE};
    if (!sty_guard(run_errand, &now))
        sty_error(job->doc, STY_NOWHERE, "out of memory");
    fflush(NULL);
    _exit(now.status);
}

static bool redirect(int stream, const char *path, int flags)
{
    int file = path ? open(path, flags, PRIVATE_FILE) : stream;
    return file == stream || (file >= 0 && dup2(file, stream) >= 0 && close(file) == 0);
}

static int become(cc_job *job, const void *data)
{
    const program *next = data;
    if (next->around.is_local)
        setenv("DISTCC_HOSTS", "localhost", 1);
    if (setenv(CC_NESTING_MARK, "1", 1) == 0 &&
        redirect(STDIN_FILENO, next->around.input, O_RDONLY) &&
        redirect(STDERR_FILENO, next->around.errors, O_WRONLY | O_CREAT | O_TRUNC))
        execvp(next->arguments[0], (char *const *)next->arguments);
    sty_error(job->doc, STY_NOWHERE, "cannot run '%s': %s", next->arguments[0], strerror(errno));
    return CC_FAILURE;
}

static void put_quoted(sty_ion *out, const char *word)
{
    sty_put_char(out, '"');
    for (; *word; word++) {
        if (strchr("\\\"'", *word))
            sty_put_char(out, '\\');
        sty_put_char(out, *word);
    }
    sty_put(out, "\"\n");
}

static bool shorten(const cc_job *job, suif_compiler_words *command)
{
    size_t size = 0, first = 1;
    for (size_t i = 0; i < command->count; i++)
        size += strlen(command->items[i]) + 1 + sizeof(char *);
    if (size <= LONGEST_COMMAND)
        return true;
    if (command->items[0] == job->compiler.items[0])
        first += job->launchers;
    sty_ion text = {0};
    for (size_t i = first; i < command->count; i++)
        put_quoted(&text, command->items[i]);
    const char *word = cc_format(job, "@%s/arguments", job->scratch);
    command->count = first;
    STY_PUSH(command, word);
    return cc_write_file(job, word + 1, &text);
}

int cc_run(cc_job *job, suif_compiler_words *command, cc_surroundings around)
{
    int status = CC_FAILURE;
    if (shorten(job, command)) {
        STY_PUSH(command, NULL);
        status = cc_in_child(job, become, &(program){command->items, around});
    }
    STY_RELEASE(command);
    return status;
}
