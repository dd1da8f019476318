/* Reads a dialect from its schema. Classes are all named before any field is read, so a field may
 * name a class that comes later. */
#include "schema.h"

#include <sty/spelling.h>

enum {
    DIALECT,
    VERSION,
    DIALECT_DOC,
    REQUIRES,
    PREFIX,
    HEADER,
    FIRST_ID,
    CLASSES,
    VARIATION_OF,
    DIALECT_RULES,
    INCLUDES,
    DIALECT_PROPERTIES,
    DIALECT_KEY_COUNT
};
static const char *const dialect_keys[] = {
    "dialect", "version",      "doc",   "requires", "prefix",     "header", "first_id",
    "classes", "variation_of", "rules", "includes", "properties", NULL};

enum {
    NAME,
    SHORT,
    EXTENDS,
    DOC,
    ABSTRACT,
    IMMUTABLE,
    PROPERTIES,
    SYNTAX,
    FIELDS,
    RULES,
    SPELLING,
    CLASS_KEY_COUNT
};
static const char *const class_keys[] = {"name",     "short",     "extends",    "doc",
                                         "abstract", "immutable", "properties", "syntax",
                                         "fields",   "rules",     "spelling",   NULL};

enum { MAX_NAMES = 256 };

void *zot_schema_allocate(zot_schema *schema, size_t count, size_t size)
{
    return sty_pool_alloc_zeroed(&schema->context->descriptors, count * size);
}

const char *zot_schema_keep(zot_schema *schema, char *text)
{
    const char *interned = sty_intern(schema->context->lexicon, text);
    sty_free(text);
    return interned;
}

bool zot_schema_names(zot_schema *schema, const yaml_node_t *node, const char *const **names)
{
    size_t count;
    if (!zot_node_sequence(&schema->document, node, &count))
        return false;
    if (count > MAX_NAMES)
        return zot_node_error(&schema->document, node, "a list of names may have at most %d",
                              MAX_NAMES);
    const char **list = zot_schema_allocate(schema, count + 1, sizeof *list);
    for (size_t i = 0; i < count; i++) {
        const yaml_node_t *item = zot_node_item(&schema->document, node, i);
        if (!zot_node_name(&schema->document, item, &list[i]))
            return false;
        for (size_t k = 0; k < i; k++)
            if (list[k] == list[i])
                return zot_node_error(&schema->document, item, "'%s' is listed twice", list[i]);
    }
    *names = list;
    return true;
}

static bool depends_on(const zot_dialect *dialect, const zot_dialect *other)
{
    for (const zot_dialect *const *required = dialect->required; *required; required++)
        if (*required == other || depends_on(*required, other))
            return true;
    return false;
}

static void consider_classes(sty_guess *guess, const zot_dialect *dialect)
{
    for (const zot_class *const *cls = dialect->classes; *cls; cls++)
        sty_guess_consider(guess, (*cls)->name);
}

bool zot_schema_class(zot_schema *schema, const yaml_node_t *node, const zot_class **cls)
{
    sty_guess guess = {.wanted = ""};
    if (!node)
        return true;
    if (!zot_node_text(&schema->document, node, &guess.wanted))
        return false;
    *cls = sty_map_get(&schema->classes, guess.wanted);
    if (*cls)
        return true;
    *cls = zot_find_class(schema->context, guess.wanted);
    if (*cls && !(*cls)->is_generic)
        return depends_on(schema->dialect, (*cls)->dialect) ||
               zot_node_error(&schema->document, node,
                              "class '%s' belongs to dialect '%s'; add that to 'requires'",
                              (*cls)->name, (*cls)->dialect->name);
    consider_classes(&guess, schema->dialect);
    for (size_t i = 0; i < schema->context->dialects.count; i++)
        consider_classes(&guess, schema->context->dialects.items[i]);
    return zot_node_error(&schema->document, node, "unknown class '%s'%s", guess.wanted,
                          sty_guess_hint(&guess));
}

static bool name_class(zot_schema *schema, const yaml_node_t *node, zot_class *cls)
{
    zot_document *document = &schema->document;
    const yaml_node_t *values[CLASS_KEY_COUNT];
    if (!zot_node_mapping(document, node, "a class", class_keys, values))
        return false;
    if (!values[NAME])
        return zot_node_error(document, node, "a class needs a 'name'");
    if (!zot_node_name(document, values[NAME], &cls->name))
        return false;
    const zot_class *other = zot_find_class(schema->context, cls->name);
    if (other && !other->is_generic)
        return zot_node_error(document, values[NAME],
                              "dialects '%s' and '%s' both claim class '%s'", other->dialect->name,
                              schema->dialect->name, cls->name);
    if (sty_map_get(&schema->classes, cls->name))
        return zot_node_error(document, values[NAME], "class '%s' is defined twice", cls->name);
    sty_map_put(&schema->classes, cls->name, cls);
    cls->c_name = cls->name;
    cls->dialect = schema->dialect;
    return true;
}

