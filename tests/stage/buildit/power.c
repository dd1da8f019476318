#include <stdio.h>

long power(long base, int exp)
{
    long result = 1;
    while (exp > 0) {
        if (exp % 2)
            result *= base;
        base *= base;
        exp /= 2;
    }
    return result;
}

/* `found` and `tries` grow under dynamic tests, and the first loop is none of `n`'s business. */
int search(int start, int n)
{
    int seen[40], found = 0, tries = 0, sum = 0;
    for (int j = 0; j < 40; j++)
        seen[j] = start * j % 7;
    for (int i = 0; i < n; i++) {
        sum += i;
        if (seen[i] > 2)
            found++;
    }
    while (start > n) {
        start /= 2;
        tries += n + 1;
    }
    if (start == 1000)
        return 10 / (n - 3);
    return found * 10000 + tries * 100 + sum;
}

int main(void)
{
    printf("%ld %ld %ld\n", power(2, 15), power(3, 4), power(-1, 15));
    printf("%d %d %d\n", search(100, 3), search(5, 3), search(100, 9));
    return 0;
}
