/* A program is cut into items: the file set, its files and modules, and each entry of their tables
 * and definition blocks. An item has a key that no other of its program has, and an object has a
 * place in its item. Two programs are equal if their items pair up by key, and each pair agrees in
 * every brick, with references leading to the same places. So a poor choice of keys can make the
 * output longer, but cannot hide a difference. */
#ifndef DIFF_DIFF_H
#define DIFF_DIFF_H

#include <sty/map.h>
#include <sty/pool.h>
#include <suif/classes.h>
#include <zot/walk.h>

typedef struct diff_item {
    zot_object *root;
    struct diff_item *holder, *partner; /* each may be NULL */
    const char *key;                    /* for people too */
    const char *hint;                   /* the name of a user, if it has none itself */
    size_t list;                        /* which of its holder's tables and blocks it is in */
    bool holds_items, is_being_keyed, is_chosen;
} diff_item;

/* The object is the item's `ordinal`th with that stem, which is its name or else its class's. */
typedef struct diff_place {
    diff_item *item;
    const char *stem;
    size_t ordinal;
} diff_place;

typedef struct diff_side {
    zot_object *program;
    STY_VECTOR(diff_item *) items; /* holders first */
    sty_map by_root, by_key;
    sty_map repeats;    /* of each key that was wanted */
    sty_map places;     /* of the objects that are referred to */
    sty_map signatures; /* by shape */
} diff_side;

/* The sides have contexts of their own, so what both use is interned in `words`. */
typedef struct diff_job {
    diff_side sides[2];
    sty_lexicon *words;
    sty_pool pool;
    sty_map abbreviations; /* the number of each key that was too long */
    sty_map written_names; /* see canonical.c */
    sty_ion *out;
    size_t differences;
} diff_job;

/* items.c */

void diff_find_items(diff_job *job, diff_side *side);
/* Walks an item from its root, and leaves out the items in it. */
zot_object *diff_next(const diff_side *side, const diff_item *item, const zot_object *current);
/* Of a symbol or type, or of what a definition defines; otherwise "". */
const char *diff_name(const zot_object *object);
/* Whether it is a type that its fields alone identify. */
bool diff_is_interned(const zot_object *object);
/* Whether it is a symbol table with nothing added by another dialect. */
bool diff_is_plain_table(const zot_object *object);
void diff_find_places(diff_job *job, diff_side *side);
/* NULL if the target is outside the program. */
const diff_place *diff_place_of(const diff_side *side, const zot_object *target);

/* keys.c: gives every item its key and its partner. */
void diff_pair_items(diff_job *job);

/* canonical.c: takes from both programs what is not to be compared. */
void diff_make_canonical(diff_job *job);

/* compare.c */

/* All that the meaning of the object's class depends on. */
const char *diff_signature(diff_job *job, diff_side *side, const zot_object *object);
/* Whether the item and its partner stand in lists that correspond. */
bool diff_same_home(const diff_item *item);
bool diff_same_items(diff_job *job, const diff_item *old_item, const diff_item *new_item);

/* spell.c */

/* In quotes, unless it is an identifier. */
void diff_put_name(sty_ion *out, const char *name);
void diff_put_place(sty_ion *out, const diff_place *place, const diff_item *from);
/* The class, and the fields that own nothing. `put_target` spells each reference. */
void diff_put_object(sty_ion *out, const zot_object *object,
                     void (*put_target)(void *data, const zot_object *target, sty_ion *out),
                     void *data);
/* An object a line, with all that diff_same_items looks at. */
void diff_put_item(diff_job *job, diff_side *side, const diff_item *item, sty_ion *out);

/* show.c: writes and counts the differences among the chosen items. */
void diff_show(diff_job *job);

#endif
