/* Showing users' text on a terminal. */
#ifndef STY_EXCERPT_H
#define STY_EXCERPT_H

#include <sty/ion.h>
#include <sty/therapist.h>

/* Appends the line at `where` and, under its column, a line that ends in `caret`. Appends nothing
 * unless the file is regular and has that line. */
void sty_put_excerpt(sty_ion *out, sty_position where, const char *caret);

#endif
