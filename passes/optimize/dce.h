/* The parts of `dce` that go by the shape of the code. */
#ifndef OPTIMIZE_DCE_H
#define OPTIMIZE_DCE_H

#include "optimize.h"

#include <passes/flow.h>

/* Frees the code that control cannot reach. The flow is the procedure's, and is then out of date.
 */
void opt_remove_unreachable(opt_job *job, const suif_flow *flow);
/* Frees empty statements, and locals that are not used. True if that took a condition along, which
 * may have been the last use of something. */
bool opt_remove_leftovers(opt_job *job);

#endif
