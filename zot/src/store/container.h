/* The outside of a file: a header, compressed blocks under checksums, and a trailer that finds the
 * last block. Failures are reported. */
#ifndef ZOT_STORE_CONTAINER_H
#define ZOT_STORE_CONTAINER_H

#include "wallow.h"

#include <sty/therapist.h>

enum { ZIO_HEADER_SIZE = 16, ZIO_TRAILER_SIZE = 40, ZIO_LARGEST_BLOCK = 1 << 30 };

typedef struct zio_block {
    uint64_t offset, stored_size;
    uint64_t size; /* once decompressed */
    uint64_t checksum;
} zio_block;

/* A file that is being read. */
typedef struct zio_source {
    sty_therapist *doc;
    const char *name; /* for messages */
    int descriptor;   /* or -1, if the file is in `copy` */
    sty_ion copy;
    uint64_t size;
    sty_ion stored;
    struct ZSTD_DCtx_s *decompressor;
} zio_source;

/* A source with no bytes. `name` is borrowed. Release it with zio_close. */
zio_source zio_empty_source(sty_therapist *doc, const char *name);
/* Gives an empty source the bytes at `path`, which is borrowed. */
bool zio_open(zio_source *source, const char *path);
/* Gives an empty source a copy of the bytes. */
void zio_open_bytes(zio_source *source, const void *bytes, size_t size);
void zio_close(zio_source *source);
/* Returns false. */
bool zio_damaged(const zio_source *source, const char *problem);
/* Checks the header and the trailer. */
bool zio_find_last_block(zio_source *source, zio_block *last);
/* Whether so many bytes of memory could be had. A few kilobytes of a file can claim gigabytes. */
bool zio_can_afford(uint64_t size);
/* Replaces what `into` holds with the block's content. */
bool zio_read_block(zio_source *source, const zio_block *block, sty_ion *into);
/* Reads all `size` bytes. Returns 0, an errno value, or -1 if the file ends first. */
int zio_read_at(int descriptor, uint64_t offset, void *into, size_t size);

/* A file that is being written. Set the first two members, and zero the rest. */
typedef struct zio_sink {
    sty_therapist *doc;
    sty_ion *out;
    sty_ion stored;
    struct ZSTD_CCtx_s *compressor;
} zio_sink;

void zio_put_header(zio_sink *sink);
/* Writes the parts as one block, each with its own statistics. The block's offset is not set. */
bool zio_put_block(zio_sink *sink, const sty_ion *parts, size_t count, zio_block *block);
bool zio_copy_block(zio_sink *sink, zio_source *source, const zio_block *block);
void zio_put_trailer(zio_sink *sink, const zio_block *last);
void zio_release_sink(zio_sink *sink);

#endif
