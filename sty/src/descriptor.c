/* A library may not change how the program handles signals. So the two that a failed write raises
 * are blocked in this thread for the length of the write, and then collected. */
#include "descriptor.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sty/memory.h>
#include <time.h>
#include <unistd.h>

ssize_t sty_write_some(int descriptor, const char *bytes, size_t size)
{
    sigset_t fatal, before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    ssize_t written = TEMP_FAILURE_RETRY(write(descriptor, bytes, size));
    int error = errno;
    /* A pipe that closes in mid-write raises the signal although some bytes went. */
    if (written < (ssize_t)size)
        sigtimedwait(&fatal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = error;
    return written;
}

int sty_write_all(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = sty_write_some(descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
        } else {
            return errno;
        }
    }
    return 0;
}

typedef struct growth {
    sty_ion *ion;
    size_t size;
} growth;

static void grow(void *data)
{
    const growth *wanted = data;
    sty_ion_room(wanted->ion, wanted->size);
}

ssize_t sty_read_some(int descriptor, sty_ion *into, size_t size, size_t *dropped)
{
    if (*dropped + into->size > STY_LARGEST_INPUT) {
        errno = EFBIG;
        return -1;
    }
    if (*dropped > 0 || (into->size > 0 && !sty_guard(grow, &(growth){into, size}))) {
        *dropped += into->size;
        into->size = 0;
    }
    char *room = sty_ion_room(into, size);
    for (;;) {
        ssize_t got = read(descriptor, room, size);
        if (got == 0 && *dropped > 0)
            sty_out_of_memory();
        if (got >= 0) {
            into->size += (size_t)got;
            return got;
        }
        if (errno == EAGAIN)
            poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, -1);
        else if (errno != EINTR)
            return -1;
    }
}
