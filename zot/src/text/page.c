/* Writes `@"file":line:column,column,...`, leaving out the file and line while they stay the same.
 */
#include "page.h"

#include "printer.h"

enum { POSITION_COLUMN = 64 };

static bool is_nowhere(sty_position where)
{
    return !where.file && !where.line && !where.column;
}

/* Returns the end of the digits. */
static inline char *store_number(char *at, uint32_t number)
{
    if (number < 100) {
        *at = (char)('0' + number / 10);
        at += number >= 10;
        *at = (char)('0' + number % 10);
        return at + 1;
    }
    char *end = at + 3;
    for (uint64_t limit = 1000; number >= limit; limit *= 10)
        end++;
    for (char *digit = end; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

static void put_file(text_page *page, const char *file)
{
    if (file != page->file || page->quoted.size == 0) {
        page->quoted.size = 0;
        if (file)
            text_put_quoted(&page->quoted, file, sty_length(file), '"');
        sty_put(&page->quoted, file ? ":" : "none:");
    }
    sty_put_bytes(page->out, page->quoted.bytes, page->quoted.size);
    page->file = file;
    page->knows_file = true;
}

static void put_positions(text_page *page)
{
    sty_ion *out = page->out;
    int64_t line = -1;
    for (size_t i = 0; i < page->positions.count; i++) {
        sty_position where = page->positions.items[i];
        sty_put_char(out, i == 0 ? '@' : ',');
        if (is_nowhere(where))
            continue;
        if (!page->knows_file || where.file != page->file) {
            put_file(page, where.file);
            line = -1;
        }
        char *at = sty_ion_room(out, sizeof "4294967295:4294967295");
        if (where.line != line) {
            line = where.line;
            at = store_number(at, where.line);
            *at++ = ':';
        }
        out->size = (size_t)(store_number(at, where.column) - out->bytes);
    }
}

void text_new_line(text_page *page)
{
    size_t width = page->line.size;
    sty_put_bytes(page->out, page->line.bytes, width);
    while (page->positions.count > 0 && is_nowhere(STY_LAST(&page->positions)))
        page->positions.count--;
    if (page->positions.count > 0) {
        sty_put_spaces(page->out, width + 2 < POSITION_COLUMN ? POSITION_COLUMN - width : 2);
        put_positions(page);
    }
    sty_put_bytes(page->out, page->remarks.bytes, page->remarks.size);
    sty_put_char(page->out, '\n');
    page->positions.count = page->remarks.size = page->line.size = 0;
    text_indent(&page->line, page->depth);
}

void text_page_release(text_page *page)
{
    sty_ion_release(&page->line);
    sty_ion_release(&page->remarks);
    sty_ion_release(&page->quoted);
    STY_RELEASE(&page->positions);
}
