/* What keeps a loop serial, and how the remark names it. */
#include <stdio.h>
#include <stdlib.h>
static int a[100], calls;
static volatile int port;
static _Thread_local int mine = 3;
static int shared_by_name = 4;
#pragma omp threadprivate(shared_by_name)

static int count(int x) { return x + calls++; }

static void directed(void)
{
#pragma omp parallel for
    for (int i = 0; i < 100; i++) /* expect: parallel already */
        a[i] += i;
    for (int i = 0; i < 100; i++) /* expect: serial directives of its own */
        a[i] *= 2;
}

static void scratch(int n)
{
    static int large[1 << 19];
    int fitted[n];
    for (int i = 0; i < 100; i++) { /* expect: serial too large for its stack */
        large[0] = i;
        a[i] += large[0];
    }
    for (int i = 0; i < 100; i++) { /* expect: parallel private: fitted */
        for (int j = 0; j < n; j++)
            fitted[j] = i + j;
        for (int j = 0; j < n; j++)
            a[i] += fitted[n - 1 - j] * j;
    }
    for (int i = 0; i < 100; i++) { /* expect: serial static */
        static int last;
        last = i;
        a[i] += last;
    }
}

int main(void)
{
    int i;
    mine = shared_by_name = 5;
    for (i = 1; i < 100; i++) /* expect: serial 'a[i]' (line 47) writes what 'a[i - 1]' (line 47) reads */
        a[i] = a[i - 1] + 1;
    for (i = 0; i < 100; i++) /* expect: serial through the call 'count(i)' at line 49 */
        a[i] += count(i);
    for (i = 0; i < 100; i++) /* expect: serial the call 'rand()' (line 51) */
        a[i] += rand() % 2;
    for (i = 0; i < 100; i++) /* expect: serial 'exit(1)' (line 54) may end the program */
        if (a[i] < 0)
            exit(1);
    for (i = 0; i < 100; i++) /* expect: serial may leave it early */
        if (a[i] < 0)
            return 1;
    for (i = 0; i < 100; i++) /* expect: serial 'port' (line 59) is volatile */
        a[i] += port;
    for (i = 0; i < 100; i++) /* expect: serial thread-local */
        a[i] += mine;
    for (i = 0; i < 100; i++) /* expect: serial thread-local */
        a[i] += shared_by_name;
    for (i = 0; i < 100; i++) /* expect: serial not known what */
        __asm__("" ::: "memory");
    for (i = 1; i < 100; i *= 2) /* expect: serial cannot be counted */
        a[i]++;
#pragma GCC unroll 2
    for (i = 0; i < 100; i++) /* expect: serial GCC unroll */
        a[i]++;
    directed();
    scratch(8);
    for (i = 0; i < 100; i += 9)
        printf("%d\n", a[i]);
    return 0;
}
