/* zot_write_flat. An object's id is its place in a depth-first walk. A first walk finds the classes
 * and the ids of what stays in memory, and a second writes. Each borrows one unit at a time: the
 * ids inside a unit follow from that of its head. */
#include "writer.h"

#include <zot/file.h>
#include <zot/flat.h>

typedef struct writer {
    const zot_object *root;
    flat_page *page;
    flat_catalogue catalogue;
    size_t count;
    sty_map ids;
    const zot_object *head; /* of the unit that is borrowed, or NULL */
    sty_map borrowed_ids;
    zot_objects kept;      /* heads of units that another refers into, loaded until the end */
    zot_objects outsiders; /* what a part refers to */
    bool has_failed;
} writer;

static void give_back(writer *w)
{
    if (w->head)
        zot_unload_unchanged((zot_object *)w->head);
    w->head = NULL;
    sty_map_clear(&w->borrowed_ids);
}

static bool walk(writer *w, bool (*visit)(writer *w, const zot_object *object))
{
    bool ok = true;
    for (const zot_object *object = w->root; ok && object;) {
        if (!zot_is_loaded(object)) {
            if (!zot_load(object))
                return false;
            w->head = object;
        }
        ok = visit(w, object);
        const zot_object *next = zot_child_from(object, 0);
        for (; !next && object; object = object == w->root ? NULL : object->owner) {
            next = object == w->root ? NULL : zot_child_after(object);
            if (object == w->head)
                give_back(w);
        }
        object = next;
    }
    give_back(w);
    return ok;
}

/* Whether the object goes when the borrowed unit does. Its owner has been numbered. */
static bool is_borrowed(const writer *w, const zot_object *object)
{
    if (!w->head || object == w->head)
        return false;
    if (object->owner == w->head)
        return zot_field_at(w->head, object->slot)->is_deferred;
    return !sty_map_find(&w->ids, object->owner);
}

static bool survey(writer *w, const zot_object *object)
{
    if (!is_borrowed(w, object))
        sty_map_enter(&w->ids, object, NULL)->number = w->count;
    w->count++;
    return flat_catalogue_add(&w->catalogue, zot_plan_of(object));
}

static void number_unit(writer *w, const zot_object *head, sty_map *ids)
{
    size_t id = sty_map_find(&w->ids, head)->number;
    for (const zot_object *object = head; object; object = zot_next_loaded(head, object))
        sty_map_enter(ids, object, NULL)->number = id++;
}

/* The head of the unit whose deferred fields hold the object, or NULL. */
static const zot_object *unit_holding(const zot_object *object)
{
    const zot_object *head = NULL;
    for (; object->owner; object = object->owner)
        if (zot_plan_of(object->owner)->has_deferred)
            head = zot_field_at(object->owner, object->slot)->is_deferred ? object->owner : NULL;
    return head;
}

/* A part shows all of itself, and of other units only the classes of what it refers to. */
static bool shows_field(const writer *w, const zot_object *object, const zot_field *field,
                        bool is_outsider)
{
    if (!is_outsider)
        return true;
    if (field->is_deferred || (object->flags & (ZOT_FLAG_FORWARDER | ZOT_FLAG_DELETED)))
        return false;
    const zot_object *head = unit_holding(object);
    return !head || head == unit_holding(w->root);
}

static void add_outsider(writer *w, zot_object *object)
{
    bool is_new;
    sty_map_entry *entry = sty_map_enter(&w->ids, object, &is_new);
    if (!is_new)
        return;
    entry->number = w->count++;
    STY_PUSH(&w->outsiders, object);
}

static void add_neighbours(writer *w, const zot_object *object, bool is_outsider)
{
    for (unsigned i = 0; i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        if (field->kind < ZOT_REF || !shows_field(w, object, field, is_outsider))
            continue;
        if (field->kind == ZOT_OWN) {
            ZOT_EACH_IN_LIST (child, ZOT_FIELD(zot_object *, object, field->offset))
                add_outsider(w, child);
            continue;
        }
        size_t count;
        const zot_brick *targets = zot_raw_references(object, field, &count);
        for (size_t k = 0; k < count; k++)
            add_outsider(w, targets[k].object);
    }
}

static bool survey_outsiders(writer *w)
{
    for (const zot_object *object = w->root; object; object = zot_next_loaded(w->root, object))
        add_neighbours(w, object, false);
    for (size_t i = 0; i < w->outsiders.count; i++) {
        if (!flat_catalogue_add(&w->catalogue, zot_plan_of(w->outsiders.items[i])))
            return false;
        add_neighbours(w, w->outsiders.items[i], true);
    }
    return true;
}

