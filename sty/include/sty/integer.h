/* Integers of any size as one-word values. Those that need more than 63 bits are interned in a
 * lexicon, so none needs freeing and equal values of one lexicon have equal words. A zeroed
 * sty_int is 0. */
#ifndef STY_INTEGER_H
#define STY_INTEGER_H

#include <sty/ion.h>
#include <sty/lexicon.h>

#pragma GCC visibility push(default)

/* A result wider than this is refused. */
enum { STY_INT_MAX_BITS = 1 << 16 };

/* Twice the value, or the address of an interned magnitude plus one. */
typedef struct sty_int {
    int64_t word;
} sty_int;

typedef enum sty_int_operator {
    STY_ADD,
    STY_SUBTRACT,
    STY_MULTIPLY,
    STY_DIVIDE,    /* rounds toward zero */
    STY_REMAINDER, /* takes the sign of the dividend */
    STY_AND,
    STY_OR,
    STY_XOR, /* on two's complement, extended without end */
    STY_SHIFT_LEFT,
    STY_SHIFT_RIGHT /* rounds down */
} sty_int_operator;

static inline bool sty_int_is_small(sty_int value)
{
    return (value.word & 1) == 0;
}
/* For a value in [-2^62, 2^62). */
static inline sty_int sty_int_small(int64_t value)
{
    return (sty_int){value * 2};
}
static inline bool sty_int_equal(sty_int a, sty_int b)
{
    return a.word == b.word;
}

sty_int sty_int_from_i64(sty_lexicon *lexicon, int64_t value);
sty_int sty_int_from_u64(sty_lexicon *lexicon, uint64_t value);
/* The nearest int64_t. For sty_int_to_i64. */
int64_t sty_int_clamp(sty_int value);
/* The nearest int64_t. */
static inline int64_t sty_int_to_i64(sty_int value)
{
    return sty_int_is_small(value) ? value.word / 2 : sty_int_clamp(value);
}
/* The low 64 bits of the two's complement. */
uint64_t sty_int_low_bits(sty_int value);

/* Negative, zero or positive as `a` is less than, equal to or greater than `b`. */
int sty_int_compare(sty_int a, sty_int b);
bool sty_int_fits(sty_int value, unsigned bits, bool is_signed);
/* The value modulo 2^bits, in the range of a signed or unsigned integer of that width. */
sty_int sty_int_wrap(sty_lexicon *lexicon, sty_int value, unsigned bits, bool is_signed);
/* False for a zero divisor, a negative shift or a result that is too wide. */
bool sty_int_compute(sty_lexicon *lexicon, sty_int_operator op, sty_int a, sty_int b,
                     sty_int *result);

/* Reads an optional '-' and digits of `base` (2 to 16). False for anything else, or too wide. */
bool sty_int_parse(sty_lexicon *lexicon, const char *text, size_t size, unsigned base,
                   sty_int *result);
void sty_int_print(sty_ion *out, sty_int value, unsigned base);

/* Appends the magnitude, low byte first, with no high zero byte. */
void sty_int_export(sty_ion *out, sty_int value);
/* The reverse of sty_int_export. False if too wide. */
bool sty_int_import(sty_lexicon *lexicon, const void *magnitude, size_t size, bool negative,
                    sty_int *result);

#pragma GCC visibility pop
#endif
