/* Writes `@"file":line:column,column,...`, leaving out the file and line while they stay the same.
 */
#include "page.h"

#include "printer.h"

enum { POSITION_COLUMN = 64 };

static bool is_nowhere(sty_position where)
{
    return !where.file && !where.line && !where.column;
}

void text_note_position(text_page *page, const zot_object *object, const text_style *style)
{
    zot_put_remark(object, &page->remarks);
    if (style->file)
        STY_PUSH(&page->positions,
                 (sty_position){ZOT_FIELD(const char *, object, style->file->about.offset),
                                ZOT_FIELD(uint32_t, object, style->line->about.offset),
                                ZOT_FIELD(uint32_t, object, style->column->about.offset)});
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
            if (where.file)
                text_put_quoted(out, where.file, sty_length(where.file), '"');
            sty_put(out, where.file ? ":" : "none:");
            page->file = where.file;
            page->knows_file = true;
            line = -1;
        }
        if (where.line != line) {
            sty_put_number(out, line = where.line);
            sty_put_char(out, ':');
        }
        sty_put_number(out, where.column);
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
    STY_RELEASE(&page->positions);
}
