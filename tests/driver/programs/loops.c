/* A comment of three numbers gives a loop's entries, iterations and seconds. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "shared.h"

struct pair { const int a, b; };

static int slow(int value)
{
    spend(10);
    return value;
}

static int by_break(void)
{
    int sum = 0;
    for (int i = 0; i < 10; i++) { /* 1 4 9 */
        if (i == 1)
            continue;
        int j = 0;
        do /* 3 9 9 */
            spend(1);
        while (++j < 3);
        sum += j;
        if (i == 3)
            break;
    }
    spend(100);
    while (sum < 0) /* 1 0 0 */
        ;
    return sum;
}

static struct pair by_return(int n)
{
    for (int i = 0;; i++) /* 1 3 10 */
        while (i == n) /* 3 1 10 */
            return (struct pair){slow(i), n};
}

static void by_void_return(void)
{
    for (;;) /* 1 1 5 */
        return spend(5);
}

static int by_goto(void)
{
    int n = 0;
again:
    spend(100);
    while (1) { /* 2 2 4 */
        for (;;) { /* 2 4 4 */
            spend(1);
            if (++n % 2)
                goto next;
            if (n < 4)
                goto again;
            goto out;
        next:;
        }
    }
out:
    spend(100);
    goto inside;
    while (n < 6) { /* 1 2 2 */
        while (n < 0) { /* 2 1 2 */
        inside:
            spend(2);
        }
        n++;
    }
    return n;
}

static int by_case(int count)
{
    int copied = 0, rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { copied++; /* 2 5 5 */
    case 3:      copied++;
    case 2:      copied++;
    case 1:      copied++;
                 spend(1);
            } while (--rounds > 0);
    }
    return copied;
}

static int by_computed_goto(void)
{
    static void *const places[] = {&&in, &&out};
    int n = 0;
    goto *places[n];
    for (;;) { /* 1 1 1 */
    in:
        spend(1);
        goto *places[++n];
    }
out:
    spend(100);
    return n;
}

static int by_recursion(int depth)
{
    int leaves = depth == 0;
    for (int i = 0; i < 2 && depth > 0; i++) { /* 15 14 14 */
        spend(1);
        leaves += by_recursion(depth - 1);
    }
    return leaves;
}

static int by_longjmp(void)
{
    static jmp_buf back;
    static int caught;
    if (!setjmp(back))
        escape(back);
    spend(100);
    while (caught < 2) { /* 1 2 24 */
        switch (setjmp(back)) {
        case 0: escape(back); break;
        default: caught += slow(1);
        }
    }
    return caught;
}

static int in_expression(void)
{
    __label__ done;
    int total = 0;
#pragma GCC unroll 2
    for (int i = 0; i < 3; i++) /* 1 3 0 */
        total += ({
            int k = 0;
            while (k < i) /* 3 3 0 */
                k++;
            if (k == 2)
                goto done;
            k;
        });
done:
    spend(100);
    return total;
}

int main(void)
{
    errno = EDOM;
    int results[] = {by_break(), by_return(2).a, by_goto(), by_case(8), by_case(10),
                     by_computed_goto(), by_recursion(3), by_longjmp(), in_expression(),
                     from_other(), 0};
    by_void_return();
    results[10] = errno == EDOM;
    for (unsigned i = 0;; i++) { /* 1 12 11 */
        if (i == sizeof results / sizeof *results)
            exit(0);
        printf("%d\n", results[i]);
        spend(1);
    }
}
