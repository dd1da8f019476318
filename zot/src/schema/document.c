/* A document is surveyed as a stream of events before it is built, so that one that nests deeply,
 * or that its aliases would blow up, is refused at the point where it goes too far. */
#include "document.h"

#include "../core.h"

#include <errno.h>
#include <sty/file.h>
#include <sty/spelling.h>
#include <xxhash.h>

enum { MAX_NESTING = 32, MAX_ANCHORS = 1000, MAX_REPEATED_NODES = 50000 };

sty_position zot_yaml_position(const char *path, yaml_mark_t mark)
{
    return (sty_position){path, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

/* A fault of encoding comes with a byte offset instead of a mark. */
static yaml_mark_t mark_at(const char *text, size_t offset)
{
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < offset; i++) {
        mark.column++;
        if (text[i] == '\n')
            mark = (yaml_mark_t){.line = mark.line + 1};
    }
    return mark;
}

bool zot_yaml_error(sty_therapist *doc, const char *path, const yaml_parser_t *parser,
                    const char *text)
{
    if (parser->error == YAML_MEMORY_ERROR)
        sty_out_of_memory();
    yaml_mark_t mark = parser->error == YAML_READER_ERROR ? mark_at(text, parser->problem_offset)
                                                          : parser->problem_mark;
    return sty_error(doc, zot_yaml_position(path, mark), "invalid YAML: %s%s%s", parser->problem,
                     parser->context ? " " : "", parser->context ? parser->context : "");
}

static bool load(zot_document *document, yaml_parser_t *parser, const sty_ion *text,
                 yaml_document_t *into)
{
    return yaml_parser_load(parser, into) ||
           zot_yaml_error(document->doc, document->path, parser, text->bytes);
}

static void start_parser(yaml_parser_t *parser, sty_ion *text)
{
    if (!yaml_parser_initialize(parser))
        sty_out_of_memory();
    const char *bytes = sty_ion_text(text);
    yaml_parser_set_input_string(parser, (const unsigned char *)bytes, text->size);
}

typedef struct survey {
    sty_lexicon *lexicon;
    struct {
        const char *anchor;
        size_t nodes_before;
    } open[MAX_NESTING + 1];
    size_t depth;
    size_t nodes, repeated; /* with aliases expanded, and what they add */
    sty_map sizes;          /* in nodes, by anchor */
} survey;

static void open_node(survey *s, const yaml_char_t *anchor)
{
    s->open[s->depth].anchor = anchor ? sty_intern(s->lexicon, (const char *)anchor) : NULL;
    s->open[s->depth++].nodes_before = s->nodes++;
}

static void close_node(survey *s)
{
    if (s->open[--s->depth].anchor)
        sty_map_enter(&s->sizes, s->open[s->depth].anchor, NULL)->number =
            s->nodes - s->open[s->depth].nodes_before;
}

static void repeat_node(survey *s, const yaml_char_t *anchor)
{
    const sty_map_entry *known =
        sty_map_find(&s->sizes, sty_intern(s->lexicon, (const char *)anchor));
    s->nodes += known ? known->number : 1;
    s->repeated += known ? known->number : 1;
}

/* What has gone too far with this event, or NULL. */
static const char *note_event(survey *s, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SEQUENCE_START_EVENT: open_node(s, event->data.sequence_start.anchor); break;
    case YAML_MAPPING_START_EVENT: open_node(s, event->data.mapping_start.anchor); break;
    case YAML_SCALAR_EVENT:
        open_node(s, event->data.scalar.anchor);
        close_node(s);
        break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: close_node(s); break;
    case YAML_ALIAS_EVENT: repeat_node(s, event->data.alias.anchor); break;
    default: break;
    }
    if (s->depth > MAX_NESTING)
        return "this is nested too deeply";
    if (s->sizes.count > MAX_ANCHORS)
        return "this file has too many anchors";
    return s->repeated > MAX_REPEATED_NODES ? "aliases repeat too much of this file" : NULL;
}

