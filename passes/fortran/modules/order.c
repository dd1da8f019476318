/* Modules before their users, by a search in depth from each item in turn. */
#include "order.h"

#include <sty/map.h>
#include <zot/walk.h>

/* `waiting` holds the items that have no place yet. */
static void place(sty_map *waiting, zot_object *item, zot_objects *into)
{
    if (!item || !sty_map_remove(waiting, item))
        return;
    for (zot_object *object = item; object;) {
        if (suif_f_is_use(object))
            place(waiting, suif_f_module_symbol_module(suif_f_use_module(object)), into);
        object = pyg_is_instruction(object) || pyg_is_table(object)
                     ? zot_walk_skip(item, NULL, object)
                     : zot_walk_next(item, NULL, object);
    }
    if (!suif_f_is_module(item) || !suif_f_module_is_imported(item))
        STY_PUSH(into, item);
}

static void list_items(const zot_object *file, zot_objects *into)
{
    ZOT_EACH_IN_LIST (item, pyg_definition_block_items(pyg_file_block_definitions(file)))
        STY_PUSH(into, item);
}

void fm_order_units(const zot_object *root, zot_objects *into)
{
    zot_objects items = {0};
    if (pyg_is_file_block(root))
        list_items(root, &items);
    ZOT_EACH_IN_LIST (file, pyg_is_file_set(root) ? pyg_file_set_files(root) : NULL)
        list_items(file, &items);
    sty_map waiting = {0};
    size_t modules = 0;
    for (size_t i = 0; i < items.count; i++) {
        sty_map_enter(&waiting, items.items[i], NULL);
        modules += suif_f_is_module(items.items[i]);
    }
    for (size_t i = 0; i < items.count; i++) {
        if (modules > 0)
            place(&waiting, items.items[i], into);
        else
            STY_PUSH(into, items.items[i]);
    }
    sty_map_release(&waiting);
    STY_RELEASE(&items);
}
