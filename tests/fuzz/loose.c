/* A changed byte of a binary file only breaks a checksum. So the fuzzer changes a loose form, which
 * has neither checksums nor compression, and is made into a file for each run. Its parts, each
 * ended by a mark, are the directory before its table of packs, the directory after that table, and
 * then each pack: a number of units and the content. */
#include "../../zot/src/store/directory.h"
#include "fuzz.h"

static const char mark[] = "<END>";
enum { MARK_SIZE = sizeof mark - 1 };

static void put_table(sty_ion *out, const zio_directory *directory)
{
    wallow_put(out, directory->packs.count);
    for (size_t i = 0; i < directory->packs.count; i++) {
        zio_pack_entry pack = directory->packs.items[i];
        wallow_put(out, pack.block.stored_size);
        wallow_put(out, pack.block.size);
        wallow_put_fixed(out, pack.block.checksum, sizeof pack.block.checksum);
        wallow_put(out, pack.unit_count);
    }
}

static void put_part(sty_ion *out, const char *bytes, size_t size)
{
    sty_put_bytes(out, bytes, size);
    sty_put(out, mark);
}

static bool loosen_directory(sty_therapist *doc, const zio_directory *directory, sty_ion *out)
{
    const sty_ion *content = &directory->content;
    sty_ion table = {0};
    put_table(&table, directory);
    const char *found = memmem(content->bytes, content->size, table.bytes, table.size);
    if (found) {
        size_t before = (size_t)(found - content->bytes);
        put_part(out, content->bytes, before);
        put_part(out, found + table.size, content->size - before - table.size);
    }
    sty_ion_release(&table);
    return STY_WANT(doc, found, STY_NOWHERE, "the table of packs is not as loose.c writes it");
}

bool fuzz_loosen(sty_therapist *doc, const char *path, sty_ion *out)
{
    zio_source source = zio_empty_source(doc, path);
    zio_directory directory = {0};
    sty_ion content = {0};
    bool ok = zio_open(&source, path) && zio_read_directory(&source, &directory) &&
              loosen_directory(doc, &directory, out);
    for (size_t i = 0; ok && i < directory.packs.count; i++) {
        ok = zio_read_block(&source, &directory.packs.items[i].block, &content);
        wallow_put(out, directory.packs.items[i].unit_count);
        put_part(out, content.bytes, content.size);
    }
    sty_ion_release(&content);
    zio_release_directory(&directory);
    zio_close(&source);
    return ok;
}

static bool take_part(wallow_span *rest, wallow_span *part)
{
    const uint8_t *end = rest->size ? memmem(rest->bytes, rest->size, mark, MARK_SIZE) : NULL;
    if (!end)
        return false;
    *part = (wallow_span){rest->bytes, (size_t)(end - rest->bytes)};
    *rest = (wallow_span){end + MARK_SIZE, rest->size - part->size - MARK_SIZE};
    return true;
}

void fuzz_tighten(sty_therapist *doc, const void *bytes, size_t size, sty_ion *out)
{
    wallow_span rest = {bytes, size}, before, after, part;
    if (!take_part(&rest, &before) || !take_part(&rest, &after)) {
        sty_put_bytes(out, bytes, size);
        return;
    }
    zio_sink sink = {.doc = doc, .out = out};
    zio_directory directory = {0};
    sty_ion *content = &directory.content;
    zio_put_header(&sink);
    while (take_part(&rest, &part)) {
        wallow_cursor in = wallow_open(part);
        zio_pack_entry pack = {.unit_count = (uint32_t)wallow_get(&in)};
        part = wallow_get_bytes(&in, wallow_left(&in));
        sty_put_bytes(content, part.bytes, part.size);
        zio_put_block(&sink, content, 1, &pack.block);
        STY_PUSH(&directory.packs, pack);
        content->size = 0;
    }
    sty_put_bytes(content, before.bytes, before.size);
    put_table(content, &directory);
    sty_put_bytes(content, after.bytes, after.size);
    zio_put_block(&sink, content, 1, &directory.block);
    zio_put_trailer(&sink, &directory.block);
    zio_release_directory(&directory);
    zio_release_sink(&sink);
}
