/* Each procedure is a case for ssa_test.sh. The program checks what they return. */
#include <setjmp.h>

static jmp_buf place;
int global;

void escape(void)
{
    longjmp(place, 1);
}

int sum(int n)
{
    int total = 0, spare = 0;
    for (int i = 0; i < n; i++) {
        spare = i * i;
        total += spare;
    }
    return total;
}

int unpromoted(int n)
{
    volatile int seen = 1;
    int taken = 2, *pointer = &taken;
    if (n)
        seen = 3, taken = 4;
    return seen + *pointer;
}

int uninitialized(int n)
{
    int late;
    if (n)
        late = 7;
    return n ? late : 0;
}

int rotate(int n)
{
    int a = 1, b = 2, c = 3;
    while (n--) {
        int old = a;
        a = b, b = c, c = old;
    }
    return a * 100 + b * 10 + c;
}

int threaded(int n)
{
    static void *const next[] = {&&more, &&done};
    int now = 0, before = 0;
more:
    before = now;
    now = now + 2;
    goto *next[now > n];
done:
    return before;
}

int jumps(int n)
{
    int stage = 1, kept = n + 1, other = kept;
    if (setjmp(place))
        return kept + other;
    stage = 2;
    global = stage;
    escape();
    return 0;
}

int arrays(int n)
{
    int total = 0, rounds = 0;
    for (; n > 0; n--) {
        int row[n];
        row[n - 1] = n;
        if (n == 2)
            continue;
        total += row[n - 1] + (int)sizeof row / (int)sizeof *row;
        rounds++;
    }
    return total * 10 + rounds;
}

int assembly(int n)
{
    int tied = 1;
    if (n)
        tied = 2;
    __asm__("" : "+r"(tied) : "r"(n));
    return tied;
}

int optimistic(int n)
{
    int x = 1;
    while (n--)
        if (x != 1)
            x = 1234;
    return x + 41;
}

int chosen(int n)
{
    int mode = 2, result;
    switch (mode) {
    case 1: result = n + 1111; break;
    case 2: result = 50; break;
    default: result = n + 3333;
    }
    return result + 5;
}

int widths(void)
{
    unsigned char small = 250;
    unsigned wrapped = 0;
    small += 10;
    wrapped -= 1;
    return small + (int)(wrapped >> 28);
}

int varying(int n)
{
    int zero = 0, x = 1;
    volatile int shaky = 77;
    if (n == 99)
        return 10 / zero;
    if (n)
        x = 2;
    return x + shaky;
}

int copies(int n)
{
    int first = n, second = first;
    for (int i = 0; i < 3; i++)
        if (global > i)
            second = first;
    return second;
}

int stale(int n)
{
    int old = n, total = 0;
    for (int i = 0; i < 2; i++) {
        total += old;
        n += 10;
    }
    return total + n;
}

int main(void)
{
    return !(sum(4) == 14 && unpromoted(1) == 7 && uninitialized(1) == 7 && rotate(4) == 231 &&
             threaded(5) == 4 && jumps(3) == 8 && arrays(3) == 82 && assembly(1) == 2 &&
             optimistic(3) == 42 && chosen(1) == 55 && widths() == 19 && varying(1) == 79 &&
             copies(6) == 6 && stale(1) == 23);
}
