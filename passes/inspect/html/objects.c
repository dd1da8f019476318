/* The objects of a page, by their descriptors alone. Each is a short head, which the script reads
 * at once, and a block of bricks, which it reads when they are shown. Ownership is in the heads. */
#include "data.h"

#include <suif/classes.h>
#include <zot/walk.h>

enum { PLACE_FIELDS = 3, IS_LIST = 1, IS_PLACE = 2 };

/* A class, with any fields that a file added to it. */
typedef struct layout {
    int place[PLACE_FIELDS]; /* the fields of its file, line and column, or -1 */
} layout;

typedef struct encoder {
    html_data *data;
    sty_map layout_indexes; /* by shape */
    STY_VECTOR(layout) layouts;
    sty_ion bricks, text;
    uint32_t line; /* of the last object that had one */
} encoder;

static html_role html_role_of(const zot_object *object)
{
    static const struct {
        const zot_class *cls;
        html_role role;
    } roles[] = {
        {&pyg_instruction_class, HTML_INSTRUCTION},
        {&pyg_type_class, HTML_TYPE},
        {&pyg_symbol_class, HTML_SYMBOL},
        {&pyg_file_block_class, HTML_FILE},
        {&pyg_definition_block_class, HTML_DEFINITIONS},
        {&pyg_procedure_class, HTML_PROCEDURE},
        {&pyg_definition_class, HTML_DEFINITION},
        {&pyg_cfo_class, HTML_CODE_LIST},
        {&pyg_cfg_node_class, HTML_NODE},
        {&suif_loop_class, HTML_LOOP},
        {&pyg_statement_class, HTML_STATEMENT},
        {&pyg_annote_class, HTML_ANNOTE},
        {&pyg_szot_class, HTML_OTHER_CODE},
    };
    for (size_t i = 0; i < STY_COUNT(roles); i++)
        if (zot_is(object, roles[i].cls))
            return roles[i].role;
    return HTML_OTHER;
}

static bool is_omitted(const html_data *data, const zot_object *object, unsigned field)
{
    return zot_field_at(object, field)->is_deferred && sty_map_find(&data->omitted, object);
}

void html_number_objects(html_data *data, const zot_objects *only)
{
    zot_objects definitions = {0};
    if (only)
        pyg_collect_definitions(data->file_set, &definitions);
    for (size_t i = 0; i < definitions.count; i++)
        sty_map_enter(&data->omitted, definitions.items[i], NULL);
    for (size_t i = 0; only && i < only->count; i++)
        sty_map_remove(&data->omitted, only->items[i]);
    STY_RELEASE(&definitions);

    const zot_object *root = data->file_set;
    for (zot_object *at = data->file_set; at;) {
        if (at != root && is_omitted(data, zot_owner(at), zot_owner_field(at))) {
            at = zot_walk_skip(root, NULL, at);
            continue;
        }
        sty_map_enter(&data->indexes, at, NULL)->number = data->objects.count;
        STY_PUSH(&data->objects, at);
        at = zot_walk_next(root, NULL, at);
    }
}

static layout find_place(const zot_object *object)
{
    static const char *const names[PLACE_FIELDS] = {"file", "line", "column"};
    layout found;
    for (size_t i = 0; i < PLACE_FIELDS; i++) {
        found.place[i] = zot_find_field(object, names[i]);
        const zot_field *field =
            found.place[i] < 0 ? NULL : zot_field_at(object, (unsigned)found.place[i]);
        if (!field || !field->is_position || field->is_list ||
            field->kind != (i == 0 ? ZOT_STRING : ZOT_NATURAL))
            return (layout){{-1, -1, -1}};
    }
    return found;
}

static bool is_place(const layout *of, unsigned field)
{
    return of->place[0] == (int)field || of->place[1] == (int)field || of->place[2] == (int)field;
}

/* `words` may be NULL. */
static void put_words(html_data *data, sty_ion *out, const char *const *words)
{
    for (; words && *words; words++)
        html_put_string(data, out, *words);
    html_put_string(data, out, NULL);
}

