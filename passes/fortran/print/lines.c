/* From one long line to the lines of a source form.
 *
 * A line is broken at a blank that is as far outside parentheses as it can be, or else between two
 * tokens. What has no such place is cut at the edge, and goes on right after the continuation mark,
 * which is how both forms continue a string. */
#include "printer.h"

#include <ctype.h>

enum {
    LABEL_WIDTH = 5,
    FIXED_START = 6,
    FIXED_STEP = 3,
    FREE_STEP = 2,
    HANG = 4,
    DEEPEST_FIXED = 30,
    DEEPEST_FREE = 48,
    AMPERSAND_WIDTH = 2,
    LEAST_PIECE = 8,
    COST_OF_DEPTH = 14,
    COST_OF_TIGHT = 45,
    COST_OF_OPERATOR = 18,
    COST_OF_OPERAND = 32
};

static void put_cased(const fp_printer *p, sty_ion *out, const char *text)
{
    size_t start = out->size;
    sty_put(out, text);
    for (size_t i = start; p->is_upper && i < out->size; i++)
        if (out->bytes[i] >= 'a' && out->bytes[i] <= 'z')
            out->bytes[i] = (char)(out->bytes[i] - 'a' + 'A');
}

void fp_put(fp_printer *p, const char *text)
{
    put_cased(p, &p->line, text);
}

void fp_put_number(fp_printer *p, int64_t number)
{
    sty_put_number(&p->line, number);
}

void fp_put_choice(fp_printer *p, const zot_object *object, unsigned field, unsigned value)
{
    size_t start = p->line.size;
    fp_put(p, zot_field_at(object, field)->values[value]);
    for (size_t i = start; i < p->line.size; i++)
        if (p->line.bytes[i] == '_')
            p->line.bytes[i] = ' ';
}

void fp_mark_literal(fp_printer *p, size_t start)
{
    STY_PUSH(&p->literals, (fp_span){start, p->line.size});
}

size_t fp_margin(const fp_printer *p)
{
    size_t margin = (size_t)p->depth * (p->is_fixed ? FIXED_STEP : FREE_STEP);
    size_t deepest = p->is_fixed ? DEEPEST_FIXED : DEEPEST_FREE;
    return margin < deepest ? margin : deepest;
}

/* The part of the line that is still to be written. */
typedef struct cursor {
    size_t at, literal; /* the second is the first literal that does not end before it */
} cursor;

/* What it costs to start a line at `i`, which is outside literals; or -1 if none may. */
static long cost_of_break(const char *text, size_t i)
{
    char before = text[i - 1], here = text[i];
    if (here == ' ' && before == ' ')
        return -1;
    if (here == ' ' && strchr("+-/", text[i + 1]) && before != ',')
        return COST_OF_OPERATOR;
    if (here == ' ')
        return before == ',' || before == ')' || text[i + 1] == '.' ? 0 : COST_OF_OPERAND;
    bool starts_token = isalnum((unsigned char)here) || here == '\'' || here == '"';
    return starts_token && strchr("(*/,%:", before) ? COST_OF_TIGHT : -1;
}

/* Where the next line should start, at most `room` bytes on; or 0 if a token must be cut. */
static size_t find_break(const fp_printer *p, cursor from, size_t room)
{
    const char *text = p->line.bytes;
    size_t best = 0;
    long least = 0, depth = 0;
    for (size_t i = from.at; i <= from.at + room && i < p->line.size; i++) {
        const fp_span *next =
            from.literal < p->literals.count ? &p->literals.items[from.literal] : NULL;
        long cost = i > from.at && (!next || i <= next->start) ? cost_of_break(text, i) : -1;
        long total = cost + depth * COST_OF_DEPTH + (long)(from.at + room - i);
        if (cost >= 0 && (!best || total <= least)) {
            best = i;
            least = total;
        }
        if (next && i >= next->start) {
            i = next->end - 1;
            from.literal++;
        } else {
            depth += (text[i] == '(') - (text[i] == ')');
        }
    }
    return best;
}

/* Free form can keep a character of several bytes, and a doubled quote, in one piece. */
static size_t find_cut(const fp_printer *p, size_t at, size_t room)
{
    const char *text = p->line.bytes;
    size_t cut = at + room;
    while (!p->is_fixed && cut > at + LEAST_PIECE &&
           (((unsigned char)text[cut] & 0xC0) == 0x80 || strchr("'\"", text[cut - 1])))
        cut--;
    return cut;
}

static void start_first_line(const fp_printer *p, sty_ion *out, const char *sentinel)
{
    size_t start = out->size, margin = fp_margin(p);
    if (sentinel) {
        sty_put_spaces(out, p->is_fixed ? 0 : margin);
        put_cased(p, out, sentinel);
        size_t used = out->size - start;
        sty_put_spaces(out, p->is_fixed && used < FIXED_START ? FIXED_START - used : 1);
    } else if (p->is_fixed) {
        if (p->label)
            sty_print(out, "%*u", LABEL_WIDTH, p->label);
        sty_put_spaces(out, FIXED_START + margin - (out->size - start));
    } else {
        if (p->label)
            sty_print(out, "%u ", p->label);
        sty_put_spaces(out, out->size - start < margin ? margin - (out->size - start) : 0);
    }
}

