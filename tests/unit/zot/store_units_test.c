/* Units load and unload, and references between them hold whatever moves. */
#include "graph.h"

#include <stdlib.h>
#include <zot/clone.h>
#include <zot/hooks.h>
#include <zot/references.h>
#include <zot/verify.h>
#include <zot/walk.h>

enum { FIRST, SECOND, GLOBAL, POINTER };

static zot_object *item(const zot_object *root, size_t index)
{
    return object_at(root, "items", index);
}

static zot_object *content(const zot_object *root, size_t box)
{
    return object_at(item(root, box), "contents", 0);
}

static const char *name_behind(const zot_object *user)
{
    return brick_at(object_at(user, "link", 0), "name", 0).string;
}

/* References from the root's unit to "a" in the first box, from that to "b" in the second, and
 * from that to a global. */
static zot_object *sample(const graph *world)
{
    zot_object *root = add_object(world, NULL, NULL, "node", "root");
    zot_object *first = add_object(world, root, "items", "box", "first");
    zot_object *second = add_object(world, root, "items", "box", "second");
    zot_object *a = add_object(world, first, "contents", "node", "a");
    zot_object *b = add_object(world, second, "contents", "node", "b");
    put_text(second, "file", "second.c");
    put_object(a, "link", b);
    put_object(b, "link", add_object(world, root, "items", "node", "global"));
    put_object(add_object(world, root, "items", "node", "pointer"), "link", a);
    return root;
}

static void units_load_when_a_reference_is_followed(void **state)
{
    zot_object *root = reread(*state, sample(*state)), *pointer = item(root, POINTER);
    unsigned link = field_named(pointer, "link");
    assert_int_equal(zot_get_zref(pointer, link, 0).state, ZOT_NOT_LOADED);
    assert_false(zot_is_loaded(item(root, FIRST)));
    assert_string_equal(name_behind(pointer), "a");
    assert_int_equal(zot_get_zref(pointer, link, 0).state, ZOT_LOADED);
    assert_false(zot_is_loaded(item(root, SECOND)));
    assert_string_equal(name_behind(content(root, FIRST)), "b");
    assert_ptr_equal(object_at(content(root, SECOND), "link", 0), item(root, GLOBAL));
    zot_unload_unchanged(item(root, FIRST));
    assert_int_equal(zot_get_zref(pointer, link, 0).state, ZOT_NOT_LOADED);
    assert_ptr_equal(zot_owner(object_at(pointer, "link", 0)), item(root, FIRST));
}

static void empty_and_nested_heads_have_no_unit(void **state)
{
    zot_object *root = sample(*state);
    add_object(*state, root, "items", "box", "empty");
    add_object(*state, add_object(*state, item(root, FIRST), "contents", "box", "nested"),
               "contents", "node", "inner");
    root = reread(*state, root);
    assert_true(zot_is_loaded(item(root, POINTER + 1)));
    zot_object *nested = object_at(item(root, FIRST), "contents", 1);
    assert_true(zot_unload(nested) && zot_is_loaded(nested));
    assert_non_null(object_at(nested, "contents", 0));
}

static void a_reference_survives_a_rewrite_of_its_target_alone(void **state)
{
    zot_object *root = reread(*state, sample(*state));
    assert_true(
        zot_insert_before(content(root, SECOND), add_object(*state, NULL, NULL, "box", "")));
    assert_false(zot_is_loaded(item(root, FIRST)));
    root = reread(*state, root);
    assert_string_equal(name_behind(content(root, FIRST)), "b");
}

static void a_target_that_moves_keeps_its_number_and_outlives_its_unit(void **state)
{
    zot_object *root = reread(*state, sample(*state)), *b = zot_detach(content(root, SECOND));
    put_object(item(root, SECOND), "contents", zot_detach(item(root, GLOBAL)));
    assert_true(zot_unload(item(root, SECOND)));
    put_object(root, "left", b);
    assert_false(zot_is_loaded(item(root, FIRST)));
    root = reread(*state, root);
    b = object_at(root, "left", 0);
    assert_ptr_equal(object_at(content(root, FIRST), "link", 0), b);
    assert_string_equal(name_behind(b), "global");
}

