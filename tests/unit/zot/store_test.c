/* Trees go through the binary form unchanged, whichever of their classes the reader knows. */
#include "graph.h"

#include <sty/file.h>
#include <unistd.h>
#include <zot/verify.h>

static void assert_same_bytes(zot_object *a, zot_object *b)
{
    sty_ion left = bytes_of(a), right = bytes_of(b);
    assert_int_equal(left.size, right.size);
    assert_memory_equal(left.bytes, right.bytes, left.size);
    sty_ion_release(&left);
    sty_ion_release(&right);
}

static void random_graphs_come_back_and_give_the_same_bytes(void **state)
{
    graph *other = new_graph();
    for (uint64_t seed = 1; seed <= 40; seed++) {
        zot_object *root = random_graph(*state, seed, seed == 40 ? 12000 : seed * 5);
        zot_object *copy = reread(other, root);
        assert_same_bytes(root, copy);
        assert_true(zot_verify(copy));
        assert_true(zot_load_all(copy));
        assert_same_tree(root, copy);
        assert_same_bytes(root, copy);
        assert_true(zot_delete(copy));
    }
    free_graph(other);
}

static void extreme_values_come_back(void **state)
{
    graph *world = *state;
    sty_lexicon *lexicon = zot_lexicon(world->context);
    zot_object *root = add_object(world, NULL, NULL, "node", "");
    const int64_t edge = (int64_t)1 << 62;
    const int64_t numbers[] = {0, -1, edge - 1, edge, -edge, -edge - 1, INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < STY_COUNT(numbers); i++)
        put_number(root, "weights", numbers[i]);
    zot_brick widest;
    assert_true(sty_int_compute(lexicon, STY_SHIFT_LEFT, sty_int_small(-1),
                                sty_int_small(STY_INT_MAX_BITS - 1), &widest.integer));
    put_brick(root, "weight", widest);
    put_brick(root, "name", (zot_brick){.string = sty_intern_bytes(lexicon, "\0a\0\xFF", 4)});
    put_text(root, "note", NULL);
    put_number(root, "line", UINT32_MAX);
    /* This compresses further than a reader allows, so the writer must pad it. */
    enum { ZEROS = 8 << 20 };
    char *zeros = sty_alloc_zeroed(ZEROS, 1);
    zot_object *big = add_object(world, root, "items", "node", NULL);
    put_brick(big, "blob", (zot_brick){.string = sty_intern_bytes(lexicon, zeros, ZEROS)});
    sty_free(zeros);
    zot_object *copy = reread(world, root);
    assert_ptr_equal(brick_at(object_at(copy, "items", 0), "blob", 0).string,
                     brick_at(big, "blob", 0).string);
    assert_true(zot_delete(big) && zot_delete(object_at(copy, "items", 0)));
    assert_same_tree(root, copy);
}

/* Each list is the first item of the one before, and the lengths take one, two or three bytes. */
static void nested_lists_keep_their_lengths(void **state)
{
    graph *world = *state;
    const size_t lengths[] = {128, 127, 16384, 2, 129, 1};
    zot_object *root = add_object(world, NULL, NULL, "node", ""), *holder = root;
    for (size_t i = 0; i < STY_COUNT(lengths); i++) {
        for (size_t k = 0; k < lengths[i]; k++)
            add_object(world, holder, "items", "node", NULL);
        holder = object_at(holder, "items", 0);
    }
    assert_same_tree(root, reread(world, root));
}

static void a_class_may_have_256_fields(void **state)
{
    graph *world = *state;
    sty_ion yaml = {0};
    sty_put(&yaml, "dialect: wide\nclasses:\n  - name: wide\n    fields:\n");
    for (int i = 0; i < ZOT_MAX_FIELDS - 1; i++)
        sty_print(&yaml, "      - {name: f%d, kind: %s}\n", i,
                  i % 3 == 0 ? "own, list: true" : "natural, default: 5");
    sty_put(&yaml, "      - {name: line, kind: natural, default: 2, position: true}\n");
    load_schema(world, sty_ion_text(&yaml));
    sty_ion_release(&yaml);
    zot_object *root = add_object(world, NULL, NULL, "wide", NULL);
    const char *const lists[] = {"f0", "f63", "f66", "f252", "f252"};
    for (size_t i = 0; i < STY_COUNT(lists); i++)
        put_number(add_object(world, root, lists[i], "wide", NULL), "f254", (int64_t)i);
    put_number(object_at(root, "f63", 0), "line", 0);
    put_number(root, "f64", 9);
    put_number(root, "f127", 10);
    assert_same_tree(root, reread(world, root));
}

