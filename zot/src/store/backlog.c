/* Packs are compressed independently, so their bytes do not depend on which thread has which. */
#include "backlog.h"

#include "team.h"

#include <stdatomic.h>

typedef struct shift {
    zio_backlog *backlog;
    sty_therapist *doc;
    atomic_size_t next;
    atomic_bool has_failed, lacks_memory;
} shift;

typedef struct compressor {
    shift *shift;
    zio_sink sink;
} compressor;

void zio_add_to_backlog(zio_backlog *backlog, zio_packer *packer, uint32_t unit_count)
{
    zio_packer spare = backlog->packs[backlog->count].packer;
    backlog->packs[backlog->count].packer = *packer;
    backlog->packs[backlog->count++].entry = (zio_pack_entry){.unit_count = unit_count};
    *packer = spare;
    zio_clear_packer(packer);
}

static void compress_packs(void *data)
{
    compressor *self = data;
    zio_backlog *backlog = self->shift->backlog;
    for (size_t i; (i = atomic_fetch_add(&self->shift->next, 1)) < backlog->count;) {
        self->sink.out = &backlog->packs[i].stored;
        self->sink.out->size = 0;
        if (!zio_put_block(&self->sink, backlog->packs[i].packer.parts, ZIO_PART_COUNT,
                           &backlog->packs[i].entry.block))
            atomic_store(&self->shift->has_failed, true);
    }
}

static void *run_compressor(void *data)
{
    shift *all = data;
    compressor self = {all, {.doc = all->doc}};
    if (!sty_guard(compress_packs, &self))
        atomic_store(&all->lacks_memory, true);
    zio_release_sink(&self.sink);
    return NULL;
}

bool zio_put_backlog(zio_backlog *backlog, unsigned threads, zio_sink *sink,
                     zio_directory *directory)
{
    shift all = {.backlog = backlog, .doc = sink->doc};
    size_t count = backlog->count;
    zio_run_team(count < threads ? count : threads, run_compressor, &all);
    backlog->count = 0;
    if (atomic_load(&all.lacks_memory))
        sty_out_of_memory();
    if (atomic_load(&all.has_failed))
        return false;
    for (size_t i = 0; i < count; i++) {
        sty_put_bytes(sink->out, backlog->packs[i].stored.bytes, backlog->packs[i].stored.size);
        STY_PUSH(&directory->packs, backlog->packs[i].entry);
    }
    return true;
}

void zio_release_backlog(zio_backlog *backlog)
{
    for (size_t i = 0; i < ZIO_LONGEST_BACKLOG; i++) {
        zio_release_packer(&backlog->packs[i].packer);
        sty_ion_release(&backlog->packs[i].stored);
    }
}
