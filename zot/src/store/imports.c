/* What unloaded units refer to. The first question reads the imports of every unit into an index
 * from exports to units, so that deleting many objects costs one pass over the file. */
#include "store.h"

#include <zot/file.h>

/* A unit that imports an export, as long as its bytes are the ones that were indexed. */
typedef struct use {
    const zio_unit *unit;
    uint64_t edition;
    size_t next; /* one more than an index, or 0 */
} use;

typedef struct zio_importers {
    STY_VECTOR(size_t) first; /* by export number; one more than an index, or 0 */
    STY_VECTOR(use) uses;
    STY_VECTOR(const zio_unit *) unreadable;
    zio_numbers numbers;
} zio_importers;

/* Differs for each set of bytes that a unit has had. */
static uint64_t edition_of(const zio_unit *unit)
{
    return unit->pack > 0 ? 0 : unit->spilled.offset + 1;
}

static bool read_imports(zio_unit *unit, zio_numbers *into)
{
    const zio_streams *streams = zio_streams_of(unit);
    if (!streams)
        return false;
    if (zio_decode_imports(streams, unit->store->exports.objects.count, into))
        return true;
    unit->has_failed = true;
    return zio_damaged(&unit->store->source, "a reference leads to no object");
}

bool zot_each_import(const zot_object *head, void (*visit)(void *data, zot_object *target),
                     void *data)
{
    if (zot_is_loaded(head))
        return true;
    zot_work_alone();
    zio_unit *unit = zio_unit_of(head);
    zio_numbers numbers = {0};
    bool ok = read_imports(unit, &numbers);
    for (size_t i = 0; ok && i < numbers.count; i++) {
        zot_object *target = unit->store->exports.objects.items[numbers.items[i]];
        if (target && !(target->flags & ZOT_FLAG_FORWARDER))
            visit(data, target);
    }
    STY_RELEASE(&numbers);
    return ok;
}

void zio_note_imports(zio_unit *unit)
{
    zio_importers *index = unit->store->importers;
    if (!index)
        return;
    index->numbers.count = 0;
    if (!read_imports(unit, &index->numbers)) {
        STY_PUSH(&index->unreadable, unit);
        return;
    }
    while (index->first.count < unit->store->exports.objects.count)
        STY_PUSH(&index->first, 0);
    for (size_t i = 0; i < index->numbers.count; i++) {
        size_t *first = &index->first.items[index->numbers.items[i]];
        STY_PUSH(&index->uses, (use){unit, edition_of(unit), *first});
        *first = index->uses.count;
    }
}

static const zio_importers *importers_of(zio_store *store)
{
    if (!store->importers) {
        store->importers = sty_alloc_zeroed(1, sizeof *store->importers);
        for (size_t i = 0; i < store->units.count; i++)
            if (store->units.items[i]->head)
                zio_note_imports(store->units.items[i]);
    }
    return store->importers;
}

void zio_free_importers(zio_importers *importers)
{
    if (!importers)
        return;
    STY_RELEASE(&importers->first);
    STY_RELEASE(&importers->uses);
    STY_RELEASE(&importers->unreadable);
    STY_RELEASE(&importers->numbers);
    sty_free(importers);
}

bool zio_is_under(const zot_object *object, const zot_object *top)
{
    while (object && object != top)
        object = object->owner;
    return object != NULL;
}

static bool is_wanted(const zio_unit *unit, const zot_object *top, bool is_under)
{
    return unit->head && !zot_is_loaded(unit->head) && zio_is_under(unit->head, top) == is_under;
}

bool zio_find_importer(zio_store *store, uint32_t number, const zot_object *top, bool is_under,
                       const zio_unit **found)
{
    const zio_importers *index = importers_of(store);
    *found = NULL;
    for (size_t i = 0; i < index->unreadable.count; i++)
        if (is_wanted(index->unreadable.items[i], top, is_under))
            return false;
    for (size_t at = number < index->first.count ? index->first.items[number] : 0; at && !*found;) {
        const use *each = &index->uses.items[at - 1];
        if (each->edition == edition_of(each->unit) && is_wanted(each->unit, top, is_under))
            *found = each->unit;
        at = each->next;
    }
    return true;
}

static bool has_importer(const zot_object *object, const zot_object *except)
{
    const zot_stores *stores = zot_context_of(object)->stores;
    for (size_t i = 0; i < stores->all.count; i++) {
        zio_store *store = stores->all.items[i];
        uint32_t number;
        const zio_unit *importer;
        if (zio_find_export(&store->exports, object, &number) &&
            (!zio_find_importer(store, number, except, false, &importer) || importer))
            return true;
    }
    return false;
}

/* How many references the loaded objects under `top` hold to the unit's forwarders. */
static size_t references_into(const zio_unit *unit, const zot_object *top)
{
    size_t total = 0;
    for (const zot_object *object = top; object; object = zot_next_loaded(top, object)) {
        const zot_plan *plan = zot_plan_of(object);
        for (unsigned i = 0; i < plan->ref_field_count; i++) {
            size_t count;
            const zot_brick *targets =
                zot_raw_references(object, zot_field_at(object, plan->ref_fields[i]), &count);
            for (size_t j = 0; j < count; j++)
                total += (targets[j].object->flags & ZOT_FLAG_FORWARDER) &&
                         zio_unit_behind(targets[j].object) == unit;
        }
    }
    return total;
}

/* Whether anything outside `except` refers to an object in the unit. */
static bool has_wanted_resident(const zio_unit *unit, const zot_object *except)
{
    size_t references = 0;
    for (size_t i = 0; i < unit->residents.count; i++) {
        const zot_object *forwarder = unit->residents.items[i].object;
        if (has_importer(forwarder, except))
            return true;
        references += forwarder->references - 1;
    }
    return references > 0 && (!except || references > references_into(unit, except));
}

/* An unloaded head answers for the objects of its unit too, which would go with it. */
bool zot_store_is_imported(const zot_object *object, const zot_object *except)
{
    return has_importer(object, except) ||
           (!zot_is_loaded(object) && has_wanted_resident(zio_unit_of(object), except));
}