static void put_class(html_data *data, const zot_object *object, const layout *of, sty_ion *out)
{
    const zot_class *cls = zot_class_of(object), *known = zot_loaded_ancestor(cls);
    html_put_string(data, out, cls->name);
    html_put_string(data, out, cls->tag);
    html_put_string(data, out, cls->dialect ? cls->dialect->name : NULL);
    html_put_string(data, out, cls->doc);
    html_put_string(data, out, !cls->is_generic ? NULL : known ? known->name : "object");
    html_put_number(out, html_role_of(object));
    put_words(data, out, cls->properties);
    html_put_number(out, zot_field_count(object));
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        html_put_string(data, out, field->name);
        html_put_string(data, out, field->doc);
        html_put_string(data, out, zot_kind_name(field->kind));
        html_put_number(out, (field->is_list ? IS_LIST : 0) | (is_place(of, i) ? IS_PLACE : 0));
        put_words(data, out, field->values);
    }
}

static void put_brick(encoder *e, zot_kind kind, zot_brick brick)
{
    e->text.size = 0;
    switch (kind) {
    case ZOT_REF: html_put_object(e->data, &e->bricks, brick.object); return;
    case ZOT_STRING:
        html_put_bytes(e->data, &e->bricks, brick.string,
                       brick.string ? sty_length(brick.string) : 0);
        return;
    case ZOT_BITS:
        for (size_t i = 0; brick.string && i < sty_length(brick.string); i++)
            sty_print(&e->text, "%02x", (unsigned char)brick.string[i]);
        html_put_string(e->data, &e->bricks, brick.string ? sty_ion_text(&e->text) : NULL);
        return;
    case ZOT_INTEGER:
        sty_int_print(&e->text, brick.integer, 10);
        html_put_string(e->data, &e->bricks, sty_ion_text(&e->text));
        return;
    default: html_put_number(&e->bricks, sty_int_low_bits(brick.integer));
    }
}

static void put_bricks(encoder *e, const zot_object *object, const layout *of, sty_ion *out)
{
    e->bricks.size = 0;
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        if (field->kind == ZOT_OWN || is_place(of, i))
            continue;
        bool is_shown = !is_omitted(e->data, object, i);
        size_t count = !field->is_list ? 1 : is_shown ? zot_count(object, i) : 0;
        if (field->is_list)
            html_put_number(&e->bricks, count);
        for (size_t j = 0; j < count; j++)
            put_brick(e, field->kind, is_shown ? zot_get(object, i, j) : (zot_brick){0});
    }
    html_put_block(out, e->bricks.bytes, e->bricks.size);
}

/* A line is given as a step from the last, doubled, and odd if it goes back. */
static void put_place(encoder *e, const zot_object *object, const layout *of, sty_ion *out)
{
    const char *file = of->place[0] < 0 ? NULL : zot_get(object, (unsigned)of->place[0], 0).string;
    html_put_string(e->data, out, file);
    if (!file)
        return;
    uint64_t line = sty_int_low_bits(zot_get(object, (unsigned)of->place[1], 0).integer);
    html_put_number(out, line >= e->line ? 2 * (line - e->line) : 2 * (e->line - line) - 1);
    html_put_number(out, sty_int_low_bits(zot_get(object, (unsigned)of->place[2], 0).integer));
    e->line = (uint32_t)line;
}

void html_encode_objects(html_data *data, sty_ion *classes, sty_ion *out)
{
    encoder e = {.data = data};
    html_put_number(out, data->objects.count);
    for (size_t i = 0; i < data->objects.count; i++) {
        const zot_object *object = data->objects.items[i];
        bool is_new;
        sty_map_entry *entry = sty_map_enter(&e.layout_indexes, object->shape, &is_new);
        if (is_new) {
            entry->number = e.layouts.count;
            STY_PUSH(&e.layouts, find_place(object));
            put_class(data, object, &STY_LAST(&e.layouts), classes);
        }
        html_put_number(out, entry->number);
        if (i > 0) {
            html_put_number(out, i - sty_map_find(&data->indexes, zot_owner(object))->number);
            html_put_number(out, zot_owner_field(object));
        }
        put_place(&e, object, &e.layouts.items[entry->number], out);
        put_bricks(&e, object, &e.layouts.items[entry->number], out);
    }
    sty_map_release(&e.layout_indexes);
    STY_RELEASE(&e.layouts);
    sty_ion_release(&e.bricks);
    sty_ion_release(&e.text);
}
