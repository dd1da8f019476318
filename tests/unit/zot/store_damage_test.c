/* A damaged file is refused with one message. Behind repaired checksums, damage may give another
 * tree, but never an unsound one. */
#include "graph.h"

#include "../../../zot/src/store/directory.h"
#include "../../../zot/src/store/pack.h"

#include <unistd.h>
#include <xxhash.h>
#include <zot/verify.h>

static sty_ion small_file(const graph *world)
{
    zot_object *root = random_graph(world, 11, 14);
    zot_object *crate = add_object(world, root, "items", "crate", "crate");
    zot_object *cargo = add_object(world, crate, "cargo", "node", "cargo");
    put_object(add_object(world, root, "items", "pin", NULL), "target", cargo);
    put_object(add_object(world, cargo, "items", "pin", NULL), "target", root);
    put_object(crate, "uses", cargo);
    return bytes_of(root);
}

/* Whether the whole file can be loaded. If so the tree must be sound, and storable. */
static bool is_accepted(graph *world, const sty_ion *file)
{
    zot_object *root = zot_read_bytes(world->context, "f", file->bytes, file->size);
    bool ok = root && zot_load_all(root);
    if (ok) {
        assert_true(zot_verify(root));
        zot_discard(reread(world, root));
    }
    assert_int_equal(world->heard.errors == 0, ok);
    zot_discard(root);
    return ok;
}

static void expect_refusal(graph *world, const sty_ion *file, const char *message)
{
    assert_false(is_accepted(world, file));
    expect_error(world, message);
}

static void each_kind_of_bad_file_has_its_message(void **state)
{
    graph *world = *state;
    assert_null(zot_read(world->context, "absent.suif"));
    expect_error(world, "absent.suif: error: cannot read: No such file");
    assert_null(zot_read(world->context, "."));
    expect_error(world, "cannot read: Is a directory");
    write_text_file("a.suif", "");
    assert_null(zot_read(world->context, "a.suif"));
    expect_error(world, "a.suif: error: the file is empty");
    write_text_file("a.suif", "int main(void) { return 0; }\n");
    assert_null(zot_read(world->context, "a.suif"));
    expect_error(world, "a.suif: error: not a SUIF file");
    sty_ion file = small_file(world);
    file.bytes[8] = 2;
    uint64_t checksum = XXH3_64bits(file.bytes, 12);
    for (int i = 0; i < 4; i++)
        file.bytes[12 + i] = (char)(checksum >> (8 * i));
    expect_refusal(world, &file, "format 2, which is newer");
    sty_ion_release(&file);
}

static void every_truncation_is_refused(void **state)
{
    sty_ion file = small_file(*state);
    assert_true(is_accepted(*state, &file));
    while (--file.size > 0)
        expect_refusal(*state, &file, "f: error: the file is truncated");
    sty_ion_release(&file);
}

static void every_flipped_bit_is_refused(void **state)
{
    sty_ion file = small_file(*state);
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        uint8_t *byte = (uint8_t *)file.bytes + bit / 8;
        *byte ^= 1U << bit % 8;
        expect_refusal(*state, &file, "f: error: ");
        *byte ^= 1U << bit % 8;
    }
    sty_ion_release(&file);
}

enum { MOST_PACKS = 2 };

/* A small file, taken apart. */
typedef struct parts {
    zio_directory directory;
    sty_ion packs[MOST_PACKS];
} parts;

/* Takes the file. */
static parts take_apart(const graph *world, sty_ion file)
{
    parts all = {0};
    zio_source source = zio_empty_source(zot_therapist(world->context), "f");
    zio_open_bytes(&source, file.bytes, file.size);
    assert_true(zio_read_directory(&source, &all.directory));
    assert_in_range(all.directory.packs.count, 1, MOST_PACKS);
    for (size_t i = 0; i < all.directory.packs.count; i++)
        assert_true(zio_read_block(&source, &all.directory.packs.items[i].block, &all.packs[i]));
    zio_close(&source);
    sty_ion_release(&file);
    return all;
}

static void release_parts(parts *all)
{
    zio_release_directory(&all->directory);
    for (size_t i = 0; i < MOST_PACKS; i++)
        sty_ion_release(&all->packs[i]);
}

/* Puts the parts together under right checksums. The directory is made from
 * its entries, or else its bytes are taken as they are. */
static sty_ion assemble(const graph *world, parts *all, bool from_entries)
{
    sty_ion file = {0};
    zio_sink sink = {.doc = zot_therapist(world->context), .out = &file};
    zio_put_header(&sink);
    for (size_t i = 0; i < all->directory.packs.count; i++)
        assert_true(zio_put_block(&sink, &all->packs[i], 1, &all->directory.packs.items[i].block));
    if (from_entries) {
        assert_true(zio_put_directory(&sink, &all->directory));
    } else {
        assert_true(zio_put_block(&sink, &all->directory.content, 1, &all->directory.block));
        zio_put_trailer(&sink, &all->directory.block);
    }
    zio_release_sink(&sink);
    return file;
}

static bool accepts_parts(graph *world, parts *all, bool from_entries)
{
    sty_ion file = assemble(world, all, from_entries);
    bool ok = is_accepted(world, &file);
    sty_ion_release(&file);
    return ok;
}

