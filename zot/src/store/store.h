/* A store keeps the units of one tree that are not in memory, with the tables that their bytes
 * depend on. It comes from a file, or is made when a tree's first unit is unloaded.
 *
 * An object of an unloaded unit that is known outside it, a resident, stays at its address as a
 * forwarder, and is decoded into the same place again. So no forwarder outlives the loading of its
 * unit. Its `next` is that unit, which counts as one of its references. */
#ifndef ZOT_STORE_STORE_H
#define ZOT_STORE_STORE_H

#include "coding.h"
#include "directory.h"
#include "spill.h"

/* A sweep is followed by another, or by a write, so it keeps more packs open if they are small. */
enum { ZIO_FEW_PACKS = 4, ZIO_OPEN_PACKS = 32, ZIO_SMALL_PACK = 256 << 10 };

typedef struct zio_store zio_store;

typedef struct zio_unit {
    zio_store *store;
    zot_object *head; /* NULL once the unit is dropped */
    uint32_t depth;   /* of the head, when the bytes were made */
    uint32_t object_count;
    uint32_t pack, member; /* where its bytes are; pack 0, the root's, stands for the spill */
    zio_extent spilled;
    bool has_failed;
    zio_residents residents; /* by ascending ordinal, while it is unloaded */
} zio_unit;

typedef struct zio_pack_slot {
    uint32_t number; /* 0 for none */
    zio_open_pack pack;
} zio_pack_slot;

struct zio_store {
    zot_context *context;
    zot_object *root; /* NULL once deleted; the store goes with the last of its units */
    zio_source source;
    zio_directory directory; /* the first of `units` correspond to its units, less the root's */
    zio_classes classes;
    zio_exports exports;
    STY_VECTOR(zio_unit *) units;
    size_t live_units;
    zio_spill spill;
    zio_pack_slot open[ZIO_OPEN_PACKS];
    bool *pack_has_failed;
    struct zio_importers *importers; /* NULL until something asks */
    sty_pool pool;
};

/* The last decoding of a context, or of a worker. */
typedef struct zio_latest {
    zio_decoding decoding;
    uint64_t edit_count; /* when that ended */
    zot_objects upward;  /* its objects in that order, once something has asked */
    zio_numbers sizes;
} zio_latest;

typedef struct zot_stores {
    STY_VECTOR(zio_store *) all;
    sty_map units_by_head;
    zio_decoder *decoder;
    zio_encoder *encoder;
    bool has_swept;
    const zio_unit *last_loaded; /* NULL once the decoder has gone on to something else */
    zio_latest latest;
} zot_stores;

/* store.c */

zot_stores *zio_stores_of(zot_context *context);
/* The context owns the result. `name` is for messages. */
zio_store *zio_new_store(zot_context *context, const char *name);
void zio_set_root(zio_store *store, zot_object *root);
/* Drops the units that a store without a root has left, and frees it. */
void zio_abandon_store(zio_store *store);
/* The store that was made for this root, or NULL. */
zio_store *zio_store_of(const zot_object *root);

zio_unit *zio_new_unit(zio_store *store);
void zio_set_head(zio_unit *unit, zot_object *head);
/* NULL if the object has no stored bytes. */
zio_unit *zio_unit_of(const zot_object *head);
/* Forgets the unit's bytes; its forwarders become deleted objects. This may free its store. */
void zio_drop_unit(zio_unit *unit);
/* Borrowed until the next call. NULL if the unit has failed, which is reported the first time. */
const zio_streams *zio_streams_of(zio_unit *unit);
/* Reads a pack of the file into `into`. */
bool zio_read_pack(zio_store *store, uint32_t number, zio_open_pack *into);

/* Where a pack of the file is kept while it is open. */
static inline zio_pack_slot *zio_slot_for(zio_store *store, uint32_t number)
{
    bool is_kept = store->context->stores->has_swept &&
                   store->directory.packs.items[number].block.size <= ZIO_SMALL_PACK;
    return &store->open[number % (is_kept ? ZIO_OPEN_PACKS : ZIO_FEW_PACKS)];
}

/* Makes a blank object, that counts the unit among its references, a forwarder. */
static inline void zio_make_forwarder(zot_object *object, zio_unit *unit)
{
    object->flags = (uint16_t)((object->flags & ~ZOT_FLAG_DELETED) | ZOT_FLAG_FORWARDER);
    object->next = (zot_object *)(void *)unit;
}

static inline zio_unit *zio_unit_behind(const zot_object *forwarder)
{
    return (zio_unit *)(void *)forwarder->next;
}

/* load.c */

/* The root above an object that can head a unit, or NULL if it cannot. */
zot_object *zio_root_above_head(zot_object *object, uint32_t *depth);
/* Gives new bytes to an unloaded unit that has no residents. */
bool zio_respill(zio_unit *unit, const zio_streams *streams, uint32_t depth, uint32_t object_count);
/* Reports why decoding failed, and returns false. */
bool zio_report_decoding(const zio_store *store, const zio_decoding *job);

/* fresh.c */

void zio_note_decoding(zio_latest *latest, const zio_decoding *decoding);
/* Frees the objects of a unit that has not changed since it was decoded, if that was the last to
 * be, and nothing outside it knows of them. Otherwise it does nothing, and returns false. */
bool zio_evict_fresh(zio_unit *unit);

/* imports.c */

/* Finds an unloaded unit that imports the export, and whose head is under `top` if `is_under`, and
 * otherwise is not. `found` is NULL if there is none. False if some unit cannot be read. */
bool zio_find_importer(zio_store *store, uint32_t number, const zot_object *top, bool is_under,
                       const zio_unit **found);
/* The unit has new bytes. */
void zio_note_imports(zio_unit *unit);
void zio_free_importers(struct zio_importers *importers);
/* Whether `top` is the object or owns it, directly or not. */
bool zio_is_under(const zot_object *object, const zot_object *top);

#endif
