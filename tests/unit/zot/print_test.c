/* What zot_print writes, on a small language that has nothing to do with the IR. */
#include "text.h"

#include <zot/file.h>
#include <zot/walk.h>

static const char schema[] =
    "dialect: calc\n"
    "classes:\n"
    "  - name: term\n"
    "    syntax: notes remarks\n"
    "    fields:\n"
    "      - {name: remarks, kind: own, class: term, list: true}\n"
    "      - {name: file, kind: string, optional: true, position: true}\n"
    "      - {name: line, kind: natural, default: 0, position: true}\n"
    "      - {name: column, kind: natural, default: 0, position: true}\n"
    "  - {name: sheet, extends: term, syntax: '{terms}',\n"
    "     fields: [{name: terms, kind: own, class: term, list: true}]}\n"
    "  - {name: cell, extends: term, syntax: name name,\n"
    "     fields: [{name: name, kind: string}, {name: mask, kind: bits, optional: true},\n"
    "              {name: link, kind: ref, optional: true}]}\n"
    "  - {name: page, extends: cell, syntax: 'form page {body}',\n"
    "     fields: [{name: body, kind: own, class: term, deferred: true}]}\n"
    "  - {name: use, extends: term, syntax: bare cell, fields: [{name: cell, kind: ref}]}\n"
    "  - {name: number, extends: term, syntax: number value,\n"
    "     fields: [{name: value, kind: integer}]}\n"
    "  - {name: pair, extends: term, fields: [{name: a, kind: own}, {name: b, kind: own}]}\n"
    "  - {name: minus, extends: pair, syntax: '-'}\n"
    "  - {name: times, extends: pair, syntax: '*'}\n";

static const char two_pages[] = "{\n"
                                "  calc::cell x\n"
                                "  calc::page first {\n"
                                "    calc::cell x\n"
                                "    calc::cell x#2\n"
                                "    x - x#2 - calc::use(.x)\n"
                                "  }\n"
                                "  calc::page second {\n"
                                "    calc::cell y(link: first.#2)\n"
                                "    x * y\n"
                                "  }\n"
                                "}\n";

static int open_world(void **state)
{
    *state = sty_alloc(sizeof(text_world));
    text_world_open(*state, schema);
    return 0;
}

static int close_world(void **state)
{
    text_world_close(*state);
    sty_free(*state);
    return 0;
}

static void assert_body(const zot_object *root, const char *expected)
{
    char *text = printed(root, ZOT_TEXT);
    assert_string_equal(strstr(text, "\n\n") + 2, expected);
    sty_free(text);
}

static zot_object *nth_child(const zot_object *object, unsigned index)
{
    zot_object *child = zot_first_child(object);
    while (index-- > 0)
        child = zot_next_sibling(child);
    return child;
}

static void parentheses_appear_only_where_needed(void **state)
{
    assert_body(parse(*state, "times(minus(minus(1, 2), minus(3, 4)), ((5)))"),
                "(1 - 2 - (3 - 4)) * 5\n");
}

static void awkward_values_are_spelt_out(void **state)
{
    const char *text = "{\n"
                       "  calc::cell 'a b\\xff\\x00é'(mask: x\"00ff\")\n"
                       "  calc::cell 'none'\n"
                       "  calc::cell n#2(name: \"n#2\")\n"
                       "  calc::number(value: -123456789012345678901234567890)\n"
                       "}\n";
    assert_body(parse(*state, text), text);
}

static void positions_end_the_line_and_notes_stand_above(void **state)
{
    const char *text = "{\n"
                       "  # 7\n"
                       "  1 - 2                                                         "
                       "@\"a.c\":3:5,,4:1\n"
                       "  3                                                             @4:2\n"
                       "}\n";
    zot_object *root = parse(*state, text);
    assert_body(root, text);
    sty_position where = zot_position(nth_child(root, 1));
    assert_string_equal(where.file, "a.c");
    assert_int_equal(where.line, 4);
    assert_int_equal(where.column, 2);
}

