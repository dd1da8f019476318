/* `ccache suif-cc` and `distcc suif-cc` know a job by its arguments and its -E output, and not by
 * the environment. So for them that output ends in a line marker that stands for the recipe:
 *
 *     # 1 "suif-cc-stamp/RECIPE/TOOLS"
 *
 * ccache hashes it. As it names no real file, ccache also gives up its direct mode, which would
 * skip -E. A distcc server finds it in its input, and compares RECIPE with its own. */
#include "cc.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <link.h>
#include <stdlib.h>
#include <sty/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

#define STAMP "\n# 1 \"suif-cc-stamp/"

/* Takes `facts`. */
static const char *digest(const cc_job *job, sty_ion *facts)
{
    uint64_t hash = XXH3_64bits(facts->bytes, facts->size);
    sty_ion_release(facts);
    return cc_format(job, "%016" PRIx64, hash);
}

/* This is the same on every machine that has the same options and files. */
static const char *digest_recipe(const cc_job *job)
{
    sty_ion facts = {0};
    for (size_t i = 0; i < job->recipe.options.count; i++) {
        const suif_compiler_argument *each = &job->recipe.options.items[i];
        sty_print(&facts, "%s=%s\n", each->name, each->value ? each->value : "");
        bool names_file =
            strcmp(each->name, "--pipeline") == 0 || strcmp(each->name, "--load") == 0;
        if (names_file && each->value && access(each->value, R_OK) == 0)
            sty_read_file(job->doc, each->value, &facts);
    }
    return digest(job, &facts);
}

static void note_file(sty_ion *facts, const char *path)
{
    struct stat file;
    if (stat(path, &file) == 0)
        sty_print(facts, "%jd %jd.%ld\n", (intmax_t)file.st_size, (intmax_t)file.st_mtim.tv_sec,
                  file.st_mtim.tv_nsec);
}

static int note_library(struct dl_phdr_info *library, size_t size, void *facts)
{
    (void)size;
    note_file(facts, library->dlpi_name);
    return 0;
}

/* The real compiler, suif and its plugins. A job that keeps its IR must run, so it is unique. */
static const char *digest_tools(const cc_job *job)
{
    sty_ion facts = {0};
    for (size_t i = 0; i < job->compiler.count; i++)
        sty_print(&facts, "%s\n", job->compiler.items[i]);
    note_file(&facts, job->compiler_file);
    note_file(&facts, "/proc/self/exe");
    dl_iterate_phdr(note_library, &facts);
    if (job->recipe.keep_folder)
        sty_print(&facts, "%s %jd", job->scratch, (intmax_t)time(NULL));
    return digest(job, &facts);
}

/* Each of the two sets its variable for the compiler that it starts. */
bool cc_wants_stamp(const cc_job *job)
{
    if ((!getenv("CCACHE_DISABLE") && !getenv("_DISTCC_SAFEGUARD")) || !cc_find(job, "-E") ||
        cc_find(job, "-M") || cc_find(job, "-MM") || cc_find(job, "-P") || cc_find(job, "-dM"))
        return false;
    for (size_t i = 0; i < job->line.count; i++)
        if (cc_is_c(&job->line.items[i]))
            return true;
    return false;
}

bool cc_write_stamp(const cc_job *job)
{
    const suif_compiler_argument *output = cc_find(job, "-o");
    bool has_file = output && strcmp(output->value, "-") != 0;
    int file = has_file ? open(output->value, O_WRONLY | O_APPEND | O_CLOEXEC) : STDOUT_FILENO;
    STY_NEED(job->doc, file >= 0, STY_IN_FILE(output->value), "cannot write: %s", strerror(errno));
    sty_ion out = sty_ion_to_descriptor(file);
    sty_print(&out, STAMP "%s/%s\"\n", digest_recipe(job), digest_tools(job));
    bool is_written = STY_WANT(job->doc, sty_ion_flush(&out), STY_NOWHERE,
                               "cannot write the preprocessed text: %s", strerror(out.error));
    sty_ion_release(&out);
    if (has_file)
        close(file);
    return is_written;
}

bool cc_accept_stamp(const cc_job *job, const char *path, const char *text)
{
    const char *stamp = strstr(text, STAMP), *own = stamp ? digest_recipe(job) : NULL;
    return STY_WANT(job->doc, !stamp || strncmp(stamp + strlen(STAMP), own, strlen(own)) == 0,
                    STY_IN_FILE(path),
                    "this was preprocessed for other passes; a distcc server needs the client's "
                    "SUIF_PASSES, or else give --passes on the command line");
}
