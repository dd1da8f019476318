/* Which of the user's files a page holds. People pass pages on, so a program must not be able to
 * name a file into one. A file goes in only if the program knows the hash of its contents, at the
 * first try. Line markers can make a front end hash any file, so it must also be named as source.
 */
#include "page.h"

#include <passes/language.h>
#include <stdlib.h>
#include <strings.h>
#include <sty/map.h>
#include <zot/walk.h>

static bool is_named_as_source(const char *path)
{
    static const char *const extensions[] = {".c",   ".h",   ".i",   ".inc", ".inl", ".def", ".y",
                                             ".l",   ".f",   ".for", ".ftn", ".fpp", ".f77", ".f90",
                                             ".f95", ".f03", ".f08", ".fi",  ".fh"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < STY_COUNT(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0)
            return true;
    return false;
}

/* `missed` has the files for which a wrong hash was offered, by their real names. */
static void read_source(const zot_object *block, html_source *source, sty_map *missed)
{
    source->obstacle = suif_read_source(block, source->path, &source->text);
    char *real = source->text.size > 0 ? realpath(source->path, NULL) : NULL;
    const char *name = sty_intern(zot_lexicon(zot_context_of(block)), real ? real : source->path);
    free(real);
    if (source->obstacle && source->text.size > 0)
        sty_map_enter(missed, name, NULL);
    else if (!source->obstacle && sty_map_find(missed, name))
        source->obstacle = "its file has changed since it was read";
    else if (!source->obstacle && !is_named_as_source(name))
        source->obstacle = "its name is not that of a C or Fortran file";
    if (source->obstacle) {
        sty_ion_release(&source->text);
        source->text = (sty_ion){0};
    }
}

void html_gather_sources(const zot_object *file_set, html_sources *into)
{
    sty_map seen = {0}, missed = {0};
    ZOT_EACH_IN_LIST (block, pyg_file_set_files(file_set)) {
        ZOT_EACH (code, block, &pyg_szot_class) {
            const char *path = code == block ? pyg_file_block_name(block) : pyg_szot_file(code);
            bool is_new = false;
            if (path)
                sty_map_enter(&seen, path, &is_new);
            if (!is_new)
                continue;
            STY_PUSH(into, (html_source){.path = path});
            read_source(block, &STY_LAST(into), &missed);
        }
    }
    sty_map_release(&seen);
    sty_map_release(&missed);
}

void html_release_sources(html_sources *sources)
{
    for (size_t i = 0; i < sources->count; i++)
        sty_ion_release(&sources->items[i].text);
    STY_RELEASE(sources);
}
