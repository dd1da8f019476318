/* Words past the end of a set count as zero, so sets of different lengths combine freely. */
#include <sty/bitset.h>

#include <string.h>
#include <sty/memory.h>

enum { WORD_BITS = 64 };

static uint64_t word_at(const sty_bitset *set, size_t index)
{
    return index < set->word_count ? set->words[index] : 0;
}

static uint64_t bit_of(size_t number)
{
    return UINT64_C(1) << (number % WORD_BITS);
}

static void extend(sty_bitset *set, size_t word_count)
{
    if (word_count <= set->word_count)
        return;
    set->words = sty_resize(set->words, word_count, sizeof *set->words);
    memset(set->words + set->word_count, 0, (word_count - set->word_count) * sizeof *set->words);
    set->word_count = word_count;
}

size_t sty_bitset_count(const sty_bitset *set)
{
    size_t count = 0;
    for (size_t i = 0; i < set->word_count; i++)
        count += (size_t)__builtin_popcountll(set->words[i]);
    return count;
}

size_t sty_bitset_next(const sty_bitset *set, size_t from)
{
    uint64_t wanted = ~(bit_of(from) - 1);
    for (size_t i = from / WORD_BITS; i < set->word_count; i++, wanted = UINT64_MAX)
        if (set->words[i] & wanted)
            return i * WORD_BITS + (size_t)__builtin_ctzll(set->words[i] & wanted);
    return STY_NO_BIT;
}

bool sty_bitset_equal(const sty_bitset *a, const sty_bitset *b)
{
    for (size_t i = 0; i < a->word_count || i < b->word_count; i++)
        if (word_at(a, i) != word_at(b, i))
            return false;
    return true;
}

bool sty_bitset_add(sty_bitset *set, size_t number)
{
    if (sty_bitset_has(set, number))
        return false;
    size_t index = number / WORD_BITS;
    if (index >= set->word_count)
        extend(set, index + 1 + set->word_count / 2);
    set->words[index] |= bit_of(number);
    return true;
}

bool sty_bitset_remove(sty_bitset *set, size_t number)
{
    if (!sty_bitset_has(set, number))
        return false;
    set->words[number / WORD_BITS] &= ~bit_of(number);
    return true;
}

bool sty_bitset_unite(sty_bitset *set, const sty_bitset *other)
{
    extend(set, other->word_count);
    uint64_t changed = 0;
    for (size_t i = 0; i < other->word_count; i++) {
        changed |= other->words[i] & ~set->words[i];
        set->words[i] |= other->words[i];
    }
    return changed != 0;
}

/* Keeps the members that are in `other`, or with `flip` all ones, those that are not. */
static bool filter(sty_bitset *set, const sty_bitset *other, uint64_t flip)
{
    uint64_t changed = 0;
    for (size_t i = 0; i < set->word_count; i++) {
        uint64_t kept = word_at(other, i) ^ flip;
        changed |= set->words[i] & ~kept;
        set->words[i] &= kept;
    }
    return changed != 0;
}

bool sty_bitset_intersect(sty_bitset *set, const sty_bitset *other)
{
    return filter(set, other, 0);
}

bool sty_bitset_subtract(sty_bitset *set, const sty_bitset *other)
{
    return filter(set, other, UINT64_MAX);
}

void sty_bitset_copy(sty_bitset *set, const sty_bitset *other)
{
    extend(set, other->word_count);
    for (size_t i = 0; i < set->word_count; i++)
        set->words[i] = word_at(other, i);
}

void sty_bitset_clear(sty_bitset *set)
{
    if (set->words)
        memset(set->words, 0, set->word_count * sizeof *set->words);
}

void sty_bitset_release(sty_bitset *set)
{
    sty_free(set->words);
    *set = (sty_bitset){0};
}
