/* Sets of small numbers, a bit each, that grow as needed. A zeroed set is empty.
 *
 *     for (size_t n = sty_bitset_next(&set, 0); n != STY_NO_BIT; n = sty_bitset_next(&set, n + 1))
 */
#ifndef STY_BITSET_H
#define STY_BITSET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)

#define STY_NO_BIT SIZE_MAX

typedef struct sty_bitset {
    /* All is private. */
    uint64_t *words;
    size_t word_count;
} sty_bitset;

static inline bool sty_bitset_has(const sty_bitset *set, size_t number)
{
    return number / 64 < set->word_count && (set->words[number / 64] >> (number % 64) & 1);
}
size_t sty_bitset_count(const sty_bitset *set);
/* The least member that is at least `from`, or STY_NO_BIT. */
size_t sty_bitset_next(const sty_bitset *set, size_t from);
bool sty_bitset_equal(const sty_bitset *a, const sty_bitset *b);

/* Each of these returns whether `set` changed, which is what a fixed point needs to know. */
bool sty_bitset_add(sty_bitset *set, size_t number);
bool sty_bitset_remove(sty_bitset *set, size_t number);
bool sty_bitset_unite(sty_bitset *set, const sty_bitset *other);
bool sty_bitset_intersect(sty_bitset *set, const sty_bitset *other);
bool sty_bitset_subtract(sty_bitset *set, const sty_bitset *other);

/* Gives `set` the members of `other`, and no others. */
void sty_bitset_copy(sty_bitset *set, const sty_bitset *other);
/* Empties the set for reuse. */
void sty_bitset_clear(sty_bitset *set);
void sty_bitset_release(sty_bitset *set);

#pragma GCC visibility pop
#endif
