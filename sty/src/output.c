/* Output goes to a file with no name in the target's folder, which vanishes if we are killed. The
 * commit gives it a temporary name and renames that over the target. Where the file system has no
 * such files, the temporary name is there from the start. */
#include <sty/file.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sty/memory.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_ATTEMPTS = 1000, NEW_FILE_MODE = 0666, PERMISSIONS = 0777 };

struct sty_output {
    sty_therapist *doc;
    sty_ion ion;
    int descriptor;
    char target[PATH_MAX];    /* the file to replace, or empty when writing in place */
    char temporary[PATH_MAX]; /* empty while the new file has no name */
    char name[];              /* for messages */
};

/* Stores the path of `name` in the folder of `path`. `into` may be `path`. */
static bool name_beside(char into[PATH_MAX], const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    size_t folder = slash && name[0] != '/' ? (size_t)(slash - path) + 1 : 0;
    size_t size = strlen(name) + 1;
    if (folder + size > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(into, path, folder);
    memcpy(into + folder, name, size);
    return true;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static bool follow_links(char target[PATH_MAX], const char *path)
{
    if (!name_beside(target, "", path))
        return false;
    for (int i = 0; i < MOST_LINKS; i++) {
        char link[PATH_MAX];
        ssize_t size = readlink(target, link, sizeof link - 1);
        if (size < 0)
            return true;
        link[size] = '\0';
        if (!name_beside(target, target, link))
            return false;
    }
    errno = ELOOP;
    return false;
}

static bool create_named(sty_output *output, const char *path)
{
    output->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    return output->descriptor >= 0;
}

static bool link_unnamed(sty_output *output, const char *path)
{
    char self[64];
    snprintf(self, sizeof self, "/proc/self/fd/%d", output->descriptor);
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Offers `claim` one name after another until it finds one free. */
static bool claim_temporary(sty_output *output, bool (*claim)(sty_output *, const char *path))
{
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".new-%ld-%p-%d", (long)getpid(), (void *)output, attempt);
        if (name_beside(output->temporary, output->target, name) &&
            claim(output, output->temporary))
            return true;
        if (errno != EEXIST)
            break;
    }
    output->temporary[0] = '\0';
    return false;
}

static bool create_replacement(sty_output *output)
{
    char folder[PATH_MAX];
    if (!name_beside(folder, output->target, "."))
        return false;
    if (access("/proc/self/fd", X_OK) == 0)
        output->descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, NEW_FILE_MODE);
    return output->descriptor >= 0 || claim_temporary(output, create_named);
}

/* Only root may give a file away, but anyone may keep a group that they are in. */
static bool inherit_attributes(int descriptor, const struct stat *old)
{
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    mode_t mode = old->st_mode & PERMISSIONS;
    if (!same_group)
        mode &= ~(mode_t)S_IRWXG | (mode_t)((mode & S_IRWXO) << 3);
    /* A file system without modes refuses, and has none to keep. */
    return fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* /dev/stdout may lead to a regular file that the shell is appending to. */
static bool is_standard_output(const char *path)
{
    struct stat link, file, ours;
    return strcmp(path, "-") == 0 ||
           (lstat(path, &link) == 0 && S_ISLNK(link.st_mode) && stat(path, &file) == 0 &&
            fstat(STDOUT_FILENO, &ours) == 0 && same_file(&file, &ours));
}

/* Sets errno on failure. */
static bool start(sty_output *output, const char *path)
{
    if (is_standard_output(path)) {
        output->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        return output->descriptor >= 0;
    }
    struct stat old, target;
    if (stat(path, &old) != 0)
        return errno == ENOENT && *path && follow_links(output->target, path) &&
               create_replacement(output);
    if (S_ISREG(old.st_mode) && follow_links(output->target, path) &&
        stat(output->target, &target) == 0 && same_file(&old, &target))
        return access(path, W_OK) == 0 && create_replacement(output) &&
               inherit_attributes(output->descriptor, &old);
    output->target[0] = '\0';
    output->descriptor = open(path, O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC);
    return output->descriptor >= 0;
}

/* Takes `output`, and reports errno. */
static void fail(sty_output *output)
{
    sty_error(output->doc, STY_IN_FILE(output->name), "cannot write: %s", strerror(errno));
    sty_output_abandon(output);
}

sty_output *sty_output_open(sty_therapist *doc, const char *path)
{
    const char *name = strcmp(path, "-") == 0 ? "<stdout>" : path;
    size_t size = strlen(name) + 1;
    sty_output *output = sty_alloc_zeroed(1, sizeof *output + size);
    memcpy(output->name, name, size);
    output->doc = doc;
    output->descriptor = -1;
    if (!start(output, path)) {
        fail(output);
        return NULL;
    }
    output->ion = sty_ion_to_descriptor(output->descriptor);
    return output;
}

sty_ion *sty_output_ion(sty_output *output)
{
    return &output->ion;
}

bool sty_output_is_terminal(const sty_output *output)
{
    return isatty(output->descriptor);
}

/* Sets errno on failure. Some file systems report a full disk only on closing. */
static bool name_and_close(sty_output *output)
{
    if (output->target[0] && !output->temporary[0] && !claim_temporary(output, link_unnamed))
        return false;
    int descriptor = output->descriptor;
    output->descriptor = -1;
    return close(descriptor) == 0;
}

bool sty_output_close(sty_output *output)
{
    if (sty_ion_flush(&output->ion) && output->descriptor >= 0 && !name_and_close(output))
        output->ion.error = errno;
    sty_ion_release(&output->ion);
    return output->ion.error == 0;
}

bool sty_output_commit(sty_output *output)
{
    if (!sty_output_close(output)) {
        errno = output->ion.error;
    } else if (!output->target[0] || rename(output->temporary, output->target) == 0) {
        sty_free(output);
        return true;
    }
    fail(output);
    return false;
}

void sty_output_unlink(const sty_output *output)
{
    if (output && output->temporary[0])
        unlink(output->temporary);
}

void sty_output_abandon(sty_output *output)
{
    if (!output)
        return;
    if (output->descriptor >= 0)
        close(output->descriptor);
    sty_output_unlink(output);
    sty_ion_release(&output->ion);
    sty_free(output);
}

int sty_scratch_file(sty_therapist *doc)
{
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = "/tmp";
    int descriptor = open(folder, O_RDWR | O_TMPFILE | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor >= 0)
        return descriptor;
    char *path = sty_format("%s/scratch-XXXXXX", folder);
    descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    else
        sty_error(doc, STY_IN_FILE(folder), "cannot make a temporary file: %s", strerror(errno));
    sty_free(path);
    return descriptor;
}
