/* Turning returns into jumps, for single-return and inline. */
#ifndef NORMALIZE_RETURNS_H
#define NORMALIZE_RETURNS_H

#include "editor.h"

/* Appends the returns under `code`, but for those of nested procedures. */
void normalize_collect_returns(const zot_object *code, zot_objects *into);
/* Whether each return is alone in its statement, in code whose meaning is known. */
bool normalize_can_redirect(const zot_objects *returns);
/* Whether nothing runs between the return's place and the end of `body`. */
bool normalize_is_last(const zot_object *instruction, const zot_object *body);
/* Makes each return give its values to `results`, if there are any, and go to the end of `body`.
 * Returns the label that the caller must place there, or NULL if none is needed. */
zot_object *normalize_redirect_returns(normalize_editor *editor, zot_object *body,
                                       const zot_objects *results, const char *stem);

#endif
