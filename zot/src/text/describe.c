/* Reads the header: `dialect` lines, which say whose notations are in force, and `class` blocks,
 * which are bound as the class table of a binary file is. */
#include "reader.h"

/* `word label(key: value, ...) {...}` */
typedef struct declaration {
    const text_node *head;
    const text_node *items;
} declaration;

static bool is_declaration(const text_node *node, const char *word, declaration *found)
{
    *found = node->shape == TEXT_CALL ? (declaration){node->first, node->first->next}
                                      : (declaration){node, node->first};
    return found->head->shape == TEXT_FORM && strcmp(found->head->text, word) == 0;
}

static const text_node *find_key(const declaration *d, const char *key)
{
    const text_node *item = d->items;
    while (item && (item->is_clause || !item->key || strcmp(item->key, key) != 0))
        item = item->next;
    return item;
}

static bool check_keys(text_reader *reader, const declaration *d, const char *const *keys)
{
    for (const text_node *item = d->items; item; item = item->next) {
        if (item->is_clause)
            continue;
        if (!item->key)
            return text_fail(reader, item, "expected a key, as in '%s: ...'", keys[0]);
        const char *const *key = keys;
        while (*key && strcmp(*key, item->key) != 0)
            key++;
        if (*key)
            continue;
        sty_guess guess = {.wanted = item->key};
        for (key = keys; *key; key++)
            sty_guess_consider(&guess, *key);
        return text_fail(reader, item, "a %s has no key '%s'%s", d->head->text, item->key,
                         sty_guess_hint(&guess));
    }
    return true;
}

/* Zero if the key is absent, or after an error. */
static zot_brick value_of(text_reader *reader, const declaration *d, const char *key, zot_kind kind)
{
    const text_node *item = find_key(d, key);
    zot_brick value;
    if (item && text_read_scalar(reader, item, &(zot_field){.name = key, .kind = kind}, &value))
        return value;
    return (zot_brick){0};
}

static bool flag_of(text_reader *reader, const declaration *d, const char *key)
{
    return value_of(reader, d, key, ZOT_BOOLEAN).integer.word != 0;
}

static const char *const *strings_of(text_reader *reader, const declaration *d, const char *key)
{
    const text_node *list = find_key(d, key);
    if (list && list->shape != TEXT_LIST)
        text_fail(reader, list, "'%s' takes a list in square brackets", key);
    const text_node *first = list ? list->first : NULL;
    size_t count = 0;
    for (const text_node *item = first; item; item = item->next)
        count++;
    const char **strings = sty_pool_alloc_zeroed(&reader->pool, (count + 1) * sizeof *strings);
    count = 0;
    for (const text_node *item = first; item; item = item->next) {
        zot_brick value;
        if (text_read_scalar(reader, item, &(zot_field){.name = key, .kind = ZOT_STRING}, &value))
            strings[count++] = value.string;
    }
    return strings;
}

static bool read_kind(text_reader *reader, const declaration *d, zot_field *field)
{
    const char *kinds[ZOT_OWN + 2] = {0};
    for (unsigned kind = 0; kind <= ZOT_OWN; kind++)
        kinds[kind] = zot_kind_name((zot_kind)kind);
    const text_node *item = find_key(d, "kind");
    if (!item)
        return text_fail(reader, d->head, "field '%s' needs a kind", field->name);
    zot_brick value;
    if (!text_read_scalar(reader, item,
                          &(zot_field){.name = "kind", .kind = ZOT_ENUM, .values = kinds}, &value))
        return false;
    field->kind = (uint8_t)sty_int_to_i64(value.integer);
    return true;
}

static bool read_field(text_reader *reader, const text_node *node, zot_field *field,
                       const char **class_tag)
{
    static const char *const keys[] = {"kind",     "class",    "values",   "default",  "list",
                                       "optional", "required", "position", "deferred", NULL};
    declaration d;
    if (!is_declaration(node, "field", &d))
        return text_fail(reader, node, "expected 'field name(kind: ...)'");
    *field = (zot_field){.name = d.head->label};
    if (!check_keys(reader, &d, keys) || !read_kind(reader, &d, field))
        return false;
    *class_tag = value_of(reader, &d, "class", ZOT_STRING).string;
    if (field->kind == ZOT_ENUM)
        field->values = strings_of(reader, &d, "values");
    if (field->kind <= ZOT_INTEGER)
        field->default_integer =
            sty_int_to_i64(value_of(reader, &d, "default", ZOT_INTEGER).integer);
    else
        field->default_string = value_of(reader, &d, "default", ZOT_STRING).string;
    field->is_list = flag_of(reader, &d, "list");
    field->is_optional = flag_of(reader, &d, "optional");
    field->is_required = flag_of(reader, &d, "required");
    field->is_position = flag_of(reader, &d, "position");
    field->is_deferred = flag_of(reader, &d, "deferred");
    return !reader->has_failed;
}