static void deleting_sees_uses_in_unloaded_units(void **state)
{
    graph *world = *state;
    zot_object *root = reread(world, sample(world));
    assert_false(zot_delete(item(root, GLOBAL)));
    expect_error(world, "cannot delete node 'global'");
    assert_false(zot_delete(item(root, SECOND)));
    expect_error(world, "cannot delete box 'second'");
    assert_false(zot_delete(item(root, FIRST)));
    expect_error(world, "cannot delete box 'first'");
    assert_false(zot_is_loaded(item(root, FIRST)) || zot_is_loaded(item(root, SECOND)));
    put_object(content(root, SECOND), "link", NULL);
    assert_true(zot_unload(item(root, SECOND)));
    assert_true(zot_delete(item(root, POINTER)) && zot_delete(item(root, GLOBAL)));
    assert_true(zot_delete(item(root, FIRST)));
    assert_string_equal(brick_at(content(reread(world, root), 0), "name", 0).string, "b");
}

static void remember(void *data, zot_object *target)
{
    STY_PUSH((zot_objects *)data, target);
}

static void imports_are_listed_without_loading(void **state)
{
    zot_object *root = reread(*state, sample(*state));
    zot_objects seen = {0};
    assert_true(zot_each_import(item(root, FIRST), remember, &seen));
    assert_true(zot_each_import(item(root, SECOND), remember, &seen));
    assert_int_equal(seen.count, 1);
    assert_ptr_equal(seen.items[0], item(root, GLOBAL));
    assert_false(zot_is_loaded(item(root, FIRST)) || zot_is_loaded(item(root, SECOND)));
    STY_RELEASE(&seen);
}

static void an_unloaded_unit_cannot_be_written_without_its_imports(void **state)
{
    graph *world = *state;
    zot_object *root = reread(world, sample(world)), *global = zot_detach(item(root, GLOBAL));
    assert_false(zot_write(root, "a.suif"));
    expect_error(world,
                 "second.c: error: cannot store this box: the node that it refers to is out");
    zot_discard(global);
    assert_false(zot_write(root, "a.suif"));
    expect_error(world, "second.c: error: cannot store this box: it refers to a deleted object");
    assert_false(zot_load(item(root, SECOND)));
    expect_error(world, "second.c: error: this box refers to a deleted object");
}

static void references_into_a_discarded_unit_are_reported(void **state)
{
    graph *world = *state;
    zot_object *root = reread(world, sample(world));
    zot_discard(item(root, FIRST));
    assert_false(zot_verify(root));
    expect_error(world, "refers to a node that was deleted");
    assert_false(zot_write(root, "a.suif"));
    expect_error(world, "it refers to a deleted node");
}

static void heads_move_between_files(void **state)
{
    zot_object *roots[2];
    for (int stored = 0; stored < 2; stored++) {
        zot_object *from = random_graph(*state, 5, 300), *to = random_graph(*state, 6, 300);
        zot_object *shell = add_object(*state, NULL, NULL, "node", NULL);
        put_object(shell, "left", from);
        if (stored) {
            shell = reread(*state, shell);
            to = reread(*state, to);
        }
        put_object(to, "items", from = zot_detach(object_at(shell, "left", 0)));
        assert_true(zot_delete(shell));
        for (size_t i = 0; stored && item(from, i); i += 2)
            assert_true(zot_load(item(from, i)) && zot_unload(item(from, i)));
        roots[stored] = stored ? reread(*state, to) : to;
    }
    assert_same_tree(roots[0], roots[1]);
}

static void changed_units_spill_to_a_scratch_file(void **state)
{
    graph *world = *state;
    enum { BOXES = 6, SIZE = 400 << 10 };
    zot_object *root = add_object(world, NULL, NULL, "node", NULL);
    char *text = sty_alloc_zeroed(SIZE + 1, 1);
    for (int i = 0; i < BOXES; i++) {
        zot_object *box = add_object(world, root, "items", "box", NULL);
        put_object(add_object(world, box, "contents", "node", memset(text, 'a' + i, SIZE)), "link",
                   root);
        if (i == 3) {
            setenv("TMPDIR", "absent", 1);
            assert_false(zot_unload(box));
            expect_error(world, "cannot make a temporary file");
            setenv("TMPDIR", ".", 1);
        }
        assert_true(zot_unload(box) && !zot_is_loaded(box));
    }
    unsetenv("TMPDIR");
    zot_object *copy = reread(world, root);
    for (int i = 0; i < BOXES; i++) {
        memset(text, 'a' + i, SIZE);
        assert_true(strcmp(brick_at(content(root, i), "name", 0).string, text) == 0);
        assert_true(strcmp(brick_at(content(copy, i), "name", 0).string, text) == 0);
    }
    sty_free(text);
}

