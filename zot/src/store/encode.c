/* Objects to bytes, in one walk. References name targets in the order of their first use; only
 * after the walk is it known which are in the unit, and which must be imported. */
#include "coding.h"

#include <stdlib.h>
#include <zot/file.h>

enum { FEWEST_SLOTS = 256, SLOT_GROWTH = 4, ONE_BYTE = 0x80 };

typedef struct target {
    zot_object *object;
    const zot_object *first_user;
    uint32_t uses;
    uint32_t ordinal;
    bool is_inner;
} target;

/* Counting a list beforehand would mean waiting for memory at each link. So its length is given as
 * 1, and mended at its end. */
typedef struct list_length {
    size_t at; /* in the structure */
    size_t count;
} list_length;

/* An object that is still to be written, with those that follow it in its list. */
typedef struct waiting {
    zot_object *object;
    uint32_t depth;
    bool is_under_head;
    list_length length;
} waiting;

struct zio_encoder {
    zot_context *context;
    zio_encoding *job;
    bool failed;
    sty_ion out[ZIO_STREAM_COUNT];
    const char *file;
    uint32_t line, column;
    STY_VECTOR(const char *) strings;
    zio_numbers string_indices; /* by serial; one counts only if `strings` has that string there */
    STY_VECTOR(target) targets;
    zio_numbers slots; /* a hash table of one more than the index of each target */
    STY_VECTOR(waiting) stack;
    zio_residents residents; /* until the walk ends, all that anything refers to */
    zio_heads heads;
    sty_ion spare;
    STY_VECTOR(list_length) long_lists; /* whose lengths need more than their one byte */
};

zio_encoder *zio_new_encoder(zot_context *context)
{
    zio_encoder *e = sty_alloc_zeroed(1, sizeof *e);
    e->context = context;
    return e;
}

void zio_free_encoder(zio_encoder *e)
{
    if (!e)
        return;
    for (unsigned stream = 0; stream < ZIO_STREAM_COUNT; stream++)
        sty_ion_release(&e->out[stream]);
    STY_RELEASE(&e->strings);
    STY_RELEASE(&e->string_indices);
    STY_RELEASE(&e->slots);
    STY_RELEASE(&e->targets);
    STY_RELEASE(&e->stack);
    STY_RELEASE(&e->long_lists);
    STY_RELEASE(&e->residents);
    STY_RELEASE(&e->heads);
    sty_ion_release(&e->spare);
    sty_free(e);
}

static __attribute__((cold)) void refuse_absent(zio_encoder *e, const zot_object *object,
                                                const zio_step *step)
{
    if (!e->failed)
        sty_error(e->context->doc, zot_position(object), "cannot store this %s: it has no '%s'",
                  zot_class_of(object)->name, zot_field_at(object, step->slot)->name);
    e->failed = true;
}

/* The target's slot, or the empty one where it belongs. */
ZOT_HOT uint32_t *slot_for(const zio_encoder *e, const zot_object *object)
{
    const uint64_t golden = 0x9E3779B97F4A7C15U;
    uint64_t hash = (uintptr_t)object * golden;
    size_t mask = e->slots.count - 1, at = ((hash ^ (hash >> 32)) * golden >> 32) & mask;
    while (e->slots.items[at] && e->targets.items[e->slots.items[at] - 1].object != object)
        at = (at + 1) & mask;
    return &e->slots.items[at];
}

/* `count` is a power of two. */
static void index_targets(zio_encoder *e, size_t count)
{
    e->slots.count = 0;
    STY_RESERVE(&e->slots, count);
    memset(e->slots.items, 0, count * sizeof *e->slots.items);
    e->slots.count = count;
    for (uint32_t i = 0; i < e->targets.count; i++)
        *slot_for(e, e->targets.items[i].object) = i + 1;
}

