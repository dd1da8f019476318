/* What a source language offers to passes, and what it needs to do so. Only the author of a front
 * end or back end needs this header. */
#ifndef SUIF_LANGUAGE_H
#define SUIF_LANGUAGE_H

#include <passes/snippet.h>
#include <sty/pool.h>

#pragma GCC visibility push(default)

/* A pattern is read into terms, each a test of one brick. They may be shared and form cycles. */
typedef enum suif_term_kind {
    SUIF_TERM_ALL,   /* every part holds */
    SUIF_TERM_ANY,   /* some part holds */
    SUIF_TERM_NOT,   /* its one part does not hold */
    SUIF_TERM_CLASS, /* the object is a `cls`, and its meaning is known unless `cls` is abstract */
    SUIF_TERM_FIELD, /* the parts hold, in order, of all the bricks in the object's `field` */
    SUIF_TERM_VALUE, /* the brick is `value` */
    SUIF_TERM_REAL,  /* the brick is a string that spells the same real number as `value` */
    SUIF_TERM_HOLE,  /* the object, or the lack of one, is what `hole` stands for; 0 is `$_` */
    SUIF_TERM_REST   /* among the parts of a field: any number of objects */
} suif_term_kind;

typedef struct suif_term {
    suif_term_kind kind;
    unsigned hole;
    const zot_class *cls;
    const char *field;
    zot_brick value;
    const struct suif_term **parts;
    size_t count;
    void *reserved[2]; /* for later members: leave it zero */
} suif_term;

/* A file block's `language` picks one by name. Any service may be left out. */
typedef struct suif_language {
    const char *name;
    /* As suif_parse_snippet. */
    zot_object *(*parse)(suif_run *run, zot_object *where, suif_snippet_kind kind, const char *text,
                         zot_object *const *holes);
    /* Appends the object's text, on one line. It may stop anywhere after `limit` bytes. */
    void (*print)(const zot_object *object, size_t limit, sty_ion *out);
    /* Makes the terms of a pattern in `pool`. NULL, with a report, on failure. */
    const suif_term *(*parse_pattern)(zot_object *file_set, const char *text, sty_pool *pool);
    /* For patches: appends the lines that put a loop's OpenMP directive before `line`, the loop's
     * own in the text `source`. Gives NULL, or else the reason why the source cannot take them
     * there, which the caller frees with sty_free. */
    char *(*write_directive)(const zot_object *directive, const char *source, const char *line,
                             sty_ion *out);
    void *reserved[8]; /* for later members: leave it zero */
} suif_language;

/* The descriptor is borrowed for the life of the session. Several may share a name, but not a
 * service. */
bool suif_add_language(suif_session *session, const suif_language *language);

/* For a front end: records the user's files that it has read the file block from. */
void suif_note_sources(zot_object *file, const char *const *paths, size_t count);

/* The file block that is or holds the object, or NULL. Asking about one object after another
 * costs the distance between them, not their depth. */
zot_object *suif_file_of(const zot_object *where);

#pragma GCC visibility pop
#endif