static zot_object *chain(const graph *world, size_t length)
{
    zot_object *top = add_object(world, NULL, NULL, "node", "bottom");
    for (size_t i = 1; i < length; i++) {
        zot_object *below = top;
        top = add_object(world, NULL, NULL, "node", NULL);
        put_object(top, "left", below);
    }
    return top;
}

static size_t chain_length(const zot_object *top)
{
    size_t length = 0;
    for (; top; top = object_at(top, "left", 0))
        length++;
    return length;
}

static void depth_is_limited_but_needs_no_stack(void **state)
{
    graph *world = *state;
    zot_object *root = add_object(world, NULL, NULL, "node", NULL);
    put_object(root, "left", chain(world, 100000));
    put_object(add_object(world, root, "items", "box", NULL), "contents", chain(world, 249999));
    zot_object *copy = reread(world, root), *box = object_at(copy, "items", 0);
    assert_int_equal(chain_length(copy), 100001);
    assert_int_equal(chain_length(object_at(box, "contents", 0)), 249999);
    assert_true(zot_unload(box));
    put_object(object_at(copy, "left", 0), "items", zot_detach(box));
    assert_false(zot_write(copy, "deep.suif"));
    expect_error(world, "nested more than 250000 deep");
}

static void a_file_may_be_its_own_output(void **state)
{
    graph *world = *state;
    zot_object *root = random_graph(world, 3, 6000);
    assert_true(zot_write(root, "a.suif"));
    zot_object *copy = zot_read(world->context, "a.suif");
    put_text(root, "name", "changed");
    put_text(copy, "name", "changed");
    assert_true(zot_write(copy, "a.suif"));
    assert_same_tree(root, zot_read(world->context, "a.suif"));
    assert_same_tree(root, copy);
}

static void standard_input_may_be_a_pipe(void **state)
{
    graph *world = *state;
    zot_object *root = random_graph(world, 4, 50);
    int ends[2], saved = dup(STDIN_FILENO);
    assert_int_equal(pipe(ends), 0);
    sty_ion out = sty_ion_to_descriptor(ends[1]);
    assert_true(zot_write_to(root, &out) && sty_ion_flush(&out));
    sty_ion_release(&out);
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    zot_object *copy = zot_read(world->context, "-");
    dup2(saved, STDIN_FILENO);
    close(saved);
    close(ends[0]);
    assert_same_tree(root, copy);
}

static void the_writer_refuses_unsound_trees_and_keeps_the_old_file(void **state)
{
    graph *world = *state;
    write_text_file("a.suif", "old");
    zot_object *root = add_object(world, NULL, NULL, "node", NULL);
    zot_object *box = add_object(world, root, "items", "box", NULL);
    zot_object *pin = add_object(world, box, "contents", "pin", NULL);
    put_text(pin, "file", "x.c");
    put_number(pin, "line", 12);
    assert_false(zot_write(root, "a.suif"));
    expect_error(world, "x.c:12: error: cannot store this pin: it has no 'target'");
    zot_object *stray = add_object(world, NULL, NULL, "node", NULL);
    put_object(pin, "target", stray);
    assert_false(zot_write(root, "a.suif"));
    expect_error(world, "x.c:12: error: cannot store this pin: the node that it refers to is out");
    zot_discard(stray);
    assert_false(zot_write(root, "a.suif"));
    expect_error(world, "x.c:12: error: cannot store this pin: it refers to a deleted node");
    assert_false(zot_write(add_object(world, NULL, NULL, "crate", NULL), "a.suif"));
    expect_error(world, "cannot store this crate: it has no 'cargo'");
    sty_ion old = {0};
    assert_true(sty_read_file(zot_therapist(world->context), "a.suif", &old));
    assert_string_equal(sty_ion_text(&old), "old");
    sty_ion_release(&old);
}

static void info_names_dialects_classes_and_units(void **state)
{
    graph *world = *state;
    load_schema(world, "dialect: shelf\nversion: 4\nclasses:\n  - name: shelf\n    fields:\n"
                       "      - {name: label, kind: ref}\n"
                       "      - {name: load, kind: own, deferred: true}\n");
    zot_object *root = add_object(world, NULL, NULL, "shelf", NULL);
    put_object(root, "label", add_object(world, root, "load", "node", "ja\x1Bm"));
    assert_true(zot_write(root, "a.suif"));
    graph *other = new_graph();
    sty_ion out = {0};
    assert_true(zot_print_file_info(other->context, "a.suif", &out));
    const char *const parts[] = {"format: 1\n", "  shelf 4 (not loaded)\n",
                                 "  graph 1\n", "  item/node\n",
                                 "units: 2\n",  "    ja\\x1Bm: 1 object\n"};
    for (size_t i = 0; i < STY_COUNT(parts); i++)
        assert_contains(sty_ion_text(&out), parts[i]);
    sty_ion_release(&out);
    free_graph(other);
}

