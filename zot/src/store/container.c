/* Files are written in one forward pass, so that they can go down a pipe, and read with pread: a
 * mapped file that shrinks would raise SIGBUS. */
#include "container.h"

#include <errno.h>
#include <fcntl.h>
#include <sty/file.h>
#include <sty/memory.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>
#include <zot/file.h>
#include <zstd.h>

enum {
    MAGIC_SIZE = 8,
    CHECKED_HEADER = 12,
    CHECKED_TRAILER = 24,
    MOST_EXPANSION = 1024,
    MEMORY_PER_BYTE = 4,        /* of a block's content */
    ALWAYS_AFFORDED = 32 << 20, /* which spares the usual file the system calls */
    COMPRESSION_LEVEL = 1,
    SHORTEST_OWN_STATISTICS = 256,
    LARGEST_COPIED_FILE = 16 << 10 /* so that many small files need no descriptors */
};

static const char first_magic[] = "\x89SUIF\r\n\x1A";
static const char last_magic[] = "SUIF-END";

zio_source zio_empty_source(sty_therapist *doc, const char *name)
{
    return (zio_source){.doc = doc, .name = name, .descriptor = -1};
}

static bool cannot_read(const zio_source *source, int error)
{
    return sty_error(source->doc, STY_IN_FILE(source->name), "cannot read: %s",
                     error < 0 ? "the file shrank while it was open" : strerror(error));
}

bool zio_open(zio_source *source, const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size <= LARGEST_COPIED_FILE) {
        bool ok = sty_read_file(source->doc, path, &source->copy);
        source->size = source->copy.size;
        return ok;
    }
    source->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (source->descriptor < 0 || fstat(source->descriptor, &status) != 0)
        return cannot_read(source, errno);
    source->size = (uint64_t)status.st_size;
    return true;
}

void zio_open_bytes(zio_source *source, const void *bytes, size_t size)
{
    sty_put_bytes(&source->copy, bytes, size);
    source->size = size;
}

void zio_close(zio_source *source)
{
    if (source->descriptor >= 0)
        close(source->descriptor);
    sty_ion_release(&source->copy);
    sty_ion_release(&source->stored);
    ZSTD_freeDCtx(source->decompressor);
}

bool zio_damaged(const zio_source *source, const char *problem)
{
    return sty_error(source->doc, STY_IN_FILE(source->name), "the file is damaged: %s", problem);
}

