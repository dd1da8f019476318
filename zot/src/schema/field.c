/* Reads the fields of a class from a schema. */
#include "schema.h"

enum {
    NAME,
    KIND,
    CLASS,
    VALUES,
    DOC,
    LIST,
    OPTIONAL,
    DEFAULT,
    REQUIRED,
    BIG,
    POSITION,
    DEFERRED,
    WAS,
    KEY_COUNT
};
static const char *const keys[] = {"name",     "kind",     "class",   "values",   "doc",
                                   "list",     "optional", "default", "required", "big",
                                   "position", "deferred", "was",     NULL};

enum {
    NUMBERS = 1 << ZOT_BOOLEAN | 1 << ZOT_ENUM | 1 << ZOT_NATURAL | 1 << ZOT_INTEGER,
    LINKS = 1 << ZOT_REF | 1 << ZOT_OWN
};
/* For each key, the kinds that have no use for it. */
static const unsigned unfit_kinds[KEY_COUNT] = {
    [CLASS] = ~(unsigned)LINKS,        [VALUES] = ~(1U << ZOT_ENUM), [OPTIONAL] = NUMBERS,
    [DEFAULT] = LINKS | 1 << ZOT_BITS, [BIG] = ~(1U << ZOT_INTEGER), [POSITION] = LINKS,
    [DEFERRED] = ~(unsigned)LINKS,
};

static bool choose_kind(const zot_document *document, const yaml_node_t *node, size_t *index)
{
    const char *names[ZOT_OWN + 2] = {0};
    for (zot_kind kind = 0; kind <= ZOT_OWN; kind++)
        names[kind] = zot_kind_name(kind);
    return zot_node_choice(document, node, "kind", names, index);
}

