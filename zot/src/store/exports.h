/* An object that another unit refers to has a number, which holds throughout the file, follows the
 * object from unit to unit, and is never given to another. */
#ifndef ZOT_STORE_EXPORTS_H
#define ZOT_STORE_EXPORTS_H

#include "../core.h"

/* A zeroed table is empty. */
typedef struct zio_exports {
    zot_objects objects; /* by number; forwarders too, and NULL for what is gone */
    sty_map numbers;     /* of the first `indexed` objects, as only writing and deleting need it */
    size_t indexed;
    bool is_temporary; /* it lasts for one write, so need not hear of deletions */
    bool has_lost;     /* an object was deleted while it had a number */
} zio_exports;

/* Gives the object a number if it has none. */
uint32_t zio_export(zio_exports *exports, zot_object *object);
bool zio_find_export(zio_exports *exports, const zot_object *object, uint32_t *number);
/* Retires the object's number, if it has one. */
void zio_forget_export(zio_exports *exports, const zot_object *object);
void zio_release_exports(zio_exports *exports);

#endif
