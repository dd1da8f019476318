/* The JSON and YAML forms lose nothing. */
#include "graph.h"

#include <zot/flat.h>

static const zot_flat_syntax syntaxes[] = {ZOT_JSON, ZOT_YAML};

/* The caller frees it. */
static char *flat_text(const zot_object *root, zot_flat_syntax syntax)
{
    sty_ion out = {0};
    assert_true(zot_write_flat(root, syntax, &out));
    char *text = sty_copy_text(sty_ion_text(&out));
    sty_ion_release(&out);
    return text;
}

static zot_object *read_flat(const graph *into, const char *text, zot_flat_syntax syntax)
{
    write_text_file("flat", text);
    zot_object *root = zot_read_flat(into->context, "flat", syntax);
    assert_non_null(root);
    return root;
}

static zot_object *copy_into(const graph *into, const zot_object *root, zot_flat_syntax syntax)
{
    char *text = flat_text(root, syntax);
    zot_object *copy = read_flat(into, text, syntax);
    sty_free(text);
    return copy;
}

static void assert_same_text(const zot_object *a, const zot_object *b)
{
    char *first = flat_text(a, ZOT_JSON), *second = flat_text(b, ZOT_JSON);
    assert_string_equal(first, second);
    sty_free(first);
    sty_free(second);
}

static void random_graphs_read_back(void **state)
{
    graph *world = *state;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        zot_object *root = random_graph(world, seed, 80);
        assert_same_tree(root, copy_into(world, root, syntaxes[seed % 2]));
    }
}

static void unloaded_units_give_the_same_text_and_stay_unloaded(void **state)
{
    graph *world = *state;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        zot_object *root = random_graph(world, seed, 120);
        assert_same_text(root, reread(world, root));
    }
    zot_object *root = add_object(world, NULL, NULL, "node", "root");
    zot_object *first = add_object(world, root, "items", "box", "first");
    zot_object *second = add_object(world, root, "items", "box", "second");
    put_object(add_object(world, first, "contents", "node", "a"), "link",
               add_object(world, second, "contents", "node", "b"));
    zot_object *copy = reread(world, root);
    assert_same_text(root, copy);
    assert_false(zot_is_loaded(object_at(copy, "items", 0)));
    assert_false(zot_is_loaded(object_at(copy, "items", 1)));
}

static void a_reader_without_the_dialect_loses_nothing(void **state)
{
    graph *world = *state;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        zot_object *root = random_graph(world, seed, 80);
        graph bare = {.context = zot_context_new(zot_therapist(world->context))};
        zot_object *generic = copy_into(&bare, root, syntaxes[seed % 2]);
        assert_true(zot_class_of(generic)->is_generic);
        assert_same_text(root, generic);
        assert_same_tree(root, copy_into(world, generic, ZOT_YAML));
        zot_context_free(bare.context);
    }
}

static void put_bytes(zot_object *object, const char *field, const char *bytes, size_t size)
{
    sty_lexicon *lexicon = zot_lexicon(zot_context_of(object));
    put_brick(object, field, (zot_brick){.string = sty_intern_bytes(lexicon, bytes, size)});
}

static void awkward_values_survive(void **state)
{
    static const char *const texts[] = {
        "",      "null", "~",      "No",       "12",           "-3",           "1e3",
        "0x1F",  " a ",  "a: b #", "\n\r\t\\", "\xc2\x85\x7f", "\xef\xbb\xbf", "\xf0\x9f\x98\x80",
        "*star", "<<",   "a/",     "\xff\xfe", "\xed\xa0\x80", "\xef\xbf\xbf", "\xe2\x80\xa8"};
    graph *world = *state;
    zot_object *root = add_object(world, NULL, NULL, "node", "true");
    for (size_t i = 0; i < STY_COUNT(texts); i++)
        put_text(root, "notes", texts[i]);
    put_bytes(root, "notes", "a\0b", 3);
    put_bytes(root, "blob", "\x00\x89", 2);
    put_text(root, "note", NULL);
    put_number(root, "weights", INT64_C(1) << 53);
    put_number(root, "weights", (INT64_C(1) << 53) + 1);
    put_number(root, "weights", INT64_MIN);
    for (size_t i = 0; i < STY_COUNT(syntaxes); i++)
        assert_same_tree(root, copy_into(world, root, syntaxes[i]));
    char *text = flat_text(root, ZOT_JSON);
    assert_contains(text, "[9007199254740992, {\"int\": \"9007199254740993\"}, {\"int\": \"-92");
    assert_contains(text, "\"flag\": true, \"colour\": \"green\", \"size\": 7, \"weight\": -1, "
                          "\"note\": null, \"blob\": {\"bits\": \"0089\"}, \"left\": null");
    assert_contains(text, "{\"bytes\": \"fffe\"}");
    assert_contains(text, "\"a\\u0000b\"");
    sty_free(text);
}

