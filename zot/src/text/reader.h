/* The reader works in three stages. The grammar makes a tree of nodes, knowing no class. build.c
 * turns those into objects and declares their labels. link.c then places the objects, follows the
 * names, and fills in what was left out. It stops at the first error. */
#ifndef ZOT_TEXT_READER_H
#define ZOT_TEXT_READER_H

#include "names.h"

#include <sty/spelling.h>

enum { TEXT_MAX_DEPTH = 250000 };

/* What a node can be besides a text_shape. */
enum {
    TEXT_NONE = TEXT_SHAPES,
    TEXT_TRUE,
    TEXT_FALSE,
    TEXT_BITS,
    TEXT_ORDINAL,  /* #12 */
    TEXT_OUTERMOST /* .name */
};

typedef struct text_node {
    uint32_t line, column; /* of its first token */
    uint8_t shape;
    bool is_quoted, is_note, is_clause;
    const char *text;  /* interned: in the context for strings and bits, and otherwise as a word */
    const char *label; /* of a TEXT_FORM, which is `word label` */
    const char *key;   /* its field, or the word before its clause */
    struct text_node *type;
    struct text_node *first, *last, *next;
} text_node;

typedef enum text_step_kind {
    TEXT_OPEN,
    TEXT_CLOSE,
    TEXT_PLACE,      /* gives `child` to `object` */
    TEXT_PLACE_BARE, /* the same for a name alone, whose class depends on what it names */
    TEXT_REFER,
    TEXT_FIND_MEMBER,
    TEXT_DERIVE
} text_step_kind;

/* What is left to do for a field of `object`, in the order of the text. */
typedef struct text_step {
    text_step_kind kind;
    zot_object *object; /* NULL places the root */
    const text_field *field;
    const text_field *other_field; /* takes the children that `field` does not */
    const text_node *node;
    union {
        zot_object *child;
        text_name *scope;
    };
} text_step;

typedef STY_VECTOR(text_step) text_steps;

/* The class by which the child of a step is chosen; NULL for any. */
static inline const zot_class *text_slot(const text_step *step)
{
    return step->field && !step->other_field ? step->field->about.cls : NULL;
}

typedef struct text_span {
    size_t next, end;
} text_span;

typedef struct text_reader {
    text_names names; /* first, for the functions of its view */
    zot_context *context;
    const char *path;
    bool has_failed;
    sty_pool pool;

    /* Scanning */
    uint32_t line;
    const char *line_start;
    STY_VECTOR(char) brackets;
    bool starts_item, follows_arrow;
    const char *file; /* the last that a position named */
    STY_VECTOR(sty_position) positions;
    STY_VECTOR(text_span) positions_by_line;
    text_node *top; /* a block of all the lines */

    /* Building */
    zot_object *root;
    zot_objects objects;
    sty_map names_by_object;
    text_steps steps;
    sty_map numbered; /* from the root or a head to the zot_objects that ordinals count */
} text_reader;

/* read.c */

/* Reports the error unless there has been one, and returns false. */
bool text_fail(text_reader *reader, const text_node *where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Offers the guess the keys of the map, which are strings. */
void text_consider_keys(sty_guess *guess, const sty_map *map);

/* scanner.l: `bytes` has two NULs after its `size`, and is changed. */
bool text_parse(text_reader *reader, char *bytes, size_t size);

/* scan.c: the scanner's actions. `at` is the token. */

text_node *text_token(text_reader *reader, unsigned shape, const char *at);
text_node *text_word(text_reader *reader, unsigned shape, const char *at, size_t size);
/* For a string or a name in quotes. */
text_node *text_quoted(text_reader *reader, unsigned shape, const char *at);
text_node *text_bit_block(text_reader *reader, const char *at, size_t size);
void text_scan_positions(text_reader *reader, const char *at, size_t size);
void text_start_line(text_reader *reader, const char *at);
void text_open_bracket(text_reader *reader, const char *at);
/* The innermost open bracket or `?`; '{' outside all. */
char text_bracket(const text_reader *reader);
void text_close_bracket(text_reader *reader);

/* node.c: the grammar's actions. Each returns the node that it made or changed. */

/* A NULL child is ignored. */
text_node *text_append(text_node *parent, text_node *child);
/* A node with no children yet. */
text_node *text_group(text_reader *reader, text_node *first);
/* Makes the token a node of that shape, with up to two children, which starts where they do. */
text_node *text_join(text_node *token, unsigned shape, text_node *left, text_node *right);
/* As text_join, with the children of `group` after `left`. */
text_node *text_enclose(text_node *token, unsigned shape, text_node *left, text_node *group);
text_node *text_index(text_node *token, text_node *base, text_node *group);
text_node *text_arrow(text_node *token, text_node *value);
text_node *text_with_type(text_reader *reader, text_node *node, text_node *type);
text_node *text_with_clause(text_node *node, const char *word, text_node *body);
text_node *text_with_block_and_arrow(text_reader *reader, text_node *node, text_node *block,
                                     text_node *arrow);

static inline bool text_is_alone(const text_node *node)
{
    return !node->first && !node->type;
}

/* describe.c: takes in the header, and returns the node of the root, or NULL. */
const text_node *text_read_header(text_reader *reader);

/* scalar.c */

/* The value of a node, for a field that is neither `ref` nor `own`. */
bool text_read_scalar(text_reader *reader, const text_node *node, const zot_field *field,
                      zot_brick *value);
/* Sets a single field, or appends to a list that has room. Counts a reference. */
void text_store(zot_object *object, const zot_field *field, zot_brick value);

/* build.c */

bool text_build(text_reader *reader, const text_node *root);
/* A new object, with what the notation says of it. */
zot_object *text_new_object(text_reader *reader, const text_notation *notation);
/* Fails if the field, which has been given no value, needs one. */
bool text_check_left_out(text_reader *reader, const zot_object *object, const text_field *field,
                         const text_node *node);

/* link.c */
bool text_link(text_reader *reader);

#endif
