/* Comments. Whatever their text, they must read back as comments, to a preprocessor too. */
#include "printer.h"

#include <strings.h>

static char fp_comment_mark(const fp_printer *p)
{
    return (char)(!p->is_fixed ? '!' : p->is_upper ? 'C' : 'c');
}

static bool reads_as_directive(const char *text, size_t size)
{
    static const char *const sentinels[] = {"$omp", "hpf$", "nestor$", "dir$",
                                            "gcc$", "mic$", "dec$"};
    for (size_t i = 0; i < STY_COUNT(sentinels); i++)
        if (size >= strlen(sentinels[i]) &&
            strncasecmp(text, sentinels[i], strlen(sentinels[i])) == 0)
            return true;
    return size > 0 && *text == '$' && (size == 1 || strchr(" \t&0123456789", text[1]));
}

static size_t trimmed(const char *text, size_t size)
{
    while (size > 0 && (text[size - 1] == ' ' || text[size - 1] == '\t'))
        size--;
    return size;
}

/* One line of a comment, less its mark. */
static void put_text(const fp_printer *p, const char *text, size_t size, sty_ion *out)
{
    size = trimmed(text, size);
    if (reads_as_directive(text, size))
        sty_put_char(out, ' ');
    for (size_t i = 0; i < size; i++) {
        if (p->is_preprocessed && i > 0 && text[i - 1] == '/' && text[i] == '*')
            sty_put_char(out, ' ');
        sty_put_char(out, (char)(text[i] ? text[i] : ' '));
    }
    if (p->is_preprocessed && size > 0 && text[size - 1] == '\\')
        sty_put(out, " !");
}

/* A word is never cut, as no compiler minds a long comment. */
static size_t piece_of(const char *text, size_t size, size_t room)
{
    if (size <= room)
        return size;
    size_t first = strspn(text, " \t");
    for (size_t i = room; i > first; i--)
        if (text[i] == ' ')
            return i;
    const char *from = text + (first > room ? first : room);
    const char *blank = memchr(from, ' ', size - (size_t)(from - text));
    return blank ? (size_t)(blank - text) : size;
}

static void print_line(fp_printer *p, const char *text, size_t size)
{
    size_t margin = p->is_fixed ? 0 : fp_margin(p);
    size_t room = (p->is_fixed && !p->was_fixed ? FP_FIXED_WIDTH : FP_WIDEST) - margin - 1;
    size = trimmed(text, size);
    do {
        size_t piece = piece_of(text, size, room - reads_as_directive(text, size));
        sty_put_spaces(p->out, margin);
        sty_put_char(p->out, fp_comment_mark(p));
        put_text(p, text, piece, p->out);
        sty_put_char(p->out, '\n');
        text += piece;
        size -= piece;
    } while (size > 0);
}

void fp_print_comment(fp_printer *p, const zot_object *comment)
{
    const char *text = pyg_comment_text(comment), *end = text + sty_length(text);
    if (text == end && !pyg_comment_is_line_comment(comment)) {
        sty_put_char(p->out, '\n');
        return;
    }
    do {
        size_t size = strcspn(text, "\r\n");
        print_line(p, text, size);
        text += size + (text[size] == '\r' && text[size + 1] == '\n') + 1;
    } while (text < end);
}

bool fp_word_beside(const fp_printer *p, const zot_object *comment, sty_ion *out)
{
    const char *text = pyg_comment_text(comment);
    sty_put(out, " !");
    put_text(p, text, sty_length(text), out);
    return strcspn(text, "\r\n") == sty_length(text) &&
           (*text || pyg_comment_is_line_comment(comment));
}

void fp_print_comments(fp_printer *p, const zot_object *object, pyg_comment_placement_kind where)
{
    ZOT_EACH_IN_LIST (annote, object && !p->excerpt_limit ? pyg_azot_annotes(object) : NULL) {
        if (!pyg_is_comment(annote) || pyg_comment_placement(annote) != where)
            continue;
        if (where == PYG_COMMENT_PLACEMENT_BESIDE)
            STY_PUSH(&p->besides, annote);
        else
            fp_print_comment(p, annote);
    }
}

void fp_open_comments(fp_printer *p, const zot_object *object)
{
    fp_print_comments(p, object, PYG_COMMENT_PLACEMENT_BEFORE);
    fp_print_comments(p, object, PYG_COMMENT_PLACEMENT_BESIDE);
}
