/* Pointing references at other targets. */
#include "core.h"

#include <zot/clone.h>
#include <zot/file.h>
#include <zot/references.h>

enum { RECENT_BITS = 10, OBJECTS_AHEAD = 8 };

/* A large map is slow to ask, and a few targets get most of the references. */
typedef struct answer {
    const zot_object *old;
    zot_object *fresh;
} answer;

typedef struct redirection {
    const sty_map *targets;
    answer *recent;          /* by a hash of `old`; or NULL */
    const zot_object *table; /* or NULL */
    bool has_met_table;      /* a reference has led to one of its children */
} redirection;

static inline zot_object *heir_of(const redirection *job, const zot_object *old)
{
    if (!job->recent)
        return sty_map_get(job->targets, old);
    answer *known = &job->recent[(uintptr_t)old * 0x9E3779B97F4A7C15U >> (64 - RECENT_BITS)];
    if (known->old != old)
        *known = (answer){old, sty_map_get(job->targets, old)};
    return known->fresh;
}

/* False, with a report, if the field at that offset cannot refer to `fresh`. */
static bool prepare(zot_object *object, unsigned offset, const zot_object *fresh)
{
    const zot_plan *plan = zot_plan_of(object);
    const uint8_t *index = plan->ref_fields;
    while (plan->shape.fields[*index].offset != offset)
        index++;
    const zot_class *cls = plan->shape.fields[*index].cls;
    if (cls && !zot_is(fresh, cls))
        return zot_refuse(object, *index, "needs a %s, not a %s", cls->name,
                          zot_shown_name(zot_class_of(fresh)));
    zot_claim_field(object, *index);
    if (zot_may_have_caches(object))
        zot_drop_caches(object);
    /* An index of immutable objects may rely on any of their fields. */
    if (plan->is_immutable && object->owner && zot_may_have_caches(object->owner))
        zot_drop_caches(object->owner);
    return true;
}

ZOT_HOT bool redirect_reference(redirection *job, zot_object *object, unsigned offset,
                                zot_object **place)
{
    zot_object *old = *place ? zot_peek(*place) : NULL;
    if (!old)
        return true;
    zot_object *fresh = heir_of(job, old);
    job->has_met_table |= (fresh ? fresh : old)->owner == job->table;
    if (!fresh)
        return true;
    if ((fresh->shape != old->shape || !zot_is_plain(object)) && !prepare(object, offset, fresh))
        return false;
    zot_count_edit(object);
    zot_retain(*place = fresh);
    zot_release(old);
    return true;
}

ZOT_HOT bool redirect_object(redirection *job, zot_object *object)
{
    if (!zot_is_loaded(object) && !zot_load(object))
        return false;
    const zot_plan *plan = zot_plan_of(object);
    const uint16_t *offset = plan->ref_offsets;
    for (unsigned left = plan->single_ref_count; left > 0; left--, offset++)
        if (!redirect_reference(job, object, *offset, &ZOT_FIELD(zot_object *, object, *offset)))
            return false;
    for (unsigned left = plan->ref_list_count; left > 0; left--, offset++) {
        zot_array *array = ZOT_FIELD(zot_array *, object, *offset);
        for (uint32_t i = 0; array && i < array->count; i++)
            if (!redirect_reference(job, object, *offset, &array->items[i].object))
                return false;
    }
    return true;
}

bool zot_redirect(zot_object *root, const sty_map *targets)
{
    redirection job = {.targets = targets};
    for (zot_object *object = targets->count > 0 ? root : NULL; object;
         object = zot_next_loaded(root, object)) {
        zot_fetch_beyond(object);
        if (!redirect_object(&job, object))
            return false;
    }
    return true;
}

bool zot_redirect_and_list(zot_object *root, const sty_map *targets, const zot_object *table,
                           const zot_class *cls, zot_objects *into)
{
    answer recent[1 << RECENT_BITS] = {0};
    redirection job = {.targets = targets, .recent = recent, .table = table};
    for (zot_object *object = root; object; object = zot_next_loaded(root, object)) {
        zot_fetch_beyond(object);
        job.has_met_table = false;
        if (!redirect_object(&job, object))
            return false;
        if (job.has_met_table || zot_is(object, cls))
            STY_PUSH(into, object);
    }
    return true;
}

bool zot_redirect_each(zot_object *const *objects, size_t count, const sty_map *targets)
{
    redirection job = {.targets = targets};
    for (size_t i = 0; i < count && targets->count > 0; i++) {
        if (i + OBJECTS_AHEAD < count)
            zot_fetch(objects[i + OBJECTS_AHEAD]);
        if (!redirect_object(&job, objects[i]))
            return false;
    }
    return true;
}
