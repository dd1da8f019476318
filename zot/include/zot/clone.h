/* Copying and comparing trees. */
#ifndef ZOT_CLONE_H
#define ZOT_CLONE_H

#include <sty/map.h>
#include <zot/object.h>

#pragma GCC visibility push(default)

/* Copies the object and all it owns, points references within the tree at the copies, and runs the
 * closing hooks. `copies` may be NULL. Otherwise it gains each original with its copy, and entries
 * that it holds beforehand redirect references to objects outside the tree. The copy has no owner.
 * NULL gives NULL, as does a unit that cannot be loaded. */
zot_object *zot_clone(const zot_object *original, sty_map *copies);
/* Copies the object's own fields, and leaves those that own children empty. */
zot_object *zot_clone_shallow(const zot_object *original);

/* Points every reference under `root` whose target is a key of `targets` at that key's value. */
bool zot_redirect(zot_object *root, const sty_map *targets);

/* Whether two trees agree in all but positions. References within the trees must correspond, and
 * others must have the same targets. */
bool zot_equal(const zot_object *a, const zot_object *b);

#pragma GCC visibility pop
#endif
