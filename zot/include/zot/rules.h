/* The simple rules that a schema can state. Those of a class are checked by zot_verify; those of a
 * dialect property, when someone asks. docs/schemas.md gives their syntax. */
#ifndef ZOT_RULES_H
#define ZOT_RULES_H

#include <sty/ion.h>
#include <zot/object.h>

#pragma GCC visibility push(default)

typedef enum zot_rule_kind {
    ZOT_FORBID, /* none of `classes` appears under the subject */
    ZOT_INSIDE, /* the subject appears only under one of `classes` */
    ZOT_HOLDS,  /* the field holds only `classes` */
    ZOT_COUNT   /* the field, or the children, number from `least` to `most` */
} zot_rule_kind;

struct zot_rule {
    zot_rule_kind kind;
    const zot_class *subject;        /* NULL for a ZOT_FORBID that holds everywhere */
    const zot_class *const *classes; /* ended by NULL; a ZOT_COUNT with none counts everything */
    int field;                       /* an index into the subject's fields, or -1 */
    uint32_t least, most;
    const zot_rule *next;
};

/* A named guarantee about a whole tree. */
struct zot_property {
    const char *name;
    const char *doc;
    const zot_rule *rules;       /* a list, which may be empty */
    const char *const *includes; /* other properties that are part of it, ended by NULL */
    bool is_checkable;           /* its rules and inclusions say all that it means */
    sty_position where;          /* in a schema that was read at run time */
    const zot_property *next;
};

#pragma GCC visibility pop
#endif
