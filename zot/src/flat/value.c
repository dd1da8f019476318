/* Bricks as values. What JSON cannot say exactly is wrapped: {"int": ...}, {"bits": ...} and
 * {"bytes": ...}. */
#include "value.h"

json_t *flat_pair(const char *key, json_t *value)
{
    json_t *pair = flat_made(json_object());
    flat_set(pair, key, value);
    return pair;
}

/* Releases `text`. */
static json_t *wrap(const char *key, sty_ion *text)
{
    json_t *pair = flat_pair(key, json_string_nocheck(sty_ion_text(text)));
    sty_ion_release(text);
    return pair;
}

static json_t *hex(const char *key, const char *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    sty_ion text = {0};
    for (size_t i = 0; i < size; i++) {
        sty_put_char(&text, digits[(unsigned char)bytes[i] >> 4]);
        sty_put_char(&text, digits[(unsigned char)bytes[i] & 15]);
    }
    return wrap(key, &text);
}

json_t *flat_text(const char *bytes, size_t size)
{
    json_t *utf8 = json_stringn(bytes, size);
    return utf8 ? utf8 : hex("bytes", bytes, size);
}

static json_t *integer(sty_int value)
{
    const int64_t exact = INT64_C(1) << 53; /* as far as a double holds every integer */
    int64_t number = sty_int_to_i64(value);
    if (number >= -exact && number <= exact)
        return flat_made(json_integer(number));
    sty_ion text = {0};
    sty_int_print(&text, value, 10);
    return wrap("int", &text);
}

json_t *flat_scalar(const zot_field *field, zot_brick brick)
{
    if (field->kind > ZOT_INTEGER && !brick.string)
        return json_null();
    switch ((zot_kind)field->kind) {
    case ZOT_BOOLEAN: return json_boolean(brick.integer.word);
    case ZOT_ENUM: return flat_made(json_string(field->values[sty_int_to_i64(brick.integer)]));
    case ZOT_STRING: return flat_text(brick.string, sty_length(brick.string));
    case ZOT_BITS: return hex("bits", brick.string, sty_length(brick.string));
    default: return integer(brick.integer);
    }
}
