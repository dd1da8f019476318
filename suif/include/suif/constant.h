/* Constant expressions, of Standard SUIF and of the C dialect. */
#ifndef SUIF_CONSTANT_H
#define SUIF_CONSTANT_H

#include <zot/object.h>

#pragma GCC visibility push(default)

/* The value of an instruction of integral type, or of a pointer made from an integer, as the target
 * computes it. False, with no report, if it is not constant: variables never are, even `const`
 * ones, nor is a comma. The instruction needs no owner. */
bool suif_evaluate_integer(const zot_object *instruction, sty_int *value);

#pragma GCC visibility pop
#endif
