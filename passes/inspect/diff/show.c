/* Writing the differences. An item is shown in the text form if that tells them, and briefly. */
#include "diff.h"

#include <sty/diff.h>
#include <zot/print.h>

enum { CONTEXT = 2, LONGEST_LINE = 400, MOST_LINES = 12 };

/* The named objects outside an item that it refers to. */
typedef struct mentions {
    const diff_side *side;
    const diff_item *item;
    sty_lexicon *words;
    sty_map names, spellings;
    STY_VECTOR(const char *) in_order; /* a name and a spelling in turn */
} mentions;

/* The items that only one side has, and that are too many to show one by one. */
typedef struct remainder_of {
    size_t from_headers, type_count;
    sty_ion types;
} remainder_of;

static void put_heading(diff_job *job, const char *verb, const diff_item *item)
{
    sty_print(job->out, "%s%s %s\n", job->differences++ ? "\n" : "", verb, item->key);
}

/* Releases the texts. */
static void put_hunks(sty_ion texts[2], sty_ion *out)
{
    sty_diff diff = sty_diff_texts(texts[0].bytes, texts[0].size, texts[1].bytes, texts[1].size);
    sty_diff_print(&diff, CONTEXT, out);
    sty_diff_release(&diff);
    sty_ion_release(&texts[0]);
    sty_ion_release(&texts[1]);
}

static bool has_long_line(sty_ion *text)
{
    for (const char *line = sty_ion_text(text), *end; (end = strchr(line, '\n')); line = end + 1)
        if (end - line > LONGEST_LINE)
            return true;
    return false;
}

static void mention(void *data, zot_object *target)
{
    mentions *all = data;
    const diff_place *place = target ? diff_place_of(all->side, target) : NULL;
    if (!place || place->item == all->item || !*diff_name(target))
        return;
    sty_ion text = {0};
    diff_put_place(&text, place, all->item);
    const char *name = sty_intern(all->words, diff_name(target));
    const char *spelling = sty_intern(all->words, sty_ion_text(&text));
    sty_ion_release(&text);
    bool is_new;
    sty_map_enter(&all->spellings, spelling, &is_new);
    if (is_new) {
        sty_map_enter(&all->names, name, NULL);
        STY_PUSH(&all->in_order, name);
        STY_PUSH(&all->in_order, spelling);
    }
}

