#include <stdio.h>

static long row(int i)
{
    long sum = 0;
    for (int j = 0; j < 100; j++) /* 1000 100000 0 */
        sum += i ^ j;
    return sum;
}

int main(void)
{
    long sum = 0;
#pragma omp parallel for reduction(+ : sum) num_threads(4)
    for (int i = 0; i < 1000; i++) { /* 1 1000 0 */
        sum += row(i);
        for (int j = 0; j < 2; j++) /* 1000 2000 0 */
            sum++;
    }
#pragma omp parallel for collapse(2) reduction(+ : sum)
    for (int i = 0; i < 4; i++) /* skipped */
        for (int j = 0; j < 4; j++) /* skipped */
            sum += i * j;
#pragma omp parallel default(none) shared(sum) num_threads(1)
    {
        for (int i = 0; i < 4; i++) /* skipped */
            sum++;
    }
#pragma omp parallel num_threads(1)
    {
#pragma omp for
        for (int i = 0; i < 5; i++) /* 1 5 0 */
            sum++;
    }
    printf("%ld\n", sum);
    return 0;
}
