/* What the files of the Fortran dialect of the model share. */
#ifndef MODEL_FORTRAN_H
#define MODEL_FORTRAN_H

#include "builder.h"
#include "callee.h"

#include <analysis/fortran.h>

/* fortran_locations.c */

bool model_f_locate(model_builder *b, zot_object *access, model_location *at);

/* fortran_calls.c */

/* As model_reshape, for a reference to a dummy argument. `made` is the same with the caller's
 * values. False if there is nothing to add to what the call itself does to the argument. */
bool model_f_associate(const model_call *call, const suif_reference *inner, suif_reference *made);

#endif
