/* Making objects and reading their bricks. */
#include "core.h"

#include <stdio.h>
#include <stdlib.h>
#include <zot/file.h>

zot_object *zot_new(zot_context *context, const zot_class *cls)
{
    const zot_plan *plan = zot_plan_for(context, cls);
    if (plan && !cls->is_abstract)
        return zot_allocate(plan);
    if (plan)
        sty_error(context->doc, STY_NOWHERE, "class '%s' is abstract", cls->name);
    else
        sty_error(context->doc, STY_NOWHERE, "class '%s' is not loaded; add dialect '%s' first",
                  cls->name, cls->dialect->name);
    return NULL;
}

void zot_wrong_class(const zot_object *object, const zot_class *expected, const char *accessor)
{
    (void)fprintf(stderr, "%s needs a %s, but was given %s\n", accessor, expected->name,
                  object ? zot_class_of(object)->name : "NULL");
    abort();
}

const char *zot_intern_for(const zot_object *object, const char *text)
{
    return text ? sty_intern(zot_context_of(object)->lexicon, text) : NULL;
}

zot_object *zot_enclosing(const zot_object *object, const zot_class *cls)
{
    zot_object *owner = object->owner;
    while (owner && !zot_is(owner, cls))
        owner = owner->owner;
    return owner;
}

zot_object *zot_root(const zot_object *object)
{
    while (object->owner)
        object = object->owner;
    return (zot_object *)object;
}

int zot_find_field(const zot_object *object, const char *name)
{
    for (unsigned i = 0; i < zot_field_count(object); i++)
        if (strcmp(zot_field_at(object, i)->name, name) == 0)
            return (int)i;
    return -1;
}

static uint32_t natural_or_zero(const zot_object *object, int field)
{
    return field < 0 ? 0
                     : ZOT_FIELD(uint32_t, object, zot_field_at(object, (unsigned)field)->offset);
}

sty_position zot_position(const zot_object *object)
{
    for (; object; object = object->owner) {
        const zot_plan *plan = zot_plan_of(object);
        if (plan->file_field < 0)
            continue;
        const char *file =
            ZOT_FIELD(const char *, object, plan->shape.fields[plan->file_field].offset);
        if (file && *file)
            return (sty_position){file, natural_or_zero(object, plan->line_field),
                                  natural_or_zero(object, plan->column_field)};
    }
    return STY_NOWHERE;
}

static const zot_field *loaded_field(const zot_object *object, unsigned index)
{
    const zot_field *field = zot_field_at(object, index);
    if (field->is_deferred)
        zot_demand(object);
    return field;
}

size_t zot_count(const zot_object *object, unsigned field)
{
    const zot_field *descriptor = loaded_field(object, field);
    if (!descriptor->is_list)
        return descriptor->kind <= ZOT_INTEGER ||
               ZOT_FIELD(const void *, object, descriptor->offset);
    if (descriptor->kind != ZOT_OWN) {
        const zot_array *array = ZOT_FIELD(zot_array *, object, descriptor->offset);
        return array ? array->count : 0;
    }
    size_t count = 0;
    for (const zot_object *child = ZOT_FIELD(zot_object *, object, descriptor->offset); child;
         child = child->next)
        count++;
    return count;
}

static zot_brick raw_brick(const zot_object *object, const zot_field *field, size_t index)
{
    const zot_brick none = {0};
    if (field->kind == ZOT_OWN) {
        zot_object *child = ZOT_FIELD(zot_object *, object, field->offset);
        for (; child && index; index--)
            child = child->next;
        return (zot_brick){.object = child};
    }
    if (field->is_list) {
        const zot_array *array = ZOT_FIELD(zot_array *, object, field->offset);
        return array && index < array->count ? array->items[index] : none;
    }
    if (index)
        return none;
    if (field->kind >= ZOT_INTEGER)
        return ZOT_FIELD(zot_brick, object, field->offset);
    if (field->kind == ZOT_NATURAL)
        return (zot_brick){.integer = sty_int_small(ZOT_FIELD(uint32_t, object, field->offset))};
    return (zot_brick){.integer = sty_int_small(ZOT_FIELD(uint8_t, object, field->offset))};
}

zot_brick zot_get(const zot_object *object, unsigned field, size_t index)
{
    const zot_field *descriptor = loaded_field(object, field);
    zot_brick brick = raw_brick(object, descriptor, index);
    if (descriptor->kind == ZOT_REF)
        brick.object = zot_follow(brick.object);
    return brick;
}

zot_zref zot_get_zref(const zot_object *object, unsigned field, size_t index)
{
    const zot_field *descriptor = zot_field_at(object, field);
    if (descriptor->is_deferred && !zot_is_loaded(object))
        return (zot_zref){ZOT_NOT_LOADED, NULL};
    zot_object *target =
        descriptor->kind >= ZOT_REF ? raw_brick(object, descriptor, index).object : NULL;
    if (!target)
        return (zot_zref){ZOT_NULL, NULL};
    target = zot_peek(target);
    return (zot_zref){target ? ZOT_LOADED : ZOT_NOT_LOADED, target};
}
