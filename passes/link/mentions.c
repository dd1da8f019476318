/* The definitions of the files are most of a program, so the linker walks them only once, to
 * redirect types. That walk lists what the merging of symbols will need of them. */
#include "linker.h"

#include <zot/references.h>

static bool redirect_around(zot_object *holder, unsigned skipped_field, const sty_map *targets)
{
    bool ok = zot_redirect_each(&holder, 1, targets);
    ZOT_EACH_CHILD (part, holder)
        ok = ok && (zot_owner_field(part) == skipped_field || zot_redirect(part, targets));
    return ok;
}

static bool redirect_outside_definitions(zot_object *file_set, const sty_map *targets)
{
    bool ok = redirect_around(file_set, PYG_FILE_SET_FILES_FIELD, targets);
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set))
        ok = ok && redirect_around(file, PYG_FILE_BLOCK_DEFINITIONS_FIELD, targets);
    return ok;
}

bool link_redirect_types(zot_object *file_set, const sty_map *targets, link_mentions *mentions)
{
    link_release_mentions(mentions);
    ZOT_EACH_IN_LIST (file, pyg_file_set_files(file_set)) {
        STY_PUSH(mentions, (zot_objects){0});
        if (!zot_redirect_and_list(pyg_file_block_definitions(file), targets,
                                   pyg_file_set_externals(file_set), &pyg_pragma_class,
                                   &STY_LAST(mentions)))
            return false;
    }
    return redirect_outside_definitions(file_set, targets);
}

bool link_redirect_symbols(zot_object *file_set, const sty_map *targets,
                           const link_mentions *mentions)
{
    for (size_t i = 0; i < mentions->count; i++)
        if (!zot_redirect_each(mentions->items[i].items, mentions->items[i].count, targets))
            return false;
    for (const sty_map_entry *each = NULL; (each = sty_map_next(targets, each));)
        if (zot_is_referenced(each->key))
            return redirect_outside_definitions(file_set, targets);
    return true;
}

void link_release_mentions(link_mentions *mentions)
{
    for (size_t i = 0; i < mentions->count; i++)
        STY_RELEASE(&mentions->items[i]);
    STY_RELEASE(mentions);
}
