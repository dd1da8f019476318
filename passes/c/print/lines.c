/* `#line` directives. Items are put together out of order, so the printer only leaves marks in its
 * text, and a last sweep turns those that the compiler would get wrong into directives. */
#include "text.h"

#include <stdlib.h>

/* A mark is a NUL, the index of a position, and a copy of the character before the mark, so that
 * whoever looks at the end of the text sees the same with and without it. */
enum { INDEX_DIGITS = CP_MARK_SIZE - 2, MAX_PADDING = 3 };

static bool is_same_line(sty_position a, sty_position b)
{
    return a.file == b.file && a.line == b.line;
}

static void cp_mark_position(cp_printer *p, sty_position at)
{
    if (!p->plan->marks_lines || !at.file || at.line == 0 || at.line > INT32_MAX)
        return;
    char last = (char)(p->out->size > 0 ? p->out->bytes[p->out->size - 1] : '\n');
    cp_char(p, '\0');
    sty_print(p->out, "%08zx%c", p->marks.count, last);
    STY_PUSH(&p->marks, at);
}

void cp_mark(cp_printer *p, const zot_object *object)
{
    if (p->plan->marks_lines)
        cp_mark_position(p, zot_position(object));
}

void cp_mark_operand(cp_printer *p, const zot_object *e)
{
    if (p->plan->marks_lines && pyg_szot_file(e))
        cp_mark(p, e);
}

typedef struct sweep {
    sty_ion *out;
    sty_position counted; /* what the compiler takes the open line for */
    size_t line_start;
    bool is_settled; /* a mark has spoken for the open line */
} sweep;

static void put_directive(sty_ion *out, sty_position at, bool with_file)
{
    sty_print(out, "#line %u%s", (unsigned)at.line, with_file ? " \"" : "\n");
    if (!with_file)
        return;
    for (const unsigned char *c = (const unsigned char *)at.file; *c; c++) {
        if (*c < ' ' || *c == 0x7f)
            sty_print(out, "\\%03o", *c);
        else
            sty_print(out, "%s%c", strchr("\"\\?", *c) ? "\\" : "", *c);
    }
    sty_put(out, "\"\n");
}

static void end_line(sweep *s)
{
    sty_put_char(s->out, '\n');
    s->counted.line++;
    s->line_start = s->out->size;
    s->is_settled = false;
}

/* Makes the open line count as `at`, by what goes before it. */
static void settle(sweep *s, sty_position at, sty_ion *held)
{
    held->size = 0;
    sty_put_bytes(held, sty_ion_text(s->out) + s->line_start, s->out->size - s->line_start);
    s->out->size = s->line_start;
    if (at.file == s->counted.file && at.line >= s->counted.line &&
        at.line - s->counted.line <= MAX_PADDING) {
        while (s->counted.line < at.line)
            end_line(s);
    } else {
        put_directive(s->out, at, at.file != s->counted.file);
    }
    s->counted = at;
    s->line_start = s->out->size;
    sty_put_bytes(s->out, sty_ion_text(held), held->size);
}

static void obey_mark(sweep *s, sty_position at, sty_ion *held)
{
    if (!is_same_line(at, s->counted)) {
        const char *line = sty_ion_text(s->out) + s->line_start;
        size_t margin = strspn(line, " ");
        if (*line == '#')
            return;
        if (s->is_settled && line[margin]) {
            while (s->out->bytes[s->out->size - 1] == ' ')
                s->out->size--;
            end_line(s);
            sty_put_spaces(s->out, margin > CP_INDENT_WIDTH ? margin : CP_INDENT_WIDTH);
        }
        settle(s, at, held);
    }
    s->is_settled = true;
}

void cp_resolve_marks(cp_printer *p, sty_ion *text)
{
    sty_ion out = {0};
    sweep s = {.out = &out};
    const char *at = sty_ion_text(text), *end = at + text->size;
    while (at < end) {
        size_t size = strcspn(at, "\r\n");
        sty_put_bytes(&out, at, size);
        at += size;
        if (at == end)
            break;
        if (*at == '\0') {
            char digits[INDEX_DIGITS + 1] = {0};
            memcpy(digits, at + 1, INDEX_DIGITS);
            obey_mark(&s, p->marks.items[strtoul(digits, NULL, 16)], &p->scratch);
            at += CP_MARK_SIZE;
        } else {
            at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
            end_line(&s);
        }
    }
    sty_ion_release(text);
    *text = out;
}
