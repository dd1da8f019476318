/* Numbers, strings and references as bytes, and bytes as text that means nothing to HTML. */
#include "data.h"

void html_put_number(sty_ion *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        sty_put_char(out, (char)(number | 0x80));
    sty_put_char(out, (char)number);
}

void html_put_block(sty_ion *out, const char *bytes, size_t size)
{
    html_put_number(out, size);
    sty_put_bytes(out, bytes, size);
}

void html_put_bytes(html_data *data, sty_ion *out, const char *bytes, size_t size)
{
    if (!bytes) {
        html_put_number(out, 0);
        return;
    }
    bool is_new;
    sty_map_entry *entry =
        sty_map_enter(&data->string_indexes, sty_intern_bytes(data->lexicon, bytes, size), &is_new);
    if (is_new) {
        entry->number = data->string_indexes.count;
        html_put_block(&data->strings, bytes, size);
    }
    html_put_number(out, entry->number);
}

void html_put_string(html_data *data, sty_ion *out, const char *text)
{
    html_put_bytes(data, out, text, text ? strlen(text) : 0);
}

void html_put_object(const html_data *data, sty_ion *out, const zot_object *object)
{
    const sty_map_entry *entry = object ? sty_map_find(&data->indexes, object) : NULL;
    html_put_number(out, entry ? entry->number + 2 : object != NULL);
}

void html_put_base64(sty_ion *out, const char *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? (unsigned char)bytes[at + i] : 0U);
        char quartet[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < 4 && at + i <= size; i++)
            quartet[i] = digits[group >> (18 - 6 * i) & 63];
        sty_put_bytes(out, quartet, sizeof quartet);
    }
}
