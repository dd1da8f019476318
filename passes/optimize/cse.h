/* What the two halves of `cse` share: one finds the repetitions, the other rewrites them. */
#ifndef OPTIMIZE_CSE_H
#define OPTIMIZE_CSE_H

#include "optimize.h"

#include <passes/flow.h>

/* The first computation of a value on some paths. */
typedef struct opt_original {
    zot_object *code;
    zot_object *anchor; /* the item of a list before which it could run, or the node that it ends */
    zot_object *holder; /* a variable that keeps its result, or NULL */
    uint32_t value, step;
    bool is_wanted;
} opt_original;

typedef struct opt_repetition {
    zot_object *code;
    uint32_t original, step;
} opt_repetition;

/* Originals are in an order in which operands come before their owners. Nothing lies within a
 * repetition. */
typedef struct opt_repetitions {
    STY_VECTOR(opt_original) originals;
    STY_VECTOR(opt_repetition) repetitions;
} opt_repetitions;

/* The caller releases both vectors. */
opt_repetitions opt_find_repetitions(opt_job *job, const suif_flow *flow);
/* The type of a variable of the procedure's own table that could hold the result, or NULL. */
zot_object *opt_holding_type(const opt_job *job, const zot_object *instruction);

#endif
