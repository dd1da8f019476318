/* Bytes to objects, trusting nothing. The first problem is remembered and ends the loop after the
 * object at hand; whatever happens, the objects made so far are sound enough to be discarded. */
#include "coding.h"

#define IMPORTED UINT32_MAX

/* What references lead to. */
typedef struct target {
    zot_object *object; /* NULL until an object of this unit is made and looked up */
    uint32_t ordinal;   /* or IMPORTED */
    uint32_t uses;
} target;

/* A reference to an object that is still to come. */
typedef struct fixup {
    zot_object **place;
    const zio_step *step;
    uint32_t ordinal;
} fixup;

/* A field whose children are still to come. */
typedef struct vacancy {
    zot_object *owner;
    const zio_step *step;
    uint32_t count;
    uint32_t depth;
    bool is_under_head;
} vacancy;

struct zio_decoder {
    zot_context *context;
    zio_decoding *job;
    wallow_cursor in[ZIO_STREAM_COUNT];
    const char *file;
    uint32_t line, column;
    size_t targets_used;
    const zio_resident *resident; /* the next to come, or NULL */
    zio_inventory made;
    zio_heads heads;
    STY_VECTOR(target) targets;
    STY_VECTOR(const char *) strings;
    STY_VECTOR(fixup) fixups;
    STY_VECTOR(vacancy) vacancies;
};

static const char malformed[] = "a unit is malformed";
static const char out_of_range[] = "a value is out of range";

zio_decoder *zio_new_decoder(zot_context *context)
{
    zio_decoder *d = sty_alloc_zeroed(1, sizeof *d);
    d->context = context;
    return d;
}

void zio_free_decoder(zio_decoder *d)
{
    if (!d)
        return;
    STY_RELEASE(&d->made.objects);
    STY_RELEASE(&d->made.depths);
    STY_RELEASE(&d->made.arrays);
    STY_RELEASE(&d->made.imports);
    STY_RELEASE(&d->heads);
    STY_RELEASE(&d->targets);
    STY_RELEASE(&d->strings);
    STY_RELEASE(&d->fixups);
    STY_RELEASE(&d->vacancies);
    sty_free(d);
}

static __attribute__((cold)) void refuse(zio_decoder *d, const char *problem,
                                         const zot_class *culprit)
{
    if (d->job->problem)
        return;
    d->job->problem = problem;
    d->job->culprit = culprit;
}

bool zio_decode_imports(const zio_streams *streams, size_t limit, zio_numbers *into)
{
    wallow_cursor in = wallow_open(streams->of[ZIO_TARGETS]);
    while (wallow_left(&in) > 0) {
        uint64_t code = wallow_get(&in);
        if (code & 1)
            continue;
        if (code >> 1 >= limit)
            return false;
        STY_PUSH(into, (uint32_t)(code >> 1));
    }
    return !in.failed;
}

static void read_targets(zio_decoder *d)
{
    wallow_cursor *in = &d->in[ZIO_TARGETS];
    const zot_objects *exports = &d->job->exports->objects;
    uint64_t ordinal = 0;
    while (wallow_left(in) > 0 && !d->job->problem) {
        uint64_t code = wallow_get(in), number = code >> 1;
        if (code & 1) {
            ordinal += (uint64_t)wallow_unfold(number);
            if (ordinal >= d->job->object_count)
                refuse(d, malformed, NULL);
            STY_PUSH(&d->targets, (target){NULL, (uint32_t)ordinal, 0});
        } else if (number < exports->count && exports->items[number]) {
            __builtin_prefetch(exports->items[number], 1);
            STY_PUSH(&d->targets, (target){exports->items[number], IMPORTED, 0});
        } else {
            d->job->lacks_import = true;
            refuse(d, "a reference leads to no object", NULL);
        }
    }
}

static inline bool takes(const zio_step *step, const zot_shape *shape)
{
    return !step->cls || shape->ancestors[step->depth] == step->cls;
}

static inline void link_to(zio_decoder *d, zot_object **place, const zio_step *step,
                           zot_object *object)
{
    if (!takes(step, object->shape))
        refuse(d, "a reference leads to an object of the wrong class", zot_class_of(object));
    *place = object;
    zot_retain(object);
}

/* False if the place will stay empty. */
ZOT_HOT bool read_reference(zio_decoder *d, zot_object **place, const zio_step *step)
{
    uint64_t code = wallow_get(&d->in[ZIO_REFERENCES]);
    uint64_t is_new = code == ZIO_NEW_TARGET;
    d->targets_used += is_new;
    uint64_t index = code + is_new * d->targets_used - ZIO_FIRST_OLD_TARGET;
    if (index >= d->targets_used || index >= d->targets.count) {
        refuse(d, malformed, NULL);
        return false;
    }
    target *to = &d->targets.items[index];
    to->uses++;
    if (!to->object) {
        if (to->ordinal >= d->made.objects.count) {
            STY_PUSH(&d->fixups, (fixup){place, step, to->ordinal});
            return true;
        }
        to->object = d->made.objects.items[to->ordinal];
    }
    link_to(d, place, step, to->object);
    return true;
}

