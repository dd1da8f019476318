/* Where a symbol is defined, and what an object was read from. */
#ifndef PYG_ORIGIN_H
#define PYG_ORIGIN_H

#include <pyg/classes.h>

/* The definition of a variable or procedure symbol, or NULL. */
zot_object *pyg_definition_of(const zot_object *symbol);
/* Whether the object stands in a file block of C. */
bool pyg_comes_from_c(const zot_object *object);

#endif
