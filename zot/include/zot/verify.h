/* Checks of structure and of each class's own rules. Faults are reported to the therapist. */
#ifndef ZOT_VERIFY_H
#define ZOT_VERIFY_H

#include <zot/object.h>

#pragma GCC visibility push(default)

/* Checks one object: its required fields, its references, and its hooks. */
bool zot_verify_object(const zot_object *object);
/* Checks `root` and all it owns, and that references stay under its outermost owner. Units that
 * were not loaded are checked one at a time, and left unloaded. */
bool zot_verify(const zot_object *root);

#pragma GCC visibility pop
#endif
