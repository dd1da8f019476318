/* Starting out: a context that knows the IR, and an empty program for some target. */
#ifndef SUIF_PROGRAM_H
#define SUIF_PROGRAM_H

#include <pyg/program.h>
#include <pyg/scope.h>
#include <suif/classes.h>

#pragma GCC visibility push(default)

/* Adds pyg, Standard SUIF and the dialects that come with it, and their hooks. */
bool suif_register_ir(zot_context *context);

/* Answers for a macro that the target's C compiler predefines, such as `__SIZEOF_LONG__` or
 * `__SIZE_TYPE__`: its replacement text, borrowed until the next call, or NULL if undefined. */
typedef const char *suif_macro_lookup(void *data, const char *name);

/* A file set with all four information blocks, for the target that the macros describe. What they
 * leave unsaid, which is everything if `lookup` is NULL, is as on the host. */
zot_object *suif_make_file_set(zot_context *context, suif_macro_lookup *lookup, void *data);

#pragma GCC visibility pop
#endif
