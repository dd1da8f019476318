/* Compares two trees by walking them in step: first their structure, then their references. */
#include "core.h"

#include <zot/clone.h>
#include <zot/file.h>

static bool same_values(const zot_object *a, const zot_object *b, unsigned field)
{
    size_t count = zot_count(a, field);
    if (count != zot_count(b, field))
        return false;
    if (zot_field_at(a, field)->kind >= ZOT_REF)
        return true;
    /* Strings and large integers are interned, so equal bricks have equal bits. */
    for (size_t i = 0; i < count; i++)
        if (!sty_int_equal(zot_get(a, field, i).integer, zot_get(b, field, i).integer))
            return false;
    return true;
}

static bool same_but_for_targets(const zot_object *a, const zot_object *b)
{
    if (a->shape != b->shape || (!zot_is_loaded(a) && !zot_load(a)) ||
        (!zot_is_loaded(b) && !zot_load(b)))
        return false;
    for (unsigned i = 0; i < zot_field_count(a); i++)
        if (!zot_field_at(a, i)->is_position && !same_values(a, b, i))
            return false;
    return true;
}

static bool same_targets(const zot_object *a, const zot_object *b, const sty_map *partners)
{
    const zot_plan *plan = zot_plan_of(a);
    for (unsigned i = 0; i < plan->ref_field_count; i++) {
        unsigned field = plan->ref_fields[i];
        for (size_t k = 0, count = zot_count(a, field); k < count; k++) {
            const zot_object *target = zot_get(a, field, k).object;
            const zot_object *partner = target ? sty_map_get(partners, target) : NULL;
            if ((partner ? partner : target) != zot_get(b, field, k).object)
                return false;
        }
    }
    return true;
}

bool zot_equal(const zot_object *a, const zot_object *b)
{
    if (!a || !b || a == b)
        return a == b;
    sty_map partners = {0};
    bool same = true;
    for (const zot_object *x = a, *y = b; same && x;
         x = zot_next_loaded(a, x), y = zot_next_loaded(b, y)) {
        same = same_but_for_targets(x, y);
        if (x->references || (x->flags & ZOT_FLAG_STORED))
            sty_map_put(&partners, x, (void *)y);
    }
    for (const zot_object *x = a, *y = b; same && x;
         x = zot_next_loaded(a, x), y = zot_next_loaded(b, y))
        same = same_targets(x, y, &partners);
    sty_map_release(&partners);
    return same;
}
