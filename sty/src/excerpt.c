/* The source line under a diagnostic. Only a window around the column is read, so a line of any
 * length costs the same. */
#include "excerpt.h"

#include <fcntl.h>
#include <sty/harmless.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WINDOW = 160, TAB_WIDTH = 4, BLOCK = 16 << 10 };

typedef struct window {
    char text[WINDOW + 1];
    size_t size, caret;
    bool cut_before, cut_after;
} window;

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The size of the printable UTF-8 character that starts the text, or 0. */
static size_t printable_size(const char *text, size_t size)
{
    unsigned char lead = (unsigned char)text[0];
    if (lead < 0x80)
        return lead >= ' ' && lead != 0x7F;
    size_t needed = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC2 || lead > 0xF4 || needed > size)
        return 0;
    uint32_t code = lead & (0x7FU >> needed);
    for (size_t i = 1; i < needed; i++) {
        if (!is_continuation(text[i]))
            return 0;
        code = code << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    static const uint32_t lowest[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    bool is_character = code <= 0x10FFFF && !surrogate && code != 0xFFFE && code != 0xFFFF;
    return code < lowest[needed] || !is_character || reorders ? 0 : needed;
}

size_t sty_put_harmless(sty_ion *out, const char *text, size_t size)
{
    size_t shown = 0;
    for (size_t at = 0; at < size;) {
        size_t span = printable_size(text + at, size - at);
        if (span > 0) {
            sty_put_bytes(out, text + at, span);
            at += span;
            shown++;
        } else if (text[at] == '\t') {
            sty_put_spaces(out, TAB_WIDTH);
            at++;
            shown += TAB_WIDTH;
        } else {
            sty_print(out, "\\x%02x", (unsigned char)text[at++]);
            shown += strlen("\\x00");
        }
    }
    return shown;
}

/* Finds the offsets of the line's first byte and of its end. */
static bool locate_line(int descriptor, uint32_t line, off_t *start, off_t *end)
{
    char block[BLOCK];
    off_t offset = 0;
    *start = 0;
    for (ssize_t got; (got = read(descriptor, block, sizeof block)) > 0; offset += got) {
        const char *limit = block + got;
        for (const char *at = block; (at = memchr(at, '\n', (size_t)(limit - at))); at++) {
            *end = offset + (at - block);
            if (--line == 0)
                return true;
            *start = *end + 1;
        }
    }
    *end = offset;
    return line == 1 && *end > *start;
}

static bool read_window(int descriptor, sty_position where, window *view)
{
    off_t start, end;
    if (!locate_line(descriptor, where.line, &start, &end))
        return false;
    off_t caret = start + (where.column > 0 ? where.column - 1 : 0);
    if (caret > end)
        caret = end;
    off_t from = end - start > WINDOW && caret - start > WINDOW / 2 ? caret - WINDOW / 2 : start;
    view->cut_before = from > start;
    view->cut_after = end - from > WINDOW;
    view->size = view->cut_after ? WINDOW : (size_t)(end - from);
    if (pread(descriptor, view->text, view->size + view->cut_after, from) < (ssize_t)view->size)
        return false;
    while (view->cut_after && view->size > WINDOW - 3 && is_continuation(view->text[view->size]))
        view->size--;
    if (!view->cut_after && view->size > 0 && view->text[view->size - 1] == '\r')
        view->size--;
    view->caret = (size_t)(caret - from) < view->size ? (size_t)(caret - from) : view->size;
    return true;
}

/* Even opening a FIFO or a device has effects, so the kind of file is checked first. */
static bool load_window(sty_position where, window *view)
{
    struct stat status;
    if (!where.file || where.line == 0 || stat(where.file, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return false;
    int descriptor = open(where.file, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool found = read_window(descriptor, where, view);
    close(descriptor);
    return found;
}

void sty_put_excerpt(sty_ion *out, sty_position where, const char *caret)
{
    window view = {0};
    if (!load_window(where, &view))
        return;
    size_t first = 0;
    while (view.cut_before && first < 3 && is_continuation(view.text[first]))
        first++;
    const char *margin = view.cut_before ? "    ..." : "    ";
    sty_put(out, margin);
    size_t indent = strlen(margin) + sty_put_harmless(out, view.text + first, view.caret - first);
    sty_put_harmless(out, view.text + view.caret, view.size - view.caret);
    sty_put(out, view.cut_after ? "...\n" : "\n");
    if (where.column > 0) {
        sty_put_spaces(out, indent);
        sty_print(out, "%s\n", caret);
    }
}
