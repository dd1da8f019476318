/* Writing a tree. While some of its units are unloaded, the store's class and export numbers are
 * kept, so that their bytes, and whole packs of them, can be copied. Otherwise everything is
 * numbered afresh, so that equal trees give equal files. */
#include "backlog.h"
#include "store.h"

#include <sty/file.h>
#include <zot/file.h>

enum { FULL_PACK = 64 << 10 };

typedef struct writer {
    zot_context *context;
    zot_object *root;
    zio_store *store; /* whose bytes are reused, or NULL */
    zio_classes *classes, fresh_classes;
    zio_exports *exports, fresh_exports;
    zio_sink sink;
    zio_directory directory;
    zio_heads heads;
    sty_map head_places; /* with a store: the index in `heads` of each */
    bool *is_written;    /* by index in `heads` */
    unsigned threads;
    zio_backlog backlog; /* used only with several threads */
    zio_packer packer;
    uint32_t packed_units; /* the last in the directory, which are still in the packer */
    sty_map homes;         /* for each resident, its index in `places` */
    STY_VECTOR(zio_export_entry) places;
} writer;

static bool has_unloaded_unit(const zio_store *store)
{
    for (size_t i = 0; i < store->units.count; i++) {
        const zot_object *head = store->units.items[i]->head;
        if (head && !zot_is_loaded(head) && zio_is_under(head, store->root))
            return true;
    }
    return false;
}

static void choose_numbering(writer *w)
{
    zio_store *store = zio_store_of(w->root);
    if (store && has_unloaded_unit(store) && !zio_classes_are_stale(&store->classes))
        w->store = store;
    w->fresh_classes.context = w->context;
    w->fresh_exports.is_temporary = true;
    w->classes = w->store ? &store->classes : &w->fresh_classes;
    w->exports = w->store ? &store->exports : &w->fresh_exports;
}

static const char *own_name(const zot_object *object)
{
    int index = zot_find_field(object, "name");
    const zot_field *field = index < 0 ? NULL : zot_field_at(object, (unsigned)index);
    if (!field || field->kind != ZOT_STRING || field->is_list)
        return NULL;
    return ZOT_FIELD(const char *, object, field->offset);
}

static const char *name_of_unit(const zot_object *head)
{
    const zot_plan *plan = zot_plan_of(head);
    const char *name = own_name(head);
    for (unsigned i = 0; !name && i < plan->ref_field_count; i++) {
        const zot_field *field = zot_field_at(head, plan->ref_fields[i]);
        size_t count;
        const zot_brick *targets = zot_raw_references(head, field, &count);
        for (size_t j = 0; !name && !field->is_deferred && j < count; j++)
            name = own_name(targets[j].object);
    }
    return name ? name : "";
}

static void enter_unit(writer *w, zio_unit_entry entry, const zio_residents *residents)
{
    for (size_t i = 0; i < residents->count; i++) {
        const zio_resident *resident = &residents->items[i];
        sty_map_enter(&w->homes, resident->object, NULL)->number = w->places.count;
        STY_PUSH(&w->places,
                 (zio_export_entry){(uint32_t)w->directory.units.count, resident->ordinal, 0});
    }
    STY_PUSH(&w->directory.units, entry);
}

static void enter_head(writer *w, size_t place, uint32_t object_count,
                       const zio_residents *residents)
{
    const char *name = name_of_unit(w->heads.items[place].object);
    enter_unit(w, (zio_unit_entry){name, (uint32_t)place, object_count}, residents);
    w->is_written[place] = true;
}

static bool flush_backlog(writer *w)
{
    return w->backlog.count == 0 ||
           zio_put_backlog(&w->backlog, w->threads, &w->sink, &w->directory);
}

static bool flush_pack(writer *w)
{
    if (w->packed_units == 0)
        return true;
    zio_pack_entry pack = {.unit_count = w->packed_units};
    w->packed_units = 0;
    if (w->threads > 1) {
        zio_add_to_backlog(&w->backlog, &w->packer, pack.unit_count);
        return w->backlog.count < ZIO_LONGEST_BACKLOG || flush_backlog(w);
    }
    if (!zio_put_block(&w->sink, w->packer.parts, ZIO_PART_COUNT, &pack.block))
        return false;
    STY_PUSH(&w->directory.packs, pack);
    zio_clear_packer(&w->packer);
    return true;
}

