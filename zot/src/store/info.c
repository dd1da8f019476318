/* What a file's directory says, for people. No pack is read, and no class is bound. */
#include "description.h"
#include "directory.h"

#include <inttypes.h>
#include <sty/file.h>
#include <zot/file.h>

/* A file's names must not steer the terminal. */
static void put_name(sty_ion *out, const char *name)
{
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (*at < ' ' || *at == 0x7F)
            sty_print(out, "\\x%02X", *at);
        else
            sty_put_char(out, (char)*at);
    }
}

static void print_sizes(sty_ion *out, const zio_source *source, const zio_directory *directory)
{
    uint64_t size = directory->block.size, objects = 0;
    for (size_t i = 0; i < directory->packs.count; i++)
        size += directory->packs.items[i].block.size;
    for (size_t i = 0; i < directory->units.count; i++)
        objects += directory->units.items[i].object_count;
    sty_print(out, "format: %d\n", ZOT_FORMAT_VERSION);
    sty_print(out, "size: %" PRIu64 " bytes (%" PRIu64 " uncompressed)\n", source->size, size);
    sty_print(out, "directory: %" PRIu64 " bytes\n", directory->block.stored_size);
    sty_print(out, "objects: %" PRIu64 "\nexports: %zu\n", objects, directory->exports.count);
}

static void print_dialects(sty_ion *out, zot_context *context, const zot_stored_class *classes,
                           size_t count)
{
    sty_map seen = {0};
    sty_put(out, "dialects:\n");
    for (size_t i = 0; i < count; i++) {
        bool added;
        sty_map_enter(&seen, sty_intern(context->lexicon, classes[i].dialect), &added);
        if (!added)
            continue;
        sty_put(out, "  ");
        put_name(out, classes[i].dialect);
        sty_print(out, " %" PRIu32 "%s\n", classes[i].version,
                  zot_find_dialect(context, classes[i].dialect) ? "" : " (not loaded)");
    }
    sty_map_release(&seen);
}

static void print_classes(sty_ion *out, const zot_stored_class *classes, size_t count)
{
    sty_print(out, "classes: %zu\n", count);
    for (size_t i = 0; i < count; i++) {
        sty_put(out, "  ");
        put_name(out, classes[i].tag);
        sty_put_char(out, '\n');
    }
}

static void print_units(sty_ion *out, const zio_directory *directory)
{
    sty_print(out, "units: %zu\n", directory->units.count);
    for (size_t i = 0; i < directory->packs.count; i++) {
        const zio_pack_entry *pack = &directory->packs.items[i];
        sty_print(out, "  pack %zu: %" PRIu64 " bytes (%" PRIu64 " uncompressed)\n", i,
                  pack->block.stored_size, pack->block.size);
        for (uint32_t j = 0; j < pack->unit_count; j++) {
            const zio_unit_entry *unit = &directory->units.items[pack->first_unit + j];
            sty_put(out, "    ");
            put_name(out, i == 0 ? "(root)" : *unit->name ? unit->name : "(unnamed)");
            sty_print(out, ": %" PRIu32 " object%s\n", unit->object_count,
                      unit->object_count == 1 ? "" : "s");
        }
    }
}

static bool print_directory(sty_ion *out, zot_context *context, const zio_source *source,
                            const zio_directory *directory)
{
    sty_pool pool = {0};
    size_t count = directory->classes.count;
    zot_stored_class *classes = sty_pool_alloc(&pool, count * sizeof *classes);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = zio_parse_description(directory->classes.items[i], &pool, &classes[i]) ||
             zio_damaged(source, "the description of a class is malformed");
    if (ok) {
        print_sizes(out, source, directory);
        print_dialects(out, context, classes, count);
        print_classes(out, classes, count);
        print_units(out, directory);
    }
    sty_pool_release(&pool);
    return ok;
}

bool zot_print_file_info(zot_context *context, const char *path, sty_ion *out)
{
    zio_source source = zio_empty_source(context->doc, sty_input_name(path));
    zio_directory directory = {0};
    bool ok = zio_open(&source, path) && zio_read_directory(&source, &directory) &&
              print_directory(out, context, &source, &directory);
    zio_release_directory(&directory);
    zio_close(&source);
    return ok;
}
