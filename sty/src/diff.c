/* Lines that only one text has are set aside. The rest are matched by Myers's greedy search, which
 * gives up after REACH edits. If it does, lines that occur once on each side cut the texts into
 * pieces, and in each the search starts again from the furthest point that it reached. */
#include <sty/diff.h>

#include <sty/lexicon.h>

enum { REACH = 200 };

typedef struct point {
    size_t x, y; /* in the old lines and in the new */
} point;

typedef struct kind {
    size_t count[2];
    size_t place; /* among the new lines that are searched */
} kind;

typedef struct entry {
    size_t kind, line;
    bool is_matched;
} entry;

typedef struct search {
    STY_VECTOR(kind) kinds;
    STY_VECTOR(entry) sides[2];
    STY_VECTOR(ptrdiff_t) rows; /* after d edits, i of them removals: the furthest x, or -1 */
} search;

static sty_lines split(const char *text, size_t size)
{
    sty_lines lines = {0};
    for (size_t at = 0; at < size; at += STY_LAST(&lines).size) {
        const char *end = memchr(text + at, '\n', size - at);
        STY_PUSH(&lines, (sty_line){text + at, end ? (size_t)(end - text) + 1 - at : size - at});
    }
    return lines;
}

static void classify(search *s, const sty_diff *diff)
{
    sty_lexicon *lexicon = sty_lexicon_new();
    for (size_t side = 0; side < 2; side++) {
        const sty_lines *lines = side ? &diff->new_lines : &diff->old_lines;
        for (size_t i = 0; i < lines->count; i++) {
            sty_line line = lines->items[i];
            size_t number = sty_serial(sty_intern_bytes(lexicon, line.text, line.size));
            while (s->kinds.count <= number)
                STY_PUSH(&s->kinds, (kind){0});
            s->kinds.items[number].count[side]++;
            STY_PUSH(&s->sides[side], (entry){.kind = number, .line = i});
        }
    }
    sty_lexicon_free(lexicon);
    for (size_t side = 0; side < 2; side++) {
        size_t kept = 0;
        for (size_t i = 0; i < s->sides[side].count; i++) {
            entry item = s->sides[side].items[i];
            s->kinds.items[item.kind].place = kept;
            if (s->kinds.items[item.kind].count[!side] > 0)
                s->sides[side].items[kept++] = item;
        }
        s->sides[side].count = kept;
    }
}

static void match(search *s, size_t x, size_t y)
{
    s->sides[0].items[x].is_matched = s->sides[1].items[y].is_matched = true;
}

static ptrdiff_t *row(const search *s, ptrdiff_t d)
{
    return s->rows.items + d * (d + 1) / 2;
}

/* The x at which a path of d edits, i of them removals, stands after its last edit; or -1. */
static ptrdiff_t arrive(const search *s, point size, ptrdiff_t d, ptrdiff_t i, bool *by_removal)
{
    if (d == 0)
        return 0;
    const ptrdiff_t *before = row(s, d - 1);
    ptrdiff_t removal = i > 0 && before[i - 1] >= 0 ? before[i - 1] + 1 : -1;
    ptrdiff_t addition = i < d ? before[i] : -1;
    if (removal > (ptrdiff_t)size.x)
        removal = -1;
    if (addition + d - 2 * i > (ptrdiff_t)size.y)
        addition = -1;
    *by_removal = removal > addition;
    return *by_removal ? removal : addition;
}

/* Matches lines from `from` towards `to`, and returns how far it came. With `all_or_nothing` it
 * matches none unless that is all the way. */
static point advance(search *s, point from, point to, bool all_or_nothing)
{
    point size = {to.x - from.x, to.y - from.y}, best = {0, 0};
    const entry *a = s->sides[0].items + from.x, *b = s->sides[1].items + from.y;
    ptrdiff_t edits = 0, removals = 0;
    bool by_removal = false;
    s->rows.count = 0;
    for (ptrdiff_t d = 0; d <= REACH && best.x + best.y < size.x + size.y; d++) {
        for (ptrdiff_t i = 0; i <= d; i++) {
            ptrdiff_t x = arrive(s, size, d, i, &by_removal);
            if (x >= 0) {
                point at = {(size_t)x, (size_t)(x + d - 2 * i)};
                while (at.x < size.x && at.y < size.y && a[at.x].kind == b[at.y].kind)
                    at = (point){at.x + 1, at.y + 1};
                if (at.x + at.y > best.x + best.y) {
                    best = at;
                    edits = d;
                    removals = i;
                }
                x = (ptrdiff_t)at.x;
            }
            STY_PUSH(&s->rows, x);
        }
    }
    if (all_or_nothing && best.x + best.y < size.x + size.y)
        return from;
    for (ptrdiff_t d = edits, i = removals; d >= 0; d--, i -= by_removal)
        for (ptrdiff_t x = arrive(s, size, d, i, &by_removal); x < row(s, d)[i]; x++)
            match(s, from.x + (size_t)x, from.y + (size_t)(x + d - 2 * i));
    return (point){from.x + best.x, from.y + best.y};
}

static void match_piece(search *s, point from, point to)
{
    while (from.x < to.x && from.y < to.y)
        from = advance(s, from, to, false);
}

