/* Labels and their scopes, and the values that follow from them, alike for printing and reading. */
#ifndef ZOT_TEXT_NAMES_H
#define ZOT_TEXT_NAMES_H

#include "style.h"

/* An object that has a label, or is a scope, or both. */
typedef struct text_name {
    const zot_object *object;
    const char *label; /* interned, or NULL */
    struct text_name *scope;
    uint32_t serial; /* of the label */
    /* For the printer: */
    bool wants_label;
    bool is_class_word;
    const char *spelling;  /* the label as it is written */
    uint32_t place;        /* among those of its region */
    unsigned repeats;      /* how many others wanted this label */
    const zot_object *end; /* of a scope: what comes after it in its region, or NULL */
    /* For both: */
    struct text_name *shadowed;     /* while its scope is open */
    struct text_name *first_member; /* those labelled in it */
    struct text_name *next_member;
    sty_map members; /* by label */
} text_name;

/* Where a step of a path leads from objects of one shape. All that following it needs is here. */
typedef struct text_hop {
    const zot_shape *shape;
    const char *step;
    const text_field *field; /* the one named, or else the one seen through, or NULL */
    uint16_t offset;
    bool is_named;
    uint8_t way, secrecy; /* see derive.c */
} text_hop;

enum { TEXT_HOP_BITS = 9 };

typedef struct text_names text_names;

/* How the rules see the tree. */
typedef struct text_view {
    /* The label of an object, or NULL. */
    const char *(*label_of)(text_names *names, const zot_object *object);
    /* What a forwarder stands for, or NULL. */
    const zot_object *(*follow)(text_names *names, const zot_object *forwarder);
} text_view;

struct text_names {
    text_styles styles;
    const text_view *view;
    text_name outermost;
    STY_VECTOR(text_name *) visible; /* in open inner scopes, by the serial of the label */
    sty_ion scratch;
    text_hop hops[1 << TEXT_HOP_BITS]; /* by a hash of the shape and step */
};

/* names.c */

void text_names_start(text_names *names, zot_context *context, const text_view *view);
void text_names_release(text_names *names);
/* Gives `name` a label in its scope. False if that is taken. */
bool text_declare(text_name *name, const char *label);
void text_open_scope(text_names *names, text_name *scope);
void text_close_scope(text_names *names, const text_name *scope);

static inline text_name *text_inner_name(const text_names *names, size_t serial)
{
    return serial < names->visible.count ? names->visible.items[serial] : NULL;
}

/* What the label means in the scopes that are open, or NULL. */
static inline text_name *text_look_up(const text_names *names, const char *label)
{
    text_name *inner = text_inner_name(names, sty_serial(label));
    return inner ? inner : sty_map_get(&names->outermost.members, label);
}

static inline bool text_is_visible(const text_names *names, const text_name *name)
{
    if (!name || !name->label)
        return false;
    const text_name *inner = text_inner_name(names, name->serial);
    return inner ? inner == name : name->scope == &names->outermost;
}

/* Appends `top` and what it owns, in the order that `#12` counts them. With `stops_at_units`, what
 * a unit's head owns is left out. */
void text_list_objects(text_names *names, const zot_object *top, bool stops_at_units,
                       zot_objects *into);

/* derive.c */

typedef enum text_outcome {
    TEXT_NOTHING, /* no rule leads anywhere */
    TEXT_BRICK,
    TEXT_LABEL,  /* the value is whatever has the label in `scratch` */
    TEXT_UNSPELT /* that label would need one that is not known */
} text_outcome;

/* What the field's rule gives for the object. */
text_outcome text_derive(text_names *names, const zot_object *object, const text_field *field,
                         zot_brick *value);
/* The object in whose scope a member's name is looked up, or NULL. */
const zot_object *text_member_scope(text_names *names, const zot_object *object,
                                    const text_field *field);
/* Appends what the template spells for the object. */
text_outcome text_expand(text_names *names, const zot_object *object, const text_piece *pieces,
                         sty_ion *out);

#endif
