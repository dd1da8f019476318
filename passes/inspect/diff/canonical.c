/* Takes away positions, blank lines, the indentation within comments, and the numbering inside each
 * item.
 *
 * Interned types, temporaries and made-up labels float: they go to the end of their tables in the
 * order of their first use, and names such as `t7` are numbered in that order. A name counts as
 * made up if it ends in a number and neither program gives it a position in that item. */
#include "diff.h"

#include <stdlib.h>
#include <suif/c_classes.h>
#include <zot/references.h>

typedef struct ordering {
    diff_job *job;
    const diff_item *item;
    sty_map floating; /* each 1 once it is in `order` */
    zot_objects order;
} ordering;

typedef struct unused {
    zot_object *entry;
    const char *description;
    size_t index;
} unused;

static const char *in_item(diff_job *job, const diff_item *item, const char *name)
{
    char *text = sty_format("%s/%s", item->key, name);
    const char *word = sty_intern(job->words, text);
    sty_free(text);
    return word;
}

static bool is_written(const ordering *o, const char *name)
{
    return sty_map_find(&o->job->written_names, in_item(o->job, o->item, name));
}

static size_t stem_size(const char *name)
{
    size_t size = strlen(name);
    while (size > 0 && name[size - 1] >= '0' && name[size - 1] <= '9')
        size--;
    return size;
}

static bool is_numbered(const char *name)
{
    size_t size = stem_size(name);
    return size > 0 && name[size] && strlen(name) == sty_length(name);
}

static void unindent(zot_object *comment)
{
    sty_ion text = {0};
    const char *old = pyg_comment_text(comment);
    for (const char *at = old; at < old + sty_length(old);) {
        sty_put_char(&text, *at);
        if (*at++ == '\n')
            at += strspn(at, " \t");
    }
    if (text.size == strlen(sty_ion_text(&text)))
        pyg_comment_set_text(comment, sty_ion_text(&text));
    sty_ion_release(&text);
}

static void forget_position(zot_object *object)
{
    for (unsigned i = 0; !zot_class_of(object)->is_immutable && i < zot_field_count(object); i++) {
        const zot_field *field = zot_field_at(object, i);
        if (!field->is_position || field->is_list)
            continue;
        if (field->kind == ZOT_NATURAL)
            zot_set_number(object, i, 0);
        else if (field->kind == ZOT_STRING && field->is_optional)
            zot_set_interned(object, i, NULL);
    }
}

/* Fortran keeps one as an empty comment. */
static bool is_blank_line(const zot_object *note)
{
    const zot_class *cls = zot_class_of(note);
    return (cls == &suif_c_blank_line_class ||
            (cls == &pyg_comment_class && sty_length(pyg_comment_text(note)) == 0)) &&
           zot_field_count(note) == cls->field_count && !zot_first_child(note);
}

static void drop_blank_lines(const zot_object *object)
{
    ZOT_EACH_IN_LIST (note, pyg_is_azot(object) ? pyg_azot_annotes(object) : NULL)
        if (is_blank_line(note) && zot_reference_count(note) == 0)
            zot_discard(note);
}

/* Other classes may give a meaning to their names or their order. */
static bool may_be_temporary(const zot_object *object)
{
    const zot_class *cls = zot_class_of(object);
    return cls == &pyg_label_class || cls == &pyg_register_class ||
           (cls == &pyg_variable_class && !pyg_variable_definition(object));
}

static void simplify(diff_job *job, const diff_side *side, const diff_item *item)
{
    for (zot_object *object = item->root; object; object = diff_next(side, item, object)) {
        if (pyg_is_sto(object) && is_numbered(pyg_sto_name(object)) &&
            (pyg_sto_line(object) > 0 || !may_be_temporary(object)))
            sty_map_enter(&job->written_names, in_item(job, item, pyg_sto_name(object)), NULL);
        if (pyg_is_comment(object))
            unindent(object);
        forget_position(object);
        drop_blank_lines(object);
    }
    if (pyg_is_file_block(item->root))
        pyg_file_block_set_name(item->root, "");
}