/* The text form gives two globals of one name the same label. */
static void put_namesakes(diff_job *job, const diff_item *const items[2], sty_ion *out)
{
    mentions all[2];
    for (size_t i = 0; i < 2; i++) {
        all[i] = (mentions){.side = &job->sides[i], .item = items[i], .words = job->words};
        ZOT_EACH (object, items[i]->root, NULL)
            zot_each_reference(object, mention, &all[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        for (size_t k = 0; k < all[i].in_order.count; k += 2) {
            const char *name = all[i].in_order.items[k], *spelling = all[i].in_order.items[k + 1];
            if (sty_map_find(&all[!i].names, name) && !sty_map_find(&all[!i].spellings, spelling))
                sty_print(out, "%c// refers to %s\n", "-+"[i], spelling);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        sty_map_release(&all[i].names);
        sty_map_release(&all[i].spellings);
        STY_RELEASE(&all[i].in_order);
    }
}

static void show_changed(diff_job *job, const diff_item *item)
{
    const diff_item *const items[2] = {item, item->partner};
    sty_ion texts[2] = {{0}, {0}}, hunks = {0};
    for (size_t i = 0; i < 2 && !item->holds_items && !item->partner->holds_items; i++)
        zot_print(items[i]->root, ZOT_TEXT, &texts[i]);
    put_hunks(texts, &hunks);
    if (hunks.size > 0 && !has_long_line(&hunks)) {
        put_namesakes(job, items, &hunks);
    } else {
        hunks.size = 0;
        for (size_t i = 0; i < 2; i++) {
            texts[i] = (sty_ion){0};
            diff_put_item(job, &job->sides[i], items[i], &texts[i]);
        }
        put_hunks(texts, &hunks);
    }
    put_heading(job, "changed", item);
    if (!diff_same_home(item))
        sty_put(job->out, "it has moved to another table or block\n");
    sty_put_bytes(job->out, hunks.bytes, hunks.size);
    sty_ion_release(&hunks);
}

static void put_first_lines(sty_ion *text, char sign, sty_ion *out)
{
    size_t count = 0;
    for (const char *line = sty_ion_text(text), *end; (end = strchr(line, '\n')); line = end + 1) {
        bool is_long = end - line > LONGEST_LINE;
        if (count++ < MOST_LINES)
            sty_print(out, "%c%.*s%s\n", sign, is_long ? LONGEST_LINE : (int)(end - line), line,
                      is_long ? "..." : "");
    }
    if (count > MOST_LINES)
        sty_print(out, "%c... and %zu more\n", sign, count - MOST_LINES);
}

static bool is_from_header(const zot_object *root)
{
    if (pyg_is_sto(root))
        return pyg_sto_origin(root) == PYG_STO_ORIGIN_SYSTEM;
    int field = zot_find_field(root, "is_system");
    return field >= 0 && zot_field_at(root, (unsigned)field)->kind == ZOT_BOOLEAN &&
           sty_int_to_i64(zot_get(root, (unsigned)field, 0).integer) != 0;
}

static void show_single(diff_job *job, size_t side, const diff_item *item, remainder_of *rest)
{
    if (item->holder->is_chosen && !item->holder->partner)
        return;
    if (diff_is_interned(item->root)) {
        rest->type_count++;
        zot_print(item->root, ZOT_TEXT, &rest->types);
        return;
    }
    if (is_from_header(item->root)) {
        rest->from_headers++;
        return;
    }
    put_heading(job, side ? "added" : "removed", item);
    sty_ion text = {0};
    if (!item->holds_items)
        zot_print(item->root, ZOT_TEXT, &text);
    for (size_t i = 0; item->holds_items && i < job->sides[side].items.count; i++) {
        const diff_item *part = job->sides[side].items.items[i];
        if (part->holder == item && (part->holds_items || pyg_is_definition(part->root)))
            sty_print(&text, "%s\n", part->key);
    }
    put_first_lines(&text, "-+"[side], job -> out);
    sty_ion_release(&text);
}

static void show_remainder(diff_job *job, size_t side, remainder_of *rest)
{
    const char *verb = side ? "added" : "removed";
    if (rest->from_headers > 0)
        sty_print(job->out, "%s%s %zu item%s of system headers\n", job->differences++ ? "\n" : "",
                  verb, rest->from_headers, rest->from_headers == 1 ? "" : "s");
    if (rest->type_count > 0)
        sty_print(job->out, "%s%s %zu interned type%s\n", job->differences++ ? "\n" : "", verb,
                  rest->type_count, rest->type_count == 1 ? "" : "s");
    put_first_lines(&rest->types, "-+"[side], job -> out);
    sty_ion_release(&rest->types);
}

/* Lists the files or definitions that both sides have. The order in a table means nothing. */
static void list_order(const diff_side *side, const diff_item *holder, sty_ion *out)
{
    ZOT_EACH_CHILD (child, holder->root) {
        const diff_item *file = sty_map_get(&side->by_root, child);
        if (file && file->partner)
            sty_print(out, "%s\n", file->key);
        if (!pyg_is_definition_block(child))
            continue;
        ZOT_EACH_CHILD (entry, child) {
            const diff_item *item = sty_map_get(&side->by_root, entry);
            if (item && item->partner)
                sty_print(out, "%s\n", item->key);
        }
    }
}

static void show_order(diff_job *job, const diff_item *holder)
{
    sty_ion texts[2] = {{0}, {0}}, hunks = {0};
    list_order(&job->sides[0], holder, &texts[0]);
    list_order(&job->sides[1], holder->partner, &texts[1]);
    put_hunks(texts, &hunks);
    if (hunks.size > 0)
        put_heading(job, "changed the order in", holder);
    sty_put_bytes(job->out, hunks.bytes, hunks.size);
    sty_ion_release(&hunks);
}

void diff_show(diff_job *job)
{
    remainder_of rest[2] = {{0}, {0}};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < job->sides[side].items.count; i++) {
            const diff_item *item = job->sides[side].items.items[i];
            if (!item->is_chosen || (item->partner && side == 1))
                continue;
            if (!item->partner)
                show_single(job, side, item, &rest[side]);
            else if (!diff_same_home(item) || !diff_same_items(job, item, item->partner))
                show_changed(job, item);
            if (item->partner && item->holds_items)
                show_order(job, item);
        }
    }
    show_remainder(job, 0, &rest[0]);
    show_remainder(job, 1, &rest[1]);
}