/* The same object in a tree that stays in memory, and in one that is stored. */
typedef struct pair {
    zot_object *model, *stored;
} pair;

/* Loads only the units on the way down. */
static pair descend(pair at, uint64_t *seed)
{
    while (random_below(seed, 5) > 0) {
        zot_objects children = {0};
        ZOT_EACH_CHILD (child, at.model)
            STY_PUSH(&children, child);
        if (children.count == 0)
            break;
        at.model = children.items[random_below(seed, children.count)];
        STY_RELEASE(&children);
        size_t index = 0;
        for (const zot_object *before = at.model; (before = zot_previous(before));)
            index++;
        at.stored = zot_get(at.stored, zot_owner_field(at.model), index).object;
    }
    return at;
}

static void move(pair what, pair to)
{
    for (const zot_object *above = to.model; above; above = zot_owner(above))
        if (above == what.model)
            return;
    const char *field = zot_find_field(to.model, "contents") >= 0 ? "contents" : "items";
    put_object(to.model, field, zot_detach(what.model));
    put_object(to.stored, field, zot_detach(what.stored));
}

static void step(graph *world, pair *root, uint64_t *seed)
{
    pair a = descend(*root, seed), b = descend(*root, seed);
    uint64_t choice = random_below(seed, 12);
    if (choice < 3) {
        put_object(a.model, "link", b.model);
        put_object(a.stored, "link", b.stored);
    } else if (choice < 5) {
        move(a, b);
    } else if (choice < 7 && a.model != root->model) {
        bool deleted = zot_delete(a.model);
        assert_int_equal(zot_delete(a.stored), deleted);
        capture_clear(&world->heard);
    } else if (choice < 9) {
        for (zot_object *above = a.stored; above; above = zot_owner(above))
            assert_true(zot_unload(above));
    } else if (choice == 9) {
        for (zot_object *above = b.stored; above; above = zot_owner(above))
            zot_unload_unchanged(above);
    } else if (choice == 10) {
        assert_true(zot_verify(root->stored));
    } else {
        zot_object *old = root->stored;
        root->stored = reread(world, old);
        assert_true(zot_delete(old));
    }
}

static void random_edits_agree_with_a_tree_in_memory(void **state)
{
    for (uint64_t run = 1; run <= 30; run++) {
        uint64_t seed = run;
        size_t size = run == 30 ? 10000 : 80;
        pair root = {random_graph(*state, run, size), random_graph(*state, run, size)};
        for (int i = 0; i < (run == 30 ? 100 : 300); i++)
            step(*state, &root, &seed);
        assert_same_tree(root.model, reread(*state, root.stored));
        assert_same_tree(root.model, root.stored);
    }
}

/* A box with children before and after its deferred ones, and four references to a global. */
static zot_object *full_box(const graph *world)
{
    zot_object *root = add_object(world, NULL, NULL, "node", "root");
    zot_object *box = add_object(world, root, "items", "box", "box");
    zot_object *global = add_object(world, root, "items", "node", "global");
    add_object(world, add_object(world, box, "items", "node", "a"), "left", "node", "b");
    zot_object *c = add_object(world, box, "contents", "node", "c");
    zot_object *d = add_object(world, c, "items", "box", "d");
    put_object(add_object(world, d, "contents", "node", "e"), "link", global);
    put_object(add_object(world, c, "left", "node", "f"), "links", global);
    put_object(add_object(world, box, "contents", "node", "g"), "link", d);
    put_object(d, "link", global);
    put_object(box, "uses", global);
    add_object(world, box, "lid", "node", "h");
    return reread(world, root);
}

static void assert_collects(const zot_object *root, const char *expected)
{
    zot_objects all = {0};
    sty_ion names = {0};
    zot_collect(root, NULL, ZOT_DEPTH_FIRST, &all);
    for (size_t i = 0; i < all.count; i++)
        sty_print(&names, "%s ", brick_at(all.items[i], "name", 0).string);
    assert_string_equal(sty_ion_text(&names), expected);
    sty_ion_release(&names);
    STY_RELEASE(&all);
}

static void a_unit_that_was_just_loaded_is_seen_as_a_walk_sees_it(void **state)
{
    zot_object *root = full_box(*state), *box = item(root, 0), *global = item(root, 1);
    size_t references = zot_reference_count(global);
    assert_collects(box, "box a b c d e f g h ");
    assert_int_equal(zot_reference_count(global), references + 4);
    zot_unload_unchanged(box);
    assert_false(zot_is_loaded(box));
    assert_int_equal(zot_reference_count(global), references);
    zot_discard(object_at(content(root, 0), "left", 0));
    assert_collects(box, "box a b c d e g h ");
    assert_true(zot_unload(box));
    add_object(*state, box, "contents", "node", "i");
    assert_collects(box, "box a b c d e g i h ");
}

