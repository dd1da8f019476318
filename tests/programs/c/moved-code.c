/* Code whose meaning depends on where it stands, which passes must mind when they move it. */
#include <stdio.h>

typedef union {
    int *number;
    char *text;
} __attribute__((transparent_union)) either;

struct bits {
    unsigned narrow : 3;
    unsigned long long wide : 33;
};

typedef int pair __attribute__((vector_size(8)));
typedef long single __attribute__((vector_size(8)));
typedef float reals __attribute__((vector_size(16)));

static void spread(int n, float zero)
{
    pair p = {1, 2};
    reals r = {1, 2, 3, 4};
    single s = {5};
    p = (p * n + 1) << n;
    p -= n;
    p = (p > 20) + (pair)(s + 1);
    r = zero * (r * 2 + r);
    printf("%d %d %g\n", p[0], p[1], r[3]);
}

static int first(either e)
{
    return *e.number;
}

static void grow(int *n)
{
    ++*n;
}

static int bound_in_memory(int n)
{
    int total = 0;
    for (int i = 0; i < 3; i++) {
        char row[n];
        grow(&n);
        total += (int)sizeof row;
    }
    return total;
}

int main(void)
{
    int seven = 7;
    struct bits b = {1, 0x1ffffffff};
    printf("%d %d\n", first(&seven), bound_in_memory(2));
    printf("%d %d\n", ({ b.narrow; }) - 2 < 0, ({ seven++; b.narrow; }) - 2 < 0);
    printf("%d\n", ({ b.wide; }) + 1 == 0);
    printf("%d\n", (1 ? b.wide : b.wide) + 1 == 0);
    printf("%llx\n", (unsigned long long)(b.wide * 1 + b.wide));
    struct bits c = b;
    printf("%llx\n", (unsigned long long)(b.wide + c.wide--));
    spread(2, -0.0f);
    for (int i = 0; i < 2; i++)
        puts(__builtin_FUNCTION());
    return 0;
}
