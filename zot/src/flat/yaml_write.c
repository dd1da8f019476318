/* A page of YAML, with a class or an object a line. */
#include "writer.h"

#include <strings.h>
#include <yaml.h>

typedef struct yaml_page {
    flat_page page;
    yaml_emitter_t emitter;
    yaml_event_t event;
} yaml_page;

static int put_bytes(void *out, unsigned char *bytes, size_t size)
{
    sty_put_bytes(out, bytes, size);
    return 1;
}

/* The events are in order and their text is UTF-8, so only memory can fail. */
static void emit(yaml_page *yaml, int is_made)
{
    if (!is_made || !yaml_emitter_emit(&yaml->emitter, &yaml->event))
        sty_out_of_memory();
}

static void put_scalar(yaml_page *yaml, const char *text, size_t size, yaml_scalar_style_t style)
{
    if (size > INT32_MAX)
        sty_out_of_memory();
    emit(yaml, yaml_scalar_event_initialize(&yaml->event, NULL, NULL, (const yaml_char_t *)text,
                                            (int)size, true, true, style));
}

static void put_plain(yaml_page *yaml, const char *text)
{
    put_scalar(yaml, text, strlen(text), YAML_PLAIN_SCALAR_STYLE);
}

/* Whether every version of YAML takes the text, unquoted, for a string. */
static bool is_word(const char *text, size_t size)
{
    static const char *const reserved[] = {"null", "true", "false", "yes", "no",
                                           "on",   "off",  "y",     "n"};
    for (size_t i = 0; size <= strlen("false") && i < STY_COUNT(reserved); i++)
        if (strcasecmp(text, reserved[i]) == 0)
            return false;
    for (const char *slash; (slash = memchr(text, '/', size)); text = slash + 1) {
        if (!zot_is_identifier(text, (size_t)(slash - text)))
            return false;
        size -= (size_t)(slash - text) + 1;
    }
    return zot_is_identifier(text, size);
}

static void put_string(yaml_page *yaml, const char *text, size_t size)
{
    put_scalar(yaml, text, size,
               is_word(text, size) ? YAML_PLAIN_SCALAR_STYLE : YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

static void put_value(yaml_page *yaml, json_t *value)
{
    char digits[24];
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        emit(yaml, yaml_mapping_start_event_initialize(&yaml->event, NULL, NULL, true,
                                                       YAML_FLOW_MAPPING_STYLE));
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            put_string(yaml, json_object_iter_key(at), strlen(json_object_iter_key(at)));
            put_value(yaml, json_object_iter_value(at));
        }
        emit(yaml, yaml_mapping_end_event_initialize(&yaml->event));
        break;
    case JSON_ARRAY:
        emit(yaml, yaml_sequence_start_event_initialize(&yaml->event, NULL, NULL, true,
                                                        YAML_FLOW_SEQUENCE_STYLE));
        for (size_t i = 0; i < json_array_size(value); i++)
            put_value(yaml, json_array_get(value, i));
        emit(yaml, yaml_sequence_end_event_initialize(&yaml->event));
        break;
    case JSON_STRING: put_string(yaml, json_string_value(value), json_string_length(value)); break;
    case JSON_INTEGER:
        (void)snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        put_plain(yaml, digits);
        break;
    case JSON_TRUE: put_plain(yaml, "true"); break;
    case JSON_FALSE: put_plain(yaml, "false"); break;
    default: put_plain(yaml, "null");
    }
}

static void put_member(flat_page *page, const char *key, json_t *value)
{
    put_plain((yaml_page *)page, key);
    put_value((yaml_page *)page, value);
}

static void open_list(flat_page *page, const char *key)
{
    yaml_page *yaml = (yaml_page *)page;
    put_plain(yaml, key);
    emit(yaml, yaml_sequence_start_event_initialize(&yaml->event, NULL, NULL, true,
                                                    YAML_BLOCK_SEQUENCE_STYLE));
}

static void put_item(flat_page *page, json_t *value)
{
    put_value((yaml_page *)page, value);
}

static void close_list(flat_page *page)
{
    yaml_page *yaml = (yaml_page *)page;
    emit(yaml, yaml_sequence_end_event_initialize(&yaml->event));
}

static void finish(flat_page *page)
{
    yaml_page *yaml = (yaml_page *)page;
    emit(yaml, yaml_mapping_end_event_initialize(&yaml->event));
    emit(yaml, yaml_document_end_event_initialize(&yaml->event, true));
    emit(yaml, yaml_stream_end_event_initialize(&yaml->event));
    yaml_emitter_delete(&yaml->emitter);
    sty_free(yaml);
}

flat_page *flat_yaml_page(sty_ion *out)
{
    yaml_page *yaml = sty_alloc(sizeof *yaml);
    yaml->page = (flat_page){put_member, open_list, put_item, close_list, finish};
    if (!yaml_emitter_initialize(&yaml->emitter))
        sty_out_of_memory();
    yaml_emitter_set_output(&yaml->emitter, put_bytes, out);
    yaml_emitter_set_unicode(&yaml->emitter, true);
    yaml_emitter_set_width(&yaml->emitter, -1);
    emit(yaml, yaml_stream_start_event_initialize(&yaml->event, YAML_UTF8_ENCODING));
    emit(yaml, yaml_document_start_event_initialize(&yaml->event, NULL, NULL, NULL, false));
    emit(yaml, yaml_mapping_start_event_initialize(&yaml->event, NULL, NULL, true,
                                                   YAML_BLOCK_MAPPING_STYLE));
    return &yaml->page;
}
