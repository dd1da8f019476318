#include "shared.h"

void escape(jmp_buf to)
{
    for (int i = 0;; i++) { /* 3 6 6 */
        spend(1);
        if (i == 1)
            longjmp(to, 1);
    }
}

inline int triangle(int n)
{
    int sum = 0;
    while (n > 0) /* 2 7 0 */
        sum += n--;
    return sum;
}
extern int triangle(int n);

int from_other(void)
{
    return triangle(3) + triangle(4);
}
