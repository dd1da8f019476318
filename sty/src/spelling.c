/* Nearness is edit distance: a letter added, dropped or changed, or two neighbours swapped. Case
 * and the choice between '-' and '_' are free. */
#include <sty/spelling.h>

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 128, SHORTEST_PREFIX = 4 };

static int folded(char c)
{
    if (c == '_')
        return '-';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool alike(char a, char b)
{
    return folded(a) == folded(b);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t j = 0; j <= b_size; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            row[j] =
                least(above[j - 1] + !alike(a[i - 1], b[j - 1]), least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_size % 3][b_size];
}

/* A third of the letters may be wrong, and a name may be cut short. */
void sty_guess_consider(sty_guess *guess, const char *candidate)
{
    size_t wanted_size = strlen(guess->wanted);
    size_t size = strlen(candidate);
    if (wanted_size > LONGEST_NAME || size > LONGEST_NAME)
        return;
    size_t allowed = (wanted_size > size ? wanted_size : size) / 3;
    if (wanted_size >= SHORTEST_PREFIX && strncmp(candidate, guess->wanted, wanted_size) == 0)
        allowed = size;
    if (wanted_size > size + allowed || size > wanted_size + allowed)
        return;
    size_t distance = edit_distance(guess->wanted, wanted_size, candidate, size);
    if (distance > allowed)
        return;
    if (!guess->best || distance < guess->distance ||
        (distance == guess->distance && strcmp(candidate, guess->best) < 0)) {
        guess->best = candidate;
        guess->distance = distance;
    }
}

const char *sty_guess_hint(sty_guess *guess)
{
    if (!guess->best)
        return "";
    snprintf(guess->hint, sizeof guess->hint, "; did you mean '%s'?", guess->best);
    return guess->hint;
}
