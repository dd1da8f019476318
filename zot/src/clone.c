/* Cloning: copy what is owned, point references at the copies, then let each class finish. */
#include "core.h"

#include <zot/clone.h>
#include <zot/file.h>
#include <zot/walk.h>

static void copy_array(zot_object *copy, const zot_field *field)
{
    zot_array **place = &ZOT_FIELD(zot_array *, copy, field->offset);
    const zot_array *array = *place;
    *place = NULL;
    if (!array || !array->count)
        return;
    *place = zot_new_array(zot_context_of(copy), array->count);
    (*place)->count = array->count;
    memcpy((*place)->items, array->items, array->count * sizeof array->items[0]);
}

static zot_object *copy_one(const zot_object *original)
{
    const zot_plan *plan = zot_plan_of(original);
    zot_object *copy = sty_pool_alloc(zot_object_pool(plan->shape.context), plan->size);
    *copy = (zot_object){.shape = original->shape, .flags = zot_birthmark};
    memcpy(copy + 1, original + 1, plan->size - sizeof *copy);
    for (unsigned i = 0; i < plan->child_field_count; i++)
        ZOT_FIELD(zot_object *, copy, plan->child_offsets[i]) = NULL;
    for (unsigned i = 0; i < plan->array_field_count; i++)
        copy_array(copy, &plan->shape.fields[plan->array_fields[i]]);
    for (unsigned i = 0; i < plan->ref_field_count; i++) {
        size_t count;
        const zot_brick *targets =
            zot_raw_references(copy, &plan->shape.fields[plan->ref_fields[i]], &count);
        for (size_t k = 0; k < count; k++)
            zot_retain(targets[k].object);
    }
    return copy;
}

zot_object *zot_clone_shallow(const zot_object *original)
{
    return original && (zot_is_loaded(original) || zot_load(original)) ? copy_one(original) : NULL;
}

typedef struct cloning {
    sty_map *copies;
    bool maps_all;
    zot_objects unfinished; /* the copies that have a closing hook */
} cloning;

static zot_object *copy_and_note(cloning *job, const zot_object *original)
{
    zot_object *copy = zot_clone_shallow(original);
    if (!copy)
        return NULL;
    /* A stored object may be referenced through forwarders alone. */
    if (job->maps_all || original->references || (original->flags & ZOT_FLAG_STORED))
        sty_map_put(job->copies, original, copy);
    const zot_hook_list *hooks = &zot_plan_of(copy)->hooks;
    for (size_t i = 0; i < hooks->count; i++) {
        if (hooks->items[i]->close_clone) {
            STY_PUSH(&job->unfinished, copy);
            break;
        }
    }
    return copy;
}

static zot_object *copy_tree(cloning *job, const zot_object *root)
{
    zot_object *result = copy_and_note(job, root);
    zot_object *copy = result;
    const zot_object *original = root;
    while (copy) {
        const zot_object *next = zot_next_loaded(root, original);
        if (!next)
            return result;
        for (; original != next->owner; original = original->owner)
            copy = copy->owner;
        zot_object *child = copy_and_note(job, next);
        if (child)
            zot_adopt(copy, next->slot, child);
        copy = child;
        original = next;
    }
    zot_discard(result);
    return NULL;
}

static bool finish(cloning *job, zot_object *root)
{
    if (!zot_redirect(root, job->copies))
        return false;
    size_t known = job->copies->count;
    for (size_t i = 0; i < job->unfinished.count; i++) {
        zot_object *copy = job->unfinished.items[i];
        const zot_hook_list *hooks = &zot_plan_of(copy)->hooks;
        for (size_t k = 0; k < hooks->count; k++)
            if (hooks->items[k]->close_clone)
                hooks->items[k]->close_clone(copy, root, job->copies);
    }
    return job->copies->count == known || zot_redirect(root, job->copies);
}

zot_object *zot_clone(const zot_object *original, sty_map *copies)
{
    if (!original)
        return NULL;
    sty_map own = {0};
    cloning job = {.copies = copies ? copies : &own, .maps_all = copies != NULL};
    zot_object *copy = copy_tree(&job, original);
    if (copy && !finish(&job, copy)) {
        zot_discard(copy);
        copy = NULL;
    }
    STY_RELEASE(&job.unfinished);
    sty_map_release(&own);
    return copy;
}
