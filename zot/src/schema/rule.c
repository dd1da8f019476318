/* Reads the rules of classes and dialects, and the dialect properties that they make up. */
#include "schema.h"

#include <sty/spelling.h>

/* The first three are in the order of zot_rule_kind. */
enum { FORBID, INSIDE, HOLDS, CLASS, FIELD, OF, COUNT, MIN, MAX, KEY_COUNT };
static const char *const keys[] = {"forbid", "inside", "holds", "class", "field",
                                   "of",     "count",  "min",   "max",   NULL};

/* For each kind of rule, the keys that it may have. */
static const unsigned fit_keys[] = {
    [ZOT_FORBID] = 1 << FORBID | 1 << CLASS,
    [ZOT_INSIDE] = 1 << INSIDE | 1 << CLASS,
    [ZOT_HOLDS] = 1 << HOLDS | 1 << CLASS | 1 << FIELD,
    [ZOT_COUNT] = 1 << CLASS | 1 << FIELD | 1 << OF | 1 << COUNT | 1 << MIN | 1 << MAX,
};

/* One name stands for a list of one. */
static bool read_classes(zot_schema *schema, const yaml_node_t *node, zot_rule *rule)
{
    bool is_single = node && node->type == YAML_SCALAR_NODE;
    size_t count = 1;
    if (!is_single && !zot_node_sequence(&schema->document, node, &count))
        return false;
    if (node && count == 0)
        return zot_node_error(&schema->document, node, "expected at least one class");
    const zot_class **list = zot_schema_allocate(schema, count + 1, sizeof(const zot_class *));
    rule->classes = list;
    for (size_t i = 0; i < count; i++)
        if (!zot_schema_class(schema, is_single ? node : zot_node_item(&schema->document, node, i),
                              &list[i]))
            return false;
    return true;
}

static bool read_field(zot_schema *schema, const yaml_node_t *node, zot_rule *rule)
{
    sty_guess guess = {.wanted = ""};
    if (!zot_node_text(&schema->document, node, &guess.wanted))
        return false;
    for (rule->field = 0; rule->field < rule->subject->field_count; rule->field++) {
        const zot_field *field = &rule->subject->fields[rule->field];
        if (strcmp(field->name, guess.wanted) == 0)
            return !*rule->classes || field->kind >= ZOT_REF ||
                   zot_node_error(&schema->document, node, "field '%s' holds no objects",
                                  field->name);
        sty_guess_consider(&guess, field->name);
    }
    return zot_node_error(&schema->document, node, "class '%s' has no field '%s'%s",
                          rule->subject->name, guess.wanted, sty_guess_hint(&guess));
}

static bool read_range(zot_document *document, const yaml_node_t *const *values, zot_rule *rule)
{
    int64_t least = 0, most = UINT32_MAX;
    if (values[COUNT] && (values[MIN] || values[MAX]))
        return zot_node_error(document, values[COUNT],
                              "give 'count', or 'min' and 'max', not both");
    if (!zot_node_integer(document, values[values[COUNT] ? COUNT : MIN], 0, most, &least) ||
        !zot_node_integer(document, values[values[COUNT] ? COUNT : MAX], least, most, &most))
        return false;
    rule->least = (uint32_t)least;
    rule->most = (uint32_t)most;
    return true;
}

static bool read_kind(zot_document *document, const yaml_node_t *node,
                      const yaml_node_t *const *values, zot_rule *rule)
{
    for (rule->kind = ZOT_FORBID; rule->kind < ZOT_COUNT && !values[rule->kind];)
        rule->kind++;
    if (rule->kind == ZOT_COUNT && !values[COUNT] && !values[MIN] && !values[MAX])
        return zot_node_error(document, node,
                              "a rule needs one of: forbid, inside, holds, count, min, max");
    for (unsigned key = 0; key < KEY_COUNT; key++)
        if (values[key] && !(fit_keys[rule->kind] >> key & 1))
            return zot_node_error(document, values[key], "'%s' does not go with '%s' in one rule",
                                  keys[key], keys[rule->kind]);
    return rule->kind != ZOT_HOLDS || values[FIELD] ||
           zot_node_error(document, node, "this rule needs a 'field'");
}

