/* The names in text that the parser never sees: headers as they lie on disk, and macros. */
#include "includes.h"

bool cr_is_word_part(char c)
{
    /* A bit for each digit and `$`, then for each letter and `_`. */
    static const uint64_t parts[] = {0x03ff001000000000, 0x07fffffe87fffffe, UINT64_MAX,
                                     UINT64_MAX};
    return parts[(unsigned char)c >> 6] >> (c & 63) & 1;
}

static const char *past_comment(const char *p, const char *end)
{
    while ((p = memchr(p, '*', (size_t)(end - p))))
        if (*++p == '/')
            return p + 1;
    return end;
}

/* A quote that has no partner, as in `#error don't`, ends with its line. */
static const char *past_literal(const char *p, const char *end)
{
    char quote = *p++;
    while (p < end && *p != quote && *p != '\n')
        p += *p == '\\' && p + 1 < end ? 2 : 1;
    return p < end ? p + 1 : end;
}

cr_text cr_next_word(const char **at, const char *end)
{
    const char *p = *at;
    while (p < end) {
        if (cr_is_word_part(*p)) {
            const char *start = p;
            while (cr_is_word_part(*p))
                p++;
            *at = p;
            if (*start < '0' || *start > '9')
                return (cr_text){start, (size_t)(p - start)};
        } else if (*p == '"' || *p == '\'') {
            p = past_literal(p, end);
        } else if (*p == '/' && p[1] == '*') {
            p = past_comment(p + 2, end);
        } else {
            p += *p == '/' && p[1] == '/' ? strcspn(p, "\n") : 1;
        }
    }
    *at = end;
    return (cr_text){0};
}