static void start_next_line(const fp_printer *p, sty_ion *out, const char *sentinel, bool is_cut)
{
    size_t start = out->size, margin = fp_margin(p);
    if (p->is_fixed) {
        put_cased(p, out, sentinel ? sentinel : "");
        sty_put_spaces(out,
                       out->size - start < LABEL_WIDTH ? LABEL_WIDTH - (out->size - start) : 0);
        sty_put_char(out, '&');
        sty_put_spaces(out, is_cut ? 0 : sentinel ? 1 : margin + HANG);
    } else if (sentinel) {
        sty_put_spaces(out, margin);
        put_cased(p, out, sentinel);
        sty_put(out, sentinel[2] ? "&" : " &");
        sty_put(out, is_cut ? "" : " ");
    } else {
        sty_put_spaces(out, margin + HANG);
        sty_put(out, is_cut ? "&" : "");
    }
}

/* Leaves the last line open, and gives its width. */
static size_t write_lines(const fp_printer *p, sty_ion *out, const char *sentinel)
{
    size_t width = p->is_fixed ? FP_FIXED_WIDTH : FP_FREE_WIDTH, start = out->size;
    const char *text = p->line.bytes;
    cursor from = {0};
    start_first_line(p, out, sentinel);
    while (out->size - start + p->line.size - from.at > width) {
        size_t room = width - (out->size - start) - (p->is_fixed ? 0 : AMPERSAND_WIDTH);
        size_t end = find_break(p, from, room);
        bool is_cut = end == 0;
        end = is_cut ? find_cut(p, from.at, room) : end;
        sty_put_bytes(out, text + from.at, end - from.at);
        sty_put(out, p->is_fixed ? "\n" : is_cut ? "&\n" : " &\n");
        for (from.at = end; !is_cut && from.at < p->line.size && text[from.at] == ' ';)
            from.at++;
        while (from.literal < p->literals.count && p->literals.items[from.literal].end <= from.at)
            from.literal++;
        start = out->size;
        start_next_line(p, out, sentinel, is_cut);
    }
    sty_put_bytes(out, text + from.at, p->line.size - from.at);
    return out->size - start;
}

/* Only the last comment can end the line, and only if it fits. The others go before it. */
static void write_with_comments(fp_printer *p)
{
    sty_ion lines = {0}, beside = {0};
    size_t count = p->besides.count, used = write_lines(p, &lines, NULL);
    bool fits = fp_word_beside(p, p->besides.items[count - 1], &beside) &&
                used + beside.size <= (p->is_fixed ? FP_FIXED_WIDTH : FP_WIDEST);
    for (size_t i = 0; i < count - fits; i++)
        fp_print_comment(p, p->besides.items[i]);
    sty_put_bytes(p->out, lines.bytes, lines.size);
    sty_put_bytes(p->out, beside.bytes, fits ? beside.size : 0);
    p->besides.count = 0;
    sty_ion_release(&lines);
    sty_ion_release(&beside);
}

static void clear_line(fp_printer *p)
{
    sty_put_char(p->out, '\n');
    p->line.size = 0;
    p->literals.count = 0;
}

void fp_end_line(fp_printer *p)
{
    const char *text = sty_ion_text(&p->line);
    if (p->excerpt_limit && p->label)
        sty_print(p->out, "%u %s", p->label, text);
    else if (p->excerpt_limit)
        sty_put(p->out, text);
    else if (p->besides.count > 0)
        write_with_comments(p);
    else
        write_lines(p, p->out, NULL);
    p->label = 0;
    clear_line(p);
}

void fp_put_line(fp_printer *p, const char *text)
{
    fp_put(p, text);
    fp_end_line(p);
}

void fp_end_directive(fp_printer *p, const char *sentinel)
{
    const char *text = sty_ion_text(&p->line);
    if (p->is_fixed && strcmp(sentinel, "!mic$") == 0)
        sentinel = "cmic$";
    for (size_t i = 0; i < p->besides.count; i++)
        fp_print_comment(p, p->besides.items[i]);
    p->besides.count = 0;
    if (p->excerpt_limit) {
        put_cased(p, p->out, sentinel);
        sty_print(p->out, " %s", text);
    } else {
        write_lines(p, p->out, sentinel);
    }
    clear_line(p);
}

void fp_place_label(fp_printer *p, unsigned number, bool is_target)
{
    fp_flush_label(p);
    p->label = number;
    p->label_is_target = is_target;
}

void fp_flush_label(fp_printer *p)
{
    if (p->label)
        fp_put_line(p, "continue");
}
