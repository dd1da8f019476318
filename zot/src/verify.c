/* Verification. Setters and readers already keep classes and owners right, so what is left is
 * absent fields, references that lead nowhere, and each class's own rules. */
#include "core.h"

#include <zot/file.h>
#include <zot/verify.h>

enum { RECENT_COUNT = 61 };

typedef struct verifier {
    const zot_object *top;                  /* references must stay under it, unless it is NULL */
    sty_map attached;                       /* owners that are known to be under `top` */
    const zot_object *recent[RECENT_COUNT]; /* a few of those, to save the search */
    const zot_object *unsound;     /* the next owner of something faulty; its hooks must not run */
    const zot_object *visiting;    /* the head of the unit that was loaded for checking */
    const zot_object *listed_head; /* whose unit is in `listed`, owners last; or NULL */
    zot_objects listed;
    size_t listed_done;
    bool ok;
} verifier;

static bool climbs_to_top(verifier *v, const zot_object *start)
{
    const zot_object *known = start;
    while (known && known != v->top && !sty_map_find(&v->attached, known))
        known = known->owner;
    for (; known && start != known; start = start->owner)
        sty_map_enter(&v->attached, start, NULL);
    return known != NULL;
}

static inline bool is_attached(verifier *v, const zot_object *target)
{
    const zot_object *owner = target->owner;
    if (!owner)
        return target == v->top;
    const zot_object **recent = &v->recent[(uintptr_t)owner / sizeof(void *) % RECENT_COUNT];
    if (*recent == owner)
        return true;
    if (!climbs_to_top(v, owner))
        return false;
    *recent = owner;
    return true;
}

static bool check_references(verifier *v, const zot_object *object, unsigned index)
{
    const zot_field *field = zot_field_at(object, index);
    size_t count;
    const zot_brick *targets = zot_raw_references(object, field, &count);
    if (!count && !field->is_list && !field->is_optional)
        return zot_refuse(object, index, "is absent");
    for (size_t i = 0; i < count; i++) {
        const zot_object *target = zot_follow(targets[i].object);
        if (target->flags & ZOT_FLAG_FORWARDER) /* its unit cannot be loaded */
            return false;
        if (target->flags & ZOT_FLAG_DELETED)
            return zot_refuse(object, index, "refers to a %s that was deleted",
                              zot_shown_name(zot_class_of(target)));
        if (v->top && !is_attached(v, target))
            return zot_refuse(object, index, "refers to a %s that is not part of the %s",
                              zot_shown_name(zot_class_of(target)),
                              zot_shown_name(zot_class_of(v->top)));
    }
    return true;
}

static bool check_fields(verifier *v, const zot_object *object)
{
    const zot_plan *plan = zot_plan_of(object);
    bool ok = zot_is_loaded(object);
    if (!ok)
        return false;
    for (unsigned i = 0; i < plan->child_field_count; i++) {
        const zot_field *field = &plan->shape.fields[plan->child_fields[i]];
        if (!field->is_list && !field->is_optional &&
            !ZOT_FIELD(zot_object *, object, field->offset))
            ok = zot_refuse(object, plan->child_fields[i], "is absent");
    }
    for (unsigned i = 0; i < plan->ref_field_count; i++)
        ok &= check_references(v, object, plan->ref_fields[i]);
    return ok;
}

/* A quick test that nearly every sound object passes. It reports nothing. */
static inline bool is_plainly_sound(verifier *v, const zot_object *object)
{
    const zot_plan *plan = zot_plan_of(object);
    for (unsigned i = 0; i < plan->needed_count; i++)
        if (!ZOT_FIELD(const void *, object, plan->needed_offsets[i]))
            return false;
    /* Forwarders and deleted objects have no owner, so they are not attached. */
    for (unsigned i = 0; i < plan->single_ref_count; i++) {
        const zot_object *target = ZOT_FIELD(zot_object *, object, plan->ref_offsets[i]);
        if (target && !is_attached(v, target))
            return false;
    }
    for (unsigned i = plan->single_ref_count; i < plan->ref_field_count; i++)
        if (ZOT_FIELD(const zot_array *, object, plan->ref_offsets[i]))
            return false;
    return zot_is_loaded(object);
}

