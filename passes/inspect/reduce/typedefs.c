/* Puts the type that a typedef names in its place. */
#include "edits.h"

#include <suif/types.h>
#include <zot/clone.h>

void reduce_find_typedefs(zot_object *root, size_t level, reduce_sites *into)
{
    if (level > 0)
        return;
    ZOT_EACH (type, root, &suif_named_type_class)
        if (*pyg_sto_name(type) && pyg_sto_origin(type) != PYG_STO_ORIGIN_BUILTIN)
            STY_PUSH(into, (reduce_site){.object = type});
}

typedef struct renaming {
    zot_object *root;
    sty_map seen, targets;
    reduce_sites gone;
} renaming;

/* Interned types cannot change, so one that is made from the typedef gives way to another. */
static void remake(void *data, zot_object *type)
{
    renaming *job = data;
    if (!pyg_is_type(type) || !zot_class_of(type)->is_immutable || zot_first_child(type) ||
        sty_map_find(&job->seen, type))
        return;
    sty_map_put(&job->seen, type, type);
    zot_each_reference(type, remake, job);
    zot_object *copy = zot_clone_shallow(type);
    if (!zot_redirect(copy, &job->targets) || zot_equal(copy, type)) {
        zot_discard(copy);
        return;
    }
    sty_map_put(&job->targets, type, suif_intern_type(job->root, copy));
    STY_PUSH(&job->gone, (reduce_site){.object = type});
}

bool reduce_expand_typedef(zot_object *root, const reduce_site *sites, size_t count)
{
    (void)count;
    zot_object *name = sites->object;
    renaming job = {.root = root};
    sty_map_put(&job.targets, name, suif_named_type_base(name));
    STY_PUSH(&job.gone, *sites);
    zot_objects objects = {0};
    zot_collect(root, NULL, ZOT_DEPTH_FIRST, &objects);
    for (size_t i = 0; i < objects.count; i++) {
        if (reduce_subject_of(objects.items[i]) == name)
            STY_PUSH(&job.gone, (reduce_site){.object = objects.items[i]});
        remake(&job, objects.items[i]);
    }
    bool is_done =
        zot_redirect(root, &job.targets) && reduce_cut(root, job.gone.items, job.gone.count);
    STY_RELEASE(&objects);
    STY_RELEASE(&job.gone);
    sty_map_release(&job.seen);
    sty_map_release(&job.targets);
    return is_done;
}