static bool read_rule(zot_schema *schema, const yaml_node_t *node, zot_rule *rule)
{
    zot_document *document = &schema->document;
    const yaml_node_t *values[KEY_COUNT];
    if (!zot_node_mapping(document, node, "a rule", keys, values) ||
        !read_kind(document, node, values, rule))
        return false;
    if (rule->subject && values[CLASS])
        return zot_node_error(document, values[CLASS], "the rules of a class are about that class");
    if (!zot_schema_class(schema, values[CLASS], &rule->subject))
        return false;
    if (!rule->subject && rule->kind != ZOT_FORBID)
        return zot_node_error(document, node, "this rule needs a 'class'");
    return read_classes(schema, values[rule->kind == ZOT_COUNT ? OF : (int)rule->kind], rule) &&
           (!values[FIELD] || !rule->subject || read_field(schema, values[FIELD], rule)) &&
           read_range(document, values, rule);
}

bool zot_schema_rules(zot_schema *schema, const yaml_node_t *node, const zot_class *subject,
                      const zot_rule **first)
{
    size_t count;
    if (!zot_node_sequence(&schema->document, node, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        zot_rule *rule = zot_schema_allocate(schema, 1, sizeof *rule);
        *rule = (zot_rule){.subject = subject, .field = -1};
        if (!read_rule(schema, zot_node_item(&schema->document, node, i), rule))
            return false;
        *first = rule;
        first = &rule->next;
    }
    return true;
}

static bool read_property(zot_schema *schema, const yaml_node_t *node, zot_property *property)
{
    enum { NAME, DOC, RULES, INCLUDES, PROPERTY_KEY_COUNT };
    static const char *const property_keys[] = {"name", "doc", "rules", "includes", NULL};
    zot_document *document = &schema->document;
    const yaml_node_t *values[PROPERTY_KEY_COUNT] = {node};
    if (node->type != YAML_SCALAR_NODE &&
        !zot_node_mapping(document, node, "a property", property_keys, values))
        return false;
    if (!values[NAME])
        return zot_node_error(document, node, "a property needs a 'name'");
    property->where = zot_node_position(document, node);
    property->is_checkable = values[RULES] || values[INCLUDES];
    return zot_node_name(document, values[NAME], &property->name) &&
           zot_node_text(document, values[DOC], &property->doc) &&
           zot_schema_rules(schema, values[RULES], NULL, &property->rules) &&
           zot_schema_names(schema, values[INCLUDES], &property->includes);
}

bool zot_schema_properties(zot_schema *schema, const yaml_node_t *node, const zot_property ***end)
{
    size_t count;
    if (!zot_node_sequence(&schema->document, node, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        zot_property *property = zot_schema_allocate(schema, 1, sizeof *property);
        if (!read_property(schema, zot_node_item(&schema->document, node, i), property))
            return false;
        **end = property;
        *end = &property->next;
    }
    return true;
}

/* What a variation inherits: the property that has its base's name, if there is one. */
static void include_base(zot_schema *schema, zot_property *own)
{
    const zot_dialect *base = schema->dialect->base;
    const zot_property *inherited = base ? base->properties : NULL;
    while (inherited && strcmp(inherited->name, base->name) != 0)
        inherited = inherited->next;
    if (!inherited)
        return;
    size_t count = 0;
    while (own->includes[count])
        count++;
    const char **names = zot_schema_allocate(schema, count + 2, sizeof *names);
    names[0] = inherited->name;
    memcpy((void *)(names + 1), (const void *)own->includes, count * sizeof *names);
    own->includes = names;
}

bool zot_schema_own_property(zot_schema *schema, const yaml_node_t *rules,
                             const yaml_node_t *includes, const zot_property **place)
{
    if (!rules && !includes && !schema->dialect->base)
        return true;
    zot_document *document = &schema->document;
    zot_property *own = zot_schema_allocate(schema, 1, sizeof *own);
    own->name = schema->dialect->name;
    own->doc =
        zot_schema_keep(schema, sty_format("The rules of dialect %s are obeyed.", own->name));
    own->is_checkable = true;
    own->where = zot_node_position(
        document, includes ? includes : yaml_document_get_root_node(&document->yaml));
    if (!zot_schema_rules(schema, rules, NULL, &own->rules) ||
        !zot_schema_names(schema, includes, &own->includes))
        return false;
    include_base(schema, own);
    *place = own;
    return true;
}