static bool floats(const ordering *o, const zot_object *entry)
{
    if (entry == o->item->root || !diff_is_plain_table(zot_owner(entry)))
        return false;
    const char *name = pyg_sto_name(entry);
    if (pyg_is_type(entry))
        return diff_is_interned(entry);
    if (!*name)
        return may_be_temporary(entry) || zot_class_of(entry) == &pyg_variable_class;
    return may_be_temporary(entry) && is_numbered(name) && !is_written(o, name);
}

static void use(void *data, zot_object *target)
{
    ordering *o = data;
    sty_map_entry *entry = target ? sty_map_find(&o->floating, target) : NULL;
    if (!entry || entry->number)
        return;
    entry->number = 1;
    STY_PUSH(&o->order, target);
    zot_each_reference(target, use, o);
}

static int compare_unused(const void *a, const void *b)
{
    const unused *left = a, *right = b;
    int order = strcmp(left->description, right->description);
    return order ? order : (left->index > right->index) - (left->index < right->index);
}

static void use_the_rest(ordering *o, const diff_side *side)
{
    STY_VECTOR(unused) rest = {0};
    ZOT_EACH (entry, o->item->root, &pyg_sto_class) {
        const sty_map_entry *state = sty_map_find(&o->floating, entry);
        if (!state || state->number)
            continue;
        const char *name = pyg_sto_name(entry);
        const zot_object *type = pyg_is_symbol(entry) ? pyg_symbol_type(entry) : NULL;
        const diff_item *global = type ? sty_map_get(&side->by_root, type) : NULL;
        char *text = sty_format("%s %.*s %s", zot_class_of(entry)->name, (int)stem_size(name), name,
                                global ? global->key : "");
        STY_PUSH(&rest, (unused){entry, sty_intern(o->job->words, text), rest.count});
        sty_free(text);
    }
    if (rest.count > 1)
        qsort(rest.items, rest.count, sizeof *rest.items, compare_unused);
    for (size_t i = 0; i < rest.count; i++)
        use(o, rest.items[i].entry);
    STY_RELEASE(&rest);
}

static void renumber(const ordering *o, zot_object *symbol, sty_map *counts)
{
    const char *name = pyg_sto_name(symbol);
    const char *stem = sty_intern_bytes(o->job->words, name, stem_size(name));
    char *fresh = NULL;
    do {
        sty_free(fresh);
        fresh = sty_format("%s%zu", stem, ++sty_map_enter(counts, stem, NULL)->number);
    } while (is_written(o, fresh));
    pyg_sto_set_name(symbol, fresh);
    sty_free(fresh);
}

static void reorder(diff_job *job, const diff_side *side, const diff_item *item)
{
    ordering o = {.job = job, .item = item};
    ZOT_EACH (entry, item->root, &pyg_sto_class)
        if (floats(&o, entry))
            sty_map_enter(&o.floating, entry, NULL);
    if (o.floating.count == 0)
        return;
    ZOT_EACH (object, item->root, NULL)
        if (!sty_map_find(&o.floating, object))
            zot_each_reference(object, use, &o);
    use_the_rest(&o, side);
    sty_map counts = {0};
    for (size_t i = 0; i < o.order.count; i++) {
        zot_object *entry = o.order.items[i], *table = zot_owner(entry);
        unsigned field = zot_owner_field(entry);
        zot_append_own(table, field, zot_detach(entry));
        if (*pyg_sto_name(entry))
            renumber(&o, entry, &counts);
    }
    sty_map_release(&counts);
    sty_map_release(&o.floating);
    STY_RELEASE(&o.order);
}

void diff_make_canonical(diff_job *job)
{
    for (const diff_side *side = job->sides; side < job->sides + 2; side++)
        for (size_t i = 0; i < side->items.count; i++)
            simplify(job, side, side->items.items[i]);
    for (const diff_side *side = job->sides; side < job->sides + 2; side++)
        for (size_t i = 0; i < side->items.count; i++)
            if (!side->items.items[i]->holds_items)
                reorder(job, side, side->items.items[i]);
}
