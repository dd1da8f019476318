/* Using one pass from within another. */
#ifndef FRAMEWORK_TRIAL_H
#define FRAMEWORK_TRIAL_H

#include <passes/pass.h>

/* `where` may be NULL. The texts are borrowed for the call. */
typedef void framework_hearer(void *data, const zot_object *where, const char *verdict,
                              const char *reason);

/* Runs a pass that works on the whole program and needs nothing, on a copy of the sound and loaded
 * file set. Its remarks go to `hear` alone, each with the original of its object. It takes those of
 * its options that were set for `run`. False, with a report, if it fails. */
bool framework_try_pass(suif_run *run, const char *name, const zot_object *file_set,
                        framework_hearer *hear, void *data);

/* Does the work of any pass that sets `is_local`, such as `dce`, with its default options. The
 * procedure must have the properties that the pass needs. It makes no remarks, even of a skip. */
bool suif_apply_local_pass(suif_run *run, const char *name, zot_object *procedure);

#endif