/* NULL if the target is not in the tree. */
static const sty_map_entry *find_id(writer *w, zot_object *target)
{
    const sty_map_entry *entry = sty_map_find(&w->borrowed_ids, target);
    if (entry || (entry = sty_map_find(&w->ids, target)))
        return entry;
    const zot_object *head = unit_holding(zot_follow(target));
    if (!head || !sty_map_find(&w->ids, head))
        return NULL;
    STY_PUSH(&w->kept, (zot_object *)head);
    number_unit(w, head, &w->ids);
    return sty_map_find(&w->ids, target);
}

static json_t *link_value(writer *w, const zot_object *object, unsigned index, zot_object *target)
{
    const sty_map_entry *entry = target && !w->has_failed ? find_id(w, target) : NULL;
    if (entry)
        return flat_pair(zot_kind_name(zot_field_at(object, index)->kind),
                         json_integer((json_int_t)entry->number));
    if (!target || w->has_failed)
        return json_null();
    w->has_failed = true;
    if (!(target->flags & ZOT_FLAG_FORWARDER)) /* or else its unit has been reported */
        zot_refuse(object, index, "refers to a %s that %s", zot_class_of(target)->name,
                   target->flags & ZOT_FLAG_DELETED ? "was deleted" : "is not being written");
    return json_null();
}

static json_t *field_value(writer *w, const zot_object *object, unsigned index)
{
    const zot_field *field = zot_field_at(object, index);
    if (!field->is_list && field->kind < ZOT_REF)
        return flat_scalar(field, zot_get(object, index, 0));
    if (!field->is_list)
        return link_value(w, object, index, ZOT_FIELD(zot_object *, object, field->offset));
    json_t *list = flat_made(json_array());
    if (field->kind == ZOT_OWN) {
        ZOT_EACH_IN_LIST (child, ZOT_FIELD(zot_object *, object, field->offset))
            flat_append(list, link_value(w, object, index, child));
        return list;
    }
    const zot_array *array = ZOT_FIELD(zot_array *, object, field->offset);
    for (size_t i = 0; array && i < array->count; i++)
        flat_append(list, field->kind == ZOT_REF
                              ? link_value(w, object, index, array->items[i].object)
                              : flat_scalar(field, array->items[i]));
    return list;
}

static bool put_object(writer *w, const zot_object *object, bool is_outsider)
{
    json_int_t id = (json_int_t)find_id(w, (zot_object *)object)->number;
    json_t *record = flat_pair("id", json_integer(id));
    flat_set(record, "tag", json_string_nocheck(zot_class_of(object)->tag));
    json_t *fields = flat_made(json_object());
    flat_set(record, "fields", fields);
    for (unsigned i = 0; i < zot_field_count(object); i++)
        if (shows_field(w, object, zot_field_at(object, i), is_outsider))
            flat_set(fields, zot_field_at(object, i)->name, field_value(w, object, i));
    w->page->put_item(w->page, record);
    json_decref(record);
    return !w->has_failed;
}

static bool put_insider(writer *w, const zot_object *object)
{
    if (object == w->head)
        number_unit(w, object, &w->borrowed_ids);
    return put_object(w, object, false);
}

/* Takes `value`. */
static void put_member(flat_page *page, const char *key, json_t *value)
{
    page->put_member(page, key, flat_made(value));
    json_decref(value);
}

static bool put_document(writer *w, flat_page *page)
{
    w->page = page;
    put_member(page, "format", json_string(FLAT_FORMAT));
    put_member(page, "version", json_integer(FLAT_VERSION));
    put_member(page, "root", json_integer(0));
    page->open_list(page, "classes");
    flat_catalogue_put(&w->catalogue, page);
    page->close_list(page);
    page->open_list(page, "objects");
    bool ok = walk(w, put_insider);
    for (size_t i = 0; ok && i < w->outsiders.count; i++)
        ok = put_object(w, w->outsiders.items[i], true);
    page->close_list(page);
    page->finish(page);
    return ok;
}

/* A part stays in memory from first to last, so that its outsiders do. */
static bool keep_part(writer *w)
{
    for (const zot_object *object = w->root; object; object = zot_next_loaded(w->root, object)) {
        if (zot_is_loaded(object))
            continue;
        if (!zot_load(object))
            return false;
        STY_PUSH(&w->kept, (zot_object *)object);
    }
    return true;
}

bool zot_write_flat(const zot_object *object, zot_flat_syntax syntax, sty_ion *out)
{
    writer w = {.root = object};
    bool ok = object->owner ? keep_part(&w) && walk(&w, survey) && survey_outsiders(&w)
                            : walk(&w, survey);
    ok = ok && put_document(&w, syntax == ZOT_JSON ? flat_json_page(out) : flat_yaml_page(out));
    for (size_t i = 0; i < w.kept.count; i++)
        zot_unload_unchanged(w.kept.items[i]);
    STY_RELEASE(&w.kept);
    STY_RELEASE(&w.outsiders);
    sty_map_release(&w.ids);
    sty_map_release(&w.borrowed_ids);
    flat_catalogue_release(&w.catalogue);
    return ok;
}
