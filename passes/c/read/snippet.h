/* Reading a snippet into a program that exists already. */
#ifndef C_READ_SNIPPET_H
#define C_READ_SNIPPET_H

#include "reader.h"

#include <passes/language.h>

/* A field as it was. For a list of children, the brick is the child that was last. */
typedef struct cr_memento {
    zot_object *object;
    unsigned field;
    zot_brick brick;
} cr_memento;

struct cr_snippet {
    const char *text;
    zot_object *where;
    suif_site site;
    zot_object *table; /* the innermost one there */
    sty_position at;
    zot_object *const *holes;
    size_t hole_count;
    sty_map free_holes; /* those with no owner, until they are used */
    sty_map names;
    sty_map labels; /* those that it only uses, with the program's that they stand for */
    zot_objects made;
    STY_VECTOR(cr_memento) mementos;
};

/* operands.c: converts and checks `fresh` to take the place of `old`. */
zot_object *cr_fit_operand(cr_reader *r, zot_object *fresh, const zot_object *old);

/* The `parse` of the language. */
zot_object *cr_parse_snippet(suif_run *run, zot_object *where, suif_snippet_kind kind,
                             const char *text, zot_object *const *holes);

#endif
