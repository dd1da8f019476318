/* Keys, such as `procedure main` or `struct node in list.c`. They are made from what an edit is
 * least likely to change, so that a changed item still meets its partner. */
#include "diff.h"

enum { LONGEST_KEY = 200, ABBREVIATED = 120 };

typedef struct keying {
    diff_job *job;
    diff_side *side;
    bool names_files;
    const char *name; /* of the symbol or type that is being looked at */
} keying;

static const char *key_of(keying *k, diff_item *item);

static void give_key(keying *k, diff_item *item, sty_ion *text)
{
    sty_lexicon *words = k->job->words;
    const char *key = sty_intern(words, sty_ion_text(text));
    if (text->size > LONGEST_KEY) {
        sty_map_entry *number = sty_map_enter(&k->job->abbreviations, key, NULL);
        if (number->number == 0)
            number->number = k->job->abbreviations.count;
        text->size = ABBREVIATED;
        sty_print(text, "...%zu", number->number);
        key = sty_intern(words, sty_ion_text(text));
    }
    const char *wanted = key;
    for (size_t size = text->size; sty_map_find(&k->side->by_key, key);) {
        text->size = size;
        sty_print(text, " #%zu", ++sty_map_enter(&k->side->repeats, wanted, NULL)->number + 1);
        key = sty_intern(words, sty_ion_text(text));
    }
    sty_map_put(&k->side->by_key, item->key = key, item);
    sty_ion_release(text);
}

static void note_name(void *data, zot_object *target)
{
    const char **name = (const char **)data;
    if (!**name)
        *name = diff_name(target);
}

static void note_symbol(void *data, zot_object *target)
{
    if (pyg_is_symbol(target))
        note_name(data, target);
}

/* The symbol of a module, what a declaration declares, the first member of a group, or the header
 * of an include. */
static const char *subject_of(const zot_object *root)
{
    const char *name = "";
    zot_each_reference(root, note_symbol, (void *)&name);
    for (const zot_object *part = root; !*name && (part = zot_walk_next(root, NULL, part));) {
        name = diff_name(part);
        zot_each_reference(part, note_name, (void *)&name);
    }
    for (unsigned i = 0; !*name && i < zot_field_count(root); i++) {
        const zot_field *field = zot_field_at(root, i);
        if (field->kind == ZOT_STRING && !field->is_position && zot_count(root, i) > 0)
            name = zot_get(root, i, 0).string;
    }
    zot_each_reference(root, note_name, (void *)&name);
    return name;
}

static const char *kind_of(const zot_object *root)
{
    if (pyg_is_definition(root))
        return pyg_is_procedure(root) ? "procedure" : "definition of";
    if (suif_is_group_type(root))
        return suif_group_type_is_union(root) ? "union" : "struct";
    if (suif_is_enumerated_type(root))
        return "enum";
    if (pyg_is_symbol(root))
        return pyg_is_file_block(zot_owner(zot_owner(root))) ? "file-scope symbol" : "symbol";
    return pyg_is_type(root) ? "type" : zot_class_of(root)->name;
}

static void put_part(void *data, const zot_object *target, sty_ion *out)
{
    keying *k = data;
    diff_item *item = sty_map_get(&k->side->by_root, target);
    sty_put(out, item && !item->is_being_keyed ? key_of(k, item) : diff_name(target));
}

static const char *key_of(keying *k, diff_item *item)
{
    if (item->key)
        return item->key;
    item->is_being_keyed = true;
    sty_ion text = {0};
    const char *name = diff_name(item->root);
    if (diff_is_interned(item->root)) {
        diff_put_object(&text, item->root, put_part, k);
    } else {
        sty_print(&text, "%s %s", kind_of(item->root),
                  !*name && pyg_is_sto(item->root) ? "for " : "");
        diff_put_name(&text, *name ? name : item->hint ? item->hint : subject_of(item->root));
    }
    diff_item *holder = item->holder;
    if (holder->holder && (k->names_files || !pyg_is_file_block(holder->root)))
        sty_print(&text, " in %s", key_of(k, holder));
    give_key(k, item, &text);
    item->is_being_keyed = false;
    return item->key;
}

static void give_hint(void *data, zot_object *target)
{
    const keying *k = data;
    diff_item *item = sty_map_get(&k->side->by_root, target);
    if (item && !item->hint && pyg_is_sto(target))
        item->hint = k->name;
}

static void give_hints(keying *k)
{
    for (size_t i = 0; i < k->side->items.count; i++) {
        const zot_object *root = k->side->items.items[i]->root;
        if (!pyg_is_sto(root))
            continue;
        ZOT_EACH (sto, root, &pyg_sto_class)
            if (*(k->name = pyg_sto_name(sto)))
                zot_each_reference(sto, give_hint, k);
    }
}

static const char *base_name(const zot_object *file)
{
    const char *name = pyg_file_block_name(file), *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

static void key_file(diff_job *job, size_t side, const zot_object *file, const zot_object *model)
{
    sty_ion text = {0};
    sty_put(&text, "file ");
    diff_put_name(&text, base_name(model));
    keying k = {.job = job, .side = &job->sides[side]};
    give_key(&k, sty_map_get(&k.side->by_root, file), &text);
}

static bool has_key(const diff_side *side, const zot_object *file)
{
    return ((const diff_item *)sty_map_get(&side->by_root, file))->key;
}

/* Files pair up by their names without folders, and those that are left in their order. */
static void key_files(diff_job *job)
{
    zot_object *files[2] = {pyg_file_set_files(job->sides[0].program),
                            pyg_file_set_files(job->sides[1].program)};
    for (int by_name = 1; by_name >= 0; by_name--) {
        ZOT_EACH_IN_LIST (old_file, files[0]) {
            zot_object *new_file = has_key(&job->sides[0], old_file) ? NULL : files[1];
            while (new_file && (has_key(&job->sides[1], new_file) ||
                                (by_name && strcmp(base_name(old_file), base_name(new_file)) != 0)))
                new_file = zot_next(new_file);
            if (new_file) {
                key_file(job, 0, old_file, old_file);
                key_file(job, 1, new_file, old_file);
            }
        }
    }
    for (size_t side = 0; side < 2; side++)
        ZOT_EACH_IN_LIST (file, files[side])
            if (!has_key(&job->sides[side], file))
                key_file(job, side, file, file);
}

void diff_pair_items(diff_job *job)
{
    key_files(job);
    bool names_files = job->sides[0].by_key.count > 1 || job->sides[1].by_key.count > 1;
    for (size_t side = 0; side < 2; side++) {
        keying k = {.job = job, .side = &job->sides[side], .names_files = names_files};
        sty_ion text = {0};
        sty_put(&text, "file set");
        give_key(&k, k.side->items.items[0], &text);
        give_hints(&k);
        for (size_t i = 0; i < k.side->items.count; i++)
            key_of(&k, k.side->items.items[i]);
    }
    for (size_t i = 0; i < job->sides[0].items.count; i++) {
        diff_item *item = job->sides[0].items.items[i];
        item->partner = sty_map_get(&job->sides[1].by_key, item->key);
        if (item->partner)
            item->partner->partner = item;
    }
}
