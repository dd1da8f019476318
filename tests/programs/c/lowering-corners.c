// Corners of C whose meaning is easily lost when expressions become statements.
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
static int calls;
static int next(void) { return ++calls; }
static void say(int *p) { printf("[%d]", *p); }
#define SAID __attribute__((cleanup(say)))
struct bits { signed s : 3; unsigned u : 2; _Bool b : 1; const int fixed : 5; };
struct row { const int id; char name[6]; int cells[4]; };
union either { char c; long l; };
static struct row table[] = {[2] = {7, "seven", .name[0] = 'S', .cells = {[0 ... 3] = 1, [2] = 5}},
                             [0].cells[1] = 2, 3};
static int *const pair = (int[]){4, 5};
static union either wide = (union either)9L;
static struct row make(int id) { return (struct row){id, "made", {[1 ... 2] = id}}; }
static int leave(int how)
{
    int a SAID = 1;
again:
    for (int i SAID = 10; i < 12; i++) {
        int b SAID = 2;
        if (how == 0)
            continue;
        if (how == 1)
            break;
        if (how == 2)
            return a++ + b;
        if (how-- == 3)
            goto again;
        goto out;
    }
out:
    return ({ int c SAID = 3; c + 1; });
}
static long sum(int count, ...)
{
    va_list list, copy;
    va_start(list, count);
    va_copy(copy, list);
    long total = va_arg(copy, int);
    while (count--)
        total += va_arg(list, int);
    va_end(copy);
    va_end(list);
    return total;
}
static int narrow(c, f) char c; float f; { return c + (int)sizeof f + (int)f; }
static void sizes(int n, int grid[][n++])
{
    typedef int line[n++];
    line local[2], *p = local;
    n = 100;
    p++;
    (*p)[1] = grid[1][1];
    printf("%zu %zu %td %d %zu\n", sizeof *grid, sizeof local, p - local, local[1][1],
           sizeof(char[next()]));
}
static const char *kind(int n)
{
    switch (n) {
    case 1 ... 3:
        if (n == 2) {
        default:
            return "two or other";
        }
        break;
    case -1: return "minus";
    }
    return "odd";
}
int main(void)
{
    struct bits b = {.fixed = -3};
    int s = b.s = 13, u = (b.u += 7), old = b.u++, truth = b.b--;
    printf("%d %d %d %d %d %d %d\n", s, u, old, b.u, truth, b.b, b.fixed);
    for (int round = 0; round < 2; round++) {
        int fresh[5] = {[1 ... 3] = next(), [2] = 0};
        union either e = {1};
        printf("%d %d %d %d %d\n", fresh[0]++, fresh[1], fresh[2], fresh[3], e.c++);
    }
    printf("%s %d %d %d %d %zu\n", table[2].name, table[2].cells[2], table[2].cells[3],
           table[0].cells[2], pair[1] + (int)wide.l, sizeof table / sizeof *table);
    printf("%d %s\n", make(6).cells[2], make(1).name);
    for (int how = 0; how < 5; how++)
        printf(" %d\n", leave(how));
    printf("%ld %d\n", sum(2, 20, 1), narrow(300, 2.5));
    int grid[2][2] = {{1, 2}, {3, 4}};
    sizes(2, grid);
    printf("%s, %s, %s, %s\n", kind(1), kind(2), kind(9), kind(-1));
    int n = 0, seen = 0;
    while (next(), n++ < 4)
        seen += ({ if (n == 2) continue; n; }) ?: next();
    do
        if (n == 4)
            continue;
        else
            seen *= 2;
    while (n-- > 3 && next());
    _Atomic short shared = 5;
    shared *= 70000L;
    _Complex double z = __builtin_complex(1.0, 2.0);
    __imag__ z += shared++;
    printf("%d %d %d %g %zu\n", seen, calls, shared, __imag__ z, offsetof(struct row, cells[n]));
}
