/* Picks the notation for an object: the first that has room for it and would be read back as it. */
#ifndef ZOT_TEXT_PICK_H
#define ZOT_TEXT_PICK_H

#include "printer.h"

/* What the surroundings of an object allow. */
enum {
    TEXT_ON_LINE = 1,       /* it is a line of a block, so its notes go above it */
    TEXT_NO_BARE = 2,       /* a name alone would be misread */
    TEXT_NO_BLOCK = 4,      /* so would a block */
    TEXT_AS_CLAUSE = 8,     /* only a block or an arrow will do */
    TEXT_BEFORE_CLAUSE = 16 /* a form would take the clause that follows for its own */
};

/* With a wrapper, the notation is that of the object's only child. It is NULL only if
 * TEXT_AS_CLAUSE cannot be met. */
text_choice text_pick(text_printer *printer, const zot_object *object, const zot_class *slot,
                      unsigned allowed);

/* Whether the object has notes to print above it. */
static inline bool text_has_notes(const zot_object *object, const text_style *style,
                                  unsigned allowed)
{
    return (allowed & TEXT_ON_LINE) && style->notes && text_child(object, style->notes);
}

#endif
