/* Divides by zero, unless check_division.py has been at it. */
#include <stdio.h>

int checked_divide(int dividend, int divisor)
{
    if (divisor != 0)
        return dividend / divisor;
    printf("cannot divide %d by zero\n", dividend);
    return 0;
}

static int average(int total, int count)
{
    return total / count;
}

int main(void)
{
    printf("%d\n", average(12, 4));
    printf("%d\n", average(12, 0));
    printf("%.1f\n", 3.0 / 2);
    return 0;
}
