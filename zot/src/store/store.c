/* The lives of stores and units, and the way to a unit's bytes. */
#include "store.h"

zot_stores *zio_stores_of(zot_context *context)
{
    zot_work_alone();
    if (!context->stores)
        context->stores = sty_alloc_zeroed(1, sizeof *context->stores);
    zot_stores *stores = context->stores;
    if (!stores->decoder)
        stores->decoder = zio_new_decoder(context);
    if (!stores->encoder)
        stores->encoder = zio_new_encoder(context);
    return stores;
}

zio_store *zio_new_store(zot_context *context, const char *name)
{
    zot_stores *stores = zio_stores_of(context);
    zio_source source =
        zio_empty_source(context->doc, name ? sty_intern(context->lexicon, name) : NULL);
    STY_RESERVE(&stores->all, 1);
    zio_store *store = sty_alloc_zeroed(1, sizeof *store);
    store->context = store->classes.context = context;
    store->source = source;
    STY_PUSH(&stores->all, store);
    return store;
}

void zio_set_root(zio_store *store, zot_object *root)
{
    store->root = root;
    root->flags |= ZOT_FLAG_STORED;
}

static void free_store(zio_store *store)
{
    for (size_t i = 0; i < store->units.count; i++)
        STY_RELEASE(&store->units.items[i]->residents);
    STY_RELEASE(&store->units);
    for (unsigned i = 0; i < ZIO_OPEN_PACKS; i++)
        zio_release_open_pack(&store->open[i].pack);
    zio_close(&store->source);
    zio_release_directory(&store->directory);
    zio_release_classes(&store->classes);
    zio_release_exports(&store->exports);
    zio_release_spill(&store->spill);
    zio_free_importers(store->importers);
    sty_pool_release(&store->pool);
    sty_free(store);
}

static void free_if_unused(zio_store *store)
{
    if (store->root || store->live_units > 0)
        return;
    zot_stores *stores = store->context->stores;
    size_t at = 0;
    while (stores->all.items[at] != store)
        at++;
    stores->all.items[at] = STY_LAST(&stores->all);
    stores->all.count--;
    free_store(store);
}

void zot_free_stores(zot_context *context)
{
    zot_stores *stores = context->stores;
    if (!stores)
        return;
    for (size_t i = 0; i < stores->all.count; i++)
        free_store(stores->all.items[i]);
    STY_RELEASE(&stores->all);
    sty_map_release(&stores->units_by_head);
    STY_RELEASE(&stores->latest.upward);
    STY_RELEASE(&stores->latest.sizes);
    zio_free_decoder(stores->decoder);
    zio_free_encoder(stores->encoder);
    sty_free(stores);
    context->stores = NULL;
}

zio_store *zio_store_of(const zot_object *root)
{
    const zot_stores *stores = zot_context_of(root)->stores;
    for (size_t i = 0; (root->flags & ZOT_FLAG_STORED) && i < stores->all.count; i++)
        if (stores->all.items[i]->root == root)
            return stores->all.items[i];
    return NULL;
}

zio_unit *zio_new_unit(zio_store *store)
{
    zio_unit *unit = sty_pool_alloc_zeroed(&store->pool, sizeof *unit);
    unit->store = store;
    STY_PUSH(&store->units, unit);
    return unit;
}

void zio_set_head(zio_unit *unit, zot_object *head)
{
    sty_map_put(&unit->store->context->stores->units_by_head, head, unit);
    unit->head = head;
    unit->store->live_units++;
    head->flags |= ZOT_FLAG_STORED;
}

zio_unit *zio_unit_of(const zot_object *head)
{
    if (!(head->flags & ZOT_FLAG_STORED) || !zot_plan_of(head)->has_deferred)
        return NULL;
    return sty_map_get(&zot_context_of(head)->stores->units_by_head, head);
}

static void forget_exports(const zot_stores *stores, const zot_object *object)
{
    for (size_t i = 0; i < stores->all.count; i++)
        zio_forget_export(&stores->all.items[i]->exports, object);
}

static void empty_unit(zio_unit *unit)
{
    zot_stores *stores = unit->store->context->stores;
    for (size_t i = 0; i < unit->residents.count; i++) {
        zot_object *forwarder = unit->residents.items[i].object;
        if (forwarder->flags & ZOT_FLAG_STORED)
            zot_store_forget(forwarder);
        forwarder->flags = ZOT_FLAG_DELETED;
        forwarder->next = NULL;
        zot_release(forwarder);
    }
    STY_RELEASE(&unit->residents);
    if (!unit->head)
        return;
    sty_map_remove(&stores->units_by_head, unit->head);
    unit->head->flags &= (uint16_t)~ZOT_FLAG_UNLOADED;
    unit->head = NULL;
    unit->store->live_units--;
}

void zio_drop_unit(zio_unit *unit)
{
    empty_unit(unit);
    free_if_unused(unit->store);
}

void zio_abandon_store(zio_store *store)
{
    for (size_t i = 0; i < store->units.count; i++)
        empty_unit(store->units.items[i]);
    free_if_unused(store);
}

void zot_store_forget(zot_object *object)
{
    forget_exports(zot_context_of(object)->stores, object);
    zio_unit *unit = zio_unit_of(object);
    if (unit)
        zio_drop_unit(unit);
    zio_store *store = zio_store_of(object);
    if (store) {
        store->root = NULL;
        free_if_unused(store);
    }
}

bool zot_all_stored_plans(const zot_context *context,
                          bool (*test)(void *data, const zot_plan *plan), void *data)
{
    for (size_t i = 0; context->stores && i < context->stores->all.count; i++) {
        const zio_classes *classes = &context->stores->all.items[i]->classes;
        for (size_t k = 0; k < classes->entries.count; k++)
            if (!test(data, classes->entries.items[k]->plan))
                return false;
    }
    return true;
}

bool zio_read_pack(zio_store *store, uint32_t number, zio_open_pack *into)
{
    const zio_pack_entry *pack = &store->directory.packs.items[number];
    return zio_read_block(&store->source, &pack->block, &into->content) &&
           (zio_split_pack(into, pack->unit_count) ||
            zio_damaged(&store->source, "a pack is malformed"));
}

static const zio_streams *streams_in_file(const zio_unit *unit)
{
    zio_store *store = unit->store;
    uint32_t *number = &zio_slot_for(store, unit->pack)->number;
    zio_open_pack *pack = &zio_slot_for(store, unit->pack)->pack;
    if (store->pack_has_failed[unit->pack])
        return NULL;
    if (*number != unit->pack) {
        *number = 0;
        if (!zio_read_pack(store, unit->pack, pack)) {
            store->pack_has_failed[unit->pack] = true;
            return NULL;
        }
        *number = unit->pack;
    }
    return &pack->units.items[unit->member];
}

const zio_streams *zio_streams_of(zio_unit *unit)
{
    if (unit->has_failed)
        return NULL;
    zio_store *store = unit->store;
    const zio_streams *streams =
        unit->pack > 0 ? streams_in_file(unit)
                       : zio_spill_get(&store->spill, store->context->doc, unit->spilled);
    unit->has_failed = !streams;
    return streams;
}