static bool read_class(text_reader *reader, const declaration *d, sty_map *described)
{
    static const char *const keys[] = {"tag", "dialect", "version", "properties", "syntax", NULL};
    zot_field fields[ZOT_MAX_FIELDS];
    const char *field_classes[ZOT_MAX_FIELDS];
    zot_stored_class stored = {
        .tag = value_of(reader, d, "tag", ZOT_STRING).string,
        .dialect = value_of(reader, d, "dialect", ZOT_STRING).string,
        .version = (uint32_t)sty_int_to_i64(value_of(reader, d, "version", ZOT_NATURAL).integer),
        .syntax = value_of(reader, d, "syntax", ZOT_STRING).string,
        .properties = strings_of(reader, d, "properties"),
        .fields = fields,
        .field_classes = field_classes};
    if (!check_keys(reader, d, keys) || reader->has_failed)
        return false;
    if (!stored.tag || !stored.dialect)
        return text_fail(reader, d->head, "a class needs a tag and a dialect");
    if (sty_map_find(&reader->names.styles.claims[TEXT_FORM], d->head->label))
        return text_fail(reader, d->head, "there is a class '%s' already", d->head->label);
    for (const text_node *body = d->items; body; body = body->next) {
        for (const text_node *line = body->is_clause ? body->first : NULL; line;
             line = line->next) {
            if (stored.field_count == ZOT_MAX_FIELDS)
                return text_fail(reader, line, "a class has at most %d fields", ZOT_MAX_FIELDS);
            unsigned index = stored.field_count++;
            if (!read_field(reader, line, &fields[index], &field_classes[index]))
                return false;
        }
    }
    uint8_t indices[ZOT_MAX_FIELDS];
    sty_position where = {reader->path, d->head->line, d->head->column};
    const zot_plan *plan = zot_bind_class(reader->context, &stored, where, indices);
    if (!plan)
        return !(reader->has_failed = true);
    text_add_described(&reader->names.styles, plan, &stored, indices, d->head->label);
    sty_map_enter(described, sty_intern(reader->names.styles.words, stored.dialect), NULL);
    return true;
}

static void want_dialect(sty_map *wanted, const zot_dialect *dialect)
{
    bool is_new;
    sty_map_enter(wanted, dialect, &is_new);
    for (const zot_dialect *const *other = dialect->required; is_new && *other; other++)
        want_dialect(wanted, *other);
}

static bool check_dialect(text_reader *reader, const declaration *d, const sty_map *described)
{
    static const char *const keys[] = {"version", NULL};
    const char *name = d->head->label;
    int64_t version = sty_int_to_i64(value_of(reader, d, "version", ZOT_NATURAL).integer);
    if (!check_keys(reader, d, keys) || reader->has_failed)
        return false;
    const zot_dialect *dialect = zot_find_dialect(reader->context, name);
    if (dialect && text_is_built_in(dialect) && version > dialect->version)
        return text_fail(reader, d->head, "this needs version %u of dialect '%s', but it is at %u",
                         (unsigned)version, name, (unsigned)dialect->version);
    if (dialect || sty_map_find(described, name))
        return true;
    sty_guess guess = {.wanted = name};
    for (size_t i = 0; (dialect = zot_dialect_at(reader->context, i)); i++)
        sty_guess_consider(&guess, dialect->name);
    return text_fail(reader, d->head, "dialect '%s' is neither loaded nor described%s", name,
                     sty_guess_hint(&guess));
}

/* Loaded classes that the header does not describe are there for texts written by hand. */
static void add_loaded(text_reader *reader, const sty_map *wanted, const sty_map *described)
{
    text_styles *styles = &reader->names.styles;
    const zot_dialect *dialect;
    for (size_t i = 0; (dialect = zot_dialect_at(reader->context, i)); i++) {
        if (text_is_built_in(dialect))
            continue;
        bool needs_no_prefix = (!wanted || sty_map_find(wanted, dialect)) &&
                               !sty_map_find(described, sty_intern(styles->words, dialect->name));
        for (const zot_class *const *cls = dialect->classes; *cls; cls++) {
            const text_style *style = text_style_for(styles, zot_plan_for(reader->context, *cls));
            if (needs_no_prefix)
                text_add_word(styles, style, style->class_name);
        }
    }
}

static const text_node *find_root(text_reader *reader)
{
    const text_node *root = NULL;
    declaration d;
    for (const text_node *line = reader->top->first; line; line = line->next) {
        if (is_declaration(line, "dialect", &d) || is_declaration(line, "class", &d))
            continue;
        if (root || line->key || line->is_note)
            text_fail(reader, line, "a text holds one object, and all else stands inside that");
        root = line;
    }
    if (!root)
        text_fail(reader, &(text_node){.line = 1, .column = 1}, "this text holds no object");
    return reader->has_failed ? NULL : root;
}

const text_node *text_read_header(text_reader *reader)
{
    sty_map listed = {0}, described = {0};
    const sty_map *wanted = NULL;
    declaration d;
    for (const text_node *line = reader->top->first; line; line = line->next) {
        if (!is_declaration(line, "dialect", &d))
            continue;
        const zot_dialect *dialect = zot_find_dialect(reader->context, d.head->label);
        wanted = &listed;
        if (dialect)
            want_dialect(&listed, dialect);
    }
    text_add_built_in(&reader->names.styles, wanted);
    for (const text_node *line = reader->top->first; line && !reader->has_failed; line = line->next)
        if (is_declaration(line, "class", &d))
            read_class(reader, &d, &described);
    for (const text_node *line = reader->top->first; line && !reader->has_failed; line = line->next)
        if (is_declaration(line, "dialect", &d))
            check_dialect(reader, &d, &described);
    add_loaded(reader, wanted, &described);
    sty_map_release(&listed);
    sty_map_release(&described);
    return reader->has_failed ? NULL : find_root(reader);
}
