/* Objects, their bricks and their owners.
 *
 * The context owns the memory of every object. An object "takes" a child by becoming its one owner.
 * A setter that is given a second owner, a cycle, a wrong class or a value out of range reports
 * that, changes nothing and returns false. Strings that are returned are interned.
 *
 * Fields are named by index. Dialects generate typed accessors, which most code should prefer. */
#ifndef ZOT_OBJECT_H
#define ZOT_OBJECT_H

#include <sty/integer.h>
#include <sty/vector.h>
#include <zot/context.h>
#include <zot/layout.h>

#pragma GCC visibility push(default)

typedef STY_VECTOR(zot_object *) zot_objects;

/* One value of a field. The field's kind says which member holds. */
typedef union zot_brick {
    sty_int integer;
    const char *string; /* interned; for bit blocks too */
    zot_object *object;
} zot_brick;

/* An object with default fields and no owner. NULL, with a report, if the class is abstract or not
 * in the context. */
zot_object *zot_new(zot_context *context, const zot_class *cls);

static inline const zot_class *zot_class_of(const zot_object *object)
{
    return object->shape->cls;
}
static inline zot_context *zot_context_of(const zot_object *object)
{
    return object->shape->context;
}
static inline zot_object *zot_owner(const zot_object *object)
{
    return object->owner;
}
/* The index of the owner's field that holds the object. */
static inline unsigned zot_owner_field(const zot_object *object)
{
    return object->slot;
}

/* Whether the object has the structure of `cls`. False for NULL. */
static inline bool zot_is(const zot_object *object, const zot_class *cls)
{
    return object && object->shape->ancestors[cls->depth] == cls;
}

/* What the object means, for a `switch` over the constants that numbered dialects generate. A class
 * with `behaves_as_base` has the number of its base. Any other class of an unnumbered or unloaded
 * dialect gives 0: nothing may be assumed of it. */
static inline unsigned zot_id(const zot_object *object)
{
    return object->shape->id;
}

/* The nearest owner, direct or not, that is a `cls`; or NULL. */
zot_object *zot_enclosing(const zot_object *object, const zot_class *cls);
/* The outermost owner, or the object itself if it has none. */
zot_object *zot_root(const zot_object *object);
/* The fields of the class, then any others that a file gave the object. */
static inline unsigned zot_field_count(const zot_object *object)
{
    return object->shape->field_count;
}
static inline const zot_field *zot_field_at(const zot_object *object, unsigned field)
{
    return &object->shape->fields[field];
}
/* The field's index, or -1. */
int zot_find_field(const zot_object *object, const char *name);
/* From the object's `file`, `line` and `column` position fields, or else its nearest owner's. */
sty_position zot_position(const zot_object *object);

/* The bricks in a field: the length of a list, 0 for an absent value, and otherwise 1. Lists of
 * owned objects are linked, so counting and indexing those take linear time. */
size_t zot_count(const zot_object *object, unsigned field);
/* `index` is 0 unless the field is a list. Past the end, the brick is zero. A reference into a unit
 * that is not loaded loads it. */
zot_brick zot_get(const zot_object *object, unsigned field, size_t index);
/* A child that is displaced is left without an owner. */
bool zot_set(zot_object *object, unsigned field, size_t index, zot_brick brick);
bool zot_append(zot_object *object, unsigned field, zot_brick brick);
/* Removes one brick of a list. A child is left without an owner. */
bool zot_remove(zot_object *object, unsigned field, size_t index);

/* Neighbours in a list of owned objects, or NULL. */
static inline zot_object *zot_next(const zot_object *object)
{
    return object->next;
}
static inline zot_object *zot_previous(const zot_object *object)
{
    return object->previous && object->previous->next ? object->previous : NULL;
}
/* The last object of the list that starts at `first`, which may be NULL. */
static inline zot_object *zot_last(const zot_object *first)
{
    return first ? first->previous : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare.
/* Loops from `first` to the end of its list. The body may detach, replace or delete `item`. */
#define ZOT_EACH_IN_LIST(item, first)                     \
    for (zot_object *item = (first), *item##_next = NULL; \
         item && (item##_next = zot_next(item), true); item = item##_next)
// NOLINTEND(bugprone-macro-parentheses)

/* These take `fresh`, and do not cost the length of the list. */
bool zot_insert_before(zot_object *anchor, zot_object *fresh);
bool zot_insert_after(zot_object *anchor, zot_object *fresh);
/* Puts `fresh` where `old` is, and leaves `old` without an owner. */
bool zot_replace(zot_object *old, zot_object *fresh);
/* Takes the object from its owner, if any, and returns it. NULL gives NULL. */
zot_object *zot_detach(zot_object *object);

/* Detaches and frees the object and all it owns. If anything else refers to one of them, even from
 * a unit that is not loaded, it reports that and changes nothing. */
bool zot_delete(zot_object *object);
/* As zot_delete, but always succeeds. Remaining references lead to an emptied object of the same
 * class, which verifying and writing report. NULL is ignored. */
void zot_discard(zot_object *object);
/* Whether an object in memory refers to this one. */
bool zot_is_referenced(const zot_object *object);

/* A reference, read without loading anything. */
typedef enum zot_zref_state { ZOT_NULL, ZOT_NOT_LOADED, ZOT_LOADED } zot_zref_state;
typedef struct zot_zref {
    zot_zref_state state;
    zot_object *target; /* only when loaded */
} zot_zref;
zot_zref zot_get_zref(const zot_object *object, unsigned field, size_t index);

#pragma GCC visibility pop
#endif
