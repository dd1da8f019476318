/* By default small loops stay serial, and floating-point results stay as they are. */
/* settings: */
/* forks: 2 */
/* prints: if ((long)n >= 25000L) */
/* prints: schedule(static, 1) */
#include <stdio.h>
static double x[100000], triangle[400][400];

void fill(int n)
{
    for (int i = 0; i < n; i++) /* expect: parallel when it has little to do */
        x[i] = 1.0 / (i + 1);
}

void halve_row(int row, int n)
{
    for (int j = 0; j < n; j++) /* expect: unprofitable steps */
        triangle[row][j] /= 2;
}

int main(void)
{
    double sum = 0, top = 0;
    fill(10);
    fill(100000);
    for (int i = 0; i < 100; i++) /* expect: unprofitable steps */
        x[i] *= 3;
    for (int i = 0; i < 400; i++) /* expect: parallel */
        for (int j = 0; j <= i; j++) /* expect: nested inside the parallel loop */
            triangle[i][j] = x[i] * x[j];
    for (int i = 0; i < 100000; i++) /* expect: serial reassociate=true */
        sum += x[i];
    for (int i = 0; i < 100000; i++) /* expect: serial reassociate=true */
        if (x[i] > top)
            top = x[i];
    printf("%a %a %a\n", sum, top, triangle[399][7]);
    return 0;
}
