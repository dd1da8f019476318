/* Tables are stored a column at a time, so that like values lie together. */
#include "directory.h"

enum { CLASSES, NAMES, NUMBERS, PART_COUNT };

/* A number below `limit`, stored as its difference from `previous`. */
static uint32_t get_after(wallow_cursor *in, uint32_t previous, uint64_t limit)
{
    uint64_t number = previous + (uint64_t)wallow_unfold(wallow_get(in));
    return (uint32_t)(number < limit ? number : wallow_fail(in));
}

static void put_after(sty_ion *out, uint32_t previous, uint32_t number)
{
    wallow_put(out, wallow_fold((int64_t)number - previous));
}

static void get_classes(wallow_cursor *in, zio_directory *directory)
{
    for (size_t left = wallow_get_count(in); left > 0 && !in->failed; left--)
        STY_PUSH(&directory->classes, wallow_get_bytes(in, wallow_get(in)));
}

static void get_units(wallow_cursor *in, zio_directory *directory)
{
    for (size_t left = wallow_get_count(in); left > 0 && !in->failed; left--)
        STY_PUSH(&directory->units, (zio_unit_entry){.name = wallow_get_text(in)});
    zio_unit_entry *units = directory->units.items;
    for (size_t i = 1; i < directory->units.count; i++)
        units[i].head = get_after(in, units[i - 1].head, ZIO_LARGEST_BLOCK);
    for (size_t i = 0; i < directory->units.count; i++)
        units[i].object_count = (uint32_t)wallow_get_below(in, ZIO_LARGEST_BLOCK);
}

/* The packs must fill the file up to the directory, and hold all the units. */
static void get_packs(wallow_cursor *in, zio_directory *directory)
{
    uint64_t offset = ZIO_HEADER_SIZE;
    size_t units_left = directory->units.count;
    for (size_t left = wallow_get_count(in); left > 0 && !in->failed; left--) {
        zio_pack_entry pack = {.block.offset = offset,
                               .first_unit = (uint32_t)(directory->units.count - units_left)};
        pack.block.stored_size = wallow_get_below(in, directory->block.offset - offset + 1);
        pack.block.size = wallow_get(in);
        pack.block.checksum = wallow_get_fixed(in, 8);
        pack.unit_count = (uint32_t)wallow_get_below(in, units_left + 1);
        if (pack.unit_count == 0)
            wallow_fail(in);
        offset += pack.block.stored_size;
        units_left -= pack.unit_count;
        STY_PUSH(&directory->packs, pack);
    }
    if (offset != directory->block.offset || units_left > 0 || directory->packs.count == 0 ||
        directory->packs.items[0].unit_count != 1)
        wallow_fail(in);
}

static void get_exports(wallow_cursor *in, zio_directory *directory)
{
    size_t count = wallow_get_count(in);
    STY_RESERVE(&directory->exports, count);
    directory->exports.count = count;
    zio_export_entry *exports = directory->exports.items;
    for (size_t i = 0; i < count; i++)
        exports[i] = (zio_export_entry){
            .unit = (uint32_t)wallow_get_below(in, directory->units.count + 1) - 1};
    uint32_t ordinal = 0;
    for (size_t i = 0; i < count; i++) {
        if (exports[i].unit == ZIO_NO_UNIT)
            continue;
        ordinal = get_after(in, ordinal, directory->units.items[exports[i].unit].object_count);
        exports[i].ordinal = ordinal;
        if (exports[i].unit > 0)
            exports[i].class_number = (uint32_t)wallow_get_below(in, directory->classes.count);
    }
}

bool zio_read_directory(zio_source *source, zio_directory *directory)
{
    if (!zio_find_last_block(source, &directory->block) ||
        !zio_read_block(source, &directory->block, &directory->content))
        return false;
    wallow_cursor in = wallow_open(wallow_span_of(&directory->content));
    get_classes(&in, directory);
    get_units(&in, directory);
    get_packs(&in, directory);
    get_exports(&in, directory);
    return wallow_is_done(&in) || zio_damaged(source, "the directory is malformed");
}

static void put_classes(sty_ion *out, const zio_directory *directory)
{
    wallow_put(out, directory->classes.count);
    for (size_t i = 0; i < directory->classes.count; i++) {
        wallow_span description = directory->classes.items[i];
        wallow_put(out, description.size);
        sty_put_bytes(out, description.bytes, description.size);
    }
}

static void put_units(sty_ion *names, sty_ion *numbers, const zio_directory *directory)
{
    const zio_unit_entry *units = directory->units.items;
    wallow_put(names, directory->units.count);
    for (size_t i = 0; i < directory->units.count; i++)
        wallow_put_text(names, units[i].name);
    for (size_t i = 1; i < directory->units.count; i++)
        put_after(numbers, units[i - 1].head, units[i].head);
    for (size_t i = 0; i < directory->units.count; i++)
        wallow_put(numbers, units[i].object_count);
}

static void put_packs(sty_ion *out, const zio_directory *directory)
{
    wallow_put(out, directory->packs.count);
    for (size_t i = 0; i < directory->packs.count; i++) {
        const zio_pack_entry *pack = &directory->packs.items[i];
        wallow_put(out, pack->block.stored_size);
        wallow_put(out, pack->block.size);
        wallow_put_fixed(out, pack->block.checksum, 8);
        wallow_put(out, pack->unit_count);
    }
}

static void put_exports(sty_ion *out, const zio_directory *directory)
{
    const zio_export_entry *exports = directory->exports.items;
    wallow_put(out, directory->exports.count);
    for (size_t i = 0; i < directory->exports.count; i++)
        wallow_put(out, (uint32_t)(exports[i].unit + 1));
    uint32_t ordinal = 0;
    for (size_t i = 0; i < directory->exports.count; i++) {
        if (exports[i].unit == ZIO_NO_UNIT)
            continue;
        put_after(out, ordinal, exports[i].ordinal);
        ordinal = exports[i].ordinal;
        if (exports[i].unit > 0)
            wallow_put(out, exports[i].class_number);
    }
}

bool zio_put_directory(zio_sink *sink, const zio_directory *directory)
{
    sty_ion parts[PART_COUNT] = {0};
    put_classes(&parts[CLASSES], directory);
    put_units(&parts[NAMES], &parts[NUMBERS], directory);
    put_packs(&parts[NUMBERS], directory);
    put_exports(&parts[NUMBERS], directory);
    zio_block block;
    bool ok = zio_put_block(sink, parts, PART_COUNT, &block);
    if (ok)
        zio_put_trailer(sink, &block);
    for (unsigned i = 0; i < PART_COUNT; i++)
        sty_ion_release(&parts[i]);
    return ok;
}

void zio_release_directory(zio_directory *directory)
{
    STY_RELEASE(&directory->classes);
    STY_RELEASE(&directory->packs);
    STY_RELEASE(&directory->units);
    STY_RELEASE(&directory->exports);
    sty_ion_release(&directory->content);
}