static void labels_are_scoped_and_units_stay_unloaded(void **state)
{
    text_world *world = *state;
    zot_object *root = through_binary(world, parse(world, two_pages));
    assert_body(root, two_pages);
    for (zot_style style = ZOT_TEXT; style <= ZOT_BRICKS; style++) {
        sty_free(printed(root, style));
        assert_false(zot_is_loaded(zot_first_child(root)->next));
        assert_false(zot_is_loaded(zot_first_child(root)->next->next));
    }
}

static void a_part_loads_no_other_unit(void **state)
{
    text_world *world = *state;
    zot_object *root = through_binary(world, parse(world, two_pages));
    zot_object *first = zot_first_child(root)->next;
    const char *expected = "calc::page second {\n  calc::cell y(link: ?)\n  x * y\n}\n";
    assert_prints(first->next, ZOT_TEXT, expected);
    assert_false(zot_is_loaded(first));
    assert_true(zot_load_all(root));
    assert_prints(first->next, ZOT_TEXT, expected);
}

static void trees_and_bricks_list_objects_and_fields(void **state)
{
    zot_object *root = parse(*state, "pair(cell x, x) @1:2");
    assert_prints(root, ZOT_TREE, "pair  @1:2\n  a: cell x (name: \"x\")\n  b: use (cell: x)\n");
    assert_prints(nth_child(root, 1), ZOT_BRICKS,
                  "term/use\n  remarks: own []\n  file: string none\n  line: natural 0\n"
                  "  column: natural 0\n  cell: ref x\n");
}

static void deep_chains_give_linear_output(void **state)
{
    enum { DEPTH = 100000 };
    static const char *const shapes[][2] = {{"", " - 1"}, {"1 - (", ")"}, {"page p {", "}"}};
    for (size_t i = 0; i < STY_COUNT(shapes); i++) {
        sty_ion source = {0};
        for (int level = 0; level < DEPTH; level++)
            sty_put(&source, shapes[i][0]);
        sty_put(&source, "1");
        for (int level = 0; level < DEPTH; level++)
            sty_put(&source, shapes[i][1]);
        zot_object *root = parse(*state, sty_ion_text(&source));
        char *text = printed(root, ZOT_TEXT), *tree = printed(root, ZOT_TREE);
        assert_in_range(strlen(text), DEPTH, 200 * DEPTH);
        assert_in_range(strlen(tree), DEPTH, 300 * DEPTH);
        assert_prints(parse(*state, text), ZOT_TREE, tree);
        sty_free(text);
        sty_free(tree);
        sty_ion_release(&source);
    }
}

static void a_text_too_large_to_hold_keeps_its_order(void **state)
{
    enum { SIZE = 17 << 20 };
    sty_ion source = {0};
    sty_put(&source, "calc::cell x(mask: x\"");
    for (uint64_t seed = 1; source.size < SIZE; source.size += 1024)
        memset(sty_ion_room(&source, 1024), (int)('0' + random_below(&seed, 10)), 1024);
    sty_put(&source, "\")\n");
    sty_ion sheet = {0};
    const char *cell = sty_ion_text(&source);
    sty_print(&sheet, "{\n  %s  1\n  calc::cell y%s  2\n}\n", cell, strchr(cell, '('));
    char *text = printed(parse(*state, sty_ion_text(&sheet)), ZOT_TEXT);
    assert_true(strcmp(strstr(text, "\n\n") + 2, sty_ion_text(&sheet)) == 0);
    sty_free(text);
    sty_ion_release(&source);
    sty_ion_release(&sheet);
}

#define calc_test(test) cmocka_unit_test_setup_teardown(test, open_world, close_world)

int main(void)
{
    void *folder;
    if (enter_fresh_folder(&folder) != 0)
        return 1;
    const struct CMUnitTest tests[] = {
        calc_test(parentheses_appear_only_where_needed),
        calc_test(awkward_values_are_spelt_out),
        calc_test(positions_end_the_line_and_notes_stand_above),
        calc_test(labels_are_scoped_and_units_stay_unloaded),
        calc_test(a_part_loads_no_other_unit),
        calc_test(trees_and_bricks_list_objects_and_fields),
        calc_test(deep_chains_give_linear_output),
        calc_test(a_text_too_large_to_hold_keeps_its_order),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return remove_fresh_folder(&folder) != 0 || failures > 0;
}
