/* Both syntaxes hold one class or one object at a time as a jansson value, so that all but their
 * punctuation is shared. These make such values. As elsewhere, none returns for lack of memory. */
#ifndef ZOT_FLAT_VALUE_H
#define ZOT_FLAT_VALUE_H

#include "../core.h"

#include <jansson.h>

#define FLAT_FORMAT "suif"
enum { FLAT_VERSION = 1 };

static inline json_t *flat_made(json_t *value)
{
    if (!value)
        sty_out_of_memory();
    return value;
}

/* These two take `value`. */
static inline void flat_set(json_t *map, const char *key, json_t *value)
{
    if (json_object_set_new_nocheck(map, key, value) != 0)
        sty_out_of_memory();
}

static inline void flat_append(json_t *list, json_t *value)
{
    if (json_array_append_new(list, value) != 0)
        sty_out_of_memory();
}

/* The caller owns each result. */

/* `{key: value}`, which takes `value`. */
json_t *flat_pair(const char *key, json_t *value);
json_t *flat_text(const char *bytes, size_t size);
/* For a field that is neither a ref nor an own. */
json_t *flat_scalar(const zot_field *field, zot_brick brick);

#endif
