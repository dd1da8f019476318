/* Freeing objects. Each object counts the references to it, and one that is deleted while it has
 * some stays behind, blank, until the last is dropped. So no reference is ever a wild pointer. */
#include "core.h"

#include <zot/references.h>

void zot_free_remains(zot_object *remains)
{
    sty_pool_recycle(zot_object_pool(zot_context_of(remains)), remains, zot_plan_of(remains)->size);
}

static void release_references(const zot_object *object, const zot_field *field)
{
    size_t count;
    const zot_brick *targets = zot_raw_references(object, field, &count);
    for (size_t i = 0; i < count; i++)
        zot_release(targets[i].object);
}

static inline void free_array(const zot_object *object, const zot_field *field)
{
    zot_array *array = ZOT_FIELD(zot_array *, object, field->offset);
    if (!array)
        return;
    if (field->kind == ZOT_REF)
        release_references(object, field);
    sty_pool_recycle(zot_object_pool(zot_context_of(object)), array,
                     zot_array_size(array->capacity));
}

static inline void destroy(zot_object *object)
{
    const zot_plan *plan = zot_plan_of(object);
    if (object->flags & ZOT_FLAG_CACHED)
        zot_drop_caches(object);
    if (object->flags & ZOT_FLAG_STORED)
        zot_store_forget(object);
    for (unsigned i = 0; i < plan->single_ref_count; i++)
        if (ZOT_FIELD(zot_object *, object, plan->ref_offsets[i]))
            zot_release(ZOT_FIELD(zot_object *, object, plan->ref_offsets[i]));
    for (unsigned i = 0; i < plan->array_field_count; i++)
        free_array(object, &plan->shape.fields[plan->array_fields[i]]);
    uint32_t references = object->references;
    if (!references) {
        zot_free_remains(object);
        return;
    }
    memcpy(object, plan->blank, plan->size);
    object->references = references;
    object->flags = ZOT_FLAG_DELETED | zot_birthmark;
}

static zot_object *deepest_first(zot_object *object)
{
    for (zot_object *child; (child = zot_child_from(object, 0));)
        object = child;
    return object;
}

void zot_discard(zot_object *object)
{
    if (!object || (object->flags & ZOT_FLAG_DELETED))
        return;
    zot_claim(object);
    zot_detach(object);
    for (zot_object *current = deepest_first(object); current != object;) {
        zot_object *sibling = zot_child_after(current);
        zot_object *next = sibling ? deepest_first(sibling) : current->owner;
        destroy(current);
        current = next;
    }
    destroy(object);
}

void zot_empty_deferred(zot_object *head)
{
    if (head->flags & ZOT_FLAG_CACHED)
        zot_drop_caches(head);
    for (unsigned i = 0; i < zot_field_count(head); i++) {
        const zot_field *field = zot_field_at(head, i);
        if (!field->is_deferred)
            continue;
        if (field->kind == ZOT_OWN) {
            while (ZOT_FIELD(zot_object *, head, field->offset))
                zot_discard(ZOT_FIELD(zot_object *, head, field->offset));
            continue;
        }
        if (field->is_list)
            free_array(head, field);
        else
            release_references(head, field);
        ZOT_FIELD(zot_brick, head, field->offset) = (zot_brick){0};
    }
}

/* For each referenced object under `root`, how many of its references come from elsewhere. */
static void count_outside_references(const zot_object *root, sty_map *outside)
{
    for (const zot_object *object = root; object; object = zot_next_loaded(root, object))
        if (object->references)
            sty_map_enter(outside, object, NULL)->number = object->references;
    if (!outside->count)
        return;
    for (const zot_object *object = root; object; object = zot_next_loaded(root, object)) {
        const zot_plan *plan = zot_plan_of(object);
        for (unsigned i = 0; i < plan->ref_field_count; i++) {
            size_t count;
            const zot_brick *targets =
                zot_raw_references(object, &plan->shape.fields[plan->ref_fields[i]], &count);
            for (size_t k = 0; k < count; k++) {
                sty_map_entry *entry = sty_map_find(outside, targets[k].object);
                if (entry)
                    entry->number--;
            }
        }
    }
}

static const zot_object *find_needed(const zot_object *root)
{
    sty_map outside = {0};
    count_outside_references(root, &outside);
    const zot_object *object = root;
    for (; object; object = zot_next_loaded(root, object)) {
        if (object->references && sty_map_find(&outside, object)->number)
            break;
        if ((object->flags & ZOT_FLAG_STORED) && zot_store_is_imported(object, root))
            break;
    }
    sty_map_release(&outside);
    return object;
}

bool zot_is_referenced(const zot_object *object)
{
    zot_claim(object);
    return object->references != 0;
}

size_t zot_reference_count(const zot_object *object)
{
    zot_claim(object);
    return (size_t)object->references + ((object->flags & ZOT_FLAG_STORED) != 0);
}

bool zot_delete(zot_object *object)
{
    zot_claim(object);
    const zot_object *needed = find_needed(object);
    if (!needed) {
        zot_discard(object);
        return true;
    }
    int field = zot_find_field(needed, "name");
    const char *name = field >= 0 && zot_field_at(needed, (unsigned)field)->kind == ZOT_STRING
                           ? zot_get(needed, (unsigned)field, 0).string
                           : NULL;
    sty_therapist *doc = zot_context_of(object)->doc;
    if (name && *name)
        return sty_error(doc, zot_position(needed),
                         "cannot delete %s '%s', which is still referenced",
                         zot_shown_name(zot_class_of(needed)), name);
    return sty_error(doc, zot_position(needed), "cannot delete a %s that is still referenced",
                     zot_shown_name(zot_class_of(needed)));
}
