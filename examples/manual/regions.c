#include <stdio.h>

int main(void)
{
    long total = 0;
#pragma omp parallel for reduction(+ : total)
    for (int i = 1; i <= 1000; i++)
        total += i;
    printf("%ld\n", total);
    return 0;
}
