/* zot_read_text: runs the stages of the reader, and cleans up after them. */
#include "reader.h"

#include <sty/encoding.h>
#include <sty/file.h>
#include <zot/print.h>

bool text_fail(text_reader *reader, const text_node *where, const char *format, ...)
{
    if (reader->has_failed)
        return false;
    reader->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    sty_vreport(reader->context->doc, STY_ERROR,
                (sty_position){reader->path, where->line, where->column}, format, arguments);
    va_end(arguments);
    return false;
}

void text_consider_keys(sty_guess *guess, const sty_map *map)
{
    for (sty_map_entry *entry = sty_map_next(map, NULL); entry; entry = sty_map_next(map, entry))
        sty_guess_consider(guess, entry->key);
}

static const char *view_label(text_names *names, const zot_object *object)
{
    const text_name *name = sty_map_get(&((text_reader *)names)->names_by_object, object);
    return name ? name->label : NULL;
}

static void declare_prelude(text_reader *reader, const zot_object *prelude)
{
    text_styles *styles = &reader->names.styles;
    for (const zot_object *object = prelude; object; object = zot_next_loaded(prelude, object)) {
        const char *given = text_given_name(object, text_style_of(styles, object));
        if (!given)
            continue;
        text_name *name = sty_pool_alloc(&reader->pool, sizeof *name);
        *name = (text_name){.object = object, .scope = &reader->names.outermost};
        if (text_declare(name, sty_intern_bytes(styles->words, given, sty_length(given))))
            sty_map_put(&reader->names_by_object, object, name);
    }
}

static void discard_objects(text_reader *reader)
{
    size_t count = 0;
    for (size_t i = 0; i < reader->objects.count; i++)
        if (!reader->objects.items[i]->owner)
            reader->objects.items[count++] = reader->objects.items[i];
    for (size_t i = 0; i < count; i++)
        zot_discard(reader->objects.items[i]);
}

static void release(text_reader *reader)
{
    sty_map *map = &reader->names_by_object;
    for (sty_map_entry *entry = sty_map_next(map, NULL); entry; entry = sty_map_next(map, entry))
        sty_map_release(&((text_name *)entry->pointer)->members);
    sty_map_release(map);
    map = &reader->numbered;
    for (sty_map_entry *entry = sty_map_next(map, NULL); entry; entry = sty_map_next(map, entry))
        STY_RELEASE((zot_objects *)entry->pointer);
    sty_map_release(map);
    STY_RELEASE(&reader->brackets);
    STY_RELEASE(&reader->positions);
    STY_RELEASE(&reader->positions_by_line);
    STY_RELEASE(&reader->objects);
    STY_RELEASE(&reader->steps);
    sty_pool_release(&reader->pool);
    text_names_release(&reader->names);
}

static zot_object *read_source(zot_context *context, const char *path, sty_ion *source,
                               const zot_object *prelude)
{
    static const text_view view = {.label_of = view_label}; /* a text has no forwarders */
    static const char order_mark[] = "\xef\xbb\xbf";
    size_t size = source->size;
    if (!STY_WANT(context->doc, size < INT32_MAX, STY_IN_FILE(path), "a text must be under 2 GB"))
        return NULL;
    if (!sty_check_encoding(context->doc, path, source->bytes, size))
        return NULL;
    /* In a text with newlines, a carriage return may stand in a string. */
    if (!memchr(source->bytes, '\n', size))
        sty_end_lines_with_newlines(source);
    sty_put_bytes(source, "\0", 2);
    size_t start = strncmp(source->bytes, order_mark, 3) == 0 ? 3 : 0;

    text_reader reader = {.context = context, .path = path};
    text_names_start(&reader.names, context, &view);
    const text_node *root =
        text_parse(&reader, source->bytes + start, size - start) ? text_read_header(&reader) : NULL;
    bool ok = root && text_build(&reader, root);
    if (ok && prelude && root == reader.top->first)
        declare_prelude(&reader, prelude);
    ok = ok && text_link(&reader) && zot_upgrade_objects(&reader.objects);
    if (!ok)
        discard_objects(&reader);
    release(&reader);
    return ok ? reader.root : NULL;
}

zot_object *zot_read_text_after(zot_context *context, const char *path, const zot_object *prelude)
{
    sty_ion source = {0};
    zot_object *root = NULL;
    if (sty_read_file(context->doc, path, &source))
        root = read_source(context, sty_input_name(path), &source, prelude);
    sty_ion_release(&source);
    return root;
}

zot_object *zot_read_text(zot_context *context, const char *path)
{
    return zot_read_text_after(context, path, NULL);
}
