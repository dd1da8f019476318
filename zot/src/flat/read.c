/* zot_read_flat, and the members of a document. They come in any order. Objects that come before
 * the format and the classes are passed over, and made on a second parse, which costs less than
 * holding them all. */
#include "reader.h"

#include <sty/encoding.h>
#include <sty/file.h>
#include <sty/spelling.h>
#include <zot/flat.h>

static const char *const keys[] = {"format", "version", "root", "classes", "objects"};

bool flat_take_key(flat_reader *reader, const char *key, flat_member *member)
{
    for (*member = 0; *member < FLAT_OTHER_KEY && strcmp(keys[*member], key) != 0;)
        ++*member;
    if (reader->is_again)
        return true;
    if (*member == FLAT_OTHER_KEY) {
        if (!reader->members[*member].value)
            reader->members[*member] =
                (flat_located){flat_made(json_string_nocheck(key)), reader->where};
        return true;
    }
    if (reader->is_seen[*member])
        return flat_fail(reader, "duplicate key '%s'", key);
    reader->is_seen[*member] = true;
    return true;
}

/* The member's value, or NULL. Makes it the subject of errors. */
static const json_t *focus(flat_reader *reader, flat_member member)
{
    const flat_located *found = &reader->members[member];
    reader->where = found->value ? found->where : (sty_position){reader->path, 1, 1};
    reader->field = found->value && member != FLAT_OTHER_KEY ? keys[member] : NULL;
    return found->value;
}

/* Checks what has been seen so far. */
static bool check_header(flat_reader *reader)
{
    const json_t *value = focus(reader, FLAT_FORMAT_KEY);
    if (!value)
        return flat_fail(reader, "this is not IR: it lacks \"format\": \"" FLAT_FORMAT "\"");
    if (json_string_length(value) != strlen(FLAT_FORMAT) ||
        strcmp(json_string_value(value), FLAT_FORMAT) != 0)
        return flat_expected(reader, "\"" FLAT_FORMAT "\"", value);
    if ((value = focus(reader, FLAT_VERSION_KEY)) && json_integer_value(value) < 1)
        return flat_expected(reader, "a version from 1 up", value);
    if (json_integer_value(value) > FLAT_VERSION)
        return flat_fail(reader, "version %lld is newer than this reader, which knows version %d",
                         (long long)json_integer_value(value), FLAT_VERSION);
    if (!(value = focus(reader, FLAT_OTHER_KEY)))
        return true;
    sty_guess guess = {.wanted = json_string_value(value)};
    for (size_t i = 0; i < STY_COUNT(keys); i++)
        sty_guess_consider(&guess, keys[i]);
    return flat_fail(reader, "unknown key '%s'%s", guess.wanted, sty_guess_hint(&guess));
}

static bool bind_once(flat_reader *reader)
{
    if (reader->is_bound)
        return true;
    sty_position where = reader->where;
    reader->is_bound = check_header(reader) && flat_bind_classes(reader);
    reader->where = where;
    return reader->is_bound;
}

bool flat_take_item(flat_reader *reader, flat_member member, json_t *value)
{
    if (member == FLAT_CLASSES_KEY) {
        if (!reader->is_again)
            STY_PUSH(&reader->classes, (flat_located){json_incref(value), reader->where});
        return true;
    }
    if (reader->is_again || (reader->is_seen[FLAT_FORMAT_KEY] && reader->is_seen[FLAT_CLASSES_KEY]))
        return bind_once(reader) && flat_build_object(reader, value);
    reader->has_passed = true;
    return true;
}

bool flat_take_value(flat_reader *reader, flat_member member, json_t *value)
{
    if (flat_holds_list(member))
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!flat_take_item(reader, member, json_array_get(value, i)))
                return false;
    if (member != FLAT_OTHER_KEY && !reader->is_again)
        reader->members[member] = (flat_located){json_incref(value), reader->where};
    return true;
}

static bool check_members(flat_reader *reader)
{
    if (!check_header(reader))
        return false;
    for (flat_member member = 0; member < FLAT_OTHER_KEY; member++) {
        const json_t *value = focus(reader, member);
        if (!reader->is_seen[member] && member != FLAT_CLASSES_KEY)
            return flat_fail(reader, "'%s' is missing", keys[member]);
        if (value && flat_holds_list(member) && !json_is_array(value) && !json_is_null(value))
            return flat_expected(reader, "a list", value);
    }
    reader->field = NULL;
    return true;
}

static zot_object *read_document(flat_reader *reader, sty_ion *source, zot_flat_syntax syntax)
{
    static const char order_mark[] = "\xef\xbb\xbf";
    const char *text = sty_ion_text(source);
    /* libyaml reads UTF-16 itself. */
    if (syntax == ZOT_JSON &&
        !sty_check_encoding(reader->context->doc, reader->path, text, source->size))
        return NULL;
    size_t start = strncmp(text, order_mark, strlen(order_mark)) == 0 ? strlen(order_mark) : 0;
    bool (*parse)(flat_reader *, const char *, size_t) =
        syntax == ZOT_JSON ? flat_parse_json : flat_parse_yaml;
    if (!parse(reader, text + start, source->size - start) || !check_members(reader))
        return NULL;
    reader->is_again = true;
    if (reader->has_passed && !parse(reader, text + start, source->size - start))
        return NULL;
    const char *root = flat_expect_id(reader, focus(reader, FLAT_ROOT_KEY));
    return root ? flat_link_objects(reader, root) : NULL;
}

static void release(flat_reader *reader, bool keeps_tree)
{
    for (size_t i = 0; i < reader->records.count; i++)
        if (!keeps_tree || !reader->records.items[i].is_reached)
            zot_discard(reader->records.items[i].object);
    for (size_t i = 0; i < STY_COUNT(reader->members); i++)
        json_decref(reader->members[i].value);
    for (size_t i = 0; i < reader->classes.count; i++)
        json_decref(reader->classes.items[i].value);
    STY_RELEASE(&reader->classes);
    STY_RELEASE(&reader->records);
    STY_RELEASE(&reader->links);
    sty_map_release(&reader->plans);
    sty_map_release(&reader->places);
    sty_lexicon_free(reader->ids);
    sty_ion_release(&reader->scratch);
}

zot_object *zot_read_flat(zot_context *context, const char *path, zot_flat_syntax syntax)
{
    flat_reader reader = {
        .context = context, .path = sty_input_name(path), .ids = sty_lexicon_new()};
    sty_ion source = {0};
    zot_object *root =
        sty_read_file(context->doc, path, &source) ? read_document(&reader, &source, syntax) : NULL;
    sty_ion_release(&source);
    release(&reader, root != NULL);
    if (!root || zot_upgrade_tree(root))
        return root;
    zot_discard(root);
    return NULL;
}
