/* Decompressing packs before a round asks for them, which it does on one thread. A pack that fails
 * here is only left closed: the failure is met again, and reported, in its turn. */
#include "round.h"
#include "team.h"

#include <zot/file.h>

typedef struct batch {
    zio_store *store;
    uint32_t numbers[ZIO_OPEN_PACKS]; /* no two of which share a slot */
    size_t count;
    atomic_size_t next;
    atomic_bool lacks_memory;
} batch;

typedef struct opener {
    batch *batch;
    zio_source source; /* shares the store's file, but not its buffers */
} opener;

static void ignore(void *data, sty_severity severity, sty_position where, const char *message)
{
    (void)data, (void)severity, (void)where, (void)message;
}

static void open_packs(void *data)
{
    opener *self = data;
    batch *all = self->batch;
    for (size_t i; (i = atomic_fetch_add(&all->next, 1)) < all->count;) {
        const zio_pack_entry *entry = &all->store->directory.packs.items[all->numbers[i]];
        zio_pack_slot *slot = zio_slot_for(all->store, all->numbers[i]);
        slot->number = 0;
        if (zio_read_block(&self->source, &entry->block, &slot->pack.content) &&
            zio_split_pack(&slot->pack, entry->unit_count))
            slot->number = all->numbers[i];
    }
}

static void *run_opener(void *data)
{
    batch *all = data;
    opener self = {all, all->store->source};
    self.source.stored = (sty_ion){0};
    self.source.decompressor = NULL;
    sty_therapist_divert(self.source.doc, ignore, NULL);
    if (!sty_guard(open_packs, &self))
        atomic_store(&all->lacks_memory, true);
    sty_therapist_divert(self.source.doc, NULL, NULL);
    self.source.descriptor = -1;
    self.source.copy = (sty_ion){0};
    zio_close(&self.source);
    return NULL;
}

static void choose_packs(batch *all, zot_object *const *heads, size_t count, size_t size)
{
    uint32_t claims[ZIO_OPEN_PACKS] = {0};
    size_t chosen = 0;
    for (size_t i = 0; i < count && chosen < size; i++) {
        const zio_unit *unit = zot_is_loaded(heads[i]) ? NULL : zio_unit_of(heads[i]);
        if (!unit || unit->pack == 0 || unit->store->pack_has_failed[unit->pack])
            continue;
        if (all->store && all->store != unit->store)
            return;
        all->store = unit->store;
        const zio_pack_slot *slot = zio_slot_for(all->store, unit->pack);
        uint32_t *claim = &claims[slot - all->store->open];
        if (*claim == unit->pack)
            continue;
        if (*claim != 0)
            return;
        *claim = unit->pack;
        chosen += all->store->directory.packs.items[unit->pack].block.size;
        if (slot->number != unit->pack)
            all->numbers[all->count++] = unit->pack;
    }
}

void zio_open_packs_ahead(zot_object *const *heads, size_t count, size_t size, unsigned threads)
{
    batch all = {0};
    choose_packs(&all, heads, count, size);
    if (all.count < 2)
        return;
    zio_run_team(all.count < threads ? all.count : threads, run_opener, &all);
    if (atomic_load(&all.lacks_memory))
        sty_out_of_memory();
}
