/* Between the objects of one unit and its streams. An object's ordinal is its place in the unit,
 * owners first. The head of a unit is not among its objects, but the root is the first of its own.
 */
#ifndef ZOT_STORE_CODING_H
#define ZOT_STORE_CODING_H

#include "classes.h"
#include "exports.h"
#include "pack.h"

enum { ZIO_DEEPEST = 250000 }; /* the most owners that an object may have */
enum { ZIO_MEMORY_PER_OBJECT = 256 };
enum { ZIO_ABSENT_STRING, ZIO_NEW_STRING, ZIO_FIRST_OLD_STRING };
enum { ZIO_NEW_TARGET, ZIO_FIRST_OLD_TARGET };

typedef STY_VECTOR(uint32_t) zio_numbers;

/* An object of a unit that something outside the unit knows of. */
typedef struct zio_resident {
    zot_object *object;
    uint32_t ordinal;
} zio_resident;
typedef STY_VECTOR(zio_resident) zio_residents;

typedef struct zio_head {
    zot_object *object;
    uint32_t depth;
    bool needs_unit; /* it has a deferred field that cannot be empty */
} zio_head;
typedef STY_VECTOR(zio_head) zio_heads;

/* An object of another unit, and how many references lead to it. */
typedef struct zio_import {
    zot_object *object;
    uint32_t uses;
} zio_import;

/* What was decoded, in lists. Going through them spares the wrong guesses that a processor makes at
 * each step of a walk. */
typedef struct zio_inventory {
    zot_objects objects; /* by ordinal */
    zio_numbers depths;  /* of each of those; its count is not kept */
    STY_VECTOR(zot_array *) arrays;
    STY_VECTOR(zio_import) imports;
} zio_inventory;

/* What to decode, and what came of it. */
typedef struct zio_decoding {
    const zio_streams *streams;
    const zio_classes *classes;
    const zio_exports *exports;
    uint32_t object_count;
    zot_object *head; /* NULL for the root's unit */
    uint32_t depth;   /* of the head */
    /* Forwarders, by ascending ordinal, that become the objects they stand for. */
    const zio_residents *residents;

    /* Borrowed until the decoder's next use. After a failure they are what is to be discarded. */
    const zio_inventory *made;
    const zio_heads *heads;
    size_t inner_references;  /* how many lead to the unit's own objects */
    const char *problem;      /* NULL on success */
    const zot_class *culprit; /* the class that the problem concerns, or NULL */
    bool lacks_import;        /* the problem is an import with no object */
    bool is_too_large;        /* the problem is that memory would not hold the objects */
    bool is_reported;         /* the therapist has heard of the problem */
} zio_decoding;

/* Decoders and encoders keep their buffers from one unit to the next. */
typedef struct zio_decoder zio_decoder;
zio_decoder *zio_new_decoder(zot_context *context);
void zio_free_decoder(zio_decoder *decoder);
bool zio_decode(zio_decoder *decoder, zio_decoding *job);

/* Appends the export numbers that the unit imports. False if one is not below `limit`. */
bool zio_decode_imports(const zio_streams *streams, size_t limit, zio_numbers *into);

/* What to encode, and what came of it. */
typedef struct zio_encoding {
    zio_classes *classes;
    zio_exports *exports; /* if NULL, every import gets the number 0 and joins `imports` */
    zot_objects *imports;
    zot_object *top; /* the root, or a loaded head */
    bool is_root_unit;
    uint32_t depth; /* of `top` */

    /* Borrowed until the encoder's next use. */
    zio_streams streams;
    const zio_residents *residents;
    const zio_heads *heads;
    uint32_t object_count;
} zio_encoding;

typedef struct zio_encoder zio_encoder;
zio_encoder *zio_new_encoder(zot_context *context);
void zio_free_encoder(zio_encoder *encoder);
/* Loads the units of nested heads. Reports what no reader would accept. */
bool zio_encode(zio_encoder *encoder, zio_encoding *job);
/* Whether a loaded head needs a unit: some deferred field holds something, or must. */
bool zio_has_deferred_content(const zot_object *head);

#endif
