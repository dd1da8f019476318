/* One entry of a file's class table, as bytes. */
#ifndef ZOT_STORE_DESCRIPTION_H
#define ZOT_STORE_DESCRIPTION_H

#include "../core.h"
#include "wallow.h"

void zio_describe(sty_ion *out, const zot_plan *plan);
/* The result points into the bytes and into `pool`. False if the bytes are not a description. */
bool zio_parse_description(wallow_span bytes, sty_pool *pool, zot_stored_class *stored);

#endif
