/* Edit scripts are applied, and their lengths compared with the longest common subsequence. */
#include "unit.h"

#include <sty/diff.h>

static void copy_lines(sty_ion *out, const sty_lines *lines, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++)
        sty_put_bytes(out, lines->items[i].text, lines->items[i].size);
}

/* Releases the texts, and returns how many lines are removed or added. */
static size_t checked_cost(sty_ion texts[2])
{
    sty_diff diff = sty_diff_texts(texts[0].bytes, texts[0].size, texts[1].bytes, texts[1].size);
    sty_ion made = {0};
    size_t at = 0, cost = 0;
    for (size_t i = 0; i < diff.edits.count; i++) {
        sty_edit edit = diff.edits.items[i];
        copy_lines(&made, &diff.old_lines, at, edit.old_start);
        copy_lines(&made, &diff.new_lines, edit.new_start, edit.new_start + edit.new_count);
        at = edit.old_start + edit.old_count;
        cost += edit.old_count + edit.new_count;
    }
    copy_lines(&made, &diff.old_lines, at, diff.old_lines.count);
    assert_string_equal(sty_ion_text(&made), sty_ion_text(&texts[1]));
    sty_diff_release(&diff);
    sty_ion_release(&made);
    sty_ion_release(&texts[0]);
    sty_ion_release(&texts[1]);
    return cost;
}

static unsigned draw(uint64_t *seed, unsigned range)
{
    return (unsigned)random_below(seed, range);
}

TEST(short_scripts_are_the_shortest)
{
    enum { MOST = 24 };
    uint64_t seed = 1;
    for (unsigned round = 0; round < 3000; round++) {
        unsigned lines[2][MOST], count[2], common[MOST + 1][MOST + 1] = {{0}};
        sty_ion texts[2] = {{0}, {0}};
        for (size_t side = 0; side < 2; side++) {
            count[side] = draw(&seed, MOST);
            for (size_t i = 0; i < count[side]; i++)
                sty_print(&texts[side], "%u\n", lines[side][i] = draw(&seed, 2 + round % 9));
        }
        for (size_t x = 0; x < count[0]; x++)
            for (size_t y = 0; y < count[1]; y++)
                common[x + 1][y + 1] = lines[0][x] == lines[1][y]            ? common[x][y] + 1
                                       : common[x][y + 1] > common[x + 1][y] ? common[x][y + 1]
                                                                             : common[x + 1][y];
        assert_int_equal(checked_cost(texts), count[0] + count[1] - 2 * common[count[0]][count[1]]);
    }
}

TEST(a_long_block_is_moved)
{
    sty_ion texts[2] = {{0}, {0}};
    for (unsigned i = 0; i < 20000; i++) {
        sty_print(&texts[0], "%u\n}\n", i);
        sty_print(&texts[1], "%u\n}\n", (i + 1000) % 20000);
    }
    assert_int_equal(checked_cost(texts), 4000);
}

TEST(dissimilar_texts_get_a_right_script)
{
    uint64_t seed = 2;
    for (unsigned range = 2; range < 100000; range *= 13) {
        sty_ion texts[2] = {{0}, {0}};
        for (unsigned i = 0; i < 20000; i++)
            sty_print(&texts[i % 3 == 0], "%u\n", draw(&seed, range));
        assert_in_range(checked_cost(texts), 6000, 19999);
    }
}

TEST(hunks_are_unified)
{
    const char *old_text = "a\nb\nc\nd\ne\nf\ng\nh", *new_text = "b\nc\nD\ne\nf\ng\nh\n";
    sty_diff diff = sty_diff_texts(old_text, strlen(old_text), new_text, strlen(new_text));
    sty_ion out = {0};
    sty_diff_print(&diff, 1, &out);
    assert_string_equal(sty_ion_text(&out),
                        "@@ -1,5 +1,4 @@\n-a\n b\n c\n-d\n+D\n e\n"
                        "@@ -7,2 +6,2 @@\n g\n-h\n\\ No newline at end of file\n+h\n");
    sty_ion_release(&out);
    sty_diff_release(&diff);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_scripts_are_the_shortest),
        cmocka_unit_test(a_long_block_is_moved),
        cmocka_unit_test(dissimilar_texts_get_a_right_script),
        cmocka_unit_test(hunks_are_unified),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