static void add_target(zio_encoder *e, const zot_object *user, zot_object *object, uint32_t *slot)
{
    STY_PUSH(&e->targets, (target){.object = object, .first_user = user, .uses = 1});
    *slot = (uint32_t)e->targets.count;
    if (e->targets.count > e->slots.count / SLOT_GROWTH)
        index_targets(e, e->slots.count * SLOT_GROWTH);
}

ZOT_HOT void put_reference(zio_encoder *e, const zot_object *user, zot_object *object)
{
    uint32_t *slot = slot_for(e, object), known = *slot;
    if (known)
        e->targets.items[known - 1].uses++;
    else
        add_target(e, user, object, slot);
    wallow_put(&e->out[ZIO_REFERENCES], known ? ZIO_FIRST_OLD_TARGET + known - 1 : ZIO_NEW_TARGET);
}

static uint32_t *index_of_string(zio_encoder *e, const char *string)
{
    zio_numbers *indices = &e->string_indices;
    size_t serial = sty_serial(string);
    if (serial >= indices->count) {
        STY_RESERVE(indices, serial + 1 - indices->count);
        memset(indices->items + indices->count, 0,
               (indices->capacity - indices->count) * sizeof *indices->items);
        indices->count = indices->capacity;
    }
    return &indices->items[serial];
}

static void put_string(zio_encoder *e, const zot_object *object, const zio_step *step,
                       const char *string)
{
    sty_ion *out = &e->out[ZIO_VALUES];
    if (!string) {
        if (!step->may_be_absent)
            refuse_absent(e, object, step);
        wallow_put(out, ZIO_ABSENT_STRING);
        return;
    }
    uint32_t *index = index_of_string(e, string);
    if (*index < e->strings.count && e->strings.items[*index] == string) {
        wallow_put(out, (uint64_t)ZIO_FIRST_OLD_STRING + *index);
        return;
    }
    *index = (uint32_t)e->strings.count;
    STY_PUSH(&e->strings, string);
    wallow_put(out, ZIO_NEW_STRING);
    wallow_put(out, sty_length(string));
    sty_put_bytes(&e->out[ZIO_TEXT], string, sty_length(string));
}

static void put_integer(zio_encoder *e, sty_int value)
{
    sty_ion *out = &e->out[ZIO_VALUES];
    if (sty_int_is_small(value)) {
        wallow_put(out, wallow_fold(sty_int_to_i64(value)) << 1);
        return;
    }
    e->spare.size = 0;
    sty_int_export(&e->spare, value);
    wallow_put(out, e->spare.size << 2 | (sty_int_to_i64(value) < 0 ? 2 : 0) | 1);
    sty_put_bytes(out, e->spare.bytes, e->spare.size);
}

static void put_array(zio_encoder *e, const zot_object *object, const zio_step *step)
{
    const zot_array *array = ZOT_FIELD(zot_array *, object, step->offset);
    wallow_put(&e->out[ZIO_STRUCTURE], array->count);
    for (uint32_t i = 0; i < array->count; i++) {
        zot_brick item = array->items[i];
        if (step->kind < ZOT_INTEGER)
            wallow_put(&e->out[ZIO_VALUES], (uint64_t)sty_int_to_i64(item.integer));
        else if (step->kind == ZOT_INTEGER)
            put_integer(e, item.integer);
        else if (step->kind != ZOT_REF)
            put_string(e, object, step, item.string);
        else if (item.object)
            put_reference(e, object, item.object);
        else
            refuse_absent(e, object, step);
    }
}

static void put_other(zio_encoder *e, const zot_object *object, const zio_step *step)
{
    const void *place = (const char *)object + step->offset;
    switch (step->action) {
    case ZIO_FLIP: break;
    case ZIO_ENUM: wallow_put(&e->out[ZIO_VALUES], *(const uint8_t *)place); break;
    case ZIO_NATURAL: wallow_put(&e->out[ZIO_VALUES], *(const uint32_t *)place); break;
    case ZIO_INTEGER: put_integer(e, *(const sty_int *)place); break;
    case ZIO_STRING: put_string(e, object, step, *(const char *const *)place); break;
    default: put_array(e, object, step); break;
    }
}

