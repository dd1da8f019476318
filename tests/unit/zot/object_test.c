/* Bricks, owners, deletion and caches. */
#include "atlas.h"

#include <zot/verify.h>

static void assert_parts(const zot_object *region, const char *expected)
{
    char forward[32] = {0}, backward[32] = {0};
    size_t count = 0;
    ZOT_EACH_IN_LIST (part, atlas_region_parts(region))
        forward[count++] = *atlas_place_name(part);
    assert_int_equal(atlas_region_parts_count(region), count);
    for (zot_object *part = zot_last(atlas_region_parts(region)); part; part = zot_previous(part))
        backward[--count] = *atlas_place_name(part);
    assert_string_equal(forward, expected);
    assert_string_equal(backward, expected);
}

static void fields_start_at_their_defaults_and_hold_what_is_set(void **state)
{
    atlas *world = *state;
    zot_object *town = add_place(world, NULL, "a");
    assert_int_equal(atlas_town_people(town), -1);
    assert_int_equal(atlas_town_climate(town), ATLAS_TOWN_CLIMATE_WET);
    assert_string_equal(atlas_town_motto(town), "none \"yet\"");
    assert_null(atlas_town_flag(town));

    assert_true(atlas_town_set_people(town, INT64_MIN));
    assert_true(atlas_town_set_is_walled(town, true));
    assert_true(
        atlas_town_set_flag(town, sty_intern_bytes(zot_lexicon(world->context), "\0\1", 2)));
    assert_true(
        atlas_town_set_debt(town, sty_int_from_u64(zot_lexicon(world->context), UINT64_MAX)));
    assert_true(atlas_town_people(town) == INT64_MIN);
    assert_true(atlas_town_is_walled(town));
    assert_int_equal(atlas_town_climate(town), ATLAS_TOWN_CLIMATE_WET);
    assert_int_equal(sty_length(atlas_town_flag(town)), 2);
    assert_true(sty_int_low_bits(zot_get(town, ATLAS_TOWN_DEBT_FIELD, 0).integer) == UINT64_MAX);
    assert_int_equal(zot_find_field(town, "motto"), ATLAS_TOWN_MOTTO_FIELD);
    assert_int_equal(zot_find_field(town, "nothing"), -1);
}

static void lists_of_values_grow_and_shrink(void **state)
{
    atlas *world = *state;
    zot_object *town = add_place(world, NULL, "a");
    for (uint32_t i = 0; i < 1000; i++)
        assert_true(atlas_town_append_years(town, i));
    assert_true(zot_remove(town, ATLAS_TOWN_YEARS_FIELD, 1));
    assert_true(zot_set(town, ATLAS_TOWN_YEARS_FIELD, 0, (zot_brick){.integer = sty_int_small(9)}));
    assert_int_equal(atlas_town_years_count(town), 999);
    assert_int_equal(atlas_town_years_at(town, 0), 9);
    assert_int_equal(atlas_town_years_at(town, 1), 2);
    assert_int_equal(atlas_town_years_at(town, 998), 999);
    assert_false(zot_remove(town, ATLAS_TOWN_YEARS_FIELD, 999));
    assert_heard(world, "has no item 999");
}

static void setters_refuse_wrong_values(void **state)
{
    atlas *world = *state;
    zot_object *town = add_place(world, NULL, "a");
    zot_object *region = add_place(world, NULL, "R");
    assert_false(atlas_town_set_twin(town, region));
    assert_heard(world, "field 'twin' of town needs a town, not a region");
    assert_false(
        zot_set(town, ATLAS_TOWN_CLIMATE_FIELD, 0, (zot_brick){.integer = sty_int_small(3)}));
    assert_heard(world, "cannot hold 3");
    assert_false(
        zot_append(town, ATLAS_TOWN_YEARS_FIELD, (zot_brick){.integer = sty_int_small(-1)}));
    assert_heard(world, "cannot hold -1");
    assert_false(atlas_place_append_roads(town, NULL));
    assert_heard(world, "cannot hold NULL");
    assert_null(zot_new(world->context, &atlas_place_class));
    assert_heard(world, "class 'place' is abstract");

    zot_object *bridge = atlas_new_bridge(world->context, "b", town);
    assert_true(atlas_bridge_set_context(bridge, 8));
    assert_true(atlas_region_append_parts(region, bridge));
    assert_false(atlas_bridge_set_context(bridge, 9));
    assert_heard(world, "immutable");
    assert_int_equal(atlas_bridge_context(bridge), 8);
}

static void meaning_is_inherited_only_by_request(void **state)
{
    atlas *world = *state;
    zot_object *village = atlas_new_village(world->context, "v");
    zot_object *ruin = atlas_new_ruin(world->context, "r");
    assert_true(atlas_is_town(village) && atlas_is_town(ruin) && !atlas_is_region(ruin));
    assert_string_equal(zot_class_of(ruin)->tag, "place/town/ruin");
    assert_int_equal(zot_id(village), ATLAS_TOWN);
    assert_int_equal(zot_id(ruin), ATLAS_RUIN);
    assert_true(zot_class_has_property(&atlas_village_class, "inhabited"));
    assert_false(zot_class_has_property(&atlas_ruin_class, "inhabited"));
}

