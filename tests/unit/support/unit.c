/* Assertions and repeatable random numbers for unit tests. */
#include "unit.h"

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
    _fail(file, line);
}

/* SplitMix64. */
uint64_t random_below(uint64_t *seed, uint64_t limit)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return (bits ^ (bits >> 31)) % limit;
}
