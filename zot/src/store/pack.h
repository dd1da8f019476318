/* A unit's bytes are several streams, each of one kind of value. A pack holds whole units, with
 * like streams side by side, because that is how they compress best. */
#ifndef ZOT_STORE_PACK_H
#define ZOT_STORE_PACK_H

#include "wallow.h"

#include <sty/vector.h>

typedef enum zio_stream {
    ZIO_TARGETS,
    ZIO_STRUCTURE,
    ZIO_REFERENCES,
    ZIO_LINES,
    ZIO_COLUMNS,
    ZIO_VALUES,
    ZIO_TEXT,
    ZIO_STREAM_COUNT
} zio_stream;

/* The bytes of one unit, borrowed. */
typedef struct zio_streams {
    wallow_span of[ZIO_STREAM_COUNT];
} zio_streams;

/* A pack's content is its parts in a row: the sizes, then each stream. */
enum { ZIO_PART_COUNT = 1 + ZIO_STREAM_COUNT };

/* A pack that is being filled. A zeroed one is empty. */
typedef struct zio_packer {
    sty_ion parts[ZIO_PART_COUNT];
    size_t size;
} zio_packer;

void zio_pack_unit(zio_packer *packer, const zio_streams *unit);
void zio_clear_packer(zio_packer *packer);
void zio_release_packer(zio_packer *packer);

/* A pack that has been read. A zeroed one is empty. */
typedef struct zio_open_pack {
    sty_ion content;
    STY_VECTOR(zio_streams) units;
} zio_open_pack;

/* Finds the units in the content. False unless it is exactly `count` of them. */
bool zio_split_pack(zio_open_pack *pack, size_t count);
void zio_release_open_pack(zio_open_pack *pack);

#endif
