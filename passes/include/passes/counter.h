/* The counter of a loop, as its header writes it, in any language.
 *
 * This is the shape alone. The loop counts only if its body leaves the index and the limits as they
 * are, which the caller has to establish. */
#ifndef SUIF_COUNTER_H
#define SUIF_COUNTER_H

#include <suif/classes.h>

#pragma GCC visibility push(default)

/* The instructions are borrowed from the loop. */
typedef struct suif_counter {
    zot_object *index; /* an integer or pointer variable */
    /* Its first value, an instruction or a `constant_value_block`; NULL if the header has none. */
    zot_object *lower;
    /* The loop runs while `index comparison upper`. The type of `upper` is the one in which they
     * are compared, which may not be that of the index. */
    zot_object *upper;
    suif_for_comparison_kind comparison;
    zot_object *step; /* NULL for 1 */
    bool is_step_subtracted;
    /* What changes the index: a `for`'s third part, or the last instruction of a `while`'s body.
     * NULL for a `for_statement`. */
    zot_object *update;
} suif_counter;

/* Fills in `counter` and gives NULL if the loop has such a header. Otherwise a constant text. */
const char *suif_why_no_counter(const zot_object *loop, suif_counter *counter);

#pragma GCC visibility pop
#endif
