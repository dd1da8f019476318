/* Reads `classes`, and binds them as the class table of a binary file is: ancestors first, and each
 * with the fields that it inherits. */
#include "reader.h"

#include <sty/spelling.h>

typedef struct binder {
    flat_reader *reader;
    sty_pool pool;
    sty_map tags;      /* by the names of the classes that are listed */
    sty_map described; /* from a tag to its zot_stored_class */
} binder;

static const char *last_name(const char *tag)
{
    const char *slash = strrchr(tag, '/');
    return slash ? slash + 1 : tag;
}

static const char *intern(const flat_reader *reader, const char *text)
{
    return sty_intern(reader->context->lexicon, text);
}

/* Leaves `brick` as it is if the key is absent or null. */
static bool read_key(flat_reader *reader, const json_t *map, const char *key, zot_kind kind,
                     zot_brick *brick)
{
    const json_t *value = json_object_get(map, key);
    return !value || json_is_null(value) ||
           flat_expect_scalar(reader, &(zot_field){.kind = kind}, value, brick);
}

static const char *read_name(const flat_reader *reader, const json_t *map, const char *key)
{
    const json_t *value = json_object_get(map, key);
    if (value)
        return flat_expect_name(reader, value);
    flat_fail(reader, "'%s' is missing", key);
    return NULL;
}

static const char *const *read_names(binder *b, const json_t *list)
{
    if (list && !json_is_array(list) && !json_is_null(list)) {
        flat_expected(b->reader, "a list of names", list);
        return NULL;
    }
    size_t count = json_array_size(list);
    const char **names = sty_pool_alloc_zeroed(&b->pool, (count + 1) * sizeof *names);
    for (size_t i = 0; i < count; i++)
        if (!(names[i] = flat_expect_name(b->reader, json_array_get(list, i))))
            return NULL;
    return names;
}

static void consider_loaded(sty_guess *guess, const zot_context *context)
{
    for (size_t i = 0; i < context->dialects.count; i++)
        for (const zot_class *const *cls = context->dialects.items[i]->classes; *cls; cls++)
            sty_guess_consider(guess, (*cls)->name);
}

static bool read_target(binder *b, const json_t *value, const char **tag)
{
    const char *name = flat_expect_name(b->reader, value);
    if (!name)
        return false;
    const zot_class *cls = zot_find_class(b->reader->context, name);
    *tag = strchr(name, '/') ? name : sty_map_get(&b->tags, intern(b->reader, name));
    if (!*tag && cls)
        *tag = cls->tag;
    if (*tag)
        return true;
    sty_guess guess = {.wanted = name};
    consider_loaded(&guess, b->reader->context);
    for (sty_map_entry *at = sty_map_next(&b->tags, NULL); at; at = sty_map_next(&b->tags, at))
        sty_guess_consider(&guess, at->key);
    return flat_fail(b->reader, "unknown class '%s'%s", name, sty_guess_hint(&guess));
}

static bool read_kind(flat_reader *reader, const json_t *about, zot_field *field)
{
    const char *kinds[ZOT_OWN + 2] = {0};
    for (unsigned kind = 0; kind <= ZOT_OWN; kind++)
        kinds[kind] = zot_kind_name((zot_kind)kind);
    zot_brick kind;
    if (!read_name(reader, about, "kind") ||
        !flat_expect_scalar(reader, &(zot_field){.kind = ZOT_ENUM, .values = kinds},
                            json_object_get(about, "kind"), &kind))
        return false;
    field->kind = (uint8_t)sty_int_to_i64(kind.integer);
    return true;
}

static bool read_flags(flat_reader *reader, const json_t *about, zot_field *field)
{
    const struct {
        const char *key;
        bool *flag;
    } flags[] = {{"list", &field->is_list},
                 {"optional", &field->is_optional},
                 {"required", &field->is_required},
                 {"position", &field->is_position},
                 {"deferred", &field->is_deferred}};
    for (size_t i = 0; i < STY_COUNT(flags); i++) {
        zot_brick brick = {0};
        if (!read_key(reader, about, flags[i].key, ZOT_BOOLEAN, &brick))
            return false;
        *flags[i].flag = brick.integer.word != 0;
    }
    return true;
}

