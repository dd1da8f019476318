/* The two source forms: which lines are comments, which start a statement and which continue one.
 */
#include "parser.h"

#include <sty/encoding.h>

enum { MARK_COLUMN = 6 };

static void read_comment_line(fs_lines *in, const char *mark)
{
    if (!fs_read_directive(in, mark))
        fs_add_comment(in, mark + 1, false);
}

/* The first six columns of a card. A tab among them skips the rest, and a digit after it is a
 * continuation mark. */
typedef struct margin {
    const char *text; /* column 7 */
    const char *stray;
    uint32_t label;
    bool has_label, is_continuation;
} margin;

static margin read_margin(const char *at, const char *end)
{
    margin m = {0};
    for (int column = 1; column <= MARK_COLUMN && at < end; column++) {
        char c = *at++;
        if (c == '\t') {
            m.is_continuation = at < end && *at >= '1' && *at <= '9';
            at += m.is_continuation;
            break;
        }
        if (fs_is_blank(c))
            continue;
        if (column == MARK_COLUMN) {
            m.is_continuation = c != '0';
        } else if (c == '!') {
            at--;
            break;
        } else if (fs_is_digit(c)) {
            m.label = m.label * 10 + (uint32_t)(c - '0');
            m.has_label = true;
        } else if (!m.stray) {
            m.stray = at - 1;
        }
    }
    m.text = at;
    return m;
}

static void refuse_margin(fs_lines *in, const char *stray)
{
    fs_close_statement(in);
    fs_error(in->p, fs_position(in, stray),
             "columns 1 to 5 of fixed form hold only a label; if this is free form, name the file "
             ".f90 or use --set fortran.form=free");
    in->p->has_stopped = true;
}

static void start_card(fs_lines *in, const margin *m)
{
    sty_position at = fs_position(in, fs_skip_blanks(in->start, in->end));
    if (!m->is_continuation) {
        fs_open_statement(in, at);
        in->label = m->label;
        if (m->has_label && m->label == 0)
            fs_error(in->p, at, "a label cannot be zero");
    } else if (!in->is_open || in->sentinel) {
        fs_open_statement(in, at);
        fs_error(in->p, at, "this line has a mark in column 6, but no statement to continue");
    } else {
        fs_continue_statement(in);
        if (m->has_label)
            fs_error(in->p, at, "a continuation line cannot have a label");
    }
}

static void read_card(fs_lines *in)
{
    if (in->start < in->end &&
        (fs_lower(*in->start) == 'c' || *in->start == '*' || *in->start == '!')) {
        read_comment_line(in, in->start);
        return;
    }
    margin m = read_margin(in->start, in->end);
    if (m.stray) {
        refuse_margin(in, m.stray);
        return;
    }
    size_t length = in->p->form.line_length, size = (size_t)(in->end - m.text);
    size_t room = length ? length - MARK_COLUMN : size;
    const char *end = size > room ? m.text + room : in->end;
    if (!m.has_label && !m.is_continuation) {
        const char *first = fs_skip_blanks(m.text, end);
        if (first == end) {
            fs_add_comment(in, NULL, false);
            return;
        }
        if (*first == '!') {
            read_comment_line(in, first);
            return;
        }
    }
    start_card(in, &m);
    fs_gather(in, m.text, end);
    if (size < room)
        fs_pad(in, room - size);
}

static void read_free_line(fs_lines *in)
{
    const char *first = fs_skip_blanks(in->start, in->end);
    if (first == in->end) {
        fs_add_comment(in, NULL, false);
        return;
    }
    if (*first == '!') {
        read_comment_line(in, first);
        return;
    }
    if (in->is_continued && !in->sentinel) {
        fs_continue_statement(in);
        in->is_continued = false;
        if (*first == '&')
            first++;
        else if (!in->quote && !in->hollerith)
            first = in->start;
    } else {
        fs_open_statement(in, fs_position(in, first));
    }
    fs_gather(in, first, in->end);
    if (!in->is_continued)
        fs_close_statement(in);
}

void fs_read_lines(fs_lines *in, const char *text, size_t size)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *end = text + size;
    if (size >= 3 && memcmp(text, byte_order_mark, 3) == 0)
        text += 3;
    /* Old systems end a file with a control-Z. */
    if (text < end && end[-1] == '\x1a')
        end--;
    char separator = memchr(text, '\n', (size_t)(end - text)) ? '\n' : '\r';
    const char *encoding = text < end ? sty_wide_encoding(text, (size_t)(end - text)) : NULL;
    if (encoding) {
        fs_error(in->p, (sty_position){in->file, 1, 1}, "this file is in %s; save it as UTF-8",
                 encoding);
        in->p->has_stopped = true;
    }
    for (; text < end && !in->p->has_stopped; in->line++) {
        const char *line_break = memchr(text, separator, (size_t)(end - text));
        in->start = text;
        in->end = line_break ? line_break : end;
        text = line_break ? line_break + 1 : end;
        while (in->end > in->start && in->end[-1] == '\r')
            in->end--;
        if (in->p->has_openmp)
            fs_uncover_conditional(in);
        if (in->start < in->end && *in->start == '#')
            fs_read_line_marker(in);
        else if (in->p->form.is_fixed)
            read_card(in);
        else
            read_free_line(in);
    }
    fs_close_statement(in);
}
