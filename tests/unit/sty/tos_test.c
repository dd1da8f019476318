/* Every strategy against a plain array, on random operations. */
#include "unit.h"

#include <sty/tos.h>

enum { MOST = 4000 };

typedef struct pair {
    sty_tos *tos;
    void *model[MOST];
    size_t count;
    uint64_t seed;
} pair;

static void *random_item(pair *both)
{
    return (void *)(uintptr_t)random_below(&both->seed, 1000000);
}

static void model_insert(pair *both, size_t index, void *item)
{
    memmove(both->model + index + 1, both->model + index, (both->count++ - index) * sizeof item);
    both->model[index] = item;
}

static void check_removal(pair *both, size_t index, void *item)
{
    assert_ptr_equal(item, both->model[index]);
    memmove(both->model + index, both->model + index + 1, (--both->count - index) * sizeof item);
}

static void step_by_index(pair *both)
{
    void *item = random_item(both);
    size_t index = random_below(&both->seed, both->count);
    switch (random_below(&both->seed, 6)) {
    case 0: assert_ptr_equal(sty_tos_get(both->tos, index), both->model[index]); break;
    case 1: sty_tos_set(both->tos, index, both->model[index] = item); break;
    case 2: check_removal(both, index, sty_tos_remove(both->tos, index)); break;
    case 3: check_removal(both, both->count - 1, sty_tos_pop(both->tos)); break;
    case 4:
        sty_tos_insert(both->tos, index, item);
        model_insert(both, index, item);
        break;
    default: sty_tos_push(both->tos, item); model_insert(both, both->count, item);
    }
}

static void step_by_iterator(pair *both, sty_tos_iter *at)
{
    if (!sty_tos_valid(at))
        *at = random_below(&both->seed, 4) ? sty_tos_first(both->tos) : sty_tos_last(both->tos);
    void *item = random_item(both);
    size_t index = at->index;
    switch (random_below(&both->seed, 6)) {
    case 0: sty_tos_next(at), index++; break;
    case 1: sty_tos_previous(at), index--; break;
    case 2: sty_tos_insert_before(both->tos, at, item), model_insert(both, index++, item); break;
    case 3: sty_tos_insert_after(both->tos, at, item), model_insert(both, index + 1, item); break;
    default: check_removal(both, index, sty_tos_remove_at(both->tos, at));
    }
    assert_int_equal(sty_tos_valid(at), index < both->count);
    if (index < both->count)
        assert_ptr_equal(sty_tos_item(at), both->model[index]);
}

static void check_contents(const pair *both)
{
    assert_int_equal(sty_tos_count(both->tos), both->count);
    size_t index = 0;
    for (sty_tos_iter at = sty_tos_first(both->tos); sty_tos_valid(&at); sty_tos_next(&at))
        assert_ptr_equal(sty_tos_item(&at), both->model[index++]);
    assert_int_equal(index, both->count);
    for (sty_tos_iter at = sty_tos_last(both->tos); sty_tos_valid(&at); sty_tos_previous(&at))
        assert_ptr_equal(sty_tos_item(&at), both->model[--index]);
    assert_int_equal(index, 0);
}

/* Spells of each style alternate, with two iterators that outlive them. Returns the number of
 * times that the form changed. */
static int exercise(sty_tos_strategy strategy, size_t size)
{
    pair both = {.tos = sty_tos_new(strategy), .seed = size};
    sty_tos_iter iterators[] = {sty_tos_first(both.tos), sty_tos_last(both.tos)};
    int changes = 0;
    for (int step = 0; step < 20000; step++) {
        while (both.count < size) {
            void *item = random_item(&both);
            sty_tos_push(both.tos, item);
            model_insert(&both, both.count, item);
        }
        sty_tos_strategy form = sty_tos_form(both.tos);
        if (step / 1000 % 2 || random_below(&both.seed, 200) == 0)
            step_by_index(&both);
        else
            step_by_iterator(&both, &iterators[random_below(&both.seed, 2)]);
        changes += sty_tos_form(both.tos) != form;
        if (step % 500 == 0)
            check_contents(&both);
    }
    sty_tos_clear(both.tos);
    both.count = 0;
    check_contents(&both);
    sty_tos_free(both.tos);
    return changes;
}

TEST(fixed_strategies_match_the_model)
{
    for (size_t size = 1; size <= 1000; size *= 10) {
        assert_int_equal(exercise(STY_TOS_ARRAY, size), 0);
        assert_int_equal(exercise(STY_TOS_LINKED, size), 0);
    }
}

TEST(the_adaptive_strategy_matches_the_model_through_conversions)
{
    exercise(STY_TOS_ADAPTIVE, 1);
    assert_true(exercise(STY_TOS_ADAPTIVE, 1000) >= 10);
}

TEST(the_adaptive_form_follows_the_style_of_use)
{
    sty_tos *tos = sty_tos_new(STY_TOS_ADAPTIVE);
    for (int i = 0; i < 1000; i++)
        sty_tos_push(tos, NULL);
    assert_int_equal(sty_tos_form(tos), STY_TOS_ARRAY);
    for (int i = 0; i < 1000; i++)
        sty_tos_insert(tos, 0, NULL);
    assert_int_equal(sty_tos_form(tos), STY_TOS_LINKED);

    /* Far apart, these would run up a debt if they had to seek. */
    sty_tos_iter front = sty_tos_first(tos), back = sty_tos_last(tos);
    for (; sty_tos_valid(&front); sty_tos_next(&front), sty_tos_previous(&back))
        assert_ptr_equal(sty_tos_item(&front), sty_tos_item(&back));
    assert_int_equal(sty_tos_form(tos), STY_TOS_LINKED);

    for (size_t i = 0; i < 1000; i++)
        assert_null(sty_tos_get(tos, i * 777 % 2000));
    assert_int_equal(sty_tos_form(tos), STY_TOS_ARRAY);
    sty_tos_free(tos);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_strategies_match_the_model),
        cmocka_unit_test(the_adaptive_strategy_matches_the_model_through_conversions),
        cmocka_unit_test(the_adaptive_form_follows_the_style_of_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