/* The fields, other than positions, that differ from their defaults. */
ZOT_HOT uint64_t surprises(const zot_object *object, const zio_group *group)
{
    uint64_t mask = 0;
    for (const zio_probe *probe = group->probes; probe->bit; probe++) {
        uint64_t word;
        memcpy(&word, (const char *)object + probe->offset, sizeof word);
        mask |= probe->bit & (0 - (uint64_t)((word & probe->cover) != probe->blank));
    }
    for (uint64_t left = mask & group->arrays; left; left &= left - 1)
        if (ZOT_FIELD(zot_array *, object, zio_first_step(group, left)->offset)->count == 0)
            mask ^= left & (0 - left);
    return mask;
}

/* Writes a line or column, unless `bit` is 0 or it is as before. Returns `bit` if it did. */
ZOT_HOT uint64_t put_coordinate(sty_ion *out, uint32_t *previous, uint32_t number, uint64_t bit)
{
    int64_t difference = ((int64_t)number - *previous) * (bit != 0);
    wallow_put_nonzero(out, wallow_fold(difference));
    *previous += (uint32_t)difference;
    return bit * (difference != 0);
}

ZOT_HOT sty_position position_of(const zot_object *object, const zio_class *entry)
{
    return (sty_position){
        entry->file_offset ? ZOT_FIELD(const char *, object, entry->file_offset) : NULL,
        entry->line_offset ? ZOT_FIELD(uint32_t, object, entry->line_offset) : 0,
        entry->column_offset ? ZOT_FIELD(uint32_t, object, entry->column_offset) : 0};
}

/* Writes what `allowed` has of a position, and returns the bits for that. */
ZOT_HOT uint64_t put_position(zio_encoder *e, const zot_object *object, const zio_class *entry,
                              const zio_group *group, uint64_t allowed)
{
    sty_position where = position_of(object, entry);
    if (((uintptr_t)where.file | where.line | where.column) == 0)
        return group == entry->groups ? allowed & ZIO_NOWHERE : 0;
    uint64_t mask = 0;
    if (where.file != e->file && (allowed & group->file)) {
        e->file = where.file;
        put_string(e, object, zio_first_step(group, group->file), where.file);
        mask |= group->file;
    }
    mask |= put_coordinate(&e->out[ZIO_LINES], &e->line, where.line, allowed & group->line);
    return mask |
           put_coordinate(&e->out[ZIO_COLUMNS], &e->column, where.column, allowed & group->column);
}

/* Returns the group's mask. */
ZOT_HOT uint64_t put_group(zio_encoder *e, const zot_object *object, const zio_class *entry,
                           const zio_group *group, uint64_t allowed)
{
    uint64_t mask =
        (surprises(object, group) & allowed) | put_position(e, object, entry, group, allowed);
    if (group->required & allowed & ~mask)
        refuse_absent(e, object, zio_first_step(group, group->required & allowed & ~mask));
    wallow_put_fixed(&e->out[ZIO_STRUCTURE], mask, group->width);
    for (uint64_t left = mask & group->references; left; left &= left - 1)
        put_reference(e, object,
                      ZOT_FIELD(zot_object *, object, zio_first_step(group, left)->offset));
    for (uint64_t left = mask & group->others; left; left &= left - 1)
        put_other(e, object, zio_first_step(group, left));
    return mask;
}

