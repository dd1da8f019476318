/* Each function shows one way in which residual code is made readable, or one case in which that
 * would be wrong. */
#include <string.h>

long runs(int n)
{
    unsigned char cells[8] = {0};
    unsigned short at = n & 3;
    cells[at]++;
    cells[at]++;
    at++;
    at--;
    cells[at]++;
    at++;
    at++;
    while (cells[at & 7] == 0)
        at++;
    return at + cells[n & 7];
}

/* The first step changes the index of the second. */
long moving(int n)
{
    int cells[4] = {0};
    cells[1] = n & 1;
    cells[cells[n & 1]] = cells[cells[n & 1]] + 1;
    cells[cells[n & 1]] = cells[cells[n & 1]] + 1;
    return cells[0] + 10 * cells[1] + 100 * cells[2];
}

long inexact(int n)
{
    float real = 16777216.0F * n;
    _Bool flag = n;
    real++;
    real++;
    flag++;
    flag--;
    return (long)real + flag;
}

long rotated(int n)
{
    long sum = 0;
    if (n > 0)
        do {
            sum += n;
            n -= 2;
        } while (n > 0);
    return sum;
}

long unrotated(int n)
{
    long sum = 0;
    if (n > 0)
        do {
            sum += n;
            n -= 2;
        } while (n >= -1);
    return sum;
}

long carried(int n)
{
    long sum = 0;
    int last;
    for (int i = 0; i < n; i++) {
        if (i % 3 == 0)
            last = i * n;
        sum += last;
    }
    return sum;
}

long overlaid(int n)
{
    union {
        unsigned char bytes[4];
        unsigned long long whole;
    } both;
    memset(&both, 0, sizeof both);
    both.bytes[1] = n;
    return both.whole != 0;
}

long scattered(int n)
{
    int unread[9];
    struct {
        char tag;
        long items[4], pair[2];
    } record = {0};
    unread[n] = 1;
    record.items[n & 3] = n;
    record.pair[1] = record.items[1];
    return record.pair[0] + record.pair[1] * n;
}

long searching(int n)
{
    int found = -1;
    for (int i = n; i < 2 * n; i++)
        for (int k = n; k < i; k++)
            if (i * k % 7 == 2) {
                found = i;
                goto out;
            }
out:
    return found;
}

/* Once the use of its address has gone, `i` looks like a variable in SSA form. */
long forgotten(int n)
{
    long sum = 0;
    int i = 0;
    unsigned long address = (unsigned long)&i + n;
    while (i < n) {
        int next = i + 1;
        i = next + 1;
        sum += next * next;
    }
    i = 7;
    return sum + i;
}

long negated(int n)
{
    if (!(n & 1) || n != 3)
        n += 100;
    else
        return 7;
    return n;
}

long located(int n)
{
    const char *text = "aabaaab";
    return n * (strstr(text, "aaab") - text) + !strstr(text, "abb") + (strstr(text, "") == text);
}
