/* An input can name a file, as INCLUDE does, or make a reader ask the compiler. The linker's --wrap
 * sends the library's calls here, so that no input reaches beyond the scratch folder. */
#include "fuzz.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sty/file.h>
#include <sty/memory.h>
#include <sty/process.h>
#include <unistd.h>

bool real_read_file(sty_therapist *doc, const char *path,
                    sty_ion *into) __asm__("__real_sty_read_file");
bool fenced_read_file(sty_therapist *doc, const char *path,
                      sty_ion *into) __asm__("__wrap_sty_read_file");
int fenced_run_command(sty_therapist *doc,
                       const sty_command *command) __asm__("__wrap_sty_run_command");

static char *scratch;

bool fenced_read_file(sty_therapist *doc, const char *path, sty_ion *into)
{
    STY_NEED(doc, !scratch || (!strchr(path, '/') && strcmp(path, "-") != 0), STY_IN_FILE(path),
             "the file is outside the scratch folder");
    return real_read_file(doc, path, into);
}

int fenced_run_command(sty_therapist *doc, const sty_command *command)
{
    sty_error(doc, STY_NOWHERE, "'%s' is not started for a fuzzer", command->arguments[0]);
    return -1;
}

static void need(bool condition, const char *path)
{
    if (!condition) {
        perror(path);
        exit(2);
    }
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_one, 1, FTW_DEPTH | FTW_PHYS);
    sty_free(scratch);
}

void fuzz_enter_scratch(void)
{
    const char *parent = getenv("TMPDIR");
    scratch = sty_format("%s/suif-fuzz-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    need(mkdtemp(scratch) && atexit(remove_scratch) == 0 && chdir(scratch) == 0, scratch);
}

/* Some file systems go to the disk for a file that is truncated and written again. */
void fuzz_write_file(const char *name, const void *bytes, size_t size)
{
    unlink(name);
    FILE *file = fopen(name, "wb");
    need(file && (size == 0 || fwrite(bytes, size, 1, file) == 1) && fclose(file) == 0, name);
}
