/* Each spilled unit is an uncompressed pack of its own. */
#include "spill.h"

#include "container.h"

#include <errno.h>
#include <sty/file.h>
#include <unistd.h>

enum { LONGEST_TAIL = 1 << 20 };

/* After a failure the tail is as it was, and a later try overwrites what this one wrote. */
static bool flush_tail(zio_spill *spill, sty_therapist *doc)
{
    if (!spill->has_file) {
        spill->descriptor = sty_scratch_file(doc);
        spill->has_file = spill->descriptor >= 0;
        if (!spill->has_file)
            return false;
    }
    for (size_t done = 0; done < spill->tail.size;) {
        ssize_t put = pwrite(spill->descriptor, spill->tail.bytes + done, spill->tail.size - done,
                             (off_t)(spill->file_size + done));
        STY_NEED(doc, put >= 0 || errno == EINTR, STY_NOWHERE, "cannot write a temporary file: %s",
                 strerror(errno));
        done += put > 0 ? (size_t)put : 0;
    }
    spill->file_size += spill->tail.size;
    spill->tail.size = 0;
    return true;
}

bool zio_spill_put(zio_spill *spill, sty_therapist *doc, const zio_streams *unit, zio_extent *where)
{
    if (spill->tail.size >= LONGEST_TAIL && !flush_tail(spill, doc))
        return false;
    zio_clear_packer(&spill->packer);
    zio_pack_unit(&spill->packer, unit);
    size_t start = spill->tail.size;
    for (unsigned i = 0; i < ZIO_PART_COUNT; i++)
        sty_put_bytes(&spill->tail, spill->packer.parts[i].bytes, spill->packer.parts[i].size);
    *where = (zio_extent){spill->file_size + start, spill->tail.size - start};
    return true;
}

const zio_streams *zio_spill_get(zio_spill *spill, sty_therapist *doc, zio_extent where)
{
    zio_open_pack *pack = &spill->last_read;
    pack->content.size = 0;
    char *room = sty_ion_room(&pack->content, where.size);
    int error = 0;
    if (where.offset >= spill->file_size)
        memcpy(room, spill->tail.bytes + (where.offset - spill->file_size), where.size);
    else
        error = zio_read_at(spill->descriptor, where.offset, room, where.size);
    pack->content.size = where.size;
    if (error == 0 && zio_split_pack(pack, 1))
        return pack->units.items;
    sty_error(doc, STY_NOWHERE, "cannot read a temporary file: %s",
              strerror(error > 0 ? error : EIO));
    return NULL;
}

void zio_release_spill(zio_spill *spill)
{
    if (spill->has_file)
        close(spill->descriptor);
    sty_ion_release(&spill->tail);
    zio_release_packer(&spill->packer);
    zio_release_open_pack(&spill->last_read);
}
