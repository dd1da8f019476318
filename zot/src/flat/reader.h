/* What the parts of the reader share. A parser hands over the document a member or an item at a
 * time. Each object is made at once, with its scalars; links wait until all the ids are known. */
#ifndef ZOT_FLAT_READER_H
#define ZOT_FLAT_READER_H

#include "value.h"

typedef enum flat_member {
    FLAT_FORMAT_KEY,
    FLAT_VERSION_KEY,
    FLAT_ROOT_KEY,
    FLAT_CLASSES_KEY,
    FLAT_OBJECTS_KEY,
    FLAT_OTHER_KEY
} flat_member;

typedef struct flat_located {
    json_t *value;
    sty_position where;
} flat_located;

/* An id is held as its decimal text, interned in the reader's `ids`. */
typedef struct flat_link {
    const char *target;
    uint8_t field;
} flat_link;

typedef struct flat_record {
    zot_object *object;
    const char *id;
    uint32_t line, column;
    size_t first_link, link_end;
    const struct flat_record *owner;
    uint32_t depth;
    uint32_t lost_owners; /* how many links from objects that the root does not reach own it */
    bool is_reached;
} flat_record;

typedef struct flat_reader {
    zot_context *context;
    const char *path;

    /* What an error is about. The last three may be NULL. */
    sty_position where;
    const char *id, *tag, *field;

    flat_located members[FLAT_OTHER_KEY + 1]; /* the last is the first unknown key itself */
    bool is_seen[FLAT_OTHER_KEY];
    STY_VECTOR(flat_located) classes;
    bool is_bound;   /* the classes are, so objects can be made */
    bool has_passed; /* objects came too early, and the text must be parsed again */
    bool is_again;

    sty_map plans; /* by tag, interned in the context */
    sty_lexicon *ids;
    sty_map places; /* from an id to its index in `records` */
    STY_VECTOR(flat_record) records;
    STY_VECTOR(flat_link) links;
    sty_ion scratch;
} flat_reader;

/* Every function that returns false or NULL has reported why. Values are borrowed. */

/* json_read.c and yaml_read.c: these set `where`, and call the three functions below. */
bool flat_parse_json(flat_reader *reader, const char *text, size_t size);
bool flat_parse_yaml(flat_reader *reader, const char *text, size_t size);

/* read.c */
bool flat_take_key(flat_reader *reader, const char *key, flat_member *member);
bool flat_take_value(flat_reader *reader, flat_member member, json_t *value);
/* Instead of its value, a member that holds a list may be given its items. */
bool flat_take_item(flat_reader *reader, flat_member member, json_t *value);

static inline bool flat_holds_list(flat_member member)
{
    return member == FLAT_CLASSES_KEY || member == FLAT_OBJECTS_KEY;
}

/* expect.c */
bool flat_fail(const flat_reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Reports that `value` stands where `wanted` should. */
bool flat_expected(const flat_reader *reader, const char *wanted, const json_t *value);
/* Checks for a mapping with none but these keys, which end with NULL. */
bool flat_expect_keys(const flat_reader *reader, json_t *value, const char *what,
                      const char *const *keys);
/* A string with no NUL in it. */
const char *flat_expect_name(const flat_reader *reader, const json_t *value);
const char *flat_expect_id(flat_reader *reader, const json_t *value);
/* One brick of a field that is neither a ref nor an own. */
bool flat_expect_scalar(flat_reader *reader, const zot_field *field, const json_t *value,
                        zot_brick *brick);

/* classes.c */
bool flat_bind_classes(flat_reader *reader);
/* The shape for objects with that tag. */
const zot_plan *flat_find_plan(flat_reader *reader, const char *tag);

/* build.c */
bool flat_build_object(flat_reader *reader, json_t *value);

/* link.c: joins the objects that the root reaches. On failure it has joined none. */
zot_object *flat_link_objects(flat_reader *reader, const char *root);

#endif
