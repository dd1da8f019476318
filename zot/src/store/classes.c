/* Recipes for stored classes, and the matching of a file's entries with a context's shapes. */
#include "classes.h"

#include "description.h"

static zio_action action_for(const zot_field *field)
{
    static const zio_action by_kind[] = {
        [ZOT_BOOLEAN] = ZIO_FLIP,    [ZOT_ENUM] = ZIO_ENUM,     [ZOT_NATURAL] = ZIO_NATURAL,
        [ZOT_INTEGER] = ZIO_INTEGER, [ZOT_STRING] = ZIO_STRING, [ZOT_BITS] = ZIO_STRING,
        [ZOT_REF] = ZIO_REFERENCE,   [ZOT_OWN] = ZIO_CHILD};
    if (field->is_list)
        return field->kind == ZOT_OWN ? ZIO_CHILDREN : ZIO_ARRAY;
    if (field->is_position && field->kind == ZOT_STRING && field->is_optional &&
        strcmp(field->name, "file") == 0)
        return ZIO_FILE;
    if (field->is_position && field->kind == ZOT_NATURAL && strcmp(field->name, "line") == 0)
        return ZIO_LINE;
    if (field->is_position && field->kind == ZOT_NATURAL && strcmp(field->name, "column") == 0)
        return ZIO_COLUMN;
    return by_kind[field->kind];
}

static bool must_hold_object(const zot_field *field)
{
    return field->kind >= ZOT_REF && !field->is_list && !field->is_optional;
}

static uint16_t limit_of(const zot_field *field)
{
    uint16_t count = 0;
    while (field->kind == ZOT_ENUM && field->values[count])
        count++;
    return field->kind == ZOT_BOOLEAN ? 2 : count;
}

/* Stores the field's default in `blank`, and returns its width in bytes; 0 for a position. */
static size_t set_default(zot_object *blank, const zio_step *step, const zot_field *field)
{
    zot_context *context = zot_context_of(blank);
    switch (step->action) {
    case ZIO_FLIP:
    case ZIO_ENUM:
        ZOT_FIELD(uint8_t, blank, step->offset) = (uint8_t)field->default_integer;
        return sizeof(uint8_t);
    case ZIO_NATURAL:
        ZOT_FIELD(uint32_t, blank, step->offset) = (uint32_t)field->default_integer;
        return sizeof(uint32_t);
    case ZIO_INTEGER:
        ZOT_FIELD(sty_int, blank, step->offset) =
            sty_int_from_i64(context->lexicon, field->default_integer);
        return sizeof(sty_int);
    case ZIO_STRING:
        ZOT_FIELD(const char *, blank, step->offset) =
            field->default_string ? sty_intern(context->lexicon, field->default_string)
            : step->may_be_absent ? NULL
                                  : context->empty_string;
        return sizeof(const char *);
    case ZIO_FILE: ZOT_FIELD(const char *, blank, step->offset) = NULL; return 0;
    case ZIO_LINE:
    case ZIO_COLUMN: ZOT_FIELD(uint32_t, blank, step->offset) = 0; return 0;
    default: return sizeof(void *);
    }
}

static zio_step make_step(const zot_field *field, const zot_field *loaded, uint8_t slot)
{
    return (zio_step){
        .cls = loaded->cls,
        .offset = loaded->offset,
        .limit = field->kind >= ZOT_REF && loaded->cls ? loaded->cls->depth : limit_of(field),
        .action = (uint8_t)action_for(field),
        .kind = field->kind,
        .slot = slot,
        .may_be_absent = !field->is_list && field->is_optional && loaded->is_optional};
}

static zio_probe make_probe(const zot_object *blank, size_t offset, size_t width, unsigned bit)
{
    size_t within = offset % sizeof(uint64_t);
    zio_probe probe = {.bit = (uint64_t)1 << bit, .offset = offset - within};
    memset((char *)&probe.cover + within, 0xFF, width);
    memcpy((char *)&probe.blank + within, (const char *)blank + offset, width);
    return probe;
}

static void join_group(zio_class *entry, zio_group *group, const zot_field *field)
{
    const zio_step *step = &group->steps[group->count];
    const zot_field *loaded = &entry->plan->shape.fields[step->slot];
    uint64_t bit = (uint64_t)1 << group->count++;
    group->allowed[ZIO_WHOLE] |= bit;
    group->allowed[field->is_deferred ? ZIO_DEFERRED : ZIO_UNDEFERRED] |= bit;
    entry->has_deferred |= field->is_deferred;
    if (must_hold_object(field) || must_hold_object(loaded)) {
        group->required |= bit;
        entry->requires_deferred |= field->is_deferred;
    }
    if (step->action == ZIO_REFERENCE) {
        group->references |= bit;
    } else if (step->action == ZIO_CHILD || step->action == ZIO_CHILDREN) {
        group->children |= bit;
    } else if (step->action == ZIO_FILE) {
        group->file = bit;
        entry->file_offset = step->offset;
        entry->is_usable &= step->may_be_absent;
    } else if (step->action == ZIO_LINE) {
        group->line = bit;
        entry->line_offset = step->offset;
    } else if (step->action == ZIO_COLUMN) {
        group->column = bit;
        entry->column_offset = step->offset;
    } else {
        group->others |= bit;
        group->arrays |= field->is_list ? bit : 0;
    }
    group->width = (group->count + 7) / 8;
}

