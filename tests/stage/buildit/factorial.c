/* A global, a structure, recursion and a variadic call. */
#include <stdio.h>

struct box {
    long content;
};

long latest;

/* Needs no annotation to recur. */
static long factorial(int n)
{
    return n < 2 ? 1 : n * factorial(n - 1);
}

int main(void)
{
    struct box result;
    for (int n = 0; n <= 20; n += 5) {
        latest = factorial(n); // through the global
        result.content = latest;
        printf("%d! = %ld\n", n, result.content);
    }
    return 0;
}