static void children_move_within_lists(void **state)
{
    atlas *world = *state;
    zot_object *region = add_place(world, NULL, "R");
    zot_object *b = add_place(world, region, "b");
    assert_true(zot_insert_before(b, add_place(world, NULL, "a")));
    assert_true(zot_insert_after(b, add_place(world, NULL, "d")));
    assert_true(zot_insert_after(b, add_place(world, NULL, "c")));
    assert_parts(region, "abcd");
    assert_true(zot_replace(b, add_place(world, NULL, "x")));
    assert_null(zot_owner(b));
    assert_true(zot_replace(atlas_region_parts_at(region, 3), b));
    assert_parts(region, "axcb");
    zot_detach(b);
    assert_parts(region, "axc");
    zot_detach(atlas_region_parts(region));
    assert_parts(region, "xc");
    ZOT_EACH_IN_LIST (part, atlas_region_parts(region))
        assert_true(zot_delete(part));
    assert_parts(region, "");
}

static void an_object_has_one_owner_and_no_cycle(void **state)
{
    atlas *world = *state;
    zot_object *top = add_place(world, NULL, "T");
    zot_object *inner = top;
    for (int i = 0; i < 100; i++)
        inner = add_place(world, inner, "I");
    zot_object *town = add_place(world, inner, "a");
    assert_false(atlas_region_set_capital(top, town));
    assert_heard(world, "has an owner");
    assert_false(atlas_region_append_parts(inner, top));
    assert_heard(world, "that owns it");
    assert_false(zot_replace(town, top));
    assert_heard(world, "that owns it");
    assert_false(atlas_region_append_parts(top, top));
    assert_heard(world, "that owns it");

    assert_true(atlas_region_set_capital(top, zot_detach(town)));
    assert_false(zot_insert_after(town, add_place(world, NULL, "b")));
    assert_heard(world, "is not a list");
    assert_true(atlas_region_set_capital(top, add_place(world, NULL, "c")));
    assert_null(zot_owner(town));
    assert_true(zot_verify(top));
}

static void what_is_referenced_is_not_deleted(void **state)
{
    atlas *world = *state;
    zot_object *top = add_place(world, NULL, "T");
    zot_object *region = add_place(world, top, "R");
    zot_object *a = add_place(world, region, "a");
    zot_object *b = add_place(world, region, "b");
    zot_object *outside = add_place(world, top, "o");
    assert_true(atlas_town_set_twin(a, b) && atlas_town_set_twin(b, a) &&
                atlas_town_set_twin(outside, b));
    assert_false(zot_delete(region));
    assert_heard(world, "cannot delete town 'b', which is still referenced");
    assert_parts(top, "Ro");
    assert_true(atlas_town_set_twin(outside, NULL) && atlas_place_append_roads(a, outside));
    assert_true(zot_delete(region));
    assert_false(zot_is_referenced(outside));
    assert_true(zot_verify(top));
}

static void a_discarded_target_is_found_by_the_verifier(void **state)
{
    atlas *world = *state;
    zot_object *top = add_place(world, NULL, "T");
    zot_object *a = add_place(world, top, "a");
    assert_true(atlas_place_set_file(top, "map.txt") && atlas_place_set_line(top, 4));
    assert_true(atlas_town_set_twin(a, add_place(world, top, "b")));
    zot_discard(atlas_town_twin(a));
    add_place(world, top, "c");
    assert_string_equal(atlas_place_name(atlas_town_twin(a)), "");
    assert_false(zot_verify(top));
    assert_heard(world, "map.txt:4: error: field 'twin' of town refers to a town that was deleted");

    assert_true(atlas_town_set_twin(a, add_place(world, NULL, "d")));
    assert_true(atlas_region_append_parts(top, zot_new(world->context, &atlas_bridge_class)));
    assert_false(zot_verify(top));
    assert_contains(capture_text(&world->heard), "is not part of the region");
    assert_heard(world, "field 'register' of bridge is absent");
}

static void count_release(void *data)
{
    ++*(int *)data;
}

static void caches_go_when_their_object_changes(void **state)
{
    static const zot_cache_kind kind = {count_release};
    atlas *world = *state;
    int released = 0;
    zot_object *region = add_place(world, NULL, "R");
    zot_object *town = add_place(world, region, "a");
    zot_cache_put(region, &kind, &released);
    assert_true(atlas_town_set_people(town, 3));
    assert_ptr_equal(zot_cache_take(region, &kind), &released);
    add_place(world, region, "b");
    assert_int_equal(released, 0);

    zot_cache_put(region, &kind, &released);
    assert_true(atlas_place_set_name(town, "c"));
    assert_null(zot_cache_get(region, &kind));
    zot_cache_put(region, &kind, &released);
    zot_detach(town);
    zot_cache_put(region, &kind, &released);
    zot_discard(region);
    assert_int_equal(released, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        atlas_test(fields_start_at_their_defaults_and_hold_what_is_set),
        atlas_test(lists_of_values_grow_and_shrink),
        atlas_test(setters_refuse_wrong_values),
        atlas_test(meaning_is_inherited_only_by_request),
        atlas_test(children_move_within_lists),
        atlas_test(an_object_has_one_owner_and_no_cycle),
        atlas_test(what_is_referenced_is_not_deleted),
        atlas_test(a_discarded_target_is_found_by_the_verifier),
        atlas_test(caches_go_when_their_object_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
