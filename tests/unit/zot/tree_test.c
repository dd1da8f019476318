/* Operations on whole trees: walks, visitors, cloning, comparing and hooks. */
#include "atlas.h"

#include <zot/clone.h>
#include <zot/hooks.h>
#include <zot/verify.h>
#include <zot/visitor.h>
#include <zot/walk.h>

/* T(k; A(a, B(b)), c), where k is the capital. */
static zot_object *sample(const atlas *world)
{
    zot_object *top = add_place(world, NULL, "T");
    zot_object *region = add_place(world, top, "A");
    add_place(world, region, "a");
    add_place(world, add_place(world, region, "B"), "b");
    add_place(world, top, "c");
    assert_true(atlas_region_set_capital(top, atlas_new_village(world->context, "k")));
    return top;
}

static zot_object *named(const zot_object *root, const char *name)
{
    ZOT_EACH (place, root, NULL)
        if (strcmp(atlas_place_name(place), name) == 0)
            return place;
    return NULL;
}

static void assert_order(const zot_object *root, const zot_class *cls, zot_order order,
                         const char *expected)
{
    zot_objects found = {0};
    char names[16] = {0};
    zot_collect(root, cls, order, &found);
    for (size_t i = 0; i < found.count; i++)
        names[i] = *atlas_place_name(found.items[i]);
    STY_RELEASE(&found);
    assert_string_equal(names, expected);
}

static void walks_follow_their_order_and_filter(void **state)
{
    zot_object *top = sample(*state);
    assert_order(top, NULL, ZOT_DEPTH_FIRST, "TkAaBbc");
    assert_order(top, NULL, ZOT_UPWARD, "kabBAcT");
    assert_order(top, NULL, ZOT_BREADTH_FIRST, "TkAcaBb");
    assert_order(top, NULL, ZOT_FLAT, "kAc");
    assert_order(top, &atlas_town_class, ZOT_DEPTH_FIRST, "kabc");
    assert_order(top, &atlas_region_class, ZOT_UPWARD, "BAT");
    assert_order(top, &atlas_town_class, ZOT_BREADTH_FIRST, "kcab");
    assert_order(top, &atlas_region_class, ZOT_FLAT, "A");
    assert_order(named(top, "A"), NULL, ZOT_DEPTH_FIRST, "AaBb");
    assert_order(named(top, "a"), NULL, ZOT_UPWARD, "a");
    ZOT_EACH_UPWARD (town, top, &atlas_town_class)
        assert_true(zot_delete(town));
    assert_order(top, NULL, ZOT_DEPTH_FIRST, "TAB");
}

static bool note_town(void *data, zot_object *town)
{
    sty_put(data, atlas_place_name(town));
    return strcmp(atlas_place_name(town), "b") != 0;
}

static bool note_other(void *data, zot_object *place)
{
    sty_put_char(data, atlas_is_region(place) ? '-' : '?');
    return true;
}

static void visitors_fall_back_to_the_nearest_ancestor(void **state)
{
    sty_ion seen = {0};
    zot_visitor *visitor = zot_visitor_new();
    zot_visitor_on(visitor, &atlas_place_class, note_other);
    zot_visitor_on(visitor, &atlas_town_class, note_town);
    assert_false(zot_visit_tree(visitor, sample(*state), &seen));
    assert_string_equal(sty_ion_text(&seen), "-k-a-b");
    zot_visitor_free(visitor);
    sty_ion_release(&seen);
}

/* Otherwise a body that a pass only redirects would keep its stored bytes. */
static void redirecting_counts_as_an_edit(void **state)
{
    zot_object *top = sample(*state), *a = named(top, "a");
    assert_true(atlas_town_set_twin(a, named(top, "b")));
    sty_map targets = {0};
    sty_map_put(&targets, named(top, "b"), named(top, "c"));
    uint64_t edits = zot_edit_count(zot_context_of(top));
    assert_true(zot_redirect(top, &targets));
    sty_map_release(&targets);
    assert_ptr_equal(atlas_town_twin(a), named(top, "c"));
    assert_int_not_equal(zot_edit_count(zot_context_of(top)), edits);
}

