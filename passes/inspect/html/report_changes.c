/* What differs between two snapshots. The text form decides that, since it loses nothing. A change
 * has a diff of that form, and one of its source where both sides have some. */
#include "report.h"

#include <sty/diff.h>

enum { CONTEXT_LINES = 3 };

typedef struct patch {
    sty_ion hunks;
    size_t added, removed;
} patch;

typedef struct change {
    const report_item *before, *after; /* one may be NULL */
    patch text, source;
} change;

typedef STY_VECTOR(change) changes;

static patch compare(const sty_ion *before, const sty_ion *after)
{
    sty_diff diff = sty_diff_texts(before->size ? before->bytes : "", before->size,
                                   after->size ? after->bytes : "", after->size);
    patch result = {0};
    for (size_t i = 0; i < diff.edits.count; i++) {
        result.added += diff.edits.items[i].new_count;
        result.removed += diff.edits.items[i].old_count;
    }
    sty_diff_print(&diff, CONTEXT_LINES, &result.hunks);
    sty_diff_release(&diff);
    return result;
}

static void note_change(changes *all, const report_item *before, const report_item *after,
                        bool has_source)
{
    static const report_item none = {0};
    const report_item *from = before ? before : &none, *to = after ? after : &none;
    change it = {before, after, .text = compare(&from->text, &to->text)};
    if (it.text.hunks.size == 0)
        return;
    if (has_source)
        it.source = compare(&from->source, &to->source);
    STY_PUSH(all, it);
}

static const report_item *counterpart(const report_snapshot *in, const report_item *item)
{
    const sty_map_entry *entry = sty_map_find(&in->indexes, item->key);
    return entry ? &in->items.items[entry->number] : NULL;
}

/* How many bytes of each diff are shown. */
typedef struct limits {
    size_t most;
    bool omits_seconds; /* the text form, of a change that shows in source */
} limits;

static size_t text_limit(const change *it, limits limit)
{
    return limit.omits_seconds && it->source.hunks.size > 0 ? 0 : limit.most;
}

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t size_within(const changes *all, limits limit)
{
    size_t size = 0;
    for (size_t i = 0; i < all->count; i++)
        size += lesser(all->items[i].source.hunks.size, limit.most) +
                lesser(all->items[i].text.hunks.size, text_limit(&all->items[i], limit));
    return size;
}

/* Short diffs stay whole, and the long ones share what is left. */
static limits choose_limits(const changes *all, size_t budget)
{
    limits limit = {.most = SIZE_MAX};
    if (size_within(all, limit) <= budget)
        return limit;
    limit = (limits){.most = budget, .omits_seconds = true};
    while (size_within(all, limit) > budget)
        limit.most = limit.most / 8 * 7;
    return limit;
}

static void put_patch(const char *key, patch *it, size_t most, sty_ion *out)
{
    if (it->hunks.size == 0)
        return;
    bool is_cut = it->hunks.size > most;
    if (is_cut)
        for (it->hunks.size = most;
             it->hunks.size > 0 && it->hunks.bytes[it->hunks.size - 1] != '\n';)
            it->hunks.size--;
    sty_print(out, ",\"%s\":{\"added\":%zu,\"removed\":%zu,\"isCut\":%s,\"hunks\":", key, it->added,
              it->removed, is_cut ? "true" : "false");
    framework_put_json_string(sty_ion_text(&it->hunks), out);
    sty_put_char(out, '}');
    sty_ion_release(&it->hunks);
}

static void put_change(change *it, limits limit, sty_ion *out)
{
    static const char *const kinds[] = {
        [REPORT_PROCEDURE] = "procedure", [REPORT_GLOBAL] = "global", [REPORT_REST] = "rest"};
    const report_item *item = it->after ? it->after : it->before;
    const char *verb = !it->before ? "added" : it->after ? "changed" : "removed";
    sty_print(out, "{\"kind\":\"%s\",\"verb\":\"%s\",\"name\":", kinds[item->kind], verb);
    framework_put_json_string(item->name, out);
    sty_print(out, ",\"line\":%u,\"column\":%u,\"file\":", item->where.line, item->where.column);
    framework_put_json_string(item->where.file ? item->where.file : "", out);
    put_patch("text", &it->text, text_limit(it, limit), out);
    put_patch("source", &it->source, limit.most, out);
    sty_put_char(out, '}');
}

void report_put_changes(const report_snapshot *before, const report_snapshot *after, size_t budget,
                        sty_ion *out)
{
    changes all = {0};
    bool has_source = before->has_source && after->has_source;
    for (size_t i = 0; i < after->items.count; i++)
        note_change(&all, counterpart(before, &after->items.items[i]), &after->items.items[i],
                    has_source);
    for (size_t i = 0; i < before->items.count; i++)
        if (!counterpart(after, &before->items.items[i]))
            note_change(&all, &before->items.items[i], NULL, has_source);
    limits limit = choose_limits(&all, budget);
    sty_put_char(out, '[');
    for (size_t i = 0; i < all.count; i++) {
        sty_put(out, i > 0 ? ",\n" : "");
        put_change(&all.items[i], limit, out);
    }
    sty_put_char(out, ']');
    STY_RELEASE(&all);
}
