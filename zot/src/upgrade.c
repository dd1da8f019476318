/* Fields whose kind has changed since a file was written.
 *
 * Such an object is read into a passing shape, which has the old field after all the others. The
 * reader then calls zot_upgrade_objects, which moves the values over and gives the object its
 * lasting shape. So readers need not know how to convert anything. */
#include "core.h"

static const zot_upgrade *find_upgrade(const zot_context *context, const zot_class *cls,
                                       const zot_field *stored)
{
    for (size_t i = 0; i < context->hooks.count; i++) {
        const zot_hook_entry *entry = &context->hooks.items[i];
        if (!zot_class_extends(cls, entry->cls))
            continue;
        for (const zot_upgrade *upgrade = entry->hooks->upgrades; upgrade && upgrade->field;
             upgrade++)
            if (upgrade->from == stored->kind && strcmp(upgrade->field, stored->name) == 0)
                return upgrade;
    }
    return NULL;
}

bool zot_kinds_convert(zot_kind from, zot_kind to)
{
    if (from >= ZOT_REF || to >= ZOT_REF)
        return from == to;
    return (from != ZOT_BITS && to != ZOT_BITS) || (from >= ZOT_STRING && to >= ZOT_STRING);
}

bool zot_can_upgrade(const zot_context *context, const zot_class *cls, const zot_field *stored,
                     const zot_field *known)
{
    if (stored->is_deferred || known->is_deferred || stored->is_position)
        return false;
    if (stored->kind >= ZOT_REF || known->kind >= ZOT_REF)
        return stored->kind == known->kind && (known->old_kinds >> stored->kind & 1);
    return (known->old_kinds >> stored->kind & 1) || find_upgrade(context, cls, stored);
}

/* A value as a person would write it, which is what the standard conversions go through. */
static void put_value(sty_ion *out, const zot_field *field, zot_brick value)
{
    if (field->kind >= ZOT_STRING)
        sty_put_bytes(out, value.string, sty_length(value.string));
    else if (field->kind == ZOT_ENUM)
        sty_put(out, field->values[sty_int_to_i64(value.integer)]);
    else if (field->kind == ZOT_BOOLEAN)
        sty_put(out, value.integer.word ? "true" : "false");
    else
        sty_int_print(out, value.integer, 10);
}

static bool parse_value(sty_lexicon *lexicon, sty_ion *text, const zot_field *field,
                        zot_brick *value)
{
    static const char *const truths[] = {"false", "true", NULL};
    const char *interned = sty_intern_bytes(lexicon, sty_ion_text(text), text->size);
    if (field->kind >= ZOT_STRING) {
        value->string = interned;
        return true;
    }
    if (field->kind >= ZOT_NATURAL)
        return sty_int_parse(lexicon, interned, text->size, 10, &value->integer);
    const char *const *names = field->kind == ZOT_ENUM ? field->values : truths;
    for (int64_t i = 0; names[i]; i++) {
        value->integer = sty_int_small(i);
        if (sty_intern(lexicon, names[i]) == interned)
            return true;
    }
    return false;
}

static bool is_in_range(const zot_field *field, zot_brick value)
{
    if (field->kind >= ZOT_INTEGER)
        return field->kind == ZOT_INTEGER || value.string;
    int64_t limit = field->kind == ZOT_NATURAL ? (int64_t)UINT32_MAX + 1 : 2;
    if (field->kind == ZOT_ENUM)
        for (limit = 0; field->values[limit];)
            limit++;
    return sty_int_to_i64(value.integer) >= 0 && sty_int_to_i64(value.integer) < limit;
}

