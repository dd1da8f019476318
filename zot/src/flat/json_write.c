/* A page of JSON, with a class or an object a line. */
#include "writer.h"

typedef struct json_page {
    flat_page page;
    sty_ion *out;
    const char *separator; /* what goes before the next member or item */
} json_page;

static int put_bytes(const char *bytes, size_t size, void *out)
{
    sty_put_bytes(out, bytes, size);
    return 0;
}

static void put_value(sty_ion *out, const json_t *value)
{
    if (json_dump_callback(value, put_bytes, out, JSON_ENCODE_ANY) != 0)
        sty_out_of_memory();
}

static void put_member(flat_page *page, const char *key, json_t *value)
{
    json_page *json = (json_page *)page;
    sty_print(json->out, "%s\"%s\": ", json->separator, key);
    put_value(json->out, value);
    json->separator = ", ";
}

static void open_list(flat_page *page, const char *key)
{
    json_page *json = (json_page *)page;
    sty_print(json->out, ",\n \"%s\": [", key);
    json->separator = "\n  ";
}

static void put_item(flat_page *page, json_t *value)
{
    json_page *json = (json_page *)page;
    sty_put(json->out, json->separator);
    put_value(json->out, value);
    json->separator = ",\n  ";
}

static void close_list(flat_page *page)
{
    sty_put(((json_page *)page)->out, "\n ]");
}

static void finish(flat_page *page)
{
    sty_put(((json_page *)page)->out, "}\n");
    sty_free(page);
}

flat_page *flat_json_page(sty_ion *out)
{
    json_page *json = sty_alloc(sizeof *json);
    *json = (json_page){{put_member, open_list, put_item, close_list, finish}, out, "{"};
    return &json->page;
}
