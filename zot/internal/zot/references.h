/* Counting references, for code that must know beforehand whether a tree can be freed; and
 * redirecting them in a whole program. */
#ifndef ZOT_REFERENCES_H
#define ZOT_REFERENCES_H

#include <sty/map.h>
#include <zot/object.h>

/* How many references lead to the object from objects in memory, and one more if a file names it,
 * as it does when another unit refers to it. */
size_t zot_reference_count(const zot_object *object);

/* As zot_redirect, for a large tree that is not worth a second walk. It appends, in the order of
 * the walk, the objects that end up referring to a child of `table`, and those of class `cls`. */
bool zot_redirect_and_list(zot_object *root, const sty_map *targets, const zot_object *table,
                           const zot_class *cls, zot_objects *into);
/* As zot_redirect, for the objects' own references and not those of their children. */
bool zot_redirect_each(zot_object *const *objects, size_t count, const sty_map *targets);

#endif
