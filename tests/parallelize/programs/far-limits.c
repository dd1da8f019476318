/* Limits whose difference does not fit the type of the index. */
#include <limits.h>
#include <stdio.h>

static int count(int low, int high)
{
    int n = 0;
    for (int i = low; i <= high; i++) /* expect: parallel */
        n++;
    return n;
}

static int count_down(long high, long low)
{
    int n = 0;
    for (long i = high; i >= low; i--) /* expect: parallel */
        n++;
    return n;
}

static int count_strides(int low, int high)
{
    int n = 0;
    for (int i = low; i < high; i += 1000000) /* expect: parallel */
        n++;
    return n;
}

static int count_from_zero(int high)
{
    int n = 0;
    for (int i = 0; i < high; i += 1000000000) /* expect: parallel */
        n++;
    return n;
}

int main(void)
{
    printf("%d %d\n", count(INT_MAX, INT_MIN), count(-5, 5));
    printf("%d %d\n", count_down(LONG_MIN, LONG_MAX), count_down(5, -5));
    printf("%d\n", count_strides(-2000000000, 2000000000));
    printf("%d\n", count_from_zero(2000000000));
    return 0;
}
