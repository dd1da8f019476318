/* Users' text, made fit for a terminal or a label. */
#ifndef STY_HARMLESS_H
#define STY_HARMLESS_H

#include <sty/ion.h>

/* Appends the text, with control characters and invalid UTF-8 as `\xNN` and a tab as spaces.
 * Returns the number of characters that this shows. */
size_t sty_put_harmless(sty_ion *out, const char *text, size_t size);

#endif
