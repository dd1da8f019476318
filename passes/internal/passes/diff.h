/* Comparing two programs, but for their numbering and their positions in the source. */
#ifndef SUIF_DIFF_H
#define SUIF_DIFF_H

#include <zot/object.h>

/* Writes what differs between two file sets, and nothing if they are equal. They may belong to
 * different contexts, and need not verify. With `only`, it compares the definitions of that name,
 * and the types and symbols that they use.
 *
 * Both programs lose their positions, and their temporaries are numbered anew. False, with a
 * report, if they cannot be compared. */
bool suif_diff(zot_object *old_program, zot_object *new_program, const char *only, sty_ion *out,
               bool *are_equal);

#endif
