/* Walks. Each object knows its owner and its field there, so a walk needs no stack. */
#include "core.h"

#include <zot/walk.h>

static inline bool matches(const zot_object *object, const zot_class *cls)
{
    return !cls || object->shape->ancestors[cls->depth] == cls;
}

static inline zot_object *first_child(const zot_object *object)
{
    zot_demand(object);
    return zot_child_from(object, 0);
}

zot_object *zot_first_child(const zot_object *object)
{
    return first_child(object);
}

zot_object *zot_next_sibling(const zot_object *child)
{
    if (!child->owner)
        return NULL;
    zot_demand(child->owner);
    return zot_child_after(child);
}

static inline zot_object *past(const zot_object *root, const zot_object *current)
{
    for (; current != root && current->owner; current = current->owner) {
        zot_object *sibling = zot_child_after(current);
        if (sibling)
            return sibling;
    }
    return NULL;
}

static inline zot_object *step(const zot_object *root, const zot_object *current)
{
    zot_object *child = first_child(current);
    return child ? child : past(root, current);
}

static zot_object *seek(const zot_object *root, const zot_class *cls, zot_object *object)
{
    while (object && !matches(object, cls))
        object = step(root, object);
    return object;
}

zot_object *zot_walk_first(const zot_object *root, const zot_class *cls)
{
    return seek(root, cls, (zot_object *)root);
}

zot_object *zot_walk_next(const zot_object *root, const zot_class *cls, const zot_object *current)
{
    return seek(root, cls, step(root, current));
}

zot_object *zot_walk_skip(const zot_object *root, const zot_class *cls, const zot_object *current)
{
    return seek(root, cls, past(root, current));
}

static zot_object *deepest_first(zot_object *object)
{
    for (zot_object *child; (child = first_child(object));)
        object = child;
    return object;
}

zot_object *zot_walk_upward_first(const zot_object *root, const zot_class *cls)
{
    if (!root)
        return NULL;
    zot_object *object = deepest_first((zot_object *)root);
    return matches(object, cls) ? object : zot_walk_upward_next(root, cls, object);
}

zot_object *zot_walk_upward_next(const zot_object *root, const zot_class *cls,
                                 const zot_object *current)
{
    while (current != root && current->owner) {
        zot_object *sibling = zot_child_after(current);
        zot_object *next = sibling ? deepest_first(sibling) : current->owner;
        if (matches(next, cls))
            return next;
        current = next;
    }
    return NULL;
}

static void collect_breadth_first(const zot_object *root, const zot_class *cls, zot_objects *into)
{
    zot_objects queue = {0};
    STY_PUSH(&queue, (zot_object *)root);
    for (size_t i = 0; i < queue.count; i++) {
        zot_object *object = queue.items[i];
        if (matches(object, cls))
            STY_PUSH(into, object);
        ZOT_EACH_CHILD (child, object)
            STY_PUSH(&queue, child);
    }
    STY_RELEASE(&queue);
}

/* False at the first unit that is not loaded. */
static bool collect_loaded(zot_object *root, zot_objects *into)
{
    for (zot_object *object = root; object; object = zot_next_loaded(root, object)) {
        if (object->flags & ZOT_FLAG_UNLOADED)
            return false;
        STY_PUSH(into, object);
    }
    return true;
}

/* False if the root heads no unit whose objects are listed already. */
static bool collect_fresh(const zot_object *root, zot_objects *into)
{
    zot_demand(root);
    const zot_objects *listed = zot_fresh_downward(root);
    if (!listed)
        return false;
    size_t start = into->count, from = 0;
    STY_RESERVE(into, listed->count + 1);
    STY_PUSH(into, (zot_object *)root);
    for (zot_object *child = zot_child_from(root, 0); child; child = zot_child_after(child)) {
        if (!zot_field_at(root, child->slot)->is_deferred) {
            if (!collect_loaded(child, into)) {
                into->count = start;
                return false;
            }
            continue;
        }
        size_t end = zot_child_after(child) ? from + 1 : listed->count;
        while (end < listed->count && listed->items[end]->owner != root)
            end++;
        STY_RESERVE(into, end - from);
        memcpy((void *)(into->items + into->count), (const void *)(listed->items + from),
               (end - from) * sizeof(zot_object *));
        into->count += end - from;
        from = end;
    }
    return true;
}

void zot_collect(const zot_object *root, const zot_class *cls, zot_order order, zot_objects *into)
{
    switch (order) {
    case ZOT_DEPTH_FIRST:
        if (root && !cls && collect_fresh(root, into))
            break;
        ZOT_EACH (object, root, cls)
            STY_PUSH(into, object);
        break;
    case ZOT_UPWARD:
        ZOT_EACH_UPWARD (object, root, cls)
            STY_PUSH(into, object);
        break;
    case ZOT_BREADTH_FIRST: collect_breadth_first(root, cls, into); break;
    case ZOT_FLAT:
        for (zot_object *object = zot_walk_next(root, cls, root); object;
             object = zot_walk_skip(root, cls, object))
            STY_PUSH(into, object);
        break;
    }
}

void zot_each_reference(const zot_object *object, void (*visit)(void *data, zot_object *target),
                        void *data)
{
    const zot_plan *plan = zot_plan_of(object);
    for (unsigned i = 0; i < plan->ref_field_count; i++) {
        const zot_field *field = &plan->shape.fields[plan->ref_fields[i]];
        if (field->is_deferred)
            zot_demand(object);
        size_t count;
        const zot_brick *targets = zot_raw_references(object, field, &count);
        for (size_t k = 0; k < count; k++) {
            zot_object *target = zot_follow(targets[k].object);
            if (target)
                visit(data, target);
        }
    }
}
