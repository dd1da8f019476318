/* Steps over the outer braces and the brackets of the two lists, and gives jansson what stands
 * between, a value at a time. So each has a position, and a large file is never one tree. */
#include "reader.h"

typedef struct cursor {
    flat_reader *reader;
    const char *at, *end; /* a NUL stands at the end */
    const char *line_start;
    uint32_t line;
} cursor;

static void advance(cursor *c, size_t size)
{
    const char *stop = c->at + size;
    for (const char *newline; (newline = memchr(c->at, '\n', (size_t)(stop - c->at))); c->line++)
        c->at = c->line_start = newline + 1;
    c->at = stop;
}

static void mark(const cursor *c)
{
    c->reader->where =
        (sty_position){c->reader->path, c->line, (uint32_t)(c->at - c->line_start) + 1};
}

static void skip_spaces(cursor *c)
{
    advance(c, strspn(c->at, " \t\r\n"));
    mark(c);
}

static bool accept(cursor *c, char punctuation)
{
    skip_spaces(c);
    bool is_there = *c->at == punctuation;
    c->at += is_there;
    return is_there;
}

static bool refuse(const cursor *c, const char *wanted)
{
    return flat_fail(c->reader, "invalid JSON: expected %s%s", wanted,
                     c->at == c->end ? " before the end of the file" : "");
}

/* The caller owns the result. The reader's position is that of its start. */
static json_t *parse_value(cursor *c)
{
    skip_spaces(c);
    json_error_t error;
    size_t size = (size_t)(c->end - c->at);
    json_t *value = json_loadb(
        c->at, size < INT32_MAX ? size : INT32_MAX,
        JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
    if (value) {
        advance(c, (size_t)error.position);
        return value;
    }
    if (!error.text[0] || json_error_code(&error) == json_error_out_of_memory)
        sty_out_of_memory();
    advance(c, error.position > 0 ? (size_t)error.position - 1 : 0);
    mark(c);
    flat_fail(c->reader, "invalid JSON: %s%s", error.text,
              json_error_code(&error) == json_error_numeric_overflow
                  ? "; write a large integer as {\"int\": \"decimal\"}"
                  : "");
    return NULL;
}

static bool pass_value(cursor *c, flat_member member,
                       bool (*take)(flat_reader *, flat_member, json_t *))
{
    json_t *value = parse_value(c);
    bool ok = value && take(c->reader, member, value);
    json_decref(value);
    return ok;
}

static bool parse_items(cursor *c, flat_member member)
{
    if (accept(c, ']'))
        return true;
    do {
        if (!pass_value(c, member, flat_take_item))
            return false;
    } while (accept(c, ','));
    return accept(c, ']') || refuse(c, "',' or ']'");
}

static bool parse_member(cursor *c)
{
    skip_spaces(c);
    if (*c->at != '"')
        return refuse(c, "a key in double quotes");
    json_t *key = parse_value(c);
    const char *name = key ? flat_expect_name(c->reader, key) : NULL;
    flat_member member;
    bool ok = name && flat_take_key(c->reader, name, &member);
    json_decref(key);
    if (!ok)
        return false;
    if (!accept(c, ':'))
        return refuse(c, "':'");
    if (flat_holds_list(member) && accept(c, '['))
        return parse_items(c, member);
    return pass_value(c, member, flat_take_value);
}

bool flat_parse_json(flat_reader *reader, const char *text, size_t size)
{
    cursor c = {reader, text, text + size, text, 1};
    if (!accept(&c, '{'))
        return refuse(&c, "'{'");
    if (!accept(&c, '}')) {
        do {
            if (!parse_member(&c))
                return false;
        } while (accept(&c, ','));
        if (!accept(&c, '}'))
            return refuse(&c, "',' or '}'");
    }
    skip_spaces(&c);
    return c.at == c.end || refuse(&c, "the end of the file");
}
