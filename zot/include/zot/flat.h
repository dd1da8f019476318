/* The flat form, for scripts: a list of classes and a list of numbered objects, spelt as JSON or
 * YAML. docs/json.md describes it. Failures are reported to the context's therapist. */
#ifndef ZOT_FLAT_H
#define ZOT_FLAT_H

#include <zot/object.h>

#pragma GCC visibility push(default)

typedef enum zot_flat_syntax { ZOT_JSON, ZOT_YAML } zot_flat_syntax;

/* Writes the object and all it owns. Equal trees give equal bytes. Units that were not loaded are
 * left so. An object that has an owner is followed by what it refers to, outside other units; such
 * a part cannot be read back. */
bool zot_write_flat(const zot_object *object, zot_flat_syntax syntax, sty_ion *out);

/* Returns the root, or NULL. Fields, classes and ownership are checked, but hooks are not run:
 * zot_verify does that. The path "-" is standard input. */
zot_object *zot_read_flat(zot_context *context, const char *path, zot_flat_syntax syntax);

#pragma GCC visibility pop
#endif