static bool read_default(flat_reader *reader, const json_t *value, zot_field *field)
{
    if (!value || json_is_null(value) ||
        (field->is_list && json_is_array(value) && json_array_size(value) == 0)) {
        field->is_required |= !field->is_list && !field->is_optional;
        return true;
    }
    if (field->is_list || field->kind >= ZOT_REF)
        return flat_fail(reader, "a list, a ref or an own cannot have a default");
    zot_brick brick;
    if (!flat_expect_scalar(reader, field, value, &brick))
        return false;
    if (field->kind > ZOT_INTEGER) {
        field->default_string = brick.string;
        return strlen(brick.string) == sty_length(brick.string) ||
               flat_fail(reader, "a default cannot hold a NUL");
    }
    field->default_integer = sty_int_to_i64(brick.integer);
    return sty_int_fits(brick.integer, 64, true) || flat_fail(reader, "a default must fit 64 bits");
}

static bool read_field(binder *b, json_t *about, zot_field *field, const char **target)
{
    static const char *const keys[] = {"name", "kind",     "class",    "values",   "default",
                                       "list", "optional", "required", "position", "deferred",
                                       "doc",  "big",      NULL};
    flat_reader *reader = b->reader;
    *field = (zot_field){0};
    *target = reader->field = NULL;
    if (!flat_expect_keys(reader, about, "a field", keys) ||
        !(reader->field = field->name = read_name(reader, about, "name")) ||
        !read_kind(reader, about, field) || !read_flags(reader, about, field))
        return false;
    if (field->kind == ZOT_ENUM) {
        if (!(field->values = read_names(b, json_object_get(about, "values"))))
            return false;
        if (!field->values[0])
            return flat_fail(reader, "an enum needs 'values'");
    }
    const json_t *cls = json_object_get(about, "class");
    return (!cls || json_is_null(cls) || read_target(b, cls, target)) &&
           read_default(reader, json_object_get(about, "default"), field);
}

/* The description of the nearest ancestor that has one, or NULL. */
static const zot_stored_class *find_parent(const binder *b, const char *tag)
{
    for (size_t size = strlen(tag); size-- > 0;) {
        const char *key =
            tag[size] == '/' ? sty_lexicon_find(b->reader->context->lexicon, tag, size) : NULL;
        const zot_stored_class *parent = key ? sty_map_get(&b->described, key) : NULL;
        if (parent)
            return parent;
    }
    return NULL;
}

/* A list that starts as the parent's does is complete. Any other adds to the parent's. */
static unsigned count_inherited(const zot_stored_class *parent, const json_t *list)
{
    if (!parent || parent->field_count == 0)
        return 0;
    const char *first = json_string_value(json_object_get(json_array_get(list, 0), "name"));
    return first && strcmp(first, parent->fields[0].name) == 0 ? 0 : parent->field_count;
}

static bool read_fields(binder *b, const json_t *list, zot_stored_class *stored)
{
    if (list && !json_is_array(list) && !json_is_null(list))
        return flat_expected(b->reader, "a list of fields", list);
    const zot_stored_class *parent = find_parent(b, stored->tag);
    unsigned inherited = count_inherited(parent, list);
    size_t room = inherited + json_array_size(list) + 1;
    zot_field *fields = sty_pool_alloc(&b->pool, room * sizeof *fields);
    const char **targets = sty_pool_alloc(&b->pool, room * sizeof *targets);
    stored->fields = fields;
    stored->field_classes = targets;
    for (; stored->field_count < inherited; stored->field_count++) {
        fields[stored->field_count] = parent->fields[stored->field_count];
        targets[stored->field_count] = parent->field_classes[stored->field_count];
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        unsigned fresh = stored->field_count, same = 0;
        if (!read_field(b, json_array_get(list, i), &fields[fresh], &targets[fresh]))
            return false;
        while (same < fresh && strcmp(fields[same].name, fields[fresh].name) != 0)
            same++;
        if (same >= inherited && same < fresh)
            return flat_fail(b->reader, "it is listed twice");
        fields[same] = fields[fresh];
        targets[same] = targets[fresh];
        if (same == fresh && ++stored->field_count > ZOT_MAX_FIELDS)
            return flat_fail(b->reader, "a class has at most %d fields", ZOT_MAX_FIELDS);
    }
    return true;
}

