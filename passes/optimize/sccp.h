/* Sparse conditional constant propagation: what `sccp` finds out before it changes anything. */
#ifndef OPTIMIZE_SCCP_H
#define OPTIMIZE_SCCP_H

#include <passes/flow.h>

#include "optimize.h"

typedef struct opt_constant_read {
    zot_object *read;
    suif_value value;
} opt_constant_read;

typedef STY_VECTOR(opt_constant_read) opt_constant_reads;

/* Appends the reads of variables that can run, and give the same value whenever they do. */
void opt_find_constant_reads(opt_job *job, const suif_flow *flow, opt_constant_reads *found);

#endif
