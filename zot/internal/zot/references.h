/* Counting references, for code that must know beforehand whether a tree can be freed. */
#ifndef ZOT_REFERENCES_H
#define ZOT_REFERENCES_H

#include <zot/object.h>

/* How many references lead to the object from objects in memory, and one more if a file names it,
 * as it does when another unit refers to it. */
size_t zot_reference_count(const zot_object *object);

#endif