static bool covers_required_fields(const zot_plan *plan, const uint8_t *slots, unsigned count)
{
    for (unsigned i = 0; i < plan->shape.field_count; i++)
        if (must_hold_object(&plan->shape.fields[i]) && !memchr(slots, (int)i, count))
            return false;
    return true;
}

static zio_class *add_entry(zio_classes *classes, const zot_plan *plan, const zot_field *fields,
                            const uint8_t *slots, unsigned count)
{
    sty_pool *pool = &classes->pool;
    unsigned group_count = count / ZIO_GROUP_SIZE + 1;
    zio_group *groups = sty_pool_alloc_zeroed(pool, group_count * sizeof *groups);
    zio_step *steps = sty_pool_alloc_zeroed(pool, (count + 1) * sizeof *steps);
    zio_probe *probe = sty_pool_alloc_zeroed(pool, (count + group_count) * sizeof *probe);
    zot_object *blank = memcpy(sty_pool_alloc(pool, plan->size), plan->blank, plan->size);
    zio_class *entry = sty_pool_alloc(pool, sizeof *entry);
    *entry = (zio_class){.plan = plan,
                         .blank = blank,
                         .groups = groups,
                         .group_count = (uint16_t)group_count,
                         .size = plan->size,
                         .is_usable = !plan->shape.cls->is_abstract &&
                                      covers_required_fields(plan, slots, count),
                         .number = (uint32_t)classes->entries.count};
    groups[0] = (zio_group){.steps = steps,
                            .probes = probe,
                            .count = 1,
                            .width = 1,
                            .allowed = {[ZIO_WHOLE] = ZIO_NOWHERE, [ZIO_UNDEFERRED] = ZIO_NOWHERE}};
    for (unsigned bit = 1; bit <= count; bit++) {
        zio_group *group = &groups[bit / ZIO_GROUP_SIZE];
        if (!group->steps) {
            group->steps = &steps[bit];
            group->probes = ++probe;
        }
        const zot_field *field = &fields[bit - 1];
        steps[bit] = make_step(field, zot_field_at(blank, slots[bit - 1]), slots[bit - 1]);
        size_t width = set_default(blank, &steps[bit], field);
        if (width > 0)
            *probe++ = make_probe(blank, steps[bit].offset, width, group->count);
        join_group(entry, group, field);
    }
    STY_PUSH(&classes->entries, entry);
    return entry;
}

bool zio_bind_description(zio_classes *classes, wallow_span description, const zio_source *source)
{
    zot_stored_class stored;
    sty_pool_release(&classes->scratch);
    if (!zio_parse_description(description, &classes->scratch, &stored))
        return zio_damaged(
            source,
            "the description of a class is malformed, or has more than 256 fields or values");
    uint8_t slots[ZOT_MAX_FIELDS];
    const zot_plan *plan =
        zot_bind_class(classes->context, &stored, STY_IN_FILE(source->name), slots);
    if (!plan)
        return false;
    add_entry(classes, plan, stored.fields, slots, stored.field_count)->description = description;
    classes->needs_upgrades |= plan->upgraded != NULL;
    for (unsigned i = 1; i < stored.field_count; i++)
        classes->is_reordered |= slots[i] < slots[i - 1];
    classes->unmatched++;
    return true;
}

static const zio_class **place_of(zio_classes *classes, const zot_plan *plan)
{
    while (classes->by_serial.count <= plan->serial)
        STY_PUSH(&classes->by_serial, NULL);
    return &classes->by_serial.items[plan->serial];
}

/* Put off until something is written, as reading does not need it. */
static void match_entries(zio_classes *classes)
{
    sty_ion own = {0};
    for (size_t i = 0; i < classes->unmatched; i++) {
        const zio_class *entry = classes->entries.items[i];
        own.size = 0;
        zio_describe(&own, entry->plan);
        if (own.size == entry->description.size &&
            memcmp(own.bytes, entry->description.bytes, own.size) == 0)
            *place_of(classes, entry->plan) = entry;
        else
            classes->is_stale = true;
    }
    classes->unmatched = 0;
    sty_ion_release(&own);
}

bool zio_classes_are_stale(zio_classes *classes)
{
    match_entries(classes);
    return classes->is_stale;
}

const zio_class *zio_add_class(zio_classes *classes, const zot_plan *plan)
{
    if (zot_this_worker)
        zot_this_worker->unnumbered = plan;
    zot_work_alone();
    match_entries(classes);
    if (*place_of(classes, plan))
        return *place_of(classes, plan);
    /* An ancestor has no shape if it is generic, and its file did not describe it. */
    const zot_plan *above = NULL;
    for (const zot_class *cls = plan->shape.cls->parent; cls && !above; cls = cls->parent)
        above = zot_plan_for(classes->context, cls);
    if (above)
        zio_class_for(classes, above);
    uint8_t slots[ZOT_MAX_FIELDS];
    for (unsigned i = 0; i < ZOT_MAX_FIELDS; i++)
        slots[i] = (uint8_t)i;
    zio_class *entry = add_entry(classes, plan, plan->shape.fields, slots, plan->shape.field_count);
    sty_ion text = {0};
    zio_describe(&text, plan);
    entry->description = (wallow_span){
        memcpy(sty_pool_alloc(&classes->pool, text.size), text.bytes, text.size), text.size};
    sty_ion_release(&text);
    *place_of(classes, plan) = entry;
    return entry;
}

void zio_release_classes(zio_classes *classes)
{
    STY_RELEASE(&classes->entries);
    STY_RELEASE(&classes->by_serial);
    sty_pool_release(&classes->pool);
    sty_pool_release(&classes->scratch);
}
