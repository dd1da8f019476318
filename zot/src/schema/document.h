/* The inside of a YAML document, for those in zot that keep one in place. */
#ifndef ZOT_SCHEMA_DOCUMENT_H
#define ZOT_SCHEMA_DOCUMENT_H

#include <sty/ion.h>
#include <sty/vector.h>
#include <yaml.h>
#include <zot/document.h>

struct zot_document {
    sty_therapist *doc;
    sty_lexicon *lexicon;
    const char *path;
    yaml_document_t yaml;
    uint64_t hash; /* of its text */
};

/* Reads `path`, which the caller has set with the two members before it. On success the caller
 * closes the document, which has a root. */
bool zot_document_open(zot_document *document);
void zot_document_close(zot_document *document);

sty_position zot_yaml_position(const char *path, yaml_mark_t mark);
/* Reports why the parser of `text` failed, and returns false. */
bool zot_yaml_error(sty_therapist *doc, const char *path, const yaml_parser_t *parser,
                    const char *text);

/* tabs.c */

/* How many columns each line gained. */
typedef STY_VECTOR(size_t) zot_line_gains;

/* Expands the tabs of indentation, if that is what the text needs in order to parse. */
void zot_expand_tabs(sty_ion *text, zot_line_gains *gains);
/* Where a place in the expanded text stands in the file. */
yaml_mark_t zot_restore_column(yaml_mark_t mark, const zot_line_gains *gains);

#endif