static const char *read_string(zio_decoder *d, const zio_step *step)
{
    uint64_t code = wallow_get(&d->in[ZIO_VALUES]);
    if (code == ZIO_NEW_STRING) {
        wallow_span text = wallow_get_bytes(&d->in[ZIO_TEXT], wallow_get(&d->in[ZIO_VALUES]));
        STY_PUSH(&d->strings, sty_intern_bytes(d->context->lexicon, text.bytes, text.size));
        return STY_LAST(&d->strings);
    }
    if (code == ZIO_ABSENT_STRING) {
        if (!step->may_be_absent)
            refuse(d, "a required string is absent", NULL);
        return NULL;
    }
    if (code - ZIO_FIRST_OLD_STRING < d->strings.count)
        return d->strings.items[code - ZIO_FIRST_OLD_STRING];
    refuse(d, malformed, NULL);
    return NULL;
}

static sty_int read_integer(zio_decoder *d)
{
    uint64_t code = wallow_get(&d->in[ZIO_VALUES]);
    if (!(code & 1))
        return sty_int_small(wallow_unfold(code >> 1));
    wallow_span magnitude = wallow_get_bytes(&d->in[ZIO_VALUES], code >> 2);
    sty_int value = {0};
    if (!sty_int_import(d->context->lexicon, magnitude.bytes, magnitude.size, code & 2, &value))
        refuse(d, out_of_range, NULL);
    return value;
}

/* A boolean, enum or natural. */
static inline uint32_t read_small(zio_decoder *d, const zio_step *step)
{
    uint64_t number = wallow_get(&d->in[ZIO_VALUES]);
    if (step->kind == ZOT_NATURAL ? number > UINT32_MAX : number >= step->limit)
        refuse(d, out_of_range, NULL);
    return (uint32_t)number;
}

static inline uint32_t read_coordinate(zio_decoder *d, zio_stream stream, uint32_t previous,
                                       bool differs)
{
    uint64_t number = previous + (uint64_t)wallow_unfold(wallow_get_if(&d->in[stream], differs));
    if (number > UINT32_MAX)
        refuse(d, out_of_range, NULL);
    return (uint32_t)number;
}

/* The length of a list whose items each take a byte of `items`; 0 after a problem. */
static inline uint32_t read_length(zio_decoder *d, zio_stream items)
{
    uint64_t count = wallow_get(&d->in[ZIO_STRUCTURE]);
    if (count > 0 && count <= wallow_left(&d->in[items]))
        return (uint32_t)count;
    refuse(d, malformed, NULL);
    return 0;
}

static zot_array *read_array(zio_decoder *d, const zio_step *step)
{
    uint32_t count = read_length(d, step->kind == ZOT_REF ? ZIO_REFERENCES : ZIO_VALUES);
    if (count == 0)
        return NULL;
    zot_array *array = zot_new_array(d->context, count);
    STY_PUSH(&d->made.arrays, array);
    for (; array->count < count; array->count++) {
        zot_brick *item = &array->items[array->count];
        if (step->kind < ZOT_INTEGER)
            item->integer = sty_int_small(read_small(d, step));
        else if (step->kind == ZOT_INTEGER)
            item->integer = read_integer(d);
        else if (step->kind != ZOT_REF)
            item->string = read_string(d, step);
        else if (!read_reference(d, &item->object, step))
            break;
    }
    return array;
}

static void read_other(zio_decoder *d, const zio_step *step, void *place)
{
    switch (step->action) {
    case ZIO_FLIP: *(uint8_t *)place ^= 1; break;
    case ZIO_ENUM: *(uint8_t *)place = (uint8_t)read_small(d, step); break;
    case ZIO_NATURAL: *(uint32_t *)place = read_small(d, step); break;
    case ZIO_INTEGER: *(sty_int *)place = read_integer(d); break;
    case ZIO_STRING: *(const char **)place = read_string(d, step); break;
    default: *(zot_array **)place = read_array(d, step); break;
    }
}

ZOT_HOT void read_values(zio_decoder *d, zot_object *object, const zio_group *group, uint64_t mask,
                         bool is_placed)
{
    if (is_placed) {
        if (mask & group->file)
            d->file = read_string(d, zio_first_step(group, group->file));
        d->line = read_coordinate(d, ZIO_LINES, d->line, mask & group->line);
        d->column = read_coordinate(d, ZIO_COLUMNS, d->column, mask & group->column);
    } else if (mask & (group->file | group->line | group->column)) {
        refuse(d, malformed, NULL);
    }
    for (uint64_t left = mask & group->references; left; left &= left - 1) {
        const zio_step *step = zio_first_step(group, left);
        read_reference(d, &ZOT_FIELD(zot_object *, object, step->offset), step);
    }
    for (uint64_t left = mask & group->others; left; left &= left - 1) {
        const zio_step *step = zio_first_step(group, left);
        read_other(d, step, (char *)object + step->offset);
    }
}

