/* The lexicon keeps one copy of each string, so interned strings compare by address. An interned
 * string ends in NUL, may hold other NULs, is aligned to 8 bytes, and lives as long as its
 * lexicon. */
#ifndef STY_LEXICON_H
#define STY_LEXICON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(default)

typedef struct sty_lexicon sty_lexicon;

/* The caller owns the result. */
sty_lexicon *sty_lexicon_new(void);
void sty_lexicon_free(sty_lexicon *lexicon);
/* While shared, several threads may intern at once, at the cost of a lock. */
void sty_lexicon_share(sty_lexicon *lexicon, bool shared);

const char *sty_intern(sty_lexicon *lexicon, const char *text) __attribute__((returns_nonnull));
const char *sty_intern_bytes(sty_lexicon *lexicon, const void *bytes, size_t size)
    __attribute__((returns_nonnull));
/* The interned copy, or NULL if there is none yet. */
const char *sty_lexicon_find(sty_lexicon *lexicon, const void *bytes, size_t size);

/* The size in bytes of an interned string, without its final NUL. */
static inline size_t sty_length(const char *interned)
{
    return ((const uint32_t *)(const void *)interned)[-1];
}

/* A small number, dense from 0, for indexing side tables. It depends on the order of interning:
 * never let it reach output. */
static inline uint32_t sty_serial(const char *interned)
{
    return ((const uint32_t *)(const void *)interned)[-2];
}

#pragma GCC visibility pop
#endif
