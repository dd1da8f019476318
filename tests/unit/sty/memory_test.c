/* Pools, vectors, the lexicon, and what is left of them when memory runs out. */
#include "unit.h"

#include <pthread.h>
#include <stdio.h>
#include <sty/ion.h>
#include <sty/lexicon.h>
#include <sty/map.h>
#include <sty/pool.h>
#include <sty/vector.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

TEST(pool_blocks_are_aligned_and_never_overlap)
{
    enum { BLOCKS = 20000 };
    static unsigned char *blocks[BLOCKS];
    static size_t sizes[BLOCKS];
    sty_pool pools[2] = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 3 * BLOCKS; step++) {
        size_t i = random_below(&seed, BLOCKS);
        sty_pool *pool = &pools[i % 2];
        sty_pool_recycle(pool, blocks[i], sizes[i]);
        sizes[i] = random_below(&seed, step % 5000 ? 600 : 1000000);
        blocks[i] = memset(sty_pool_alloc(pool, sizes[i]), (unsigned char)i, sizes[i]);
        assert_int_equal((uintptr_t)blocks[i] % 8, 0);
    }
    for (size_t i = 0; i < BLOCKS; i++)
        if (sizes[i] > 0)
            assert_true(blocks[i][0] == i % 256 && blocks[i][sizes[i] - 1] == i % 256);
    sty_pool_release(&pools[0]);
    sty_pool_release(&pools[1]);
}

TEST(a_recycled_block_is_used_again)
{
    sty_pool pool = {0};
    void *block = memset(sty_pool_alloc(&pool, 20), 1, 20);
    uintptr_t address = (uintptr_t)block;
    sty_pool_recycle(&pool, block, 20);
#ifdef __SANITIZE_ADDRESS__
    assert_true(__asan_address_is_poisoned((void *)address));
#endif
    void *again = sty_pool_alloc_zeroed(&pool, 24);
    assert_int_equal((uintptr_t)again, address);
    assert_memory_equal(again, (char[24]){0}, 24);
    sty_pool_release(&pool);
}

TEST(interned_strings_are_unique_and_know_their_size)
{
    sty_lexicon *lexicon = sty_lexicon_new();
    assert_null(sty_lexicon_find(lexicon, "a", 1));
    const char *a = sty_intern(lexicon, "a");
    const char *longer = sty_intern_bytes(lexicon, "a\0b", 3);
    assert_ptr_equal(sty_intern_bytes(lexicon, "ab", 1), a);
    assert_ptr_equal(sty_lexicon_find(lexicon, "a\0b", 3), longer);
    assert_memory_equal(longer, "a\0b", 4);
    assert_int_equal(sty_length(longer), 3);
    assert_int_equal(sty_serial(longer), 1);
    assert_int_equal((uintptr_t)longer % 8, 0);
    assert_ptr_equal(sty_intern_bytes(lexicon, NULL, 0), sty_intern(lexicon, ""));
    sty_lexicon_free(lexicon);
}

enum { NAMES = 20000 };

typedef struct interner {
    sty_lexicon *lexicon;
    const char *names[NAMES];
} interner;

static void *intern_names(void *data)
{
    interner *job = data;
    for (int i = 0; i < NAMES; i++) {
        char name[32];
        snprintf(name, sizeof name, "name%d", i);
        job->names[i] = sty_intern(job->lexicon, name);
    }
    return NULL;
}

TEST(threads_agree_on_a_shared_lexicon)
{
    static interner ours, theirs;
    ours.lexicon = theirs.lexicon = sty_lexicon_new();
    sty_lexicon_share(ours.lexicon, true);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, intern_names, &theirs), 0);
    intern_names(&ours);
    pthread_join(thread, NULL);
    assert_memory_equal(ours.names, theirs.names, sizeof ours.names);
    assert_int_equal(sty_serial(sty_intern(ours.lexicon, "new")), NAMES);
    sty_lexicon_free(ours.lexicon);
}

typedef struct containers {
    sty_lexicon *lexicon;
    sty_map map;
    sty_ion text;
    STY_VECTOR(const char *) names;
} containers;

static void fill(void *data)
{
    containers *all = data;
    all->lexicon = sty_lexicon_new();
    sty_lexicon_share(all->lexicon, true);
    for (int i = 0; i < 1000; i++) {
        sty_put_number(&all->text, i % 10);
        STY_PUSH(&all->names, sty_intern(all->lexicon, sty_ion_text(&all->text)));
        sty_map_put(&all->map, STY_LAST(&all->names), all);
    }
}

TEST(each_allocation_can_fail_without_a_leak_or_a_held_lock)
{
    size_t nth = 0;
    for (bool finished = false; !finished;) {
        containers all = {0};
        sty_fail_allocation(++nth);
        finished = sty_guard(fill, &all);
        assert_int_equal(sty_fail_allocation(0) > 0, finished);
        while (all.names.count > 0) {
            const char *name = STY_POP(&all.names);
            assert_ptr_equal(sty_intern(all.lexicon, name), name);
        }
        sty_lexicon_free(all.lexicon);
        sty_map_release(&all.map);
        sty_ion_release(&all.text);
        STY_RELEASE(&all.names);
    }
    assert_true(nth > 20);
}

static void overflow_a_size(void *data)
{
    sty_free(sty_alloc_zeroed(SIZE_MAX / 2 + 2, 2));
    *(int *)data = -1;
}

static void survive_then_fail(void *data)
{
    *(int *)data += !sty_guard(overflow_a_size, data);
    sty_pool pool = {0};
    *(char *)sty_pool_alloc(&pool, (size_t)PTRDIFF_MAX) = 0;
}

TEST(guards_nest)
{
    int caught = 0;
    assert_false(sty_guard(survive_then_fail, &caught));
    assert_int_equal(caught, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pool_blocks_are_aligned_and_never_overlap),
        cmocka_unit_test(a_recycled_block_is_used_again),
        cmocka_unit_test(interned_strings_are_unique_and_know_their_size),
        cmocka_unit_test(threads_agree_on_a_shared_lexicon),
        cmocka_unit_test(each_allocation_can_fail_without_a_leak_or_a_held_lock),
        cmocka_unit_test(guards_nest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
