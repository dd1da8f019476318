/* What the parts of zot share: the inside of contexts, shapes and objects.
 *
 * In an object, a boolean or enum is a byte and a natural is 32 bits. Any other single value is a
 * zot_brick. A list of children is a pointer to the first. Any other list is a zot_array, or NULL.
 */
#ifndef ZOT_CORE_H
#define ZOT_CORE_H

#include "worker.h"

#include <sty/map.h>
#include <sty/pool.h>
#include <zot/hooks.h>
#include <zot/object.h>

#define ZOT_HOT static inline __attribute__((always_inline))

typedef struct zot_array {
    uint32_t count, capacity;
    zot_brick items[];
} zot_array;

typedef STY_VECTOR(const zot_hooks *) zot_hook_list;

/* Every zot_shape is the start of one of these. */
typedef struct zot_plan {
    zot_shape shape;
    const zot_object *blank; /* an object with default fields */
    uint16_t size;
    uint16_t child_field_count, ref_field_count, array_field_count;
    const uint8_t *child_fields, *ref_fields, *array_fields; /* indices, ascending */
    const uint16_t *child_offsets;                           /* for each of child_fields */
    const uint16_t *later_children; /* for each field, where child_fields goes on after it */
    uint16_t needed_count, single_ref_count, ref_list_count;
    const uint16_t
        *needed_offsets;         /* of the single children and references that are not optional */
    const uint16_t *ref_offsets; /* of the single references, then of the lists of them */
    int16_t file_field, line_field, column_field; /* or -1 */
    bool has_deferred;
    bool is_immutable;
    uint32_t serial; /* dense in the context, for side tables; never for output */
    zot_hook_list hooks;
    const struct zot_plan *upgraded; /* see upgrade.c; NULL for a lasting shape */
    struct zot_plan *variant;        /* the next shape of the same class */
} zot_plan;

typedef struct zot_hook_entry {
    const zot_class *cls;
    const zot_hooks *hooks;
} zot_hook_entry;

struct zot_context {
    sty_therapist *doc;
    sty_lexicon *lexicon;
    const char *empty_string;
    sty_pool objects;
    sty_pool descriptors;
    STY_VECTOR(const zot_dialect *) dialects;
    STY_VECTOR(zot_plan *) plans;          /* by serial */
    STY_VECTOR(zot_plan *) numbered_plans; /* by the id of the class */
    STY_VECTOR(zot_hook_entry) hooks;
    sty_map plans_by_class;
    sty_map classes_by_name; /* interned tags, and the names of loaded classes */
    zot_caches caches;
    uint64_t edit_count;
    struct zot_stores *stores; /* NULL until a file is opened or a unit unloaded */
};

static inline const zot_plan *zot_plan_of(const zot_object *object)
{
    return (const zot_plan *)object->shape;
}

static inline sty_pool *zot_object_pool(zot_context *context)
{
    return zot_this_worker ? &zot_this_worker->objects : &context->objects;
}

static inline uint64_t *zot_edit_counter(zot_context *context)
{
    return zot_this_worker ? &zot_this_worker->edit_count : &context->edit_count;
}

/* shape.c */

/* The first shape of a class, abstract or not. NULL if the context lacks the class. */
static inline const zot_plan *zot_plan_for(const zot_context *context, const zot_class *cls)
{
    if (cls->id && cls->id < context->numbered_plans.count) {
        const zot_plan *plan = context->numbered_plans.items[cls->id];
        if (plan && plan->shape.cls == cls)
            return plan;
    }
    return sty_map_get(&context->plans_by_class, cls);
}
/* Makes a shape with those fields, which are borrowed for the life of the context. */
zot_plan *zot_add_plan(zot_context *context, const zot_class *cls, const zot_field *fields,
                       unsigned count);
/* Recomputes which hooks the shape runs. */
void zot_gather_hooks(zot_plan *plan);
/* Where the last of the fields ends. */
unsigned zot_fields_end(const zot_field *fields, unsigned count);
/* Gives the field the first offset at or after `end` that suits it. */
void zot_place_field(zot_field *field, unsigned end);

/* bind.c */

/* The dialect of a class whose description names none. It yields to any that claims the tag. */
#define ZOT_UNKNOWN_DIALECT "unknown"

/* A class as a file describes it. The fields include inherited ones; their `cls`, `offset` and
 * `doc` are ignored. All of it is borrowed for the call. */
