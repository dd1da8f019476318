/* Finds the compiler that SUIF_CC names, passing over links to this program. */
#include "cc.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_launcher(const char *word)
{
    static const char *const launchers[] = {"ccache", "distcc", "icecc", "sccache"};
    for (size_t i = 0; i < STY_COUNT(launchers); i++)
        if (strcmp(basename(word), launchers[i]) == 0)
            return true;
    return false;
}

/* Whether the file is a program other than this one. Sets `met_self` if it is this one. */
static bool is_other_program(const char *path, bool *met_self)
{
    struct stat file, self;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || access(path, X_OK) != 0)
        return false;
    bool is_self = stat("/proc/self/exe", &self) == 0 && self.st_dev == file.st_dev &&
                   self.st_ino == file.st_ino;
    *met_self |= is_self;
    return !is_self;
}

static const char *search(const cc_job *job, const char *name, bool *met_self)
{
    if (strchr(name, '/'))
        return is_other_program(name, met_self) ? name : NULL;
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/bin:/usr/bin", *end;; at = end + 1) {
        end = strchrnul(at, ':');
        const char *path =
            cc_format(job, "%.*s%s/%s", (int)(end - at), at, at == end ? "." : "", name);
        if (is_other_program(path, met_self))
            return path;
        if (!*end)
            return NULL;
    }
}

bool cc_find_compiler(cc_job *job)
{
    const char *setting = getenv("SUIF_CC");
    suif_compiler_words *words = &job->compiler;
    suif_split_compiler_words(job->lexicon, setting ? setting : "", words);
    while (job->launchers < words->count && is_launcher(words->items[job->launchers]))
        job->launchers++;
    if (job->launchers == words->count)
        STY_PUSH(words, "cc");
    const char **name = &words->items[job->launchers];
    bool met_self = getenv(CC_NESTING_MARK);
    job->compiler_file = met_self ? NULL : search(job, *name, &met_self);
    STY_NEED(job->doc, job->compiler_file || !met_self, STY_NOWHERE,
             "the compiler '%s' leads back to suif; set SUIF_CC to the path of the real one",
             *name);
    STY_NEED(job->doc, job->compiler_file, STY_NOWHERE,
             "cannot find the compiler '%s'; set SUIF_CC to the real one", *name);
    /* Otherwise the bare name stays, as a distcc server needs that. */
    if (met_self)
        *name = job->compiler_file;
    return true;
}