/* From the last field, so that the first is on top. */
ZOT_HOT void put_children(zio_encoder *e, const zot_object *object, const zio_group *group,
                          uint64_t mask, waiting below)
{
    for (uint64_t left = mask & group->children; left;) {
        const zio_step *step = zio_take_last_step(group, &left);
        below.object = ZOT_FIELD(zot_object *, object, step->offset);
        below.length = (list_length){e->out[ZIO_STRUCTURE].size, 1};
        zot_fetch(below.object);
        STY_PUSH(&e->stack, below);
        wallow_put_nonzero(&e->out[ZIO_STRUCTURE], step->action == ZIO_CHILDREN);
    }
}

/* `below` says where the object's children are. `groups` is the class's count of them, given apart
 * so that the usual 1 can be a constant. */
ZOT_HOT void put_record(zio_encoder *e, const zot_object *object, const zio_class *entry,
                        unsigned groups, zio_portion portion, waiting below)
{
    uint64_t masks[ZIO_MOST_GROUPS];
    wallow_put(&e->out[ZIO_STRUCTURE], entry->number);
    for (unsigned i = 0; i < groups; i++)
        masks[i] =
            put_group(e, object, entry, &entry->groups[i], entry->groups[i].allowed[portion]);
    for (unsigned i = groups; i-- > 0;)
        put_children(e, object, &entry->groups[i], masks[i], below);
}

static __attribute__((noinline)) void put_any_record(zio_encoder *e, const zot_object *object,
                                                     const zio_class *entry, zio_portion portion,
                                                     waiting below)
{
    put_record(e, object, entry, entry->group_count, portion, below);
}

static inline void put_object(zio_encoder *e, zot_object *object, uint32_t depth,
                              bool is_under_head)
{
    if (depth > ZIO_DEEPEST) {
        e->failed =
            !sty_error(e->context->doc, zot_position(object),
                       "cannot store objects that are nested more than %d deep", ZIO_DEEPEST);
        return;
    }
    const zio_class *entry = zio_class_for(e->job->classes, zot_plan_of(object));
    bool is_head = entry->has_deferred && !is_under_head;
    if (is_head)
        STY_PUSH(&e->heads, (zio_head){object, depth, entry->requires_deferred});
    else if (!zot_is_loaded(object) && !zot_load(object))
        e->failed = true;
    if (object->references || (object->flags & ZOT_FLAG_STORED))
        STY_PUSH(&e->residents, (zio_resident){object, e->job->object_count});
    e->job->object_count++;
    waiting below = {.depth = depth + 1, .is_under_head = is_head || is_under_head};
    if (entry->group_count == 1 && !is_head)
        put_record(e, object, entry, 1, ZIO_WHOLE, below);
    else
        put_any_record(e, object, entry, is_head ? ZIO_UNDEFERRED : ZIO_WHOLE, below);
}

static inline void end_list(zio_encoder *e, const list_length *length)
{
    if (length->count >= ONE_BYTE)
        STY_PUSH(&e->long_lists, *length);
    else if (length->count > 1)
        e->out[ZIO_STRUCTURE].bytes[length->at] = (char)length->count;
}

static void put_objects(zio_encoder *e)
{
    zot_object *top = e->job->top;
    if (e->job->is_root_unit)
        STY_PUSH(&e->stack, (waiting){.object = top, .depth = e->job->depth});
    else
        put_any_record(e, top, zio_class_for(e->job->classes, zot_plan_of(top)), ZIO_DEFERRED,
                       (waiting){.depth = e->job->depth + 1, .is_under_head = true});
    while (e->stack.count > 0 && !e->failed) {
        waiting *last = &STY_LAST(&e->stack);
        zot_object *object = last->object, *sibling = object == top ? NULL : object->next;
        zot_fetch_beyond(object);
        if (sibling) {
            zot_fetch(sibling);
            last->object = sibling;
            last->length.count++;
        } else {
            e->stack.count--;
            end_list(e, &last->length);
        }
        put_object(e, object, last->depth, last->is_under_head);
    }
}

static int compare_places(const void *a, const void *b)
{
    size_t first = ((const list_length *)a)->at, second = ((const list_length *)b)->at;
    return (first > second) - (first < second);
}

