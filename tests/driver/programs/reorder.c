/* Each loop that is marked says what distribute-loops (D) or interchange-loops (I) does with it. */
#include <stdio.h>
#include <stdlib.h>

enum { N = 9 };
static double a[N], b[N], c[N], x[N][N], y[N][N], z[N][N], cube[N][N][N], other[N][N][N];
static int limits[N], *pointers[N];

static void show(const char *name)
{
    double sum = 0;
    for (int i = 0; i < N * N * N; i++) {
        int p = i % N, q = i / N % N, r = i / N / N;
        sum = sum * 0.99 + a[p] + 2 * b[p] + 3 * c[p] + 5 * x[p][q] + 7 * y[p][q] + 11 * z[p][q] +
              13 * cube[p][q][r] + 17 * other[p][q][r] + limits[p];
    }
    printf("%s %a\n", name, sum);
    for (int i = 0; i < N * N * N; i++) {
        int p = i % N, q = i / N % N, r = i / N / N;
        a[p] = p - 3.1, b[p] = p * 0.3, c[p] = 4 - p, limits[p] = p % 4 + 3;
        x[p][q] = p * 0.7 - q, y[p][q] = q * 0.1 + p, z[p][q] = p - q * q;
        cube[p][q][r] = p + q * 0.3 - r, other[p][q][r] = r;
    }
}

static void recurrences(int n)
{
    int i;
    /* before the loop */
    for (i = 1; i < n; i++) { // D distributed
        /* the recurrence */
        c[i] = c[i - 1] + a[i - 1];
        a[i] = b[i] + 1; /* the map */
    }
    printf("%d\n", i);
    for (i = 1; i < n; i++) { // D kept: cycle with the flow dependence from `b[i]
        a[i] = b[i - 1];
        b[i] = a[i] * 2;
    }
    for (i = 0; i < n; i++) { // D kept: parallel as it stands
        a[i] += 1;
        b[i] = a[i];
    }
    for (i = 1; i < n; i++) { // D distributed
        a[i] += 1;
        b[i] = a[i - 1];
    }
}

static void scalars(int n)
{
    double t, sum = 0;
    for (int i = 1; i < n; i++) { // D kept: share 't'
        t = a[i] * 2;
        b[i] = t;
        c[i] = c[i - 1] + t;
    }
    for (int i = 1; i < n; i++) { // D distributed
        double u;
        double v = a[i] + 1;
        double pair[2];
        u = c[i - 1];
        pair[0] = v;
        c[i] = u * 0.5;
        b[i] = pair[0];
        sum += a[i];
    }
    printf("%a\n", sum);
    for (int i = 1; i < n; i++) { // D kept: declares more than
        static int calls;
        a[i] = ++calls;
        c[i] = c[i - 1];
    }
}

static void lifetimes(int n)
{
    for (int i = 1; i < n; i++) { // D kept
        int local = i;
        pointers[i] = &local;
        c[i] = c[i - 1] + *pointers[i];
    }
    for (int i = 1; i < n; i++) { // D kept
        pointers[i] = (int[]){i, 2};
        c[i] = c[i - 1] + *pointers[i];
    }
}

/* Statements that move whole, with what they declare and their own jumps. */
static void wholes(int n)
{
    for (int i = 1; i < n; i++) { // D distributed
        {
            static int calls = 3;
            struct box {
                int held;
            } box = {++calls};
            extern int abs(int);
            double row[i + 1];
            row[i] = abs(box.held);
            c[i] = c[i - 1] + row[i];
        }
        switch (limits[i]) {
        case 3: a[i] = 1; break;
        default: a[i] = 2;
        }
        {
            if (b[i] > 1)
                goto done;
            b[i] = 7;
        done:;
        }
        int spare;
        ;
    }
}

