/* Forms for people, driven by descriptors alone. docs/text-form.md describes them. */
#ifndef ZOT_PRINT_H
#define ZOT_PRINT_H

#include <zot/object.h>

#pragma GCC visibility push(default)

typedef enum zot_style {
    ZOT_TEXT,  /* compact: named values, and expression trees that read as expressions */
    ZOT_TREE,  /* an object a line, indented by ownership */
    ZOT_BRICKS /* every tag and every brick */
} zot_style;

/* Prints the object and all it owns. Equal trees print alike, however they were made. Units that
 * were not loaded are left so. False, with a report, if one cannot be loaded.
 *
 * The text of an object with no owner is complete. That of a part has no header, costs only that
 * part, and shows a reference to the inside of another unit as `?`. */
bool zot_print(const zot_object *object, zot_style style, sty_ion *out);

/* Reads the ZOT_TEXT of a whole tree, and returns its root. Fields and classes are checked, but
 * hooks are not run: zot_verify does that. NULL, with a report, on failure. The path "-" is
 * standard input. */
zot_object *zot_read_text(zot_context *context, const char *path);

#pragma GCC visibility pop
#endif
