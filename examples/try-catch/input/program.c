#include "try.h"

#include <stdio.h>

static int checked(int n)
{
    if (n < 0)
        throw(n);
    return n;
}

static int twice(int n)
{
    return 2 * checked(n);
}

/* The value of a return is computed inside the try. */
static int twice_or_zero(int n)
{
    int error;
    try {
        return twice(n);
    } catch (error) {
        return 0;
    }
}

static void nested(void)
{
    int inner, outer;
    try {
        try {
            throw(0);
        } catch (inner) {
            printf("inner caught %d\n", inner);
            throw(inner + 1);
        }
        puts("not reached");
    } catch (outer) {
        printf("outer caught %d after %d\n", outer, inner);
    }
}

/* A try that has been left must catch nothing more. */
static void leave_early(void)
{
    int error;
    for (int i = 0; i < 9; i++) {
        try {
            if (i == 0)
                continue;
            if (i == 2)
                break;
            printf("round %d\n", i);
        } catch (error) {
            puts("stale handler in the loop");
        }
    }
    try {
        goto out;
    } catch (error) {
        puts("stale handler before the label");
    }
out:
    printf("returned %d and %d\n", twice_or_zero(4), twice_or_zero(-4));
    throw(7);
}

static void locals(register int parameter)
{
    int error, count = 0;
    int target = 0, *pointer = &target;
    register struct {
        int x, y;
    } point = {0, 0};
    for (int i = 0, step = 1; i < 1; i += step) {
        try {
            count = 1;
            parameter = 2;
            *pointer = 3;
            point.y = 4;
            step = 5;
            twice(-1);
            count = parameter = *pointer = point.y = step = 9;
        } catch (error) {
            printf("locals %d %d %d %d %d %d\n", count, parameter, target, point.y, step,
                   error);
        }
    }
}

/* The body changes a local whose address is taken only further down. */
static void through_pointer(void)
{
    int error, target = 0, *pointer = NULL;
    for (int i = 0; i < 2; i++) {
        try {
            if (pointer) {
                *pointer = 6;
                throw(1);
            }
        } catch (error) {
            printf("target %d\n", target);
        }
        pointer = &target;
    }
}

int main(void)
{
    int error;
    nested();
    try {
        leave_early();
    } catch (error) {
        printf("main caught %d\n", error);
    }
    locals(0);
    through_pointer();
    return 0;
}