/* The unit must be the last that was entered. */
static bool pack_unit(writer *w, const zio_streams *streams)
{
    zio_pack_unit(&w->packer, streams);
    w->packed_units++;
    return w->packer.size < FULL_PACK || flush_pack(w);
}

static bool put_root_unit(writer *w)
{
    zio_encoding job = {
        .classes = w->classes, .exports = w->exports, .top = w->root, .is_root_unit = true};
    if (!zio_encode(zio_stores_of(w->context)->encoder, &job))
        return false;
    for (size_t i = 0; i < job.heads->count; i++) {
        STY_PUSH(&w->heads, job.heads->items[i]);
        if (w->store)
            sty_map_enter(&w->head_places, job.heads->items[i].object, NULL)->number = i;
    }
    w->is_written = sty_alloc_zeroed(w->heads.count + 1, sizeof(bool));
    enter_unit(w, (zio_unit_entry){"", 0, job.object_count}, job.residents);
    zio_put_header(&w->sink);
    return pack_unit(w, &job.streams) && flush_pack(w);
}

/* A head that has moved deeper could take its objects past the limit. */
static bool is_reusable(const writer *w, const zio_unit *unit, size_t place)
{
    return unit && unit->store == w->store && !zot_is_loaded(unit->head) && !unit->has_failed &&
           w->heads.items[place].depth <= unit->depth;
}

/* The units of the pack that starts with `first`, if all of them can be reused; or else NULL. */
static zio_unit *const *untouched_pack(const writer *w, const zio_unit *first)
{
    if (first->pack == 0 || first->member > 0)
        return NULL;
    const zio_pack_entry *pack = &w->store->directory.packs.items[first->pack];
    zio_unit *const *units = w->store->units.items + pack->first_unit - 1;
    for (uint32_t i = 0; i < pack->unit_count; i++) {
        const sty_map_entry *place =
            units[i]->head ? sty_map_find(&w->head_places, units[i]->head) : NULL;
        if (!place || units[i]->pack != first->pack || w->is_written[place->number] ||
            !is_reusable(w, units[i], place->number))
            return NULL;
    }
    return units;
}

static bool copy_pack(writer *w, zio_unit *const *units)
{
    const zio_pack_entry *pack = &w->store->directory.packs.items[units[0]->pack];
    if (!flush_pack(w) || !flush_backlog(w) ||
        !zio_copy_block(&w->sink, &w->store->source, &pack->block))
        return false;
    STY_PUSH(&w->directory.packs, *pack);
    for (uint32_t i = 0; i < pack->unit_count; i++)
        enter_head(w, sty_map_find(&w->head_places, units[i]->head)->number, units[i]->object_count,
                   &units[i]->residents);
    return true;
}

static bool reuse_unit(writer *w, zio_unit *unit, size_t place)
{
    zio_unit *const *whole_pack = untouched_pack(w, unit);
    if (whole_pack)
        return copy_pack(w, whole_pack);
    const zio_streams *streams = zio_streams_of(unit);
    if (!streams)
        return false;
    enter_head(w, place, unit->object_count, &unit->residents);
    return pack_unit(w, streams);
}

static bool put_unit(writer *w, size_t place)
{
    zio_head head = w->heads.items[place];
    zio_unit *unit = zio_unit_of(head.object);
    if (is_reusable(w, unit, place))
        return reuse_unit(w, unit, place);
    if (!zot_load(head.object))
        return false;
    if (!zio_has_deferred_content(head.object))
        return true;
    zio_encoding job = {
        .classes = w->classes, .exports = w->exports, .top = head.object, .depth = head.depth};
    if (!zio_encode(w->context->stores->encoder, &job))
        return false;
    enter_head(w, place, job.object_count, job.residents);
    return pack_unit(w, &job.streams);
}

static bool put_units(writer *w)
{
    for (size_t place = 0; place < w->heads.count; place++)
        if (!w->is_written[place] && !put_unit(w, place))
            return false;
    return flush_pack(w) && flush_backlog(w);
}

static bool refuse_stray(const writer *w, const zot_object *user, const zot_object *target)
{
    const char *name = zot_class_of(user)->name;
    if (!target)
        return sty_error(w->context->doc, zot_position(user),
                         "cannot store this %s: it refers to a deleted object", name);
    return sty_error(w->context->doc, zot_position(user),
                     "cannot store this %s: the %s that it refers to is outside the tree", name,
                     zot_class_of(target)->name);
}

