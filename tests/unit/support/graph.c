#include "graph.h"

#include <sty/map.h>
#include <zot/walk.h>

static const char schema[] =
    "dialect: graph\n"
    "classes:\n"
    "  - name: item\n"
    "    abstract: true\n"
    "    fields:\n"
    "      - {name: name, kind: string, default: ''}\n"
    "      - {name: file, kind: string, optional: true, position: true}\n"
    "      - {name: line, kind: natural, default: 0, position: true}\n"
    "      - {name: column, kind: natural, default: 0, position: true}\n"
    "      - {name: link, kind: ref, class: item, optional: true}\n"
    "      - {name: items, kind: own, class: item, list: true}\n"
    "  - name: node\n"
    "    extends: item\n"
    "    fields:\n"
    "      - {name: flag, kind: boolean, default: true}\n"
    "      - {name: colour, kind: enum, values: [red, green, blue], default: green}\n"
    "      - {name: size, kind: natural, default: 7}\n"
    "      - {name: weight, kind: integer, default: -1}\n"
    "      - {name: note, kind: string, optional: true, default: none}\n"
    "      - {name: blob, kind: bits, optional: true}\n"
    "      - {name: left, kind: own, class: item, optional: true}\n"
    "      - {name: links, kind: ref, class: item, list: true}\n"
    "      - {name: flags, kind: boolean, list: true}\n"
    "      - {name: colours, kind: enum, values: [red, green, blue], list: true}\n"
    "      - {name: sizes, kind: natural, list: true}\n"
    "      - {name: weights, kind: integer, list: true}\n"
    "      - {name: notes, kind: string, list: true}\n"
    "  - name: box\n"
    "    extends: item\n"
    "    fields:\n"
    "      - {name: contents, kind: own, class: item, list: true, deferred: true}\n"
    "      - {name: uses, kind: ref, class: item, list: true, deferred: true}\n"
    "      - {name: lid, kind: own, class: item, optional: true}\n"
    "  - name: crate\n"
    "    extends: box\n"
    "    fields:\n"
    "      - {name: cargo, kind: own, class: node, deferred: true}\n"
    "  - name: pin\n"
    "    extends: item\n"
    "    fields:\n"
    "      - {name: target, kind: ref, class: node}\n";

void load_schema(graph *world, const char *yaml)
{
    write_text_file("schema.yaml", yaml);
    if (!zot_load_dialect(world->context, "schema.yaml"))
        fail_msg("%s", capture_text(&world->heard));
}

graph *new_graph(void)
{
    graph *world = sty_alloc_zeroed(1, sizeof *world);
    sty_therapist *doc = sty_therapist_new("test");
    capture_start(&world->heard, doc);
    world->context = zot_context_new(doc);
    load_schema(world, schema);
    return world;
}

void free_graph(graph *world)
{
    assert_string_equal(capture_text(&world->heard), "");
    sty_therapist *doc = zot_therapist(world->context);
    zot_context_free(world->context);
    capture_stop(&world->heard);
    sty_therapist_free(doc);
    sty_free(world);
}

void expect_error(graph *world, const char *part)
{
    assert_contains(capture_text(&world->heard), part);
    if (world->heard.errors != 1)
        fail_msg("more than one error:\n%s", capture_text(&world->heard));
    capture_clear(&world->heard);
}

/* Tests run one at a time. */
static void *folder;

int open_graph(void **state)
{
    int status = enter_fresh_folder(&folder);
    *state = new_graph();
    return status;
}

int close_graph(void **state)
{
    free_graph(*state);
    return remove_fresh_folder(&folder);
}

unsigned field_named(const zot_object *object, const char *name)
{
    int index = zot_find_field(object, name);
    assert_true(index >= 0);
    return (unsigned)index;
}

zot_brick brick_at(const zot_object *object, const char *field, size_t index)
{
    return zot_get(object, field_named(object, field), index);
}

zot_object *object_at(const zot_object *object, const char *field, size_t index)
{
    return brick_at(object, field, index).object;
}

void put_brick(zot_object *object, const char *field, zot_brick brick)
{
    unsigned index = field_named(object, field);
    assert_true(zot_field_at(object, index)->is_list ? zot_append(object, index, brick)
                                                     : zot_set(object, index, 0, brick));
}

void put_object(zot_object *object, const char *field, zot_object *value)
{
    put_brick(object, field, (zot_brick){.object = value});
}

void put_text(zot_object *object, const char *field, const char *text)
{
    put_brick(object, field, (zot_brick){.string = zot_intern_for(object, text)});
}

void put_number(zot_object *object, const char *field, int64_t number)
{
    sty_lexicon *lexicon = zot_lexicon(zot_context_of(object));
    put_brick(object, field, (zot_brick){.integer = sty_int_from_i64(lexicon, number)});
}