static bool is_modest(const zot_document *document, sty_ion *text)
{
    yaml_parser_t parser;
    start_parser(&parser, text);
    survey s = {.lexicon = document->lexicon};
    bool ok = true;
    for (bool has_ended = false; ok && !has_ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            ok = zot_yaml_error(document->doc, document->path, &parser, text->bytes);
            break;
        }
        const char *excess = note_event(&s, &event);
        ok = STY_WANT(document->doc, !excess, zot_yaml_position(document->path, event.start_mark),
                      "%s", excess);
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    sty_map_release(&s.sizes);
    yaml_parser_delete(&parser);
    return ok;
}

static bool is_last(zot_document *document, yaml_parser_t *parser, const sty_ion *text)
{
    yaml_document_t rest;
    if (!load(document, parser, text, &rest))
        return false;
    const yaml_node_t *root = yaml_document_get_root_node(&rest);
    bool ok = !root || zot_node_error(document, root, "a second YAML document is not allowed");
    yaml_document_delete(&rest);
    return ok;
}

bool zot_document_open(zot_document *document)
{
    sty_ion text = {0};
    zot_line_gains gains = {0};
    bool ok = sty_read_file(document->doc, document->path, &text);
    zot_expand_tabs(&text, &gains);
    ok = ok && is_modest(document, &text);
    document->hash = XXH3_64bits(text.bytes, text.size);
    yaml_parser_t parser;
    start_parser(&parser, &text);
    ok = ok && load(document, &parser, &text, &document->yaml);
    if (ok) {
        for (yaml_node_t *at = document->yaml.nodes.start; at < document->yaml.nodes.top; at++)
            at->start_mark = zot_restore_column(at->start_mark, &gains);
        ok = STY_WANT(document->doc, yaml_document_get_root_node(&document->yaml),
                      STY_IN_FILE(document->path), "the file is empty") &&
             is_last(document, &parser, &text);
        if (!ok)
            zot_document_close(document);
    }
    yaml_parser_delete(&parser);
    sty_ion_release(&text);
    STY_RELEASE(&gains);
    return ok;
}

void zot_document_close(zot_document *document)
{
    yaml_document_delete(&document->yaml);
}

zot_document *zot_document_read(sty_therapist *doc, sty_lexicon *lexicon, const char *path)
{
    zot_document *document = sty_alloc(sizeof *document);
    *document = (zot_document){.doc = doc, .lexicon = lexicon, .path = path};
    if (zot_document_open(document))
        return document;
    sty_free(document);
    return NULL;
}

void zot_document_free(zot_document *document)
{
    if (document)
        zot_document_close(document);
    sty_free(document);
}

const zot_node *zot_document_root(zot_document *document)
{
    return yaml_document_get_root_node(&document->yaml);
}

zot_node_shape zot_node_shape_of(const zot_node *node)
{
    if (node->type != YAML_SCALAR_NODE)
        return node->type == YAML_MAPPING_NODE ? ZOT_MAPPING_NODE : ZOT_SEQUENCE_NODE;
    const char *text = (const char *)node->data.scalar.value;
    bool is_null = !*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0;
    return is_null && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? ZOT_EMPTY_NODE
                                                                         : ZOT_SCALAR_NODE;
}

sty_position zot_node_position(const zot_document *document, const yaml_node_t *node)
{
    return zot_yaml_position(document->path, node->start_mark);
}

bool zot_node_error(const zot_document *document, const yaml_node_t *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sty_vreport(document->doc, STY_ERROR, zot_node_position(document, node), format, arguments);
    va_end(arguments);
    return false;
}

bool zot_node_mapping(zot_document *document, const yaml_node_t *node, const char *what,
                      const char *const *keys, const yaml_node_t **values)
{
    for (size_t i = 0; keys[i]; i++)
        values[i] = NULL;
    if (!node)
        return true;
    if (node->type != YAML_MAPPING_NODE)
        return zot_node_error(document, node, "%s must be a mapping, with keys such as '%s'", what,
                              keys[0]);
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&document->yaml, pair->key);
        size_t index = 0;
        if (!zot_node_choice(document, key, "key", keys, &index))
            return false;
        if (values[index])
            return zot_node_error(document, key, "the key '%s' is given twice", keys[index]);
        values[index] = yaml_document_get_node(&document->yaml, pair->value);
    }
    return true;
}

