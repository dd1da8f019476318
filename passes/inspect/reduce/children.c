/* Child processes with a time limit. Each leads a process group, so that what it starts ends with
 * it. */
#include "reduce.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PRIVATE_FILE = 0600, OPEN_FOLDERS = 8 };
static const double nanoseconds = 1e9;

double reduce_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / nanoseconds;
}

bool reduce_open_nursery(reduce_nursery *nursery, sty_therapist *doc)
{
    sigemptyset(&nursery->held);
    sigaddset(&nursery->held, SIGCHLD);
    for (const int *ending = (const int[]){SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, 0}; *ending;
         ending++) {
        struct sigaction now = {0};
        sigaction(*ending, NULL, &now);
        if (now.sa_handler != SIG_IGN)
            sigaddset(&nursery->held, *ending);
    }
    sigprocmask(SIG_BLOCK, &nursery->held, &nursery->old_mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &nursery->old_child_action);
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *pattern = sty_format("%s/suif-reduce-XXXXXX", parent);
    /* The whole path, since a script may change its directory. */
    char *whole = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (whole)
        nursery->folder = sty_copy_text(whole);
    else
        sty_error(doc, STY_IN_FILE(parent), "cannot make a temporary folder: %s", strerror(errno));
    free(whole);
    sty_free(pattern);
    return nursery->folder;
}

static int erase(const char *path, const struct stat *status, int kind, struct FTW *depth)
{
    (void)status, (void)depth;
    (kind == FTW_DP ? rmdir : unlink)(path);
    return 0;
}

void reduce_close_nursery(reduce_nursery *nursery)
{
    if (nursery->folder)
        nftw(nursery->folder, erase, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    sty_free(nursery->folder);
    nursery->folder = NULL;
    sigaction(SIGCHLD, &nursery->old_child_action, NULL);
    sigprocmask(SIG_SETMASK, &nursery->old_mask, NULL);
    if (nursery->signal)
        raise(nursery->signal);
}

/* It is left uncollected, so that its number cannot pass to another group. */
static bool has_ended(pid_t child)
{
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child, &news, WEXITED | WNOHANG | WNOWAIT) != 0 || news.si_pid != 0;
}

static int await(reduce_nursery *nursery, pid_t child, double seconds)
{
    double deadline = reduce_now() + seconds;
    bool is_late = false;
    while (!nursery->signal && !is_late && !has_ended(child)) {
        double left = deadline - reduce_now();
        is_late = left <= 0;
        left = is_late ? 0 : left > 1 ? 1 : left;
        struct timespec pause = {(time_t)left, (long)((left - (double)(time_t)left) * nanoseconds)};
        int arrived = sigtimedwait(&nursery->held, NULL, &pause);
        if (arrived > 0 && arrived != SIGCHLD)
            nursery->signal = arrived;
    }
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (nursery->signal || is_late)
        return nursery->signal ? REDUCE_INTERRUPTED : REDUCE_TOO_SLOW;
    return WIFEXITED(status) ? WEXITSTATUS(status) : REDUCE_SIGNALLED + WTERMSIG(status);
}

typedef struct errand {
    int (*work)(const void *data);
    const void *data;
} errand;

static void run_and_exit(void *data)
{
    const errand *task = data;
    _exit(task->work(task->data));
}

int reduce_call(reduce_nursery *nursery, int (*work)(const void *data), const void *data,
                double seconds)
{
    pid_t child = fork();
    if (child < 0)
        return REDUCE_NOT_STARTED;
    setpgid(child, child);
    if (child > 0)
        return await(nursery, child, seconds);
    /* Outside the terminal's group, a report could otherwise stop it. */
    signal(SIGTTOU, SIG_IGN);
    sigprocmask(SIG_SETMASK, &nursery->old_mask, NULL);
    sty_guard(run_and_exit, &(errand){work, data});
    _exit(REDUCE_SIGNALLED);
}

void reduce_crash_quietly(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    for (size_t i = 0; i < STY_COUNT(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

int reduce_spawn(reduce_nursery *nursery, const char *const *arguments, const char *log,
                 double seconds)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     PRIVATE_FILE);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t manner;
    posix_spawnattr_init(&manner);
    posix_spawnattr_setflags(&manner, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&manner, &nursery->old_mask);
    pid_t child = 0;
    int error =
        posix_spawnp(&child, arguments[0], &files, &manner, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&manner);
    posix_spawn_file_actions_destroy(&files);
    errno = error;
    return error ? REDUCE_NOT_STARTED : await(nursery, child, seconds);
}
