/* Runs a function as a pass over a program in a string, for tests of analyses. They run in a fresh
 * folder. */
#ifndef SUPPORT_INSPECT_H
#define SUPPORT_INSPECT_H

#include <passes/pass.h>

#include "folder.h"

/* The text is saved at `path`, whose extension says what it is. `schema` is the YAML of a dialect
 * to load, or NULL. Fails on any report. */
void inspect(const char *path, const char *text, const char *schema,
             bool (*look)(suif_run *run, zot_object *file_set));
/* Likewise, after the passes, which are joined by commas. */
void inspect_after(const char *passes, const char *path, const char *text, const char *schema,
                   bool (*look)(suif_run *run, zot_object *file_set));
/* The definition of the procedure of that name, nested or not. */
zot_object *procedure_named(const zot_object *file_set, const char *name);

#endif
