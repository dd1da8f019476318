/* Writing the C printer's text: words, lines and their wrapping. */
#ifndef C_PRINT_TEXT_H
#define C_PRINT_TEXT_H

#include "printer.h"

/* text.c and wrap.c */

static inline void cp_put(cp_printer *p, const char *text)
{
    sty_put(p->out, text);
}
static inline void cp_char(cp_printer *p, char c)
{
    sty_put_char(p->out, c);
}
/* A space, unless the line is empty or ends in a space, an opening bracket or a `*`. */
void cp_gap(cp_printer *p);
void cp_word(cp_printer *p, const char *text);
void cp_start_line(cp_printer *p);
void cp_end_line(cp_printer *p);
/* A `;`, and the end of the line. */
void cp_end_statement(cp_printer *p);
void cp_line(cp_printer *p, const char *text);
/* Writes one line of C with no newline, broken where it reads best. */
void cp_wrap(sty_ion *out, const char *line, size_t size);
/* Writes values that are separated by ", " on as many new lines as they fill, each with a comma. */
void cp_wrap_values(sty_ion *out, const char *at, const char *end, size_t margin);
/* Whether a blank line after the text would separate anything. */
bool cp_takes_blank_line(const sty_ion *text);
/* Between these the text goes to a buffer of its own, and then to the end of the scope's. */
void cp_begin_item(cp_printer *p);
void cp_end_item(cp_printer *p);

/* lines.c. The marks do nothing unless the option `lines` is set. */

/* Says where the text that follows came from. */
void cp_mark(cp_printer *p, const zot_object *object);
/* As cp_mark, if the expression has a position of its own. */
void cp_mark_operand(cp_printer *p, const zot_object *e);
/* Replaces the marks in the finished text with the `#line` directives that it needs. */
void cp_resolve_marks(cp_printer *p, sty_ion *text);

#endif