/* Refuses the first loaded object that refers to an export with no home. */
static bool check_loaded_users(const writer *w)
{
    for (const zot_object *user = w->root; user; user = zot_next_loaded(w->root, user)) {
        const zot_plan *plan = zot_plan_of(user);
        for (unsigned i = 0; i < plan->ref_field_count; i++) {
            size_t count;
            const zot_brick *targets =
                zot_raw_references(user, zot_field_at(user, plan->ref_fields[i]), &count);
            for (size_t j = 0; j < count; j++) {
                const zot_object *target = targets[j].object;
                uint32_t number;
                if (!sty_map_find(&w->homes, target) &&
                    zio_find_export(w->exports, target, &number))
                    return refuse_stray(w, user, target);
            }
        }
    }
    return true;
}

static bool check_unloaded_users(const writer *w)
{
    for (uint32_t number = 0; w->store && number < w->directory.exports.count; number++) {
        if (w->directory.exports.items[number].unit != ZIO_NO_UNIT)
            continue;
        const zio_unit *user;
        if (!zio_find_importer(w->store, number, w->root, true, &user))
            return false;
        if (user)
            return refuse_stray(w, user->head, w->exports->objects.items[number]);
    }
    return true;
}

/* An export that has left the tree loses its number, provided that nothing written needs it. */
static bool enter_exports(writer *w)
{
    bool has_strays = false;
    for (size_t number = 0; number < w->exports->objects.count; number++) {
        const zot_object *object = w->exports->objects.items[number];
        const sty_map_entry *home = object ? sty_map_find(&w->homes, object) : NULL;
        zio_export_entry entry = {.unit = ZIO_NO_UNIT};
        if (home)
            entry = w->places.items[home->number];
        if (home && entry.unit > 0)
            entry.class_number = zio_class_for(w->classes, zot_plan_of(object))->number;
        has_strays |= object && !home;
        STY_PUSH(&w->directory.exports, entry);
    }
    if (has_strays && !check_loaded_users(w))
        return false;
    return !(has_strays || w->exports->has_lost) || check_unloaded_users(w);
}

static bool put_directory(writer *w)
{
    if (!enter_exports(w))
        return false;
    for (size_t i = 0; i < w->classes->entries.count; i++)
        STY_PUSH(&w->directory.classes, w->classes->entries.items[i]->description);
    return zio_put_directory(&w->sink, &w->directory);
}

static void release_writer(writer *w)
{
    zio_release_classes(&w->fresh_classes);
    zio_release_exports(&w->fresh_exports);
    zio_release_sink(&w->sink);
    zio_release_directory(&w->directory);
    STY_RELEASE(&w->heads);
    sty_map_release(&w->head_places);
    sty_free(w->is_written);
    zio_release_backlog(&w->backlog);
    zio_release_packer(&w->packer);
    sty_map_release(&w->homes);
    STY_RELEASE(&w->places);
}

bool zot_write_on_threads(zot_object *root, sty_ion *out, unsigned threads)
{
    zot_work_alone();
    zot_context *context = zot_context_of(root);
    size_t errors = sty_error_count(context->doc);
    writer w = {.context = context,
                .root = root,
                .threads = threads,
                .sink = {.doc = context->doc, .out = out}};
    choose_numbering(&w);
    bool ok = put_root_unit(&w) && put_units(&w) && put_directory(&w);
    release_writer(&w);
    /* A unit that failed earlier is silent now. */
    if (!ok && sty_error_count(context->doc) == errors)
        sty_error(context->doc, STY_NOWHERE, "cannot write: part of the input could not be read");
    return ok;
}

bool zot_write_to(zot_object *root, sty_ion *out)
{
    return zot_write_on_threads(root, out, 1);
}

bool zot_write(zot_object *root, const char *path)
{
    zot_work_alone();
    sty_therapist *doc = zot_context_of(root)->doc;
    sty_output *output = sty_output_open(doc, path);
    if (!output)
        return false;
    if (STY_WANT(doc, !sty_output_is_terminal(output), STY_NOWHERE,
                 "will not write a binary file to a terminal") &&
        zot_write_to(root, sty_output_ion(output)))
        return sty_output_commit(output);
    sty_output_abandon(output);
    return false;
}
