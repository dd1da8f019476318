/* What the evaluation of constants shares between Standard SUIF and the C dialect. */
#ifndef SUIF_EVALUATION_H
#define SUIF_EVALUATION_H

#include <suif/types.h>
#include <suif/value.h>

typedef struct suif_known {
    suif_value value;
    const zot_object *base; /* if not NULL, the value counts bytes from this object's address */
} suif_known;

/* A place in memory: so many bytes from an object, or from address 0 if that is NULL. */
typedef struct suif_place {
    const zot_object *base;
    uint64_t offset;
} suif_place;

/* `depth` counts the recursive calls so far. */
bool suif_evaluate(const zot_object *instruction, unsigned depth, suif_known *result);
/* As suif_evaluate, but false for an address that only the linker knows. */
bool suif_evaluate_number(const zot_object *instruction, unsigned depth, suif_value *result);
/* Where a pointer points. */
bool suif_evaluate_pointer(const zot_object *instruction, unsigned depth, suif_place *result);

/* These move a place to a part of what lies there. */
bool suif_step_to_field(suif_place *place, const zot_object *field);
bool suif_step_to_element(suif_place *place, const zot_object *element, const zot_object *index,
                          unsigned depth);

/* These give a result of the instruction's type. */
bool suif_give_place(const zot_object *instruction, suif_place place, suif_known *result);
/* The bytes in a size or alignment of `subject`: 1 for void and procedures, and false for -1. */
bool suif_give_bytes(const zot_object *instruction, const zot_object *subject, int64_t bits,
                     suif_known *result);

/* Evaluates a call, or an instruction of the C dialect. */
bool suif_c_evaluate(const zot_object *instruction, unsigned depth, suif_known *result);
/* Evaluates a call of a builtin, or a `c_builtin`. */
bool suif_c_evaluate_builtin(const zot_object *instruction, unsigned depth, suif_known *result);

#endif
