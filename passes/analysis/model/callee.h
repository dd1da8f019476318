/* Bringing what a callee refers to into its caller's terms. */
#ifndef MODEL_CALLEE_H
#define MODEL_CALLEE_H

#include <passes/model.h>

typedef struct model_call {
    const suif_part *part;    /* in a model that is still being built */
    const suif_model *callee; /* finished, with no more parameters than there are arguments */
} model_call;

typedef struct model_reference {
    suif_reference reference;
    zot_object *code;
} model_reference;
typedef STY_VECTOR(model_reference) model_reference_vector;

suif_run *model_run_of(const suif_study *study);
/* Whether an atom, apart from its operands, is settled when the procedure is called: an argument,
 * an address, or memory that the procedure does not write. */
bool model_is_entry_value(const suif_model *model, const suif_atom *atom);
/* An expression of the callee's as the caller has it; NULL unless it is made of entry values. */
const suif_sym *model_value_before(const model_call *call, const suif_sym *sym);
/* Likewise a reference, with its `places` and `is_hidden`. What cannot be told is left unknown, and
 * then it is not exact. False if it is to the callee's own automatic storage. */
bool model_reshape(const model_call *call, const suif_reference *inner, suif_reference *outer);

/* What the model asks of ../sections/. Appends what a call refers to, in the caller's terms and in
 * order. False, with nothing appended, if only its summary can tell. The call's model is still
 * being built. */
bool sections_find_call_references(const suif_part *call, model_reference_vector *out);

#endif