typedef struct zot_stored_class {
    const char *tag;
    const char *dialect;
    uint32_t version;
    const char *syntax;            /* or NULL */
    const char *const *properties; /* ended by NULL */
    const zot_field *fields;
    const char *const *field_classes; /* for each field a tag, or NULL */
    unsigned field_count;
} zot_stored_class;

/* Finds or makes the shape for objects stored that way, and a generic class if the tag is not
 * loaded. Bind a class after those of its ancestors that the file describes. `indices` receives the
 * shape's index of each stored field; fields that none maps to keep their defaults. A stored enum's
 * `values` are always a prefix of the shape's. NULL, with a report at `where`, if the description
 * is unsound or disagrees with the loaded class. */
const zot_plan *zot_bind_class(zot_context *context, const zot_stored_class *stored,
                               sty_position where, uint8_t *indices);

/* upgrade.c */

/* Whether there is a standard conversion. */
bool zot_kinds_convert(zot_kind from, zot_kind to);
bool zot_can_upgrade(const zot_context *context, const zot_class *cls, const zot_field *stored,
                     const zot_field *known);
/* A reader calls this on the objects that it made, once they are linked. False, with a report, if a
 * value cannot be converted. */
bool zot_upgrade_objects(const zot_objects *objects);
bool zot_upgrade_tree(zot_object *root);
/* As zot_find_field, but for a field that awaits an upgrade it gives the old one. */
int zot_find_stored_field(const zot_object *object, const char *name);

/* text/style.c: what is wrong with the `syntax` that the class has, or NULL. The caller owns it. */
char *zot_find_syntax_mistake(zot_context *context, const zot_class *cls);

/* rules.c: has zot_verify check the rules of the class, if it has any. */
void zot_enforce_rules(zot_context *context, const zot_class *cls);

/* Unchecked building blocks, for readers and for cloning. */

/* A new object whose bytes are those of `model`. */
static inline zot_object *zot_allocate_as(zot_context *context, const zot_object *model,
                                          size_t size)
{
    zot_object *object = memcpy(sty_pool_alloc(zot_object_pool(context), size), model, size);
    object->flags = zot_birthmark;
    return object;
}

static inline zot_object *zot_allocate(const zot_plan *plan)
{
    return zot_allocate_as(plan->shape.context, plan->blank, plan->size);
}

static inline size_t zot_array_size(size_t capacity)
{
    return sizeof(zot_array) + capacity * sizeof(zot_brick);
}

/* A zeroed count, and room for `capacity` bricks. */
zot_array *zot_new_array(zot_context *context, size_t capacity);

/* Counts a reference to `target`, which is not NULL. A worker's references to what is shared are
 * all gone when it ends, so they are not counted. */
static inline void zot_retain(zot_object *target)
{
    if (!zot_is_shared(target))
        target->references++;
}

void zot_free_remains(zot_object *remains);

/* The last reference to a forwarder or a deleted object frees it. */
static inline void zot_release(zot_object *target)
{
    if (!zot_is_shared(target) && --target->references == 0 &&
        (target->flags & (ZOT_FLAG_FORWARDER | ZOT_FLAG_DELETED)))
        zot_free_remains(target);
}

/* As zot_adopt, for a caller that has the field's offset at hand. */
static inline void zot_adopt_at(zot_object *owner, unsigned index, size_t offset, bool is_list,
                                zot_object *child)
{
    zot_object **place = &ZOT_FIELD(zot_object *, owner, offset);
    child->owner = owner;
    child->slot = (uint16_t)index;
    if (!is_list) {
        *place = child;
    } else if (!*place) {
        *place = child->previous = child;
    } else {
        child->previous = (*place)->previous;
        child->previous->next = child;
        (*place)->previous = child;
    }
}

/* Makes `child` the value of a single field, or the last of a list. */
static inline void zot_adopt(zot_object *owner, unsigned index, zot_object *child)
{
    const zot_field *field = zot_field_at(owner, index);
    zot_adopt_at(owner, index, field->offset, field->is_list, child);
}

/* The raw values of a ref field, which may be forwarders. An absent single value counts as none. */
static inline zot_brick *zot_raw_references(const zot_object *object, const zot_field *field,
                                            size_t *count)
{
    if (!field->is_list) {
        zot_brick *only = &ZOT_FIELD(zot_brick, object, field->offset);
        *count = only->object != NULL;
        return only;
    }
    zot_array *array = ZOT_FIELD(zot_array *, object, field->offset);
    *count = array ? array->count : 0;
    return array ? array->items : NULL;
}

