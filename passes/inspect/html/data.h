/* The data of a page. It is a few sections of bytes, which page/program.js reads. A number takes
 * seven bits a byte, low bits first. An object or string is given by its index. */
#ifndef HTML_DATA_H
#define HTML_DATA_H

#include "page.h"

#include <sty/map.h>

/* What the script needs to know of a class. page/program.js has the same numbers. */
typedef enum html_role {
    HTML_OTHER,
    HTML_TYPE,
    HTML_SYMBOL,
    HTML_FILE,
    HTML_DEFINITIONS,
    HTML_PROCEDURE,
    HTML_DEFINITION,
    HTML_CODE_LIST,
    HTML_NODE,
    HTML_LOOP,
    HTML_STATEMENT,
    HTML_INSTRUCTION,
    HTML_ANNOTE,
    HTML_OTHER_CODE
} html_role;

typedef struct html_data {
    suif_run *run;
    zot_object *file_set;
    bool is_sound;
    zot_objects objects; /* owners first */
    sty_map indexes;     /* of those */
    sty_map omitted;     /* the definitions whose contents are left out */
    sty_map steps;       /* the code that graphs show */
    sty_lexicon *lexicon;
    sty_map string_indexes;
    sty_ion strings;
} html_data;

/* encoding.c */

void html_put_number(sty_ion *out, uint64_t number);
/* Its size, then itself. */
void html_put_block(sty_ion *out, const char *bytes, size_t size);
/* One more than its index in the table of strings, or 0 for NULL. */
void html_put_bytes(html_data *data, sty_ion *out, const char *bytes, size_t size);
void html_put_string(html_data *data, sty_ion *out, const char *text);
/* 0 for NULL, 1 for an object that is not in the page, or two more than its index. */
void html_put_object(const html_data *data, sty_ion *out, const zot_object *object);
void html_put_base64(sty_ion *out, const char *bytes, size_t size);

/* objects.c */

/* Fills in `objects`, `indexes` and `omitted`. `only` may be NULL. */
void html_number_objects(html_data *data, const zot_objects *only);
void html_encode_objects(html_data *data, sty_ion *classes, sty_ion *out);

/* analyses.c */

/* Fills in `steps` too. */
void html_encode_graphs(html_data *data, sty_ion *out);
void html_encode_verdicts(html_data *data, sty_ion *out);

/* texts.c */

void html_encode_texts(html_data *data, sty_ion *out);

#endif
