/* From residual code to C that a person can read. */
#ifndef SPECIALIZE_TIDY_H
#define SPECIALIZE_TIDY_H

#include <passes/pass.h>

/* Rewrites the procedure, whose body is lowered code with no phis, as structured statements that do
 * the same. A variable with no source position counts as a temporary. False if it reported an
 * error. */
bool sp_tidy(suif_run *run, zot_object *procedure);

#endif
