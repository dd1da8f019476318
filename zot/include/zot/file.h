/* The binary form. An object whose class has deferred fields, and that no other such object owns,
 * heads a unit: its deferred fields, with all they own, are stored apart and read on demand.
 * Failures are reported to the context's therapist. The path "-" is standard input or output. */
#ifndef ZOT_FILE_H
#define ZOT_FILE_H

#include <zot/object.h>

#pragma GCC visibility push(default)

enum { ZOT_FORMAT_VERSION = 1 };

/* Reads the root's own unit, and returns the root or NULL. The file stays open until the root is
 * deleted or the context is freed. */
zot_object *zot_read(zot_context *context, const char *path);
/* As zot_read, from a copy of the bytes. `name` is for messages. */
zot_object *zot_read_bytes(zot_context *context, const char *name, const void *bytes, size_t size);

/* Stores the tree under a root. Units that are not loaded are copied as they are. */
bool zot_write_to(zot_object *root, sty_ion *out);
/* As zot_write_to. On failure an existing file is as it was. Refuses a terminal. */
bool zot_write(zot_object *root, const char *path);

/* False only for the head of a unit that is still in its file. */
static inline bool zot_is_loaded(const zot_object *object)
{
    return !(object->flags & ZOT_FLAG_UNLOADED) || zot_is_in_hand(object);
}
/* Accessors and walks load on demand, but have no way to fail: after the report they find the
 * deferred fields empty. Call these first to know. */
bool zot_load(const zot_object *head);
bool zot_load_all(const zot_object *root);
/* Frees the unit's objects and keeps their state, changes included, for a later load or write.
 * References to them stay good, through forwarders; plain pointers do not. Does nothing for an
 * object that heads no unit. */
bool zot_unload(zot_object *head);

#pragma GCC visibility pop
#endif