/* One kind stands for a list of one. */
static bool read_old_kinds(zot_document *document, const yaml_node_t *node, zot_field *field)
{
    bool is_single = node && node->type == YAML_SCALAR_NODE;
    size_t count = 1;
    if (!is_single && !zot_node_sequence(document, node, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const yaml_node_t *item = is_single ? node : zot_node_item(document, node, i);
        size_t kind = 0;
        if (!choose_kind(document, item, &kind))
            return false;
        if (field->is_deferred || !zot_kinds_convert((zot_kind)kind, field->kind))
            return zot_node_error(document, item, "there is no upgrade from %s to %s%s",
                                  zot_kind_name((zot_kind)kind),
                                  field->is_deferred ? "deferred " : "",
                                  zot_kind_name(field->kind));
        field->old_kinds |= (uint8_t)(1U << kind);
    }
    return true;
}

static bool read_kind(zot_document *document, const yaml_node_t *const *values, zot_field *field)
{
    size_t kind = 0;
    if (!choose_kind(document, values[KIND], &kind))
        return false;
    field->kind = (uint8_t)kind;
    for (size_t key = 0; key < KEY_COUNT; key++)
        if (values[key] && (unfit_kinds[key] >> kind & 1))
            return zot_node_error(
                document, values[key], "'%s' does not apply to a field of kind %s%s", keys[key],
                zot_kind_name(field->kind), key == OPTIONAL ? "; give it a default" : "");
    return true;
}

static bool read_default(zot_document *document, const yaml_node_t *node, zot_field *field)
{
    if (field->is_list)
        return zot_node_error(document, node, "a list starts empty, and has no default");
    bool truth = false;
    size_t index = 0;
    switch ((zot_kind)field->kind) {
    case ZOT_BOOLEAN:
        if (!zot_node_boolean(document, node, &truth))
            return false;
        field->default_integer = truth;
        return true;
    case ZOT_ENUM:
        if (!zot_node_choice(document, node, "value", field->values, &index))
            return false;
        field->default_integer = (int64_t)index;
        return true;
    case ZOT_NATURAL:
        return zot_node_integer(document, node, 0, UINT32_MAX, &field->default_integer);
    case ZOT_INTEGER:
        return zot_node_integer(document, node, INT64_MIN, INT64_MAX, &field->default_integer);
    default: return zot_node_text(document, node, &field->default_string);
    }
}

static bool read_values(zot_schema *schema, const yaml_node_t *node, const yaml_node_t *list,
                        zot_field *field)
{
    size_t count;
    if (!zot_node_sequence(&schema->document, list, &count))
        return false;
    if (count == 0 || count > UINT8_MAX + 1)
        return zot_node_error(&schema->document, list ? list : node,
                              "an enum needs from 1 to %d 'values'", UINT8_MAX + 1);
    return zot_schema_names(schema, list, &field->values);
}

static bool read_field(zot_schema *schema, const yaml_node_t *node, zot_field *field)
{
    zot_document *document = &schema->document;
    const yaml_node_t *values[KEY_COUNT];
    if (!zot_node_mapping(document, node, "a field", keys, values))
        return false;
    if (!values[NAME] || !values[KIND])
        return zot_node_error(document, node, "a field needs a '%s'",
                              values[NAME] ? "kind" : "name");
    bool ok = zot_node_name(document, values[NAME], &field->name) &&
              read_kind(document, values, field) &&
              zot_node_text(document, values[DOC], &field->doc) &&
              zot_node_boolean(document, values[LIST], &field->is_list) &&
              zot_node_boolean(document, values[OPTIONAL], &field->is_optional) &&
              zot_node_boolean(document, values[REQUIRED], &field->is_required) &&
              zot_node_boolean(document, values[BIG], &field->is_big) &&
              zot_node_boolean(document, values[POSITION], &field->is_position) &&
              zot_node_boolean(document, values[DEFERRED], &field->is_deferred) &&
              read_old_kinds(document, values[WAS], field) &&
              zot_schema_class(schema, values[CLASS], &field->cls) &&
              (field->kind != ZOT_ENUM || read_values(schema, node, values[VALUES], field)) &&
              (!values[DEFAULT] || read_default(document, values[DEFAULT], field));
    if (ok && field->is_list && field->is_required)
        return zot_node_error(document, values[REQUIRED],
                              "a list starts empty, and cannot be required");
    field->is_required |= !field->is_list && !field->is_optional && !values[DEFAULT];
    return ok;
}

static bool is_new_name(zot_schema *schema, const yaml_node_t *node, const zot_class *cls,
                        const char *name)
{
    for (unsigned i = 0; i < cls->field_count; i++) {
        if (strcmp(cls->fields[i].name, name) != 0)
            continue;
        while (cls->parent && i < cls->parent->field_count)
            cls = cls->parent;
        return zot_node_error(&schema->document, node, "class '%s' already has a field '%s'",
                              cls->name, name);
    }
    return true;
}

bool zot_schema_fields(zot_schema *schema, const yaml_node_t *node, zot_class *cls)
{
    size_t inherited = cls->parent ? cls->parent->field_count : 0;
    size_t count;
    if (!zot_node_sequence(&schema->document, node, &count))
        return false;
    if (inherited + count > ZOT_MAX_FIELDS)
        return zot_node_error(&schema->document, node, "class '%s' has more than %d fields",
                              cls->name, ZOT_MAX_FIELDS);
    zot_field *fields = sty_pool_alloc_zeroed(&schema->context->descriptors,
                                              (inherited + count + 1) * sizeof *fields);
    cls->fields = fields;
    for (; cls->field_count < inherited; cls->field_count++)
        fields[cls->field_count] = cls->parent->fields[cls->field_count];
    for (size_t i = 0; i < count; i++, cls->field_count++) {
        const yaml_node_t *item = zot_node_item(&schema->document, node, i);
        zot_field *field = &fields[cls->field_count];
        if (!read_field(schema, item, field) || !is_new_name(schema, item, cls, field->name))
            return false;
        zot_place_field(field, zot_fields_end(fields, cls->field_count));
    }
    cls->size = (uint16_t)((zot_fields_end(fields, cls->field_count) + 7) & ~7U);
    return true;
}
