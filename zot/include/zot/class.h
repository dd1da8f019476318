/* Classes and dialects. Descriptors are made from YAML schemas, by the generator or at run time,
 * and from the class tables of files. They never change. */
#ifndef ZOT_CLASS_H
#define ZOT_CLASS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)

enum { ZOT_MAX_DEPTH = 16, ZOT_MAX_FIELDS = 256 };

typedef struct zot_class zot_class;
typedef struct zot_dialect zot_dialect;
typedef struct zot_rule zot_rule;         /* see rules.h */
typedef struct zot_property zot_property; /* likewise */

/* The first four kinds all hold integer bricks, and differ in range. Files store these numbers. */
typedef enum zot_kind {
    ZOT_BOOLEAN, /* 0 or 1 */
    ZOT_ENUM,    /* an index into the field's `values` */
    ZOT_NATURAL, /* 0 to 2^32 - 1 */
    ZOT_INTEGER, /* any size */
    ZOT_STRING,
    ZOT_BITS,
    ZOT_REF,
    ZOT_OWN
} zot_kind;

typedef struct zot_field {
    const char *name;
    const char *doc;
    const zot_class *cls;      /* of the target of a ref or own field; NULL allows any */
    const char *const *values; /* of an enum, ended by NULL */
    int64_t default_integer;
    const char *default_string; /* NULL means empty, or absent if optional */
    uint16_t offset;
    uint8_t kind;      /* a zot_kind */
    uint8_t old_kinds; /* a bit for each kind that it is upgraded from */
    bool is_list;
    bool is_optional; /* a string, bits, ref or own field may be NULL */
    bool is_required; /* constructors take it */
    bool is_big;      /* its C accessors use sty_int */
    bool is_position; /* says where in a source, so comparisons ignore it */
    bool is_deferred; /* belongs to the object's unit, and is read on demand */
} zot_field;

struct zot_class {
    const char *name;
    const char *c_name; /* in generated names */
    const char *tag;    /* the names from the root of the hierarchy down, joined by '/' */
    const char *doc;
    const zot_class *parent;
    const zot_dialect *dialect;
    const zot_field *fields;       /* inherited ones first */
    const char *const *properties; /* semantic properties, ended by NULL */
    const char *syntax;            /* a hint for the text form, or NULL */
    const char *const *spellings;  /* NULL, or a language and its pattern in turn, ended by NULL */
    const zot_rule *rules;         /* a list of what its objects must obey */
    const char *generic_name;      /* see zot_shown_name */
    uint16_t field_count;
    uint16_t size;
    uint16_t id; /* see zot_id; 0 outside numbered dialects */
    uint8_t depth;
    bool is_abstract;
    bool is_immutable; /* its fields cannot be set once it has an owner */
    bool is_generic;   /* known only from a file's description */
};

struct zot_dialect {
    const char *name;
    const char *doc;
    const char *prefix; /* of generated names */
    const char *header; /* that declares them, as included */
    uint32_t version;
    const zot_dialect *const *required; /* ended by NULL */
    const zot_class *const *classes;    /* ended by NULL; parents come first */
    const zot_dialect *base;            /* of which it is a variation, or NULL */
    const zot_property *properties;     /* a list of the dialect properties that it declares */
    uint64_t layout_hash; /* of what compiled code relies on, here and in those it requires */
    uint64_t source_hash; /* of its schema's text */
};

/* Whether `cls` is `ancestor` or descends from it. */
bool zot_class_extends(const zot_class *cls, const zot_class *ancestor);
/* The nearest class, from `cls` up, that is not generic. May be NULL. */
const zot_class *zot_loaded_ancestor(const zot_class *cls);
/* For people: the name, or `generic_X<name>` for a generic class whose loaded ancestor is X. */
const char *zot_shown_name(const zot_class *cls);
/* Properties are inherited only by classes that have `behaves_as_base`. */
bool zot_class_has_property(const zot_class *cls, const char *property);
/* As spelt in schemas. */
const char *zot_kind_name(zot_kind kind);

/* Leaves a line of text in the ELF notes of the program or library that is being compiled, where a
 * loader can read it without running anything. Generated headers note their layouts so. */
#define ZOT_NOTE(text)                                                                             \
    __asm__(".pushsection .note.zot,\"a\",%note\n.balign 4\n.long 4, 2f - 1f, 1\n.asciz \"zot\"\n" \
            "1: .asciz \"" text "\"\n2: .balign 4\n.popsection")

#pragma GCC visibility pop
#endif
