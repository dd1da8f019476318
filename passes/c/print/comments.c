/* What stands between lines of code: comments, blank lines and pragmas. A comment is printed only
 * where the reader would give it back, so one on a part of a line waits for the end of that line.
 */
#include "declarations.h"
#include "text.h"

enum { TAB_WIDTH = 8 };

bool cp_ends_in_splice(const char *text, size_t size)
{
    while (size > 0 &&
           (text[size - 1] == ' ' || (text[size - 1] >= '\t' && text[size - 1] <= '\r')))
        size--;
    return (size >= 1 && text[size - 1] == '\\') ||
           (size >= 3 && memcmp(text + size - 3, "?\?/", 3) == 0);
}

static size_t current_column(const cp_printer *p)
{
    size_t start = p->out->size, column = 0;
    while (start > 0 && p->out->bytes[start - 1] != '\n')
        start--;
    for (size_t i = start; i < p->out->size; i++)
        column += p->out->bytes[i] == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
    return column;
}

/* Its later lines move with its first. A space keeps apart the characters that would end the
 * comment or open another. */
static void print_block_comment(cp_printer *p, const char *text, size_t column)
{
    size_t size = sty_length(text);
    cp_put(p, "/*");
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        bool follows_splice = i > 0 && text[i - 1] == '\n' && cp_ends_in_splice(text, i);
        if ((c == '/' && ((i > 0 && text[i - 1] == '*') || follows_splice)) ||
            (c == '*' && i > 0 && text[i - 1] == '/'))
            cp_char(p, ' ');
        cp_char(p, (char)(c == '\0' || c == '\r' ? ' ' : c));
        if (c == '\n' && text[i + 1] != '\n')
            sty_put_spaces(p->out, column);
    }
    cp_put(p, size > 0 && text[size - 1] == '/' ? " */" : "*/");
}

/* Ends the line with the comment, and returns the column where that starts. */
static size_t print_comment(cp_printer *p, const zot_object *comment)
{
    const char *text = pyg_comment_text(comment);
    size_t size = sty_length(text), column = current_column(p);
    if (pyg_comment_is_line_comment(comment) && !p->plan->avoids_inline &&
        strcspn(text, "\r\n") == size && !cp_ends_in_splice(text, size)) {
        cp_put(p, "//");
        cp_put(p, text);
    } else {
        print_block_comment(p, text, column);
    }
    cp_char(p, '\n');
    return column;
}

static bool is_comment_at(const zot_object *annote, pyg_comment_placement_kind placement)
{
    return pyg_is_comment(annote) && pyg_comment_placement(annote) == placement;
}

/* An excerpt has none of these. */
static zot_object *annotes_of(const cp_printer *p, const zot_object *object)
{
    return p->excerpt_limit ? NULL : pyg_azot_annotes(object);
}

static bool is_closing(const zot_object *annote)
{
    return is_comment_at(suif_c_is_blank_line(annote) ? zot_next(annote) : annote,
                         PYG_COMMENT_PLACEMENT_AT_END);
}

static bool is_leading(const zot_object *annote)
{
    return is_comment_at(annote, PYG_COMMENT_PLACEMENT_BEFORE) || cp_is_printed_pragma(annote) ||
           (suif_c_is_blank_line(annote) && !is_closing(annote));
}

unsigned cp_remarks_of(const zot_object *object)
{
    unsigned kinds = 0;
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object)) {
        if (pyg_is_comment(annote))
            kinds |= 1U << pyg_comment_placement(annote);
        else if (suif_c_is_blank_line(annote))
            kinds |= is_closing(annote) ? 0 : CP_BLANK_LINE;
        else if (cp_is_printed_pragma(annote))
            kinds |= CP_PRAGMA;
    }
    return kinds;
}

bool cp_has_remarks(const zot_object *object)
{
    return (cp_remarks_of(object) & ~(unsigned)CP_BLANK_LINE) != 0;
}

