/* Takes values apart, and says what is wrong with those that do not fit. */
#include "reader.h"

#include <sty/spelling.h>

bool flat_fail(const flat_reader *reader, const char *format, ...)
{
    sty_ion text = {0};
    if (reader->id)
        sty_print(&text, "object %s", reader->id);
    else if (reader->tag)
        sty_print(&text, "class '%s'", reader->tag);
    if (reader->field)
        sty_print(&text, text.size ? ", field '%s'" : "'%s'", reader->field);
    sty_put(&text, text.size ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    sty_vprint(&text, format, arguments);
    va_end(arguments);
    sty_error(reader->context->doc, reader->where, "%s", sty_ion_text(&text));
    sty_ion_release(&text);
    return false;
}

bool flat_expected(const flat_reader *reader, const char *wanted, const json_t *value)
{
    char shown[48];
    size_t size = json_dumpb(value, shown, sizeof shown, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    if (size > 0 && size <= sizeof shown)
        return flat_fail(reader, "expected %s, not %.*s", wanted, (int)size, shown);
    const char *sort = json_is_array(value) ? "a list" : "a mapping";
    return flat_fail(reader, "expected %s, not %s", wanted,
                     json_is_string(value) ? "a long string" : sort);
}

static const char *const *find_name(const char *const *names, const char *name)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return names;
}

static bool refuse_name(const flat_reader *reader, const char *what, const char *name,
                        const char *const *names)
{
    sty_guess guess = {.wanted = name};
    for (; *names; names++)
        sty_guess_consider(&guess, *names);
    return flat_fail(reader, "unknown %s '%s'%s", what, name, sty_guess_hint(&guess));
}

bool flat_expect_keys(const flat_reader *reader, json_t *value, const char *what,
                      const char *const *keys)
{
    if (!json_is_object(value))
        return flat_expected(reader, what, value);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (!*find_name(keys, json_object_iter_key(at)))
            return refuse_name(reader, "key", json_object_iter_key(at), keys);
    return true;
}

const char *flat_expect_name(const flat_reader *reader, const json_t *value)
{
    const char *text = json_string_value(value);
    if (text && strlen(text) == json_string_length(value))
        return text;
    flat_expected(reader, "a name", value);
    return NULL;
}

/* The content of `{key: content}`, or NULL. */
static const json_t *unwrap(const json_t *value, const char *key)
{
    return json_object_size(value) == 1 ? json_object_get(value, key) : NULL;
}

static bool expect_integer(const flat_reader *reader, const json_t *value, const char *wanted,
                           sty_int *result)
{
    sty_lexicon *lexicon = reader->context->lexicon;
    if (json_is_integer(value)) {
        *result = sty_int_from_i64(lexicon, json_integer_value(value));
        return true;
    }
    const json_t *digits = unwrap(value, "int");
    if (!digits)
        return flat_expected(reader, wanted, value);
    if (!json_is_string(digits)) /* as YAML gives them when they are not quoted */
        return expect_integer(reader, digits, wanted, result);
    return sty_int_parse(lexicon, json_string_value(digits), json_string_length(digits), 10,
                         result) ||
           flat_fail(reader, "\"int\" takes a decimal integer of at most %d bits",
                     STY_INT_MAX_BITS);
}

const char *flat_expect_id(flat_reader *reader, const json_t *value)
{
    sty_int id = {0};
    if (!expect_integer(reader, value, "an integer id", &id))
        return NULL;
    reader->scratch.size = 0;
    sty_int_print(&reader->scratch, id, 10);
    return sty_intern_bytes(reader->ids, reader->scratch.bytes, reader->scratch.size);
}

static bool expect_below(const flat_reader *reader, const json_t *value, const char *wanted,
                         int64_t limit, sty_int *result)
{
    if (!expect_integer(reader, value, wanted, result))
        return false;
    int64_t number = sty_int_to_i64(*result);
    return (number >= 0 && number < limit) || flat_expected(reader, wanted, value);
}

static bool expect_enum(const flat_reader *reader, const char *const *names, const json_t *value,
                        sty_int *result)
{
    if (!json_is_string(value))
        return expect_below(reader, value, "one of the enum's values", find_name(names, "") - names,
                            result);
    const char *name = flat_expect_name(reader, value);
    if (!name)
        return false;
    const char *const *found = find_name(names, name);
    *result = sty_int_small(found - names);
    return *found || refuse_name(reader, "value", name, names);
}

static int hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    return (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F') ? (c | ' ') - 'a' + 10 : -1;
}

static bool expect_hex(flat_reader *reader, const json_t *value, const char **result)
{
    const char *text = json_string_value(value);
    size_t size = json_string_length(value);
    bool ok = text && size % 2 == 0;
    reader->scratch.size = 0;
    for (size_t i = 0; ok && i < size; i += 2) {
        int high = hex_digit(text[i]), low = hex_digit(text[i + 1]);
        ok = high >= 0 && low >= 0;
        sty_put_char(&reader->scratch, (char)(high * 16 + low));
    }
    if (!ok)
        return flat_expected(reader, "a string of two hex digits a byte", value);
    const char *bytes = sty_ion_text(&reader->scratch);
    *result = sty_intern_bytes(reader->context->lexicon, bytes, size / 2);
    return true;
}

static bool expect_bytes(flat_reader *reader, const zot_field *field, const json_t *value,
                         const char **result)
{
    bool is_string = field->kind == ZOT_STRING;
    if (json_is_null(value) && field->is_optional && !field->is_list) {
        *result = NULL;
        return true;
    }
    if (is_string && json_is_string(value)) {
        *result = sty_intern_bytes(reader->context->lexicon, json_string_value(value),
                                   json_string_length(value));
        return true;
    }
    const json_t *digits = unwrap(value, is_string ? "bytes" : "bits");
    return digits ? expect_hex(reader, digits, result)
                  : flat_expected(reader, is_string ? "a string" : "{\"bits\": \"hex\"}", value);
}

bool flat_expect_scalar(flat_reader *reader, const zot_field *field, const json_t *value,
                        zot_brick *brick)
{
    switch ((zot_kind)field->kind) {
    case ZOT_BOOLEAN:
        brick->integer = sty_int_small(json_is_true(value));
        return json_is_boolean(value) ||
               expect_below(reader, value, "true or false", 2, &brick->integer);
    case ZOT_ENUM: return expect_enum(reader, field->values, value, &brick->integer);
    case ZOT_NATURAL:
        return expect_below(reader, value, "an integer from 0 to 4294967295", INT64_C(1) << 32,
                            &brick->integer);
    case ZOT_INTEGER: return expect_integer(reader, value, "an integer", &brick->integer);
    default: return expect_bytes(reader, field, value, &brick->string);
    }
}
