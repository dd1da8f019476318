/* Walks over the ownership tree. None recurses or marks objects. A NULL class matches every
 * object. Walks load the units that they enter. */
#ifndef ZOT_WALK_H
#define ZOT_WALK_H

#include <zot/object.h>

#pragma GCC visibility push(default)

/* The children of an object, field by field. */
zot_object *zot_first_child(const zot_object *object);
zot_object *zot_next_sibling(const zot_object *child);

/* Depth first, owners before what they own, from `root` itself. */
zot_object *zot_walk_first(const zot_object *root, const zot_class *cls);
zot_object *zot_walk_next(const zot_object *root, const zot_class *cls, const zot_object *current);
/* As zot_walk_next, but leaves out what `current` owns. */
zot_object *zot_walk_skip(const zot_object *root, const zot_class *cls, const zot_object *current);

/* Depth first, owners after what they own, ending with `root`. */
zot_object *zot_walk_upward_first(const zot_object *root, const zot_class *cls);
zot_object *zot_walk_upward_next(const zot_object *root, const zot_class *cls,
                                 const zot_object *current);

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare.
/* The body may change anything, as long as `item` stays under `root`. */
#define ZOT_EACH(item, root, cls) \
    for (zot_object *item = zot_walk_first(root, cls); item; item = zot_walk_next(root, cls, item))
/* The body may replace or delete `item`. */
#define ZOT_EACH_UPWARD(item, root, cls)                                           \
    for (zot_object *item = zot_walk_upward_first(root, cls), *item##_next = NULL; \
         item && (item##_next = zot_walk_upward_next(root, cls, item), true); item = item##_next)
#define ZOT_EACH_CHILD(item, object) \
    for (zot_object *item = zot_first_child(object); item; item = zot_next_sibling(item))
// NOLINTEND(bugprone-macro-parentheses)

typedef enum zot_order {
    ZOT_DEPTH_FIRST,
    ZOT_UPWARD,
    ZOT_BREADTH_FIRST,
    ZOT_FLAT /* the outermost matches below the root, and nothing that they own */
} zot_order;

/* Appends the matches to `into`, which later changes to the tree do not affect. */
void zot_collect(const zot_object *root, const zot_class *cls, zot_order order, zot_objects *into);

/* Calls `visit` with the target of each reference that `object` itself holds, known fields or not.
 */
void zot_each_reference(const zot_object *object, void (*visit)(void *data, zot_object *target),
                        void *data);

#pragma GCC visibility pop
#endif
