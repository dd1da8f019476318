/* Lexicons under threads, and side tables for strings. */
#ifndef STY_INTERNAL_LEXICON_H
#define STY_INTERNAL_LEXICON_H

#include_next <sty/lexicon.h>

/* While shared, several threads may intern at once, at the cost of a lock for each new string. */
void sty_lexicon_share(sty_lexicon *lexicon, bool shared);
/* A small number, dense from 0, for indexing side tables. It depends on the order of interning:
 * never let it reach output. */
static inline uint32_t sty_serial(const char *interned)
{
    return ((const uint32_t *)(const void *)interned)[-2];
}

#endif