enum { EDIT_KINDS = 14 };

/* Each way to change an object, applied to the unit of a full_box. */
static void edit(const graph *world, zot_object *root, int kind)
{
    zot_object *c = content(root, 0), *f = object_at(c, "left", 0), *g = zot_next(c);
    zot_object *loose = zot_new(world->context, zot_class_of(c));
    sty_map targets = {0};
    sty_map_put(&targets, item(root, 1), root);
    unsigned links = field_named(f, "links");
    switch (kind) {
    case 0: put_text(c, "name", "other"); break;
    case 1: put_number(c, "line", 7); break;
    case 2: put_object(c, "link", root); break;
    case 3: put_object(g, "link", NULL); break;
    case 4: put_object(f, "links", root); break;
    case 5: zot_set(f, links, 0, (zot_brick){.object = root}); break;
    case 6: zot_remove(f, links, 0); break;
    case 7: put_object(g, "left", loose); break;
    case 8: put_object(g, "items", loose); break;
    case 9: zot_insert_after(g, loose); break;
    case 10: zot_replace(f, loose); break;
    case 11: zot_detach(f); break;
    case 12: zot_delete(f); break;
    default: zot_redirect(c, &targets); break;
    }
    sty_map_release(&targets);
}

/* Hooks and checkers are not meant to edit, but nothing stops them. */
static void no_edit_is_lost_by_unloading_as_unchanged(void **state)
{
    for (int kind = 0; kind < EDIT_KINDS; kind++) {
        zot_object *kept = full_box(*state), *unloaded = full_box(*state);
        edit(*state, kept, kind);
        edit(*state, unloaded, kind);
        zot_unload_unchanged(item(unloaded, 0));
        assert_false(zot_is_loaded(item(unloaded, 0)));
        assert_same_tree(kept, reread(*state, unloaded));
    }
}

static bool name_all_but_reject_e(const zot_object *object, sty_therapist *doc)
{
    const char *name = brick_at(object, "name", 0).string;
    sty_warning(doc, STY_NOWHERE, "<%s>", name);
    return strcmp(name, "e") != 0;
}

static void a_unit_that_was_just_loaded_is_verified_in_full(void **state)
{
    graph *world = *state;
    zot_object *root = full_box(world), *global = zot_detach(item(root, 1));
    assert_false(zot_verify(root));
    assert_non_null(strstr(capture_text(&world->heard), "is not part of"));
    capture_clear(&world->heard);
    put_object(root, "items", global);
    static const zot_hooks hooks = {.verify = name_all_but_reject_e};
    zot_add_hooks(world->context, zot_find_class(world->context, "item"), &hooks);
    assert_false(zot_verify(root));
    /* The owners of what is rejected are not shown to hooks. */
    const char *at = capture_text(&world->heard);
    static const char *const names[] = {"<b>", "<a>", "<e>", "<f>", "<g>", "<h>", "<global>"};
    for (size_t i = 0; i < STY_COUNT(names); i++, at++) {
        assert_non_null(at = strchr(at, '<'));
        assert_memory_equal(at, names[i], strlen(names[i]));
    }
    assert_null(strchr(at, '<'));
    capture_clear(&world->heard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        graph_test(units_load_when_a_reference_is_followed),
        graph_test(empty_and_nested_heads_have_no_unit),
        graph_test(a_reference_survives_a_rewrite_of_its_target_alone),
        graph_test(a_target_that_moves_keeps_its_number_and_outlives_its_unit),
        graph_test(deleting_sees_uses_in_unloaded_units),
        graph_test(imports_are_listed_without_loading),
        graph_test(an_unloaded_unit_cannot_be_written_without_its_imports),
        graph_test(references_into_a_discarded_unit_are_reported),
        graph_test(heads_move_between_files),
        graph_test(changed_units_spill_to_a_scratch_file),
        graph_test(a_unit_that_was_just_loaded_is_seen_as_a_walk_sees_it),
        graph_test(a_unit_that_was_just_loaded_is_verified_in_full),
        graph_test(no_edit_is_lost_by_unloading_as_unchanged),
        graph_test(random_edits_agree_with_a_tree_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
