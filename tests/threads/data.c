/* The data clauses. The output does not depend on the number of threads. */
#include <omp.h>
#include <stdio.h>

static int global = 5, table[3] = {1, 2, 3};
#pragma omp threadprivate(table)

static void reductions(int n, long *bins)
{
    int sum = 7, all = 1, any = 0, low = 900, square[3][2] = {{1, 2}}, part[9] = {0};
    unsigned char mask = 0xff, high = 0;
    unsigned bits = 0, parity = 0;
    long most = -900;
    double product = 3, least = 1e300;
#pragma omp parallel for reduction(+ : sum, square, bins[2 : n - 10]) reduction(&& : all) reduction(|| : any) reduction(min : low, least) reduction(max : most, high, part[3 : 4]) reduction(& : mask) reduction(| : bits) reduction(^ : parity) reduction(* : product)
    for (int i = 1; i < n; i++) {
        sum += i, all = all && i > 0, any = any || i == 9;
        low = i + 200 < low ? i + 200 : low;
        least = i + 1e200 < least ? i + 1e200 : least;
        most = -i > most ? -i : most;
        high = i > high ? i : high;
        mask &= ~(1 << i % 3), bits |= 1u << i, parity ^= i * 37, product *= 2;
        square[i % 3][i % 2] += i + (int)sizeof square;
        bins[2 + i % 4] += i;
        if (i > part[3 + i % 4])
            part[3 + i % 4] = i;
    }
    printf("%d %d %d %d %g %ld %d %d %u %u %g\n", sum, all, any, low, least, most, high, mask, bits,
           parity, product);
    printf("%d %d %d %d %d\n", square[0][1], square[2][0], part[2], part[3], part[6]);
}

static void copies(int n, double rows[n][n])
{
    struct pair {
        int a, b;
    } pair = {1, 2};
    enum { SEVEN = 7 };
    double scratch[n];
    typedef int line[n];
    const int fixed[2] = {4, 5};
    register int seed = 3;
    static int calls;
    for (int i = 0; i < n; i++)
        scratch[i] = i;
#pragma omp parallel for firstprivate(scratch, pair, fixed, seed) \
    lastprivate(scratch, pair) private(global) default(none) shared(rows, n, calls)
    for (int i = 0; i < n; i++) {
        line own;
        own[i] = i + (int)sizeof own;
        global = own[i] * SEVEN;
        scratch[0] = global + seed;
        pair.b = i;
        rows[i][1] = scratch[0] + scratch[2] + pair.a + fixed[1] + sizeof scratch;
#pragma omp critical
        calls++;
    }
    printf("%g %g %g %d %d %d %s\n", rows[2][1], scratch[0], scratch[3], pair.b, global, calls,
           __func__);
}

static void thread_private(void)
{
    static int mine = 4;
#pragma omp threadprivate(mine)
    int wrong = 0;
    table[1] = 20;
#pragma omp parallel copyin(table) reduction(+ : wrong)
    {
        wrong += table[1] != 20 || mine != 4;
        mine = table[1] = omp_get_thread_num();
    }
#pragma omp parallel reduction(+ : wrong)
    {
        int told[2] = {0, 0};
        wrong += table[1] != omp_get_thread_num() || mine != table[1];
#pragma omp single copyprivate(told, mine)
        told[1] = mine = 42;
        wrong += told[1] != 42 || mine != 42;
    }
    printf("wrong %d\n", wrong);
}

static void nested(void)
{
    int total = 0;
#pragma omp parallel num_threads(3) private(global)
    {
        global = omp_get_thread_num() + 1;
#pragma omp parallel num_threads(2)
#pragma omp for
        for (int i = 0; i < 4; i++) {
#pragma omp atomic
            total += global * omp_get_num_threads() * omp_get_level();
        }
    }
    printf("nested %d %d\n", total, global);
}

int main(void)
{
    long bins[7] = {1, 1, 1, 1, 1, 1, 1};
    double rows[6][6];
    reductions(14, bins);
    printf("%ld %ld %ld %ld\n", bins[1], bins[2], bins[5], bins[6]);
    copies(6, rows);
    thread_private();
    nested();
    return 0;
}
