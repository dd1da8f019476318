/* gcc lets a pragma that means nothing to its parser stand between any two tokens. The grammar has
 * pragmas only between items, so one that stands elsewhere moves to the front of its item. */
#include "expressions.h"
#include "statements.h"

#include <ctype.h>

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Just past the last token before the line. Directives are passed over, but only once each. */
static const char *previous_end(cr_reader *r, const char *line)
{
    const char *end = line;
    while (end > r->text_start && end != r->pragma_line) {
        const char *newline = memrchr(r->text_start, '\n', (size_t)(end - 1 - r->text_start));
        const char *start = newline ? newline + 1 : r->text_start;
        if (!strchr("#\n", start[strspn(start, " \t\r")]))
            break;
        end = start;
    }
    if (end == r->pragma_line)
        end = r->pragma_follows;
    while (end > r->text_start && isspace((unsigned char)end[-1]))
        end--;
    r->pragma_line = line;
    return r->pragma_follows = end;
}

static bool can_start_item(const cr_reader *r, const char *end)
{
    const char *word = end;
    while (word > r->text_start && is_word_byte(word[-1]))
        word--;
    return end == r->text_start || strchr(";{}:)/", end[-1]) ||
           cr_is_among(word, (size_t)(end - word), "do else");
}

/* Whether what comes after the directives can only go on with something. */
static bool continues(cr_reader *r, const char *next)
{
    if (next < r->pragma_precedes)
        next = r->pragma_precedes;
    while (*(next += strspn(next, " \t\r\n")) == '#')
        next += strcspn(next, "\n");
    r->pragma_precedes = next;
    if (*next == '+' || *next == '-')
        return next[1] != *next;
    if (*next == '{')
        return r->scope->kind == CR_FILE;
    return (*next && strchr(",=?:.|^<>%)]", *next)) ||
           (strncmp(next, "else", 4) == 0 && !is_word_byte(next[4]));
}

bool cr_move_stray_pragma(cr_reader *r, zot_object *pragma, cr_text line, sty_position at)
{
    const char *text = pyg_pragma_text(pragma);
    if (cr_pragma_leads(pragma) || cr_is_among(text, strcspn(text, " \t"), "omp acc"))
        return false;
    const cr_scope *listed = r->scope;
    while (!listed->has_begun && listed->outer)
        listed = listed->outer;
    /* The scanner has put a NUL after the line. */
    const char *next = line.bytes + line.size + (line.bytes + line.size < r->text_end);
    bool is_stray = r->frame != listed->frame || r->brackets > listed->brackets ||
                    r->is_in_enumeration || !can_start_item(r, previous_end(r, r->line_start)) ||
                    continues(r, next);
    if (is_stray)
        cr_add_pragma(r, pragma, at);
    return is_stray;
}
