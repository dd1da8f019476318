/* Calls and assignments in every place that C has for them. Prints what happens, in order. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct { int a[3]; } row, *row_pointer;
struct bits { unsigned low : 3, high : 4; int whole, *pointer; } first, second;
enum { RED, GREEN } colour, shade = GREEN;
static int total, *where = &total;
static volatile int sensor = 5;

static int say(int n) { printf("%d ", n); return n; }
static void note(int n) { total += n; }
static row make_row(int n) { return (row){{n, n + 1, n + 2}}; }
static int *same(int *p) { return p; }
static void leave(int *p) { printf("leave%d ", *p); }

struct fixed { const int value; };

static struct fixed fix(int n)
{
    if (n)
        return (struct fixed){n};
    return (struct fixed){-1};
}

static int counter(void)
{
    static int count = 10, step = 2;
    return count += step;
}

static const char *name(void) { return __func__; }

static int old_style(c, x) char c; float x; { return c + (int)x; }

static int corner(int n, int m[n][n]) { n--; return m[n][n] + (int)sizeof m[0]; }

static int search(const int *a, int n, int wanted)
{
again:
    if (n == 0)
        return -1; /* not there */
    if (a[--n] != wanted)
        goto again;
    return n;
}

static int guarded(int n)
{
    if (n < 0)
        return say(-1);
    int a[n], kept __attribute__((cleanup(leave))) = n;
    a[0] = n;
    if (n > 2)
        return say(a[0]);
    return ({ if (n == 1) return 100; say(n); });
}

static int sum(int n, ...)
{
    va_list list;
    va_start(list, n);
    int result = 0;
    while (n--)
        result += va_arg(list, int);
    va_end(list);
    return result;
}

static int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

static void conditions(void)
{
    for (int i = 0; i < 3; i++) {
        if (say(i) && say(say(i) - 1))
            say(10);
        else if (say(say(i)) || say(i + 20))
            say(11);
        say(say(i) ? say(say(30)) : say(31));
        say(say(i) ?: say(say(40)));
        i ? note(say(1)) : note(say(2));
        (void)(say(i) || (total = say(say(50))));
        switch (say(say(i))) {
        case 0: say((say(60), say(61)));
        default: say(say(62));
        }
    }
    say((int)sizeof(say(say(70))) + _Generic(say(0), int: say(say(71)), default: say(72)));
    say(__builtin_choose_expr(0, say(73), say(say(74))));
    say(({ int k = say(say(75)); say(k) && say(say(k)); }));
    int *p = say(1) ? same((int[]){say(80), 81}) : same(&total);
    int *q = same(&total);
    say(p[0] + p[1] + *q + same(make_row(4).a)[2]);
}

static void loops(void)
{
    int i, j;
    // The step must run after `continue`.
    for (i = say(say(0)), j = 9; say(say(i)) < 4; i = say(say(i + 1)), j--) {
        int i = j;
        if (i % 2)
            continue;
        while (say(say(i--)) > 6)
            continue;
        say(j);
    }
    do {
        int kept __attribute__((cleanup(leave))) = i;
        if (i == 3)
            continue;
        say(i);
    } while (say(say(i -= 1)) > 1);
    for (int a = say(say(1)), b = say(a + 1), *c = &a; *c < b; a++)
        say(a);
}

static void declarations(void)
{
    int n = say(2), a[say(say(n++))], b = say(say((int)sizeof a)), m[n][n];
    int(*p)[n] = m, (*q)[n];
    m[2][2] = 7;
    if (n)
        goto over;
    q = p = m;
over:
    q = n ? p = m + 1 : (p = m);
    say(b + q[1][2] + corner(n, m));
    int(*early)[n] = (n++, say(say(0)), m);
    say((int)sizeof *early);
    const int k = say(say(n));
    row r = make_row(say(k)), s = say(0) ? make_row(say(1)) : r;
    say(s.a[2]);
    say((say(1) ? fix(say(2)) : fix(say(0))).value);
}

static void assignments(void)
{
    int a[3] = {0, 0, 0}, i = 0, *p = a;
    say(first.low = second.high = 29);
    say(first.low += 5);
    say(first.low--);
    a[i++] = 4;
    say(*++p = a[0]--);
    say(a[a[2]++] += 2);
    say(sensor++);
    say(sensor *= 2);
    say(*where = sensor = 3);
    while ((i = i + 1) < 3 && (a[i] += i))
        say(a[i]);
    unsigned char small;
    say((small = 300) + (int)(first.pointer = p, *first.pointer));
}

int main(void)
{
    static jmp_buf buffer;
    if (setjmp(buffer) == 0)
        longjmp(buffer, say(say(1)));
    conditions();
    loops();
    declarations();
    assignments();
    int a[] = {5, 6, 7};
    say(search(a, 3, 6) + search(a, 3, 9));
    for (int n = -1; n < 4; n++)
        if (n)
            say(guarded(n));
    say(counter());
    say(counter() + old_style(300, 2.5) + sum(2, 3, 4) + factorial(4) + colour + shade);
    if (puts(name()) < 0)
        return 1;
}
