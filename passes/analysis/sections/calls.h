/* What the model asks of this folder. */
#ifndef SECTIONS_CALLS_H
#define SECTIONS_CALLS_H

#include "../model/callee.h"

/* Appends what a call refers to, in the caller's terms and in order. False, with nothing appended,
 * if only its summary can tell. The call's model is still being built. */
bool sections_find_call_references(const suif_part *call, model_reference_vector *out);

#endif
