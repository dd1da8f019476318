/* The definitions that a user means by a name, as in --only. */
#ifndef FRAMEWORK_NAMING_H
#define FRAMEWORK_NAMING_H

#include <zot/object.h>

/* In Fortran, letter case does not count. */
bool framework_answers_to(const zot_object *definition, const char *name);
/* Appends the definitions of that name. False, with a report, if there are none. */
bool framework_find_definitions(const zot_object *file_set, const char *name, zot_objects *into);

#endif
