/* Counts primes with a sieve, then finds a wide gap between two of them. */
#include <stdbool.h>
#include <stdio.h>

enum { LIMIT = 1000000 };

static bool composite[LIMIT];

static int sieve(void)
{
    int count = 0;
    for (long n = 2; n < LIMIT; n++) {
        if (composite[n])
            continue;
        count++;
        for (long multiple = n * n; multiple < LIMIT; multiple += n)
            composite[multiple] = true;
    }
    return count;
}

static int first_gap(int width)
{
    int last = 2, n = 2;
    while (++n < LIMIT) {
        if (composite[n])
            continue;
        if (n - last >= width)
            return last;
        last = n;
    }
    return 0;
}

int main(void)
{
    printf("%d primes below %d\n", sieve(), LIMIT);
    printf("the first gap of 100 or more follows %d\n", first_gap(100));
    return 0;
}
