// What an optimizer could wrongly merge, drop or fold.
#include <setjmp.h>
#include <stdio.h>

static jmp_buf back;
static int global;

struct __attribute__((packed)) tight {
    char tag;
    int value;
    unsigned low : 3;
};

static int bump(void)
{
    return ++global;
}

static void aliases(int *p, int *q)
{
    int before = *p + global;
    *q += 1;
    int between = *p + global;
    bump();
    printf("%d %d %d\n", before, between, *p + global);
}

static int guarded(int a, int b, int *p)
{
    int sum = b && a / b > 1;
    sum += p ? *p : 0;
    if (b)
        sum += a / b;
    for (int i = 0; i < 3; i++) {
        sum += a * i;
        a += a * i + 1;
        sum += a * i;
    }
    return sum;
}

static void fields(struct tight *t)
{
    t->value += t->value + t->low;
    t->low += t->low;
    printf("%d %d %u\n", t->value, t->low, -(t->low + 0u));
}

static void reals(double zero, double huge)
{
    double negative = -zero, infinite = huge * huge, none = infinite - infinite;
    printf("%g %g %d %d\n", negative + 0.0, -huge * 0.0, none == none, none * 0.0 == 0.0);
    printf("%.17g %.9g\n", 0.1 + 0.2, 0.1f * 3.0f);
}

static int again(void)
{
    volatile int turns = 0;
    if (setjmp(back) < 3 && turns < 3) {
        turns = turns + 1;
        longjmp(back, turns);
    }
    return turns;
}

static int into_dead_code(int n)
{
    switch (n) {
    case 0:
        if (0) {
        case 1:
            n += 10;
        }
        break;
    default:
        goto inside;
    }
    while (0) {
    inside:
        n += 100;
    }
    return n;
}

int main(void)
{
    int n = 5;
    aliases(&n, &n);
    aliases(&global, &n);
    printf("%d %d\n", guarded(7, 0, 0), guarded(7, 2, &n));
    fields(&(struct tight){1, 2, 5});
    reals(0.0, 1e300);
    printf("%d\n", again());
    printf("%d %d %d\n", into_dead_code(0), into_dead_code(1), into_dead_code(2));
    n = bump() * 0;
    printf("%d %d\n", n, global);
    return 0;
}