#define TOOL(version, fields)                                              \
    "dialect: tools\nversion: " #version "\nrequires: [graph]\nclasses:\n" \
    "  - {name: tool, extends: node, properties: [sharp], fields: [" fields "]}\n"
#define GRIP "{name: grip, kind: natural, default: 3},"
#define MATE "{name: mate, kind: ref, class: tool, optional: true},"
#define SPARE "{name: spare, kind: own, class: item, optional: true},"

/* A root with two boxes, each of which holds a tool. */
static zot_object *toolshed(const graph *world)
{
    zot_object *root = add_object(world, NULL, NULL, "node", NULL);
    for (int i = 0; i < 2; i++)
        add_object(world, add_object(world, root, "items", "box", NULL), "contents", "tool", "saw");
    return root;
}

static zot_object *tool_in(const zot_object *root, size_t box)
{
    return object_at(object_at(root, "items", box), "contents", 0);
}

static void pass_through(graph *world, const char *schema)
{
    load_schema(world, TOOL(2, SPARE GRIP MATE));
    zot_object *root = toolshed(world), *tool = tool_in(root, 0);
    put_object(tool, "mate", tool_in(root, 1));
    put_number(tool, "grip", 8);
    add_object(world, tool, "spare", "node", "blade");
    graph *other = new_graph();
    if (schema)
        load_schema(other, schema);
    zot_object *copy = reread(other, root);
    assert_int_equal(zot_class_of(tool_in(copy, 0))->is_generic, !schema);
    assert_true(zot_class_has_property(zot_class_of(tool_in(copy, 0)), "sharp"));
    put_text(tool, "name", "axe");
    put_text(tool_in(copy, 0), "name", "axe");
    assert_true(zot_unload(object_at(copy, "items", 0)));
    assert_same_tree(root, reread(world, copy));
    assert_true(zot_load_all(copy));
    assert_same_tree(root, reread(world, copy));
    free_graph(other);
}

static void unknown_classes_pass_through(void **state)
{
    pass_through(*state, NULL);
}

static void unknown_fields_pass_through(void **state)
{
    pass_through(*state, TOOL(1, GRIP));
}

static void a_newer_dialect_reads_an_older_file(void **state)
{
    graph *world = *state, *newer = new_graph(), *unaware = new_graph();
    load_schema(world, TOOL(1, GRIP));
    load_schema(newer, TOOL(2, "{name: age, kind: integer, default: 40},"
                               "{name: grip, kind: natural, default: 4}"));
    zot_object *copy = reread(unaware, reread(newer, toolshed(world)));
    assert_int_equal(sty_int_to_i64(brick_at(tool_in(copy, 1), "grip", 0).integer), 3);
    assert_int_equal(sty_int_to_i64(brick_at(tool_in(copy, 1), "age", 0).integer), 40);
    free_graph(newer);
    free_graph(unaware);
}

static void a_dialect_that_cannot_hold_the_file_refuses_it(void **state)
{
    graph *world = *state, *changed = new_graph(), *stricter = new_graph();
    load_schema(world, TOOL(1, GRIP));
    assert_true(zot_write(toolshed(world), "a.suif"));
    load_schema(changed, TOOL(2, "{name: grip, kind: string}"));
    assert_null(zot_read(changed->context, "a.suif"));
    expect_error(changed, "a.suif: error: field 'grip' of class 'tool' is stored as natural");
    load_schema(stricter, TOOL(2, GRIP "{name: handle, kind: own}"));
    assert_false(zot_load(object_at(zot_read(stricter->context, "a.suif"), "items", 0)));
    expect_error(stricter, "a required field is absent (tool)");
    free_graph(changed);
    free_graph(stricter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        graph_test(random_graphs_come_back_and_give_the_same_bytes),
        graph_test(extreme_values_come_back),
        graph_test(nested_lists_keep_their_lengths),
        graph_test(a_class_may_have_256_fields),
        graph_test(depth_is_limited_but_needs_no_stack),
        graph_test(a_file_may_be_its_own_output),
        graph_test(standard_input_may_be_a_pipe),
        graph_test(the_writer_refuses_unsound_trees_and_keeps_the_old_file),
        graph_test(info_names_dialects_classes_and_units),
        graph_test(unknown_classes_pass_through),
        graph_test(unknown_fields_pass_through),
        graph_test(a_newer_dialect_reads_an_older_file),
        graph_test(a_dialect_that_cannot_hold_the_file_refuses_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
