/* Floating arithmetic in a target's format, where the host has that format too. */
#ifndef SUIF_REAL_H
#define SUIF_REAL_H

#include <suif/classes.h>

/* Each takes a floating type, and is false if it cannot give the correctly rounded result. */
bool suif_real_parse(const zot_object *type, const char *text, long double *result);
bool suif_real_round(const zot_object *type, long double *value);
bool suif_real_of_integer(const zot_object *type, sty_int integer, long double *result);
bool suif_real_of_bits(const zot_object *type, uint64_t bits, long double *result);
/* For SUIF_ADD, SUIF_SUBTRACT, SUIF_MULTIPLY, SUIF_DIVIDE and SUIF_REMAINDER. */
bool suif_real_compute(const zot_object *type, unsigned operation, long double *value,
                       long double right);

/* Rounds toward zero. False for infinities and NaNs. */
bool suif_real_truncate(sty_lexicon *lexicon, long double value, sty_int *result);

#endif
