/* Headers of every form, last values, and induction variables, also with no iteration at all. */
#include <stdio.h>
static int a[400], b[20][20];
int g;

static void show(const char *what, long x, long y)
{
    unsigned long sum = 0;
    for (int i = 0; i < 400; i++) /* expect: serial 'sum' */
        sum = sum * 31 + a[i] + b[i / 20][i % 20];
    printf("%s %ld %ld %lu\n", what, x, y, sum);
}

static void forms(int n, long wide)
{
    int i = -7, j = -8, t = -9, *p;
    for (i = 3; i < n; i++) { /* expect: parallel lastprivate: t, i */
        t = i * 2;
        a[i] = t;
    }
    show("last", i, t);
    for (int k = 0; k < n; k++) { /* expect: parallel firstprivate: t */
        t = k + 5;
        a[k] = t;
    }
    show("first", t, 0);
    i = 2;
    while (i < n) { /* expect: parallel */
        a[i] += i;
        i += 3;
    }
    show("while", i, 0);
    for (i = n - 1, j = 4; i >= 0; i--) /* expect: parallel */
        a[i] += j;
    show("down", i, j);
    for (int k = 0, u; k < n; k++) { /* expect: parallel */
        u = k * k;
        a[k] ^= u;
    }
    for (i = 0; i != 40; i++) /* expect: parallel */
        a[i] -= 3;
    for (int k = 0; k < wide; k++) /* expect: parallel */
        a[k] += 9;
    for (p = a; p < a + n; p++) /* expect: parallel */
        *p += 2;
    show("pointer", p - a, 0);
    j = 5;
    for (i = j; i < n; i++) { /* expect: parallel */
        j = i + 1;
        a[i] += j;
    }
    a[0] = 0;
    for (int k = a[0]; k < n; k++) /* expect: parallel */
        a[k] = 30 + k;
    show("lower", i, j);
    for (i = 0; i < n; i++) { /* expect: parallel */
        if (i % 3)
            continue;
        a[i]++;
    }
    for (i = 0; i < n; i++) /* expect: serial may not set it in the last iteration */
        if (a[i] % 7 == 0)
            t = i;
    show("sometimes", t, 0);
}

static void inductions(int n, int m)
{
    int i, j = -1, k = 7, *p = a;
    for (i = 0; i < n; i++) { /* expect: parallel induction: k */
        a[k] = i;
        k += 2;
    }
    show("linear", k, 0);
    for (i = 0; i < n; i++) /* expect: parallel induction: p */
        *p++ = i + 1;
    show("walk", p - a, 0);
    k = 0;
    for (i = 0; i < 10; i++)
        for (j = 0; j < m; j++)
            a[k++] = i - j;
    show("nest", k, j);
    for (i = 0; i < n; i++) /* expect: serial 'k' */
        if (a[i] & 1)
            b[0][k++ % 20] = i;
    show("packed", k, 0);
}

static void members(int n)
{
    struct { int x, y, z; } p = {1, 2, 3};
    int t = 0;
    for (int i = 0; i < n; i++) { /* expect: parallel firstprivate: p */
        p.x = i;
        p.y = p.x + p.z;
        a[i] = p.x * p.y;
    }
    show("members", p.x, p.y + p.z);
    for (int i = 0; i < n; i++) { /* expect: serial 'p' */
        p.x = i + p.y;
        p.y = a[i];
    }
    for (int i = 0; i < n; i++) { /* expect: serial 'p' */
        (void)(i % 5 == 0 && (p.x = i));
        a[i] = p.x;
    }
    show("carried", p.x, p.y);
    for (int i = 0; i < n; i++) { /* expect: parallel private: t */
        for (int j = 0; j < 3; j++)
            t = a[i] + j;
        a[i] = t;
    }
    for (int i = 0; i < n; i++) { /* expect: serial 't' */
        for (int j = 0; j < i % 3; j++)
            t = a[i] + j;
        a[i] = t;
    }
    show("inner", t, 0);
}

static int peek(void) { return g; }

static void global_index(int n)
{
    for (g = 0; g < n; g++) /* expect: serial not a local variable */
        a[g] = peek();
    show("hidden", g, 0);
}

int main(void)
{
    forms(100, 50);
    forms(0, -4294967290L);
    forms(1, 0);
    inductions(100, 9);
    inductions(0, -3);
    members(100);
    members(0);
    global_index(20);
    global_index(0);
    return 0;
}
