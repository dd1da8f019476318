/* Matches the classes that a file describes with those that are loaded.
 *
 * One mechanism covers unknown classes and unknown fields. Loaded fields keep their offsets, so
 * typed accessors work, and the file's other fields follow them in a shape of their own. A tag that
 * is not loaded gets a generic class with the fields of its nearest loaded ancestor. */
#include "core.h"

static const char *const no_names[] = {NULL};
static const zot_dialect *const no_dialects[] = {NULL};
static const zot_class *const no_classes[] = {NULL};
/* For a class whose tag has been seen, but not its description. */
static const zot_dialect undescribed = {.name = "", .required = no_dialects, .classes = no_classes};

static size_t count_names(const char *const *names)
{
    size_t count = 0;
    while (names && names[count])
        count++;
    return count;
}

static const char *keep_text(zot_context *context, const char *text)
{
    return text ? sty_intern(context->lexicon, text) : NULL;
}

static const char *const *keep_names(zot_context *context, const char *const *names)
{
    size_t count = count_names(names);
    const char **copy = sty_pool_alloc_zeroed(&context->descriptors, (count + 1) * sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = keep_text(context, names[i]);
    return copy;
}

static bool are_identifiers(const char *const *names)
{
    for (; names && *names; names++)
        if (!zot_is_identifier(*names, strlen(*names)))
            return false;
    return true;
}

static bool is_tag(const char *tag)
{
    for (;;) {
        size_t size = strcspn(tag, "/");
        if (!zot_is_identifier(tag, size))
            return false;
        if (!tag[size])
            return true;
        tag += size + 1;
    }
}

static size_t count_classes(const char *tag)
{
    size_t count = 1;
    for (; *tag; tag++)
        count += *tag == '/';
    return count;
}

/* The class with the first `size` bytes of `tag` for its tag, made generic if need be. NULL if a
 * loaded class elsewhere in the hierarchy has that for its name. */
static const zot_class *class_for(zot_context *context, const char *tag, size_t size)
{
    const char *key = sty_intern_bytes(context->lexicon, tag, size);
    const zot_class *found = sty_map_get(&context->classes_by_name, key);
    if (found)
        return strcmp(found->tag, key) == 0 ? found : NULL;
    const char *slash = strrchr(key, '/');
    zot_class cls = {.name = slash ? slash + 1 : key,
                     .tag = key,
                     .dialect = &undescribed,
                     .properties = no_names,
                     .size = sizeof(zot_object),
                     .is_generic = true};
    if (slash) {
        cls.parent = class_for(context, key, (size_t)(slash - key));
        if (!cls.parent)
            return NULL;
        cls.fields = cls.parent->fields;
        cls.field_count = cls.parent->field_count;
        cls.size = cls.parent->size;
        cls.depth = (uint8_t)(cls.parent->depth + 1);
        cls.is_immutable = cls.parent->is_immutable;
    }
    const zot_class *loaded = zot_loaded_ancestor(cls.parent);
    char *shown = sty_format("generic_%s<%s>", loaded ? loaded->name : "object", cls.name);
    cls.generic_name = sty_intern(context->lexicon, shown);
    sty_free(shown);
    zot_class *kept = zot_keep(context, &cls, sizeof cls);
    sty_map_put(&context->classes_by_name, key, kept);
    return kept;
}

static const zot_class *find_tag(zot_context *context, const char *tag, sty_position where)
{
    if (!STY_WANT(context->doc, is_tag(tag), where, "'%s' is not a class tag", tag) ||
        !STY_WANT(context->doc, count_classes(tag) <= ZOT_MAX_DEPTH, where,
                  "the tag '%s' is more than %d classes deep", tag, ZOT_MAX_DEPTH))
        return NULL;
    const zot_class *cls = class_for(context, tag, strlen(tag));
    if (!cls)
        sty_error(context->doc, where, "the tag '%s' does not start at the root of its hierarchy",
                  tag);
    return cls;
}

static void describe(zot_context *context, zot_class *cls, const zot_stored_class *stored)
{
    zot_dialect dialect = undescribed;
    dialect.name = keep_text(context, stored->dialect);
    dialect.version = stored->version;
    cls->dialect = zot_keep(context, &dialect, sizeof dialect);
    cls->properties = keep_names(context, stored->properties);
    cls->syntax = keep_text(context, stored->syntax);
}

static bool default_fits(const zot_field *field)
{
    int64_t value = field->default_integer;
    switch ((zot_kind)field->kind) {
    case ZOT_BOOLEAN: return value == 0 || value == 1;
    case ZOT_ENUM: return value >= 0 && (size_t)value < count_names(field->values);
    case ZOT_NATURAL: return value >= 0 && value <= UINT32_MAX;
    default: return true;
    }
}

static bool is_sound_field(const zot_stored_class *stored, unsigned index)
{
    const zot_field *field = &stored->fields[index];
    for (unsigned i = 0; i < index; i++)
        if (strcmp(stored->fields[i].name, field->name) == 0)
            return false;
    return zot_is_identifier(field->name, strlen(field->name)) && field->kind <= ZOT_OWN &&
           default_fits(field) && are_identifiers(field->values) &&
           (field->kind >= ZOT_REF ? !field->is_position : !field->is_deferred);
}

/* A shape in the making. */
typedef struct binding {
    zot_context *context;
    const zot_stored_class *stored;
    const zot_class *cls;
    sty_position where;
    zot_field fields[ZOT_MAX_FIELDS];
    unsigned count;
    uint8_t outdated[ZOT_MAX_FIELDS]; /* the stored fields that need an upgrade */
    unsigned outdated_count;
} binding;

static const char *list_of(const zot_field *field)
{
    if (field->is_deferred)
        return field->is_list ? "deferred list of " : "deferred ";
    return field->is_list ? "list of " : "";
}

static bool is_stored_alike(const zot_field *known, const zot_field *field)
{
    return known->kind == field->kind && known->is_list == field->is_list &&
           known->is_deferred == field->is_deferred;
}

/* Where the values of two enums first differ, or one of them ends. */
static size_t common_values(const zot_field *a, const zot_field *b)
{
    size_t i = 0;
    while (a->values[i] && b->values[i] && strcmp(a->values[i], b->values[i]) == 0)
        i++;
    return i;
}

static bool needs_upgrade(const binding *b, const zot_field *known, const zot_field *field)
{
    bool differs = !is_stored_alike(known, field);
    if (!differs && field->kind == ZOT_ENUM) {
        size_t common = common_values(known, field);
        differs = known->values[common] && field->values[common];
    }
    return differs && zot_can_upgrade(b->context, b->cls, field, known);
}

/* Values may be added at the end of an enum, in either direction. */
static bool match_known(binding *b, zot_field *known, const zot_field *field)
{
    STY_NEED(b->context->doc, is_stored_alike(known, field), b->where,
             "field '%s' of class '%s' is stored as %s%s, but dialect '%s' has it as %s%s, with no "
             "upgrade",
             field->name, b->cls->name, list_of(field), zot_kind_name(field->kind),
             zot_loaded_ancestor(b->cls)->dialect->name, list_of(known),
             zot_kind_name(known->kind));
    if (field->kind != ZOT_ENUM)
        return true;
    size_t i = common_values(known, field);
    STY_NEED(b->context->doc, !known->values[i] || !field->values[i], b->where,
             "field '%s' of class '%s' is stored with the value '%s' where the loaded class "
             "has '%s'",
             field->name, b->cls->name, field->values[i], known->values[i]);
    if (field->values[i])
        known->values = keep_names(b->context, field->values);
    return true;
}

static bool add_extra(binding *b, unsigned index)
{
    STY_NEED(b->context->doc, b->count < ZOT_MAX_FIELDS, b->where,
             "class '%s' has more than %d fields", b->cls->name, ZOT_MAX_FIELDS);
    zot_field field = b->stored->fields[index];
    const char *tag = b->stored->field_classes ? b->stored->field_classes[index] : NULL;
    field.name = keep_text(b->context, field.name);
    field.doc = NULL;
    field.cls = NULL;
    field.default_string = keep_text(b->context, field.default_string);
    field.values = field.kind == ZOT_ENUM ? keep_names(b->context, field.values) : NULL;
    if (tag && field.kind >= ZOT_REF) {
        field.cls = find_tag(b->context, tag, b->where);
        if (!field.cls)
            return false;
    }
    zot_place_field(&field, zot_fields_end(b->fields, b->count));
    b->fields[b->count++] = field;
    return true;
}

static bool match_field(binding *b, unsigned index, uint8_t *result)
{
    const zot_field *field = &b->stored->fields[index];
    STY_NEED(b->context->doc, count_names(field->values) <= UINT8_MAX + 1, b->where,
             "field '%s' of class '%s' has more than %d values", field->name, b->cls->name,
             UINT8_MAX + 1);
    STY_NEED(b->context->doc, is_sound_field(b->stored, index), b->where,
             "field '%s' of class '%s' is not soundly described", field->name, b->cls->name);
    for (unsigned i = 0; i < b->cls->field_count; i++) {
        /* Most fields are where they were. */
        unsigned known = (index + i) % b->cls->field_count;
        if (strcmp(b->fields[known].name, field->name) == 0) {
            *result = (uint8_t)known;
            if (!needs_upgrade(b, &b->fields[known], field))
                return match_known(b, &b->fields[known], field);
            b->outdated[b->outdated_count++] = (uint8_t)index;
            return true;
        }
    }
    *result = (uint8_t)b->count;
    return add_extra(b, index);
}

/* Names and defaults are the same descriptor's or interned, so they compare by address. */
static bool same_field(const zot_field *a, const zot_field *b)
{
    if (a->name != b->name || a->kind != b->kind || a->cls != b->cls || a->is_list != b->is_list ||
        a->is_optional != b->is_optional || a->is_position != b->is_position ||
        a->is_deferred != b->is_deferred || a->default_integer != b->default_integer ||
        a->default_string != b->default_string)
        return false;
    if (a->values == b->values)
        return true;
    size_t count = count_names(a->values);
    return count == count_names(b->values) &&
           memcmp((const void *)a->values, (const void *)b->values, count * sizeof *a->values) == 0;
}

static const zot_plan *plan_with_fields(binding *b, const zot_plan *upgraded)
{
    for (const zot_plan *plan = zot_plan_for(b->context, b->cls); plan; plan = plan->variant) {
        bool same = plan->shape.field_count == b->count && plan->upgraded == upgraded;
        for (unsigned i = 0; same && i < b->count; i++)
            same = same_field(&plan->shape.fields[i], &b->fields[i]);
        if (same)
            return plan;
    }
    const zot_field *fields = zot_keep(b->context, b->fields, b->count * sizeof b->fields[0]);
    zot_plan *plan = zot_add_plan(b->context, b->cls, fields, b->count);
    plan->upgraded = upgraded;
    return plan;
}

/* The shape that objects have until they are upgraded. */
static const zot_plan *passing_plan(binding *b, const zot_plan *lasting, uint8_t *indices)
{
    for (unsigned i = 0; i < b->outdated_count; i++) {
        uint8_t *index = &indices[b->outdated[i]];
        b->fields[*index].is_optional |= b->fields[*index].kind >= ZOT_REF;
        *index = (uint8_t)b->count;
        if (!add_extra(b, b->outdated[i]))
            return NULL;
    }
    return plan_with_fields(b, lasting);
}

static bool claim(zot_context *context, const zot_class *cls, const zot_stored_class *stored,
                  sty_position where)
{
    STY_NEED(context->doc,
             zot_is_identifier(stored->dialect, strlen(stored->dialect)) &&
                 are_identifiers(stored->properties) && stored->field_count <= ZOT_MAX_FIELDS,
             where, "class '%s' is not soundly described", cls->name);
    if (cls->dialect == &undescribed)
        describe(context, (zot_class *)cls, stored);
    bool agree = strcmp(cls->dialect->name, stored->dialect) == 0 ||
                 strcmp(cls->dialect->name, ZOT_UNKNOWN_DIALECT) == 0 ||
                 strcmp(stored->dialect, ZOT_UNKNOWN_DIALECT) == 0;
    return STY_WANT(context->doc, agree, where, "dialects '%s' and '%s' both claim the tag '%s'",
                    cls->dialect->name, stored->dialect, cls->tag);
}

const zot_plan *zot_bind_class(zot_context *context, const zot_stored_class *stored,
                               sty_position where, uint8_t *indices)
{
    binding b;
    b.context = context;
    b.stored = stored;
    b.where = where;
    b.outdated_count = 0;
    b.cls = find_tag(context, stored->tag, where);
    if (!b.cls || !claim(context, b.cls, stored, where))
        return NULL;
    for (b.count = 0; b.count < b.cls->field_count; b.count++)
        b.fields[b.count] = b.cls->fields[b.count];
    for (unsigned i = 0; i < stored->field_count; i++)
        if (!match_field(&b, i, &indices[i]))
            return NULL;
    const zot_plan *plan = plan_with_fields(&b, NULL);
    return b.outdated_count > 0 ? passing_plan(&b, plan, indices) : plan;
}
