/* The order of the linker's steps, and the move of everything into the first file set. */
#include "linker.h"

#include <fortran/link.h>
#include <passes/link.h>
#include <sty/process.h>
#include <zot/file.h>

typedef struct job {
    zot_object *const *file_sets;
    size_t count;
    bool succeeded;
} job;

/* Annotations that all inputs repeat are among the first, and the rest must not cost a search. */
static bool has_equal_annote(const zot_object *object, const zot_object *annote)
{
    enum { LONGEST_SEARCH = 32 };
    const zot_object *other = pyg_azot_annotes(object);
    for (int i = 0; other && i < LONGEST_SEARCH; i++, other = zot_next(other))
        if (zot_equal(other, annote))
            return true;
    return false;
}

static bool holds_referenced(const zot_object *tree)
{
    ZOT_EACH (object, tree, NULL)
        if (zot_is_referenced(object))
            return true;
    return false;
}

void link_move_annote(zot_object *annote, zot_object *kept)
{
    if (holds_referenced(annote) || !(pyg_is_comment(annote) || has_equal_annote(kept, annote)))
        pyg_azot_append_annotes(kept, zot_detach(annote));
}

void link_move_annotes(zot_object *lost, zot_object *kept)
{
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(lost))
        link_move_annote(annote, kept);
}

static void move_table(zot_object *from, zot_object *to, sty_map *targets)
{
    ZOT_EACH_IN_LIST (type, pyg_table_types(from))
        pyg_table_append_types(to, zot_detach(type));
    ZOT_EACH_IN_LIST (symbol, pyg_table_symbols(from))
        pyg_table_append_symbols(to, zot_detach(symbol));
    link_move_annotes(from, to);
    if (zot_is_referenced(from))
        sty_map_put(targets, from, to);
}

static void move_contents(zot_object *from, zot_object *to, sty_map *targets)
{
    ZOT_EACH_IN_LIST (block, pyg_file_set_information(from))
        pyg_file_set_append_information(to, zot_detach(block));
    move_table(pyg_file_set_symbols(from), pyg_file_set_symbols(to), targets);
    move_table(pyg_file_set_externals(from), pyg_file_set_externals(to), targets);
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(from))
        pyg_file_set_append_files(to, zot_detach(file));
    link_move_annotes(from, to);
    if (zot_is_referenced(from))
        sty_map_put(targets, from, to);
}

static void note_sources(const zot_object *file_set, sty_map *sources)
{
    const zot_object *file = pyg_file_set_files(file_set);
    ZOT_EACH_IN_LIST (block, file ? pyg_file_set_information(file_set) : NULL)
        sty_map_put(sources, block, (void *)pyg_file_block_name(file));
}

static void link_all(void *data)
{
    job *now = data;
    zot_object *result = now->file_sets[0];
    for (size_t i = 0; i < now->count; i++)
        if (!zot_load_all(now->file_sets[i]))
            return;
    if (!link_check_targets(now->file_sets, now->count))
        return;
    link_intersect_properties(now->file_sets, now->count);
    sty_map targets = {0}, sources = {0};
    for (size_t i = 0; i < now->count; i++)
        note_sources(now->file_sets[i], &sources);
    for (size_t i = 1; i < now->count; i++)
        move_contents(now->file_sets[i], result, &targets);
    link_mentions mentions = {0};
    now->succeeded = zot_redirect(result, &targets) && fm_link_modules(result) &&
                     link_merge_types(result, &mentions) &&
                     link_merge_information(result, &sources) && fm_link_externals(result) &&
                     link_merge_symbols(result, &mentions);
    link_release_mentions(&mentions);
    sty_map_release(&targets);
    sty_map_release(&sources);
}

zot_object *suif_link(zot_object *const *file_sets, size_t count)
{
    if (count == 1)
        return zot_load_all(file_sets[0]) ? file_sets[0] : NULL;
    sty_therapist *doc = zot_therapist(zot_context_of(file_sets[0]));
    size_t errors = sty_error_count(doc);
    job now = {file_sets, count, false};
    bool is_linked = STY_WANT(doc, sty_run_deep(link_all, &now), STY_NOWHERE, "out of memory") &&
                     now.succeeded && sty_error_count(doc) == errors;
    for (size_t i = is_linked ? 1 : 0; i < count; i++)
        zot_discard(file_sets[i]);
    return is_linked ? file_sets[0] : NULL;
}
