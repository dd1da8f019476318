/* Checks the links, and then makes them. Only what the root owns counts: a script deletes by
 * unlinking, so the rest is dropped, whatever it still claims to own or refer to. */
#include "../store/coding.h"
#include "reader.h"

typedef STY_VECTOR(flat_record *) record_queue;

static flat_record *find_record(const flat_reader *reader, const char *id)
{
    const sty_map_entry *place = sty_map_find(&reader->places, id);
    return place ? &reader->records.items[place->number] : NULL;
}

/* Makes that field the subject of errors. */
static const zot_field *focus(flat_reader *reader, const flat_record *record, unsigned index)
{
    const zot_field *field = zot_field_at(record->object, index);
    reader->where = (sty_position){reader->path, record->line, record->column};
    reader->id = record->id;
    reader->field = field->name;
    return field;
}

static bool is_own(const flat_record *record, const flat_link *link)
{
    return zot_field_at(record->object, link->field)->kind == ZOT_OWN;
}

static bool check_class(const flat_reader *reader, const zot_field *field,
                        const flat_record *target)
{
    return !field->cls || zot_is(target->object, field->cls) ||
           flat_fail(reader, "needs class '%s', but object %s is of class '%s'", field->cls->name,
                     target->id, zot_class_of(target->object)->name);
}

static bool refuse_cycle(const flat_reader *reader, const flat_record *child)
{
    return flat_fail(reader, "an ownership cycle: object %s would own itself", child->id);
}

static bool claim(const flat_reader *reader, const flat_record *owner, flat_record *child)
{
    if (child->is_reached) {
        for (const flat_record *above = owner; above; above = above->owner)
            if (above == child)
                return refuse_cycle(reader, child);
        return flat_fail(reader, "object %s has two owners: object %s owns it already", child->id,
                         child->owner->id);
    }
    if (owner->depth >= ZIO_DEEPEST)
        return flat_fail(reader, "objects are nested more than %d deep", ZIO_DEEPEST);
    child->is_reached = true;
    child->owner = owner;
    child->depth = owner->depth + 1;
    return true;
}

static bool check_presence(flat_reader *reader, const flat_record *record)
{
    for (unsigned index = 0; index < zot_field_count(record->object); index++) {
        const zot_field *field = zot_field_at(record->object, index);
        if (field->kind < ZOT_REF || field->is_list || field->is_optional)
            continue;
        size_t i = record->first_link;
        while (i < record->link_end && reader->links.items[i].field != index)
            i++;
        if (i == record->link_end) {
            focus(reader, record, index);
            return flat_fail(reader, "it is required, but missing or null");
        }
    }
    return true;
}

/* Adds to `reached` all that its first item owns, owners first. */
static bool reach(flat_reader *reader, record_queue *reached)
{
    for (size_t at = 0; at < reached->count; at++) {
        const flat_record *record = reached->items[at];
        for (size_t i = record->first_link; i < record->link_end; i++) {
            const flat_link *link = &reader->links.items[i];
            const zot_field *field = focus(reader, record, link->field);
            flat_record *target = find_record(reader, link->target);
            if (!target)
                return flat_fail(reader, "dangling id: there is no object %s", link->target);
            if ((field->kind == ZOT_OWN && !claim(reader, record, target)) ||
                !check_class(reader, field, target))
                return false;
            if (field->kind == ZOT_OWN)
                STY_PUSH(reached, target);
        }
    }
    return true;
}

/* The child of link `i`, if both it and `record` are out of the root's reach. */
static flat_record *lost_child(const flat_reader *reader, const flat_record *record, size_t i)
{
    const flat_link *link = &reader->links.items[i];
    if (record->is_reached || !is_own(record, link))
        return NULL;
    flat_record *child = find_record(reader, link->target);
    return child && !child->is_reached ? child : NULL;
}

/* Leaves `lost_owners` above zero only in and under cycles. */
static void peel_lost_trees(flat_reader *reader)
{
    flat_record *child, *end = reader->records.items + reader->records.count;
    for (const flat_record *record = reader->records.items; record < end; record++)
        for (size_t i = record->first_link; i < record->link_end; i++)
            if ((child = lost_child(reader, record, i)))
                child->lost_owners++;
    record_queue loose = {0};
    for (flat_record *record = reader->records.items; record < end; record++)
        if (!record->is_reached && record->lost_owners == 0)
            STY_PUSH(&loose, record);
    for (size_t at = 0; at < loose.count; at++)
        for (size_t i = loose.items[at]->first_link; i < loose.items[at]->link_end; i++)
            if ((child = lost_child(reader, loose.items[at], i)) && --child->lost_owners == 0)
                STY_PUSH(&loose, child);
    STY_RELEASE(&loose);
}

/* Objects that own each other were not unlinked, though the root does not reach them. */
static bool check_lost_cycles(flat_reader *reader)
{
    peel_lost_trees(reader);
    const flat_record *found = NULL, *end = reader->records.items + reader->records.count;
    for (const flat_record *record = reader->records.items; record < end; record++) {
        for (size_t i = record->first_link; record->lost_owners && i < record->link_end; i++) {
            flat_record *child = lost_child(reader, record, i);
            if (child) {
                child->owner = record;
                found = child;
            }
        }
    }
    if (!found)
        return true;
    for (size_t i = 0; i < reader->records.count; i++) /* far enough up to be on the cycle */
        found = found->owner;
    size_t i = found->owner->first_link;
    while (lost_child(reader, found->owner, i) != found)
        i++;
    focus(reader, found->owner, reader->links.items[i].field);
    return refuse_cycle(reader, found);
}

static bool check_references(flat_reader *reader, const flat_record *record)
{
    for (size_t i = record->first_link; i < record->link_end; i++) {
        const flat_link *link = &reader->links.items[i];
        if (find_record(reader, link->target)->is_reached)
            continue;
        focus(reader, record, link->field);
        return flat_fail(reader, "refers to object %s, which nothing under the root owns",
                         link->target);
    }
    return true;
}

/* Children come before their owners, as an immutable object takes references only while it has no
 * owner. */
static void join(const flat_reader *reader, const record_queue *reached)
{
    for (size_t at = reached->count; at-- > 0;) {
        const flat_record *record = reached->items[at];
        for (size_t i = record->first_link; i < record->link_end; i++) {
            const flat_link *link = &reader->links.items[i];
            zot_brick target = {.object = find_record(reader, link->target)->object};
            if (is_own(record, link))
                zot_adopt(record->object, link->field, target.object);
            else if (zot_field_at(record->object, link->field)->is_list)
                zot_append(record->object, link->field, target);
            else
                zot_set(record->object, link->field, 0, target);
        }
    }
}

zot_object *flat_link_objects(flat_reader *reader, const char *root)
{
    flat_record *top = find_record(reader, root);
    if (!top) {
        flat_fail(reader, "dangling id: there is no object %s", root);
        return NULL;
    }
    top->is_reached = true;
    record_queue reached = {0};
    STY_PUSH(&reached, top);
    bool ok = reach(reader, &reached) && check_lost_cycles(reader);
    for (size_t at = 0; ok && at < reached.count; at++)
        ok = check_presence(reader, reached.items[at]) &&
             check_references(reader, reached.items[at]);
    if (ok)
        join(reader, &reached);
    STY_RELEASE(&reached);
    return ok ? top->object : NULL;
}
