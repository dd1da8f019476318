/* Bit sets of different lengths against arrays of booleans. */
#include "unit.h"

#include <sty/bitset.h>

enum { RANGE = 300 };

typedef struct pair {
    sty_bitset set;
    bool model[RANGE];
} pair;

static pair random_pair(uint64_t *seed)
{
    pair both = {0};
    size_t range = 1 + random_below(seed, RANGE);
    for (size_t steps = random_below(seed, 6) * random_below(seed, 20); steps > 0; steps--) {
        size_t n = random_below(seed, range);
        bool member = random_below(seed, 3) > 0;
        bool changed = member ? sty_bitset_add(&both.set, n) : sty_bitset_remove(&both.set, n);
        assert_int_equal(changed, both.model[n] != member);
        both.model[n] = member;
    }
    return both;
}

static void check_contents(const pair *both)
{
    size_t count = 0, next = STY_NO_BIT;
    for (size_t n = RANGE; n-- > 0;) {
        count += both->model[n];
        next = both->model[n] ? n : next;
        assert_int_equal(sty_bitset_has(&both->set, n), both->model[n]);
        assert_int_equal(sty_bitset_next(&both->set, n), next);
    }
    assert_int_equal(sty_bitset_count(&both->set), count);
}

TEST(set_operations_match_their_truth_tables)
{
    static const struct {
        bool (*apply)(sty_bitset *, const sty_bitset *);
        bool truth[2][2];
    } operations[] = {
        {sty_bitset_unite, {{0, 1}, {1, 1}}},
        {sty_bitset_intersect, {{0, 0}, {0, 1}}},
        {sty_bitset_subtract, {{0, 0}, {1, 0}}},
    };
    uint64_t seed = 1;
    for (int round = 0; round < 900; round++) {
        pair a = random_pair(&seed), b = random_pair(&seed);
        assert_int_equal(sty_bitset_equal(&a.set, &b.set), memcmp(a.model, b.model, RANGE) == 0);
        bool changed = false;
        for (size_t n = 0; n < RANGE; n++) {
            bool member = operations[round % 3].truth[a.model[n]][b.model[n]];
            changed |= member != a.model[n];
            a.model[n] = member;
        }
        assert_int_equal(operations[round % 3].apply(&a.set, &b.set), changed);
        check_contents(&a);
        sty_bitset_copy(&a.set, &b.set);
        assert_true(sty_bitset_equal(&a.set, &b.set));
        sty_bitset_clear(&b.set);
        assert_int_equal(sty_bitset_count(&b.set), 0);
        sty_bitset_release(&a.set);
        sty_bitset_release(&b.set);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(set_operations_match_their_truth_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
