/* Full packs that wait to be compressed, several at once. */
#ifndef ZOT_STORE_BACKLOG_H
#define ZOT_STORE_BACKLOG_H

#include "directory.h"
#include "pack.h"

enum { ZIO_LONGEST_BACKLOG = 48 };

/* A zeroed backlog is empty. */
typedef struct zio_backlog {
    struct {
        zio_packer packer;
        zio_pack_entry entry;
        sty_ion stored;
    } packs[ZIO_LONGEST_BACKLOG];
    size_t count;
} zio_backlog;

/* Takes what `packer` holds, and leaves it empty. The backlog must have room. */
void zio_add_to_backlog(zio_backlog *backlog, zio_packer *packer, uint32_t unit_count);
/* Writes the packs in order, enters them in the directory, and leaves the backlog empty. */
bool zio_put_backlog(zio_backlog *backlog, unsigned threads, zio_sink *sink,
                     zio_directory *directory);
void zio_release_backlog(zio_backlog *backlog);

#endif
