/* What the three styles share: labels, references, and the loading of one unit at a time. */
#ifndef ZOT_TEXT_PRINTER_H
#define ZOT_TEXT_PRINTER_H

#include "names.h"

/* The names of the objects of one unit, or of those outside all units. */
typedef struct text_region {
    sty_map names; /* by object */
    STY_VECTOR(text_name *) in_order;
    size_t turn; /* the place there of the last that was printed */
    sty_pool pool;
} text_region;

/* An answer of text_choose. Those never change. */
typedef struct text_reading {
    const text_notation *rivals;
    const zot_class *slot;
    const text_style *target;
    text_choice choice;
} text_reading;

enum { TEXT_READING_BITS = 9, TEXT_RECENT_BITS = 12, TEXT_MOST_SPACES = 64 };

typedef struct text_printer {
    text_names names; /* first, for the functions of its view */
    const zot_object *root;
    const zot_object *root_head; /* of the unit that the root is in, or NULL */
    sty_ion *out;
    text_region global, local;
    const zot_object *head; /* of the unit being printed, or NULL */
    bool unloads_head;
    zot_objects borrowed; /* heads that were loaded for a reference into them */
    zot_objects listed;   /* scratch, for the objects of a unit */
    sty_map ordinals;     /* from an object to its text_ordinal */
    sty_pool ordinal_pool;
    unsigned label_depth; /* of labels that wait for others */
    bool has_failed;
    bool has_strange_class; /* in a unit that is in memory: one that has no style yet */
    text_reading readings[1 << TEXT_READING_BITS];
    text_name *recent[1 << TEXT_RECENT_BITS]; /* of targets, by the hash of the object */
} text_printer;

/* labels.c */

/* Labels what lies outside the units under `root`. False if that cannot be loaded. */
bool text_printer_start(text_printer *printer, const zot_object *root, sty_ion *out);
/* As a release and a start, but keeps the styles, which are costly to make. */
bool text_printer_restart(text_printer *printer, const zot_object *root, sty_ion *out);
void text_printer_release(text_printer *printer);
/* Brackets the printing of an object whose style is a scope. Loads and labels a unit. */
void text_enter(text_printer *printer, const zot_object *object);
void text_leave(text_printer *printer, const zot_object *object);
/* The name of an object that is being printed, or NULL. */
const text_name *text_find_own_name(text_printer *printer, const zot_object *object);
/* The name of what a reference leads to, or NULL. */
const text_name *text_find_target_name(text_printer *printer, const zot_object *reference);
/* What a forwarder stands for. NULL if that cannot or may not be loaded. */
const zot_object *text_follow(text_printer *printer, const zot_object *forwarder);

static inline bool text_may_be_referenced(const zot_object *object)
{
    return object->references != 0 || (object->flags & ZOT_FLAG_STORED);
}

/* These three settle the usual case of each of those without a call. */

static inline const text_name *text_own_name(text_printer *printer, const zot_object *object,
                                             const text_style *style)
{
    bool may_have_one = style->is_labelled || text_may_be_referenced(object);
    return may_have_one ? text_find_own_name(printer, object) : NULL;
}

static inline const text_name *text_target_name(text_printer *printer, const zot_object *reference)
{
    const text_name *name = printer->recent[text_hash((uintptr_t)reference, TEXT_RECENT_BITS)];
    return name && name->object == reference ? name : text_find_target_name(printer, reference);
}

static inline const zot_object *text_target(text_printer *printer, const zot_object *reference)
{
    bool is_forwarder = reference && (reference->flags & ZOT_FLAG_FORWARDER);
    return is_forwarder ? text_follow(printer, reference) : reference;
}

/* values.c */

/* Prints a field that owns nothing. */
void text_put_field(text_printer *printer, const zot_object *object, const text_field *field);
/* Prints one of its values. */
void text_put_brick(text_printer *printer, const zot_field *field, zot_brick brick);
/* Whether the field is empty or as its schema has it by default, and need not be given. */
bool text_has_default(const zot_object *object, const text_field *field);
/* Whether the reader would give the field this value if it were left out. */
bool text_is_implied(text_printer *printer, const zot_object *object, const text_field *field);
/* The head of the unit that holds the object, or NULL. */
const zot_object *text_head_of(const zot_object *object);
/* Forgets the ordinals in a unit that is about to be unloaded. */
void text_forget_ordinals(text_printer *printer, const zot_object *head);

/* header.c: describes the dialects and classes that were used. */
void text_put_header(text_styles *styles, sty_ion *out);
/* Whether no unit that is still to be printed can add to the header. */
bool text_header_is_known(text_printer *printer);

/* print_text.c and print_outline.c */
void text_print_text(text_printer *printer);
void text_print_outline(text_printer *printer, bool every_brick);

/* `count` is at most TEXT_MOST_SPACES. Storing that many needs no call. */
static inline void text_put_spaces(sty_ion *out, size_t count)
{
    memset(sty_ion_room(out, TEXT_MOST_SPACES), ' ', TEXT_MOST_SPACES);
    out->size += count;
}

/* Indentation stops growing, so that output stays linear in the depth. */
static inline void text_indent(sty_ion *out, size_t depth)
{
    text_put_spaces(out, depth < TEXT_MOST_SPACES / 2 ? 2 * depth : TEXT_MOST_SPACES);
}

#endif
