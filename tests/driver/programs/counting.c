#include <stdio.h>

int global, limit = 3;

static int next(void) { return ++global; }

int main(void)
{
    int i, n = 5, sum = 0, values[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    for (i = 0; i < n; i++) /* expect: counted */
        sum += i;
    printf("%d %d\n", i, sum);
    for (int k = n, spare = 2; 0 <= k; k -= 2) /* expect: counted */
        printf("%d ", k * spare);
    for (unsigned u = 4; u != 0; --u) { /* expect: counted */
        if (u == 3)
            continue;
        if (u == 1)
            break;
        printf("u%u ", u);
    }
    for (unsigned char c = 250; c > 100; c += 4) /* expect: counted */
        printf("c%d ", c);
    for (int *p = values + 7; p > values; p = p - n) { /* expect: counted */
        printf("p%d ", *p);
        if (p - values < n)
            break;
    }
    for (i = next(); i <= 2 * n; i = n + i) /* expect: counted */
        printf("n%d ", i);
    i = 1;
    while (i < 9) { /* expect: counted */
        sum += i;
        i += 2;
    }
    printf("%d %d\n", i, sum);

    for (i = 0; i < n; i++) /* expect: uncounted */
        n--;
    for (i = 0; i < 6; i++) /* expect: uncounted */
        i += sum & 1;
    for (i = 0; i < limit; i++) /* expect: uncounted */
        values[next() & 7] = limit = 2;
    for (i = 0; i < next() % 7; i++) /* expect: uncounted */
        sum++;
    for (i = 1; i < 40; i += i) /* expect: uncounted */
        sum++;
    for (i = -1; i < sizeof values; i++) /* expect: uncounted */
        sum++;
    for (i = 0; i < 4; i += 1.5) /* expect: uncounted */
        sum++;
    for (global = 0; global < 3; global++) /* expect: uncounted */
        next();
    for (i = 9; i < 0; i += 1 / (sum & 0x4000)) /* expect: uncounted */
        sum++;
    i = 0;
    while (i < 4) { /* expect: uncounted */
        if (sum++ % 3)
            continue;
        i++;
    }
    i = 1;
    goto inside;
    for (i = 0; i < n; i++) /* expect: uncounted */
    inside:
        sum += i;
    printf("%d %d %d\n", i, n, sum);
    return 0;
}
