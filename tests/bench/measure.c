/* The figures come from wait4. A child's peak memory starts at its parent's, which is why the
 * runner is a small C program. */
#include "measure.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sty/file.h>
#include <sty/vector.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Some commands tell their progress there, so it is shown only after a failure. */
static const char errors_path[] = "errors.txt";

static double milliseconds(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

static double now_in_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Returns 0 or an errno value. */
static int start(const char *suif, const char *command, pid_t *child)
{
    char *text = sty_copy_text(command);
    STY_VECTOR(char *) words = {0};
    for (char *rest = text; rest;)
        STY_PUSH(&words, strsep(&rest, " "));
    STY_PUSH(&words, NULL);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors_path,
                                     O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    const char *program = strcmp(text, "suif") == 0 ? suif : text;
    int error = posix_spawnp(child, program, &actions, NULL, words.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    STY_RELEASE(&words);
    sty_free(text);
    return error;
}

static bool report_failure(sty_therapist *doc, const char *command)
{
    sty_ion errors = {0};
    sty_read_file(doc, errors_path, &errors);
    sty_error(doc, STY_NOWHERE, "'%s' failed\n%s", command, sty_ion_text(&errors));
    sty_ion_release(&errors);
    return false;
}

bool bench_measure(sty_therapist *doc, const char *suif, const char *command, cost *result)
{
    pid_t child = 0;
    int status = 0;
    struct rusage usage = {0};
    double started = now_in_milliseconds();
    int error = start(suif, command, &child);
    if (error == 0 && wait4(child, &status, 0, &usage) < 0)
        error = errno;
    STY_NEED(doc, error == 0, STY_NOWHERE, "cannot run '%s': %s", command, strerror(error));
    if (status != 0)
        return report_failure(doc, command);
    result->milliseconds = milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
    result->wall_milliseconds = now_in_milliseconds() - started;
    result->megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    return true;
}
