/* Putting units into packs, and finding them there. */
#include "pack.h"

void zio_pack_unit(zio_packer *packer, const zio_streams *unit)
{
    for (unsigned stream = 0; stream < ZIO_STREAM_COUNT; stream++) {
        wallow_span span = unit->of[stream];
        wallow_put(&packer->parts[0], span.size);
        sty_put_bytes(&packer->parts[1 + stream], span.bytes, span.size);
        packer->size += span.size;
    }
}

void zio_clear_packer(zio_packer *packer)
{
    for (unsigned part = 0; part < ZIO_PART_COUNT; part++)
        packer->parts[part].size = 0;
    packer->size = 0;
}

void zio_release_packer(zio_packer *packer)
{
    for (unsigned part = 0; part < ZIO_PART_COUNT; part++)
        sty_ion_release(&packer->parts[part]);
}

bool zio_split_pack(zio_open_pack *pack, size_t count)
{
    pack->units.count = 0;
    if (count > pack->content.size / ZIO_STREAM_COUNT)
        return false;
    STY_RESERVE(&pack->units, count);
    zio_streams *units = pack->units.items;
    wallow_cursor in = wallow_open(wallow_span_of(&pack->content));
    for (size_t i = 0; i < count; i++)
        for (unsigned stream = 0; stream < ZIO_STREAM_COUNT; stream++)
            units[i].of[stream].size = wallow_get_below(&in, pack->content.size);
    for (unsigned stream = 0; stream < ZIO_STREAM_COUNT; stream++)
        for (size_t i = 0; i < count; i++)
            units[i].of[stream] = wallow_get_bytes(&in, units[i].of[stream].size);
    pack->units.count = count;
    return wallow_is_done(&in);
}

void zio_release_open_pack(zio_open_pack *pack)
{
    sty_ion_release(&pack->content);
    STY_RELEASE(&pack->units);
}
