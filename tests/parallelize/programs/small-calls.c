/* A loop that no caller makes long enough gets no test and no second version. */
/* settings: */
/* forks: 2 */
#include <stdio.h>
static double x[100000];

static void small(double *to, int n)
{
    for (int i = 0; i < n; i++) /* expect: unprofitable about 4000 steps */
        to[i] = i;
}

static void relay(int n)
{
    small(x, 2 * n);
}

static void mixed(double *to, int n)
{
    for (int i = 0; i < n; i++) /* expect: parallel when it has little to do */
        to[i] += 1;
}

static void by_pointer(double *to, int n)
{
    for (int i = 0; i < n; i++) /* expect: parallel when it has little to do */
        to[i] *= 3;
}

void exported(double *to, int n)
{
    for (int i = 0; i < n; i++) /* expect: parallel when it has little to do */
        to[i] -= 2;
}

void declared(double to[500], int n)
{
    for (int i = 0; i < n; i++) /* expect: unprofitable steps */
        to[i] /= 2;
}

int main(void)
{
    void (*volatile call)(double *, int) = by_pointer;
    int n = 1000;
    small(x, 10);
    relay(n);
    mixed(x, 10);
    mixed(x, 100000);
    by_pointer(x, 10);
    call(x, 100000);
    exported(x, 10);
    declared(x, 500);
    printf("%g %g %g\n", x[3], x[1999], x[99999]);
    return 0;
}
