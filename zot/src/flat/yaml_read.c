/* Turns libyaml's events into values, one class or object at a time. An alias shares the value of
 * its anchor, but is charged for all of it, since the builder will go through all of it. */
#include "../schema/document.h"
#include "reader.h"

#include <errno.h>
#include <stdlib.h>
#include <yaml.h>

enum {
    MOST_NESTING = 32,
    BYTES_A_VALUE = 32,        /* a long string weighs more than one */
    FREE_WEIGHT = 1000 * 1000, /* aliases may repeat this many values, */
    WEIGHT_A_BYTE = 4          /* and this many more for each byte of the file */
};

typedef struct node {
    json_t *value;
    size_t weight;
    unsigned height;
} node;

typedef struct source {
    flat_reader *reader;
    const char *text;
    zot_line_gains gains;
    yaml_parser_t parser;
    yaml_event_t event; /* the next to be used */
    json_t *anchors;    /* by name: [value, weight, height] */
    size_t allowance;
} source;

static bool step(source *s)
{
    yaml_event_delete(&s->event);
    if (yaml_parser_parse(&s->parser, &s->event)) {
        s->reader->where =
            zot_yaml_position(s->reader->path, zot_restore_column(s->event.start_mark, &s->gains));
        return true;
    }
    return zot_yaml_error(s->reader->context->doc, s->reader->path, &s->parser, s->text);
}

/* Only the plainest spellings are not strings, since versions of YAML differ about the others. */
static json_t *plain_value(const char *text, size_t size)
{
    static const struct {
        const char *text;
        json_t *(*make)(void);
    } words[] = {{"", json_null},       {"~", json_null},     {"null", json_null},
                 {"Null", json_null},   {"NULL", json_null},  {"true", json_true},
                 {"True", json_true},   {"TRUE", json_true},  {"false", json_false},
                 {"False", json_false}, {"FALSE", json_false}};
    for (size_t i = 0; size <= strlen("false") && i < STY_COUNT(words); i++)
        if (text[0] == words[i].text[0] && strcmp(text, words[i].text) == 0)
            return words[i].make();
    const char *digits = text + (*text == '-');
    if (!*digits || digits[strspn(digits, "0123456789")] || (*digits == '0' && size > 1))
        return json_stringn_nocheck(text, size);
    errno = 0;
    long long number = strtoll(text, NULL, 10);
    return errno ? flat_pair("int", json_string_nocheck(text)) : json_integer(number);
}

static bool parse_scalar(source *s, node *result)
{
    const char *text = (const char *)s->event.data.scalar.value;
    const char *tag = (const char *)s->event.data.scalar.tag;
    size_t size = s->event.data.scalar.length;
    bool is_string = s->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (tag) {
        is_string = strcmp(tag, YAML_STR_TAG) == 0 || strcmp(tag, "!") == 0;
        if (!is_string && strcmp(tag, YAML_INT_TAG) != 0 && strcmp(tag, YAML_BOOL_TAG) != 0 &&
            strcmp(tag, YAML_NULL_TAG) != 0)
            return flat_fail(s->reader, "the YAML tag '%s' has no meaning here", tag);
        is_string |= strlen(text) != size;
    }
    result->value =
        flat_made(is_string ? json_stringn_nocheck(text, size) : plain_value(text, size));
    result->weight += size / BYTES_A_VALUE;
    return true;
}

static bool parse_alias(source *s, node *result)
{
    const char *name = (const char *)s->event.data.alias.anchor;
    const json_t *anchor = json_object_get(s->anchors, name);
    if (!anchor)
        return flat_fail(s->reader, "the alias '*%s' has no complete anchor before it", name);
    *result = (node){json_incref(json_array_get(anchor, 0)),
                     (size_t)json_integer_value(json_array_get(anchor, 1)),
                     (unsigned)json_integer_value(json_array_get(anchor, 2))};
    if (result->weight > s->allowance)
        return flat_fail(s->reader, "runaway aliases: '*%s' repeats too much for a file this size",
                         name);
    s->allowance -= result->weight;
    return true;
}

static bool parse_node(source *s, unsigned depth, node *result);

static bool check_key(const source *s)
{
    return (s->event.type == YAML_SCALAR_EVENT &&
            strlen((const char *)s->event.data.scalar.value) == s->event.data.scalar.length) ||
           flat_fail(s->reader, "expected a name as a key");
}

/* Adds the next node to `parent`, under `key` unless that is NULL. */
static bool parse_child(source *s, unsigned depth, node *parent, const char *key)
{
    node child;
    if (!parse_node(s, depth + 1, &child))
        return false;
    if (key)
        flat_set(parent->value, key, child.value);
    else
        flat_append(parent->value, child.value);
    parent->weight += child.weight;
    if (child.height >= parent->height)
        parent->height = child.height + 1;
    return true;
}

