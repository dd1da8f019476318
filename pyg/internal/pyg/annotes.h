/* Annotations that follow rewritten code. */
#ifndef PYG_INTERNAL_ANNOTES_H
#define PYG_INTERNAL_ANNOTES_H

#include_next <pyg/annotes.h>

/* Appends all the annotations of one object to those of another. */
void pyg_move_annotes(zot_object *from, zot_object *to);

#endif
