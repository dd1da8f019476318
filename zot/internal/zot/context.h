/* What the pass framework needs of a context. */
#ifndef ZOT_INTERNAL_CONTEXT_H
#define ZOT_INTERNAL_CONTEXT_H

#include_next <zot/context.h>

/* A number that grows whenever an object of the context is changed. A worker counts its own. */
uint64_t zot_edit_count(zot_context *context);
/* The same, but required dialects are also sought in `folders`, which are separated by colons. */
const zot_dialect *zot_load_dialect_with(zot_context *context, const char *path,
                                         const char *folders);

#endif
