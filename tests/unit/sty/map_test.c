/* Maps against an array indexed by the key. */
#include "unit.h"

#include <sty/map.h>

enum { KEYS = 3000 };

static const char keys[KEYS];

static void check_contents(const sty_map *map, const size_t *model)
{
    size_t present = 0, visited = 0;
    for (size_t i = 0; i < KEYS; i++) {
        const sty_map_entry *entry = sty_map_find(map, keys + i);
        assert_int_equal(entry ? entry->number : 0, model[i]);
        present += model[i] != 0;
    }
    for (const sty_map_entry *entry = NULL; (entry = sty_map_next(map, entry)); visited++)
        assert_int_equal(entry->number, model[(const char *)entry->key - keys]);
    assert_int_equal(visited, present);
    assert_int_equal(map->count, present);
}

TEST(random_operations_match_the_model)
{
    for (uint64_t range = 3; range <= KEYS; range *= 10) {
        sty_map map = {0};
        size_t model[KEYS] = {0};
        uint64_t seed = range;
        for (size_t step = 1; step <= 50000; step++) {
            size_t i = random_below(&seed, range);
            if (random_below(&seed, 3) == 0) {
                assert_int_equal(sty_map_remove(&map, keys + i), model[i] != 0);
                model[i] = 0;
            } else {
                bool added = false;
                sty_map_entry *entry = sty_map_enter(&map, keys + i, &added);
                assert_int_equal(added, model[i] == 0);
                assert_int_equal(entry->number, model[i]);
                entry->number = model[i] = step;
            }
            if (step % 2000 == 0)
                check_contents(&map, model);
        }
        sty_map_release(&map);
    }
}

TEST(a_zeroed_map_is_empty)
{
    sty_map map = {0};
    assert_null(sty_map_get(&map, keys));
    assert_null(sty_map_next(&map, NULL));
    assert_false(sty_map_remove(&map, keys));
}

TEST(clearing_drops_a_table_that_has_become_too_large)
{
    sty_map map = {0};
    for (size_t i = 0; i < KEYS; i++)
        sty_map_put(&map, keys + i, &map);
    sty_map_clear(&map);
    assert_true(map.capacity > KEYS);
    sty_map_put(&map, keys, &map);
    assert_ptr_equal(sty_map_get(&map, keys), &map);
    assert_null(sty_map_get(&map, keys + 1));
    sty_map_clear(&map);
    assert_true(map.capacity < KEYS);
    assert_null(sty_map_get(&map, keys));
    sty_map_release(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_operations_match_the_model),
        cmocka_unit_test(a_zeroed_map_is_empty),
        cmocka_unit_test(clearing_drops_a_table_that_has_become_too_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
