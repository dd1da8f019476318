/* Writes `@"file":line:column,column,...`, leaving out the file and line while they stay the same.
 */
#include "page.h"

#include "printer.h"

enum { POSITION_COLUMN = TEXT_MOST_SPACES, LONGEST_POSITION = sizeof ",4294967295:4294967295" };

static bool is_nowhere(sty_position where)
{
    return ((uintptr_t)where.file | where.line | where.column) == 0;
}

static inline void store_pair(char *at, uint32_t number)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    memcpy(at, &pairs[2 * (size_t)number], 2);
}

/* Returns the end of the digits. */
static inline char *store_number(char *at, uint32_t number)
{
    if (number < 100) {
        store_pair(at, number < 10 ? 10 * number : number);
        return at + 1 + (number >= 10);
    }
    char *end = at + 3;
    for (uint64_t limit = 1000; number >= limit; limit *= 10)
        end++;
    char *digit = end;
    for (; number >= 100; number /= 100)
        store_pair(digit -= 2, number % 100);
    if (number >= 10)
        store_pair(at, number);
    else
        *at = (char)('0' + number);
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
    const sty_position *where = page->positions.items, *end = where + page->positions.count;
    for (char before = '@'; where < end; where++, before = ',') {
        char *at = sty_ion_room(out, LONGEST_POSITION);
        *at++ = before;
        out->size++;
        if (is_nowhere(*where))
            continue;
        if (where->file != page->file || !page->knows_file) {
            put_file(page, where->file);
            at = sty_ion_room(out, LONGEST_POSITION);
            line = -1;
        }
        if (where->line != line) {
            line = where->line;
            at = store_number(at, where->line);
            *at++ = ':';
        }
        out->size = (size_t)(store_number(at, where->column) - out->bytes);
    }
}

void text_new_line(text_page *page)
{
    size_t width = page->line.size;
    sty_put_bytes(page->out, page->line.bytes, width);
    while (page->positions.count > 0 && is_nowhere(STY_LAST(&page->positions)))
        page->positions.count--;
    if (page->positions.count > 0) {
        text_put_spaces(page->out, width + 2 < POSITION_COLUMN ? POSITION_COLUMN - width : 2);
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
