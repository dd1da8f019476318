/* The text form of parts of a program. */
#ifndef ZOT_INTERNAL_PRINT_H
#define ZOT_INTERNAL_PRINT_H

#include_next <zot/print.h>

/* Prints the ZOT_TEXT of many parts, each to its own ion, and far faster than a call for each. They
 * must have owners, and one context. */
bool zot_print_parts(const zot_object *const *parts, sty_ion *const *outs, size_t count);
/* As zot_read_text, but a text with no header may also refer by name to the objects under
 * `prelude`, which is borrowed and may be NULL. The text's own labels hide those. */
zot_object *zot_read_text_after(zot_context *context, const char *path, const zot_object *prelude);

#endif
