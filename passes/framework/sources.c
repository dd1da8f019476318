/* Whether a file block still says what its sources say. Its `sources` has a line for each: a hash
 * of the contents, a space and the name. */
#include "requirements.h"
#include "rewriting.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* Reads the file and gives its line, which the caller frees. NULL if it can have none. */
static char *read_entry(const zot_object *file, const char *path, sty_ion *text)
{
    struct stat status;
    if (strchr(path, '\n') || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        access(path, R_OK) != 0 || !sty_read_file(zot_therapist(zot_context_of(file)), path, text))
        return NULL;
    return sty_format("%016" PRIx64 " %s\n", (uint64_t)XXH3_64bits(text->bytes, text->size), path);
}

void suif_note_sources(zot_object *file, const char *const *paths, size_t count)
{
    sty_ion entries = {0}, text = {0};
    for (size_t i = 0; i < count; i++) {
        text.size = 0;
        char *entry = read_entry(file, paths[i], &text);
        sty_put(&entries, entry ? entry : "");
        sty_free(entry);
    }
    if (entries.size > 0)
        pyg_file_block_set_sources(file, sty_ion_text(&entries));
    sty_ion_release(&entries);
    sty_ion_release(&text);
}

static const char *find_entry(const char *entries, const char *path)
{
    size_t size = strlen(path);
    for (const char *end; (end = strchr(entries, '\n')); entries = end + 1) {
        const char *name = entries + strcspn(entries, " \n") + 1;
        if (name + size == end && memcmp(name, path, size) == 0)
            return entries;
    }
    return NULL;
}

const char *suif_read_source(const zot_object *file, const char *path, sty_ion *text)
{
    const char *entries = pyg_file_block_sources(file);
    if (!entries)
        return "a pass has changed the code, or it was not read from a source file";
    const char *noted = find_entry(entries, path);
    if (!noted)
        return "it is not in one of the program's own files";
    char *entry = read_entry(file, path, text);
    const char *obstacle = !entry ? "its file cannot be read from this folder"
                           : strncmp(entry, noted, strlen(entry)) != 0
                               ? "its file has changed since it was read"
                               : NULL;
    sty_free(entry);
    return obstacle;
}

void framework_forget_sources(zot_object *file_set)
{
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set)) {
        if (pyg_file_block_sources(file)) {
            pyg_file_block_set_sources(file, NULL);
            pyg_file_block_set_macros(file, NULL);
        }
    }
}
