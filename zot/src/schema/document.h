/* A YAML document, and readers of its nodes that report mistakes with line and column.
 * A reader given a NULL node, for a key that was left out, succeeds and changes nothing. */
#ifndef ZOT_SCHEMA_DOCUMENT_H
#define ZOT_SCHEMA_DOCUMENT_H

#include <sty/lexicon.h>
#include <sty/therapist.h>
#include <yaml.h>

typedef struct zot_document {
    sty_therapist *doc;
    sty_lexicon *lexicon;
    const char *path;
    yaml_document_t yaml;
} zot_document;

/* Reads `path`, which the caller has set with the two members before it. On success the caller
 * closes the document, which has a root. */
bool zot_document_open(zot_document *document);
void zot_document_close(zot_document *document);

sty_position zot_node_position(const zot_document *document, const yaml_node_t *node);
/* Returns false. */
bool zot_node_error(const zot_document *document, const yaml_node_t *node, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Sets `values[i]` to the value of `keys[i]` or to NULL. `keys` ends with NULL; others are refused.
 * `what` names the mapping in messages. */
bool zot_node_mapping(zot_document *document, const yaml_node_t *node, const char *what,
                      const char *const *keys, const yaml_node_t **values);
bool zot_node_sequence(const zot_document *document, const yaml_node_t *node, size_t *count);
const yaml_node_t *zot_node_item(zot_document *document, const yaml_node_t *sequence, size_t index);

/* Text is interned. */
bool zot_node_text(const zot_document *document, const yaml_node_t *node, const char **text);
bool zot_node_name(const zot_document *document, const yaml_node_t *node, const char **name);
bool zot_node_boolean(const zot_document *document, const yaml_node_t *node, bool *value);
bool zot_node_integer(const zot_document *document, const yaml_node_t *node, int64_t least,
                      int64_t most, int64_t *value);
/* The index of the node's text in `choices`, which ends with NULL. */
bool zot_node_choice(const zot_document *document, const yaml_node_t *node, const char *what,
                     const char *const *choices, size_t *index);

#endif
