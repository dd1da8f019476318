/* Writes `classes`. There is one entry a tag, though objects of one class may differ in their extra
 * fields, so an entry has the fields of them all. Like a schema, it leaves out what is inherited.
 */
#include "writer.h"

typedef struct flat_entry {
    const zot_plan *plan; /* the first that was used, or else the class's first */
    const struct flat_entry *parent;
    STY_VECTOR(zot_field) fields;
    bool is_used;
} flat_entry;

static void copy_fields(flat_entry *entry, const zot_plan *plan)
{
    entry->plan = plan;
    entry->fields.count = 0;
    for (unsigned i = 0; i < plan->shape.field_count; i++)
        STY_PUSH(&entry->fields, plan->shape.fields[i]);
}

/* That of the nearest class, from `cls` up, that is known by more than its tag. */
static flat_entry *entry_for(flat_catalogue *catalogue, const zot_context *context,
                             const zot_class *cls)
{
    while (cls && !zot_plan_for(context, cls))
        cls = cls->parent;
    flat_entry *entry = cls ? sty_map_get(&catalogue->by_class, cls) : NULL;
    if (entry || !cls)
        return entry;
    const flat_entry *parent = entry_for(catalogue, context, cls->parent);
    entry = sty_alloc_zeroed(1, sizeof *entry);
    entry->parent = parent;
    copy_fields(entry, zot_plan_for(context, cls));
    sty_map_put(&catalogue->by_class, cls, entry);
    STY_PUSH(&catalogue->entries, entry);
    return entry;
}

static bool is_link(const zot_field *field)
{
    return field->kind >= ZOT_REF && !field->is_list;
}

/* Widens `merged` to hold the values of `field` too, if it can. */
static bool widen(zot_field *merged, const zot_field *field)
{
    if (merged->kind != field->kind || merged->is_list != field->is_list)
        return false;
    merged->is_optional |= field->is_optional;
    while (merged->cls && !zot_class_extends(field->cls, merged->cls))
        merged->cls = merged->cls->parent;
    if (field->kind != ZOT_ENUM)
        return true;
    size_t i = 0;
    for (; merged->values[i] && field->values[i]; i++)
        if (strcmp(merged->values[i], field->values[i]) != 0)
            return false;
    if (field->values[i])
        merged->values = field->values;
    return true;
}

static bool merge(flat_entry *entry, const zot_plan *plan)
{
    bool is_shared[ZOT_MAX_FIELDS] = {0};
    const zot_shape *shape = &plan->shape;
    for (unsigned i = 0; i < shape->field_count; i++) {
        const zot_field *field = &shape->fields[i];
        size_t at = 0;
        while (at < entry->fields.count && strcmp(entry->fields.items[at].name, field->name) != 0)
            at++;
        bool is_new = at == entry->fields.count;
        STY_NEED(shape->context->doc,
                 is_new ? at < ZOT_MAX_FIELDS : widen(&entry->fields.items[at], field), STY_NOWHERE,
                 "objects of class '%s' disagree about field '%s', which this form cannot say",
                 shape->cls->name, field->name);
        if (is_new)
            STY_PUSH(&entry->fields, *field);
        is_shared[at] = !is_new;
    }
    for (size_t i = 0; i < entry->fields.count; i++)
        entry->fields.items[i].is_optional |= !is_shared[i] && is_link(&entry->fields.items[i]);
    return true;
}

bool flat_catalogue_add(flat_catalogue *catalogue, const zot_plan *plan)
{
    bool is_new;
    sty_map_enter(&catalogue->plans, plan, &is_new);
    if (!is_new)
        return true;
    flat_entry *entry = entry_for(catalogue, plan->shape.context, plan->shape.cls);
    if (entry->is_used)
        return merge(entry, plan);
    entry->is_used = true;
    copy_fields(entry, plan);
    return true;
}

static json_t *name_list(const char *const *names)
{
    json_t *list = flat_made(json_array());
    for (; names && *names; names++)
        flat_append(list, json_string(*names));
    return list;
}

/* NULL where the schema would give none. */
static json_t *default_of(zot_context *context, const zot_field *field)
{
    if (field->is_list || field->kind >= ZOT_REF)
        return NULL;
    if (field->kind <= ZOT_INTEGER) {
        zot_brick brick = {.integer = sty_int_from_i64(context->lexicon, field->default_integer)};
        return field->is_required && !field->default_integer ? NULL : flat_scalar(field, brick);
    }
    if (!field->default_string)
        return NULL;
    zot_brick brick = {.string = sty_intern(context->lexicon, field->default_string)};
    return flat_scalar(field, brick);
}

static json_t *describe_field(zot_context *context, const zot_field *field)
{
    json_t *about = flat_pair("name", json_string(field->name));
    flat_set(about, "kind", json_string(zot_kind_name(field->kind)));
    if (field->cls)
        flat_set(about, "class", json_string(field->cls->tag));
    if (field->kind == ZOT_ENUM)
        flat_set(about, "values", name_list(field->values));
    json_t *initial = default_of(context, field);
    if (initial)
        flat_set(about, "default", initial);
    const struct {
        const char *key;
        bool is_set;
    } flags[] = {{"list", field->is_list},
                 {"optional", field->is_optional},
                 {"required", field->is_required && (initial || field->is_optional)},
                 {"position", field->is_position},
                 {"deferred", field->is_deferred}};
    for (size_t i = 0; i < STY_COUNT(flags); i++)
        if (flags[i].is_set)
            flat_set(about, flags[i].key, json_true());
    return about;
}

/* How many fields go without saying: all the parent's if the entry starts with them, or none. */
static size_t count_inherited(zot_context *context, const flat_entry *entry)
{
    const flat_entry *parent = entry->parent;
    bool same = parent && parent->fields.count <= entry->fields.count;
    for (size_t i = 0; same && i < parent->fields.count; i++) {
        json_t *theirs = describe_field(context, &parent->fields.items[i]);
        json_t *ours = describe_field(context, &entry->fields.items[i]);
        same = json_equal(theirs, ours);
        json_decref(theirs);
        json_decref(ours);
    }
    return same ? parent->fields.count : 0;
}

static json_t *describe_class(const flat_entry *entry)
{
    zot_context *context = entry->plan->shape.context;
    const zot_class *cls = entry->plan->shape.cls;
    json_t *about = flat_pair("tag", json_string(cls->tag));
    flat_set(about, "dialect", json_string(cls->dialect->name));
    flat_set(about, "version", json_integer(cls->dialect->version));
    flat_set(about, "properties", name_list(cls->properties));
    json_t *fields = flat_made(json_array());
    flat_set(about, "fields", fields);
    for (size_t i = count_inherited(context, entry); i < entry->fields.count; i++)
        flat_append(fields, describe_field(context, &entry->fields.items[i]));
    if (cls->syntax && *cls->syntax)
        flat_set(about, "syntax", flat_text(cls->syntax, strlen(cls->syntax)));
    return about;
}

void flat_catalogue_put(const flat_catalogue *catalogue, flat_page *page)
{
    for (size_t i = 0; i < catalogue->entries.count; i++) {
        json_t *about = describe_class(catalogue->entries.items[i]);
        page->put_item(page, about);
        json_decref(about);
    }
}

void flat_catalogue_release(flat_catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->entries.count; i++) {
        STY_RELEASE(&catalogue->entries.items[i]->fields);
        sty_free(catalogue->entries.items[i]);
    }
    STY_RELEASE(&catalogue->entries);
    sty_map_release(&catalogue->by_class);
    sty_map_release(&catalogue->plans);
}
