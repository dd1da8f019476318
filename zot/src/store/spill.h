/* The bytes of units that were changed and then unloaded. The newest are in memory, and the rest
 * in a scratch file, so that memory does not grow with the program. */
#ifndef ZOT_STORE_SPILL_H
#define ZOT_STORE_SPILL_H

#include "pack.h"

#include <sty/therapist.h>

/* A zeroed spill is empty. */
typedef struct zio_spill {
    bool has_file;
    int descriptor;
    uint64_t file_size;
    sty_ion tail; /* what follows the file's bytes */
    zio_packer packer;
    zio_open_pack last_read;
} zio_spill;

typedef struct zio_extent {
    uint64_t offset, size;
} zio_extent;

bool zio_spill_put(zio_spill *spill, sty_therapist *doc, const zio_streams *unit,
                   zio_extent *where);
/* Borrowed until the next call. NULL, with a report, on failure. */
const zio_streams *zio_spill_get(zio_spill *spill, sty_therapist *doc, zio_extent where);
void zio_release_spill(zio_spill *spill);

#endif