static size_t partner(const search *s, size_t x)
{
    return s->kinds.items[s->sides[0].items[x].kind].place;
}

/* Cuts at the longest chain of unique lines that are in the same order on both sides. */
static void match_in_pieces(search *s, point end)
{
    STY_VECTOR(size_t) tails = {0}; /* of the best chain of each length */
    size_t *earlier = sty_alloc_zeroed(end.x, sizeof *earlier);
    for (size_t x = 0; x < end.x; x++) {
        const kind *of = &s->kinds.items[s->sides[0].items[x].kind];
        if (of->count[0] != 1 || of->count[1] != 1)
            continue;
        size_t low = 0;
        for (size_t high = tails.count; low < high;) {
            size_t middle = (low + high) / 2;
            if (partner(s, tails.items[middle]) < of->place)
                low = middle + 1;
            else
                high = middle;
        }
        earlier[x] = low > 0 ? tails.items[low - 1] : SIZE_MAX;
        if (low == tails.count)
            STY_PUSH(&tails, x);
        tails.items[low] = x;
    }
    for (size_t x = tails.count ? STY_LAST(&tails) : SIZE_MAX; x != SIZE_MAX; x = earlier[x]) {
        match_piece(s, (point){x + 1, partner(s, x) + 1}, end);
        end = (point){x, partner(s, x)};
        match(s, end.x, end.y);
    }
    match_piece(s, (point){0, 0}, end);
    sty_free(earlier);
    STY_RELEASE(&tails);
}

static void add_edit(sty_diff *diff, point from, point to)
{
    if (from.x < to.x || from.y < to.y)
        STY_PUSH(&diff->edits, (sty_edit){from.x, to.x - from.x, from.y, to.y - from.y});
}

sty_diff sty_diff_texts(const char *old_text, size_t old_size, const char *new_text,
                        size_t new_size)
{
    sty_diff diff = {split(old_text, old_size), split(new_text, new_size), {0}};
    search s = {0};
    classify(&s, &diff);
    point end = {s.sides[0].count, s.sides[1].count}, done = {0, 0};
    if (end.x > 0 && advance(&s, done, end, true).x < end.x)
        match_in_pieces(&s, end);
    for (size_t x = 0, y = 0; x < end.x; x++) {
        if (!s.sides[0].items[x].is_matched)
            continue;
        while (!s.sides[1].items[y].is_matched)
            y++;
        point equal = {s.sides[0].items[x].line, s.sides[1].items[y++].line};
        add_edit(&diff, done, equal);
        done = (point){equal.x + 1, equal.y + 1};
    }
    add_edit(&diff, done, (point){diff.old_lines.count, diff.new_lines.count});
    STY_RELEASE(&s.kinds);
    STY_RELEASE(&s.sides[0]);
    STY_RELEASE(&s.sides[1]);
    STY_RELEASE(&s.rows);
    return diff;
}

void sty_diff_release(sty_diff *diff)
{
    STY_RELEASE(&diff->old_lines);
    STY_RELEASE(&diff->new_lines);
    STY_RELEASE(&diff->edits);
}

static void print_lines(const sty_lines *lines, size_t from, size_t to, char sign, sty_ion *out)
{
    for (size_t i = from; i < to; i++) {
        sty_line line = lines->items[i];
        sty_put_char(out, sign);
        sty_put_bytes(out, line.text, line.size);
        if (line.text[line.size - 1] != '\n')
            sty_put(out, "\n\\ No newline at end of file\n");
    }
}

static size_t old_end(const sty_edit *edit)
{
    return edit->old_start + edit->old_count;
}

static void print_hunk(const sty_diff *diff, const sty_edit *first, const sty_edit *last,
                       size_t context, sty_ion *out)
{
    size_t before = first->old_start < context ? first->old_start : context;
    size_t rest = diff->old_lines.count - old_end(last), after = rest < context ? rest : context;
    point from = {first->old_start - before, first->new_start - before};
    point to = {old_end(last) + after, last->new_start + last->new_count + after};
    sty_print(out, "@@ -%zu,%zu +%zu,%zu @@\n", from.x + (to.x > from.x), to.x - from.x,
              from.y + (to.y > from.y), to.y - from.y);
    for (const sty_edit *edit = first; edit <= last; from.x = old_end(edit++)) {
        print_lines(&diff->old_lines, from.x, edit->old_start, ' ', out);
        print_lines(&diff->old_lines, edit->old_start, old_end(edit), '-', out);
        print_lines(&diff->new_lines, edit->new_start, edit->new_start + edit->new_count, '+', out);
    }
    print_lines(&diff->old_lines, from.x, to.x, ' ', out);
}

void sty_diff_print(const sty_diff *diff, size_t context, sty_ion *out)
{
    const sty_edit *edits = diff->edits.items;
    for (size_t first = 0, last = 0; first < diff->edits.count; first = ++last) {
        while (last + 1 < diff->edits.count &&
               (edits[last + 1].old_start - old_end(&edits[last]) + 1) / 2 <= context)
            last++;
        print_hunk(diff, &edits[first], &edits[last], context, out);
    }
}