/* From the last field, so that the first is on top. */
ZOT_HOT void read_vacancies(zio_decoder *d, const zio_group *group, uint64_t mask, vacancy below)
{
    for (uint64_t left = mask & group->children; left;) {
        below.step = zio_take_last_step(group, &left);
        bool is_list = below.step->action == ZIO_CHILDREN;
        below.count = is_list ? read_length(d, ZIO_STRUCTURE) : 1;
        STY_PUSH(&d->vacancies, below);
    }
}

ZOT_HOT void set_position(const zio_decoder *d, zot_object *object, const zio_class *entry)
{
    if (entry->file_offset)
        ZOT_FIELD(const char *, object, entry->file_offset) = d->file;
    if (entry->line_offset)
        ZOT_FIELD(uint32_t, object, entry->line_offset) = d->line;
    if (entry->column_offset)
        ZOT_FIELD(uint32_t, object, entry->column_offset) = d->column;
}

/* `below` says where the object's children will be. `groups` is the class's count of them, given
 * apart so that the usual 1 can be a constant. */
ZOT_HOT void read_fields(zio_decoder *d, const zio_class *entry, unsigned groups,
                         zio_portion portion, vacancy below)
{
    uint64_t masks[ZIO_MOST_GROUPS] = {0};
    for (unsigned i = 0; i < groups; i++) {
        const zio_group *group = &entry->groups[i];
        uint64_t mask = wallow_get_fixed(&d->in[ZIO_STRUCTURE], group->width);
        uint64_t allowed = group->allowed[portion];
        if ((mask & ~allowed) | (group->required & allowed & ~mask)) {
            refuse(d, mask & ~allowed ? malformed : "a required field is absent",
                   entry->plan->shape.cls);
            return;
        }
        masks[i] = mask;
        read_values(d, below.owner, group, mask, !(masks[0] & ZIO_NOWHERE));
    }
    if (!(masks[0] & ZIO_NOWHERE) && portion != ZIO_DEFERRED)
        set_position(d, below.owner, entry);
    for (unsigned i = groups; i-- > 0;)
        read_vacancies(d, &entry->groups[i], masks[i], below);
}

static __attribute__((noinline)) void read_any_fields(zio_decoder *d, const zio_class *entry,
                                                      zio_portion portion, const vacancy *below)
{
    read_fields(d, entry, entry->group_count, portion, *below);
}

/* NULL after a problem. */
static inline const zio_class *read_class(zio_decoder *d)
{
    const zio_classes *classes = d->job->classes;
    uint64_t number = wallow_get(&d->in[ZIO_STRUCTURE]);
    if (number >= classes->entries.count || d->in[ZIO_STRUCTURE].failed) {
        refuse(d, malformed, NULL);
        return NULL;
    }
    const zio_class *entry = classes->entries.items[number];
    if (entry->is_usable)
        return entry;
    const zot_class *cls = entry->plan->shape.cls;
    refuse(d, cls->is_abstract ? "an object has an abstract class" : "a required field is absent",
           cls);
    return NULL;
}

/* Makes the next resident's forwarder into the object, so that references need no mending. */
static zot_object *revive(zio_decoder *d, const zio_class *entry)
{
    zot_object *object = d->resident->object, old = *object;
    if (zot_plan_of(object) != entry->plan) {
        refuse(d, "an object is not of the class that the directory gives", zot_class_of(object));
        return NULL;
    }
    memcpy(object, entry->blank, entry->plan->size);
    object->references = old.references;
    object->flags = old.flags & ~ZOT_FLAG_FORWARDER;
    const zio_residents *all = d->job->residents;
    if (++d->resident == all->items + all->count)
        d->resident = NULL;
    return object;
}

static inline zot_object *make_object(zio_decoder *d, const zio_class *entry)
{
    if (d->resident && d->resident->ordinal == d->made.objects.count)
        return revive(d, entry);
    return zot_allocate_as(d->context, entry->blank, entry->size);
}

static inline bool fits(zio_decoder *d, const zio_class *entry, const vacancy *where)
{
    const zot_shape *shape = &entry->plan->shape;
    if (!takes(where->step, shape))
        refuse(d, "a child is of the wrong class", shape->cls);
    else if (where->depth > ZIO_DEEPEST)
        refuse(d, "objects are nested more than 250000 deep", NULL);
    else if (d->made.objects.count == d->job->object_count)
        refuse(d, malformed, NULL);
    else
        return true;
    return false;
}

