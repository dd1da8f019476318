/* What the files of the plugin share. */
#ifndef TRY_CATCH_PASSES_H
#define TRY_CATCH_PASSES_H

#include <exceptions_classes.h>
#include <passes/pass.h>

extern const suif_pass eh_raising, eh_lowering;

/* Sees to it that the locals around a try have their latest values in its handler. */
bool eh_protect_locals(suif_run *run, zot_object *try);

#endif
