/* Finds the name that a misspelt one was meant to be.
 *
 *     sty_guess guess = {.wanted = name};
 *     for (...) sty_guess_consider(&guess, candidate);
 *     sty_error(doc, where, "unknown pass '%s'%s", name, sty_guess_hint(&guess));
 */
#ifndef STY_SPELLING_H
#define STY_SPELLING_H

#include <stddef.h>

typedef struct sty_guess {
    const char *wanted;
    const char *best; /* borrowed from the candidates; NULL while none is near enough */
    size_t distance;
    char hint[160];
} sty_guess;

/* Of equally near candidates the first in alphabetical order wins. */
void sty_guess_consider(sty_guess *guess, const char *candidate);
/* "; did you mean 'best'?", or "". Borrowed from the guess. */
const char *sty_guess_hint(sty_guess *guess);

#endif