static inline void read_object(zio_decoder *d, vacancy where)
{
    const zio_class *entry = read_class(d);
    zot_object *object = entry && fits(d, entry, &where) ? make_object(d, entry) : NULL;
    if (!object)
        return;
    d->made.depths.items[d->made.objects.count] = where.depth;
    d->made.objects.items[d->made.objects.count++] = object;
    if (where.owner)
        zot_adopt_at(where.owner, where.step->slot, where.step->offset,
                     where.step->action == ZIO_CHILDREN, object);
    if (entry->group_count == 1 && !entry->has_deferred) {
        read_fields(d, entry, 1, ZIO_WHOLE,
                    (vacancy){object, NULL, 0, where.depth + 1, where.is_under_head});
        return;
    }
    bool is_head = entry->has_deferred && !where.is_under_head;
    if (is_head)
        STY_PUSH(&d->heads, (zio_head){object, where.depth, entry->requires_deferred});
    read_any_fields(d, entry, is_head ? ZIO_UNDEFERRED : ZIO_WHOLE,
                    &(vacancy){object, NULL, 0, where.depth + 1, is_head || where.is_under_head});
}

static void read_top(zio_decoder *d)
{
    static const zio_step anything = {0};
    zot_object *head = d->job->head;
    if (!head) {
        STY_PUSH(&d->vacancies, (vacancy){NULL, &anything, 1, 0, false});
        return;
    }
    const zio_class *entry = read_class(d);
    if (entry && (entry->plan == zot_plan_of(head) || entry->plan->upgraded == zot_plan_of(head)))
        read_any_fields(d, entry, ZIO_DEFERRED, &(vacancy){head, NULL, 0, d->job->depth + 1, true});
    else
        refuse(d, "a unit is not of its head's class", zot_class_of(head));
}

static void read_objects(zio_decoder *d)
{
    STY_RESERVE(&d->made.objects, d->job->object_count);
    STY_RESERVE(&d->made.depths, d->job->object_count);
    read_top(d);
    d->made.arrays.count = 0; /* those are the head's */
    while (d->vacancies.count > 0 && !d->job->problem) {
        vacancy where = STY_LAST(&d->vacancies);
        d->vacancies.count -= --STY_LAST(&d->vacancies).count == 0;
        read_object(d, where);
    }
}

static void finish(zio_decoder *d)
{
    bool complete = d->made.objects.count == d->job->object_count && !d->resident &&
                    d->targets_used == d->targets.count;
    for (unsigned stream = 0; stream < ZIO_STREAM_COUNT; stream++)
        complete &= wallow_is_done(&d->in[stream]);
    if (!complete)
        refuse(d, malformed, NULL);
    /* A list has no room for NULL, so after a problem any object stands in for a missing one. */
    for (size_t i = 0; i < d->fixups.count; i++) {
        const fixup *late = &d->fixups.items[i];
        link_to(d, late->place, late->step,
                late->ordinal < d->made.objects.count ? d->made.objects.items[late->ordinal]
                : d->job->head                        ? d->job->head
                                                      : d->made.objects.items[0]);
    }
}

static void count_uses(zio_decoder *d)
{
    d->job->inner_references = 0;
    for (size_t i = 0; i < d->targets.count; i++) {
        const target *to = &d->targets.items[i];
        if (to->ordinal == IMPORTED)
            STY_PUSH(&d->made.imports, (zio_import){to->object, to->uses});
        else
            d->job->inner_references += to->uses;
    }
}

bool zio_decode(zio_decoder *d, zio_decoding *job)
{
    d->job = job;
    for (unsigned stream = 0; stream < ZIO_STREAM_COUNT; stream++)
        d->in[stream] = wallow_open(job->streams->of[stream]);
    d->file = NULL;
    d->line = d->column = 0;
    d->targets_used = d->made.imports.count = 0;
    d->made.objects.count = d->heads.count = d->targets.count = 0;
    d->strings.count = d->fixups.count = d->vacancies.count = 0;
    d->resident = job->residents && job->residents->count > 0 ? job->residents->items : NULL;
    if (job->object_count > job->streams->of[ZIO_STRUCTURE].size)
        refuse(d, malformed, NULL);
    else
        job->is_too_large = !zio_can_afford((uint64_t)job->object_count * ZIO_MEMORY_PER_OBJECT);
    if (job->is_too_large)
        refuse(d, out_of_range, NULL);
    read_targets(d);
    if (!job->problem)
        read_objects(d);
    finish(d);
    if (!job->problem && job->classes->needs_upgrades && !zot_upgrade_objects(&d->made.objects)) {
        job->is_reported = true;
        refuse(d, out_of_range, NULL);
    }
    job->made = &d->made;
    job->heads = &d->heads;
    count_uses(d);
    return !job->problem;
}
