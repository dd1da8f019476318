/* Changing the bricks of an object. Ownership links are in ownership.c. */
#include "core.h"

#include <zot/file.h>

bool zot_refuse(const zot_object *object, unsigned field, const char *format, ...)
{
    sty_ion reason = {0};
    va_list arguments;
    va_start(arguments, format);
    sty_vprint(&reason, format, arguments);
    va_end(arguments);
    sty_error(zot_context_of(object)->doc, zot_position(object), "field '%s' of %s %s",
              zot_field_at(object, field)->name, zot_shown_name(zot_class_of(object)),
              sty_ion_text(&reason));
    sty_ion_release(&reason);
    return false;
}

bool zot_prepare_change(zot_object *object, unsigned field)
{
    zot_claim_field(object, field);
    if (object->flags & ZOT_FLAG_DELETED)
        return zot_refuse(object, field, "cannot change: the object was deleted");
    if (object->owner && zot_plan_of(object)->is_immutable)
        return zot_refuse(object, field, "cannot change: the object is immutable");
    if (zot_field_at(object, field)->is_deferred && !zot_load(object))
        return false;
    zot_count_edit(object); /* again, so that a unit which that loaded is not taken for fresh */
    if (zot_may_have_caches(object))
        zot_drop_caches(object);
    return true;
}

uint64_t zot_edit_count(zot_context *context)
{
    return *zot_edit_counter(context);
}

static bool accepts_number(const zot_object *object, unsigned index, int64_t number)
{
    const zot_field *field = zot_field_at(object, index);
    int64_t limit = field->kind == ZOT_BOOLEAN ? 1 : UINT32_MAX;
    if (field->kind == ZOT_ENUM)
        for (limit = 0; limit < number && field->values[limit + 1];)
            limit++;
    if (field->kind == ZOT_INTEGER || (number >= 0 && number <= limit))
        return true;
    return zot_refuse(object, index, "cannot hold %lld", (long long)number);
}

static inline bool accepts_target(const zot_object *object, unsigned index,
                                  const zot_object *target)
{
    const zot_class *cls = zot_field_at(object, index)->cls;
    if (cls && !zot_is(target, cls))
        return zot_refuse(object, index, "needs a %s, not a %s", cls->name,
                          zot_shown_name(zot_class_of(target)));
    if (zot_context_of(target) != zot_context_of(object))
        return zot_refuse(object, index, "cannot refer to an object of another context");
    return true;
}

static __attribute__((noinline)) bool set_any_ref(zot_object *object, unsigned field,
                                                  zot_object *target)
{
    if ((target && !accepts_target(object, field, target)) || !zot_begin_change(object, field))
        return false;
    zot_object **place = &ZOT_FIELD(zot_object *, object, zot_field_at(object, field)->offset);
    zot_object *old = *place;
    *place = target;
    if (target)
        zot_retain(target);
    if (old)
        zot_release(old);
    return true;
}

bool zot_set_ref(zot_object *object, unsigned field, zot_object *target)
{
    const zot_field *descriptor = zot_field_at(object, field);
    zot_object **place = &ZOT_FIELD(zot_object *, object, descriptor->offset);
    if (*place || !target || !zot_is_plain(object) || !zot_suits(object, descriptor, target))
        return set_any_ref(object, field, target);
    zot_count_edit(object);
    zot_retain(*place = target);
    return true;
}

static __attribute__((noinline)) bool set_any_number(zot_object *object, unsigned field,
                                                     int64_t number)
{
    if (!accepts_number(object, field, number) || !zot_begin_change(object, field))
        return false;
    const zot_field *descriptor = zot_field_at(object, field);
    if (descriptor->kind == ZOT_INTEGER)
        ZOT_FIELD(sty_int, object, descriptor->offset) =
            sty_int_from_i64(zot_context_of(object)->lexicon, number);
    else if (descriptor->kind == ZOT_NATURAL)
        ZOT_FIELD(uint32_t, object, descriptor->offset) = (uint32_t)number;
    else
        ZOT_FIELD(uint8_t, object, descriptor->offset) = (uint8_t)number;
    return true;
}

bool zot_set_number(zot_object *object, unsigned field, int64_t number)
{
    const zot_field *descriptor = zot_field_at(object, field);
    if ((uint64_t)number > UINT32_MAX || !zot_is_plain(object))
        return set_any_number(object, field, number);
    if (descriptor->kind == ZOT_NATURAL)
        ZOT_FIELD(uint32_t, object, descriptor->offset) = (uint32_t)number;
    else if (descriptor->kind == ZOT_INTEGER)
        ZOT_FIELD(sty_int, object, descriptor->offset) = sty_int_small(number);
    else if (number <= (descriptor->kind == ZOT_BOOLEAN)) /* an enum has a first value */
        ZOT_FIELD(uint8_t, object, descriptor->offset) = (uint8_t)number;
    else
        return set_any_number(object, field, number);
    zot_count_edit(object);
    return true;
}

