/* Runs a program with up to three pipes. One poll loop serves them all, so neither side can wait
 * for the other while a pipe is full. */
#include <sty/process.h>

#include "descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sty/memory.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3, BLOCK = 64 << 10, SIGNALLED = 128 };

/* The arrays are indexed by the child's descriptor, and hold -1 where there is no pipe. */
typedef struct child {
    const sty_command *command;
    pid_t id;
    int ours[STREAMS], theirs[STREAMS];
    size_t sent, dropped[STREAMS];
    bool says_too_much;
} child;

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

static void close_ends(int ends[STREAMS])
{
    for (int stream = 0; stream < STREAMS; stream++)
        close_end(&ends[stream]);
}

/* Returns 0 or an errno value, as the next two do. */
static int open_pipe(child *process, int stream, posix_spawn_file_actions_t *actions)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    bool input = stream == STDIN_FILENO;
    process->ours[stream] = ends[input];
    process->theirs[stream] = ends[!input];
    fcntl(process->ours[stream], F_SETFL, O_NONBLOCK);
    return posix_spawn_file_actions_adddup2(actions, process->theirs[stream], stream);
}

/* A program that ignores SIGPIPE must not pass that on. */
static int spawn(child *process, const posix_spawn_file_actions_t *actions)
{
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    char *const *arguments = (char *const *)process->command->arguments;
    int error = posix_spawnp(&process->id, arguments[0], actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

static int start(child *process)
{
    const sty_command *command = process->command;
    const void *piped[STREAMS] = {command->input, command->output, command->errors};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int error = 0;
    for (int stream = 0; stream < STREAMS && error == 0; stream++)
        if (piped[stream])
            error = open_pipe(process, stream, &actions);
    if (error == 0)
        error = spawn(process, &actions);
    posix_spawn_file_actions_destroy(&actions);
    close_ends(process->theirs);
    return error;
}

/* Moves some bytes through a pipe that is ready. False once it is finished. */
static bool serve(child *process, int stream)
{
    const sty_command *command = process->command;
    if (stream != STDIN_FILENO) {
        sty_ion *into = stream == STDOUT_FILENO ? command->output : command->errors;
        ssize_t got =
            sty_read_some(process->ours[stream], into, BLOCK / 2, &process->dropped[stream]);
        process->says_too_much |= got < 0 && errno == EFBIG;
        return got > 0;
    }
    ssize_t written = sty_write_some(process->ours[stream], command->input + process->sent,
                                     command->input_size - process->sent);
    if (written < 0)
        return errno == EAGAIN;
    process->sent += (size_t)written;
    return process->sent < command->input_size;
}

static void serve_pipes(void *data)
{
    child *process = data;
    int *ends = process->ours;
    while (ends[0] >= 0 || ends[1] >= 0 || ends[2] >= 0) {
        struct pollfd waits[] = {{ends[0], POLLOUT, 0}, {ends[1], POLLIN, 0}, {ends[2], POLLIN, 0}};
        /* With these arguments, poll can otherwise fail only for lack of memory. */
        if (poll(waits, STREAMS, -1) < 0 && errno != EINTR)
            sty_out_of_memory();
        for (int stream = 0; stream < STREAMS; stream++)
            if (waits[stream].revents && !serve(process, stream))
                close_end(&ends[stream]);
    }
}

int sty_run_command(sty_therapist *doc, const sty_command *command)
{
    child process = {.command = command, .ours = {-1, -1, -1}, .theirs = {-1, -1, -1}};
    int error = start(&process);
    bool served = error != 0 || sty_guard(serve_pipes, &process);
    close_ends(process.ours);
    if (!served)
        kill(process.id, SIGKILL);
    int status = 0;
    if (error == 0 && TEMP_FAILURE_RETRY(waitpid(process.id, &status, 0)) < 0)
        error = errno;
    if (!served)
        sty_out_of_memory();
    if (error != 0) {
        sty_error(doc, STY_NOWHERE, "cannot run '%s': %s", command->arguments[0], strerror(error));
        return -1;
    }
    if (process.says_too_much) {
        sty_error(doc, STY_NOWHERE, "'%s' gives 2 GiB of text or more", command->arguments[0]);
        return -1;
    }
    return WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}
