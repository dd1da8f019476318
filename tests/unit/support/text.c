#include "text.h"

#include <stdio.h>
#include <zot/file.h>

void text_world_open(text_world *world, const char *schema)
{
    capture_start(&world->heard, sty_therapist_new("test"));
    world->context = zot_context_new(world->heard.doc);
    if (!schema)
        return;
    write_text_file("schema.yaml", schema);
    if (!zot_load_dialect(world->context, "schema.yaml"))
        fail_msg("%s%s", capture_text(&world->heard), schema);
}

void text_world_close(text_world *world)
{
    sty_therapist *doc = world->heard.doc;
    assert_string_equal(capture_text(&world->heard), "");
    zot_context_free(world->context);
    capture_stop(&world->heard);
    sty_therapist_free(doc);
}

char *printed(const zot_object *object, zot_style style)
{
    sty_ion out = {0};
    assert_true(zot_print(object, style, &out));
    char *text = sty_copy_text(sty_ion_text(&out));
    assert_int_equal(strlen(text), out.size);
    sty_ion_release(&out);
    return text;
}

void assert_prints(const zot_object *object, zot_style style, const char *expected)
{
    char *text = printed(object, style);
    size_t same = 0;
    while (text[same] && text[same] == expected[same])
        same++;
    size_t from = same < 300 ? 0 : same - 300;
    if (text[same] != expected[same])
        fail_msg("printed:\n%.400s\nexpected:\n%.400s", text + from, expected + from);
    sty_free(text);
}

zot_object *try_parse(text_world *world, const char *text)
{
    write_text_file("in.sir", text);
    return zot_read_text(world->context, "in.sir");
}

zot_object *parse(text_world *world, const char *text)
{
    zot_object *root = try_parse(world, text);
    if (!root) {
        fputs(strlen(text) < 100000 ? text : "", stderr);
        fail_msg("%s", capture_text(&world->heard));
    }
    return root;
}

zot_object *through_binary(text_world *world, zot_object *root)
{
    sty_ion bytes = {0};
    assert_true(zot_write_to(root, &bytes));
    zot_object *copy = zot_read_bytes(world->context, "copy", bytes.bytes, bytes.size);
    sty_ion_release(&bytes);
    assert_non_null(copy);
    return copy;
}
