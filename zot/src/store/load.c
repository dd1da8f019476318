/* Units come into memory and leave it. */
#include "store.h"

#include <zot/file.h>

bool zio_report_decoding(const zio_store *store, const zio_decoding *job)
{
    sty_therapist *doc = store->context->doc;
    if (job->is_reported)
        return false;
    STY_NEED(
        doc, !job->is_too_large, STY_IN_FILE(store->source.name),
        "a unit of %u objects is past the limit, one for each %d bytes of this process's memory",
        job->object_count, ZIO_MEMORY_PER_OBJECT);
    if (job->lacks_import && job->head && store->exports.has_lost)
        return sty_error(doc, zot_position(job->head), "this %s refers to a deleted object",
                         zot_class_of(job->head)->name);
    if (!job->culprit)
        return zio_damaged(&store->source, job->problem);
    return sty_error(doc, STY_IN_FILE(store->source.name),
                     "the file is damaged, or does not fit its dialects: %s (%s)", job->problem,
                     job->culprit->name);
}

/* Frees the unit's objects, but for its residents, which it holds references to. Those lose their
 * flag for the while, as they must keep their numbers. */
static void evict(zio_unit *unit)
{
    size_t count = unit->residents.count;
    const zio_resident *residents = unit->residents.items;
    uint16_t *stored = count > 0 ? sty_alloc(count * sizeof *stored) : NULL;
    for (size_t i = 0; i < count; i++) {
        stored[i] = residents[i].object->flags & ZOT_FLAG_STORED;
        residents[i].object->flags ^= stored[i];
    }
    zot_empty_deferred(unit->head);
    for (size_t i = 0; i < count; i++) {
        residents[i].object->flags |= stored[i];
        zio_make_forwarder(residents[i].object, unit);
    }
    sty_free(stored);
    unit->head->flags |= ZOT_FLAG_UNLOADED;
}

static bool load_unit(zio_unit *unit)
{
    zot_work_alone();
    zio_store *store = unit->store;
    zio_decoding job = {.streams = zio_streams_of(unit),
                        .classes = &store->classes,
                        .exports = &store->exports,
                        .object_count = unit->object_count,
                        .head = unit->head,
                        .depth = unit->depth,
                        .residents = &unit->residents};
    if (!job.streams)
        return false;
    unit->head->flags &= (uint16_t)~ZOT_FLAG_UNLOADED;
    zot_stores *stores = store->context->stores;
    stores->last_loaded = NULL;
    if (!zio_decode(stores->decoder, &job)) {
        evict(unit);
        unit->has_failed = true;
        return zio_report_decoding(store, &job);
    }
    stores->last_loaded = unit;
    zio_note_decoding(&stores->latest, &job);
    for (size_t i = 0; i < unit->residents.count; i++)
        zot_release(unit->residents.items[i].object);
    STY_RELEASE(&unit->residents);
    return true;
}

bool zot_load(const zot_object *head)
{
    return zot_is_loaded(head) || load_unit(zio_unit_of(head));
}

void zot_load_deferred(const zot_object *object)
{
    zot_load(object);
}

/* If the unit cannot be loaded, the forwarder itself serves: it has the class, and blank fields. */
zot_object *zot_follow_forwarder(zot_object *forwarder)
{
    zot_load(zio_unit_behind(forwarder)->head);
    return forwarder;
}

bool zot_load_all(const zot_object *root)
{
    if (!zot_context_of(root)->stores || zot_is_in_hand(root))
        return true;
    zot_claim(root);
    bool ok = true;
    /* Stepping on before the load spares a walk through what it brings. */
    for (const zot_object *next = root; next;) {
        const zot_object *object = next;
        next = zot_next_loaded(root, object);
        ok &= zot_load(object);
    }
    return ok;
}

zot_object *zio_root_above_head(zot_object *object, uint32_t *depth)
{
    if (!zot_plan_of(object)->has_deferred)
        return NULL;
    for (*depth = 0; object->owner; ++*depth) {
        object = object->owner;
        if (zot_plan_of(object)->has_deferred)
            return NULL;
    }
    return object;
}

static void drop_unit_of(const zot_object *object)
{
    zio_unit *unit = zio_unit_of(object);
    if (unit)
        zio_drop_unit(unit);
}

static zio_store *store_for(zot_object *root)
{
    zio_store *store = zio_store_of(root);
    if (!store) {
        store = zio_new_store(zot_context_of(root), NULL);
        zio_set_root(store, root);
    }
    return store;
}

/* The head's unit in `store`, which replaces any that it has in another. */
static zio_unit *unit_in(zio_store *store, zot_object *head)
{
    zio_unit *unit = zio_unit_of(head);
    if (unit && unit->store == store)
        return unit;
    drop_unit_of(head);
    unit = zio_new_unit(store);
    zio_set_head(unit, head);
    return unit;
}

static void note_spilled(zio_unit *unit, zio_extent where, uint32_t depth, uint32_t object_count)
{
    unit->depth = depth;
    unit->object_count = object_count;
    unit->pack = 0;
    unit->spilled = where;
    zio_note_imports(unit);
}

bool zio_respill(zio_unit *unit, const zio_streams *streams, uint32_t depth, uint32_t object_count)
{
    zio_extent where;
    if (!zio_spill_put(&unit->store->spill, unit->store->context->doc, streams, &where))
        return false;
    note_spilled(unit, where, depth, object_count);
    return true;
}

bool zot_unload(zot_object *head)
{
    zot_work_alone();
    uint32_t depth;
    zot_object *root = zio_root_above_head(head, &depth);
    if (!root || !zot_is_loaded(head))
        return true;
    if (!zio_has_deferred_content(head)) {
        drop_unit_of(head);
        return true;
    }
    zio_store *store = store_for(root);
    zio_encoding job = {
        .classes = &store->classes, .exports = &store->exports, .top = head, .depth = depth};
    zio_extent where;
    if (!zio_encode(store->context->stores->encoder, &job) ||
        !zio_spill_put(&store->spill, store->context->doc, &job.streams, &where))
        return false;
    zio_unit *unit = unit_in(store, head);
    for (size_t i = 0; i < job.residents->count; i++) {
        zio_resident resident = job.residents->items[i];
        drop_unit_of(resident.object);
        STY_PUSH(&unit->residents, resident);
        zot_retain(resident.object);
    }
    evict(unit);
    note_spilled(unit, where, depth, job.object_count);
    return true;
}

/* The old bytes serve in the usual case. In others, encoding is what finds the residents. */
void zot_unload_unchanged(zot_object *head)
{
    zot_work_alone();
    uint32_t depth;
    if (!zot_is_loaded(head) || !zio_root_above_head(head, &depth))
        return;
    zio_unit *unit = zio_unit_of(head);
    if (!unit || !zio_evict_fresh(unit))
        zot_unload(head);
}