zot_object *add_object(const graph *world, zot_object *owner, const char *field, const char *cls,
                       const char *name)
{
    zot_object *object = zot_new(world->context, zot_find_class(world->context, cls));
    assert_non_null(object);
    if (name)
        put_text(object, "name", name);
    if (owner)
        put_object(owner, field, object);
    return object;
}

static zot_brick random_value(sty_lexicon *lexicon, const zot_field *field, uint64_t *seed)
{
    uint8_t bytes[12];
    size_t size = random_below(seed, sizeof bytes + 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(random_below(seed, 4) * 85);
    zot_brick brick = {0};
    if (field->kind <= ZOT_ENUM)
        brick.integer = sty_int_small((int64_t)random_below(seed, 2 + field->kind));
    else if (field->kind == ZOT_NATURAL)
        brick.integer = sty_int_small((int64_t)((uint64_t)UINT32_MAX >> random_below(seed, 33)));
    else if (field->kind == ZOT_INTEGER)
        assert_true(sty_int_import(lexicon, bytes, size, random_below(seed, 2), &brick.integer));
    else if (size > 0 || !field->is_optional)
        brick.string = sty_intern_bytes(lexicon, bytes, size / 3);
    return brick;
}

static void randomize(zot_object *object, const zot_objects *all, uint64_t *seed)
{
    sty_lexicon *lexicon = zot_lexicon(zot_context_of(object));
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        while (field->kind != ZOT_OWN && random_below(seed, 4) == 0)
            put_brick(object, field->name,
                      field->kind == ZOT_REF
                          ? (zot_brick){.object = all->items[random_below(seed, all->count)]}
                          : random_value(lexicon, field, seed));
    }
}

zot_object *random_graph(const graph *world, uint64_t seed, size_t size)
{
    zot_object *root = add_object(world, NULL, NULL, "node", "root");
    zot_objects all = {0};
    STY_PUSH(&all, root);
    while (all.count < size) {
        zot_object *owner = all.items[random_below(&seed, all.count)];
        bool is_box = zot_find_field(owner, "contents") >= 0;
        const char *single = is_box ? "lid" : "left";
        const char *field = is_box && random_below(&seed, 5) > 0 ? "contents" : "items";
        if (random_below(&seed, 5) == 0 && !object_at(owner, single, 0))
            field = single;
        zot_object *fresh =
            add_object(world, owner, field, random_below(&seed, 4) == 0 ? "box" : "node", NULL);
        STY_PUSH(&all, fresh);
    }
    for (size_t i = 0; i < all.count; i++)
        randomize(all.items[i], &all, &seed);
    STY_RELEASE(&all);
    return root;
}

static void spell_brick(sty_ion *out, const zot_field *field, zot_brick brick,
                        const sty_map *ordinals)
{
    sty_put_char(out, ' ');
    if (field->kind <= ZOT_INTEGER) {
        sty_int_print(out, brick.integer, 10);
    } else if (field->kind >= ZOT_REF) {
        const sty_map_entry *entry = sty_map_find(ordinals, brick.object);
        assert_non_null(entry);
        sty_put_number(out, (int64_t)entry->number);
    } else {
        for (size_t i = 0; i < sty_length(brick.string); i++) {
            sty_put_number(out, (unsigned char)brick.string[i]);
            sty_put_char(out, '.');
        }
    }
}

char *spell_tree(const zot_object *root)
{
    sty_map ordinals = {0};
    size_t count = 0;
    ZOT_EACH (object, root, NULL)
        sty_map_enter(&ordinals, object, NULL)->number = count++;
    sty_ion out = {0};
    ZOT_EACH (object, root, NULL) {
        sty_put(&out, zot_class_of(object)->tag);
        for (unsigned i = 0; i < zot_field_count(object); i++) {
            sty_put_char(&out, ';');
            for (size_t k = 0, length = zot_count(object, i); k < length; k++)
                spell_brick(&out, zot_field_at(object, i), zot_get(object, i, k), &ordinals);
        }
        sty_put_char(&out, '\n');
    }
    char *text = sty_copy_text(sty_ion_text(&out));
    sty_ion_release(&out);
    sty_map_release(&ordinals);
    return text;
}

void assert_same_tree(const zot_object *a, const zot_object *b)
{
    char *left = spell_tree(a), *right = spell_tree(b);
    assert_true(strcmp(left, right) == 0);
    sty_free(left);
    sty_free(right);
}

sty_ion bytes_of(zot_object *root)
{
    sty_ion out = {0};
    assert_true(zot_write_to(root, &out));
    return out;
}

zot_object *reread(const graph *into, zot_object *root)
{
    sty_ion bytes = bytes_of(root);
    zot_object *copy = zot_read_bytes(into->context, "copy", bytes.bytes, bytes.size);
    sty_ion_release(&bytes);
    assert_non_null(copy);
    return copy;
}
