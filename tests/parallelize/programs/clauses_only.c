/* As for a patch: a test is an `if` clause, and a loop that needs more than a directive is left. */
/* settings: min-work=0 rewrite=false */
/* forks: 1 */
/* prints: parallel for if( */
#include <stdio.h>
static int a[300];

void copy(int *to, const int *from, int n)
{
    for (int i = 0; i < n; i++) /* expect: guarded */
        to[i] = from[i] + i;
}

void spread(int n)
{
    int i, k = 0;
    for (i = 0; i < n; i++) { /* expect: serial induction variable 'k' */
        a[k] += i;
        k += 2;
    }
    for (i = 0; i < n; i++) /* expect: serial no iterations */
        a[i]++;
    printf("%d %d %d\n", i, a[50], a[198]);
}

int main(void)
{
    copy(a + 100, a, 100);
    copy(a + 1, a, 100);
    spread(100);
    spread(0);
    return 0;
}