static void clones_remap_only_references_within(void **state)
{
    zot_object *top = sample(*state);
    zot_object *region = named(top, "A"), *a = named(top, "a"), *b = named(top, "b"),
               *c = named(top, "c");
    assert_true(atlas_town_set_twin(a, b) && atlas_place_append_roads(b, c) &&
                atlas_place_append_roads(b, region));
    zot_object *copy = zot_clone(region, NULL);
    assert_null(zot_owner(copy));
    assert_true(zot_equal(region, copy));
    assert_ptr_equal(atlas_town_twin(named(copy, "a")), named(copy, "b"));
    assert_ptr_equal(atlas_place_roads_at(named(copy, "b"), 0), c);
    assert_ptr_equal(atlas_place_roads_at(named(copy, "b"), 1), copy);
    assert_ptr_equal(atlas_place_roads_at(b, 1), region);

    sty_map copies = {0};
    sty_map_put(&copies, c, top);
    zot_object *second = zot_clone(region, &copies);
    assert_ptr_equal(sty_map_get(&copies, a), named(second, "a"));
    assert_ptr_equal(atlas_place_roads_at(named(second, "b"), 0), top);
    assert_false(zot_equal(region, second));
    sty_map_release(&copies);

    zot_object *shallow = zot_clone_shallow(region);
    assert_string_equal(atlas_place_name(shallow), "A");
    assert_null(zot_first_child(shallow));
    assert_ptr_equal(atlas_town_twin(zot_clone_shallow(a)), b);
}

static void comparison_ignores_positions_alone(void **state)
{
    zot_object *one = sample(*state), *other = sample(*state);
    assert_true(atlas_place_set_line(named(one, "a"), 5));
    assert_true(zot_equal(one, other));
    assert_true(atlas_town_append_years(named(one, "a"), 5));
    assert_false(zot_equal(one, other));
    assert_true(atlas_town_append_years(named(other, "a"), 5));
    assert_true(atlas_town_set_twin(named(one, "a"), named(one, "b")));
    assert_true(atlas_town_set_twin(named(other, "a"), named(other, "c")));
    assert_false(zot_equal(one, other));
    assert_true(atlas_town_set_twin(named(other, "a"), named(other, "b")));
    assert_true(zot_equal(one, other));
    zot_discard(named(other, "c"));
    assert_false(zot_equal(one, other));
}

static bool has_people(const zot_object *town, sty_therapist *doc)
{
    return STY_WANT(doc, atlas_town_people(town) != 0, STY_NOWHERE, "%s is empty",
                    atlas_place_name(town));
}

/* Gives the copy a twin of its own, if the twin was not copied with it. */
static void found_twin(zot_object *copy, zot_object *root, sty_map *copies)
{
    zot_object *twin = atlas_town_twin(copy);
    if (twin && zot_root(twin) != root && !sty_map_get(copies, twin))
        sty_map_put(copies, twin, atlas_new_town(zot_context_of(copy), "fresh"));
}

static void hooks_serve_subclasses(void **state)
{
    static const zot_hooks hooks = {.verify = has_people, .close_clone = found_twin};
    atlas *world = *state;
    zot_object *top = sample(world);
    zot_add_hooks(world->context, &atlas_town_class, &hooks);
    assert_true(atlas_town_set_twin(named(top, "a"), named(top, "c")) &&
                atlas_place_append_roads(named(top, "B"), named(top, "c")));
    zot_object *copy = zot_clone(named(top, "A"), NULL);
    assert_string_equal(atlas_place_name(atlas_town_twin(named(copy, "a"))), "fresh");
    assert_ptr_equal(atlas_place_roads_at(named(copy, "B"), 0), atlas_town_twin(named(copy, "a")));

    assert_true(atlas_town_set_people(named(top, "k"), 0) &&
                atlas_town_set_people(named(top, "c"), 0));
    assert_true(zot_verify_object(top));
    assert_false(zot_verify(top));
    assert_heard(world, "k is empty\nerror: c is empty");
}

static void nothing_recurses_on_depth(void **state)
{
    enum { DEPTH = 500000 };
    zot_object *top = add_place(*state, NULL, "T");
    zot_object *inner = top;
    for (int i = 0; i < DEPTH; i++) {
        inner = add_place(*state, inner, "I");
        assert_true(atlas_place_append_roads(inner, zot_owner(inner)));
    }
    zot_object *copy = zot_clone(top, NULL);
    size_t count = 0;
    ZOT_EACH_UPWARD (place, copy, NULL)
        count++;
    assert_int_equal(count, DEPTH + 1);
    assert_true(zot_equal(top, copy) && zot_verify(copy) && zot_delete(copy));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        atlas_test(walks_follow_their_order_and_filter),
        atlas_test(visitors_fall_back_to_the_nearest_ancestor),
        atlas_test(redirecting_counts_as_an_edit),
        atlas_test(clones_remap_only_references_within),
        atlas_test(comparison_ignores_positions_alone),
        atlas_test(hooks_serve_subclasses),
        atlas_test(nothing_recurses_on_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
