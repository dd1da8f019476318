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
    bool knows_file;
} text_page;

/* Notes the position and the remarks of an object that starts on this line. */
void text_note_position(text_page *page, const zot_object *object, const text_style *style);
/* Ends the line, and indents the next. */
void text_new_line(text_page *page);
void text_page_release(text_page *page);

#endif
