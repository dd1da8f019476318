/* Each bad JSON or YAML file beside the one message that it must give. */
#include "graph.h"

#include <zot/flat.h>

typedef struct mistake {
    const char *text, *message;
} mistake;

/* These are JSON, and so YAML too, once ' is turned into ". Objects start at line 2. */
#define HEAD "{'format': 'suif', 'version': 1, 'root': 0, "
#define OBJECTS(objects) HEAD "'classes': [], 'objects': [\n" objects "]}"
#define CLASSES(classes) HEAD "'classes': [\n" classes "], 'objects': [" NODE(0, "") "]}"
#define FIELD(about) CLASSES("{'tag': 'item/x', 'fields': [" about "]}")
#define NODE(id, fields) "{'id': " #id ", 'tag': 'item/node', 'fields': {" fields "}}"
#define ROOT(fields) OBJECTS(NODE(0, fields))
#define OWNER(id, child) NODE(id, "'left': {'own': " #child "}")

static const mistake of_shape[] = {
    {"{'name': 'a package'}", "1:1: error: this is not IR"},
    {"{'format': 'llvm'}", "1:12: error: 'format': expected \"suif\", not \"llvm\""},
    {"{'format': 'suif', 'later': 0, 'version': 2}", "1:43: error: 'version': version 2 is newer"},
    {"{'format': 'suif', 'version': '1'}", "expected a version from 1 up"},
    {"{'format': 'suif', 'version': 1, 'objects': []}", "'root' is missing"},
    {HEAD "'object': []}", "unknown key 'object'; did you mean 'objects'?"},
    {HEAD "'root': 1}", "duplicate key 'root'"},
    {HEAD "'objects': 3}", "'objects': expected a list, not 3"},
    {OBJECTS(""), "1:42: error: 'root': dangling id: there is no object 0"},
    {OBJECTS("7"), "2:1: error: expected an object, not 7"},
    {OBJECTS("{'tag': 'item/node'}"), "an object needs an 'id'"},
    {OBJECTS("{'id': 0}"), "object 0: an object needs a 'tag'"},
    {OBJECTS("{'id': 0, 'field': {}}"), "unknown key 'field'; did you mean 'fields'?"},
    {OBJECTS("{'id': 0, 'tag': 'item/nod'}"), "unknown tag 'item/nod'; did you mean 'item/node'?"},
    {OBJECTS("{'id': 0, 'tag': 'item'}"), "object 0: class 'item' is abstract"},
    {OBJECTS("{'id': 0, 'tag': 'item/pin'}"), "object 0, field 'target': it is required"},
    {OBJECTS(NODE(0, "") ",\n " NODE(0, "")), "3:2: error: object 0: duplicate id"},
    {ROOT("'color': 'red'"), "class 'node' has no field 'color'; did you mean 'colour'?"},
    {ROOT("'colour': 'gren'"), "unknown value 'gren'; did you mean 'green'?"},
    {ROOT("'colour': 3"), "field 'colour': expected one of the enum's values, not 3"},
    {ROOT("'flag': 2"), "expected true or false, not 2"},
    {ROOT("'size': -1"), "expected an integer from 0 to 4294967295"},
    {ROOT("'weight': 1.5"), "expected an integer"},
    {ROOT("'weight': {'int': '1x'}"), "\"int\" takes a decimal integer"},
    {ROOT("'name': null"), "expected a string, not null"},
    {ROOT("'notes': [null]"), "expected a string, not null"},
    {ROOT("'notes': 'a'"), "expected a list"},
    {ROOT("'blob': {'bits': 'abc'}"), "two hex digits a byte"},
    {ROOT("'left': {'ref': 0}"), "expected {\"own\": id}"},
    {ROOT("'links': [null]"), "expected {\"ref\": id}"},
    {ROOT("'link': {'ref': 5}"), "2:1: error: object 0, field 'link': dangling id"},
    {OBJECTS(NODE(0, "'link': {'ref': 1}") "," NODE(1, "")), "refers to object 1, which nothing"},
    {OBJECTS(NODE(0, "'items': [{'own': 1}, {'own': 2}]") ",\n" OWNER(1, 2) "," NODE(2, "")),
     "3:1: error: object 1, field 'left': object 2 has two owners: object 0 owns it already"},
    {OBJECTS(OWNER(0, 0)), "an ownership cycle: object 0"},
    {OBJECTS(OWNER(0, 1) "," OWNER(1, 2) "," OWNER(2, 1)), "object 2, field 'left': an ownership"},
    {OBJECTS(NODE(0, "") "," OWNER(1, 2) "," OWNER(2, 1)), "an ownership cycle"},
    {OBJECTS("{'id': 0, 'tag': 'item/pin', 'fields': {'target': {'ref': 0}}}"),
     "needs class 'node', but object 0 is of class 'pin'"},
    {CLASSES("{'dialect': 'd'}"), "2:1: error: 'tag' is missing"},
    {CLASSES("{'tag': 'item//x'}"), "is not a class tag"},
    {CLASSES("{'tag': 'item/y'}, {'tag': 'item/y'}"), "2:20: error: class 'item/y': it is listed"},
    {CLASSES("{'tag': 'item/node', 'dialect': 'other'}"), "both claim the tag"},
    {CLASSES("{'tag': 'item/node', 'fields': [{'name': 'size', 'kind': 'string'}]}"),
     "is stored as string"},
    {FIELD("{'name': 'a', 'kind': 'strng'}"), "field 'a': unknown value 'strng'; did you mean"},
    {FIELD("{'name': 'a', 'kind': 'enum'}"), "an enum needs 'values'"},
    {FIELD("{'name': 'a', 'kind': 'ref', 'class': 'nod'}"), "unknown class 'nod'; did you mean"},
    {FIELD("{'name': 'a', 'kind': 'bits'}, {'name': 'a', 'kind': 'bits'}"), "listed twice"},
};

