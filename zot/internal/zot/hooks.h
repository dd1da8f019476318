/* Running the hooks, for dumps. */
#ifndef ZOT_INTERNAL_HOOKS_H
#define ZOT_INTERNAL_HOOKS_H

#include_next <zot/hooks.h>

/* Appends what the print hooks say of the object, if anything, as ` // text` with no line break. */
void zot_put_remark(const zot_object *object, sty_ion *out);

#endif
