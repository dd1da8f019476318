/* Cutting a program into items, and finding the places that references lead to. */
#include "diff.h"

#include <zot/references.h>

const char *diff_name(const zot_object *object)
{
    if (pyg_is_definition(object))
        object = pyg_definition_symbol(object);
    return pyg_is_sto(object) ? pyg_sto_name(object) : "";
}

bool diff_is_interned(const zot_object *object)
{
    return pyg_is_type(object) && !*pyg_sto_name(object) && !zot_first_child(object) &&
           !suif_is_enumerated_type(object);
}

bool diff_is_plain_table(const zot_object *object)
{
    return zot_class_of(object) == &pyg_table_class &&
           zot_field_count(object) == pyg_table_class.field_count;
}

/* As a Fortran module does. In an unknown class, the order of a table may matter. */
static bool holds_definitions(const zot_object *object)
{
    if (pyg_is_definition(object) || (zot_id(object) == 0 && !pyg_is_file_block(object)))
        return false;
    ZOT_EACH_CHILD (child, object)
        if (pyg_is_definition_block(child))
            return true;
    return false;
}

static void add_item(diff_job *job, diff_side *side, zot_object *root, diff_item *holder,
                     size_t list)
{
    diff_item *item = sty_pool_alloc_zeroed(&job->pool, sizeof *item);
    *item =
        (diff_item){root, holder, .list = list, .holds_items = !holder || holds_definitions(root)};
    STY_PUSH(&side->items, item);
    sty_map_put(&side->by_root, root, item);
    if (!item->holds_items)
        return;
    size_t lists = 0;
    ZOT_EACH_CHILD (child, root) {
        if (pyg_is_file_block(child))
            add_item(job, side, child, item, 0);
        if (!diff_is_plain_table(child) && !pyg_is_definition_block(child))
            continue;
        lists++;
        ZOT_EACH_CHILD (entry, child)
            if (!pyg_is_annote(entry))
                add_item(job, side, entry, item, lists);
    }
}

void diff_find_items(diff_job *job, diff_side *side)
{
    add_item(job, side, side->program, NULL, 0);
}

zot_object *diff_next(const diff_side *side, const diff_item *item, const zot_object *current)
{
    zot_object *next = zot_walk_next(item->root, NULL, current);
    while (next && item->holds_items && sty_map_find(&side->by_root, next))
        next = zot_walk_skip(item->root, NULL, next);
    return next;
}

static void place_objects(diff_job *job, diff_side *side, diff_item *item, sty_map *counts)
{
    for (zot_object *object = item->root; object; object = diff_next(side, item, object)) {
        const char *name = diff_name(object);
        const char *stem = object == item->root ? "" : *name ? name : zot_class_of(object)->name;
        stem = sty_intern(job->words, stem);
        size_t ordinal = ++sty_map_enter(counts, stem, NULL)->number;
        if (zot_reference_count(object) == 0)
            continue;
        diff_place *place = sty_pool_alloc_zeroed(&job->pool, sizeof *place);
        *place = (diff_place){item, stem, ordinal};
        sty_map_put(&side->places, object, place);
    }
}

void diff_find_places(diff_job *job, diff_side *side)
{
    sty_map counts = {0};
    for (size_t i = 0; i < side->items.count; i++) {
        place_objects(job, side, side->items.items[i], &counts);
        sty_map_clear(&counts);
    }
    sty_map_release(&counts);
}

const diff_place *diff_place_of(const diff_side *side, const zot_object *target)
{
    return sty_map_get(&side->places, target);
}
