/* What a statement evaluates. The checkers and the passes share this, so they agree. */
#ifndef NORMALIZE_OPERANDS_H
#define NORMALIZE_OPERANDS_H

#include <suif/c_classes.h>

/* Appends what evaluating the object may evaluate next, in order: not the operands of `sizeof` and
 * its like, nor inner statements, but the variable bounds of the types that are written in it. */
void normalize_operands(const zot_object *object, zot_objects *into);
/* Appends the step and, through normalize_operands, all that it evaluates; operands first. */
void normalize_parts(const zot_object *step, zot_objects *into);

/* A statement, a graph node, or an element of an instruction list. */
bool normalize_is_step(const zot_object *object);
/* A call that is made, unlike `__builtin_constant_p(x)`. */
bool normalize_is_call(const zot_object *object);
/* `=`, `+=` and its like, `++` or `--`. */
bool normalize_is_c_assignment(const zot_object *object);
/* Whether the part of a step assigns, and is not the one assignment at the step's root. */
bool normalize_is_extra_assignment(const zot_object *part);

#endif