static bool bind_class(binder *b, const json_t *about)
{
    flat_reader *reader = b->reader;
    if (sty_map_find(&b->described, reader->tag))
        return flat_fail(reader, "it is listed twice");
    const zot_class *known = zot_find_class(reader->context, reader->tag);
    zot_brick dialect = {.string = known && *known->dialect->name ? known->dialect->name
                                                                  : ZOT_UNKNOWN_DIALECT};
    zot_brick version = {.integer = sty_int_small(1)}, syntax = {0};
    zot_stored_class *stored = sty_pool_alloc_zeroed(&b->pool, sizeof *stored);
    stored->tag = reader->tag;
    if (!read_key(reader, about, "dialect", ZOT_STRING, &dialect) ||
        !read_key(reader, about, "version", ZOT_NATURAL, &version) ||
        !read_key(reader, about, "syntax", ZOT_STRING, &syntax) ||
        !(stored->properties = read_names(b, json_object_get(about, "properties"))) ||
        !read_fields(b, json_object_get(about, "fields"), stored))
        return false;
    stored->dialect = dialect.string;
    stored->version = (uint32_t)sty_int_to_i64(version.integer);
    stored->syntax = syntax.string;
    uint8_t indices[ZOT_MAX_FIELDS];
    const zot_plan *plan = zot_bind_class(reader->context, stored, reader->where, indices);
    sty_map_put(&b->described, stored->tag, stored);
    sty_map_put(&reader->plans, stored->tag, (void *)plan);
    return plan != NULL;
}

/* Makes the entry the subject of errors. */
static bool open_entry(flat_reader *reader, const flat_located *entry)
{
    static const char *const keys[] = {"tag",      "dialect", "version", "properties",
                                       "fields",   "syntax",  "name",    "extends",
                                       "abstract", "doc",     NULL};
    reader->where = entry->where;
    reader->tag = reader->field = NULL;
    if (!flat_expect_keys(reader, entry->value, "a class", keys))
        return false;
    const char *tag = read_name(reader, entry->value, "tag");
    reader->tag = tag ? intern(reader, tag) : NULL;
    return tag != NULL;
}

/* A tag that is too long comes last, and binding refuses it. */
static unsigned depth_of(const char *tag)
{
    unsigned depth = 0;
    for (; *tag && depth < ZOT_MAX_DEPTH; tag++)
        depth += *tag == '/';
    return depth;
}

static bool bind_all(binder *b)
{
    flat_reader *reader = b->reader;
    for (size_t i = 0; i < reader->classes.count; i++) {
        if (!open_entry(reader, &reader->classes.items[i]))
            return false;
        sty_map_put(&b->tags, intern(reader, last_name(reader->tag)), (void *)reader->tag);
    }
    for (unsigned depth = 0; depth <= ZOT_MAX_DEPTH; depth++) {
        for (size_t i = 0; i < reader->classes.count; i++) {
            const flat_located *entry = &reader->classes.items[i];
            if (depth_of(json_string_value(json_object_get(entry->value, "tag"))) == depth &&
                !(open_entry(reader, entry) && bind_class(b, entry->value)))
                return false;
        }
    }
    return true;
}

bool flat_bind_classes(flat_reader *reader)
{
    binder b = {.reader = reader};
    bool ok = bind_all(&b);
    reader->tag = reader->field = NULL;
    sty_pool_release(&b.pool);
    sty_map_release(&b.tags);
    sty_map_release(&b.described);
    return ok;
}

static void refuse_tag(const flat_reader *reader, const char *tag)
{
    sty_guess guess = {.wanted = last_name(tag)};
    consider_loaded(&guess, reader->context);
    const sty_map *plans = &reader->plans;
    for (sty_map_entry *at = sty_map_next(plans, NULL); at; at = sty_map_next(plans, at))
        sty_guess_consider(&guess, last_name(at->key));
    const zot_class *loaded = guess.best ? zot_find_class(reader->context, guess.best) : NULL;
    if (guess.best)
        flat_fail(reader, "unknown tag '%s'; did you mean '%s'?", tag,
                  loaded ? loaded->tag : guess.best);
    else
        flat_fail(reader, "unknown tag '%s'; list it in 'classes', or load its dialect", tag);
}

const zot_plan *flat_find_plan(flat_reader *reader, const char *tag)
{
    const zot_plan *plan = sty_map_get(&reader->plans, intern(reader, tag));
    if (plan)
        return plan;
    const zot_class *cls = zot_find_class(reader->context, tag);
    if (!cls || cls->is_generic) {
        refuse_tag(reader, tag);
        return NULL;
    }
    plan = sty_map_get(&reader->plans, intern(reader, cls->tag));
    return plan ? plan : zot_plan_for(reader->context, cls);
}
