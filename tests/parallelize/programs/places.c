/* Loops with two versions or a new header, in awkward places. */
#include <stdio.h>
static int a[200], b[200];

int among(int *to, const int *from, int n, int mode)
{
    int i = 0, k = 0;
    if (mode & 1)
        for (i = 0; i < n; i++) /* expect: guarded */
            if (from[i] & 1)
                to[i] = from[i];
    switch (mode) { /* expect: serial made of jumps */
    case 2:
        for (int j = 0; j < n; j++) { /* expect: guarded */
            if (from[j] < 9)
                goto next;
            switch (j % 3) {
            case 0: to[j] += 2; break;
            default: to[j] ^= from[j];
            }
        next:;
        }
        break;
    again:
    default:
        for (i = 0; i < n; i += 2) /* expect: parallel induction: k */
            to[i] += k++;
    }
    if (mode++ == 3)
        goto again;
    return i + k + ({
        int sum = 0;
        for (size_t j = n; j > 0; j--) /* expect: parallel reduction: sum */
            sum += to[j - 1];
        sum;
    });
}

static void shadows(int n)
{
    int t = 1, i_first = 2, i;
    for (i = 0; i < n; i++) { /* expect: parallel lastprivate: t */
        t = i + i_first;
        int i_limit = t * 2;
        a[i] += i_limit;
    }
    for (unsigned char c = 0; c < 100; c++) /* expect: parallel */
        a[c] += c;
    for (short s = 0; s < 100; s = s + 3) /* expect: parallel */
        a[s] += s;
    for (unsigned u = n; u > 1; u -= 1) /* expect: parallel */
        a[u] += u;
    for (int j = 0; n > (long)j; j = 2 + j) /* expect: parallel */
        a[j]++;
    printf("%d %d\n", t, i);
}

int main(void)
{
    for (int mode = 0; mode < 6; mode++) {
        for (int i = 0; i < 200; i++)
            a[i] = b[i] = i * 7 % 23;
        printf("%d\n", among(a, b, 150, mode));
        printf("%d\n", among(a + 1, a, 150, mode));
        printf("%d\n", among(a, b, 0, mode));
        shadows(mode * 20);
        printf("%d\n", among(a, a, 200, 0));
    }
    return 0;
}
