/* The last block of a file, which says what the others hold. */
#ifndef ZOT_STORE_DIRECTORY_H
#define ZOT_STORE_DIRECTORY_H

#include "container.h"

#include <sty/vector.h>

#define ZIO_NO_UNIT UINT32_MAX

typedef struct zio_pack_entry {
    zio_block block;
    uint32_t first_unit; /* set only by reading */
    uint32_t unit_count;
} zio_pack_entry;

typedef struct zio_unit_entry {
    const char *name;
    uint32_t head; /* its place among the heads of the root's unit */
    uint32_t object_count;
} zio_unit_entry;

typedef struct zio_export_entry {
    uint32_t unit; /* or ZIO_NO_UNIT, for a number that is no longer used */
    uint32_t ordinal;
    uint32_t class_number; /* outside the root's unit */
} zio_export_entry;

/* Units are in the order of their packs, and the root's is the first. A zeroed one is empty. */
typedef struct zio_directory {
    STY_VECTOR(wallow_span) classes;
    STY_VECTOR(zio_pack_entry) packs;
    STY_VECTOR(zio_unit_entry) units;
    STY_VECTOR(zio_export_entry) exports;
    zio_block block;
    sty_ion content; /* what the entries point into, if they were read */
} zio_directory;

/* Checks all that can be checked without reading a pack. Release the directory either way. */
bool zio_read_directory(zio_source *source, zio_directory *directory);
/* Ends the file. */
bool zio_put_directory(zio_sink *sink, const zio_directory *directory);
void zio_release_directory(zio_directory *directory);

#endif
