/* A unit is fresh if it is the last that was decoded, and nothing has been edited since. The
 * decoder's lists then still describe it, and take the place of walks. */
#include "store.h"

void zio_note_decoding(zio_latest *latest, const zio_decoding *decoding)
{
    latest->decoding = *decoding;
    latest->edit_count = *zot_edit_counter(zot_context_of(decoding->head));
    latest->upward.count = 0;
}

static zio_latest *latest_if_of(const zot_object *head)
{
    if (zot_this_worker)
        return zot_this_worker->head == head ? zot_this_worker->latest : NULL;
    if ((head->flags & (ZOT_FLAG_STORED | ZOT_FLAG_UNLOADED)) != ZOT_FLAG_STORED)
        return NULL;
    zot_stores *stores = zot_context_of(head)->stores;
    bool is_last = stores->last_loaded && stores->latest.decoding.head == head &&
                   zio_unit_of(head) == stores->last_loaded;
    return is_last ? &stores->latest : NULL;
}

static zio_latest *latest_if_fresh(const zot_object *head)
{
    zio_latest *latest = latest_if_of(head);
    if (!latest || latest->edit_count != *zot_edit_counter(zot_context_of(head)))
        return NULL;
    const zio_classes *classes = latest->decoding.classes;
    return classes->needs_upgrades || classes->is_reordered ? NULL : latest;
}

const zot_objects *zot_fresh_downward(const zot_object *head)
{
    const zio_latest *latest = latest_if_fresh(head);
    return latest ? &latest->decoding.made->objects : NULL;
}

/* An object moves past its descendants, and its owners past it. From the end, `sizes` holds for
 * each level how large the subtrees are whose owner is still to come. */
static void order_upward(zio_latest *latest)
{
    const zio_inventory *made = latest->decoding.made;
    size_t count = made->objects.count;
    STY_RESERVE(&latest->upward, count);
    STY_RESERVE(&latest->sizes, count + 1);
    uint32_t *sizes = memset(latest->sizes.items, 0, (count + 1) * sizeof *sizes);
    for (size_t i = count; i-- > 0;) {
        size_t level = made->depths.items[i] - latest->decoding.depth - 1;
        uint32_t descendants = sizes[level + 1];
        sizes[level + 1] = 0;
        sizes[level] += descendants + 1;
        latest->upward.items[i + descendants - level] = made->objects.items[i];
    }
    latest->upward.count = count;
}

const zot_objects *zot_fresh_upward(const zot_object *head)
{
    zio_latest *latest = latest_if_fresh(head);
    if (latest && latest->upward.count == 0)
        order_upward(latest);
    return latest ? &latest->upward : NULL;
}

const zot_object *zot_fresh_import(const zot_object *head, size_t index)
{
    const zio_inventory *made = latest_if_of(head)->decoding.made;
    return index < made->imports.count ? made->imports.items[index].object : NULL;
}

static bool is_self_contained(const zio_decoding *decoding, unsigned *flags)
{
    size_t references = 0;
    unsigned all = 0;
    for (size_t i = 0; i < decoding->made->objects.count; i++) {
        references += decoding->made->objects.items[i]->references;
        all |= decoding->made->objects.items[i]->flags;
    }
    *flags = all;
    return references == decoding->inner_references && !(all & ZOT_FLAG_STORED);
}

/* Objects go from the last, so that the pool hands them out again in the same order. */
static void free_inventory(zot_object *head, const zio_inventory *made)
{
    sty_pool *pool = &zot_context_of(head)->objects;
    for (unsigned i = 0; i < zot_field_count(head); i++) {
        const zot_field *field = zot_field_at(head, i);
        if (!field->is_deferred)
            continue;
        zot_array *array = ZOT_FIELD(zot_array *, head, field->offset);
        if (field->kind == ZOT_REF && field->is_list && array)
            sty_pool_recycle(pool, array, zot_array_size(array->capacity));
        ZOT_FIELD(zot_brick, head, field->offset) = (zot_brick){0};
    }
    for (size_t i = 0; i < made->imports.count; i++) {
        made->imports.items[i].object->references -= made->imports.items[i].uses - 1;
        zot_release(made->imports.items[i].object);
    }
    for (size_t i = made->arrays.count; i-- > 0;)
        sty_pool_recycle(pool, made->arrays.items[i],
                         zot_array_size(made->arrays.items[i]->capacity));
    for (size_t i = made->objects.count; i-- > 0;)
        sty_pool_recycle(pool, made->objects.items[i], zot_plan_of(made->objects.items[i])->size);
}

bool zio_evict_fresh(zio_unit *unit)
{
    zot_context *context = unit->store->context;
    const zio_decoding *decoding = &context->stores->latest.decoding;
    unsigned flags;
    if (context->stores->last_loaded != unit ||
        context->stores->latest.edit_count != context->edit_count ||
        !is_self_contained(decoding, &flags))
        return false;
    if (!(flags | (unit->head->flags & ZOT_FLAG_CACHED)) && latest_if_fresh(unit->head))
        free_inventory(unit->head, decoding->made);
    else
        zot_empty_deferred(unit->head);
    context->edit_count++;
    unit->head->flags |= ZOT_FLAG_UNLOADED;
    return true;
}