static void damage_each_byte(graph *world, parts *all, sty_ion *part, bool from_entries)
{
    static const uint8_t flips[] = {0x01, 0x02, 0x04, 0x20, 0x80, 0xFF};
    size_t refused = 0;
    for (size_t i = 0; i < part->size * STY_COUNT(flips); i++) {
        uint8_t *byte = (uint8_t *)part->bytes + i / STY_COUNT(flips);
        *byte ^= flips[i % STY_COUNT(flips)];
        refused += !accepts_parts(world, all, from_entries);
        capture_clear(&world->heard);
        *byte ^= flips[i % STY_COUNT(flips)];
    }
    assert_true(refused > part->size);
    assert_true(accepts_parts(world, all, from_entries));
}

static void damaged_packs_never_give_unsound_trees(void **state)
{
    parts all = take_apart(*state, small_file(*state));
    for (size_t i = 0; i < MOST_PACKS; i++)
        damage_each_byte(*state, &all, &all.packs[i], true);
    release_parts(&all);
}

static void damaged_directories_never_give_unsound_trees(void **state)
{
    parts all = take_apart(*state, small_file(*state));
    /* Only then do the directory's bytes describe the packs as `assemble` compresses them. */
    sty_ion file = assemble(*state, &all, true);
    release_parts(&all);
    all = take_apart(*state, file);
    damage_each_byte(*state, &all, &all.directory.content, false);
    release_parts(&all);
}

/* Classes are numbered item, node, pin, box, crate. */
static parts pinned_crate(const graph *world)
{
    zot_object *root = add_object(world, NULL, NULL, "node", NULL);
    zot_object *pin = add_object(world, root, "items", "pin", NULL);
    zot_object *crate = add_object(world, root, "items", "crate", NULL);
    put_object(pin, "target", add_object(world, crate, "cargo", "node", NULL));
    put_number(root, "colour", 2);
    return take_apart(world, bytes_of(root));
}

static void each_check_names_what_is_wrong(void **state)
{
    static const struct {
        unsigned pack, stream, from_end;
        uint8_t byte;
        const char *message;
    } cases[] = {
        {0, ZIO_VALUES, 1, 3, "a value is out of range"},
        {0, ZIO_TARGETS, 1, 8, "a reference leads to no object"},
        {0, ZIO_TARGETS, 1, 5, "a reference leads to an object of the wrong class (pin)"},
        {0, ZIO_STRUCTURE, 3, 0, "an object has an abstract class (item)"},
        {0, ZIO_STRUCTURE, 3, 2, "a required field is absent (pin)"},
        {0, ZIO_STRUCTURE, 3, 3, "a unit is not of its head's class (box)"},
        {0, ZIO_STRUCTURE, 3, 5, "a unit is malformed"},
        {1, ZIO_STRUCTURE, 4, 3, "a child is of the wrong class (box)"},
    };
    for (size_t i = 0; i < STY_COUNT(cases); i++) {
        parts all = pinned_crate(*state);
        zio_open_pack pack = {.content = all.packs[cases[i].pack]};
        assert_true(zio_split_pack(&pack, 1));
        wallow_span stream = pack.units.items[0].of[cases[i].stream];
        ((uint8_t *)stream.bytes)[stream.size - cases[i].from_end] = cases[i].byte;
        STY_RELEASE(&pack.units);
        assert_false(accepts_parts(*state, &all, true));
        expect_error(*state, cases[i].message);
        release_parts(&all);
    }
}

static void the_directory_is_not_trusted(void **state)
{
    parts all = pinned_crate(*state);
    all.directory.exports.items[0].class_number = 3;
    assert_false(accepts_parts(*state, &all, true));
    expect_error(*state, "a reference leads to an object of the wrong class (box)");
    all.directory.exports.items[0].class_number = 1;
    all.directory.units.items[1].object_count = 1 << 29;
    assert_false(accepts_parts(*state, &all, true));
    expect_error(*state, "a unit is malformed");
    all.directory.units.items[1].head = 1;
    assert_false(accepts_parts(*state, &all, true));
    expect_error(*state, "a unit has no head of its own");
    release_parts(&all);
}

static void a_failed_unit_is_reported_once_and_stops_writing(void **state)
{
    graph *world = *state;
    zot_object *root = add_object(world, NULL, NULL, "node", NULL);
    zot_object *box = add_object(world, root, "items", "box", NULL);
    put_object(box, "contents", random_graph(world, 2, 4000));
    put_object(root, "link", object_at(box, "contents", 0));
    assert_true(zot_write(root, "a.suif"));
    root = zot_read(world->context, "a.suif");
    box = object_at(root, "items", 0);
    assert_int_equal(truncate("a.suif", 200), 0);
    assert_false(zot_write(root, "b.suif"));
    expect_error(world, "a.suif: error: cannot read: the file shrank while it was open");
    assert_false(zot_load(box));
    assert_null(object_at(box, "contents", 0));
    assert_string_equal(brick_at(object_at(root, "link", 0), "name", 0).string, "");
    assert_false(zot_is_loaded(box) || zot_load_all(root) || zot_verify(root));
    expect_error(world, "the file shrank");
    assert_false(zot_write(root, "b.suif"));
    expect_error(world, "part of the input could not be read");
    assert_int_not_equal(access("b.suif", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        graph_test(each_kind_of_bad_file_has_its_message),
        graph_test(every_truncation_is_refused),
        graph_test(every_flipped_bit_is_refused),
        graph_test(damaged_packs_never_give_unsound_trees),
        graph_test(damaged_directories_never_give_unsound_trees),
        graph_test(each_check_names_what_is_wrong),
        graph_test(the_directory_is_not_trusted),
        graph_test(a_failed_unit_is_reported_once_and_stops_writing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
