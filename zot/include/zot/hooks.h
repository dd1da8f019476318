/* What a class adds to the operations that are written once over descriptors. The hooks of all an
 * object's ancestors run, from the root class down. */
#ifndef ZOT_HOOKS_H
#define ZOT_HOOKS_H

#include <sty/ion.h>
#include <sty/map.h>
#include <zot/object.h>

#pragma GCC visibility push(default)

/* How to read a field that older files store with another kind. */
typedef struct zot_upgrade {
    const char *field;
    zot_kind from;
    /* Makes one value of the field out of a stored one, or returns false. Strings that it gives
     * must be interned. It runs while a file is read, so it must not follow references. */
    bool (*convert)(zot_context *context, zot_brick stored, zot_brick *value);
    void *reserved[2]; /* for later members: leave it zero */
} zot_upgrade;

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
    /* Writes a remark, which dumps show as a comment beside the object's fields. The object may be
     * unsound. */
    void (*print)(const zot_object *object, sty_ion *out);
    /* Writes the object's spelling in a language, as the `spelling` of a schema has it, or returns
     * false. Subclasses inherit it only with `behaves_as_base`. */
    bool (*spell)(const zot_object *object, const char *language, sty_ion *out);
    const zot_upgrade *upgrades; /* ended by one with no field */
    void *reserved[8];           /* for later members: leave it zero */
} zot_hooks;

/* The hooks are borrowed for the life of the context. */
void zot_add_hooks(zot_context *context, const zot_class *cls, const zot_hooks *hooks);
/* The same for a class with no C of its own. False, with a report, if it is not loaded. */
bool zot_add_hooks_by_name(zot_context *context, const char *name, const zot_hooks *hooks);

/* Appends the pattern that a hook or the schema gives for the object. False if there is none. */
bool zot_put_spelling(const zot_object *object, const char *language, sty_ion *out);
/* Splits a pattern: appends its text up to the next `$field` or its end, and advances. Returns the
 * index of that field, ZOT_END_OF_PATTERN, or ZOT_NO_SUCH_FIELD. `$$` is a dollar sign. */
int zot_next_in_pattern(const zot_class *cls, const char **pattern, sty_ion *text);
enum { ZOT_END_OF_PATTERN = -1, ZOT_NO_SUCH_FIELD = -2 };

#pragma GCC visibility pop
#endif