static void conditionals(int n)
{
    for (int i = 1; i < n; i++) // D distributed
        if (a[i] > 0) {
            b[i] = 1;
            c[i] += c[i - 1];
        } else {
            b[i] = 2;
        }
    for (int i = 1; i < n; i++) // D kept: cycle
        if (a[i] > 0) {
            a[i] = -1;
            c[i] = c[i - 1] + a[i];
        }
    for (int i = 1; i < n; i++) { // D kept: a jump in it
        if (b[i] > 1)
            continue;
        a[i] = 0;
        c[i] += c[i - 1];
    }
    for (int i = 1; i < n; i++) { // D kept: may not return
        if (b[i] > 100)
            exit(1);
        c[i] += c[i - 1];
    }
    for (int i = limits[4]; i < n; i++) { // D kept: a limit uses `limits[4]`
        limits[i] = 1;
        c[i] += c[i - 1];
    }
}

/* After figure 4 of the Nestor paper, with the limit in an array of its own. */
static void nested(int n)
{
    int i, j, k = -1;
    for (i = 0; i < n; i++)                 // D kept
        for (j = 1; j < n; j++)             // D distributed
            for (k = 1; k < limits[j]; k++) { // D distributed
                cube[i][j][k] = x[j][k] + cube[i][j - 1][k];
                other[i][j][k] = cube[i][j - 1][k - 1] + y[j][k];
            }
    printf("%d %d\n", i, k);
}

static void columns(int n, int m)
{
    for (int j = 0; j < m; j++)     // I interchanged: shorter strides
        for (int i = 1; i < n; i++) // I interchanged
            x[i][j] = x[i - 1][j] * 0.3 + y[i][j];
    for (int j = 1; j < m; j++) // I kept: would reverse the flow dependence
        for (int i = 0; i < n - 1; i++)
            y[i][j] = y[i + 1][j - 1] * 0.3;
    for (int j = 0; j < m; j++) // I kept: a limit uses `j`
        for (int i = 0; i < j; i++)
            z[i][j] += 1;
    double sum = 0;
    for (int j = 0; j < m; j++) // I kept: 'sum' may pass a value
        for (int i = 0; i < n; i++)
            sum += x[i][j];
    printf("%a\n", sum);
}

static void product(int n)
{
    for (int i = 0; i < n; i++)         // I kept: the order (i, k, j)
        for (int j = 0; j < n; j++)     // I interchanged
            for (int k = 0; k < n; k++) // I interchanged
                z[i][j] += x[i][k] * y[k][j];
}

static void rows(int n)
{
    for (int i = 1; i < n; i++) // I kept: is the best already
        for (int j = 0; j < n; j++)
            x[i][j] += x[i - 1][j];
}

static void afterwards(int n, int m, const int *count)
{
    int i = -1, j = -2;
    for (j = 0; j < m; j++) // I interchanged
        for (i = n - 1; i >= 0; i -= 2)
            x[i][j] += 1;
    printf("%d %d\n", i, j);
    for (int p = 0; p < m; p++) // I interchanged
        for (int m = 0; m < n; m++)
            z[m][p] += p;
    for (int p = 0; p < m; p++) // I interchanged
        for (int q = 0; q < *count; q++)
            y[q][p] += 1;
    for (size_t p = 0; p < (size_t)m; p++) // I interchanged
        for (size_t q = 0; q < (size_t)m - 1; q++)
            z[q][p] += 1;
}

int main(void)
{
    static void (*const kernels[])(int) = {recurrences, scalars, lifetimes, conditionals,
                                           nested,      product, rows,      wholes};
    show("start");
    for (int n = 0; n <= N; n += 3) {
        for (size_t k = 0; k < sizeof kernels / sizeof *kernels; k++) {
            kernels[k](n);
            show("kernel");
        }
        for (int m = 0, count = n; m <= N; m += 4) {
            columns(n, m);
            afterwards(n, m, m ? &count : NULL);
            show("nest");
        }
    }
    return 0;
}
