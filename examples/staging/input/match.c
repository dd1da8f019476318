/* A backtracking matcher. An atom is a character, `.` or a set such as `[abc]`, and may be followed
 * by `*`, `+` or `?`. `^` and `$` stand for the ends of the text. */
#include <stdbool.h>

static const char *skip_atom(const char *atom)
{
    if (*atom == '[')
        while (atom[1] && *atom != ']')
            atom++;
    return atom + 1;
}

static bool accepts(const char *atom, char c)
{
    if (*atom == '.')
        return c != '\0';
    if (*atom != '[')
        return c == *atom;
    for (atom++; *atom && *atom != ']'; atom++)
        if (c == *atom)
            return true;
    return false;
}

static bool match_here(const char *pattern, const char *text);

static bool match_many(const char *atom, const char *rest, const char *text)
{
    while (!match_here(rest, text)) {
        if (!accepts(atom, *text))
            return false;
        text++;
    }
    return true;
}

static bool match_here(const char *pattern, const char *text)
{
    if (*pattern == '\0')
        return true;
    if (pattern[0] == '$' && pattern[1] == '\0')
        return *text == '\0';
    const char *rest = skip_atom(pattern);
    switch (*rest) {
    case '*': return match_many(pattern, rest + 1, text);
    case '+': return accepts(pattern, *text) && match_many(pattern, rest + 1, text + 1);
    case '?':
        if (accepts(pattern, *text) && match_here(rest + 1, text + 1))
            return true;
        return match_here(rest + 1, text);
    default: return accepts(pattern, *text) && match_here(rest, text + 1);
    }
}

bool match(const char *pattern, const char *text)
{
    if (*pattern == '^')
        return match_here(pattern + 1, text);
    do {
        if (match_here(pattern, text))
            return true;
    } while (*text++ != '\0');
    return false;
}