static bool derive(zot_schema *schema, const yaml_node_t *node, zot_class *cls)
{
    if (!zot_schema_class(schema, node, &cls->parent))
        return false;
    if (!cls->parent) {
        cls->tag = cls->name;
        return true;
    }
    if (cls->parent == cls)
        return zot_node_error(&schema->document, node, "class '%s' extends itself", cls->name);
    if (!cls->parent->tag)
        return zot_node_error(&schema->document, node,
                              "class '%s' must come before '%s', which extends it",
                              cls->parent->name, cls->name);
    if (cls->parent->depth + 1 >= ZOT_MAX_DEPTH)
        return zot_node_error(&schema->document, node, "the hierarchy is more than %d classes deep",
                              ZOT_MAX_DEPTH);
    cls->tag = zot_schema_keep(schema, sty_format("%s/%s", cls->parent->tag, cls->name));
    cls->depth = (uint8_t)(cls->parent->depth + 1);
    cls->is_immutable = cls->parent->is_immutable;
    return true;
}

static bool read_pattern(zot_schema *schema, const yaml_node_t *node, const zot_class *cls,
                         const char **pattern)
{
    if (!zot_node_text(&schema->document, node, pattern))
        return false;
    sty_ion text = {0};
    int field = 0;
    const char *rest = *pattern;
    while (field >= 0)
        field = zot_next_in_pattern(cls, &rest, &text);
    sty_ion_release(&text);
    if (field == ZOT_END_OF_PATTERN)
        return true;
    const char *hole = memrchr(*pattern, '$', (size_t)(rest - *pattern));
    return zot_node_error(&schema->document, node, "'%.*s' is no field of class '%s'",
                          (int)(rest - hole), hole, cls->name);
}

static bool read_spellings(zot_schema *schema, const yaml_node_t *node, zot_class *cls)
{
    zot_document *document = &schema->document;
    if (!node)
        return true;
    if (node->type != YAML_MAPPING_NODE)
        return zot_node_error(document, node, "'spelling' must map each language to a pattern");
    if (zot_class_has_property(cls, "behaves_as_base"))
        return zot_node_error(document, node,
                              "a class that behaves as its base is spelt as its base");
    const yaml_node_pair_t *pair = node->data.mapping.pairs.start,
                           *end = node->data.mapping.pairs.top;
    const char **texts = zot_schema_allocate(schema, 2 * (size_t)(end - pair) + 1, sizeof *texts);
    for (cls->spellings = texts; pair < end; pair++, texts += 2)
        if (!zot_node_name(document, yaml_document_get_node(&document->yaml, pair->key),
                           &texts[0]) ||
            !read_pattern(schema, yaml_document_get_node(&document->yaml, pair->value), cls,
                          &texts[1]))
            return false;
    return true;
}

static bool check_syntax(zot_schema *schema, const yaml_node_t *node, const zot_class *cls)
{
    char *mistake = cls->syntax ? zot_find_syntax_mistake(schema->context, cls) : NULL;
    bool fits = !mistake || zot_node_error(&schema->document, node, "%s", mistake);
    sty_free(mistake);
    return fits;
}

static bool read_class(zot_schema *schema, const yaml_node_t *node, zot_class *cls)
{
    zot_document *document = &schema->document;
    const yaml_node_t *values[CLASS_KEY_COUNT];
    return zot_node_mapping(document, node, "a class", class_keys, values) &&
           derive(schema, values[EXTENDS], cls) &&
           zot_node_name(document, values[SHORT], &cls->c_name) &&
           zot_node_text(document, values[DOC], &cls->doc) &&
           zot_node_text(document, values[SYNTAX], &cls->syntax) &&
           zot_node_boolean(document, values[ABSTRACT], &cls->is_abstract) &&
           zot_node_boolean(document, values[IMMUTABLE], &cls->is_immutable) &&
           zot_schema_names(schema, values[PROPERTIES], &cls->properties) &&
           zot_schema_fields(schema, values[FIELDS], cls) &&
           check_syntax(schema, values[SYNTAX], cls) &&
           zot_schema_rules(schema, values[RULES], cls, &cls->rules) &&
           read_spellings(schema, values[SPELLING], cls);
}

