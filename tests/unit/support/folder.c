/* The test's state remembers the folder, and the way back. */
#include "folder.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sty/memory.h>
#include <unistd.h>

typedef struct visit {
    int origin;
    char *path;
} visit;

int enter_fresh_folder(void **state)
{
    const char *parent = getenv("TMPDIR");
    visit *here = *state = sty_alloc(sizeof *here);
    here->origin = open(".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    here->path = sty_format("%s/suif-test-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(here->path) ? chdir(here->path) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int remove_fresh_folder(void **state)
{
    visit *here = *state;
    int result = fchdir(here->origin);
    if (result == 0)
        result = nftw(here->path, remove_entry, FOPEN_MAX, FTW_DEPTH | FTW_PHYS);
    close(here->origin);
    sty_free(here->path);
    sty_free(here);
    return result;
}

void write_text_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}
