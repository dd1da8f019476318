/* A description is complete in itself, inherited fields included, and holds no number that another
 * entry gives meaning to. So it can be copied from file to file, and compared, as bytes. */
#include "description.h"

enum {
    IS_LIST = 1,
    IS_OPTIONAL = 2,
    IS_REQUIRED = 4,
    IS_POSITION = 8,
    IS_DEFERRED = 16,
    HAS_DEFAULT_STRING = 32,
    FLAG_LIMIT = 64,
    MOST_ENUM_VALUES = 256
};

static void put_names(sty_ion *out, const char *const *names)
{
    size_t count = 0;
    while (names && names[count])
        count++;
    wallow_put(out, count);
    for (size_t i = 0; i < count; i++)
        wallow_put_text(out, names[i]);
}

static void put_field(sty_ion *out, const zot_field *field)
{
    wallow_put_text(out, field->name);
    wallow_put(out, field->kind);
    wallow_put(out, field->is_list * IS_LIST | field->is_optional * IS_OPTIONAL |
                        field->is_required * IS_REQUIRED | field->is_position * IS_POSITION |
                        field->is_deferred * IS_DEFERRED |
                        (field->default_string ? HAS_DEFAULT_STRING : 0));
    if (field->kind <= ZOT_INTEGER)
        wallow_put(out, wallow_fold(field->default_integer));
    if (field->kind == ZOT_ENUM)
        put_names(out, field->values);
    if (field->default_string)
        wallow_put_text(out, field->default_string);
    if (field->kind >= ZOT_REF)
        wallow_put_text(out, field->cls ? field->cls->tag : "");
}

void zio_describe(sty_ion *out, const zot_plan *plan)
{
    const zot_class *cls = plan->shape.cls;
    wallow_put_text(out, cls->tag);
    wallow_put_text(out, cls->dialect->name);
    wallow_put(out, cls->dialect->version);
    wallow_put_text(out, cls->syntax ? cls->syntax : "");
    put_names(out, cls->properties);
    wallow_put(out, plan->shape.field_count);
    for (unsigned i = 0; i < plan->shape.field_count; i++)
        put_field(out, &plan->shape.fields[i]);
}

static const char *const *get_names(wallow_cursor *in, sty_pool *pool, size_t count)
{
    const char **names = sty_pool_alloc(pool, (count + 1) * sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = wallow_get_text(in);
    names[count] = NULL;
    return names;
}

static const char *get_text_or_null(wallow_cursor *in)
{
    const char *text = wallow_get_text(in);
    return *text ? text : NULL;
}

/* One more than the largest value of a field that is no wider than a natural. */
static uint64_t get_range(wallow_cursor *in, sty_pool *pool, zot_field *field)
{
    if (field->kind != ZOT_ENUM)
        return field->kind == ZOT_BOOLEAN ? 2 : (uint64_t)UINT32_MAX + 1;
    size_t count = wallow_get_below(in, MOST_ENUM_VALUES + 1);
    field->values = get_names(in, pool, count);
    return count;
}

static void get_field(wallow_cursor *in, sty_pool *pool, zot_field *field, const char **class_tag)
{
    *field = (zot_field){.name = wallow_get_text(in)};
    field->kind = (uint8_t)wallow_get_below(in, ZOT_OWN + 1);
    uint64_t flags = wallow_get_below(in, FLAG_LIMIT);
    field->is_list = flags & IS_LIST;
    field->is_optional = flags & IS_OPTIONAL;
    field->is_required = flags & IS_REQUIRED;
    field->is_position = flags & IS_POSITION;
    field->is_deferred = flags & IS_DEFERRED;
    if (field->kind <= ZOT_INTEGER)
        field->default_integer = wallow_unfold(wallow_get(in));
    if (field->kind < ZOT_INTEGER && (uint64_t)field->default_integer >= get_range(in, pool, field))
        wallow_fail(in);
    if (flags & HAS_DEFAULT_STRING)
        field->default_string = wallow_get_text(in);
    *class_tag = field->kind >= ZOT_REF ? get_text_or_null(in) : NULL;
    bool is_text = field->kind == ZOT_STRING || field->kind == ZOT_BITS;
    if ((field->is_deferred && field->kind < ZOT_REF) || (field->default_string && !is_text))
        wallow_fail(in);
}

bool zio_parse_description(wallow_span bytes, sty_pool *pool, zot_stored_class *stored)
{
    wallow_cursor in = wallow_open(bytes);
    stored->tag = wallow_get_text(&in);
    stored->dialect = wallow_get_text(&in);
    stored->version = (uint32_t)wallow_get_below(&in, (uint64_t)UINT32_MAX + 1);
    stored->syntax = get_text_or_null(&in);
    stored->properties = get_names(&in, pool, wallow_get_count(&in));
    size_t count = wallow_get_count(&in);
    if (count > ZOT_MAX_FIELDS)
        return false;
    zot_field *fields = sty_pool_alloc(pool, count * sizeof *fields);
    const char **class_tags = sty_pool_alloc(pool, count * sizeof *class_tags);
    for (size_t i = 0; i < count; i++)
        get_field(&in, pool, &fields[i], &class_tags[i]);
    stored->fields = fields;
    stored->field_classes = class_tags;
    stored->field_count = (unsigned)count;
    return wallow_is_done(&in);
}