static bool parse_mapping(source *s, unsigned depth, node *result)
{
    result->value = flat_made(json_object());
    while (step(s)) {
        if (s->event.type == YAML_MAPPING_END_EVENT)
            return true;
        if (!check_key(s))
            return false;
        yaml_event_t key = s->event;
        s->event = (yaml_event_t){0};
        const char *name = (const char *)key.data.scalar.value;
        bool ok = json_object_get(result->value, name)
                      ? flat_fail(s->reader, "duplicate key '%s'", name)
                      : step(s) && parse_child(s, depth, result, name);
        yaml_event_delete(&key);
        if (!ok)
            return false;
    }
    return false;
}

static bool parse_sequence(source *s, unsigned depth, node *result)
{
    result->value = flat_made(json_array());
    while (step(s)) {
        if (s->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!parse_child(s, depth, result, NULL))
            return false;
    }
    return false;
}

static const char *anchor_of(const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT: return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT: return (const char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT: return (const char *)event->data.mapping_start.anchor;
    default: return NULL;
    }
}

static bool parse_content(source *s, unsigned depth, node *result)
{
    switch (s->event.type) {
    case YAML_ALIAS_EVENT: return parse_alias(s, result);
    case YAML_MAPPING_START_EVENT: return parse_mapping(s, depth, result);
    case YAML_SEQUENCE_START_EVENT: return parse_sequence(s, depth, result);
    default: return parse_scalar(s, result);
    }
}

/* From the node's first event to its last. On success the caller owns the value. */
static bool parse_node(source *s, unsigned depth, node *result)
{
    *result = (node){.weight = 1};
    char *anchor = anchor_of(&s->event) ? sty_copy_text(anchor_of(&s->event)) : NULL;
    bool ok = depth > MOST_NESTING || parse_content(s, depth, result);
    if (ok && depth + result->height > MOST_NESTING)
        ok = flat_fail(s->reader, "the YAML is nested more than %d deep", MOST_NESTING);
    if (ok && anchor)
        flat_set(
            s->anchors, anchor,
            json_pack("[OIi]", result->value, (json_int_t)result->weight, (int)result->height));
    sty_free(anchor);
    if (!ok)
        json_decref(result->value);
    return ok;
}

static bool pass_node(source *s, flat_member member,
                      bool (*take)(flat_reader *, flat_member, json_t *))
{
    yaml_mark_t start = s->event.start_mark;
    node found;
    if (!parse_node(s, 0, &found))
        return false;
    s->reader->where = zot_yaml_position(s->reader->path, zot_restore_column(start, &s->gains));
    bool ok = take(s->reader, member, found.value);
    json_decref(found.value);
    return ok;
}

static bool parse_member(source *s)
{
    flat_member member;
    if (!check_key(s) ||
        !flat_take_key(s->reader, (const char *)s->event.data.scalar.value, &member) || !step(s))
        return false;
    if (!flat_holds_list(member) || s->event.type != YAML_SEQUENCE_START_EVENT ||
        anchor_of(&s->event))
        return pass_node(s, member, flat_take_value);
    while (step(s)) {
        if (s->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!pass_node(s, member, flat_take_item))
            return false;
    }
    return false;
}

/* Steps past what starts or ends a document. */
static bool step_to_content(source *s)
{
    while (step(s))
        if (s->event.type != YAML_STREAM_START_EVENT &&
            s->event.type != YAML_DOCUMENT_START_EVENT && s->event.type != YAML_DOCUMENT_END_EVENT)
            return true;
    return false;
}

static bool parse_document(source *s)
{
    if (!step_to_content(s))
        return false;
    if (s->event.type != YAML_MAPPING_START_EVENT)
        return flat_fail(s->reader, "expected a mapping with 'format: " FLAT_FORMAT "'");
    while (step(s)) {
        if (s->event.type == YAML_MAPPING_END_EVENT)
            return step_to_content(s) &&
                   (s->event.type == YAML_STREAM_END_EVENT ||
                    flat_fail(s->reader, "a second YAML document is not allowed"));
        if (!parse_member(s))
            return false;
    }
    return false;
}

bool flat_parse_yaml(flat_reader *reader, const char *text, size_t size)
{
    source s = {.reader = reader,
                .text = text,
                .anchors = flat_made(json_object()),
                .allowance = FREE_WEIGHT + WEIGHT_A_BYTE * size};
    sty_ion expanded = {0};
    if (memchr(text, '\t', size)) {
        sty_put_bytes(&expanded, text, size);
        zot_expand_tabs(&expanded, &s.gains);
        s.text = sty_ion_text(&expanded);
        size = expanded.size;
    }
    if (!yaml_parser_initialize(&s.parser))
        sty_out_of_memory();
    yaml_parser_set_input_string(&s.parser, (const unsigned char *)s.text, size);
    bool ok = parse_document(&s);
    yaml_event_delete(&s.event);
    yaml_parser_delete(&s.parser);
    json_decref(s.anchors);
    STY_RELEASE(&s.gains);
    sty_ion_release(&expanded);
    return ok;
}
