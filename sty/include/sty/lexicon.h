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

/* The lexicon owns the result. The text is copied. */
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

#pragma GCC visibility pop
#endif