static void print_own_line(cp_printer *p, const zot_object *annote)
{
    if (pyg_is_pragma(annote)) {
        cp_print_pragma(p, annote);
    } else if (suif_omp_is_directive(annote)) {
        cp_print_directive(p, annote);
    } else if (pyg_is_comment(annote)) {
        cp_start_line(p);
        print_comment(p, annote);
    } else if (!p->plan->marks_lines && (p->out->size == 0 || (cp_takes_blank_line(p->out) &&
                                                               p->out->size != p->head_end))) {
        cp_char(p, '\n');
    }
}

void cp_print_leading(cp_printer *p, const zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, annotes_of(p, object))
        if (is_leading(annote))
            print_own_line(p, annote);
    if (!pyg_is_cfo(object) && !pyg_is_file_block(object) && !pyg_is_definition_block(object))
        cp_mark(p, object);
}

void cp_print_closing(cp_printer *p, const zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, annotes_of(p, object))
        if (is_closing(annote))
            print_own_line(p, annote);
}

/* A comment can join a line of code, or else go under one that did. */
static void print_following(cp_printer *p, const zot_object *comment, bool may_join)
{
    size_t size = p->out->size;
    if (size > 0 && size == p->beside_end && may_join) {
        sty_put_spaces(p->out, p->beside_column);
    } else if (size > 0 && size == p->code_end && may_join) {
        p->out->bytes[size - 1] = ' ';
    } else {
        print_own_line(p, comment);
        return;
    }
    p->beside_column = print_comment(p, comment);
    p->beside_end = p->out->size;
}

void cp_print_opening(cp_printer *p, const zot_object *object)
{
    p->head_end = p->code_end;
    ZOT_EACH_IN_LIST (annote, annotes_of(p, object)) {
        if (is_comment_at(annote, PYG_COMMENT_PLACEMENT_BESIDE)) {
            p->beside_end = 0;
            print_following(p, annote, true);
        }
    }
}

static bool has_inside(const zot_object *object)
{
    return suif_is_scope(object) || pyg_is_cfo(object) || pyg_is_procedure(object) ||
           pyg_is_file_block(object) || suif_c_is_initializer_list(object);
}

void cp_print_trailing(cp_printer *p, const zot_object *object)
{
    static const char pop[] = "#pragma pack(pop)\n";
    if (!annotes_of(p, object))
        return;
    /* They stay with a structure, not with the directive after it. */
    size_t code_end = p->beside_end > p->code_end ? p->beside_end : p->code_end;
    bool pops = code_end + strlen(pop) == p->out->size &&
                memcmp(p->out->bytes + code_end, pop, strlen(pop)) == 0;
    if (pops)
        p->out->size = code_end;
    ZOT_EACH_IN_LIST (annote, pyg_azot_annotes(object)) {
        bool is_beside = is_comment_at(annote, PYG_COMMENT_PLACEMENT_BESIDE);
        if ((is_beside && !pyg_is_cfo(object)) ||
            is_comment_at(annote, PYG_COMMENT_PLACEMENT_AFTER) ||
            (is_comment_at(annote, PYG_COMMENT_PLACEMENT_AT_END) && !has_inside(object)))
            print_following(p, annote, is_beside);
    }
    if (pops)
        cp_put(p, pop);
}

void cp_finish_line(cp_printer *p, const zot_object *object)
{
    cp_end_line(p);
    cp_print_trailing(p, object);
}

void cp_defer_comments(cp_printer *p, const zot_object *object)
{
    ZOT_EACH_IN_LIST (annote, annotes_of(p, object))
        if (pyg_is_comment(annote) && !(is_closing(annote) && has_inside(object)))
            STY_PUSH(&p->deferred, annote);
}

void cp_print_deferred(cp_printer *p)
{
    /* A line that opens something has room for one. */
    bool opens = p->out->size < 2 || !strchr(";,:}", p->out->bytes[p->out->size - 2]);
    for (size_t i = 0; i < p->deferred.count; i++) {
        if (opens && i > 0) {
            p->indent++;
            print_own_line(p, p->deferred.items[i]);
            p->indent--;
        } else {
            print_following(p, p->deferred.items[i], true);
        }
    }
    p->deferred.count = 0;
}
