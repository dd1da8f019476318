/* A label has one place. So a copy of code that places a label, made without the label's table,
 * gets a new label in that table, and the jumps within the copy follow it. */
#include <pyg/scope.h>
#include <suif/fortran_classes.h>
#include <zot/clone.h>

#include "rules.h"

static void release_labels(void *labels)
{
    sty_map_release(labels);
    sty_free(labels);
}

static const zot_cache_kind settled_kind = {release_labels};

/* The labels that were copied, or that the caller of zot_clone chose as replacements. */
static const sty_map *settled_labels(const zot_object *root, const sty_map *copies)
{
    sty_map *labels = zot_cache_get(root, &settled_kind);
    if (labels)
        return labels;
    labels = sty_alloc_zeroed(1, sizeof *labels);
    zot_cache_put(root, &settled_kind, labels);
    for (const sty_map_entry *entry = NULL; (entry = sty_map_next(copies, entry));)
        if (pyg_is_label(entry->pointer))
            sty_map_enter(labels, entry->pointer, NULL);
    return labels;
}

static void renew(const zot_object *label, const zot_object *root, sty_map *copies)
{
    if (!label || sty_map_find(settled_labels(root, copies), label) || sty_map_get(copies, label))
        return;
    zot_object *fresh = zot_clone_shallow(label), *table = zot_owner(label);
    if (pyg_is_table(table)) {
        if (*pyg_sto_name(label))
            pyg_sto_set_name(fresh, pyg_fresh_name(table, pyg_sto_name(label)));
        pyg_enter(table, fresh);
    }
    sty_map_put(copies, label, fresh);
}

static void close_location(zot_object *copy, zot_object *root, sty_map *copies)
{
    renew(suif_label_location_label(copy), root, copies);
}

static void close_format(zot_object *copy, zot_object *root, sty_map *copies)
{
    renew(suif_f_format_label(copy), root, copies);
}

static void close_loop(zot_object *copy, zot_object *root, sty_map *copies)
{
    renew(suif_loop_break_label(copy), root, copies);
    renew(suif_loop_continue_label(copy), root, copies);
}

void suif_add_label_cloning(zot_context *context)
{
    static const zot_hooks location = {.close_clone = close_location},
                           loop = {.close_clone = close_loop},
                           format = {.close_clone = close_format};
    zot_add_hooks(context, &suif_label_location_class, &location);
    zot_add_hooks(context, &suif_loop_class, &loop);
    zot_add_hooks(context, &suif_f_format_class, &format);
}
