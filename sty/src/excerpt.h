/* Showing users' text on a terminal. */
#ifndef STY_EXCERPT_H
#define STY_EXCERPT_H

#include <sty/ion.h>
#include <sty/therapist.h>

/* Appends the text, with control characters and invalid UTF-8 as `\xNN` and a tab as spaces.
 * Returns the number of characters that this shows. */
size_t sty_put_harmless(sty_ion *out, const char *text, size_t size);
/* Appends the line at `where` and, under its column, a line that ends in `caret`. Appends nothing
 * unless the file is regular and has that line. */
void sty_put_excerpt(sty_ion *out, sty_position where, const char *caret);

#endif
