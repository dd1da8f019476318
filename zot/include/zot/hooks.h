/* What a class adds to the operations that are written once over descriptors. The hooks of all an
 * object's ancestors run, from the root class down. */
#ifndef ZOT_HOOKS_H
#define ZOT_HOOKS_H

#include <sty/map.h>
#include <zot/object.h>

#pragma GCC visibility push(default)

/* Any member may be NULL. */
typedef struct zot_hooks {
    /* Checks one object, whose fields are known to be present and of the right classes, and reports
     * what is wrong. Its children are sound too, but the fields of what it refers to may be absent.
     */
    bool (*verify)(const zot_object *object, sty_therapist *doc);
    /* Runs on each copy once the whole tree under `root` is copied. `copies` maps originals, at
     * least those that are referenced, to copies. References in the copy to a key that the hook
     * adds are redirected afterwards. */
    void (*close_clone)(zot_object *copy, zot_object *root, sty_map *copies);
} zot_hooks;

/* The hooks are borrowed for the life of the context. */
void zot_add_hooks(zot_context *context, const zot_class *cls, const zot_hooks *hooks);

#pragma GCC visibility pop
#endif
