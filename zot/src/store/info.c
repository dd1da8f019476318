/* What a file holds, for people. Without a census no pack is read, and no class is bound. */
#include "description.h"
#include "directory.h"
#include "pack.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sty/file.h>
#include <zot/file.h>
#include <zot/walk.h>

typedef struct tally {
    const char *tag;
    size_t objects;
} tally;

/* What only the packs can tell. */
typedef struct census {
    STY_VECTOR(size_t) unit_sizes;
    STY_VECTOR(tally) classes; /* those with objects, the commonest first */
} census;

static bool measure_units(zio_source *source, const zio_directory *directory, census *found)
{
    zio_open_pack pack = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < directory->packs.count; i++) {
        const zio_pack_entry *entry = &directory->packs.items[i];
        ok = zio_read_block(source, &entry->block, &pack.content) &&
             (zio_split_pack(&pack, entry->unit_count) ||
              zio_damaged(source, "a pack is malformed"));
        for (size_t unit = 0; ok && unit < pack.units.count; unit++) {
            size_t size = 0;
            for (unsigned stream = 0; stream < ZIO_STREAM_COUNT; stream++)
                size += pack.units.items[unit].of[stream].size;
            STY_PUSH(&found->unit_sizes, size);
        }
    }
    zio_release_open_pack(&pack);
    return ok;
}

static int by_frequency(const void *left, const void *right)
{
    const tally *a = left, *b = right;
    return a->objects == b->objects ? strcmp(a->tag, b->tag) : a->objects > b->objects ? -1 : 1;
}

/* A stream cannot be opened again, so the objects come from the bytes of the source. */
static zot_object *read_objects(zot_context *context, const zio_source *source)
{
    if (source->descriptor < 0)
        return zot_read_bytes(context, source->name, source->copy.bytes, source->copy.size);
    void *bytes = sty_alloc(source->size);
    zot_object *root = NULL;
    if (zio_read_at(source->descriptor, 0, bytes, source->size) == 0)
        root = zot_read_bytes(context, source->name, bytes, source->size);
    else
        zio_damaged(source, "it cannot be read to its end");
    sty_free(bytes);
    return root;
}

static bool count_objects(zot_context *context, const zio_source *source, census *found)
{
    zot_object *root = read_objects(context, source);
    bool ok = root && zot_load_all(root);
    sty_map counts = {0};
    if (ok)
        ZOT_EACH (object, root, NULL)
            sty_map_enter(&counts, zot_class_of(object), NULL)->number++;
    for (const sty_map_entry *entry = NULL; (entry = sty_map_next(&counts, entry));)
        STY_PUSH(&found->classes, (tally){((const zot_class *)entry->key)->tag, entry->number});
    if (found->classes.count > 1)
        qsort(found->classes.items, found->classes.count, sizeof(tally), by_frequency);
    sty_map_release(&counts);
    zot_discard(root);
    return ok;
}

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

static void print_tallies(sty_ion *out, const census *found)
{
    sty_print(out, "objects by class:\n");
    for (size_t i = 0; i < found->classes.count; i++) {
        sty_print(out, "  %8zu  ", found->classes.items[i].objects);
        put_name(out, found->classes.items[i].tag);
        sty_put_char(out, '\n');
    }
}

static void print_units(sty_ion *out, const zio_directory *directory, const census *found)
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
            sty_print(out, ": %" PRIu32 " object%s", unit->object_count,
                      unit->object_count == 1 ? "" : "s");
            if (found)
                sty_print(out, ", %zu bytes", found->unit_sizes.items[pack->first_unit + j]);
            sty_put_char(out, '\n');
        }
    }
}

/* `found` may be NULL. */
static bool print_directory(sty_ion *out, zot_context *context, const zio_source *source,
                            const zio_directory *directory, const census *found)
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
        if (found)
            print_tallies(out, found);
        else
            print_classes(out, classes, count);
        print_units(out, directory, found);
    }
    sty_pool_release(&pool);
    return ok;
}

bool zot_print_file_info(zot_context *context, const char *path, sty_ion *out)
{
    zio_source source = zio_empty_source(context->doc, sty_input_name(path));
    zio_directory directory = {0};
    bool ok = zio_open(&source, path) && zio_read_directory(&source, &directory) &&
              print_directory(out, context, &source, &directory, NULL);
    zio_release_directory(&directory);
    zio_close(&source);
    return ok;
}

bool zot_print_file_census(zot_context *context, const char *path, sty_ion *out)
{
    zio_source source = zio_empty_source(context->doc, sty_input_name(path));
    zio_directory directory = {0};
    census found = {0};
    bool ok = zio_open(&source, path) && zio_read_directory(&source, &directory);
    if (ok) {
        bool is_whole =
            measure_units(&source, &directory, &found) && count_objects(context, &source, &found);
        ok = print_directory(out, context, &source, &directory, is_whole ? &found : NULL) &&
             is_whole;
    }
    STY_RELEASE(&found.unit_sizes);
    STY_RELEASE(&found.classes);
    zio_release_directory(&directory);
    zio_close(&source);
    return ok;
}