static __attribute__((noinline)) bool set_any_string(zot_object *object, unsigned field,
                                                     const char *string)
{
    if (!zot_begin_change(object, field))
        return false;
    const zot_field *descriptor = zot_field_at(object, field);
    if (!string && !descriptor->is_optional)
        string = zot_context_of(object)->empty_string;
    if (object->owner && zot_may_have_caches(object->owner) && !descriptor->is_position)
        zot_drop_caches(object->owner);
    ZOT_FIELD(const char *, object, descriptor->offset) = string;
    return true;
}

bool zot_set_interned(zot_object *object, unsigned field, const char *string)
{
    if (!string || object->owner || !zot_is_plain(object))
        return set_any_string(object, field, string);
    zot_count_edit(object);
    ZOT_FIELD(const char *, object, zot_field_at(object, field)->offset) = string;
    return true;
}

zot_array *zot_new_array(zot_context *context, size_t capacity)
{
    if (capacity > UINT32_MAX)
        sty_out_of_memory();
    zot_array *array = sty_pool_alloc(zot_object_pool(context), zot_array_size(capacity));
    array->count = 0;
    array->capacity = (uint32_t)capacity;
    return array;
}

/* Checks a brick for a list that does not own, and counts it if it is a reference. */
static bool admit_item(zot_object *object, unsigned index, zot_brick brick)
{
    zot_kind kind = zot_field_at(object, index)->kind;
    if (kind > ZOT_INTEGER && !brick.object)
        return zot_refuse(object, index, "is a list, and cannot hold NULL");
    if (kind < ZOT_INTEGER && !accepts_number(object, index, sty_int_to_i64(brick.integer)))
        return false;
    if ((kind == ZOT_REF && !accepts_target(object, index, brick.object)) ||
        !zot_begin_change(object, index))
        return false;
    if (kind == ZOT_REF)
        zot_retain(brick.object);
    return true;
}

bool zot_append(zot_object *object, unsigned field, zot_brick brick)
{
    const zot_field *descriptor = zot_field_at(object, field);
    if (!descriptor->is_list)
        return zot_refuse(object, field, "is not a list");
    if (descriptor->kind == ZOT_OWN)
        return zot_append_own(object, field, brick.object);
    if (!admit_item(object, field, brick))
        return false;
    zot_array **place = &ZOT_FIELD(zot_array *, object, descriptor->offset);
    zot_array *old = *place;
    if (!old) {
        *place = zot_new_array(zot_context_of(object), 2);
    } else if (old->count == old->capacity) {
        *place = zot_new_array(zot_context_of(object), 2 * (size_t)old->count + 2);
        (*place)->count = old->count;
        memcpy((*place)->items, old->items, old->count * sizeof old->items[0]);
        sty_pool_recycle(zot_object_pool(zot_context_of(object)), old,
                         zot_array_size(old->capacity));
    }
    (*place)->items[(*place)->count++] = brick;
    return true;
}

static bool has_item(const zot_object *object, unsigned field, size_t index)
{
    bool present = zot_field_at(object, field)->kind == ZOT_OWN
                       ? zot_get(object, field, index).object != NULL
                       : index < zot_count(object, field);
    return present || zot_refuse(object, field, "has no item %zu", index);
}

static bool set_item(zot_object *object, unsigned field, size_t index, zot_brick brick)
{
    const zot_field *descriptor = zot_field_at(object, field);
    if (!has_item(object, field, index))
        return false;
    if (descriptor->kind == ZOT_OWN)
        return zot_replace(zot_get(object, field, index).object, brick.object);
    if (!admit_item(object, field, brick))
        return false;
    zot_brick *item = &ZOT_FIELD(zot_array *, object, descriptor->offset)->items[index];
    if (descriptor->kind == ZOT_REF)
        zot_release(item->object);
    *item = brick;
    return true;
}

bool zot_set(zot_object *object, unsigned field, size_t index, zot_brick brick)
{
    const zot_field *descriptor = zot_field_at(object, field);
    if (descriptor->is_list)
        return set_item(object, field, index, brick);
    if (index)
        return zot_refuse(object, field, "is not a list");
    switch ((zot_kind)descriptor->kind) {
    case ZOT_OWN: return zot_set_own(object, field, brick.object);
    case ZOT_REF: return zot_set_ref(object, field, brick.object);
    case ZOT_STRING:
    case ZOT_BITS: return zot_set_interned(object, field, brick.string);
    case ZOT_INTEGER:
        if (!zot_begin_change(object, field))
            return false;
        ZOT_FIELD(sty_int, object, descriptor->offset) = brick.integer;
        return true;
    default: return zot_set_number(object, field, sty_int_to_i64(brick.integer));
    }
}

bool zot_remove(zot_object *object, unsigned field, size_t index)
{
    const zot_field *descriptor = zot_field_at(object, field);
    if (!descriptor->is_list)
        return zot_refuse(object, field, "is not a list");
    if (!has_item(object, field, index) || !zot_begin_change(object, field))
        return false;
    if (descriptor->kind == ZOT_OWN)
        return zot_detach(zot_get(object, field, index).object) != NULL;
    zot_array *array = ZOT_FIELD(zot_array *, object, descriptor->offset);
    if (descriptor->kind == ZOT_REF)
        zot_release(array->items[index].object);
    array->count--;
    memmove(&array->items[index], &array->items[index + 1],
            (array->count - index) * sizeof array->items[0]);
    return true;
}
