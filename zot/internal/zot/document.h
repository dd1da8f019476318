/* A YAML file that people write, and readers of its nodes that report mistakes with line and
 * column. A reader given a NULL node, for a key that was left out, succeeds and changes nothing.
 * An alias is the very node that it names, so a node may hold itself: go only as deep as you
 * expect. */
#ifndef ZOT_DOCUMENT_H
#define ZOT_DOCUMENT_H

#include <sty/lexicon.h>
#include <sty/therapist.h>

typedef struct zot_document zot_document;
/* Nodes belong to their document. */
typedef struct yaml_node_s zot_node;

/* An empty node is what a key with nothing after it has, or `~` or `null`. */
typedef enum zot_node_shape {
    ZOT_EMPTY_NODE,
    ZOT_SCALAR_NODE,
    ZOT_SEQUENCE_NODE,
    ZOT_MAPPING_NODE
} zot_node_shape;

/* Borrows its arguments. The caller owns the result. NULL, with a report, on failure. */
zot_document *zot_document_read(sty_therapist *doc, sty_lexicon *lexicon, const char *path);
void zot_document_free(zot_document *document);
const zot_node *zot_document_root(zot_document *document);

zot_node_shape zot_node_shape_of(const zot_node *node);
sty_position zot_node_position(const zot_document *document, const zot_node *node);
/* Returns false. */
bool zot_node_error(const zot_document *document, const zot_node *node, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Sets `values[i]` to the value of `keys[i]` or to NULL. `keys` ends with NULL; others are refused.
 * `what` names the mapping in messages. */
bool zot_node_mapping(zot_document *document, const zot_node *node, const char *what,
                      const char *const *keys, const zot_node **values);
/* For a mapping with any keys. False, with no report, past its last entry. */
bool zot_node_entry(zot_document *document, const zot_node *mapping, size_t index,
                    const zot_node **key, const zot_node **value);
bool zot_node_sequence(const zot_document *document, const zot_node *node, size_t *count);
const zot_node *zot_node_item(zot_document *document, const zot_node *sequence, size_t index);

/* Text is interned. */
bool zot_node_text(const zot_document *document, const zot_node *node, const char **text);
bool zot_node_name(const zot_document *document, const zot_node *node, const char **name);
bool zot_node_boolean(const zot_document *document, const zot_node *node, bool *value);
bool zot_node_integer(const zot_document *document, const zot_node *node, int64_t least,
                      int64_t most, int64_t *value);
/* The index of the node's text in `choices`, which ends with NULL. */
bool zot_node_choice(const zot_document *document, const zot_node *node, const char *what,
                     const char *const *choices, size_t *index);

#endif
