/* What the two halves of `fold` share. */
#ifndef OPTIMIZE_FOLD_H
#define OPTIMIZE_FOLD_H

#include "optimize.h"

/* An operand that has been folded already. */
typedef struct opt_operand {
    zot_object *code;
    bool is_pure; /* it may be freed if its value is not wanted */
    bool is_known;
} opt_operand;

/* An instruction with its first operands. A value is meant only if its operand is known. */
typedef struct opt_operation {
    zot_object *code;
    size_t count;
    opt_operand operands[OPT_MAX_OPERANDS];
    suif_value values[OPT_MAX_OPERANDS];
} opt_operation;

/* Applies a law of algebra that holds whatever the unknown operands are. Returns what then stands
 * in the instruction's place, which may be itself. */
zot_object *opt_apply_identity(opt_job *job, const opt_operation *operation);

#endif
