/* What is a reduction, and what only looks like one. */
/* prints: reduction(^:v[ */
#include <math.h>
#include <stdio.h>
static int v[300], m[30][10], total;
static double x[300];

static void scalars(int n)
{
    int i, s = 5, d = 1, lo = 999, hi = -999, all = 1, any = 0, odd = 6, cut = 0;
    unsigned and = ~0u, or = 0, xor = 3;
    unsigned char small = 1;
    _Bool flag = 0;
    double top = 0, sum = 0;
    for (i = 0; i < n; i++) { /* expect: parallel reduction: */
        s = v[i] + s - i;
        d -= v[i];
        lo = v[i] < lo ? v[i] : lo;
        if (hi <= v[i])
            hi = v[i];
        and &= v[i] | 64;
        or |= v[i];
        xor = xor ^ v[i];
        small += v[i];
        total++;
        all = all && v[i] > -100;
        any = v[i] == 3 || any;
        top = fmax(top, x[i]);
        sum += x[i];
    }
    printf("%d %d %d %d %u %u %u %d %d %d %d %g %g\n", s, d, lo, hi, and, or, xor, small, total, all,
           any, top, sum);
    for (i = 0; i < n; i++) /* expect: serial 's' */
        s = v[i] - s;
    for (i = 0; i < n; i++) /* expect: serial 'cut' */
        cut += x[i] - 20.25;
    for (i = 0; i < n; i++) /* expect: serial 'flag' */
        flag -= v[i] & 1;
    for (i = 0; i < n; i++) { /* expect: serial 'xor' */
        xor += v[i];
        xor *= 3;
    }
    for (i = 0; i < n; i++) /* expect: serial 'small' */
        if (v[i] * 9 > small)
            small = v[i] * 9;
    for (i = 0; i < n; i++) /* expect: serial */
        if (v[i] > hi - 9) {
            hi = v[i];
            lo = i;
        }
    for (i = 0; i < n; i++) /* expect: serial 'd' */
        v[i] = (d += v[i]) % 50;
    for (i = 0; i < n; i++) /* expect: serial 0 or 1 */
        if (v[i] > 1000)
            odd = odd && v[i];
    for (i = 0; i < n; i++) /* expect: serial stops evaluating */
        any = any || 100 / (v[i] + 1000) > 5;
    printf("%d %d %d %u %d %d %d %d %d %d\n", s, cut, flag, xor, small, hi, lo, d, odd, any);
}

void columns(long *sums, int rows, int width)
{
    for (int i = 0; i < rows; i++) /* expect: parallel reduction: sums */
        for (int j = 0; j < width; j++)
            sums[j] += m[i][j];
}

/* Before the loop, only `row` has the subscript. */
void one_column(long *sums, int row)
{
    int column;
    for (column = row, row = 0; row < 30; row++) /* expect: parallel reduction: sums */
        sums[column] += m[row][column];
}

static void arrays(int n, int *counts)
{
    int own[4][2] = {{1}}, *alias = own[0];
    for (int i = 0; i < n; i++) /* expect: parallel reduction: own */
        own[v[i] & 3][i & 1] += i;
    for (int i = 0; i < n; i++) /* expect: parallel reduction: counts */
        counts[2] += v[i];
    for (int i = 0; i < n; i++) /* expect: serial not known which elements */
        counts[v[i] & 3]++;
    for (int i = 0; i < n; i++) /* expect: serial */
        own[0][own[0][1] & 1] += i;
    for (int i = 0; i < n; i++) /* expect: serial */
        alias[v[i] & 1] += i;
    for (int i = 0; i < n; i++) /* expect: parallel reduction: v */
        v[n / 2] ^= m[i / 10][3] + i;
    printf("%d\n", v[n / 2]);
    printf("%d %d %d %d %d\n", own[0][0], own[0][1], own[3][1], counts[2], counts[3]);
}

int main(void)
{
    long sums[10] = {4};
    int counts[4] = {0};
    for (int i = 0; i < 300; i++) {
        v[i] = i * 37 % 101 - 30;
        x[i] = i % 41 * 0.5;
    }
    for (int i = 0; i < 300; i++)
        m[i / 10][i % 10] = i * i % 17;
    scalars(300);
    scalars(0);
    columns(sums, 30, 10);
    columns(sums, 30, 0);
    columns(NULL, 0, 10);
    one_column(sums, 9);
    printf("%ld %ld\n", sums[0], sums[9]);
    arrays(300, counts);
    arrays(0, counts);
    return 0;
}
