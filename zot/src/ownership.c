/* The only checked ways to change an owner. */
#include "core.h"

/* Whether `tree`, which has no owner, is `object` or owns it. The climb from `object` cannot be
 * longer than `tree` is large, so the cost is the lesser of the depth and the size. */
static bool contains(const zot_object *tree, const zot_object *object)
{
    for (const zot_object *pace = tree; object && pace; object = object->owner) {
        if (object == tree)
            return true;
        pace = object->owner ? zot_next_loaded(tree, pace) : NULL;
    }
    return false;
}

static const char *name_of(const zot_object *object)
{
    return zot_shown_name(zot_class_of(object));
}

static bool can_take(zot_object *owner, unsigned field, const zot_object *child)
{
    const zot_class *cls = zot_field_at(owner, field)->cls;
    if (!child)
        return zot_refuse(owner, field, "cannot take NULL");
    if (cls && !zot_is(child, cls))
        return zot_refuse(owner, field, "needs a %s, not a %s", cls->name, name_of(child));
    if (child->owner)
        return zot_refuse(owner, field, "cannot take a %s that has an owner; detach or clone it",
                          name_of(child));
    if (zot_context_of(child) != zot_context_of(owner) || (child->flags & ZOT_FLAG_DELETED))
        return zot_refuse(owner, field, "cannot take a %s that is deleted or of another context",
                          name_of(child));
    zot_claim(child);
    if (contains(child, owner))
        return zot_refuse(owner, field, "cannot take a %s that owns it", name_of(child));
    return zot_begin_change(owner, field);
}

/* A tree is mostly built from its leaves, and then no climb is needed to rule out a cycle. */
static inline bool is_plain_graft(const zot_object *owner, unsigned field, const zot_object *child)
{
    return child && child != owner && !owner->owner && !child->owner && zot_is_plain(owner) &&
           zot_is_plain(child) && zot_suits(owner, zot_field_at(owner, field), child);
}

static zot_object **place_of(const zot_object *child)
{
    return &ZOT_FIELD(zot_object *, child->owner, zot_field_at(child->owner, child->slot)->offset);
}

zot_object *zot_detach(zot_object *object)
{
    if (!object || !object->owner)
        return object;
    zot_claim(object);
    zot_count_edit(object);
    if (zot_may_have_caches(object->owner))
        zot_drop_caches(object->owner);
    zot_object **first = place_of(object);
    zot_object *follower = object->next ? object->next : *first;
    follower->previous = object->previous;
    if (*first == object)
        *first = object->next;
    else
        object->previous->next = object->next;
    object->owner = object->next = object->previous = NULL;
    object->slot = 0;
    return object;
}

static __attribute__((noinline)) bool set_any_child(zot_object *object, unsigned field,
                                                    zot_object *child)
{
    if (child && child->owner == object && child->slot == field)
        return true;
    if (child ? !can_take(object, field, child) : !zot_begin_change(object, field))
        return false;
    zot_detach(ZOT_FIELD(zot_object *, object, zot_field_at(object, field)->offset));
    if (child)
        zot_adopt(object, field, child);
    return true;
}

bool zot_set_own(zot_object *object, unsigned field, zot_object *child)
{
    if (!is_plain_graft(object, field, child) ||
        ZOT_FIELD(zot_object *, object, zot_field_at(object, field)->offset))
        return set_any_child(object, field, child);
    zot_count_edit(object);
    zot_adopt(object, field, child);
    return true;
}

bool zot_append_own(zot_object *object, unsigned field, zot_object *child)
{
    if (is_plain_graft(object, field, child))
        zot_count_edit(object);
    else if (!can_take(object, field, child))
        return false;
    zot_adopt(object, field, child);
    return true;
}

static bool is_owned(const zot_object *object)
{
    return STY_WANT(zot_context_of(object)->doc, object->owner, zot_position(object),
                    "nothing can be put beside, or in place of, a %s that has no owner",
                    name_of(object));
}

static bool can_join(zot_object *anchor, const zot_object *fresh)
{
    if (!is_owned(anchor))
        return false;
    if (!zot_field_at(anchor->owner, anchor->slot)->is_list)
        return zot_refuse(anchor->owner, anchor->slot, "is not a list");
    return can_take(anchor->owner, anchor->slot, fresh);
}

static void link_before(zot_object *anchor, zot_object *fresh)
{
    zot_object **first = place_of(anchor);
    fresh->owner = anchor->owner;
    fresh->slot = anchor->slot;
    fresh->next = anchor;
    fresh->previous = anchor->previous;
    if (*first == anchor)
        *first = fresh;
    else
        anchor->previous->next = fresh;
    anchor->previous = fresh;
}

bool zot_insert_before(zot_object *anchor, zot_object *fresh)
{
    if (!can_join(anchor, fresh))
        return false;
    link_before(anchor, fresh);
    return true;
}

bool zot_insert_after(zot_object *anchor, zot_object *fresh)
{
    if (!can_join(anchor, fresh))
        return false;
    if (anchor->next)
        link_before(anchor->next, fresh);
    else
        zot_adopt(anchor->owner, anchor->slot, fresh);
    return true;
}

bool zot_replace(zot_object *old, zot_object *fresh)
{
    if (old == fresh)
        return true;
    if (!is_owned(old) || !can_take(old->owner, old->slot, fresh))
        return false;
    zot_object *owner = old->owner;
    zot_object *next = old->next;
    unsigned field = old->slot;
    zot_detach(old);
    if (next)
        link_before(next, fresh);
    else
        zot_adopt(owner, field, fresh);
    return true;
}
