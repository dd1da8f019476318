/* The lines of the text style. Positions are held back, and listed at the end of their line. */
#ifndef ZOT_TEXT_PAGE_H
#define ZOT_TEXT_PAGE_H

#include "style.h"

typedef struct text_page {
    sty_ion *out;
    sty_ion line;    /* what is written goes here first */
    sty_ion remarks; /* of print hooks, for the end of the line */
    size_t depth;
    STY_VECTOR(sty_position) positions;
    const char *file; /* the last one named */
    sty_ion quoted;   /* that file, as it is written */
    bool knows_file;
} text_page;

/* Notes the position and the remarks of an object that starts on this line. */
static inline void text_note_position(text_page *page, const zot_object *object,
                                      const text_style *style)
{
    if (style->has_remarks)
        zot_put_remark(object, &page->remarks);
    if (style->file_offset)
        STY_PUSH(&page->positions,
                 (sty_position){ZOT_FIELD(const char *, object, style->file_offset),
                                ZOT_FIELD(uint32_t, object, style->line_offset),
                                ZOT_FIELD(uint32_t, object, style->column_offset)});
}

/* Ends the line, and indents the next. */
void text_new_line(text_page *page);
void text_page_release(text_page *page);

#endif
