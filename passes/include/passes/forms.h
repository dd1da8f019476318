/* The work of the lowering and converting passes, on one procedure and those nested in it.
 *
 * Each returns false if it reported an error. What it cannot convert it leaves right, and tells of
 * with suif_skip. */
#ifndef SUIF_FORMS_H
#define SUIF_FORMS_H

#include <passes/pass.h>

#pragma GCC visibility push(default)

/* As `lower-c`, on a procedure or variable definition. */
bool suif_lower_c(suif_run *run, zot_object *definition);
/* These need lowered code with no phis. */
bool suif_to_instructions(suif_run *run, zot_object *procedure);
bool suif_to_cfg(suif_run *run, zot_object *procedure);
bool suif_to_statements(suif_run *run, zot_object *procedure);
bool suif_build_trees(suif_run *run, zot_object *procedure);
/* Replaces the phis by copies. */
bool suif_from_ssa(suif_run *run, zot_object *procedure);

#pragma GCC visibility pop
#endif
