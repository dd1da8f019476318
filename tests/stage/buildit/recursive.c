#include <stdio.h>

long power(long base, int exp)
{
    if (exp == 0)
        return 1;
    long half = power(base * base, exp / 2);
    return exp % 2 ? base * half : half;
}

static int twice(int n)
{
    return 2 * n;
}

/* Only a dynamic test ends the growth of `step`, which wraps; `depth` never comes round. */
static void walk(unsigned char step, int (*next)(int), const char *text, double scale, int left,
                 unsigned long depth, _Bool flag, int *sum)
{
    static int calls;
    int own = ++calls;
    if (left == 0 || !*text)
        return;
    walk(step + 200, next, text + (depth == 1), -scale, left - 1, depth + 1, !flag, &own);
    *sum += own % 1000 + next(step) + *text + (int)(scale * left) + flag + (1 / scale < 0);
}

/* One parameter has its address taken, and one is given a dynamic value. */
long mixed(short a, int x, unsigned b, float c, signed char d)
{
    short *p = &a;
    *p += x;
    b -= 5;
    c /= 3;
    d = d + x;
    return a + (b > 7) + b / 2 + (long)(c * 1e9) + d + (x > 0 ? mixed(a, x - 1, b, c, d) : 0);
}

/* The paths differ only in the sign of a zero, and the loop carries a NaN. */
static int (*pick(double zero, int n))(int)
{
    double signed_zero = zero, not_a_number = zero / zero;
    if (n > 1)
        signed_zero = -zero;
    for (int i = 0; i < n; i++)
        printf("%g %d\n", 1 / signed_zero, not_a_number != not_a_number);
    return n ? pick(zero, n - 1) : twice;
}

int main(void)
{
    printf("%ld %ld %ld\n", power(2, 15), power(3, 4), power(-1, 15));
    for (int left = 0; left < 600; left += 149) {
        int sum = 0, other = 0;
        walk(250, twice, "a\xe9z", 0.5, left, 0, 1, &sum);
        walk(250, twice, "a\xe9z", 0.25, left, 0, 1, &other);
        printf("%d %d\n", sum, other);
    }
    printf("%ld %ld\n", mixed(-32768, 3, 2, 0.1f, -128), mixed(1, 3, 2, 0.1f, -128));
    printf("%d\n", pick(0.0, 3)(4));
    return 0;
}