/* A subclass's hook may rely on what its ancestors' hooks check. */
static inline bool run_hooks(const zot_object *object)
{
    const zot_hook_list *hooks = &zot_plan_of(object)->hooks;
    for (size_t i = 0; i < hooks->count; i++)
        if (hooks->items[i]->verify &&
            !hooks->items[i]->verify(object, zot_context_of(object)->doc))
            return false;
    return true;
}

bool zot_verify_object(const zot_object *object)
{
    verifier v = {0};
    zot_demand(object);
    if (!check_fields(&v, object))
        return false;
    /* Hooks are promised sound children. */
    for (const zot_object *child = zot_child_from(object, 0); child; child = zot_child_after(child))
        if (zot_is_loaded(child) && !check_fields(&v, child))
            return false;
    return run_hooks(object);
}

/* The decoder has checked the fields of a unit that is fresh from it, but for where its imports
 * are. */
static void list_if_fresh(verifier *v, const zot_object *head)
{
    const zot_objects *upward = zot_fresh_upward(head);
    if (!upward || upward->count == 0)
        return;
    const zot_object *import;
    for (size_t i = 0; (import = zot_fresh_import(head, i)); i++)
        if (!is_attached(v, import))
            return;
    v->listed.count = v->listed_done = 0;
    STY_RESERVE(&v->listed, upward->count);
    memcpy((void *)v->listed.items, (void *)upward->items, upward->count * sizeof(zot_object *));
    v->listed_head = head;
}

static inline void enter(verifier *v, const zot_object *object)
{
    if (!(object->flags & (ZOT_FLAG_UNLOADED | ZOT_FLAG_STORED)))
        return;
    if (!zot_is_loaded(object) && zot_load(object))
        v->visiting = object;
    if (zot_plan_of(object)->has_deferred && !v->listed_head)
        list_if_fresh(v, object);
}

static inline void conclude(verifier *v, const zot_object *object, bool is_sound)
{
    if (!is_sound || object == v->unsound || !run_hooks(object)) {
        v->unsound = object->owner;
        v->ok = false;
    }
}

/* Checks the descendants of the object if they are listed, and otherwise gives its first child. */
static inline const zot_object *descend(verifier *v, const zot_object *object)
{
    if (!v->listed_head || object->owner != v->listed_head ||
        !zot_field_at(object->owner, object->slot)->is_deferred)
        return zot_child_from(object, 0);
    zot_object *const *next = v->listed.items + v->listed_done;
    for (; *next != object; next++)
        conclude(v, *next, true);
    v->listed_done = (size_t)(next + 1 - v->listed.items);
    return NULL;
}

static inline void leave(verifier *v, const zot_object *object)
{
    conclude(v, object, is_plainly_sound(v, object) || check_fields(v, object));
    if (object == v->listed_head)
        v->listed_head = NULL;
    if (object != v->visiting)
        return;
    zot_unload_unchanged((zot_object *)object);
    v->visiting = NULL;
    sty_map_clear(&v->attached);
    memset((void *)v->recent, 0, sizeof v->recent);
}

bool zot_verify(const zot_object *root)
{
    verifier v = {.top = zot_root(root), .ok = true};
    for (const zot_object *next = root; next;) {
        const zot_object *object;
        do {
            object = next;
            enter(&v, object);
        } while ((next = descend(&v, object)));
        for (leave(&v, object); object != root && !(next = zot_child_after(object));
             leave(&v, object))
            object = object->owner;
    }
    sty_map_release(&v.attached);
    STY_RELEASE(&v.listed);
    return v.ok;
}
