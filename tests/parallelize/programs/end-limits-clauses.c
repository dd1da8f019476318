/* One limit at an end of its type, as for a patch: an `if` clause would not keep it away. */
/* settings: rewrite=false */
/* prints: schedule(guided) */
#include <limits.h>
#include <stdio.h>

int from_one(int n)
{
    int count = 0;
    for (int i = 1; i < n; i++) /* expect: parallel */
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
    printf("%d %d\n", strides(INT_MAX / 30001 * 30001), strides(INT_MIN));
    return 0;
}