static const mistake of_json[] = {
    {"", "1:1: error: invalid JSON: expected '{' before the end of the file"},
    {"{'format' 'suif'}", "1:11: error: invalid JSON: expected ':'"},
    {OBJECTS(NODE(0, "") "\n" NODE(1, "")), "3:1: error: invalid JSON: expected ',' or ']'"},
    {ROOT("\n'size': 1,}"), "3:11: error: invalid JSON"},
    {ROOT("'size': 1, 'size': 2"), "duplicate object key"},
    {ROOT("'weight': 99999999999999999999"), "write a large integer as"},
    {ROOT("") " x", "expected the end of the file"},
};

static const mistake of_yaml[] = {
    {"", "expected a mapping"},
    {"format: suif\nobjects: [}", "2:11: error: invalid YAML"},
    {"format: \xff", "1:9: error: invalid YAML"},
    {"objects: [{a: 1, a: 2}]", "1:18: error: duplicate key 'a'"},
    {"objects: [{[]: 1}]", "expected a name as a key"},
    {"root: &a [*a]", "the alias '*a' has no complete anchor"},
    {"root: !!binary AA==", "has no meaning here"},
    {ROOT("") "\n---\na: 1", "a second YAML document"},
};

static void refuses(graph *world, zot_flat_syntax syntax, const char *text, const char *message)
{
    char *quoted = sty_copy_text(text);
    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    write_text_file("bad", quoted);
    sty_free(quoted);
    assert_null(zot_read_flat(world->context, "bad", syntax));
    expect_error(world, message);
}

static void mistakes_are_named_and_located(void **state)
{
    for (size_t i = 0; i < STY_COUNT(of_shape); i++) {
        refuses(*state, ZOT_JSON, of_shape[i].text, of_shape[i].message);
        refuses(*state, ZOT_YAML, of_shape[i].text, of_shape[i].message);
    }
    for (size_t i = 0; i < STY_COUNT(of_json); i++)
        refuses(*state, ZOT_JSON, of_json[i].text, of_json[i].message);
    for (size_t i = 0; i < STY_COUNT(of_yaml); i++)
        refuses(*state, ZOT_YAML, of_yaml[i].text, of_yaml[i].message);
}

static void every_truncation_gets_one_error(void **state)
{
    char text[] = FIELD("{'name': 'a', 'kind': 'enum', 'values': ['b'], 'default': 'b'}");
    for (size_t size = strlen(text); size-- > 0;) {
        text[size] = '\0';
        refuses(*state, ZOT_JSON, text, "bad:");
        refuses(*state, ZOT_YAML, text, "bad:");
    }
}

static void deep_nesting_is_refused(void **state)
{
    sty_ion text = {0};
    sty_put(&text, "{'root': ");
    for (int i = 0; i < 100000; i++)
        sty_put_char(&text, '[');
    refuses(*state, ZOT_JSON, sty_ion_text(&text), "maximum parsing depth");
    refuses(*state, ZOT_YAML, sty_ion_text(&text), "nested more than 32 deep");
    sty_ion_release(&text);
}

static void aliases_cannot_run_away(void **state)
{
    sty_ion wide = {0}, deep = {0};
    sty_put(&wide, "a0: &a0 x\n");
    sty_put(&deep, "a0: &a0 x\n");
    for (int i = 0; i < 60; i++) {
        sty_print(&wide, "a%d: &a%d [*a%d, *a%d, *a%d]\n", i + 1, i + 1, i, i, i);
        sty_print(&deep, "a%d: &a%d [*a%d]\n", i + 1, i + 1, i);
    }
    refuses(*state, ZOT_YAML, sty_ion_text(&wide), "runaway aliases");
    refuses(*state, ZOT_YAML, sty_ion_text(&deep), "nested more than 32 deep");
    sty_ion_release(&wide);
    sty_ion_release(&deep);
}

static void ownership_past_the_limit_is_refused(void **state)
{
    enum { LIMIT = 250000 };
    sty_ion text = {0};
    sty_put(&text, HEAD "'classes': [], 'objects': [");
    for (int i = 0; i <= LIMIT; i++)
        sty_print(&text, "{'id':%d,'tag':'node','fields':{'left':{'own':%d}}},", i, i + 1);
    sty_print(&text, "{'id':%d,'tag':'node'}]}", LIMIT + 1);
    refuses(*state, ZOT_JSON, sty_ion_text(&text),
            "object 250000, field 'left': objects are nested more than 250000 deep");
    sty_ion_release(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        graph_test(mistakes_are_named_and_located),
        graph_test(every_truncation_gets_one_error),
        graph_test(deep_nesting_is_refused),
        graph_test(aliases_cannot_run_away),
        graph_test(ownership_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
