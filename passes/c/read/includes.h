/* The record of a file's system includes. While the file is parsed, includes.c follows the
 * directives that `-dD -dI` leave in it. Afterwards macros.c works out which of the program's
 * macros each header depends on, and which macros the header leaves behind. */
#ifndef C_READ_INCLUDES_H
#define C_READ_INCLUDES_H

#include "reader.h"

typedef struct cr_macro_state cr_macro_state;

/* One `#define` or `#undef`. */
typedef struct cr_macro_change {
    cr_text name;
    cr_text definition; /* from the name on; no bytes for `#undef` */
    const char *path;
    bool is_own; /* made by the program or its command line */
    cr_macro_state *macro;
} cr_macro_change;

/* A system header that the program includes, with all that the header includes. */
typedef struct cr_inclusion {
    zot_object *record; /* NULL for the header that the compiler reads unasked */
    size_t first_change, end_change;
    size_t first_header;
    bool has_code;
} cr_inclusion;

typedef STY_VECTOR(const char *) cr_paths;

typedef struct cr_includes {
    const char *const *arguments; /* of the preprocessor */
    const char *obstacle;         /* why the includes cannot be given back, or NULL */
    STY_VECTOR(cr_macro_change) changes;
    STY_VECTOR(cr_inclusion) inclusions;
    cr_paths headers, own_headers; /* every entry into one, in order */
    const char *predefined_path;

    /* The last `#include`, until it is known what it led to. */
    zot_object *record;
    const char *name;
    bool is_next;

    const char *text_start; /* the end of the last directive */
    char last_token;        /* its last byte */

    /* The inclusion that is under way. */
    unsigned depth;
    bool starts_between_items;
    const cr_binding *earlier_bindings;
    sty_map used;
} cr_includes;

/* includes.c. For a reader that has `includes`. */

/* Call for each directive, with the `text` after its `#`. True if that deals with it. */
bool cr_note_directive(cr_reader *r, cr_text line, const char *text, sty_position at);
/* Call before a line marker takes effect. */
void cr_note_marker(cr_reader *r, const char *path, const char *flags);
/* Call for each word of a system header. */
void cr_note_header_word(cr_reader *r, const cr_name *name);
/* Completes the records, or removes them all and returns the reason. Releases `includes`. */
const char *cr_finish_includes(cr_reader *r);

/* macros.c */

/* Fills in the records' macros, and drops the records that add nothing. May set `obstacle`. */
void cr_describe_macros(cr_reader *r);

/* source_words.c */

bool cr_is_word_part(char c);
/* The next name at or after `*at`, which moves past it. Comments, literals and numbers are passed
 * over. It has no bytes at `end`, which must not be within a word. */
cr_text cr_next_word(const char **at, const char *end);

#endif
