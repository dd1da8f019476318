/* Loops of every shape and schedule. The output does not depend on the number of threads. */
#include <limits.h>
#include <omp.h>
#include <stdio.h>

enum { N = 103 };
static int hits[N], grid[4][5][6];

static void report(const char *name)
{
    long sum = 0;
    for (int i = 0; i < N; i++) {
        sum += (long)hits[i] * (i + 1) * (i + 3);
        hits[i] = 0;
    }
    printf("%s %ld\n", name, sum);
}

static void orphan(int step)
{
    int i;
#pragma omp for schedule(guided, 2) nowait
    for (i = N - 1; i >= 0; i -= step)
#pragma omp atomic
        hits[i]++;
}

static void shapes(int n, int back)
{
    int i, *p, last = -1;
    unsigned u;
    long count = 0;
#pragma omp parallel for lastprivate(i, last) schedule(static, 4)
    for (i = 2; i <= n - 1; i += 3) {
        if (i % 2)
            continue;
        hits[i]++;
        last = 2 * i;
    }
    printf("%d\n", i);
    report("up");
#pragma omp parallel for schedule(static, n / 20)
    for (u = n - 1; u > 7; u--)
        hits[u]++;
    report("down");
#pragma omp parallel for schedule(runtime)
    for (long k = n - 1; 3 < k; k = k + back)
        hits[k]++;
    report("negative step");
#pragma omp parallel for lastprivate(p)
    for (p = hits + 90; p > hits + 4; p -= 2)
        ++*p;
    printf("%d\n", (int)(p - hits));
    report("pointer");
#pragma omp parallel for
    for (i = 0; i != n; i++)
        hits[i]++;
    report("unequal");
#pragma omp parallel for
    for (i = n; i < 5; i++)
        hits[0]++;
    report("empty");
#pragma omp parallel for reduction(+ : count)
    for (long k = INT_MIN; k < INT_MAX; k += 1 << 28)
        count += k / 1000;
    printf("wide %ld\n", count);
}

static void collapsed(int n)
{
    int i, j, k, sum = 0;
#pragma omp parallel for collapse(3) lastprivate(i, j, k) schedule(dynamic, 7)
    for (i = 0; i < 4; i++)
        for (j = n; j > 0; j -= 2) {
            for (k = 1; k <= 5; k++)
                grid[i][j / 2][k] += i + 10 * j + 100 * k;
        }
    for (int at = 0; at < 120; at++)
        sum += grid[at / 30][at / 6 % 5][at % 6] * at;
    printf("collapse %d %d %d %d\n", i, j, k, sum);
}

static void ordered(void)
{
#pragma omp parallel
    for (int round = 0; round < 2; round++) {
#pragma omp for ordered schedule(dynamic, 2)
        for (int i = 0; i < 15; i++)
            if (i % 3)
#pragma omp ordered
                printf("%d ", i);
#pragma omp for ordered
        for (int i = 0; i < 9; i++)
#pragma omp ordered
            printf("%c", 'a' + i);
    }
    printf("\n");
}

int main(void)
{
    shapes(N, -5);
    collapsed(9);
    ordered();
    orphan(2);
#pragma omp parallel
    for (int step = 1; step < 30; step++)
        orphan(step);
    report("orphan");
    return 0;
}
