/* Opening a file: its directory, its classes and the root's unit. Every other unit is left where
 * it is, with a forwarder for each object that it exports. */
#include "store.h"

#include <stdlib.h>
#include <sty/file.h>
#include <zot/file.h>

static bool bind_classes(zio_store *store)
{
    for (size_t i = 0; i < store->directory.classes.count; i++)
        if (!zio_bind_description(&store->classes, store->directory.classes.items[i],
                                  &store->source))
            return false;
    return true;
}

static void add_units(zio_store *store)
{
    const zio_directory *directory = &store->directory;
    store->pack_has_failed =
        sty_pool_alloc_zeroed(&store->pool, directory->packs.count * sizeof(bool));
    for (uint32_t pack = 1; pack < directory->packs.count; pack++) {
        for (uint32_t member = 0; member < directory->packs.items[pack].unit_count; member++) {
            zio_unit *unit = zio_new_unit(store);
            unit->pack = pack;
            unit->member = member;
            unit->object_count = directory->units.items[store->units.count].object_count;
        }
    }
}

static int by_ordinal(const void *a, const void *b)
{
    uint32_t left = ((const zio_resident *)a)->ordinal, right = ((const zio_resident *)b)->ordinal;
    return (left > right) - (left < right);
}

static zot_object *add_forwarder(zio_store *store, const zio_export_entry *export)
{
    zio_unit *unit = store->units.items[export->unit - 1];
    zot_object *forwarder = zot_allocate(store->classes.entries.items[export->class_number]->plan);
    forwarder->flags = ZOT_FLAG_STORED;
    zot_retain(forwarder);
    zio_make_forwarder(forwarder, unit);
    STY_PUSH(&unit->residents, (zio_resident){forwarder, export->ordinal});
    return forwarder;
}

/* Two forwarders for one object make its unit fail to load, as the second is never reached. */
static void add_forwarders(zio_store *store)
{
    STY_RESERVE(&store->exports.objects, store->directory.exports.count);
    for (size_t i = 0; i < store->directory.exports.count; i++) {
        const zio_export_entry *export = &store->directory.exports.items[i];
        bool is_elsewhere = export->unit != ZIO_NO_UNIT && export->unit > 0;
        STY_PUSH(&store->exports.objects, is_elsewhere ? add_forwarder(store, export) : NULL);
    }
    for (size_t i = 0; i < store->units.count; i++) {
        zio_residents *residents = &store->units.items[i]->residents;
        if (residents->count > 1)
            qsort(residents->items, residents->count, sizeof(zio_resident), by_ordinal);
    }
}

static bool place_exports(zio_store *store, const zot_objects *objects)
{
    for (size_t i = 0; i < store->directory.exports.count; i++) {
        const zio_export_entry *export = &store->directory.exports.items[i];
        if (export->unit != 0)
            continue;
        zot_object *object = objects->items[export->ordinal];
        if (object->flags & ZOT_FLAG_STORED)
            return zio_damaged(&store->source, "an object is exported twice");
        object->flags |= ZOT_FLAG_STORED;
        store->exports.objects.items[i] = object;
    }
    return true;
}

static bool place_units(zio_store *store, const zio_heads *heads)
{
    for (size_t i = 0; i < store->units.count; i++) {
        uint32_t place = store->directory.units.items[i + 1].head;
        if (place >= heads->count || !zot_is_loaded(heads->items[place].object))
            return zio_damaged(&store->source, "a unit has no head of its own");
        zio_unit *unit = store->units.items[i];
        zio_set_head(unit, heads->items[place].object);
        unit->head->flags |= ZOT_FLAG_UNLOADED;
        unit->depth = heads->items[place].depth;
    }
    for (size_t i = 0; i < heads->count; i++)
        if (heads->items[i].needs_unit && zot_is_loaded(heads->items[i].object))
            return zio_damaged(&store->source, "a unit is missing");
    return true;
}

/* `root` receives what was decoded, even on failure. */
static bool read_root_unit(zio_store *store, zot_object **root)
{
    zio_open_pack *pack = &store->open[0].pack;
    if (!zio_read_pack(store, 0, pack))
        return false;
    zio_decoding job = {.streams = pack->units.items,
                        .classes = &store->classes,
                        .exports = &store->exports,
                        .object_count = store->directory.units.items[0].object_count};
    store->context->stores->last_loaded = NULL;
    bool ok = zio_decode(store->context->stores->decoder, &job);
    *root = job.made->objects.count > 0 ? job.made->objects.items[0] : NULL;
    if (!ok)
        return zio_report_decoding(store, &job);
    return place_exports(store, &job.made->objects) && place_units(store, job.heads);
}

/* The root's unit tends to be far the largest, so others can use the memory of its buffers. */
static void release_buffers(zio_store *store)
{
    zio_decoder *old = store->context->stores->decoder;
    store->context->stores->decoder = zio_new_decoder(store->context);
    zio_free_decoder(old);
    zio_release_open_pack(&store->open[0].pack);
}

/* Takes the store, and frees it on failure. */
static zot_object *read_root(zio_store *store, bool is_open)
{
    zot_object *root = NULL;
    if (is_open && zio_read_directory(&store->source, &store->directory) && bind_classes(store)) {
        add_units(store);
        add_forwarders(store);
        if (read_root_unit(store, &root)) {
            zio_set_root(store, root);
            release_buffers(store);
            return root;
        }
    }
    zio_abandon_store(store);
    zot_discard(root);
    return NULL;
}

zot_object *zot_read(zot_context *context, const char *path)
{
    zio_store *store = zio_new_store(context, sty_input_name(path));
    return read_root(store, zio_open(&store->source, path));
}

zot_object *zot_read_bytes(zot_context *context, const char *name, const void *bytes, size_t size)
{
    zio_store *store = zio_new_store(context, name);
    zio_open_bytes(&store->source, bytes, size);
    return read_root(store, true);
}