static void objects_of_one_class_may_differ_in_extra_fields(void **state)
{
    graph *world = *state;
    zot_object *root = read_flat(
        world,
        "{format: suif, version: 1, root: 1,\n"
        " classes: [{tag: item/node, fields: [{name: friend, kind: ref, class: node}]}],\n"
        " objects: [{id: 1, tag: item/node, fields: {friend: {ref: 1}}}]}",
        ZOT_YAML);
    add_object(world, root, "items", "node", "plain");
    zot_object *copy = copy_into(world, root, ZOT_JSON);
    assert_ptr_equal(object_at(copy, "friend", 0), copy);
    assert_null(object_at(object_at(copy, "items", 0), "friend", 0));
}

static void classes_may_be_described_briefly_and_in_any_order(void **state)
{
    zot_object *root = read_flat(
        *state,
        "objects:  # before their classes\n"
        "- {fields: {items: [{own: -4}], peer: {ref: -4}, flag: 0, colour: 2}, id: 9,\n"
        "   tag: item/node/a/b/c}\n"
        "- {id: -4, tag: item/node/a/whole, fields: {count: 123456789012345678901234567890}}\n"
        "classes:\n"
        "- {tag: item/node/a/b/c, fields: [{name: peer, kind: ref, class: whole}]}\n"
        "- tag: item/node/a/whole\n"
        "  fields: [{name: name, kind: string}, {name: count, kind: integer}]\n"
        "- {tag: item/node/a, dialect: d, fields: [{name: count, kind: integer, default: 5}]}\n"
        "root: 9\nversion: 1\nformat: suif",
        ZOT_YAML);
    assert_int_equal(sty_int_to_i64(brick_at(root, "count", 0).integer), 5);
    assert_int_equal(sty_int_to_i64(brick_at(root, "size", 0).integer), 7);
    assert_int_equal(sty_int_to_i64(brick_at(root, "flag", 0).integer), 0);
    assert_int_equal(sty_int_to_i64(brick_at(root, "colour", 0).integer), 2);
    assert_ptr_equal(object_at(root, "peer", 0), object_at(root, "items", 0));
    assert_false(sty_int_fits(brick_at(object_at(root, "peer", 0), "count", 0).integer, 64, false));
}

static void what_a_script_unlinks_is_dropped(void **state)
{
    zot_object *root = read_flat(
        *state,
        "\xef\xbb\xbf{\"format\": \"suif\",\r\n\t\"version\": 1, \"root\": 0, \"objects\": [\r\n"
        "{\"id\": 0, \"tag\": \"item/node\", \"fields\": {\"left\": {\"own\": 2}}},\r\n"
        "{\"id\": 1, \"tag\": \"item/pin\", \"fields\": {\"items\": [{\"own\": 2}, {\"own\": 3}],"
        " \"link\": {\"ref\": 0}}},\r\n"
        "{\"id\": 2, \"tag\": \"item/node\", \"fields\": {\"name\": \"kept\"}},\r\n"
        "{\"id\": 3, \"tag\": \"item/node\", \"fields\": {\"link\": {\"ref\": 99}}}]}",
        ZOT_JSON);
    assert_string_equal(brick_at(object_at(root, "left", 0), "name", 0).string, "kept");
    assert_false(zot_is_referenced(root));
}

static void a_reference_out_of_the_tree_is_refused(void **state)
{
    graph *world = *state;
    zot_object *root = add_object(world, NULL, NULL, "node", "root");
    put_object(root, "link", add_object(world, NULL, NULL, "node", "stray"));
    sty_ion out = {0};
    assert_false(zot_write_flat(root, ZOT_JSON, &out));
    expect_error(world, "field 'link' of node refers to a node that is not being written");
    sty_ion_release(&out);
}

static void deep_chains_need_no_stack(void **state)
{
    graph *world = *state;
    load_schema(world, "{dialect: chain, classes: [{name: ring, fields: "
                       "[{name: rest, kind: own, optional: true}]}]}");
    enum { DEPTH = 100000 };
    zot_object *root = add_object(world, NULL, NULL, "ring", NULL), *last = root;
    for (int i = 0; i < DEPTH; i++)
        last = add_object(world, last, "rest", "ring", NULL);
    int depth = 0;
    for (last = copy_into(world, root, ZOT_JSON); (last = object_at(last, "rest", 0));)
        depth++;
    assert_int_equal(depth, DEPTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        graph_test(random_graphs_read_back),
        graph_test(unloaded_units_give_the_same_text_and_stay_unloaded),
        graph_test(a_reader_without_the_dialect_loses_nothing),
        graph_test(awkward_values_survive),
        graph_test(objects_of_one_class_may_differ_in_extra_fields),
        graph_test(classes_may_be_described_briefly_and_in_any_order),
        graph_test(what_a_script_unlinks_is_dropped),
        graph_test(a_reference_out_of_the_tree_is_refused),
        graph_test(deep_chains_need_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
