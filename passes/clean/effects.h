/* Whether leaving something out could change what a program does. */
#ifndef CLEAN_EFFECTS_H
#define CLEAN_EFFECTS_H

#include <pyg/classes.h>

/* Evaluating the instructions under `root`, which may be NULL. The worst is assumed of what is
 * unknown. */
bool clean_has_effects(const zot_object *file_set, const zot_object *root);
/* Evaluating the bounds in a type, as a declaration does. */
bool clean_type_has_effects(const zot_object *file_set, const zot_object *type);

#endif
