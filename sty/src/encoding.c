/* Wide encodings are only recognized, so that a refusal can name its cause. */
#include <sty/encoding.h>

#include <string.h>
#include <sty/file.h>

const char *sty_wide_encoding(const char *text, size_t size)
{
    if (size < 4)
        return NULL;
    if (memcmp(text, "\xff\xfe\0\0", 4) == 0 || memcmp(text, "\0\0\xfe\xff", 4) == 0)
        return "UTF-32";
    bool is_marked = memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0;
    bool alternates = !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
    return is_marked || alternates ? "UTF-16" : NULL;
}

bool sty_check_encoding(sty_therapist *doc, const char *path, const char *text, size_t size)
{
    const char *encoding = sty_wide_encoding(text, size);
    return STY_WANT(doc, !encoding, STY_IN_FILE(sty_input_name(path)),
                    "this file is in %s; save it as UTF-8", encoding);
}

void sty_end_lines_with_newlines(sty_ion *text)
{
    char *end = text->bytes + text->size;
    for (char *at = text->bytes; (at = memchr(at, '\r', (size_t)(end - at))); at++)
        if (at + 1 == end || at[1] != '\n')
            *at = '\n';
}
