/* Questions about OpenMP directives. Their classes are in <suif/openmp_classes.h>. */
#ifndef SUIF_OPENMP_H
#define SUIF_OPENMP_H

#include <suif/openmp_classes.h>

#pragma GCC visibility push(default)

/* Whether the object is a directive, or a pragma of OpenMP that has no kind in the dialect. */
bool suif_is_openmp(const zot_object *object);
/* Whether the directive is `for` or `parallel for`. */
bool suif_omp_shares_loop(const zot_object *directive);
/* The directive's first clause of that kind, or NULL. */
zot_object *suif_omp_find_clause(const zot_object *directive, suif_omp_clause_kind_kind kind);
/* What the verifier would say is wrong with the directive on that carrier, or NULL. The text is a
 * constant. */
const char *suif_omp_fault(const zot_object *directive, const zot_object *carrier);

#pragma GCC visibility pop
#endif
