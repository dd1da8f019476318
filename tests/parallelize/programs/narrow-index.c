/* OpenMP counts iterations in the type of the index, which may not hold their number. */
#include <stdio.h>

static int a[60000];

int main(void)
{
    long sum = 0;
    for (signed char c = -100; c < 100; c++) /* expect: serial */
        a[c + 100] += c;
    for (short s = -30000; s < 30000; s++) /* expect: serial */
        a[s + 30000] += s;
    for (int i = -2000000000; i < 2000000000; i += 1000000) /* expect: serial */
        sum += i / 7 % 5;
    for (signed char c = -50; c < 50; c++) /* expect: parallel */
        a[c + 50] += c;
    for (unsigned char u = 200; u > 10; u -= 3) /* expect: parallel */
        a[u] += 7;
    for (int i = 0; i < 60000; i++)
        sum = sum % 1000003 * 3 + a[i];
    printf("%ld\n", sum);
    return 0;
}
