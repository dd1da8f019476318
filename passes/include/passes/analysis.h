/* Analyses as services: computed on demand, and cached until the program is edited.
 *
 * An analysis is a function that only reads the IR, and builds its result in the pool that it is
 * given. It may ask for other analyses. */
#ifndef SUIF_ANALYSIS_H
#define SUIF_ANALYSIS_H

#include <passes/pass.h>
#include <sty/pool.h>

#pragma GCC visibility push(default)

typedef const void *suif_analysis(suif_run *run, zot_object *subject, sty_pool *pool);

/* The result is borrowed. It lasts until the same is asked again after an edit of any object, or
 * until the pass's call returns. Each thread has results of its own. */
const void *suif_analyze(suif_run *run, suif_analysis *analysis, zot_object *subject);

#pragma GCC visibility pop
#endif
