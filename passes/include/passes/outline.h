/* Moving statements into procedures of their own, which several threads may then run at once. */
#ifndef SUIF_OUTLINE_H
#define SUIF_OUTLINE_H

#include <passes/pass.h>

#pragma GCC visibility push(default)

typedef struct suif_outlined {
    zot_object *statement; /* it is moved, so pointers into it stay good */
    const char *name;      /* of the new procedure */
    /* The results: a static procedure that returns nothing, just before the old one, and the
     * instruction that calls it, alone in a statement where the old statement was. */
    zot_object *procedure, *call;
    void *reserved[2]; /* for later members: leave it zero */
} suif_outlined;

/* Outlines statements of the procedure, none of which may hold another. A scalar that the statement
 * cannot change is passed by value, and any other local variable is used in place through a
 * pointer. Local types and thread-local variables move to the file. If a statement cannot be moved,
 * as when a jump leaves it, this reports why, changes nothing and returns false. */
bool suif_outline(suif_run *run, zot_object *procedure, suif_outlined *items, size_t count);

#pragma GCC visibility pop
#endif