static void put_long_lengths(zio_encoder *e)
{
    if (e->long_lists.count == 0)
        return;
    qsort(e->long_lists.items, e->long_lists.count, sizeof(list_length), compare_places);
    sty_ion draft = e->out[ZIO_STRUCTURE], *out = &e->spare;
    size_t done = out->size = 0;
    for (size_t i = 0; i < e->long_lists.count; i++) {
        list_length length = e->long_lists.items[i];
        sty_put_bytes(out, draft.bytes + done, length.at - done);
        wallow_put(out, length.count);
        done = length.at + 1;
    }
    sty_put_bytes(out, draft.bytes + done, draft.size - done);
    e->out[ZIO_STRUCTURE] = *out;
    e->spare = draft;
}

/* Tells the inner targets their ordinals, and keeps as residents those known outside too. */
static void sort_out_residents(zio_encoder *e)
{
    size_t kept = 0;
    for (size_t i = 0; i < e->residents.count; i++) {
        zio_resident candidate = e->residents.items[i];
        uint32_t slot = *slot_for(e, candidate.object), uses = 0;
        if (slot) {
            target *inner = &e->targets.items[slot - 1];
            inner->is_inner = true;
            inner->ordinal = candidate.ordinal;
            uses = inner->uses;
        }
        if (candidate.object->references > uses || (candidate.object->flags & ZOT_FLAG_STORED))
            e->residents.items[kept++] = candidate;
    }
    e->residents.count = kept;
}

static bool put_targets(zio_encoder *e)
{
    sty_ion *out = &e->out[ZIO_TARGETS];
    uint32_t ordinal = 0;
    for (size_t i = 0; i < e->targets.count; i++) {
        const target *to = &e->targets.items[i];
        if (to->is_inner) {
            wallow_put(out, wallow_fold((int64_t)to->ordinal - ordinal) << 1 | 1);
            ordinal = to->ordinal;
            continue;
        }
        STY_NEED(e->context->doc, !(to->object->flags & ZOT_FLAG_DELETED),
                 zot_position(to->first_user), "cannot store this %s: it refers to a deleted %s",
                 zot_class_of(to->first_user)->name, zot_class_of(to->object)->name);
        if (!e->job->exports)
            STY_PUSH(e->job->imports, to->object);
        wallow_put(out,
                   e->job->exports ? (uint64_t)zio_export(e->job->exports, to->object) << 1 : 0);
    }
    return true;
}

bool zio_encode(zio_encoder *e, zio_encoding *job)
{
    e->job = job;
    e->failed = false;
    for (unsigned stream = 0; stream < ZIO_STREAM_COUNT; stream++)
        e->out[stream].size = 0;
    e->file = NULL;
    e->line = e->column = 0;
    e->strings.count = e->targets.count = e->stack.count = e->residents.count = e->heads.count = 0;
    e->long_lists.count = 0;
    index_targets(e, FEWEST_SLOTS);
    job->object_count = 0;
    put_objects(e);
    if (e->failed)
        return false;
    put_long_lengths(e);
    sort_out_residents(e);
    if (!put_targets(e))
        return false;
    for (unsigned stream = 0; stream < ZIO_STREAM_COUNT; stream++)
        job->streams.of[stream] = wallow_span_of(&e->out[stream]);
    job->residents = &e->residents;
    job->heads = &e->heads;
    return true;
}

bool zio_has_deferred_content(const zot_object *head)
{
    for (unsigned i = 0; i < zot_field_count(head); i++) {
        const zot_field *field = zot_field_at(head, i);
        if (!field->is_deferred)
            continue;
        size_t count = ZOT_FIELD(void *, head, field->offset) != NULL;
        if (field->kind == ZOT_REF)
            zot_raw_references(head, field, &count);
        if (count > 0 || (!field->is_list && !field->is_optional))
            return true;
    }
    return false;
}