/* The first child in the child fields from position `from` of the plan's list on, or NULL. */
static inline zot_object *zot_child_from(const zot_object *object, unsigned from)
{
    const zot_plan *plan = zot_plan_of(object);
    for (; from < plan->child_field_count; from++) {
        zot_object *child = ZOT_FIELD(zot_object *, object, plan->child_offsets[from]);
        if (child)
            return child;
    }
    return NULL;
}

/* The child after `child`, without loading anything. */
static inline zot_object *zot_child_after(const zot_object *child)
{
    if (child->next)
        return child->next;
    return zot_child_from(child->owner, zot_plan_of(child->owner)->later_children[child->slot]);
}

/* The next object under `root`, depth first, without entering unloaded units. */
static inline zot_object *zot_next_loaded(const zot_object *root, const zot_object *current)
{
    zot_object *next = zot_child_from(current, 0);
    for (; !next && current != root; current = current->owner)
        next = zot_child_after(current);
    return next;
}

/* Asks for two cache lines, which hold most of an object that starts at the address. */
static inline void zot_fetch(const void *address)
{
    __builtin_prefetch(address);
    __builtin_prefetch((const char *)address + 64);
}

/* A tree was mostly made in the order of a walk, so what lies beyond an object is wanted soon. */
static inline void zot_fetch_beyond(const zot_object *object)
{
    enum { DISTANCE = 8 << 10 };
    zot_fetch((const char *)object + DISTANCE);
}

/* edit.c */

/* Reports a misuse of the object's field, and returns false. */
bool zot_refuse(const zot_object *object, unsigned field, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));
bool zot_prepare_change(zot_object *object, unsigned field);

/* Whether a change needs no preparation. Setters handle this case first, without a call. */
static inline bool zot_is_plain(const zot_object *object)
{
    return object->flags == zot_birthmark && !(object->owner && zot_plan_of(object)->is_immutable);
}

/* Whether the field's class and the object's context allow `other` in it. */
static inline bool zot_suits(const zot_object *object, const zot_field *field,
                             const zot_object *other)
{
    return (!field->cls || zot_is(other, field->cls)) &&
           zot_context_of(other) == zot_context_of(object);
}

static inline void zot_count_edit(const zot_object *object)
{
    ++*zot_edit_counter(zot_context_of(object));
}

/* Whether the field may change. If so it is loaded, and the object has no caches. */
static inline bool zot_begin_change(zot_object *object, unsigned field)
{
    zot_count_edit(object);
    return zot_is_plain(object) || zot_prepare_change(object, field);
}

/* class.c */
bool zot_is_identifier(const char *text, size_t size);

/* context.c: a copy of the bytes that lives as long as the context. */
void *zot_keep(zot_context *context, const void *bytes, size_t size);

/* delete.c: discards what the deferred fields hold, and empties them. Objects that are still
 * referenced stay in place with ZOT_FLAG_DELETED, no owner and blank fields. */
void zot_empty_deferred(zot_object *head);

/* cache.c */
void zot_drop_caches(zot_object *object);
/* Whether zot_drop_caches has anything to do. */
static inline bool zot_may_have_caches(const zot_object *object)
{
    return (object->flags & ZOT_FLAG_CACHED) || zot_is_shared(object);
}

/* The store (store/) supplies these, and zot_follow_forwarder and zot_load_deferred. A forwarder
 * has no owner and blank fields, and becomes the object itself when its unit is loaded. */

/* An object with ZOT_FLAG_STORED is being deleted. */
void zot_store_forget(zot_object *object);
/* Whether an unloaded unit, other than those headed under `except`, refers to an object with
 * ZOT_FLAG_STORED. Also true if that cannot be found out. */
bool zot_store_is_imported(const zot_object *object, const zot_object *except);
/* Whether every shape that an unloaded unit may hold passes the test. */
bool zot_all_stored_plans(const zot_context *context,
                          bool (*test)(void *data, const zot_plan *plan), void *data);
void zot_free_stores(zot_context *context);
/* The objects of the head's unit in the order of a walk, if they are as they were decoded and the
 * store still has them listed; or else NULL. Borrowed until the next load. Each of the head's
 * deferred children has all its descendants beside it. */
const zot_objects *zot_fresh_downward(const zot_object *head);
const zot_objects *zot_fresh_upward(const zot_object *head);
/* What such a unit refers to outside itself; NULL past the last. */
const zot_object *zot_fresh_import(const zot_object *head, size_t index);

/* The target of a raw reference, or NULL if it is not loaded. */
static inline zot_object *zot_peek(zot_object *target)
{
    return target->flags & ZOT_FLAG_FORWARDER ? NULL : target;
}

#endif
