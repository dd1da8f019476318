/* Makes one object of `objects`, sets its scalars, and notes its links. */
#include "reader.h"

#include <sty/spelling.h>

static bool note_link(flat_reader *reader, const zot_field *field, unsigned index,
                      const json_t *value)
{
    if (json_is_null(value) && !field->is_list)
        return true;
    const json_t *id = json_object_get(value, zot_kind_name(field->kind));
    if (!id || json_object_size(value) != 1)
        return flat_expected(reader, field->kind == ZOT_REF ? "{\"ref\": id}" : "{\"own\": id}",
                             value);
    const char *target = flat_expect_id(reader, id);
    if (target)
        STY_PUSH(&reader->links, (flat_link){target, (uint8_t)index});
    return target != NULL;
}

static bool put_brick(flat_reader *reader, zot_object *object, unsigned index, const json_t *value)
{
    const zot_field *field = zot_field_at(object, index);
    if (field->kind >= ZOT_REF)
        return note_link(reader, field, index, value);
    zot_brick brick;
    return flat_expect_scalar(reader, field, value, &brick) &&
           (field->is_list ? zot_append(object, index, brick) : zot_set(object, index, 0, brick));
}

static bool put_field(flat_reader *reader, zot_object *object, unsigned index, const json_t *value)
{
    if (!zot_field_at(object, index)->is_list)
        return put_brick(reader, object, index, value);
    if (!json_is_array(value))
        return flat_expected(reader, "a list", value);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!put_brick(reader, object, index, json_array_get(value, i)))
            return false;
    return true;
}

static bool refuse_field(const flat_reader *reader, const zot_object *object, const char *name)
{
    sty_guess guess = {.wanted = name};
    for (unsigned i = 0; i < zot_field_count(object); i++)
        sty_guess_consider(&guess, zot_field_at(object, i)->name);
    return flat_fail(reader, "class '%s' has no field '%s'%s", zot_class_of(object)->name, name,
                     sty_guess_hint(&guess));
}

static bool put_fields(flat_reader *reader, zot_object *object, json_t *fields)
{
    if (fields && !json_is_object(fields) && !json_is_null(fields))
        return flat_expected(reader, "a mapping of fields", fields);
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at)) {
        int index = zot_find_stored_field(object, json_object_iter_key(at));
        if (index < 0)
            return refuse_field(reader, object, json_object_iter_key(at));
        reader->field = zot_field_at(object, (unsigned)index)->name;
        if (!put_field(reader, object, (unsigned)index, json_object_iter_value(at)))
            return false;
        reader->field = NULL;
    }
    return true;
}

static bool claim_id(flat_reader *reader, const json_t *id)
{
    if (!id)
        return flat_fail(reader, "an object needs an 'id'");
    if (!(reader->id = flat_expect_id(reader, id)))
        return false;
    bool is_new;
    sty_map_entry *place = sty_map_enter(&reader->places, reader->id, &is_new);
    if (!is_new)
        return flat_fail(reader, "duplicate id; the object at line %u, column %u has it too",
                         (unsigned)reader->records.items[place->number].line,
                         (unsigned)reader->records.items[place->number].column);
    place->number = reader->records.count;
    return true;
}

bool flat_build_object(flat_reader *reader, json_t *value)
{
    static const char *const keys[] = {"id", "tag", "fields", NULL};
    if ((json_is_object(value) && !claim_id(reader, json_object_get(value, "id"))) ||
        !flat_expect_keys(reader, value, "an object", keys))
        return false;
    if (!json_object_get(value, "tag"))
        return flat_fail(reader, "an object needs a 'tag'");
    const char *tag = flat_expect_name(reader, json_object_get(value, "tag"));
    const zot_plan *plan = tag ? flat_find_plan(reader, tag) : NULL;
    if (!plan)
        return false;
    if (plan->shape.cls->is_abstract)
        return flat_fail(reader, "class '%s' is abstract", plan->shape.cls->name);
    flat_record record = {.object = zot_allocate(plan),
                          .id = reader->id,
                          .line = reader->where.line,
                          .column = reader->where.column,
                          .first_link = reader->links.count};
    bool ok = put_fields(reader, record.object, json_object_get(value, "fields"));
    record.link_end = reader->links.count;
    STY_PUSH(&reader->records, record);
    reader->id = NULL;
    return ok;
}
