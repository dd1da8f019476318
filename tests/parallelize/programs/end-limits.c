/* One limit at an end of its type: the test keeps it from a static schedule. */
/* settings: */
#include <limits.h>
#include <stdio.h>

int from_one(int n)
{
    int count = 0;
    for (int i = 1; i < n; i++) /* expect: parallel */
        count++;
    return count;
}

int interior(int n)
{
    int count = 0;
    for (int i = 1; i < n - 1; i++) /* expect: parallel */
        for (int j = 0; j < n; j++) /* expect: nested */
            count++;
    return count;
}

int down_to_two(long n)
{
    int count = 0;
    for (long i = n; i > 1; i--) /* expect: parallel */
        count++;
    return count;
}

int strides(int n)
{
    int count = 0;
    for (int i = 0; i < n; i += 30001) /* expect: parallel */
        count++;
    return count;
}

int main(void)
{
    printf("%d %d\n", from_one(INT_MIN), from_one(100000));
    printf("%d %d\n", interior(INT_MIN + 1), interior(400));
    printf("%d %d\n", down_to_two(LONG_MIN), down_to_two(100000));
    printf("%d %d\n", strides(INT_MAX / 30001 * 30001), strides(INT_MIN));
    return 0;
}
