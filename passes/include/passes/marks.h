/* `!NESTOR$` directives, by which a program limits the passes on loops to some of its code. */
#ifndef SUIF_MARKS_H
#define SUIF_MARKS_H

#include <zot/object.h>

#pragma GCC visibility push(default)

/* Whether the code is in a loop that is marked SINGLE, or is that loop, or lies between BEGIN and
 * END. In a file with no marks all code is. A BEGIN or END inside a procedure lasts at most to the
 * end of that procedure. */
bool suif_is_marked(const zot_object *code);

#pragma GCC visibility pop
#endif
