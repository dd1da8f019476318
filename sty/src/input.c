/* Whole files are read, never mapped: a mapped file that shrinks would raise SIGBUS. */
#include <sty/file.h>

#include "descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 64 << 10 };

/* Returns 0 or an errno value. A regular file fits the first allocation, with room to see that
 * it has ended. */
static int read_to_end(int descriptor, sty_ion *into)
{
    struct stat status;
    bool sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (sized && status.st_size > STY_LARGEST_INPUT)
        return EFBIG;
    sty_ion_room(into, sized ? (size_t)status.st_size + 1 : BLOCK);
    for (size_t dropped = 0;;) {
        size_t spare = into->capacity - into->size - 1;
        ssize_t got =
            sty_read_some(descriptor, into, spare > 0 && !dropped ? spare : BLOCK, &dropped);
        if (got <= 0)
            return got < 0 ? errno : 0;
    }
}

const char *sty_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

bool sty_read_file(sty_therapist *doc, const char *path, sty_ion *into)
{
    bool standard = strcmp(path, "-") == 0;
    int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    int error = descriptor < 0 ? errno : read_to_end(descriptor, into);
    if (!standard && descriptor >= 0)
        close(descriptor);
    STY_NEED(doc, error != EFBIG, STY_IN_FILE(sty_input_name(path)),
             "cannot read a file of 2 GiB or more");
    return STY_WANT(doc, error == 0, STY_IN_FILE(sty_input_name(path)), "cannot read: %s",
                    strerror(error));
}