bool zot_node_entry(zot_document *document, const zot_node *mapping, size_t index,
                    const zot_node **key, const zot_node **value)
{
    if (!mapping || mapping->type != YAML_MAPPING_NODE)
        return false;
    const yaml_node_pair_t *pairs = mapping->data.mapping.pairs.start;
    if (index >= (size_t)(mapping->data.mapping.pairs.top - pairs))
        return false;
    *key = yaml_document_get_node(&document->yaml, pairs[index].key);
    *value = yaml_document_get_node(&document->yaml, pairs[index].value);
    return true;
}

bool zot_node_sequence(const zot_document *document, const yaml_node_t *node, size_t *count)
{
    *count = 0;
    /* A key with nothing after it is an empty list. */
    if (!node || (node->type == YAML_SCALAR_NODE && node->data.scalar.length == 0))
        return true;
    if (node->type != YAML_SEQUENCE_NODE)
        return zot_node_error(document, node, "expected a list, such as [a, b]");
    *count = (size_t)(node->data.sequence.items.top - node->data.sequence.items.start);
    return true;
}

const yaml_node_t *zot_node_item(zot_document *document, const yaml_node_t *sequence, size_t index)
{
    return yaml_document_get_node(&document->yaml, sequence->data.sequence.items.start[index]);
}

bool zot_node_text(const zot_document *document, const yaml_node_t *node, const char **text)
{
    if (!node)
        return true;
    if (node->type != YAML_SCALAR_NODE)
        return zot_node_error(document, node, "expected a single value, not a list or mapping");
    if (memchr(node->data.scalar.value, 0, node->data.scalar.length))
        return zot_node_error(document, node, "a NUL character is not allowed here");
    *text = sty_intern_bytes(document->lexicon, node->data.scalar.value, node->data.scalar.length);
    return true;
}

bool zot_node_name(const zot_document *document, const yaml_node_t *node, const char **name)
{
    if (!zot_node_text(document, node, name))
        return false;
    return !node || zot_is_identifier(*name, sty_length(*name)) ||
           zot_node_error(document, node,
                          "'%s' is not a name: use letters, digits and '_', and no digit first",
                          *name);
}

bool zot_node_choice(const zot_document *document, const yaml_node_t *node, const char *what,
                     const char *const *choices, size_t *index)
{
    sty_guess guess = {.wanted = ""};
    if (!node)
        return true;
    if (!zot_node_text(document, node, &guess.wanted))
        return false;
    for (*index = 0; choices[*index]; ++*index)
        if (strcmp(choices[*index], guess.wanted) == 0)
            return true;
    sty_ion list = {0};
    for (size_t i = 0; choices[i]; i++) {
        sty_guess_consider(&guess, choices[i]);
        sty_print(&list, "%s%s", i ? ", " : "; expected one of: ", choices[i]);
    }
    zot_node_error(document, node, "unknown %s '%s'%s", what, guess.wanted,
                   guess.best ? sty_guess_hint(&guess) : sty_ion_text(&list));
    sty_ion_release(&list);
    return false;
}

bool zot_node_boolean(const zot_document *document, const yaml_node_t *node, bool *value)
{
    static const char *const spellings[] = {"false", "true", "False", "True",
                                            "FALSE", "TRUE", "no",    "yes"};
    const char *text = "";
    if (!node)
        return true;
    if (!zot_node_text(document, node, &text))
        return false;
    for (size_t i = 0; i < STY_COUNT(spellings); i++) {
        if (strcmp(spellings[i], text) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return zot_node_error(document, node, "expected true or false, not '%s'", text);
}

bool zot_node_integer(const zot_document *document, const yaml_node_t *node, int64_t least,
                      int64_t most, int64_t *value)
{
    const char *text = "";
    if (!node)
        return true;
    if (!zot_node_text(document, node, &text))
        return false;
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, strchr(text, 'x') ? 16 : 10);
    if (end == text || *end)
        return zot_node_error(document, node, "expected an integer, not '%s'", text);
    if (errno || number < least || number > most)
        return zot_node_error(document, node, "%s is not between %lld and %lld", text,
                              (long long)least, (long long)most);
    *value = number;
    return true;
}
