/* The long text of an item, for what the text form does not tell apart. */
#include "diff.h"

#include <ctype.h>

enum { DEEPEST_INDENT = 24, PIECE = 64, DECIMAL = 10 };

typedef struct viewpoint {
    const diff_side *side;
    const diff_item *item;
} viewpoint;

static void put_string(sty_ion *out, const char *text, size_t size)
{
    sty_put_char(out, '"');
    for (size_t i = 0; i < size; i++) {
        unsigned char c = (unsigned char)text[i];
        if (c < ' ' || c > '~')
            sty_print(out, "\\x%02x", c);
        else
            sty_print(out, c == '"' || c == '\\' ? "\\%c" : "%c", c);
        if (i % PIECE == PIECE - 1 && size > PIECE * (size_t)4)
            sty_put(out, "\"\n    \"");
    }
    sty_put_char(out, '"');
}

void diff_put_name(sty_ion *out, const char *name)
{
    size_t size = 0;
    while (isalnum((unsigned char)name[size]) || name[size] == '_' || name[size] == '.')
        size++;
    if (size > 0 && !name[size])
        sty_put(out, name);
    else
        put_string(out, name, strlen(name));
}

void diff_put_place(sty_ion *out, const diff_place *place, const diff_item *from)
{
    if (*place->stem) {
        diff_put_name(out, place->stem);
        if (place->ordinal > 1)
            sty_print(out, "#%zu", place->ordinal);
    }
    if (!*place->stem || place->item != from)
        sty_print(out, "%s<%s>", *place->stem ? " of " : "", place->item->key);
}

static bool is_plain(const zot_object *object, unsigned index)
{
    const zot_field *field = zot_field_at(object, index);
    if (field->is_position || field->kind == ZOT_OWN || zot_count(object, index) == 0)
        return true;
    if (field->is_list || zot_class_of(object)->is_generic ||
        index >= zot_class_of(object)->field_count)
        return false;
    zot_brick brick = zot_get(object, index, 0);
    if (field->kind <= ZOT_INTEGER)
        return sty_int_equal(brick.integer, sty_int_small(field->default_integer));
    return field->kind == ZOT_STRING && !field->is_optional && sty_length(brick.string) == 0;
}

void diff_put_object(sty_ion *out, const zot_object *object,
                     void (*put_target)(void *data, const zot_object *target, sty_ion *out),
                     void *data)
{
    diff_put_name(out, zot_class_of(object)->name);
    bool is_first = true;
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        if (is_plain(object, i))
            continue;
        sty_put(out, is_first ? "(" : ", ");
        is_first = false;
        diff_put_name(out, field->name);
        sty_put_char(out, ':');
        for (size_t k = 0, count = zot_count(object, i); k < count; k++) {
            zot_brick brick = zot_get(object, i, k);
            sty_put_char(out, ' ');
            if (field->kind == ZOT_REF && brick.object)
                put_target(data, brick.object, out);
            else if (field->kind == ZOT_REF)
                sty_put(out, "none");
            else if (field->kind == ZOT_STRING || field->kind == ZOT_BITS)
                put_string(out, brick.string, sty_length(brick.string));
            else if (field->kind == ZOT_ENUM)
                diff_put_name(out, field->values[sty_int_to_i64(brick.integer)]);
            else
                sty_int_print(out, brick.integer, DECIMAL);
        }
    }
    sty_put(out, is_first ? "" : ")");
}

static void put_target(void *data, const zot_object *target, sty_ion *out)
{
    const viewpoint *view = data;
    const diff_place *place = diff_place_of(view->side, target);
    if (place)
        diff_put_place(out, place, view->item);
    else
        sty_put(out, "<outside the program>");
}

void diff_put_item(diff_job *job, diff_side *side, const diff_item *item, sty_ion *out)
{
    sty_map seen = {0};
    sty_ion classes = {0};
    size_t depth = 0;
    for (const zot_object *object = item->root, *next; object; object = next) {
        sty_put_spaces(out, 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT));
        if (depth > 0) {
            diff_put_name(out, zot_field_at(zot_owner(object), zot_owner_field(object))->name);
            sty_put(out, ": ");
        }
        diff_put_object(out, object, put_target, &(viewpoint){side, item});
        bool is_new;
        sty_map_enter(&seen, object->shape, &is_new);
        const zot_class *cls = zot_class_of(object);
        if (is_new && (cls->is_generic || zot_field_count(object) > cls->field_count))
            sty_print(&classes, "%s\n", diff_signature(job, side, object));
        next = diff_next(side, item, object);
        size_t ended = 0;
        for (; next && object != zot_owner(next); object = zot_owner(object))
            ended++;
        /* Where the indentation has stopped growing, it cannot tell who owns the next. */
        if (depth > DEEPEST_INDENT && ended > 1)
            sty_print(out, " (ends %zu)", ended - 1);
        else if (depth >= DEEPEST_INDENT && next && ended == 0)
            sty_put(out, " with");
        sty_put_char(out, '\n');
        depth = depth + 1 - ended;
    }
    sty_put_bytes(out, classes.bytes, classes.size);
    sty_ion_release(&classes);
    sty_map_release(&seen);
}