static bool convert(const zot_object *object, const zot_field *from, const zot_field *to,
                    zot_brick *value)
{
    zot_context *context = zot_context_of(object);
    const zot_upgrade *upgrade = find_upgrade(context, zot_class_of(object), from);
    sty_ion text = {0};
    put_value(&text, from, *value);
    bool ok = true;
    if (upgrade)
        ok = upgrade->convert(context, *value, value);
    else if (from->kind > ZOT_INTEGER || to->kind > ZOT_INTEGER ||
             (from->kind == ZOT_ENUM && to->kind == ZOT_ENUM))
        ok = parse_value(context->lexicon, &text, to, value);
    ok = STY_WANT(context->doc, ok && is_in_range(to, *value), zot_position(object),
                  "field '%s' of class '%s' cannot be upgraded: '%s' does not fit its new kind, %s",
                  to->name, zot_class_of(object)->name, sty_ion_text(&text),
                  zot_kind_name(to->kind));
    sty_ion_release(&text);
    return ok;
}

/* Detaches a child, and leaves a reference unfollowed, as no other unit may be loaded now. */
static zot_brick value_at(zot_object *object, unsigned old, size_t index)
{
    const zot_field *field = zot_field_at(object, old);
    size_t count;
    if (field->kind == ZOT_OWN)
        return (zot_brick){.object = zot_detach(ZOT_FIELD(zot_object *, object, field->offset))};
    return field->kind == ZOT_REF ? zot_raw_references(object, field, &count)[index]
                                  : zot_get(object, old, index);
}

static void release_references(const zot_object *object, const zot_field *field)
{
    size_t count;
    const zot_brick *targets = zot_raw_references(object, field, &count);
    for (size_t i = 0; i < count; i++)
        zot_release(targets[i].object);
    ZOT_FIELD(void *, object, field->offset) = NULL;
}

static bool move_values(zot_object *object, unsigned old, unsigned known)
{
    const zot_field *from = zot_field_at(object, old), *to = zot_field_at(object, known);
    size_t count = zot_count(object, old);
    STY_NEED(
        zot_context_of(object)->doc, to->is_list || count <= 1, zot_position(object),
        "field '%s' of class '%s' cannot be upgraded: it has %zu values, and is no longer a list",
        to->name, zot_class_of(object)->name, count);
    for (size_t i = 0; i < count; i++) {
        zot_brick value = value_at(object, old, i);
        if (from->kind < ZOT_REF && !convert(object, from, to, &value))
            return false;
        if (!(to->is_list ? zot_append(object, known, value) : zot_set(object, known, 0, value)))
            return false;
    }
    if (count == 0 && to->is_optional && !to->is_list)
        ZOT_FIELD(zot_brick, object, to->offset).object = NULL;
    if (from->kind == ZOT_REF)
        release_references(object, from);
    return true;
}

static bool upgrade(zot_object *object)
{
    const zot_plan *passing = zot_plan_of(object), *lasting = passing->upgraded;
    /* With no owner, even an immutable object can be set. */
    zot_object *owner = object->owner;
    object->owner = NULL;
    bool ok = true;
    for (unsigned i = lasting->shape.field_count; ok && i < passing->shape.field_count; i++)
        ok =
            move_values(object, i, (unsigned)zot_find_field(object, passing->shape.fields[i].name));
    object->owner = owner;
    if (ok)
        object->shape = &lasting->shape;
    return ok;
}

bool zot_upgrade_objects(const zot_objects *objects)
{
    for (size_t i = 0; i < objects->count; i++)
        if (zot_plan_of(objects->items[i])->upgraded && !upgrade(objects->items[i]))
            return false;
    return true;
}

bool zot_upgrade_tree(zot_object *root)
{
    zot_objects outdated = {0};
    for (zot_object *object = root; object; object = zot_next_loaded(root, object))
        if (zot_plan_of(object)->upgraded)
            STY_PUSH(&outdated, object);
    bool ok = zot_upgrade_objects(&outdated);
    STY_RELEASE(&outdated);
    return ok;
}

int zot_find_stored_field(const zot_object *object, const char *name)
{
    const zot_plan *lasting = zot_plan_of(object)->upgraded;
    for (int i = lasting ? lasting->shape.field_count : 0;
         lasting && i < object->shape->field_count; i++)
        if (strcmp(object->shape->fields[i].name, name) == 0)
            return i;
    return zot_find_field(object, name);
}
