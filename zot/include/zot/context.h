/* A context owns everything: classes, objects, strings and open files. Objects of different
 * contexts never meet. */
#ifndef ZOT_CONTEXT_H
#define ZOT_CONTEXT_H

#include <sty/lexicon.h>
#include <sty/therapist.h>
#include <zot/class.h>

#pragma GCC visibility push(default)

typedef struct zot_context zot_context;
typedef struct zot_object zot_object; /* see object.h */

/* The therapist is borrowed, and must outlive the context. The caller owns the result. */
zot_context *zot_context_new(sty_therapist *doc);
/* Frees every object of the context too. */
void zot_context_free(zot_context *context);
/* Both are borrowed for the life of the context. */
sty_therapist *zot_therapist(const zot_context *context);
sty_lexicon *zot_lexicon(const zot_context *context);

/* Adds a dialect after those that it requires. Adding it again does nothing. Fails, with a report,
 * if a class name or tag is taken. Add dialects before reading files that use them. */
bool zot_add_dialect(zot_context *context, const zot_dialect *dialect);
/* Reads a YAML schema and adds it, unless the same text was added before. A required dialect that
 * is not loaded is read from NAME.yaml beside it. The context owns the result. NULL, with a report,
 * on failure. */
const zot_dialect *zot_load_dialect(zot_context *context, const char *path);

/* The dialects in the order they were added; NULL past the last. */
const zot_dialect *zot_dialect_at(const zot_context *context, size_t index);
/* NULL if there is none. */
const zot_dialect *zot_find_dialect(const zot_context *context, const char *name);
/* By tag, or for a loaded class by name too. NULL if there is none. */
const zot_class *zot_find_class(const zot_context *context, const char *name);

/* Call it before a pass changes anything that outlives its call and is not an object. On a worker
 * thread it does not return: the call is given up, and made again alone. Elsewhere it does nothing.
 */
void zot_work_alone(void);

#pragma GCC visibility pop
#endif
