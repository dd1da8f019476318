/* Matching a preprocessed line with the line that was written. Tokens are paired from the end, then
 * from the start. What stands where a macro was is its expansion, up to the token after its use.
 *
 *     written        x = MAX(a, b) + LIMIT;
 *     preprocessed   x = ((a) > (b) ? (a) : (b)) + 10;
 *
 * Every punctuation character counts as a token here, which is as good and quicker. */
#include "original.h"

static bool is_in_word(char c)
{
    return (unsigned)((c | ' ') - 'a') < 26 || (unsigned)(c - '0') < 10 || c == '_' || c == '$' ||
           (c & 0x80);
}

void cr_split_line(cr_tokens *tokens, const char *line, const char *at, const char *end)
{
    while (at < end && *at != '\n') {
        const char *start = at;
        if (is_in_word(*at)) {
            while (is_in_word(*at))
                at++;
        } else if (cr_is_blank(*at)) {
            at++;
            continue;
        } else if (*at == '"' || *at == '\'') {
            at = cr_skip_literal(at, end);
        } else if (*at == '/' && (at = cr_skip_comment(at, end)) != start) {
            if (memchr(start, '\n', (size_t)(at - start)))
                return;
            continue;
        } else {
            at++;
        }
        STY_PUSH(tokens,
                 (cr_token){start, (uint32_t)(at - start), (uint32_t)(start - line) + 1, false});
        if (!is_in_word(*start) && at > start + 1 && memchr(start, '\n', (size_t)(at - start)))
            return;
    }
}

static bool is_same(const cr_token *a, const cr_token *b)
{
    return a->size == b->size && *a->bytes == *b->bytes && memcmp(a->bytes, b->bytes, a->size) == 0;
}

static bool is_name(const cr_token *token)
{
    return is_in_word(*token->bytes) && (unsigned)(*token->bytes - '0') >= 10;
}

static int nesting(const cr_token *token)
{
    char c = *token->bytes;
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

/* Past a macro's name and its arguments. */
static const cr_token *skip_use(const cr_token *at, const cr_token *end)
{
    if (++at == end || *at->bytes != '(')
        return at;
    for (int depth = 0; at < end;) {
        depth += (*at->bytes == '(') - (*at->bytes == ')');
        at++;
        if (depth == 0)
            break;
    }
    return at;
}

/* Gives the macro the tokens up to `next`, which may be NULL, and returns the first one left. */
static cr_token *expand(cr_token *at, const cr_token *end, const cr_token *macro,
                        const cr_token *next)
{
    for (int depth = 0; at < end && !(next && depth <= 0 && is_same(at, next)); at++) {
        depth += nesting(at);
        at->column = macro->column;
        at->is_expanded = true;
    }
    return at;
}

bool cr_match_line(cr_tokens *preprocessed, const cr_tokens *written)
{
    if (written->count == 0 || preprocessed->count == 0)
        return preprocessed->count == 0;
    cr_token *at = preprocessed->items, *end = at + preprocessed->count;
    const cr_token *source = written->items, *source_end = source + written->count;
    while (at < end && source < source_end && is_same(at, source))
        (at++)->column = (source++)->column;
    /* The first token that differs is a macro, so it is not to be paired. */
    while (at < end && source + 1 < source_end && is_same(end - 1, source_end - 1))
        (--end)->column = (--source_end)->column;
    bool is_explained = at == end || (source < source_end && is_name(source));
    while (at < end && source < source_end) {
        if (is_same(at, source)) {
            (at++)->column = (source++)->column;
            continue;
        }
        const cr_token *macro = source;
        source = skip_use(source, source_end);
        at = expand(at, end, macro, source < source_end ? source : NULL);
    }
    expand(at, end, source - 1, NULL);
    /* Joined lines are put out in more ways than one. */
    const cr_token *last = &STY_LAST(written);
    return is_explained || *last->bytes == '\\' || memchr(last->bytes, '\n', last->size);
}