static bool read_classes(zot_schema *schema, const yaml_node_t *node, const yaml_node_t *numbering)
{
    size_t count;
    int64_t first_id = 0;
    if (!zot_node_sequence(&schema->document, node, &count) ||
        !zot_node_integer(&schema->document, numbering, 1, UINT16_MAX - (int64_t)count, &first_id))
        return false;
    zot_class *classes = zot_schema_allocate(schema, count + 1, sizeof *classes);
    const zot_class **list = zot_schema_allocate(schema, count + 1, sizeof(const zot_class *));
    schema->dialect->classes = list;
    for (size_t i = 0; i < count; i++) {
        if (!name_class(schema, zot_node_item(&schema->document, node, i), &classes[i]))
            return false;
        classes[i].id = first_id ? (uint16_t)((size_t)first_id + i) : 0;
        list[i] = &classes[i];
    }
    for (size_t i = 0; i < count; i++)
        if (!read_class(schema, zot_node_item(&schema->document, node, i), &classes[i]))
            return false;
    return true;
}

static bool read_dialect(zot_schema *schema)
{
    zot_document *document = &schema->document;
    zot_dialect *dialect = schema->dialect;
    const yaml_node_t *root = yaml_document_get_root_node(&document->yaml);
    const yaml_node_t *values[DIALECT_KEY_COUNT];
    if (!zot_node_mapping(document, root, "a schema", dialect_keys, values))
        return false;
    if (!values[DIALECT])
        return zot_node_error(document, root, "a schema needs the key 'dialect', with its name");
    int64_t version = 1;
    if (!zot_node_name(document, values[DIALECT], &dialect->name) ||
        !zot_node_integer(document, values[VERSION], 0, UINT32_MAX, &version))
        return false;
    if (zot_find_dialect(schema->context, dialect->name))
        return zot_node_error(document, values[DIALECT], "a dialect named '%s' is already loaded",
                              dialect->name);
    if (strcmp(dialect->name, ZOT_UNKNOWN_DIALECT) == 0)
        return zot_node_error(document, values[DIALECT],
                              "the name '%s' is kept for classes whose dialect is not given",
                              dialect->name);
    dialect->version = (uint32_t)version;
    dialect->prefix = dialect->name;
    dialect->header = zot_schema_keep(schema, sty_format("%s_classes.h", dialect->name));
    const zot_property **end = &dialect->properties;
    return zot_node_text(document, values[DIALECT_DOC], &dialect->doc) &&
           zot_node_name(document, values[PREFIX], &dialect->prefix) &&
           zot_node_text(document, values[HEADER], &dialect->header) &&
           zot_schema_requirements(schema, values[REQUIRES], values[VARIATION_OF]) &&
           read_classes(schema, values[CLASSES], values[FIRST_ID]) &&
           zot_schema_properties(schema, values[DIALECT_PROPERTIES], &end) &&
           zot_schema_own_property(schema, values[DIALECT_RULES], values[INCLUDES], end);
}

static const zot_dialect *find_same_text(const zot_schema *schema)
{
    for (size_t i = 0; i < schema->context->dialects.count; i++)
        if (schema->context->dialects.items[i]->source_hash == schema->document.hash)
            return schema->context->dialects.items[i];
    return NULL;
}

/* Catches a cycle through a file that is not named after its dialect. */
static bool is_waiting(const zot_schema *schema)
{
    for (const zot_schema *other = schema->waiting; other; other = other->waiting)
        if (other->document.hash == schema->document.hash)
            return !sty_error(schema->context->doc, STY_IN_FILE(schema->document.path),
                              "this schema requires itself");
    return false;
}

const zot_dialect *zot_schema_load(zot_context *context, const char *path, const char *folders,
                                   const zot_schema *waiting)
{
    zot_schema schema = {.context = context,
                         .document = {.doc = context->doc,
                                      .lexicon = context->lexicon,
                                      .path = sty_intern(context->lexicon, path)},
                         .folders = folders,
                         .waiting = waiting};
    if (!zot_document_open(&schema.document))
        return NULL;
    const zot_dialect *dialect = find_same_text(&schema);
    if (!dialect && !is_waiting(&schema)) {
        schema.dialect = zot_schema_allocate(&schema, 1, sizeof *schema.dialect);
        if (read_dialect(&schema)) {
            schema.dialect->source_hash = schema.document.hash;
            schema.dialect->layout_hash = zot_hash_layouts(schema.dialect);
            dialect = zot_add_dialect(context, schema.dialect) ? schema.dialect : NULL;
        }
    }
    sty_map_release(&schema.classes);
    zot_document_close(&schema.document);
    return dialect;
}

const zot_dialect *zot_load_dialect_with(zot_context *context, const char *path,
                                         const char *folders)
{
    return zot_schema_load(context, path, folders, NULL);
}

const zot_dialect *zot_load_dialect(zot_context *context, const char *path)
{
    return zot_schema_load(context, path, NULL, NULL);
}
