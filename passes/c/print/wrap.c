/* Breaks long lines. A list in braces that does not fit is opened out as a block. Anything else is
 * broken at the space that is least deep in brackets and follows the weakest operator. */
#include "text.h"

#include <limits.h>

enum {
    CONTINUATION = 2 * CP_INDENT_WIDTH,
    MIN_ROOM = 40,      /* what a line may hold, however far it is indented */
    MAX_MARGIN = 80,    /* beyond it, nested lists are indented no further */
    RANKS = 8,          /* of breaks at one depth */
    NO_BREAK = INT_MAX, /* the rank of other spaces */
};

/* Past the literal or comment that starts at `at`, or else past one character. */
static const char *step(const char *at, const char *end)
{
    if (*at == '"' || *at == '\'') {
        char quote = *at++;
        while (at < end && *at != quote)
            at += *at == '\\' && at + 1 < end ? 2 : 1;
        return at < end ? at + 1 : end;
    }
    if (*at == '/' && at + 1 < end && at[1] == '*') {
        const char *close = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
        return close ? close + 2 : end;
    }
    return at + 1;
}

static int nesting(char c)
{
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

/* The first `stop` or closing bracket that is in no brackets, or else `end`. */
static const char *find_outside(const char *at, const char *end, char stop)
{
    for (int depth = 0; at < end; at = step(at, end)) {
        depth += nesting(*at);
        if (depth < 0 || (depth == 0 && *at == stop))
            break;
    }
    return at;
}

static const char *find_close(const char *opening, const char *end)
{
    return find_outside(opening + 1, end, '\0');
}

static bool is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/* How bad a break at this space is. There is always text on both sides of it. */
static int rank_of_space(const char *space, const char *begin)
{
    bool is_doubled = space - begin > 1 && space[-2] == space[-1];
    bool is_alone = space - begin > 1 && space[-2] == ' ';
    switch (space[-1]) {
    case ';': return 0;
    case ',': return 1;
    case '"': return space[1] == '"' ? 1 : NO_BREAK;
    case '?':
    case ':': return 2;
    case '|': return is_doubled ? 3 : 5;
    case '&': return is_doubled ? 4 : 5;
    case '^':
    case '<':
    case '>':
    case '+':
    case '-':
        return is_alone || (is_doubled && space[-1] != '+' && space[-1] != '-') ? 5 : NO_BREAK;
    case '*':
    case '/':
    case '%': return is_alone ? 6 : NO_BREAK;
    case '=': return is_alone ? 2 * RANKS : 5;
    case ')': return is_word_character(space[1]) ? 2 : NO_BREAK; /* beside an attribute */
    default: return NO_BREAK;
    }
}

/* How bad a break after this character is. One at a parenthesis is a last resort. */
static int rank_of(const char *at, const char *begin, const char *end)
{
    if (at == begin || at + 1 == end)
        return NO_BREAK;
    if (*at == '(')
        return is_word_character(at[-1]) && at[1] != ')' && at[1] != '(' ? 2 * RANKS : NO_BREAK;
    if (*at == ')' && at[1] == '(')
        return 3 * RANKS;
    return *at == ' ' ? rank_of_space(at, begin) : NO_BREAK;
}

/* Where the text that starts a line is best cut: at a space or parenthesis, at a `{` whose list
 * does not fit, or nowhere, which gives `end`. */
static const char *choose_cut(const char *begin, const char *end, size_t room)
{
    const char *best = end;
    int best_rank = NO_BREAK, depth = 0;
    for (const char *at = begin; at < end; at = step(at, end)) {
        size_t column = (size_t)(at - begin);
        if (column + (*at != ' ') > room && best != end)
            break;
        if (*at == '{' && at + 1 < end) {
            const char *close = find_close(at, end);
            if (close < end && close > at + 1 && (size_t)(close - begin) + 2 > room)
                return at;
            if (close < end) {
                at = close;
                continue;
            }
        }
        depth += nesting(*at);
        int rank = rank_of(at, begin, end);
        if (rank == NO_BREAK)
            continue;
        rank += RANKS * (depth + (column < room / 4 ? 2 : 0));
        if (rank <= best_rank) {
            best = at;
            best_rank = rank;
        }
    }
    return best;
}

static size_t room_after(size_t column)
{
    return column + MIN_ROOM < CP_LINE_WIDTH ? CP_LINE_WIDTH - column : MIN_ROOM;
}

static void new_line(sty_ion *out, size_t margin)
{
    sty_put_char(out, '\n');
    sty_put_spaces(out, margin < MAX_MARGIN ? margin : MAX_MARGIN);
}

static void flow(sty_ion *out, const char *at, const char *end, size_t margin);

/* Plain values fill their lines. Designated ones and inner lists take a line each. */
void cp_wrap_values(sty_ion *out, const char *at, const char *end, size_t margin)
{
    size_t room = 0;
    while (at < end) {
        const char *comma = find_outside(at, end, ',');
        size_t size = (size_t)(comma - at) + 1;
        bool stands_alone =
            *at == '{' || *at == '[' || (*at == '.' && (at[1] < '0' || at[1] > '9'));
        if (stands_alone || size + 1 > room) {
            new_line(out, margin);
            room = room_after(margin);
        } else {
            sty_put_char(out, ' ');
            room--;
        }
        flow(out, at, comma, margin);
        sty_put_char(out, ',');
        room = stands_alone || size > room ? 0 : room - size;
        at = comma + 1 < end ? comma + 2 : end;
    }
}

/* Writes the text, which starts at the margin. */
static void flow(sty_ion *out, const char *at, const char *end, size_t margin)
{
    size_t indent = margin;
    while ((size_t)(end - at) > room_after(indent)) {
        const char *cut = choose_cut(at, end, room_after(indent));
        if (cut == end)
            break;
        sty_put_bytes(out, at, (size_t)(cut - at));
        if (*cut == '{') {
            sty_put_char(out, '{');
            at = find_close(cut, end);
            cp_wrap_values(out, cut + 1, at, indent + CP_INDENT_WIDTH);
        } else {
            sty_put_bytes(out, cut, *cut != ' ');
            at = cut + 1;
            indent = margin + CONTINUATION;
        }
        new_line(out, indent);
    }
    sty_put_bytes(out, at, (size_t)(end - at));
}

void cp_wrap(sty_ion *out, const char *line, size_t size)
{
    size_t margin = strspn(line, " ");
    sty_put_spaces(out, margin);
    flow(out, line + margin, line + size, margin);
}