int zio_read_at(int descriptor, uint64_t offset, void *into, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(descriptor, (char *)into + done, size - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0)
            return -1;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

/* The range lies within the file. The bytes are borrowed until the next fetch. */
static bool fetch(zio_source *source, uint64_t offset, size_t size, wallow_span *span)
{
    if (source->descriptor < 0) {
        *span = (wallow_span){wallow_span_of(&source->copy).bytes + offset, size};
        return true;
    }
    char *room = sty_ion_room(&source->stored, size);
    *span = (wallow_span){(const uint8_t *)room, size};
    int error = zio_read_at(source->descriptor, offset, room, size);
    return error == 0 || cannot_read(source, error);
}

static bool fetch_block(zio_source *source, const zio_block *block, wallow_span *span)
{
    return fetch(source, block->offset, block->stored_size, span) &&
           (XXH3_64bits(span->bytes, span->size) == block->checksum ||
            zio_damaged(source, "a block has the wrong checksum"));
}

static bool truncated(const zio_source *source)
{
    return sty_error(source->doc, STY_IN_FILE(source->name),
                     "the file is truncated: it does not end as a SUIF file does");
}

static bool check_header(zio_source *source)
{
    sty_position where = STY_IN_FILE(source->name);
    STY_NEED(source->doc, source->size > 0, where, "the file is empty");
    wallow_span header;
    if (!fetch(source, 0, source->size < ZIO_HEADER_SIZE ? source->size : ZIO_HEADER_SIZE, &header))
        return false;
    size_t magic_size = header.size < MAGIC_SIZE ? header.size : MAGIC_SIZE;
    STY_NEED(source->doc, memcmp(header.bytes, first_magic, magic_size) == 0, where,
             "not a SUIF file");
    if (header.size < ZIO_HEADER_SIZE)
        return truncated(source);
    wallow_cursor in = wallow_open(header);
    wallow_get_bytes(&in, MAGIC_SIZE);
    unsigned version = (unsigned)wallow_get_fixed(&in, 4);
    if (wallow_get_fixed(&in, 4) != (uint32_t)XXH3_64bits(header.bytes, CHECKED_HEADER))
        return zio_damaged(source, "the header has the wrong checksum");
    STY_NEED(source->doc, version <= ZOT_FORMAT_VERSION, where,
             "the file has format %u, which is newer than this program's format %d", version,
             ZOT_FORMAT_VERSION);
    return version > 0 || zio_damaged(source, "there is no format 0");
}

bool zio_find_last_block(zio_source *source, zio_block *last)
{
    if (!check_header(source))
        return false;
    if (source->size < ZIO_HEADER_SIZE + ZIO_TRAILER_SIZE)
        return truncated(source);
    uint64_t end = source->size - ZIO_TRAILER_SIZE;
    wallow_span trailer;
    if (!fetch(source, end, ZIO_TRAILER_SIZE, &trailer))
        return false;
    if (memcmp(trailer.bytes + ZIO_TRAILER_SIZE - MAGIC_SIZE, last_magic, MAGIC_SIZE) != 0)
        return truncated(source);
    wallow_cursor in = wallow_open(trailer);
    last->stored_size = wallow_get_fixed(&in, 8);
    last->size = wallow_get_fixed(&in, 8);
    last->checksum = wallow_get_fixed(&in, 8);
    if (wallow_get_fixed(&in, 8) != XXH3_64bits(trailer.bytes, CHECKED_TRAILER))
        return zio_damaged(source, "the trailer has the wrong checksum");
    if (last->stored_size > end - ZIO_HEADER_SIZE)
        return zio_damaged(source, "the directory is larger than the file");
    last->offset = end - last->stored_size;
    return true;
}

bool zio_can_afford(uint64_t size)
{
    return size <= ALWAYS_AFFORDED || size <= sty_usable_memory();
}

bool zio_read_block(zio_source *source, const zio_block *block, sty_ion *into)
{
    if (block->size > ZIO_LARGEST_BLOCK || block->size / MOST_EXPANSION > block->stored_size)
        return zio_damaged(source, "a block claims too large a size: more than 1 GiB, or than "
                                   "1024 times what is stored");
    STY_NEED(source->doc, zio_can_afford(block->size * MEMORY_PER_BYTE), STY_IN_FILE(source->name),
             "a block of %llu bytes is past the limit, a quarter of this process's memory",
             (unsigned long long)block->size);
    wallow_span stored;
    if (!fetch_block(source, block, &stored))
        return false;
    if (!source->decompressor && !(source->decompressor = ZSTD_createDCtx()))
        sty_out_of_memory();
    into->size = 0;
    char *room = sty_ion_room(into, block->size);
    if (ZSTD_decompressDCtx(source->decompressor, room, block->size, stored.bytes, stored.size) !=
        block->size)
        return zio_damaged(source, "a block cannot be decompressed");
    into->size = block->size;
    return true;
}

static void emit_stored(zio_sink *sink)
{
    sty_put_bytes(sink->out, sink->stored.bytes, sink->stored.size);
    sink->stored.size = 0;
}

static uint64_t stored_checksum(const zio_sink *sink)
{
    return XXH3_64bits(sink->stored.bytes, sink->stored.size);
}

void zio_put_header(zio_sink *sink)
{
    sty_put_bytes(&sink->stored, first_magic, MAGIC_SIZE);
    wallow_put_fixed(&sink->stored, ZOT_FORMAT_VERSION, 4);
    wallow_put_fixed(&sink->stored, stored_checksum(sink), 4);
    emit_stored(sink);
}

/* With sound parameters, zstd fails only for lack of memory. */
static void compress_part(zio_sink *sink, const sty_ion *part, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer in = {part->bytes, part->size, 0};
    size_t pending = 0;
    do {
        size_t room = ZSTD_compressBound(in.size - in.pos) + pending;
        ZSTD_outBuffer out = {sty_ion_room(&sink->stored, room), room, 0};
        pending = ZSTD_compressStream2(sink->compressor, &out, &in, directive);
        if (ZSTD_isError(pending))
            sty_out_of_memory();
        sink->stored.size += out.pos;
    } while (in.pos < in.size || (pending > 0 && directive != ZSTD_e_continue));
}

/* Readers refuse a block that expands too much, so one that would gets a frame of zeros. */
static void pad(sty_ion *stored, uint64_t size)
{
    if (stored->size >= size / MOST_EXPANSION)
        return;
    size_t missing = size / MOST_EXPANSION - stored->size;
    wallow_put_fixed(stored, ZSTD_MAGIC_SKIPPABLE_START, 4);
    wallow_put_fixed(stored, missing, 4);
    memset(sty_ion_room(stored, missing), 0, missing);
    stored->size += missing;
}

bool zio_put_block(zio_sink *sink, const sty_ion *parts, size_t count, zio_block *block)
{
    *block = (zio_block){0};
    for (size_t i = 0; i < count; i++)
        block->size += parts[i].size;
    STY_NEED(sink->doc, block->size <= ZIO_LARGEST_BLOCK, STY_NOWHERE,
             "cannot store a unit of more than 1 GiB");
    if (!sink->compressor && !(sink->compressor = ZSTD_createCCtx()))
        sty_out_of_memory();
    ZSTD_CCtx_setParameter(sink->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setPledgedSrcSize(sink->compressor, block->size);
    for (size_t i = 0; i + 1 < count; i++)
        compress_part(sink, &parts[i],
                      parts[i].size < SHORTEST_OWN_STATISTICS ? ZSTD_e_continue : ZSTD_e_flush);
    compress_part(sink, &parts[count - 1], ZSTD_e_end);
    pad(&sink->stored, block->size);
    block->stored_size = sink->stored.size;
    block->checksum = stored_checksum(sink);
    emit_stored(sink);
    return true;
}

bool zio_copy_block(zio_sink *sink, zio_source *source, const zio_block *block)
{
    wallow_span stored;
    if (!fetch_block(source, block, &stored))
        return false;
    sty_put_bytes(sink->out, stored.bytes, stored.size);
    return true;
}

void zio_put_trailer(zio_sink *sink, const zio_block *last)
{
    wallow_put_fixed(&sink->stored, last->stored_size, 8);
    wallow_put_fixed(&sink->stored, last->size, 8);
    wallow_put_fixed(&sink->stored, last->checksum, 8);
    wallow_put_fixed(&sink->stored, stored_checksum(sink), 8);
    sty_put_bytes(&sink->stored, last_magic, MAGIC_SIZE);
    emit_stored(sink);
}

void zio_release_sink(zio_sink *sink)
{
    sty_ion_release(&sink->stored);
    ZSTD_freeCCtx(sink->compressor);
}
