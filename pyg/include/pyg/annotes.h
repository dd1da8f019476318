/* Annotations that need no class of their own: a name, and bricks that have names.
 *
 *     zot_object *note = pyg_annotate(loop, "profile");
 *     pyg_put_brick(note, pyg_new_integer_brick(context, "trips", sty_int_small(12)));
 *     int64_t trips = pyg_get_integer(pyg_find_generic_annote(loop, "profile"), "trips", 0);
 */
#ifndef PYG_ANNOTES_H
#define PYG_ANNOTES_H

#include <pyg/classes.h>

#pragma GCC visibility push(default)

/* The object's first generic annotation of that name, or NULL. */
zot_object *pyg_find_generic_annote(const zot_object *object, const char *name);
/* As pyg_find_generic_annote, but appends one if there is none. NULL if the object refuses it. */
zot_object *pyg_annotate(zot_object *object, const char *name);

/* Takes a named brick, and discards any that had its name. */
bool pyg_put_brick(zot_object *annote, zot_object *brick);
/* The brick of that name, or NULL. Here and below, the annotation may be NULL. */
zot_object *pyg_find_brick(const zot_object *annote, const char *name);
/* The value of the brick of that name and kind; otherwise `fallback`, or NULL. */
int64_t pyg_get_integer(const zot_object *annote, const char *name, int64_t fallback);
const char *pyg_get_string(const zot_object *annote, const char *name);
/* For a reference brick or an owning one. */
zot_object *pyg_get_object(const zot_object *annote, const char *name);

#pragma GCC visibility pop
#endif
