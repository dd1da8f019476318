/* Text that another system saved. */
#ifndef STY_ENCODING_H
#define STY_ENCODING_H

#include <sty/ion.h>
#include <sty/therapist.h>

/* "UTF-16" or "UTF-32" if the first four bytes show that, by a byte order mark or by their NULs.
 * Otherwise NULL. */
const char *sty_wide_encoding(const char *text, size_t size);
/* Refuses such a text, as the file `path`. */
bool sty_check_encoding(sty_therapist *doc, const char *path, const char *text, size_t size);
/* Replaces each carriage return that no newline follows. */
void sty_end_lines_with_newlines(sty_ion *text);

#endif
