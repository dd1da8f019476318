/* Schemas that are read at run time. */
#include "atlas.h"
#include "folder.h"

static const zot_dialect *load(const atlas *world, const char *text)
{
    write_text_file("s.yaml", text);
    return zot_load_dialect(world->context, "s.yaml");
}

static void a_loaded_class_works_as_its_base(void **state)
{
    atlas *world = *state;
    assert_non_null(load(
        world,
        "\xef\xbb\xbf# ports\r\ndialect: sea\r\nversion: 3\r\nrequires: [atlas]\r\nclasses:\r\n"
        "  - name: port\r\n    extends: town\r\n    fields:\r\n"
        "      - {name: depth, kind: integer, default: 0x10}\r\n"
        "      - {name: ships, kind: own, class: ship, list: true}\r\n  - name: ship"));
    const zot_class *port = zot_find_class(world->context, "place/town/port");
    assert_ptr_equal(port, zot_find_class(world->context, "port"));
    assert_int_equal(port->dialect->version, 3);
    zot_object *object = zot_new(world->context, port);
    assert_true(atlas_town_set_people(object, 5));
    assert_int_equal(atlas_town_people(object), 5);
    assert_int_equal(zot_id(object), 0);
    assert_int_equal(
        sty_int_to_i64(zot_get(object, (unsigned)zot_find_field(object, "depth"), 0).integer), 16);
    zot_object *ship = zot_new(world->context, zot_find_class(world->context, "ship"));
    assert_true(
        zot_append(object, (unsigned)zot_find_field(object, "ships"), (zot_brick){.object = ship}));
    assert_ptr_equal(zot_owner(ship), object);
}

#define START "dialect: x\nrequires: [atlas]\nclasses:\n"
#define FIELD(text) START "- name: a\n  extends: town\n  fields:\n  - {" text "}\n"

static void mistakes_are_located_and_leave_nothing_behind(void **state)
{
    static const char *const cases[][2] = {
        {"", "s.yaml: error: the file is empty"},
        {"[a", "s.yaml:2:1: error: invalid YAML"},
        {"dialect: x\n\xff", "s.yaml:2:1: error: invalid YAML"},
        {"- a", "1:1: error: a schema must be a mapping"},
        {"version: 1", "needs the key 'dialect'"},
        {"dialect: x\n---\ndialect: y", "3:1: error: a second YAML document"},
        {"dialect: x\nclases: []", "2:1: error: unknown key 'clases'; did you mean 'classes'?"},
        {"dialect: x\ndialect: y", "2:1: error: the key 'dialect' is given twice"},
        {"dialect: atlas", "1:10: error: a dialect named 'atlas' is already loaded"},
        {"dialect: x\nrequires: [atlass]",
         "2:12: error: dialect 'atlass' is not loaded; did you mean 'atlas'?"},
        {"dialect: x\nclasses: [{name: a, extends: town}]", "add that to 'requires'"},
        {"dialect: x\nclasses: &a [*a]", "a class must be a mapping"},
        {"dialect: x\nfirst_id: 1000\nclasses: [{name: a}]", "the number of class 'place'"},
        {START "- {name: a, extends: twon}",
         "4:22: error: unknown class 'twon'; did you mean 'town'?"},
        {START "- {name: a, extends: a}", "class 'a' extends itself"},
        {START "- {name: a, extends: b}\n- {name: b, extends: a}", "'b' must come before 'a'"},
        {START "- {name: a}\n- {name: a}", "5:10: error: class 'a' is defined twice"},
        {START "- {name: town}", "dialects 'atlas' and 'x' both claim class 'town'"},
        {START "- {name: a/b}", "'a/b' is not a name"},
        {FIELD("name: f"), "7:5: error: a field needs a 'kind'"},
        {FIELD("name: f, kind: strng"),
         "7:21: error: unknown kind 'strng'; did you mean 'string'?"},
        {FIELD("name: roads, kind: string"), "class 'place' already has a field 'roads'"},
        {FIELD("name: f, kind: string, class: town"),
         "'class' does not apply to a field of kind string"},
        {FIELD("name: f, kind: integer, default: many"), "expected an integer, not 'many'"},
        {FIELD("name: f, kind: natural, default: -1"), "-1 is not between 0 and 4294967295"},
        {FIELD("name: f, kind: enum"), "an enum needs"},
        {FIELD("name: f, kind: enum, values: [p, p]"), "'p' is listed twice"},
        {FIELD("name: f, kind: ref, list: maybe"), "expected true or false"},
    };
    atlas *world = *state;
    for (size_t i = 0; i < STY_COUNT(cases); i++) {
        assert_null(load(world, cases[i][0]));
        assert_int_equal(world->heard.errors, 1);
        assert_heard(world, cases[i][1]);
        assert_null(zot_find_class(world->context, "a"));
    }
    assert_non_null(load(world, FIELD("name: f, kind: ref")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        atlas_test(a_loaded_class_works_as_its_base),
        atlas_test(mistakes_are_located_and_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, enter_fresh_folder, remove_fresh_folder);
}
